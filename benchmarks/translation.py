"""The F1 of the Japanese for English names, against what the schemas' authors wrote.

python -m benchmarks.translation DATA
"""

from statistics import fmean

from benchmarks.measure import shared_folder
from kg.evaluation import evaluate

SCHEMAS = [  # the first two were studied
    "wholesale_k2works", "inventory_sjinfotec", "attendance_mosp", "health_work3g", "school_sakura",
]  # fmt: skip


def main() -> None:
    folder = shared_folder() / "data/schema/translation"
    scores = [evaluate(folder / f"{name}.csv")[0].f1 for name in SCHEMAS]
    print(f"| {' | '.join(SCHEMAS)} | mean |\n|" + "--:|" * (len(SCHEMAS) + 1))
    print(f"| {' | '.join(f'{f1:.3f}' for f1 in [*scores, fmean(scores)])} |")


if __name__ == "__main__":
    main()
