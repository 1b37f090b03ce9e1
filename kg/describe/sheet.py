"""Exported sentences that people edited: which ones they changed."""

import re
import zlib
from pathlib import Path
from typing import NamedTuple

from kg.base.escaping import unguarded
from kg.base.names import place
from kg.loaders.dictionary import ALIASES, plain
from kg.loaders.files import line_error
from kg.loaders.tabular import read_table
from kg.schemas.dictionary.labels import JAPANESE

_STAMP = re.compile("(en|ja)-[0-9a-f]{8}")


class Change(NamedTuple):
    line: int
    table: str
    column: str  # empty: the table itself
    language: str
    text: str  # empty: back to kg's own sentence


def stamp(table: str, column: str, language: str, text: str) -> str:
    """A record of a sentence as kg wrote it, by which a later change shows."""
    parts = (*place(plain(table), plain(column)), plain(text))
    return f"{language[:2]}-{zlib.crc32('\n'.join(parts).encode()):08x}"


def read_changes(path: str | Path, encoding: str | None = None) -> list[Change]:
    """A row with no stamp is a person's own."""
    required, optional = ["table", "column", "sentence"], ["basis", "stamp"]
    changes = []
    for row in read_table(path, required, optional, aliases=ALIASES, encoding=encoding).to_pylist():
        line, stamped = int(row["line"]), row["stamp"].lower()
        table, column, text = (unguarded(row[field]) for field in required)
        if stamped and not _STAMP.fullmatch(stamped):
            raise line_error(path, line, "the stamp was altered; put it back.")
        if row["basis"] and not stamped:
            raise line_error(
                path,
                line,
                "the row has no stamp, so kg cannot tell an edit from its own sentence; "
                "keep only the rows that you edited, and delete the column basis.",
            )
        is_japanese = stamped.startswith("ja") if stamped else JAPANESE.search(text)
        language = "japanese" if is_japanese else "english"
        if stamped != stamp(table, column, language, text) and (stamped or text):
            changes.append(Change(line, table, column, language, plain(text)))
    return changes
