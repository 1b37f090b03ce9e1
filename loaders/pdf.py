"""The title and the paragraphs of a PDF's text layer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from pdfminer.pdfdocument import PDFEncryptionError

from kg.errors import InputError
from kg.loaders.files import size_error, size_limit
from kg.loaders.pdf_glyphs import UNKNOWN, open_pdf, pages_of, title_of
from kg.loaders.pdf_lines import STOP, Line, lines_by_direction, rows_of
from kg.loaders.sentences import (
    ENDED,
    JAPANESE_CHARACTER,
    LOWER_CASE_WORD,
    UNFINISHED,
    Content,
    Paragraph,
    join_lines,
)
from kg.loaders.superscripts import RAISE, without_citations

PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page |p\. ?)?\d+(?: ?(?:/|of) ?\d+)?(?: ?ページ)?[-–— ]*")
CAPTION_OR_NOTE = re.compile(
    rf"(?i:fig\.|figure|table) ?\d+(?:[.:]| [A-Z])|[図表] ?\d+[ .．:：]|[{RAISE}*∗†‡※]"
)
MAX_ASIDES = 200  # blocks between the two parts of a paragraph

Page = dict[int, list[Line]]  # by the direction of the writing


class Block(NamedTuple):
    """Lines of one size, one right below another."""

    lines: list[Line]
    page: int
    direction: int
    in_margin: bool  # a single line at the top or the bottom of its page


def read_pdf(data: bytes, path: Path) -> Content:
    title, pages = _read(data, path)
    pages = _without_running_heads(pages)
    textless = [number for number, page in enumerate(pages, 1) if not any(page.values())]
    if len(textless) == len(pages):
        raise InputError(f"{path}: the PDF has no text; if it is a scan, run OCR on it first.")
    blocks = [
        block
        for number, page in enumerate(pages, 1)
        for direction, lines in page.items()
        for block in _blocks(lines, number, direction)
    ]
    return Content(title, [p for chain in _chains(blocks) for p in _paragraphs(chain)], textless)


def _read(data: bytes, path: Path) -> tuple[str, list[Page]]:
    pages = []
    room = limit = size_limit(len(data))
    try:
        document = open_pdf(data)
        for glyphs in pages_of(document):
            if (room := room - len(glyphs)) < 0:
                raise size_error(path, limit)
            # A font need not say which letters its glyphs are. Such a page is as good as a scan.
            is_legible = 2 * sum(glyph.text == UNKNOWN for glyph in glyphs) < len(glyphs)
            pages.append(lines_by_direction(glyphs) if is_legible else {})
        return title_of(document), pages
    except InputError, MemoryError:
        raise
    except PDFEncryptionError:
        raise InputError(f"{path}: the PDF is encrypted; save it without a password.") from None
    except Exception as error:  # pdfminer.six raises errors of any type on a damaged file
        raise InputError(f"{path}: this is not a readable PDF; export it again.") from error


def _without_running_heads(pages: list[Page]) -> list[Page]:
    """Leaves out page numbers, and what recurs in the two outer rows of several pages."""
    outer = [_outer_lines(page) for page in pages]
    repeats = Counter(shape for lines in outer for shape in set(map(_shape, lines)))
    running = set()
    for page, lines in zip(pages, outer, strict=True):
        numbered = [line.baseline for line in lines if PAGE_NUMBER.fullmatch(line.text)]
        for line, stands_apart in lines.items():
            count = repeats[_shape(line)]
            is_usual = 2 * count > len(pages)
            if not stands_apart:
                is_head = is_usual and count > 2
            elif any(abs(line.baseline - baseline) < 2 for baseline in numbered):
                is_head = True
            elif line.text.endswith((".", "。", "．")):  # on a slide, a sentence is content
                is_head = is_usual and sum(map(len, page.values())) > 8
            else:
                is_head = count >= min(3, len(pages))
            if is_head and count > 1:
                running.add(_shape(line))
    kept = []
    for page, lines in zip(pages, outer, strict=True):
        heads = {x for x in lines if _shape(x) in running or PAGE_NUMBER.fullmatch(x.text)}
        kept.append({way: [x for x in own if x not in heads] for way, own in page.items()})
    return kept


def _shape(line: Line) -> tuple[str, int]:
    return re.sub(r"[\d ]+", "", line.text), round(line.size)


def _outer_lines(page: Page) -> dict[Line, bool]:
    """The lines of the first two and the last two rows, and whether each is apart from the rest."""
    outer: dict[Line, bool] = {}
    for lines in page.values():
        rows = rows_of(lines)
        own = {line for row in rows[:2] + rows[-2:] for line in row}
        for group in _groups(lines):
            outer |= dict.fromkeys(own.intersection(group), own.issuperset(group))
    return outer


def _blocks(lines: list[Line], page: int, direction: int) -> Iterator[Block]:
    rows = rows_of(lines)
    outer = {line for row in rows[:1] + rows[-1:] for line in row}
    for group in _groups(lines):
        yield Block(group, page, direction, len(group) == 1 and group[0] in outer)


def _groups(lines: list[Line]) -> list[list[Line]]:
    # The spacing within paragraphs is the smallest that follows a good share of the long lines.
    drops = defaultdict(list)
    for above, below in pairwise(lines):
        if above.is_wide and below.is_right_below(above):
            drops[round(above.size)].append(below.baseline - above.baseline)
    usual = {size: sorted(each)[len(each) // 4] for size, each in drops.items()}
    groups = [[line] for line in lines[:1]]
    for above, line in pairwise(lines):
        spacing = usual.get(round(above.size), 1.3 * above.size)
        is_near = line.baseline - above.baseline <= 1.3 * spacing
        is_heading = len(groups[-1]) == 1 and above.fonts.isdisjoint(line.fonts)
        goes_on = LOWER_CASE_WORD.match(line.text) or (is_near and not is_heading)
        if goes_on and line.is_right_below(above):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _chains(blocks: list[Block]) -> Iterator[list[Block]]:
    """Each block with those that go on with its text. What stood between them comes after."""
    taken = set()
    for start in range(len(blocks)):
        chain = []
        at: int | None = start
        while at is not None and at not in taken:
            taken.add(at)
            chain.append(blocks[at])
            ahead = range(at + 1, min(at + MAX_ASIDES, len(blocks)))
            at = _continuation(blocks[at], {n: blocks[n] for n in ahead if n not in taken})
        if chain:
            yield chain


def _continuation(block: Block, ahead: dict[int, Block]) -> int | None:
    """Where a sentence goes on that the end of a column or page has cut."""
    last = block.lines[-1]
    text = without_citations(last.text).rstrip()
    is_unfinished = UNFINISHED.search(text[-10:])
    is_full = last.is_wide and last.right > _right_edge(block) - 6 * last.size
    if ENDED.search(text[-20:]) or text.endswith(":") or not (is_full or is_unfinished):
        return None
    is_prose = is_unfinished or any(STOP.search(line.text) for line in block.lines)
    near = {
        at: other
        for at, other in ahead.items()
        if other.direction == block.direction and other.page <= block.page + 2
    }
    # The next line may simply have been drawn later, after something else.
    for at, other in list(near.items())[1:] if is_prose else []:
        is_close = other.lines[0].baseline - last.baseline < 1.8 * last.size
        if other.page == block.page and is_close and other.lines[0].is_right_below(last):
            return at
    for at, other in near.items():
        first = other.lines[0]
        if _is_head(other) or CAPTION_OR_NOTE.match(first.text):
            continue
        if not first.has_size_of(last):
            if first.size > last.size and not is_prose:  # a heading, after a table or a list
                break
        elif LOWER_CASE_WORD.match(first.text):
            return at
        elif len(other.lines) > 1 or ENDED.search(first.text) or _is_running_text(first):
            is_elsewhere = other.page > block.page or first.baseline < last.baseline
            return at if is_elsewhere and (is_prose or len(block.lines) > 1) else None
    return None


def _is_running_text(line: Line) -> bool:
    text = without_citations(line.text)
    return bool(
        re.search(r"[a-z]{4}\. [A-Z]|[。、]|[.!?．]$", text) or UNFINISHED.search(text[-10:])
    )


def _is_head(block: Block) -> bool:
    """A running head or foot that occurs too seldom to be known as one."""
    return block.in_margin and not _is_running_text(block.lines[0])


def _right_edge(block: Block) -> float:
    return max(line.right for line in block.lines)


def _paragraphs(chain: list[Block]) -> Iterator[Paragraph]:
    placed = [(line, block) for block in chain for line in block.lines]
    edges = {id(block): _right_edge(block) for block in chain}
    full, cut = set(), set()
    for at, ((line, block), (following, its_block)) in enumerate(pairwise(placed)):
        word = following.text.partition(" ")[0]
        letters = 2 if JAPANESE_CHARACTER.match(word) else len(word) + 1
        needed = letters * (following.right - following.left) / len(following.text)
        if its_block is not block:
            cut.add(at)
        elif line.is_wide and line.right + needed > edges[id(block)]:
            full.add(at)
    # The longest line of any block looks full, be it a heading or an item of a list.
    is_prose = len(full) > 1 and any(STOP.search(line.text) for line, _ in placed)
    wrapped = cut | full if is_prose else cut
    return join_lines([line.text for line, _ in placed], [b.page for _, b in placed], wrapped)
