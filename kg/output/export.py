"""Rows as a table, CSV, JSON or XLSX. Users' text stays text in each."""

import csv
import io
import json
import math
import os
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from kg.base.drafts import replacing
from kg.base.escaping import in_xml, inert, printable
from kg.errors import InputError
from kg.graph.values import readable

if TYPE_CHECKING:
    import networkx

Cells = Iterable[Sequence[Any]]

FORMS = {
    ".csv": "csv",
    ".json": "json",
    ".xlsx": "xlsx",
    ".txt": "table",
    ".sql": "sql",
    ".tsv": "sssom",
    **{f".{form}": form for form in ("graphml", "html", "svg", "png")},
}
# NetworkX spells these as Python does, which GraphML's types do not allow.
_XML_SPELLINGS = {"True": "true", "False": "false", "inf": "INF", "-inf": "-INF", "nan": "NaN"}


def form_for(
    output: Path | None,
    form: str | None,
    offered: Sequence[str],
    default: str = "table",
) -> str:
    """The form to write, checked before the work is done."""
    if output is None or (not output.suffix and _is_stdout(output)):
        return form or default
    suffixes = {suffix: each for suffix, each in FORMS.items() if each in offered}
    by_suffix = suffixes.get(output.suffix.lower())
    if by_suffix == "xlsx" or not form:
        form = by_suffix
    if form is None:
        raise InputError(f"{output}: end the name in {', '.join(suffixes)}, or give --format.")
    return form


def write(
    fields: Sequence[str],
    rows: Cells,
    form: str,
    output: Path | None,
    decimals: int | None = 6,
    *,
    for_excel: bool = False,
) -> None:
    """Write to the file, or to stdout. `decimals` applies to tables and CSV.

    A CSV file `for_excel` starts with a byte-order mark, without which Excel does not read UTF-8.
    """
    writer = {"table": _table, "csv": _csv, "json": _json, "sql": _lines, "sssom": _lines}.get(form)
    if output is None or (writer and _is_stdout(output)):
        assert writer
        try:
            writer(fields, rows, sys.stdout, decimals)
        except UnicodeEncodeError as error:
            raise InputError(
                f"The output cannot be written in {sys.stdout.encoding}; "
                "set PYTHONIOENCODING=utf-8, or use --output FILE."
            ) from error
        return
    with replacing(output) as draft:
        if writer is None:
            draft.write_bytes(_xlsx(fields, rows))
        else:
            encoding = "utf-8-sig" if for_excel and form == "csv" else "utf-8"
            with draft.open("w", encoding=encoding, newline="") as file:
                writer(fields, rows, file, decimals)


def _is_stdout(output: Path) -> bool:
    """Such as /dev/stdout. Replacing the file behind it would lose what the shell put there."""
    try:
        return os.path.samestat(output.stat(), os.fstat(sys.stdout.fileno()))
    except OSError:
        return False


def _text(value: Any, decimals: int | None) -> str:
    if isinstance(value, float) and decimals is not None:
        return f"{value:.{decimals}f}"
    if isinstance(value, list | dict | bool):
        return _as_json(value)
    return "" if value is None else str(value)


_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str).encode


def _as_json(value: Any) -> str:
    try:
        return _encode(value)
    except TypeError, ValueError:
        return _encode(_within_json(value))


