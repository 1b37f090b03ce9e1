"""Statements that change a table after it is created: ALTER, DROP, RENAME and comments."""

from collections.abc import Iterator
from itertools import takewhile

from kg.loaders.ddl.catalog import Catalog, Table
from kg.loaders.ddl.elements import (
    COMMON_TYPE,
    apply_constraint,
    checked_name,
    is_constraint,
    read_column,
    read_type,
)
from kg.loaders.ddl.script import Statement
from kg.loaders.ddl.tokens import SqlError, Tokens, key_at, keywords, qualified_name, split, without
from kg.loaders.files import excerpt

VERBS = keywords(
    "ADD DROP MODIFY CHANGE RENAME ALTER COMMENT SET RESET OWNER ENABLE DISABLE VALIDATE CONVERT "
    "ORDER FORCE ALGORITHM LOCK ENGINE AUTO_INCREMENT DEFAULT CHARACTER CLUSTER REPLICA OPTIONS "
    "RESTART"
)
# What ADD, DROP and MODIFY may act on, other than a column or a constraint.
OTHER_OBJECTS = ("PARTITION", "SUBPARTITION", "OVERFLOW", "SYSTEM VERSIONING", "DEFAULT")
PROPERTY_ARGUMENTS = ["@NAME", "@VALUE"] + [
    f"@LEVEL{level}{part}" for level in range(3) for part in ("TYPE", "NAME")
]


def alter_table(catalog: Catalog, statement: Statement) -> None:
    name, rest = qualified_name(without(statement.tokens, "IF EXISTS", "ONLY"))
    # pg_dump also alters views and sequences this way, so an unknown name is no fault in itself.
    known = catalog.find(name)
    table = known or Table("")
    for verb, action in _actions(without(rest, "*", "WITH CHECK", "WITH NOCHECK")):
        if verb == "COMMENT" and action:
            table.description = action[-1].text.strip()
        elif verb == "RENAME" and known:
            _rename(catalog, table, action)
        elif verb == "SET" and key_at(action, 0) == "SCHEMA":
            table.namespace = action[-1].text
        elif len(without(action, *OTHER_OBJECTS)) == len(action):
            action = without(action, "COLUMN", "COLUMNS", "IF NOT EXISTS", "IF EXISTS")
            for element in split(action[0].children if key_at(action, 0) == "(" else action):
                _change(table, verb, element)
    if not known and table.columns and name and not name[-1].startswith("#"):
        problem = f"columns are added to {excerpt(name[-1])}, which is not defined above; "
        raise SqlError(statement.start, problem + "add its CREATE TABLE.")


def _actions(tokens: Tokens) -> Iterator[tuple[str, Tokens]]:
    """Oracle puts no comma before ADD, and SQL Server lists several columns after one verb."""
    verb = ""
    for part in split(tokens):
        for action in [part] if part[0].key == "ALTER" else split(part, before=["ADD"]):
            # In "ADD a int, comment text", the second word is a type and the first no verb.
            plain = action[0].key not in ("ADD", "DROP", "MODIFY", "CHANGE", "ALTER", "RENAME")
            like_column = plain and COMMON_TYPE.fullmatch(key_at(action, 1))
            if action[0].key in VERBS and not like_column:
                verb = action[0].key
                yield verb, action[1:]
            elif verb in ("ADD", "DROP") and key_at(action, 1) != "=":
                yield verb, action


def _change(table: Table, verb: str, element: Tokens) -> None:
    name = element[0].text
    if is_constraint(element):
        if verb == "ADD":
            apply_constraint(table, element)
    elif verb == "ADD":
        for member in _family(table):
            member.merge(read_column(element))
    elif verb == "DROP" and not without(element[1:], "CASCADE", "RESTRICT", "CONSTRAINTS"):
        for member in _family(table):
            member.drop(name)
    elif verb in ("MODIFY", "CHANGE") and table.position(name) is not None:
        column = read_column(element[1:] or element if verb == "CHANGE" else element)
        if verb == "CHANGE":
            table.update(name, name=column.name)
        table.merge(column)
    elif verb == "ALTER":
        rest = without(element[1:], "SET DATA", "TYPE")
        if key_at(rest, 0) not in VERBS and (new_type := read_type(rest)):
            table.update(name, type=new_type)


def _family(table: Table) -> list[Table]:
    members = {table: None}
    pending = [table]
    while pending:
        fresh = [child for child in pending.pop().children if child not in members]
        members |= dict.fromkeys(fresh)
        pending += fresh
    return list(members)


def _rename(catalog: Catalog, table: Table, action: Tokens) -> None:
    action = without(action, "COLUMN")
    if len(action) == 3 and action[1].key == "TO":
        for member in _family(table):
            member.update(action[0].text, name=checked_name(action[2].text, action[2].start))
    else:
        name, rest = qualified_name(without(action, "TO", "AS"))
        if name and not rest:
            catalog.rename(table, checked_name(name[-1], action[0].start))


def rename_tables(catalog: Catalog, statement: Statement) -> None:
    for name, rest in map(qualified_name, split(statement.tokens)):
        if table := catalog.find(name):
            _rename(catalog, table, rest)


def drop_tables(catalog: Catalog, statement: Statement) -> None:
    for name, _ in map(qualified_name, split(without(statement.tokens, "IF EXISTS"))):
        table = catalog.find(name, exact=True)
        # Where names are case-sensitive, a dump drops Users just after it creates users.
        if table and table.name == name[-1]:
            catalog.remove(table)


def comment_on(catalog: Catalog, statement: Statement) -> None:
    tokens = without(statement.tokens, "FOREIGN")
    name, rest = qualified_name(tokens[key_at(tokens, 0) in ("COLUMN", "TABLE") :])
    if key_at(rest, 0) == "(":  # Db2 describes several columns at once
        for column, *words in split(rest[0].children):
            _describe(catalog, name, column.text, _comment_text(words))
    elif key_at(tokens, 0) == "COLUMN":
        _describe(catalog, name[:-1], "".join(name[-1:]), _comment_text(rest))
    else:
        _describe(catalog, name, "", _comment_text(rest))


def _comment_text(tokens: Tokens) -> str:
    """A long comment may be written in pieces."""
    pieces = takewhile(lambda token: token.key == "'", without(tokens, "TEXT", "IS"))
    return "".join(token.text for token in pieces)


def add_property(catalog: Catalog, statement: Statement) -> None:
    """SQL Server's sp_addextendedproperty, with its arguments named or in order."""
    given = dict.fromkeys(PROPERTY_ARGUMENTS, "")
    for parameter, argument in zip(PROPERTY_ARGUMENTS, split(statement.tokens), strict=False):
        if key_at(argument, 1) == "=" and len(argument) > 2:
            parameter, argument = argument[0].key, argument[2:]
        given[parameter] = "" if argument[0].key in ("NULL", "DEFAULT") else argument[0].text
    levels = given["@LEVEL1TYPE"].upper(), given["@LEVEL2TYPE"].upper()
    if "description" in given["@NAME"].lower() and levels in (("TABLE", ""), ("TABLE", "COLUMN")):
        name = [given["@LEVEL0NAME"], given["@LEVEL1NAME"]]
        _describe(catalog, name, given["@LEVEL2NAME"], given["@VALUE"])


def _describe(catalog: Catalog, name: list[str], column: str, text: str) -> None:
    table = catalog.find(name)  # none for a view
    if table and column:
        table.update(column, description=text.strip())
    elif table:
        table.description = text.strip()
