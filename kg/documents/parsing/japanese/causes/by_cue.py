"""Claims made by what follows the cause: により, ため, を背景に, による, からだ."""

from collections.abc import Iterator
from dataclasses import replace

from kg.documents.parsing.analysis import ASSERTED, SUMMED
from kg.documents.parsing.japanese.causes import by_verb, syntax
from kg.documents.parsing.japanese.causes import vocabulary as words
from kg.documents.parsing.japanese.causes.claims import (
    AMBIGUOUS_SCORE,
    AS_FOLLOWS,
    BEFORE,
    LISTED,
    PLAIN_SCORE,
    Claim,
    effect_polarity,
)
from kg.documents.parsing.japanese.causes.cues import Cue, Needs, Points
from kg.documents.parsing.japanese.causes.events import (
    clause_events,
    is_complete,
    noun_events,
    things,
)
from kg.documents.parsing.japanese.causes.found import Found, changed_by
from kg.documents.parsing.japanese.causes.units import BESIDES, THEREFORE, Unit
from kg.documents.parsing.japanese.chunks import Kind
from kg.documents.parsing.japanese.nouns import word_set
from kg.documents.parsing.japanese.particles import AND
from kg.documents.parsing.japanese.polarity import polarity
from kg.documents.parsing.japanese.words import read_words

# No one does these on purpose, so ため after them gives a reason.
_STATES = word_set("ある なる できる 異なる 要 持つ 有 含む 伴う 属 当たる 掛かる")


def claims(text: str, units: list[Unit], at: int, cue: Cue) -> Iterator[Claim]:
    if _is_purpose(units, at):
        return by_verb.purpose_claims(units, at)
    if cue is THEREFORE:
        return _of_clause(units, at, _said_before(units, at), cue.needs)
    causes = _causes(text, units, at)
    if cue.points is Points.BACK:
        return _of_topic(text, units, at, causes)
    if cue.points is Points.NOUN:
        return _of_noun(text, units, at, causes, cue.needs)
    return _of_clause(units, at, causes, cue.needs)


def _is_purpose(units: list[Unit], at: int) -> bool:
    """売上を伸ばすため is an aim. 売上が伸びるため and 売上を伸ばしたため are causes."""
    unit = units[at]
    if unit.kind is not Kind.VERB or not unit.after.startswith(("ため", "為")):
        return False
    is_plain = not unit.ending or unit.tail.endswith(("せる", "いく", "行く", "おく"))
    cases = syntax.arguments(units, at)
    has_subject = cases.get("が", -1) >= syntax.phrase_start(units, at) and "を" not in cases
    return is_plain and not has_subject and unit.text not in _STATES


def _said_before(units: list[Unit], at: int) -> list[Found]:
    """What その結果 stands for: the clause before it, or the sentence before."""
    for earlier in reversed(range(at)):
        if units[earlier].ends_clause:
            return clause_events(units, earlier)
    start = units[at].start
    return [replace(BEFORE, start=start, stop=start + len(units[at].after))]


def _causes(text: str, units: list[Unit], at: int) -> list[Found]:
    unit = units[at]
    is_copula = unit.is_predicate and unit.cue and unit.cue.points is Points.CLAUSE
    if not unit.is_noun or is_copula:
        return clause_events(units, at)
    if AS_FOLLOWS.search(text[units[syntax.phrase_start(units, at)].start : unit.stop]):
        return [LISTED]
    return noun_events(units, at)


def _of_clause(units: list[Unit], at: int, causes: list[Found], needs: Needs) -> Iterator[Claim]:
    unit = units[at]
    governor = syntax.next_predicate(units, at)
    if governor is None or units[governor].text in words.WRITING:
        return
    if not unit.is_predicate and any(each.is_blamed for each in causes):
        # 〜することで may be a means. 〜したことで and 〜の影響から are not.
        is_past = units[at - 1].tail.endswith(("た", "だ"))
        is_means = unit.text == "こと" and unit.after.endswith(("より", "って", "で"))
        needs = Needs.EITHER if is_means and not is_past else Needs.NOTHING
    if units[governor].text in words.AIMING and needs is not Needs.NOTHING:
        return
    effects = clause_events(units, governor)
    if any(each.refers for each in causes) and "結果" in unit.text + unit.after:
        causes = _summed(units[at : governor + 1], causes, effects)
    if unit.cue is not THEREFORE:
        effects = effects + _next_amount(units, governor, effects)
    yield _believed(causes, effects, effect_polarity(units[governor]), needs)


