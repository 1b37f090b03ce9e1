"""What a term's or a sentence's words tell: a harm, an obstacle, one particular occasion.

The lists are model-written from general usage.
"""

import re
from functools import lru_cache

from kg.documents.parsing.analysis import PREVENTION
from kg.documents.parsing.languages import language_of
from kg.documents.questions.links import Claim
from kg.documents.terms.weights import head

# These say that something went wrong, and not what.
MISHAPS = frozenset(
    """failure error fault outage downtime disruption degradation interruption breakdown malfunction
    bug defect glitch mishap accident crisis alert alarm warning exception delay timeout crash
    障害 故障 事故 不具合 異常 トラブル エラー
    """.split()  # noqa: SIM905
)
_HARMS = MISHAPS | frozenset(
    """loss damage harm injury death disease disorder illness infection cancer tumor pain fever
    stroke attack virus poisoning leak corruption overload exhaustion congestion contention
    deadlock shortage deficiency misconfiguration mistake vulnerability breach fraud theft crime
    war strike fire flood drought storm earthquake pollution corrosion rust crack decay burn
    recession depression inflation unemployment poverty bankruptcy collapse panic risk problem
    issue instability unavailability complication
    """.split()  # noqa: SIM905
)
_HARM_ENDINGS = re.compile(
    "(?:itis|osis|emia|pathy|[害病症炎痛難禍]|がん|損失?|不足|不況|不振|低迷|遅延|遅れ|停電|漏れ|"
    "漏洩|火災|地震|台風|感染|腐食|劣化|不良|リスク)$"
)
_OBSTRUCTS = re.compile(
    r"\b(?:hinder|imped|hamper|obstruct|interfer|thwart|unable\b|inability|could not|blocked\b)"
    r"|(?<!been )(?<!be )\b(?:prevented|stopped|kept) (?:(?:the|our|us|them)\b|[^,.;]* from )"
    r"|\bprevent\w* [^,.;]* from (?:being \w+ed|starting|running|working|reaching|completing)"
    r"|妨げ|阻害|阻ま|支障|でき(?:な|ず|ませ)",
    re.IGNORECASE,
)
_PAST = re.compile(
    r"\b(?:was|were|had|did|led|began|became|brought|made|took|fell|rose|went)\b"
    r"|(?<!\bis )(?<!\bare )(?<!\bbe )(?<!ly )(?<!often )(?<!also )"
    r"\b(?:caused|resulted|triggered|prevented|contributed|occurred|failed|experienced)\b"
    r"|た[。．]?$"
)
_UNSIGNED = re.compile(r"\b(?:affect|influenc|determin|depend)(?:s|e|es|ed|ing)?\b|左右|影響[をし]")
_DEFINITE = re.compile(
    r"(?:\b(?:the|this|that|these|those|our|its|their) |この|その|当該)$", re.IGNORECASE
)
_POINTS = re.compile(r"(?:the|this|that|these|those|our|its|their) |この|その", re.IGNORECASE)
JAPANESE_WORD = 3  # a name of no more characters is taken for one word


@lru_cache(1 << 14)
def is_one_word(name: str) -> bool:
    if language_of(name) == "japanese":
        return len(name) <= JAPANESE_WORD or name in MISHAPS
    return " " not in name


@lru_cache(1 << 14)
def is_harm(name: str) -> bool:
    return head(name) in _HARMS or name in _HARMS or bool(_HARM_ENDINGS.search(name))


def is_blockage(x: str, y: str, claim: Claim) -> bool:
    """Whether x, in lowering y, stands in the way of something that is wanted."""
    if is_harm(y):
        return False
    return bool(_OBSTRUCTS.search(claim.text)) or (is_harm(x) and claim.relation == PREVENTION)


@lru_cache(1 << 14)
def has_no_sign(claim: Claim) -> bool:
    """Whether it only says that x has a bearing on y, as in "the weather affects sales"."""
    return not (claim.x_change or claim.outcome) and bool(_UNSIGNED.search(claim.text))


@lru_cache(1 << 14)
def is_particular(claim: Claim, start: int) -> bool:
    """Whether the side that starts there is one occasion or thing, as in "the leak flooded it"."""
    quotation = claim.quotation
    is_definite = _DEFINITE.search(quotation[max(start - 8, 0) : start]) or _POINTS.match(
        quotation, start
    )
    return bool(is_definite or _PAST.search(claim.text))


def word_class(word: str) -> str:
    """WordNet's broad class of an English noun, such as state, event or time."""
    if language_of(word) == "japanese":
        return ""
    from kg.documents.parsing.english.lexicon import noun_class

    return noun_class(word)
