"""Claims made by a noun: Yの原因はXだ, XがYの原因となる, and likewise 予防策 and 副作用."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kg.documents.parsing.analysis import ASSERTED, HEDGED
from kg.documents.parsing.japanese.causes import vocabulary as words
from kg.documents.parsing.japanese.causes.by_verb import subject_events
from kg.documents.parsing.japanese.causes.claims import (
    AS_FOLLOWS,
    BEFORE,
    LISTED,
    PLAIN_SCORE,
    Claim,
)
from kg.documents.parsing.japanese.causes.cues import Points
from kg.documents.parsing.japanese.causes.events import clause_events, is_ornament, noun_events
from kg.documents.parsing.japanese.causes.found import Found, changed_by
from kg.documents.parsing.japanese.causes.units import Unit
from kg.documents.parsing.japanese.nouns import KINDS, word_set
from kg.documents.parsing.japanese.polarity import polarity

_GUESSING = word_set("考える 疑う")
_LISTING = _GUESSING | word_set("ある 上げる 挙げる 多い 知る 起こる 現れる 見る 報告")
_UNKNOWN = word_set("不明 様々 さまざま 多様 明らか 分かる 定か 未解明 調査中")


def claims(text: str, units: list[Unit], at: int, role: re.Match[str]) -> Iterator[Claim]:
    owners = _owners(units, at, role["of"])
    if role["remedy"]:
        owners = [replace(each, is_prevented=True) for each in owners]
    if at + 1 < len(units) and units[at + 1].text in KINDS:
        at += 1
    if at + 1 < len(units) and units[at].marker in ("と", "に") and units[at + 1].text == "なる":
        at += 1
    unit = units[at]
    if unit.is_predicate and owners:
        bearers, stance = subject_events(units, at), polarity(unit.ending)
    elif unit.is_topic or unit.marker == "として" or unit.tail == "には":
        is_listed = AS_FOLLOWS.search(text, unit.stop)
        bearers, stance = ([LISTED], ASSERTED) if is_listed else _bearers(units, at)
        if not owners and role["cause"]:
            owners = [BEFORE]
    else:
        return
    causes, effects = (owners, bearers) if role["effect"] else (bearers, owners)
    yield Claim(causes, effects, stance, PLAIN_SCORE)


def _owners(units: list[Unit], role: int, prefix: str) -> list[Found]:
    """What it is the cause of: 事故の主な原因, 事故が起きた原因, 事故原因."""
    at = role - 1
    while at >= 0 and is_ornament(units[at], with_adjectives=True):
        at -= 1
    owners = []
    if at >= 0 and units[at].marker == "の":
        owners = noun_events(units, at)
    elif at >= 0 and units[at].attributive:
        owners = clause_events(units, at)
    here = Found(units[role].start, units[role].start + len(prefix))
    if prefix in words.CHANGES:
        owners = [changed_by(prefix, each) for each in owners]
    elif prefix in words.CHANGED:
        name, change = words.CHANGED[prefix]
        return [replace(here, name=name, change=change)]
    elif words.befalls(prefix):
        owner = f"{owners[-1].name}の" if owners and owners[-1].name else ""
        return [replace(here, name=owner + prefix)]
    return [each for each in owners if each.is_known]


def _bearers(units: list[Unit], role: int) -> tuple[list[Found], str | None]:
    """What follows 原因は or 原因として, and how surely."""
    for at in range(role + 1, len(units)):
        unit = units[at]
        is_reason = unit.cue is not None and unit.cue.points is Points.BACK
        if not unit.ends_clause and not is_reason:
            continue
        if unit.text in _UNKNOWN or (at - 1 == role and not unit.is_noun):
            break
        if unit.is_noun:
            return noun_events(units, at), polarity(unit.ending)
        if is_reason or "こと" in unit.tail:
            return clause_events(units, at), ASSERTED
        if unit.text in _LISTING and units[at - 1].is_noun:
            stance = HEDGED if unit.text in _GUESSING else polarity(unit.ending)
            return noun_events(units, at - 1), stance
    return [], None
