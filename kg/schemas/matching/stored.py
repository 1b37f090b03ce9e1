"""The matches in the graph: of tables, and of columns."""

from collections import defaultdict
from math import prod
from typing import NamedTuple

from kg.base.names import place
from kg.graph.catalog import Catalog
from kg.graph.session import Session
from kg.output.listing import Listing
from kg.records import Match, TableMatch

DECIDED = "no match, as decided in review"


class TablePair(NamedTuple):
    source_key: str
    target_key: str
    source_table: str
    target_table: str
    score: float
    accepted: bool
    reason: str


def remove(session: Session, source: str, target: str) -> None:
    session.run("matches/remove", source=source, target=target)
    session.run("matches/remove_tables", source=source, target=target)


def table_pairs(session: Session, source: str, target: str) -> list[TablePair]:
    """The tables that correspond, in the source's order and then best first."""
    rows = session.run("matches/tables", source=source, target=target).to_pylist()
    return [TablePair(*(row[f] for f in TablePair._fields)) for row in rows if row["confident"]]


def listed_tables(
    catalog: Catalog, source: str, target: str, top: int | None
) -> Listing[TableMatch]:
    proposals = defaultdict(list)
    for row in catalog.session.run("matches/tables", source=source, target=target).to_pylist():
        proposals[row["source_key"]].append(row)
    unmatched, matches = _unmatched(catalog, source, target), []
    for table in catalog.session.run("names/tables", name=source).to_pylist():
        rows = proposals[table["key"]]
        chosen = rows[:top] if top else [row for row in rows if row["confident"]]
        matches += [TableMatch(*(row[field] for field in TableMatch._fields)) for row in chosen]
        if not chosen:
            reason = f"no match; the nearest is {rows[0]['target_table']}" if rows else "no match"
            reason = DECIDED if place(table["name"], "") in unmatched else reason
            chance = round(prod((1 - row["score"] for row in rows), start=1.0), 6)
            matches.append(TableMatch(table["name"], "", chance, None, reason))
    return Listing.of(TableMatch, matches)


def listed(catalog: Catalog, source: str, target: str, top: int | None) -> Listing[Match]:
    proposals = defaultdict(list)
    for row in catalog.session.run("matches/list", source=source, target=target).to_pylist():
        proposals[row.pop("key")].append(row)
    paired = {pair.source_key for pair in table_pairs(catalog.session, source, target)}
    unmatched, matches = _unmatched(catalog, source, target), []
    for column in catalog.session.run("names/columns", name=source).to_pylist():
        name, rows = (column["table"], column["column"]), proposals[column["key"]]
        chosen = rows[:top] if top else [row for row in rows if row["confident"]]
        matches += [Match(*name, *(row[field] for field in Match._fields[2:])) for row in chosen]
        if chosen:
            continue
        reason = "no match" if column["table_key"] in paired else "no match for its table"
        chance = 1.0
        if place(*name) in unmatched or place(name[0], "") in unmatched:
            reason = DECIDED
        elif rows:
            reason += f"; the nearest is {rows[0]['target_table']}.{rows[0]['target_column']}"
            chance = rows[0]["unmatched"]
        matches.append(Match(*name, None, "", "", chance, reason))
    return Listing.of(Match, matches)


def _unmatched(catalog: Catalog, source: str, target: str) -> set[tuple[str, str]]:
    """The source's columns and tables that were decided to have no match."""
    reviews = catalog.reviews.get((source, target), [])
    return {place(*review[:2]) for review in reviews if not review.target_table}
