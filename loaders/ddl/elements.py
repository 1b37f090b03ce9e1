"""The elements of a table: a column, a key, or another constraint or index."""

import re
from collections.abc import Container
from itertools import pairwise

from kg.loaders.ddl.catalog import Constraint, Table
from kg.loaders.ddl.expressions import listed_values, read_default, strings_in
from kg.loaders.ddl.tokens import (
    SqlError,
    Token,
    Tokens,
    find,
    key_at,
    keywords,
    names_in,
    qualified_name,
    without,
)
from kg.loaders.definitions import ColumnDefinition
from kg.loaders.files import MAX_NAME_LENGTH, excerpt, too_long

# Both patterns are matched against an element's shape: see `_shape`. Most of these words may also
# name a column: "key varchar(10)" differs from "KEY idx (a)" only in that its group holds a size.
NOT_A_COLUMN = re.compile(
    r"""CONSTRAINT\s | (PRIMARY|FOREIGN)\sKEY\s | UNIQUE\s\S | (CHECK|EXCLUDE|REF)\ssize\s
    | [A-Z]+\s\(\s  # a column would have a type before the group
    | [A-Z]+\s(VALUE\s)?(KEY|INDEX)\s.*(\(|COLUMNSTORE)  # SHARD KEY, INVERTED INDEX and so on
    | (EXCLUDE|FULLTEXT)\sUSING\s | CHECK\sNOT\sFOR\s | NOT\sNULL\s | SUPPLEMENTAL\sLOG\s
    | (PERIOD|SCOPE|WATERMARK)\sFOR\s(\S+\s)?(\(|AS\s|$) | PERIOD\s(SYSTEM|BUSINESS)_TIME\s
    | (DISTRIBUTE|PARTITION)\sBY\s | CLUSTERED\sCOLUMNSTORE\s | CHECK\s\S+\s([>=!]|<\s[^>]*$)
    | (INDEX|STATISTICS)\s(\S+\s)+TYPE\s | PROJECTION\s(IF\sNOT\sEXISTS\s)?\S+\s(query|INDEX)\s
    | (KEY|INDEX|FULLTEXT|SPATIAL|FAMILY)\s (IF\sNOT\sEXISTS\s)? ((?!(CHECK|DEFAULT|AS)\s)\S+\s)?
      ((USING|BTREE|HASH|UNIQUE|CLUSTERED|NONCLUSTERED)\s)* (\(|COLUMNSTORE\s)""",
    re.VERBOSE,
)
COMMON_TYPE = re.compile(
    r"(BIG|SMALL|TINY|U)?INT(EGER|\d+)?|N?VARCHAR2?|TEXT|STRING|DATE(TIME)?|TIMESTAMP|NUMBER"
    r"|NUMERIC|DECIMAL|BOOL(EAN)?"
)
# Few words are reserved in every dialect: BigQuery takes "unique BOOL" and "constraint STRING".
PLAIN_COLUMN = re.compile(
    rf"\S+ ({COMMON_TYPE.pattern}) (size )?((NOT )?NULL )?($|COMMENT |OPTIONS |DEFAULT (?!.* FOR ))"
)
# Types whose arguments are words, so that "key geometry(Point)" has the shape of an index.
TYPE_OF_WORDS = re.compile(
    r"GEOMETRY|GEOGRAPHY|ROW|STRUCT|OBJECT|UNION|MAP|ARRAY|VECTOR|PERIOD|XML|JSON|VARIANT"
)
CLICKHOUSE_TYPE = re.compile(r"Nullable|LowCardinality|Array|Tuple|Nested|\w*AggregateFunction")
# The words that may follow the name of a column that has no type.
OPTION_WORDS = keywords(
    "NOT NULL DEFAULT PRIMARY UNIQUE CHECK REFERENCES CONSTRAINT COLLATE COMMENT GENERATED AS "
    "WITH INVISIBLE VISIBLE UNINDEXED ENCRYPT DECRYPT DROP COMPUTED ALIAS MATERIALIZED "
    "EPHEMERAL CODEC TTL"
)
TYPE_CONTINUATIONS = keywords(
    "VARYING PRECISION UNSIGNED SIGNED ZEROFILL WITH WITHOUT LOCAL TIME ZONE YEAR MONTH DAY HOUR "
    "MINUTE SECOND TO RAW CHAR CHARACTER VARCHAR BIG INT INTEGER LARGE OBJECT ARRAY SUB_TYPE "
    ". ( [ ]"
)
SERIAL = re.compile(r"(SMALL|BIG)?SERIAL\d?")
NAMES_NO_COLUMN = OPTION_WORDS | TYPE_CONTINUATIONS | keywords("AFTER USING")


