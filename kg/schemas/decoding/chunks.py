"""Chunks: the parts of a name that separators, case and digits already tell apart."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kg.base.names import Token, split
from kg.schemas.decoding.given import Span, recut

ORDINAL = re.compile(r"\d*(?:1st|2nd|3rd|\dth)")


class Chunk(NamedTuple):
    word: str  # folded
    cuts: tuple[int, ...]  # where its letter case hints at a boundary, without settling one
    is_prefix: bool = False
    is_held: bool = False  # the user has said what it means, so it is one token
    glued_before: bool = False  # it was cut from a held chunk, and the name shows no boundary there
    glued_after: bool = False


class Placed(NamedTuple):
    chunk: Chunk
    start: int
    stop: int


def chunks(name: str) -> list[Placed]:
    """Neighbouring tokens are joined where they spell an ordinal, or their boundary is in doubt."""
    tokens, placed, at = split(name), [], 0
    while at < len(tokens):
        word, start, stop = tokens[at]
        cuts: tuple[int, ...] = ()
        size = 1
        if at + 1 < len(tokens):
            after = tokens[at + 1]
            if ORDINAL.fullmatch(word + after.word):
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
        chunk = Chunk(token.word, cuts, False, is_held, at not in marked, at + size not in marked)
        after.append(Placed(chunk if is_held else before.get(token, chunk), *token[1:]))
        at += size
    return after
