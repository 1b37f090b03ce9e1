"""A user's own Cypher, and the cookbook."""

import logging
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from kg import records
from kg.api.base import Base
from kg.errors import InputError, QueryError
from kg.graph import cookbook, guard, inventory
from kg.graph.database import Database
from kg.graph.values import Rows
from kg.listing import Listing

if TYPE_CHECKING:
    from kg.isolation import Worker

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
        rows are then the last one's. With a `timeout` in seconds, it runs in another process.
        """
        if not (timeout is None or timeout > 0) or not (top is None or top > 0):
            raise InputError("timeout and top must be above 0.")
        given = dict(parameters or {})
        if recipe := cookbook.named(cypher):
            cypher, given, write = recipe.cypher, cookbook.filled(recipe, given), False
        work = (self._database, guard.checked(cypher, write=write), given, write, top, recipe)
        rows = self._isolated(timeout, work) if timeout else _run(*work)
        if recipe and not rows:
            log.warning("No rows. It reads what `%s` stores, by exact names.", recipe.after)
        return rows

    def cookbook(self) -> Listing[records.Recipe]:
        """The queries that `query` runs by name."""
        return Listing.of(records.Recipe, cookbook.recipes().values())

    @cached_property
    def _worker(self) -> "Worker":
        from kg.isolation import Worker

        return Worker("kg.api")

    def _isolated(self, seconds: float, work: tuple[Any, ...]) -> Rows:
        import psutil

        from kg.isolation import Limits, StoppedError

        limits = Limits(psutil.virtual_memory().available // 2, seconds)
        try:
            return self._worker.call(limits, _run, *work)
        except StoppedError as error:
            problems = {
                "time": f"The query was stopped after {seconds:g} s; narrow it.",
                "memory": "The query was stopped at half the free memory; narrow it.",
                "crash": "The engine crashed on this query; reword it.",
            }
            raise QueryError(problems[str(error)]) from None


def _run(
    database: Database,
    statements: list[str],
    given: dict[str, Any],
    write: bool,
    top: int | None,
    recipe: records.Recipe | None,
) -> Rows:
    with database.writing() if write else database.reading() as session:
        if recipe:
            cookbook.check_current(session, recipe)
        try:
            for statement in statements:
                rows = session.records(statement, guard.used(statement, given), top)
        except QueryError as error:
            if "read-only" in str(error) or "read only" in str(error):
                raise guard.needs_write("Changing the graph") from error
            raise
        if write:
            session.run("catalog/after_edit")
            inventory.check(session)
    return rows
