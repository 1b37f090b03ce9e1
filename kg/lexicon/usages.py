"""How databases use English words: which senses, and what Japanese schemas call each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from kg.lexicon.words import lists
from kg.senses.contexts import stem

NO_SENSE, ANY_SENSE = "-", "*"


class Use(NamedTuple):
    word: str  # or a set phrase
    synset: str  # or NO_SENSE, or ANY_SENSE
    japanese: str  # "名称/名" is 名称 at the start of a name, and 名 after another word
    cues: tuple[str, ...]  # words that point to this use when they stand near


@cache
def by_word() -> Mapping[str, list[Use]]:
    """Each word's uses, commonest first."""
    uses = defaultdict(list)
    for line in lists.text("usages").splitlines():
        if not line.startswith("#"):
            word, synset, japanese, *cues = line.split("\t")
            uses[word].append(Use(word, synset, japanese, tuple(" ".join(cues).split())))
    return dict(uses)


@cache
def by_japanese() -> Mapping[str, list[Use]]:
    return _grouped([(text, use) for use in _all() for text in use.japanese.split("/")])


@cache
def by_synset() -> Mapping[str, list[Use]]:
    return _grouped([(use.synset, use) for use in _all() if use.synset[0].isdigit()])


def of_english(text: str, lemmas: Sequence[str] = ()) -> list[Use]:
    """The uses of a word as it is written, or else those of the first lemma that has any."""
    return next((by_word()[each] for each in (text, *lemmas) if each in by_word()), [])


@cache
def of_relative(text: str) -> list[Use]:
    """The uses of the shortest listed word with the same stem: "escalation" for "escalated"."""
    return _by_stem().get(stem(text).removesuffix("i"), [])


def of(word: Mapping[str, Any]) -> list[Use]:
    """The uses of a row of the vocabulary. A Japanese word has those that it translates."""
    if word["kind"] not in ("word", "name"):
        return []
    if word["language"] == "ja":
        return by_japanese().get(word["text"], [])
    text = word.get("text") or word["english"].lower()
    plural_of = [lemma[:-2] for lemma in word.get("lemmas") or () if text.endswith("s")]
    return of_english(text, plural_of)


@cache
def _by_stem() -> dict[str, list[Use]]:
    longest_first = sorted(by_word(), key=len, reverse=True)
    return {stem(word).removesuffix("i"): by_word()[word] for word in longest_first}


def _all() -> list[Use]:
    return [use for uses in by_word().values() for use in uses]


def _grouped(pairs: Sequence[tuple[str, Use]]) -> dict[str, list[Use]]:
    groups = defaultdict(list)
    for key, use in pairs:
        groups[key].append(use)
    return dict(groups)
