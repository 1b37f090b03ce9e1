"""Why a question has no answer."""

from kg.documents.questions import subjects
from kg.documents.questions.links import BACKWARD, FORWARD, Links
from kg.documents.questions.readings import BLOCKAGE, CAUSE, read
from kg.documents.questions.subjects import Subject, fitting
from kg.documents.questions.walks import Walk, Walker
from kg.graph.catalog import Catalog


class Reasons:
    def __init__(self, catalog: Catalog, links: Links, walker: Walker) -> None:
        self._catalog, self._links, self._walker = catalog, links, walker

    def of_term(
        self, typed: str, about: dict[str, Subject], direction: str, walks: list[Walk], what: str
    ) -> str:
        start = f"No {what} {typed!r}"
        if reason := self._rejected(about):
            return f"{start}: {reason}"
        direct = [reading for reading in read(walks) if reading.is_stated]
        if direct:
            best = max(direct, key=lambda reading: (reading.kind == BLOCKAGE, reading.score))
            found = "what blocks it" if best.kind == BLOCKAGE else "other changes"
            if what == "remedy for" and best.kind == CAUSE:
                return f"{start}: nothing lowers it or its causes, which `kg ask causes` lists."
            return f"{start}: the text has only {found}, such as {best.path}."
        links = [link for term in about for link, _ in self._links.around(direction, term, 1)]
        if denied := [link for link in links if link.is_denied]:
            return f"{start}: the text only denies the pair ({denied[0].x}, {denied[0].y})."
        other, question = (BACKWARD, "causes") if direction == FORWARD else (FORWARD, "effects")
        if self._walker.from_terms(other, about, 1):
            return f"{start}: the text has only its {question}, which `kg ask {question}` lists."
        near = [name for name in subjects.near(self._catalog.session, typed) if name not in about]
        hint = f"; try {subjects.either(near)}" if near else ""
        return f"{start}: the text names it, but as no cause or effect that stands{hint}."

    def of_link(
        self, x: str, y: str, starts: dict[str, Subject], goals: dict[str, Subject], steps: int
    ) -> str:
        start = f"No chain leads from {x!r} to {y!r}"
        if reason := self._rejected(starts) or self._rejected(goals):
            return f"{start}: {reason}"
        for a, b in ((a, b) for a in fitting(starts, subjects.SAME) for b in goals):
            for sign in (1, -1):
                if self._links.rule_out(a, b, sign):
                    link = self._links.between(a, b, sign)
                    who = "the text denies" if link and link.is_denied else "you rejected"
                    return f"{start}: {who} the pair ({a}, {b})."
        if self._walker.between(goals, starts, steps):
            return f"{start}, but one leads the other way."
        effects = {walk.links[0].y for walk in self._walker.from_terms(FORWARD, starts, 1)}
        causes = {walk.links[0].x for walk in self._walker.from_terms(BACKWARD, goals, 1)}
        if not effects or not causes:
            lacking = f"cause of {y!r}" if effects else f"effect of {x!r}"
            return f"{start}: the text states no {lacking}."
        if steps > 1 and (shared := sorted(effects & causes)):
            return (
                f"{start}: they meet at {shared[0]!r}, which may not mean the same on both sides."
            )
        return f"{start} in {steps} step{'s' if steps > 1 else ''} of good evidence."

    def _rejected(self, about: dict[str, Subject]) -> str:
        terms = {each.x for each in self._catalog.rejections if each.kind == "term"}
        if rejected := sorted(terms & fitting(about, subjects.SAME)):
            return f"you rejected the term {rejected[0]!r}; `kg rejections` lists what was."
        return ""
