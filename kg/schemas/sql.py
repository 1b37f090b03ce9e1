"""Users' names in the SQL that kg writes."""

import re

from kg.loaders.ddl.tokens import WORD
from kg.loaders.definitions import TableDefinition, own_name


def identifier(name: str, bare: bool = False) -> str:
    """Quoted, unless its own DDL left it bare: the database may then have changed its case."""
    plain = re.fullmatch(rf"(?![\d$#@]){WORD}+", name) and name.isprintable()
    return name if bare and plain else '"' + name.replace('"', '""') + '"'


def namespace_of(table: TableDefinition) -> str:
    """With each part quoted as its DDL did; empty if that is as the table's own name is."""
    if not table.bare_namespace:
        return ""
    parts = table.namespace.rsplit(".", len(table.bare_namespace) - 1)
    return ".".join(map(identifier, parts, table.bare_namespace, strict=False))


def table_name(namespace: str, table: str, bare: bool, sql_namespace: str) -> str:
    outer = [identifier(part, bare) for part in namespace.split(".") if part]
    own = identifier(own_name(namespace, table), bare)
    return ".".join([sql_namespace, own] if sql_namespace else [*outer, own])
