"""Table definitions from wherever people keep them: DDL, CSV, XLSX or a live database."""

import re
from pathlib import Path

from kg.errors import InputError, NoRowsError
from kg.loaders.column_lists import read_column_lists
from kg.loaders.ddl import read_ddl
from kg.loaders.definitions import TableDefinition
from kg.loaders.files import decode, read_bytes
from kg.loaders.sqlite import is_sqlite, read_sqlite
from kg.loaders.urls import is_url
from kg.loaders.workbook import is_workbook
from kg.passwords import without_passwords

CREATE_TABLE = re.compile(
    r"(?:^|;)[ \t]*(?:(?:re)?create\s+(?:\w+\s+){0,6}|attach\s+|replace\s+)table\b", re.I | re.M
)
FOR_ROWS = "For rows of data, use `kg load data`."


def read_schema(source: str | Path, *, encoding: str | None = None) -> list[TableDefinition]:
    """The tables of a file, in its order, or of the database at a SQLAlchemy URL."""
    if is_url(source):
        from kg.loaders.database import read_database  # SQLAlchemy is slow to import

        return read_database(str(source).strip())
    check_is_path(source)
    if Path(source).is_dir():
        raise InputError(f"{source}: this is a directory; name a file in it. {FOR_ROWS}")
    if is_sqlite(source):
        return read_sqlite(source)
    data = read_bytes(source)
    if data.startswith(b"PGDMP"):
        raise InputError(
            f"{source}: this is an archive of pg_dump; make it SQL with "
            "pg_restore --schema-only --file schema.sql, and load that."
        )
    if data.startswith(b"PAR1"):
        raise InputError(f"{source}: this is a Parquet file, not a list of columns. {FOR_ROWS}")
    suffix = Path(str(source).lower().removesuffix(".gz")).suffix
    if suffix in (".yml", ".yaml"):
        from kg.loaders.dbt import read_dbt

        return read_dbt(decode(data, source, encoding), source)
    if not is_workbook(data) and suffix not in (".csv", ".tsv"):
        text = decode(data, source, encoding)
        if suffix in (".sql", ".ddl") or CREATE_TABLE.search(text):
            return read_ddl(text, source)
    try:
        return read_column_lists(data, source, encoding)
    except NoRowsError as error:
        raise NoRowsError(f"{error} {FOR_ROWS}") from None


def check_is_path(source: str | Path) -> None:
    if without_passwords(str(source)) != str(source) and not Path(source).exists():
        raise InputError(
            f"{source}: there is no such file; if this names a database, write it as a URL, "
            "such as postgresql://user:password@host/database."
        )
