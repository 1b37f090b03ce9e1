"""Prefixes that are no part of what a name says.

A type prefix gives the kind of value, as the DT of DTOPEN does; it is read as the name's last word.
Any other only marks a table, as the T of T_ORDER and the PS of PS_COST do, and is left out.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kg.base.names import Name
from kg.lexicon.words import lists
from kg.lexicon.words.vocabulary import Vocabulary
from kg.records import Convention
from kg.schemas.decoding import value_words
from kg.schemas.decoding.chunks import Placed

OF_TABLES = {"tb", "tbl", "vw"}
# These say only how a value is stored.
OF_STORAGE = {
    "col",
    "fld",
    "str",
    "int",
    "lng",
    "dbl",
    "bln",
    "txt",
    "num",
    "vc",
    "sz",
    *"bcdfinsv",
}
LONGEST = 3
FEWEST = 3  # a convention holds for at least this many names
MOST, MANY = 0.8, 0.5  # and for this share of a table's columns, or of a schema's
# Two letters that open no English or Japanese word.
UNSPEAKABLE = re.compile("(?![bcfgps]l|[bcdfgptw]r|[cpstw]h|s[ckmnptw]|t[sw]|.y)[^aeiou]{2}")


class Prefix(NamedTuple):
    kind: str  # type or prefix
    letters: str
    meaning: str | None = ""  # None if it is yet to be read from the letters


def find(
    names: Sequence[Name],
    placed: Sequence[Sequence[Placed]],
    words: Vocabulary,
    corrections: Sequence[Convention],
) -> dict[int, Prefix]:
    """The prefix of each name that has one. One that is glued to the rest may yet be misread."""
    spelt = {at: [each.chunk.word for each in name] for at, name in enumerate(placed) if name}
    openings = _Openings(spelt, words)
    tables, columns = [], defaultdict(list)
    for at in spelt:
        if names[at].table == at:
            tables.append(at)
        else:
            columns[names[at].table].append(at)
    found = dict(_of_types(columns, openings))
    found |= _of_columns(columns, openings)
    found |= _of_tables(tables, openings)
    for each in sorted(corrections, key=lambda each: (bool(each.table), len(each.token))):
        for at in spelt if each.kind != "language" else ():
            if each.table.casefold() not in ("", names[names[at].table].text.casefold()):
                continue
            if each.kind == "plain":
                if at in found and found[at].letters == each.token:
                    del found[at]
            elif openings.may_open(at, each.token):
                found[at] = Prefix(each.kind, each.token, each.meaning)
    return found


class _Openings:
    """How each name begins."""

    def __init__(self, spelt: Mapping[int, list[str]], words: Vocabulary) -> None:
        self.spelt = spelt
        # A short first chunk that more letters follow.
        self.short = {
            at: first
            for at, (first, *rest) in spelt.items()
            if rest and rest[0].isalpha() and len(first) <= LONGEST and _is_latin(first)
        }
        firsts = {name[0] for name in spelt.values()}
        starts = sorted({first[:size] for first in firsts for size in range(2, 13)})
        rows = words.find(starts)
        is_word = (rows >= 0) & words.where("kind", "word", "function")[rows]
        self._words = {start for start, known in zip(starts, is_word, strict=True) if known}

    def may_open(self, at: int, letters: str) -> bool:
        first, *rest = self.spelt[at]
        if first == letters:
            return bool(rest)
        return first.startswith(letters) and first.isalpha() and len(first) > len(letters) + 1

    def glued(self, at: int) -> str:
        """The first two letters of a longer chunk, unless a word opens it."""
        first = self.spelt[at][0]
        if len(first) < 4 or not _is_latin(first):
            return ""
        opens_with_word = any(first[:size] in self._words for size in range(4, len(first) + 1))
        return "" if opens_with_word else first[:2]

    def is_meaningless(self, short: str) -> bool:
        is_romaji = len(short) == 3 and short[-1] in "aeiou"
        return len(short) == 1 or not (self.is_word(short) or is_romaji or _is_listed(short))

    def is_word(self, short: str) -> bool:
        return short in self._words


def _of_tables(tables: Sequence[int], openings: _Openings) -> Iterator[tuple[int, Prefix]]:
    shared = _shared([openings.short.get(at, "") for at in tables])
    for at in tables:
        short = openings.short.get(at, "")
        is_shared = short and short == shared and openings.is_meaningless(short)
        if len(short) == 1 or short in OF_TABLES or is_shared:
            yield at, Prefix("prefix", short)


def _of_columns(
    columns: Mapping[int, list[int]], openings: _Openings
) -> Iterator[tuple[int, Prefix]]:
    """Letters that open all the columns of a table."""
    apart = {t: _shared([openings.short.get(at, "") for at in own]) for t, own in columns.items()}
    # Where most tables have letters of their own, CD or CR is such a mark too.
    is_habit = len(set(apart.values()) - {""}) >= max(FEWEST, MANY * len(columns))
    for table, own in columns.items():
        letters, table_name = apart[table], openings.spelt.get(table, [])
        if letters:
            is_initials = letters == "".join(word[0] for word in table_name)
            is_mark = is_initials or openings.is_meaningless(letters)
            if not (is_mark or (is_habit and len(letters) == 2)):
                continue
        else:
            letters = _shared([openings.glued(at) for at in own])
            thirds = {openings.spelt[at][0][2:3] for at in own if openings.glued(at) == letters}
            is_of_table = letters and re.match(".*".join(letters), "".join(table_name))
            if not is_of_table or len(thirds) <= FEWEST:  # or else they share a longer stem
                continue
        yield from ((at, Prefix("prefix", letters)) for at in own if openings.may_open(at, letters))


def _of_types(
    columns: Mapping[int, list[int]], openings: _Openings
) -> Iterator[tuple[int, Prefix]]:
    apart = set(openings.short.values()) - OF_STORAGE
    types = OF_STORAGE | {
        short
        for short in value_words.plain(apart)
        if _is_listed(short) or short not in lists.FUNCTION_WORDS
    }
    marks = types | _readable(apart)
    every = [at for own in columns.values() for at in own]
    distinct = list({tuple(openings.spelt[at]): at for at in every}.values())
    found: dict[int, str] = {}
    for counted, group, share in [
        (distinct, every, MANY),
        *((c, c, MOST) for c in columns.values()),
    ]:
        shorts = [short for at in counted if (short := openings.short.get(at, "")) in types]
        if len(shorts) >= max(FEWEST + 1, share * len(counted)) and len(set(shorts)) >= FEWEST:
            found |= {at: short for at in group if (short := openings.short.get(at, "")) in marks}

    glued = Counter(filter(None, map(openings.glued, distinct)))
    odd = {letters for letters in glued if UNSPEAKABLE.fullmatch(letters)}
    plain = value_words.plain(glued)
    typed, clear = (sum(glued[letters] for letters in group) for group in (plain, plain & odd))
    is_common = typed >= max(FEWEST + 1, MANY * len(distinct)) and clear >= MANY * typed
    if is_common and len(plain & odd) >= FEWEST:
        marks = plain | _readable(odd) | {letters for letters in odd if glued[letters] >= FEWEST}
        for at in every:
            letters = openings.spelt[at][0][:2]
            if letters in marks and openings.may_open(at, letters):
                found.setdefault(at, letters)

    for at, letters in found.items():
        yield at, Prefix("type", letters, "" if letters in OF_STORAGE else None)


def _readable(shorts: set[str]) -> set[str]:
    """Those that open no word, and may be short for a kind of value."""
    odd = set(filter(UNSPEAKABLE.fullmatch, shorts))
    return {short for short, words in value_words.readings(odd).items() if words}


def _shared(openings: Sequence[str]) -> str:
    """The opening that nearly all have, if any."""
    for letters, count in Counter(openings).most_common(1):
        if count >= max(FEWEST, MOST * len(openings)):
            return letters
    return ""


def _is_latin(text: str) -> bool:
    return text.isascii() and text.isalpha()


def _is_listed(short: str) -> bool:
    return short in lists.abbreviations()
