"""The tables of an SQLite file, which keeps each CREATE TABLE as written, comments and all."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from kg.errors import InputError
from kg.loaders.ddl import read_ddl
from kg.loaders.definitions import TableDefinition

SIGNATURE = b"SQLite format 3\0"
DEFINITIONS = """
    SELECT sql FROM sqlite_master WHERE type IN ('table', 'index') AND sql IS NOT NULL
    ORDER BY type DESC, rowid"""


def is_sqlite(path: str | Path) -> bool:
    with suppress(OSError):
        if Path(path).is_file():  # reading from a pipe would use up its first bytes
            with Path(path).open("rb") as file:
                return file.read(len(SIGNATURE)) == SIGNATURE
    return False


def opened(path: str | Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode=ro", uri=True)


def read_sqlite(path: str | Path) -> list[TableDefinition]:
    if not Path(path).is_file():
        raise InputError(f"{path or 'sqlite://'}: there is no such SQLite file; check the path.")
    try:
        with closing(opened(path)) as db:
            rows = db.execute(DEFINITIONS).fetchall()
    except sqlite3.Error as error:
        raise InputError(f"{path}: SQLite cannot read it ({error}); check the file.") from None
    if not rows:
        raise InputError(f"{path}: the database has no tables; check the path.")
    return read_ddl("".join(f"{sql}\n;\n" for (sql,) in rows), path)
