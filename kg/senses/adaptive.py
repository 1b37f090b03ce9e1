"""`adaptive`: the paper's density on top of a prior, damped by perplexity.

The paper found that EM harms the words whose density comes from few others, and proposed to scale
each word's learning by its perplexity. Here a word also hears only the other words, since its own
occurrences merely echo its prior, and it hears how much a context favours a sense over the sense's
density everywhere, since general synsets lie close to everything.
"""

import numpy as np

from kg.base.arrays import Floats
from kg.senses.density import Density

PASSES = 2
STRENGTH = 0.5
SMOOTHING = 0.1  # of the density, in occurrences


def evidence(density: Density, prior: Floats, passes: int = PASSES) -> tuple[Floats, Floats]:
    """A factor on each hypothesis's prior, and each word's perplexity.

    A group's prior may sum to less than 1; the rest is for readings that have no synset.
    """
    problem = density.problem
    group, candidate = problem.hypotheses
    weights = problem.average(prior)
    perplexity = density.perplexity(weights)
    trust = STRENGTH * (1 - 1 / perplexity)[problem.group_word[group]]
    mass = np.bincount(group, prior)[group]
    factor = np.ones(len(group))
    for _ in range(passes):
        near, everywhere = density.from_others(weights), density.from_anywhere(weights)[candidate]
        expected = (
            everywhere * (np.bincount(group, near) / np.bincount(group, everywhere + 1e-12))[group]
        )
        factor = ((near + SMOOTHING) / (expected + SMOOTHING)) ** trust
        factor *= mass / np.bincount(group, prior * factor)[group]
        weights = problem.average(prior * factor)
    return factor, perplexity
