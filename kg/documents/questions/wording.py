"""What a term's or a sentence's words tell: a harm, an obstacle, one particular occasion.

The lists are model-written from general usage.
"""

import re
from functools import lru_cache

from kg.documents.parsing.analysis import PREVENTION
from kg.documents.parsing.languages import language_of
from kg.documents.questions.links import Claim
from kg.documents.terms.weights import head, without_complement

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
_UNSIGNED = re.compile(
    r"\b(?:affect|influenc|determin|depend|alter)(?:s|e|es|ed|ing)?\b|\b(?:effect|impact)s? on\b"
    r"|左右|影響[をし]"
)
_UNSIGNED_CHANGE = re.compile(
    r"(?:\b(?:change|movement|shift|swing|fluctuation|variation)|変動|変化|動向|増減)$"
)
# What a policy can do, not every policy does; and a figure or a past tense tells of one occasion.
_NO_RULE = re.compile(
    r"\b(?:can|could|may|might|sometimes)\b|ことがあ|場合があ|\d|ました|ており"
    r"|(?<!\bis )(?<!\bare )(?<!\bbe )\b(?!increased|reduced|decreased|elevated)\w{3,}ed\b"
)
_RESTRICTING = re.compile(
    r"\b(?:some|certain|other|such|many|few|rare|severe|serious|major|untreated)\b|一部|特定|重度",
    re.IGNORECASE,
)
_DEFINITE = re.compile(
    r"(?:\b(?:the|this|that|these|those|our|its|their) |この|その|当該)$", re.IGNORECASE
)
_POINTS = re.compile(r"(?:the|this|that|these|those|our|its|their) |この|その", re.IGNORECASE)
_VERB_LENGTH = 12  # a side's words may begin with the verb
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
    if claim.outcome:
        return False
    if claim.x_change:  # the word may belong to another clause
        start, stop = sorted([claim.x_start, claim.y_start])
        return bool(_UNSIGNED.search(claim.quotation, start, stop + _VERB_LENGTH))
    return bool(_UNSIGNED.search(claim.text))


def is_unsigned_change(name: str) -> bool:
    """As "price movement" is, which may be a rise in one sentence and a fall in the next."""
    return bool(_UNSIGNED_CHANGE.search(without_complement(name)))


def is_general(claim: Claim, x: str) -> bool:
    """Whether it is a rule about all of x: not about one occasion, nor "some" or "severe" ones."""
    if not claim.text:
        return True
    if claim.context or is_particular(claim, claim.x_start) or has_no_sign(claim):
        return False
    text, stop = claim.text, claim.x_start + len(claim.x_text)
    if _RESTRICTING.search(text, max(claim.x_start - 12, 0), stop):
        return False
    if not text.endswith((".", "。")) or _NO_RULE.search(text[: claim.x_start] + text[stop:]):
        return False
    spare = 3 if claim.x_change else 1  # words, as in "a rise in"
    return len(claim.x_text.split()) <= len(x.split()) + spare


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
