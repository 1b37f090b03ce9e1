"""Short passages, each of one kind of causal wording, against `kg statements`.

python -m benchmarks.passages DATA

Each passage is one Markdown document. It passes if a statement that is not denied has the passage's
two words on the right sides, and neither on the other. A prevention also passes as a cause of
something going down. A passage of the relation `none` passes if there is no such statement.
"""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import kg, new_database, shared_folder
from kg.documents.parsing.analysis import CAUSATION, DENIED, DOWN, PREVENTION

Row = dict[str, str]


def passes(case: Row, statements: Sequence[Row]) -> bool:
    found = [row for row in statements if row["polarity"] != DENIED and _has_words(row, case)]
    if case["relation"] == "none":
        return not found
    if case["relation"] == PREVENTION:
        return any(row["relation"] == PREVENTION or row["y_change"] == DOWN for row in found)
    return any(row["relation"] == CAUSATION for row in found)


def _has_words(row: Row, case: Row) -> bool:
    for side, other in ("xy", "yx"):
        word = case[f"{side}_word"].lower()
        own = f"{row[side]} {row[f'{side}_text']}".lower()
        if word not in own or word in row[f"{other}_text"].lower():
            return False
    return True


def stated(cases: Sequence[Row]) -> list[list[Row]]:
    with new_database() as database:
        folder = database.with_name("passages")
        folder.mkdir()
        for at, case in enumerate(cases):
            (folder / f"{at}.md").write_text(case["text"].replace("\\n", "\n"), "utf-8")
        kg(database, "load", "text", folder)
        listing = kg(database, "statements", "--format", "csv").stdout
    found = defaultdict(list)
    for row in csv.DictReader(io.StringIO(listing)):
        found[row["document"]].append(row)
    return [found[f"{at}.md"] for at in range(len(cases))]


def read(shared: Path) -> list[Row]:
    with (shared / "cases/passages.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def main() -> None:
    cases = read(shared_folder())
    passed = 0
    for case, rows in zip(cases, stated(cases), strict=True):
        if passes(case, rows):
            passed += 1
        else:
            found = "; ".join(f"{row['x_text']} → {row['y_text']}" for row in rows)
            print(f"{case['kind']}: {case['text']} [{found}]")
    print(f"{passed} of {len(cases)} pass ({passed / len(cases):.0%}).")


if __name__ == "__main__":
    main()
