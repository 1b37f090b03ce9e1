"""A claim joins the events of two sides, before each pair of them becomes a statement."""

import re
from typing import NamedTuple

from kg.documents.parsing.analysis import ASSERTED, DENIED, HEDGED, LIST, PREVIOUS
from kg.documents.parsing.japanese.causes.found import Found
from kg.documents.parsing.japanese.causes.units import Unit
from kg.documents.parsing.japanese.causes.vocabulary import EXPECTING
from kg.documents.parsing.japanese.polarity import polarity

# Set by hand, to rank the three kinds of evidence.
PLAIN_SCORE = 0.9  # words that can only mean a cause
AMBIGUOUS_SCORE = 0.8  # words with other uses
CONTEXT_SCORE = 0.7  # a side in another sentence, or no words at all

BEFORE = Found(0, 0, refers=PREVIOUS, happens=True)
LISTED = Found(0, 0, refers=LIST, happens=True)
AS_FOLLOWS = re.compile(
    "(?:以下|次|下記)の(?:とおり|通り|よう|もの|[^、。]{0,6}(?:原因|要因|理由))|:$"
)
_NOT_SO = re.compile(
    "(?:わけ|訳|もの|の)では(?:な|あり)|ことは(?:な|あり)|とは(?:[言い]え|限ら|考え)"
)


class Claim(NamedTuple):
    causes: list[Found]
    effects: list[Found]
    polarity: str | None  # None if it is only asked about
    score: float


def effect_polarity(predicate: Unit) -> str | None:
    """In 雨のため開けなかった the denial is part of the effect, and the claim is asserted."""
    found = polarity(predicate.ending)
    if found == DENIED and not _NOT_SO.search(predicate.tail):
        found = ASSERTED
    return HEDGED if found == ASSERTED and predicate.text in EXPECTING else found