def is_plain_column(element: Tokens) -> bool:
    """Whether it is a name and a common type, whatever else the name may mean."""
    return bool(PLAIN_COLUMN.match(_shape(element)))


def is_constraint(element: Tokens, columns: Container[str]) -> bool:
    """Whether it is anything but a column. `columns` has the table's names, in lower case."""
    if is_plain_column(element):
        return False
    if key_at(element, 2) == "(" and element[1].is_bare and element[2].children:
        kind, argument = element[1], element[2].children[0]
        is_type = TYPE_OF_WORDS.fullmatch(kind.key) and argument.text.lower() not in columns
        if is_type or CLICKHOUSE_TYPE.fullmatch(kind.text):
            return False
    return bool(NOT_A_COLUMN.match(_shape(element)))


def _shape(element: Tokens) -> str:
    """The keys of the first tokens. A group is "size", "query" or, if it holds names, "("."""
    shape = ""
    for token in element[:40]:
        first = key_at(token.children, 0)
        if first.isdigit() or first in ("MAX", "*", "'"):
            shape += "size "
        elif first in ("SELECT", "WITH"):
            shape += "query "
        else:
            shape += f"{token.key} "
    return shape


def checked_name(name: str, offset: int) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise SqlError(offset, too_long(name))
    return name


def read_column(element: Tokens, table: Table) -> ColumnDefinition:
    """The table is told the column's constraints, and its system name if it has one."""
    name, rest = element[0], element[1:]
    if not name.is_name:
        problem = f"expected a column's name but found '{excerpt(name.text)}'; correct it."
        raise SqlError(name.start, problem)
    if key_at(rest, 0) == "FOR" and (named := without(rest, "FOR", "COLUMN")):
        table.system_names[named[0].text.lower()] = name.text
        rest = named[1:]
    length = _type_length(rest)
    options = rest[length:]
    for token, following in pairwise(options):
        like_column = token.is_name and COMMON_TYPE.fullmatch(following.key)
        if like_column and token.opens_line and token.key not in NAMES_NO_COLUMN:
            raise SqlError(token.start, "a column seems to start here; put a comma before it.")
    _add_inline_constraints(table, name.text, options)
    type_tokens = rest[:length]
    is_enum = key_at(type_tokens, 0).startswith("ENUM") and key_at(type_tokens, 1) == "("
    note = next((token.note for token in element if token.note), "")
    return ColumnDefinition(
        checked_name(name.text, name.start),
        _spell(type_tokens),
        read_comment(options) or note,
        bare=name.is_bare,
        not_null=find(options, "NOT", "NULL") is not None,
        default=default_in(options),
        allowed=strings_in(type_tokens[1]) if is_enum else (),
        filled_by=filled_by(options) or ("counter" if SERIAL.fullmatch(key_at(rest, 0)) else ""),
    )


def default_in(options: Tokens) -> str:
    for at, token in enumerate(options):
        # Not that of GENERATED BY DEFAULT, or of ON DELETE SET DEFAULT.
        if token.key == "DEFAULT" and key_at(options, at - 1) not in ("BY", "SET"):
            return read_default(without(options[at + 1 :], "ON NULL"))
    return ""


def filled_by(options: Tokens) -> str:
    keys = {token.key for token in options}
    if "IDENTITY" in keys:
        return "counter" if find(options, "BY", "DEFAULT") else "strict counter"
    if keys & {"AUTO_INCREMENT", "AUTOINCREMENT"}:
        return "counter"
    return "formula" if keys & {"AS", "COMPUTED", "MATERIALIZED"} else ""


