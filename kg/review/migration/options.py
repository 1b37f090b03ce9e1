"""The choices of the migration commands, which `kg --help` reads."""

from typing import NamedTuple

DIALECTS = ("postgres", "mysql", "sqlite", "sqlserver", "oracle")
DIALECT = "postgres"


class SqlOptions(NamedTuple):
    dialect: str | None = None
    source_namespace: str | None = None  # as SQL; None: where the DDL has the tables
    target_namespace: str | None = None
    skip_existing: bool = False  # leave out rows whose key the target has
    accepted_only: bool = False  # leave out the pairs of tables that are only proposed
