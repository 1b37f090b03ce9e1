"""Relations from raw text: the time it takes, recovery of hidden causes, and judged precision.

    python -m benchmarks.relations DATA

The judged lists are in judged/, under judged/RUBRIC.md. Pairs of the rankings that they lack, as
after a change of method, are written shuffled to LANGUAGE-RELATION.csv in the current folder.
"""

import csv
import random
from collections.abc import Sequence
from pathlib import Path

import kg
from benchmarks import measure
from kg.api import Graph
from kg.graph.catalog import BUILT_IN
from kg.loaders.labels import read_labels

JUDGED = Path(__file__).with_name("judged")
TEXTBOOKS = "openstax_*.jsonl.gz"
# For each relation: how many of the best are judged, and of which rankings.
ALL, IMPLICIT = ("smoothed", None), ("smoothed", "NS")
PAPER, BASELINE = ("paper", None), ("popularity", None)
LISTS: dict[str, dict[str, tuple[int, list[tuple[str, str | None]]]]] = {
    "english": {
        "causation": (200, [ALL, IMPLICIT, PAPER, BASELINE]),
        "prevention": (200, [ALL, BASELINE]),
        "material": (200, [ALL, BASELINE]),
    },
    "japanese": {relation: (50, [ALL, BASELINE]) for relation in BUILT_IN},
}


def timed(database: Path, title: str, *arguments: object) -> None:
    measure.show(title, measure.kg(database, *arguments))


class Judged:
    """A file of labels, which notes the pairs that it is asked for and lacks."""

    def __init__(self, path: Path) -> None:
        self._path, self._labels = path, read_labels(path) if path.exists() else {}
        self._missing: set[tuple[str, str]] = set()

    def count(self, pairs: Sequence[tuple[str, str]]) -> str:
        self._missing |= {*pairs} - self._labels.keys()
        judged = [self._labels[pair] for pair in pairs if pair in self._labels]
        return f"{sum(judged)} of {len(judged)}"

    def ask(self) -> None:
        if self._missing:
            with Path(self._path.name).open("w", encoding="utf-8", newline="") as file:
                rows = random.Random(0).sample(sorted(self._missing), len(self._missing))
                csv.writer(file).writerows([("x", "y", "correct"), *((*row, "") for row in rows)])
            print(f"{len(rows)} pairs are not judged; see {self._path.name}.")


def precision(graph: Graph, language: str) -> None:
    for relation, (best, lists) in LISTS[language].items():
        judged = Judged(JUDGED / f"{language}-{relation}.csv")
        for method, implicit in lists:
            methods = [method] if (method, implicit) != BASELINE else []
            pairs = graph.rankings(relation, methods, best=best, implicit=implicit)[method]
            print(f"| {relation} | {method} {implicit or ''} | {judged.count(pairs)} |")
        judged.ask()


def recovery(graph: Graph) -> None:
    print({relation: len(graph.seeds(relation)) for relation in BUILT_IN})
    for row in graph.recovery("causation"):
        print(*(f"| {cell}" for cell in row), "|", flush=True)


def english(corpus: Path, database: Path) -> None:
    timed(database, "load medquad", "load", "text", corpus / "medquad.jsonl.gz")
    timed(database, "infer causation", "infer", "causation")
    timed(database, "the same again", "infer", "causation")
    graph = kg.open(database)
    x, y = graph.infer("causation", top=1)[0][:2]
    timed(database, "explain", "explain", "causation", x, y)
    timed(database, "reject a term", "reject", "term", x)
    graph.reject_term(x, undo=True)
    timed(database, "add the textbooks", "load", "text", *sorted(corpus.glob(TEXTBOOKS)))


def japanese(corpus: Path, database: Path) -> None:
    timed(database, "load the Japanese corpora", "load", "text", *sorted(corpus.glob("ja_*")))
    timed(database, "infer causation", "infer", "causation")


if __name__ == "__main__":
    for build in (english, japanese):
        with measure.new_database() as path:
            kg.open(path).join_synonyms(False)  # as when the lists were judged
            build(measure.shared_folder() / "data/relations/corpus", path)
            precision(kg.open(path), build.__name__)
            recovery(kg.open(path))
