"""The review sheet: the proposals for each source column or table, with what was decided."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kg.base.names import place
from kg.records import Match, TableMatch
from kg.review.columns import NO_COLUMN, Column, Name
from kg.review.decisions import Decisions
from kg.review.records import Proposal


def proposals(decisions: Decisions, matches: Iterable[Match]) -> Iterator[Proposal]:
    return _rows(decisions, decisions.sources, decisions.targets, matches)


def table_proposals(decisions: Decisions, matches: Iterable[TableMatch]) -> Iterator[Proposal]:
    """A table's row has empty columns."""
    return _rows(
        decisions,
        (Column(column.table) for column in decisions.sources),
        (Column(column.table) for column in decisions.targets),
        (Match(m.source_table, "", m.rank, m.target_table, "", m.score, m.reason) for m in matches),
    )


def _rows(
    decisions: Decisions,
    sources: Iterable[Column],
    others: Iterable[Column],
    matches: Iterable[Match],
) -> Iterator[Proposal]:
    scored: dict[Name, dict[Name, tuple[float, str]]] = defaultdict(dict)
    for match in matches:
        scored[place(*match[:2])].setdefault(place(*match[3:5]), (match.score, match.reason))
    decided: dict[Name, dict[Name, str]] = defaultdict(dict)
    for decision in decisions.listed():
        if not decision.missing:
            decided[place(*decision[:2])][place(*decision[2:4])] = decision.decision
    targets = {place(*column.name): column for column in others} | {NO_COLUMN: Column()}
    for at, source in {place(*column.name): column for column in sources}.items():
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
