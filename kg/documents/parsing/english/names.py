"""The name of a term, from its words alone."""

import re
from functools import lru_cache

from kg.documents.parsing.english import words as known
from kg.documents.parsing.english.lexicon import entry, is_effect, singular
from kg.documents.parsing.english.nominals import PARTICIPLES, is_nominal_of_verb, of_participle
from kg.documents.parsing.english.tokens import plain, split, without_asides

_NUMBER = re.compile(r"[\d.,/%-]+")
_PLURAL_ACRONYM = re.compile(r"[A-Z][A-Z\d]+s")
_LABEL = re.compile(r"\d+[a-z]?|[a-z]\d*|[ivx]+")
_INITIAL = re.compile(r"[a-z]\.")
_TRAILING = known.listed("case administration episode")
_LEADING = known.DETERMINERS | known.NUMBERS | {"and", "or", "not", "but"}


def is_label(word: str) -> bool:
    """As in "type 2", "vitamin b12" and "factor viii"."""
    return _LABEL.fullmatch(word) is not None


@lru_cache(1 << 16)
def simple_name(written: tuple[str, ...]) -> str:
    """The name of a noun with the modifiers before it; empty if nothing is left."""
    words = [plain(word[:-1] if _PLURAL_ACRONYM.fullmatch(word) else word) for word in written]
    words = _without_owner(words)
    words = [word for word in words if any(map(str.isalnum, word))]
    if not words:
        return ""
    words[-1] = _singular_head(words)
    while len(words) > 1 and words[-1] in _TRAILING and _is_name(words[-2]):
        words[-2:] = [singular(words[-2])]
    kept: list[str] = []
    for at, word in enumerate(words[:-1]):
        if word == "less" and words[at + 1] in known.EMPTY_MODIFIERS:
            continue
        if not kept and (word in _LEADING or _NUMBER.fullmatch(word)):
            continue
        if word not in known.EMPTY_MODIFIERS or kept[-1:] == ["too"] or _in_name(words[at:]):
            kept.append(word)
    if not kept and (words[-1] in _LEADING or not any(map(str.isalpha, words[-1]))):
        return ""
    return " ".join([*kept, words[-1]])


def _singular_head(words: list[str]) -> str:
    """WordNet settles "United States" and "hearing aids"."""
    if len(words) > 1:
        if _is_species(*words[-2:]):
            return words[-1]
        for head in (singular(words[-1]), words[-1].removesuffix("s"), words[-1]):
            if entry(f"{words[-2]} {head}").noun:
                return head
    return singular(words[-1])


def _is_species(genus: str, word: str) -> bool:
    """Its ending is Latin, and no plural: "K. pneumoniae", "Listeria monocytogenes"."""
    if _INITIAL.fullmatch(genus):
        return word.endswith("ae") or not entry(singular(word)).noun
    latin = genus.endswith(("us", "a", "um", "er", "es")) and entry(genus).noun <= 2
    return latin and (
        word.endswith(("ae", "genes", "ens", "ides")) and entry(singular(word)).noun <= 3
    )


def _is_name(word: str) -> bool:
    use = entry(word)
    return use.noun >= use.adjective and word not in _LEADING | known.EMPTY_MODIFIERS


def _in_name(words: list[str]) -> bool:
    return words[1] in known.NAME_MODIFIERS or entry(" ".join(words)).noun > 0


def _without_owner(words: list[str]) -> list[str]:
    """The owner goes from "the body's defences", but not from "Crohn's disease"."""
    for at in range(len(words) - 2, 0, -1):
        if words[at] in ("'s", "'"):
            owner, rest = words[at - 1], words[at + 1 :]
            named = entry(f"{owner}{words[at]} {' '.join(rest)}").noun
            common = entry(singular(owner)).noun >= 4 or owner in known.PRONOUNS
            if common and not named and singular(rest[-1]) not in known.EPONYMOUS:
                return rest
    return [word for word in words if word != "'s"]


def is_transparent(name: str, preposition: str) -> bool:
    """Whether "`name` `preposition` X" stands for X."""
    *modifiers, head = name.split() or [""]
    if head in known.RISKS:
        return preposition in ("of", "for") and known.LOWERED.isdisjoint(modifiers)
    if preposition != "of":
        return False
    if head in known.MEASURES:
        return known.DEGREES.isdisjoint(modifiers)
    return head in known.TRANSPARENT or not name


@lru_cache(1 << 16)
def term_name(typed: str) -> str:
    name = _name(split(without_asides(typed)))
    while name and (again := _name(split(name))) not in (name, ""):
        name = again
    return name or " ".join(plain(typed).split())


def _name(words: list[str]) -> str:
    if len(words) > 1 and words[0].lower() in known.LIGHT_GERUNDS - {"developing"}:
        words = words[1:]
    for at, word in enumerate(words[1:-1], 1):
        if (preposition := word.lower()) in known.PREPOSITIONS and word not in (
            "like",
            "following",
        ):
            head, rest = simple_name(tuple(words[:at])), _name(words[at + 1 :])
            if not head or is_transparent(head, preposition):
                return rest
            return _joined(head, preposition, rest)
    if len(words) > 2 and words[0].lower().endswith("ing") and words[1] in known.DETERMINERS:
        return f"{words[0].lower()} {_name(words[1:])}".strip()
    name = simple_name(tuple(words))
    first, _, rest = name.partition(" ")
    is_short = 0 < len(rest.split()) <= 2
    if first in PARTICIPLES and is_short and not (entry(name).noun or is_effect(rest.split()[-1])):
        return f"{rest} {of_participle(first)}"
    return name


def _joined(head: str, preposition: str, rest: str) -> str:
    """ "Failure of the pump" is "pump failure"."""
    whole = f"{head} {preposition} {rest}".strip()
    *modifiers, noun = head.split()
    short = 0 < len(rest.split()) <= 3 and known.FUNCTION_WORDS.isdisjoint(rest.split())
    if preposition == "of" and short and is_nominal_of_verb(noun) and not entry(whole).noun:
        return " ".join([*modifiers, rest, noun])
    return whole


def head_word(name: str) -> str:
    words = name.split()
    end = next((at for at, word in enumerate(words) if at and word in known.PREPOSITIONS), None)
    return words[:end][-1]
