"""What a chain says: which way each of its terms moves, and whether that helps or hinders."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kg.documents.parsing.analysis import ARROWS, DOWN, PREVENTION, UP
from kg.documents.questions import wording
from kg.documents.questions.links import Claim, Link
from kg.documents.questions.walks import Walk
from kg.documents.terms.weights import head

STATED, INFERRED = "stated", "inferred"
CAUSE, REMEDY, BLOCKAGE, DECREASE = "cause", "remedy", "blockage", "decrease"
KIND_OF = " ⊂ "
REVERSED = 0.5  # what is left of a score if the text speaks of the opposite change of the cause
DISPUTING = 0.25  # of a chain's score and sources, for an opposite chain to count against it
DISPUTING_LONGER = 0.5  # if that one has more steps


class Reading(NamedTuple):
    """A chain, with its first term moving as the text has it, or the other way."""

    walk: Walk
    claims: list[Claim]
    is_reversed: bool

    @property
    def changes(self) -> list[str]:
        """Of each term. Empty for an event that happens."""
        first = self.claims[0].x_change
        falls = (first == DOWN) != self.is_reversed
        found = [DOWN if falls else first and UP]
        for link, claim in zip(self.walk.links, self.claims, strict=True):
            falls = falls != (link.sign < 0)
            found.append(DOWN if falls else claim.outcome and UP)
        return found

    @property
    def path(self) -> str:
        links = self.walk.links
        names = [link.x + KIND_OF + link.wider if link.wider else link.x for link in links]
        terms = zip([*names, links[-1].y], self.changes, strict=True)
        return " → ".join(f"{term} {ARROWS.get(change, '')}".rstrip() for term, change in terms)

    @property
    def score(self) -> float:
        return self.walk.score * (REVERSED if self.is_reversed else 1)

    @property
    def lowers(self) -> bool:
        return self.changes[-1] == DOWN

    @property
    def is_stated(self) -> bool:
        return len(self.claims) == 1 and not self.is_reversed and not self.walk.links[0].wider

    @property
    def kind(self) -> str:
        if not self.lowers:
            return CAUSE
        terms, changes = self.walk.terms, self.changes
        if changes[0] == DOWN:
            return REMEDY if wording.is_harm(terms[-1]) else DECREASE
        if wording.is_harm(terms[0]) and wording.is_harm(terms[-1]):
            return DECREASE
        for link, claim, change in zip(self.walk.links, self.claims, changes, strict=False):
            if link.sign < 0 and change != DOWN and wording.is_blockage(link.x, link.y, claim):
                return BLOCKAGE
        is_prevented = any(claim.relation == PREVENTION for claim in self.claims)
        is_ailment = is_prevented and wording.word_class(head(terms[-1])) == "state"
        return REMEDY if is_ailment or wording.is_harm(terms[-1]) else DECREASE


def read(walks: Iterable[Walk]) -> Iterator[Reading]:
    """What higher rates do also tells what lower rates do. An event has no reverse."""
    for walk in walks:
        claims = walk.claims
        if walk.bridges:
            ways = {claims[0].x_change == DOWN: claims}
        else:  # the text may state both ways
            ways = {claim.x_change == DOWN: [claim] for claim in reversed(walk.links[0].claims)}
        for quoted in ways.values():
            yield Reading(walk, quoted, False)
        if len(ways) == 1 and claims[0].x_change:
            yield Reading(walk, claims, True)


def disputes(opposite: Walk, walk: Walk) -> bool:
    share = DISPUTING_LONGER if len(opposite.links) > len(walk.links) else DISPUTING
    sources, opposing = (min(link.sources for link in each.links) for each in (walk, opposite))
    return opposite.score >= share * walk.score and opposing >= share * sources


def starting_like(reading: Reading, walk: Walk) -> Reading:
    """The opposite chain, starting with the same change. A statement stays as it is."""
    other = Reading(walk, walk.claims, False)
    differs = (other.changes[0] == DOWN) != (reading.changes[0] == DOWN)
    return other._replace(is_reversed=differs and not other.is_stated)


def starts_as_asked(reading: Reading, change: str) -> bool:
    if not change:
        return not reading.is_reversed
    return (reading.changes[0] == DOWN) == (change == DOWN)


def sharing_no_step(readings: list[Reading]) -> list[Reading]:
    """The best chains that share no step, so that each is evidence of its own."""
    found: list[Reading] = []
    used: set[Link] = set()
    for reading in readings:
        if used.isdisjoint(reading.walk.links):
            found.append(reading)
            used.update(reading.walk.links)
    return found
