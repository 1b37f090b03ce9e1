"""Which values may be kept. When in doubt, none is."""

import math
import re

from kg.schemas.rows import words
from kg.schemas.rows.kinds import MOST_CODES, Seen

PERSONAL = frozenset(["person", "email", "phone", "address", "postcode", "ip", "secret"])
SHORT_CODE = re.compile(r"[A-Z\d_+/-]{1,3}|[A-Z]{1,2}\d{1,2}[A-Z]?|[ -~]{1,2}")
# An address of e-mail or of the web, or a long number, has no place in a code list.
IDENTIFYING = re.compile(r"@|://|\d[\d .-]{5,}\d|.{41}", re.DOTALL)
LONG_NUMBER = re.compile(r"-?\d{9,}")  # as those of cards, accounts, telephones and citizens are


def is_private(seen: Seen, kind: str) -> bool:
    if kind in PERSONAL or "sensitive" in seen.hints:
        return True
    if kind == "flag":
        return False
    if seen.sort == "integer":
        return kind != "money" and seen.share(LONG_NUMBER.fullmatch) > 0.5
    is_personal = not PERSONAL.isdisjoint(seen.hints) and "category" not in seen.hints
    return seen.sort == "text" and kind != "country" and is_personal


def may_list(seen: Seen, kind: str, about_people: bool) -> bool:
    """Whether a column that is not private is a code list that is plainly harmless."""
    if seen.distinct > MOST_CODES or any(map(IDENTIFYING.search, seen.sample)):
        return False
    if kind in ("flag", "country", "currency"):
        return True
    if seen.sort != "text":
        is_small = seen.sort == "integer" and all(len(value) < 4 for value in seen.sample)
        return kind == "code" or (
            kind == "integer" and is_small and seen.repeats and seen.distinct <= 10
        )
    is_category = "category" in seen.hints
    if not seen.repeats and about_people and not is_category:
        return False
    if all(map(SHORT_CODE.fullmatch, seen.sample)):
        return True
    if is_category and seen.repeats:
        return not any(map(words.is_full_name, seen.sample))
    if "remark" in seen.hints or (about_people and seen.rarest < 2 and not is_category):
        return False
    return (seen.repeats or is_category) and all(
        SHORT_CODE.fullmatch(value) or words.is_ordinary(value) for value in seen.sample
    )


def rounded(number: float, digits: int, direction: int = 0) -> float:
    """To so many significant digits: down if `direction` is negative, and up if it is positive."""
    if not number:
        return 0.0
    step = 10.0 ** (math.floor(math.log10(abs(number))) - digits + 1)
    steps = round(number / step, 6)
    whole = math.floor(steps) if direction < 0 else math.ceil(steps) if direction else round(steps)
    return float(f"{whole * step:.{digits + 1}g}")
