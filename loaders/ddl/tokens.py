"""The tokens of a SQL statement, and ways to take a run of them apart."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

WORD = r"[^\x00-\x22\x25-\x2f\x3a-\x3f\x5b-\x5e`\x7b-\x7f\s]"  # letters, digits and _ $ # @
WORD_START = re.compile(WORD)
ANGLED_TYPES = ("STRUCT", "MAP", "ARRAY", "ROW", "TUPLE", "UNIONTYPE", "VECTOR", "FROZEN")
NAME_SEPARATORS = (".", "/", ":")  # Db2 for i writes library/table, and Informix database:table


class SqlError(Exception):
    """A fault at an offset in the script."""

    def __init__(self, offset: int, problem: str) -> None:
        super().__init__(problem)
        self.offset = offset


class Bare(str):
    """A name that was written without quotes."""


@dataclass(slots=True)
class Token:
    """A word, a quoted name, a string, a symbol, or a group in parentheses."""

    key: str  # a word in upper case, a symbol, or " for a name, ' for a string, ( for a group
    text: str  # without quotes and escapes
    start: int
    end: int
    opens_line: bool
    is_path: bool = False  # Hive and BigQuery put a whole dotted name in one pair of backticks
    children: Sequence[Token] = ()
    note: str = ""  # the comment that ends the token's line

    @property
    def is_bare(self) -> bool:
        return self.key not in "\"'"

    @property
    def name(self) -> str:
        return Bare(self.text) if self.is_bare else self.text

    @property
    def is_name(self) -> bool:
        # SQLite takes a string as a name, and writes its own tables that way.
        return bool(self.text) and (self.key in "\"'" or bool(WORD_START.match(self.key)))


Tokens = Sequence[Token]


def keywords(text: str) -> frozenset[str]:
    return frozenset(text.split())


def key_at(tokens: Tokens, index: int) -> str:
    return tokens[index].key if 0 <= index < len(tokens) else ""


def find(tokens: Tokens, *keys: str) -> int | None:
    """The index just past the first run of tokens with these keys."""
    for index, token in enumerate(tokens):
        if token.key == keys[0] and all(key_at(tokens, index + n) == k for n, k in enumerate(keys)):
            return index + len(keys)
    return None


def without(tokens: Tokens, *phrases: str) -> Tokens:
    """The tokens after these optional phrases, each tried in turn at the front. ? is any token."""
    for keys in map(str.split, phrases):
        if all(key in ("?", key_at(tokens, at)) for at, key in enumerate(keys)):
            tokens = tokens[len(keys) :]
    return tokens


def split(tokens: Tokens, before: Collection[str] = ()) -> list[Tokens]:
    """The parts between commas. A new part also starts at each of the keys in `before`."""
    parts: list[list[Token]] = [[]]
    opened: list[Token] = []  # the commas in ARRAY[1, 2] and STRUCT<a INT, b INT> separate nothing
    previous = ""
    for token in tokens:
        in_angles = key_at(opened[-1:], 0) == "<"
        if token.key == "[" or (token.key == "<" and (in_angles or previous in ANGLED_TYPES)):
            opened.append(token)
        elif opened and opened[-1].key + token.key in ("[]", "<>"):
            opened.pop()
        if token.key == "," and not opened:
            parts.append([])
        elif token.key in before:
            parts.append([token])
        else:
            parts[-1].append(token)
        previous = token.key
    if opened:
        raise SqlError(opened[0].start, f"this {opened[0].key} is never closed; close it.")
    return [part for part in parts if part]


def qualified_name(tokens: Tokens) -> tuple[list[str], Tokens]:
    """The parts of the dotted name at the front, if there is one, and the tokens after it."""
    parts: list[str] = []
    index = 0
    while index < len(tokens) and tokens[index].is_name:
        token, text = tokens[index], tokens[index].name
        index += 1
        while key_at(tokens, index) == "-" and _touches_both_neighbours(tokens, index):
            text = f"{text}-{tokens[index + 1].text}"  # BigQuery's my-project
            index += 2
        parts += text.split(".") if token.is_path and all(text.split(".")) else [text]
        if key_at(tokens, index) not in NAME_SEPARATORS:
            break
        index += 1
        if key_at(tokens, index) == ".":  # database..table
            parts.append("")
            index += 1
    return parts, tokens[index:]


def _touches_both_neighbours(tokens: Tokens, index: int) -> bool:
    before, token, *after = tokens[index - 1 : index + 2]
    return bool(after) and before.end == token.start and token.end == after[0].start


def names_in(group: Token) -> list[str]:
    """The columns that a list such as (a ASC, b(10)) or Cassandra's ((a, b), c) names."""
    firsts = (part[0] for part in split(group.children))
    lists = (split(first.children) if first.key == "(" else [[first]] for first in firsts)
    return [part[0].text for parts in lists for part in parts]
