"""kg's labels, edges and properties, as cypher/schema/embedded.cypher declares them."""

import re
from functools import cache
from typing import NamedTuple

from kg.graph.queries import statements

HIDDEN_KEY = "kg_id"  # of a table that a user's CREATE or MERGE made; queries never see it


class Table(NamedTuple):
    name: str
    properties: dict[str, str]  # the type of each
    ends: list[tuple[str, str]]  # the labels that an edge may join; none for a node
    key: str = "kg_key"  # of a node


@cache
def tables() -> list[Table]:
    text = "".join(statements("schema/embedded")).replace("`", "")
    return [
        Table(
            name,
            dict(re.findall(r"(\w+) (STRING|INT64|DOUBLE|BOOLEAN|BLOB)", body)),
            re.findall(r"FROM (\w+) TO (\w+)", body),
        )
        for name, body in re.findall(r"TABLE (\w+)\(([^)]*)", text)
    ]


def quoted(name: str) -> str:
    """A label, type or property as it is written in Cypher, which has no parameters for them."""
    return f"`{name.replace('`', '``')}`"
