"""kg's labels, edges and properties, as cypher/schema/embedded.cypher declares them."""

import re
from functools import cache
from typing import NamedTuple

from kg.graph.queries import statements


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
