"""What a sentence leaves to its document: "this", "the incident", or the list under a heading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg.documents.parsing.analysis import (
    ADVICE,
    DENIED,
    LIST,
    PREVENTION,
    PREVIOUS,
    SUMMED,
    TOPIC,
    Event,
    Reading,
    Statement,
)
from kg.documents.terms.weights import head, is_vague, without_complement
from kg.loaders.sentences import ENDED, ITEM_START, PARAGRAPH_START

LOOK_BACK = 3  # sentences, for "these mutations"
OPENING = 3  # sentences, one of which names the topic of a document that has no title
NEAR_TITLE = 30  # sentences
ONE_TOPIC = 150  # sentences; a longer document, such as a chapter, is about many things
HEADING_LENGTH = 80  # characters
LABEL_WORDS = 3  # at most, in a lead-in that only divides a list
UNMARKED_LEVEL = 7  # of a line that only looks like a heading
FIELD = re.compile(r"\w+: \w+")  # such as "Severity: high"


class Line(NamedTuple):
    """A document's title, or one of its sentences, headings and list items."""

    text: str
    opens: str  # as in kg.loaders.sentences
    reading: Reading


class Placed(NamedTuple):
    """An event, and the number of the line that has its words."""

    line: int
    event: Event


class Resolved(NamedTuple):
    line: int  # where it is said; for a list, the item
    lead: int  # the line whose reading has the statement
    statement: Statement
    x: Placed
    y: Placed


