"""Tables from a SQL script, in the dialect of any common database.

kg reads DDL itself because a dump is more than SQL: it holds client commands, routine bodies and
data, often with no semicolons, and does not name its dialect. Told the dialect, sqlglot 30.41 stops
at four of seven real dumps, and with errors ignored finds no table in those of Oracle and SQL
Server. This reader parses only what defines tables, and passes over the rest.
"""

import re
from contextlib import suppress
from pathlib import Path

from kg.errors import InputError
from kg.loaders.ddl import alter, create
from kg.loaders.ddl.catalog import Catalog
from kg.loaders.ddl.script import Script, Statement
from kg.loaders.ddl.tokens import SqlError
from kg.loaders.definitions import TableDefinition
from kg.loaders.files import COLOUR_CODE, line_error

MYSQL_SIGN = re.compile(
    r"/\*!\d{5}|\bENGINE\s*=|\bAUTO_INCREMENT\b|\b(?:MySQL|MariaDB|phpMyAdmin) (?:SQL )?dump", re.I
)
SIGN_WITHIN = 100_000
CHANGES = {
    "alter_table": alter.alter_table,
    "unique_index": alter.unique_index,
    "drop_table": alter.drop_tables,
    "rename_table": alter.rename_tables,
    "rename_column": alter.rename_column,
    "sp_rename": alter.sp_rename,
    "comment": alter.comment_on,
    "property": alter.add_property,
}


def read_ddl(text: str, path: str | Path) -> list[TableDefinition]:
    """The tables that exist once the script has run."""
    if not (tables := run_script(Script, text, path).catalog.definitions()):
        raise InputError(
            f"{path}: the script leaves no table; give a dump that has the CREATE TABLE statements."
        )
    return list(tables.values())


def run_script[S: Script](reader: type[S], text: str, path: str | Path) -> S:
    """A reader that has been through the text, with its catalog filled."""
    text = re.sub(COLOUR_CODE, "", text)
    mysql = bool(MYSQL_SIGN.search(text, 0, SIGN_WITHIN))
    try:
        return _run(reader(text, mysql=mysql))
    except SqlError as error:
        # Nothing in a script need say whether \' ends a string. The wrong reading unpairs quotes.
        with suppress(SqlError):
            if "\\'" in text or "#" in text:
                script = _run(reader(text, mysql=not mysql))
                if script.found_tables():
                    return script
        raise line_error(path, text.count("\n", 0, error.offset) + 1, str(error)) from None


def _run[S: Script](script: S) -> S:
    types = Catalog()
    for statement in script.statements():
        try:
            _apply(statement, script.catalog, types)
        except SqlError as error:
            # The tokens of SQL in a string count their offsets from the start of the string.
            raise SqlError(max(error.offset, statement.start), str(error)) from None
    return script


def _apply(statement: Statement, catalog: Catalog, types: Catalog) -> None:
    if statement.kind == "use":
        catalog.database, catalog.namespace = statement.head, ""
    elif statement.kind == "search_path":
        names = (token.name for token in statement.tokens if token.is_name)
        catalog.namespace = next((name for name in names if name != "$user"), "")
    elif statement.kind == "create_table":
        create.create_table(catalog, types, statement)
    elif statement.kind == "create_type":
        create.create_type(catalog, types, statement)
    else:
        CHANGES[statement.kind](catalog, statement)
