"""Which units go together. Japanese is head-final, so a phrase is found from its end."""

from kg.documents.parsing.japanese.causes.cues import Points
from kg.documents.parsing.japanese.causes.units import BESIDES, Unit
from kg.documents.parsing.japanese.causes.vocabulary import APPEARING, CHANGES, MEASURE, befalls
from kg.documents.parsing.japanese.chunks import Kind
from kg.documents.parsing.japanese.particles import ADNOMINAL, AND, TOPIC
from kg.documents.parsing.japanese.words import Tag

_TELLING = APPEARING | CHANGES.keys() | {"なる", "できる"}


def modifies_noun(unit: Unit) -> bool:
    if unit.cue:
        return unit.cue.points is Points.NOUN
    if unit.kind is Kind.MODIFIER:
        return unit.stem[0].tag is Tag.DETERMINER
    return unit.attributive or unit.marker in ADNOMINAL


def phrase_start(units: list[Unit], head: int) -> int:
    """The first unit of a noun with its modifiers, or of a predicate with its arguments."""
    if not units[head].is_noun:
        return _inner_clause_start(units, head)
    at = head
    while at > 0 and modifies_noun(units[at - 1]):
        at -= 1
        if units[at].is_predicate:
            return _inner_clause_start(units, at)
    return at


def _inner_clause_start(units: list[Unit], predicate: int) -> int:
    """A clause within another reaches back to a comma, a topic or its own subject."""
    at = predicate
    is_adjective = units[predicate].kind is Kind.ADJECTIVE
    while at > 0:
        before = units[at - 1]
        if before.comma or before.is_topic or before.ends_clause or before.kind is Kind.BREAK:
            break
        if before.marker in (AND, BESIDES) or before.cue:
            break
        if is_adjective and before.is_noun and before.marker not in ("が", "の"):
            break
        at = phrase_start(units, at - 1) if before.is_noun else at - 1
        if before.marker == "が":
            break
    return at


def listed_before(units: list[Unit], first: int) -> int | None:
    """The head of the member of a list, such as AのB、CやD, that comes before this unit."""
    at = first - 1
    while at > 0 and units[at].kind is Kind.MODIFIER and not units[at].cue:
        at -= 1
    if at < 0 or units[at].cue:
        return None
    unit = units[at]
    if unit.marker == BESIDES:
        return at
    if not unit.is_noun or unit.is_predicate:
        return None
    if unit.tail == "も" and first + 1 < len(units) and units[first].tail == "も":
        return at
    is_bare = not unit.marker and unit.comma and not unit.stem[-1].is_adverbial
    return at if is_bare or unit.marker == AND or (unit.tail == "と" and at == first - 1) else None


def arguments(units: list[Unit], predicate: int) -> dict[str, int]:
    """The nearest noun with each marker, within the predicate's own clause."""
    found: dict[str, int] = {}
    is_past_cause = False  # what stands before a clause of cause belongs to it, but for a topic
    at = predicate - 1
    while at >= 0:
        unit = units[at]
        if unit.kind is Kind.BREAK and unit.text in "。:;":
            break
        if unit.ends_clause and not unit.cue and (unit.comma or found):
            break
        is_own = not is_past_cause or unit.is_topic or (unit.marker == "が" and unit.comma)
        if is_own and unit.is_noun and not unit.is_predicate:
            is_also = unit.marker == TOPIC and not unit.is_topic
            found.setdefault("も" if is_also else unit.marker, at)
        is_past_cause |= unit.cue is not None and (unit.is_predicate or unit.text == "こと")
        if unit.is_noun != unit.is_predicate:
            at = phrase_start(units, at)
        at -= 1
    return found


def topics(units: list[Unit], before: int) -> list[int]:
    """The likeliest first: は with a comma holds longest, above all after a measure."""
    found = [at for at in reversed(range(before)) if units[at].is_topic]
    return sorted(found, key=lambda at: (not units[at].comma, not MEASURE.search(units[at].text)))


def earlier_subjects(units: list[Unit], before: int) -> list[int]:
    """What an unsaid subject may be: a topic, the subject of the clause before, or 〜では."""
    clause = next((at for at in reversed(range(before)) if units[at].ends_clause), None)
    is_open = clause is not None and not units[clause].tail.endswith(("る", "た"))
    subject = None if clause is None or not is_open else arguments(units, clause).get("が")
    scopes = [at for at in reversed(range(before)) if units[at].is_scope]
    return topics(units, before) or ([] if subject is None else [subject]) or scopes


def relative_head(units: list[Unit], predicate: int) -> int | None:
    """What a relative clause is about. In 肺炎は細菌で起こる病気だ that is the topic."""
    head = next_noun(units, predicate) if units[predicate].attributive else None
    if head is not None and units[head].is_predicate and topics(units, predicate):
        return topics(units, predicate)[0]
    return head


def is_modified(units: list[Unit], noun: int) -> bool:
    return noun > 0 and modifies_noun(units[noun - 1])


def next_noun(units: list[Unit], modifier: int) -> int | None:
    """The last noun of the phrase that follows, or an earlier one that is an event in itself.

    That is 減少 in 円高による輸出の減少, and 火災 in 地震による火災の対策.
    """
    for at in range(modifier + 1, len(units)):
        unit = units[at]
        if unit.is_noun:
            if at + 1 == len(units) or unit.cue or not modifies_noun(unit):
                return at
            if befalls(unit.text) and units[at + 1].text not in CHANGES:
                return at
        elif unit.ends_clause or unit.kind is Kind.VERB:
            break
    return None


def next_predicate(units: list[Unit], after: int) -> int | None:
    """The predicate that an adverbial cause belongs to. After a comma it skips inner clauses."""
    is_clause = not units[after].is_noun or units[after].text == "こと"
    is_near = not units[after].comma and units[after].kind is not Kind.MODIFIER
    for at in range(after + 1, len(units)):
        unit = units[at]
        if unit.ends_clause and not _is_aside(units, at):
            return at
        if (
            unit.attributive
            and (unit.kind is Kind.VERB or unit.comes_about)
            and at + 1 < len(units)
        ):
            is_telling = len(unit.stem) > 1 or unit.is_passive or unit.text in _TELLING
            if (is_near and is_telling) or (units[at + 1].text == "こと" and not is_clause):
                return at
        is_near &= not (unit.comma or unit.is_topic)
    return None


def _is_aside(units: list[Unit], at: int) -> bool:
    """A concession (〜はあるものの), or a native verb that runs on (道具を使って直す)."""
    unit = units[at]
    if unit.text in ("ある", "ない", "見る") and units[at - 1].is_topic and not unit.cue:
        return at + 1 < len(units) and unit.comma
    if unit.tail.endswith(("まで", "ても", "とも", "ながら", "つつ", "に")) and not unit.cue:
        return at + 1 < len(units)
    is_open = not (unit.comma or unit.cue or unit.marker) and unit.tail in ("", "て", "で")
    is_native = unit.kind is Kind.VERB and len(unit.stem) == 1 and unit.text not in CHANGES
    return is_open and is_native and at + 1 < len(units) and unit.text not in ("なる", "生じる")
