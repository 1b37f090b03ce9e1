"""What every schema reader returns."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kg.base.names import fold


class ColumnDefinition(NamedTuple):
    name: str
    type: str = ""
    description: str = ""
    primary_key: bool = False
    referenced_table: str = ""
    referenced_column: str = ""
    bare: bool = False  # SQL wrote it unquoted, so the database may have changed its case


class TableDefinition(NamedTuple):
    name: str  # unqualified and unquoted, in the case written
    columns: tuple[ColumnDefinition, ...]
    description: str = ""
    namespace: str = ""  # the SQL schema or owner, if one was written
    bare: bool = False
    bare_namespace: tuple[bool, ...] = ()  # for each of its parts, where `bare` does not tell


def told_apart(tables: Sequence[TableDefinition]) -> list[TableDefinition]:
    """A name that stands in several namespaces becomes NAMESPACE.NAME, for people to decide by."""
    namespaces = defaultdict(set)
    for table in tables:
        namespaces[fold(table.name)].add(table.namespace)

    def named(table: TableDefinition) -> TableDefinition:
        prefix = f"{table.namespace}."
        # A name that looks qualified already is too, so that `own_name` need not guess.
        repeats = len(namespaces[fold(table.name)]) > 1 or table.name.startswith(prefix)
        return table._replace(name=prefix + table.name) if repeats and table.namespace else table

    return list(map(named, tables))


def own_name(namespace: str, table: str) -> str:
    """The name that the database knows, without what `told_apart` put before it."""
    return table.removeprefix(f"{namespace}.") if namespace else table
