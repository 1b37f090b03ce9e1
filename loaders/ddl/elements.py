"""The elements of a table: a column, a key, or another constraint or index."""

import re
from itertools import pairwise

from kg.loaders.ddl.catalog import Table
from kg.loaders.ddl.tokens import (
    SqlError,
    Token,
    Tokens,
    find,
    key_at,
    keywords,
    names_in,
    qualified_name,
)
from kg.loaders.definitions import ColumnDefinition
from kg.loaders.files import MAX_NAME_LENGTH, excerpt, too_long

# Matched against the keys of the first tokens. Most of these words may also name a column:
# "key varchar(10)" differs from "KEY idx (a)" only in that its group holds a size.
NOT_A_COLUMN = re.compile(
    r"""CONSTRAINT\s | (PRIMARY|FOREIGN)\sKEY\s | UNIQUE\s\S | (CHECK|EXCLUDE|REF)\s(\(|size\s)
    | EXCLUDE\sUSING\s | CHECK\sNOT\sFOR\s | NOT\sNULL\s | (PERIOD|SCOPE|WATERMARK)\sFOR\s
    | SUPPLEMENTAL\sLOG\s | (FULLTEXT|SPATIAL|VECTOR|CLUSTERED)\s(KEY|INDEX|COLUMNSTORE)\s
    | (KEY|INDEX|FULLTEXT|SPATIAL)\s (IF\sNOT\sEXISTS\s)? ((?!(CHECK|DEFAULT|AS)\s)\S+\s)?
      ((USING|BTREE|HASH|UNIQUE|CLUSTERED|NONCLUSTERED)\s)* (\(|COLUMNSTORE\s)""",
    re.VERBOSE,
)
# The words that may follow the name of a column that has no type.
OPTION_WORDS = keywords(
    "NOT NULL DEFAULT PRIMARY UNIQUE CHECK REFERENCES CONSTRAINT COLLATE COMMENT GENERATED AS "
    "WITH INVISIBLE VISIBLE UNINDEXED ENCRYPT DECRYPT DROP"
)
TYPE_CONTINUATIONS = keywords(
    "VARYING PRECISION UNSIGNED SIGNED ZEROFILL WITH WITHOUT LOCAL TIME ZONE YEAR MONTH DAY HOUR "
    "MINUTE SECOND TO RAW CHAR CHARACTER VARCHAR BIG INT INTEGER LARGE OBJECT ARRAY . ( [ ]"
)
NAMES_NO_COLUMN = OPTION_WORDS | TYPE_CONTINUATIONS | keywords("AFTER USING")
COMMON_TYPE = re.compile(
    r"(BIG|SMALL|TINY)?INT(EGER)?|N?VARCHAR2?|TEXT|DATE(TIME)?|TIMESTAMP|NUMBER|NUMERIC|DECIMAL"
)


def is_constraint(element: Tokens) -> bool:
    return bool(NOT_A_COLUMN.match("".join(_shape(token) + " " for token in element[:8])))


def _shape(token: Token) -> str:
    if token.key != "(":
        return token.key
    first = key_at(token.children, 0)
    return "size" if first.isdigit() or first in ("MAX", "*", "'") else "("


def checked_name(name: str, offset: int) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise SqlError(offset, too_long(name))
    return name


def read_column(element: Tokens) -> ColumnDefinition:
    name, rest = element[0], element[1:]
    if not name.is_name:
        problem = f"expected a column's name but found '{excerpt(name.text)}'; correct it."
        raise SqlError(name.start, problem)
    if find(rest[:2], "FOR", "COLUMN"):  # Db2's second, short name
        rest = rest[3:]
    length = _type_length(rest)
    options = rest[length:]
    for token, following in pairwise(options):
        like_column = token.is_name and COMMON_TYPE.fullmatch(following.key)
        if like_column and token.opens_line and token.key not in NAMES_NO_COLUMN:
            raise SqlError(token.start, "a column seems to start here; put a comma before it.")
    table, columns = _reference(options)
    note = next((token.note for token in element if token.note), "")
    return ColumnDefinition(
        checked_name(name.text, name.start),
        _spell(rest[:length]),
        read_comment(options) or note,
        find(options, "PRIMARY", "KEY") is not None,
        table,
        columns[0] if columns else "",
        name.is_bare,
    )


def read_type(tokens: Tokens) -> str:
    return _spell(tokens[: _type_length(tokens)])


def read_comment(options: Tokens) -> str:
    """The text of COMMENT 'text', COMMENT = 'text' or BigQuery's OPTIONS(description = 'text')."""
    if group := find(options, "OPTIONS", "("):
        inner = options[group - 1].children
        if (at := find(inner, "DESCRIPTION", "=")) and inner[at:]:
            return inner[at].text.strip()
    at = find(options, "COMMENT")
    if at is None:
        return ""
    at += key_at(options, at) == "="
    return options[at].text.strip() if key_at(options, at) in ("'", '"') else ""


def apply_constraint(table: Table, element: Tokens) -> None:
    """Mark the columns of a primary or a foreign key. Other constraints say nothing of meaning."""
    columns = next((names_in(token) for token in element if token.key == "("), [])
    if find(element, "PRIMARY", "KEY"):
        for name in columns:
            table.update(name, primary_key=True)
    elif find(element, "FOREIGN", "KEY"):
        target, keys = _reference(element)
        for name, key in zip(columns, keys or [""] * len(columns), strict=False):
            table.update(name, referenced_table=target, referenced_column=key)


def _reference(tokens: Tokens) -> tuple[str, list[str]]:
    at = find(tokens, "REFERENCES")
    name, rest = qualified_name(tokens[at:]) if at else ([], ())
    return name[-1] if name else "", names_in(rest[0]) if key_at(rest, 0) == "(" else []


def _type_length(tokens: Tokens) -> int:
    if not tokens or tokens[0].key in OPTION_WORDS or not tokens[0].is_name:
        return 0
    angles = 0
    for index, token in enumerate(tokens[1:], 1):
        following = key_at(tokens, index + 1)
        if angles or token.key == "<":
            angles += (token.key == "<") - (token.key == ">")
        elif (
            not (
                token.key in TYPE_CONTINUATIONS or tokens[index - 1].key == "." or _is_bound(token)
            )
            or (token.key in ("CHARACTER", "CHAR") and following == "SET")
            or (token.key in ("WITH", "WITHOUT") and following not in ("TIME", "LOCAL"))
        ):
            return index
    return len(tokens)


def _is_bound(token: Token) -> bool:
    """The [3] of integer[3], which the lexer takes for a bracketed name."""
    return token.key == '"' and token.text.isdigit()


def _spell(tokens: Tokens, depth: int = 0) -> str:
    """A type as it was written, without the quotes around its name and with even spacing."""
    text = ""
    for token in tokens:
        if token.key == "(":
            text += f"({_spell(token.children, depth + 1) if depth < 10 else '…'})"
        elif _is_bound(token):
            text += f"[{token.text}]"
        else:
            spaced = text and text[-1] not in ".,<-" and (token.is_name or token.key == "'")
            word = "'{}'".format(token.text.replace("'", "''")) if token.key == "'" else token.text
            text += " " + word if spaced else word
    return text
