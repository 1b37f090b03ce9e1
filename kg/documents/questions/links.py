"""All that the sources say of two terms with one sign, weighed by independent documents."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from math import prod
from typing import NamedTuple

from kg.base.tables import tuples_of
from kg.documents.parsing.analysis import ASSERTED, CAUSATION, DENIED, DOWN, GAP, PREVENTION, UP
from kg.graph.catalog import Catalog

FORWARD, BACKWARD = "questions/forward", "questions/backward"
RELATIONS = {1: CAUSATION, -1: PREVENTION}  # by sign
FROM_FILE = 0.9  # the weight of a pair from a file of seeds; one sentence has at most 0.8
MOVING = 0.7  # a term is a quantity if this share of its causes say which way it moves


class Claim(NamedTuple):
    """One statement, or one pair from a file."""

    relation: str
    x_change: str
    y_change: str
    polarity: str
    weight: float
    document: str  # its key, or the name of the file
    position: int | None
    page: int | None
    text: str
    context: str
    x_start: int  # in the quotation
    y_start: int
    x_meaning: int | None
    y_meaning: int | None
    x_text: str

    @property
    def quotation(self) -> str:
        return GAP.join(filter(None, (self.context, self.text)))

    @property
    def outcome(self) -> str:
        """The change of y. What is prevented goes down, unless it is a fall."""
        if self.relation != PREVENTION:
            return self.y_change
        return UP if self.y_change == DOWN else DOWN


# What a pair from a file has in place of the properties that it lacks.
_OF_FILE = Claim("", "", "", ASSERTED, FROM_FILE, "", None, None, "", "", 0, 0, None, None, "")


def independent(claims: Iterable[Claim]) -> list[Claim]:
    """The first claim of each document, but for one that repeats another's sentence."""
    by_document = defaultdict(list)
    for claim in claims:
        by_document[claim.document].append(claim)
    found = []
    seen: set[str] = set()
    for own in by_document.values():
        quotations = {claim.quotation for claim in own if claim.text}
        if seen.isdisjoint(quotations):
            found.append(own[0])
        seen |= quotations
    return found


def any_of(chances: Iterable[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)


def _order(claim: Claim) -> tuple[float, str, int, int, int]:
    """The weightiest first, and ties alike on every engine."""
    return -claim.weight, claim.document, claim.position or 0, claim.x_start, claim.y_start


class Link:
    def __init__(self, x: str, y: str, sign: int, said: Iterable[Claim], wider: str = "") -> None:
        self.x, self.y, self.sign = x, y, sign
        self.wider = wider  # the class of x, if the claims are about that
        best = sorted(said, key=_order)
        self.claims = [claim for claim in best if claim.polarity != DENIED]
        self.denials = [claim for claim in best if claim.polarity == DENIED]

    @cached_property
    def witnesses(self) -> list[Claim]:
        return independent(self.claims)

    @cached_property
    def documents(self) -> set[str]:
        return {claim.document for claim in self.claims}

    @cached_property
    def strength(self) -> float:
        return any_of(claim.weight for claim in self.witnesses)

    @property
    def sources(self) -> int:
        return len(self.witnesses)

    @cached_property
    def is_denied(self) -> bool:
        """At least as firmly as it is stated."""
        denied = sum(claim.weight for claim in independent(self.denials))
        return denied >= sum(claim.weight for claim in self.witnesses)


class Links:
    """Fetches the links around some terms, and remembers what it has seen."""

    def __init__(self, catalog: Catalog, documents: set[str] | None = None) -> None:
        """With `documents`, only what those say."""
        self._catalog, self._documents = catalog, documents
        self._around: dict[tuple[str, str, int], list[tuple[Link, int]]] = {}
        self._known: dict[tuple[str, str, int], Link] = {}
        self.weights: dict[str, tuple[float, int]] = {}  # with the number of the term's sentences

    def fetch(self, direction: str, reached: Collection[tuple[str, int]]) -> None:
        """`reached` has the term at the open end of each chain, and the chain's sign."""
        new = {each for each in reached if (direction, *each) not in self._around}
        for so_far in (1, -1):
            if terms := sorted(term for term, sign in new if sign == so_far):
                self._fetch(direction, terms, so_far)

    def _fetch(self, direction: str, terms: list[str], so_far: int) -> None:
        session = self._catalog.session
        said = defaultdict(list)
        for x, y, sign, product, *row in tuples_of(
            session.run(direction, terms=terms, sign=so_far)
        ):
            filled = (
                usual if each is None else each for each, usual in zip(row, _OF_FILE, strict=True)
            )
            if self.is_allowed((claim := Claim._make(filled)).document):
                said[x, y, sign, product].append(claim)
        self._around |= {(direction, term, so_far): [] for term in terms}
        for (x, y, sign, product), claims in sorted(said.items()):
            if (x, y, sign) not in self._known:
                self._known[x, y, sign] = Link(x, y, sign, claims)
            end = x if direction == FORWARD else y
            self._around[direction, end, so_far].append((self._known[x, y, sign], product))
        self.weigh({term for key in said for term in key[:2]})

    def weigh(self, terms: set[str]) -> None:
        if unseen := sorted(terms - self.weights.keys()):
            rows = self._catalog.session.run("questions/weights", terms=unseen)
            for name, weight, frequency in tuples_of(rows):
                self.weights[name] = (1.0 if weight is None else weight, frequency or 0)

    def is_allowed(self, document: str) -> bool:
        return self._documents is None or document in self._documents

    @cached_property
    def quantities(self) -> set[str]:
        rows = self._catalog.session.run("questions/quantities", relation=CAUSATION, least=MOVING)
        return set(rows["name"].to_pylist())

    def around(self, direction: str, term: str, sign: int) -> list[tuple[Link, int]]:
        """Each link that was fetched, with the sign that it gives the chain."""
        return self._around[direction, term, sign]

    def between(self, x: str, y: str, sign: int) -> Link | None:
        return self._known.get((x, y, sign))

    def rule_out(self, x: str, y: str, sign: int) -> bool:
        """Whether the text denies the pair, or the user has rejected it or one of its terms."""
        link = self.between(x, y, sign)
        return bool(link and link.is_denied) or self._catalog.rejects(RELATIONS[sign], x, y)
