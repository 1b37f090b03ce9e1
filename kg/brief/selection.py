"""Which answers a report has, and in which of its parts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kg.brief.findings import pair_of
from kg.documents.parsing.analysis import CAUSATION, DOWN, PREVENTION
from kg.documents.questions import subjects
from kg.documents.questions.answers import Questions
from kg.documents.questions.readings import REMEDY, STATED
from kg.documents.questions.wording import is_harm
from kg.documents.terms import pairs
from kg.graph.catalog import Catalog
from kg.records import Acceptance, Answer

TOPICS = 6  # in a report on all the documents
ENOUGH = 100  # answers; if the topics have fewer, further ones are taken
CANDIDATES = 20  # for those topics
SHARE = 3  # the findings of one topic that go before the other topics' best
BROAD = 300  # a word that more terms hold is no one topic, and is slow to ask about


class Topic(NamedTuple):
    """The answers about one term, stated and inferred."""

    name: str
    terms: list[str]  # that it stands for, beginning with those of its answers
    causes: list[Answer]
    effects: list[Answer]
    remedies: list[Answer]

    @property
    def answers(self) -> list[Answer]:
        return self.causes + self.effects + self.remedies


def main_topics(catalog: Catalog, questions: Questions) -> list[Topic]:
    topics: list[Topic] = []
    for name in _main_terms(catalog, questions):
        found = topic(questions, name)
        # A pair of two topics is listed with the more important one.
        earlier = {pair_of(answer) for each in topics for answer in each.effects}
        causes = [answer for answer in found.causes if pair_of(answer) not in earlier]
        topics.append(found._replace(causes=causes))
        if len(topics) >= TOPICS and sum(len(each.answers) for each in topics) >= ENOUGH:
            break
    return topics


def _main_terms(catalog: Catalog, questions: Questions) -> list[str]:
    """Those of the text, the broadest ones last; with no text, those that most seeds have."""
    if catalog.has_text:
        candidates = questions.main_terms(CANDIDATES)
        return sorted(candidates, key=lambda term: len(questions.subjects(term)) > BROAD)
    seeds = Counter(
        term
        for relation in (CAUSATION, PREVENTION)
        for pair in pairs.tuples(catalog.session.run("pairs/seeds", relation=relation))
        for term in pair
    )
    return [term for term, _ in seeds.most_common(CANDIDATES)]


def topic(questions: Questions, name: str) -> Topic:
    """What lowers sales is a cause of their fall. Only "falling sales" have remedies."""
    about = questions.subjects(name)
    lowering = [each for each in questions.causes(name, change=DOWN) if not about[each.y].change]
    falls = [each for each in lowering if each.kind != REMEDY]
    no_remedies = set(map(pair_of, falls))
    remedies = [each for each in questions.remedies(name) if pair_of(each) not in no_remedies]
    taken = set(map(pair_of, remedies))
    causes = [*questions.causes(name), *(each for each in falls if not is_harm(each.y))]
    causes = [each for each in causes if pair_of(each) not in taken]
    effects = list(questions.effects(name))
    terms = [each.y for each in causes + remedies] + [each.x for each in effects]
    terms += [term for term, subject in about.items() if subject.fit >= subjects.NARROWER]
    return Topic(name, list(dict.fromkeys(terms)), causes, effects, remedies)


def parts(
    topics: Sequence[Topic], accepted: Iterable[Acceptance], top: int
) -> dict[str, list[Answer]]:
    """Each list is best first. A pair is shown in only one of them, and again if it is disputed."""
    found: dict[str, list[Answer]] = {}
    shown: set[Acceptance] = set()
    for part in ("remedies", "causes", "effects"):
        stated = [_stated(getattr(each, part), each) for each in topics]
        found[part] = _once(_merged(stated), shown)
        shown.update(map(pair_of, found[part][:top]))

    answers = [each.answers for each in topics]
    # A single statement read the other way round is no news.
    chains = [[a for a in some if len(a.chains[0].steps) > 1] for some in answers]
    leads = _merged([[a for a in some if not a.disputed] for some in chains])
    fresh, repeating = _by_novelty(_once(leads, set(accepted)))
    found["leads"] = fresh + repeating

    disputed = _merged([[a for a in some if a.disputed] for some in answers])
    disputed.sort(key=lambda answer: answer.basis != STATED)
    found["disputes"], _ = _by_novelty(disputed)
    return found


def _stated(answers: list[Answer], topic: Topic) -> list[Answer]:
    """Without the weaker side of a dispute, which is quoted among the disputes."""
    best: dict[tuple[str, str], float] = {}
    for answer in topic.answers:
        if answer.basis == STATED:
            best[answer.x, answer.y] = max(answer.score, best.get((answer.x, answer.y), 0))
    return [
        a for a in answers if a.basis == STATED and not (a.disputed and a.score < best[a.x, a.y])
    ]


def _merged(lists: list[list[Answer]]) -> list[Answer]:
    """Best first, but no topic crowds out the others."""
    ranked = [
        (rank // SHARE, answer)
        for answers in lists
        for rank, answer in enumerate(_once(sorted(answers, key=lambda a: -a.score), set()))
    ]
    return [answer for _, answer in sorted(ranked, key=lambda each: (each[0], -each[1].score))]


def _once(answers: Iterable[Answer], left_out: set[Acceptance]) -> list[Answer]:
    """That lower sales cut profit repeats that higher sales raise it."""
    first: dict[Acceptance, Answer] = {}
    for answer in answers:
        first.setdefault(pair_of(answer), answer)
    return [answer for pair, answer in first.items() if pair not in left_out]


def _by_novelty(answers: list[Answer]) -> tuple[list[Answer], list[Answer]]:
    """Those that share neither their ends nor a step with a better one, and the others."""
    fresh, repeating = [], []
    seen: set[tuple[str, str]] = set()
    for answer in answers:
        links = {(answer.x, answer.y), *((step.x, step.y) for step in answer.chains[0].steps)}
        if seen.isdisjoint(links):
            fresh.append(answer)
            seen |= links
        else:
            repeating.append(answer)
    return fresh, repeating
