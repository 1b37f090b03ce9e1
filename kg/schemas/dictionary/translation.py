"""The pieces of a name in the other language: set phrases, and the words between them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kg.schemas.senses.analysis import Option

LONGEST_PHRASE = 4
# How often each kind of wording suits its sense, roughly. That of `dictionary` is its own share.
SURENESS = {"own": 1.0, "given": 1.0, "listed": 0.9, "phrase": 0.9, "grammar": 0.8, "kept": 0.0}


class Word(NamedTuple):
    """A token, or one of the words that it is short for."""

    english: str
    option: Option
    token: int  # its position in the name


class Part(NamedTuple):
    """A piece of a definition."""

    text: str
    basis: str  # a key of SURENESS, or `dictionary`
    sureness: float  # that the wording suits the sense, if its tokens were read rightly
    tokens: tuple[int, ...]


class Piece(NamedTuple):
    """A word or a set phrase, with its translation."""

    words: tuple[Word, ...]
    part: Part

    @property
    def english(self) -> str:
        return " ".join(word.english for word in self.words)

    @property
    def japanese(self) -> str:
        return "".join(word.option.reading.japanese for word in self.words)


def part(text: str, basis: str, words: Sequence[Word], sureness: float | None = None) -> Part:
    tokens = tuple(dict.fromkeys(word.token for word in words))
    return Part(text, basis, SURENESS[basis] if sureness is None else sureness, tokens)


def runs(words: Sequence[Word]) -> Iterator[tuple[Word, ...]]:
    """Where a set phrase might stand."""
    for size in range(2, LONGEST_PHRASE + 1):
        yield from (tuple(words[at : at + size]) for at in range(len(words) - size + 1))


def pieces(
    words: Sequence[Word],
    phrase: Callable[[tuple[Word, ...]], Part | None],
    single: Callable[[Word], Part],
) -> list[Piece]:
    """The longest set phrases, from the left, and each other word by itself."""
    found, at = [], 0
    while at < len(words):
        sizes = range(min(LONGEST_PHRASE, len(words) - at), 1, -1)
        tried = (tuple(words[at : at + size]) for size in sizes)
        piece = next((Piece(run, said) for run in tried if (said := phrase(run))), None)
        found.append(piece or Piece((words[at],), single(words[at])))
        at += len(found[-1].words)
    return found
