"""A dictionary that people edited: which cells they changed after it was exported."""

import re
import unicodedata
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from kg.base.escaping import in_xml, printable, unguarded
from kg.base.names import fold, place
from kg.errors import NoRowsError
from kg.loaders.files import excerpt, line_error, read_bytes
from kg.loaders.tabular import Headings, read_grids, read_table

LANGUAGES = ("english", "japanese")
LONGEST = 1000  # characters in a definition
ALIASES = {
    "table": ("テーブル", "テーブル名"),
    "column": ("カラム", "カラム名", "列名", "物理名"),
    "english": ("英語",),
    "japanese": ("日本語", "論理名"),
    "verified": ("確認", "確認済", "確認済み"),
}
# What the column `verified` says, and the languages that it vouches for.
MARKS = {"": (), "yes": LANGUAGES, "english": ("english",), "japanese": ("japanese",)}
SPELLINGS = {
    spelling: mark
    for mark, spellings in {
        "yes": "yes y x true 1 ok verified both ○ 〇 ◯ ✓ ✔ はい 済 済み 確認済 確認済み",
        "": "no n false 0 ng × ✕ ✗ いいえ 未 未確認",
        "english": "english en 英語",
        "japanese": "japanese ja 日本語",
    }.items()
    for spelling in spellings.split()
}
STAMPED = (*LANGUAGES, "description")
_STAMP = re.compile("k([0-3])" + "([0-9a-f]{8})" * len(STAMPED))
# What a spreadsheet makes of "01", "true" or "march 1" when it opens a CSV file.
_CONVERTED = re.compile(
    r"-?\d[-\d.,/: ]*|TRUE|FALSE|(\d+-)?[A-Z][a-z]{2}-\d+|\d+-[A-Z][a-z]{2}|\d+[年月]\d[\d月日]+"
)


class Row(NamedTuple):
    where: str  # opens a message about the row
    table: str
    column: str  # empty: the table itself
    texts: Mapping[str, str]  # by language, of the columns that the file has
    verified: tuple[str, ...] | None  # None: the mark is as it was exported, or there is none
    vouched: tuple[str, ...]  # the languages that the mark covers, old or new
    changed: frozenset[str] | None  # which of STAMPED differ from the export; None: no stamp
    confidence: str


def stamp(table: str, column: str, verified: str, *texts: str) -> str:
    """A record of a row as it is exported: its mark, and a checksum of each of STAMPED."""
    checksums = "".join(_checksum(table, column, text) for text in texts)
    return f"k{list(MARKS).index(verified)}{checksums}"


def mark(languages: tuple[str, ...]) -> str:
    return next(text for text, covered in MARKS.items() if set(covered) == set(languages))


def plain(text: str) -> str:
    """The same before and after a trip through a spreadsheet."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", in_xml(printable(text)))
    return " ".join(text.split())


def read_dictionary(path: str | Path, *, encoding: str | None = None) -> list[Row]:
    optional = [*STAMPED, "verified", "stamp", "confidence"]
    rows = read_table(path, ["table", "column"], optional, aliases=ALIASES, encoding=encoding)
    headed = _headed(path, encoding, optional)
    if headed.isdisjoint(LANGUAGES):
        raise NoRowsError(
            f"{path}: no column is headed english or japanese; "
            "start from `kg dictionary NAME --output FILE`."
        )
    return [_row(path, row, headed) for row in rows.to_pylist()]


def _headed(path: str | Path, encoding: str | None, fields: list[str]) -> set[str]:
    """An emptied cell takes an edit back, so a column that was deleted must not look empty."""
    headings = Headings({f: [f, *ALIASES.get(f, ())] for f in ("table", "column", *fields)})
    for grid in read_grids(read_bytes(path), path, encoding):
        if (start := headings.find(grid, ["table", "column"])) is not None:
            return set(headings.positions(grid.head[start]))
    return set()


def _row(path: str | Path, cells: dict[str, str], headed: set[str]) -> Row:
    line = int(cells["line"])
    table, column = unguarded(cells["table"]), unguarded(cells["column"])
    texts = {field: plain(unguarded(cells[field])) for field in STAMPED if field in headed}
    if not table or (cells["stamp"] and not column):
        raise line_error(path, line, f"the {'column' if table else 'table'} is empty; fill it in.")
    written = fold(cells["verified"]).replace("\ufe0f", "")
    if written and written not in SPELLINGS:
        problem = f"verified is '{excerpt(cells['verified'])}'; write yes, no, english or japanese."
        raise line_error(path, line, problem)
    vouched = MARKS[SPELLINGS.get(written, "")]
    is_new, changed = bool(written), None
    if cells["stamp"]:
        if not (found := _STAMP.fullmatch(cells["stamp"].lower())):
            raise line_error(path, line, "the stamp was altered; put it back, or empty the cell.")
        exported = dict(zip(STAMPED, found.groups()[1:], strict=True))
        differing = {f for f in texts if _checksum(table, column, texts[f]) != exported[f]}
        converted = {field for field in differing if _CONVERTED.fullmatch(texts[field])}
        texts = {field: text for field, text in texts.items() if field not in converted}
        changed = frozenset(differing - converted)
        was = list(MARKS.values())[int(found[1])]
        is_new = "verified" in headed and (vouched != was or (is_new and not vouched))
    texts.pop("description", None)
    for language, text in texts.items():
        if len(text) > LONGEST and (changed is None or language in changed):
            problem = f"{language} has more than {LONGEST:,} characters; shorten it."
            raise line_error(path, line, problem)
    where, verified = f"{path}, line {line}: ", vouched if is_new else None
    return Row(where, table, column, texts, verified, vouched, changed, cells["confidence"])


def _checksum(table: str, column: str, text: str) -> str:
    parts = (*place(plain(table), plain(column)), plain(text))
    return f"{zlib.crc32('\n'.join(parts).encode()):08x}"
