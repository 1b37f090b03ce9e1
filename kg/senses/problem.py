"""What the disambiguator is given: plain arrays, whatever the text came from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from kg.base.arrays import Floats, Ints, members, normalised, offsets_of, summing, totals


@dataclass(frozen=True)
class Problem:
    """Occurrences of words in contexts, and the candidate senses of each word.

    Occurrences with the same word and context form a group. A hypothesis is a (group, candidate)
    pair; hypotheses are ordered by group, then by candidate.
    """

    contexts: sparse.csr_array  # c(x): a binary row for each distinct context
    group_word: Ints  # ascending; every word has a group
    group_context: Ints
    group_size: Ints
    offsets: Ints  # word w has the candidates offsets[w]:offsets[w + 1], at least one
    synset: Ints  # each candidate's row in `ancestors`
    similarity: Floats  # λ(w, s)
    ancestors: sparse.csr_array  # a(s): a binary row for each synset

    @property
    def words(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def candidate_word(self) -> Ints:
        return np.repeat(np.arange(self.words), np.diff(self.offsets))

    @cached_property
    def hypotheses(self) -> tuple[Ints, Ints]:
        """The group and the candidate of each hypothesis."""
        return members(self.offsets, self.group_word)

    @cached_property
    def _by_candidate(self) -> sparse.csr_array:
        group, candidate = self.hypotheses
        return summing(candidate, len(self.synset), self.group_size[group].astype(float))

    @cached_property
    def first_hypothesis(self) -> Ints:
        """Of each group, and then their number."""
        return offsets_of(np.diff(self.offsets)[self.group_word])

    @cached_property
    def occurrences(self) -> Floats:
        """Of each candidate's word."""
        return totals(self.group_word, self.group_size.astype(float))[self.candidate_word]

    def per_word(self, scores: Floats) -> Floats:
        """Candidates' scores, normalised over S(w)."""
        return normalised(scores, self.candidate_word)

    def per_group(self, scores: Floats) -> Floats:
        """Hypotheses' scores, normalised to p(s|x)."""
        return normalised(scores, self.hypotheses[0])

    def average(self, posterior: Floats) -> Floats:
        """The mean of p(s|x) over each word's occurrences (equation 7)."""
        mean: Floats = self._by_candidate @ posterior / self.occurrences
        return mean
