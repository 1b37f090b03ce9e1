"""A user's own Cypher, and the cookbook."""

import logging
import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from kg.api import results, status
from kg.errors import InputError, NotFoundError, QueryError
from kg.graph import cookbook
from kg.graph.catalog import Catalog
from kg.graph.database import Database
from kg.graph.session import Session
from kg.graph.steps import answer
from kg.graph.user_cypher import guard, running
from kg.graph.values import Rows
from kg.records import Recipe

if TYPE_CHECKING:
    from kg.base.isolation import Worker

log = logging.getLogger(__name__)


class Queries:
    """It keeps the process in which queries run, until it is closed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._worker: Worker | None = None

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None

    def run(
        self,
        cypher: str,
        parameters: Mapping[str, Any],
        write: bool,
        top: int | None,
        timeout: float | None,
    ) -> Rows:
        if not (timeout is None or timeout > 0) or not (top is None or top > 0):
            raise InputError("timeout and top must be above 0.")
        if recipe := cookbook.named(cypher):
            return self._cook(recipe, cookbook.filled(recipe, parameters), top, timeout)
        statements = guard.checked(cypher, write=write)
        query = running.Query([each.text for each in statements], parameters, write, top)
        if self._database.path:
            for statement in statements:
                guard.check_for_file(statement)
            if not any(map(guard.is_about_tables, statements)):
                self._started_worker()  # it starts up while the database is opened
                call = partial(self._isolated, timeout)
                return running.run(self._database, query, _after_write, call)
        if self._database.path or timeout:
            return self._isolated(timeout, running.run, self._database, query, _after_write)
        return running.run(self._database, query, _after_write)

    def _cook(
        self, recipe: Recipe, parameters: dict[str, Any], top: int | None, timeout: float | None
    ) -> Rows:
        """The cookbook's queries are tested on both engines, so they run on the store itself."""
        [statement] = guard.checked(recipe.cypher, write=False)
        cypher, used = statement.text, guard.used(statement, parameters)
        if typed := {name: used[name] for name in cookbook.TERMS if name in used}:
            terms = answer(self._database, partial(_terms, typed))
            cypher, used = cookbook.about_terms(cypher, used, terms)
        work = (self._database, cypher, used, top)
        if (command := cookbook.command(recipe)) != "load text":
            answer(self._database, lambda catalog: results.make(catalog, command, parameters))
        rows = self._isolated(timeout, _read, *work) if timeout else _read(*work)
        if not rows:
            log.warning("No rows. It reads what `%s` stores.", recipe.after)
        return rows

    def _started_worker(self) -> Worker:
        from kg.base.isolation import Worker

        self._worker = self._worker or Worker("arcadedb" if self._database.path else "kg.api")
        return self._worker

    def _isolated[T](
        self, seconds: float | None, function: Callable[..., T], *arguments: Any, timed: bool = True
    ) -> T:
        import psutil

        from kg.base.isolation import Limits, StoppedError

        allowed = seconds if seconds and timed else math.inf
        try:
            limits = Limits(psutil.virtual_memory().available // 2, allowed)
            return self._started_worker().call(limits, function, *arguments)
        except StoppedError as error:
            problems = {
                "time": f"The query was stopped after {allowed:g} s; narrow it.",
                "memory": "The query was stopped at half the free memory; narrow it.",
                "crash": "The engine crashed on this query; reword it.",
            }
            raise QueryError(problems[str(error)]) from None


def _terms(typed: Mapping[str, str], catalog: Catalog) -> dict[str, list[str]]:
    """What each parameter stands for, as in a question."""
    from kg.documents.questions import subjects

    found = {}
    for name, words in typed.items():
        try:
            found[name] = subjects.closest(catalog, words)
        except NotFoundError as error:
            log.warning("%s", error)
    return found


def _read(database: Database, cypher: str, parameters: dict[str, Any], top: int | None) -> Rows:
    with database.reading() as session:
        return session.records(cypher, parameters, top)


def _after_write(session: Session) -> None:
    session.run("catalog/after_edit")
    status.check(session)
