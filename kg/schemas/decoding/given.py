"""Meanings that the user gave, in a glossary or as pins, and where in the names they hold."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from kg.base.names import Name, Token


class Given(NamedTuple):
    token: str  # see names.key
    english: str
    japanese: str = ""
    synset: str = ""
    table: str = ""  # empty: in any table
    column: str = ""
    is_pin: bool = False

    @property
    def meaning(self) -> str:
        """The word that stands in for it in the vocabulary; empty if it gives only a sense."""
        return self.english.lower() or self.japanese

    @property
    def precedence(self) -> tuple[bool, bool, bool, int]:
        """Of two tokens that overlap, the narrower pin holds, and then the longer token."""
        return bool(self.column), bool(self.table), self.is_pin, len(self.token)


class Span(NamedTuple):
    """Letters of a name, counted without its separators: NO is (4, 6) in CUST_NO."""

    start: int
    stop: int


class InForce:
    """Which entry holds for a token of a name, or -1. A later one overrides an earlier."""

    def __init__(self, given: Sequence[Given], names: Sequence[Name], worded: bool = False) -> None:
        """With `worded`, the entries that give only a sense are passed over."""
        self._given, self._names = given, names
        self.by_token: dict[str, list[int]] = {}
        for index, each in enumerate(given):
            if each.meaning or not worded:
                self.by_token.setdefault(each.token, []).append(index)

    def __call__(self, token: str, at: int) -> int:
        name = self._names[at]
        for index in reversed(self.by_token.get(token, [])):
            each = self._given[index]
            table = ("", self._names[name.table].text.casefold())
            column = ("", "" if name.table == at else name.text.casefold())
            if each.table.casefold() in table and each.column.casefold() in column:
                return index
        return -1


class _Occurrence(NamedTuple):
    name: int
    span: Span
    entry: int
    harm: int  # of cutting the name there: 0 between tokens, 1 inside a guess, 2 inside a word


def held_spans(
    given: Sequence[Given],
    names: Sequence[Name],
    tokens: Sequence[Sequence[Token]],
    spelt_out: Collection[str],
) -> list[list[Span]]:
    """The spans of each name that must be one token with its given meaning, in order.

    `tokens` are the names as read with nothing given. An entry holds wherever it covers whole
    tokens, so ID leaves WIDTH alone. A pin that covers none holds where it does the least harm.
    """
    found = list(_occurrences(given, names, tokens, spelt_out))

    def place(each: _Occurrence) -> tuple[int, int]:
        return each.entry, each.name if given[each.entry].column else -1

    least: dict[tuple[int, int], int] = defaultdict(lambda: 2)
    for each in found:
        least[place(each)] = min(least[place(each)], each.harm)
    held: list[list[Span]] = [[] for _ in names]
    for each in sorted(found, key=lambda each: given[each.entry].precedence, reverse=True):
        start, stop = each.span
        is_free = all(stop <= other.start or other.stop <= start for other in held[each.name])
        if is_free and each.harm == least[place(each)]:
            held[each.name].append(each.span)
    return [sorted(spans) for spans in held]


def recut(tokens: Sequence[Token], held: Sequence[Span]) -> Iterator[tuple[Token, bool]]:
    """The tokens, cut and joined so that each span is one of them; and which those are."""
    letters = "".join(token.word for token in tokens)
    # Folding may change a token's length, so each letter is kept within its token's own text.
    starts = [min(t.start + at, t.stop - 1) for t in tokens for at in range(len(t.word))]
    stops = [
        t.stop if at == len(t.word) else min(t.start + at, t.stop)
        for t in tokens
        for at in range(1, len(t.word) + 1)
    ]
    cuts = {cut for cut in _boundaries(tokens) if not any(a < cut < b for a, b in held)}
    for start, stop in pairwise(sorted(cuts.union(*held))):
        yield Token(letters[start:stop], starts[start], stops[stop - 1]), (start, stop) in held


def are_tokens(spans: Sequence[Span], tokens: Sequence[Token]) -> bool:
    return set(spans) <= set(pairwise(_boundaries(tokens)))


def _boundaries(tokens: Sequence[Token]) -> list[int]:
    return list(accumulate((len(token.word) for token in tokens), initial=0))


def _occurrences(
    given: Sequence[Given],
    names: Sequence[Name],
    tokens: Sequence[Sequence[Token]],
    spelt_out: Collection[str],
) -> Iterator[_Occurrence]:
    in_force = InForce(given, names)
    pinned = sorted({each.token for each in given if each.is_pin})
    for at, own in enumerate(tokens):
        letters, boundaries = "".join(token.word for token in own), _boundaries(own)
        harm = [0]
        for token in own:
            harm += [2 if token.word in spelt_out else 1] * (len(token.word) - 1) + [0]
        spans = set(combinations(boundaries, 2))
        for word in filter(letters.__contains__, pinned):
            starts = (start for start in range(len(letters)) if letters.startswith(word, start))
            spans.update((start, start + len(word)) for start in starts)
        for start, stop in sorted(spans):
            entry, worst = in_force(letters[start:stop], at), max(harm[start], harm[stop])
            if entry >= 0 and (given[entry].is_pin or not worst):
                yield _Occurrence(at, Span(start, stop), entry, worst)
