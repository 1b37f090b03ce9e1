"""From evidence to the chance that two tables correspond, and then that two columns match.

Each stage weighs its evidence linearly. The weights are fitted by benchmarks/fit_matching.py.
"""

import json
from collections.abc import Mapping
from importlib import resources
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from kg.base.arrays import Floats, Ints, normalised, totals
from kg.schemas.matching import tables
from kg.schemas.matching.comparison import Comparison, greatest
from kg.schemas.matching.evidence import Evidence

ROUNDS = 2
DECISION = 3.0  # the weight of a decision as a vote, against at most 1 for a proposal
ACCEPTED_COLUMN = 1.5  # what each adds to the log odds that its tables correspond
ONE_NAME = 0.9  # the least chance of tables with one name and the same columns
FLOOR = 0.002  # no chance is taken for smaller, as evidence
Weights = Mapping[str, float]


class Model(NamedTuple):
    likeness: Weights  # whether two columns match, supposing that their tables correspond
    alone: Weights  # which candidate is a column's best, by its own evidence
    tables_alone: Weights  # whether two tables correspond
    tables_together: Weights  # the same, in view of the other pairs of tables
    together: Weights  # which candidate is a column's best, in view of tables and other columns
    chance: Weights  # whether a pair of columns is right
    unmatched: Weights  # whether a column has no match


class Verdicts(NamedTuple):
    """1 for an accepted pair, -1 for one that a decision rules out, else 0."""

    columns: Ints
    tables: Ints

    @classmethod
    def none(cls, comparison: Comparison) -> Verdicts:
        counts = len(comparison.pairs.source), len(comparison.tables)
        return cls(*(np.zeros(count, np.int64) for count in counts))


class Chances(NamedTuple):
    tables: Floats  # for each pair of tables
    columns: Floats  # for each pair of columns
    unmatched: Floats  # for each source column


def fitted() -> Model:
    return Model(**json.loads((resources.files("kg.schemas.matching") / "model.json").read_text()))


def chances(comparison: Comparison, model: Model, verdicts: Verdicts) -> Chances:
    own, verdict = comparison.evidence, verdicts.columns
    likeness = np.where(verdict == 0, expit(weigh(own, model.likeness, constant=True)), verdict > 0)
    score = first = weigh(own, model.alone)
    of_tables = _table_chances(comparison, model, verdicts, likeness, score)
    fixed = weigh(own | given_tables(comparison, of_tables), model.together)
    for _ in range(ROUNDS):
        score = fixed + weigh(votes(comparison, score, verdict), model.together)
    found = standing(comparison, of_tables, likeness, first, score, verdict)
    of_columns = _in_order(
        comparison.pairs.source,
        score - 50 * (verdict < 0),
        expit(weigh(found, model.chance, constant=True)),
    )
    # The other proposals for a settled column keep their order, with next to no chance.
    of_columns = np.where(verdict > 0, 1, of_columns * np.where(verdict < 0, 0.01, 1))
    unmatched = weigh(prospects(comparison, of_columns), model.unmatched, constant=True)
    return Chances(of_tables, of_columns, expit(unmatched))


def _table_chances(
    comparison: Comparison, model: Model, verdicts: Verdicts, likeness: Floats, score: Floats
) -> Floats:
    grouped = comparison.tables
    belief = beliefs(score - 50 * (verdicts.columns < 0), comparison.pairs.source)
    found = tables.own(comparison)
    found |= tables.of_columns(comparison, likeness, belief, found["names differ"])
    accepted = grouped.total(1.0 * (verdicts.columns > 0))
    # To accept most of a table's columns is to accept the table.
    is_accepted = 2 * accepted > np.bincount(comparison.profiles.table)[grouped.left]
    verdict = np.where(verdicts.tables == 0, is_accepted, verdicts.tables)

    def chance(weights: Weights) -> Floats:
        odds = weigh(found, weights, constant=True) + ACCEPTED_COLUMN * accepted
        return np.where(verdict == 0, expit(odds), verdict > 0)

    found |= tables.of_others(comparison, chance(model.tables_alone), likeness, found)
    # Tables of one name correspond, however narrow, as far as their columns bear it out.
    least = tables.have_one_name(comparison) * ONE_NAME * np.sqrt(found["both covered"])
    either: Floats = np.maximum(chance(model.tables_together), least * (verdict == 0))
    return either


