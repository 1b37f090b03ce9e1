"""The dictionary's F1 and calibration on every gold set, by all four methods.

Methods may be named after the folder, to run only those.
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np

import kg
from benchmarks.measure import new_database, shared_folder
from kg.base.names import Name
from kg.evaluation import Gold, Scored, read_gold, score, summary
from kg.options import SENSE_METHODS
from kg.records import Score

SETS = {
    "expansion": ["nameguess", "columbo_adventureworks", "cms_claims", "sap"],
    "romaji": [
        "emarf", "expense_workflow", "hanbaikanri", "sf_sales_stock", "orca", "utility_common",
        "orosi",
    ],
    "translation": [
        "attendance_mosp", "health_work3g", "inventory_sjinfotec", "school_sakura",
        "wholesale_k2works",
    ],
}  # fmt: skip


DEVELOPMENT = ("cms_claims", "sap", "expense_workflow", "hanbaikanri", "orca")


def gold_file(folder: str, name: str) -> Path:
    return shared_folder() / "data/schema" / folder / f"{name}.csv"


def names_of(gold: list[Gold]) -> list[Name]:
    """The tables, then the columns, with no meanings."""
    tables = {table: at for at, table in enumerate(dict.fromkeys(each.table for each in gold))}
    columns = [Name("", each.column, tables[each.table]) for each in gold]
    return [Name("", table, at) for table, at in tables.items()] + columns


def gaps(scores: Iterable[Score]) -> str:
    """The mean and the worst distance between confidence and F1, over the deciles."""
    each = [abs(score.f1 - score.confidence) for score in scores if score.decile]
    return f"{sum(each) / len(each):.2f}, {max(each):.2f}"


def main() -> None:
    methods = sys.argv[2:] or SENSE_METHODS
    print(f"| set | columns | {' | '.join(methods)} | confidence | gap by decile: mean, worst |")
    print("|---|" + "--:|" * (len(methods) + 3))
    held_out = []
    for folder, names in SETS.items():
        for name in names:
            gold = read_gold(gold_file(folder, name))
            with new_database() as database:
                graph = kg.open(database)
                graph.load_schema(gold_file(folder, name), name="gold")
                definitions = {}
                for method in methods:
                    graph.disambiguate("gold", method=method)
                    definitions[method] = graph.dictionary("gold")
            parts = {name: gold}
            if name == "nameguess":
                parts[f"{name}, held out"] = [g for g in gold if not g.table.startswith("chicago_")]
            for part, answers in parts.items():
                scored = [score(method, answers, definitions[method]) for method in methods]
                whole, *deciles = summary(scored[0], deciles=True)
                cells = [part, f"{whole.columns:,}"]
                cells += [f"{np.average(each.f1, weights=each.weight):.3f}" for each in scored]
                print(
                    f"| {' | '.join(cells)} | {whole.confidence:.3f} | {gaps(deciles)} |",
                    flush=True,
                )
            if name not in DEVELOPMENT:
                held_out.append(np.stack(scored[0][1:]))
    pooled = np.hstack(held_out)
    pooled = pooled[:, np.argsort(-pooled[1], kind="stable")]
    print("All held-out columns, gap by decile:", gaps(summary(Scored("", *pooled), deciles=True)))


if __name__ == "__main__":
    main()
