"""Words and set phrases from one language to the other."""

import re
from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import best_of_each
from kg.lexicon.words import lists, readings, vocabulary
from kg.lexicon.words.japanese import COMMON

LATER_GLOSS = 2.5  # what a word loses for each gloss before the one that matches
FREQUENCY = 0.5  # a translation should be the word that readers know
LOAN = {False: 2.0, True: 5.0}  # the prior holds kana against a word, as romaji is seldom a loan
KATAKANA = re.compile("[ァ-ー]+")


def to_japanese(phrases: Collection[str], loanwords: bool) -> dict[str, list[str]]:
    """The Japanese for each phrase that has any, best first: the general terms, else JMdict.

    `loanwords` prefers katakana: one who writes BATCH among Japanese words means バッチ.
    """
    ranked: dict[str, list[tuple[int, int, str]]] = {}
    for order, term in enumerate(lists.terms()):
        for place, english in enumerate(term.english):
            if english in phrases:
                loan = loanwords and not place and bool(KATAKANA.fullmatch(term.japanese))
                rank = place - term.core - 2 * loan
                ranked.setdefault(english, []).append((rank, order, term.japanese))
    found = {english: [text for *_, text in sorted(each)] for english, each in ranked.items()}

    words = vocabulary.general()
    wanted = pa.array(sorted(set(phrases) - set(found)), pa.string())
    glosses = pc.split_pattern(pc.utf8_lower(words.table["gloss"]), "; ").combine_chunks()
    flat = pc.replace_substring_regex(pc.list_flatten(glosses), "^to ", "")
    phrase, gloss = readings.join(wanted, flat)
    word = pc.list_parent_indices(glosses).to_numpy()[gloss]
    place = gloss - np.asarray(glosses.offsets)[word]
    is_loan = np.array(
        [bool(KATAKANA.fullmatch(t)) for t in words.table["text"].take(word).to_pylist()], bool
    )
    frequency = words.table["frequency"].take(word).to_numpy()
    score = words.prior[word] + FREQUENCY * np.log(frequency) - LATER_GLOSS * place
    best = best_of_each(phrase, score + LOAN[loanwords] * is_loan)
    # A rare compound says less than its words do one by one.
    is_phrase = np.asarray(pc.match_substring(wanted.take(phrase[best]), " "))
    best = best[~is_phrase | (frequency[best] >= COMMON)]
    texts = words.table["text"].take(word[best]).to_pylist()
    return found | {
        english: [text]
        for english, text in zip(wanted.take(phrase[best]).to_pylist(), texts, strict=True)
    }


def to_english(texts: Collection[str]) -> dict[str, str]:
    """The English for each Japanese text that is a word of its own."""
    words, wanted = vocabulary.general(), sorted(texts)
    rows = words.find(wanted)
    english = words.table["english"].take(rows[rows >= 0]).to_pylist()
    return dict(zip(np.array(wanted, object)[rows >= 0], english, strict=True))
