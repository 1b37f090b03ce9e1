"""Inference with and without each use of the terms' senses: judged precision, and recovery.

    python -m benchmarks.join DATA

The judged pairs are in judged/. Those that it lacks are written shuffled to the current folder.
"""

from pathlib import Path
from typing import Any

import kg
from benchmarks import measure
from benchmarks.relations import JUDGED, TEXTBOOKS, Judged
from kg.api import Graph
from kg.documents.relations import recovery
from kg.documents.relations.hypotheses import STORED
from kg.documents.terms import pairs
from kg.graph.catalog import BUILT_IN, Catalog
from kg.options import RuleOptions

RELATION, BEST = "causation", 200
ANY = {"bridges": "any"}
PARTS = {
    "no part": ANY,
    "chains keep their sense": {"bridges": "same-sense"},
    "hypernyms as classes": ANY | {"classes": "hypernyms"},
}
SMALL = "openstax_anatomy_physiology.jsonl.gz"
CLASSES = {
    f"{method}, {classes}": ANY | {"method": method, "classes": classes}
    for method in ("smoothed", "paper")
    for classes in ("none", "em", "hypernyms")
}


def compare(graph: Graph, variants: dict[str, dict[str, Any]], judged: Judged | None) -> None:
    options = [RuleOptions(**each) for each in variants.values()]
    with graph._database.reading() as session:
        *rows, baseline = recovery.measure(Catalog(session), RELATION, options, 5, 1000, 0)
    for (title, chosen), row in zip(variants.items(), rows, strict=True):
        right = ""
        if judged:
            right = judged.count(pairs.tuples(graph.infer(RELATION, top=BEST, **chosen).arrow))
        print(f"| {title} | {right} |", *(f"{cell} |" for cell in row[1:]), flush=True)
    print(baseline)


def refusals(graph: Graph) -> None:
    """Few chains change their sense, so all that the stored hypotheses lose and gain is judged."""
    for relation in BUILT_IN:
        judged = Judged(JUDGED / f"join-{relation}.csv")
        loose, strict = (
            {*pairs.tuples(graph.infer(relation, top=STORED, bridges=bridges).arrow)}
            for bridges in ("any", "same-sense")
        )
        lost, gained = (judged.count([*each]) for each in (loose - strict, strict - loose))
        print(f"| {relation} | refused: {lost} | in their place: {gained} |", flush=True)
        judged.ask()


def large(graph: Graph) -> None:
    refusals(graph)
    judged = Judged(JUDGED / f"join-{RELATION}.csv")
    compare(graph, PARTS, judged)
    graph.join_synonyms()
    compare(graph, {"synonyms joined, and chains keep their sense": {}}, judged)
    judged.ask()


if __name__ == "__main__":
    corpus: Path = measure.shared_folder() / "data/relations/corpus"
    with measure.new_database() as path:
        graph = kg.open(path)
        graph.join_synonyms(False)
        graph.load_text(corpus / SMALL)
        compare(graph, CLASSES, None)
        others = {corpus / "medquad.jsonl.gz", *corpus.glob(TEXTBOOKS)} - {corpus / SMALL}
        graph.load_text(*sorted(others))
        large(graph)
