"""Tables with a header, as people save them: separated values or XLSX."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache, reduce
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from kg.errors import InputError, NoRowsError
from kg.loaders.capped import capped
from kg.loaders.delimited import HEAD_LINES, SEPARATORS, first_rows, read_body
from kg.loaders.files import decode, excerpt, line_error, read_bytes
from kg.loaders.workbook import is_workbook, read_sheets

RULE = re.compile(":?-{3,}:?")  # under a header, as sqlcmd and Markdown write it
MAX_WIDTH = 16_384  # cells in a header, as in Excel

Rows = Sequence[Sequence[str]]


class Grid(NamedTuple):
    """A sheet, or one way to split a text file, before its header is known."""

    where: str  # the file and the sheet, for messages
    sheet: str  # empty for a text file
    head: Rows  # the first lines
    body: Callable[[int, int], tuple[list[pa.ChunkedArray], pa.Array]]  # (first line, width)

    def select(self, start: int, positions: Mapping[str, int], *, header: bool = True) -> pa.Table:
        """The trimmed cells at `positions`, and `line`, of the filled rows from head[start] on."""
        if len(self.head[start]) > MAX_WIDTH:
            problem = f"the row has more than {MAX_WIDTH:,} cells; check the line ends."
            raise line_error(self.where, start + 1, problem)
        columns, lines = self.body(start + 1, len(self.head[start]))
        # A no-break space, pasted from a web page, would make a second term that looks the same.
        columns = [pc.utf8_trim_whitespace(pc.replace_substring(c, "\xa0", " ")) for c in columns]
        filled = reduce(pc.or_, (pc.not_equal(column, "") for column in columns))
        table = pa.table({field: columns[at] for field, at in positions.items()} | {"line": lines})
        if not pc.all(filled).as_py():
            table = table.filter(filled)
        below = [cell for row in self.head[start + 1 : start + 2] for cell in row if cell]
        is_ruled = len(below) > 1 and all(map(RULE.fullmatch, below))
        return table.slice(1 + is_ruled) if header else table


@lru_cache
def heading_key(heading: str) -> str:
    """What is left of a heading without its case, width, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading).casefold())


class Headings:
    """The headings that stand for each field, the preferred one first."""

    def __init__(self, spellings: Mapping[str, Sequence[str]]) -> None:
        self._keys = {field: [*map(heading_key, names)] for field, names in spellings.items()}

    def positions(self, row: Sequence[str]) -> dict[str, int]:
        """Where the row has a heading for each field. A cell serves one field, the earliest."""
        keys = [heading_key(cell) for cell in row]
        found: dict[str, int] = {}
        for field, spellings in self._keys.items():
            cells = (keys.index(key) for key in spellings if key in keys)
            at = next((at for at in cells if at not in found.values()), None)
            if at is not None:
                found[field] = at
        return found

    def find(self, grid: Grid, required: Sequence[str]) -> int | None:
        """The index of the first row that heads every required field."""
        rows = enumerate(map(self.positions, grid.head))
        return next((start for start, found in rows if found.keys() >= set(required)), None)

    def header(self, grid: Grid, start: int) -> dict[str, int]:
        """The positions in the row taken as the header, which must leave no doubt."""
        row = grid.head[start]
        keys = [heading_key(cell) for cell in row]
        positions = self.positions(row)
        for at in positions.values():
            if keys.count(keys[at]) > 1:
                problem = f"two columns are headed '{excerpt(row[at])}'; rename one."
                raise line_error(grid.where, start + 1, problem)
        return positions

    def check_spelling(self, grid: Grid, start: int) -> None:
        """An optional column whose heading is mistyped would be lost without a word."""
        row, found = grid.head[start], self.positions(grid.head[start])
        others = [heading_key(cell) for at, cell in enumerate(row) if at not in found.values()]
        for field in self._keys.keys() - found:
            # Short names are too like other words: count, county.
            if len(field) > 6 and (close := get_close_matches(field, others, 1, 0.85)):
                problem = f"a column is headed '{close[0]}'; write {field}, or rename it."
                raise line_error(grid.where, start + 1, problem)

    def missing(self, path: str | Path, grids: list[Grid], required: Sequence[str]) -> InputError:
        """The error for a file with no header, which names the row that comes closest."""
        rows = [(g.where, n, row) for g in grids for n, row in enumerate(g.head, 1) if any(row)]
        if not rows:
            return NoRowsError(f"{path}: the file is empty; check that it was saved.")
        where, line, row = max(rows, key=lambda r: (len(self.positions(r[2])), -r[1], len(r[2])))
        absent = " or ".join(field for field in required if field not in self.positions(row))
        return line_error(
            where,
            line,
            f"no column is headed {absent} (found: {excerpt(', '.join(row))}); "
            f"start the file with the header {','.join(required)}.",
            NoRowsError,
        )


