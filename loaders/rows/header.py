"""Where a file of rows has its header. No heading is known in advance, so the shape decides."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from kg.errors import NoRowsError
from kg.loaders.delimited import first_rows
from kg.loaders.files import MAX_NAME_LENGTH, line_error
from kg.loaders.rows.records import Batch, numbered
from kg.loaders.tabular import MAX_WIDTH, RULE

Head = Sequence[Sequence[str]]  # the cells of the first lines

SEPARATORS = "\t;|,"  # of two that fit equally the earlier wins, as cells often hold commas
FIGURE = re.compile(r"[-+$€£¥(]?\d[\d.,:/ T-]*[%)Z]?|\S+@\S+\.\w+")  # or a date, or an e-mail
UNIT = re.compile(r"\D{1,10}[23]?[)\]]?")  # kg, or (m2)
YEAR = re.compile(r"(19|20)\d\d")
TOTAL = re.compile(r"(grand )?totals?:?|sum:?|合計|総計", re.I)


class Header(NamedTuple):
    cells: list[str]  # as written, one for each cell of a row; empty if the file has no header
    width: int
    first_line: int  # of the rows
    kept: list[int]  # the cells that are columns: margins and a trailing separator make none

    @property
    def names(self) -> list[str]:
        """A repeated heading is numbered."""
        seen: Counter[str] = Counter()
        names = []
        for position, at in enumerate(self.kept):
            name = " ".join(self.cells[at].split()) if self.cells else ""
            name = name or numbered(position)
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
        return names

    def rows_in(self, cells: Batch, *, is_last: bool) -> Batch:
        """Without empty rows, repeats of the header, and a row of totals at the end."""
        cells = [cells[at] for at in self.kept]
        for row in ([""] * len(cells), [self.cells[at] for at in self.kept if self.cells]):
            if row and pc.any(pc.equal(cells[0], row[0])).as_py():
                same = reduce(pc.and_, map(pc.equal, cells, row, strict=True))
                cells = [column.filter(pc.invert(same)) for column in cells]
        last = [column[-1].as_py().strip() for column in cells if is_last and len(column)]
        label, *sums = [cell for cell in last if cell] or [""]
        if sums and TOTAL.fullmatch(label) and all(map(FIGURE.fullmatch, sums)):
            return [column[:-1] for column in cells]
        return cells


def separator_of(text: str) -> str:
    """The one that cuts the most lines into the same number of cells."""
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's
        return declared[1]

    def fit(separator: str) -> tuple[bool, int]:
        head = [row for row in first_rows(text, separator) if any(row)]
        width = _usual_width(head)
        return width > 1, sum(len(row) == width for row in head)

    return max(SEPARATORS, key=fit)


def find_header(head: Head, where: str, has_header: bool | None) -> Header:
    filled = [row for row in head if any(row)]
    if not filled:
        raise NoRowsError(f"{where}: the file is empty; check that it was saved.")
    width = _usual_width(filled)
    used = len({at for row in filled for at, cell in enumerate(row[:width]) if cell})
    starts = (at for at, row in enumerate(head) if any(row) and not _is_title(head, at, used))
    start = next(starts, head.index(filled[0]))
    row, below = list(head[start]), [row for row in head[start + 1 :] if any(row)]
    if len(row) > MAX_WIDTH or max(map(len, row)) > MAX_NAME_LENGTH:
        problem = "this is too long for a header; check the line ends and the separators."
        raise line_error(where, start + 1, problem)
    if has_header is None and _is_data(row, below):
        problem = "this looks like data, not names of columns; add --no-header, or else --header."
        raise line_error(where, start + 1, problem)

    # A separator at the end of the header alone, or of the rows alone, is no fault.
    if any(row[width:]) or any(cell for each in below for cell in each[len(row) : width]):
        width = len(row)
    row = (row + [""] * width)[:width]
    kept = [at for at in range(width) if any(any(each[at : at + 1]) for each in [row, *below])]
    if has_header is False:
        return Header([], width, start + 1, list(range(width)))
    is_note = any(map(any, head[start + 1 : start + 2])) and _is_note(below[0], below[1:])
    first_line = start + 2 + "".join(row).count("\n") + is_note
    return Header(row, width, first_line, kept)


def columns_of(rows: Head, width: int) -> Batch:
    cells = ([row[at] if at < len(row) else "" for row in rows] for at in range(width))
    return [pa.array(column, pa.string()) for column in cells]


def _usual_width(rows: Head) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _is_title(head: Head, at: int, used: int) -> bool:
    """`used` is how many columns have anything in them."""
    row, later = head[at], [row for row in head[at + 1 :] if any(row)]
    filled = sum(map(bool, row))
    if re.match(r"sep=|# ", row[0]) and filled < max(used, 2):
        return True
    is_set_apart = bool(later) and not any(head[at + 1]) and "\n" not in "".join(row)
    if used == 1:
        return is_set_apart and all(map(any, head[at + 2 : at + 4])) and len(later) > 1
    if filled >= used or (filled == used - 1 and not row[0] and len(row) == used):
        return False  # pandas gives its first column no name
    figures = [any(map(FIGURE.fullmatch, each)) for each in later[:2]]
    above_header = figures == [False, True] and sum(map(bool, later[0])) > filled
    return 2 * filled <= used or is_set_apart or above_header


def _is_note(row: Sequence[str], below: Head) -> bool:
    """Whether the row under the header is a rule, or gives the units of columns of figures."""
    cells = {at: cell for at, cell in enumerate(row) if cell}
    if all(map(RULE.fullmatch, cells.values())):
        return True
    figures = [each[at] for each in below for at in cells if any(each[at : at + 1])]
    are_units = all(UNIT.fullmatch(cell) for cell in cells.values())
    is_keyless = not row[0] and all(each[0] for each in below)
    return are_units and is_keyless and bool(figures) and all(map(FIGURE.fullmatch, figures))


def _is_data(row: Sequence[str], below: Head) -> bool:
    """Taken for a header, such a row would put someone's values into the graph as names."""
    if any("@" in cell and FIGURE.fullmatch(cell) for cell in row):
        return True
    figures = [cell for cell in row if FIGURE.fullmatch(cell)]
    others = [each for each in below if list(each) != list(row)]
    repeated, named_figures = 0, 0
    for at, cell in enumerate(row):
        column = [each[at] for each in others if at < len(each) and each[at]]
        repeated += cell in column
        if cell and cell not in figures and column and all(map(FIGURE.fullmatch, column)):
            named_figures += 1
    are_years = len(figures) > 1 and all(map(YEAR.fullmatch, figures))
    return not named_figures and not are_years and (bool(figures) or 3 * repeated >= len(row) > 1)
