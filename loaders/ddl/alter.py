"""Statements that change a table after it is created: ALTER, DROP, RENAME and comments."""

from collections.abc import Iterator
from itertools import takewhile

from kg.loaders.ddl.catalog import Catalog, Constraint, Table
from kg.loaders.ddl.elements import (
    COMMON_TYPE,
    apply_constraint,
    checked_name,
    default_in,
    filled_by,
    is_constraint,
    is_plain_column,
    read_column,
    read_comment,
    read_type,
)
from kg.loaders.ddl.lexer import Lexer
from kg.loaders.ddl.script import Statement
from kg.loaders.ddl.tokens import (
    Bare,
    SqlError,
    Tokens,
    find,
    key_at,
    keywords,
    names_in,
    qualified_name,
    split,
    without,
)
from kg.loaders.files import excerpt

VERBS = keywords(
    "ADD DROP MODIFY CHANGE RENAME ALTER COMMENT SET RESET OWNER ENABLE DISABLE VALIDATE CONVERT "
    "ORDER FORCE ALGORITHM LOCK ENGINE AUTO_INCREMENT DEFAULT CHARACTER CLUSTER REPLICA OPTIONS "
    "RESTART REPLACE"
)
# What ADD, DROP and MODIFY may act on, other than a column or a constraint.
OTHER_OBJECTS = (
    *("PARTITION", "SUBPARTITION", "OVERFLOW", "STATISTICS", "ROLLUP ? (", "ORGANIZE BY"),
    *("SYSTEM VERSIONING", "VERSIONING USE", "RESTRICT ON", "MATERIALIZED QUERY", "CLONE ? ."),
    *("SEARCH OPTIMIZATION", "ROW ? POLICY", "STORAGE LIFECYCLE", "DATA METRIC", "DEFAULT"),
)
CONSTRAINT_WORDS = ("CONSTRAINT", "FOREIGN KEY", "PRIMARY KEY", "CHECK", "INDEX", "KEY")
# What may follow ALTER COLUMN name, other than a type.
COLUMN_VERBS = VERBS | keywords("UNSET POSITION FIRST AFTER SYNC")
PROPERTY_ARGUMENTS = ["@NAME", "@VALUE"] + [
    f"@LEVEL{level}{part}" for level in range(3) for part in ("TYPE", "NAME")
]


def alter_table(catalog: Catalog, statement: Statement) -> None:
    name, rest = qualified_name(without(statement.tokens, "IF EXISTS", "ONLY"))
    # pg_dump also alters views and sequences this way, so an unknown name is no fault in itself.
    known = catalog.find(name)
    table = known or Table("")
    for verb, action in _actions(without(rest, "*", "ON CLUSTER ?", "WITH CHECK", "WITH NOCHECK")):
        if verb == "COMMENT" and key_at(action, 0) == "COLUMN" and len(action) > 2:  # ClickHouse
            table.update(action[-2].text, description=action[-1].text.strip())
        elif verb == "COMMENT" and action:
            table.description = action[-1].text.strip()
        elif verb == "RENAME" and known:
            _rename(catalog, table, action)
        elif verb == "SET" and key_at(action, 0) == "SCHEMA":
            table.namespace = action[-1].name
        elif verb == "SET" or (verb == "MODIFY" and find(action[:2], "COMMENT", "'")):
            table.description = read_comment(action) or table.description
        elif verb == "DROP" and _names_constraint(action):
            _drop_constraint(table, action)
        else:
            _change_elements(table, verb, action)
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
                yield action[0].key, action[1:]
                # The b of DROP PARTITION a, b is no column.
                is_list = key_at(action, 1) != "DEFAULT" and _is_other_object(action[1:])
                verb = "" if is_list else action[0].key
            elif verb in ("ADD", "DROP") and key_at(action, 1) != "=":
                yield verb, action


