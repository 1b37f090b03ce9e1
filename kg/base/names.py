"""Splitting a table or column name into tokens."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

_TOKEN = regex.compile(
    r"""
      \d+
    | [\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ][\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\p{M}]*
    | (?:\p{Lu}\p{M}*){2,}s(?!\p{Ll})           # a plural acronym: IDs
    | (?:\p{Lu}\p{M}*)+(?!\p{Ll}|\p{M})         # capitals, less one that starts the next word
    | \p{Lu}?[\p{Ll}\p{M}]+
    | [\p{L}\p{M}--\p{Lu}--\p{Ll}]+             # scripts without letter case
    """,
    regex.VERBOSE | regex.VERSION1,
)


class Name(NamedTuple):
    """A table's or a column's name, with what is known about it."""

    key: str
    text: str
    table: int  # the index of its table's name in the list of names; a table's own, for a table
    type: str = ""
    description: str = ""
    edited: tuple[str, ...] = ()  # definitions that a person wrote or verified

    @property
    def known(self) -> tuple[str, ...]:
        """What people say that it means."""
        return self.edited or ((self.description,) if self.description else ())


class Token(NamedTuple):
    word: str  # folded: lower case, full-width letters made plain
    start: int
    stop: int


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


@lru_cache(maxsize=1 << 17)
def split(name: str) -> tuple[Token, ...]:
    """Cut at separators, at changes of case or script, and around digits."""
    return tuple(Token(fold(match[0]), *match.span()) for match in _TOKEN.finditer(name))


def key(text: str) -> str:
    """A token as glossaries and pins match it: folded, with no separators."""
    return "".join(token.word for token in split(text))


def place(table: str, column: str) -> tuple[str, str]:
    """A column as decisions match it; a newer dump may write it in another letter case."""
    return fold(table), fold(column)
