"""What a language's front end finds in a sentence, and what it must offer."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

ASSERTED, HEDGED, DENIED = "asserted", "hedged", "denied"
CAUSATION, PREVENTION = "causation", "prevention"
UP, DOWN = "up", "down"
ARROWS = {UP: "↑", DOWN: "↓"}
PREVIOUS = "previous"  # "this", "as a result": what the sentence before reports
TOPIC = "topic"  # "the incident", or the effect in "the root cause was X"
SUMMED = "summed"  # "in all, sales rose": a recent event that moves the same way
LIST = "list"  # "can be caused by:": each item that follows
ADVICE = "advice"  # "restart the pump": something to do, and so no cause that a list can name
GAP = " … "  # between the sentences that are quoted for one statement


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


class Event(NamedTuple):
    """A cause or an effect, written as a noun or as a clause.

    "Higher rates" and "rates rise" both have the name `rate` and the change UP.
    """

    start: int  # its characters in the sentence; none, if it is only understood
    stop: int
    name: str  # as a term; empty if nothing here names it
    change: str = ""  # UP, DOWN or empty
    refers: str = ""  # where else in the document it is named: PREVIOUS, TOPIC, SUMMED or LIST
    # Among the events that a line reports, an instruction has ADVICE there.


class Statement(NamedTuple):
    """A sentence's claim that x causes, or prevents, y."""

    relation: str  # causation or prevention
    x: Event
    y: Event
    polarity: str
    score: float  # the chance that the sentence says this
    pattern: str = ""  # between the two sides; kg.text.parses fills these in
    x_slot: int = 1


class Reading(NamedTuple):
    """What one sentence, heading or list item says about causes."""

    statements: list[Statement]
    events: list[Event]  # what it reports, the main event first, for other sentences to refer to


class Analysis(NamedTuple):
    """A question asserts nothing, so it has no links."""

    phrases: list[Phrase]
    links: list[Link]
    abbreviations: list[tuple[str, str]]  # defined here: the short name, and the long one
    reading: Reading = Reading([], [])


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
