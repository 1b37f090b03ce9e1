"""A report as a Word document. It uses styles, so that a house style can be applied to it."""

import io
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from kg.base.escaping import in_xml, printable
from kg.brief import diagram
from kg.brief.report import Finding, Report
from kg.brief.wording import Wording

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = Mm(210), Mm(297), Mm(20)  # A4
TALLEST_DIAGRAM = Mm(220)
GREY = RGBColor(0x5D, 0x68, 0x78)


def content(report: Report) -> bytes:
    words, document = report.words, _blank(report)
    _add(document, report.title, "Title")
    _add(document, report.scope, "Note")
    _add(document, words.summary, "Heading 1")
    for label, lines in report.summary:
        _add(document, label, "Normal", stays_with_next=True).runs[0].bold = True
        for line in lines:
            _add(document, line, "List Bullet")
    if report.sections:
        _add(document, words.key + words.space + words.caution, "Note")
    if report.arrows:
        _add(document, words.diagram, "Heading 1")
        _add_diagram(document, report)
    for section in report.sections:
        _add(document, section.heading, "Heading 1")
        _add(document, section.introduction, "Note", stays_with_next=bool(section.findings))
        for rank, finding in enumerate(section.findings, 1):
            _add_finding(document, rank, finding, words)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _blank(report: Report) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title = _plain(report.title)[:255]  # the most that it holds
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    page = document.sections[0]
    page.page_width, page.page_height = PAGE_WIDTH, PAGE_HEIGHT
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = MARGIN
    _add_page_number(page.footer.paragraphs[0])
    for language in document.styles.element.xpath("//w:lang"):
        language.set(qn("w:eastAsia"), "ja-JP")  # else kanji may take their Chinese shapes

    styles = document.styles
    styles["Normal"].font.size = Pt(10.5)
    styles["Normal"].paragraph_format.space_after = Pt(4)
    styles["Title"].font.size = Pt(22)
    styles["Quote"].font.italic = False
    styles["Quote"].paragraph_format.space_after = Pt(0)
    for name in ("Note", "Source"):
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = styles["Normal"]
        style.font.size, style.font.color.rgb = Pt(9), GREY
    for name in ("Quote", "Source"):
        styles[name].paragraph_format.left_indent = Mm(8)
    return document


def _add_page_number(footer: Paragraph) -> None:
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(
        OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    )  # it has no API for fields


def _add_diagram(document: Document, report: Report) -> None:
    picture = document.add_picture(io.BytesIO(diagram.png(report)))
    scale = min((PAGE_WIDTH - 2 * MARGIN) / picture.width, TALLEST_DIAGRAM / picture.height, 0.4)
    picture.width, picture.height = int(picture.width * scale), int(picture.height * scale)
    for properties in document.element.xpath("//wp:docPr"):
        properties.set("descr", _plain(diagram.in_words(report)))


def _add_finding(document: Document, rank: int, finding: Finding, words: Wording) -> None:
    _add(document, f"{rank}. {finding.claim}", "Heading 2")
    _add(document, finding.basis, "Note", stays_with_next=bool(finding.quotations))
    for quotation in finding.quotations:
        if quotation.claim:
            _add(document, quotation.claim, "Quote", stays_with_next=True).runs[0].bold = True
        if quotation.text:
            _add(document, words.quoted.format(quotation.text), "Quote", stays_with_next=True)
        _add(document, quotation.source(words), "Source")


def _add(document: Document, text: str, style: str, stays_with_next: bool = False) -> Paragraph:
    paragraph = document.add_paragraph(_plain(text), style)
    if stays_with_next:
        paragraph.paragraph_format.keep_with_next = True
    return paragraph


def _plain(text: str) -> str:
    return in_xml(printable(text))
