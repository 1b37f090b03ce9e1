"""Chains of links, found by walking out from some terms one step at a time."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from math import prod
from typing import NamedTuple

from kg.documents.questions import bridges
from kg.documents.questions.links import BACKWARD, FORWARD, Claim, Link, Links

LEAST = 0.05  # the score below which a chain is not worth reading
WIDTH = 150  # only so many of the best chains are taken a step further, except towards a goal


class Walk(NamedTuple):
    """A chain, from cause to effect."""

    links: tuple[Link, ...]
    bridges: tuple[bridges.Bridge, ...]
    sign: int
    score: float

    @property
    def terms(self) -> list[str]:
        return [self.links[0].x, *(link.y for link in self.links)]

    @property
    def claims(self) -> list[Claim]:
        """The one to quote for each link."""
        if not self.bridges:
            return [self.links[0].claims[0]]
        return [self.bridges[0].before, *(bridge.after for bridge in self.bridges)]


class Walker:
    def __init__(self, links: Links) -> None:
        self._links = links
        self._bridges: dict[tuple[Link, Link], bridges.Bridge | None] = {}

    def from_terms(self, direction: str, terms: Collection[str], steps: int) -> list[Walk]:
        """The chains that begin at the terms, or going backward those that end there."""
        found = latest = self._first(direction, terms)
        for _ in range(steps - 1):
            best = sorted(self._open(direction, latest), key=lambda walk: -walk.score)[:WIDTH]
            latest = self._longer(direction, best)
            found = found + latest
        return found

    def between(self, starts: Collection[str], goals: Collection[str], steps: int) -> list[Walk]:
        """Every chain from one of the starts to one of the goals."""
        near = {*goals, *(walk.links[0].x for walk in self._first(BACKWARD, goals))}
        found = latest = self._first(FORWARD, starts)
        for left in range(steps - 1, 0, -1):
            going = self._open(FORWARD, latest)
            if left == 1:
                going = [walk for walk in going if walk.links[-1].y in near]
            latest = self._longer(FORWARD, going, {1: goals, 2: near}.get(left))
            found = found + latest
        return [walk for walk in found if walk.links[-1].y in goals]

    def _first(self, direction: str, terms: Collection[str]) -> list[Walk]:
        self._links.fetch(direction, [(term, 1) for term in terms])
        return [
            Walk((link,), (), sign, link.strength)
            for term in sorted(terms)
            for link, sign in self._links.around(direction, term, 1)
            if not self._links.rule_out(link.x, link.y, sign)
        ]

    def _open(self, direction: str, walks: list[Walk]) -> list[Walk]:
        """Those that may go on."""
        ends = ((walk, _open_end(direction, walk)) for walk in walks if walk.score >= LEAST)
        return [walk for walk, end in ends if not bridges.is_hub(end, *self._links.weights[end])]

    def _longer(
        self, direction: str, walks: list[Walk], towards: Collection[str] | None = None
    ) -> list[Walk]:
        self._links.fetch(direction, [(_open_end(direction, walk), walk.sign) for walk in walks])
        return [longer for walk in walks for longer in self._extended(direction, walk, towards)]

    def _extended(
        self, direction: str, walk: Walk, towards: Collection[str] | None
    ) -> Iterator[Walk]:
        terms = walk.terms
        for link, sign in self._links.around(direction, _open_end(direction, walk), walk.sign):
            new = link.y if direction == FORWARD else link.x
            if new in terms or (towards is not None and new not in towards):
                continue
            links = (*walk.links, link) if direction == FORWARD else (link, *walk.links)
            if walk.score * link.strength < LEAST or self._is_ruled_out(links):
                continue
            if any(map(self._links.lacks_direction, links)):
                continue
            joined = [self._bridge(*pair) for pair in pairwise(links)]
            if joined[0] and joined[-1]:
                found = tuple(filter(None, joined))
                score = prod(each.strength for each in links) * prod(each.factor for each in found)
                if score >= LEAST:
                    yield Walk(links, found, sign, score)

    def _is_ruled_out(self, links: tuple[Link, ...]) -> bool:
        """Whether any stretch of the chain claims what is denied or rejected."""
        for start, first in enumerate(links):
            sign = 1
            for last in links[start:]:
                sign *= last.sign
                if self._links.rule_out(first.x, last.y, sign):
                    return True
        return False

    def _bridge(self, before: Link, after: Link) -> bridges.Bridge | None:
        if (before, after) not in self._bridges:
            weights = self._links.weights[before.y]
            self._bridges[before, after] = bridges.join(before, after, *weights)
        return self._bridges[before, after]


def _open_end(direction: str, walk: Walk) -> str:
    return walk.links[-1].y if direction == FORWARD else walk.links[0].x
