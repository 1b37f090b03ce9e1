"""Narrower terms under wider ones, as their names tell: a `power outage` is an `outage`.

What the text calls a kind of something is not used, as about half of those pairs are misread.
The lists are model-written from general usage.
"""

import re
from collections.abc import Collection, Iterator

from kg.documents.parsing.languages import language_of
from kg.documents.terms.weights import without_complement

# "Ending a slump" is no kind of slump, nor a false alarm an alarm.
_UNDOING = re.compile(
    r"^(?:end|avoid|prevent|fight|stopp|reduc|eas|curb|resolv|fix|treat)ing "
    r"|\b(?:no|not|non|anti|pseudo|without|zero|false|fake|former|expected|anticipated|perceived"
    r"|simulated|negative|unchanged|constant|stable)[ -]$"
    r"|[非不無未反脱抗偽]$|(?:予想|想定|期待|疑似|擬似)$"
)
# With these before it, a name is part of a clause or a list, and no head.
_LOOSE = re.compile(
    r"\b(?:\w{2,}ing|and|or|than|as|at|by|into|over|through|between|about|against|per"
    r"|across|among|within|under|during|after|before|via|behind|toward|towards)\b|[ぁ-ん・/]"
)


def is_kind(name: str, wider: str) -> bool:
    """Both "cheap oil" and "oil from shale" are kinds of oil; "price of oil" is none."""
    return _before(name, wider) is not None


def edges(names: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each name with every wider one that keeps its meaning there."""
    for name in names:
        for wider in _endings(name):
            if wider in names and _is_surely_kind(name, wider):
                yield name, wider


def _before(name: str, wider: str) -> str | None:
    """What stands before the wider name, or None if this name is no kind of it."""
    if language_of(wider) == "japanese":
        before = name.removesuffix(wider) if name.endswith(wider) else None
    elif without_complement(wider) != wider:
        before, found, _ = f" {name} ".partition(f" {wider} ")
        before = f"{before} ".lstrip() if found else None
    else:
        noun = without_complement(name)
        before = noun.removesuffix(wider) if f" {noun}".endswith(f" {wider}") else None
    return None if before is None or _UNDOING.search(before) else before


def _endings(name: str) -> list[str]:
    if language_of(name) == "japanese":
        return [name[at:] for at in range(1, len(name) - 1)]
    wholes = dict.fromkeys([name, without_complement(name)])
    endings = (whole.split(" ", at)[-1] for whole in wholes for at in range(whole.count(" ") + 1))
    return [ending for ending in dict.fromkeys(endings) if ending != name]


def _is_surely_kind(name: str, wider: str) -> bool:
    before = _before(name, wider)
    if before is None or _LOOSE.search(before):
        return False
    if language_of(name) == "japanese":
        from kg.documents.parsing.japanese.words import read_words

        return any(word.start == len(before) for word in read_words(name))
    from kg.documents.parsing.english.lexicon import entry

    # WordNet has a heart attack be a state, and an attack an act.
    own, other = entry(name).kind, entry(wider).kind
    return not (own and other) or own == other