class Context:
    """Line 0 is the title, which may be empty."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._items, self._levels = _structure(lines)
        self._headings = Counter(lines[at].text for at in self._levels)
        self._events: list[list[Placed]] = []
        for at, line in enumerate(lines):
            found = (self._named(at, event) for event in line.reading.events)
            self._events.append([each for each in found if each.event.name])

    def statements(self) -> Iterator[Resolved]:
        """A side that cannot be resolved comes back as it was written, perhaps with no name."""
        for at, line in enumerate(self._lines):
            for each in line.reading.statements:
                x, y = self._named(at, each.x, each.y), self._named(at, each.y, each.x)
                if _is_advice(y):
                    y = Placed(at, each.y)
                if each.x.refers == LIST:
                    for item, cause in self._listed(at, as_cause=True):
                        if each.relation == PREVENTION or not _is_advice(cause):
                            yield Resolved(item, at, each, cause, y)
                elif each.y.refers == LIST:
                    for item, effect in self._listed(at, as_cause=False):
                        if not _is_advice(effect):
                            yield Resolved(item, at, each, x, effect)
                elif x.event.refers != SUMMED:  # else it only sums up what went before
                    yield Resolved(at, at, each, x, y)

    def _named(self, at: int, event: Event, other: Event | None = None) -> Placed:
        """The event that this one stands for, which is never the other side of its statement."""
        if event.refers not in (PREVIOUS, TOPIC, SUMMED) or at == 0:
            return Placed(at, event)
        is_unsaid = event.start == event.stop
        if event.refers == TOPIC and is_unsaid and at > NEAR_TITLE and not self._lines[at].opens:
            candidates = self._previous(at)  # "The main reason was…", within a paragraph
        elif event.refers == TOPIC:
            candidates = self._of_kind(event, range(at)) + self._topic(at)
        elif event.refers == SUMMED:
            candidates = self._moving(at, other.change) if other else []
        elif event.name:
            candidates = self._of_kind(event, range(at - 1, max(at - 1 - LOOK_BACK, -1), -1))
        else:
            candidates = self._said_again(at, event) or self._previous(at)
        for line, found in candidates:
            if other is None or found.name != other.name:
                return Placed(line, found._replace(change=event.change or found.change))
        return Placed(at, event)

    def _of_kind(self, event: Event, lines: range) -> list[Placed]:
        """For "the outage", such events as "payment outage"."""
        if not event.name:
            return []
        return [
            each
            for line in lines
            for each in self._events[line]
            if each.event.name != event.name
            and head(each.event.name) == head(event.name)
            and without_complement(each.event.name).endswith(event.name)
        ]

    def _moving(self, at: int, change: str) -> list[Placed]:
        """The last few events of this section that go that way."""
        found = []
        for line in range(at - 1, max(at - 1 - LOOK_BACK, 0), -1):
            if line in self._levels:
                break
            found += [each for each in _specific(self._events[line]) if each.event.change == change]
        return found

    def _said_again(self, at: int, event: Event) -> list[Placed]:
        """In "This fault causes… This fault also…" both mean the same."""
        words, before = self._lines[at].text[event.start : event.stop].lower(), self._lines[at - 1]
        for each in before.reading.events if " " in words else ():
            if before.text[each.start : each.stop].lower() == words:
                return [self._named(at - 1, each)]
        return []

    def _previous(self, at: int) -> list[Placed]:
        before = at - 1
        if before == 0 or before in self._levels:
            return self._heading(before) or self._topic(at)
        if before in self._items and self._lines[at].opens:
            return []  # it may mean the whole list
        return _specific(self._events[before])[:1]

    def _topic(self, at: int) -> list[Placed]:
        is_long = len(self._lines) > ONE_TOPIC
        if at in self._levels:
            # Where each disease has its "Causes", the heading above them is the topic.
            has_several = is_long or self._headings[self._lines[at].text] > 1
            parent = self._parent(at)
            if parent and (has_several or not _specific(self._events[0])):
                return _specific(self._events[parent][:1])
        elif is_long:
            return [] if self._lines[at].opens else _specific(self._events[at - 1][:1])
        for line in range(min(at, OPENING + 1)):
            events = self._heading(line) if line in self._levels else self._events[line]
            if found := [each for each in _specific(events) if not _is_advice(each)][:1]:
                return found
        return []

    def _heading(self, at: int) -> list[Placed]:
        """One of a single word, such as "Background", only names a part of the document."""
        text = self._lines[at].text
        is_phrase = " " in text or (not text.isascii() and len(text) > 3)
        return _specific(self._events[at][:1]) if is_phrase and at else []

    def _parent(self, at: int) -> int:
        """The heading that this one stands under, or 0."""
        above = (line for line, level in self._levels.items() if level < self._levels[at])
        return max((line for line in above if line < at), default=0)

    def _listed(self, at: int, *, as_cause: bool) -> Iterator[tuple[int, Placed]]:
        for line in self._under(at):
            own = [s for s in self._lines[line].reading.statements if s.polarity != DENIED]
            if any(side.refers == TOPIC for each in own for side in (each.x, each.y)):
                continue  # it says so itself
            events = self._events[line]
            if as_cause and own:  # of "a bad cable, causing resets", the cable
                effects = {each.y.name for each in own}
                events = sorted(events, key=lambda each: each.event.name in effects)
            if events:
                yield line, events[0]

    def _under(self, at: int) -> list[int]:
        """The items of the list that follows, or else the sentence that does."""
        first = at + 1
        while (
            first < len(self._lines)
            and first not in self._items
            and FIELD.fullmatch(self._lines[first].text)
        ):
            first += 1
        if first >= len(self._lines) or first in self._levels:
            return []
        leads_in = at in self._levels and _leads_in(self._lines[first].text)
        if leads_in and not self._goes_on(first, at):
            return []
        items = []
        for line in range(first + 1 if leads_in else first, len(self._lines)):
            if line in self._items:
                items.append(line)
            elif self._lines[line].opens or not items:
                break
        return items if items or leads_in else [first]

    def _goes_on(self, lead_in: int, heading: int) -> bool:
        """Whether a lead-in brings what its heading announces, and not "These can indicate:"."""
        text = self._lines[lead_in].text.lower()
        words = re.findall(r"\w+", self._lines[heading].text.lower())
        is_label = text.count(" ") < LABEL_WORDS
        return is_label or any(word.removesuffix("s") in text for word in words)


def _is_advice(placed: Placed) -> bool:
    """What the reader is told to do may prevent something, but is not said to have happened."""
    return placed.event.refers == ADVICE


def _specific(events: list[Placed]) -> list[Placed]:
    return [each for each in events if not is_vague(each.event.name)]


def _leads_in(text: str) -> bool:
    return text.endswith((":", "："))


def _structure(lines: Sequence[Line]) -> tuple[set[int], dict[int, int]]:
    """The list items, and each heading's level.

    Plain text marks neither. There a short line with no full stop is an item if it follows a
    lead-in or another such item, and else a heading.
    """
    items, levels = set(), {}
    in_bare_list = False
    for at, (text, opens, _) in enumerate(lines):
        is_bare = opens == PARAGRAPH_START and len(text) < HEADING_LENGTH and not ENDED.search(text)
        in_bare_list = is_bare and (in_bare_list or _leads_in(lines[at - 1].text))
        if opens == ITEM_START or (in_bare_list and not _leads_in(text)):
            items.add(at)
        elif opens.startswith("h"):
            levels[at] = int(opens[1:])
        elif is_bare and not _leads_in(text):
            levels[at] = UNMARKED_LEVEL
    return items, levels
