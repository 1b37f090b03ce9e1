"""Checks on a user's Cypher, before an engine sees it.

An engine's read-only mode stops changes to the graph, but may still read any file. So a read-only
query must also be free of the clauses and procedures that reach outside the graph.
"""

import re
from collections.abc import Mapping
from itertools import accumulate, takewhile
from typing import Any

from kg.errors import QueryError, check_text
from kg.graph.user_cypher.tokens import Statement, is_blank, is_name, split, unquoted

MAX_DEPTH = 100  # the engines' parsers recurse
_NESTING = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
_READING = {"MATCH", "OPTIONAL", "UNWIND", "WITH", "RETURN", "CALL"}
_WRITING = {"CREATE", "MERGE", "COPY", "LOAD", "DROP", "ALTER", "EXPORT", "IMPORT", "ATTACH"}

# What describes a file's tables, what lists labels on either engine, and what only a server has.
TABLE_PROCEDURES = {"show_tables", "table_info", "show_connection", "db_version"}
LABEL_PROCEDURES = {"db.labels", "db.relationshiptypes"}
_SERVER_PROCEDURES = {"db.propertykeys", "db.schema.visualization"}
# Neo4j's functions with a dot in their name. ArcadeDB has others, one of which runs any SQL.
_NAMESPACES = {"date", "datetime", "duration", "localdatetime", "localtime", "point", "time"}


def checked(cypher: str, *, write: bool) -> list[Statement]:
    check_text(cypher)
    statements = [Statement(each) for each in split(cypher) if not is_blank(each)]
    if not statements:
        raise QueryError("The query is empty; try MATCH (s:Source) RETURN s.name.")
    if len(statements) > 1 and not write:
        raise QueryError("The query holds several statements; run them one at a time.")
    for statement in statements:
        if max(accumulate(_NESTING.get(token, 0) for token in statement.tokens)) > MAX_DEPTH:
            raise QueryError(
                f"The query's brackets are nested more than {MAX_DEPTH} deep; flatten it."
            )
        if not write:
            _check_reading(statement)
        elif statement.word(0) in ("BEGIN", "COMMIT", "ROLLBACK"):
            raise _no_transactions(statement.word(0))
        elif statement.places("TRANSACTIONS") and statement.places("}", "IN"):
            raise _no_transactions("IN TRANSACTIONS")
    return statements


def is_about_tables(statement: Statement) -> bool:
    """Whether it lists, defines or fills a file's tables, which only Ladybug can do."""
    return (
        statement.word(0) in ("ALTER", "COPY", "COMMENT")
        or statement.words[:2] == ["DROP", "TABLE"]
        or (statement.word(0), statement.word(2)) == ("CREATE", "TABLE")
        or not TABLE_PROCEDURES.isdisjoint(procedures(statement))
    )


def check_for_file(statement: Statement) -> None:
    """Refuse what the embedded engines would run, but not as Neo4j does."""
    for token in statement.tokens:
        if not token.isascii() and not re.fullmatch(r"[\w$]+|['\"`$].+", token, re.DOTALL):
            raise QueryError(f"{token} is no sign of Cypher; type it in ASCII, or quote it.")
    if is_about_tables(statement):
        if any(statement.places(word) for word in ("MATCH", "MERGE", "UNWIND")):
            raise QueryError(
                "A statement about tables cannot hold a query. Run the query by itself; "
                "--output saves its rows."
            )
        return
    if statement.places("LOAD", "FROM") or statement.places("LOAD", "WITH"):
        raise QueryError("Write LOAD CSV WITH HEADERS FROM 'file' AS row, or COPY a table FROM it.")
    if statement.word(0) in ("CREATE", "DROP", "SHOW") and not {"(", "="} & {*statement.words[1:3]}:
        raise QueryError(
            f"A file has no {' '.join(statement.words[:2])}. Its nodes are unique by their key, "
            "and CALL show_tables() RETURN * lists what it holds."
        )
    for name in procedures(statement):
        if name not in LABEL_PROCEDURES:
            raise QueryError(
                f"A file has no procedure {name}; it has db.labels(), db.relationshipTypes() "
                "and table_info('Label')."
            )
    for name in _functions(statement):
        if "." in name and name.partition(".")[0] not in {*_NAMESPACES, "db"}:
            raise QueryError(f"There is no function {name}; use Cypher's own, with no plug-in.")


def procedures(statement: Statement) -> list[str]:
    """The names after CALL, in lower case."""
    names = []
    for at, word in enumerate(statement.words):
        after, then = statement.word(at + 1), statement.word(at + 2)
        if _clause(word) == "CALL" and is_name(after) and (after != "AS" or then == "("):
            parts = takewhile(lambda part: part not in ("(", "YIELD"), statement.words[at + 1 :])
            names.append("".join(parts).lower())
    return names


def used(statement: Statement, given: Mapping[str, Any]) -> dict[str, Any]:
    """The statement's parameters. Ladybug would run it without one, and answer wrongly."""
    for name in statement.parameters():
        if name not in given:
            raise QueryError(f"The query needs ${name}; give it with --param {name}=VALUE.")
        _check_parameter(given[name])
    return {name: given[name] for name in statement.parameters()}


def check_escapes(cypher: str) -> None:
    """Neo4j expands these before it splits words, so they could spell a clause or end a string."""
    if re.search(r"\\u", cypher, re.IGNORECASE):
        raise QueryError("A read-only query cannot hold a \\u escape; type the character itself.")


def needs_write(clause: str) -> QueryError:
    return QueryError(f"{clause} is not allowed in a read-only query; add --write if you mean it.")


def _check_reading(statement: Statement) -> None:
    first = next((word for word in statement.words if word not in ("EXPLAIN", "PROFILE")), "")
    if first in _WRITING:
        raise needs_write(first)
    if first not in _READING:
        raise QueryError(f"A read-only query cannot start with {first}; start it with MATCH.")
    for at, word in enumerate(statement.words):
        if _clause(word) == "LOAD" and statement.word(at + 1) in ("FROM", "WITH", "CSV"):
            raise needs_write("LOAD")
    for name in procedures(statement):
        if name not in TABLE_PROCEDURES | LABEL_PROCEDURES | _SERVER_PROCEDURES:
            raise needs_write(f"CALL {name}")


def _clause(word: str) -> str:
    """A clause can follow a number with no space."""
    return re.sub(r"^\d+(E\d+)?", "", word)


def _functions(statement: Statement) -> list[str]:
    names = []
    for at, token in enumerate(statement.tokens):
        if is_name(token) and statement.word(at + 1) == "(":
            start = at
            while statement.word(start - 1) == "." and is_name(statement.word(start - 2)):
                start -= 2
            names.append("".join(map(unquoted, statement.tokens[start : at + 1])).lower())
    return names


def _check_parameter(value: Any) -> None:
    check_text(value)
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise QueryError("A parameter cannot be used; an integer must fit in 64 bits.")
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _check_parameter(item)


def _no_transactions(words: str) -> QueryError:
    return QueryError(f"Leave out {words}; a query's changes take effect together anyway.")
