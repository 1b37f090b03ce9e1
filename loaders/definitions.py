"""What every schema reader returns."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, repeat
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
    not_null: bool = False
    default: str = ""  # as SQL; empty for none, and for NULL
    allowed: tuple[str, ...] = ()  # the values that a CHECK or an ENUM lists
    # "counter" if the database numbers the rows that give no value, "strict counter" if it also
    # refuses a given one unless told to take it, and "formula" if it computes the value.
    filled_by: str = ""


class Key(NamedTuple):
    kind: str  # primary, unique or foreign
    columns: tuple[str, ...]
    referenced_table: str = ""
    referenced_columns: tuple[str, ...] = ()
    referenced_namespace: str = ""


class TableDefinition(NamedTuple):
    name: str  # unqualified and unquoted, in the case written
    columns: tuple[ColumnDefinition, ...]
    description: str = ""
    namespace: str = ""  # the SQL schema or owner, if one was written
    bare: bool = False
    bare_namespace: tuple[bool, ...] = ()  # for each of its parts, where `bare` does not tell
    keys: tuple[Key, ...] = ()
    inferred: bool = False  # nothing declares it: its columns come from a file of rows


def marked(
    columns: Sequence[ColumnDefinition], keys: Sequence[Key]
) -> tuple[ColumnDefinition, ...]:
    """The columns, each saying which keys it is part of."""
    primary = {name for key in keys if key.kind == "primary" for name in key.columns}
    references = {
        name: (key.referenced_table, referenced)
        for key in keys
        if key.kind == "foreign"
        for name, referenced in zip(
            key.columns, chain(key.referenced_columns, repeat("")), strict=False
        )
    }
    result = []
    for column in columns:
        if column.name in primary:
            column = column._replace(primary_key=True)
        if column.name in references:
            table, referenced = references[column.name]
            column = column._replace(referenced_table=table, referenced_column=referenced)
        result.append(column)
    return tuple(result)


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
