"""The evidence that two tables correspond. Each kind is a number for every pair of tables."""

import numpy as np
from scipy import sparse

from kg.base.arrays import Bools, Floats, Ints, normalised, numbered, totals
from kg.base.names import fold
from kg.lexicon import vectors
from kg.schemas.matching.comparison import Comparison, Grouping, greatest
from kg.schemas.matching.evidence import Alignment, Evidence
from kg.schemas.matching.profiles import stems
from kg.schemas.matching.sketches import inner

MANY = 10  # tables; more of them make no difference
FAINT = 0.1  # a smaller chance lends no support along keys


def own(comparison: Comparison) -> Evidence:
    """What their names and topics say."""
    profiles, left, right = comparison.profiles, comparison.tables.left, comparison.tables.right

    def near(each: vectors.Vectors) -> Floats:
        return vectors.paired(each, left, each, right)

    subjects = [stems(table.subject) for table in profiles.tables]
    has_subject = np.array([bool(subject) for subject in subjects])
    named = has_subject[left] & has_subject[right]
    subject = numbered(frozenset(each) for each in subjects)
    head = numbered(tuple(each[-1:]) for each in subjects)
    words = Alignment([table.subject.split() for table in profiles.tables])
    met = words.met(left, right, words.names), words.met(right, left, words.names)
    widths = np.log(np.bincount(profiles.table))
    has_rows = totals(profiles.table, profiles.sketches.size) > 0
    targets = len(profiles.tables) - profiles.source_tables
    return {
        "named": 1.0 * named,
        "with rows": 1.0 * (has_rows[left] & has_rows[right]),
        "names differ": named
        * np.clip(1.4 - 2 * np.maximum(np.maximum(*met), near(profiles.subject_vectors)), 0, 1),
        "subject": named * near(profiles.subject_vectors),
        "same subject": 1.0 * (named & (subject[left] == subject[right])),
        "same head": 1.0 * (named & (head[left] == head[right])),
        "words of either": named * np.maximum(*met),
        "words of both": named * np.minimum(*met),
        "letters": named * inner(profiles.table_letters, profiles.table_letters, left, right),
        "topic": near(profiles.topic_vectors),
        "table": near(profiles.table_vectors),
        "table described": near(profiles.table_static_vectors),
        "source width": widths[left],
        "target width": widths[right],
        "target tables": np.full(len(left), np.log(min(targets, MANY))),
        "one target": np.full(len(left), 1.0 * (targets == 1)),
        "one target, with rows": 1.0 * (has_rows[left] & has_rows[right] & (targets == 1)),
    }


def have_one_name(comparison: Comparison) -> Bools:
    name = numbered(fold(table.name) for table in comparison.profiles.tables)
    same: Bools = name[comparison.tables.left] == name[comparison.tables.right]
    return same


def of_columns(
    comparison: Comparison, likeness: Floats, belief: Floats, names_differ: Floats
) -> Evidence:
    """What their columns say.

    `likeness` is each pair's chance if its tables correspond, and `belief` its share among the
    candidates of its source column.
    """
    profiles, tables = comparison.profiles, comparison.tables
    choices, rivals, table = comparison.choices, comparison.rivals, profiles.table
    of_choice = tables.find(table[choices.left], choices.right)
    of_rival = tables.find(rivals.left, table[rivals.right])

    def met(values: Floats, weight: Floats) -> tuple[Floats, Floats]:
        """The weight of the source's columns that have a partner, and that of the target's."""
        return (
            totals(of_choice, choices.greatest(values) * weight[choices.left], len(tables)),
            totals(of_rival, rivals.greatest(values) * weight[rivals.right], len(tables)),
        )

    telling, plain = met(likeness, profiles.telling), met(likeness, np.ones(len(table)))
    weights, widths = totals(table, profiles.telling) + 1, np.bincount(table) + 1
    texts = comparison.evidence.get("shared names", np.zeros(len(belief)))
    shared = tables.greatest(texts)
    voted = tables.total(belief * profiles.telling[comparison.pairs.source])
    return {
        "telling columns": np.log1p(np.minimum(*telling)),
        # Their names differ, and hardly a column speaks for them.
        "thin": names_differ * (1 - shared) * np.exp(-(np.minimum(*telling) ** 2) / 4),
        "columns": np.log1p(np.minimum(*plain)),
        "source covered": telling[0] / weights[tables.left],
        "target covered": telling[1] / weights[tables.right],
        "both covered": 2 * np.minimum(*plain) / (widths[tables.left] + widths[tables.right]),
        "shared values": shared,
        "votes": np.log(voted / weights[tables.left] + 0.02),
    }


def of_others(
    comparison: Comparison, chance: Floats, likeness: Floats, found: Evidence
) -> Evidence:
    """What the other pairs of tables say, given a first `chance` for each and its evidence."""
    profiles, tables = comparison.profiles, comparison.tables
    count, sources = len(profiles.tables), profiles.source_tables
    best = greatest(tables.left, chance, count) + greatest(tables.right, chance, count)
    odds = chance / (1.001 - chance) + 1e-4
    # Where the source has more tables than the target, several may share one.
    load = max(sources / (count - sources), 1)
    tempered = normalised(odds ** (1 / load), tables.right)
    shares = normalised(odds, tables.left), np.minimum(load * tempered, 1)

    # The columns that no other pair of tables explains better.
    source = comparison.pairs.source
    won = likeness * normalised(odds[tables.of_pair] * likeness + 1e-12, source)

    def behind(side: Ints) -> Floats:
        return np.log(odds / greatest(side, odds, count)[side] + 0.01)

    related = (best[:sources].sum() - best[tables.left] + 0.5) / sources
    # Two tables that are merely left over are each other's best too.
    thin = found["thin"]
    mutual = shares[0] * shares[1] * (1 - thin)
    return {
        "source's best": behind(tables.left),
        "target's best": behind(tables.right) / load,
        "own columns": np.log1p(tables.total(won * profiles.telling[source])),
        "mutual": mutual,
        "mutual and covered": mutual * found["both covered"],
        "mutual and named": mutual * found["subject"],
        "source taken": best[tables.left] - chance,
        "target taken": best[tables.right] - chance,
        "schemas correspond": np.log(related * (1 - thin) + 0.02),
        "neighbours": _along_keys(comparison, tables, chance),
    }


def _along_keys(comparison: Comparison, tables: Grouping, chance: Floats) -> Floats:
    """How far the two tables' parents correspond, and their children."""
    profiles = comparison.profiles
    shape = (len(profiles.tables),) * 2
    refers = (profiles.parent >= 0) & (profiles.parent != profiles.table)
    ends = profiles.table[refers], profiles.parent[refers]
    parents = sparse.csr_array((np.ones(refers.sum()), ends), shape=shape).sign()
    clear = chance > FAINT
    pairs = sparse.csr_array(
        (chance[clear], (tables.left[clear], tables.right[clear])), shape=shape
    )
    support = np.zeros(len(tables))
    for links in (parents, parents.T.tocsr()):
        linked = np.maximum(links.sum(axis=1), 1)
        found = inner(links @ pairs, links, tables.left, tables.right)
        support += found / np.maximum(linked[tables.left], linked[tables.right])
    return np.minimum(support, 1)
