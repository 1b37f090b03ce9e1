"""What a language's front end finds in a sentence, and what it must offer."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

ASSERTED, HEDGED, DENIED = "asserted", "hedged", "denied"


class Phrase(NamedTuple):
    """A noun phrase: its characters in the sentence, and its name as a term."""

    start: int
    stop: int
    name: str


class Link(NamedTuple):
    """Two phrases, by index, that fill the first and the second `_` of a pattern."""

    first: int
    second: int
    pattern: str  # generalised: the lemmas on the dependency path
    surface: str  # the paper's pattern, as written and in the sentence's order; empty if too long
    polarity: str


class Analysis(NamedTuple):
    """A question asserts nothing, so it has no links."""

    phrases: list[Phrase]
    links: list[Link]
    abbreviations: list[tuple[str, str]]  # defined here: the short name, and the long one


class Language(Protocol):
    def analyse(self, sentences: Sequence[str]) -> list[Analysis]: ...

    def pattern_key(self, pattern: str) -> str:
        """The same for generalised patterns that differ only in inflection or function words."""

    def read_template(self, template: str) -> list[tuple[str, int]]:
        """The keys of a typed pattern such as "Y is caused by X", each with X's slot, 1 or 2."""

    def term_name(self, typed: str) -> str:
        """The name that `analyse` would give a term that a user types."""

    def is_vague(self, name: str) -> bool:
        """Whether the term says too little to stand in a hypothesis, as "condition" does."""
