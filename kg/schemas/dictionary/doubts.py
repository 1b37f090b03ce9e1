"""The tokens that most need a person's answer."""

from collections import Counter, defaultdict
from statistics import fmean

from kg.base.names import fold
from kg.graph.session import Session
from kg.output.listing import Listing
from kg.records import Doubt

DOUBTFUL = 0.8


def listed(session: Session, name: str) -> Listing[Doubt]:
    by_token = defaultdict(list)
    for row in session.run("names/doubts", name=name, certainty=DOUBTFUL).to_pylist():
        is_known = row["kind"] != "unknown"
        row["guess"] = row["japanese" if row["language"] == "ja" else "english"]
        row |= {} if is_known else {"guess": "unknown", "certainty": 0.0}
        by_token[fold(row["token"])].append(row)
    doubts = []
    for token, rows in by_token.items():
        [(guess, _)] = Counter(row["guess"] for row in rows).most_common(1)
        shown = next(row for row in rows if row["guess"] == guess)
        columns, certainty = len({row["key"] for row in rows}), fmean(r["certainty"] for r in rows)
        doubts.append(
            Doubt(token, columns, guess, certainty, shown["alternatives"], shown["example"])
        )
    return Listing.of(Doubt, sorted(doubts, key=lambda doubt: (-doubt.columns, doubt.token)))
