"""What every reader of rows returns."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import pyarrow as pa

from kg.loaders.definitions import ColumnDefinition, TableDefinition
from kg.options import SAMPLE_ROWS

BATCH_ROWS = 20_000
BINARY_BYTES = 64  # enough to tell binary values apart

Batch = Sequence[pa.Array]  # some rows: an array of strings for each column


class Rows(NamedTuple):
    table: TableDefinition
    columns: Sequence[str]  # those of the table that a batch holds, in the batch's order
    batches: Iterable[Batch]  # to be read once, before the next table is asked for
    sampled: bool = False  # the table has more rows
    semicolons: bool = False  # they separate the cells, as they do where decimals have a comma


class Reading(NamedTuple):
    """The user's choices."""

    encoding: str | None = None
    header: bool | None = None  # whether a file has one; None: it has, unless that looks wrong
    sample: int = SAMPLE_ROWS


def whole(table: TableDefinition, batches: Iterable[Batch], *, sampled: bool = False) -> Rows:
    """Rows that have every column of their table."""
    return Rows(table, [column.name for column in table.columns], batches, sampled)


def inferred(name: str, columns: Iterable[str], namespace: str = "") -> TableDefinition:
    definitions = tuple(map(ColumnDefinition, columns))
    return TableDefinition(name, definitions, namespace=namespace, inferred=True)


def numbered(position: int) -> str:
    """The name of a column that has none. Positions count from 0."""
    return f"column{position + 1}"


def batch_of(rows: Sequence[Sequence[Any]]) -> Batch:
    """From rows of Python's values."""
    return [pa.array(map(as_text, cells), pa.string()) for cells in zip(*rows, strict=True)]


def as_text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bytes | memoryview):
        return "\\x" + value[:BINARY_BYTES].hex()  # as PostgreSQL writes it
    if isinstance(value, list | dict):
        return json.dumps(value, default=str)
    return str(value)
