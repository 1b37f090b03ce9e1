"""The page, which is one file whether it is served or saved, and a scene as it reads it."""

import base64
import hashlib
import json
from dataclasses import asdict
from functools import cache
from html import escape
from importlib import resources
from typing import Any

from kg.graph.values import readable
from kg.view import drawing
from kg.view.scene import Line, Scene

_SCRIPTS = ("elements", "canvas", "pointer", "panels", "search", "main", "keys")


def data(scene: Scene) -> dict[str, Any]:
    def shown(facts: dict[str, Any]) -> list[tuple[str, str]]:
        return [
            (k, v if isinstance(v, str) else readable(v)) for k, v in facts.items() if v is not None
        ]

    def line(each: Line) -> dict[str, Any]:
        others = [*map(line, each.others)]
        return vars(each) | {"label": each.label, "facts": shown(each.facts), "others": others}

    return vars(scene) | {
        "picture": drawing.picture(scene),
        "boxes": [vars(box) | {"facts": shown(box.facts)} for box in scene.boxes.values()],
        "lines": [*map(line, scene.lines.values())],
        "lists": list(scene.lists.items()),
        "legend": drawing.legend(scene),
    }


def as_json(value: Any) -> str:
    """Safe inside a script element too."""
    return json.dumps(value, ensure_ascii=False, default=asdict).replace("<", "\\u003c")


def html(title: str, start: dict[str, Any]) -> bytes:
    """`start` holds the `scene` of a saved page, or the first `state` of a served one."""
    script = _script()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    ) + "; connect-src 'self'" * ("state" in start)
    parts = {"policy": policy, "title": escape(title), "style": _asset("page.css")}
    return _asset("page.html").format(**parts, start=as_json(start), script=script).encode()


@cache
def _script() -> str:
    return '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)


def _asset(name: str) -> str:
    return (resources.files("kg.view") / "page" / name).read_text("utf-8")
