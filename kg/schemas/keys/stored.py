"""Foreign keys in the graph: an edge REFERS_TO for each pair of columns."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from kg.base.names import fold
from kg.base.tables import rows_of
from kg.graph.session import Session
from kg.loaders.definitions import own_name
from kg.schemas.tables import Column, Table


class ForeignKey(NamedTuple):
    columns: tuple[Column, ...]
    referenced: tuple[Column, ...]  # in the same order
    basis: str = "declared"  # or found
    score: float = 1.0
    reason: str = ""

    @property
    def table(self) -> str:
        return self.columns[0].table

    @property
    def referenced_table(self) -> str:
        return self.referenced[0].table


def declared(tables: Sequence[Table]) -> Iterator[ForeignKey]:
    """Those whose two ends are in the schema."""
    by_name: dict[str, list[Table]] = {}
    for table in tables:
        by_name.setdefault(fold(own_name(table.namespace, table.name)), []).append(table)
    for table in tables:
        for key in table.keys:
            targets = [
                target
                for target in by_name.get(fold(key.referenced_table), ())
                if not (key.referenced_namespace and target.namespace)
                or fold(target.namespace) == fold(key.referenced_namespace)
            ]
            if key.kind != "foreign" or not targets:
                continue
            target = max(
                targets,
                key=lambda t: (t.namespace == table.namespace, t.name == key.referenced_table),
            )
            ends = _named(table, key.columns), _named(target, key.referenced_columns)
            if len(ends[0]) == len(ends[1]) == len(key.columns):
                yield ForeignKey(*ends)


def add(session: Session, keys: Sequence[ForeignKey]) -> None:
    """Within a basis, `number` tells one key from another."""
    edges = [
        (column.key, referenced.key, key.basis, key.score, key.reason, number, position)
        for number, key in enumerate(keys, 1)
        for position, (column, referenced) in enumerate(
            zip(key.columns, key.referenced, strict=True), 1
        )
    ]
    if edges:
        fields = ("start", "end", "basis", "score", "reason", "number", "position")
        rows = rows_of(**dict(zip(fields, zip(*edges, strict=True), strict=True)))
        session.add_edges("Column", "REFERS_TO", "Column", rows)


def read(session: Session, name: str, tables: Sequence[Table]) -> list[ForeignKey]:
    """The declared keys, then the found ones. Ask the step KEYS for its result first."""
    columns = {column.key: column for table in tables for column in table.columns}
    edges = session.run("keys/list", name=name).to_pylist()
    edges.sort(key=lambda edge: (edge["basis"], edge["number"], edge["position"]))
    keys = []
    for _, group in groupby(edges, lambda edge: (edge["basis"], edge["number"])):
        parts = list(group)
        keys.append(
            ForeignKey(
                tuple(columns[part["key"]] for part in parts),
                tuple(columns[part["referenced_key"]] for part in parts),
                *(parts[0][field] for field in ("basis", "score", "reason")),
            )
        )
    return keys


def _named(table: Table, names: Sequence[str]) -> tuple[Column, ...]:
    exact = {column.name: column for column in table.columns}
    folded = {fold(column.name): column for column in table.columns}
    found = (exact.get(name) or folded.get(fold(name)) for name in names)
    return tuple(column for column in found if column)
