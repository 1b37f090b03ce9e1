"""The dictionary's F1 on every gold set of abbreviated or romaji names, by all four methods.

Methods may be named after the folder, to run only those.
"""

import sys
from pathlib import Path

import numpy as np

import kg
from benchmarks.measure import new_database, shared_folder
from kg.base.names import Name
from kg.evaluation import Gold, read_gold, score
from kg.options import SENSE_METHODS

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


def gold_file(folder: str, name: str) -> Path:
    return shared_folder() / "data/schema" / folder / f"{name}.csv"


def names_of(gold: list[Gold]) -> list[Name]:
    """The tables, then the columns, with no meanings."""
    tables = {table: at for at, table in enumerate(dict.fromkeys(each.table for each in gold))}
    columns = [Name("", each.column, tables[each.table]) for each in gold]
    return [Name("", table, at) for table, at in tables.items()] + columns


def main() -> None:
    methods = sys.argv[2:] or SENSE_METHODS
    print(f"| set | columns | {' | '.join(methods)} |")
    print("|---|" + "--:|" * (len(methods) + 1))
    for folder in ("expansion", "romaji"):
        for name in SETS[folder]:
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
                cells = [part, f"{scored[0].weight.sum():,.0f}"]
                cells += [f"{np.average(each.f1, weights=each.weight):.3f}" for each in scored]
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
