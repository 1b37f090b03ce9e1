"""Copies of large tables for ArcadeDB, kept in the user's cache until those tables change.

Each database has a folder there. A copy in it never changes, and names the digests of its tables'
rows; so it is found again after a write to other tables, and never after one to its own.
"""

import json
import shutil
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from kg.base import cache
from kg.base.drafts import replacing
from kg.graph.catalog import digest

KEPT = 6  # copies for each database
Digests = Mapping[str, str]  # by the table's name


def root() -> Path:
    return cache.folder() / "copies"


class Copies:
    def __init__(self, database: Path) -> None:
        """Make it before the database is opened, so that no older rows get a newer stamp."""
        self._database, self._folder = database, root() / digest(str(database))
        self._stamp = [_stamp(database), _stamp(database.with_name(database.name + ".wal"))]
        state = _read(self._folder / "database.json")
        self._digests = state["digests"] if state.get("stamp") == self._stamp else {}

    def known(self, names: list[str]) -> Path | None:
        """A current copy of these tables, if one is known without reading them."""
        if not self._digests.keys() >= set(names):
            return None
        wanted = {name: self._digests[name] for name in names}
        for listing in self._listings():
            if wanted.items() <= _read(listing).items():
                with suppress(OSError):
                    listing.touch()
                return listing.parent / "graph"
        return None

    def current(self, digests: Digests, build: Callable[[Path], object]) -> Path:
        """A copy of the tables that have these digests now. Raises OSError if there is no cache."""
        root().mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder.mkdir(exist_ok=True)
        self._digests.update(digests)
        state = {"path": str(self._database), "stamp": self._stamp, "digests": self._digests}
        with replacing(self._folder / "database.json") as draft:
            draft.write_text(json.dumps(state))
        if found := self.known(list(digests)):
            return found
        self._make_room(digests)
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        try:
            build(folder / "graph")
            (folder / "tables.json").write_text(json.dumps(digests))  # it is complete
        except BaseException:
            _remove(folder)
            raise
        return folder / "graph"

    def remove(self) -> None:
        _remove(self._folder)

    def _listings(self) -> list[Path]:
        """The one last used comes first."""
        return sorted(self._folder.glob("*/tables.json"), key=_stamp, reverse=True)

    def _make_room(self, digests: Digests) -> None:
        for age, listing in enumerate(self._listings(), 1):
            held = _read(listing)
            is_outdated = any(self._digests.get(name, held[name]) != held[name] for name in held)
            if age >= KEPT or is_outdated or held.keys() <= digests.keys():
                _remove(listing.parent)
        for state in root().glob("*/database.json"):
            if not Path(_read(state).get("path", ".")).exists():
                _remove(state.parent)


def _stamp(path: Path) -> list[int]:
    try:
        status = path.stat()
    except OSError:
        return []
    return [status.st_mtime_ns, status.st_ctime_ns, status.st_ino, status.st_size]


def _read(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        return dict(json.loads(path.read_text()))
    return {}


def _remove(folder: Path) -> None:
    with suppress(OSError):
        (folder / "tables.json").unlink()
    shutil.rmtree(folder, ignore_errors=True)
