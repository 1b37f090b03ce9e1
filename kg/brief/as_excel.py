"""A report as a workbook: the summary and the diagram, then a row for each quotation."""

import io
import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import xlsxwriter
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from kg.base.escaping import in_xml, printable
from kg.brief import diagram
from kg.brief.report import Quotation, Report
from kg.view import text

Cell = str | int | None

# In characters, as Excel measures columns.
SUMMARY_WIDTHS = (30, 95)
FINDING_WIDTHS = (15, 7, 22, 22, 24, 70, 26, 26, 9, 11, 13, 45)
LINE = 15  # points
TALLEST_ROW = 409  # that Excel allows
NO_QUOTATION = Quotation("", "", "", "", None, None)


def content(report: Report) -> bytes:
    # Its temporary files would outlast a failure, with the user's sentences in them.
    book = xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True})
    _add_summary(book, report)
    if report.sections:
        _add_findings(book, report)
    book.close()
    return file.getvalue()


def _add_summary(book: xlsxwriter.Workbook, report: Report) -> None:
    words = report.words
    sheet = _sheet(book, words.summary, SUMMARY_WIDTHS)
    sheet.hide_gridlines(2)
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    _write(sheet, 0, 0, report.title, book.add_format({"bold": True, "font_size": 16}))
    sheet.set_row(0, 2 * LINE)
    rows = [("", report.scope)]
    for label, lines in report.summary:
        rows += zip_longest([label], lines, fillvalue="")
    rows += [(each.heading, each.introduction) for each in report.sections if not each.findings]
    if report.sections:
        rows.append(("", words.key + words.space + words.caution))
    bold = book.add_format({"text_wrap": True, "valign": "top", "bold": True})
    for number, row in enumerate(rows, 1):
        _write(sheet, number, 0, row[0], bold)
        _write(sheet, number, 1, row[1], wrapped)
        sheet.set_row(number, _height(row, SUMMARY_WIDTHS))
    if report.arrows:
        _write(sheet, len(rows) + 2, 0, words.diagram, bold)
        picture = {"image_data": io.BytesIO(diagram.png(report)), "x_scale": 0.5, "y_scale": 0.5}
        picture["description"] = in_xml(printable(diagram.in_words(report)))
        sheet.insert_image(len(rows) + 3, 0, "diagram.png", picture)


def _add_findings(book: xlsxwriter.Workbook, report: Report) -> None:
    sheet = _sheet(book, report.words.findings, FINDING_WIDTHS)
    sheet.set_landscape()
    sheet.write_row(0, 0, report.words.columns, book.add_format({"bold": True, "bottom": 1}))
    wrapped = book.add_format({"text_wrap": True, "valign": "top", "align": "left"})
    rows = list(_rows(report))
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row):
            _write(sheet, number, column, cell, wrapped)
        sheet.set_row(number, _height(row, FINDING_WIDTHS))
    sheet.freeze_panes(1, 0)
    sheet.repeat_rows(0)
    sheet.autofilter(0, 0, len(rows), len(FINDING_WIDTHS) - 1)


def _rows(report: Report) -> Iterator[Sequence[Cell]]:
    for section in report.sections:
        for rank, finding in enumerate(section.findings, 1):
            pair = (section.heading, rank, finding.cause, finding.effect)
            for quotation in finding.quotations or [NO_QUOTATION]:
                yield (*pair, *quotation, finding.documents, finding.basis)


def _sheet(book: xlsxwriter.Workbook, name: str, widths: Sequence[int]) -> Worksheet:
    sheet = book.add_worksheet(name)
    sheet.fit_to_pages(1, 0)
    for column, width in enumerate(widths):
        sheet.set_column(column, column, width)
    return sheet


def _write(sheet: Worksheet, row: int, column: int, cell: Cell, style: Format) -> None:
    """Never as a formula, a link or markup."""
    if isinstance(cell, int):
        sheet.write_number(row, column, cell, style)
    elif cell:
        plain = in_xml(printable(cell))
        if plain.startswith("<r>"):  # XlsxWriter would take it for its own rich text
            sheet.write_rich_string(row, column, plain[:1], plain[1:2], plain[2:], style)
        else:
            sheet.write_string(row, column, plain, style)


def _height(row: Sequence[Cell], widths: Sequence[int]) -> float:
    """Not every spreadsheet program fits a row to its wrapped text."""
    digit = text.width("0", 1)
    lines = max(
        math.ceil(text.width(str(cell), 1) / (digit * (width - 2)))
        for cell, width in zip(row, widths, strict=True)
    )
    return min(LINE * lines + 5, TALLEST_ROW)
