"""Whether a schema is named in English alone, so that no romaji is read into it."""

from collections.abc import Sequence

import numpy as np

from kg.base.arrays import Bools, Floats
from kg.lexicon.words.japanese import COMMON
from kg.lexicon.words.readings import Style
from kg.schemas.decoding.arcs import Arcs, Built

ENGLISH, JAPANESE = "english", "japanese"
TELLING = 5  # so many letters seldom spell a common Japanese word by chance
LEAST_SHARE = 0.03  # of a schema's tokens, from which such words make it Japanese


def of_schema(arcs: Arcs, built: Built, used: Floats, comments: Sequence[str]) -> str:
    """`used` is how often each arc is expected to be right. Japanese schemas have English too."""
    in_japanese = sum(any("぀" <= letter <= "鿿" for letter in text) for text in comments)
    is_commented_so = in_japanese > len(comments) / 2
    share = used[_telling(arcs, built)].sum() / used.sum()
    return JAPANESE if is_commented_so or share >= LEAST_SHARE else ENGLISH


def stray_romaji(arcs: Arcs, built: Built, is_certain: bool) -> Bools:
    """The arcs that an English schema rules out.

    Unless the user has said that it is English, a business term that stands by itself may stay.
    """
    is_term = built.words.table["listed"].fill_null(0).to_numpy()[arcs.reading.word] > 0
    is_spelt = (arcs.reading.style == Style.SPELT_OUT) & (arcs.stop - arcs.start >= TELLING - 1)
    stays = (is_spelt | _telling(arcs, built)) & is_term & (arcs.whole > 0) & (not is_certain)
    stays |= _in_script(arcs, built) | (arcs.reading.style == Style.GIVEN)
    return np.asarray(built.words.is_japanese[arcs.reading.word] & ~stays)


def _telling(arcs: Arcs, built: Built) -> Bools:
    word, style, size = arcs.reading.word, arcs.reading.style, arcs.stop - arcs.start
    is_common = built.words.table["frequency"].fill_null(0).to_numpy()[word] >= COMMON
    is_spelt = (style == Style.SPELT_OUT) & (size >= TELLING) & is_common
    is_listed = (style == Style.LISTED) & (size > 2)
    tells = is_spelt | is_listed | _in_script(arcs, built)
    return np.asarray(built.words.is_japanese[word] & tells)


def _in_script(arcs: Arcs, built: Built) -> Bools:
    return np.array([max(piece) >= "぀" for piece in built.pieces])[arcs.reading.piece]
