"""From the glyphs of a PDF's page to its lines, in the order in which they are read.

Each direction of writing is turned to run from left to right, so that one set of rules serves
vertical Japanese too. Distances are in ems: multiples of the size of the type.
"""

import cmath
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from statistics import median_low
from typing import NamedTuple

from kg.loaders.pdf_glyphs import UNKNOWN, Glyph
from kg.loaders.sentences import ENDED, JAPANESE_CHARACTER, LETTER
from kg.loaders.superscripts import RAISE, raised

WORD_GAP = 0.12
MAX_LINE_SPACING = 3  # double spacing is about 2.3
GUTTER = 0.75  # the least between two columns
CELL_GAP = 2.5  # more than a justified line leaves between words
COLUMN_WIDTH = 9  # the least of a column of prose
READING = re.compile("[ぁ-ヿ ]+")
ACCENTS = "´¨˘˙˚˜¯˝"
STOP = re.compile(rf"[.!?](?: |$|{RAISE})|[。．]")
MARKER = re.compile(r"\W?\w{0,2}\W|\d[\d.]*")


class Line(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float  # grows downwards
    size: float
    fonts: frozenset[str]
    drawn: int  # its place in the order of drawing

    @property
    def is_wide(self) -> bool:
        return self.right - self.left >= COLUMN_WIDTH * self.size

    def has_size_of(self, other: Line) -> bool:
        return abs(self.size - other.size) < 0.08 * max(self.size, other.size)

    def is_right_below(self, above: Line) -> bool:
        drop = (self.baseline - above.baseline) / above.size
        # The short last line of a paragraph may end before the indent of its first.
        indent = 0 if self.is_wide else 4 * self.size
        overlaps = self.left < above.right + self.size / 2 and above.left < self.right + indent
        return self.has_size_of(above) and 0.5 < drop < MAX_LINE_SPACING and overlaps


def lines_by_direction(glyphs: list[Glyph]) -> dict[int, list[Line]]:
    """The direction with the most text comes first."""
    directions = {}
    for direction, _ in Counter(glyph.direction for glyph in glyphs).most_common():
        turn = cmath.rect(1, -math.radians(direction))
        own = [g._replace(origin=g.origin * turn) for g in glyphs if g.direction == direction]
        pieces = [_piece(run, drawn) for drawn, run in enumerate(_runs(own))]
        usual = median_low(glyph.size for glyph in own)
        pieces = [p for p in pieces if p.size > 0.6 * usual or not READING.fullmatch(p.text)]
        directions[direction] = _in_reading_order(_without_line_numbers(pieces))
    return directions


def _runs(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """The glyphs of each piece of a line: text that is drawn in one go and has no wide gap."""
    run: list[Glyph] = []
    spaced = False
    for glyph in glyphs:
        if glyph.text.isspace():
            spaced = True
            continue
        if run:
            last = run[-1]
            step, size = glyph.origin - last.origin, min(last.size, glyph.size)
            gap = step.real - last.width
            is_level = abs(step.imag) < 0.7 * max(last.size, glyph.size)
            if not is_level or not -1.5 * last.size < gap < GUTTER * size:
                yield run
                run = []
            elif last.text in ACCENTS and gap < -0.2 * size:  # TeX draws é as ´ and then e
                accent = unicodedata.normalize("NFKC", run.pop().text).strip()
                glyph = glyph._replace(text=glyph.text + accent)
            elif gap > WORD_GAP * last.size or (spaced and gap > 0.02 * size):
                is_japanese = JAPANESE_CHARACTER.search(last.text + glyph.text)
                if spaced or not is_japanese:
                    run[-1] = last._replace(text=last.text + " ")
        run.append(glyph)
        spaced = False
    if run:
        yield run


def _piece(run: list[Glyph], drawn: int) -> Line:
    # Citation marks may outnumber the letters of a short line.
    letters = [glyph for glyph in run if glyph.text[0].isalpha()] or run
    # The largest letter may be a drop cap, and most of them may be small capitals.
    size = sorted(glyph.size for glyph in letters)[-2:][0]
    height = median_low(glyph.origin.imag for glyph in letters)

    def is_raised(glyph: Glyph) -> bool:
        is_small = glyph.size < 0.9 * size
        return glyph.origin.imag - height > (0.15 if is_small else 0.3) * size

    text = ""
    for is_up, group in groupby(run, is_raised):
        part = "".join(glyph.text for glyph in group)
        text += raised(part) if is_up and not JAPANESE_CHARACTER.fullmatch(part) else part
    text = re.sub(f"^{UNKNOWN}(?= |$)", "•", text)  # from a font of symbols
    right = run[-1].origin.real + run[-1].width
    fonts = frozenset(glyph.font for glyph in run)
    return Line(text, run[0].origin.real, right, -height, size, fonts, drawn)


def _without_line_numbers(pieces: list[Line]) -> list[Line]:
    """They stand left of all the text, or one above another and count in even steps."""
    numbers = [piece for piece in pieces if re.fullmatch(r"\d{1,5}", piece.text)]
    margin = min((piece.left for piece in pieces if LETTER.search(piece.text)), default=0)
    dropped = {number for number in numbers if number.right < margin}
    stacks = defaultdict(list)
    spans = _spans(numbers)
    for number in sorted(numbers, key=lambda number: number.baseline):
        stacks[sum(left <= number.left for left, _ in spans)].append(number)
    for stack in stacks.values():
        steps = [int(below.text) - int(above.text) for above, below in pairwise(stack)]
        usual = median_low(steps) if len(steps) > 1 else 0
        if usual > 0 and steps.count(usual) > 0.7 * len(steps):
            dropped.update(stack)
    return [piece for piece in pieces if piece not in dropped]


def rows_of(pieces: Iterable[Line]) -> list[list[Line]]:
    """The pieces in strips across the page, from the top."""
    rows: list[list[Line]] = []
    bottom = -math.inf
    for piece in sorted(pieces, key=lambda piece: piece.baseline - 0.7 * piece.size):
        if piece.baseline - 0.7 * piece.size >= bottom:
            rows.append([])
        rows[-1].append(piece)
        bottom = max(bottom, piece.baseline + 0.1 * piece.size)
    return rows


def _in_reading_order(pieces: list[Line]) -> list[Line]:
    """By columns or as drawn, whichever has more lines right below the one before."""

    def steps_down(lines: list[Line]) -> int:
        return sum(line.is_right_below(above) for above, line in pairwise(lines))

    return max(_by_columns(pieces), _joined(pieces), key=steps_down)


def _by_columns(pieces: list[Line]) -> list[Line]:
    """Columns of prose are read one by one, and the cells of a table as they are drawn."""
    lines: list[Line] = []
    for section in _sections(pieces):
        if columns := _two_columns(section):
            lines += _by_columns(columns[0]) + _by_columns(columns[1])
        else:
            lines += _joined(sorted(section, key=lambda piece: piece.drawn))
    return lines


def _spans(pieces: Iterable[Line]) -> list[tuple[float, float]]:
    """The stretches of the page's width that the pieces cover, between gutters."""
    spans: list[tuple[float, float]] = []
    for left, right, size in sorted((piece.left, piece.right, piece.size) for piece in pieces):
        if spans and left - spans[-1][1] < GUTTER * min(size, 10):
            spans[-1] = spans[-1][0], max(spans[-1][1], right)
        else:
            spans.append((left, right))
    return spans


def _sections(pieces: list[Line]) -> list[list[Line]]:
    """Neighbouring rows belong together while a gutter runs through them all."""
    sections: list[list[Line]] = []
    for section in rows_of(pieces):
        while sections and _has_gutter(sections[-1] + section):
            section = sections.pop() + section
        sections.append(section)
    return sections


def _has_gutter(pieces: list[Line]) -> bool:
    least = COLUMN_WIDTH * median_low(piece.size for piece in pieces)
    return sum(right - left >= least for left, right in _spans(pieces)) > 1


def _two_columns(section: list[Line]) -> tuple[list[Line], list[Line]] | None:
    """The sides of the first gutter that has wrapped prose on its left and text on its right."""
    for edge, _ in _spans(section)[1:]:
        left = [piece for piece in section if piece.left < edge]
        right = [piece for piece in section if piece.left >= edge]
        if _is_prose(left) and any(piece.is_wide for piece in right):
            return left, right
    return None


def _is_prose(column: list[Line]) -> bool:
    wrapped = sum(piece.is_wide and not ENDED.search(piece.text[-20:]) for piece in column)
    has_stops = any(STOP.search(piece.text) for piece in column)
    return has_stops and len(column) > 1 and 3 * wrapped >= len(column)


def _joined(pieces: list[Line]) -> list[Line]:
    """The pieces of one line as one: a bullet and its item, or widely spaced words."""
    rows: list[list[Line]] = []
    for piece in pieces:
        if rows and _is_after(piece, rows[-1]):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    extents = Counter((round(p.left), round(p.right)) for p in pieces if p.is_wide)
    measures = [extent for extent, count in extents.items() if count > 2]
    lines = []
    for first, *rest in rows:
        lines.append(first)
        # The gaps of a justified line may be of any width, but it ends where other lines do.
        is_justified = bool(rest) and any(
            abs(left - first.left) < 2 * first.size and abs(right - rest[-1].right) < 1.5
            for left, right in measures
        )
        for piece in rest:
            is_near = piece.left - lines[-1].right < CELL_GAP * piece.size
            if is_justified or is_near or MARKER.fullmatch(lines[-1].text):
                lines[-1] = _as_one(lines[-1], piece)
            else:
                lines.append(piece)
    return lines


def _is_after(piece: Line, row: list[Line]) -> bool:
    size = max(row[0].size, piece.size)
    return piece.left > row[-1].right - size and abs(piece.baseline - row[0].baseline) < 0.6 * size


def _as_one(first: Line, second: Line) -> Line:
    is_japanese = JAPANESE_CHARACTER.search(first.text[-1] + second.text[0])
    is_spaced = second.left - first.right > (GUTTER if is_japanese else WORD_GAP) * second.size
    return max(first, second, key=lambda line: len(line.text))._replace(
        text=(" " if is_spaced else "").join([first.text, second.text]),
        left=first.left,
        right=second.right,
        fonts=first.fonts | second.fonts,
    )
