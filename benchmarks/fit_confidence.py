"""Fit the dictionary's confidence on every gold set, and write its weights into the package.

It prints how well they are calibrated, with each schema scored by weights fitted without it.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from benchmarks.dictionary import SETS, gold_file, names_of
from kg.base.arrays import Floats
from kg.evaluation import Scored, bag_f1, read_gold, summary, weights_of
from kg.lexicon.lexicon import Installed
from kg.options import SenseOptions
from kg.schemas.dictionary import confidence, entries, evidence
from kg.schemas.dictionary.evidence import Evidence
from kg.schemas.senses import by_decoding
from kg.schemas.senses.analysis import answers

ROLES = ("english", "japanese", "translated")
# Gaussian priors, against a loss to which a schema adds about 1: on the weights that the roles
# share, and on each role's departure from them.
SHARED, DEPARTURE = 0.003, 0.2
FULL_SIZE = 400  # a schema with fewer columns counts for less


class Schema(NamedTuple):
    title: str
    language: str  # of its gold
    evidence: dict[str, Evidence]
    f1: Floats  # of each name
    weight: Floats  # of each name; 0 for one with no gold
    right: Floats  # of each token: how much of its wording the gold has


class Examples(NamedTuple):
    role: str
    features: Mapping[str, Floats]
    target: Floats
    weight: Floats


def decoded(folder: str, title: str) -> Schema:
    gold = read_gold(gold_file(folder, title))
    language = "english" if folder == "expansion" else "japanese"
    names = names_of(gold)
    analysis = by_decoding.analyse(names, Installed(), [], SenseOptions())
    read = entries.read(names, analysis.tokens, answers(analysis, by_reading=True), False)
    parts = {"english": read.worded.english, "japanese": read.worded.japanese}
    tables = len(names) - len(gold)
    f1, right = np.zeros(len(names)), np.zeros(read.first[-1])
    for at, each in enumerate(gold, tables):
        f1[at] = bag_f1(read.entries[at].text(language).words, each.meaning, language == "japanese")
        meant = entries.units(each.meaning, language)
        for part in parts[language][at]:
            said = entries.units(part.text, language)
            share = (said & meant).total() / max(said.total(), 1)
            right[[read.first[at] + token for token in part.tokens]] = share
    weight = np.append(np.zeros(tables), weights_of(gold, language == "japanese"))
    found = evidence.of(names, read.tokens, read.answers, parts, read.language)
    return Schema(title, language, found, f1, weight, right)


def fit(schemas: Sequence[Schema]) -> confidence.Weights:
    of_tokens, of_names = [], []
    for schema in schemas:
        own = schema.evidence[schema.language]
        weight = _balanced(schema, schema.weight[own.name] * own.size)
        of_tokens.append(Examples(own.role, own.features, schema.right, weight))
    weights = {"tokens": _logistic(of_tokens)}
    for schema in schemas:
        own = schema.evidence[schema.language]
        features = confidence.name_features(own, confidence.of_tokens(own, weights))
        of_names.append(Examples(own.role, features, schema.f1, _balanced(schema, schema.weight)))
    return weights | {"names": _logistic(of_names)}


def _balanced(schema: Schema, weight: Floats) -> Floats:
    balanced: Floats = weight / weight.sum() * min(schema.weight.sum() / FULL_SIZE, 4) ** 0.5
    return balanced


def _logistic(examples: Sequence[Examples]) -> dict[str, dict[str, float]]:
    """Each role's weights, by Newton's method."""
    keys = list(examples[0].features)
    matrices = [np.stack([each.features[key] for key in keys], axis=1) for each in examples]
    covariance = np.ones((len(ROLES), len(ROLES))) / SHARED + np.eye(len(ROLES)) / DEPARTURE
    precision = np.kron(np.linalg.inv(covariance), np.eye(len(keys)))
    weights = np.zeros(len(precision))
    for _ in range(7):
        gradient, hessian = precision @ weights, precision.copy()
        for each, rows in zip(examples, matrices, strict=True):
            own = slice(start := ROLES.index(each.role) * len(keys), start + len(keys))
            chance = expit(rows @ weights[own])
            gradient[own] += (each.weight * (chance - each.target)) @ rows
            hessian[own, own] += (rows.T * (each.weight * chance * (1 - chance))) @ rows
        weights -= np.linalg.solve(hessian, gradient)
    by_role = weights.reshape(len(ROLES), -1).round(3).tolist()
    return {
        role: dict(zip(keys, row, strict=True)) for role, row in zip(ROLES, by_role, strict=True)
    }


def left_out(schemas: Sequence[Schema]) -> list[Floats]:
    """Each schema's confidences, by weights that were fitted on the others."""
    found = []
    for schema in schemas:
        weights = fit([other for other in schemas if other is not schema])
        found.append(confidence.calibrated(schema.evidence, weights)[schema.language].names)
    return found


def report(schemas: Sequence[Schema], trusted: Sequence[Floats]) -> None:
    print("| set | F1 | confidence | gap: mean, worst | above 0.8: share, F1 |")
    print("|---|--:|--:|--:|--:|")
    pools: dict[str, list[Floats]] = {}
    for schema, own in zip(schemas, trusted, strict=True):
        rows = np.stack([schema.f1, own, schema.weight])[:, schema.weight > 0]
        _print_row(schema.title, rows)
        pools.setdefault(f"all {schema.language.title()}", []).append(rows)
        if schema.language == "japanese":
            origin = "English" if schema.title in SETS["translation"] else "romaji"
            pools.setdefault(f"Japanese, of {origin} names", []).append(rows)
    for title, pool in sorted(pools.items()):
        _print_row(f"**{title}**", np.hstack(pool))


def _print_row(title: str, rows: Floats) -> None:
    scored = Scored("", *rows[:, np.argsort(-rows[1], kind="stable")])
    whole, *tenths = summary(scored, deciles=True)
    gaps = [abs(tenth.f1 - tenth.confidence) for tenth in tenths]
    sure = scored.weight * (scored.confidence > 0.8)
    above = (
        f"{sure.sum() / scored.weight.sum():.0%}, {sure @ scored.f1 / max(sure.sum(), 1e-9):.2f}"
    )
    print(
        f"| {title} | {whole.f1:.2f} | {whole.confidence:.2f} "
        f"| {np.mean(gaps):.2f}, {max(gaps):.2f} | {above if sure.any() else 'none'} |"
    )


def save(weights: confidence.Weights) -> None:
    path = Path(confidence.__file__).with_suffix(".json")
    path.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


def main() -> None:
    schemas = [decoded(folder, title) for folder, titles in SETS.items() for title in titles]
    save(fit(schemas))
    report(schemas, left_out(schemas))


if __name__ == "__main__":
    main()
