"""Claims made by a verb: XがYを招く, XがYを高める, XがYを防ぐ, XがYにつながる."""

import re
from collections.abc import Iterator

from kg.documents.parsing.analysis import ASSERTED
from kg.documents.parsing.japanese.causes import syntax
from kg.documents.parsing.japanese.causes import vocabulary as words
from kg.documents.parsing.japanese.causes.claims import AMBIGUOUS_SCORE, PLAIN_SCORE, Claim
from kg.documents.parsing.japanese.causes.cues import Points
from kg.documents.parsing.japanese.causes.events import affirmed_events, clause_events, noun_events
from kg.documents.parsing.japanese.causes.found import Found
from kg.documents.parsing.japanese.causes.units import Unit
from kg.documents.parsing.japanese.nouns import FORMAL, word_set
from kg.documents.parsing.japanese.polarity import polarity

_ACTING = words.CAUSING | words.PREVENTING | words.MADE
_USING = word_set("使う 使用 用いる 利用 有効 効果的 必要 重要 役立つ")
# These also mean "start" and "give birth to", so their object must be a mishap.
_LOOSE = word_set("起こす 生む 生み出す")
# People do these as often as events do.
_DELIBERATE = words.MADE | word_set("貢献 起こす 来す")
_POWER = re.compile("効果|作用|働き")


def claims(units: list[Unit], at: int) -> Iterator[Claim]:
    unit = units[at]
    if unit.text in words.PREVENTING and unit.tail.endswith("には"):
        yield from purpose_claims(units, at)
        return
    cases = syntax.arguments(units, at)
    effects = _effects(units, at, cases)
    if unit.text in _LOOSE:
        effects = [each for each in effects if words.befalls(each.name)]
    causes = subject_events(units, at) if effects else []
    if (unit.text in _DELIBERATE or unit.is_causative) and not _POWER.search(unit.tail):
        is_next_to_object = cases.get("は") == syntax.phrase_start(units, cases.get("を", at)) - 1
        if unit.tail == "て" or not ("が" in cases or is_next_to_object):
            causes = [each for each in causes if each.happens or each.is_blamed]
    yield Claim(causes, effects, polarity(unit.ending), PLAIN_SCORE)


def _effects(units: list[Unit], at: int, cases: dict[str, int]) -> list[Found]:
    unit, verb = units[at], units[at].text
    if _leads_to(units, at, cases):
        return noun_events(units, cases["に"])
    is_outcome = verb in words.CHANGES or verb in words.APPEARING or words.befalls(verb)
    if unit.is_noun or not (verb in _ACTING or (unit.is_causative and is_outcome)):
        return []
    if "を" in cases:
        return affirmed_events(units, at)
    head = syntax.next_noun(units, at) if unit.attributive and "が" in cases else None
    if head is None or verb not in words.CAUSING or unit.is_passive:
        return []
    return [each for each in noun_events(units, head) if each.start > unit.start]


def _leads_to(units: list[Unit], at: int, cases: dict[str, int]) -> bool:
    """Whether に marks the effect: につながる, に影響を与える, に効果がある, の予防に使われる."""
    if "に" not in cases or units[cases["に"]].is_scope:
        return False
    verb, before = units[at].text, units[at - 1].text
    if verb in ("与える", "及ぼす", "掛ける", "かける"):
        return before.endswith(
            ("影響", "打撃", "負担", "負荷", "ダメージ", "損害", "被害", "損傷", "拍車")
        )
    if verb in _USING and units[cases["に"]].text.endswith(("予防", "防止")):
        return True
    return verb in words.LEADING or (verb == "ある" and before.endswith("効果"))


def subject_events(units: list[Unit], at: int) -> list[Found]:
    """What is said with が or は, or the noun that the clause modifies, if it is no agent."""
    unit = units[at]
    cases = syntax.arguments(units, at)
    said = [cases[case] for case in ("が", "も", "は") if case in cases]
    if unit.text == "ある":  # 効果 is no subject in Xは〜に効果がある
        said = [k for k in said if k != at - 1]
    if _POWER.search(unit.tail):  # Xには〜する効果がある
        said += [k for k in range(at) if units[k].tail == "には"]
    head = syntax.relative_head(units, at)
    is_object = "が" in cases and not units[cases["が"]].comma and "を" not in cases
    cues = [each.cue.points for each in units[max(said, default=0) : at] if each.cue]
    if head is not None and not is_object and units[head].text not in words.EMPTY | FORMAL:
        events = [each for each in noun_events(units, head) if each.start > unit.start or head < at]
    elif Points.CLAUSE in cues or Points.BACK in cues:  # the cause is said with that cue
        return []
    else:
        said = said or syntax.topics(units, at)
        events = noun_events(units, max(said)) if said else []
    return [] if events and events[-1].is_agent else [each for each in events if not each.is_agent]


def purpose_claims(units: list[Unit], at: int) -> Iterator[Claim]:
    """What is done to prevent a thing is said to prevent it: 錆を防ぐために油を塗る."""
    action = syntax.next_predicate(units, at)
    if action is None or units[at].text not in words.PREVENTING or units[action].is_negated:
        return
    cases = syntax.arguments(units, action)
    means = cases.get("を", cases.get("が", at))
    is_used = units[action].text in _USING and means > at
    causes = noun_events(units, means) if is_used else clause_events(units, action)
    yield Claim(causes, affirmed_events(units, at), ASSERTED, AMBIGUOUS_SCORE)
