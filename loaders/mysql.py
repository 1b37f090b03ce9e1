"""The tables of a live MySQL or MariaDB, from its information_schema.

SQLAlchemy's reflection parses SHOW CREATE TABLE instead, and fails on types such as VECTOR(3).
"""

from collections import defaultdict

import sqlalchemy as sa

from kg.loaders.definitions import ColumnDefinition, TableDefinition

TABLES = """
    SELECT table_name, table_comment FROM information_schema.tables
    WHERE table_schema = DATABASE() AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')"""
COLUMNS = """
    SELECT table_name, column_name, column_type, column_comment FROM information_schema.columns
    WHERE table_schema = DATABASE() ORDER BY ordinal_position"""
KEYS = """
    SELECT table_name, column_name, constraint_name, referenced_table_name, referenced_column_name
    FROM information_schema.key_column_usage
    WHERE table_schema = DATABASE() ORDER BY constraint_name"""


def read_mysql(connection: sa.Connection) -> list[TableDefinition]:
    primary_keys = set()
    references = {}
    for table, column, constraint, target, key in connection.exec_driver_sql(KEYS):
        if constraint == "PRIMARY":
            primary_keys.add((table, column))
        elif target:
            references[table, column] = target, key

    columns = defaultdict(list)
    for table, column, type_, comment in connection.exec_driver_sql(COLUMNS):
        is_primary = (table, column) in primary_keys
        target, key = references.get((table, column), ("", ""))
        columns[table].append(ColumnDefinition(column, type_, comment, is_primary, target, key))
    return [
        TableDefinition(table, tuple(columns[table]), comment)
        for table, comment in sorted(connection.exec_driver_sql(TABLES))
    ]
