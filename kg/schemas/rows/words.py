"""Telling ordinary words, names of people and names of countries apart in values."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

import iso3166
import pyarrow as pa

from kg.base.cache import cached
from kg.base.tables import tuples_of
from kg.loaders import wordnet

SMALL_WORDS = frozenset("the of and or for to with from not per than that this if".split())  # noqa: SIM905
ENDINGS = [("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y")]
ENDINGS += [("ing", ""), ("ing", "e")]
DELICATE = ["ill health", "disorder", "medication", "religion", "religious person"]
USED_OFTEN = 3  # in WordNet's tagged texts: `brown` is a word, though it is also a name


class Words(NamedTuple):
    ordinary: frozenset[str]
    given_names: frozenset[str]


def is_ordinary(value: str) -> bool:
    """Whether it is a few English words, none mainly a name, an illness or a faith."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+|[^\s_/&,()+<>=%:-]", value)
    return len(words) <= 6 and all(_is_word(word.lower()) for word in words)


def is_full_name(value: str) -> bool:
    """As `Ann Lee`, `ANN B. LEE` and `Lee, Ann` are."""
    parts = re.fullmatch(r"(?:[^\W\d][\w'-]+, (\w+)|(\w+)(?: [^\W\d][\w.'-]*){1,2})", value)
    if not parts or value != value.title() and value != value.upper():
        return False
    return (parts[1] or parts[2]).lower() in _words().given_names and not is_ordinary(value)


@cache
def countries() -> frozenset[str]:
    """Codes in capitals, and English names in lower case."""
    found = {"UK", "uk", "usa", "united states", "united kingdom", "russia", "south korea"}
    found |= {"vietnam", "turkey", "czech republic", "england", "syria", "laos"}
    for country in iso3166.countries:
        found |= {country.alpha2, country.alpha3, re.split(r",| \(", country.name)[0].lower()}
    return frozenset(found)


def _is_word(word: str) -> bool:
    if word in SMALL_WORDS or re.fullmatch(r"[ -~]|\d{1,3}", word):
        return True
    stems = [word.removesuffix(end) + instead for end, instead in ENDINGS if word.endswith(end)]
    if doubled := re.fullmatch(r"(.+(.))\2(?:ed|ing)", word):  # shipped
        stems.append(doubled[1])
    words = _words()
    return word in words.ordinary or (
        word not in words.given_names and not words.ordinary.isdisjoint(stems)
    )


@cache
def _words() -> Words:
    rows = list(tuples_of(cached("value-words-2", _from_wordnet)))
    return Words(
        frozenset(word for word, is_word, _ in rows if is_word),
        frozenset(word for word, _, is_given in rows if is_given),
    )


def _from_wordnet() -> pa.Table:
    """Its glosses of people end in their years, as in `English poet (1608-1674)`."""
    synsets, hypernyms, senses = wordnet.read_wordnet(wordnet.installed_folder())
    named = set(hypernyms.filter(hypernyms["instance"])["synset"].to_pylist())
    people = {
        synset
        for synset, gloss in tuples_of(synsets.select(["id", "gloss"]))
        if synset in named and re.search(r"\((born|\d{4}-)", gloss)
    }
    uses: Counter[str] = Counter()
    names, given = set(), set()
    for lemma, synset, count in tuples_of(senses.select(["lemma", "synset", "count"])):
        parts = lemma.lower().split()
        if synset in people:
            names.update(parts)
            given.update(parts[:-1])
        elif synset not in named and len(parts) == 1:
            uses[parts[0]] += count
    ordinary = {word for word, count in uses.items() if word not in names or count >= USED_OFTEN}
    ordinary -= _delicate(hypernyms, senses)
    words = sorted(ordinary | given)
    return pa.table(
        {
            "word": words,
            "is_word": [word in ordinary for word in words],
            "is_given": [word in given for word in words],
        }
    )


def _delicate(hypernyms: pa.Table, senses: pa.Table) -> set[str]:
    """The words whose commonest sense is a kind of one of DELICATE."""
    import networkx

    commonest: dict[str, str] = {}
    ordered = senses.sort_by([("count", "descending"), ("number", "ascending")])
    for lemma, synset in tuples_of(ordered.select(["lemma", "synset"])):
        commonest.setdefault(lemma.lower(), synset)
    kinds = networkx.DiGraph(tuples_of(hypernyms.select(["hypernym", "synset"])))
    below = {synset for top in DELICATE for synset in networkx.descendants(kinds, commonest[top])}
    return {word for word, synset in commonest.items() if synset in below}
