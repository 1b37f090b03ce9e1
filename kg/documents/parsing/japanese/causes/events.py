"""The events that a noun phrase or a clause reports.

売上の減少, 売上減少 and 売上が減った are all 売上 going down. A noun may hold a clause and a clause
nouns, always further left, so the two kinds are read by functions that call one another.
"""

import re
from dataclasses import replace

from kg.documents.parsing.analysis import DOWN, PREVIOUS, UP
from kg.documents.parsing.japanese import nouns
from kg.documents.parsing.japanese.causes import naming, syntax
from kg.documents.parsing.japanese.causes import vocabulary as words
from kg.documents.parsing.japanese.causes.found import Found, changed_by
from kg.documents.parsing.japanese.causes.units import BESIDES, Unit
from kg.documents.parsing.japanese.chunks import Kind
from kg.documents.parsing.japanese.particles import AND, SUCH_AS, TOPIC
from kg.documents.parsing.japanese.vagueness import is_vague
from kg.documents.parsing.japanese.words import Tag

_POINTING = ("この", "その", "これら", "それら", "こう", "そう", "かかる", "以上", "上記")
_PRONOUNS = ("これ", "それ", "これら", "それら", "以上")
_CHANGED = re.compile("|".join(words.CHANGED))
_HOLLOW = words.EMPTY | words.RISKS | {""}


def noun_events(units: list[Unit], last: int) -> list[Found]:
    """One for each member of the list that ends here."""
    events = _noun(units, last)
    is_blamed = any(each.is_blamed for each in events)
    head = last
    while (member := _member_before(units, head, events)) is not None:
        head = member
        found = _noun(units, head) if units[head].is_noun else clause_events(units, head)
        events = [replace(each, is_blamed=each.is_blamed or is_blamed) for each in found] + events
    return events


def things(units: list[Unit], last: int) -> list[Found]:
    """What a change is said of: both of 鉄や銅 before の減少, but only 需要 of 地震や需要."""
    events = _noun(units, last)
    head = last
    while (member := _member_before(units, head, events)) is not None:
        head = member
        if is_complete(units, head):
            break
        events = _noun(units, head) + events
    return events


def is_complete(units: list[Unit], head: int) -> bool:
    """Whether this member of a list is an event by itself, and shares no later word."""
    unit = units[head]
    if (
        not unit.is_noun
        or unit.marker == BESIDES
        or unit.text.endswith(("策", "こと", "効果", "影響", "動向", "問題"))
    ):
        return True
    thing, change = naming.split(unit)
    if change or thing in words.CHANGED:
        return True
    if words.MEASURE.search(thing):
        return False
    is_act = unit.stem[-1].is_verbal and (syntax.is_modified(units, head) or len(unit.stem) > 1)
    return is_act or words.befalls(thing)


def _member_before(units: list[Unit], head: int, events: list[Found]) -> int | None:
    first = syntax.phrase_start(units, head)
    while events and first > 0 and units[first].start > events[0].start:
        first = syntax.phrase_start(units, first - 1)
    while (member := syntax.listed_before(units, first)) is not None:
        if first >= head or not _goes_with_modifier(units, member, first):
            return member
        first = syntax.phrase_start(units, member)
    return None


def _goes_with_modifier(units: list[Unit], member: int, first: int) -> bool:
    """政治 in 政治や経済の混乱 is no event, and nor is 設計 in 設計や製造を担う会社."""
    unit = units[member]
    if not unit.is_noun or not units[first].is_noun or unit.marker == BESIDES:
        return False
    if unit.tail == "・":
        return True
    if syntax.modifies_noun(units[first]):
        has_owner = member > 0 and units[member - 1].marker == "の"
        return not (has_owner or is_complete(units, member) or words.MEASURE.search(unit.text))
    return not words.may_happen(unit.text) and not (unit.comma and unit.marker == AND)


def _noun(units: list[Unit], head: int) -> list[Found]:
    unit = units[head]
    if unit.events is None:
        unit.events = _read_noun(units, head)
    return unit.events


