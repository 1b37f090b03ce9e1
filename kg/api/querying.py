"""A user's own Cypher, and the cookbook."""

import logging
import math
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from kg import records
from kg.api.base import Base
from kg.errors import InputError, QueryError
from kg.graph import cookbook, inventory
from kg.graph.catalog import Catalog
from kg.graph.database import Database
from kg.graph.session import Session
from kg.graph.user_cypher import guard, running
from kg.graph.values import Rows
from kg.listing import Listing

if TYPE_CHECKING:
    from kg.isolation import Worker

T = TypeVar("T")
log = logging.getLogger(__name__)


class Querying(Base):
    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        top: int | None = None,
        timeout: float | None = None,
    ) -> Rows:
        """Run a Cypher statement, or the cookbook's query of that name.

        Only with `write` may it change the graph, touch files or hold several statements; the
        rows are then the last one's. It is stopped after `timeout` seconds.
        """
        if not (timeout is None or timeout > 0) or not (top is None or top > 0):
            raise InputError("timeout and top must be above 0.")
        if recipe := cookbook.named(cypher):
            work = (self._database, recipe, cookbook.filled(recipe, parameters or {}), top)
            rows = self._isolated(timeout, _cook, *work) if timeout else _cook(*work)
            if not rows:
                log.warning("No rows. It reads what `%s` stores, by exact names.", recipe.after)
            return rows
        statements = guard.checked(cypher, write=write)
        query = running.Query([each.text for each in statements], parameters or {}, write, top)
        if self.path:
            for statement in statements:
                guard.check_for_file(statement)
            if not any(map(guard.is_about_tables, statements)):
                self._worker  # noqa: B018 - it starts while the database is opened
                call = partial(self._isolated, timeout)
                return running.run(self._database, query, _after_write, call)
        if self.path or timeout:
            return self._isolated(timeout, running.run, self._database, query, _after_write)
        return running.run(self._database, query, _after_write)

    def cookbook(self) -> Listing[records.Recipe]:
        """The queries that `query` runs by name."""
        return Listing.of(records.Recipe, cookbook.recipes().values())

    @cached_property
    def _worker(self) -> "Worker":
        from kg.isolation import Worker

        return Worker("arcadedb" if self.path else "kg.api")

    def _isolated(
        self, seconds: float | None, function: Callable[..., T], *arguments: Any, timed: bool = True
    ) -> T:
        import psutil

        from kg.isolation import Limits, StoppedError

        allowed = seconds if seconds and timed else math.inf
        try:
            limits = Limits(psutil.virtual_memory().available // 2, allowed)
            return self._worker.call(limits, function, *arguments)
        except StoppedError as error:
            problems = {
                "time": f"The query was stopped after {allowed:g} s; narrow it.",
                "memory": "The query was stopped at half the free memory; narrow it.",
                "crash": "The engine crashed on this query; reword it.",
            }
            raise QueryError(problems[str(error)]) from None


def _cook(
    database: Database, recipe: records.Recipe, parameters: dict[str, Any], top: int | None
) -> Rows:
    """The cookbook's queries are tested on both engines, so they run on the store itself."""
    [statement] = guard.checked(recipe.cypher, write=False)
    with database.reading() as session:
        cookbook.check_current(session, recipe)
        parameters = guard.used(statement, parameters)
        if recipe.name != "rule-generates":
            return session.records(statement.text, parameters, top)
        from kg.relations import paths

        with paths.walkable(Catalog(session), [parameters["relation"]]) as graph:
            return graph.records(statement.text, parameters, top)


def _after_write(session: Session) -> None:
    session.run("catalog/after_edit")
    inventory.check(session)
