"""The words and brackets of Cypher text. The engines parse it; kg only needs to look at it."""

import re
from collections.abc import Iterator
from functools import cached_property

_TOKEN = re.compile(
    r"""(?P<blank>\s+ | \u180e | //[^\r\n]* | /\*.*?\*/)
      | '(?:[^'\\]|\\.)*' | "(?:[^"\\]|\\.)*" | \$?(?:`[^`]*`)+ | \$?\w+ | .""",
    re.VERBOSE | re.DOTALL,
)
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_CLAUSES = {
    *("MATCH", "OPTIONAL", "WITH", "RETURN", "UNWIND", "CALL", "UNION", "LOAD", "YIELD"),
    *("CREATE", "MERGE", "SET", "REMOVE", "DELETE", "DETACH", "FOREACH"),
    *("WHERE", "ORDER", "SKIP", "OFFSET", "LIMIT"),
}
# After these an expression or a name must follow, so a word such as `limit` is a variable.
_BEFORE_VALUE = {
    *".:,=<>+-/%^([",
    *("AS", "BY", "AND", "OR", "XOR", "NOT", "IN", "DISTINCT", "STARTS", "ENDS", "CONTAINS"),
    *("WITH", "RETURN", "UNWIND", "WHERE", "WHEN", "THEN", "ELSE", "SKIP", "LIMIT"),
}


