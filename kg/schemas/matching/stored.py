"""The matches in the graph."""

from collections import defaultdict

from kg.base.names import place
from kg.graph.catalog import Catalog
from kg.output.listing import Listing
from kg.records import Match


def listed(catalog: Catalog, source: str, target: str, top: int | None) -> Listing[Match]:
    proposals = defaultdict(list)
    for row in catalog.session.run("matches/list", source=source, target=target).to_pylist():
        proposals[row.pop("key")].append(row)
    unmatched = {
        place(*review[:2])
        for review in catalog.reviews.get((source, target), [])
        if review.verdict == "accepted" and not review.target_column
    }
    matches = []
    for column in catalog.session.run("names/columns", name=source).to_pylist():
        name, rows = (column["table"], column["column"]), proposals[column["key"]]
        chosen = rows[:top] if top else [row for row in rows if row["confident"]]
        matches += [Match(*name, *(row[field] for field in Match._fields[2:])) for row in chosen]
        if not chosen:
            reason, doubt = "no match", max((row["score"] for row in rows), default=0.0)
            if place(*name) in unmatched:
                reason, doubt = "no match, as decided in review", 0.0
            elif rows:
                reason += f"; the nearest is {rows[0]['target_table']}.{rows[0]['target_column']}"
            matches.append(Match(*name, None, "", "", 1 - doubt, reason))
    return Listing.of(Match, matches)
