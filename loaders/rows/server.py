"""A sample of each table of a live database, in a short read-only transaction of its own."""

import logging
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import sqlalchemy as sa

from kg.loaders.database import MYSQL, read_database, sqlite_path, with_connection
from kg.loaders.definitions import ColumnDefinition, TableDefinition
from kg.loaders.rows.containers import read_sqlite_rows
from kg.loaders.rows.records import BINARY_BYTES, Batch, Rows, batch_of, whole
from kg.loaders.urls import without_secrets

log = logging.getLogger(__name__)

QUERY_SECONDS, LOCK_SECONDS = 60, 5
LONGEST = 1000  # characters of a value
FETCH_ROWS = 2000
BINARY = re.compile(r".*blob|bytea|(var)?binary.*|image", re.I)
MYSQL_OPAQUE = re.compile(r"geom.*|(multi)?(point|linestring|polygon)|vector.*", re.I)
ESTIMATE = sa.text("""
    SELECT reltuples FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE nspname = :namespace AND relname = :name AND relkind IN ('r', 'p')""")


def read_server(url: str, most: int) -> Iterator[Rows]:
    if (path := sqlite_path(url)) is not None:
        yield from read_sqlite_rows(path)
        return
    for table in read_database(url):
        if table.columns:
            yield with_connection(url, partial(_sample, table, most, url))


def _sample(table: TableDefinition, most: int, url: str, connection: sa.Connection) -> Rows:
    dialect = connection.dialect.name
    _limit_session(connection)
    columns: list[sa.ColumnClause[Any]] = [sa.column(column.name) for column in table.columns]
    source: sa.FromClause = sa.table(table.name, *columns, schema=table.namespace or None)
    sampled = False
    if dialect == "postgresql":
        size = connection.scalar(ESTIMATE, {"namespace": table.namespace, "name": table.name}) or 0
        if sampled := size > most:  # pages from all over the table, and the same ones each time
            share = sa.func.system(100 * most / size)
            source = source.tablesample(share, seed=sa.literal_column("0"))
    texts = [_as_text(source.c[column.name], column, dialect) for column in table.columns]
    query = sa.select(*texts).limit(most + 1)
    batches: list[Batch] = []
    try:
        result = connection.execution_options(yield_per=FETCH_ROWS).execute(query)
        while rows := result.fetchmany(min(FETCH_ROWS, most)):
            rows, most = rows[:most], most - len(rows)
            batches.append(batch_of(rows))
            if not most:
                sampled |= bool(result.fetchall())
                break
    except sa.exc.DBAPIError as error:
        if error.connection_invalidated:
            raise
        cause = without_secrets(str(error.orig), url).partition("\n")[0]
        log.warning("The rows of %s were not read (%s).", table.name, cause)
        return whole(table, [])
    return whole(table, batches, sampled=sampled)


def _limit_session(connection: sa.Connection) -> None:
    run = connection.exec_driver_sql
    if connection.dialect.name == "postgresql":
        run("SET TRANSACTION READ ONLY")
        run(f"SET LOCAL statement_timeout = '{QUERY_SECONDS}s'")
        run(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")
        run("SET LOCAL DateStyle = ISO")
    elif connection.dialect.name in MYSQL:
        if getattr(connection.dialect, "is_mariadb", False):
            run(f"SET SESSION max_statement_time = {QUERY_SECONDS}")
        else:
            run(f"SET SESSION max_execution_time = {QUERY_SECONDS * 1000}")
        run(f"SET SESSION lock_wait_timeout = {LOCK_SECONDS}")
        run("START TRANSACTION READ ONLY")


def _as_text(
    column: sa.ColumnElement[Any], definition: ColumnDefinition, dialect: str
) -> sa.ColumnElement[Any]:
    """The server cuts long values, and spells those that Python has no type for."""
    if dialect != "postgresql" and dialect not in MYSQL:
        return column
    is_opaque = dialect in MYSQL and MYSQL_OPAQUE.fullmatch(definition.type)
    if is_opaque or BINARY.fullmatch(definition.type):
        binary = sa.cast(column, sa.LargeBinary) if is_opaque else column
        return sa.func.substr(binary, 1, BINARY_BYTES)
    if dialect in MYSQL and definition.type.startswith("bit"):
        return column + 0
    return sa.func.left(sa.cast(column, sa.Text), LONGEST)
