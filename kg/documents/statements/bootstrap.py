"""De Saeger's bootstrapping: from a few seed patterns, the patterns that share their pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

Pair = tuple[str, str]

ANY = 0  # the class of every term
MIN_SHARED = 3
MIN_SHARE = 0.25
MAX_LEARNED = 0.6
FROM_EXAMPLES = 0.8
_CONTENT = re.compile(
    r"\b(?!(?:be|is|are|was|and|or|of|in|on|at|to|as|by|for|from|with|have|has|such)\b)[a-z]+"
    r"|[ァ-ヿ㐀-鿿]"
)


class Pattern(NamedTuple):
    pattern: str
    x_slot: int
    x_class: int
    y_class: int
    score: float
    learned: bool = False


class Corpus:
    """The distinct pairs of each pattern, and the classes of their terms.

    Clustering is slow, so `find_classes` is called only once a pattern depends on them.
    """

    def __init__(
        self,
        mentions: Iterable[tuple[str, str, str]],
        find_classes: Callable[[], Mapping[str, Sequence[int]]],
    ) -> None:
        self._classes = cache(find_classes)
        self._pairs: defaultdict[str, list[Pair]] = defaultdict(list)
        self._patterns: defaultdict[Pair, list[str]] = defaultdict(list)
        for a, pattern, b in mentions:
            self._pairs[pattern].append((a, b))
            self._patterns[a, b].append(pattern)

    def pairs(self, pattern: str, x_slot: int) -> list[Pair]:
        pairs = self._pairs.get(pattern, [])
        return pairs if x_slot == 1 else [(b, a) for a, b in pairs]

    def class_pairs(self, pair: Pair) -> list[tuple[int, int]]:
        x_classes, y_classes = (self._classes().get(term, ()) for term in pair)
        return list(product(x_classes, y_classes))

    def sharing(self, pairs: Iterable[Pair]) -> Counter[tuple[str, int]]:
        """How many of the pairs each pattern has, by the slot of x."""
        return Counter(
            (pattern, x_slot)
            for x, y in pairs
            for x_slot, pair in ((1, (x, y)), (2, (y, x)))
            for pattern in self._patterns.get(pair, ())
        )


def from_examples(corpus: Corpus, examples: Iterable[Pair], taken: set[str]) -> list[Pattern]:
    """The seed patterns of example pairs: those with a content word that join the most."""
    shared = {
        slotted: count
        for slotted, count in corpus.sharing(examples).items()
        if slotted[0] not in taken and _CONTENT.search(slotted[0])
    }
    most = max(shared.values(), default=0)
    return [
        Pattern(pattern, x_slot, ANY, ANY, FROM_EXAMPLES, learned=True)
        for (pattern, x_slot), count in sorted(shared.items())
        if count >= max(most / 3, 2 if most > 3 else 1)
        and count > shared.get((pattern, 3 - x_slot), 0)
    ]


def learn(corpus: Corpus, known: set[Pair], rivals: set[Pair], taken: set[str]) -> list[Pattern]:
    """Class-dependent patterns of which a good share of pairs are known.

    Cleaning drops those that also run backwards, or that share pairs with another relation.
    """
    return [
        found
        for (pattern, x_slot), shared in sorted(corpus.sharing(known).items())
        if shared >= MIN_SHARED and pattern not in taken and _CONTENT.search(pattern)
        for found in _by_class(corpus, pattern, x_slot, known, rivals)
    ]


def _by_class(
    corpus: Corpus, pattern: str, x_slot: int, known: set[Pair], rivals: set[Pair]
) -> Iterator[Pattern]:
    """The pattern for any terms if it is good enough so, else for each pair of classes that is."""
    pairs = corpus.pairs(pattern, x_slot)
    if score := _score(pairs, known, rivals):
        yield Pattern(pattern, x_slot, ANY, ANY, score, learned=True)
    elif _are_varied([pair for pair in pairs if pair in known]):  # else no part of them is
        groups: defaultdict[tuple[int, int], list[Pair]] = defaultdict(list)
        for pair in pairs:
            for classes in corpus.class_pairs(pair):
                groups[classes].append(pair)
        for classes, group in sorted(groups.items()):
            if score := _score(group, known, rivals):
                yield Pattern(pattern, x_slot, *classes, score, learned=True)


def _score(pairs: Sequence[Pair], known: set[Pair], rivals: set[Pair]) -> float:
    """That of a pattern with these pairs, or 0 if it is not good enough."""
    shared = [pair for pair in pairs if pair in known]
    against = sum(pair in rivals or pair[::-1] in known for pair in pairs)
    share = len(shared) / (len(pairs) + MIN_SHARED)
    if _are_varied(shared) and share >= MIN_SHARE and 5 * against < len(shared):
        return round(min(share, MAX_LEARNED), 3)
    return 0.0


def _are_varied(pairs: Sequence[Pair]) -> bool:
    """One sentence with a list shares many pairs, but they have one term in common."""
    return min(len({x for x, _ in pairs}), len({y for _, y in pairs})) >= MIN_SHARED
