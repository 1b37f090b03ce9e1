"""The report on a term, or on the main terms of all the documents."""

from collections.abc import Sequence

from kg.base.tables import tuples_of
from kg.brief import accepted, denied, findings, selection
from kg.brief.report import Arrow, Finding, Report, Section
from kg.brief.selection import Topic
from kg.brief.wording import WORDINGS, Wording, counting
from kg.documents.parsing.languages import language_of
from kg.documents.questions import subjects
from kg.documents.questions.answers import Questions
from kg.documents.terms import acceptances
from kg.graph.catalog import Catalog
from kg.records import Acceptance, Answer

TOPICS = 5  # in a report on all the documents
NAMED = 3  # findings in a line of the summary
COVERED = 6  # narrower terms and sources that the opening names
DRAWN = {"causes": 10, "remedies": 4, "effects": 6, "leads": 3}  # arrows, to fit one page


def compose(catalog: Catalog, term: str | None, top: int, language: str | None) -> Report:
    questions = Questions(catalog)
    names = questions.main_terms(TOPICS) if term is None else [" ".join(term.split())]
    topics = [selection.topic(questions, name) for name in names]
    words = WORDINGS[language or _language(catalog, names)]
    about = None if term is None else _terms(catalog, topics[0])

    def concerns(pair: Acceptance) -> bool:
        is_about = about is None or pair.x in about or pair.y in about
        return is_about and not catalog.rejects(*pair)

    checked = sorted(filter(concerns, set(acceptances.stored(catalog).values())))
    answers = _answers(topics, checked, top)
    found = {
        part: [findings.of_answer(each, words, both_sides=part == "disputes") for each in some]
        for part, some in answers.items()
    }
    found["disputes"] += denied.disputes(catalog, concerns, words)
    found["accepted"] = [accepted.finding(catalog, questions, pair, words) for pair in checked]

    title = words.title if term is None else words.title_of_term.format(names[0])
    scope = _scope(catalog, topics, about, words)
    if not any(found.values()):
        why = words.nothing_at_all
        if term is not None:
            why = words.nothing_of_term.format(words.quoted.format(names[0]))
        return Report(words, title, scope, [(words.nothing, [why])], [], [])
    sections = {part: _section(part, found[part], top, words) for part in words.parts}
    summary = _summary(topics, sections, about, words)
    return Report(words, title, scope, summary, _arrows(answers, about, top), [*sections.values()])


def _language(catalog: Catalog, terms: list[str]) -> str:
    """That of most sentences; with no text, that of the terms."""
    counts = dict(tuples_of(catalog.session.run("brief/languages")))
    if not counts:
        return language_of(" ".join(terms))
    return max(WORDINGS, key=lambda language: counts.get(language, 0))


def _terms(catalog: Catalog, topic: Topic) -> list[str]:
    """What the typed term stands for, beginning with the names that the findings have."""
    fitting = subjects.find(catalog, topic.name)
    used = [answer.y for answer in topic.causes + topic.remedies]
    used += [answer.x for answer in topic.effects]
    used += [name for name, subject in fitting.items() if subject.fit >= subjects.NARROWER]
    return list(dict.fromkeys(used))


def _answers(topics: list[Topic], checked: list[Acceptance], top: int) -> dict[str, list[Answer]]:
    """By part. Two topics may share a finding, which only the first part to show it has."""
    found: dict[str, list[Answer]] = {}
    shown: set[str] = set()
    for part in ("remedies", "causes", "effects", "leads"):
        answers = selection.in_turn([getattr(topic, part) for topic in topics])
        found[part] = [each for each in answers if findings.claim(each) not in shown]
        shown.update(map(findings.claim, found[part][:top]))
    found["leads"] = [each for each in found["leads"] if findings.pair_of(each) not in checked]
    by_terms: dict[tuple[str, str], Answer] = {}  # each side of a dispute is an answer
    for answer in selection.in_turn([topic.disputes for topic in topics]):
        by_terms.setdefault((answer.x, answer.y), answer)
    found["disputes"] = list(by_terms.values())
    return found


def _scope(catalog: Catalog, topics: list[Topic], about: list[str] | None, words: Wording) -> str:
    texts = [source for source in catalog.sources.values() if source.kind == "text"]
    files = [source for source in catalog.sources.values() if source.kind in ("seeds", "triples")]
    sentences = []
    for phrase, sources in ((words.scope, texts), (words.scope_of_files, files)):
        if sources:
            names = _listed([source.name for source in sources], COVERED, words)
            sentences.append(counting(phrase, sum(source.size for source in sources), names=names))
    if about is None and topics:
        sentences.append(words.topics.format(_listed([t.name for t in topics], TOPICS, words)))
    elif about and about != [topics[0].name]:
        sentences.append(words.covers.format(_listed(about, COVERED, words)))
    return words.space.join(sentences)


def _section(part: str, found: list[Finding], top: int, words: Wording) -> Section:
    heading, introduction, if_empty = words.parts[part]
    shown = found if part == "accepted" else found[:top]  # the user chose those
    if len(shown) < len(found):
        introduction += words.space + counting(words.first_of, len(found), shown=len(shown))
    return Section(heading, introduction if found else if_empty, shown)


def _summary(
    topics: list[Topic], sections: dict[str, Section], about: list[str] | None, words: Wording
) -> list[tuple[str, list[str]]]:
    """The first claims of each part that has any."""
    return [
        (section.heading, [finding.claim for finding in section.findings[:NAMED]])
        for section in sections.values()
        if section.findings
    ]


def _arrows(answers: dict[str, list[Answer]], about: list[str] | None, top: int) -> list[Arrow]:
    """Causes and remedies stand to the left of what they act on, and effects to its right."""
    arrows = []
    for part, count in DRAWN.items():
        kind = {"remedies": "remedy", "leads": "lead"}.get(part, "stated")
        for answer in answers[part][: min(count, top)]:
            column = 0 if part == "effects" or about and answer.y not in about else -1
            cause = findings.named(answer.x, answer.x_change)
            effect = findings.named(answer.y, answer.y_change)
            arrows.append(Arrow((column, cause), (column + 1, effect), kind))
    return arrows


def _listed(names: Sequence[str], most: int, words: Wording) -> str:
    listed = words.comma.join(map(words.quoted.format, names[:most]))
    if len(names) > most:
        listed += counting(words.and_more, len(names) - most)
    return listed
