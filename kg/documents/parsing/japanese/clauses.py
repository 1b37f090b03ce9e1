"""The pairs of terms that one predicate or one particle joins."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from kg.documents.parsing.analysis import ASSERTED, DENIED
from kg.documents.parsing.japanese import nouns
from kg.documents.parsing.japanese.chunks import Chunk, Kind
from kg.documents.parsing.japanese.frames import Frame
from kg.documents.parsing.japanese.particles import (
    ADNOMINAL,
    ALSO,
    AND,
    COPULA,
    DEFINED,
    MADE_OF,
    SUCH_AS,
    TOPIC,
)
from kg.documents.parsing.japanese.patterns import HEAD, Shape, Verb, in_order, verb_of
from kg.documents.parsing.japanese.polarity import polarity, weaker
from kg.documents.parsing.japanese.terms import Nominal, Term, next_noun
from kg.documents.parsing.japanese.words import Tag

_LIGHT = nouns.word_set(
    "する なる ある ない 与える 及ぼす 持つ 受ける 示す 果たす 用いる 使う 使用する"
)
_CIRCUMSTANCES = ("によると", "において", "について", "まで", "にとって")
_CORE = ("が", "は", "を")


class Slot(NamedTuple):
    terms: list[Term]
    marker: str
    chunk: Chunk
    is_owner: bool = False  # reached through の: "_の原因が"


class Clause(NamedTuple):
    firsts: list[Term]
    seconds: list[Term]
    shape: Shape
    polarity: str
    stop: int  # of the predicate, or 0
    verb: Verb | None = None


def adnominal_clauses(chunks: list[Chunk], nominals: dict[Chunk, Nominal]) -> Iterator[Clause]:
    for at, chunk in enumerate(chunks):
        if chunk not in nominals:
            continue
        nominal = nominals[chunk]
        if nominal.is_genus:
            yield Clause(nominal.examples, nominal.own, Shape(SUCH_AS, HEAD, ""), ASSERTED, 0)
        if nominal.owners and chunk.text not in nouns.ROLES:
            yield Clause(nominal.owners, nominal.own, Shape("の", HEAD, ""), ASSERTED, 0)
        after = next_noun(chunks, at)
        if chunk.marker in ADNOMINAL - {"の", SUCH_AS} and after is not None:
            head = chunks[_completed(chunks, after)]
            is_narrow = chunk.marker == MADE_OF
            heads = nominals[head].own if is_narrow else _heads(chunks, nominals, chunk, head)
            yield Clause(nominal.fillers, heads, Shape(chunk.marker, HEAD, ""), ASSERTED, 0)
            if parts := nominals[head].parts:
                shape = Shape(chunk.marker, f"の{head.text}", "")
                yield Clause(nominal.fillers, parts, shape, ASSERTED, head.stem[-1].stop)


def frame_clauses(
    frames: list[Frame], chunks: list[Chunk], nominals: dict[Chunk, Nominal]
) -> Iterator[Clause]:
    copulas = {frame.predicate: frame for frame in frames if frame.predicate.marker == COPULA}
    for frame in frames:
        stance = DENIED if frame.predicate.stem[-1].lemma == "無い" else None
        stance = stance or polarity(frame.predicate.ending)
        if stance is None:
            continue
        slots = _slots(frame, nominals)
        if _is_definition(frame, chunks):
            slots = [s._replace(marker=DEFINED) if s.marker == "が" else s for s in slots]
        if _is_naming(frame):
            slots = [slot for slot in slots if _is_named(slot, frame, chunks)]
        if head := frame.head:
            heads = Slot(_heads(chunks, nominals, frame.predicate, head), HEAD, head)
            yield from (_clause(frame, slot, heads, stance) for slot in _beside_head(frame, slots))
            # 醤油は大豆から作る調味料である says that 醤油 is made from 大豆.
            outer = _copula_of(head, chunks, copulas)
            subject = outer.arguments.get("が") if outer and "が" not in frame.arguments else None
            if outer and subject and (outer_stance := polarity(outer.predicate.ending)):
                topic = Slot(nominals[subject].fillers, "が", subject)
                both = weaker(stance, outer_stance)
                yield from (_clause(frame, slot, topic, both) for slot in slots)
        for one, other in combinations(slots, 2):
            if _is_informative(one, other):
                yield _clause(frame, one, other, stance)


def _beside_head(frame: Frame, slots: list[Slot]) -> list[Slot]:
    """Once a subject or an object is said, the head's place beside the rest is unknown."""
    head = frame.head
    if head is None or head.text in nouns.ROLES or {"が", "を"} <= frame.arguments.keys():
        return []
    if ALSO in frame.arguments and not head.stem[-1].is_proper:  # its kind, and not its name
        return []
    cores = [frame.arguments[case] for case in ("が", "を") if case in frame.arguments]
    if cores and cores[0] is not _carrier(frame):
        return [slot for slot in slots if slot.chunk is cores[0]]
    return slots


def _is_definition(frame: Frame, chunks: list[Chunk]) -> bool:
    """XとはYである, or the opening of an encyclopaedia's entry: Xは、〜するYである."""
    subject, predicate = frame.arguments.get("が"), frame.predicate
    if subject is None or predicate.marker != COPULA or predicate.text in nouns.ROLES:
        return False
    is_entry = subject is chunks[0] and subject.comma and predicate is chunks[-1]
    return subject.marker == DEFINED or (is_entry and chunks[frame.at - 1].attributive)


