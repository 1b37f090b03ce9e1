"""The words in what people wrote about each name: its comment, or an edited definition."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from kg.base.arrays import Bools, Floats, Ints, distinct, members, offsets_of, totals
from kg.base.names import Name, fold, split
from kg.lexicon.words import lists, readings
from kg.lexicon.words.readings import Readings
from kg.lexicon.words.vocabulary import Vocabulary
from kg.schemas.decoding.clues import DESCRIPTION_LENGTH

LONGEST_JAPANESE = 8
GLOSSES = 4  # of a Japanese word, which an English name may use for it


class Mentions(NamedTuple):
    """Where each word stands in `texts`. A Japanese word also mentions its English."""

    texts: list[str]  # distinct, folded
    name: Ints  # with `said`, each pair of a name and one of its texts
    said: Ints
    text: Ints  # of each mention; ascending
    start: Ints
    stop: Ints
    word: Ints
    is_translated: Bools

    def of_names(self) -> tuple[Ints, Ints]:
        """Each pair of a name and a word that is mentioned of it."""
        offsets = offsets_of(np.bincount(self.text, minlength=len(self.texts)))
        pair, mention = members(offsets, self.said)
        return self.name[pair], self.word[mention]


def mentions(names: Sequence[Name], words: Vocabulary) -> Mentions:
    number: dict[str, int] = {}
    pairs = [
        (at, number.setdefault(fold(text[:DESCRIPTION_LENGTH]), len(number)))
        for at, name in enumerate(names)
        for text in name.known
    ]
    numbered: dict[str, int] = {}
    spans = [
        (at, start, stop, numbered.setdefault(piece, len(numbered)))
        for text, at in number.items()
        for piece, start, stop in _pieces(text)
    ]
    text, start, stop, piece = np.array(spans, np.int64).reshape(-1, 4).T
    owner, word, is_translated = _words(list(numbered), words)
    span, row = members(offsets_of(np.bincount(owner, minlength=len(numbered))), piece)
    name, said = np.array(pairs, np.int64).reshape(-1, 2).T
    return Mentions(
        list(number), name, said, text[span], start[span], stop[span], word[row], is_translated[row]
    )


def agreement(reading: Readings, is_commented: Bools, is_mentioned: Bools, used: Floats) -> Floats:
    """For each arc, the share of its piece's uses under a comment where that has the arc's word."""
    if not is_mentioned.any():
        return np.zeros(len(used))
    same = distinct(reading.piece * (reading.word.max() + 1) + reading.word)[1]
    agreeing = totals(same, used * is_mentioned)[same]
    return agreeing / (totals(reading.piece, used * is_commented)[reading.piece] + 0.5)


def _pieces(text: str) -> Iterator[tuple[str, int, int]]:
    for word, start, stop in split(text):
        if not word.isascii():  # Japanese has no spaces
            for left in range(start, stop):
                for right in range(left + 1, min(left + LONGEST_JAPANESE, stop) + 1):
                    if right - left > 1 or text[left] > "ヿ":  # one kana is no word
                        yield text[left:right], left, right
        elif len(word) > 1 and word not in lists.FUNCTION_WORDS:
            for form in dict.fromkeys((word, word.removesuffix("s") if len(word) > 3 else word)):
                yield form, start, stop


def _words(pieces: list[str], words: Vocabulary) -> tuple[Ints, Ints, Bools]:
    """Each piece's words, by piece, and which are its translations."""
    if not pieces:
        return np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, bool)
    piece, japanese = readings.in_script(pa.array(pieces, pa.string()), words)
    glosses = words.table["gloss"].take(japanese).to_pylist()
    english = {(at, text, False) for at, text in enumerate(pieces) if text.isascii()}
    english |= {
        (at, meaning, True)
        for at, gloss in zip(piece.tolist(), glosses, strict=True)
        for meaning in _terms().get(pieces[at]) or (gloss or "").lower().split("; ")[:GLOSSES]
    }
    english |= {(at, "identifier", True) for at, text in enumerate(pieces) if text == "id"}
    ordered = sorted(english)
    found = words.find([text.removeprefix("to ") for _, text, _ in ordered])
    kept = np.flatnonzero((found >= 0) & ~words.is_japanese[found])
    owner = np.append(piece, np.array([at for at, _, _ in ordered], np.int64)[kept])
    is_translated = np.append(piece < 0, np.array([each for *_, each in ordered], bool)[kept])
    order = np.argsort(owner, kind="stable")
    return owner[order], np.append(japanese, found[kept])[order], is_translated[order]


@cache
def _terms() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for term in lists.all_terms():
        found.setdefault(term.japanese, []).extend(term.english)
    return found
