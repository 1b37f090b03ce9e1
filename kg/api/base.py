"""What every part of the API shares: the database, and answering from stored results."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from kg import sources
from kg.errors import InputError
from kg.graph.catalog import Catalog
from kg.graph.database import at

T = TypeVar("T")


class Base:
    def __init__(self, database: str | Path | None = None) -> None:
        self._database = at(database or os.environ.get("KG_DB") or "kg.db")
        self.path = self._database.path

    def check_output(self, output: Path | None) -> None:
        """Refuse to write over the database, or over any file that was loaded into it."""
        if output is None:
            return
        if output.resolve() == self.path:
            raise InputError(f"{output} is the database; write to another file.")
        if not output.parent.is_dir():
            raise InputError(f"{output}: its folder does not exist; create it first.")
        with self._database.reading() as session:
            if source := sources.kept_in(Catalog(session), output):
                raise InputError(
                    f"{output} is a file of the {source.kind} {source.name!r}; "
                    "write to another file."
                )

    def _cached(self, read: Callable[[Catalog], T | None], write: Callable[[Catalog], T]) -> T:
        """Answer from the stored graph if `read` can; only otherwise take the write lock."""
        with self._database.reading() as session:
            answer = read(Catalog(session))
        if answer is not None:
            return answer
        with self._database.writing() as session:
            return write(Catalog(session))
