"""What half of a schema's comments teach the other half.

Half of the distinct column names get their gold meaning as a comment. The others are scored, with
those comments and without. Sets may be named after the folder, to run only those.
"""

import csv
import sys
import zlib
from pathlib import Path

import numpy as np

import kg
from benchmarks.dictionary import gold_file
from benchmarks.measure import new_database
from kg.api import Graph
from kg.base.names import key
from kg.evaluation import Gold, read_gold, score

SETS = {
    "expansion": ["columbo_adventureworks", "cms_claims", "sap"],
    "romaji": ["expense_workflow", "orosi", "orca", "utility_common"],
    "translation": ["attendance_mosp", "wholesale_k2works"],
}


def is_commented(gold: Gold) -> bool:
    return zlib.crc32(key(gold.column).encode()) % 2 == 0


def f1(graph: Graph, path: Path, gold: list[Gold], with_comments: bool) -> float:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["table", "column", "description"])
        for each in gold:
            comment = each.meaning if with_comments and is_commented(each) else ""
            writer.writerow([each.table, each.column, comment])
    graph.load_schema(path, name="gold")
    others = [each for each in gold if not is_commented(each)]
    scored = score("adaptive", others, graph.dictionary("gold"))
    return float(np.average(scored.f1, weights=scored.weight))


def main() -> None:
    print("| set | without | with |\n|---|--:|--:|")
    with new_database() as database:
        graph, path = kg.open(database), Path(database).with_name("gold.csv")
        for folder, names in SETS.items():
            for name in names:
                if name in (sys.argv[2:] or names):
                    gold = read_gold(gold_file(folder, name))
                    without, given = (f1(graph, path, gold, each) for each in (False, True))
                    print(f"| {name} | {without:.2f} | {given:.2f} |", flush=True)


if __name__ == "__main__":
    main()
