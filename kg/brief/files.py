"""A report as a file, in the format that its suffix names."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import cast

from kg.brief.report import Report
from kg.errors import InputError

# Only the one in use is imported, as their libraries are slow to load.
WRITERS = {".html": "as_html", ".md": "as_markdown", ".docx": "as_word", ".xlsx": "as_excel"}


def writer_for(output: Path) -> Callable[[Report], bytes]:
    if output.suffix.lower() not in WRITERS:
        raise InputError(f"{output}: end the name in {', '.join(WRITERS)}.")
    writer = import_module(f"kg.brief.{WRITERS[output.suffix.lower()]}")
    return cast(Callable[[Report], bytes], writer.content)
