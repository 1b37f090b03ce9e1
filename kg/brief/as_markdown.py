"""A report as Markdown. Its diagram is Mermaid's, as GitHub shows no picture held in the file."""

import re
from collections.abc import Iterator

from kg.base.escaping import printable
from kg.brief.report import Finding, Report
from kg.brief.wording import Wording

# Markup within a line, with GitHub's formulas, mentions and bare links; and a line's list marker.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//|\w+:(?!\d))|(?<=www)\.|^[-+]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_LINKS = {"stated": "-->", "remedy": '-->|"{}"|', "accepted": '-->|"{}"|', "lead": '-.->|"{}"|'}


def content(report: Report) -> bytes:
    return ("\n\n".join(_blocks(report)) + "\n").encode()


def _blocks(report: Report) -> Iterator[str]:
    words = report.words
    yield f"# {_plain(report.title)}"
    yield _plain(report.scope)
    yield f"## {words.summary}"
    for label, lines in report.summary:
        yield f"**{label}**"
        yield "\n".join(f"- {_plain(line)}" for line in lines)
    if report.sections:
        yield words.key + words.space + words.caution
    if report.arrows:
        yield f"## {words.diagram}"
        yield "\n".join(["```mermaid", "flowchart LR", *_mermaid(report), "```"])
    for section in report.sections:
        yield f"## {section.heading}"
        yield _plain(section.introduction)
        for rank, finding in enumerate(section.findings, 1):
            yield from _finding(rank, finding, words)


def _finding(rank: int, finding: Finding, words: Wording) -> Iterator[str]:
    yield f"### {rank}. {_plain(finding.claim)}"
    yield _plain(finding.basis)
    for quotation in finding.quotations:
        text = quotation.text and words.quoted.format(quotation.text)
        lines = filter(None, (quotation.claim, text, f"— {quotation.source(words)}"))
        yield "\n>\n".join(f"> {_plain(line)}" for line in lines)


def _plain(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))


def _mermaid(report: Report) -> Iterator[str]:
    texts = dict.fromkeys(text for arrow in report.arrows for _, text in (arrow.start, arrow.end))
    names = {text: f"n{number}" for number, text in enumerate(texts)}
    for text, name in names.items():
        # Mermaid takes any character by its code, as in #34; for a quotation mark.
        label = re.sub(r"[!-+:-@\[-`{-~]", lambda mark: f"#{ord(mark[0])};", printable(text))
        yield f'  {name}["{label}"]'
    for arrow in report.arrows:
        link = _LINKS[arrow.kind].format(report.words.arrow_kinds[arrow.kind])
        yield f"  {names[arrow.start[1]]} {link} {names[arrow.end[1]]}"
