"""The tables of a live MySQL or MariaDB, from the CREATE TABLE that it shows for each.

SQLAlchemy's reflection parses the same text, but fails on types such as VECTOR(3).
"""

import sqlalchemy as sa

from kg.loaders.ddl import read_ddl
from kg.loaders.definitions import ColumnDefinition, TableDefinition

TABLES = """
    SELECT table_name, table_comment FROM information_schema.tables
    WHERE table_schema = DATABASE() AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')"""
COLUMNS = sa.text("""
    SELECT column_name, column_type, column_comment, column_key, is_nullable
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = :name ORDER BY ordinal_position""")
DENIED = 1142


def read_mysql(connection: sa.Connection) -> list[TableDefinition]:
    connection.exec_driver_sql("SET SESSION sql_mode = '', sql_quote_show_create = 1")
    listed = sorted(connection.exec_driver_sql(TABLES))
    return [_table(connection, name)._replace(description=comment) for name, comment in listed]


def _table(connection: sa.Connection, name: str) -> TableDefinition:
    quoted = connection.dialect.identifier_preparer.quote_identifier(name)
    try:
        statement = connection.exec_driver_sql(f"SHOW CREATE TABLE {quoted}", ()).one()[1]
    except sa.exc.OperationalError as error:
        if not error.orig or error.orig.args[0] != DENIED:
            raise
        # The user has rights to some columns only.
        columns = tuple(
            ColumnDefinition(column, type_, comment, key == "PRI", not_null=nullable == "NO")
            for column, type_, comment, key, nullable in connection.execute(COLUMNS, {"name": name})
        )
        return TableDefinition(name, columns)
    return read_ddl(f"-- MySQL dump\n{statement}", name)[0]
