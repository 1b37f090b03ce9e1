"""Romaji. Hepburn, Kunrei and keyboard spellings of a word all reduce to the same key."""

import unicodedata
from collections.abc import Sequence
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

_TO_KEY = [
    ("[āâ]", "aa"), ("[īî]", "ii"), ("[ūû]", "uu"), ("[ēê]", "ee"), ("[ōô]", "ou"),
    ("[tc]ch", "tty"), ("sh", "sy"), ("ch|cy", "ty"), ("jy|j|dy", "zy"), ("([stz])yi", r"\1i"),
    ("tsu", "tu"), ("fu", "hu"), ("dzu|du", "zu"), ("di", "zi"), ("wo", "o"),
    ("m([bpm])", r"n\1"), ("n'|nn+", "n"), ("oh([^aiueoy]|$)", r"ou\1"), ("oo", "ou"),
]  # fmt: skip
_SMALL_KANA = [
    ("i~y", "y"), ("hu~([aieo])", r"f\1"), ("([stz])i~e", r"\1ye"), (r"\bu~([ieo])", r"w\1"),
    ("[aiueo]~y?([aiueo])", r"\1"), ("~tu([a-z])", r"\1\1"), ("~tu|~", ""), ("([aiueo])-", r"\1\1"),
]  # fmt: skip
_SHORT_VOWELS = [("ou+", "o"), ("u+", "u"), ("a+", "a"), ("i+", "i"), ("e+", "e")]
_TO_HEPBURN = [("zi", "ji"), ("zy", "j"), ("si", "shi"), ("sy", "sh"), ("ti", "chi"), ("ty", "ch"),
               ("tu", "tsu"), ("(^|[^sc])hu", r"\1fu")]  # fmt: skip
VOICED = {"k": "g", "s": "z", "t": "d", "h": "b"}


def from_kana(words: Sequence[str]) -> pa.Array:
    """The key of each word in kana."""
    spelt = pa.array([word.translate(_syllables()) for word in words], pa.string())
    return key(_replaced(spelt, _SMALL_KANA))


@cache
def _syllables() -> dict[int, str]:
    """Unicode names each kana by its Kunrei spelling. A small one is marked with ~."""
    kana = [*range(ord("ぁ"), ord("ゖ") + 1), *range(ord("ァ"), ord("ヺ") + 1)]
    names = {code: unicodedata.name(chr(code)).split(" LETTER ")[1] for code in kana}
    table = {code: name.replace("SMALL ", "~").lower() for code, name in names.items()}
    return table | {ord("ー"): "-", ord("・"): ""}


def key(spellings: pa.Array) -> pa.Array:
    """Kunrei spelling, with long vowels as they were written."""
    return _replaced(spellings, _TO_KEY)


def shortened(keys: pa.Array) -> pa.Array:
    """The keys without their long vowels."""
    return _replaced(keys, _SHORT_VOWELS)


def hepburn(keys: pa.Array) -> pa.Array:
    return _replaced(keys, _TO_HEPBURN)


def voiced(keys: pa.Array) -> pa.Array:
    """The keys after rendaku, as the second part of a compound: sumi becomes zumi."""
    return key(_replaced(keys, [(f"^{plain}", voice) for plain, voice in VOICED.items()]))


def _replaced(texts: pa.Array, rules: Sequence[tuple[str, str]]) -> pa.Array:
    for pattern, replacement in rules:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    return texts
