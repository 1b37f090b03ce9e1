"""Chains of links, found by walking out from some terms one step at a time."""

from collections.abc import Collection
from functools import cache
from itertools import pairwise, starmap
from math import prod
from typing import NamedTuple

from kg.documents.questions import bridges, signs
from kg.documents.questions.inheritance import Steps
from kg.documents.questions.links import BACKWARD, FORWARD, Claim, Link, Links

LEAST = 0.05  # the score below which a chain is not worth reading
WIDTH = 150  # only so many of the best chains are taken a step further, except towards a goal
KEPT = 300  # and so many of the longer ones are kept, of each sign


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
    def is_in_one_document(self) -> bool:
        return bool(set.intersection(*(link.documents for link in self.links)))

    @property
    def claims(self) -> list[Claim]:
        """The one to quote for each link."""
        if not self.bridges:
            return [self.links[0].claims[0]]
        return [self.bridges[0].before, *(bridge.after for bridge in self.bridges)]


class Walker:
    def __init__(self, links: Links, steps: Steps) -> None:
        self._links, self._steps = links, steps
        self._around = cache(steps.around)
        self._is_sure = cache(lambda link: signs.is_sure(link, links))
        self._bridges: dict[tuple[Link, Link], bridges.Bridge | None] = {}

    def from_terms(self, direction: str, terms: Collection[str], steps: int) -> list[Walk]:
        """The chains that begin at the terms, or going backward those that end there."""
        found = latest = self._first(direction, terms)
        for _ in range(steps - 1):
            best = sorted(self._open(direction, latest), key=lambda walk: -walk.score)[:WIDTH]
            latest = self._longer(direction, best)
            found = found + latest
        if direction == BACKWARD:  # that each kind of a cause is a cause goes without saying
            return [walk for walk in found if not walk.links[0].wider]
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
        self._steps.fetch(direction, [(term, 1) for term in terms])
        return [
            Walk((link,), (), sign, link.strength)
            for term in sorted(terms)
            for link, sign in self._around(direction, term, 1)
            if not self._links.rule_out(link.x, link.y, sign) and link.wider not in terms
        ]

    def _open(self, direction: str, walks: list[Walk]) -> list[Walk]:
        """Those that may go on."""
        ends = ((walk, _open_end(direction, walk)) for walk in walks if walk.score >= LEAST)
        return [walk for walk, end in ends if not bridges.is_hub(end, *self._links.weights[end])]

    def _longer(
        self, direction: str, walks: list[Walk], towards: Collection[str] | None = None
    ) -> list[Walk]:
        """Every chain that is one step longer and goes `towards` those terms; or else the best."""
        self._steps.fetch(direction, [(_open_end(direction, walk), walk.sign) for walk in walks])
        ways = [
            (walk.score * link.strength, walk, link, sign)
            for walk in walks
            for link, sign in self._around(direction, _open_end(direction, walk), walk.sign)
            if towards is None or (link.y if direction == FORWARD else link.x) in towards
        ]
        ways.sort(key=lambda way: -way[0])
        found: dict[int, list[Walk]] = {1: [], -1: []}
        for most, walk, link, sign in ways:
            if most >= LEAST and (towards is not None or len(found[sign]) < KEPT):
                links = (*walk.links, link) if direction == FORWARD else (link, *walk.links)
                if longer := self._joined(links, sign):
                    found[sign].append(longer)
        return found[1] + found[-1]

    def _joined(self, links: tuple[Link, ...], sign: int) -> Walk | None:
        if len({links[0].x, *(link.y for link in links)}) <= len(links) or _repeats_a_class(links):
            return None
        joined = tuple(filter(None, starmap(self._bridge, pairwise(links))))
        if len(joined) < len(links) - 1 or not all(map(self._is_sure, links)):
            return None
        score = prod(link.strength for link in links) * prod(bridge.factor for bridge in joined)
        if score < LEAST or self._is_ruled_out(links):
            return None
        return Walk(links, joined, sign, score)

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


def _repeats_a_class(links: tuple[Link, ...]) -> bool:
    """A chain passes to a class once, and not to one that it names anyway."""
    classes = [link.wider for link in links if link.wider]
    return len(classes) > 1 or any(link.x in classes or link.y in classes for link in links)


def _open_end(direction: str, walk: Walk) -> str:
    return walk.links[-1].y if direction == FORWARD else walk.links[0].x
