"""The embedded engine: one Ladybug file, held only while a command works on it.

A writer changes a copy of the file and renames it into place. So a failed or killed write leaves
the old graph whole without relying on the engine's rollback, and readers never wait for it.
"""

import fcntl
import logging
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

import ladybug
import pyarrow as pa

from kg.drafts import put_in_place
from kg.errors import DatabaseError, InputError, OutOfMemoryError, QueryError, check_text
from kg.graph import layout
from kg.graph.database import FORMAT, Database
from kg.graph.session import Session
from kg.graph.values import Edge, Node, Rows
from kg.graph.values import Path as GraphPath

log = logging.getLogger(__name__)

WAIT_SECONDS = 3
PAGE = 4096
ADDRESS_SPACE = 1 << 38  # the engine reserves 8 TB by default, which some hosts refuse
MEMORY_GB, MEMORY_SHARE = 7, 0.6  # the engine would take 80% of the machine
_IDS = ("_ID", "_SRC", "_DST")


class EmbeddedSession(Session):
    def __init__(self, connection: ladybug.Connection) -> None:
        self._connection = connection

    def execute(self, cypher: str, parameters: Mapping[str, Any]) -> pa.Table:
        with self._result(cypher, parameters) as result:
            return result.get_as_arrow(100_000)

    def records(self, cypher: str, parameters: Mapping[str, Any], top: int | None = None) -> Rows:
        with self._result(cypher, parameters) as result:
            fields = result.get_column_names()
            if repeated := [field for field in fields if fields.count(field) > 1]:
                raise QueryError(f"Two columns are named {repeated[0]!r}; rename one with AS.")
            rows = ([*map(_plain, row)] for row in islice(result, top))
            return Rows(fields, rows, result.get_num_tuples())

    def _result(self, cypher: str, parameters: Mapping[str, Any]) -> ladybug.QueryResult:
        check_text(cypher, *parameters.values())
        try:
            result = self._connection.execute(cypher, dict(parameters))
        except (RuntimeError, TypeError, ValueError) as error:
            if "buffer pool is full" in str(error):
                raise OutOfMemoryError(
                    f"The query needs more than {_memory() / 2**30:.3g} GB; "
                    "narrow it, or allow more in KG_MEMORY_GB."
                ) from error
            raise QueryError(_one_line(error)) from error
        assert not isinstance(result, list)
        return result

    def add_nodes(self, label: str, rows: pa.Table) -> None:
        self._copy(label, rows.column_names, rows, "")

    def add_edges(self, start: str, kind: str, end: str, rows: pa.Table) -> None:
        self._copy(kind, rows.column_names[2:], rows, f"(from='{start}', to='{end}')")

    def _copy(self, table: str, properties: list[str], rows: pa.Table, options: str) -> None:
        import pyarrow.parquet

        if not len(rows):
            return
        names = ", ".join(f"`{name}`" for name in properties)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "rows.parquet")
            pyarrow.parquet.write_table(rows, path, compression="none", row_group_size=1 << 17)
            literal = path.as_posix().replace("'", r"\'")
            self.execute(f"COPY `{table}`({names}) FROM '{literal}' {options}", {})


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
    def writing(self) -> Iterator[EmbeddedSession]:
        with self._drafting() as draft, ExitStack() as stack:
            if exists := self._exists():
                self._fold_in_log()
                stack.enter_context(self._shared_lock())
                shutil.copy(self.path, draft)
            with self._connect(draft) as session:
                if not exists:
                    _create(session)
                for old in range(self._format(session), FORMAT):
                    log.info("Upgrading %s to format %s", self.name, old + 1)
                    session.run(f"schema/from-{old}")
                yield session
                if lost := next(_missing(session), None):
                    raise QueryError(f"kg needs {lost}, so nothing was changed.")
                session.run("catalog/save_format", format=FORMAT)
                session.execute("CHECKPOINT", {})
            put_in_place(draft, self.path)

    def start_as(self, name: str, fill: Callable[[Session], object]) -> bool:
        from kg.cache import cached_file

        def build(path: Path) -> None:
            with EmbeddedDatabase(path).writing() as session:
                fill(session)

        name = f"{name}-format-{FORMAT}-engine-{ladybug.__version__}.db"
        if self._exists() or not (template := cached_file(name, build)):
            return False
        with self._drafting() as draft:
            if is_new := not self._exists():
                shutil.copyfile(template, draft)
                put_in_place(draft, self.path)
        return is_new

    @contextmanager
    def _drafting(self) -> Iterator[Path]:
        """The write lock, and the path of a draft, which is gone before and afterwards."""
        import filelock

        self._exists()  # a bad path is refused before a lock file is made beside it
        with ExitStack() as stack:
            try:
                stack.enter_context(filelock.FileLock(self._beside(".lock"), WAIT_SECONDS))
            except filelock.Timeout:
                raise self._held() from None
            self._discard_draft()
            stack.callback(self._discard_draft)
            yield self._beside(".draft")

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
    def _upgraded(self) -> Iterator["EmbeddedDatabase"]:
        """A copy in today's format, since a reader changes nothing. The next write upgrades."""
        with tempfile.TemporaryDirectory() as folder:
            database = EmbeddedDatabase(Path(folder, self.path.name))
            database.name = f"a copy of {self.name}"
            with self._as_stored():
                shutil.copyfile(self.path, database.path)
            with database.writing():
                pass
            yield database

    def _fold_in_log(self) -> None:
        if self._beside(".wal").exists():  # another program left changes outside the file
            with self._connect(self.path) as session:
                session.execute("CHECKPOINT", {})

    @contextmanager
    def _shared_lock(self) -> Iterator[None]:
        """Keep out other programs that write in place; the engine's read-only mode does not."""
        with self.path.open("rb") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise self._held() from None
            yield

    def _discard_draft(self) -> None:
        for path in self.path.parent.iterdir():
            if path.name.startswith(self._beside(".draft").name):
                path.unlink()

    @contextmanager
    def _connect(self, path: Path | None, read_only: bool = False) -> Iterator[EmbeddedSession]:
        try:
            database = ladybug.Database(
                path,
                read_only=read_only,
                auto_checkpoint=False,
                max_db_size=ADDRESS_SPACE,
                buffer_pool_size=_memory(),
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
        self.check_version(version)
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


def _memory() -> int:
    """The bytes that the engine may hold."""
    if not (chosen := os.environ.get("KG_MEMORY_GB")):
        machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        return min(MEMORY_GB << 30, int(MEMORY_SHARE * machine))
    if not re.fullmatch(r"\d{1,5}(\.\d+)?", chosen) or float(chosen) < 0.1:
        raise InputError(f"KG_MEMORY_GB is {chosen!r}; give a number from 0.1 up, such as 16.")
    return int(float(chosen) * 2**30)


def _one_line(error: Exception) -> str:
    # The binding, unlike the engine, fails only in converting a parameter.
    if not isinstance(error, RuntimeError) or "Unable to cast Python" in str(error):
        return (
            "A parameter cannot be used; a list must hold one type of value, "
            "and an integer must fit in 64 bits."
        )
    quoted_query = r'(?s)\n".*"\n *\^*\s*$'
    message = re.sub(rf"{quoted_query}|: expected rule oC_\w+", "", str(error))
    return " ".join(message.split())


def _missing(session: Session) -> Iterator[str]:
    """The tables and properties that kg declared and the database lacks. A user may add others."""

    def names(call: str) -> list[str]:
        return list(session.execute(f"CALL {call} RETURN name", {})["name"].to_pylist())

    present = names("show_tables()")
    for table, properties, _ in layout.tables():
        if table not in present:
            yield table
        else:
            found = names(f"table_info('{table}')")
            yield from (f"{table}.{name}" for name in properties if name not in found)


def _plain(value: Any) -> Any:
    """A value with no internal ids among its properties, and none of other labels."""
    if isinstance(value, list):
        return [*map(_plain, value)]
    if isinstance(value, dict):
        if value.keys() == {"_NODES", "_RELS"}:
            return GraphPath(_nodes=_plain(value["_NODES"]), _rels=_plain(value["_RELS"]))
        if not (value.get("_LABEL") and isinstance(value.get("_ID"), dict)):
            return {key: _plain(item) for key, item in value.items()}
        ids = ["{table}:{offset}".format(**value[key]) for key in _IDS if key in value]
        items = {
            "_label" if key == "_LABEL" else key: _plain(item)
            for key, item in value.items()
            if item is not None and key not in _IDS
        }
        return Edge(ids[0], ids[1], ids[2], items) if "_SRC" in value else Node(ids[0], items)
    if isinstance(value, Decimal):  # sums of integers
        return int(value) if value == int(value) else float(value)
    return value


def _create(session: Session) -> None:
    session.run("schema/embedded")
    session.run("catalog/save_format", format=FORMAT)
