"""A knowledge base's storage: a file of the embedded engine, or a Neo4j server."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from kg.errors import DatabaseError
from kg.graph.session import Session
from kg.loaders.urls import is_url

FORMAT = 4


class Database(ABC):
    name: str
    path: Path | None  # None on a server

    @abstractmethod
    def reading(self) -> AbstractContextManager[Session]:
        """A session that changes nothing. A database that does not exist yet reads as empty."""

    @abstractmethod
    def writing(self, origin: Path | None = None) -> AbstractContextManager[Session]:
        """A session whose changes all take effect when the block ends, or not at all.

        A file that is filled from the file `origin` is open to no one who cannot read that.
        """

    def start_as(self, name: str, fill: Callable[[Session], object]) -> bool:
        """If it is new, and that is quick: make it a copy of a cached one, which `fill` builds."""
        return False


def check_format(name: str, version: int) -> None:
    if version > FORMAT:
        raise DatabaseError(
            f"{name} has format {version}, and this kg reads up to format {FORMAT}; "
            "upgrade kg to open it."
        )


def at(address: str | Path) -> Database:
    if is_url(address):
        from kg.graph.server import ServerDatabase

        return ServerDatabase(str(address))
    from kg.graph.embedded import EmbeddedDatabase

    return EmbeddedDatabase(address)
