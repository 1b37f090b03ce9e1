"""The look of values, without what they say: `AB-1042` has the format `A-9999`."""

from collections import Counter
from collections.abc import Sequence

import regex

# Capitals, small letters, letters without case, digits, spaces, and the rest.
CLASSES = ("A", "a", "字", "9", " ", ".")
LONGEST, MOST, RAREST = 24, 5, 0.02
_PATTERNS = {
    "A": r"\p{Lu}",
    "a": r"[\p{Ll}\p{M}]",
    "字": r"[\p{Lo}\p{Lm}]",
    "9": r"\p{N}",
    " ": r"\s",
}


class _Classes(dict[int, str]):
    """For `str.translate`."""

    def __missing__(self, code: int) -> str:
        found = (name for name, pattern in _PATTERNS.items() if regex.match(pattern, chr(code)))
        self[code] = next(found, chr(code))
        return self[code]


_CLASSES = _Classes()


def formats(
    values: Sequence[str], counts: Sequence[float], *, shown: bool
) -> tuple[tuple[str, float], ...]:
    """The commonest, with their shares. Unless values are `shown`, none describes just one."""
    shares: dict[str, float] = {}
    holders: Counter[str] = Counter()
    total = sum(counts)
    for value, count in zip(values, counts, strict=True):
        shape = regex.sub(r"([Aa字 ])\1+", r"\1", value[:100].translate(_CLASSES))
        shape = shape[:LONGEST] + "…" if len(shape) > LONGEST else shape
        shares[shape] = shares.get(shape, 0) + count / total
        holders[shape] += 1
    common = [
        (shape, round(share, 3))
        for shape, share in shares.items()
        if share >= RAREST and (shown or holders[shape] > 1)
    ]
    return tuple(sorted(common, key=lambda each: (-each[1], each[0]))[:MOST])


def characters(values: Sequence[str]) -> tuple[float, ...]:
    """The share of each of CLASSES."""
    text = "".join(value[:200] for value in values).translate(_CLASSES)
    counts = [text.count(name) for name in CLASSES[:-1]]
    return tuple(round(count / len(text), 2) for count in [*counts, len(text) - sum(counts)])
