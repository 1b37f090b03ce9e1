"""From evidence to each pair's chance of being right.

Each source column weighs its candidates by their own evidence. Those beliefs then vote: for pairs
of tables, for pairs of names, and against a target that a sibling has taken. Decisions are votes
of a greater weight. The weights are fitted by benchmarks/fit_matching.py.
"""

import json
from collections.abc import Mapping
from importlib import resources
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from kg.base.arrays import Floats, Ints, distinct, normalised, totals
from kg.schemas.matching.candidates import Pairs
from kg.schemas.matching.evidence import JAPANESE, Evidence
from kg.schemas.matching.profiles import Profiles

ROUNDS = 2
DECISION = 3.0  # the weight of a decision as a vote, against at most 1 for a proposal
Weights = Mapping[str, float]


class Model(NamedTuple):
    alone: Weights
    together: Weights
    chance: Weights
    threshold: float  # the chance from which a proposal is confident


def fitted() -> Model:
    return Model(**json.loads((resources.files("kg.schemas.matching") / "model.json").read_text()))


def chances(
    profiles: Profiles, pairs: Pairs, evidence: Evidence, model: Model, verdict: Ints
) -> Floats:
    """`verdict` is 1 for an accepted pair, -1 for one that a decision rules out, else 0."""
    score = scores(profiles, pairs, evidence, model, verdict)
    chance: Floats = expit(weigh(standing(profiles, pairs, evidence, score, verdict), model.chance))
    return chance


def scores(
    profiles: Profiles, pairs: Pairs, evidence: Evidence, model: Model, verdict: Ints
) -> Floats:
    score = weigh(evidence, model.alone)
    for _ in range(ROUNDS):
        score = weigh(evidence | votes(profiles, pairs, score, verdict), model.together)
    return score


def weigh(evidence: Evidence, weights: Weights) -> Floats:
    total = np.zeros(len(next(iter(evidence.values()))))
    for kind, weight in weights.items():
        total += weight * evidence[kind]
    return total


def beliefs(score: Floats, source: Ints) -> Floats:
    return normalised(np.exp(score - score.max()) + 1e-300, source)


def votes(profiles: Profiles, pairs: Pairs, score: Floats, verdict: Ints) -> Evidence:
    source, target = pairs
    table, name, count = profiles.table, profiles.namesake, len(profiles.columns)
    belief = np.where(
        verdict == 0, beliefs(score - 50 * (verdict < 0), source), DECISION * (verdict > 0)
    )

    def others(left: Ints, right: Ints | int, weight: Floats = belief) -> Floats:
        """The votes of the other source columns for the same (left, right)."""
        group = distinct(left * count + right)[1]
        mine = distinct(group * count + source)[1]
        return np.maximum(totals(group, weight)[group] - totals(mine, weight)[mine], 0)

    in_table = (others(table[source], table[target]) + 0.3) / (others(table[source], 0) + 1)
    decided = others(name[source], name[target], np.array(verdict > 0, float))
    return {
        "table votes": np.log(in_table),
        "taken": np.minimum(others(table[source], target), 1),
        "name votes": others(name[source], name[target]) / (others(name[source], 0) + 1)
        + DECISION * np.minimum(decided, 1),
    }


def standing(
    profiles: Profiles, pairs: Pairs, evidence: Evidence, score: Floats, verdict: Ints
) -> Evidence:
    """What decides whether a pair is right at all, rather than the best of poor choices.

    Within a source column every term but the pair's share is constant, so ranks are kept.
    """
    source = pairs.source
    share = beliefs(score - 50 * (verdict < 0), source)

    def expected(values: Floats) -> Floats:
        return totals(source, share * values)[source]

    rivals = beliefs(
        score - 50 * (verdict < 0),
        distinct(profiles.table[source] * len(profiles.columns) + pairs.target)[1],
    )
    alike = np.maximum(
        evidence["name"], np.maximum(evidence["kanji"], evidence["sounds"]) / JAPANESE
    )
    return {
        "constant": np.ones(len(source)),
        "share": np.log(share + 1e-9) - np.log(1.05 - share),
        "alike": expected(alike),
        # Between schemas that are alike throughout, a column is likelier to have a match.
        "schemas alike": np.full(len(source), (share @ alike + 3) / (share.sum() + 5)),
        "japanese": expected(np.sign(evidence["sounds"])),
        "words": expected(evidence["source words in target"]),
        "target words": expected(evidence["target words in source"]),
        "whole": expected(evidence["whole"]),
        "preferred": expected(rivals),
    }
