"""Typed patterns such as XがYを治療する, read by the same rules as the documents."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product

from kg.documents.parsing.analysis import DENIED
from kg.documents.parsing.japanese import patterns
from kg.documents.parsing.japanese.clauses import Clause
from kg.documents.parsing.japanese.links import parse
from kg.documents.parsing.japanese.nouns import role
from kg.documents.parsing.japanese.particles import COPULA, DEFINED, TOPIC
from kg.documents.parsing.japanese.patterns import AGENT, HARM, HEAD, Shape
from kg.errors import InputError

_SLOT = re.compile(r"(?<![A-Za-z])([XYxy])(?![A-Za-z])(?:[〈<](.)[〉>])?")
# Plain nouns that Sudachi never joins to a particle, and that no rule treats apart.
_STAND_INS = {"X": "キセノン", "Y": "イットリウム"}
_CLASSES = {"": ("", AGENT, HARM), "物": ("", HARM), "人": (AGENT,), "害": (HARM,)}
_EXAMPLE = "write a short statement with one X and one Y, such as XがYを治療する."


def read(template: str) -> list[tuple[str, int]]:
    text = unicodedata.normalize("NFKC", template).strip()
    slots = [(letter.upper(), mark) for letter, mark in _SLOT.findall(text)]
    if sorted(letter for letter, _ in slots) != ["X", "Y"]:
        raise InputError(f"The pattern {template} needs X and Y, once each; {_EXAMPLE}")
    if any(mark not in _CLASSES for _, mark in slots):
        raise InputError(
            f"The pattern {template} has an unknown class; use 〈人〉, 〈物〉 or 〈害〉."
        )
    allowed = {letter: _CLASSES[mark] for letter, mark in slots}
    clause, x_is_first = _clause(template, _SLOT.sub(lambda m: _STAND_INS[m[1].upper()], text))
    keys: list[tuple[str, int]] = []
    x, y = clause.shape[:2] if x_is_first else clause.shape[1::-1]
    for x_marker, y_marker, predicate in _variants(x, y, clause):
        as_typed = (x_marker, y_marker) == (x, y)
        x_leads = x_is_first if as_typed else _leads(x_marker, y_marker, predicate)
        markers = (x_marker, y_marker) if x_leads else (y_marker, x_marker)
        shape = Shape(*markers, predicate)
        among = ("", *patterns.classes(shape))
        marks = [[m for m in allowed[s] if m in among] for s in ("XY" if x_leads else "YX")]
        for pair in product(*marks):
            keys.append((patterns.key(patterns.write(shape, *pair)), 1 if x_leads else 2))
    if not keys:
        raise InputError(f"The pattern {template} does not tell word classes apart; remove 〈 〉.")
    return list(dict.fromkeys(keys))


def _clause(template: str, sentence: str) -> tuple[Clause, bool]:
    _, terms, clauses, _ = parse(sentence)
    x, y = _STAND_INS.values()
    for clause in clauses:
        firsts, seconds = ({term.name for term in side} for side in clause[:2])
        if (firsts, seconds) not in (({x}, {y}), ({y}, {x})):
            continue
        if clause.polarity == DENIED:
            raise InputError(f"The pattern {template} denies; write it in the affirmative.")
        for name in {term.name for term in terms} - {x, y}:
            own_words = name.removeprefix(x).removeprefix(y)  # の低下, of Yの低下
            if role(own_words) not in patterns.write(clause.shape):
                raise InputError(f"The pattern {template} has a third term, {name}; {_EXAMPLE}")
        return clause, firsts == {x}
    raise InputError(f"The pattern {template} does not join X and Y in one clause; {_EXAMPLE}")


def _leads(one: str, other: str, predicate: str) -> bool:
    if predicate == COPULA and HEAD not in (one, other):
        return one.endswith(("が", TOPIC, DEFINED))
    return patterns.in_order(one, other)


def _variants(x: str, y: str, clause: Clause) -> Iterator[tuple[str, str, str]]:
    """X's marker, Y's marker and the predicate, in each voice and as relative clauses."""
    predicate = clause.shape.predicate
    yield x, y, predicate
    if clause.verb is None:
        return
    if HEAD in (x, y):
        gap = _gap(y if x == HEAD else x, clause)
        x, y = (gap, y) if x == HEAD else (x, gap)
    for one, other, form in ((x, y, predicate), *_other_voice(x, y, clause)):
        yield one, other, form
        subject = TOPIC if TOPIC in (one, other) else "が"
        if one == subject or (one, other) == ("を", "が"):
            yield HEAD, other, form
        if other == subject or (one, other) == ("が", "を"):
            yield one, HEAD, form
        # With the subject unsaid, an object may be modified or be the topic: 大豆から作る醤油.
        if "を" in (one, other) and {one, other} & {"から", "を原料として", "を加工して"}:
            for said in (HEAD, "が"):
                yield (said, other, form) if one == "を" else (one, said, form)


def _gap(marker: str, clause: Clause) -> str:
    if marker != "が":
        return "が"
    return "を" if clause.verb and clause.verb.passive else TOPIC


def _other_voice(x: str, y: str, clause: Clause) -> Iterator[tuple[str, str, str]]:
    verb = clause.verb
    if verb is None or not verb.passive:
        return
    if clause.shape.predicate == verb.active:
        if x.endswith("を") or y.endswith("を"):
            yield _recase(x, "をが", "によって"), _recase(y, "をが", "によって"), verb.passive
    elif x.endswith("が") or y.endswith("が"):
        x, y = ("が" if m == "によって" else _recase(m, "がを", m) for m in (x, y))
        yield x, y, verb.active


def _recase(marker: str, change: str, subject: str) -> str:
    if marker.endswith(change[0]):
        return marker[:-1] + change[1]
    return subject if marker == "が" else marker
