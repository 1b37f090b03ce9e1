"""The word for a kind of value that a type prefix is short for."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from kg.lexicon.words import lists, shortening
from kg.schemas.decoding import clues

# A word counts once for each typical name that it ends, and this much more if it goes with an SQL
# type, or is one of the commonest terms.
OF_TYPE, OF_TERMS = 20, 3
# Log odds: for a common abbreviation; for a word that goes with an SQL type, once the letters are
# known to be a type prefix; and for fitting the type, or the words, of every column.
LISTED, IS_KIND, FITS_TYPE, FITS_WORDS = 1.5, 3.0, 3.0, 3.0
PLAIN = -7.5  # the log chance from which letters are plainly short for such a word
LEAST = -3.0  # the least log chance that a word is written as its common abbreviation
KEPT = 8


def readings(shorts: Collection[str]) -> dict[str, dict[str, float]]:
    """For each short form, the words that it may stand for, with the log chance of both."""
    texts, prior = sorted(shorts), _prior()
    words = [word for word in prior if re.fullmatch("[a-z]+", word)]
    found: dict[str, dict[str, float]] = {text: {} for text in texts}
    if not texts:
        return found
    keep = np.full(len(texts), KEPT)
    matches = shortening.matches(texts, keep, words, np.array([prior[word] for word in words]))
    chances = np.logaddexp.reduce(matches.styles, axis=1) - np.log(shortening.STYLES)
    for text, word, chance in zip(
        matches.text, matches.word, map(float, np.asarray(chances)), strict=True
    ):
        found[texts[text]][words[word]] = prior[words[word]] + chance
    for text in texts:
        for word in filter(prior.__contains__, lists.abbreviations().get(text, ())):
            found[text][word] = max(found[text].get(word, -np.inf), prior[word] + LEAST) + LISTED
    return found


def plain(shorts: Collection[str]) -> set[str]:
    """Those that are plainly short for a word that goes with an SQL type."""
    return {
        short
        for short, words in readings(shorts).items()
        if any(chance >= PLAIN and word in _kinds() for word, chance in words.items())
    }


def meant(short: str, types: Sequence[str], last_words: Sequence[str]) -> tuple[str, float]:
    """Its likeliest word, given the type and the last word of each column, and how likely."""
    kinds = [clues.value_kind(type) for type in types]
    odds = {
        word: chance
        + IS_KIND * (word in _kinds())
        + FITS_TYPE * np.mean([kind == _kinds().get(word) for kind in kinds])
        + FITS_WORDS * np.mean([last == word or (last, word) in _pairs() for last in last_words])
        for word, chance in readings([short])[short].items()
    }
    if not odds:
        return "", 1.0
    best = max(odds, key=odds.__getitem__)
    return best, float(np.exp(odds[best] - np.logaddexp.reduce(list(odds.values()))))


@cache
def endings(word: str) -> tuple[str, ...]:
    """The words that say as much, in either language: a rate or a price needs no "amount"."""
    kind = _kinds().get(word)
    alike = [
        each for _, own, words in clues.TYPES if own == kind != clues.TEXT for each in words
    ]  # a name and a code are both text, but differ
    return word, *alike, *(term.japanese for term in lists.terms() if word in term.english)


@cache
def _kinds() -> dict[str, str]:
    """The kind of value of each word that goes with an SQL type."""
    return {word: kind for _, kind, words in clues.TYPES for word in (kind, *words)}


@cache
def _pairs() -> set[tuple[str, str]]:
    return {pair for phrase in lists.phrases() for pair in pairwise(phrase)}


@cache
def _prior() -> dict[str, float]:
    counts = Counter(phrase[-1] for phrase in lists.phrases() if len(phrase) > 1)
    common = {
        word for term in lists.terms() if term.core for word in (term.japanese, *term.english)
    }
    counts.update(dict.fromkeys(sorted(common), OF_TERMS))
    counts.update(dict.fromkeys(_kinds(), OF_TYPE))
    content = [word for word in counts if word not in lists.FUNCTION_WORDS]
    return {word: float(np.log(counts[word] / counts.total())) for word in content}
