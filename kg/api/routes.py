"""What the page may ask of its server."""

from collections.abc import Callable
from typing import Any

from kg.api.viewing import Scenes
from kg.errors import InputError
from kg.graph import cookbook
from kg.view import files, page
from kg.view.scene import Scene
from kg.view.server import Answer, Route, Server

_DECISIONS: dict[str, Callable[..., object]] = {
    "accept": lambda graph, *pair: graph.accept_pair(*pair),
    "reject": lambda graph, *pair: graph.reject_pair(*pair),
    "undo accept": lambda graph, *pair: graph.accept_pair(*pair, undo=True),
    "undo reject": lambda graph, *pair: graph.reject_pair(*pair, undo=True),
    "accept match": lambda graph, s, t, *names: graph.decide(s, t, accept=[(names[:2], names[2:])]),
    "reject match": lambda graph, s, t, *names: graph.decide(s, t, reject=[(names[:2], names[2:])]),
    "no match": lambda graph, s, t, *name: graph.decide(s, t, no_match=[name]),
    "undo match": lambda graph, s, t, *name: graph.decide(s, t, undo=[name]),
    "pin": lambda graph, *at: graph.pin(*at[:2], table=at[2], column=at[3], synset=at[4]),
    "unpin": lambda graph, *at: graph.unpin(*at[:2], table=at[2], column=at[3]),
}


def server(graph: object, scenes: Scenes, state: dict[str, Any], port: int) -> Server:
    """`graph` takes the decisions, and `state` names the first scene."""
    scenes.scene(**state)  # so that the earlier steps are done, or a mistake is named, here
    start = {"state": state, "cookbook": [each._asdict() for each in cookbook.recipes().values()]}
    return Server(port, page.html("kg", start), _routes(graph, scenes))


def _routes(graph: object, scenes: Scenes) -> dict[str, Route]:
    def as_json(value: Any) -> Answer:
        return "application/json", page.as_json(value).encode()

    def scene_of(state: dict[str, Any]) -> Scene:
        if typed := state.pop("typed", None):
            state["parameters"] = cookbook.parsed(state["place"][-1], typed)
        return scenes.scene(**state)

    def decide(request: dict[str, Any]) -> Answer:
        name, *arguments = request["decision"]
        if name not in _DECISIONS:
            raise InputError(f"There is no decision {name!r}.")
        _DECISIONS[name](graph, *arguments)
        return as_json({})

    def export(request: dict[str, Any]) -> Answer:
        scene = scene_of(request["state"])
        for name, (x, y) in request["moved"].items():
            if box := scene.boxes.get(name):
                box.x, box.y = float(x), float(y)
        return files.TYPES[request["form"]], files.content(scene, request["form"])

    return {
        "scene": lambda state: as_json(page.data(scene_of(state))),
        "search": lambda request: as_json(scenes.search(request["text"])._asdict()),
        "decide": decide,
        "export": export,
    }
