"""The embedded engine: one Ladybug file, held only while a command works on it.

A writer changes a copy of the file and renames it into place. So a failed or killed write leaves
the old graph whole without relying on the engine's rollback, and readers never wait for it.
"""

import logging
import os
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import ladybug

from kg.base.drafts import give_access, is_full, put_in_place
from kg.errors import DatabaseError, QueryError, check_text
from kg.graph import layout, upgrades
from kg.graph.catalog import digest
from kg.graph.database import FORMAT, Database, check_format
from kg.graph.embedded_session import EmbeddedSession, memory
from kg.graph.session import Session

log = logging.getLogger(__name__)

WAIT_SECONDS = 3
PAGE = 4096
DRAFT = "draft.kg"
ADDRESS_SPACE = 1 << 38  # the engine reserves 8 TB by default, which some hosts refuse


class EmbeddedDatabase(Database):
    path: Path

    def __init__(self, path: str | Path) -> None:
        self.name = str(path)
        self.path = Path(path).expanduser().resolve()
        check_text(str(self.path))

    @contextmanager
    def reading(self) -> Iterator[EmbeddedSession]:
        if self._exists():
            with self._as_stored() as (session, version):
                if version == FORMAT:
                    yield session
                    return
            with self._upgraded() as database, database.reading() as session:
                yield session
        else:
            with self.empty() as session:
                session.execute("BEGIN TRANSACTION READ ONLY", {})
                yield session

    @contextmanager
    def writing(self, origin: Path | None = None) -> Iterator[EmbeddedSession]:
        with self._drafting() as draft, ExitStack() as stack:
            if exists := self._exists():
                self._fold_in_log()
            stamp = self._stamp()
            if exists:
                shutil.copyfile(self.path, draft)
                stack.enter_context(self._unchanged_since(stamp))
            with self._connect(draft) as session:
                if not exists:
                    _create(session)
                if (version := self._format(session)) < FORMAT:
                    log.info("Upgrading %s to format %s", self.name, FORMAT)
                    upgrades.upgrade_tables(session, version)
                    upgrades.upgrade_rows(session)
                yield session
                if lost := next(_missing(session), None):
                    raise QueryError(f"kg needs {lost}, so nothing was changed.")
                session.run("catalog/save_format", format=FORMAT)
                session.execute("CHECKPOINT", {})
            self._replace(draft, stamp, origin)

    def start_as(self, name: str, fill: Callable[[Session], object]) -> bool:
        from kg.base.cache import cached_file

        def build(path: Path) -> None:
            with EmbeddedDatabase(path).writing() as session:
                fill(session)

        name = f"{name}-tables-{digest(layout.tables())[:8]}-engine-{ladybug.__version__}.db"
        if self._exists() or not (template := cached_file(name, build)):
            return False
        with self._drafting() as draft:
            if is_new := not self._exists():
                stamp = self._stamp()
                shutil.copyfile(template, draft)
                self._replace(draft, stamp)
        return is_new

    @contextmanager
    def _drafting(self) -> Iterator[Path]:
        """The write lock, and the path of a draft, which is gone before and afterwards."""
        import filelock

        self._exists()  # a bad path is refused before a lock file is made beside it
        if not all(os.access(p, os.W_OK) for p in (self.path, self.path.parent) if p.exists()):
            raise DatabaseError(f"{self.name} is read-only for you, or its folder is; copy it.")
        lock, draft = self._beside(".lock"), self._beside(".draft") / DRAFT
        with ExitStack() as stack:
            try:
                # It is empty and outlasts the write, so it must suit whoever writes next.
                stack.enter_context(filelock.FileLock(lock, WAIT_SECONDS, mode=0o666))
            except filelock.Timeout:
                raise self._held() from None
            except PermissionError:
                raise DatabaseError(
                    f"{lock} is another user's; delete it while no kg command runs."
                ) from None
            _discard(draft)
            stack.callback(_discard, draft)
            try:
                self._make_folder(draft.parent)
                yield draft
            except (OSError, QueryError) as error:
                in_engine = str(error).startswith("IO exception") and str(draft) in str(error)
                if not (in_engine or is_full(error)):
                    raise
                raise DatabaseError(
                    f"{self.name} could not be written, and is as it was; free some space, for a "
                    f"copy beside it and in {tempfile.gettempdir()}."
                ) from error

    def _make_folder(self, folder: Path) -> None:
        """For the draft and the engine's log of it. Only the database's writers may look in."""
        folder.mkdir(0o700)
        if self.path.exists():
            writers = self.path.stat().st_mode & 0o222
            inherited = folder.stat().st_mode & stat.S_ISGID
            give_access(folder, self.path, inherited | writers << 1 | writers | writers >> 1)

    def _replace(self, draft: Path, stamp: object, origin: Path | None = None) -> None:
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                with self._unchanged_since(stamp):
                    return put_in_place(draft, self.path, origin)
            except PermissionError:  # Windows replaces no file that is open, even to a reader
                if sys.platform != "win32":
                    raise
                if time.monotonic() > deadline:
                    raise self._held() from None
                time.sleep(0.1)

    @contextmanager
    def empty(self) -> Iterator[EmbeddedSession]:
        """kg's tables with nothing in them, in memory."""
        with self._connect(None) as session:
            _create(session)
            yield session

    @contextmanager
    def _as_stored(self) -> Iterator[tuple[EmbeddedSession, int]]:
        """The file, read-only, and its format."""
        with self._shared_lock(), self._connect(self.path, read_only=True) as session:
            yield session, self._format(session)

    @contextmanager
    def _upgraded(self) -> Iterator[EmbeddedDatabase]:
        """A copy in today's format, since a reader changes nothing. The next write upgrades."""
        with tempfile.TemporaryDirectory() as folder:
            database = EmbeddedDatabase(Path(folder, self.path.name))
            database.name = f"a copy of {self.name}"
            stamp = self._stamp()
            shutil.copyfile(self.path, database.path)
            with self._unchanged_since(stamp), database.writing():
                pass
            yield database

    def _fold_in_log(self) -> None:
        if self._beside(".wal").exists():  # another program left changes outside the file
            with self._connect(self.path) as session:
                session.execute("CHECKPOINT", {})

    def _stamp(self) -> object:
        """What changes when another program writes to the file or to its log."""
        found = [path.stat() for path in (self.path, self._beside(".wal")) if path.exists()]
        return [(each.st_ino, each.st_size, each.st_mtime_ns) for each in found]

    @contextmanager
    def _unchanged_since(self, stamp: object) -> Iterator[None]:
        """The shared lock, anew: it ends whenever any thread closes the file, as a copy does."""
        with self._shared_lock():
            if self._stamp() != stamp:
                raise self._held()
            yield

    @contextmanager
    def _shared_lock(self) -> Iterator[None]:
        """Keep out other programs that write in place; the engine's read-only mode does not."""
        if sys.platform == "win32" or not self.path.exists():
            yield  # Windows itself refuses to replace a file that another program holds
            return
        import fcntl  # the engine's own kind of lock, which filelock does not see

        with self.path.open("rb") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError, PermissionError:
                raise self._held() from None
            yield

    @contextmanager
    def _connect(self, path: Path | None, read_only: bool = False) -> Iterator[EmbeddedSession]:
        try:
            database = ladybug.Database(
                path,
                read_only=read_only,
                auto_checkpoint=False,
                max_db_size=ADDRESS_SPACE,
                buffer_pool_size=memory(),
            )
        except RuntimeError as error:
            if "set lock" in str(error):
                raise self._held() from error
            if "Cannot read checkpoint" in str(error):
                raise self._damaged() from error
            raise DatabaseError(
                f"{self.name} cannot be opened as a kg database ({error}); "
                "name another file with --db."
            ) from error
        with database, ladybug.Connection(database) as connection:
            # A plan that the engine reuses may keep its first LIMIT, or crash.
            connection.execute("CALL enable_cached_prepared_statement='NONE'")
            # A write that failed is thrown away, and saving it on a full disk would crash.
            connection.execute("CALL force_checkpoint_on_close=false")
            yield EmbeddedSession(connection)

    def _format(self, session: Session) -> int:
        if self._exists() and self.path.stat().st_size % PAGE:  # a cut that the engine misses
            raise self._damaged()
        try:
            [version] = session.run("catalog/format")["format"].to_pylist()
        except (QueryError, ValueError) as error:
            raise DatabaseError(
                f"{self.name} is not a kg database; name another file with --db."
            ) from error
        check_format(self.name, version)
        return int(version)

    def _exists(self) -> bool:
        if self.path.is_dir():
            raise DatabaseError(f"{self.name} is a folder; name a database file with --db.")
        if not self.path.parent.is_dir():
            raise DatabaseError(f"{self.name}: its folder does not exist; create it first.")
        return self.path.exists() and self.path.stat().st_size > 0

    def _beside(self, suffix: str) -> Path:
        return self.path.with_name(self.path.name + suffix)

    def _damaged(self) -> DatabaseError:
        return DatabaseError(
            f"{self.name} is cut short or damaged; restore a copy of it, "
            "or delete it and load its sources again."
        )

    def _held(self) -> DatabaseError:
        return DatabaseError(
            f"{self.name} is in use by another process; wait for it to finish, then try again."
        )


def _discard(draft: Path) -> None:
    """With its folder and the engine's files beside it, but no file that a user put there."""
    if draft.parent.is_dir():
        for path in draft.parent.glob(f"{draft.name}*"):
            path.unlink()
        draft.parent.rmdir()
    else:  # up to kg 0.2, the draft itself had this name
        draft.parent.unlink(missing_ok=True)


def _missing(session: Session) -> Iterator[str]:
    """The tables and properties that kg declared and the database lacks. A user may add others."""
    present = {table.name: table.properties for table in session.tables()}
    for table in layout.tables():
        if table.name not in present:
            yield table.name
        yield from (f"{table.name}.{p}" for p in table.properties if p not in present[table.name])


def _create(session: Session) -> None:
    session.run("schema/embedded")
    session.run("catalog/save_format", format=FORMAT)
