"""The causes, effects and remedies of a term, and the chains between two terms."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from kg.base.tables import tuples_of
from kg.documents.parsing.analysis import DOWN
from kg.documents.questions import bridges, scope, sections, subjects, topics, wording
from kg.documents.questions.inheritance import Steps
from kg.documents.questions.links import BACKWARD, FORWARD, Claim, Link, Links, any_of, independent
from kg.documents.questions.readings import (
    BLOCKAGE,
    DISPUTING,
    INFERRED,
    REMEDY,
    STATED,
    Reading,
    disputes,
    read,
    sharing_no_step,
    starting_like,
    starts_as_asked,
)
from kg.documents.questions.reasons import Reasons
from kg.documents.questions.signs import OUTNUMBERED
from kg.documents.questions.subjects import Subject, fitting
from kg.documents.questions.walks import Walk, Walker
from kg.documents.statements import refresh
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog
from kg.options import CHANGES, MOST_STEPS, check_choice
from kg.output.answers import Answers
from kg.records import Answer, Chain, Step

# What is left of an answer's score.
VAGUE = 0.3  # if it names a hub, such as "problem"
BACKWARDS = 0.3  # if OUTNUMBERED times as many documents have one of its steps the other way round

MEASURED = 0.8  # a term is a quantity if this share of its causes say which way it moves
CHAINS = 3  # that an answer keeps


Wanted = Callable[[Reading, dict[str, Subject]], bool]


class Questions:
    """What one question has fetched serves the next."""

    def __init__(self, catalog: Catalog, sources: Sequence[str] = (), across: bool = False) -> None:
        """Answers rest only on the `sources`; with `across`, only those that no document holds."""
        if not any(s.kind in ("text", "seeds", "triples") for s in catalog.sources.values()):
            raise NotFoundError("There is nothing to ask about; `kg load text PATH` adds some.")
        refresh.ensure_read(catalog)
        self._catalog = catalog
        self._sources, self._across = sources, across
        self._links = Links(catalog, scope.chosen(catalog, sources))
        self._walker = Walker(self._links, Steps(catalog.session, self._links))
        self._walks = cache(self._walker.from_terms)
        self.subjects = cache(partial(subjects.find, catalog))
        self._reasons = Reasons(catalog, self._links, self._walker)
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
            return starts_as_asked(reading, change or about[reading.walk.links[0].x].change)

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

        _check(steps)
        listed = [] if self._across else sections.remedies(self._catalog, self._links, term)
        try:
            found = self._about(term, BACKWARD, "", steps, wanted, "remedy for")
        except NotFoundError:  # only a title may have the words
            if not listed:
                raise
            found = Answers()
        answers = sorted([*(each._replace(kind=REMEDY) for each in found), *listed], key=_order)
        return Answers(answers, _names(answers, "y"), "" if answers else found.why_empty)

    def link(self, x: str, y: str, steps: int = MOST_STEPS) -> Answers:
        """An answer for each chain."""
        _check(steps)
        starts, goals = self.subjects(x), self.subjects(y)
        for least in (subjects.NARROWER, subjects.RELATED):
            ends = fitting(starts, least), fitting(goals, least)
            walks = self._walker.between(*ends, steps)
            groups = [
                [reading]
                for reading in read(walks)
                if starts_as_asked(reading, starts[reading.walk.links[0].x].change)
            ]
            if groups:
                answers = self._answers(groups, walks, starts, goals)
                return _or_none_across(answers, _names(answers, "x") + _names(answers, "y"))
        return self._none(self._reasons.of_link(x, y, starts, goals, steps))

    def chains(self, x: str, y: str) -> list[Answer]:
        """An answer for each chain between exactly these two terms."""
        walks = self._walker.between([x], [y], MOST_STEPS)
        groups = [[reading] for reading in read(walks) if not reading.is_reversed]
        return self._answers(groups, walks, {}, {})

    def main_terms(self, count: int) -> list[str]:
        return topics.main_terms(self._catalog.session, self._links.quantities, count)

    def _about(
        self, typed: str, direction: str, change: str, steps: int, wanted: Wanted, what: str
    ) -> Answers:
        _check(steps, change)
        about = self.subjects(typed)
        for least in (subjects.NARROWER, subjects.RELATED):
            terms = fitting(about, least)
            walks = self._walks(direction, frozenset(terms), steps)
            groups = defaultdict(list)
            for reading in read(walks):
                if wanted(reading, about) and self._is_lead(reading, terms):
                    (x, *_, y), changes = reading.walk.terms, reading.changes
                    groups[x, changes[0] == DOWN, y, changes[-1] == DOWN].append(reading)
            if groups:
                ends = (about, {}) if direction == FORWARD else ({}, about)
                answers = self._answers(groups.values(), walks, *ends)
                side = "x" if direction == FORWARD else "y"
                return _or_none_across(answers, _names(answers, side))
        return self._none(self._reasons.of_term(typed, about, direction, walks, what))

    def _none(self, why: str) -> Answers:
        if self._sources:
            why += f" Only {', '.join(map(repr, self._sources))} was read."
        return Answers(why_empty=why)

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

    def _is_backwards(self, link: Link) -> bool:
        other = self._links.between(link.y, link.wider or link.x, link.sign)
        return other is not None and other.sources >= OUTNUMBERED * link.sources

    def _is_quantity(self, term: str) -> bool:
        if wording.is_harm(term):
            return False
        claims = [c for link, _ in self._links.around(BACKWARD, term, 1) for c in link.claims]
        moved = [claim.y_change for claim in claims if claim.y_change]
        return len(moved) >= MEASURED * len(claims)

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
            if self._across and any(reading.walk.is_in_one_document for reading in readings):
                continue
            readings.sort(key=lambda r: (not r.is_stated, -r.score, r.walk.terms))
            x, *_, y = readings[0].walk.terms
            fit = 1.0
            for term, asked in ((x, starts), (y, goals)):
                if term in asked:
                    fit *= asked[term].fit
                elif self._is_hub(term):
                    fit *= VAGUE
            if any(map(self._is_backwards, readings[0].walk.links)):
                fit *= BACKWARDS
            answers.append(self._answer(readings, by_ends[x, y, -readings[0].walk.sign], fit))
        return sorted(answers, key=_order)

    def _answer(self, readings: list[Reading], opposite: list[Walk], fit: float) -> Answer:
        best = readings[0]
        (x, *_, y), changes = best.walk.terms, best.changes
        separate = sharing_no_step(readings)[:CHAINS]
        score = any_of(reading.score for reading in separate)
        chains = tuple(map(self._chain, readings[:CHAINS]))
        strong = [walk for walk in opposite if disputes(walk, best.walk)]
        against = [self._chain(starting_like(best, walk)) for walk in strong[:CHAINS]]
        link = self._links.between(x, y, best.walk.sign)
        if link and link.denials and len(independent(link.denials)) >= DISPUTING * link.sources:
            denial = self._step(link, link.denials[0], len(independent(link.denials)))
            against.append(Chain(f"{x} ↛ {y}", link.sign, link.denials[0].weight, (denial,)))
        claims = (c for reading in separate for link in reading.walk.links for c in link.claims)
        return Answer(
            x=x,
            x_change=changes[0],
            y=y,
            y_change=changes[-1],
            basis=STATED if best.is_stated else INFERRED,
            score=round(score * fit, 6),
            sources=best.walk.links[0].sources if best.is_stated else len(independent(claims)),
            path=chains[0].path,
            kind=best.kind,
            disputed=bool(against),
            chains=chains,
            against=tuple(against),
        )

    def _chain(self, reading: Reading) -> Chain:
        walk = reading.walk
        quoted = zip(walk.links, reading.claims, strict=True)
        steps = tuple(self._step(link, claim, link.sources) for link, claim in quoted)
        return Chain(reading.path, walk.sign, round(reading.score, 6), steps)

    def _step(self, link: Link, claim: Claim, sources: int) -> Step:
        name, title = self._documents.get(claim.document, (claim.document, ""))
        return Step(
            x=link.wider or link.x,
            x_change=claim.x_change,
            y=link.y,
            y_change=claim.outcome,
            sign=link.sign,
            polarity=claim.polarity,
            sources=sources,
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


def _check(steps: int, change: str = "") -> None:
    if not 1 <= steps <= MOST_STEPS:
        raise InputError(f"steps must be from 1 to {MOST_STEPS}, not {steps}.")
    if change:
        check_choice("change", change, CHANGES)


def _order(answer: Answer) -> tuple[bool, float, str]:
    return answer.basis != STATED, -answer.score, answer.path


def _or_none_across(answers: list[Answer], terms: list[str]) -> Answers:
    why = "No answer spans documents: for each, one document states every step."
    return Answers(answers, terms, "" if answers else why)


def _names(answers: list[Answer], side: str) -> list[str]:
    return list(dict.fromkeys(getattr(answer, side) for answer in answers))
