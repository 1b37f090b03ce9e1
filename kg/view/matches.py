"""Two schemas side by side, a table of the source at a time."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import Any

from kg.base.names import fold, place
from kg.graph.catalog import ARROW, Catalog, unknown
from kg.review.columns import NO_COLUMN, Column, Name, dotted
from kg.review.decisions import Decisions
from kg.review.options import PROPOSALS
from kg.view.scene import Action, Box, Card, Entry, Line, Scene, around, counted, joined

PAGE = 40
DRAWN = 0.1  # a weaker proposal is only in the details

Row = dict[str, Any]


def scene(
    catalog: Catalog, source: str, target: str, first: str = "1", *, top: int | None = None
) -> Scene:
    """`first` is a table's name or a column's number. With `top`, pages run across tables."""
    session, decisions = catalog.session, Decisions(catalog, source, target)
    total, start = len(decisions.sources), _start(decisions, first)
    pages = _pages(decisions.sources, start, top)
    at = [page.start for page in pages].index(start)
    columns = decisions.sources[pages[at]]
    targets = {column.key: column for column in decisions.targets}
    proposals = _proposals(catalog, decisions, columns)
    keys = {c.key for c in columns} | {row["target"] for rows in proposals.values() for row in rows}
    meanings = {
        r["c"]["kg_key"]: r for r in session.fetch("view/meanings", keys=sorted(keys - {""}))
    }

    span = f"Columns {start + 1:,}–{start + len(columns):,} of {total:,}"
    decided = counted(len(decisions.reviews()), "decision{s}")
    scene = Scene(source + ARROW + target, f"{span}; {decided}", headings={0: source, 1: target})

    def box_of(column: Column, layer: int) -> Box:
        row = meanings[column.key]
        note = joined(column.table, row["english"])
        return scene.add(Box.of(row["c"], layer, note=note))

    for column in columns:
        box, rows = box_of(column, 0), proposals[column.key]
        about = [source, target, *column.name]
        for rank, row in enumerate(rows):
            other = targets.get(row["target"], Column())
            card = _card(about, other, row)
            keyless = [replace(action, key="") for action in card.actions]
            box.cards.append(replace(card, actions=keyless) if rank else card)
            if card.state == "accepted":
                box.state = "accepted" if other.key else "unmatched"
            kind = card.state or ("match" if row["confident"] else "proposal")
            if other.key and (kind != "proposal" or (rank == 0 and row["score"] >= DRAWN)):
                text = "" if card.state else f"{row['score']:.2f}"
                facts = {"score": row["score"], "reason": row["reason"]}
                end = box_of(other, 1)
                scene.join(Line(box.id, end.id, kind, text, row["score"], facts, [card]))
        last = Card("")
        if not any(row["target"] == "" for row in rows):
            last.actions.append(Action("No match", "x", ["no match", *about]))
        if any(row["verdict"] for row in rows):
            last.actions.append(Action("Undo", "u", ["undo match", *about]))
        box.cards.append(last)
    scene.focus = next(iter(scene.boxes))
    scene.leave_out(total - len(columns), f"other column{{s}} of {source}")
    scene.leave_out(len(targets) + len(columns) - len(scene.boxes), f"column{{s}} of {target}")
    scene.lists = {
        f"Tables of {source}": [
            _entry(decisions, pages[n], n == at) for n in around(at, len(pages), 400)
        ]
    }
    return scene


def _proposals(
    catalog: Catalog, decisions: Decisions, columns: list[Column]
) -> dict[str, list[Row]]:
    """For each column, what was accepted, the best proposals, and what was rejected."""
    keys, (_, target) = [column.key for column in columns], decisions.schemas
    names = {column.key: place(*column.name) for column in decisions.targets}
    by_name = {name: key for key, name in reversed(names.items())} | {NO_COLUMN: ""}
    verdicts: dict[Name, dict[Name, str]] = defaultdict(dict)
    for review in decisions.reviews():
        verdicts[place(*review[:2])][place(*review[2:4])] = review.verdict
    scored = defaultdict(list)
    for row in catalog.session.run("view/proposals", keys=keys, target=target).to_pylist():
        scored[row["source"]].append(row)
    found = {}
    for column in columns:
        decided = verdicts[place(*column.name)]
        rows = [
            {"target": by_name[name], "score": None, "reason": "", "verdict": verdict}
            for name, verdict in decided.items()
            if name in by_name
        ]
        undecided = [row for row in scored[column.key] if names[row["target"]] not in decided]
        best = [row for at, row in enumerate(undecided) if at < PROPOSALS or row["confident"]]
        rows += [row | {"verdict": ""} for row in best]
        found[column.key] = sorted(
            rows, key=lambda r: ("accepted", "", "rejected").index(r["verdict"])
        )
    return found


def _card(about: list[str], other: Column, row: Row) -> Card:
    if not other.key:
        return Card("No match", state=row["verdict"])
    text = joined(other.type, other.description, row["reason"])
    card = Card(dotted(other.name), text, row["score"], row["verdict"])
    for word, verdict in (("accept", "accepted"), ("reject", "rejected")):
        if row["verdict"] != verdict:
            card.actions.append(
                Action(word.title(), word[0], [f"{word} match", *about, *other.name])
            )
    return card


def _start(decisions: Decisions, first: str) -> int:
    tables = [fold(column.table) for column in decisions.sources]
    if first.isdecimal() and 1 <= int(first) <= len(tables):
        return int(first) - 1
    if fold(first) not in tables:
        known = {column.table for column in decisions.sources}
        raise unknown("table", first, known, f"`kg columns {decisions.schemas[0]}` lists them.")
    return tables.index(fold(first))


def _pages(columns: list[Column], start: int, top: int | None) -> list[slice]:
    firsts = [0]
    for at, (before, column) in enumerate(pairwise(columns), 1):
        new_table = not top and column.table_key != before.table_key
        if at == start or new_table or at - firsts[-1] == (top or PAGE):
            firsts.append(at)
    return [slice(*ends) for ends in pairwise([*firsts, len(columns)])]


def _entry(decisions: Decisions, page: slice, current: bool) -> Entry:
    tables = ", ".join(dict.fromkeys(column.table for column in decisions.sources[page]))
    go = ["match", *decisions.schemas, str(page.start + 1)]
    return Entry(tables, f"columns {page.start + 1:,}–{page.stop:,}", go, current=current)
