"""Sums and best paths over many small lattices at once."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kg.base.arrays import Floats, Ints, members, offsets_of


class Sweep:
    """Passes scores along the edges of an acyclic graph, one level of targets at a time."""

    def __init__(self, source: Ints, target: Ints, level: Ints) -> None:
        order = np.argsort((level << 32) + target, kind="stable")
        self._steps = []
        for start, stop in pairwise([0, *(np.flatnonzero(np.diff(level[order])) + 1), len(order)]):
            edges = order[start:stop]
            runs = np.flatnonzero(np.diff(target[edges], prepend=-1))
            self._steps.append((edges, source[edges], runs, target[edges[runs]]))

    def __call__(self, initial: Floats, weight: Floats, add: np.ufunc = np.logaddexp) -> Floats:
        score = initial.copy()
        for edges, source, runs, target in self._steps:
            score[target] = add.reduceat(score[source] + weight[edges], runs)
        return score


class Lattice:
    """Arcs over the positions of some texts. A path covers a text from end to end."""

    def __init__(self, lengths: Ints, text: Ints, start: Ints, stop: Ints) -> None:
        offsets = offsets_of(lengths + 1)
        self._first, self._last = offsets[:-1], offsets[1:] - 1
        self.text, self.start, self.stop = text, start, stop
        self.tail, self.head = offsets[text] + start, offsets[text] + stop
        self.is_last = stop == lengths[text]
        self._forward = Sweep(self.tail, self.head, stop)
        self._backward = Sweep(self.head, self.tail, -start)

    def through(self, weight: Floats, add: np.ufunc = np.logaddexp) -> Floats:
        """The log posterior of each arc; with `np.maximum`, its best path's lag behind the best."""
        before = self._forward(self._from(self._first), weight, add)
        after = self._backward(self._from(self._last), weight, add)
        paths: Floats = before[self.tail] + weight + after[self.head]
        return paths - before[self._last[self.text]]

    def best_path(self, weight: Floats) -> Ints:
        """The arcs of each text's best path, in order. Ties go to the earlier arc."""
        after = self._backward(self._from(self._last), weight, np.maximum)
        order = np.lexsort([-(weight + after[self.head]).round(9), self.tail])[::-1]
        leaving = np.full(len(after), -1)
        leaving[self.tail[order]] = order
        steps, at = [np.empty(0, np.int64)], self._first
        while len(arcs := leaving[at][leaving[at] >= 0]):
            steps.append(arcs)
            at = self.head[arcs]
        path = np.concatenate(steps)
        return path[np.argsort(self.tail[path])]

    def _from(self, nodes: Ints) -> Floats:
        score = np.full(int(self._last.max(initial=-1)) + 1, -np.inf)
        score[nodes] = 0
        return score


class Posterior(NamedTuple):
    arcs: Floats
    links: Floats


class Links:
    """Every pair of arcs that meet, so that a word's score can depend on the one before it."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        by_tail = np.argsort(lattice.tail, kind="stable")
        leaving = offsets_of(np.bincount(lattice.tail, minlength=lattice.head.max() + 1))
        self.before, at = members(leaving, lattice.head)
        self.after = by_tail[at]
        self._forward = Sweep(self.before, self.after, lattice.start[self.after])
        self._backward = Sweep(self.after, self.before, -lattice.stop[self.before])

    def posterior(self, arc_weight: Floats, link_weight: Floats) -> Posterior:
        lattice, step = self.lattice, link_weight + arc_weight[self.after]
        before = self._forward(np.where(lattice.start == 0, arc_weight, -np.inf), step)
        after = self._backward(np.where(lattice.is_last, 0.0, -np.inf), step)
        total = np.full(lattice.text.max() + 1, -np.inf)
        np.logaddexp.at(total, lattice.text[lattice.is_last], before[lattice.is_last])
        before -= total[lattice.text]
        links = np.exp(before[self.before] + step + after[self.after])
        return Posterior(np.exp(before + after), links)