class Statement:
    """One statement. `text` has no comments or odd spaces, so an engine sees the same tokens."""

    def __init__(self, cypher: str) -> None:
        self.text = _TOKEN.sub(_without_comment, cypher).strip().removesuffix(";").strip()
        self._found = [match for match in _TOKEN.finditer(self.text) if not match["blank"]]
        self.tokens = [match[0] for match in self._found]
        self.words = [token.upper() for token in self.tokens]

    @cached_property
    def partners(self) -> dict[int, int]:
        """For the place of each bracket, the place of the one that closes or opened it."""
        partners: dict[int, int] = {}
        opened: list[int] = []
        for at, token in enumerate(self.tokens):
            if token in _CLOSING:
                opened.append(at)
            elif opened and token == _CLOSING[self.tokens[opened[-1]]]:
                start = opened.pop()
                partners |= {start: at, at: start}
        return partners

    @cached_property
    def outer(self) -> set[int]:
        """The places that no bracket encloses."""
        return set(self._outside_brackets(0, len(self.tokens)))

    @cached_property
    def clauses(self) -> list[int]:
        """The places of the words that begin a clause, or a part of one such as WHERE."""
        found: list[int] = []
        for at, word in enumerate(self.words):
            before = self.word(at - 1)
            is_name = before in _BEFORE_VALUE and (before not in _CLAUSES or at - 1 in found)
            is_name = is_name or self.word(at - 2) in ("STARTS", "ENDS")
            is_name = is_name or self.word(at + 1) in (":", ".")
            is_part_of_merge = (before, self.word(at + 1)) == ("ON", "SET")
            if word in _CLAUSES and not is_name and not is_part_of_merge:
                found.append(at)
        return found

    def clause_of(self, at: int) -> int:
        """The last clause that begins before this place and within the same bracket, or -1."""
        while (at := at - 1) >= 0 and self.tokens[at] not in _CLOSING:
            if at in self.clauses:
                return at
            at = min(at, self.partners.get(at, at))
        return -1

    def enclosing_clause(self, at: int) -> int:
        """As `clause_of`, but looking outside the brackets too."""
        while at >= 0 and self.clause_of(at) < 0:
            at = self.bracket_around(at)
        return self.clause_of(at)

    def clause_end(self, clause: int) -> int:
        for at in self._outside_brackets(clause + 1, len(self.tokens)):
            if at in self.clauses or self.tokens[at] in _CLOSING.values():
                return at
        return len(self.tokens)

    def bracket_around(self, at: int) -> int:
        """The place of the bracket that opens around this place, or -1."""
        return max((start for start, end in self.partners.items() if start < at < end), default=-1)

    def items(self, clause: int) -> list[slice]:
        """Those of a WITH or a RETURN."""
        first = clause + (2 if self.word(clause + 1) == "DISTINCT" else 1)
        return self.parts(first, self.clause_end(clause), ",")

    def conditions(self, clause: int) -> list[slice]:
        """Those of a WHERE, which must all hold."""
        start, stop = clause + 1, self.clause_end(clause)
        words = {self.words[at] for at in self._outside_brackets(start, stop)}
        return (
            [slice(start, stop)]
            if words & {"OR", "XOR", "CASE"}
            else self.parts(start, stop, "AND")
        )

    def offset(self, at: int) -> int:
        """Where a token begins in the text."""
        return self._found[at].start() if at < len(self._found) else len(self.text)

    def written(self, places: slice) -> str:
        return self.text[self.offset(places.start) : self.offset(places.stop)].strip()

    def word(self, at: int) -> str:
        """In capitals; empty outside the statement."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def places(self, *words: str) -> list[int]:
        """Where these words stand in a row, other than as a property's name or a label."""
        return [
            at
            for at in range(len(self.words))
            if tuple(self.words[at : at + len(words)]) == words
            and (self.word(at - 1) not in (".", ":") or self._is_value_in_map(at))
        ]

    def parameters(self) -> list[str]:
        return [unquoted(token[1:]) for token in self.tokens if re.match(r"\$.", token)]

    def parts(self, start: int, stop: int, separator: str) -> list[slice]:
        """The places between the separators that are in no further bracket."""
        cuts = [at for at in self._outside_brackets(start, stop) if self.words[at] == separator]
        return list(map(slice, [start, *(at + 1 for at in cuts)], [*cuts, stop], strict=False))

    def deletions(self) -> set[str]:
        """Which of DELETE and DETACH DELETE it has."""
        return {
            "DETACH DELETE" if self.word(at - 1) == "DETACH" else "DELETE"
            for at in self.places("DELETE")
        }

    def defined_names(self) -> set[str]:
        """The variables that may get a value other than from a pattern: AS x, x IN and x =."""
        return {
            unquoted(token)
            for at, token in enumerate(self.tokens)
            if self.word(at - 1) == "AS" or self.word(at + 1) in ("IN", "=")
        }

    def columns(self) -> list[str]:
        """The columns' names as Neo4j gives them; a * stands for the variables."""
        returns = [at for at in self.clauses if at in self.outer and self.words[at] == "RETURN"]
        names = []
        for part in self.items(returns[-1]) if returns else []:
            if part.stop - part.start == 1 or self.word(part.stop - 2) == "AS":
                names.append(unquoted(self.tokens[part.stop - 1]))
            elif self.partners.get(part.stop - 1) == part.start + 1 and self._projects(part.start):
                names.append(unquoted(self.tokens[part.start]))
            else:
                names.append(self.written(part))
        return names

    def _is_value_in_map(self, at: int) -> bool:
        follows_key = self.word(at - 1) == ":" and self.word(at - 3) in ("{", ",")
        return follows_key and self.word(self.bracket_around(at)) == "{"

    def _projects(self, at: int) -> bool:
        """As in n {.name}."""
        return self.word(at + 1) == "{" and self.word(at) not in ("COUNT", "COLLECT", "EXISTS")

    def _outside_brackets(self, start: int, stop: int) -> Iterator[int]:
        at = start
        while at < stop:
            yield at
            at = max(at, self.partners.get(at, at)) + 1


def split(cypher: str) -> list[str]:
    """The statements that end in a semicolon, and then what follows the last, perhaps nothing."""
    ends = [match.end() for match in _TOKEN.finditer(cypher) if match[0] == ";"]
    return [cypher[start:stop] for start, stop in zip([0, *ends], [*ends, None], strict=True)]


def is_blank(cypher: str) -> bool:
    return all(match["blank"] or match[0] == ";" for match in _TOKEN.finditer(cypher))


def is_complete(cypher: str) -> bool:
    """Whether it ends in a semicolon, with no quote or comment left open."""
    code = [match[0] for match in _TOKEN.finditer(cypher) if not match["blank"]]
    open_comment = ("/", "*") in zip(code, code[1:], strict=False)
    return code[-1:] == [";"] and not open_comment and not {"'", '"', "`"} & {*code}


def is_name(token: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d]\w*|`.*`", token, re.DOTALL))


def unquoted(name: str) -> str:
    return name[1:-1].replace("``", "`") if name.startswith("`") else name


def _without_comment(match: re.Match[str]) -> str:
    is_odd = match["blank"] and match[0].strip(" \t\r\n")
    return " " + "\n" * match[0].count("\n") if is_odd else match[0]
