"""How a column writes its numbers, dates or times, and the same values spelled in one way."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple
from unicodedata import normalize

import pyarrow as pa
import pyarrow.compute as pc

MOST = 0.9  # a column may have a few values of another sort, such as "unknown"
CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩]|円|USD|EUR|GBP|JPY|CHF)"
UNIT = rf"(?:{CURRENCY}|%)"
# By how each writes 1234.5: its pattern, its marks between thousands, and its decimal mark.
NUMBERS = {
    "": (r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?", "", "."),
    "1,234.5": (
        r"(?:\d+|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?",
        "[, '’]",
        ".",
    ),
    "1.234,5": (
        r"(?:\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+(?:[eE][-+]?\d{1,2})?)?",
        "[. '’]",
        ",",
    ),
}
DECIMAL_POINT, DECIMAL_COMMA = "1,234.5", "1.234,5"
DAY_FIRST = [f"%d{mark}%m{mark}{year}" for mark in "./-" for year in ("%Y", "%y")]
MONTH_FIRST = [f"%m{mark}%d{mark}{year}" for mark in "/-" for year in ("%Y", "%y")]
DATES = [
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%Y%m%d"),
    *("%b %d, %Y", "%b %d %Y", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y"),
]
CLOCKS = ["%H:%M:%S", "%H:%M", "%I:%M:%S %p", "%I:%M %p"]
_DAY, _MONTH = r"(?:0?[1-9]|[12]\d|3[01])", "(?:0?[1-9]|1[0-2])"
_FIELDS = {"%Y": r"\d{4}", "%y": r"\d\d", "%m": _MONTH, "%d": _DAY, "%b": "[A-Za-z]{3,9}"}
_COMPACT = r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
_TIME = (
    r"(?P<clock>\d\d?:\d\d(?::\d\d)?)(?P<fraction>\.\d+)?(?: ?(?P<half>[AaPp][Mm]))?"
    r"(?P<zone> ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?))?"
)


class Notation(NamedTuple):
    sort: str  # number, date, time or text
    style: str = ""  # a key of NUMBERS, or a date's format
    unit: str = ""  # money or percent, if a sign says so

    def spell(self, values: pa.Array) -> pa.Array:
        """Numbers plain, and dates and times as ISO 8601; null where a value is none."""
        is_ascii = pc.all(pc.string_is_ascii(values)).as_py()
        if self.sort == "text":  # é is the same whether it is one character or two
            return (
                values
                if is_ascii
                else pa.array([normalize("NFC", v) for v in values.to_pylist()], pa.string())
            )
        if not is_ascii:
            values = pc.replace_substring(pc.utf8_normalize(values, "NFKC"), "−", "-")
        if self.sort == "number":
            return _numbers(values, self.style)
        if self.sort == "time":
            return _times(pc.extract_regex(values, f"^{_TIME}$"))
        return _dates(values, self.style)


TEXT = Notation("text")


def notations(values: Sequence[str]) -> list[Notation]:
    """Those that fit the most values. Two may do so equally: 1,234 and 01/02/2024 are ambiguous."""
    values = [normalize("NFKC", v[:60]).replace("−", "-") for v in values]
    figures = [value for value in values if re.search(r"\d", value)]
    # A leading zero makes a code of a number.
    is_code = any(re.fullmatch(r"0\d+", value) for value in figures)
    if not figures or 2 * len(figures) < len(values):
        return [TEXT]
    unit = ""
    if any(re.search(UNIT, value) for value in figures):
        unit = "percent" if any("%" in value for value in figures) else "money"
    patterns = {
        Notation("date", style): _date_pattern(style) for style in DATES + DAY_FIRST + MONTH_FIRST
    }
    patterns[Notation("time")] = _TIME
    for style, (pattern, _, _) in {}.items() if is_code else NUMBERS.items():
        patterns[Notation("number", style, unit)] = (
            _signed(pattern) if style or unit else f"[-+]?{pattern}"
        )
    fits = {}
    for notation, pattern in patterns.items():
        matches = re.compile(pattern).fullmatch
        if any(map(matches, figures[:10])):
            fits[notation] = sum(1 for value in figures if matches(value))
    best = max(fits.values(), default=0)
    if best < MOST * len(figures):
        return [TEXT]
    first, *rest = [notation for notation, fit in fits.items() if fit == best]
    probe = pa.array(figures, pa.string())
    rivals = (n for n in rest if n.sort == first.sort and n.spell(probe) != first.spell(probe))
    return [first, *rivals][:2]


def _signed(number: str) -> str:
    """With a sign or a unit on either side, or in the parentheses of accountants."""
    return rf"\(?[-+]?(?:{UNIT} ?)?[-+]?(?:{number})(?: ?{UNIT})?[-)]?"


def _numbers(values: pa.Array, style: str) -> pa.Array:
    pattern, thousands, mark = NUMBERS[style]
    plain = pc.if_else(pc.match_substring_regex(values, f"^{_signed(pattern)}$"), values, None)
    steps = [(rf" ?{UNIT} ?|\+|\)", ""), (r"^\(", "-"), (r"^(.*)-$", r"-\1"), ("^--+", "-")]
    if not pc.any(pc.match_substring_regex(plain, r"[^\d.,-]|.-")).as_py():
        steps = []
    if thousands:
        steps += [(thousands, ""), (re.escape(mark), ".")]
    for old, new in steps:
        plain = pc.replace_substring_regex(plain, old, new)
    plain = pc.if_else(pc.match_substring_regex(plain, f"^-?{NUMBERS[''][0]}$"), plain, None)
    if pc.any(is_odd := pc.match_substring_regex(plain, r"[eE]|^-?(?:\.|0\d)")).as_py():
        is_odd = is_odd.fill_null(False)
        written = [f"{Decimal(value):f}" for value in plain.filter(is_odd).to_pylist()]
        plain = pc.replace_with_mask(plain, is_odd, pa.array(written, pa.string()))
    trimmed = pc.ascii_rtrim(pc.ascii_rtrim(plain, "0"), ".")
    return pc.if_else(pc.match_substring(plain, "."), trimmed, plain)


def _date_pattern(style: str) -> str:
    day = re.sub(r"%\w", lambda field: _FIELDS[field[0]], style.replace(".", r"\."))
    return rf"(?P<day>{_COMPACT if style == '%Y%m%d' else day})(?:[T ]{_TIME})?"


def _dates(values: pa.Array, style: str) -> pa.Array:
    parts = pc.extract_regex(values, f"^{_date_pattern(style)}$")
    days = pc.strptime(pc.struct_field(parts, "day"), style, "s", error_is_null=True)
    joined = pc.binary_join_element_wise(
        days.cast(pa.date32()).cast(pa.string()), _times(parts).fill_null("00:00:00"), " "
    )
    return pc.replace_substring_regex(joined, " 00:00:00$", "")


def _times(parts: pa.StructArray) -> pa.Array:
    clock, fraction, half, zone = (
        pc.struct_field(parts, name) for name in ("clock", "fraction", "half", "zone")
    )
    written = pc.ascii_rtrim(pc.binary_join_element_wise(clock, half, " "), " ")
    times = pc.coalesce(*(pc.strptime(written, each, "s", error_is_null=True) for each in CLOCKS))
    return pc.binary_join_element_wise(
        times.cast(pa.time32("s")).cast(pa.string()),
        pc.ascii_rtrim(pc.ascii_rtrim(fraction, "0"), "."),
        pc.replace_substring_regex(zone, r"^ ?(?:Z|UTC|[-+]00(?::?00)?)$", ""),
        "",
    )
