"""Whether a column's values fit another's type, across the common dialects."""

import re
from functools import lru_cache
from math import inf
from typing import NamedTuple

from kg.base.names import fold

_KINDS = {
    "array": r".*(\[\d*\]|\barray\b)",
    "boolean": r"bool(ean)?\b|bit( ?\(1\))?$|tinyint ?\(1\)",
    "binary": r"(var)?binary\b|(tiny|medium|long)?blob|bytea|(long )?raw\b|image|rowversion|bit\b",
    "text": r"(n|bp)?(var)?char|national |(n|ci|tiny|medium|long)?text|n?clob|string|long$|enum"
    r"|文字",
    "interval": r"interval",
    "date": r"date|timestamp|smalldatetime|日付|日時",
    "time": r"time|時刻",
    "number": r"(unsigned )?(tiny|small|medium|big)? ?(int(eger|\d)?|serial\d?)\b|number|numeric"
    r"|dec(imal)?\b|(small)?money|(binary_)?(float|double)|real|数値|整数",
    "UUID": r"uuid|uniqueidentifier",
    "JSON": r"json",
    "XML": r"xml",
}
_INTEGER_BITS = {"tiny": 8, "small|[lt]2": 16, "medium": 24, "big|[lt]8": 64, "": 32}
_LARGE_OBJECTS = {"tiny": 255, "medium": 2**24 - 1, r"text|lob|bytea|image|long|max\b": inf}
_MONEY = {"smallmoney": [10, 4], "money": [19, 4]}


class Capacity(NamedTuple):
    """What a type can hold. None: its name does not say."""

    length: float | None = None
    largest: float | None = None
    decimals: float | None = None  # of a number, or of a second
    digits: float | None = None  # significant ones
    negative: bool | None = None
    time: bool | None = None
    zone: bool | None = None


_LOSSES = (
    "the target is shorter",
    "the target has a smaller range",
    "the target has fewer decimal places",
    "the target has fewer significant digits",
    "the target has no negative numbers",
    "the target has no time of day",
    "the target has no time zone",
)


class Conflict(NamedTuple):
    finding: str  # type conflict or length conflict
    detail: str


@lru_cache(maxsize=1 << 12)
def conflict(source_type: str, target_type: str) -> Conflict | None:
    """A type that is missing or unknown conflicts with nothing."""
    (kind, source), (target_kind, target) = parse(source_type), parse(target_type)
    if not (kind and target_kind):
        return None
    if kind != target_kind:
        return Conflict("type conflict", f"{kind} into {target_kind}")
    losses = [
        loss
        for loss, needed, held in zip(_LOSSES, source, target, strict=True)
        if needed is not None and held is not None and held < needed
    ]
    return Conflict("length conflict", losses[0]) if losses else None


@lru_cache(maxsize=1 << 12)
def parse(written: str) -> tuple[str, Capacity]:
    """The kind of value, which is empty for an unknown type, and what the type can hold."""
    text = " ".join(re.sub(r'\[(?=[a-z])|(?<=[a-z2])\]|"', "", fold(written)).split())
    kind = next((kind for kind, pattern in _KINDS.items() if re.match(pattern, text)), "")
    inside = text.partition("(")[2].partition(")")[0].replace("*", "38")  # Oracle's NUMBER(*,0)
    sizes = [*map(int, re.findall(r"-?\d{1,10}", inside))]
    if text.startswith("enum"):  # its brackets hold values, not sizes
        return kind, Capacity()
    if kind in ("text", "binary"):
        large = (size for word, size in _LARGE_OBJECTS.items() if re.search(word, text))
        return kind, Capacity(length=sizes[0] if sizes else next(large, None))
    if kind in ("date", "time"):
        return kind, Capacity(
            decimals=sizes[0] if sizes else None,
            time=bool(re.search("time|時", text)),
            zone=bool(re.search(r"tz\b|offset|with (local )?time zone", text)),
        )
    return kind, _number(text, sizes) if kind == "number" else Capacity()


def _number(text: str, sizes: list[int]) -> Capacity:
    negative = "unsigned" not in text
    if re.search("float|double|real", text):
        single = re.match("real|float4|binary_float", text) or (len(sizes) == 1 and sizes[0] <= 24)
        return Capacity(largest=inf, decimals=inf, digits=7 if single else 15, negative=negative)
    if re.search("int|serial", text):
        bits = next(bits for word, bits in _INTEGER_BITS.items() if re.search(word, text))
        largest = 2 ** (bits - negative) - 1
        return Capacity(largest=largest, decimals=0, digits=len(str(largest)), negative=negative)
    if not (sizes := sizes or _MONEY.get(text, [])):
        return Capacity() if not text.isascii() else Capacity(largest=inf, decimals=inf)
    digits, decimals = [*sizes, 0][:2]
    largest = 10 ** max(0, min(digits - decimals, 1000)) - 1
    return Capacity(largest=largest, decimals=max(decimals, 0), digits=digits, negative=negative)