def _add_inline_constraints(table: Table, column: str, options: Tokens) -> None:
    for at, token in enumerate(options):
        name = options[at - 1].text if key_at(options, at - 2) == "CONSTRAINT" else ""
        if token.key == "PRIMARY" or token.key == "UNIQUE":
            table.constraints.append(Constraint(token.key.lower(), [column], name))
        elif token.key == "REFERENCES":
            _add_reference(table, [column], name, options[at:])
        elif token.key == "CHECK":
            _add_check(table, name, options[at:])


def read_type(tokens: Tokens) -> str:
    return _spell(tokens[: _type_length(tokens)])


def read_comment(options: Tokens) -> str:
    """The text after COMMENT, else that of a property in a group, else Teradata's TITLE."""
    return (
        _text_after(options, "COMMENT")
        or _text_after(_group_after(options, "OPTIONS"), "DESCRIPTION")  # BigQuery
        or _text_after(_group_after(options, "TBLPROPERTIES"), "COMMENT")  # Hive
        or _text_after(options, "TITLE")
    )


def _group_after(tokens: Tokens, key: str) -> Tokens:
    at = find(tokens, key, "(")
    return tokens[at - 1].children if at else ()


def _text_after(tokens: Tokens, word: str) -> str:
    for index, token in enumerate(tokens):
        if token.text.upper() == word:
            rest = without(tokens[index + 1 : index + 3], "=", "IS")
            # As a string, the word is a property's name only before =.
            if key_at(rest, 0) in ("'", '"') and (token.is_bare or tokens[index + 1].key == "="):
                return rest[0].text.strip()
    return ""


def apply_constraint(table: Table, element: Tokens) -> None:
    """Keep a key, a list of values or a default. Other constraints say nothing of meaning."""
    group = next((token for token in element if token.key == "("), None)
    is_named = key_at(element, 0) == "CONSTRAINT" and len(element) > 1
    name = element[1].text if is_named else ""
    if at := find(element, "PRIMARY", "KEY"):
        # ClickHouse needs no parentheses around one column.
        columns = names_in(group) if group else [token.text for token in element[at : at + 1]]
        table.constraints.append(Constraint("primary", columns, name))
    elif group and find(element, "FOREIGN", "KEY"):
        _add_reference(table, names_in(group), name, element)
    elif group and (at := find(element, "UNIQUE")):
        index = "".join(token.text for token in without(element[at:], "KEY", "INDEX")[:1])
        table.constraints.append(Constraint("unique", names_in(group), name or index))
    elif find(element, "CHECK"):
        _add_check(table, name, element)
    elif find(element, "DEFAULT") and key_at(element, len(element) - 2) == "FOR":  # SQL Server
        table.update(element[-1].text, default=default_in(element))


def _add_reference(table: Table, columns: list[str], name: str, tokens: Tokens) -> None:
    at = find(tokens, "REFERENCES")
    target, rest = qualified_name(tokens[at:]) if at else ([], ())
    if target:
        referenced = names_in(rest[0]) if key_at(rest, 0) == "(" else []
        table.constraints.append(Constraint("foreign", columns, name, target, referenced))


def _add_check(table: Table, name: str, tokens: Tokens) -> None:
    column, values = listed_values([token for token in tokens if token.key == "("][:1])
    if column:
        table.constraints.append(Constraint("check", [column], name, values=values))


def _type_length(tokens: Tokens) -> int:
    if not tokens or tokens[0].key in OPTION_WORDS or not tokens[0].is_name:
        return 0
    if tokens[0].key in ("SET", "UNSET", "REMOVE") and key_at(tokens, 1) != "(":  # in MODIFY
        return 0
    angles = 0
    for index, token in enumerate(tokens[1:], 1):
        following = key_at(tokens, index + 1)
        if angles or token.key == "<":
            angles += (token.key == "<") - (token.key == ">")
        elif (
            not (
                token.key in TYPE_CONTINUATIONS
                or tokens[index - 1].key in (".", "SUB_TYPE")
                or _is_bound(token)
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
