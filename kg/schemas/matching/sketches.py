"""The sketches of many columns as one matrix, to count the values that pairs of them share."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from kg.base.arrays import Floats, Ints, blocks, numbered
from kg.schemas.matching.columns import Column

HASHES = 2_000_000  # about how many are compared in all; a column gives its smallest
FEWEST = 100  # of one column


class Sketches:
    """A row for each column. The first `sources` are the source's."""

    def __init__(self, columns: Sequence[Column], sources: int) -> None:
        sketches = [column.profile and column.profile.sketch for column in columns]
        keep = max(HASHES // len(columns), FEWEST)
        self.signer = numbered([None, *(each and each.signer for each in sketches)])[1:]
        self.size = np.array([each.size if each else 0.0 for each in sketches])
        # The share of a column's values that each of three samplings kept. Every column samples by
        # the same hashes, so two columns can be compared in the smaller of each of their shares.
        self._rates = np.ones((len(columns), 3))
        kept = [np.empty(0, np.int64)] * len(columns)
        for at, sketch in enumerate(sketches):
            if sketch:
                kept[at] = sketch.hashes[:keep].astype(np.int64) + (self.signer[at] << 32)
                cut = sketch.hashes[keep] / 2**32 if len(sketch.hashes) > keep else 1
                self._rates[at] = sketch.read_rate, sketch.kept_rate, cut
        owner = np.repeat(np.arange(len(columns)), [len(hashes) for hashes in kept])
        _, value, holders = np.unique(np.concatenate(kept), return_inverse=True, return_counts=True)
        in_source = np.bincount(value[owner < sources], minlength=len(holders))
        on_both_sides = ((in_source > 0) & (in_source < holders))[value]

        def matrix(weights: Floats) -> sparse.csr_array:
            places = owner[on_both_sides], value[on_both_sides]
            shape = len(columns), len(holders) + 1
            return sparse.csr_array((weights[on_both_sides], places), shape=shape)

        self._held = matrix(np.ones(len(value)))
        rarity = 1 / np.maximum(holders - in_source, 1)[value] ** 0.25
        # Unit rows, in which a value that many targets hold, such as "yes", counts for less.
        self.rare = matrix(rarity / np.sqrt(np.bincount(owner, rarity**2)[owner]))

    def shared(self, source: Ints, target: Ints) -> Floats:
        """An estimate of how many distinct values each pair has in common."""
        rate = np.minimum(self._rates[source], self._rates[target]).prod(axis=1)
        found = inner(self._held, self._held, source, target) / rate
        return np.minimum(found, np.minimum(self.size[source], self.size[target]))


def inner(left: sparse.csr_array, right: sparse.csr_array, source: Ints, target: Ints) -> Floats:
    """The inner product of each chosen left row with the matching right one."""
    sizes = np.diff(left.indptr)[source], np.diff(right.indptr)[target]
    products, filled = np.zeros(len(source)), np.flatnonzero(np.minimum(*sizes))
    for block in blocks((sizes[0] + sizes[1])[filled], 2_000_000):
        rows = filled[block]
        products[rows] = left[source[rows]].multiply(right[target[rows]]).sum(axis=1)
    return products
