"""How much of a dictionary's error goes when the first tokens of `kg doubts` are corrected.

The gold stands in for a colleague: each token gets the one wording that suits its columns best.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

import kg
from benchmarks.dictionary import gold_file
from benchmarks.measure import new_database
from kg.api import Graph
from kg.base.names import fold
from kg.evaluation import Gold, read_gold, score, weights_of
from kg.schemas.dictionary.entries import units

SETS = ("orosi", "orca")
ASKED = 20
LONGEST, TRIED = 8, 60  # letters in a wording, and wordings for a token

Bag = Counter[str]
Use = tuple[Bag, Bag, str, float]  # a column's other letters, the token's, its gold and its weight


def f1(graph: Graph, gold: Sequence[Gold]) -> float:
    scored = score("adaptive", gold, graph.dictionary("gold"))
    return float(np.average(scored.f1, weights=scored.weight))


def uses(graph: Graph, gold: Sequence[Gold]) -> dict[str, list[Use]]:
    meant = {
        (g.table, g.column): (g.meaning, w)
        for g, w in zip(gold, weights_of(gold, True), strict=True)
    }
    defined = {entry[:2]: units(entry.japanese, "japanese") for entry in graph.dictionary("gold")}
    found = defaultdict(list)
    for token in graph.senses("gold"):
        if token[:2] in meant:
            own = units(token.japanese, "japanese") & defined[token[:2]]
            found[fold(token.token)].append((defined[token[:2]] - own, own, *meant[token[:2]]))
    return found


def best_wording(columns: Sequence[Use]) -> tuple[float, str]:
    """What it would add to the sum of the columns' F1, and the wording."""
    stretches: Counter[str] = Counter()
    for _, _, meaning, _ in columns:
        spans = ((at, at + size) for size in range(1, LONGEST + 1) for at in range(len(meaning)))
        stretches.update(sorted({meaning[a:b] for a, b in spans if meaning[a:b].isalnum()}))
    golds = [units(meaning, "japanese") for _, _, meaning, _ in columns]

    def earned(wording: Bag | None) -> float:
        total = 0.0
        for (rest, own, _, weight), theirs in zip(columns, golds, strict=True):
            ours = rest + (own if wording is None else wording)
            total += weight * 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)
        return total

    now = earned(None)
    gains = [
        (earned(units(text, "japanese")) - now, text) for text, _ in stretches.most_common(TRIED)
    ]
    return max(gains, default=(0.0, ""))


def corrected(graph: Graph, gold: Sequence[Gold], wordings: Mapping[str, str]) -> float:
    assert graph.path
    glossary = graph.path.with_name("glossary.csv")
    with glossary.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("token", "japanese"), *wordings.items()])
    graph.load_lexicon(glossary)
    return f1(graph, gold)


def main() -> None:
    print(f"| set | F1 | first {ASKED} doubts | error removed | by the gold | error removed |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in SETS:
        gold = read_gold(gold_file("romaji", name))
        with new_database() as database:
            graph = kg.open(database)
            graph.load_schema(gold_file("romaji", name), name="gold")
            before = f1(graph, gold)
            best = {token: best_wording(columns) for token, columns in uses(graph, gold).items()}
            listed = [doubt.token for doubt in graph.doubts("gold")]
            cells = [name, f"{before:.3f}"]
            for tokens in (listed, sorted(best, key=best.__getitem__, reverse=True)):
                wordings = {token: best[token][1] for token in tokens[:ASKED] if best[token][0] > 0}
                after = corrected(graph, gold, wordings)
                cells += [f"{after:.3f}", f"{(after - before) / (1 - before):.0%}"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
