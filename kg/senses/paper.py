"""The three methods of the first paper: kde, kde-em and knn."""

import logging
import time
from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.base.arrays import Floats, blocks, in_parallel
from kg.options import SenseOptions
from kg.senses.density import BLOCK, Density
from kg.senses.problem import Problem

log = logging.getLogger(__name__)


class Solution(NamedTuple):
    probability: Floats  # of each candidate; sums to 1 over a word's
    perplexity: Floats | None = None  # of each word
    iterations: int = 1
    converged: bool = True
    log_likelihood: float | None = None  # L, equation 8


def solve(problem: Problem, settings: SenseOptions) -> Solution:
    if settings.method == "knn":
        return knn(problem, settings.neighbours)
    density = Density(problem, *settings.widths, many_passes=settings.method == "kde-em")
    if settings.method == "kde":
        return kde(density)
    return kde_em(density, settings.tolerance, settings.max_iterations)


def kde(density: Density) -> Solution:
    problem = density.problem
    weights = problem.similarity * problem.per_word(np.ones(len(problem.synset)))
    posterior = _expectation(density, weights)
    return Solution(
        problem.average(posterior),
        density.perplexity(weights),
        log_likelihood=_log_likelihood(problem, posterior),
    )


def kde_em(density: Density, tolerance: float, max_iterations: int | None) -> Solution:
    """Stops on the largest change in π, since L falls without bound as a loser nears 0."""
    problem = density.problem
    assignment = problem.per_word(np.ones(len(problem.synset)))
    reported = time.monotonic()
    # A word that hears little but itself drifts for thousands of passes, so the work is capped.
    affordable = min(max(10**7 // len(problem.hypotheses[0]), 100), 1000)
    for iteration in range(1, (max_iterations or affordable) + 1):
        posterior = _expectation(density, problem.similarity * assignment)
        previous, assignment = assignment, problem.average(posterior)
        change = np.abs(assignment - previous).max()
        if change < tolerance:
            break
        if time.monotonic() > reported + 2:
            reported = time.monotonic()
            log.info("EM iteration %d: largest change %.1e", iteration, change)
    weights = problem.similarity * assignment
    return Solution(
        problem.per_word(weights),
        density.perplexity(weights),
        iteration,
        bool(change < tolerance),
        _log_likelihood(problem, posterior),
    )


def knn(problem: Problem, neighbours: int) -> Solution:
    """The nearest occurrences by inner product, all ties included, vote with their candidates."""
    group, candidate = problem.hypotheses
    synset, groups = problem.synset[candidate], len(problem.group_word)
    size = problem.group_size.astype(np.float32)  # whole numbers, exact up to 16 million
    ballots = sparse.csr_array((size[group], (synset, group)))
    contexts = problem.contexts[problem.group_context].astype(np.int32)
    transposed = contexts.T.tocsr()
    first = problem.first_hypothesis

    def votes(block: slice) -> Floats:
        overlap = (contexts[block] @ transposed).toarray()
        kth = np.zeros(len(overlap), overlap.dtype)
        open_rows = np.arange(len(overlap))
        while len(open_rows):
            closer = (overlap[open_rows] > kth[open_rows, None]).astype(np.float32) @ size
            open_rows = open_rows[closer >= neighbours]
            kth[open_rows] += 1
        here = slice(first[block.start], first[block.stop])
        synsets, column = np.unique(synset[here], return_inverse=True)
        tally: Floats = ballots[synsets] @ (overlap >= kth[:, None]).T.astype(np.float32, order="C")
        return np.array(tally[column, group[here] - block.start], float)

    parts = list(in_parallel(votes, blocks(np.full(groups, groups), 2 * BLOCK)))
    return Solution(problem.average(problem.per_group(np.concatenate(parts))))


def _expectation(density: Density, weights: Floats) -> Floats:
    problem = density.problem
    return problem.per_group(problem.similarity[problem.hypotheses[1]] * density(weights))


def _log_likelihood(problem: Problem, posterior: Floats) -> float:
    floor = np.finfo(float).tiny
    return float(problem.group_size[problem.hypotheses[0]] @ np.log(np.maximum(posterior, floor)))
