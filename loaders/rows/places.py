"""Which reader a path or a URL needs, and which declared table a file's rows belong to."""

import gzip
import logging
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kg.base.names import fold
from kg.errors import InputError, NoRowsError
from kg.loaders.definitions import TableDefinition
from kg.loaders.files import decode, read_bytes
from kg.loaders.rows.containers import read_parquet, read_sqlite_rows, read_workbook
from kg.loaders.rows.dump import read_dump
from kg.loaders.rows.records import Reading, Rows, numbered
from kg.loaders.rows.separated import read_separated
from kg.loaders.schema import CREATE_TABLE, check_is_path
from kg.loaders.sqlite import SIGNATURE, is_sqlite
from kg.loaders.urls import is_url, public_name
from kg.loaders.workbook import is_workbook

log = logging.getLogger(__name__)

SEPARATED, SCRIPTS = (".csv", ".tsv", ".tab", ".psv"), (".sql", ".ddl")
IN_FOLDERS = (*SEPARATED, *SCRIPTS, ".xlsx", ".xlsm", ".parquet")
UNREAD = (".json", ".jsonl", ".xml", ".html", ".pdf")


class Place(NamedTuple):
    source: str | Path
    form: str  # server, sqlite, dump, workbook, parquet or separated
    namespace: str = ""  # its folder, within the one that was named


def read_rows(
    sources: Sequence[str | Path], reading: Reading, known: Sequence[TableDefinition] = ()
) -> Iterator[Rows]:
    """A file's rows go to the table of its name that a dump declares, or else one of `known`.

    So a table may come twice: first without rows, then with them.
    """
    places = [place for source in sources for place in _places(source)]
    more = f" and {len(places) - 1:,} more" if len(places) > 1 else ""
    log.info("Reading %s%s", public_name(places[0].source), more)
    places.sort(key=lambda place: place.form not in ("server", "sqlite", "dump"))
    declared: list[TableDefinition] = []
    later: list[Rows] = []
    for place in places:
        try:
            for rows in _read(place, reading):
                if not rows.table.inferred:
                    declared.append(rows.table)
                    yield rows
                elif place.form == "dump":  # a script that is yet to come may declare the table
                    later.append(rows)
                else:
                    table = rows.table._replace(namespace=place.namespace)
                    yield _attached(rows._replace(table=table), declared or known)
        except NoRowsError as error:
            if len(places) == 1:
                raise
            log.warning("Not read: %s", error)
    for rows in later:
        yield _attached(rows, declared or known)


def _places(source: str | Path) -> list[Place]:
    if is_url(source):
        return [Place(str(source).strip(), "server")]
    check_is_path(source)
    path = Path(source)
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder; check the path.")
    if not path.is_dir():
        return [Place(path, _form(path))]
    places, others = [], []
    for file in sorted(path.rglob("*")):
        parts = file.relative_to(path).parts
        if not file.is_file() or any(part.startswith((".", "~$")) for part in parts):
            continue
        if _suffix(file) in IN_FOLDERS or is_sqlite(file):
            places.append(Place(file, _form(file), ".".join(parts[:-1])))
        else:
            others.append(file.name)
    if not places:
        raise InputError(f"{path}: the folder has no CSV, XLSX, Parquet, SQLite or SQL file.")
    if others:
        more = f" and {len(others) - 3:,} more" if len(others) > 3 else ""
        log.warning("Not read, for their suffix: %s%s.", ", ".join(others[:3]), more)
    return places


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _form(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"{path}: this is not a regular file; save the rows in one.")
    start = b""
    with suppress(OSError, EOFError, zlib.error), path.open("rb") as file:  # its reader says why
        start = (gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file).read(
            2**16
        )
    if start.startswith(b"PGDMP"):
        raise InputError(
            f"{path}: this is an archive of pg_dump; make it SQL with "
            "pg_restore --file dump.sql, and load that."
        )
    if _suffix(path) in UNREAD:
        raise InputError(f"{path}: rows are not read from {_suffix(path)}; save them as CSV.")
    if start.startswith(SIGNATURE):
        return "sqlite"
    if start.startswith(b"PAR1") or _suffix(path) == ".parquet":
        return "parquet"
    if is_workbook(start):
        return "workbook"
    has_ddl = _suffix(path) not in SEPARATED and CREATE_TABLE.search(start.decode("latin-1"))
    return "dump" if has_ddl or _suffix(path) in SCRIPTS else "separated"


def _read(place: Place, reading: Reading) -> Iterator[Rows]:
    if place.form == "server":
        from kg.loaders.rows.server import read_server  # SQLAlchemy is slow to import

        return read_server(str(place.source), reading.sample)
    path = Path(place.source)
    stem = Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem
    name = stem.encode(errors="replace").decode()  # a file's name need not be Unicode
    match place.form:
        case "sqlite":
            return read_sqlite_rows(path)
        case "dump":
            return read_dump(decode(read_bytes(path), path, reading.encoding), path)
        case "workbook":
            return read_workbook(path, name, reading)
        case "parquet":
            return read_parquet(path, name)
    return read_separated(path, name, reading)


def _attached(rows: Rows, declared: Sequence[TableDefinition]) -> Rows:
    """Columns are found by name, or by position if the file names none. Others are added."""
    own = rows.table
    names = {fold(own.name), fold(f"{own.namespace}.{own.name}")}
    tables = [t for t in declared if fold(f"{t.namespace}.{t.name}") in names]
    tables = tables or [t for t in declared if fold(t.name) in names]
    if len(tables) != 1:
        return rows
    [table] = tables
    if list(rows.columns) == [numbered(at) for at in range(len(table.columns))]:
        return rows._replace(table=table, columns=[column.name for column in table.columns])
    spelled = {fold(column.name): column.name for column in table.columns}
    added = tuple(column for column in own.columns if fold(column.name) not in spelled)
    return rows._replace(
        table=table._replace(columns=table.columns + added),
        columns=[spelled.get(fold(name), name) for name in rows.columns],
    )
