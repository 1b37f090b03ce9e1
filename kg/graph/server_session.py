"""Cypher and bulk loading on a Neo4j server, within a transaction."""

import json
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import neo4j
import pyarrow as pa
from neo4j.graph import Node, Path, Relationship

from kg.errors import QueryError, check_text
from kg.graph import column_types, layout, values
from kg.graph.session import Session
from kg.graph.user_cypher import guard
from kg.graph.values import Rows

PAUSES = (0.2, 0.5, 1, 2, 4)  # seconds before each further try after a transient error
BATCH = 20_000  # rows in a statement
COMMIT_AFTER = 100_000  # rows in a transaction, which the server holds in its heap
STAMP = "kg_write"  # on all that a write adds, so that it can be undone
# The server copies a transaction's deleted nodes at every later index lookup, which made replacing
# a schema's tokens quadratic. So a node only loses its key and edges, until the write ends.
_DELETION = re.compile(r"DETACH DELETE (\w+)\s*$")
_SET_ASIDE = (
    r"WITH DISTINCT \1 CALL (\1) { MATCH (\1)-[edge]-() DELETE edge } "
    r"REMOVE \1.kg_key SET \1:KgRemoved"
)


def retried[T](work: Callable[[], T]) -> T:
    """Again after a deadlock or the like. Not after a lost connection, which held kg's locks."""
    for pause in PAUSES:
        try:
            return work()
        except neo4j.exceptions.TransientError as error:
            if not error.is_retryable() or "Memory" in error.code or "ReadOnly" in error.code:
                raise
        time.sleep(pause)
    return work()


class ServerSession(Session):
    """`begin` opens a transaction. Without `commit`, which ends one, the session is read-only."""

    def __init__(
        self,
        begin: Callable[[], neo4j.Transaction],
        stamp: int = 0,
        commit: Callable[[neo4j.Transaction], None] | None = None,
    ) -> None:
        self._begin, self._stamp, self._commit = begin, stamp, commit
        self.transaction = retried(begin)
        self._changes: list[Callable[[neo4j.Transaction], object]] = []  # not yet committed
        self._uncommitted = 0
        self._only_added = True

    def attempt[T](self, step: Callable[[neo4j.Transaction], T]) -> T:
        """A transient error ends the transaction, so a new one first repeats its changes."""

        def work() -> T:
            try:
                if self.transaction.closed():
                    self.transaction = self._begin()
                    for change in self._changes:
                        change(self.transaction)
                return step(self.transaction)
            except neo4j.exceptions.TransientError:
                self.transaction.close()
                raise

        return retried(work)

    def execute(self, cypher: str, parameters: Mapping[str, Any]) -> pa.Table:
        fields, rows = self._run(_DELETION.sub(_SET_ASIDE, cypher), parameters)
        columns = list(map(pa.array, list(zip(*rows, strict=True)) or [()] * len(fields)))
        for at, field in enumerate(fields):
            if columns[at].type == pa.null():  # Bolt gives no type to a column without values
                columns[at] = columns[at].cast(column_types.named(field, fields))
        return pa.table(columns, names=fields)

    def records(self, cypher: str, parameters: Mapping[str, Any], top: int | None = None) -> Rows:
        check_text(cypher, *parameters.values())
        if not self._commit:
            guard.check_escapes(cypher)
            statement = re.sub(r"(?i)^(?:(?:EXPLAIN|PROFILE)\s+)*", "", cypher)
            with _errors():
                plan = self.attempt(
                    lambda each: each.run(f"EXPLAIN {statement}", dict(parameters)).consume()
                )
            if plan.query_type != "r":
                raise guard.needs_write("Changing the graph")
        fields, rows = self._run(cypher, parameters)
        return Rows(fields, ([*map(_plain, row)] for row in rows[:top]), len(rows))

    def add_nodes(self, label: str, rows: pa.Table) -> None:
        self._add(f"CREATE (:`{label}` {_properties(rows, 0)})", rows)

    def add_edges(self, start: str, kind: str, end: str, rows: pa.Table) -> None:
        self._add(
            f"MATCH (a:`{start}` {{kg_key: $c0[i]}}) MATCH (b:`{end}` {{kg_key: $c1[i]}}) "
            f"CREATE (a)-[:`{kind}` {_properties(rows, 2)}]->(b)",
            rows,
        )

    def tables(self) -> list[layout.Table]:
        """Whatever else a shared server holds may be other people's."""
        return layout.tables()

    def declare(self, tables: Sequence[layout.Table]) -> Sequence[layout.Table]:
        """Only nodes with a kg_key are kg's to find again."""
        ours = {table.name: table.ends for table in self.tables()}
        return [table._replace(ends=ours[table.name]) for table in tables if table.name in ours]

    @contextmanager
    def recomputable(self) -> Iterator[None]:
        only_added = self._only_added
        yield
        self._only_added = only_added

    def _run(self, cypher: str, parameters: Mapping[str, Any]) -> tuple[list[str], list[Any]]:
        check_text(cypher, *parameters.values())

        def run(transaction: neo4j.Transaction) -> tuple[list[str], list[Any], bool]:
            result = transaction.run(cypher, dict(parameters))
            fields, rows = list(result.keys()), list(map(tuple, result))
            return fields, rows, result.consume().counters.contains_updates

        with _errors():
            fields, rows, has_changed = self.attempt(run)
        if has_changed:
            self._changes.append(run)
            self._only_added = False
        return fields, rows

    def _add(self, clauses: str, rows: pa.Table) -> None:
        """Additions can be found and undone, so they are committed early. Nothing else can."""
        statement = f"UNWIND range(0, size($c0) - 1) AS i {clauses}"
        for at in range(0, len(rows), BATCH):
            batch = rows[at : at + BATCH]

            def add(transaction: neo4j.Transaction, batch: pa.Table = batch) -> None:
                columns = {f"c{n}": _storable(column) for n, column in enumerate(batch.columns)}
                transaction.run(statement, columns, stamp=self._stamp).consume()

            with _errors():
                self.attempt(add)
            self._changes.append(add)
            self._uncommitted += len(batch)
            if self._commit and self._only_added and self._uncommitted >= COMMIT_AFTER:
                self.attempt(self._commit)
                self._changes, self._uncommitted = [], 0


