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

    @property
    def quotation(self) -> str:
        return GAP.join(filter(None, (self.context, self.text)))

    @property
    def outcome(self) -> str:
        """The change of y. What is prevented goes down, unless it is a fall."""
        if self.relation != PREVENTION:
            return self.y_change
        return UP if self.y_change == DOWN else DOWN


def independent(claims: Iterable[Claim]) -> list[Claim]:
    """The first claim of each document. A sentence that documents share counts for one of them."""
    found, documents, sentences = [], set(), set()
    for claim in claims:
        if claim.document not in documents and claim.quotation not in sentences:
            found.append(claim)
            documents.add(claim.document)
        if claim.text:
            sentences.add(claim.quotation)
    return found


def any_of(chances: Iterable[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)


class Link:
    def __init__(self, x: str, y: str, sign: int, said: Iterable[Claim]) -> None:
        self.x, self.y, self.sign = x, y, sign
        best = sorted(set(said), key=lambda c: (-c.weight, c.document, c.position or 0, str(c)))
        self.claims = [claim for claim in best if claim.polarity != DENIED]
        self.denials = [claim for claim in best if claim.polarity == DENIED]

    @cached_property
    def strength(self) -> float:
        return any_of(claim.weight for claim in independent(self.claims))

    @cached_property
    def is_denied(self) -> bool:
        """At least as firmly as it is stated."""
        denied, stated = (
            sum(claim.weight for claim in independent(each)) for each in (self.denials, self.claims)
        )
        return denied >= stated


class Links:
    """Fetches the links around some terms, and remembers what it has seen."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._around: dict[tuple[str, str, int], list[tuple[Link, int]]] = {}
        self._known: dict[tuple[str, str, int], Link] = {}
        self.weights: dict[str, tuple[float, int]] = {}  # with the number of the term's sentences

    def fetch(self, direction: str, reached: Collection[tuple[str, int]]) -> None:
        """`reached` has the term at the open end of each chain, and the chain's sign."""
        new = sorted({each for each in reached if (direction, *each) not in self._around})
        if not new:
            return
        ends = [{"name": name, "sign": sign} for name, sign in new]
        said = defaultdict(list)
        for row in self._catalog.session.run(direction, reached=ends).to_pylist():
            key = tuple(row.pop(field) for field in ("so_far", "product", "x", "y", "sign"))
            said[key].append(_claim(row))
        self._around |= {(direction, *each): [] for each in new}
        for (so_far, product, x, y, sign), claims in sorted(said.items()):
            if (x, y, sign) not in self._known:
                self._known[x, y, sign] = Link(x, y, sign, claims)
            end = x if direction == FORWARD else y
            self._around[direction, end, so_far].append((self._known[x, y, sign], product))
        if terms := sorted({name for key in said for name in key[2:4]} - self.weights.keys()):
            rows = tuples_of(self._catalog.session.run("questions/weights", terms=terms))
            for name, weight, frequency in rows:
                self.weights[name] = (1.0 if weight is None else weight, frequency or 0)

    def around(self, direction: str, term: str, sign: int) -> list[tuple[Link, int]]:
        """Each link that was fetched, with the sign that it gives the chain."""
        return self._around[direction, term, sign]

    def between(self, x: str, y: str, sign: int) -> Link | None:
        return self._known.get((x, y, sign))

    def rule_out(self, x: str, y: str, sign: int) -> bool:
        """Whether the text denies the pair, or the user has rejected it or one of its terms."""
        link = self.between(x, y, sign)
        return bool(link and link.is_denied) or self._catalog.rejects(RELATIONS[sign], x, y)


def _claim(row: dict[str, object]) -> Claim:
    return _OF_FILE._replace(**{k: v for k, v in row.items() if v is not None})  # type: ignore[arg-type]


# What a pair from a file has in place of the properties that it lacks.
_OF_FILE = Claim("", "", "", ASSERTED, FROM_FILE, "", None, None, "", "", 0, 0, None, None)
