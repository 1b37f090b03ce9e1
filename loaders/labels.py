"""A judged sample: x, y and whether the pair is correct."""

from pathlib import Path

from kg.base.escaping import unguarded
from kg.base.names import fold
from kg.loaders.files import excerpt, line_error
from kg.loaders.tabular import read_table

ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "correct", "right", "○", "はい"), True)
ANSWERS |= dict.fromkeys(("no", "n", "false", "0", "incorrect", "wrong", "×", "いいえ"), False)


def read_labels(path: str | Path, *, encoding: str | None = None) -> dict[tuple[str, str], bool]:
    """Rows that are not judged yet are left out."""
    aliases = {"correct": ("label", "judgement", "judgment")}
    table = read_table(path, ["x", "y", "correct"], aliases=aliases, encoding=encoding)
    labels: dict[tuple[str, str], bool] = {}
    for row in table.to_pylist():
        if not row["correct"]:
            continue
        answer = ANSWERS.get(fold(row["correct"]))
        if answer is None:
            problem = f"'{excerpt(row['correct'])}' is no answer; write yes or no."
            raise line_error(path, row["line"], problem)
        if labels.setdefault((unguarded(row["x"]), unguarded(row["y"])), answer) != answer:
            raise line_error(path, row["line"], "this pair has the other answer above; keep one.")
    return labels