def _change_elements(table: Table, verb: str, action: Tokens) -> None:
    says_column = key_at(action, 0) == "COLUMN" and key_at(action, 1) != "("
    if verb == "REPLACE" and find(action[:2], "COLUMNS", "("):  # Hive
        verb = "ADD"
        for column in list(table.columns):
            table.drop(column.name)
    action = without(action, "COLUMN", "COLUMNS", "IF NOT EXISTS", "IF EXISTS")
    names = {column.name.lower() for column in table.columns}
    for element in split(action[0].children if key_at(action, 0) == "(" else action):
        if verb == "ADD" and element[0].key == "DEFAULT" and find(element, "FOR"):  # SQL Server
            apply_constraint(table, element)
        elif says_column or not (is_constraint(element, names) or _is_other_object(element)):
            _change(table, verb, element)
        elif verb == "ADD":
            apply_constraint(table, element)


def _names_constraint(action: Tokens) -> bool:
    rest = without(action, *CONSTRAINT_WORDS, "IF EXISTS")
    return len(rest) < len(action) and (key_at(action, 0) == "PRIMARY" or bool(rest))


def _drop_constraint(table: Table, action: Tokens) -> None:
    if key_at(action, 0) == "PRIMARY":
        table.constraints = [each for each in table.constraints if each.kind != "primary"]
    else:
        name = without(action, *CONSTRAINT_WORDS, "IF EXISTS")[0].text.lower()
        table.constraints = [each for each in table.constraints if each.name.lower() != name]


def unique_index(catalog: Catalog, statement: Statement) -> None:
    """An index of some rows only is no key. Nor is one of an expression, which names no column."""
    name, rest = qualified_name(without(statement.tokens[find(statement.tokens, "ON") :], "ONLY"))
    rest = without(rest, "USING ?")
    if (table := catalog.find(name)) and key_at(rest, 0) == "(" and not find(rest, "WHERE"):
        table.constraints.append(Constraint("unique", names_in(rest[0])))


def _is_other_object(element: Tokens) -> bool:
    return len(without(element, *OTHER_OBJECTS)) < len(element) and not is_plain_column(element)


def _change(table: Table, verb: str, element: Tokens) -> None:
    name = element[0].text
    if verb == "ADD":
        for member in _family(table):
            member.merge(read_column(element, member))
    elif verb == "DROP" and not without(element[1:], "CASCADE", "RESTRICT", "CONSTRAINTS"):
        for member in _family(table):
            member.drop(name)
    elif verb in ("MODIFY", "CHANGE") and table.position(name) is not None:
        column = read_column(element[1:] or element if verb == "CHANGE" else element, table)
        if verb == "CHANGE":
            table.update(name, name=column.name, bare=column.bare)
        table.merge(column)
        if column.type:  # MySQL defines the column anew, where Oracle changes only what is said
            table.update(column.name, allowed=column.allowed)
        if find(element, "NULL") and not column.not_null:
            table.update(column.name, not_null=False)
    elif verb == "ALTER":
        rest = without(element[1:], "SET DATA", "TYPE", "RENAME")
        if key_at(rest, 0) == "TO":  # Firebird and H2
            _rename_column(table, name, rest[-1].name, rest[-1].start)
        elif key_at(rest, 0) not in COLUMN_VERBS and (new_type := read_type(rest)):
            table.update(name, type=new_type)
        for member in _family(table):
            _alter_options(member, name, rest)
        if description := read_comment(rest):
            table.update(name, description=description)


def _alter_options(table: Table, column: str, tokens: Tokens) -> None:
    if find(tokens, "DEFAULT") and not find(tokens, "BY", "DEFAULT"):
        table.update(column, default=default_in(without(tokens, "SET", "DROP")))
    elif find(tokens, "NULL") and not find(tokens, "USING"):
        is_required = bool(find(tokens, "NOT", "NULL")) and key_at(tokens, 0) != "DROP"
        table.update(column, not_null=is_required)
    elif find(tokens, "IDENTITY"):
        table.update(column, filled_by="" if key_at(tokens, 0) == "DROP" else filled_by(tokens))


def _family(table: Table) -> list[Table]:
    members = {table: None}
    pending = [table]
    while pending:
        fresh = [child for child in pending.pop().children if child not in members]
        members |= dict.fromkeys(fresh)
        pending += fresh
    return list(members)


