"""The words that the parser is shown: a familiar one for each that it would misread."""

import re
from functools import lru_cache

from kg.documents.parsing.english.lexicon import noun_class, singular, uses
from kg.documents.parsing.english.tokens import plain
from kg.documents.parsing.english.words import FUNCTION_WORDS, LABELLED

_SPELLINGS = {"and/or": "or", "’s": "'s", "’": "'", "n’t": "n't", "nt": "n't", "—": "--", "–": "--"}
_MODIFIER = re.compile(r".+-(?:[a-z]{2,}ed|(?:caus|induc|produc|contain|prevent)ing|rich|borne)")
_ROMAN = re.compile(r"[IVX]+")
_SYMBOL = re.compile(r"[A-Z]{2,}\d[A-Z\d]*")
_RARE = 3  # senses plus uses in WordNet's tagged texts


def stand_ins(words: list[str]) -> list[str]:
    shown = [_stand_in(word) for word in words]
    for at, word in enumerate(words[1:], 1):
        before = words[at - 1].lower()
        if _ROMAN.fullmatch(word) and (
            before in LABELLED or before.endswith("ase") and not uses(before).verb
        ):
            shown[at] = "2"
        elif is_root_cause(before, word.lower()):
            shown[at] = "reason"
        elif word == "-" and at + 1 < len(words) and words[at + 1].istitle():  # a flattened list
            shown[at] = ":" if before in ("include", "including", "are", "as") else ","
    return shown


def is_root_cause(before: str, word: str) -> bool:
    """One root "causes", so in "root cause analysis" there is no verb."""
    return (before, word) == ("root", "cause")


@lru_cache(1 << 16)
def _stand_in(word: str) -> str:
    lower = plain(word)
    if _MODIFIER.fullmatch(lower):
        return "chronic"
    if _SYMBOL.fullmatch(word):
        return "HIV"
    if not word.isalpha() or len(word) < 5 or word.isupper() or lower in FUNCTION_WORDS:
        return _SPELLINGS.get(word, word)
    use = uses(lower)
    if use.verb or use.adverb or use.noun > _RARE or use.adjective > _RARE:
        return word
    if use.adjective:
        familiar = word if use.noun or lower.endswith(("ed", "ing")) else "chronic"
    elif (kind := noun_class(lower)) in ("state", "substance", "body"):
        familiar = "disease" if kind == "state" else "protein"
        familiar += "s" * (singular(lower) != lower)
    else:
        return word
    return familiar.title() if word.istitle() else familiar
