"""The confident mapping, with everything that is known about its columns."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kg.graph.session import Session
from kg.review.columns import NO_COLUMN, Column
from kg.review.decisions import Decisions
from kg.review.records import Mapped
from kg.review.sql_types import Conflict, conflict


class Link(NamedTuple):
    source: Column
    target: Column  # empty where there is no match
    score: float | None
    manual: bool
    reason: str
    part: int = 0  # its place among several columns that make the target

    @property
    def conflict(self) -> Conflict | None:
        return conflict(self.source.type, self.target.type)

    def row(self) -> Mapped:
        return Mapped(
            *self.source.name,
            *self.target.name,
            self.source.type,
            self.target.type,
            self.score,
            "manual" if self.manual else "automatic",
            self.conflict.detail if self.conflict else "",
            self.reason,
        )


def links(session: Session, decisions: Decisions) -> Iterator[Link]:
    """At least one link for each source column, in the schema's order."""
    source, target = decisions.schemas
    targets = {column.key: column for column in decisions.targets}
    matched = defaultdict(list)
    for row in session.run("review/mapping", source=source, target=target).to_pylist():
        matched[row["source"]].append(row)
    for column in decisions.sources:
        for row in matched[column.key]:
            other = targets[row["target"]]
            manual = decisions.is_accepted(column.name, other.name)
            yield Link(column, other, row["score"], manual, row["reason"], row["part"] or 0)
        if not matched[column.key]:
            manual = decisions.is_accepted(column.name, NO_COLUMN)
            reason = "no match, as decided in review" if manual else "no confident match"
            yield Link(column, Column(), None, manual, reason)
