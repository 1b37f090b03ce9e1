"""How much of a definition to trust: first each token's wording, and from those the whole.

Both are logistic models, which benchmarks/fit_confidence.py fits.
"""

import json
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from kg.base.arrays import Floats, Ints, totals
from kg.schemas.dictionary.evidence import Evidence, around, mean
from kg.schemas.senses.analysis import Answers

USUAL = 0.7  # the trust in the tokens of a schema that nothing is known of
Weights = Mapping[str, Mapping[str, Mapping[str, float]]]  # by model, role and feature


class Trust(NamedTuple):
    """In one language."""

    names: Floats  # the F1 to expect between each definition and its author's
    tokens: Floats  # the chance that the author's definition has this wording


def plain(offsets: Ints, answers: Answers) -> Trust:
    """The paper's confidence, the chosen sense's probability, averaged over a name's tokens."""
    known = np.array([option.reading.kind != "unknown" for option in answers.option], bool)
    name = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
    of_names = mean(name, answers.probability * known, np.ones(len(name)), len(offsets) - 1)
    return Trust(of_names, answers.certainty * known)


def calibrated(
    evidence: Mapping[str, Evidence], weights: Weights | None = None
) -> dict[str, Trust]:
    """By language. A translation is never trusted more than what it translates."""
    weights = weights or fitted()
    trust = {}
    for language, each in evidence.items():
        tokens = of_tokens(each, weights)
        features = name_features(each, tokens)
        is_empty = totals(each.name, each.size, len(each.table)) == 0
        trust[language] = Trust(_chance(features, weights["names"][each.role]) * ~is_empty, tokens)
    [own] = [trust[language] for language, each in evidence.items() if each.role == language]
    return {
        language: each._replace(names=np.minimum(each.names, own.names))
        for language, each in trust.items()
    }


def of_tokens(evidence: Evidence, weights: Weights) -> Floats:
    chance = _chance(evidence.features, weights["tokens"][evidence.role])
    return np.where(evidence.is_given, np.maximum(chance, 0.95), chance)


def name_features(evidence: Evidence, tokens: Floats) -> dict[str, Floats]:
    """Where most names are hard, even the easy-looking ones tend to mean more than they say."""
    name, count = evidence.name, len(evidence.table)
    own = mean(name, tokens, evidence.size, count)
    weakest = np.ones(count)
    np.minimum.at(weakest, name[evidence.size > 0], tokens[evidence.size > 0])
    of_table, _ = around(evidence.table, own, USUAL)
    length = totals(name, (evidence.size > 0) * 1.0, count)
    return {
        "constant": np.ones(count),
        "tokens": logit(own.clip(0.01, 0.99)),
        "weakest token": weakest,
        "table": of_table,
        "length": np.log(length.clip(1, 6)),
        "numbers": mean(name, evidence.features["number"], evidence.size, count),
        "abbreviations": mean(name, evidence.features["abbreviation"], evidence.size, count),
    }


def how_japanese(answers: Answers) -> float:
    """1 from a quarter of the tokens up: Japanese schemas are full of ID, CD and NAME."""
    languages = [option.reading.language for option in answers.option]
    return min(4 * languages.count("ja") / max(len(languages), 1), 1)


@cache
def fitted() -> Weights:
    file = resources.files("kg.schemas.dictionary") / "confidence.json"
    return dict(json.loads(file.read_text("utf-8")))


def _chance(features: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    chance: Floats = expit(sum(values * weights[key] for key, values in features.items()))
    return chance.astype(float)
