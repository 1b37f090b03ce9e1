"""The review sheet: each source column's proposals, with what was decided."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kg.base.names import place
from kg.records import Match
from kg.review.columns import NO_COLUMN, Column, Name
from kg.review.decisions import Decisions
from kg.review.records import Proposal


def proposals(decisions: Decisions, matches: Iterable[Match]) -> Iterator[Proposal]:
    scored: dict[Name, dict[Name, tuple[float, str]]] = defaultdict(dict)
    for match in matches:
        scored[place(*match[:2])].setdefault(place(*match[3:5]), (match.score, match.reason))
    decided: dict[Name, dict[Name, str]] = defaultdict(dict)
    for decision in decisions.listed():
        if not decision.missing:
            decided[place(*decision[:2])][place(*decision[2:4])] = decision.decision
    targets = {place(*column.name): column for column in decisions.targets} | {NO_COLUMN: Column()}
    for at, source in {place(*column.name): column for column in decisions.sources}.items():
        for other in dict.fromkeys([*scored[at], *decided[at]]):
            target = targets[other]
            score, reason = scored[at].get(other, (None, ""))
            yield Proposal(
                *source.name,
                *target.name,
                decided[at].get(other, ""),
                score,
                reason,
                source.type,
                target.type,
                source.description,
                target.description,
                decided[at].get(other, ""),
            )
