"""Schemas in the graph: tables, columns and the tokens of their names."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from kg.base.names import Name, Token, split
from kg.base.tables import rows_of, tuples_of
from kg.graph.catalog import Catalog, Source
from kg.graph.session import Session
from kg.loaders.definitions import ColumnDefinition, TableDefinition
from kg.schemas import tables as stored_tables
from kg.schemas.keys import stored as stored_keys
from kg.schemas.rows import profile, types
from kg.schemas.rows.profile import Profile
from kg.schemas.sql import namespace_of


class Profiled(NamedTuple):
    table: TableDefinition
    profiles: Mapping[str, Profile]  # by the columns' names


def store_profiled(catalog: Catalog, source: Source, tables: Sequence[Profiled]) -> None:
    """A column with no declared type gets the one that its values show."""
    typed, profiles = [], {}
    for t, (table, found) in enumerate(tables):
        columns = list(table.columns)
        for c, column in enumerate(columns):
            if column.name in found:
                profiles[_column_key(t, c, source.name)] = found[column.name]
                columns[c] = column._replace(type=column.type or types.inferred(found[column.name]))
        typed.append(table._replace(columns=tuple(columns)))
    store(catalog, source, typed)
    profile.store(catalog.session, source.name, profiles)


def store(catalog: Catalog, source: Source, tables: Sequence[TableDefinition]) -> None:
    """Tables and columns are keyed by position, since real schemas repeat names."""
    session, name = catalog.session, source.name
    table_keys = [f"{position}@{name}" for position in range(1, len(tables) + 1)]
    session.add_nodes(
        "Table",
        rows_of(
            kg_key=table_keys,
            sql_namespace=[namespace_of(table) for table in tables],
            name=[table.name for table in tables],
            namespace=[table.namespace for table in tables],
            description=[table.description for table in tables],
            bare=[table.bare for table in tables],
            declared_keys=[json.dumps(table.keys, ensure_ascii=False) for table in tables],
            inferred=[table.inferred for table in tables],
            position=range(1, len(tables) + 1),
            origin=name,
        ),
    )
    session.add_edges("Source", "HAS_TABLE", "Table", rows_of(source=name, table=table_keys))
    places = [(t, c) for t, table in enumerate(tables) for c in range(len(table.columns))]
    keys = [_column_key(t, c, name) for t, c in places]
    columns = [column for table in tables for column in table.columns]
    fields = {f: [getattr(column, f) for column in columns] for f in ColumnDefinition._fields}
    fields["default_value"] = fields.pop("default")
    fields["allowed"] = [json.dumps(each, ensure_ascii=False) for each in fields["allowed"]]
    positions = [c + 1 for _, c in places]
    session.add_nodes("Column", rows_of(kg_key=keys, **fields, position=positions, origin=name))
    owners = [table_keys[t] for t, _ in places]
    session.add_edges("Table", "HAS_COLUMN", "Column", rows_of(table=owners, column=keys))
    if any(key.kind == "foreign" for table in tables for key in table.keys):
        stored_keys.add(session, list(stored_keys.declared(stored_tables.read(session, name))))
    reset_tokens(session, name)


def _column_key(table: int, column: int, name: str) -> str:
    return f"{table + 1}.{column + 1}@{name}"


def names(session: Session, name: str) -> list[Name]:
    """The names of the tables, then those of the columns, typed by what their values show."""
    tables = session.run("names/tables", name=name).to_pylist()
    index = {table["key"]: at for at, table in enumerate(tables)}
    columns = session.run("names/columns", name=name).to_pylist()
    kinds = dict(tuples_of(session.run("rows/kinds", name=name)))
    for column in columns:
        column["type"] = types.as_evidence(column["type"], kinds.get(column["key"]))
    return [Name(t["key"], t["name"], index[t["key"]], "", t["description"]) for t in tables] + [
        Name(c["key"], c["column"], index[c["table_key"]], c["type"], c["description"])
        for c in columns
    ]


def reset_tokens(session: Session, name: str) -> None:
    """Tokens as the names split, with no senses."""
    everything = names(session, name)
    replace_tokens(session, name, everything, [split(each.text) for each in everything], {})


def replace_tokens(
    session: Session,
    name: str,
    owners: Sequence[Name],
    tokens: Sequence[Sequence[Token]],
    properties: dict[str, pa.Array],
) -> pa.Array:
    """Store the tokens of each name, with further properties for each; return their keys."""
    session.run("names/remove_tokens", name=name)
    flat = [
        (f"{position}:{owner.key}", owner.key, position, owner.text[token.start : token.stop],
         token.start, token.stop, owner.table == at)
        for at, (owner, split_name) in enumerate(zip(owners, tokens, strict=True))
        for position, token in enumerate(split_name, 1)
    ]  # fmt: skip
    if not flat:
        return pa.array([], pa.string())
    key, owner, position, text, start, stop, of_table = map(pa.array, zip(*flat, strict=True))
    session.add_nodes(
        "Token", rows_of(kg_key=key, text=text, start=start, stop=stop, origin=name, **properties)
    )
    edges = rows_of(owner=owner, token=key, position=position)
    _attach(session, "HAS_TOKEN", "Token", edges, of_table)
    return key


def add_definitions(session: Session, name: str, owners: Sequence[Name], rows: pa.Table) -> None:
    keys = [owner.key for owner in owners]
    fields = dict(zip(rows.column_names, rows.columns, strict=True))
    session.add_nodes("Definition", rows_of(kg_key=keys, origin=name, **fields))
    of_table = pa.array([owner.table == at for at, owner in enumerate(owners)])
    _attach(session, "HAS_DEFINITION", "Definition", rows_of(owner=keys, own=keys), of_table)


def _attach(session: Session, kind: str, label: str, edges: pa.Table, of_table: pa.Array) -> None:
    session.add_edges("Table", kind, label, edges.filter(of_table))
    session.add_edges("Column", kind, label, edges.filter(pc.invert(of_table)))
