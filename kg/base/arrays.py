"""Arithmetic on ragged and other arrays, which the numeric code is written in."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]


def spans(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every index of every range, as (which range, the index)."""
    lengths = stops - starts
    owner = np.repeat(np.arange(len(lengths)), lengths)
    return owner, np.arange(len(owner)) + np.repeat(stops - np.cumsum(lengths), lengths)


def members(offsets: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """`spans` for the chosen rows of a ragged array."""
    return spans(offsets[rows], offsets[rows + 1])


def offsets_of(lengths: Iterable[int] | Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(np.fromiter(lengths, np.int64))])


def blocks(costs: Ints, budget: int) -> Iterator[slice]:
    """Consecutive runs that each cost about `budget`, to bound the memory of a step."""
    cuts = np.flatnonzero(np.diff(np.cumsum(costs) // budget)) + 1
    edges = [0, *cuts.tolist(), len(costs)]
    return map(slice, edges, edges[1:], strict=False)


def in_parallel[T, U](work: Callable[[T], U], parts: Iterable[T]) -> Iterator[U]:
    """`map` on several cores; NumPy and SciPy release the interpreter's lock."""
    parts = list(parts)
    if len(parts) == 1:
        yield work(parts[0])
        return
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        yield from pool.map(work, parts)


def distinct(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """`np.unique` with inverse and counts. Sorting keys with their index packed in is 4x faster."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        return np.unique(keys, return_inverse=True, return_counts=True)
    packed = np.sort((keys << bits) | np.arange(len(keys)))
    ordered = packed >> bits
    first = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1])[: len(keys)])
    counts = np.diff(first, append=len(keys))
    inverse = np.empty(len(keys), np.int64)
    inverse[packed & ((1 << bits) - 1)] = np.repeat(np.arange(len(first)), counts)
    return ordered[first], inverse, counts


def incidence(sets: Iterable[Iterable[Hashable]]) -> sparse.csr_array:
    """A binary row for each set. Columns are numbered in order of first appearance."""
    number: dict[Hashable, int] = {}
    rows = [sorted({number.setdefault(item, len(number)) for item in items}) for items in sets]
    columns = np.fromiter((column for row in rows for column in row), np.int64)
    return sparse.csr_array(
        (np.ones(len(columns)), columns, offsets_of(map(len, rows))),
        shape=(len(rows), max(len(number), 1)),
    )


def summing(groups: Ints, count: int, weights: Floats | None = None) -> sparse.csr_array:
    """The matrix that adds up weighted rows by their group."""
    values = np.ones(len(groups)) if weights is None else weights
    return sparse.csr_array((values, (groups, np.arange(len(groups)))), shape=(count, len(groups)))


def totals(groups: Ints, values: Floats, count: int = 0) -> Floats:
    return np.bincount(groups, values, count).astype(float, copy=False)


def best_of_each(groups: Ints, scores: Floats, keep: Ints | int = 1) -> Ints:
    """The indices of each group's `keep` highest scores, by group and then best first."""
    order = np.lexsort([-scores, groups])
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    rank = np.arange(len(order)) - np.repeat(starts, np.diff(starts, append=len(order)))
    return order[rank < (keep if isinstance(keep, int) else keep[order])]


def lookup(keys: Ints, values: Floats, wanted: Ints) -> Floats:
    """The value of each wanted key, or 0. `keys` is ascending."""
    at = np.searchsorted(keys, wanted)
    found: Floats = np.where(np.append(keys, -1)[at] == wanted, np.append(values, 0)[at], 0)
    return found


def normalised(scores: Floats, groups: Ints) -> Floats:
    return scores / totals(groups, scores)[groups]


def numbered(values: Iterable[Hashable]) -> Ints:
    """A number for each value, counting distinct ones in order of first appearance."""
    number: dict[Hashable, int] = {}
    return np.fromiter((number.setdefault(value, len(number)) for value in values), np.int64)


def grained(values: Floats) -> Floats:
    """Rounded so that their sums are exact, in whatever order an engine adds them."""
    grain = 2.0**-40
    return np.round(values / grain) * grain
