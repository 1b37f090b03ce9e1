"""The knowledge base as a whole."""

from pathlib import Path
from typing import Self

from kg import records, sources
from kg.api.loading import Loading
from kg.api.tagging import Tagging
from kg.api.viewing import Viewing
from kg.errors import InputError
from kg.graph import inventory
from kg.graph.catalog import Catalog
from kg.graph.database import at
from kg.graph.user_cypher.copies import Copies
from kg.listing import Listing


class Graph(Loading, Tagging, Viewing):
    """A knowledge base. It holds the database only during a call, and each call is atomic."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """No database is held between calls; only the process for timed queries may be."""
        if worker := vars(self).pop("_worker", None):
            worker.close()

    def status(self) -> Listing[records.Item]:
        """The sources, the relations and the stored results."""
        with self._database.reading() as session:
            return Listing.of(records.Item, inventory.items(Catalog(session)))

    def copy(self, target: str | Path) -> records.Copied:
        """Copy everything, decisions and results included, to an empty file or server."""
        from kg.graph import copying

        with copying.read(self._database) as contents:
            return copying.write(contents, at(target), self.path)

    def backup(self, path: str | Path) -> records.Copied:
        """Write everything to a ZIP of Parquet files, which any later kg restores on any engine."""
        from kg.graph import backups, copying

        if (path := Path(path)).suffix.lower() != ".zip":
            raise InputError(f"{path}: end the backup's name in .zip.")
        self.check_output(path)
        with copying.read(self._database) as contents:
            return backups.write(contents, path, self.path)

    def restore(self, path: str | Path) -> records.Copied:
        """Fill this database, which must be new or empty, from a backup."""
        from kg.graph import backups, copying

        with backups.read(Path(path)) as contents:
            return copying.write(contents, self._database, Path(path))

    def drop(self, name: str) -> list[str]:
        """Remove a source, or a relation's seed files, with what was computed from it."""
        with self._database.reading() as session:
            sources.named(Catalog(session), name)
        with self._database.writing() as session:
            dropped = sources.drop(Catalog(session), name)
        if self.path:
            Copies(self.path).remove()
        return dropped
