"""Users' text stays text: in a terminal, a spreadsheet and XML."""

import re

_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r\n")  # Japanese Excel takes the wide ones too
_HARMLESS = re.compile(r"[-+]?[\d.]*")
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")


def printable(text: str) -> str:
    """Text that sends no control codes to a terminal."""
    return text.translate(_CONTROLS)


def inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    is_formula = text.startswith(_FORMULA_STARTS) and not _HARMLESS.fullmatch(text)
    return f"'{text}" if is_formula else text


def unguarded(text: str) -> str:
    """Undoes `inert`, for a cell of a file that kg wrote and a person filled in."""
    return text[1:] if inert(text[1:]) == text else text


def in_xml(text: str) -> str:
    """XML cannot hold most control characters, even escaped."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "\ufffd", text)
