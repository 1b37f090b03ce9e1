"""Measuring and wrapping labels, with no font at hand. Nothing is ever cut off."""

import re
import unicodedata
from functools import lru_cache

from kg.base.escaping import printable

_PIECES = re.compile(r"[!-~\u00a1-\u052f]+?(?:[ _./-]+|(?![!-~\u00a1-\u052f]))|.[、。）」]? *")


def width(text: str, size: float) -> float:
    """In pixels; a little above what Arial and its like take."""
    return size * sum(map(_ems, text))


def wrapped(text: str, size: float, limit: float) -> list[str]:
    lines, used = [""], 0.0
    for piece in _PIECES.findall(printable(text)):
        for part in [piece] if width(piece, size) <= limit else piece:
            if lines[-1] and used + width(part.rstrip(), size) > limit:
                lines, used = [*lines, ""], 0.0
            lines[-1] += part
            used += width(part, size)
    return [line.rstrip() for line in lines] if text else []


@lru_cache(maxsize=1 << 14)
def _ems(letter: str) -> float:
    if letter in " .,:;'!|ijl":
        return 0.3
    if letter in "frtI()[]/-":
        return 0.39
    if letter in "mwMW@%":
        return 0.92
    if unicodedata.east_asian_width(letter) in "WFA":
        return 1.02
    return 0.75 if letter.isupper() else 0.6
