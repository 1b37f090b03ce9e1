"""The title and the paragraphs of a DOCX file."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kg.errors import InputError
from kg.loaders.files import check_archive
from kg.loaders.sentences import (
    ITEM_START,
    PARAGRAPH_START,
    Content,
    Paragraph,
    clean,
    join_lines,
    opening,
)
from kg.loaders.superscripts import raised

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
WORD_MARKS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A text box is stored twice, once as a fallback for old versions of Word.
WORD_NOT_PROSE = {"rt", "del", "moveFrom", "Fallback"}
WORD_STYLES_NOT_PROSE = re.compile(r"toc \d|(source )?code|html preformatted|macro( text)?")
OFF = ("0", "false", "off")

Look = dict[str, str]  # how a run of text is formatted: {"vertAlign": "superscript"}


def read_docx(data: bytes, path: Path) -> Content:
    import docx

    try:
        check_archive(path, data)
        document = docx.Document(io.BytesIO(data))
        # python-docx makes this title up for a file that has no properties.
        title = clean(document.core_properties.title).removeprefix("Word Document")
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        looks = {style.style_id: _look(style.element) for style in document.styles}
        blocks = [
            (styles.get(block.style, ""), "".join(_word_text(block, looks)), _is_numbered(block))
            for block in document.element.body.iter(f"{WORD}p")
            if not any(_name(outer) in WORD_NOT_PROSE for outer in block.iterancestors())
        ]
    except InputError:
        raise
    except Exception as error:  # python-docx passes on whatever its ZIP and XML layers raise
        raise InputError(
            f"{path}: this is not a readable Word document; save it as .docx, without a password."
        ) from error
    paragraphs: list[Paragraph] = []
    for style, text, is_numbered in blocks:
        if style == "title" and not paragraphs and title in ("", clean(text)):
            title = clean(text)
        elif not WORD_STYLES_NOT_PROSE.fullmatch(style):
            paragraphs += opening(join_lines(text.split("\n")), _opens(style, is_numbered))
    return Content(title, paragraphs)


def _is_numbered(block: Any) -> bool:
    """Word counts bullets as numbering too."""
    return block.find(f"{WORD}pPr/{WORD}numPr") is not None


def _opens(style: str, is_numbered: bool) -> str:
    if heading := re.fullmatch(r"heading ([1-6])", style):
        return f"h{heading[1]}"
    return ITEM_START if is_numbered or style.startswith("list") else PARAGRAPH_START


def _word_text(element: Any, looks: dict[str, Look]) -> Iterator[str]:
    """Unlike python-docx's own text, this has tracked insertions, fields and ruby's base."""
    for child in element:
        name = _name(child)
        if name == "t":
            yield child.text or ""
        elif name in WORD_MARKS:
            yield WORD_MARKS[name]
        elif name not in ("p", "pPr") and name not in WORD_NOT_PROSE:
            own = _look(child) if name == "r" else {}
            look = looks.get(own.get("rStyle", ""), {}) | own
            if all(look.get(mark, "off") in OFF for mark in ("strike", "dstrike", "vanish")):
                text = "".join(_word_text(child, looks))
                is_raised = look.get("vertAlign") == "superscript" and text.strip()
                yield raised(text) if is_raised else text


def _look(run_or_style: Any) -> Look:
    marks = run_or_style.iterfind(f"{WORD}rPr/*")
    return {_name(mark): mark.get(f"{WORD}val", "on") for mark in marks}


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
