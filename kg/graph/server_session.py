"""Cypher and bulk loading on a Neo4j server, within a transaction."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import neo4j
import pyarrow as pa
from neo4j.graph import Node, Path, Relationship

from kg.errors import QueryError, check_text
from kg.graph import layout, values
from kg.graph.embedded import EmbeddedDatabase
from kg.graph.embedded_session import EmbeddedSession
from kg.graph.session import Session
from kg.graph.user_cypher import guard
from kg.graph.values import Rows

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


class ServerSession(Session):
    """Without `commit`, which ends one transaction and begins the next, it is read-only."""

    def __init__(
        self,
        transaction: neo4j.Transaction,
        stamp: int = 0,
        commit: Callable[[], neo4j.Transaction] | None = None,
    ) -> None:
        self.transaction, self._stamp, self._commit = transaction, stamp, commit
        self._uncommitted = 0
        self._only_added = True

    def execute(self, cypher: str, parameters: Mapping[str, Any]) -> pa.Table:
        fields, rows = self._run(_DELETION.sub(_SET_ASIDE, cypher), parameters)
        if not fields:
            return pa.table({})
        columns = list(zip(*rows, strict=True)) or [()] * len(fields)
        table = pa.table(list(map(pa.array, columns)), names=fields)
        untyped = pa.null() in table.schema.types
        return table.cast(_types(cypher, parameters)) if untyped else table

    def records(self, cypher: str, parameters: Mapping[str, Any], top: int | None = None) -> Rows:
        check_text(cypher, *parameters.values())
        if not self._commit:
            guard.check_escapes(cypher)
            statement = re.sub(r"(?i)^(?:(?:EXPLAIN|PROFILE)\s+)*", "", cypher)
            with _errors():
                plan = self.transaction.run(f"EXPLAIN {statement}", dict(parameters)).consume()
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
        with _errors():
            result = self.transaction.run(cypher, dict(parameters))
            fields, rows = list(result.keys()), list(map(tuple, result))
            self._only_added &= not result.consume().counters.contains_updates
        return fields, rows

    def _add(self, clauses: str, rows: pa.Table) -> None:
        """Additions can be found and undone, so they are committed early. Nothing else can."""
        for at in range(0, len(rows), BATCH):
            batch = rows[at : at + BATCH]
            columns = {f"c{n}": column.to_pylist() for n, column in enumerate(batch.columns)}
            statement = f"UNWIND range(0, size($c0) - 1) AS i {clauses}"
            with _errors():
                self.transaction.run(statement, columns, stamp=self._stamp).consume()
            self._uncommitted += len(batch)
            if self._commit and self._only_added and self._uncommitted >= COMMIT_AFTER:
                self.transaction, self._uncommitted = self._commit(), 0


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


@cache
def _empty() -> tuple[EmbeddedSession, ExitStack]:
    stack = ExitStack()  # kept, so that the session stays open
    return stack.enter_context(EmbeddedDatabase("").empty()), stack


def _types(cypher: str, parameters: Mapping[str, Any]) -> pa.Schema:
    """Bolt gives no type to a column without values, but the declared tables do."""
    few = {name: v[:1] if isinstance(v, list) else v for name, v in parameters.items()}
    return _empty()[0].execute(cypher, few).schema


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
