"""The files of cypher/."""

import re
from functools import cache
from importlib import resources


@cache
def statements(name: str) -> tuple[str, ...]:
    """The statements of cypher/<name>.cypher; each ends a line with its semicolon."""
    text = (resources.files("kg.cypher") / f"{name}.cypher").read_text("utf-8")
    code = re.sub(r"(?m)^//.*\n", "", text)
    return tuple(part for part in re.split(r"(?m);$", code) if part.strip())
