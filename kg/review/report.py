"""What a mapping leaves out or may lose, and what a newer dump changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from kg.base.names import fold, place
from kg.graph.session import Session
from kg.review.columns import Column, Name, dotted
from kg.review.decisions import Decisions
from kg.review.mapping import Link
from kg.review.records import Finding
from kg.review.table_names import shown
from kg.schemas.matching.stored import table_pairs


def unmapped(session: Session, decisions: Decisions, links: Sequence[Link]) -> Iterator[Finding]:
    source, target = decisions.schemas
    pairs = table_pairs(session, source, target)
    paired = {key for pair in pairs for key in (pair.source_key, pair.target_key)}
    for side, schema, columns in (
        ("source", source, decisions.sources),
        ("target", target, decisions.targets),
    ):
        for table in {c.table_key: c.table for c in columns if c.table_key not in paired}.values():
            yield Finding(f"unmapped {side} table", schema, table, "", "no table corresponds to it")
    for link in links:
        if not link.target.key:
            yield Finding("unmapped source", source, *link.source.name, link.reason)
    filled = {link.target.key for link in links}
    for column in decisions.targets:
        if column.key not in filled:
            yield Finding("unmapped target", target, *column.name, "no column maps to it")


def conflicts(decisions: Decisions, links: Sequence[Link]) -> Iterator[Finding]:
    for link in links:
        if conflict := link.conflict:
            into = f"{link.source.type} → {dotted(link.target.name)} {link.target.type}"
            detail = f"{into}: {conflict.detail}"
            yield Finding(conflict.finding, decisions.schemas[0], *link.source.name, detail)


def changes(session: Session, decisions: Decisions) -> Iterator[Finding]:
    source, target = decisions.schemas
    for schema, columns in ((source, decisions.sources), (target, decisions.targets)):
        if rows := session.run("review/former", name=schema).to_pylist():
            yield from _differences(schema, [Column(**row) for row in rows], columns)
    for decision in decisions.listed():
        if decision.missing:
            pair = " → ".join(shown(name) for name in (decision[:2], decision[2:4]) if name[0])
            gone = (target, *decision[2:4]) if decision.missing == "target" else None
            where = gone or (source, *decision[:2])
            yield Finding("decided but gone", *where, f"{decision.decision}: {pair}")


def _differences(schema: str, former: list[Column], present: list[Column]) -> Iterator[Finding]:
    # A name that repeats is paired in its order.
    versions: dict[Name, tuple[list[Column], list[Column]]] = defaultdict(lambda: ([], []))
    for side, columns in enumerate((present, former)):
        for column in columns:
            versions[place(*column.name)][side].append(column)
    for news, olds in versions.values():
        for new, old in zip_longest(news, olds, fillvalue=Column()):
            if not (new.column and old.column):
                finding, column = ("added", new) if new.column else ("removed", old)
                yield Finding(finding, schema, *column.name, column.type)
                continue
            if "".join(fold(old.type).split()) != "".join(fold(new.type).split()):
                yield Finding("type changed", schema, *new.name, _arrow(old.type, new.type))
            if old.description != new.description:
                detail = _arrow(old.description, new.description)
                yield Finding("description changed", schema, *new.name, detail)


def _arrow(old: str, new: str) -> str:
    return f"{old or '(none)'} → {new or '(none)'}"
