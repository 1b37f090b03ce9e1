"""Chunks: the parts of a name that separators, case and digits already tell apart."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kg.base.names import Token, split
from kg.lexicon.words import lists, rare
from kg.schemas.decoding.given import Span, recut

ORDINAL = re.compile(r"\d*(?:1st|2nd|3rd|\dth)")

FAMILIAR = 2e-6  # the frequency from which a word such as CO2 outweighs the abbreviation in it
_WITH_DIGIT = re.compile(r"(?<![^\W_])([a-z]+)\d[a-z]?(?![^\W_])")


class Chunk(NamedTuple):
    word: str  # folded
    cuts: tuple[int, ...]  # where its letter case hints at a boundary, without settling one
    prefix: int = 0  # this many of its letters are a prefix; if they are not all, they only may be
    is_held: bool = False  # the user has said what it means, so it is one token
    glued_before: bool = False  # it was cut from a held chunk, and the name shows no boundary there
    glued_after: bool = False


class Placed(NamedTuple):
    chunk: Chunk
    start: int
    stop: int


def chunked(names: Sequence[str]) -> list[list[Placed]]:
    whole = _words_with_digits(names)
    distinct = {name: _chunks(name, whole) for name in set(names)}
    return [list(distinct[name]) for name in names]


def _words_with_digits(names: Sequence[str]) -> set[str]:
    """Such as MP3 and B2B, unless the schema counts with the same letters, as in CH1 and CH2."""
    by_letters = defaultdict(set)
    for match in _WITH_DIGIT.finditer(" ".join(set(names)).lower()):
        by_letters[match[1]].add(match[0])
    frequency = rare.with_digits()
    return {
        word
        for letters, words in by_letters.items()
        if words <= frequency.keys()
        for word in words
        if frequency[word] >= FAMILIAR or not lists.abbreviations().get(letters)
    }


def _chunks(name: str, whole: set[str]) -> list[Placed]:
    """Neighbouring tokens are joined where they spell one word, or their boundary is in doubt."""
    tokens, placed, at = split(name), [], 0
    while at < len(tokens):
        word, start, stop = tokens[at]
        cuts: tuple[int, ...] = ()
        size = 1
        if at + 1 < len(tokens):
            after = tokens[at + 1]
            three = name[start : tokens[min(at + 2, len(tokens) - 1)].stop].lower()
            if at + 2 < len(tokens) and three in whole:
                word, size = three, 3
            elif ORDINAL.fullmatch(word + after.word) or name[start : after.stop].lower() in whole:
                word, size = word + after.word, 2
            elif (  # HTMLPage is HTML Page, but PLANscore is PLAN score.
                after.start == stop
                and name[start:stop].isupper()
                and after.word.isalpha()
                and name[after.start : after.stop].istitle()
            ):
                word, cuts, size = word + after.word, (len(word), len(word) + 1), 2
        placed.append(Placed(Chunk(word, cuts), start, tokens[at + size - 1].stop))
        at += size
    return placed


def holding(placed: list[Placed], held: Sequence[Span]) -> list[Placed]:
    """A name's chunks, cut and joined so that each span is a chunk of its own."""
    if not held:
        return placed
    before = {Token(chunk.word, start, stop): chunk for chunk, start, stop in placed}
    marked, at = {0}, 0
    for chunk in before.values():
        marked.update(at + cut for cut in (*chunk.cuts, len(chunk.word)))
        at += len(chunk.word)
    after, at = [], 0
    for token, is_held in recut(list(before), held):
        size = len(token.word)
        cuts = tuple(cut for cut in range(1, size) if at + cut in marked)
        prefix = placed[0].chunk.prefix if not at and not is_held else 0
        prefix = prefix if prefix <= size else 0
        chunk = Chunk(token.word, cuts, prefix, is_held, at not in marked, at + size not in marked)
        after.append(Placed(chunk if is_held else before.get(token, chunk), *token[1:]))
        at += size
    return after
