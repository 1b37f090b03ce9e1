"""Rows of the stored tables, read by Cypher so simple that Ladybug answers it rightly."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from kg.errors import QueryError
from kg.graph.layout import Table, quoted
from kg.graph.session import Session

Ends = tuple[str, ...]  # the labels at the two ends of some edges; none for nodes
ROW = "kg_row"  # a row's place in its table
_CONVERTED = {r"DECIMAL\([\d, ]+\)": "DOUBLE", "U?INT128": "INT64", "JSON": "STRING"}
ENDS = ("kg_start", "kg_end")  # the keys of an edge's ends


class Rows(NamedTuple):
    table: Table
    ends: Ends
    rows: pa.Table  # ROW, an edge's ENDS, and the properties


def whole(session: Session, tables: Mapping[str, Table], table: Table) -> list[Rows]:
    if not table.ends:
        return [nodes(session, table)]
    found = []
    for ends in table.ends:
        cypher = f"MATCH {edge_pattern(table, ends)} {_edge_columns(tables, table, ends)}"
        found.append(Rows(table, ends, distinct(_read(session, table, cypher, {}))))
    return found


def nodes(session: Session, table: Table, keys: list[Any] | None = None) -> Rows:
    cypher = f"MATCH (n:{quoted(table.name)})"
    if keys is not None:
        cypher = f"UNWIND $keys AS key {cypher} WHERE n.{quoted(table.key)} = key"
    parameters = {} if keys is None else {"keys": keys}
    rows = _read(session, table, f"{cypher} {_columns(table)}", parameters)
    return Rows(table, (), distinct(rows))


def keys_having(session: Session, table: Table, texts: Mapping[str, str], most: int) -> pa.Table:
    equal = " AND ".join(f"n.{quoted(name)} = $text{at}" for at, name in enumerate(texts))
    return session.execute(
        f"MATCH (n:{quoted(table.name)}) WHERE {equal} "
        f"RETURN n.{quoted(table.key)} AS key LIMIT {most}",
        {f"text{at}": text for at, text in enumerate(texts.values())},
    )


def edges_at(
    session: Session,
    tables: Mapping[str, Table],
    table: Table,
    ends: Ends,
    side: int,
    keys: Collection[Any],
    most: int | None = None,
) -> pa.Table:
    """Those that start (side 0) or end (side 1) at these nodes."""
    key = f"{'ab'[side]}.{quoted(tables[ends[side]].key)}"
    return _read(
        session,
        table,
        f"UNWIND $keys AS key MATCH {edge_pattern(table, ends)} WHERE {key} = key "
        f"{_edge_columns(tables, table, ends)} {f'LIMIT {most}' if most else ''}",
        {"keys": list(keys)},
    )


def has_rows(session: Session, table: Table) -> bool:
    pattern = f"()-[:{quoted(table.name)}]->()" if table.ends else f"(:{quoted(table.name)})"
    return bool(session.execute(f"MATCH {pattern} RETURN 1 LIMIT 1", {}))


def distinct(rows: pa.Table) -> pa.Table:
    """Each row once, in the table's order."""
    _, first_places = np.unique(rows[ROW].to_numpy(), return_index=True)
    return rows.take(first_places)


def edge_pattern(table: Table, ends: Ends) -> str:
    return f"(a:{quoted(ends[0])})-[n:{quoted(table.name)}]->(b:{quoted(ends[1])})"


def _edge_columns(tables: Mapping[str, Table], table: Table, ends: Ends) -> str:
    start, end = (quoted(tables[label].key) for label in ends)
    return _columns(table, f"a.{start} AS {ENDS[0]}", f"b.{end} AS {ENDS[1]}")


def _columns(table: Table, *more: str) -> str:
    properties = (f"{_value(*each)} AS {quoted(each[0])}" for each in table.properties.items())
    return f"RETURN {', '.join([f'offset(id(n)) AS {ROW}', *more, *properties])}"


def _value(name: str, kind: str) -> str:
    """In a type that Cypher has."""
    value = f"n.{quoted(name)}"
    for stored_type, cypher_type in _CONVERTED.items():
        if found := re.fullmatch(rf"{stored_type}((?:\[\d*\])*)", kind):
            return f"CAST({value} AS {cypher_type}{found[1]})"
    return value


def _read(session: Session, table: Table, cypher: str, parameters: Mapping[str, Any]) -> pa.Table:
    """Ladybug's export to Arrow misplaces nested values, so those come as Python's."""
    kinds = table.properties.values()
    is_nested = any(kind.startswith(("STRUCT", "MAP", "UNION")) or "][" in kind for kind in kinds)
    if not (is_nested and (rows := session.records(cypher, parameters))):
        return session.execute(cypher, parameters)
    try:
        return pa.Table.from_pylist(list(rows))
    except pa.ArrowException, TypeError:
        raise QueryError(
            f"{table.name} holds a UNION or a MAP that Cypher has no value for; "
            "drop that property with ALTER TABLE."
        ) from None
