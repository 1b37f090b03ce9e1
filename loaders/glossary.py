"""A user's glossary: what their own abbreviations and words mean."""

from pathlib import Path
from typing import NamedTuple

from kg.base.names import key
from kg.errors import NoRowsError
from kg.loaders.files import MAX_NAME_LENGTH, line_error, too_long
from kg.loaders.tabular import read_table

MEANINGS = ("english", "japanese", "synset")
ALIASES = {
    "token": ("abbreviation", "abbr", "short", "term", "word", "略語", "物理名"),
    "english": ("meaning", "expansion", "英語"),
    "japanese": ("日本語", "論理名"),
}


class Entry(NamedTuple):
    token: str
    english: str
    japanese: str
    synset: str
    where: str  # opens a message about the entry


def read_glossary(path: str | Path, *, encoding: str | None = None) -> list[Entry]:
    """The rows that give a meaning. Others are skipped, so a list of doubts can be part filled."""
    entries: dict[str, Entry] = {}
    for row in read_table(
        path, ["token"], MEANINGS, aliases=ALIASES, encoding=encoding
    ).to_pylist():
        english, japanese, synset = (row[field] for field in MEANINGS)
        if not (english or japanese or synset):
            continue
        if len(longest := max(row["token"], english, japanese, key=len)) > MAX_NAME_LENGTH:
            raise line_error(path, row["line"], too_long(longest))
        if not japanese and any(letter >= "\u3040" for letter in english):  # under "meaning"
            english, japanese = "", english
        entry = Entry(
            key(row["token"]), english, japanese, synset.lower(), f"{path}, line {row['line']}: "
        )
        if not entry.token:
            raise line_error(path, row["line"], "the token has no letter or digit; fill it in.")
        if entries.setdefault(entry.token, entry)[:4] != entry[:4]:
            problem = f"{row['token']} already has another meaning; keep one, and pin the other."
            raise line_error(path, row["line"], problem)
    if not entries:
        raise NoRowsError(f"{path}: no row has a meaning; fill in english, japanese or synset.")
    return list(entries.values())
