"""Checks on a user's own Cypher.

The engine's read-only mode stops changes to the graph, but still reads and writes any file. So a
read-only query must also be free of the clauses and procedures that reach outside the graph.
"""

import re
from collections.abc import Mapping
from itertools import accumulate, takewhile
from typing import Any

from kg.errors import QueryError

MAX_DEPTH = 100  # the engine's parser recurses, and would crash
_NESTING = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
_TOKEN = re.compile(
    r"""(?P<blank>\s+ | //[^\r\n]* | /\*.*?\*/)
      | '(?:[^'\\]|\\.)*' | "(?:[^"\\]|\\.)*" | (?:`[^`]*`)+ | \$?\w+ | .""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_READING = {"MATCH", "OPTIONAL", "UNWIND", "WITH", "RETURN", "CALL"}
_PROCEDURES = {"SHOW_TABLES", "TABLE_INFO", "SHOW_CONNECTION", "SHOW_FUNCTIONS", "DB_VERSION"}
_PROCEDURES |= {"DB.LABELS", "DB.RELATIONSHIPTYPES", "DB.PROPERTYKEYS", "DB.SCHEMA.VISUALIZATION"}
_RESERVED_LABELS = {"Table", "Column"}
_ALIAS = "__kg"  # added to a parameter of a reserved name, which cannot be quoted


def split(cypher: str) -> list[str]:
    """The statements that end in a semicolon, and then what follows the last, perhaps nothing."""
    ends = [match.end() for match in _TOKEN.finditer(cypher) if match[0] == ";"]
    return [cypher[start:stop] for start, stop in zip([0, *ends], [*ends, None], strict=True)]


def is_blank(cypher: str) -> bool:
    return all(_is_space(match) or match[0] == ";" for match in _TOKEN.finditer(cypher))


def is_complete(cypher: str) -> bool:
    """Whether it ends in a semicolon, with no quote or comment left open."""
    code = _code(cypher)
    return code.rstrip().endswith(";") and not re.search(r"['\"`]|/\*", code)


def checked(cypher: str, *, write: bool) -> list[str]:
    """The statements as the engine will get them: without comments, and with `Table` quoted."""
    statements = [each for each in split(cypher) if not is_blank(each)]
    if not statements:
        raise QueryError("The query is empty; try MATCH (s:Source) RETURN s.name.")
    if len(statements) > 1 and not write:
        raise QueryError("The query holds several statements; run them one at a time.")
    return [_checked(each, write) for each in statements]


def _checked(statement: str, write: bool) -> str:
    pieces: list[str] = []
    tokens: list[str] = []
    for match in _TOKEN.finditer(statement):
        token = match[0]
        if _is_space(match) or token == ";":
            pieces.append(" ")
            continue
        is_label = token in _RESERVED_LABELS and tokens[-1:] in ([":"], ["|"])
        is_parameter = token.lower() in ("$table", "$column")
        pieces.append(f"`{token}`" if is_label else token + _ALIAS * is_parameter)
        tokens.append(token.upper())
    steps = (_NESTING.get(token, 0) for token in tokens)
    if max(accumulate(steps)) > MAX_DEPTH:
        raise QueryError(f"The query's brackets are nested more than {MAX_DEPTH} deep; flatten it.")
    if not write:
        _check_reading(tokens)
    elif tokens[0] in ("BEGIN", "COMMIT", "ROLLBACK"):
        raise QueryError(f"Leave out {tokens[0]}; a query's changes take effect together anyway.")
    return "".join(pieces).strip()


def _is_space(match: re.Match[str]) -> bool:
    """The engine must split words where this module does, so odd spaces are made plain."""
    return bool(match["blank"]) or match[0].isspace() or match[0] == "\u180e"


def _code(cypher: str) -> str:
    """Without comments, and with a 0 for each quoted text."""

    def plain(match: re.Match[str]) -> str:
        quoted = len(match[0]) > 1 and match[0][0] in "'\"`"
        return " " if match["blank"] else " 0 " if quoted else match[0]

    return _TOKEN.sub(plain, cypher)


def used(cypher: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The statement's parameters. The engine would run it without one, and answer wrongly."""
    found = re.findall(r"(?<!\w)\$(\w+)", _code(cypher))
    names = {name: name.removesuffix(_ALIAS) for name in found}
    if missing := [name for name in names.values() if name not in given]:
        raise QueryError(f"The query needs ${missing[0]}; give it with --param {missing[0]}=VALUE.")
    return {alias: given[name] for alias, name in names.items()}


def check_escapes(cypher: str) -> None:
    """Neo4j expands these before it splits words, so they could spell a clause or end a string."""
    if re.search(r"\\u", cypher, re.IGNORECASE):
        raise QueryError("A read-only query cannot hold a \\u escape; type the character itself.")


def needs_write(clause: str) -> QueryError:
    return QueryError(f"{clause} is not allowed in a read-only query; add --write if you mean it.")


def _check_reading(tokens: list[str]) -> None:
    first = next((t for t in tokens if t not in ("EXPLAIN", "PROFILE", "LOGICAL")), "")
    if first in {"CREATE", "MERGE", "COPY", "LOAD", "DROP", "ALTER", "EXPORT", "IMPORT", "ATTACH"}:
        raise needs_write(first)
    if first not in _READING:
        raise QueryError(f"A read-only query cannot start with {first}; start it with MATCH.")
    for at, token in enumerate(tokens):
        after, then, *_ = *tokens[at + 1 : at + 3], "", ""
        word = re.sub(r"^\d+(E\d+)?", "", token)  # a clause can follow a number with no space
        if word == "LOAD" and after in ("FROM", "WITH", "CSV"):
            raise needs_write("LOAD")
        names_a_procedure = after[:1] not in ",:(){}]=<>.+-*/" and (after != "AS" or then == "(")
        if word == "CALL" and names_a_procedure:
            name = "".join(takewhile(lambda part: part != "(", tokens[at + 1 : at + 9]))
            if name not in _PROCEDURES:
                raise needs_write(f"CALL {after.lower()}")