def _in_order(source: Ints, score: Floats, chance: Floats) -> Floats:
    """Each column's chances, dealt out again so that its best score has the greatest."""
    dealt = np.empty(len(chance))
    dealt[np.lexsort([-score.round(7), source])] = chance[np.lexsort([-chance, source])]
    return dealt


def weigh(evidence: Evidence, weights: Weights, *, constant: bool = False) -> Floats:
    """A kind of evidence that is absent, as values are without rows, counts as 0."""
    total = np.full(len(next(iter(evidence.values()))), weights["constant"] if constant else 0.0)
    for kind in [kind for kind in weights if kind in evidence]:
        total += weights[kind] * evidence[kind]
    return total


def beliefs(score: Floats, groups: Ints) -> Floats:
    return normalised(np.exp(score - score.max()) + 1e-300, groups)


def given_tables(comparison: Comparison, chance: Floats) -> Evidence:
    """What the chances of pairs of tables say about each pair of columns."""
    parents = np.append(chance, 0)[comparison.parents]
    return {
        "tables": np.log(chance + FLOOR)[comparison.tables.of_pair],
        "same parent": comparison.both_lead * parents,
        "other parent": comparison.both_lead * (1 - parents),
    }


def votes(comparison: Comparison, score: Floats, verdict: Ints) -> Evidence:
    """What the other source columns believe. A decision is a vote of greater weight."""
    profiles, source = comparison.profiles, comparison.pairs.source
    belief = np.where(
        verdict == 0, beliefs(score - 50 * (verdict < 0), source), DECISION * (verdict > 0)
    )
    cast = totals(source, belief, len(profiles.columns))

    def by_others(groups: Ints) -> Floats:
        return np.maximum(totals(groups, cast)[groups] - cast, 0)[source]

    def for_names(weight: Floats) -> Floats:
        names, mine = comparison.names, comparison.own_names
        return np.maximum(names.shared_total(weight) - mine.shared_total(weight), 0)

    for_table = comparison.tables.shared_total(belief) - comparison.choices.shared_total(belief)
    taken = np.clip(comparison.rivals.shared_total(belief) - belief, 0, 1)
    return {
        "table votes": np.log((np.maximum(for_table, 0) + 0.3) / (by_others(profiles.table) + 1)),
        "taken": taken * (comparison.part == 0),
        "name votes": for_names(belief) / (by_others(profiles.namesake) + 1)
        + DECISION * np.minimum(for_names(1.0 * (verdict > 0)), 1),
    }


def standing(
    comparison: Comparison,
    of_tables: Floats,
    likeness: Floats,
    first: Floats,
    score: Floats,
    verdict: Ints,
) -> Evidence:
    """What decides whether a pair is right at all, rather than the best of poor choices."""
    source, score = comparison.pairs.source, score - 50 * (verdict < 0)
    share = beliefs(score, source)
    in_table = beliefs(score, comparison.choices.of_pair)
    preferred = np.where(comparison.part > 0, 0.5, beliefs(score, comparison.rivals.of_pair))
    return given_tables(comparison, of_tables) | {
        "share": np.log(share + 1e-9) - np.log(1.05 - share),
        "share alone": np.log(beliefs(first - 50 * (verdict < 0), source) + FLOOR),
        "behind": np.log(
            share / greatest(source, share, comparison.profiles.sources)[source] + 1e-9
        ),
        "in table": np.log(in_table + FLOOR),
        "preferred": np.log(preferred + FLOOR),
        "mutual": in_table * preferred,
        "mutual and alike": in_table * preferred * np.sqrt(likeness),
        "likeness": _odds(likeness),
        "name": comparison.evidence["name"],
        "other type": comparison.evidence["other type"],
        "equal": comparison.evidence["equal"],
        "part": comparison.evidence["part"],
    }


def prospects(comparison: Comparison, of_columns: Floats) -> Evidence:
    """What decides whether each source column has any match: how good its best one is."""
    best = greatest(comparison.pairs.source, of_columns, comparison.profiles.sources)
    return {"best": _odds(best)}


def _odds(chance: Floats) -> Floats:
    odds: Floats = logit(np.clip(chance, FLOOR, 1 - FLOOR))
    return odds
