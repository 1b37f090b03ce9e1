"""Users' names in the SQL that kg writes."""

import re
import string

from kg.loaders.ddl.tokens import WORD
from kg.loaders.definitions import TableDefinition, own_name


def identifier(name: str, bare: bool = False) -> str:
    """Quoted, unless its own DDL left it bare: the database may then have changed its case."""
    plain = re.fullmatch(rf"(?![\d$#@]){WORD}+", name) and name.isprintable()
    return name if bare and plain else '"' + name.replace('"', '""') + '"'


def quoting_marks(table: TableDefinition) -> str:
    """A letter for each part of a namespace that is quoted unlike its table: b for bare, else q.

    They follow the position in the table's key: "Sales".orders may have the key 3q@legacy.
    """
    return "".join("b" if bare else "q" for bare in table.bare_namespace)


def table_name(namespace: str, table: str, bare: bool, key: str) -> str:
    marks = key.partition("@")[0].lstrip(string.digits)
    if marks:
        parts = namespace.rsplit(".", len(marks) - 1)
        outer = [identifier(part, mark == "b") for part, mark in zip(parts, marks, strict=True)]
    else:
        outer = [identifier(part, bare) for part in namespace.split(".") if part]
    return ".".join([*outer, identifier(own_name(namespace, table), bare)])
