"""Every word that a piece of a name could stand for, and the chance that it is written so."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Bools, Floats, Ints, best_of_each
from kg.lexicon.words import lists, romaji, shortening
from kg.lexicon.words.vocabulary import Vocabulary

SHORTENED_WORDS = {"en": 25_000, "ja": 5_000}  # the likeliest words, which may be abbreviated
WHOLE, INNER = 30, 6  # readings kept for a whole chunk, and for a piece of one
RENDAKU, STRAY_LONG_VOWEL = -2.5, -4.0
BEHEADED_WORDS, BEHEADED = 12_000, -3.0  # the likeliest may lose a first vowel, as in XTRA
LISTED = np.log([1, 0.4, 0.2, 0.1])  # by a meaning's place in the list of abbreviations


class Style(IntEnum):
    """How a word is written in a name. A schema's own mix of these is learned."""

    SPELT_OUT = 0
    LISTED = 1  # a common abbreviation
    TRUNCATED = 2
    FEWER_VOWELS = 3
    SKELETON = 4
    INITIALS = 5
    UNKNOWN = 6
    GIVEN = 7  # by a glossary or a pin


class Readings(NamedTuple):
    piece: Ints
    word: Ints
    style: Ints
    chance: Floats  # log P(piece | word, style), long vowels apart
    long_written: Ints
    long_dropped: Ints

    def take(self, rows: Ints) -> Readings:
        return Readings._make(column[rows] for column in self)


def readings_of(
    piece: Ints,
    word: Ints,
    style: Ints | int,
    chance: Floats | float = 0.0,
    long_vowels: tuple[Ints, Ints] | tuple[int, int] = (0, 0),
) -> Readings:
    columns = np.broadcast_arrays(piece, word, style, chance, *long_vowels)
    return Readings(*(c.astype(float if at == 3 else int) for at, c in enumerate(columns)))


