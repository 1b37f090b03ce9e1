"""The Gaussian kernel on sets, exp(-|A △ B| / σ²), as a sparse inner product.

With u(A) = exp(-|A| / σ²) and α = exp(2 / σ²) - 1, the kernel is u(A) u(B) Σ α^|T| over the
subsets T of A ∩ B. Each subset that two sets share becomes a feature. All terms are positive and
are scaled into (0, 1], so no width overflows.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.base.arrays import Bools, Floats, Ints, distinct, spans, summing

# Every density holds a self term near 1, beside which smaller values vanish; they would also
# breed slow denormal numbers.
NEGLIGIBLE = 1e-30


class Factors(NamedTuple):
    """`features @ features.T` is the kernel, except between two sets that are both `broad`."""

    features: sparse.csr_array
    broad: Bools


def factorise(sets: sparse.csr_array, width: float, budget: float = np.inf) -> Factors:
    """Enumerate shared subsets level by level, rarest item first.

    An item that all holders of a subset share multiplies its term by 1 + α and needs no branch,
    which collapses a hypernym chain or a table's name. A set with more than `budget` subsets is
    broad: it joins the subsets of the others but opens none.
    """
    count, items = sets.shape
    sizes = np.diff(sets.indptr)
    by_rarity = sets[:, np.argsort(np.bincount(sets.indices, minlength=items), kind="stable")]
    by_rarity.sort_indices()

    # A holding is a (subset, set) pair; each has the items that may still extend it.
    subset, holder = np.zeros(count, np.int64), np.arange(count)
    holding, item = np.repeat(holder, sizes), by_rarity.indices.astype(np.int64)
    covered, spent = np.zeros(1, np.int64), np.zeros(count, np.int64)
    levels: list[sparse.csc_array] = []
    while len(subset):
        keys, child, support = distinct(subset[holding] * items + item)
        parent = keys // items
        shared_by_all = support == np.bincount(subset)[parent]
        covered = covered + np.bincount(parent[shared_by_all], minlength=len(covered))
        values = np.exp((covered[subset] - sizes[holder]) / width)
        values *= (-np.expm1(-2 / width)) ** (len(levels) / 2)
        levels.append(sparse.csc_array((values, (holder, subset)), shape=(count, len(covered))))

        branches = ~shared_by_all & (support > 1)
        spent += np.bincount(holder[holding[branches[child]]], minlength=count)
        branches &= np.bincount(child[spent[holder[holding]] <= budget], minlength=len(keys)) > 0
        kept = np.flatnonzero(branches[child])
        holding, item = holding[kept], item[kept]
        subset, holder = (np.cumsum(branches) - 1)[child[kept]], holder[holding]
        covered = covered[parent[branches]] + 1
        holding, later = spans(
            np.arange(1, len(item) + 1), np.cumsum(np.bincount(holding))[holding]
        )
        item = item[later]

    squares = sparse.hstack(levels, format="csc").power(2)
    alone = sparse.diags_array(np.maximum(1 - squares.sum(axis=1), 0))
    features = _merged(sparse.hstack([squares, alone], format="csc")).sqrt()
    features.data[features.data < NEGLIGIBLE] = 0
    features.eliminate_zeros()
    return Factors(features, spent > budget)


def _merged(squares: sparse.csc_array) -> sparse.csr_array:
    """Subsets with the same holders have proportional columns, so their squares can be added."""
    marks = np.random.default_rng(0).integers(2**64, size=squares.shape[0], dtype=np.uint64)
    running = np.append(np.uint64(0), np.cumsum(marks[squares.indices]))
    holders, feature = np.unique(np.diff(running[squares.indptr]), return_inverse=True)
    return (squares @ summing(feature, len(holders)).T).tocsr()


def direct(left: sparse.csr_array, right: sparse.csr_array, width: float) -> Floats:
    """The kernel between every left and every right set."""
    distance = np.add.outer(np.diff(left.indptr), np.diff(right.indptr))
    kernel: Floats = np.exp((2 * (left @ right.T).toarray() - distance) / width)
    return kernel


def distance_variance(sets: sparse.csr_array, counts: Ints | Floats) -> float:
    """The variance of |A △ B| over all ordered pairs, each set taken `counts` times.

    It is exact: the moments of |A| + |B| - 2 |A ∩ B| need only the items' co-occurrences.
    """
    share = counts / counts.sum()
    sizes = np.diff(sets.indptr).astype(float)
    centred = sizes - share @ sizes
    frequency = sets.T @ share
    together = sets.T @ sets.multiply(share[:, None]).tocsr()
    overlap_variance = np.square(together.data).sum() - (frequency @ frequency) ** 2
    covariance = (sets.T @ (share * centred)) @ frequency
    return float(2 * share @ centred**2 + 4 * overlap_variance - 8 * covariance)
