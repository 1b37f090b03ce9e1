"""The type of a query's column, from its name, for when a server gives it no value to tell by."""

from collections.abc import Sequence

import pyarrow as pa

from kg.graph import layout

_DECLARED = {
    "STRING": pa.string(),
    "INT64": pa.int64(),
    "DOUBLE": pa.float64(),
    "BOOLEAN": pa.bool_(),
    "BLOB": pa.binary(),
}
# The columns of cypher/ that are neither text nor named after a property.
_COMPUTED = {
    "bridges": pa.int64(),
    "by_hypernym": pa.bool_(),
    "caused": pa.bool_(),
    "column_bare": pa.bool_(),
    "column_position": pa.int64(),
    "documents": pa.int64(),
    "last_commit": pa.int64(),
    "pairs": pa.int64(),
    "partners": pa.int64(),
    "present": pa.bool_(),
    "product": pa.int64(),
    "seeds": pa.int64(),
    "slot": pa.int64(),
    "spans": pa.list_(pa.int64()),
    "strength": pa.float64(),
    "table_bare": pa.bool_(),
    "table_position": pa.int64(),
    "unfinished": pa.int64(),
    "x_meaning": pa.int64(),
    "y_meaning": pa.int64(),
}


def named(field: str, fields: Sequence[str]) -> pa.DataType:
    """A column's `type` is text and a rule's a number; the table with most of `fields` decides."""
    if field in _COMPUTED:
        return _COMPUTED[field]
    tables = [table.properties for table in layout.tables() if field in table.properties]
    if not tables:
        return pa.string()
    return _DECLARED[max(tables, key=lambda properties: len(properties.keys() & fields))[field]]
