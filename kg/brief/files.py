"""A report as a file, in the format that its suffix names."""

from collections.abc import Callable
from pathlib import Path

from kg.brief import as_excel, as_html, as_markdown, as_word
from kg.brief.report import Report
from kg.errors import InputError

WRITERS = {
    ".html": as_html.content,
    ".md": as_markdown.content,
    ".docx": as_word.content,
    ".xlsx": as_excel.content,
}


def writer_for(output: Path) -> Callable[[Report], bytes]:
    if output.suffix.lower() not in WRITERS:
        raise InputError(f"{output}: end the name in {', '.join(WRITERS)}.")
    return WRITERS[output.suffix.lower()]
