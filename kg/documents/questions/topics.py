"""The terms that a report on all the documents is about."""

from collections.abc import Collection

from kg.base.tables import tuples_of
from kg.documents.parsing.languages import language_of
from kg.documents.questions import bridges, wording
from kg.documents.terms.weights import head, is_vague
from kg.graph.session import Session

LOOKED_AT = 5  # times as many terms as are wanted
HAPPENINGS = (*bridges.CONDITIONS, "event", "")  # classes of WordNet; "" if it lacks the word


def main_terms(session: Session, quantities: Collection[str], count: int) -> list[str]:
    """Those that most documents give causes or effects of; first the ones that are a subject."""
    rows = tuples_of(session.run("questions/sides"))
    best = sorted(rows, key=lambda row: (-row[2], -row[1], row[0]))
    names = [name for name, weight, _ in best if weight][: LOOKED_AT * count]
    return sorted(names, key=lambda name: not _is_subject(name, quantities))[:count]


def _is_subject(name: str, quantities: Collection[str]) -> bool:
    """One asks what causes `data loss` or moves `sales`, but not what causes `node` or `error`."""
    if name in wording.MISHAPS:
        return False
    if wording.is_harm(name) or name in quantities or language_of(name) == "japanese":
        return True
    return not is_vague(head(name)) and wording.word_class(head(name)) in HAPPENINGS
