"""Fits the matcher's weights. Run alone, it rewrites kg/schemas/matching/model.json."""

import json
from collections.abc import Callable, Sequence
from copy import copy
from importlib import resources
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import lsq_linear
from scipy.special import expit, logit

from benchmarks.matching_cases import Case, Workbench, training_cases
from benchmarks.measure import new_database, shared_folder
from kg.base.arrays import Bools, Floats, best_of_each, totals
from kg.schemas.matching import scoring, tables
from kg.schemas.matching.evidence import Evidence
from kg.schemas.matching.scoring import Model, Weights, weigh
from kg.schemas.matching.selection import COLUMNS

Features = NDArray[np.float32]  # a row for each kind of evidence
# Each is set against the weight of one column of a middling task.
RANKING_RIDGE, LIKENESS_RIDGE, RIDGE = 10.0, 3.0, 0.5
# The written tasks' weights are multiplied by these. Only they label every table, but their
# columns are easier to rank than real ones.
IN_TABLES, IN_RANKING = 3.0, 0.05
LONGEST_STEP = 2.0
UNGUESSABLE = 0.01  # keeps hopeless columns from steering a ranking
RIVALS = 30  # a ranking is fitted on so many of each column's candidates, and on its true ones
# The likeness of two columns leaves out all that speaks of their tables.
OF_TABLES = {
    *("table", "table described", "table name", "in table", "whole", "described", "hub"),
    *("namesakes described", "described words", "one in many tables", "both in many tables"),
}
# All other evidence can only count for a pair.
AGAINST = {
    *("other number", "one number", "other type", "one time", "one key", "one primary", "apart"),
    *("long target", "one in many tables", "hub", "taken", "other parent", "no shared text"),
    *("one number column", "one time column", "one flag column", "characters gap", "length gap"),
    *("variety gap", "scale gap", "source taken", "target taken", "best"),
    *("names differ", "thin"),
}
EITHER = {
    "constant",
    "named",
    "source width",
    "target width",
    "target tables",
    "one target",
    "unread",
    "with rows",
    "one target, with rows",
}


def fit(cases: Sequence[Case]) -> Model:
    """The stages of scoring.chances, each on what the earlier ones give."""
    compared = [case.comparison for case in cases]
    for_tables, for_ranking = _reweighed(cases, IN_TABLES), _reweighed(cases, IN_RANKING)
    own = [each.evidence for each in compared]
    likeness = _logistic(
        cases,
        [{kind: v for kind, v in each.items() if kind not in OF_TABLES} for each in own],
        [case.right for case in cases],
        [case.right_tables[case.comparison.tables.of_pair] for case in cases],
        LIKENESS_RIDGE,
    )
    alike = [expit(weigh(each, likeness, constant=True)) for each in own]
    alone = _ranking(for_ranking, own, alike)
    scores = first = [weigh(each, alone) for each in own]

    right_tables = [case.right_tables for case in cases]
    found = [
        case.table_evidence
        | tables.of_columns(
            c, like, scoring.beliefs(score, c.pairs.source), case.table_evidence["names differ"]
        )
        for case, c, like, score in zip(cases, compared, alike, scores, strict=True)
    ]
    tables_alone = _logistic(for_tables, found, right_tables)
    for each, c, like in zip(found, compared, alike, strict=True):
        each |= tables.of_others(c, expit(weigh(each, tables_alone, constant=True)), like, each)
    tables_together = _logistic(for_tables, found, right_tables)
    of_tables = [expit(weigh(each, tables_together, constant=True)) for each in found]

    for _ in range(scoring.ROUNDS):
        found = [
            c.evidence | scoring.given_tables(c, chance) | scoring.votes(c, score, case.undecided)
            for case, c, chance, score in zip(cases, compared, of_tables, scores, strict=True)
        ]
        together = _ranking(for_ranking, found, scores)
        scores = [weigh(each, together) for each in found]

    found = [
        scoring.standing(case.comparison, chance, like, early, score, case.undecided)
        for case, chance, like, early, score in zip(
            cases, of_tables, alike, first, scores, strict=True
        )
    ]
    best = [_best(case, score, 10) for case, score in zip(cases, scores, strict=True)]
    chance = _logistic(cases, found, [case.right for case in cases], best)
    found = [
        scoring.prospects(c, expit(weigh(each, chance, constant=True)))
        for c, each in zip(compared, found, strict=True)
    ]
    # It is shown only for the columns that have no confident match.
    shown = [each["best"] < logit(COLUMNS) for each in found]
    unmatched = _logistic(cases, found, [~case.has_match for case in cases], shown)
    return Model(likeness, alone, tables_alone, tables_together, together, chance, unmatched)


def _reweighed(cases: Sequence[Case], factor: float) -> list[Case]:
    copies = list(map(copy, cases))
    for case in copies:
        case.weight *= factor if case.is_written else 1
    return copies


def _best(case: Case, score: Floats, count: int) -> Bools:
    chosen = np.zeros(len(score), bool)
    chosen[best_of_each(case.comparison.pairs.source, score, count)] = True
    return chosen


