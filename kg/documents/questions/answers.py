"""The causes, effects and remedies of a term, and the chains between two terms."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from kg.base.tables import tuples_of
from kg.documents.parsing.analysis import ARROWS, DOWN, UP
from kg.documents.questions import bridges, subjects, wording
from kg.documents.questions.links import BACKWARD, FORWARD, Claim, Link, Links, any_of, independent
from kg.documents.questions.subjects import Subject
from kg.documents.questions.walks import Walk, Walker
from kg.documents.statements import refresh
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog
from kg.options import CHANGES, MOST_STEPS, check_choice
from kg.output.answers import Answers
from kg.records import Answer, Chain, Step

STATED, INFERRED = "stated", "inferred"
CAUSE, REMEDY, BLOCKAGE, DECREASE = "cause", "remedy", "blockage", "decrease"

# What is left of an answer's score.
REVERSED = 0.5  # if the text speaks of the opposite change of its cause
VAGUE = 0.3  # if it names a hub, such as "problem"

DISPUTING = 0.25  # of an answer's score, for an opposite chain to count against it
MEASURED = 0.8  # a term is a quantity if this share of its causes say which way it moves
CHAINS = 3  # that an answer keeps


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
    def lowers(self) -> bool:
        return self.changes[-1] == DOWN

    @property
    def is_stated(self) -> bool:
        return len(self.claims) == 1 and not self.is_reversed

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
        is_prevented = any(claim.relation == "prevention" for claim in self.claims)
        return REMEDY if is_prevented or wording.is_harm(terms[-1]) else DECREASE


Wanted = Callable[[Reading, dict[str, Subject]], bool]


class Questions:
    """What one question has fetched serves the next."""

    def __init__(self, catalog: Catalog) -> None:
        if not any(s.kind in ("text", "seeds", "triples") for s in catalog.sources.values()):
            raise NotFoundError("There is nothing to ask about; `kg load text PATH` adds some.")
        refresh.ensure_read(catalog)
        self._catalog = catalog
        self._links = Links(catalog)
        self._walker = Walker(self._links)
        self._documents: dict[str, tuple[str, str]] = {}

    def causes(self, term: str, change: str = "", steps: int = MOST_STEPS) -> Answers:
        """What brings the term about; for a quantity, what moves it either way."""

        def wanted(reading: Reading, about: dict[str, Subject]) -> bool:
            y = reading.walk.links[-1].y
            if asked := change or about[y].change:
                return reading.lowers == (asked == DOWN)
            if self._is_quantity(y):
                return not reading.is_reversed
            return not reading.lowers

        return self._about(term, BACKWARD, change, steps, wanted, "cause of")

    def effects(self, term: str, change: str = "", steps: int = MOST_STEPS) -> Answers:
        def wanted(reading: Reading, about: dict[str, Subject]) -> bool:
            return _starts_as_asked(reading, change or about[reading.walk.links[0].x].change)

        return self._about(term, FORWARD, change, steps, wanted, "effect of")

    def remedies(self, term: str, steps: int = MOST_STEPS) -> Answers:
        """What lowers the term or one of its causes; for "falling sales", what raises sales."""

        def wanted(reading: Reading, about: dict[str, Subject]) -> bool:
            x, *_, y = reading.walk.terms
            falls = reading.changes[0] == DOWN
            if reading.is_reversed and falls:  # that less of a cause helps goes without saying
                return False
            if wording.is_harm(x) and not falls:
                return False
            return reading.lowers != (about[y].change == DOWN) and reading.kind != BLOCKAGE

        return self._about(term, BACKWARD, "", steps, wanted, "remedy for")

    def link(self, x: str, y: str, steps: int = MOST_STEPS) -> Answers:
        """An answer for each chain."""
        _check(steps)
        starts, goals = (subjects.find(self._catalog, typed) for typed in (x, y))
        for least in (subjects.NARROWER, subjects.RELATED):
            ends = _fitting(starts, least), _fitting(goals, least)
            walks = self._walker.between(*ends, steps)
            groups = [
                [reading]
                for reading in _readings(walks)
                if _starts_as_asked(reading, starts[reading.walk.links[0].x].change)
            ]
            if groups:
                answers = self._answers(groups, walks, starts, goals)
                return Answers(answers, _names(answers, "x") + _names(answers, "y"))
        return Answers(why_empty=self._why_no_link(x, y, starts, goals, steps))

    def chains(self, x: str, y: str) -> list[Answer]:
        """An answer for each chain between exactly these two terms."""
        walks = self._walker.between([x], [y], MOST_STEPS)
        groups = [[reading] for reading in _readings(walks) if not reading.is_reversed]
        return self._answers(groups, walks, {}, {})

    def main_terms(self, count: int) -> list[str]:
        """The specific terms that most documents give causes or effects of."""
        rows = tuples_of(self._catalog.session.run("questions/sides"))
        best = sorted(rows, key=lambda row: (-row[2], -row[1], row[0]))
        return [name for name, weight, _ in best if weight][:count]

    def _about(
        self, typed: str, direction: str, change: str, steps: int, wanted: Wanted, what: str
    ) -> Answers:
        _check(steps, change)
        about = subjects.find(self._catalog, typed)
        for least in (subjects.NARROWER, subjects.RELATED):
            terms = _fitting(about, least)
            walks = self._walker.from_terms(direction, terms, steps)
            groups = defaultdict(list)
            for reading in _readings(walks):
                if wanted(reading, about) and self._is_lead(reading, terms):
                    (x, *_, y), changes = reading.walk.terms, reading.changes
                    groups[x, changes[0] == DOWN, y, changes[-1] == DOWN].append(reading)
            if groups:
                ends = (about, {}) if direction == FORWARD else ({}, about)
                answers = self._answers(groups.values(), walks, *ends)
                return Answers(answers, _names(answers, "x" if direction == FORWARD else "y"))
        return Answers(why_empty=self._why_none(typed, about, direction, walks, what))

    def _is_lead(self, reading: Reading, asked: set[str]) -> bool:
        """A chain says nothing new if it meets the question's term twice, or has a vague end."""
        if reading.is_stated:
            return True
        terms = reading.walk.terms
        others = [term for term in terms if term not in asked]
        if len(others) < len(terms) - 1:
            return False
        return not any(map(self._is_hub, others))

    def _is_hub(self, term: str) -> bool:
        return bridges.is_hub(term, *self._links.weights[term])

    def _is_quantity(self, term: str) -> bool:
        if wording.is_harm(term):
            return False
        claims = [c for link, _ in self._links.around(BACKWARD, term, 1) for c in link.claims]
        moved = [claim.y_change for claim in claims if claim.y_change]
        return len(moved) >= MEASURED * len(claims) and len(set(moved)) > 1

    def _answers(
        self,
        groups: Iterable[list[Reading]],
        walks: list[Walk],
        starts: dict[str, Subject],
        goals: dict[str, Subject],
    ) -> list[Answer]:
        """Each group has the chains of one answer. `walks` has those that may dispute it."""
        by_ends = defaultdict(list)
        for walk in sorted(walks, key=lambda walk: (len(walk.links) > 1, -walk.score)):
            by_ends[walk.links[0].x, walk.links[-1].y, walk.sign].append(walk)
        self._name_documents(link for walk in walks for link in walk.links)
        answers = []
        for readings in groups:
            readings.sort(key=lambda r: (not r.is_stated, -_score(r), r.walk.terms))
            x, *_, y = readings[0].walk.terms
            fit = 1.0
            for term, asked in ((x, starts), (y, goals)):
                if term in asked:
                    fit *= asked[term].fit
                elif self._is_hub(term):
                    fit *= VAGUE
            answers.append(self._answer(readings, by_ends[x, y, -readings[0].walk.sign], fit))
        return sorted(answers, key=lambda a: (a.basis != STATED, -a.score, a.path))

    def _answer(self, readings: list[Reading], opposite: list[Walk], fit: float) -> Answer:
        best = readings[0]
        (x, *_, y), changes = best.walk.terms, best.changes
        separate = _separate(readings)
        score = any_of(map(_score, separate))
        chains = tuple(map(self._chain, readings[:CHAINS]))
        strong = [walk for walk in opposite if walk.score >= DISPUTING * best.walk.score]
        against = [self._chain(Reading(walk, walk.claims, False)) for walk in strong[:CHAINS]]
        if (link := self._links.between(x, y, best.walk.sign)) and link.denials:
            denial = self._step(link, link.denials[0], link.denials)
            against.append(Chain(f"{x} ↛ {y}", link.sign, link.denials[0].weight, (denial,)))
        backing = [best] if best.is_stated else separate
        claims = (c for reading in backing for link in reading.walk.links for c in link.claims)
        return Answer(
            x=x,
            x_change=changes[0],
            y=y,
            y_change=changes[-1],
            basis=STATED if best.is_stated else INFERRED,
            score=round(score * fit, 6),
            sources=len(independent(claims)),
            path=chains[0].path,
            kind=best.kind,
            disputed=bool(against),
            chains=chains,
            against=tuple(against),
        )

    def _chain(self, reading: Reading) -> Chain:
        walk = reading.walk
        terms = zip(walk.terms, reading.changes, strict=True)
        path = " → ".join(f"{term} {ARROWS.get(change, '')}".rstrip() for term, change in terms)
        quoted = zip(walk.links, reading.claims, strict=True)
        steps = tuple(self._step(link, claim, link.claims) for link, claim in quoted)
        return Chain(path, walk.sign, round(_score(reading), 6), steps)

    def _step(self, link: Link, claim: Claim, alike: list[Claim]) -> Step:
        name, title = self._documents.get(claim.document, (claim.document, ""))
        return Step(
            x=link.x,
            x_change=claim.x_change,
            y=link.y,
            y_change=claim.outcome,
            sign=link.sign,
            polarity=claim.polarity,
            sources=len(independent(alike)),
            quotation=claim.quotation,
            document=name,
            title=title,
            page=claim.page,
            position=claim.position,
        )

    def _name_documents(self, links: Iterable[Link]) -> None:
        keys = {c.document for link in set(links) for c in link.claims + link.denials if c.text}
        if keys := keys - self._documents.keys():
            rows = self._catalog.session.run("questions/documents", keys=sorted(keys))
            self._documents |= {key: (name, title or "") for key, name, title in tuples_of(rows)}

    def _why_none(
        self, typed: str, about: dict[str, Subject], direction: str, walks: list[Walk], what: str
    ) -> str:
        start = f"No {what} {typed!r}"
        if reason := self._rejected(about):
            return f"{start}: {reason}"
        direct = [reading for reading in _readings(walks) if reading.is_stated]
        if direct:
            best = max(direct, key=lambda reading: (reading.kind == BLOCKAGE, _score(reading)))
            found = "what blocks it" if best.kind == BLOCKAGE else "other changes"
            if what == "remedy for" and best.kind == CAUSE:
                return f"{start}: nothing lowers it or its causes, which `kg ask causes` lists."
            return f"{start}: the text has only {found}, such as {self._chain(best).path}."
        links = [link for term in about for link, _ in self._links.around(direction, term, 1)]
        if denied := [link for link in links if link.is_denied]:
            return f"{start}: the text denies that {denied[0].x} affects {denied[0].y}."
        other, question = (BACKWARD, "causes") if direction == FORWARD else (FORWARD, "effects")
        if self._walker.from_terms(other, about, 1):
            return f"{start}: the text has only its {question}, which `kg ask {question}` lists."
        near = [name for name in subjects.near(self._catalog.session, typed) if name not in about]
        hint = f"; try {subjects.either(near)}" if near else ""
        return f"{start}: the text names it, but as no cause or effect that stands{hint}."

    def _why_no_link(
        self, x: str, y: str, starts: dict[str, Subject], goals: dict[str, Subject], steps: int
    ) -> str:
        start = f"No chain leads from {x!r} to {y!r}"
        if reason := self._rejected(starts) or self._rejected(goals):
            return f"{start}: {reason}"
        for a, b in ((a, b) for a in _fitting(starts, subjects.SAME) for b in goals):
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
        if rejected := sorted(terms & _fitting(about, subjects.SAME)):
            return f"you rejected the term {rejected[0]!r}; `kg rejections` lists what was."
        return ""


