"""What a statement's patterns require of the nodes and edges that they match.

Cypher reaches the graph only through patterns, so they bound the part that a statement needs. Only
what is plainly written counts as a requirement; anything else may match everything. To miss a
requirement therefore costs time, but changes no answer.
"""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from kg.graph.user_cypher.tokens import Statement, is_name, unquoted

# The words that can stand before a node. After any other name, a bracket holds an expression.
_BEFORE_NODE = {
    *("MATCH", "MERGE", "ALL", "ANY", "SHORTEST", "PATH", "PATHS", "GROUP", "GROUPS", "WALK"),
    *("TRAIL", "ACYCLIC", "ELEMENT", "ELEMENTS", "BINDINGS", "RELATIONSHIP", "RELATIONSHIPS"),
}
# These match a statement's shape, which has one character for each token: see _shape.
_NODE = re.compile(r"\([nk]?[:{$wi)]")
_NAMES = re.compile(r"[nk]?:([nk](?:(?:\|:?|[:&])[nk])*)(?=[\])*{$w])")
_ARROW_END = re.compile(r"-(>?)([+*]|\{[\dx,]+\})?(?=\()")
_FROM_ZERO = re.compile(r"\*|\{[0x,]")


class NodePattern(NamedTuple):
    variable: str
    labels: set[str]  # it has one of these; any label if there are none
    texts: dict[str, str]  # properties that must equal a text


class EdgePattern(NamedTuple):
    variable: str
    types: set[str]  # as a node's labels
    arrows: str  # the ways that it may point: "<", ">" or both
    most_steps: float
    may_be_empty: bool  # a path of no steps joins any node to itself


class Chain(NamedTuple):
    """Nodes with an edge between each two, or one node."""

    place: int  # of its first token
    end: int  # the place after its last
    nodes: list[NodePattern]
    edges: list[EdgePattern]
    binds: bool  # it is in a MATCH of the statement itself, so later chains see its variables

    @property
    def variables(self) -> list[str]:
        parts: list[NodePattern | EdgePattern] = [*self.nodes, *self.edges]
        return [part.variable for part in parts if part.variable]


def chains(statement: Statement, parameters: Mapping[str, Any]) -> list[Chain]:
    """In their order. Those of CREATE are left out, since they look for nothing."""
    return list(_Reader(statement, parameters).chains())