def joined(parts: Sequence[Readings]) -> Readings:
    return Readings(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def find(pieces: pa.Array, is_whole: Bools, words: Vocabulary, prior: Floats) -> Readings:
    """The likeliest readings of each piece under `prior`, which favours the schema's own words."""
    keep = np.where(is_whole, WHOLE, INNER)
    exact = joined([*_spelt_out(pieces, words), _listed(pieces, words)])
    exact = exact.take(
        best_of_each(exact.piece, exact.chance + prior[exact.word], keep[exact.piece])
    )
    short = [_shortened(pieces, keep, words, prior, language) for language in SHORTENED_WORDS]
    return joined([exact, *short])


def join(pieces: pa.Array, keys: pa.Array | pa.ChunkedArray) -> tuple[Ints, Ints]:
    """Every (piece, row) whose texts are equal."""
    left = pa.table({"key": pieces, "piece": np.arange(len(pieces))})
    right = pa.table({"key": keys, "row": np.arange(len(keys))})
    right = right.filter(pc.is_in(right["key"], pieces))
    both = left.join(right, "key", join_type="inner")
    both = both.sort_by([("piece", "ascending"), ("row", "ascending")])
    return both["piece"].to_numpy(), both["row"].to_numpy()


def in_script(pieces: pa.Array, words: Vocabulary) -> tuple[Ints, Ints]:
    """Every (piece, Japanese word) where the piece is one of its forms in kanji or kana."""
    forms = words.table["forms"].combine_chunks()
    piece, form = join(pieces, pc.list_flatten(forms))
    word = pc.list_parent_indices(forms).to_numpy()[form]
    return np.divmod(np.unique(piece * len(words) + word), len(words))


def _spelt_out(pieces: pa.Array, words: Vocabulary) -> Iterator[Readings]:
    table = words.table
    english = pc.if_else(pa.array(words.is_japanese), None, table["spelling"])
    yield readings_of(*join(pieces, english), Style.SPELT_OUT)

    piece, word = in_script(pieces, words)
    usual = np.asarray(pc.equal(pieces.take(piece), table["text"].take(word)))
    yield readings_of(piece, word, Style.SPELT_OUT, np.where(usual, 0, -2.0))

    keys = romaji.key(pieces)
    short = romaji.shortened(keys)
    for field, cost in (("short", 0.0), ("voiced", RENDAKU)):
        piece, word = join(short, table[field])
        written = _long_vowels(keys, short)[piece]
        held = _long_vowels(table["spelling"].take(word), table["short"].take(word))
        same = np.asarray(pc.equal(keys.take(piece), table["spelling"].take(word)))
        misplaced = (written == held) & (written > 0) & ~same & (field == "short")
        stray = np.maximum(written - held, 0) + misplaced
        long_vowels = np.minimum(written, held), np.maximum(held - written, 0)
        yield readings_of(
            piece, word, Style.SPELT_OUT, cost + stray * STRAY_LONG_VOWEL, long_vowels
        )


def _long_vowels(keys: pa.Array, short: pa.Array) -> Ints:
    return np.array(pc.subtract(pc.utf8_length(keys), pc.utf8_length(short)), np.int64)


def _listed(pieces: pa.Array, words: Vocabulary) -> Readings:
    rows = [
        (short, meaning, LISTED[place])
        for short, meanings in lists.abbreviations().items()
        for place, meaning in enumerate(meanings)
    ]
    shorts, meanings, chances = zip(*rows, strict=True)
    piece, row = join(pieces, pa.array(shorts))
    return readings_of(piece, words.find(meanings)[row], Style.LISTED, np.array(chances)[row] - 0.7)


def _shortened(
    pieces: pa.Array, keep: Ints, words: Vocabulary, prior: Floats, language: str
) -> Readings:
    fit = np.flatnonzero(words.where("language", language) & ~words.where("kind", "acronym"))
    most = min(SHORTENED_WORDS[language], len(fit))
    fit = fit[prior[fit] >= np.partition(prior[fit], -most)[-most]]  # far fewer to sort
    chosen = fit[np.argsort(-prior[fit], kind="stable")[:most]]
    spellings = words.table["short" if language == "ja" else "spelling"].take(chosen)
    chance = np.zeros(len(chosen))
    if language == "ja":  # in Kunrei and in Hepburn, where they differ
        other = romaji.hepburn(spellings)
        differs = np.asarray(pc.not_equal(other, spellings))
        spellings = pa.chunked_array(spellings.chunks + other.filter(differs).chunks, pa.string())
        chosen = np.append(chosen, chosen[differs])
        chance = np.log(0.5) * np.append(differs, differs[differs])
    else:
        opens = pc.match_substring_regex(spellings[:BEHEADED_WORDS], "^[aei][^aeiou][a-z]{4}")
        rows = np.flatnonzero(np.asarray(opens.fill_null(False)))
        # With the vowel at its end, the word is still longer than a piece that has all the rest.
        rest = pc.utf8_slice_codeunits(spellings.take(rows), 1)
        other = pc.binary_join_element_wise(rest, "e", "")
        spellings = pa.chunked_array(spellings.chunks + other.chunks, pa.string())
        chosen = np.append(chosen, chosen[rows])
        chance = np.append(chance, np.full(len(rows), BEHEADED))
    usable = _lower_case(spellings, shortening.LONGEST_WORD)
    asked = _lower_case(pieces, shortening.LONGEST_SHORT_FORM)
    chosen, chance = chosen[usable], chance[usable]
    found = shortening.matches(
        pieces.take(asked).to_pylist(),
        keep[asked],
        spellings.take(usable).to_pylist(),
        prior[chosen] + chance,
    )
    # One reading a word, under its likeliest style, keeps the lattices small.
    style = found.styles.argmax(axis=1)
    total = np.logaddexp.reduce(found.styles, axis=1) + chance[found.word]
    return readings_of(asked[found.text], chosen[found.word], Style.TRUNCATED + style, total)


def _lower_case(texts: pa.Array, longest: int) -> Ints:
    fits = pc.match_substring_regex(texts, f"^[a-z]{{1,{longest}}}$").fill_null(False)
    return np.flatnonzero(np.asarray(fits))
