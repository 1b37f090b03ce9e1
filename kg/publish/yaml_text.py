"""Adding to a YAML file by changing its text in place, so that all the rest keeps its bytes."""

import re

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

Position = tuple[int, int]  # a line and a column, from 0
_LINES = re.compile("[^\r\n\x85\u2028\u2029]*(?:\r\n|[\r\n\x85\u2028\u2029])")  # as YAML counts


class Document:
    def __init__(self, text: str) -> None:
        self._mark = "\ufeff" if text.startswith("\ufeff") else ""
        self._newline = "\r\n" if "\r\n" in text else "\n"
        text = text.removeprefix(self._mark)
        if text and not text.endswith("\n"):
            text += self._newline
        self._lines: list[str] = [*_LINES.findall(text), ""]
        self._changes: list[tuple[Position, Position, str]] = []
        self.root: Node | None = yaml.compose(text, yaml.CSafeLoader)

    def after(self, node: Node) -> str:
        """The rest of the line on which the node ends."""
        line, column = _end(node)
        return self._lines[line][column:].rstrip()

    def replace(self, node: Node, text: str, following: int = 0) -> None:
        """Put the text in the place of the node and of so many `following` characters."""
        line, column = _end(node)
        self._changes.append((start(node), (line, column + following), text))

    def insert(self, position: Position, text: str) -> None:
        self._changes.append((position, position, text))

    def append(self, block: Node, lines: list[str], indent: int) -> None:
        """At the end of a block, before the comments and blank lines that lead to the next."""
        line = _end(block)[0]
        while re.match(rf" {{0,{start(block)[1]}}}#|\s*$", self._lines[line - 1]):
            line -= 1
        self.insert((line, 0), indented(lines, indent))

    def extend(self, entry: MappingNode, key: str, items: list[str]) -> None:
        """Add to the list under a key, unless it is written in brackets or shared by an alias."""
        own, indent = field(entry, key), start(entry)[1] + 2
        if not items or entry.flow_style or (own is None and field(entry, "<<")):
            return
        if own is None:
            self.append(entry, [f"{key}:", *(f"  {line}" for line in items)], indent - 2)
        elif not self.is_plain(own):
            return
        elif is_blank(own):
            self.replace(own, "")
            self.insert((_end(own)[0] + 1, 0), indented(items, indent))
        elif isinstance(own, SequenceNode) and not own.flow_style:
            self.append(own, items, start(own)[1])

    def is_plain(self, node: Node) -> bool:
        """Whether it has neither a tag nor an anchor, by which it may stand in other places."""
        line, column = start(node)
        return not self._lines[line][column:].startswith(("&", "!"))

    def text(self) -> str:
        offsets = [0]
        for line in self._lines:
            offsets.append(offsets[-1] + len(line))
        old, parts, done = "".join(self._lines), [self._mark], 0
        for first, last, new in sorted(self._changes, key=lambda change: change[0]):
            parts += [old[done : offsets[first[0]] + first[1]], new.replace("\n", self._newline)]
            done = offsets[last[0]] + last[1]
        return "".join(parts) + old[done:]


def field(entry: Node | None, key: str) -> Node | None:
    pairs = entry.value if isinstance(entry, MappingNode) else ()
    return next((value for name, value in reversed(pairs) if name.value == key), None)


def scalar(entry: Node | None, key: str) -> str:
    value = field(entry, key)
    return value.value if isinstance(value, ScalarNode) and not is_blank(value) else ""


def entries(parent: Node | None, key: str) -> list[MappingNode]:
    listed = field(parent, key)
    items = listed.value if isinstance(listed, SequenceNode) else ()
    return [item for item in items if isinstance(item, MappingNode)]


def is_blank(node: Node) -> bool:
    return not node.value or node.tag.endswith(":null")


def indented(lines: list[str], indent: int) -> str:
    return "".join(f"{' ' * indent}{line}\n" for line in lines)


def start(node: Node) -> Position:
    return node.start_mark.line, node.start_mark.column


def _end(node: Node) -> Position:
    return node.end_mark.line, node.end_mark.column
