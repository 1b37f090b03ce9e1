"""The arcs of a schema's distinct chunks: each reading of each piece of each chunk."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from kg.base.arrays import Bools, Ints, members, offsets_of
from kg.base.names import Name
from kg.lexicon.words import lists, rare, readings
from kg.lexicon.words.readings import Readings, Style, readings_of
from kg.lexicon.words.vocabulary import Vocabulary
from kg.schemas.decoding import clues
from kg.schemas.decoding.chunks import ORDINAL, Chunk, Placed

LONGEST_PIECE, LONGEST_UNKNOWN_PIECE = 24, 4
LONGEST_CHUNK = 128  # no database allows a longer name; such a chunk is left whole
UNKNOWN_LETTER = -2.9
PREFIX = "^"  # marks a piece as a system prefix, which then matches no word
PHRASE_PRIOR = -9.0
ENTITY = 4.0  # log odds for the initials of a table's name
ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


class Arcs(NamedTuple):
    chunk: Ints  # ascending
    start: Ints
    stop: Ints
    glued: Ints  # 1 if the next word follows with no sign of a boundary
    whole: Ints  # 1 if both its ends are marked
    reading: Readings

    def take(self, rows: Ints) -> Arcs:
        return Arcs._make([*(column[rows] for column in self[:5]), self.reading.take(rows)])


class Built(NamedTuple):
    arcs: Arcs
    words: Vocabulary
    pieces: list[str]
    given: dict[tuple[str, str], int]  # the word of each given (token, meaning)
    own: Ints  # the words that the schema spells out, in a name or a comment


def build(
    chunks: Sequence[Chunk],
    names: Sequence[Name],
    placed: Sequence[Sequence[Placed]],
    words: Vocabulary,
    described: Ints,
    given: Sequence[tuple[str, str]],
    entities: Sequence[Sequence[str]],
) -> Built:
    """`entities` are the words of each table's name, as far as they are known."""
    number: dict[str, int] = {}
    spans = [
        (at, start, stop, number.setdefault(text, len(number)), glued, whole)
        for at, each in enumerate(chunks)
        for start, stop, text, glued, whole in _pieces(each)
    ]
    chunk, start, stop, piece, glued, whole = np.array(spans, np.int64).T
    pieces, is_whole = list(number), np.bincount(piece, whole) > 0

    words = words.favouring(described)
    own = words.find([pieces[at] for at in np.flatnonzero(is_whole)])
    own = np.append(own[own >= 0], described)
    own = np.append(own, words.singular[own])
    plain = own[words.where("kind", "word", "function", "name")[own]]
    initials = clues.phrases(names, placed, set(words.table["text"].take(plain).to_pylist()))

    extra = _Extra(words)
    listed = [meaning for meanings in lists.abbreviations().values() for meaning in meanings]
    extra.know([*listed, *(meaning for _, meaning in given)])
    parts = [
        _initials(number, is_whole, initials, extra),
        _entity_initials(number, entities, extra),
        _rare(pieces, is_whole, words, extra),
        *_literal(pieces, is_whole, extra),
        _by_hand(number, [(*each, 0.0) for each in given], Style.GIVEN, extra),
    ]
    words = extra.vocabulary()
    prior = words.favouring(own[words.where("kind", "word", "name")[own]]).prior
    found = readings.joined([readings.find(pa.array(pieces), is_whole, words, prior), *parts])
    # A common abbreviation is never left unexplained.
    explained = np.isin(found.piece, found.piece[found.style == Style.LISTED])
    unexplained = words.where("kind", "acronym", "unknown")[found.word]
    rows = np.flatnonzero(~(explained & unexplained) | (found.style == Style.GIVEN))
    found = found.take(rows[np.argsort(found.piece[rows], kind="stable")])

    span, row = members(offsets_of(np.bincount(found.piece, minlength=len(pieces))), piece)
    arcs = Arcs(chunk[span], start[span], stop[span], glued[span], whole[span], found.take(row))
    style, inner = arcs.reading.style, arcs.whole == 0
    weak_initials = (style == Style.INITIALS) & (arcs.reading.chance < ENTITY)
    arcs = arcs.take(np.flatnonzero(~(inner & weak_initials)))
    return Built(arcs, words, pieces, {each: extra.row[each[1]] for each in given}, own)


class _Extra:
    """The words that only this schema has: phrases, numbers, unknown pieces."""

    def __init__(self, words: Vocabulary) -> None:
        self._words = words
        self._rows: list[dict[str, Any]] = []
        self._prior: list[float] = []
        self.row: dict[str, int] = {}

    def know(self, texts: Sequence[str]) -> None:
        """Give each text a row, which is the vocabulary's if it has one."""
        for text, row in zip(texts, self._words.find(texts).tolist(), strict=True):
            if text not in self.row:
                self.row[text] = row if row >= 0 else self.add(text, "word", PHRASE_PRIOR)

    def add(self, text: str, kind: str, prior: float) -> int:
        self._rows.append({"language": "en", "text": text, "english": text, "kind": kind})
        self._prior.append(prior)
        return len(self._words) + len(self._rows) - 1

    def vocabulary(self) -> Vocabulary:
        return self._words.extended(self._rows, np.array(self._prior))


