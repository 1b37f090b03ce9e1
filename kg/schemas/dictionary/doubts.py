"""The tokens that most need a person's answer: those whose correction would mend the most."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import Any

import numpy as np

from kg.base.arrays import Floats, totals
from kg.base.names import fold
from kg.graph.session import Session
from kg.output.listing import Listing
from kg.records import Doubt
from kg.schemas.dictionary.entries import OTHER, Read

DOUBTFUL = 0.8  # for the certainty of a reading, and for the confidence in an abbreviation
POOR_TRANSLATION = 0.25
TRANSLATION = 0.3  # what an error in the other language costs, against one in the schema's own
WORTH_ASKING = 0.5  # the definitions that a token which looks right is expected to spoil
SAFE = 0.75  # the quantile of trust from which a token needs no mending
LEAST = 0.01  # the error of such a token
SETTLED = ("given", "prefix", "number")

Row = dict[str, Any]


def listed(session: Session, name: str) -> Listing[Doubt]:
    by_token: dict[str, list[Row]] = defaultdict(list)
    for row in session.run("names/doubts", name=name).to_pylist():
        by_token[fold(row["token"])].append(row)
    doubts = filter(None, (_doubt(token, rows) for token, rows in by_token.items()))
    return Listing.of(Doubt, sorted(doubts, key=lambda doubt: (-doubt.risk, doubt.token)))


def _doubt(token: str, rows: list[Row]) -> Doubt | None:
    """Columns of one name are one question, so each further one adds less to the risk."""
    repeats = Counter(row["column"] for row in rows)
    risk = sum(row["risk"] / repeats[row["column"]] ** 0.75 for row in rows)
    [(guess, _)] = Counter(map(_guess, rows)).most_common(1)
    shown = max((row for row in rows if _guess(row) == guess), key=lambda row: row["risk"])
    if not (reason := _reason(shown, risk)):
        return None
    if reason == "translation":
        guess = f"{guess} ({shown['english' if shown['language'] == 'ja' else 'japanese']})"
    return Doubt(
        token,
        len({row["key"] for row in rows}),
        guess,
        fmean(0.0 if row["kind"] == "unknown" else row["confidence"] for row in rows),
        shown["alternatives"],
        f"{shown['table']}.{shown['column']}",
        reason=reason,
        risk=risk,
    )


def _guess(row: Row) -> str:
    if row["kind"] == "unknown":
        return "unknown"
    return str(row["japanese" if row["language"] == "ja" else "english"])


def _reason(row: Row, risk: float) -> str:
    if row["kind"] == "unknown":
        return "unknown"
    if row["certainty"] < DOUBTFUL:
        return "ambiguous"
    if row["kind"] == "abbreviation" and (row["alternatives"] or row["confidence"] < DOUBTFUL):
        return "abbreviation"
    if row["translation_confidence"] < POOR_TRANSLATION:
        return "translation"
    return "frequent" if risk >= WORTH_ASKING else ""


def risks(read: Read) -> Floats:
    """For each token, the share of its name's definition that it is expected to spoil."""
    letters = np.array([len(token.word) for own in read.tokens for token in own], float)
    name = np.repeat(np.arange(len(read.tokens)), np.diff(read.first))
    own, other = (
        _mendable(read.trust[each].tokens) for each in (read.language, OTHER[read.language])
    )
    error = own + TRANSLATION * np.maximum(other - own, 0) + LEAST
    size = letters + 2  # a short token often stands for a long word
    is_open = [option.reading.kind not in SETTLED for option in read.answers.option]
    share = size / totals(name, size, len(read.tokens))[name]
    return np.where(is_open, error * share, 0.0)


def _mendable(trust: Floats) -> Floats:
    """The error beyond that of the schema's safe tokens, which authors word differently too."""
    safe = np.quantile(trust, SAFE) if len(trust) else 1.0
    mendable: Floats = np.maximum(safe - trust, 0)
    return mendable