def _read_noun(units: list[Unit], head: int) -> list[Found]:
    unit = units[head]
    here = Found(unit.start, unit.stem[-1].stop)
    if unit.text in _PRONOUNS:
        return [replace(here, refers=PREVIOUS, happens=True)]
    thing, word = naming.split(unit)
    is_blamed = thing in words.BLAMING or unit.text.endswith(("影響", "効果"))
    if changed := [words.CHANGED[each] for each in _CHANGED.findall(thing)]:
        first, owned = naming.with_owner(units, head, changed[0][0])
        if len(changed) == 1 and first < head:  # 家賃の減収 is 家賃 going down
            is_measure = words.MEASURE.search(units[head - 1].text) and thing[-1] in "収益"
            changed = [(units[head - 1].text if is_measure else owned, changed[0][1])]
        here = replace(here, start=units[first].start, happens=True)
        return [replace(here, name=name, change=change) for name, change in changed]
    if word and not thing:
        owners = _content(units, head, of_change=True) or [here]
        return [changed_by(word, replace(owner, stop=here.stop)) for owner in owners]
    if thing in _HOLLOW:
        is_blamed |= thing in ("こと", "事")
        events = _content(units, head) or [replace(here, change=unit.trend)]
        return [replace(each, is_blamed=each.is_blamed or is_blamed) for each in events]
    if (
        thing in nouns.FORMAL
        or unit.stem[-1].tag is Tag.PRONOUN
        or thing.endswith("的")
        or thing in words.SUFFIXES
    ):
        return [here]
    if not word and head and units[head - 1].marker == "の" and nouns.is_relational(thing):
        owners = [each for each in things(units, head - 1) if each.name and not each.change]
        if len(owners) > 1:  # 鉄や亜鉛の不足
            return [Found(e.start, e.stop, f"{e.name}の{thing}", happens=True) for e in owners]
    first, name = naming.with_owner(units, head, thing)
    is_agent = (
        unit.stem[-1].is_proper
        or "・" in thing
        or nouns.is_agent(thing)
        or bool(words.BODY.search(thing))
    )
    event = Found(units[first].start, here.stop, name, unit.trend)
    event = replace(event, happens=words.befalls(name), is_blamed=is_blamed, is_agent=is_agent)
    opening = units[syntax.phrase_start(units, head)]
    if opening is not unit and opening.text.startswith(_POINTING) and first == head:
        if thing in words.SHELLS:
            event = replace(event, name="", refers=PREVIOUS, is_agent=False)
        elif len(name) <= naming.SHORT and opening is units[head - 1] and opening.text != "その":
            event = replace(event, refers=PREVIOUS)
    before = units[head - 1]
    is_judged = before.kind is Kind.ADJECTIVE and before.text in words.JUDGED
    if not word and head and before.attributive and (is_judged or before.text in words.COMPARING):
        word = before.text  # 好調な販売, 前年を上回る販売
    return [changed_by(word, event) if word else event]


def _content(units: list[Unit], head: int, *, of_change: bool = False) -> list[Found]:
    """What 影響, こと or 減少 is of: the noun with の, or the clause, that comes before it."""
    is_blaming = units[head].text in words.BLAMING
    at = head - 1
    while at >= 0 and is_ornament(units[at], with_adjectives=of_change or is_blaming):
        at -= 1
    if at < 0 or not syntax.modifies_noun(before := units[at]):
        return []
    if before.text.startswith(_POINTING):
        return [Found(before.start, units[head].stem[-1].stop, refers=PREVIOUS, happens=True)]
    if before.attributive:
        return [] if of_change else clause_events(units, at)
    is_source = before.cue is not None and units[head].text in ("影響", "効果")
    if not is_source and (before.cue or before.marker not in ("の", SUCH_AS, "への")):
        return []
    found = _noun(units, at) if is_blaming else things(units, at)
    return [each for each in found if each.is_known or each.change]


def is_ornament(unit: Unit, *, with_adjectives: bool) -> bool:
    """大幅な in 売上の大幅な減少."""
    if unit.text.startswith(_POINTING) or not syntax.modifies_noun(unit):
        return False
    if unit.kind is Kind.ADJECTIVE:
        return with_adjectives
    return unit.kind is Kind.MODIFIER or unit.text in words.DEGREES


def clause_events(units: list[Unit], at: int) -> list[Found]:
    """What the clause that ends here reports. Its words never take in a cause."""
    unit = units[at]
    events = _negated(units, at) if unit.is_negated else affirmed_events(units, at)
    if len(events) != 1 or events[0].start > unit.stop:
        return events
    between = [each for each in units[:at] if each.start >= events[0].start]
    if any(each.cue or (each.ends_clause and each.comma) for each in between):
        return events
    return [replace(events[0], stop=unit.stop)]


