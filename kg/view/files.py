"""A scene as a file. Each holds only what is in the picture and its details."""

import math
from copy import deepcopy
from dataclasses import replace

from kg.errors import InputError
from kg.output import export
from kg.view import drawing, page
from kg.view.scene import Box, Line, Scene

PIXELS = 40_000_000  # in a PNG
TYPES = {
    "html": "text/html; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "graphml": "application/graphml+xml",
}


def content(scene: Scene, form: str) -> bytes:
    if form == "html":
        return _html(scene)
    if not scene.boxes:
        raise InputError("There are no nodes to draw; save the page as HTML instead.")
    if form == "graphml":
        return _graphml(scene)
    return drawing.svg(scene).encode() if form == "svg" else _png(scene)


def _html(scene: Scene) -> bytes:
    """Lists and buttons lead to other parts of the graph, and would give their names away."""
    scene = deepcopy(replace(scene, lists={}))
    items: list[Box | Line] = [*scene.boxes.values(), *scene.lines.values()]
    for item in items:
        item.cards = [replace(card, actions=[]) for card in item.cards if card.text or card.state]
    return page.html(scene.title, {"scene": page.data(scene)})


def _png(scene: Scene) -> bytes:
    across = [box.x for box in scene.boxes.values()]
    down = [box.y for box in scene.boxes.values()]
    area = (max(across) - min(across) + 600) * (max(down) - min(down) + 400)
    if (zoom := min(2, math.sqrt(PIXELS / area))) < 0.75:
        raise InputError("The picture is too large for a legible PNG; save it as SVG.")
    return drawing.png(drawing.svg(scene), zoom)


def _graphml(scene: Scene) -> bytes:
    import networkx

    def known(facts: dict[str, object]) -> dict[str, object]:
        return {name: value for name, value in facts.items() if value is not None}

    graph = networkx.MultiDiGraph()
    graph.add_nodes_from(
        (box.id, known(box.facts) | {"_label": box.kind, "label": box.text})
        for box in scene.boxes.values()
        if box.kind not in ("more", "heading")
    )
    graph.add_edges_from(
        (line.start, line.end, known(line.facts) | {"_label": line.kind})
        for first in scene.lines.values()
        for line in (first, *first.others)
        if line.kind != "more"
    )
    return export.graphml(graph)
