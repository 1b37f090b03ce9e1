"""Abbreviations that a sentence defines: 慢性腎臓病（CKD）, 国際連合（以下、国連）."""

import re

from kg.documents.parsing.analysis import Phrase
from kg.documents.parsing.japanese.names import term_name
from kg.documents.parsing.japanese.prose import Aside
from kg.documents.parsing.japanese.vagueness import is_vague

_ACRONYM = re.compile(r"(?!.*[a-z]{3})(?=.*[A-Z].*[A-Z])[A-Za-z][A-Za-z0-9\-]{1,9}")
_DECLARED = re.compile(
    r"(?:以下|略称は?|略して)[\s、,:]*「?([^\s、,;:「」]{2,12}?)」?(?:と(?:略す|略記|略|する|いう|呼ぶ|表記)\w*)?"
    r"\s*(?:[、,;。]|$)"
)
_JAPANESE = re.compile("[ァ-ヶー㐀-鿿]{3}")


def defined_abbreviations(phrases: list[Phrase], asides: list[Aside]) -> list[tuple[str, str]]:
    # Of 血圧の上昇 and 上昇, which stop together, the shorter is the one defined.
    names = {phrase.stop: phrase.name for phrase in sorted(phrases)}
    found = (_defined(names[at], text.strip()) for at, text in asides if at in names)
    return [pair for pair in found if pair and pair[0] != pair[1] and not is_vague(pair[1])]


def _defined(name: str, aside: str) -> tuple[str, str] | None:
    if declared := _DECLARED.search(aside):
        short = term_name(declared[1])
        # 以下 also opens 以下同じ and 以下省略.
        return (short, name) if short.isascii() or set(short) <= set(name) else None
    last = re.split("[、,;:]", aside)[-1].strip()
    if _ACRONYM.fullmatch(last) and (_JAPANESE.search(name) or len(name) > 2 * len(last)):
        return term_name(last), name
    is_short = name.isascii() and name.isalpha() and 2 <= len(name) <= 6
    if is_short and re.fullmatch("[ァ-ヶー㐀-鿿]{4,}", aside) and re.search("[㐀-鿿]", aside):
        return name, term_name(aside)
    return None
