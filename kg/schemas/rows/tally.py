"""Counting a column's values as they pass, in a bounded space."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Bools, Floats
from kg.schemas.rows.hashing import below, hashed
from kg.schemas.rows.notation import TEXT, Notation, notations

MISSING = ["", "NULL", "null", "\\N", "(null)", "#N/A", "0000-00-00", "0000-00-00 00:00:00"]
MISSING += ["#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"]
# Among words these may mean something: NA is Namibia.
MISSING_FIGURES = ["NA", "N/A", "n/a", "NaN", "nan", "None", "NaT", "-", "--", "?", ".", "–", "—"]
MISSING_FIGURES += ["inf", "-inf", "Inf", "-Inf", "Infinity", "-Infinity"]
MOST_VALUES, FEWEST_VALUES = 100_000, 2048  # for a column
TABLE_VALUES, TABLE_BYTES = 2_000_000, 60_000_000
HEAVY, PROBE = 20, 300


class Counted(NamedTuple):
    """Distinct values, in the order of their hashes, so that any first few are a fair sample."""

    values: pa.Array
    counts: Floats  # how often each was seen
    in_sample: Bools  # the others were kept because they are common
    weights: Floats  # how many distinct values each stands for

    def where(self, keep: Bools) -> Counted:
        return Counted(
            self.values.filter(keep), self.counts[keep], self.in_sample[keep], self.weights[keep]
        )

    def among(self, texts: list[str]) -> Bools:
        return np.asarray(pc.is_in(self.values, pa.array(texts)))


class Tally:
    """Every distinct value with its count, until there are too many.

    From then on it keeps those whose hash is below a rate, which it halves as needed. Beside them
    stay the commonest values, the marks for a missing one, and the least and the greatest.
    """

    def __init__(self, columns: int) -> None:
        """`columns` is how many tallies share the memory."""
        self.rows = 0
        self.nulls = 0
        self.rate = 1.0
        self.extremes: list[str] = []
        self._most = max(FEWEST_VALUES, min(MOST_VALUES, TABLE_VALUES // columns))
        self._most_bytes = max(2**20, TABLE_BYTES // columns)
        self._parts: list[pa.Table] = []
        self._pinned = pa.array(MISSING + MISSING_FIGURES)
        self._notations = [TEXT]

    def add(self, values: pa.Array) -> None:
        self.rows += len(values)
        self.nulls += values.null_count
        values = pc.utf8_trim_whitespace(values.drop_null())
        if self.rate < 1:
            is_pinned = np.asarray(pc.is_in(values, self._pinned))
            self._note_extremes(values.filter(~is_pinned) if is_pinned.any() else values)
            values = values.filter(is_pinned | below(hashed(values), self.rate))
        counted = pc.value_counts(values)
        self._parts.append(pa.table({"value": counted.field(0), "count": counted.field(1)}))
        if len(self._parts) > 20 or self._is_over(3):
            self._shrink()

    def counted(self) -> Counted:
        self._shrink()
        [held] = self._parts
        values = held["value"].combine_chunks()
        hashes = hashed(values)
        order = np.argsort(hashes, kind="stable")
        values = values.take(order)
        weights = np.where(np.asarray(pc.is_in(values, self._pinned)), 1.0, 1 / self.rate)
        counts = held["count"].to_numpy()[order].astype(float)
        return Counted(values, counts, below(hashes[order], self.rate), weights)

    def _is_over(self, slack: float) -> bool:
        size = sum(map(len, self._parts))
        is_large = sum(part.nbytes for part in self._parts) > slack * self._most_bytes
        return size > slack * self._most or (is_large and size > 2 * PROBE)

    def _shrink(self) -> None:
        held = pa.concat_tables(self._parts)
        if len(self._parts) > 1:
            summed = held.group_by("value", use_threads=False).aggregate([("count", "sum")])
            held = pa.table({"value": summed["value"], "count": summed["count_sum"]})
        self._parts = [held]
        while self._is_over(1):
            values = held["value"].combine_chunks()
            if self.rate == 1:
                self._start_sampling(values, held["count"].to_numpy())
                self._most = max(FEWEST_VALUES, self._most // 3)  # enough for an estimate
            self.rate /= 2
            is_pinned = np.asarray(pc.is_in(values, self._pinned))
            held = held.filter(is_pinned | below(hashed(values), self.rate))
            self._parts = [held]

    def _start_sampling(self, values: pa.Array, counts: Floats) -> None:
        figures = values.filter(pc.invert(pc.is_in(values, self._pinned)))
        self._notations = notations(figures[:: max(1, len(figures) // PROBE)].to_pylist())
        self._note_extremes(figures)
        heavy = np.argsort(-counts)[:HEAVY]
        self._pinned = pa.concat_arrays([self._pinned, values.take(heavy[counts[heavy] > 1])])

    def _note_extremes(self, values: pa.Array) -> None:
        for notation in self._notations:
            if notation != TEXT and len(values):
                self.extremes += _extremes(values, notation)


def _extremes(values: pa.Array, notation: Notation) -> list[str]:
    """The least and the greatest as they are written, and a misfit if there is one."""
    order = None
    if notation.style == "%Y-%m-%d":
        order = values
    elif notation == Notation("number"):
        with suppress(pa.ArrowInvalid):  # Arrow reads plain numbers far quicker than a pattern does
            order = values.cast(pa.float64())
    if order is None:
        order = notation.spell(values)
        order = order.cast(pa.float64()) if notation.sort == "number" else order
    places = [pc.index(order, end).as_py() for end in pc.min_max(order).values()]
    places.append(pc.index(order.is_null(), True).as_py() if order.null_count else -1)
    return [values[at].as_py() for at in places if at >= 0]
