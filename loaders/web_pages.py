"""The title and the paragraphs of Markdown and HTML."""

import re
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import InputError
from kg.loaders.files import decode
from kg.loaders.sentences import (
    ATTRIBUTES,
    ITEM_START,
    JAPANESE,
    PARAGRAPH_START,
    Content,
    Paragraph,
    clean,
    join_lines,
    opening,
)
from kg.loaders.superscripts import LOWER, RAISE

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:|#)(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
NOT_PROSE = (
    "script, style, noscript, template, nav, pre, svg, annotation, rt, rp, del, s, button, select, "
    "textarea, iframe, audio, video, title, sup:has(a), body > footer, datalist, "
    "[hidden]:not([hidden=until-found]), dialog:not([open]), .sr-only, .visually-hidden, "
    "[role=navigation], [role=search], [role=contentinfo], [role=doc-noteref]"
)
BLOCKS = re.compile(
    "address|article|aside|blockquote|caption|center|d[dlt]|details|dialog|div|fieldset|figcaption"
    "|figure|footer|form|h[1-6r]|header|legend|li|main|[ou]l|p|pre|section|summary|table|t[dhr]"
)
JAPANESE_WRAP = re.compile(rf"(?<=[{JAPANESE}])[ \t]*\n\s*(?=[{JAPANESE}])")
# Unicode keeps these characters for programs' own use. Here they mark the structure in the text.
STRUCTURE, BOLD_START, BOLD_STOP = "\ufde0", "\ufde1", "\ufde2"
OPENS = {"li": ITEM_START} | {f"h{level}": f"h{level}" for level in range(1, 7)}
MARKS = {STRUCTURE + opens: opens for opens in (PARAGRAPH_START, *OPENS.values())}
# Bold words that open a block and are no part of its first sentence: **Warning** Heat causes…
BOLD_LABEL = re.compile(
    rf"\s*{BOLD_START}([^{BOLD_STOP}]{{0,60}}[^\W\d]){BOLD_STOP}\s+(?=[A-Z][a-z ]|[こそァ-ヿ㐀-鿿])"
)
NO_BOLD = str.maketrans("", "", BOLD_START + BOLD_STOP)
MAX_MARKDOWN_DEPTH, MAX_HTML_DEPTH = 100, 5000
CONTAINER = re.compile(rb"<(/?)(?:div|[ou]l|section|blockquote|table)\b", re.IGNORECASE)


def read_markdown(data: bytes, path: Path, encoding: str | None) -> Content:
    from markdown_it import MarkdownIt
    from selectolax.lexbor import LexborHTMLParser

    text, title = decode(data, path, encoding), ""
    if front := FRONT_MATTER.match(text):
        text = text[front.end() :]
        if field := re.search(r"(?m)^title:(.*)", front[1]):
            title = clean(field[1]).strip("\"'")
    options = {"maxNesting": MAX_MARKDOWN_DEPTH + 2}  # past this it drops text without a word
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    tokens = parser.parse(ATTRIBUTES.sub("", text))
    _check_depth(path, (token.level for token in tokens), MAX_MARKDOWN_DEPTH)
    return _web_page(LexborHTMLParser(parser.renderer.render(tokens, parser.options, {})), title)


def read_html(data: bytes, path: Path, encoding: str | None) -> Content:
    from selectolax.lexbor import LexborHTMLParser

    # The parser's time grows with the square of the depth.
    steps = (-1 if closes else 1 for closes in CONTAINER.findall(data))
    _check_depth(path, accumulate(steps), MAX_HTML_DEPTH)
    tree = LexborHTMLParser(decode(data, path, encoding) if encoding else data, encoding=True)
    title = tree.css_first("title:not(svg *)")
    content = _web_page(tree, clean(title.text()) if title else "")
    if any("\ufffd" in paragraph.text for paragraph in content.paragraphs):
        decode(data, path, encoding)  # the parser hides the bad bytes that this reports
    return content


def _check_depth(path: Path, depths: Iterable[int], limit: int) -> None:
    if any(depth > limit for depth in depths):
        raise InputError(f"{path}: its blocks are nested more than {limit:,} deep; flatten them.")


def _web_page(tree: LexborHTMLParser, title: str) -> Content:
    from kg.loaders.page_styles import styles_of

    if tree.body is None:
        return Content(title, [])
    styles = styles_of(tree)
    styles.pop(tree.body.mem_id, None)  # a page may hide itself until its scripts have run
    skipped = {node.mem_id for node in tree.css(NOT_PROSE)}
    paragraphs = _paragraphs(tree.body, skipped, styles)
    if paragraphs and (heading := tree.css_first("h1")):
        first = paragraphs[0].text
        if _paragraphs(heading, skipped, styles) == paragraphs[:1] and title in ("", first):
            return Content(first, paragraphs[1:])
    return Content(title, paragraphs)


def _paragraphs(
    root: LexborNode, skipped: set[int], styles: dict[int, dict[str, str]]
) -> list[Paragraph]:
    pieces = []
    # A stack, as unclosed tags nest deeper than Python recurses.
    stack: list[LexborNode | str] = [root]
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node.is_text_node:
            pieces.append(node.text_content or "")
        elif node.tag == "br":
            pieces.append("\u2028")
        elif not _is_hidden(style := styles.get(node.mem_id, {})):
            before, after = _edges(node.tag or "", style)
            inside = () if node.mem_id in skipped else node.iter(include_text=True)
            stack += [after, *reversed([*inside]), before]
    paragraphs, opens = [], PARAGRAPH_START
    for block in "".join(pieces).split("\u2029"):
        if block in MARKS:
            opens = MARKS[block]
        elif found := _lines(block):
            paragraphs += opening(found, opens)
            if opens != PARAGRAPH_START:
                opens = ""  # an item may have more blocks
    return paragraphs


def _lines(block: str) -> list[Paragraph]:
    label = BOLD_LABEL.match(block)
    parts = [label[1], block[label.end() :]] if label else [block]
    texts = [JAPANESE_WRAP.sub("", part.translate(NO_BOLD)) for part in parts]
    return [each for text in texts if text.strip() for each in join_lines(text.split("\u2028"))]


def _is_hidden(style: dict[str, str]) -> bool:
    return style.get("display") == "none" or style.get("visibility") in ("hidden", "collapse")


def _edges(tag: str, style: dict[str, str]) -> tuple[str, str]:
    """What stands for the start and for the end of an element in the text."""
    display = style.get("display", "")
    if tag == "sup" or style.get("vertical-align") == "super":
        return RAISE, LOWER
    if tag in ("b", "strong") and not display:
        return BOLD_START, BOLD_STOP
    if tag == "li" or (tag in OPENS and not display.startswith("inline")):
        return f"\u2029{STRUCTURE}{OPENS[tag]}\u2029", f"\u2029{STRUCTURE}{PARAGRAPH_START}\u2029"
    # The items of a list and the cells of a table stay apart, even side by side.
    if display.startswith(("inline", "contents")) and tag not in ("dt", "dd", "td", "th"):
        return ("", "") if display == "inline" or not BLOCKS.fullmatch(tag) else (" ", " ")
    is_block = BLOCKS.fullmatch(tag) or display in ("block", "list-item", "flex", "grid")
    return ("\u2029", "\u2029") if is_block else ("", "")
