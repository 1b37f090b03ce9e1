"""Where each of a user's statements runs."""

import logging
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from kg.graph import values
from kg.graph.catalog import digest, digest_rows
from kg.graph.database import Database
from kg.graph.embedded_session import EmbeddedSession, memory
from kg.graph.session import Session
from kg.graph.user_cypher import arcade, changes, copies, guard, patterns, reach, stored
from kg.graph.user_cypher.tokens import Statement

log = logging.getLogger(__name__)


class Call(Protocol):
    """Calls a function, in this process or another. Only a `timed` call is under the time limit."""

    def __call__[T](self, function: Callable[..., T], *arguments: Any, timed: bool = True) -> T: ...


def directly[T](function: Callable[..., T], *arguments: Any, timed: bool = True) -> T:
    return function(*arguments)


@dataclass
class Query:
    statements: list[str]
    parameters: Mapping[str, Any]
    write: bool
    top: int | None


def run(
    database: Database, query: Query, after_write: Callable[[Session], None], call: Call = directly
) -> values.Rows:
    """The rows of the last statement."""
    kept = copies.Copies(database.path) if database.path else None
    with database.writing() if query.write else database.reading() as session:
        for statement in map(Statement, query.statements):
            parameters = guard.used(statement, query.parameters)
            if kept is None or guard.is_about_tables(statement):
                rows = session.records(statement.text, parameters, query.top)
                continue
            assert isinstance(session, EmbeddedSession)
            with tempfile.TemporaryDirectory() as scratch:
                copy = _OnCopy(session, statement, parameters, Path(scratch, "graph"), call)
                rows = copy.write(query.top) if query.write else copy.read(kept, query.top)
        if query.write:
            after_write(session)
    return rows


class _OnCopy:
    """One statement, on a copy of what it can reach."""

    def __init__(
        self,
        session: EmbeddedSession,
        statement: Statement,
        parameters: dict[str, Any],
        scratch: Path,
        call: Call,
    ) -> None:
        self._session, self._statement, self._parameters = session, statement, parameters
        self._scratch, self._call = scratch, call
        self._settings = arcade.Settings(memory(), copies.root())
        self._chains = patterns.chains(statement, parameters)
        self._tables = {table.name: table for table in session.tables()}
        self._reached = reach.whole_tables(statement, self._chains, list(self._tables.values()))

    def read(self, kept: copies.Copies, top: int | None) -> values.Rows:
        return self._call(
            arcade.read, self._settings, self._folder_to_read(kept), self._request(top)
        )

    def write(self, top: int | None) -> values.Rows:
        nearby = self._nearby()
        ids = self._build(self._whole() if nearby is None else nearby, self._scratch)
        rows, changed = self._call(arcade.write, self._settings, self._scratch, self._request(top))
        detach = "DETACH DELETE" in self._statement.deletions()
        changes.Writer(self._session, ids).write(changed, detach=detach)
        return rows

    def _request(self, top: int | None) -> arcade.Request:
        types = [kind for table in self._reached for kind in table.properties.values()]
        has_times = any(kind.startswith(("DATE", "TIMESTAMP")) for kind in types)
        return arcade.Request(self._statement.text, self._parameters, top, has_times)

    def _folder_to_read(self, kept: copies.Copies) -> Path:
        names = [table.name for table in self._reached]
        is_shared = names and not guard.procedures(self._statement)
        if is_shared and (folder := kept.known(names)):
            return folder
        parts = self._nearby()
        if parts is None:
            parts = self._whole()
            if is_shared and _size(parts) > reach.NEARBY_ROWS:
                with suppress(OSError):  # without a cache, the copy serves this statement only
                    return kept.current(_digests(parts), partial(self._build, parts))
        self._build(parts, self._scratch)
        return self._scratch

    def _nearby(self) -> list[stored.Rows] | None:
        return reach.nearby_rows(self._session, self._statement, self._chains, self._reached)

    def _whole(self) -> list[stored.Rows]:
        tables = self._reached
        return [part for t in tables for part in stored.whole(self._session, self._tables, t)]

    def _build(self, parts: list[stored.Rows], folder: Path) -> dict[str, dict[Any, str]]:
        declared = [part.table for part in parts if len(part.rows)]
        if guard.procedures(self._statement):  # they list the labels and types in use
            declared = [t for t in self._tables.values() if stored.has_rows(self._session, t)]
        if _size(parts) > 5 * reach.NEARBY_ROWS:
            names = ", ".join(dict.fromkeys(table.name for table in declared))
            log.info("Copying %s for Cypher (%s rows)", names, f"{_size(parts):,}")
        return self._call(arcade.build, self._settings, folder, declared, parts, timed=False)


def _size(parts: list[stored.Rows]) -> int:
    return sum(len(part.rows) for part in parts)


def _digests(parts: list[stored.Rows]) -> dict[str, str]:
    digests: dict[str, str] = {}
    for table, ends, rows in parts:
        rows_digest = digest_rows(rows.drop_columns(stored.ROW))
        digests[table.name] = digest(digests.get(table.name), ends, rows_digest)
    return digests
