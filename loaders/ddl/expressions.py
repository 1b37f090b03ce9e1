"""The expressions in a table's definition: a default, and a CHECK that lists values."""

from collections.abc import Iterator
from contextlib import suppress

from kg.loaders.ddl.script import Script
from kg.loaders.ddl.tokens import SqlError, Token, Tokens, key_at, keywords, split

# What may follow a default.
AFTER_DEFAULT = keywords(
    "NOT NULL PRIMARY UNIQUE CHECK REFERENCES CONSTRAINT COLLATE COMMENT ON FOR WITH ENABLE "
    "AUTO_INCREMENT AUTOINCREMENT IDENTITY OPTIONS TITLE CODEC TTL ENCODE COMPRESS FORMAT "
    "VISIBLE INVISIBLE AFTER FIRST CHARACTER CCSID KEY GENERATED"
)
_TYPE_WORDS = keywords("VARYING PRECISION WITH WITHOUT TIME ZONE")
_JOINERS = keywords("IN = OR ANY ARRAY [ ] , IS NULL _UTF8MB4 _UTF8MB3 _LATIN1")


def written(tokens: Tokens) -> str:
    """The tokens as SQL, with strings and names quoted as the standard does."""
    text, end = "", None
    for token in tokens:
        if end is not None and token.start > end:
            text += " "
        if token.key == "(":
            text += f"({written(token.children)})"
        elif token.is_bare:
            text += token.text
        else:
            text += token.key + token.text.replace(token.key, token.key * 2) + token.key
        end = token.end
    return text


def read_default(tokens: Tokens) -> str:
    """The expression that the tokens start with. It is empty for NULL."""
    length = 1
    while length < len(tokens):
        key, before = tokens[length].key, tokens[length - 1].key
        in_type = before == ":" or (key == "WITH" and key_at(tokens, length + 1) == "TIME")
        if key in AFTER_DEFAULT and not in_type and (before, key) != ("VALUE", "FOR"):
            break
        length += 1
    tokens = tokens[:length]
    while len(tokens) == 1 and tokens[0].key == "(":  # SQL Server writes ((0))
        tokens = tokens[0].children
    if key_at(tokens, 0) == "NULL" or _depth(tokens) > 20:
        return ""
    return written(tokens)


def listed_values(check: Tokens) -> tuple[str, tuple[str, ...]]:
    """The column and its values, if the condition only lists them; else no column.

    Databases write `a IN (1, 2)` back as `a = ANY (ARRAY[1, 2])` or `a = 1 OR a = 2`.
    """
    names, sign = {}, ""
    values: list[str] = []
    tokens = list(_uncast(list(_flat(check)))) if _depth(check) < 20 else []
    for at, token in enumerate(tokens):
        if token.key == "'" or token.key.isdigit():
            if key_at(tokens, at - 1) == "." and values:
                values[-1] += f".{token.text}"
            else:
                values.append(sign + token.text)
            sign = ""
        elif token.key == "-" and key_at(tokens, at - 1) in ("IN", "=", ",", "["):
            sign = "-"
        elif token.key in _JOINERS or (token.key == "." and key_at(tokens, at - 1).isdigit()):
            continue
        elif token.is_name and key_at(tokens, at + 1) in ("IN", "=", "IS"):
            names[token.text.lower()] = token.text
        else:
            return "", ()
    if len(names) != 1 or not values:
        return "", ()
    return names.popitem()[1], tuple(dict.fromkeys(values))


def listed_in(condition: str) -> tuple[str, tuple[str, ...]]:
    """As `listed_values`, for a condition as a server gives it."""
    with suppress(SqlError):
        return listed_values(Script(condition, mysql=False).rest(0))
    return "", ()


def strings_in(group: Token) -> tuple[str, ...]:
    """The labels of an ENUM; ClickHouse gives each a number too."""
    return tuple(part[0].text for part in split(group.children) if part[0].key == "'")


def _depth(tokens: Tokens) -> int:
    depth = 0
    while tokens := [child for token in tokens for child in token.children]:
        depth += 1
    return depth


def _flat(tokens: Tokens) -> Iterator[Token]:
    for token in tokens:
        yield from _flat(token.children) if token.key == "(" else [token]


def _uncast(tokens: Tokens) -> Iterator[Token]:
    """Without PostgreSQL's `::type`."""
    in_type = False
    for at, token in enumerate(tokens):
        in_type = token.key == ":" or (
            in_type and (tokens[at - 1].key in ":." or token.key == "." or token.key in _TYPE_WORDS)
        )
        if not in_type:
            yield token
