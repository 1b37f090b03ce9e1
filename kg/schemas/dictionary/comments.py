"""A dictionary as COMMENT ON statements, in the SQL of PostgreSQL, Oracle, Db2 and Snowflake."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kg.base.escaping import printable
from kg.schemas.sql import identifier, table_name


def statements(definitions: Iterable[Mapping[str, Any]], language: str) -> Iterator[str]:
    """A name that has a comment is skipped, since COMMENT ON would overwrite it."""
    for row in definitions:
        fields = ("japanese", "english") if language == "both" else (language,)
        text = " / ".join(dict.fromkeys(filter(None, map(row.get, fields))))
        if row["description"] or not text:
            continue
        path = [table_name(row["namespace"], row["table"], row["table_bare"], row["sql_namespace"])]
        if row["column_position"]:
            path.append(identifier(row["column"], row["column_bare"]))
        kind = "COLUMN" if row["column_position"] else "TABLE"
        # Some dialects read a backslash as an escape, which could end the string early.
        literal = printable(text).replace("\\", "＼").replace("'", "''")
        yield f"COMMENT ON {kind} {'.'.join(path)} IS '{literal}';"
