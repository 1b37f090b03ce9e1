"""Values of the types that only a user's own properties have, in a form that loads back.

The embedded engine's exports to Arrow and Parquet misplace nested values, and its text for them
is ambiguous. So they are read as Python values; and each column is loaded into a table in memory
and compared, before it goes into a backup or a copy.
"""

import re
from contextlib import suppress
from typing import Any

import pyarrow as pa

from kg.errors import InputError, QueryError
from kg.graph.embedded import EmbeddedDatabase
from kg.graph.embedded_session import EmbeddedSession
from kg.graph.layout import Table, quoted

ROW = "kg_row"
_PLAIN = re.compile(r"STRING|U?INT\d\d?|SERIAL|DOUBLE|FLOAT|BOOL\w*|BLOB|DATE|TIMESTAMP")
# Not followed by a space or a letter, as the name of a STRUCT's field would be.
_OTHER = r"\b(DECIMAL\([\d, ]+\)|U?INT128|UUID|INTERVAL|JSON|TIMESTAMP_[A-Z]+)(?![\w ])"
_AS_TEXT = re.compile(rf"JSON|(?!JSON){_OTHER}(\[\d*\])?")
_CRASHING = re.compile(rf"\bUNION\(|{_OTHER}")  # when it is nested more deeply than that


def is_plain(kind: str) -> bool:
    return bool(_PLAIN.fullmatch(kind))


def exported(value: str, kind: str) -> str:
    """Cypher for the value, or for its text if Parquet does not bring its type back."""
    if not _AS_TEXT.fullmatch(kind):
        return value
    text = f"CAST({value} AS STRING)"
    if re.fullmatch(r"DECIMAL\(.*\)", kind):  # the engine writes -0.05 as 0.-5
        return f"CASE WHEN {value} < 0 THEN '-' + CAST(abs({value}) AS STRING) ELSE {text} END"
    return text


def column(
    session: EmbeddedSession, match: str, table: Table, name: str, rows: list[int]
) -> pa.Array:
    """The property of each `n` that `match` finds, in the order of `rows`, their offsets."""
    kind, value = table.properties[name], f"n.{quoted(name)}"
    if not len(session.execute(f"{match} AND {value} IS NOT NULL RETURN 1 LIMIT 1", {})):
        return pa.nulls(len(rows), pa.string())
    if _AS_TEXT.fullmatch(kind) or not _CRASHING.search(kind):
        with suppress(QueryError, pa.ArrowException):
            found = dict(session.values(f"{match} RETURN offset(id(n)), {exported(value, kind)}"))
            if (values := _checked([found[row] for row in rows], kind)) is not None:
                return values
    raise InputError(
        f"{table.name}.{name} holds a value of type {kind} that would not come back unchanged, so "
        "nothing was written; move it to properties of simpler types, and drop it with ALTER TABLE."
    )


def _checked(values: list[Any], kind: str) -> pa.Array | None:
    """The values in Arrow, if they load back the same."""
    value = exported("n.value", kind)
    with EmbeddedDatabase("").empty() as session:
        session.declare([Table("Trial", {ROW: "INT64", "value": kind}, [], ROW)])
        [arrow_type] = session.execute(f"MATCH (n:Trial) RETURN {value}", {}).schema.types
        array = pa.array(values, arrow_type)
        session.add_nodes("Trial", pa.table({ROW: range(len(values)), "value": array}))
        loaded = dict(session.values(f"MATCH (n:Trial) RETURN n.{ROW}, {value}"))
    is_same = all(repr(loaded[row]) == repr(each) for row, each in enumerate(values))  # NaN too
    return array if is_same else None
