"""A scene: a part of the graph as boxes and lines, with all that the page says about them."""

from dataclasses import dataclass, field, replace
from typing import Any

from kg.graph.values import Edge, Element, Node

Place = list[str]  # as `kg view` takes it: the kind of view, then its arguments


@dataclass
class Action:
    """A button. It stores a decision, goes to a place, or does one and then the other."""

    text: str
    key: str = ""
    decide: list[str] | None = None
    go: Place | None = None
    undo: list[str] | None = None


@dataclass
class Quote:
    claim: str
    parts: list[str]  # of a sentence; every second one is highlighted
    source: str


@dataclass
class Card:
    title: str
    text: str = ""
    score: float | None = None
    state: str = ""  # accepted or rejected
    quotes: list[Quote] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)


@dataclass
class Entry:
    """A link in a list."""

    text: str
    note: str
    go: Place
    state: str = ""
    current: bool = False


@dataclass
class Box:
    id: str
    kind: str  # a label of the graph, or the name of something that is only drawn
    text: str
    note: str = ""
    layer: int = 0
    weight: float | None = None  # from 0 to 1, drawn as a bar
    state: str = ""
    key: str | None = None  # of a node of kg's, which can be expanded
    always_open: bool = False
    go: Place | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    cards: list[Card] = field(default_factory=list)
    x: float = 0  # of the middle
    y: float = 0
    width: float = 0
    height: float = 0
    rows: list[tuple[str, int]] = field(default_factory=list)  # its wrapped text, with font sizes

    @classmethod
    def of(cls, node: Node, layer: int, **more: Any) -> Box:
        key = node.get("kg_key")
        go = None if key is None else place_of(node.label, key, node.get("origin"))
        note = next((str(node[name]) for name in _NOTES if node.get(name)), "")
        note = "" if note == node.caption else note
        box = cls(node.key, node.label, node.caption or node.label, note, layer, key=key, go=go)
        return replace(box, facts=node.facts, **more)


_NOTES = ("id", "english", "japanese", "type", "title", "kind")


@dataclass
class Line:
    start: str
    end: str
    kind: str
    text: str = ""
    weight: float | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    cards: list[Card] = field(default_factory=list)
    others: list[Line] = field(default_factory=list)  # between the same two boxes
    run: float = 0  # the level stretch that bears the label: at the end, or if negative the start

    @classmethod
    def of(cls, start: Box, edge: Element, end: Box, **more: Any) -> Line:
        weight = edge.get("probability", edge.get("score"))
        weight = min(max(weight, 0), 1) if isinstance(weight, float) else None
        kind, text = (edge.label, edge.caption) if isinstance(edge, Edge) else ("HAS_SENSE", "")
        text += f" ({edge['excluded']})" if edge.get("excluded") else ""
        return replace(cls(start.id, end.id, kind, text, weight, edge.facts), **more)

    @property
    def label(self) -> str:
        return f"{self.text} +{len(self.others)}".strip() if self.others else self.text


@dataclass
class Scene:
    title: str
    subtitle: str = ""
    boxes: dict[str, Box] = field(default_factory=dict)
    lines: dict[frozenset[str], Line] = field(default_factory=dict)
    headings: dict[int, str] = field(default_factory=dict)  # of layers
    focus: str | None = None  # the box that is selected at first
    left_out: list[str] = field(default_factory=list)
    lists: dict[str, list[Entry]] = field(default_factory=dict)
    table: list[list[str]] = field(default_factory=list)  # an answer with no nodes, header first

    def add(self, box: Box) -> Box:
        """Gives the box that the scene has under that id, which may be an earlier one."""
        return self.boxes.setdefault(box.id, box)

    def join(self, line: Line) -> None:
        """Two boxes have at most one line, which carries any further edges between them."""
        ends = frozenset((line.start, line.end))
        first = self.lines.setdefault(ends, line)
        known = [(each.start, each.kind, each.facts) for each in (first, *first.others)]
        if (line.start, line.kind, line.facts) in known:
            return
        if line.kind == "SEED" and first.kind != "SEED" and line.start != first.start:
            # What is stated sets the line's direction.
            self.lines[ends] = replace(line, others=[replace(first, others=[]), *first.others])
        else:
            first.others.append(line)

    def leave_out(self, count: int, what: str) -> None:
        """`what` is a phrase with {s} where its plural needs one."""
        if count > 0:
            self.left_out.append(counted(count, what))


def place_of(label: str, key: str, origin: str | None) -> Place:
    """A node's own view."""
    return ["column", origin, key] if label == "Column" and origin else ["node", label, key]


def joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def counted(count: int, what: str) -> str:
    return f"{count:,} {what.replace('{s}', 's' * (count != 1))}"


def around(at: int, total: int, size: int = 60) -> range:
    """The part of a long list that is shown with its item `at`."""
    start = max(0, min(at - size // 3, total - size))
    return range(start, min(total, start + size))
