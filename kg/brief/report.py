"""What a report says, in its reader's language. Every format writes this one model."""

from typing import NamedTuple

from kg.brief.wording import Wording
from kg.records import Acceptance


class Quotation(NamedTuple):
    claim: str  # the step that it supports; empty if that is the finding itself
    text: str  # empty for a pair from a file
    title: str
    document: str
    page: int | None
    position: int | None  # of the sentence, from 1; 0 is the title

    def source(self, words: Wording) -> str:
        """Such as "Pump manual (pumps.pdf), page 3"."""
        name = f"{self.title} ({self.document})" if self.title else self.document
        if self.page:
            return words.at_page.format(name, self.page)
        if self.position:
            return words.at_sentence.format(name, self.position)
        return name if self.text else words.from_file.format(name).strip()


class Finding(NamedTuple):
    pair: Acceptance  # as `kg accept` takes it
    cause: str  # with its arrow, if it changes
    effect: str
    claim: str  # the two as one line
    basis: str  # such as "Stated in 3 documents."
    inferred: bool
    documents: int
    quotations: list[Quotation]


class Section(NamedTuple):
    heading: str
    introduction: str  # what it lists, or why it lists nothing
    findings: list[Finding]


class Arrow(NamedTuple):
    """A finding in the diagram. Its ends are each a column, from left to right, and a text."""

    start: tuple[int, str]
    end: tuple[int, str]
    kind: str  # stated, remedy, accepted or lead


class Report(NamedTuple):
    words: Wording
    title: str
    scope: str  # what was read
    summary: list[tuple[str, list[str]]]  # a label and its lines
    arrows: list[Arrow]
    sections: list[Section]  # none if nothing was found; the summary then says why
