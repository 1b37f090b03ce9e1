"""The sheets of an XLSX workbook, as rows of text."""

import io
import re
import warnings
from pathlib import Path

from kg.errors import InputError
from kg.loaders.files import check_archive

MAX_CELLS = 20_000_000
_ESCAPE = re.compile("_x(?:000D|(005F))_")


def is_workbook(data: bytes) -> bool:
    # The second signature is that of .xls and of encrypted workbooks, which get their own advice.
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheets(data: bytes, path: str | Path) -> dict[str, list[list[str]]]:
    """Each sheet's rows by its name. A formula gives the value that was saved with it."""
    try:
        check_archive(path, data)
        with warnings.catch_warnings(action="ignore"):  # about styles and other unread parts
            return _read_cells(data, path)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its ZIP and XML layers raise
        raise InputError(
            f"{path}: this is not a readable XLSX workbook; save it as .xlsx or CSV, "
            "without a password."
        ) from error


def _read_cells(data: bytes, path: str | Path) -> dict[str, list[list[str]]]:
    import openpyxl

    sheets: dict[str, list[list[str]]] = {}
    cells = 0
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
        sheet.reset_dimensions()  # many programs record a wrong size
        rows = sheets[sheet.title] = []
        width = 1
        for row in sheet.iter_rows(values_only=True):
            width = max(width, len(row))
            if cells + width * (len(rows) + 1) > MAX_CELLS:
                raise InputError(
                    f"{path}: the workbook has more than {MAX_CELLS:,} cells; save it as CSV."
                )
            rows.append([_text(value) for value in row])
        cells += width * len(rows)
    return sheets


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()  # as the spreadsheet shows it
    # openpyxl leaves XLSX's escapes of a carriage return, and of text that looks like an escape.
    return "" if value is None else _ESCAPE.sub(lambda m: "_" * bool(m[1]), str(value)).strip()
