"""Blind samples of rankings, and precision by rank from a judge's labels."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from kg.errors import InputError
from kg.output import plots
from kg.records import Precision, Question

Pair = tuple[str, str]
Rankings = Mapping[str, Sequence[Pair]]


def sample(rankings: Rankings, size: int, seed: int) -> list[Question]:
    """As many from each ranking, shuffled together, with nothing that tells method or rank."""
    chance = random.Random(seed)
    drawn = {pair for r in rankings.values() for pair in chance.sample(r, min(size, len(r)))}
    return [Question(*pair) for pair in chance.sample(sorted(drawn), len(drawn))]


def precision(rankings: Rankings, labels: Mapping[Pair, bool]) -> list[Precision]:
    """A row at the rank of each judged pair: the share of right ones up to there."""
    rows = []
    for method, ranking in rankings.items():
        judged = [(rank, labels[pair]) for rank, pair in enumerate(ranking, 1) if pair in labels]
        correct = 0
        for count, (rank, right) in enumerate(judged, 1):
            correct += right
            rows.append(Precision(method, rank, count, correct, correct / count))
    if not rows:
        raise InputError("No labelled pair is among the best; give the options of the sample.")
    return rows


def tenths(rows: Sequence[Precision]) -> list[Precision]:
    """At most ten evenly spaced rows for each method, ending with its last."""
    totals = {row.method: row.judged for row in rows}
    return [
        row
        for row in rows
        if 10 * row.judged // totals[row.method] > 10 * (row.judged - 1) // totals[row.method]
    ]


def plot(rows: Sequence[Precision], title: str, path: Path) -> None:
    curves: dict[str, tuple[list[float], list[float]]] = {}
    for row in rows:
        ranks, shares = curves.setdefault(row.method, ([], []))
        ranks.append(row.rank)
        shares.append(row.precision)
    plots.precision(curves, "rank", title, path)
