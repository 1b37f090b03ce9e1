"""A review sheet, a list of decisions or a known mapping, as a spreadsheet saved it."""

import re
from pathlib import Path
from typing import NamedTuple

from kg.base.names import fold
from kg.errors import InputError, NoRowsError
from kg.loaders.files import excerpt, line_error, read_bytes
from kg.loaders.tabular import Headings, read_grids, read_table

NAMES = ("source_table", "source_column", "target_table", "target_column")
DECISION = ("decision", "verdict", "判定")
SPELLINGS = {
    spelling: verdict
    for verdict, spellings in {
        "accepted": "accept accepted add yes y ok true ○ 〇 ◯ ✓ ✔ はい 採用",
        "rejected": "reject rejected no n ng false × ✕ ✗ ✖ いいえ 却下",
        "no match": "nomatch none exclude excluded 該当なし 対象外",
        "undone": "undo 取消",
    }.items()
    for spelling in spellings.split()
}


class Change(NamedTuple):
    """With no column named it is about tables. With one side empty, the other has no match."""

    source: tuple[str, str]
    target: tuple[str, str]
    verdict: str  # accepted, rejected or undone
    where: str = ""  # opens a message about the change
    untouched: bool = False  # the sheet came with it


def read_reviews(
    path: str | Path, *, accept_all: bool = False, encoding: str | None = None
) -> list[Change]:
    """The rows that have a decision, or with `accept_all` every row of a known mapping."""
    aliases = {"decision": DECISION}
    rows = read_table(
        path, NAMES, ["decision", "stored"], aliases=aliases, encoding=encoding
    ).to_pylist()
    headed = any(row["decision"] for row in rows) or _has_decision_column(path, encoding)
    if accept_all and headed:
        raise InputError(f"{path}: the file has a decision column; read it without --accept-all.")
    if accept_all:
        return [_change(path, row | {"decision": "accept"}) for row in rows if row[NAMES[3]]]
    if not headed:
        raise NoRowsError(
            f"{path}: no column is headed decision; add one, or give --accept-all if every row "
            "is a true match."
        )
    return [_change(path, row) for row in rows if row["decision"]]


def _has_decision_column(path: str | Path, encoding: str | None) -> bool:
    headings = Headings({name: [name] for name in NAMES} | {"decision": DECISION})
    grids = read_grids(read_bytes(path), path, encoding)
    return any(headings.find(grid, [*NAMES, "decision"]) is not None for grid in grids)


def _change(path: str | Path, row: dict[str, str]) -> Change:
    line = int(row["line"])
    names = [row[field] for field in NAMES]
    verdict = SPELLINGS.get(re.sub(r"[\s_\ufe0f]|(?<=no)-", "", fold(row["decision"])))
    if verdict is None:
        problem = f"the decision '{excerpt(row['decision'])}' is unclear"
        raise line_error(path, line, f"{problem}; write accept, reject, no match or undo.")
    about_tables = not (names[1] or names[3])
    if about_tables and names[2] and not names[0] and verdict in ("no match", "undone"):
        needed = [2]
    elif verdict == "no match" or (verdict != "rejected" and not any(names[2:])):
        needed, names[2:] = [0, 1], ["", ""]
    else:
        needed = [0, 1, 2, 3]
    for at in needed:
        if not names[at] and not (about_tables and NAMES[at].endswith("column")):
            other = ", or decide 'no match'" if at > 1 else ""
            raise line_error(path, line, f"{NAMES[at]} is empty; fill it in{other}.")
    verdict = "accepted" if verdict == "no match" else verdict
    where, untouched = f"{path}, line {line}: ", row["decision"] == row["stored"]
    return Change((names[0], names[1]), (names[2], names[3]), verdict, where, untouched)