class _Reader:
    def __init__(self, statement: Statement, parameters: Mapping[str, Any]) -> None:
        self._statement, self._parameters = statement, parameters
        self._partners = statement.partners
        self._shape = "".join(_shape(statement, at) for at in range(len(statement.tokens)))

    def chains(self) -> Iterator[Chain]:
        shape, seen = self._shape, set(self._created())
        for first in range(len(shape)):
            if first in seen or first not in self._partners or not _NODE.match(shape, first):
                continue
            places, edges = self._follow(first)
            seen.update(places)
            if edges or shape[first - 1] not in "nw":
                clause = self._statement.clause_of(first)
                binds = first in self._statement.outer and self._statement.word(clause) == "MATCH"
                equal = self._where_after(first) if binds else {}
                nodes = [self._node(at, equal) for at in places]
                yield Chain(first, self._partner(places[-1]) + 1, nodes, edges, binds)

    def _follow(self, first: int) -> tuple[list[int], list[EdgePattern]]:
        """The places of a chain's nodes, and its edges."""
        places, edges = [first], []
        while step := self._edge_after(places[-1]):
            edges.append(step[0])
            places.append(step[1])
        return places, edges

    def _node(self, at: int, equal: dict[str, dict[str, str]]) -> NodePattern:
        variable = self._variable(at)
        texts = dict(equal.get(variable, {}))
        if opening := re.compile(r"[nk:|&]*\{").match(self._shape, at + 1):
            for entry in self._statement.parts(
                opening.end(), self._partner(opening.end() - 1), ","
            ):
                if re.fullmatch(r"[nk]:[s$]", self._shape[entry]):
                    texts |= self._equality(entry.start, entry.stop - 1)
        return NodePattern(variable, self._names(at), texts)

    def _edge_after(self, node: int) -> tuple[EdgePattern, int] | None:
        """With the place of the next node."""
        start = re.compile(r"(<?)-").match(self._shape, self._partner(node) + 1)
        if not start:
            return None
        bracket = start.end()
        has_bracket = self._shape[bracket : bracket + 1] == "["
        after = self._partner(bracket) + 1 if has_bracket else bracket
        if not (end := _ARROW_END.match(self._shape, after)):
            return None
        inside, quantifier = self._shape[bracket:after], end[2] or ""
        most_steps = math.inf if quantifier or "*" in inside else 1
        if bounded := re.fullmatch(r"\[[nk:|]*\*(?:\d?\.\.)?(\d)\]", inside):
            most_steps = int(self._statement.tokens[bracket + bounded.start(1)])
        from_zero = (
            re.search(r"\*[0x]", inside) or _FROM_ZERO.match(quantifier) or self._is_optional(node)
        )
        variable, types = (self._variable(bracket), self._names(bracket)) if inside else ("", set())
        arrows = start[1] + end[1] or "<>"
        return EdgePattern(variable, types, arrows, most_steps, bool(from_zero)), end.end()

    def _is_optional(self, node: int) -> bool:
        """As those of ((a)-->(b)){0,3} are."""
        return any(
            start < node < end and _FROM_ZERO.match(self._shape, end + 1)
            for start, end in self._partners.items()
            if self._shape[start] == "(" and self._shape[start - 1] != "n"
        )

    def _variable(self, bracket: int) -> str:
        has_one = self._shape[bracket + 1 : bracket + 2] in ("n", "k")
        return unquoted(self._statement.tokens[bracket + 1]) if has_one else ""

    def _names(self, bracket: int) -> set[str]:
        if not (found := _NAMES.match(self._shape, bracket + 1)):
            return set()
        tokens = self._statement.tokens[found.start(1) : found.end(1)]
        return {unquoted(token) for token in tokens if is_name(token)}

    def _where_after(self, node: int) -> dict[str, dict[str, str]]:
        """For each variable, the texts that its MATCH requires by WHERE a.b = 'c' AND ..."""
        statement = self._statement
        where = statement.clause_end(statement.clause_of(node))
        equal: dict[str, dict[str, str]] = {}
        for part in statement.conditions(where) if statement.word(where) == "WHERE" else []:
            if re.fullmatch(r"[nk]\.[nk]=[s$]", self._shape[part]):
                texts = equal.setdefault(unquoted(statement.tokens[part.start]), {})
                texts |= self._equality(part.start + 2, part.stop - 1)
        return equal

    def _equality(self, name: int, value: int) -> dict[str, str]:
        token = self._statement.tokens[value]
        text = self._parameters.get(unquoted(token[1:])) if token[0] == "$" else token[1:-1]
        is_plain = isinstance(text, str) and "\\" not in token
        return {unquoted(self._statement.tokens[name]): str(text)} if is_plain else {}

    def _created(self) -> Iterator[int]:
        for at in self._statement.places("CREATE", "("):
            at += 1
            while at < len(self._shape) and self._shape[at] in "([<->,":
                yield at
                at = self._partner(at) + 1

    def _partner(self, at: int) -> int:
        return max(at, self._partners.get(at, at))


def _shape(statement: Statement, at: int) -> str:
    """n a name, k a word before a node, w WHERE, i IS before a label, s a text, $ a parameter,
    0 zero, 1 another whole number, x some other number. Signs stand for themselves."""
    word = statement.words[at]
    if word in _BEFORE_NODE:
        return "k"
    if word == "IS" and statement.word(at + 1) not in ("NULL", "NOT"):
        return "i"
    if is_name(word):
        return "w" if word == "WHERE" else "n"
    if word[0] in "'\"$":
        return "$" if word[0] == "$" else "s"
    if word.isdecimal():
        return "1" if int(word) else "0"
    return "x" if word[0].isdigit() else word
