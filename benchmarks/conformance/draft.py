"""A query while it is being written: its variables, its parameters and its random choices."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from random import Random
from typing import Any, NamedTuple

from benchmarks.conformance import graph

SCALARS = ("text", "text", "int", "int", "float", "bool")
KINDS = {"STRING": "text", "INT64": "int", "DOUBLE": "float", "BOOLEAN": "bool"}
PARAMETER_SHARE = 0.12


class Query(NamedTuple):
    cypher: str
    parameters: dict[str, Any]
    ordered: bool = False  # whether the order of the rows counts
    bags: frozenset[str] = frozenset()  # the columns whose lists may come in any order
    write: bool = False


class Variable(NamedTuple):
    """`kind` is a scalar's, or node, edge, path or map. A list of ints has the kind `ints`, or
    `int_bag` if its order is up to the engine."""

    kind: str
    label: str = ""  # of a node or an edge


Scope = dict[str, Variable]


class Draft:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.parameters: dict[str, Any] = {}
        self._numbers = count(1)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick[T](self, options: Sequence[T]) -> T:
        return self.random.choice(options)

    def name(self, stem: str) -> str:
        """One that the query has not used."""
        return f"{stem}{next(self._numbers)}"

    def constant(self, value: Any) -> str:
        """A literal, or now and then a parameter."""
        return self.parameter(value) if self.chance(PARAMETER_SHARE) else literal(value)

    def parameter(self, value: Any) -> str:
        name = self.name("param")
        self.parameters[name] = value
        return f"${name}"


def named(scope: Scope, *kinds: str) -> list[str]:
    return [name for name, variable in scope.items() if variable.kind in kinds]


def literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, str):
        escaped = value.replace("\\", "\\\\").replace("\n", "\\n")
        if "'" in value:
            return '"' + escaped.replace('"', '\\"') + '"'
        return f"'{escaped}'"
    return "null" if value is None else str(value).lower()


@cache
def fields(label: str) -> dict[str, str]:
    """The kind of each property, apart from kg_key."""
    return {field: KINDS[kind] for field, kind in graph.declared(label).items()}


@cache
def values(label: str, field: str) -> list[Any]:
    """Those that occur in the graph, so that a filter on one of them leaves rows."""
    nodes, edges = graph.data()
    tables = nodes | {kind: rows for (_, kind, _), rows in edges.items()}
    return list(tables[label][field].drop_null().to_pylist())
