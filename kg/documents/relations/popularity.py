"""The baseline that knows no mention: x's count as a cause times y's as an effect."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice

from kg.base.tables import rows_of
from kg.documents.relations import hypotheses
from kg.documents.relations.selection import labelled_as
from kg.documents.terms import pairs
from kg.errors import InputError
from kg.graph.catalog import Catalog

Pair = tuple[str, str]


def ranked(seeds: Collection[Pair]) -> Iterator[Pair]:
    """Every pair of a seed's x and a seed's y that is no seed itself, best first."""
    xs, ys = (
        sorted(Counter(pair[end] for pair in seeds).items(), key=lambda term: (-term[1], term[0]))
        for end in (0, 1)
    )

    def row(x: str, count: int) -> Iterator[tuple[int, str, str]]:
        return ((-count * other, x, y) for y, other in ys)

    known = set(seeds)
    merged = heapq.merge(*(row(*x) for x in xs))
    return ((x, y) for _, x, y in merged if x != y and (x, y) not in known)


def only(catalog: Catalog, guesses: Iterator[Pair], implicit: str) -> Iterator[Pair]:
    """Those of the first guesses that are as implicit as asked."""
    if not catalog.has_text:
        raise InputError("Only text tells how implicit the baseline's pairs are; drop --implicit.")
    if first := list(islice(guesses, hypotheses.STORED)):
        x, y = zip(*first, strict=True)
        rows = hypotheses.labelled(catalog, rows_of(x=x, y=y, implicit="NS"))
        yield from pairs.tuples(labelled_as(rows, implicit))
