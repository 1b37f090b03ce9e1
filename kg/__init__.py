"""A knowledge system on a property graph.

with kg.open("orders.db") as graph:
    graph.load_schema("legacy.sql", name="legacy")
    for sense in graph.senses("legacy"):
        print(sense.column, sense.token, sense.gloss)
"""

from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import DatabaseError, InputError, KgError, NotFoundError, QueryError

if TYPE_CHECKING:
    from kg.api import Graph

__all__ = [
    "DatabaseError",
    "InputError",
    "KgError",
    "NotFoundError",
    "QueryError",
    "download",
    "open",
]


def open(database: str | Path | None = None) -> Graph:
    """The knowledge base at a path or a Neo4j URL: by default $KG_DB, else ./kg.db."""
    from kg.api import Graph  # here, so that `kg --help` imports no engine

    return Graph(database)


def download(folder: str | Path | None = None) -> Path:
    """Fetch every lexicon and model into a folder: by default $KG_DOWNLOADS, else the cache."""
    from kg.downloads import store

    path = Path(folder).expanduser().absolute() if folder else store.root()
    store.fetch_all(path)
    return path
