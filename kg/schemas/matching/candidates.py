"""The pairs worth scoring. On large schemas no step compares every pair."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.base.arrays import (
    Floats,
    Ints,
    best_of_each,
    blocks,
    distinct,
    lookup,
    members,
    offsets_of,
    summing,
)
from kg.lexicon import vectors
from kg.lexicon.vectors import Vectors
from kg.schemas.matching.profiles import Profiles

EVERY_PAIR = 150_000  # up to this many pairs, all are scored
COMPARED = 1000  # about how many targets a source is compared with in a search by vector
TABLES, IN_TABLES, BY_VECTOR, BY_WORD = 3, 20, 25, 10
PARTNERS = 10  # the tables in which a column's own name is looked up
COMMON = 300  # a word in more targets than this finds no candidates


class Pairs(NamedTuple):
    source: Ints
    target: Ints


def candidates(profiles: Profiles, depth: int, required: Ints, accepted_tables: Ints) -> Pairs:
    """Distinct pairs by source: the nearest in the likeliest tables, and the nearest anywhere.

    `required` holds further pairs, each as source * the number of columns + target.
    `accepted_tables` are pairs of tables, numbered in the same way.
    """
    split, count = profiles.sources, len(profiles.columns)
    if split * (count - split) <= EVERY_PAIR:
        source, target = np.indices((split, count - split)).reshape(2, -1)
        return Pairs(source, target + split)
    found = [_in_likeliest_tables(profiles, accepted_tables)]
    for each, keep in (
        (profiles.whole_vectors, max(depth, BY_VECTOR)),
        (profiles.name_vectors, BY_WORD),
    ):
        source, target = nearest(each[:split], each[split:], keep)
        found.append(Pairs(source, target + split))
    for bags in (profiles.words, profiles.kanji, profiles.sounds, profiles.sketches.rare):
        source, target = _sharing(bags[:split], bags[split:])
        found.append(Pairs(source, target + split))
    keys = np.concatenate([required, *(source * count + target for source, target in found)])
    equal = _equal_names(profiles, Pairs(*np.divmod(keys, count)), accepted_tables)
    return Pairs(*np.divmod(distinct(np.concatenate([keys, equal]))[0], count))


def nearest(queries: Vectors, items: Vectors, keep: int) -> Pairs:
    """Each query's nearest items, among those in its nearest cells of a k-means partition."""
    cell, centres = _cells(items)
    probes = min(max(COMPARED * len(centres) // len(items), 1), len(centres))
    probed = np.argsort(-(queries @ centres.T), axis=1, kind="stable")[:, :probes]
    best = np.full((len(queries), keep), -np.inf, np.float32)
    chosen = np.full((len(queries), keep), -1)
    for number in range(len(centres)):
        asking, inside = (
            np.flatnonzero((probed == number).any(axis=1)),
            np.flatnonzero(cell == number),
        )
        for block in blocks(np.full(len(asking), len(inside) + keep), 2_000_000):
            rows = asking[block]
            scores = np.hstack([best[rows], queries[rows] @ items[inside].T])
            ids = np.hstack([chosen[rows], np.broadcast_to(inside, (len(rows), len(inside)))])
            top = np.argpartition(-scores, keep - 1, axis=1)[:, :keep]
            best[rows], chosen[rows] = (np.take_along_axis(each, top, 1) for each in (scores, ids))
    query, place = np.nonzero(chosen >= 0)
    return Pairs(query, chosen[query, place])


def _cells(items: Vectors) -> tuple[Ints, Vectors]:
    count = 1 if len(items) <= 2 * COMPARED else int(np.sqrt(len(items)))
    centres = items[np.linspace(0, len(items) - 1, count).astype(int)]
    for _ in range(4):
        _, cell = np.unique((items @ centres.T).argmax(axis=1), return_inverse=True)
        centres = vectors.unit(summing(cell, cell.max() + 1).astype(np.float32) @ items)
    return cell, centres


def _in_likeliest_tables(profiles: Profiles, accepted: Ints) -> Pairs:
    """Tables are matched first; a column then meets the columns of its table's partners."""
    split, whole = profiles.source_tables, profiles.whole_vectors
    starts = offsets_of(np.bincount(profiles.table))
    left, right = nearest(profiles.table_vectors[:split], profiles.table_vectors[split:], TABLES)
    searchable = np.diff(starts)[right + split] <= COMPARED  # wider ones are left to the search
    keys = left[searchable] * len(profiles.tables) + right[searchable] + split
    left, right = np.divmod(np.union1d(keys, accepted), len(profiles.tables))
    found = [(np.empty(0, np.int64), np.empty(0, np.int64))]
    for table in np.unique(left):
        _, targets = members(starts, right[left == table])
        source, target = nearest(
            whole[starts[table] : starts[table + 1]], whole[targets], IN_TABLES
        )
        found.append((source + starts[table], targets[target]))
    return Pairs(*map(np.concatenate, zip(*found, strict=True)))


def _equal_names(profiles: Profiles, found: Pairs, accepted: Ints) -> Ints:
    """The keys of columns with one name, in the tables that most of the pairs so far join."""
    table, tables, count = profiles.table, len(profiles.tables), len(profiles.columns)
    joined, _, links = distinct(table[found.source] * tables + table[found.target])
    joined = joined[best_of_each(joined // tables, links * 1.0, PARTNERS)]
    left, right = np.divmod(np.union1d(joined, accepted), tables)
    pair, source = members(offsets_of(np.bincount(table)), left)
    keys = []
    for name in (profiles.written, profiles.plain_name, profiles.own_name):
        places, first = np.unique(table * count + name, return_index=True)
        target = lookup(places, first * 1.0, right[pair] * count + name[source]).astype(np.int64)
        keys.append((source * count + target)[target > 0])
    return np.concatenate(keys)


def _sharing(left: sparse.csr_array, right: sparse.csr_array) -> Pairs:
    """The targets that share the most weight of uncommon features, through an inverted index."""
    frequency = np.bincount(right.indices, minlength=right.shape[1])
    rare = np.flatnonzero(frequency <= COMMON)
    left, index = left[:, rare], right[:, rare].T.tocsr()
    sources, targets = [], []
    for block in blocks((left.sign() @ frequency[rare]).astype(np.int64) + 1, 1_000_000):
        shared = (left[block] @ index).tocoo()
        scores: Floats = shared.data.round(9)
        best = best_of_each(shared.row.astype(np.int64), scores, BY_WORD)
        sources.append(shared.row[best] + np.int64(block.start))
        targets.append(shared.col[best])
    return Pairs(np.concatenate(sources), np.concatenate(targets))
