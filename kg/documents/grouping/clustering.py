"""Kazama and Torisawa's word classes: EM over P(noun, context) = Σ P(noun|c) P(context|c) P(c)."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kg.base.arrays import Ints

Shares = NDArray[np.float32]

ITERATIONS = 30
MEMBERSHIP = 0.2
CHUNK = 20_000


def suited_classes(nouns: int) -> int:
    """The paper's 500 classes, for a million nouns, would leave a small corpus no rule."""
    return int(np.clip(round(nouns**0.5 / 12), 1, 50))


def cluster(counts: sparse.csr_array, classes: int) -> Shares:
    """P(class | noun), from the counts of nouns (rows) in contexts (columns)."""
    random = np.random.default_rng(0)
    counts = sparse.csr_array(counts, dtype=np.float32)
    joint = random.uniform(0.5, 1.5, (counts.shape[0], classes)).astype(np.float32)  # P(noun, c)
    context = random.exponential(1, (counts.shape[1], classes)).astype(np.float32)  # P(context | c)
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    ratio = counts.copy()
    for _ in range(ITERATIONS):
        context /= context.sum(axis=0)
        # The posteriors of the E step are never held: both M steps need only count / P(n, context).
        for at in range(0, counts.nnz, CHUNK):
            part = slice(at, at + CHUNK)
            model = np.vecdot(joint[rows[part]], context[counts.indices[part]])
            ratio.data[part] = counts.data[part] / model
        joint, context = joint * (ratio @ context), context * (ratio.T @ joint)
        joint += 1e-9  # no division by zero, and no slow subnormal numbers
        context += 1e-9
    shares: Shares = joint / joint.sum(axis=1, keepdims=True)
    return shares


def members(shares: Shares) -> tuple[Ints, Ints]:
    """Nouns and their classes: the most probable, and each other with a share of 0.2."""
    chosen = shares >= MEMBERSHIP
    chosen[np.arange(len(shares)), shares.argmax(axis=1)] = True
    nouns, classes = np.nonzero(chosen)
    return nouns, classes
