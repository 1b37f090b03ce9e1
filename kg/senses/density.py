"""The kernel density d(x, s) of equations 5-6, without its quadratic sum.

Both kernels are sparse inner products (see set_kernel), so two hypotheses meet only in slots: a
slot is a context feature with a sense feature. Each word adds its mass to its slots and reads
back what the other words left there. A word's density from its own occurrences is a plain
product, so slots that only one word fills are never built.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import psutil
from numpy.typing import NDArray
from scipy import sparse

from kg.base.arrays import (
    Floats,
    Ints,
    blocks,
    distinct,
    in_parallel,
    members,
    offsets_of,
    summing,
    totals,
)
from kg.errors import InputError
from kg.senses import set_kernel
from kg.senses.problem import Problem

SUBSETS_PER_CONTEXT = 300  # past this, summing a context directly is cheaper
BLOCK = 1_000_000  # array elements handled at once
BYTES_PER_FILLING = 25
KEPT_BYTES = 2**29  # more slots than this are built again for each pass, unless passes are many
NARROWEST = 1e-9  # stands in for a variance of zero, where all distances are equal


class Slots(NamedTuple):
    """A block of shared slots, as maps between three levels. A filling is a word in a slot."""

    trait: NDArray[np.int32]  # of each filling
    strength: Floats  # of each filling
    slot: Ints  # of each filling
    read: sparse.csc_array  # filling -> (word, context feature, candidate)
    spread: sparse.coo_array  # (word, context feature, candidate) -> hypothesis

    def from_others(self, mass: Floats) -> Floats:
        filled = mass.take(self.trait) * self.strength
        others = np.bincount(self.slot, filled).take(self.slot) - filled
        density: Floats = self.spread @ (self.read @ others)
        return density


class Density:
    """The density of one problem at fixed widths, given as multiples of the variances σ̄²."""

    def __init__(
        self, problem: Problem, context_width: float, sense_width: float, many_passes: bool = False
    ) -> None:
        self.problem = problem
        group, candidate = problem.hypotheses
        size = problem.group_size[group]
        self.context_variance = _width(
            context_width, problem.contexts, problem.group_context[group], size
        )
        self.sense_variance = _width(
            sense_width, problem.ancestors, problem.synset[candidate], size
        )
        contexts = set_kernel.factorise(
            problem.contexts, self.context_variance, SUBSETS_PER_CONTEXT
        )
        senses = set_kernel.factorise(problem.ancestors, self.sense_variance)
        self._groups = contexts.features[problem.group_context]
        self._senses = senses.features[problem.synset]
        by_word = summing(problem.group_word, problem.words, problem.group_size.astype(float))
        self._word_contexts = by_word @ self._groups

        # A trait is a (word, sense feature) pair.
        cells = self._senses.tocoo()
        features = self._senses.shape[1]
        traits, trait, _ = distinct(problem.candidate_word[cells.row] * features + cells.col)
        self._traits = sparse.csr_array(
            (cells.data, (trait.astype(np.int32), cells.row.astype(np.int32)))
        )
        self._trait_word, self._trait_feature = np.divmod(traits, features)
        self._trait_offsets = offsets_of(np.bincount(self._trait_word))

        by_feature = self._groups.tocsc()
        costs = (by_feature != 0).T @ np.diff(self._trait_offsets)[problem.group_word]
        self._slots: list[Callable[[], Slots]] = [
            partial(self._link, by_feature[:, block]) for block in blocks(costs, BLOCK)
        ]
        if (needed := int(costs.sum()) * BYTES_PER_FILLING) < KEPT_BYTES or many_passes:
            _check_memory(needed)
            self._slots = [cache(link) for link in self._slots]

        cells = self._groups.tocoo()
        own = self._word_contexts.sorted_indices()[problem.group_word[cells.row], cells.col]
        self._own_context = totals(cells.row, cells.data * own, len(problem.group_word))
        self._add_broad(np.flatnonzero(contexts.broad[problem.group_context]))

    def __call__(self, weights: Floats) -> Floats:
        """d(x, s) for each hypothesis, where `weights` is λπ for each candidate."""
        group, candidate = self.problem.hypotheses
        own = self._traits.T @ (self._traits @ weights)
        density: Floats = self._own_context[group] * own[candidate] + self.from_others(weights)
        return density

    def from_others(self, weights: Floats) -> Floats:
        """The part of d(x, s) that comes from words other than x's own."""
        mass = self._traits @ weights
        density = np.zeros(len(self.problem.hypotheses[0]))
        for part in in_parallel(lambda slots: slots().from_others(mass), self._slots):
            density += part
        if len(self._broad_words):
            self._sum_broad(self._word_senses(weights)[self._broad_words], density)
        return np.maximum(density, 0)

    def from_anywhere(self, weights: Floats) -> Floats:
        """For each candidate, what `from_others` would be if all contexts were the same."""
        mass = self._traits @ (weights * self.problem.occurrences)
        others = totals(self._trait_feature, mass)[self._trait_feature] - mass
        density: Floats = np.maximum(self._traits.T @ others, 0)
        return density

    def perplexity(self, weights: Floats) -> Floats:
        """PP(w): the effective number of words that w's density comes from (equations 9-10)."""
        words = self.problem.words
        asking = self._word_senses(self.problem.similarity)
        answering, contexts = self._word_senses(weights), self._word_contexts.T.tocsr()
        broad = self._broad_words

        def entropy(block: slice) -> Floats:
            share = (self._word_contexts[block] @ contexts).toarray()
            rows = slice(*np.searchsorted(broad, [block.start, block.stop]))
            share[np.ix_(broad[rows] - block.start, broad)] += self._broad_by_word[rows]
            share *= (answering @ asking[block].T.toarray()).T
            share /= share.sum(axis=1, keepdims=True)
            nats: Floats = -np.vecdot(share, np.log(share + np.finfo(float).tiny))
            return nats

        parts = list(in_parallel(entropy, blocks(np.full(words, words), BLOCK)))
        return np.exp(np.concatenate(parts))

    def _word_senses(self, weights: Floats) -> sparse.csr_array:
        return sparse.csr_array(
            (self._traits @ weights, self._trait_feature, self._trait_offsets),
            shape=(self.problem.words, self._senses.shape[1]),
        )

    def _link(self, groups: sparse.csc_array) -> Slots:
        """The slots of some context features. A use is a (context feature, word) pair."""
        problem, cells = self.problem, groups.tocoo()
        uses, use, _ = distinct(
            cells.col.astype(np.int64) * problem.words + problem.group_word[cells.row]
        )
        feature, word = np.divmod(uses, problem.words)
        strength = totals(use, cells.data * problem.group_size[cells.row])

        common = np.flatnonzero(np.bincount(feature)[feature] > 1)
        filler, trait = members(self._trait_offsets, word[common])
        filler = common[filler]
        _, slot, fillers = distinct(
            feature[filler] * self._senses.shape[1] + self._trait_feature[trait]
        )
        shared = np.flatnonzero((fillers > 1)[slot])
        filler, trait, slot = filler[shared], trait[shared], slot[shared]

        candidates = np.diff(problem.offsets)[word] * (np.bincount(filler, minlength=len(uses)) > 0)
        first = offsets_of(candidates)
        read = self._traits[trait]
        shift = (first[:-1] - problem.offsets[word]).astype(np.int32)
        read = sparse.csc_array(
            (read.data, read.indices + np.repeat(shift[filler], np.diff(read.indptr)), read.indptr),
            shape=(first[-1], len(trait)),
        )
        cell, source = members(first, use)
        target = source + (self.problem.first_hypothesis[cells.row] - first[use])[cell]
        spread = sparse.coo_array(
            (cells.data[cell], (target.astype(np.int32), source.astype(np.int32))),
            shape=(self.problem.first_hypothesis[-1], first[-1]),
        )
        slot = (np.cumsum(fillers > 1) - 1)[slot]
        return Slots(trait.astype(np.int32), strength[filler], slot, read, spread)

    def _add_broad(self, groups: Ints) -> None:
        """What the features miss between two broad contexts, summed by the second one's word."""
        problem = self.problem
        self._broad_words, word = np.unique(problem.group_word[groups], return_inverse=True)
        by_word = summing(word, len(self._broad_words), problem.group_size[groups].astype(float))
        sets, features = problem.contexts[problem.group_context[groups]], self._groups[groups]
        counted = (by_word @ features).T.tocsr()
        missed = np.empty((len(groups), len(self._broad_words)))
        for block in blocks(np.full(len(groups), len(groups)), BLOCK):
            kernel = by_word @ set_kernel.direct(sets, sets[block], self.context_variance)
            missed[block] = np.maximum(kernel.T - (features[block] @ counted).toarray(), 0)
        self._broad_by_word = by_word @ missed
        own = np.arange(len(groups)), word
        self._own_context[groups] += missed[own]
        missed[own] = 0
        cuts = np.flatnonzero(np.diff(word)) + 1
        self._broad = list(zip(np.split(groups, cuts), np.split(missed, cuts), strict=True))

    def _sum_broad(self, word_senses: sparse.csr_array, density: Floats) -> None:
        offsets, words = self.problem.offsets, self._broad_words
        used = np.unique(word_senses.indices)
        answering = word_senses[:, used].T.toarray()
        for block in blocks(np.diff(offsets)[words] * len(words), BLOCK):
            owner, candidates = members(offsets, words[block])
            closeness = self._senses[candidates][:, used] @ answering
            parts = np.split(closeness, np.flatnonzero(np.diff(owner)) + 1)
            for (groups, missed), part in zip(self._broad[block], parts, strict=True):
                hypotheses = self.problem.first_hypothesis[groups, None] + np.arange(len(part))
                density[hypotheses] += missed @ part.T


def _check_memory(needed: int) -> None:
    if needed > 0.7 * psutil.virtual_memory().total:
        raise InputError(
            f"The density would need about {needed / 2**30:.0f} GB, which this machine lacks; "
            "use --method adaptive or kde, or load the schema in parts."
        )


def _width(multiple: float, sets: sparse.csr_array, rows: Ints, counts: Ints) -> float:
    variance = set_kernel.distance_variance(sets, np.bincount(rows, counts, sets.shape[0]))
    return max(multiple * variance, NARROWEST)