def _is_naming(frame: Frame) -> bool:
    words = [frame.predicate.stem[0].text, *(chunk.text for chunk in frame.arguments.values())]
    return ALSO in frame.arguments or not nouns.ALIASES.isdisjoint(words)


def _is_named(slot: Slot, frame: Frame, chunks: list[Chunk]) -> bool:
    """Another name of この戦争, or of a whole list, is not one of 戦争 or of a member."""
    if slot.marker in (ALSO, "と", ""):
        return True
    at = chunks.index(slot.chunk) - slot.is_owner
    if len(slot.terms) > 1 or at == 0:
        return len(slot.terms) == 1
    before = chunks[at - 1]
    if before.attributive or before.marker in ADNOMINAL or before.stem[0].tag is Tag.DETERMINER:
        return chunks[at].stem[-1].is_proper
    return not any(chunk.is_predicate for chunk in chunks[at + 1 : frame.at])


def _copula_of(head: Chunk, chunks: list[Chunk], copulas: dict[Chunk, Frame]) -> Frame | None:
    if head.marker == "の" and (after := next_noun(chunks, chunks.index(head))) is not None:
        head = chunks[after] if chunks[after].text in nouns.KINDS else head
    return copulas.get(head)


def _completed(chunks: list[Chunk], at: int) -> int:
    """The noun that による and its like modify, which is 上昇 in 塩分による血圧の上昇."""
    while chunks[at].marker == "の" and (after := next_noun(chunks, at)) is not None:
        if chunks[after].text in nouns.ROLES or nouns.is_harm(chunks[at].text.removesuffix("血圧")):
            break
        at = after
    return at


def _heads(
    chunks: list[Chunk], nominals: dict[Chunk, Nominal], modifier: Chunk, head: Chunk
) -> list[Term]:
    """A modifier holds for the list that follows it, as far as the members stand bare."""
    at = chunks.index(head)
    heads = [term for term in nominals[head].members if term.start > modifier.stem[0].start]
    while chunks[at].marker == AND and (after := next_noun(chunks, at)) is not None:
        following = chunks[after]
        is_listed = set(heads) <= set(nominals[following].listed)
        if not is_listed or following.marker in ADNOMINAL - {"の", SUCH_AS}:
            break
        at, heads = after, heads + nominals[following].own
    return heads


def _slots(frame: Frame, nominals: dict[Chunk, Nominal]) -> list[Slot]:
    arguments = [item for item in frame.arguments.items() if item[0] not in _CIRCUMSTANCES]
    if is_copula := frame.predicate.marker == COPULA:
        arguments = [item for item in arguments if item[0] in ("が", "は")]
        arguments.append(("", frame.predicate))
    slots: list[Slot] = []
    for marker, chunk in arguments:
        nominal, text = nominals[chunk], chunk.text
        is_role = text in nouns.ROLES
        if nominal.owners and (is_role or is_copula or chunk.stem[-1].is_verbal):
            slots.append(Slot(nominal.owners, f"の{nouns.role(text)}{marker}", chunk, True))
        if nominal.parts:
            slots.append(Slot(nominal.parts, f"の{text}{marker}", chunk, True))
        if not is_role:
            slots.append(Slot(nominal.fillers, marker, chunk))
        elif nominal.examples or nominal.listed:
            slots.append(Slot(nominal.examples + nominal.listed, marker, chunk))
    return [slot for slot in slots if slot.terms]


def _is_informative(one: Slot, other: Slot) -> bool:
    if one.chunk is other.chunk or (one.is_owner and other.is_owner):
        return False
    markers = {one.chunk.marker, other.chunk.marker}
    is_core = any(slot.marker.endswith(_CORE) or not slot.marker for slot in (one, other))
    return is_core or markers in ({"から", "に"}, {"から", "へ"}) or "が原因で" in markers


def _clause(frame: Frame, one: Slot, other: Slot, stance: str) -> Clause:
    predicate = frame.predicate
    ends = one.chunk is predicate and other.marker != HEAD
    if ends or (other.chunk is not predicate and not in_order(one.marker, other.marker)):
        one, other = other, one
    verb = verb_of(predicate)
    fixed = _fixed_words(frame, (one.chunk, other.chunk))
    verb = Verb(fixed + verb.active, verb.passive and fixed + verb.passive)
    form = verb.passive if frame.is_passive and verb.passive else verb.active
    shape = Shape(one.marker, other.marker, form)
    stop = (predicate.ending or predicate.stem)[-1].stop
    return Clause(one.terms, other.terms, shape, stance, stop, verb)


def _fixed_words(frame: Frame, filled: tuple[Chunk, Chunk]) -> str:
    carrier = _carrier(frame)
    if carrier is None or carrier in filled:
        return ""
    return nouns.role(carrier.text) + ("" if carrier is frame.predicate else carrier.marker)


def _carrier(frame: Frame) -> Chunk | None:
    """The noun that carries the predicate's meaning: 原料とする, 影響を与える, 原因である."""
    if frame.predicate.kind is Kind.NOUN:
        return frame.predicate
    # Arguments are taken from right to left, so the first is the nearest.
    nearest = next(iter(frame.arguments.values()), None)
    if nearest is None or nearest.marker in (TOPIC, DEFINED):
        return None
    is_light = nearest.marker in ("を", "と") and verb_of(frame.predicate).active in _LIGHT
    return nearest if is_light or nearest.text in nouns.ROLES else None
