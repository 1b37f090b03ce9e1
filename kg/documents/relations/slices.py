"""Queries over generated pairs, in slices if a hub makes the pairs too many for the memory."""

import logging
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from kg.errors import OutOfMemoryError
from kg.graph.session import Session

log = logging.getLogger(__name__)


def run(session: Session, query: str, **parameters: Any) -> pa.Table:
    """The rows of the whole query, or else of all its slices. A slice is a range of names."""

    def in_halves(names: list[str]) -> Iterator[pa.Table]:
        middle = len(names) // 2
        for half in filter(None, (names[:middle], names[middle:])):
            limits = {"first": half[0], "last": half[-1]}
            try:
                yield session.run(query, **parameters, whole=False, slice=limits)
            except OutOfMemoryError:
                if len(half) == 1:
                    raise
                yield from in_halves(half)

    try:
        return session.run(query, **parameters, whole=True, slice={"first": "", "last": ""})
    except OutOfMemoryError:
        log.info("The pairs are too many to hold at once; taking them in slices")
    return pa.concat_tables(in_halves(session.run("pairs/terms")["name"].sort().to_pylist()))
