"""Whether a term that ends one step and begins the next means the same in both."""

from typing import NamedTuple

from kg.documents.parsing.analysis import DOWN
from kg.documents.questions import wording
from kg.documents.questions.links import Claim, Link
from kg.documents.terms.weights import HALVING_KINDS

# What is left of a chain's score at a bridge.
IN_ONE_DOCUMENT = 0.9
ACROSS_DOCUMENTS = 0.8
BROAD = 0.7  # and of that, if the bridge has many kinds
TURNED = 0.6  # or if one step has it fall and the other does not

MANY_KINDS = 10  # other terms that have a word as their head
FEW_KINDS = 1 / (1 + MANY_KINDS / HALVING_KINDS)  # a word with fewer weighs more than this
COMMON = 10  # sentences; a name in fewer is taken for one thing, whoever writes it
CONDITIONS = ("state", "process", "phenomenon", "feeling", "substance")  # classes of WordNet
TRIED = 8  # of each step's best claims


class Bridge(NamedTuple):
    factor: float
    before: Claim  # the two claims that fit together best
    after: Claim


def join(before: Link, after: Link, weight: float, frequency: int) -> Bridge | None:
    """`weight` and `frequency` are those of the term between the two links."""
    term = before.y
    is_broad = has_many_kinds(weight, frequency)
    if is_hub(term, weight, frequency):
        return None
    shared = before.documents & after.documents
    ones, others = (
        sorted(link.claims, key=lambda claim: claim.document not in shared)[:TRIED]
        for link in (before, after)
    )
    found = []
    for one in ones:
        for other in others:
            if factor := _fit(term, one, other, is_broad, frequency):
                found.append(Bridge(factor * (BROAD if is_broad else 1), one, other))
    return max(found, key=lambda b: b.factor * b.before.weight * b.after.weight, default=None)


def has_many_kinds(weight: float, frequency: int) -> bool:
    """Read from the term's weight, which falls with its kinds and rises with its sentences."""
    if not frequency:
        return False
    return weight * (frequency + 1) / frequency <= FEW_KINDS


def is_class(term: str, weight: float, frequency: int) -> bool:
    """Whether what is said of the term may be said of its kinds. "Servers" differ too much."""
    if is_hub(term, weight, frequency):
        return False
    if not wording.is_one_word(term):
        return True
    return _is_condition(term) and not has_many_kinds(weight, frequency)


def is_hub(term: str, weight: float, frequency: int) -> bool:
    """A stop word, or a lone word for a mishap, a time or events of many kinds."""
    if weight == 0:
        return True
    if not frequency or not wording.is_one_word(term):  # the user chose a file's terms
        return False
    kind = wording.word_class(term)
    if term in wording.MISHAPS or kind == "time":
        return True
    return kind == "event" and has_many_kinds(weight, frequency)


def _fit(term: str, one: Claim, other: Claim, is_broad: bool, frequency: int) -> float:
    if None not in (one.y_meaning, other.x_meaning) and one.y_meaning != other.x_meaning:
        return 0.0
    if wording.has_no_sign(one) or wording.has_no_sign(other):
        return 0.0
    if wording.is_unsigned_change(term) and one.text != other.text:
        return 0.0
    if one.x_change == DOWN and not one.outcome and other.x_change and not wording.is_harm(term):
        return 0.0  # "lower rents led to costs of 5 million" does not say that costs rose
    turn = TURNED if (one.y_change == DOWN) != (other.x_change == DOWN) else 1.0
    is_quantity = bool(one.y_change and other.x_change)
    is_word = wording.is_one_word(term)
    if is_word and is_broad and not is_quantity and not _is_condition(term):
        return 0.0  # such as "server": what happens to it is not said
    if one.document == other.document:
        return IN_ONE_DOCUMENT * turn
    # "The queue" of one report is not that of another.
    is_loose = is_word or is_broad or (frequency >= COMMON and not one.y_change)
    sides = ((one, one.y_start), (other, other.x_start))
    if is_loose and any(wording.is_particular(*side) for side in sides):
        return 0.0
    return ACROSS_DOCUMENTS * turn


def _is_condition(word: str) -> bool:
    return wording.is_harm(word) or wording.word_class(word) in CONDITIONS