def _storable(column: pa.ChunkedArray) -> list[Any]:
    """A server's property holds no map and no list of lists, so these become JSON."""
    kind, items = column.type, column.to_pylist()
    if pa.types.is_struct(kind) or (kind.num_fields and pa.types.is_nested(kind.field(0).type)):
        return [None if item is None else json.dumps(item, default=str) for item in items]
    return list(items)


def _properties(rows: pa.Table, first: int) -> str:
    named = (f"`{name}`: $c{n}[i]" for n, name in enumerate(rows.column_names) if n >= first)
    return f"{{{', '.join([*named, f'{STAMP}: $stamp'])}}}"


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except neo4j.exceptions.ClientError as error:
        if isinstance(error, neo4j.exceptions.AuthError) or ".Transaction." in error.code:
            raise
        message = re.sub(r'(?s)\n".*"\n *\^*\s*$', "", error.message or "")
        raise QueryError(" ".join(message.split())) from error
    except OverflowError as error:
        raise QueryError("A parameter cannot be used; an integer must fit in 64 bits.") from error
    except (TypeError, ValueError) as error:
        raise QueryError(f"A parameter cannot be used: {error}.") from error


def _plain(value: Any) -> Any:
    """A value in the shape that the embedded engine gives it, with labels and edge properties."""
    if isinstance(value, Path):
        return values.Path(_nodes=_plain(value.nodes), _rels=_plain(value.relationships))
    if isinstance(value, Node | Relationship):
        label = ":".join(sorted(value.labels)) if isinstance(value, Node) else value.type
        items = {"_label": label} | {k: _plain(v) for k, v in sorted(value.items()) if k != STAMP}
        if isinstance(value, Node):
            return values.Node(value.element_id, items)
        start, end = (node.element_id for node in value.nodes if node is not None)
        return values.Edge(value.element_id, start, end, items)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return [*map(_plain, value)]
    if hasattr(value, "to_native"):  # dates and times
        return value.to_native()
    return value.iso_format() if isinstance(value, neo4j.time.Duration) else value