def _within_json(value: Any) -> Any:
    """JSON has no NaN or infinity, and only text as keys."""
    if isinstance(value, list):
        return [*map(_within_json, value)]
    if isinstance(value, dict):
        return {str(key): _within_json(item) for key, item in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _table(fields: Sequence[str], rows: Cells, file: TextIO, decimals: int | None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, field in enumerate(fields):
        numeric = any(isinstance(row[at], int | float) for row in rows)
        table.add_column(Text(field), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        cells = (readable(cell) if isinstance(cell, list | dict) else cell for cell in row)
        table.add_row(*(Text(printable(_text(cell, decimals and 3))) for cell in cells))
    console = Console(file=file, width=None if file.isatty() else 100_000)
    with console.capture() as capture:
        console.print(table)
    file.writelines(f"{line.rstrip()}\n" for line in capture.get().splitlines())


def _csv(fields: Sequence[str], rows: Cells, file: TextIO, decimals: int | None) -> None:
    @lru_cache(maxsize=1 << 16, typed=True)
    def scalar(value: Any) -> str:
        return inert(value) if isinstance(value, str) else _text(value, decimals)

    def column(values: Sequence[Any]) -> Iterable[str]:
        if {list, dict}.isdisjoint(map(type, values)):
            return map(scalar, values)
        return [scalar(_text(value, decimals)) for value in values]

    remaining = chain([fields], rows)
    while batch := list(islice(remaining, 2000)):
        buffer = io.StringIO()
        cells = zip(*map(column, zip(*batch, strict=True)), strict=True)
        csv.writer(buffer, lineterminator="\n").writerows(cells)
        file.write(buffer.getvalue())


def _json(fields: Sequence[str], rows: Cells, file: TextIO, _: int | None) -> None:
    file.write("[")
    for number, row in enumerate(rows):
        file.write((",\n" if number else "\n") + _as_json(dict(zip(fields, row, strict=True))))
    file.write("\n]\n")


def _lines(_: Sequence[str], rows: Cells, file: TextIO, __: int | None) -> None:
    file.write("".join(f"{line}\n" for (line,) in rows))


def graphml(graph: networkx.MultiDiGraph) -> bytes:
    """GraphML has only text, numbers and booleans, so other values become JSON."""
    import networkx

    def plain(data: dict[str, Any]) -> dict[str, Any]:
        return {
            in_xml(name): value if isinstance(value, int | float) else in_xml(_text(value, None))
            for name, value in data.items()
        }

    copy = networkx.MultiDiGraph()
    copy.add_nodes_from((in_xml(node), plain(data)) for node, data in graph.nodes(data=True))
    copy.add_edges_from(
        (in_xml(start), in_xml(end), number, plain(data))  # the number is the edge's id
        for number, (start, end, data) in enumerate(graph.edges(data=True))
    )
    writer, file = networkx.GraphMLWriter(copy), io.BytesIO()
    types = {key.get("id"): key.get("attr.type") for key in writer.xml.iter("key")}
    for data in writer.xml.iter("data"):
        if types[data.get("key")] != "string":
            data.text = _XML_SPELLINGS.get(data.text, data.text)
    writer.dump(file)
    return file.getvalue()


def save(content: bytes, output: Path | None) -> None:
    """Write to the file, or to stdout."""
    if output is None or _is_stdout(output):
        sys.stdout.buffer.write(content)
        return
    with replacing(output) as draft:
        draft.write_bytes(content)


def _xlsx(fields: Sequence[str], rows: Cells) -> bytes:
    import xlsxwriter

    as_text = {"strings_to_formulas": False, "strings_to_urls": False, "nan_inf_to_errors": True}
    # Its temporary files would outlast a failure, with the user's rows in them.
    book = xlsxwriter.Workbook(file := io.BytesIO(), as_text | {"in_memory": True})
    sheet = book.add_worksheet()
    # write() would still take "{=…}" for a formula.
    sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
    sheet.set_column(0, len(fields) - 1, 22)
    sheet.freeze_panes(1, 0)
    sheet.write_row(0, 0, fields, book.add_format({"bold": True}))
    for number, row in enumerate(rows, 1):
        cells = [c if isinstance(c, int | float | None) else _text(c, None) for c in row]
        if sheet.write_row(number, 0, cells):
            raise InputError(
                f"Row {number:,} does not fit a sheet (1,048,575 rows, 32,767 characters "
                "in a cell); write CSV instead, or use --top."
            )
    book.close()
    return file.getvalue()
