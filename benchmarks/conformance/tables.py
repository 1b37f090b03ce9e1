"""Any graph of plain nodes and edges, stored in a kg file as a user's own tables."""

import datetime
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from benchmarks.conformance.comparison import Row, difference, plain
from kg.errors import KgError
from kg.graph import database
from kg.graph.layout import Table

TYPES = {
    str: "STRING",
    int: "INT64",
    float: "DOUBLE",
    bool: "BOOLEAN",
    datetime.date: "DATE",
    datetime.datetime: "TIMESTAMP",
}


class UnfitError(Exception):
    """Typed tables cannot hold the graph as it is."""


class PlainGraph(NamedTuple):
    """The rows of CONTENTS. Every node has a kg_key, and its labels are joined by colons."""

    nodes: list[Row]
    edges: list[Row]


def store(graph: PlainGraph, path: Path) -> None:
    """Write the graph, and make sure that it reads back the same."""
    labels = {row["n"]["kg_key"]: row["n"]["_label"] for row in graph.nodes}
    if any(":" in label for label in labels.values()):
        raise UnfitError("a node has several labels")
    nodes: dict[str, list[Row]] = defaultdict(list)
    for row in graph.nodes:
        if row["n"]["_label"] != "Meta":  # kg adds its own
            nodes[row["n"]["_label"]].append(row["n"])
    edges: dict[str, dict[tuple[str, str], list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in graph.edges:
        ends = labels[row["source"]], labels[row["target"]]
        edges[row["e"]["_label"]][ends].append(
            {"_from": row["source"], "_to": row["target"]} | row["e"]
        )
    tables = [Table(label, _types(rows), []) for label, rows in nodes.items()]
    for kind, groups in edges.items():
        tables.append(
            Table(kind, _types([row for rows in groups.values() for row in rows]), [*groups])
        )
    try:
        with database.at(path).writing() as session:
            session.declare(tables)
            for label, rows in nodes.items():
                session.add_nodes(label, _arrow(rows))
            for kind, groups in edges.items():
                for (start, end), rows in groups.items():
                    session.add_edges(start, kind, end, _arrow(rows))
        stored = _stored(path, tables)
    except (KgError, pa.ArrowException) as error:
        raise UnfitError("the engine does not take its tables") from error
    if difference(graph.nodes + graph.edges, stored):
        raise UnfitError("its values read back changed")


def _stored(path: Path, tables: list[Table]) -> list[Row]:
    """A table at a time: read together, properties of one name would be cast to one type."""
    queries = ["MATCH (n:Meta) RETURN n"]
    for name, _, ends, _ in tables:
        if not ends:
            queries.append(f"MATCH (n:`{name}`) RETURN n")
        for start, end in ends:
            queries.append(
                f"MATCH (a:`{start}`)-[e:`{name}`]->(b:`{end}`) "
                "RETURN a.kg_key AS source, e, b.kg_key AS target"
            )
    with database.at(path).reading() as session:
        return [plain(row) for cypher in queries for row in session.records(cypher, {})]


def _types(rows: list[Row]) -> dict[str, str]:
    found: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        for field, value in row.items():
            if field not in ("_label", "_from", "_to"):
                found[field] |= _types_of(value)
    if any(len(types) > 1 for types in found.values()):
        raise UnfitError("a property has several types")
    return {field: types.pop() if types else "STRING[]" for field, types in found.items()}


def _types_of(value: Any) -> set[str]:
    """None for an empty list, which suits any type of list."""
    if isinstance(value, list):
        return {f"{kind}[]" for item in value for kind in _types_of(item)}
    if type(value) not in TYPES or getattr(value, "tzinfo", None):
        raise UnfitError("a property has a type that tables lack")
    return {TYPES[type(value)]}


def _arrow(rows: list[Row]) -> pa.Table:
    fields = dict.fromkeys(field for row in rows for field in row if field != "_label")
    return pa.table({field: [row.get(field) for row in rows] for field in fields})