def read_grids(data: bytes, path: str | Path, encoding: str | None = None) -> list[Grid]:
    """The sheets of a workbook, or a text file as split at each of the separators."""
    if is_workbook(data):
        sheets = capped(read_sheets, data, path)
        return [_sheet_grid(path, name, rows) for name, rows in sheets.items()]
    text = decode(data, path, encoding)
    return [_text_grid(path, text, separator) for separator in SEPARATORS]


def _text_grid(path: str | Path, text: str, separator: str) -> Grid:
    head = list(first_rows(text, separator))
    return Grid(str(path), "", head, lambda *at: read_body(text, path, separator, *at))


def _sheet_grid(path: str | Path, name: str, rows: Rows) -> Grid:
    def body(first_line: int, width: int) -> tuple[list[pa.ChunkedArray], pa.Array]:
        below = rows[first_line - 1 :]
        cells = ([row[at] if at < len(row) else "" for row in below] for at in range(width))
        return [pa.chunked_array([c]) for c in cells], pa.array(range(first_line, len(rows) + 1))

    return Grid(f"{path}, sheet {name}", name, rows[:HEAD_LINES], body)


def read_table(
    path: str | Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, Sequence[str]] | None = None,
    encoding: str | None = None,
    header_optional: bool = False,
) -> pa.Table:
    """A column of trimmed strings for each field, and `line`, the row's line in the file.

    `aliases` gives other headings for a field. With `header_optional`, a file with no header
    holds exactly the required fields, in their order.
    """
    fields = [*required, *optional]
    headings = Headings({field: [field, *(aliases or {}).get(field, ())] for field in fields})
    grids = read_grids(read_bytes(path), path, encoding)
    headed = [(grid, at) for grid in grids if (at := headings.find(grid, required)) is not None]
    if len(headed) > 1 and grids[0].sheet:
        names = excerpt(", ".join(grid.sheet for grid, _ in headed))
        raise InputError(f"{path}: several sheets have the header ({names}); keep one of them.")
    if headed:
        grid, start = headed[0]
        headings.check_spelling(grid, start)
        table = grid.select(start, headings.header(grid, start))
        if not len(table):
            raise line_error(
                grid.where, start + 1, "the header has no rows below it; add some.", NoRowsError
            )
    elif not header_optional or (table := _without_header(grids, headings, required)) is None:
        raise headings.missing(path, grids, required)
    for field in fields:
        if field not in table.column_names:
            table = table.append_column(field, pa.repeat("", len(table)))
    return table.select([*fields, "line"])


def _without_header(
    grids: list[Grid], headings: Headings, fields: Sequence[str]
) -> pa.Table | None:
    starts = []
    for grid in grids:
        rows = ((n, row) for n, row in enumerate(grid.head) if sum(map(bool, row)) > 1)
        start, row = next(rows, (0, ()))  # a row of one cell is a title
        fits = len(row) >= len(fields) and not any(row[len(fields) :])
        # A row that names all the fields but one is a misspelt header, not data.
        if fits and len(headings.positions(row)) < len(fields) - 1:
            starts.append((start, grid))
    if not starts:
        return None
    start, grid = starts[0] if grids[0].sheet else min(starts, key=lambda found: found[0])
    return grid.select(start, {field: at for at, field in enumerate(fields)}, header=False)
