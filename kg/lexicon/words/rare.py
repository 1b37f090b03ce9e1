"""English words that the vocabulary lacks or underrates: rare ones, and those with a prefix."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Bools
from kg.base.cache import cached
from kg.lexicon.words import english, readings
from kg.lexicon.words.vocabulary import Vocabulary
from kg.loaders.frequencies import read_frequencies

SHORTEST = 7  # a shorter rare word is more often an abbreviation, unless it has an accent
WITH_DIGIT = 2e-7  # the least frequency of a word such as MP3
# A rare word's log prior is linear in its log frequency, as a common one's is.
SLOPE, INTERCEPT = 0.68, -3.0
WHOLE_WITH_DIGIT = -8.0
# Each prefix, and the words that it goes before.
DERIVED = re.compile(
    r"(?:un|re|de|pre|mis|dis)([a-z]{3,}(?:ed|ing|able|tion|ment))"
    r"|(?:non|sub|multi|over|under|inter|auto|micro|geo)([a-z]{4,})"
)
# The log prior of a word such as "reweighed", and the log odds of "subform" against "form".
OF_VERB, OF_NOUN = -5.0, -3.0


def find(pieces: Sequence[str], is_whole: Bools, words: Vocabulary) -> dict[int, float]:
    """The log prior of each piece that is such a word."""
    table = _rare()
    piece, row = readings.join(pa.array(pieces), table["text"])
    priors = SLOPE * np.log(table["frequency"].take(row).to_numpy()) + INTERCEPT
    found = {
        at: prior if pieces[at].isalpha() else WHOLE_WITH_DIGIT
        for at, prior in zip(piece.tolist(), priors.tolist(), strict=True)
        if is_whole[at]
    }
    matches = {at: match for at, text in enumerate(pieces) if (match := DERIVED.fullmatch(text))}
    stems = sorted({stem for match in matches.values() for stem in _stems(match[1] or match[2])})
    rows = words.find(stems)
    is_word = (rows >= 0) & words.where("kind", "word")[rows]
    of_stem = dict(compress(zip(stems, words.prior[rows].tolist(), strict=True), is_word))
    for at, match in matches.items():
        if match[1] and not of_stem.keys().isdisjoint(_stems(match[1])):
            found[at] = OF_VERB
        elif match[2] in of_stem:
            found[at] = max(found.get(at, -np.inf), of_stem[match[2]] + OF_NOUN)
    return found


def _stems(form: str) -> tuple[str, ...]:
    return form, form.removesuffix("d"), form.removesuffix("ed"), form.removesuffix("ing")


@cache
def with_digits() -> dict[str, float]:
    """The frequency of each word such as MP3."""
    table = _rare()
    table = table.filter(pc.match_substring_regex(table["text"], r"\d"))
    return dict(zip(*table.to_pydict().values(), strict=True))


@cache
def _rare() -> pa.Table:
    return cached("rare-words-1", _read)


def _read() -> pa.Table:
    def is_kept(rank: int, word: str, frequency: float) -> bool:
        if re.fullmatch(r"[a-z]+\d[a-z]?", word):
            return len(word) > 2 and frequency >= WITH_DIGIT
        if not word.isascii():
            return len(word) > 3 and bool(re.fullmatch("[a-zà-öø-ž]+", word))
        return word.isalpha() and len(word) >= SHORTEST and rank >= english.COMMON

    every = enumerate(read_frequencies("en").items())
    kept = {word: frequency for rank, (word, frequency) in every if is_kept(rank, word, frequency)}
    return pa.table({"text": list(kept), "frequency": list(kept.values())})
