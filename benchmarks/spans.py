"""Causal statements against the spans that annotators marked.

python -m benchmarks.spans DATA [train|test] [NAME…]

Each passage is loaded as a document. A statement that is not denied fits a marked pair if at least
half the words of its cause are in the pair's cause, and half those of its effect in the pair's
effect (characters, for Japanese). Precision is over statements, and recall over marked pairs.
"""

import csv
import gzip
import io
import json
import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import kg, new_database, shared_folder
from kg.documents.parsing.analysis import DENIED

NAMES = ("news", "because", "scite", "ja_web")
Pair = tuple[str, str]  # the words of a cause and of its effect


class Passage(NamedTuple):
    text: str
    pairs: list[Pair]


class Score(NamedTuple):
    statements: int
    marked: int
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def read(shared: Path, name: str, split: str) -> list[Passage]:
    with gzip.open(shared / f"data/relations/spans/{name}_{split}.jsonl.gz") as file:
        rows = list(map(json.loads, file))
    return [Passage(row["text"], [(p["cause"], p["effect"]) for p in row["pairs"]]) for row in rows]


def score(passages: Sequence[Passage], found: Sequence[list[Pair]], unit: str = r"\w+") -> Score:
    """`found` holds each passage's statements. `unit` matches a word, or a character."""
    right = recalled = 0
    for passage, pairs in zip(passages, found, strict=True):
        right += sum(any(fits(pair, gold, unit) for gold in passage.pairs) for pair in pairs)
        recalled += sum(any(fits(pair, gold, unit) for pair in pairs) for gold in passage.pairs)
    statements, marked = sum(map(len, found)), sum(len(passage.pairs) for passage in passages)
    return Score(statements, marked, right / max(statements, 1), recalled / max(marked, 1))


def fits(pair: Pair, gold: Pair, unit: str) -> bool:
    for text, marked in zip(pair, gold, strict=True):
        words, allowed = re.findall(unit, text.lower()), set(re.findall(unit, marked.lower()))
        if not words or 2 * sum(word in allowed for word in words) < len(words):
            return False
    return True


def stated(passages: Sequence[Passage]) -> list[list[Pair]]:
    """What `kg statements` lists for each passage."""
    with new_database() as database:
        documents = database.with_name("passages.jsonl")
        lines = (json.dumps({"id": str(at), "text": p.text}) for at, p in enumerate(passages))
        documents.write_text("\n".join(lines), "utf-8")
        kg(database, "load", "text", documents)
        listing = kg(database, "statements", "--format", "csv").stdout
    found = defaultdict(list)
    for row in csv.DictReader(io.StringIO(listing)):
        if row["relation"] in ("causation", "prevention") and row["polarity"] != DENIED:
            found[row["document"].rpartition("#")[2]].append((row["x_text"], row["y_text"]))
    return [found[str(at)] for at in range(len(passages))]


def main() -> None:
    shared = shared_folder()
    split, *names = sys.argv[2:] or ["test"]
    print("| spans | statements | marked | precision | recall | F1 |")
    print("|---|---|---|---|---|---|")
    for name in names or NAMES:
        passages = read(shared, name, split)
        result = score(passages, stated(passages), r"\w" if name.startswith("ja_") else r"\w+")
        shares = (f"{share:.3f}" for share in (result.precision, result.recall, result.f1))
        print("|", " | ".join((name, str(result.statements), str(result.marked), *shares)), "|")


if __name__ == "__main__":
    main()