def _summed(units: list[Unit], causes: list[Found], effects: list[Found]) -> list[Found]:
    """この結果、売上は5億円となった sums up a section, and not the last sentence alone."""
    has_sum = any("円" in unit.text and words.AMOUNT.search(unit.text) for unit in units)
    is_of_many = not units[0].after.startswith(("この", "その"))
    is_total = any(each.name.endswith(tuple(words.TOTALS)) for each in effects)
    if not has_sum and not (is_of_many and is_total):
        return causes
    if not all(each.change for each in effects):
        return []
    return [replace(each, refers=SUMMED) for each in causes]


def _next_amount(units: list[Unit], at: int, effects: list[Found]) -> list[Found]:
    """〜により、売上は5億円、利益は1億円となった has two effects, if they move the same way."""
    is_amount = units[at].is_noun and not units[at].ending and units[at].comma
    following = syntax.next_predicate(units, at) if is_amount and effects else None
    if following is None or any(unit.cue for unit in units[at:following]):
        return []
    return [each for each in clause_events(units, following) if each.change == effects[0].change]


def _of_noun(
    text: str, units: list[Unit], at: int, causes: list[Found], needs: Needs
) -> Iterator[Claim]:
    start = units[at].start
    head = _modified(units, at)
    if head is None:
        return
    if units[head].cue or units[head].marker in (AND, BESIDES, ""):
        causes = things(units, at)  # in 減産や円高による減益や… 減産 is listed with 減益
    causes = [each for each in causes if "、" not in text[each.stop : start]]
    governor = syntax.next_predicate(units, head)
    if governor is not None and units[governor].text in words.AIMING:
        causes = [each for each in causes if words.is_bad(each.name)]  # the rest are means
    if needs is not Needs.NOTHING and any(
        each.is_blamed or words.is_harmful(each.name) for each in causes
    ):
        needs = Needs.EITHER
    effects = [each for each in noun_events(units, head) if each.start > start and each.is_known]
    if (
        governor == head + 1
        and units[head].marker == "が"
        and units[governor].text in words.CHANGES
    ):
        effects = [each for each in clause_events(units, governor) if each.start > start]
    yield _believed(causes, effects or _topic_changed(units, head), ASSERTED, needs)


def _modified(units: list[Unit], at: int) -> int | None:
    """改善 in 〜による収益や雇用の改善, where a list shares its last word."""
    first = head = syntax.next_noun(units, at)
    while head is not None and units[head].marker == AND and not is_complete(units, head):
        head = syntax.next_noun(units, head)
    return head if head is not None and units[head].text in words.CHANGES else first


def _topic_changed(units: list[Unit], head: int) -> list[Found]:
    """In 利益は、円高による減少があった the topic is what changes."""
    topics, word = syntax.topics(units, head), units[head].text
    if not topics or word not in words.CHANGES:
        return []
    return [changed_by(word, each) for each in noun_events(units, topics[0]) if not each.is_agent]


def _of_topic(text: str, units: list[Unit], at: int, causes: list[Found]) -> Iterator[Claim]:
    unit = units[at]
    if any(each.is_noun and each.marker in ("が", "を") for each in units[at + 1 :]):
        return  # the sentence goes on about something else
    stop = unit.stem[-1].stop if unit.is_noun else unit.stop
    stance = polarity(read_words(text[stop:].partition("、")[0]))
    causes = [each for each in causes if not each.is_agent]
    yield Claim(causes, _explained(units, at), stance, PLAIN_SCORE)


def _explained(units: list[Unit], at: int) -> list[Found]:
    """The effect of 〜からだ: a clause with のは, the topic, or the sentence before."""
    for earlier in range(at):
        if units[earlier].is_predicate and units[earlier].tail.endswith("のは"):
            return clause_events(units, earlier)
    topics = syntax.topics(units, at)
    if not topics:
        return [BEFORE]
    return [] if words.ROLE.fullmatch(units[topics[0]].text) else noun_events(units, topics[0])


def _believed(causes: list[Found], effects: list[Found], stance: str | None, needs: Needs) -> Claim:
    """Leaves out the readings in which the cue marks an agent, a means, a place or a time."""
    if needs is Needs.NOTHING:
        return Claim(causes, effects, stance, PLAIN_SCORE)
    causes = [each for each in causes if each.is_blamed or not each.is_agent]
    causes = [each for each in causes if not words.INSTRUMENT.search(each.name)]
    cause_happens = any(each.happens for each in causes)
    if needs in (Needs.CAUSE, Needs.BOTH) and not cause_happens:
        causes = []
    if needs in (Needs.EFFECT, Needs.BOTH) or not cause_happens:
        effects = [each for each in effects if each.happens]
    return Claim(causes, effects, stance, AMBIGUOUS_SCORE)
