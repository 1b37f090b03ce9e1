"""A schema's habits, learned by EM: its languages, its ways of shortening, and its own words.

A chunk is never evidence for itself. What supports "cty" as "city" is "city" spelt out elsewhere,
or shortened in another way, as in the paper's borrowing from fuller spellings.
"""

from typing import Any

import numpy as np

from kg.base.arrays import Floats, Ints, distinct, totals
from kg.lexicon.words.readings import Style
from kg.lexicon.words.vocabulary import Vocabulary
from kg.schemas.decoding.arcs import LONGEST_UNKNOWN_PIECE, Arcs

# The styles of English and of Japanese words before a schema is seen, in the order of `Style`.
STYLES = np.array(
    [
        [0.60, 0.15, 0.08, 0.06, 0.06, 0.02, 0.03, 0.10],
        [0.88, 0.04, 0.02, 0.02, 0.04, 0.00, 0.00, 0.10],
    ]
)
JAPANESE, GLUED, LONG_DROPPED = 0.05, 0.1, 0.4
# How many of the schema's own tokens weigh as much as those beliefs, and as the vocabulary's prior.
HABIT, GENERAL = 12.0, 1500.0
PLURAL = 0.2  # a noun's uses count for its singular and, this much, for its plural
REUSE = 0.016  # the chance that a token repeats the spelling and reading of another


class Elsewhere:
    """For each row, the total over the rows of its key that belong to other owners."""

    def __init__(self, key: Ints, owner: Ints) -> None:
        self._key = distinct(key)[1]
        self._own = distinct(self._key * (int(owner.max(initial=0)) + 1) + owner)[1]

    def __call__(self, values: Floats) -> Floats:
        own = totals(self._own, values)[self._own]
        return np.maximum(totals(self._key, values)[self._key] - own, 0)


class Habits:
    """`evidence` is the log odds for each arc that do not depend on the schema's habits."""

    def __init__(self, arcs: Arcs, words: Vocabulary, evidence: Floats) -> None:
        self.arcs, self.evidence, reading = arcs, evidence, arcs.reading
        self.language = words.is_japanese[reading.word].astype(np.int64)
        self.counted = ~words.where("kind", "number", "prefix")[reading.word]
        self.known = self.counted & (reading.style != Style.UNKNOWN)
        self._general = np.exp(words.prior[reading.word]) + 1e-300
        self.number = np.where(words.singular[reading.word] == reading.word, 1, PLURAL)
        self._same_word = Elsewhere(words.singular[reading.word], arcs.chunk)
        self._same_reading = Elsewhere(reading.piece * len(words) + reading.word, arcs.chunk)
        self.learn(np.zeros(len(arcs.chunk)))

    def learn(self, expected: Floats) -> None:
        """Update from the expected number of uses of each arc."""
        arcs, reading, used = self.arcs, self.arcs.reading, expected * self.counted
        styles = totals(self.language * len(Style) + reading.style, used, STYLES.size)
        styles = styles.reshape(STYLES.shape)
        self.japanese = _share(styles[1].sum(), styles.sum(), JAPANESE)
        styles = (styles + HABIT * STYLES) / (styles.sum(axis=1)[:, None] + HABIT)
        styles[:, Style.GIVEN] = STYLES[:, Style.GIVEN]
        glued = _share(used @ arcs.glued, used.sum(), GLUED)
        long_vowels = reading.long_dropped + reading.long_written
        dropped = _share(used @ reading.long_dropped, used @ long_vowels, LONG_DROPPED)

        known = used * self.known
        seen = totals(self.language, known, 2)[self.language]
        self.word = (GENERAL * self._general + self._same_word(known) * self.number) / (
            GENERAL + seen
        )
        self.word = np.where(self.known, self.word, self._general)
        self.language_share = np.where(self.language, self.japanese, 1 - self.japanese)
        fresh = (
            np.log(self.language_share * styles[self.language, reading.style] * self.word + 1e-300)
            + reading.chance
            + self.evidence
            + reading.long_dropped * np.log(dropped)
            + reading.long_written * np.log(1 - dropped)
        )
        again = REUSE * self._same_reading(used) / (used.sum() + HABIT)
        # That several names share a long stretch does not make it one unknown token.
        again *= self.known | (arcs.stop - arcs.start <= LONGEST_UNKNOWN_PIECE)
        self.score = np.logaddexp(fresh, np.log(again + 1e-300)) + np.log(
            np.where(arcs.glued, glued, 1 - glued)
        )


def _share(part: Any, whole: Any, belief: float) -> float:
    return float((part + HABIT * belief) / (whole + HABIT))
