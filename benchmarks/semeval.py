"""Stated causes on SemEval-2010 task 8, scored on the marked pairs with direction.

python -m benchmarks.semeval DATA
"""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import shared_folder
from kg.documents.parsing.analysis import DENIED, Event, Statement
from kg.documents.parsing.english import English

FORWARD, BACKWARD = "Cause-Effect(e1,e2)", "Cause-Effect(e2,e1)"


class Score(NamedTuple):
    right: int
    found: int
    marked: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / self.marked

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.marked)


def score(shared: Path, split: str) -> Score:
    """`split` is "train", on which the reader was fitted, or "test"."""
    rows = read(shared, split)
    english = English()
    right = found = 0
    for row, analysis in zip(rows, english.analyse([row["sentence"] for row in rows]), strict=True):
        labels = predicted(row, analysis.reading.statements)
        found += len(labels)
        right += row["label"] in labels
    return Score(right, found, sum(row["label"] in (FORWARD, BACKWARD) for row in rows))


def read(shared: Path, split: str) -> list[dict[str, str]]:
    path = shared / f"data/relations/sentences/semeval2010_task8_{split}.tsv"
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def predicted(row: dict[str, str], statements: list[Statement]) -> set[str]:
    labels = set()
    for statement in statements:
        if statement.relation == "causation" and statement.polarity != DENIED:
            if _holds(row, statement.x, statement.y):
                labels.add(FORWARD)
            elif _holds(row, statement.y, statement.x):
                labels.add(BACKWARD)
    return labels


def _holds(row: dict[str, str], first: Event, second: Event) -> bool:
    """The file marks words, not positions, so any occurrence counts."""
    return all(
        re.search(rf"\b{re.escape(word)}", row["sentence"][event.start : event.stop])
        for word, event in ((row["e1"], first), (row["e2"], second))
    )


def main() -> None:
    shared = shared_folder()
    print("| file | right | found | marked | precision | recall | F1 |")
    print("|---|---|---|---|---|---|---|")
    for split in ("train", "test"):
        result = score(shared, split)
        shares = (f"{share:.3f}" for share in (result.precision, result.recall, result.f1))
        print("|", " | ".join((split, *map(str, result), *shares)), "|")


if __name__ == "__main__":
    main()