def _rename(catalog: Catalog, table: Table, action: Tokens) -> None:
    action = without(action, "COLUMN", "IF EXISTS")
    if len(action) == 3 and action[1].key == "TO":
        _rename_column(table, action[0].text, action[2].name, action[2].start)
    else:
        name, rest = qualified_name(without(action, "TO", "AS"))
        if name and not without(rest, "ON CLUSTER ?"):
            catalog.rename(table, checked_name(name[-1], action[0].start))


def _rename_column(table: Table, old: str, new: str, offset: int) -> None:
    for member in _family(table):
        member.update(old, name=checked_name(str(new), offset), bare=isinstance(new, Bare))


def sp_rename(catalog: Catalog, statement: Statement) -> None:
    """SQL Server's procedure, which takes the old name as SQL and the new one as it is."""
    given = _arguments(statement, ["@OBJNAME", "@NEWNAME", "@OBJTYPE"])
    lexer = Lexer(given["@OBJNAME"], mysql=False)
    name, _ = qualified_name(list(iter(lexer.next, None)))
    new, kind = given["@NEWNAME"], given["@OBJTYPE"].upper()
    if new and kind in ("", "OBJECT") and (table := catalog.find(name)):
        catalog.rename(table, checked_name(new, statement.start))
    elif new and kind in ("", "COLUMN") and (table := catalog.find(name[:-1])):
        _rename_column(table, name[-1], new, statement.start)


def rename_tables(catalog: Catalog, statement: Statement) -> None:
    for name, rest in map(qualified_name, split(statement.tokens)):
        if table := catalog.find(name):
            _rename(catalog, table, rest)


def rename_column(catalog: Catalog, statement: Statement) -> None:
    """RENAME COLUMN table.old TO new, in Informix, Derby and HANA."""
    name, rest = qualified_name(statement.tokens)
    if key_at(rest, 0) == "TO" and (table := catalog.find(name[:-1])):
        _rename_column(table, name[-1], rest[-1].name, statement.start)


def drop_tables(catalog: Catalog, statement: Statement) -> None:
    for name, _ in map(qualified_name, split(without(statement.tokens, "IF EXISTS"))):
        table = catalog.find(name, exact=True)
        # Where names are case-sensitive, a dump drops Users just after it creates users.
        if table and table.name == name[-1]:
            catalog.remove(table)


def comment_on(catalog: Catalog, statement: Statement) -> None:
    tokens = without(statement.tokens, "FOREIGN")
    name, rest = qualified_name(tokens[key_at(tokens, 0) in ("COLUMN", "TABLE") :])
    # Teradata need not say COLUMN.
    of_column = key_at(tokens, 0) == "COLUMN" or not (
        key_at(tokens, 0) == "TABLE" or catalog.find(name)
    )
    if key_at(rest, 0) == "(":  # Db2 describes several columns at once
        for column, *words in split(rest[0].children):
            _describe(catalog, name, column.text, _comment_text(statement, words))
    elif of_column:
        _describe(catalog, name[:-1], "".join(name[-1:]), _comment_text(statement, rest))
    else:
        _describe(catalog, name, "", _comment_text(statement, rest))


def _comment_text(statement: Statement, tokens: Tokens) -> str:
    """A long comment may be written in pieces. A label is padded to lines of 20 characters."""
    pieces = takewhile(lambda token: token.key == "'", without(tokens, "TEXT", "IS", "AS"))
    text = "".join(token.text for token in pieces)
    return " ".join(text.split()) if statement.head.startswith("LABEL") else text


def _arguments(statement: Statement, parameters: list[str]) -> dict[str, str]:
    """Those of a procedure of SQL Server, which are named or in order."""
    given = dict.fromkeys(parameters, "")
    for parameter, argument in zip(parameters, split(statement.tokens), strict=False):
        if key_at(argument, 1) == "=" and len(argument) > 2:
            parameter, argument = argument[0].key, argument[2:]
        given[parameter] = "" if argument[0].key in ("NULL", "DEFAULT") else argument[0].text
    return given


def add_property(catalog: Catalog, statement: Statement) -> None:
    """SQL Server's sp_addextendedproperty."""
    given = _arguments(statement, PROPERTY_ARGUMENTS)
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
