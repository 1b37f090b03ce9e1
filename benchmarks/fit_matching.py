"""Fits the matcher's weights. Run alone, it rewrites kg/schemas/matching/model.json."""

import json
from collections.abc import Callable, Collection, Sequence
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

import kg
from benchmarks import matching_tasks as tasks
from benchmarks.measure import new_database, shared_folder
from kg.api import Graph
from kg.base.arrays import Bools, Floats, Ints, best_of_each, totals
from kg.graph.catalog import Catalog
from kg.schemas.matching import evidence, scoring
from kg.schemas.matching.candidates import Pairs, candidates
from kg.schemas.matching.evidence import Evidence
from kg.schemas.matching.profiles import Profiles
from kg.schemas.matching.scoring import Model, Weights
from kg.schemas.steps import SENSES

DEVELOPMENT_ROMAJI = ("expense_workflow", "hanbaikanri")
RIDGE, UNGUESSABLE = 0.01, 0.01  # the second keeps hopeless columns from steering the fit
THRESHOLD = 0.3  # F1 peaks where a proposal's chance is about half the F1 that is reached


class Case(NamedTuple):
    task: tasks.Task
    profiles: Profiles
    pairs: Pairs
    evidence: Evidence
    right: Bools

    @property
    def undecided(self) -> Ints:
        return np.zeros(len(self.right), np.int64)


def prepare(graph: Graph, task: tasks.Task) -> Case:
    names = task.load(graph)
    with graph._database.writing() as session:
        catalog = Catalog(session)
        for name in names:
            SENSES.ensure(catalog, name)
        profiles = Profiles(catalog, *names)
    pairs = candidates(profiles, 10, np.empty(0, np.int64))
    places = [(column.table, column.name) for column in profiles.columns]
    right = [places[t] in task.gold.get(places[s], ()) for s, t in zip(*pairs, strict=True)]
    return Case(task, profiles, pairs, evidence.own(profiles, pairs), np.array(right))


def training_cases(graph: Graph) -> list[Case]:
    assert graph.path
    shared, folder = shared_folder(), graph.path.parent
    chosen = [tasks.public(shared, name) for name in tasks.PUBLIC]
    chosen += [tasks.romaji(shared, name, folder) for name in DEVELOPMENT_ROMAJI]
    return [prepare(graph, task) for task in chosen]


def fit(cases: Sequence[Case], without: Collection[str] = ()) -> Model:
    """The chances are fitted on tasks that their ranking has not seen, as users' tasks are."""
    trials = []
    for case in cases:
        model = _rankings([other for other in cases if other is not case], without)
        # Gold sets have few columns whose match is plainly absent, so some are made.
        hidden = case.right & np.isin(case.pairs.source, np.unique(case.pairs.source)[::3])
        for verdict in (case.undecided, -1 * hidden):
            score = scoring.scores(case.profiles, case.pairs, case.evidence, model, verdict)
            trials.append((case, score, verdict))
    return _rankings(cases, without)._replace(chance=_chance(trials))


def _rankings(cases: Sequence[Case], without: Collection[str]) -> Model:
    own = [{k: v for k, v in case.evidence.items() if k not in without} for case in cases]
    alone = weights = _ranking(cases, own)
    found = own
    for _ in range(scoring.ROUNDS):
        found = [
            mine | scoring.votes(c.profiles, c.pairs, scoring.weigh(last, weights), c.undecided)
            for c, mine, last in zip(cases, own, found, strict=True)
        ]
        weights = _ranking(cases, found)
    return Model(alone, weights, {}, THRESHOLD)


def _ranking(cases: Sequence[Case], found: Sequence[Evidence]) -> Weights:
    """Maximise the log share of belief that each column gives its true targets."""
    parts = []
    for case, each in zip(cases, found, strict=True):
        rows = np.isin(case.pairs.source, case.pairs.source[case.right])
        source = np.unique(case.pairs.source[rows], return_inverse=True)[1]
        weight = (1 if case.task.name in tasks.PUBLIC else 0.5) / (source.max() + 1)
        parts.append(
            (np.stack(list(each.values()), axis=1)[rows], source, case.right[rows], weight)
        )

    def loss(weights: Floats) -> tuple[float, Floats]:
        value, gradient = RIDGE * weights @ weights, 2 * RIDGE * weights
        for features, source, right, weight in parts:
            belief = scoring.beliefs(features @ weights, source)
            true = totals(source, belief * right)
            value -= weight * np.log(true + UNGUESSABLE).sum()
            slope = belief * (true[source] - right) / (true[source] + UNGUESSABLE)
            gradient = gradient + weight * slope @ features
        return float(value), gradient

    return _minimum(loss, list(found[0]))


def _chance(trials: Sequence[tuple[Case, Floats, Ints]]) -> Weights:
    """Logistic regression on each column's best three; a pair outside the gold counts as wrong."""
    features, right, weight = [], [], []
    for case, score, verdict in trials:
        each = scoring.standing(case.profiles, case.pairs, case.evidence, score, verdict)
        best = best_of_each(case.pairs.source, score + 99 * verdict, 3)
        features.append(np.stack(list(each.values()), axis=1)[best])
        right.append(case.right[best])
        weight.append(np.full(len(best), len(best) ** -0.5 / 20))
    x, y, w = np.vstack(features), np.hstack(right), np.hstack(weight)

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = x @ weights
        return -float(w @ log_expit(np.where(y, odds, -odds))), (w * (expit(odds) - y)) @ x

    return _minimum(loss, list(each))


def _minimum(loss: Callable[[Floats], tuple[float, Floats]], kinds: list[str]) -> Weights:
    found = minimize(loss, np.zeros(len(kinds)), jac=True, method="L-BFGS-B", tol=1e-5)
    return dict(zip(kinds, found.x.round(2).tolist(), strict=True))


if __name__ == "__main__":
    with new_database() as database:
        model = fit(training_cases(kg.open(database)))
    path = Path(str(resources.files("kg.schemas.matching") / "model.json"))
    path.write_text(json.dumps(model._asdict(), indent=2) + "\n")
