"""From a sentence to its phrases and links."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kg.documents.parsing.analysis import Analysis, Link, Phrase, Reading
from kg.documents.parsing.japanese import patterns
from kg.documents.parsing.japanese.abbreviations import defined_abbreviations
from kg.documents.parsing.japanese.causes.statements import reading
from kg.documents.parsing.japanese.chunks import read_chunks
from kg.documents.parsing.japanese.clauses import Clause, adnominal_clauses, frame_clauses
from kg.documents.parsing.japanese.frames import read_frames
from kg.documents.parsing.japanese.polarity import is_question
from kg.documents.parsing.japanese.prose import Prose, read_prose
from kg.documents.parsing.japanese.terms import Term, read_nominals
from kg.documents.parsing.japanese.words import read_words

MOST_LINKS = 40
_LONGEST_SURFACE = 20


class Parse(NamedTuple):
    prose: Prose
    terms: list[Term]
    clauses: list[Clause]
    reading: Reading


def parse(sentence: str) -> Parse:
    prose = read_prose(sentence)
    chunks = read_chunks(prose.text, read_words(prose.text))
    causes = reading(prose, chunks)  # first, since finding the terms changes some markers
    nominals = read_nominals(chunks)
    terms = list(dict.fromkeys(term for nominal in nominals.values() for term in nominal.own))
    if is_question(prose.text):
        return Parse(prose, terms, [], causes)
    clauses = list(frame_clauses(read_frames(chunks), chunks, nominals))
    return Parse(prose, terms, clauses + list(adnominal_clauses(chunks, nominals)), causes)


def analyse(sentence: str) -> Analysis:
    prose, terms, clauses, causes = parse(sentence)
    numbers = {term: number for number, term in enumerate(terms)}
    links: dict[tuple[str, str, str], Link] = {}
    for clause, first, second in _pairs(clauses):
        among = patterns.classes(clause.shape)
        marks = patterns.class_of(first, among), patterns.class_of(second, among)
        pattern = patterns.write(clause.shape, *marks)
        surface = _surface(prose.text, first, second, clause.stop)
        link = Link(numbers[first], numbers[second], pattern, surface, clause.polarity)
        links.setdefault((first.name, pattern, second.name), link)
        if len(links) == MOST_LINKS:
            break
    phrases = [Phrase(prose.starts[t.start], prose.stops[t.stop - 1], t.name) for t in terms]
    abbreviations = defined_abbreviations(phrases, prose.asides)
    return Analysis(phrases, list(links.values()), abbreviations, causes)


def _pairs(clauses: list[Clause]) -> Iterator[tuple[Clause, Term, Term]]:
    for clause in clauses:
        for first, second in product(clause.firsts, clause.seconds):
            if first.name != second.name:
                yield clause, first, second


def _surface(text: str, first: Term, second: Term, stop: int) -> str:
    """Its slots are in the sentence's order, which need not be the generalised pattern's."""
    left, right = (first, second) if first.start < second.start else (second, first)
    surface = f"_{text[left.stop : right.start]}_{text[right.stop : stop]}"
    is_usable = left.stop < right.start and surface.count("_") == 2
    return surface if is_usable and len(surface) <= _LONGEST_SURFACE else ""