def _stacked(found: Sequence[Evidence], rows: Sequence[Bools]) -> tuple[list[str], Features]:
    kinds = list(dict.fromkeys(kind for each in found for kind in each))
    chosen = [np.flatnonzero(each) for each in rows]
    features, start = np.zeros((len(kinds), sum(map(len, chosen))), np.float32), 0
    for each, at in zip(found, chosen, strict=True):
        for number, kind in enumerate(kinds):
            if kind in each:
                features[number, start : start + len(at)] = each[kind][at]
        start += len(at)
    return kinds, features


def _logistic(
    cases: Sequence[Case],
    found: Sequence[Evidence],
    right: Sequence[Bools],
    rows: Sequence[Bools] = (),
    ridge: float = 0,
) -> Weights:
    """A pair outside the gold counts as wrong."""
    rows = rows or [np.ones(len(each), bool) for each in right]
    # Wrong pairs are many, so a large task gives only some of them, with a greater weight.
    steps = [int(each.sum()) // 8000 + 1 for each in rows]
    rows = [
        chosen & (true | (np.random.default_rng(0).integers(step, size=len(true)) == 0))
        for chosen, true, step in zip(rows, right, steps, strict=True)
    ]
    kinds, x = _stacked(found, rows)
    x = np.vstack([x, np.ones_like(x[:1])])
    y = np.concatenate([true[chosen] for true, chosen in zip(right, rows, strict=True)])
    weight = np.concatenate(
        [
            case.weight * np.where(true[chosen], 1, step)
            for case, true, chosen, step in zip(cases, right, rows, steps, strict=True)
        ]
    )

    def derivatives(weights: Floats) -> tuple[Floats, Floats]:
        chance = expit(weights.astype(np.float32) @ x)
        scaled = x * np.sqrt(weight * chance * (1 - chance)).astype(np.float32)
        return x @ (weight * (chance - y)).astype(np.float32), scaled @ scaled.T

    return _minimum(derivatives, [*kinds, "constant"], x, ridge or RIDGE)


def _ranking(cases: Sequence[Case], found: Sequence[Evidence], rough: Sequence[Floats]) -> Weights:
    """Maximise the log share of belief that each column gives its true targets."""
    rows, sources = [], []
    weights: list[float] = []
    for case, score in zip(cases, rough, strict=True):
        source = case.comparison.pairs.source
        chosen = case.has_match[source]
        if chosen.any():
            chosen &= case.right | _best(case, score, RIVALS)
        rows.append(chosen)
        sources.append(np.unique(source[chosen], return_inverse=True)[1] + len(weights))
        weights += [case.weight] * int(case.has_match.sum())
    kinds, x = _stacked(found, rows)
    source, weight = np.concatenate(sources), np.array(weights)
    right = np.concatenate([case.right[chosen] for case, chosen in zip(cases, rows, strict=True)])
    starts = np.flatnonzero(np.diff(source, prepend=-1))

    def derivatives(weights: Floats) -> tuple[Floats, Floats]:
        belief = scoring.beliefs((weights.astype(np.float32) @ x).astype(float), source)
        true = totals(source, belief * right)
        slope = belief * (true[source] - right) * (weight / (true + UNGUESSABLE))[source]
        means = np.add.reduceat(x * belief.astype(np.float32), starts, axis=1)
        scaled = x * np.sqrt(belief * weight[source]).astype(np.float32)
        return x @ slope.astype(np.float32), scaled @ scaled.T - (means * weight) @ means.T

    return _minimum(derivatives, kinds, x, RANKING_RIDGE)


def _minimum(
    derivatives: Callable[[Floats], tuple[Floats, Floats]],
    kinds: list[str],
    x: Features,
    ridge: float,
) -> Weights:
    """By Newton's method, with each weight kept to the sign that its evidence must have."""
    lowest = np.array([-np.inf if kind in AGAINST | EITHER else 0 for kind in kinds])
    highest = np.array([0 if kind in AGAINST else np.inf for kind in kinds])
    # The penalty is on the effect of each weight, whatever the scale of its evidence.
    scale = np.sqrt(np.square(x).sum(axis=1) / np.maximum(np.count_nonzero(x, axis=1), 1))
    penalty = np.where(np.array(kinds) == "constant", 0.01, ridge * np.clip(scale, 0.2, 3) ** 2)
    weights = np.zeros(len(kinds))
    for _ in range(30):
        slope, curvature = derivatives(weights)
        root = np.linalg.cholesky(curvature + np.diag(penalty))
        aim = root.T @ weights - np.linalg.solve(root, slope + penalty * weights)
        step = lsq_linear(root.T, aim, (lowest, highest), method="bvls").x - weights
        longest = np.abs(step).max()
        weights += step * LONGEST_STEP / max(longest, LONGEST_STEP)
        if longest < 0.03:
            break
    return dict(zip(kinds, (weights.round(2) + 0).tolist(), strict=True))


def save(model: Model) -> None:
    path = Path(str(resources.files("kg.schemas.matching") / "model.json"))
    path.write_text(json.dumps(model._asdict(), indent=2) + "\n")


if __name__ == "__main__":
    with new_database() as database:
        save(fit(training_cases(Workbench(database), shared_folder())))
