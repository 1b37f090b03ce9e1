"""The glyphs of a PDF's pages, as pdfminer.six decodes and places them."""

import cmath
import io
import logging
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdffont import PDFFont, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import resolve1
from pdfminer.utils import Matrix, decode_text

from kg.loaders.sentences import JAPANESE_CHARACTER, clean

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # it warns of much that does no harm

UNKNOWN = "\ufffd"
DOWN = 270
# From a Japanese glyph's origin to the middle of its top edge, where vertical fonts have theirs.
TO_TOP = 0.5 + 0.88j
# From the middle of a vertical line to where the baseline of Latin letters would run.
TO_BASELINE = -0.38


class Glyph(NamedTuple):
    text: str
    origin: complex  # on the page, in points; the imaginary part grows upwards
    width: float
    size: float
    direction: int  # of the writing, in degrees: 0 is to the right
    font: str


def open_pdf(data: bytes) -> PDFDocument:
    return PDFDocument(PDFParser(io.BytesIO(data + b"\n")))  # it reads only whole lines


def title_of(document: PDFDocument) -> str:
    title = resolve1(document.info[0].get("Title")) if document.info else None
    return clean(decode_text(title)) if isinstance(title, bytes) else ""


def pages_of(document: PDFDocument) -> Iterator[list[Glyph]]:
    """Each page's glyphs, in the order in which they are drawn."""
    resources = PDFResourceManager()
    for page in PDFPage.create_pages(document):
        collector = _Collector(resources)
        PDFPageInterpreter(resources, collector).process_page(page)
        yield _with_vertical_lines(list(_drawn_once(collector.glyphs)))


class _Collector(PDFTextDevice):
    def __init__(self, resources: PDFResourceManager) -> None:
        super().__init__(resources)
        self.glyphs: list[Glyph] = []
        self.outer: list[Matrix | None] = []

    def begin_figure(self, *_: Any) -> None:
        self.outer.append(self.ctm)

    def end_figure(self, *_: Any) -> None:
        self.ctm = self.outer.pop()  # else the text after a figure is placed as if inside it

    def render_char(
        self,
        matrix: Matrix,
        font: PDFFont,
        fontsize: float,
        scaling: float,
        rise: float,
        cid: int,
        *_: Any,
    ) -> float:
        try:
            text = font.to_unichr(cid)
        except PDFUnicodeNotDefined:
            text = UNKNOWN
        advance = font.char_width(cid) * fontsize * scaling
        along, up = complex(*matrix[0:2]), complex(*matrix[2:4])
        origin, size = complex(*matrix[4:6]) + rise * up, abs(up * fontsize)
        forward = along * fontsize
        if font.is_vertical():
            origin, forward = origin + TO_BASELINE * fontsize * along, -up * fontsize
        # To the nearest 15 degrees, as the lines of a scan are never quite level.
        direction = round(math.degrees(cmath.phase(forward)) / 15) * 15 % 360
        if text and size:
            width = abs(advance * along)
            self.glyphs.append(Glyph(text, origin, width, size, direction, str(font.fontname)))
        return advance


def _drawn_once(glyphs: list[Glyph]) -> Iterator[Glyph]:
    """Bold is often imitated by drawing the text again, a little to the side."""
    last: dict[tuple[str, int], complex] = {}
    for glyph in glyphs:
        x = round(glyph.origin.real)
        near = (last.get((glyph.text, each)) for each in (x - 1, x, x + 1))
        if not any(at is not None and abs(at - glyph.origin) < 0.08 * glyph.size for at in near):
            last[glyph.text, x] = glyph.origin
            yield glyph


def _with_vertical_lines(glyphs: list[Glyph]) -> list[Glyph]:
    """Without a vertical font, a vertical line is drawn as upright glyphs, one below another."""
    stacked = set()
    for at in range(len(glyphs) - 2):
        if JAPANESE_CHARACTER.match(glyphs[at].text) and _is_stack(glyphs[at : at + 3]):
            stacked |= {at, at + 1, at + 2}
    vertical = stacked | {at for at, glyph in enumerate(glyphs) if glyph.direction == DOWN}
    if 2 * len(vertical) > len(glyphs):
        # Upright digits and stops within such a line, and a last line of one or two glyphs.
        for at in range(1, len(glyphs)):
            is_last = any(glyph.text in "。︒" for glyph in glyphs[at : at + 2])
            is_beside = abs((glyphs[at].origin - glyphs[at - 1].origin).real) < 3 * glyphs[at].size
            is_within = is_last or not vertical.isdisjoint(range(at, at + 5))
            if at - 1 in vertical and is_beside and is_within:
                vertical.add(at)
    return [
        _turned_down(glyph) if at in vertical and glyph.direction == 0 else glyph
        for at, glyph in enumerate(glyphs)
    ]


def _is_stack(glyphs: list[Glyph]) -> bool:
    size = glyphs[0].size
    steps = ((glyphs[at].origin - glyphs[at + 1].origin) / size for at in (0, 1))
    return all(abs(step.real) < 0.2 and 0.7 < step.imag < 1.3 for step in steps)


def _turned_down(glyph: Glyph) -> Glyph:
    origin = glyph.origin + (TO_TOP + TO_BASELINE) * glyph.size
    return glyph._replace(origin=origin, width=glyph.size, direction=DOWN)
