"""The title and the paragraphs of a PDF's text layer."""

import re
import statistics
from collections import Counter
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from typing import Any

from kg.errors import InputError
from kg.loaders.files import size_error, size_limit
from kg.loaders.sentences import LOWER_CASE_WORD, Content, clean, join_lines

PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page |p\. ?)?\d+(?: ?(?:/|of) ?\d+)?(?: ?ページ)?[-–— ]*")
MIN_LINE_POINTS = 4


def read_pdf(data: bytes, path: Path) -> Content:
    import pypdfium2  # type: ignore[import-untyped]

    pages = []
    room = limit = size_limit(len(data))
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            title = clean(pdf.get_metadata_value("Title"))
            for page in pdf:
                with closing(page), closing(page.get_textpage()) as text:
                    if (room := room - text.count_chars()) < 0:
                        raise size_error(path, limit)
                    pages.append(_pdf_lines(text))
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise InputError(f"{path}: the PDF is encrypted; save it without a password.") from None
        raise InputError(f"{path}: this is not a readable PDF; export it again.") from None
    pages = _without_margins(pages)
    textless = [number for number, lines in enumerate(pages, 1) if not any(lines)]
    if len(textless) == len(pages):
        raise InputError(f"{path}: the PDF has no text; if it is a scan, run OCR on it first.")
    numbers = [number for number, lines in enumerate(pages, 1) for _ in lines]
    paragraphs = join_lines([line for lines in pages for line in lines], numbers)
    return Content(title, list(paragraphs), textless)


def _pdf_lines(text: Any) -> list[str]:
    """A page's lines, with an empty one wherever the layout leaves a gap."""
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex  # type: ignore[import-untyped]

    lines, heights = [], []
    # PDFium writes U+FFFE in place of a hyphen and the line break after it.
    for match in re.finditer(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?", text.get_text_range()):
        if line := clean(match[0].replace("\ufffe", "-")):
            index = FPDFText_GetCharIndexFromTextIndex(text, match.start())
            lines.append(line)
            heights.append(text.get_charbox(max(index, 0), loose=True)[1])
    drops = [above - below for above, below in pairwise(heights)]
    # Long lines are those inside paragraphs. Vertical writing has no drop, and so no gaps.
    long = 0.8 * max(map(len, lines[:-1]), default=0)
    inside = [drop for line, drop in zip(lines, drops, strict=False) if len(line) >= long]
    usual = statistics.median_low(inside or [0])
    spaced = lines[:1]
    for line, drop in zip(lines[1:], drops, strict=True):
        gap = usual > MIN_LINE_POINTS and drop > 1.3 * usual and not LOWER_CASE_WORD.match(line)
        spaced += ["", line] if gap else [line]
    return spaced


def _without_margins(pages: list[list[str]]) -> list[list[str]]:
    """Page numbers and running heads would land inside a sentence that crosses pages."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    def edges(lines: list[str]) -> list[int]:
        filled = [at for at, line in enumerate(lines) if line]
        return filled[:2] + filled[-2:]

    repeats = Counter(s for lines in pages for s in {shape(lines[at]) for at in edges(lines)})
    kept = []
    for lines in pages:
        margins = set()
        for at in edges(lines):
            line, count = lines[at], repeats[shape(lines[at])]
            if line.endswith((".", "。", "．")):
                # A sentence's last word recurs by chance, and on a slide a sentence is content.
                running = len(lines) > 8 and 2 * count > len(pages)
            else:
                running = count >= min(3, len(pages))
            if PAGE_NUMBER.fullmatch(line) or (running and count > 1):
                margins.add(at)
        body = "\n".join(line for at, line in enumerate(lines) if at not in margins)
        kept.append(body.strip().splitlines())
    return kept
