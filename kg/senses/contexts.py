"""The paper's context of a token in a schema, and the arrays that the disambiguator takes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np
import snowballstemmer
from scipy import sparse

from kg.base.arrays import Floats, Ints, incidence
from kg.senses.problem import Problem

stem = lru_cache(maxsize=1 << 16)(snowballstemmer.stemmer("porter").stemWord)


def schema_contexts(
    words: Sequence[Sequence[str]], tables: Sequence[int]
) -> Iterator[frozenset[str]]:
    """c(x) for each word of each name: its neighbours, and its table's or its columns' words.

    `tables[i]` is the index of the name of i's table; for a table it is i itself.
    """
    stems = [[stem(word) for word in name] for name in words]
    children: dict[int, set[str]] = {table: set() for table in tables}
    for at, table in enumerate(tables):
        if at != table:
            children[table].update(stems[at])
    for at, (name, table) in enumerate(zip(stems, tables, strict=True)):
        family = frozenset(children[at] if at == table else stems[table])
        for position in range(len(name)):
            yield family.union(name[:position][-1:], name[position + 1 : position + 2])


def pose(
    words: Ints,
    contexts: Iterable[frozenset[str]],
    offsets: Ints,
    synset: Ints,
    similarity: Floats,
    ancestors: sparse.csr_array,
) -> tuple[Problem, Ints]:
    """The problem, and the group of each occurrence, which has a word and a context."""
    number: dict[frozenset[str], int] = {}
    context = np.array([number.setdefault(each, len(number)) for each in contexts])
    groups, group, size = np.unique(
        words * len(number) + context, return_inverse=True, return_counts=True
    )
    problem = Problem(
        incidence(map(sorted, number)),  # sorted: a set's own order changes from run to run
        groups // len(number),
        groups % len(number),
        size,
        offsets,
        synset,
        similarity,
        ancestors,
    )
    return problem, group
