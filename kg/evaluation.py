"""Scoring a dictionary against a gold file of table, column and meaning."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from kg.api import Graph
from kg.base.arrays import Floats
from kg.base.names import fold
from kg.errors import InputError
from kg.loaders.tabular import read_table
from kg.options import SENSE_METHODS, SenseOptions
from kg.output import plots
from kg.output.listing import Listing
from kg.records import Definition, Score

_JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")


class Gold(NamedTuple):
    table: str
    column: str
    meaning: str


class Scored(NamedTuple):
    """One method's columns, most confident first."""

    method: str
    f1: Floats
    confidence: Floats
    weight: Floats  # Japanese sets count each distinct column name once


def evaluate(
    gold: str | Path,
    methods: Sequence[str] = SENSE_METHODS[:1],
    *,
    lexicons: Sequence[str | Path] = (),
    deciles: bool = False,
    plot: str | Path | None = None,
    encoding: str | None = None,
) -> Listing[Score]:
    """Decode only the gold file's names, in a scratch database, and score each method."""
    for method in methods:
        SenseOptions(method)
    plots.check(plot)
    answers = read_gold(gold, encoding)
    results = []
    with TemporaryDirectory() as folder:
        graph, names = Graph(Path(folder, "kg.db")), Path(folder, Path(gold).stem + ".csv")
        with names.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([Gold._fields[:2], *(answer[:2] for answer in answers)])
        for lexicon in (None, *lexicons):
            graph.load_lexicon(lexicon, encoding=encoding)
        name = graph.load_schema(names).name
        for method in methods:
            graph.disambiguate(name, method=method)
            results.append(score(method, answers, graph.dictionary(name)))
    if plot:
        _plot(results, Path(gold).name, Path(plot))
    return Listing.of(Score, (row for result in results for row in summary(result, deciles)))


def read_gold(path: str | Path, encoding: str | None = None) -> list[Gold]:
    rows = read_table(path, Gold._fields, encoding=encoding).select(Gold._fields)
    answers = list(map(Gold, *rows.to_pydict().values(), strict=False))
    if not any(answer.meaning for answer in answers):
        raise InputError(f"{path}: no row has a meaning; fill that column in.")
    return answers


def score(method: str, answers: Sequence[Gold], definitions: Iterable[Definition]) -> Scored:
    answers = [answer for answer in answers if answer.meaning]
    japanese = 2 * sum(bool(_JAPANESE.search(each.meaning)) for each in answers) > len(answers)
    defined = {(fold(each.table), each.column): each for each in definitions}
    found = [defined[fold(answer.table), answer.column] for answer in answers]
    f1 = [
        bag_f1(each.japanese if japanese else each.english, answer.meaning, japanese)
        for each, answer in zip(found, answers, strict=True)
    ]
    confidence = np.array(
        [each.japanese_confidence if japanese else each.english_confidence for each in found]
    )
    order = np.argsort(-confidence, kind="stable")
    return Scored(
        method, np.array(f1)[order], confidence[order], weights_of(answers, japanese)[order]
    )


def weights_of(answers: Sequence[Gold], japanese: bool) -> Floats:
    repeats = Counter(answer.column for answer in answers if answer.meaning)
    weights = [
        1 / repeats[a.column] if japanese and a.meaning else bool(a.meaning) for a in answers
    ]
    return np.array(weights, float)


def bag_f1(answer: str, gold: str, by_letter: bool) -> float:
    """F1 between two bags of words, or of letters and digits."""
    unit = r"[^\W_]" if by_letter else r"[^\W_]+"
    ours, theirs = (Counter(re.findall(unit, fold(text))) for text in (answer, gold))
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def summary(result: Scored, deciles: bool) -> Iterable[Score]:
    before = np.cumsum(result.weight) - result.weight
    decile = 10 - (10 * before / result.weight.sum()).astype(int)
    parts: dict[int | None, np.ndarray] = {None: decile > 0}
    if deciles:
        parts |= {number: decile == number for number in np.unique(decile).tolist()}
    for number, part in parts.items():
        weight = result.weight[part]
        f1, confidence = (float(np.average(v[part], weights=weight)) for v in result[1:3])
        yield Score(result.method, number, round(weight.sum()), f1, confidence)


def _plot(results: Sequence[Scored], title: str, path: Path) -> None:
    """At each confidence: the F1 earned above it, per column answered and per column in all."""
    curves = {}
    for method, f1, confidence, weight in results:
        thresholds = np.flatnonzero(np.diff(confidence, append=-1))
        earned, answered = np.cumsum(f1 * weight)[thresholds], np.cumsum(weight)[thresholds]
        curves[method] = earned / answered[-1], earned / answered
    plots.precision(curves, "recall", title, path)
