"""Separated values: the first rows, to find the header in, and then the body in bulk."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from kg.loaders.files import line_error

SEPARATORS = "\t,;|"
HEAD_LINES = 100
HEAD_CHARACTERS = 2**20
BLOCK_BYTES = 2**24
# What psql and sqlcmd print under the header, and under the rows.
CLIENTS_LINE = re.compile(r"-{2,}(?:\+-+)+|\(\d+ (?:rows?(?: affected)?|行.*)\)")


def first_rows(text: str, separator: str) -> Iterator[list[str]]:
    """The cells of each of the first lines. A row of several lines is followed by empty ones."""
    lines = text[:HEAD_CHARACTERS].split("\n", HEAD_LINES)[:HEAD_LINES]
    start = 0
    while start < len(lines):
        row, length = lines[start].split(separator), 1
        # A title with a stray quote must not swallow the header, so it stays as it was split.
        with suppress(csv.Error):
            rest = (line + "\n" for line in lines[start:])
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            row, length = next(reader), reader.line_num
        yield [cell.strip() for cell in row]
        yield from ([] for _ in range(length - 1))
        start += length


def read_body(
    text: str, path: str | Path, separator: str, first_line: int, width: int, above: int = 0
) -> tuple[list[pa.ChunkedArray], pa.Array]:
    """The columns of the rows from `first_line` on, and the line on which each row starts.

    If the text is a piece of a file, `above` is how many lines come before it.
    """
    text = text.split("\n", first_line - 1)[-1]
    first_line += above
    data, quoted = _check_quotes(text, path, separator, first_line)
    blank: list[int] = []
    ragged: list[pyarrow.csv.InvalidRow] = []

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        if not row.text.replace(separator, "").strip() or CLIENTS_LINE.fullmatch(row.text):
            blank.append(row.number - 1)
        elif not ragged:
            ragged.append(row)
        return "skip"

    names = [str(position) for position in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            # Arrow numbers the ragged rows only when one thread reads.
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=BLOCK_BYTES),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                quote_char='"' if quoted else False,
                newlines_in_values=quoted,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        problem = f"a row below is longer than {BLOCK_BYTES >> 20} MiB; check the line ends."
        raise line_error(path, first_line, problem) from None

    inner_breaks = np.zeros(len(table) + 1, dtype=np.int64)
    for column in table.columns if quoted else ():
        inner_breaks[1:] += np.cumsum(pc.count_substring(column, "\n").to_numpy())
    if ragged:
        row = ragged[0]
        rows_above = row.number - 1 - sum(index < row.number for index in blank)
        raise line_error(
            path,
            first_line + row.number - 1 + inner_breaks[rows_above],
            f"expected {width} cells but found {row.actual_columns}; add the missing cells, "
            f"or put double quotes around a cell that contains {separator!r}.",
        )
    indices = np.delete(np.arange(len(table) + len(blank)), blank)
    return table.columns, pa.array(first_line + indices + inner_breaks[:-1])


def _check_quotes(
    text: str, path: str | Path, separator: str, first_line: int
) -> tuple[bytes, bool]:
    """The text as Arrow should read it, and whether it has quoted cells.

    Arrow lets an unclosed quote swallow the rest of the file, so quotes are checked first.
    """
    data = text.encode()
    if '"' not in text:
        return data, False
    ends = separator + r"\n"
    cell = rf'(?:"(?:[^"]|"")*"| *(?:[^" {ends}][^{ends}]*)?)'
    whole = pa.scalar(data, pa.large_binary())
    if pc.match_substring_regex(whole, rf"\A{cell}(?:[{ends}]{cell})*\z").as_py():
        return data, True

    opening = re.compile(rf'(?<![^{ends}]) *+(?:("(?:[^"]++|"")*+") *+(?![^{ends}])|")')
    for match in opening.finditer(text):
        if match[1] is None:
            if separator == "\t":  # most programs write TSV with no quoting: a quote is text
                return data, False
            raise line_error(
                path,
                first_line + text.count("\n", 0, match.start()),
                "a quote is not closed at the end of its cell; close it, and write a quote "
                'inside a quoted cell as "".',
            )
    return opening.sub(r"\1", text).encode(), True