def affirmed_events(units: list[Unit], at: int) -> list[Found]:
    unit, verb = units[at], units[at].text
    if unit.is_noun:
        return _state(units, at, at)
    before = units[at - 1]
    if at and verb in words.BECOMING and not before.cue:
        if before.kind is Kind.MODIFIER and before.stem[-1].lemma in words.CHANGES:
            return [changed_by(before.stem[-1].lemma, each) for each in _affected(units, at - 1)]
        if before.attributive:
            return clause_events(units, at - 1)
        is_complement = before.marker in ("と", "に") or before.tail == "に"
        is_complement |= (before.marker, verb) in (("で", "推移"), ("を", "維持"))
        if is_complement:
            return _state(units, at - 1, at)
    if at and verb == "増す" and before.text in words.CHANGES:  # 厳しさを増す
        return _state(units, at - 1, at)
    cases = syntax.arguments(units, at)
    is_risk = any(units[cases[case]].text in words.RISKS for case in ("を", "が") if case in cases)
    if verb in words.PREVENTING or (is_risk and verb in words.CHANGES):
        is_prevented = words.CHANGES.get(verb) != UP
        return [replace(e, is_prevented=is_prevented, happens=True) for e in _affected(units, at)]
    if verb in words.CHANGES:
        return [replace(changed_by(verb, each), happens=True) for each in _affected(units, at)]
    if verb in words.LIGHT:
        return _carried(units, at, cases)
    return _act(units, at, cases)


def _carried(units: list[Unit], at: int, cases: dict[str, int]) -> list[Found]:
    """火災が起きる and 点検を行う mean what their nouns do."""
    verb = units[at].text
    markers = ("に", "を") if verb in words.AIMING else ("を", "が", "も")
    carrier = max((cases[case] for case in markers if case in cases), default=None)
    events = _affected(units, at) if carrier is None else _state(units, carrier, carrier)
    appears = verb in words.APPEARING
    return [replace(each, happens=each.happens or appears) for each in events]


def _state(units: list[Unit], noun: int, predicate: int) -> list[Found]:
    """売上は5億円となる, 需要は回復傾向にある, 増収となる, 大会は中止となる."""
    unit = units[noun]
    own = noun_events(units, noun) if unit.is_noun else [Found(unit.start, unit.stop, unit.text)]
    is_amount = bool(words.AMOUNT.search(unit.text))
    is_predicated = noun != predicate or unit.is_predicate
    if not own:
        return []
    event = own[-1]
    if not event.is_known:
        change = event.change or (_later_change(units, predicate) if is_amount else "")
        if units[predicate].text in ("留まる", "止まる"):  # less than was hoped, even if it rose
            change = change if change == DOWN else ""
        subjects = _affected(units, noun) if event.change or is_amount else []
        return [replace(each, change=change or each.change, happens=True) for each in subjects]
    if event.change and event.name in ("売上", "利益"):  # 営業利益は増益となった
        holds = any(units[at].comma for at in syntax.topics(units, noun))
        subjects = [e for e in _affected(units, noun, inherits=holds) if event.name in e.name]
        if not subjects and "が" in syntax.arguments(units, noun):  # 運輸業が増収となった
            parts = [each for each in _affected(units, noun) if each.name and not each.change]
            subjects = [replace(each, name=f"{each.name}の{event.name}") for each in parts]
        return [replace(each, change=event.change, happens=True) for each in subjects] or own
    happens = event.happens or is_amount or noun != predicate
    if is_predicated and event.name == unit.text and len(event.name) <= naming.SHORT + 1:
        is_event = (
            unit.stem[-1].is_verbal or event.happens or "形状詞" in "".join(unit.stem[-1].pos)
        )
        subjects = [each for each in _affected(units, noun, inherits=False) if each.name]
        if not is_event and len(event.name) <= naming.SHORT:
            return []
        if subjects and is_event and not syntax.is_modified(units, noun):
            return [
                Found(s.start, s.stop, f"{s.name}の{event.name}", happens=happens) for s in subjects
            ]
    return [replace(each, happens=each.happens or happens) for each in own]


def _later_change(units: list[Unit], at: int) -> str:
    """売上は5億円となり、前期より3%増加した."""
    for unit in units[at + 1 :]:
        if unit.is_topic or unit.marker == "が" or unit.cue:
            break
        if found := re.search("[増減]", unit.text):
            return UP if found[0] == "増" else DOWN
    return ""