def _check(steps: int, change: str = "") -> None:
    if not 1 <= steps <= MOST_STEPS:
        raise InputError(f"steps must be from 1 to {MOST_STEPS}, not {steps}.")
    if change:
        check_choice("change", change, CHANGES)


def _fitting(about: dict[str, Subject], least: float) -> set[str]:
    return {name for name, subject in about.items() if subject.fit >= least}


def _names(answers: list[Answer], side: str) -> list[str]:
    return list(dict.fromkeys(getattr(answer, side) for answer in answers))


def _readings(walks: Iterable[Walk]) -> Iterator[Reading]:
    """ "Higher rates cut spending" also tells what lower rates do. An event has no reverse."""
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


def _starts_as_asked(reading: Reading, change: str) -> bool:
    if not change:
        return not reading.is_reversed
    return (reading.changes[0] == DOWN) == (change == DOWN)


def _score(reading: Reading) -> float:
    return reading.walk.score * (REVERSED if reading.is_reversed else 1)


def _separate(readings: list[Reading]) -> list[Reading]:
    """The best chains that share no step, so that each is evidence of its own."""
    found: list[Reading] = []
    used: set[Link] = set()
    for reading in readings:
        if used.isdisjoint(reading.walk.links):
            found.append(reading)
            used.update(reading.walk.links)
    return found[:CHAINS]
