"""Users' names in the SQL that kg writes."""

import re

from kg.loaders.ddl.tokens import WORD
from kg.loaders.definitions import own_name


def identifier(name: str, bare: bool = False) -> str:
    """Quoted, unless its own DDL left it bare: the database may then have changed its case."""
    plain = re.fullmatch(rf"(?![\d$#@]){WORD}+", name) and name.isprintable()
    return name if bare and plain else '"' + name.replace('"', '""') + '"'


def table_name(namespace: str, table: str, bare: bool) -> str:
    parts = *filter(None, namespace.split(".")), own_name(namespace, table)
    return ".".join(identifier(part, bare) for part in parts)