def _affected(units: list[Unit], at: int, *, inherits: bool = True) -> list[Found]:
    """The object of what is said here, or else its subject, which an earlier clause may give."""
    unit = units[at]
    cases = syntax.arguments(units, at)
    near = sorted((cases[c] for c in ("を", "が", "も", TOPIC) if c in cases), reverse=True)
    if at and units[at - 1].marker == "の" and unit.attributive:  # 需要の堅調な推移
        near.insert(0, at - 1)
    elif unit.is_noun and unit.marker in ("が", "も", "を") and "に" in cases:  # 需要に回復が見える
        near.insert(0, cases["に"])
    elif unit.attributive and not any(units[k].marker in ("が", "を") for k in near):
        head = syntax.relative_head(units, at)
        name = "" if head is None else naming.split(units[head]).thing
        if head is not None and name not in _HOLLOW | nouns.FORMAL:
            return [Found(units[head].start, units[head].stem[-1].stop, name)]
    if "で" in cases and units[cases["で"]].text.endswith(tuple(words.TOTALS)):  # 売上で5億円の減
        near.insert(0, cases["で"])
    if unit.text in words.COMPARING:  # 前年の実績を上回る
        near.sort(key=lambda k: units[k].marker == "を")
        near = [k for k in near if units[k].marker != "を" or words.MEASURE.search(units[k].text)]
    if unit.kind is Kind.ADJECTIVE and near and units[near[0]].marker == "が":
        near, inherits = near[:1], False
    earlier = syntax.earlier_subjects(units, at) if inherits else []
    for k in [*near[:2], *earlier[:2]]:
        if events := [each for each in things(units, k) if each.is_known]:
            return events
    return []


def _act(units: list[Unit], at: int, cases: dict[str, int]) -> list[Found]:
    """Any other predicate is named with an argument: 工場停止, 橋が壊れる."""
    unit = units[at]
    noun = naming.as_noun(unit)
    is_done = "を" in cases and not unit.is_passive
    is_intransitive = not is_done and not unit.is_passive
    is_state = unit.kind is Kind.ADJECTIVE
    happens = (
        is_state or words.befalls(noun) or unit.comes_about or (is_intransitive and "が" in cases)
    )
    if not noun:
        return _spelt_out(units, at, happens=happens)
    affected = [each for each in _affected(units, at, inherits=False) if each.is_noun]
    if not affected and not is_done and words.befalls(noun):
        affected = [each for each in _affected(units, at) if each.name and not each.is_agent]
    if is_intransitive and TOPIC in cases:
        happens |= not any(each.is_agent for each in affected)
    is_said = not cases.keys().isdisjoint(("が", "を", "も"))
    if not is_said and cases.get("に") == at - 1:
        affected = [each for each in things(units, at - 1) if each.name] or affected
    joint = (
        "が" if is_state and (noun[-1] <= "ん" or len(noun) == 1) else "の"
    )  # 運動が盛ん makes no compound
    events = [Found(e.start, e.stop, e.name + joint + noun, happens=happens) for e in affected]
    is_telling = words.befalls(noun) or len(noun) > 2 or (unit.cue and unit.cue.is_condition)
    return events or ([Found(unit.start, unit.stop, noun, happens=happens)] if is_telling else [])


def _negated(units: list[Unit], at: int) -> list[Found]:
    return _spelt_out(units, at, happens=True)


def _spelt_out(units: list[Unit], at: int, *, happens: bool) -> list[Found]:
    """In the sentence's own words, from the argument next to the predicate: 部品が届かない."""
    unit = units[at]
    verb = naming.plain_form(unit, negated=unit.is_negated)
    cases = syntax.arguments(units, at)
    nearest = max(cases.values(), default=None)
    core = [cases[case] for case in ("が", "を") if case in cases]
    if core or nearest is None or units[nearest].marker not in ("に", "と", "から", "へ"):
        marker = "を" if core and units[max(core)].marker == "を" else "が"
        events = _affected(units, at, inherits=False)
        if nearest == cases.get("に") == at - 1 and len(goal := units[at - 1].text) <= naming.SHORT:
            verb = f"{goal}に{verb}"  # 水位が上限に達する
    else:
        marker, events = units[nearest].marker, things(units, nearest)
    if unit.text in words.HOLLOW_VERBS and not (unit.is_negated or unit.is_passive):
        return []
    named = [each for each in events if each.is_noun and not each.change]
    named = [each for each in named if not is_vague(each.name) and not each.is_blamed]
    if (
        not named and unit.text != "できる" and (unit.comes_about or len(unit.stem) > 1)
    ):  # 接続できない, 錆びやすい
        return [Found(unit.start, unit.stop, verb, happens=happens)]
    return [Found(e.start, e.stop, e.name + marker + verb, happens=happens) for e in named]
