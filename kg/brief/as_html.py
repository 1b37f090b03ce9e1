"""A report as one page, with no script and nothing to fetch."""

from collections.abc import Iterator
from html import escape

from kg.base.escaping import printable
from kg.brief import diagram
from kg.brief.report import Finding, Report
from kg.brief.wording import Wording

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
STYLE = """
body { max-width: 54rem; margin: 2rem auto; padding: 0 1rem; color: #1c2430; background: #fff;
  font: 16px/1.55 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin-bottom: .3rem; line-height: 1.25 }
h2 { margin: 2.2rem 0 .4rem; border-bottom: 1px solid #d5dae1; break-after: avoid }
h3 { margin: 1.3rem 0 0; font-size: 1.05rem }
p { margin: .2rem 0 }
nav { margin-top: 1rem } nav a { margin-right: 1rem; color: #0a6f7a; display: inline-block }
dl { display: grid; grid-template-columns: fit-content(35%) 1fr; gap: .4rem 1.2rem }
dt { font-weight: bold } dd { margin: 0 }
figure { margin: 0 } svg { max-width: 100%; height: auto }
article, figure { break-inside: avoid }
blockquote { margin: .5rem 0; padding-left: .9rem; border-left: 3px solid #0c8a98 }
.inferred blockquote { border-left: 3px dashed #c77700 }
.note, cite { color: #5d6878; font-size: .9rem; font-style: normal }
@media print { body { margin: 0; font-size: 10.5pt } nav { display: none } }
"""


def content(report: Report) -> bytes:
    return "\n".join(_page(report)).encode()


def _page(report: Report) -> Iterator[str]:
    words = report.words
    yield f'<!doctype html><html lang="{words.code}"><head><meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"{_element('title', report.title)}<style>{STYLE}</style></head><body>"
    yield _element("h1", report.title)
    yield _element("p", report.scope, 'class="note"')
    if report.sections:
        yield "<nav>"
        for number, section in enumerate(report.sections):
            yield _element("a", section.heading, f'href="#part-{number}"')
        yield "</nav>"
    yield _element("h2", words.summary) + "<dl>"
    for label, lines in report.summary:
        yield f"{_element('dt', label)}<dd>{''.join(_element('div', line) for line in lines)}</dd>"
    yield "</dl>"
    if report.sections:
        yield _element("p", words.key + words.space + words.caution, 'class="note"')
    if report.arrows:
        yield _element("h2", words.diagram)
        yield f'<figure role="img" aria-label="{escape(printable(diagram.in_words(report)))}">'
        yield f"{diagram.svg(report)}</figure>"
    for number, section in enumerate(report.sections):
        yield _element("h2", section.heading, f'id="part-{number}"')
        yield _element("p", section.introduction, 'class="note"')
        for rank, finding in enumerate(section.findings, 1):
            yield from _finding(rank, finding, words)
    yield "</body></html>\n"


def _finding(rank: int, finding: Finding, words: Wording) -> Iterator[str]:
    yield '<article class="inferred">' if finding.inferred else "<article>"
    yield _element("h3", f"{rank}. {finding.claim}")
    yield _element("p", finding.basis, 'class="note"')
    for quotation in finding.quotations:
        yield "<blockquote>"
        if quotation.claim:
            yield f"<p>{_element('b', quotation.claim)}</p>"
        if quotation.text:
            yield _element("p", words.quoted.format(quotation.text))
        yield _element("cite", quotation.source(words)) + "</blockquote>"
    yield "</article>"


def _element(tag: str, text: str, attributes: str = "") -> str:
    opening = f"{tag} {attributes}".strip()
    return f"<{opening}>{escape(printable(text))}</{tag}>"
