"""What the text says of a class in general also holds of its kinds, and never the other way."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial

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
        self._links = links
        self._classes: defaultdict[str, list[str]] = defaultdict(list)
        self._kinds: defaultdict[str, list[str]] = defaultdict(list)  # only those with a cause
        self._inherited: dict[tuple[str, Link], Link | None] = {}
        rows = session.run("questions/kinds", least=bridges.FEW_KINDS)
        for kind, wider, has_cause in sorted(tuples_of(rows)):
            self._classes[kind].append(wider)
            if has_cause:
                self._kinds[wider].append(kind)

    def fetch(self, direction: str, reached: Collection[tuple[str, int]]) -> None:
        """As `Links.fetch`."""
        links = self._links
        if direction == FORWARD:
            classes = [(wider, sign) for term, sign in reached for wider in self._classes[term]]
            links.fetch(direction, [*reached, *classes])
        else:
            links.fetch(direction, reached)
            causes = {link.x for each in reached for link, _ in links.around(direction, *each)}
            links.weigh({kind for cause in causes for kind in self._kinds[cause]})

    def around(self, direction: str, term: str, sign: int) -> list[tuple[Link, int]]:
        """As `Links.around`."""
        own = self._links.around(direction, term, sign)
        if direction == FORWARD:
            around = partial(self._links.around, direction, sign=sign)
            found = [(term, *each) for wider in self._classes[term] for each in around(wider)]
        else:
            found = [(kind, *each) for each in own for kind in self._kinds[each[0].x]]
        inherited = ((self._inherit(kind, link), product) for kind, link, product in found)
        return own + [(link, product) for link, product in inherited if link]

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
        if not bridges.is_class(link.x, *self._links.weights[link.x]):
            return False
        if any(self._links.between(kind, link.y, sign) for sign in (1, -1)):
            return False
        is_kin = kinds.is_kind(link.y, link.x) or kinds.is_kind(kind, link.y)
        return not is_kin and not self._links.rule_out(link.x, link.y, link.sign)
