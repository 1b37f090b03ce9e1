"""What the decoder makes of a schema's names, and changing that afterwards."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from kg.base.arrays import Floats, Ints, offsets_of
from kg.base.names import Token
from kg.lexicon.words.readings import Style
from kg.lexicon.words.vocabulary import Vocabulary
from kg.records import Convention

Row = Mapping[str, Any]  # of the vocabulary


class Read(NamedTuple):
    """A token under its likeliest reading."""

    at: int  # counting through all names
    letters: str
    word: int
    row: Row
    style: int
    probability: float

    @property
    def is_given(self) -> bool:
        return self.style == Style.GIVEN


class Rewording(NamedTuple):
    word: int  # the word that it is based on, or -1
    changes: tuple[tuple[str, str], ...] = ()  # to the fields of that word's row
    probability: float = 0.0  # if it is another word: the token then has no other reading


class Decoded(NamedTuple):
    """The tokens of each name, in the order in which they are read.

    A token's readings are consecutive, likeliest first.
    """

    tokens: list[list[Token]]
    words: Vocabulary
    token: Ints  # of each reading, counting through all names
    word: Ints
    style: Ints
    given: Ints  # the index of the glossary entry or pin behind it, or -1
    probability: Floats  # that the name has this token with this reading
    conventions: Sequence[Convention] = ()

    @property
    def best(self) -> Ints:
        """Each token's likeliest reading."""
        return np.flatnonzero(np.diff(self.token, prepend=-1))

    def read(self) -> Iterator[list[Read]]:
        """Each name, as it is likeliest read."""
        best = self.best
        used = np.unique(self.word[best])
        table = self.words.table.select(["text", "english", "kind", "language"])
        rows = dict(zip(used.tolist(), table.take(used).to_pylist(), strict=True))
        word, style = self.word[best].tolist(), self.style[best].tolist()
        probability = self.probability[best].tolist()
        for first, tokens in zip(offsets_of(map(len, self.tokens)).tolist(), self.tokens):  # noqa: B905
            yield [
                Read(at, token.word, word[at], rows[word[at]], style[at], probability[at])
                for at, token in enumerate(tokens, first)
            ]

    def reworded(self, tokens: Mapping[int, Rewording]) -> Decoded:
        if not tokens:
            return self
        new = list(dict.fromkeys(each[:2] for each in tokens.values() if each.changes))
        based_on = self.words.table.take([max(word, 0) for word, _ in new] or [0]).to_pylist()
        rows = [
            (row if word >= 0 else {}) | dict(changes)
            for (word, changes), row in zip(new, based_on, strict=False)
        ]
        number = {each: at for at, each in enumerate(new, len(self.words))}
        best, word, style = self.best, self.word.copy(), self.style.copy()
        probability = self.probability.copy()
        for token, each in tokens.items():
            word[best[token]] = number.get(each[:2], each.word)
            if each.probability:
                style[best[token]], probability[best[token]] = Style.LISTED, each.probability
        kept = ~np.isin(self.token, [token for token, each in tokens.items() if each.probability])
        kept[best] = True
        words = self.words.extended(rows, self.words.prior[[word for word, _ in new]])
        return self._replace(words=words, word=word, style=style, probability=probability)._take(
            np.flatnonzero(kept)
        )

    def with_first_last(self, names: Sequence[int]) -> Decoded:
        """With the first token of these names moved to their end."""
        offsets, tokens = offsets_of(map(len, self.tokens)), list(self.tokens)
        moved = np.arange(offsets[-1])
        for name in names:
            tokens[name] = tokens[name][1:] + tokens[name][:1]
            moved[offsets[name] : offsets[name + 1]] -= 1
            moved[offsets[name]] = offsets[name + 1] - 1
        token = moved[self.token]
        return self._replace(tokens=tokens, token=token)._take(np.argsort(token, kind="stable"))

    def _take(self, rows: Ints) -> Decoded:
        columns = ("token", "word", "style", "given", "probability")
        return self._replace(**{name: getattr(self, name)[rows] for name in columns})
