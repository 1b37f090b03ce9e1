"""The rows of files that say where their cells are: XLSX, Parquet and SQLite."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pyarrow as pa

from kg.errors import InputError, NoRowsError
from kg.loaders.capped import capped
from kg.loaders.definitions import TableDefinition
from kg.loaders.delimited import HEAD_LINES
from kg.loaders.files import read_bytes
from kg.loaders.rows.header import columns_of, find_header
from kg.loaders.rows.records import (
    BATCH_ROWS,
    Batch,
    Reading,
    Rows,
    as_text,
    batch_of,
    inferred,
    whole,
)
from kg.loaders.sqlite import opened, read_sqlite
from kg.loaders.workbook import read_sheets


def read_workbook(path: Path, name: str, reading: Reading) -> Iterator[Rows]:
    """A table for each sheet. A single one is named after the file."""
    sheets = capped(read_sheets, read_bytes(path), path)
    sheets = {title: rows for title, rows in sheets.items() if any(map(any, rows))}
    if not sheets:
        raise NoRowsError(f"{path}: the file is empty; check that it was saved.")
    for title, rows in sheets.items():
        width = max(map(len, rows))
        # A line break in a heading starts no new line here.
        head = [
            [cell.replace("\n", " ") for cell in row] + [""] * (width - len(row))
            for row in rows[:HEAD_LINES]
        ]
        header = find_header(head, f"{path}, sheet {title}", reading.header)
        cells = columns_of(rows[header.first_line - 1 :], header.width)
        table = inferred(title if len(sheets) > 1 else name, header.names)
        yield whole(table, [header.rows_in(cells, is_last=True)])


def read_parquet(path: Path, name: str) -> Iterator[Rows]:
    import pyarrow.parquet

    def damaged() -> InputError:
        return InputError(f"{path}: this is not a readable Parquet file; write it again.")

    def batches() -> Iterator[Batch]:
        try:
            for batch in file.iter_batches(BATCH_ROWS):
                yield [_strings(column) for column in batch.columns]
        except pa.ArrowException, OSError:
            raise damaged() from None

    try:
        file = pyarrow.parquet.ParquetFile(path)
    except pa.ArrowException, OSError:
        raise damaged() from None
    with file:
        yield whole(inferred(name, file.schema_arrow.names), batches())


def _strings(column: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if column.type.num_fields or "binary" in str(column.type) or "extension" in str(column.type):
        return pa.array(map(as_text, column.to_pylist()), pa.string())
    if pa.types.is_timestamp(column.type):  # in UTC, which needs no table of zones
        column = column.cast(pa.timestamp(column.type.unit))
    return column.cast(pa.string())


def read_sqlite_rows(path: str | Path) -> Iterator[Rows]:
    for table in read_sqlite(path):
        yield whole(table, _selected(path, table))


def _selected(path: str | Path, table: TableDefinition) -> Iterator[Batch]:
    def quoted(name: str) -> str:
        return "`" + name.replace("`", "``") + "`"

    names = ", ".join(quoted(column.name) for column in table.columns)
    try:
        with closing(opened(path)) as db:
            db.text_factory = lambda data: data.decode(errors="replace")
            cursor = db.execute(f"SELECT {names} FROM {quoted(table.name)}")
            while rows := cursor.fetchmany(BATCH_ROWS // 10):  # each may hold a large BLOB
                yield batch_of(rows)
    except sqlite3.Error as error:
        if "no such module" not in str(error):  # a virtual table of an extension has no rows here
            problem = f"SQLite cannot read {table.name} ({error}); check the file."
            raise InputError(f"{path}: {problem}") from None
