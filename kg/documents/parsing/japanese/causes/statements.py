"""A sentence's reading: its claims as statements, and the events that it reports."""

import re
from collections.abc import Iterator
from itertools import product

from kg.documents.parsing.analysis import ASSERTED, DOWN, TOPIC, Event, Reading, Statement
from kg.documents.parsing.japanese.causes import by_cue, by_order, by_role, by_verb
from kg.documents.parsing.japanese.causes import vocabulary as words
from kg.documents.parsing.japanese.causes.claims import CONTEXT_SCORE, LISTED, Claim
from kg.documents.parsing.japanese.causes.events import clause_events, noun_events
from kg.documents.parsing.japanese.causes.found import OPPOSITE, Found
from kg.documents.parsing.japanese.causes.units import Unit, read_units
from kg.documents.parsing.japanese.chunks import Chunk
from kg.documents.parsing.japanese.names import term_name
from kg.documents.parsing.japanese.polarity import is_question
from kg.documents.parsing.japanese.prose import Prose
from kg.documents.parsing.japanese.vagueness import is_vague

MOST_STATEMENTS = 24
MOST_CHUNKS = 150  # a longer sentence is a table or a list that has lost its line breaks

# A heading, or a label before a colon, that says how what follows stands to the document's topic.
_LABEL = re.compile(
    r"""[\W\d]* (?:主な|根本|直接|推定|発生|障害の?|事故の?)*
    (?: (?P<cause> 原因 | 要因 | 危険因子 )
      | (?P<effect> 影響 | 被害 | 症状 | 合併症 )(?:範囲)?
      | (?P<prevention> 予防[策法]? | (?:再発)?防止策 )
    ) (?: \W*$ | :\W* )""",
    re.VERBOSE,
)


def reading(prose: Prose, chunks: list[Chunk]) -> Reading:
    if is_question(prose.text) or len(chunks) > MOST_CHUNKS:
        return Reading([], [])
    label = _LABEL.match(prose.text)
    start = label.end() if label else 0
    units = read_units(prose, [chunk for chunk in chunks if chunk.stem[0].start >= start])
    claims = [claim for at in range(len(units)) for claim in _claims(prose.text, units, at)]
    reported = list(filter(_says_something, _reported(units)))
    if label:
        claims.append(_labelled(label, reported[:1] if units else [LISTED]))
    distinct: dict[tuple[object, ...], Statement] = {}
    for claim in claims:
        for each in _statements(prose, claim):
            key = tuple((side.name, side.change, side.refers) for side in (each.x, each.y))
            distinct.setdefault(key, each)
    events = dict.fromkeys(_event(prose, each) for each in reported)
    return Reading(list(distinct.values())[:MOST_STATEMENTS], list(events))


def _claims(text: str, units: list[Unit], at: int) -> Iterator[Claim]:
    unit = units[at]
    if unit.cue:
        yield from by_cue.claims(text, units, at, unit.cue)
    role = words.ROLE.fullmatch(unit.text) if unit.is_noun else None
    if role and (unit.is_predicate or not unit.cue):
        yield from by_role.claims(text, units, at, role)
    elif unit.is_predicate:
        yield from by_verb.claims(units, at)
        yield from by_order.claims(units, at)


def _labelled(label: re.Match[str], sides: list[Found]) -> Claim:
    topic = [Found(0, 0, refers=TOPIC, is_prevented=bool(label["prevention"]))]
    causes, effects = (topic, sides) if label["effect"] else (sides, topic)
    return Claim(causes, effects, ASSERTED, CONTEXT_SCORE)


def _reported(units: list[Unit]) -> list[Found]:
    """From the end of the sentence back. A list item or a heading may be a bare noun."""
    ends = [at for at, unit in enumerate(units) if unit.ends_clause and not _is_plan(unit)]
    events = [event for at in ends for event in clause_events(units, at)]
    if not ends and units and units[-1].is_noun:
        events = noun_events(units, len(units) - 1)
    return events[::-1]


def _is_plan(predicate: Unit) -> bool:
    return predicate.text in words.AIMING and not predicate.tail.endswith("た")


def _statements(prose: Prose, claim: Claim) -> Iterator[Statement]:
    if claim.polarity is None:
        return
    causes, effects = filter(_says_something, claim.causes), filter(_says_something, claim.effects)
    for cause, effect in product(causes, effects):
        x, y = _event(prose, cause), _event(prose, effect)
        if cause.is_prevented:  # 過熱を防ぐことで is less 過熱
            x = x._replace(change=OPPOSITE.get(x.change, DOWN))
        if (x.name, x.refers) != (y.name, y.refers):
            relation = "prevention" if effect.is_prevented else "causation"
            score = CONTEXT_SCORE if x.refers or y.refers else claim.score
            yield Statement(relation, x, y, claim.polarity, score)


def _says_something(event: Found) -> bool:
    if event.refers:
        return True
    return bool(event.name) and (words.befalls(event.name) or not is_vague(event.name))


def _event(prose: Prose, found: Found) -> Event:
    """With its place in the sentence as given."""
    name = term_name(found.name) if found.name else ""
    if found.start == found.stop:
        return Event(0, 0, name, found.change, found.refers)
    start, stop = prose.starts[found.start], prose.stops[found.stop - 1]
    return Event(start, stop, name, found.change, found.refers)
