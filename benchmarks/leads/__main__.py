"""Fit the ranking of leads, and score it on each field with that field left out.

    python -m benchmarks.leads DATA FOLDERS WORK

FOLDERS has the development halves of the three collections of DATA's relations/folders, each under
its name. WORK gets a database for each field; empty it after a change of the readers.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy import special

from benchmarks import measure
from benchmarks.leads import examples, fields
from benchmarks.leads.fitting import Examples
from kg.base.arrays import best_of_each
from kg.documents.relations import ranking

FEWEST = 80  # judged leads, for a list to be scored
BANDS = (0, 0.1, 0.2, 0.35, 0.5, 0.65, 1)


def show(judged: Examples, odds: np.ndarray) -> None:
    best = best_of_each(judged.lead, odds)
    print("| field | relation | judged | right | right in the best fifth | AUC |")
    for field, relation in dict.fromkeys(zip(judged.field, judged.relation, strict=True)):
        own = best[(judged.field[best] == field) & (judged.relation[best] == relation)]
        if len(own) >= FEWEST:
            right = judged.is_right[own[np.argsort(-odds[own])]]
            ranks = np.arange(len(own))
            area = (ranks[right][:, None] < ranks[~right]).mean()
            shares = f"{right.mean():.0%} | {right[: len(own) // 5].mean():.0%}"
            print(f"| {field} | {relation} | {len(own)} | {shares} | {area:.2f} |")
    chance = special.expit(odds[best])
    band = np.digitize(chance, BANDS)
    print("| mean score | leads | right |")
    for rows in (band == each for each in np.unique(band)):
        share = judged.is_right[best[rows]].mean()
        print(f"| {chance[rows].mean():.2f} | {rows.sum()} | {share:.2f} |")


def save(weights: dict[str, ranking.Weights]) -> None:
    """With a line for each signal."""
    models = []
    for model, own in weights.items():
        lines = (f"{json.dumps(name)}: {json.dumps(values)}" for name, values in own.items())
        models.append(f'"{model}": {{\n{",\n".join(lines)}\n}}')
    Path(str(ranking.WEIGHTS)).write_text(f"{{{',\n'.join(models)}}}\n", "utf-8")


def main() -> None:
    shared = measure.shared_folder()
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    folders, work = map(Path, sys.argv[2:])
    work.mkdir(exist_ok=True)
    databases = {field: fields.database(field, shared, folders, work) for field in fields.FIELDS}
    judged = Examples([leads for each in databases.items() for leads in examples.of_field(*each)])
    save(judged.fitted())
    odds = np.zeros(len(judged.lead))
    for field in fields.FIELDS:
        odds = np.where(judged.field == field, judged.odds(judged.fitted(field)), odds)
    show(judged, odds)


if __name__ == "__main__":
    main()
