"""Pairs of terms that may name one thing, for the user to decide."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations

from kg.base.tables import tuples_of
from kg.documents.parsing.english.lexicon import entry, singular, uses
from kg.documents.parsing.languages import language_of
from kg.documents.terms import kinds, variants
from kg.documents.terms.naming import SEPARATOR, refused
from kg.graph.catalog import Catalog
from kg.records import Merge

Pairs = Iterator[tuple[str, str]]

LONG_WORD = 6  # letters; shorter words that differ in one are seldom a slip
LONG_NAME = 5  # characters, of a Japanese name
_WORD = re.compile(r"[^\s-]+")
_COMPLEMENT = re.compile(r"(.+?) (?:of|in|on|for) (.+)")
_INNER = re.compile(r"(?<=[㐀-鿿ァ-ヶー])[㐀-鿿ァ-ヶー](?=[㐀-鿿ァ-ヶー])")
_MEANINGFUL = "非不無未反脱純総再外内子東西南北"  # 当期純利益 is not 当期利益


def proposals(catalog: Catalog) -> list[Merge]:
    """The surest reasons first, and within each the pairs that would join most sentences."""
    rows = [row for row in catalog.session.run("text/terms").to_pylist() if row["weight"]]
    frequency = {row["name"]: row["frequency"] for row in rows}
    spellings = {row["name"]: (row["spellings"] or "").split(SEPARATOR) for row in rows}
    english = [name for name in frequency if language_of(name) == "english"]
    japanese = frequency.keys() - english
    found = {
        "abbreviation": _abbreviated(english, spellings, frequency),
        "same words": _reordered(english),
        "spelling": _misspelt(english),
        "one character": _one_character_apart(japanese),
        "called so in the text": _called_alike(catalog),
    }
    seen = set(map(frozenset, refused(catalog.session)))
    merges = []
    for reason, pairs in found.items():
        own = []
        for pair in map(frozenset, pairs):
            if len(pair) == 2 and pair not in seen and pair <= frequency.keys():
                seen.add(pair)
                term, synonym = sorted(pair, key=lambda name: (-frequency[name], name))
                own.append(Merge(term, synonym, reason, frequency[term], frequency[synonym]))
        merges += sorted(own, key=lambda m: (-frequency[m.term] * frequency[m.synonym], m))
    return merges


def _is_unknown(word: str) -> bool:
    return word.isalpha() and not any(uses(word)[:4])


def _abbreviated(
    names: list[str], spellings: Mapping[str, list[str]], frequency: Mapping[str, int]
) -> Pairs:
    """`real gdp` and `real gross domestic product`; `e. coli` and either genus that fits it."""
    longer = defaultdict(set)
    for name in names:
        if frequency[name] > 1 and len(words := _WORD.findall(name)) > 2:
            longer["".join(word[0] for word in words)].add(name)
        for spelling in filter(str.isupper, spellings[name]):
            longer[spelling.lower()].add(name)
    for name in names:
        words = name.split()
        for at, word in enumerate(words):
            for long in longer.get(word, ()) if _is_unknown(word) else ():
                yield name, " ".join([*words[:at], long, *words[at + 1 :]])
    for short, longs in variants.species(names):
        yield from ((short, long) for long in longs)


def _reordered(names: list[str]) -> Pairs:
    """The same head with the same other words, as in `growth in exports` and `export growth`."""
    groups = defaultdict(list)
    for name in names:
        match = _COMPLEMENT.fullmatch(name)
        words = _WORD.findall(f"{match[2]} {match[1]}" if match else name)
        groups[*words[-1:], *sorted(map(singular, words[:-1]))].append(name)
    for group in groups.values():
        yield from combinations(group, 2)


def _misspelt(names: list[str]) -> Pairs:
    """A word that no lexicon has, and one that is a letter away from it."""
    groups = defaultdict(set)
    for name in names:
        for match in _WORD.finditer(name):
            if len(word := match[0]) >= LONG_WORD and word.isalpha():
                for rest in {word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))}:
                    groups[name[: match.start()] + rest + name[match.end() :]].add((name, word))
    for group in groups.values():
        for (one, word), (other, other_word) in combinations(group, 2):
            if word[0] == other_word[0] and (_is_unknown(word) or _is_unknown(other_word)):
                yield one, other


def _one_character_apart(names: set[str]) -> Pairs:
    """原材料価格 and 原料価格."""
    for name in names:
        for match in _INNER.finditer(name) if len(name) >= LONG_NAME else ():
            if match[0] not in _MEANINGFUL:
                yield name, name[: match.start()] + name[match.end() :]


def _called_alike(catalog: Catalog) -> Pairs:
    for x, y in tuples_of(catalog.session.run("text/aliases")):
        if not (kinds.is_kind(x, y) or kinds.is_kind(y, x) or any(map(_is_class_word, (x, y)))):
            yield x, y


def _is_class_word(name: str) -> bool:
    """In "a policy called a peg", the policy is no other name. An ailment's lone word often is."""
    return " " not in name and entry(name).kind not in ("", "state", "substance", "body")
