"""Which answers a report has, and in which of its parts."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from kg.brief.findings import claim
from kg.documents.parsing.analysis import DOWN
from kg.documents.questions.answers import DECREASE, STATED, Questions
from kg.records import Answer


class Topic(NamedTuple):
    """The answers about one term, each list best first. The first three are stated."""

    name: str
    causes: list[Answer]
    effects: list[Answer]
    remedies: list[Answer]
    leads: list[Answer]
    disputes: list[Answer]


def topic(questions: Questions, term: str) -> Topic:
    lowering = questions.remedies(term)
    # What lowers sales is no remedy, but a cause of their fall.
    remedies = [answer for answer in lowering if answer.kind != DECREASE]
    taken = set(map(claim, remedies))
    causes = [answer for answer in (*questions.causes(term), *lowering)]
    causes = [answer for answer in causes if claim(answer) not in taken]
    effects = list(questions.effects(term))
    if not (causes or remedies):  # something may still block it
        causes = list(questions.causes(term, change=DOWN))
    everything = once([*causes, *effects, *remedies])
    everything.sort(key=lambda answer: (answer.basis != STATED, -answer.score))
    return Topic(
        term,
        *map(_stated, (causes, effects, remedies)),
        leads=[answer for answer in everything if answer.basis != STATED],
        disputes=[answer for answer in everything if answer.disputed],
    )


def in_turn(lists: Sequence[Sequence[Answer]]) -> list[Answer]:
    """The best of each list, then the second best, so that no topic crowds out the others."""
    return once(answer for row in zip_longest(*lists) for answer in row if answer)


def once(answers: Iterable[Answer]) -> list[Answer]:
    """Without a claim that an earlier answer makes."""
    first: dict[str, Answer] = {}
    for answer in answers:
        first.setdefault(claim(answer), answer)
    return list(first.values())


def _stated(answers: list[Answer]) -> list[Answer]:
    stated = [answer for answer in answers if answer.basis == STATED]
    return once(sorted(stated, key=lambda answer: -answer.score))
