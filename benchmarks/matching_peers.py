"""The peers of the matcher. They need `pip install -e '.[peers]'`."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from rapidfuzz import fuzz, process
from valentine import valentine_match
from valentine.algorithms import BaseMatcher, Coma, JaccardDistanceMatcher
from valentine.algorithms.jaccard_distance import StringDistanceFunction

from benchmarks.matching_tasks import Place
from benchmarks.measure import read
from kg.base.names import split
from kg.lexicon.encoder import encode
from kg.lexicon.vectors import Vectors

Ranked = dict[Place, list[Place]]
Pair = tuple[Place, Place]
Rows = list[dict[str, str]]
ROWS = 1000  # that Valentine compares of each table, as it does by default


def minilm_vectors(rows: Rows) -> Vectors:
    texts = [f"{_words(r['table'])} {_words(r['column'])} {r.get('description', '')}" for r in rows]
    return encode(texts)


def best_ten(source: Rows, target: Rows, scores: Vectors) -> Ranked:
    keep = min(10, len(target))
    top = np.sort(np.argpartition(-scores, keep - 1, axis=1)[:, :keep], axis=1)
    top = np.take_along_axis(top, np.argsort(-np.take_along_axis(scores, top, 1), kind="stable"), 1)
    return {
        (row["table"], row["column"]): [(target[at]["table"], target[at]["column"]) for at in best]
        for row, best in zip(source, top.tolist(), strict=True)
    }


def minilm(source: Rows, target: Rows) -> Ranked:
    return best_ten(source, target, minilm_vectors(source) @ minilm_vectors(target).T)


def rapidfuzz(source: Rows, target: Rows) -> Ranked:
    names = ([_words(row["column"]) for row in side] for side in (source, target))
    return best_ten(source, target, process.cdist(*names, scorer=fuzz.token_set_ratio, workers=-1))


def coma(source: Rows, target: Rows) -> Ranked:
    """One frame for each schema, with columns named table.column and no instances."""
    sides = [
        {f"{r['table']}.{r['column']}": (r["table"], r["column"]) for r in rows}
        for rows in (source, target)
    ]
    frames = [pd.DataFrame(columns=list(side)) for side in sides]
    matches = valentine_match(frames, Coma(delta=1.0), ["source", "target"])
    ranked = defaultdict(list)
    for pair, _ in sorted(matches.items(), key=lambda item: -item[1]):
        ranked[sides[0][pair.source_column]].append(sides[1][pair.target_column])
    return ranked


def on_values(matcher: BaseMatcher, source: Path, target: Path) -> dict[Pair, float]:
    """Valentine's score of each pair, between each table of one folder and each of the other."""
    sides = [
        {
            file.name.removesuffix(".csv.gz"): pd.read_csv(file, low_memory=False)
            for file in sorted(folder.iterdir())
        }
        for folder in (source, target)
    ]
    scores = {}
    for left, right in product(*sides):
        frames = [sides[0][left], sides[1][right]]
        found = valentine_match(frames, matcher, ["source", "target"], instance_sample_size=ROWS)
        for pair, score in found.items():
            scores[(left, pair.source_column.strip()), (right, pair.target_column.strip())] = score
    return scores


def run(peer: Callable[[Rows, Rows], Ranked], source: Path, target: Path) -> Ranked:
    return peer(read(source), read(target))


def _words(name: str) -> str:
    return " ".join(token.word for token in split(name))


PEERS = {"all-MiniLM-L6-v2": minilm, "Valentine's COMA": coma, "rapidfuzz": rapidfuzz}
ON_VALUES = {
    "Valentine's COMA, on names and values": Coma(use_instances=True, delta=1.0),
    "Valentine's Jaccard, on values": JaccardDistanceMatcher(
        distance_fun=StringDistanceFunction.Exact
    ),
}
