"""Queries over generated pairs, in slices if a hub makes the pairs too many for the memory."""

import logging
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from kg.errors import OutOfMemoryError
from kg.graph.session import Session

log = logging.getLogger(__name__)

SPLIT = 4


def run(session: Session, query: str, **given: Any) -> pa.Table:
    """The rows of all slices. A slice holds the pairs with one end in a range of names."""
    try:
        return session.run(query, **given, whole=True, low="", high="")
    except OutOfMemoryError:
        log.info("The pairs are too many to hold at once; taking them in slices")
    names = session.run("pairs/terms")["name"].sort()
    return pa.concat_tables(_sliced(session, query, given, names))


def _sliced(
    session: Session, query: str, given: dict[str, Any], names: pa.ChunkedArray
) -> Iterator[pa.Table]:
    size = -(-len(names) // SPLIT)
    for part in (names[at : at + size] for at in range(0, len(names), size)):
        try:
            yield session.run(query, **given, whole=False, low=str(part[0]), high=str(part[-1]))
        except OutOfMemoryError:
            if len(part) == 1:
                raise
            yield from _sliced(session, query, given, part)
