"""Stated causes on SemEval-2010 task 8, scored on the marked pairs with direction.

python -m benchmarks.semeval DATA
"""

import csv
import re
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import shared_folder
from kg.documents.parsing.analysis import DENIED, Analysis, Phrase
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
    """`split` is "train", on which the rules were tuned, or "test"."""
    rows = read(shared, split)
    english = English()
    slots = cause_slots(english)
    right = found = 0
    for row, analysis in zip(rows, english.analyse([row["sentence"] for row in rows]), strict=True):
        labels = predicted(row, analysis, slots, english)
        found += len(labels)
        right += row["label"] in labels
    return Score(right, found, sum(row["label"] in (FORWARD, BACKWARD) for row in rows))


def read(shared: Path, split: str) -> list[dict[str, str]]:
    path = shared / f"data/relations/sentences/semeval2010_task8_{split}.tsv"
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def cause_slots(english: English) -> dict[str, int]:
    """Every built-in pattern counts, whatever its score."""
    text = (
        files("kg.documents.parsing.english").joinpath("relations/causation.txt").read_text("utf-8")
    )
    lines = [line.split("\t")[0] for line in text.splitlines() if line and line[0] != "#"]
    return {key: slot for line in lines for key, slot in english.read_template(line)}


def predicted(
    row: dict[str, str], analysis: Analysis, slots: dict[str, int], english: English
) -> set[str]:
    labels = set()
    for link in analysis.links:
        slot = slots.get(english.pattern_key(link.pattern))
        if slot and link.polarity != DENIED:
            phrases = analysis.phrases[link.first], analysis.phrases[link.second]
            cause, effect = phrases if slot == 1 else phrases[::-1]
            if _holds(row, cause, effect):
                labels.add(FORWARD)
            elif _holds(row, effect, cause):
                labels.add(BACKWARD)
    return labels


def _holds(row: dict[str, str], first: Phrase, second: Phrase) -> bool:
    """The file marks words, not positions, so any occurrence counts."""
    return all(
        re.search(rf"\b{re.escape(word)}", row["sentence"][phrase.start : phrase.stop])
        for word, phrase in ((row["e1"], first), (row["e2"], second))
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
