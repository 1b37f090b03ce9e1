"""Queries over generated pairs, in slices if a hub makes the pairs too many for the memory."""

import logging
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import pyarrow as pa

from kg.errors import OutOfMemoryError
from kg.graph.session import Session

log = logging.getLogger(__name__)

BY_Z, BY_PAIR = ("z",), ("head", "tail")


def run(session: Session, query: str, ends: Sequence[str], **given: Any) -> pa.Table:
    """The rows of all slices. A slice holds the pairs with each of `ends` in a range of names."""
    bounds = [f"{end}_{side}" for end in ends for side in ("low", "high")]

    def sliced(ranges: Sequence[pa.ChunkedArray]) -> Iterator[pa.Table]:
        for parts in product(*map(_halves, ranges)):
            limits = zip(bounds, (str(part[at]) for part in parts for at in (0, -1)), strict=True)
            try:
                yield session.run(query, **given, whole=False, **dict(limits))
            except OutOfMemoryError:
                if max(map(len, parts)) == 1:
                    raise
                yield from sliced(parts)

    try:
        return session.run(query, **given, whole=True, **dict.fromkeys(bounds, ""))
    except OutOfMemoryError:
        log.info("The pairs are too many to hold at once; taking them in slices")
    return pa.concat_tables(sliced([session.run("pairs/terms")["name"].sort()] * len(ends)))


def _halves(names: pa.ChunkedArray) -> list[pa.ChunkedArray]:
    middle = len(names) // 2
    return [half for half in (names[:middle], names[middle:]) if len(half)]
