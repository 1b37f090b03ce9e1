"""Users' names in the SQL that kg writes."""

import re

from kg.loaders.ddl.tokens import WORD
from kg.loaders.definitions import TableDefinition, own_name


def stays_bare(name: str, bare: bool) -> bool:
    """A name is quoted unless its own DDL left it bare: the database may have changed its case."""
    return bare and bool(re.fullmatch(rf"(?![\d$#@]){WORD}+", name)) and name.isprintable()


def identifier(name: str, bare: bool = False) -> str:
    return name if stays_bare(name, bare) else '"' + name.replace('"', '""') + '"'


def parts(qualified: str) -> list[tuple[str, bool]]:
    """Each part of a name such as `hr."Staff"`, and whether it is bare."""
    return [
        (bare, True) if bare else (quoted[1:-1].replace('""', '"'), False)
        for quoted, bare in re.findall(r'((?:"[^"]*")+)|([^.]+)', qualified)
    ]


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
