"""Users' names in the SQL that kg writes."""

import re

from sqlalchemy.dialects.postgresql.base import RESERVED_WORDS

from kg.loaders.definitions import own_name


def identifier(name: str, bare: bool = False) -> str:
    """Quoted, unless its own DDL left it bare: the database may then have changed its case."""
    plain = re.fullmatch(r"[^\W\d]\w*", name) and name.lower() not in RESERVED_WORDS
    return name if bare and plain else '"' + name.replace('"', '""') + '"'


def table_name(namespace: str, table: str, bare: bool) -> str:
    parts = *filter(None, namespace.split(".")), own_name(namespace, table)
    return ".".join(identifier(part, bare) for part in parts)
