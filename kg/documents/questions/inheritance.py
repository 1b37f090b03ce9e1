"""What the text says of a class in general also holds of its kinds, and never the other way."""

from collections import defaultdict
from collections.abc import Collection

from kg.base.tables import tuples_of
from kg.documents.parsing.analysis import ASSERTED
from kg.documents.questions import bridges, wording
from kg.documents.questions.links import FORWARD, Link, Links
from kg.documents.terms import kinds
from kg.graph.session import Session

INHERITED = 0.6  # what is left of a statement's weight when it is applied to a kind


class Steps:
    """The links around a term, and those that begin at a kind in place of its class."""

    def __init__(self, session: Session, links: Links) -> None:
        self._session, self._links = session, links
        self._classes: dict[str, list[str]] = {}
        self._kinds: dict[str, list[str]] = {}  # only those that have a cause
        self._inherited: dict[tuple[str, Link], Link | None] = {}

    def fetch(self, direction: str, reached: Collection[tuple[str, int]]) -> None:
        """As `Links.fetch`."""
        links = self._links
        if direction == FORWARD:
            self._look_up("questions/classes", {term for term, _ in reached}, self._classes)
            classes = [(wider, sign) for term, sign in reached for wider in self._classes[term]]
            links.fetch(direction, [*reached, *classes])
        else:
            links.fetch(direction, reached)
            causes = {link.x for each in reached for link, _ in links.around(direction, *each)}
            self._look_up("questions/kinds", set(filter(self._is_class, causes)), self._kinds)
            links.weigh({kind for cause in causes for kind in self._kinds.get(cause, ())})

    def around(self, direction: str, term: str, sign: int) -> list[tuple[Link, int]]:
        """As `Links.around`."""
        own = self._links.around(direction, term, sign)
        if direction == FORWARD:
            classes = filter(self._is_class, self._classes[term])
            found = [(term, *e) for c in classes for e in self._links.around(direction, c, sign)]
        else:
            found = [(kind, *each) for each in own for kind in self._kinds.get(each[0].x, ())]
        inherited = ((self._inherit(kind, link), product) for kind, link, product in found)
        return own + [(link, product) for link, product in inherited if link]

    def _look_up(self, query: str, terms: set[str], known: dict[str, list[str]]) -> None:
        if new := sorted(terms - known.keys()):
            found = defaultdict(list)
            for name, other in sorted(tuples_of(self._session.run(query, terms=new))):
                found[name].append(other)
            known |= {name: found[name] for name in new}

    def _is_class(self, term: str) -> bool:
        weights = self._links.weights.get(term)
        return weights is not None and bridges.is_class(term, *weights)

    def _inherit(self, kind: str, link: Link) -> Link | None:
        if (kind, link) not in self._inherited:
            general = [
                claim._replace(weight=claim.weight * INHERITED, x_meaning=None)
                for claim in link.claims
                if claim.polarity == ASSERTED and wording.is_general(claim, link.x)
            ]
            is_sound = general and self._may_inherit(kind, link)
            self._inherited[kind, link] = (
                Link(kind, link.y, link.sign, general, wider=link.x) if is_sound else None
            )
        return self._inherited[kind, link]

    def _may_inherit(self, kind: str, link: Link) -> bool:
        """What is said of the kind itself overrules what is said of its class."""
        if any(self._links.between(kind, link.y, sign) for sign in (1, -1)):
            return False
        is_kin = kinds.is_kind(link.y, link.x) or kinds.is_kind(kind, link.y)
        return not is_kin and not self._links.rule_out(link.x, link.y, link.sign)
