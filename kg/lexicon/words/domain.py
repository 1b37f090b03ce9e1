"""How much a text sounds like the contents of records, rather than like language at large."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow as pa

from kg.base.arrays import Floats
from kg.base.cache import cached
from kg.graph.catalog import digest
from kg.lexicon.vectors import Vectors, embed
from kg.lexicon.words import lists
from kg.loaders.frequencies import commonest


def affinity(texts: Sequence[str]) -> Floats:
    """In standard deviations above an ordinary English word."""
    parts = [embed(texts[at : at + 20_000]) @ axis() for at in range(0, len(texts), 20_000)]
    return np.concatenate([np.empty(0), *parts])


@cache
def axis() -> Vectors:
    table = cached(f"domain-{digest(1, lists.text('terms'))}", _discriminant)
    return np.array(table["axis"], np.float32)


def _discriminant() -> pa.Table:
    """Fisher's direction between the general business terms and common English words."""
    ordinary = embed(commonest("en", 20_000))
    business = embed(sorted({word for term in lists.terms() for word in term.english}))
    covariance = np.cov(ordinary.T)
    ridge = np.eye(len(covariance)) * np.trace(covariance) / len(covariance)
    direction = np.linalg.solve(covariance + ridge, business.mean(axis=0) - ordinary.mean(axis=0))
    return pa.table({"axis": direction / (ordinary @ direction).std()})