def _pieces(chunk: Chunk) -> Iterator[tuple[int, int, str, bool, bool]]:
    """Each span, with its text, whether it is glued to the next, and whether it is whole."""
    word, size = chunk.word, len(chunk.word)
    if chunk.prefix:
        yield 0, chunk.prefix, PREFIX + word[: chunk.prefix], False, True
    if chunk.prefix == size:
        return
    if chunk.is_held or not word.isalpha() or size > LONGEST_CHUNK:
        yield 0, size, word, chunk.glued_after, True
        return
    starts = chunk.cuts if chunk.glued_before else (0, *chunk.cuts)
    stops = chunk.cuts if chunk.glued_after else (*chunk.cuts, size)
    parts = [
        (start, stop)
        for start in range(size)
        for stop in range(start + 1, min(start + LONGEST_PIECE, size - (start == 0)) + 1)
    ]
    for start, stop in [(0, size), *parts]:
        yield start, stop, word[start:stop], stop not in stops, start in starts and stop in stops


def _initials(
    number: Mapping[str, int], is_whole: Bools, initials: Mapping[str, Counter[str]], extra: _Extra
) -> Readings:
    rows = [
        (letters, phrase, min(float(np.log(count)), ENTITY - 1))
        for letters, phrases in initials.items()
        if letters in number and is_whole[number[letters]]
        for phrase, count in phrases.most_common(5)
    ]
    extra.know([phrase for _, phrase, _ in rows])
    return _by_hand(number, rows, Style.INITIALS, extra)


def _entity_initials(
    number: Mapping[str, int], entities: Sequence[Sequence[str]], extra: _Extra
) -> Readings:
    """A table's initials, which keys use even glued: POID in purchase_order."""
    phrases = sorted({" ".join(words) for words in entities if len(words) > 1})
    rows = [("".join(w[0] for w in phrase.split()), phrase, ENTITY) for phrase in phrases]
    extra.know([phrase for letters, phrase, _ in rows if letters in number])
    return _by_hand(number, rows, Style.INITIALS, extra)


def _by_hand(
    number: Mapping[str, int], rows: Sequence[tuple[str, str, float]], style: Style, extra: _Extra
) -> Readings:
    rows = [row for row in rows if row[0] in number]
    return readings_of(
        np.array([number[piece] for piece, _, _ in rows]),
        np.array([extra.row[text] for _, text, _ in rows]),
        style,
        np.array([chance for _, _, chance in rows]),
    )


def _rare(pieces: Sequence[str], is_whole: Bools, words: Vocabulary, extra: _Extra) -> Readings:
    """Words that are spelt out, though the vocabulary lacks them or takes them for rarer."""
    found = rare.find(pieces, is_whole, words)
    known = words.find([pieces[piece] for piece in found]).tolist()
    places, rows, chances = [], [], []
    for (piece, prior), row in zip(found.items(), known, strict=True):
        if row < 0 or (is_whole[piece] and prior > words.prior[row]):
            places.append(piece)
            rows.append(extra.add(pieces[piece], "name", prior) if row < 0 else row)
            chances.append(0.0 if row < 0 else prior - words.prior[row])
    return readings_of(np.array(places), np.array(rows), Style.SPELT_OUT, np.array(chances))


def _literal(pieces: Sequence[str], is_whole: Bools, extra: _Extra) -> list[Readings]:
    """Numbers and prefixes, and any other piece as unknown, so that every chunk has a path."""
    numbers, unknown = [], []
    for at, piece in enumerate(pieces):
        if piece.startswith(PREFIX):
            numbers.append((at, extra.add(piece[1:], "prefix", 0)))
        elif piece.isdigit():
            numbers.append((at, extra.add(piece, "number", 0)))
        elif ORDINAL.fullmatch(piece):
            rank = int(piece[:-2])
            numbers.append((at, extra.add(ORDINALS[rank] if rank <= 10 else piece, "number", 0)))
        elif is_whole[at] or len(piece) <= LONGEST_UNKNOWN_PIECE:
            letter = UNKNOWN_LETTER if piece.isascii() else 3 * UNKNOWN_LETTER
            unknown.append((at, extra.add(piece, "unknown", letter * len(piece))))
    return [
        readings_of(np.array([at for at, _ in rows]), np.array([word for _, word in rows]), style)
        for rows, style in ((numbers, Style.SPELT_OUT), (unknown, Style.UNKNOWN))
    ]
