"""The kind of value that a column holds. Its values decide, and its name where they cannot."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kg.schemas.rows import words

KINDS = (
    *("empty", "flag", "code", "identifier", "label", "text", "json", "binary"),
    *("integer", "decimal", "money", "percent", "year", "date", "time", "timestamp"),
    *("country", "currency", "url", "uuid"),
    *("person", "email", "phone", "address", "postcode", "ip", "secret"),
)
MOST_CODES = 30
FLAGS = [
    set(pair.split())
    for pair in (
        *("yes no", "y n", "true false", "t f", "on off", "0 1", "ja nein", "j n", "oui non"),
        *("wahr falsch", "はい いいえ", "有 無", "あり なし", "○ ×"),
    )
]
# What most of the values must look like, in the order in which they are tried.
LOOKS = {
    kind: re.compile(pattern, re.DOTALL)
    for kind, pattern in {
        "binary": r"\\x[0-9a-f]*",
        "email": r"[^\s@]+@[^\s@]+\.\w+",
        "uuid": r"(?i)\{?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\}?",
        "url": r"(?i)(https?://|ftp://|www\.).+",
        "ip": r"(?i)(\d{1,3}(\.\d{1,3}){3}|([0-9a-f]{0,4}:){3,7}[0-9a-f]{1,4})(/\d+)?",
        "secret": r"\$\w[\w-]*\$\S{20,}|(?i:[0-9a-f]{32,})|eyJ\S{20,}|pbkdf2\S+|-----BEGIN .*"
        r"|(?=\S*\d)(?=\S*[a-z])(?=\S*[A-Z])[A-Za-z\d+/=_-]{28,}",
        "json": r'\{\s*(".*)?\}?|\[\s*([\[{"\d].*)?\]',
        "phone": r"\+[\d(][\d ()./-]{6,20}|\(\d{2,5}\) ?[\d -]{6,12}|\d{2,4}[ .-]\d{3,4}[ .-]\d{4}",
        "address": r"(?i)\d+\w? .{2,40} (st(reet)?|ave(nue)?|r(oa)?d|lane|ln|dr(ive)?|way|blvd"
        r"|boulevard|place|court)\b.*|.{2,3}[都道府県].+[市区町村].*\d.*",
    }.items()
}
FRACTIONAL = re.compile(r"double|float|real|\(\d+, ?[1-9]", re.I)  # a declared type
LOOKS_SHARE = 0.8
CURRENCIES = {"USD", "EUR", "GBP", "JPY", "CHF", "CNY", "AUD", "CAD", "INR"}
WHOLE_NUMBER_KINDS = ("phone", "postcode")


class Seen(NamedTuple):
    """What is known of a column once its rows have passed."""

    sample: Sequence[str]  # some distinct values, spelled plainly
    sort: str  # integer, decimal, date, time, timestamp or text: that of nearly all values
    unit: str
    filled: int  # rows with a value
    distinct: int
    rarest: int  # how many rows have the rarest value
    hints: frozenset[str]
    type: str  # as declared

    @property
    def repeats(self) -> bool:
        return self.filled >= 2 * self.distinct

    def share(self, test: Callable[[str], object]) -> float:
        return sum(1 for value in self.sample if test(value)) / len(self.sample)


def kind_of(seen: Seen) -> str:
    if _is_flag(seen):
        return "flag"
    if seen.sort in ("date", "time", "timestamp"):
        return seen.sort
    if "secret" in seen.hints and "count" not in seen.hints:
        return "secret"
    return _of_text(seen) if seen.sort == "text" else _of_number(seen)


def _is_flag(seen: Seen) -> bool:
    values = {value.lower() for value in seen.sample}
    if seen.distinct > 6 or not any(values <= pair for pair in FLAGS):
        return False
    if re.match(r"(?i)bool|bit\b|tinyint\(1\)", seen.type):
        return True
    if values <= {"0", "1"}:
        is_number = seen.hints & {"key", "count", "money", "percent"}
        return len(values) == 2 and seen.filled > 2 and not is_number
    return values not in ({"f"}, {"t"}, {"j"})  # F alone may be a sex


def _of_number(seen: Seen) -> str:
    if seen.unit or "money" in seen.type.lower():
        return seen.unit or "money"
    if seen.sort == "integer":
        is_year = seen.share(re.compile(r"(1[5-9]|20)\d\d").fullmatch) >= 0.95
        is_recent = seen.share(re.compile(r"(19[5-9]|20[0-3])\d").fullmatch) == 1 and seen.repeats
        if is_year and ("year" in seen.hints or (is_recent and not seen.hints)):
            return "year"
        is_long = seen.share(lambda value: len(value) > 3) > 0.5
        for kind in WHOLE_NUMBER_KINDS:
            if kind in seen.hints and is_long:
                return kind
        if "category" in seen.hints and seen.distinct <= MOST_CODES and seen.repeats:
            return "code"
        if "key" in seen.hints and "count" not in seen.hints:
            return "identifier"
    named = (kind for kind in ("percent", "money") if kind in seen.hints)
    sort = "decimal" if FRACTIONAL.search(seen.type) else seen.sort
    return sort if "count" in seen.hints else next(named, sort)


def _of_text(seen: Seen) -> str:
    for kind, pattern in LOOKS.items():
        if seen.share(pattern.fullmatch) >= LOOKS_SHARE:
            return kind
    if _is_country(seen):
        return "country"
    if seen.share(re.compile("[A-Z]{3}").fullmatch) == 1 and (
        "currency" in seen.hints
        or len(CURRENCIES.intersection(seen.sample)) >= min(2, seen.distinct)
    ):
        return "currency"
    is_list = seen.distinct <= MOST_CODES and seen.repeats
    if is_list and "category" in seen.hints:
        return "code"
    if "email" in seen.hints and seen.share(lambda value: "@" in value) > 0.5:
        return "email"
    has_digits = seen.share(re.compile(r"\d").search) > 0.5
    for kind in WHOLE_NUMBER_KINDS:
        if kind in seen.hints and has_digits:
            return kind
    if "key" not in seen.hints:
        if "address" in seen.hints:
            return "address"
        if "person" in seen.hints and not has_digits or seen.share(words.is_full_name) > 0.4:
            return "person"
    if seen.share(lambda value: len(value) > 60 or value.count(" ") > 6) > 0.3:
        return "text"
    if is_list:
        return "code"
    is_solid = seen.share(re.compile(r"[!-~]+").fullmatch) > 0.9
    in_capitals = seen.share(lambda value: value.isupper() and len(value) < 7) > 0.8
    return (
        "identifier" if is_solid and (has_digits or in_capitals or "key" in seen.hints) else "label"
    )


def _is_country(seen: Seen) -> bool:
    known = words.countries()
    if "country" in seen.hints:
        return seen.share(lambda value: value.upper() in known or value.lower() in known) > 0.6
    # Over a third of all pairs of letters are some country's code.
    by_name = seen.distinct > 1 and seen.share(lambda v: len(v) > 3 and v.lower() in known) > 0.7
    return by_name or (seen.distinct > 3 and seen.share(known.__contains__) > 0.9)
