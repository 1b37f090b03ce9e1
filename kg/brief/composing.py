"""The report on a term, or on the main terms of all the documents."""

from collections.abc import Sequence
from datetime import date

from kg.base.tables import tuples_of
from kg.brief import accepted, denied, findings, selection
from kg.brief.report import Arrow, Finding, Report, Section
from kg.brief.selection import Topic
from kg.brief.wording import WORDINGS, Wording, counting
from kg.documents.parsing.analysis import CAUSATION, PREVENTION
from kg.documents.parsing.languages import language_of
from kg.documents.questions.answers import Questions
from kg.documents.terms import acceptances
from kg.graph.catalog import Catalog
from kg.records import Acceptance

NAMED = 3  # findings of each part that the summary names
LISTED = 6  # terms or sources that the opening names
# The kind of each part's arrows, and how many of them fit on a page.
DRAWN = {
    "causes": ("stated", 8),
    "remedies": ("remedy", 4),
    "effects": ("stated", 6),
    "accepted": ("accepted", 3),
    "leads": ("lead", 3),
}


def compose(catalog: Catalog, term: str | None, top: int, language: str | None) -> Report:
    questions = Questions(catalog)
    if term is None:
        topics = selection.main_topics(catalog, questions)
    else:
        topics = [selection.topic(questions, " ".join(term.split()))]
    names = [topic.name for topic in topics]
    words = WORDINGS[language or _language(catalog, names)]
    about = None if term is None else topics[0].terms

    def concerns(pair: Acceptance) -> bool:
        is_about = about is None or pair.x in about or pair.y in about
        return is_about and not catalog.rejects(*pair)

    checked = sorted(filter(concerns, set(acceptances.stored(catalog).values())))
    answers = selection.parts(topics, checked, top)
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
    sections = [_section(part, found[part], top, words) for part in words.parts]
    summary = [
        (section.heading, [finding.claim for finding in section.findings[:NAMED]])
        for section in sections
        if section.findings
    ]
    return Report(words, title, scope, summary, _arrows(found, about, top), sections)


def _language(catalog: Catalog, terms: list[str]) -> str:
    """That of most sentences; with no text, that of the terms."""
    counts = dict(tuples_of(catalog.session.run("brief/languages")))
    if not counts:
        return language_of(" ".join(terms))
    return max(WORDINGS, key=lambda language: counts.get(language, 0))


def _scope(catalog: Catalog, topics: list[Topic], about: list[str] | None, words: Wording) -> str:
    texts = [source for source in catalog.sources.values() if source.kind == "text"]
    files = [source for source in catalog.sources.values() if source.kind in ("seeds", "triples")]
    sentences = []
    for phrase, sources in ((words.scope, texts), (words.scope_of_files, files)):
        if sources:
            names = _listed([source.name for source in sources], words)
            sentences.append(counting(phrase, sum(source.size for source in sources), names=names))
    if about is None and topics:
        sentences.append(words.topics.format(_listed([t.name for t in topics], words)))
    elif about and about != [topics[0].name]:
        sentences.append(words.covers.format(_listed(about, words)))
    return words.space.join([*sentences, words.written.format(date.today())])


def _section(part: str, found: list[Finding], top: int, words: Wording) -> Section:
    heading, introduction, if_empty = words.parts[part]
    shown = found if part == "accepted" else found[:top]  # the user chose those
    if len(shown) < len(found):
        introduction += words.space + counting(words.first_of, len(found), shown=len(shown))
    return Section(heading, introduction if found else if_empty, shown)


def _arrows(found: dict[str, list[Finding]], about: list[str] | None, top: int) -> list[Arrow]:
    """The report's terms stand in the middle, with what acts on them to their left."""
    arrows = []
    for part, (kind, count) in DRAWN.items():
        causal = [each for each in found[part] if each.pair.relation in (CAUSATION, PREVENTION)]
        for finding in causal[: min(count, top)]:
            is_effect = part == "effects" or (about is not None and finding.pair.y not in about)
            column = 0 if is_effect else -1
            arrows.append(Arrow((column, finding.cause), (column + 1, finding.effect), kind))
    return arrows


def _listed(names: Sequence[str], words: Wording) -> str:
    listed = words.comma.join(map(words.quoted.format, names[:LISTED]))
    if len(names) > LISTED:
        listed += counting(words.and_more, len(names) - LISTED)
    return listed
