"""CREATE TABLE, with columns that are listed or that come from other tables."""

from kg.loaders.ddl.catalog import Catalog, Table
from kg.loaders.ddl.elements import (
    apply_constraint,
    checked_name,
    is_constraint,
    is_plain_column,
    read_column,
    read_comment,
)
from kg.loaders.ddl.expressions import strings_in
from kg.loaders.ddl.script import Statement
from kg.loaders.ddl.tokens import (
    SqlError,
    Tokens,
    find,
    key_at,
    qualified_name,
    split,
    without,
)
from kg.loaders.definitions import ColumnDefinition
from kg.loaders.files import MAX_COLUMNS, excerpt

QUERY_WORDS = ("SELECT", "WITH", "TABLE")
AFTER_FROM = ("WHERE", "GROUP", "HAVING", "ORDER", "UNION", "EXCEPT", "INTERSECT", "LIMIT")
# What may stand between a table's name and its columns.
LEADING_OPTIONS = (
    "FOR SYSTEM NAME ?",  # Db2 for i
    *("UUID '", "ON CLUSTER ?"),  # ClickHouse
    *("EXTERNAL FILE '", "EXTERNAL '"),  # Firebird
    *("SHARING = EXTENDED DATA", "SHARING = ?"),  # Oracle
    *("COPY GRANTS", "CLUSTER BY (", "CLUSTER BY LINEAR ("),  # Snowflake
)


def create_table(catalog: Catalog, types: Catalog, statement: Statement) -> None:
    tokens = without(statement.tokens, "IF NOT EXISTS")
    name, rest = qualified_name(tokens)
    if not name:
        raise SqlError(statement.start, "CREATE TABLE has no name that can be read; correct it.")
    table = catalog.new(name)
    modifiers = statement.head.split()
    # A global temporary table is part of the schema; only its rows are temporary.
    temporary = {"TEMP", "TEMPORARY", "VOLATILE"} & set(modifiers) and "GLOBAL" not in modifiers
    # Quoted, a name that starts with # is an ordinary one: Joomla's tables are all `#__name`.
    if temporary or tokens[0].key.startswith("#") or table.name.startswith("sqlite_"):
        return
    checked_name(table.name, statement.start)
    _Definition(catalog, table, statement.start).read(without(rest, *LEADING_OPTIONS), types)

    earlier = catalog.find(name, exact=True)
    if earlier and earlier.name == table.name:
        if len(tokens) < len(statement.tokens):
            return
        if not {"REPLACE", "RECREATE", "ALTER"} & set(modifiers):
            if [c.name for c in earlier.columns] == [c.name for c in table.columns]:
                return
            problem = f"{excerpt(table.name)} is created again with other columns; remove one."
            raise SqlError(statement.start, problem)
        catalog.remove(earlier)
    catalog.add(table)
    if find(rest[:3], "FOR", "SYSTEM", "NAME") and rest[3:]:
        catalog.add_system_name(table, rest[3].text)


def create_type(catalog: Catalog, types: Catalog, statement: Statement) -> None:
    """Remember an ENUM's labels, and a composite type for CREATE TABLE name OF type."""
    name, rest = qualified_name(statement.tokens)
    if name and (at := find(rest, "AS", "ENUM", "(")):
        catalog.enums[name[-1].lower()] = strings_in(rest[at - 1])
    at = find(rest, "AS", "(") or find(rest, "OBJECT", "(")
    if name and at:
        composite = types.new(name)
        methods = ("MEMBER", "STATIC", "CONSTRUCTOR", "MAP", "ORDER", "OVERRIDING", "PRAGMA")
        attributes = [part for part in split(rest[at - 1].children) if part[0].key not in methods]
        composite.extend(read_column(part, composite) for part in attributes)
        types.add(composite)


class _Definition:
    """Fills one new table from what follows its name."""

    def __init__(self, catalog: Catalog, table: Table, start: int) -> None:
        self._catalog = catalog
        self._table = table
        self._start = start

    def read(self, tokens: Tokens, types: Catalog) -> None:
        tokens = tokens[key_at(tokens, 0) in ("DEEP", "SHALLOW") :]  # CLONE follows
        first = key_at(tokens, 0)
        if first in ("LIKE", "CLONE", "COPY"):
            self._extend(self._copy(self._source(tokens[1:])))
        elif first == "PARTITION" and key_at(tokens, 1) == "OF":
            self._inherit(self._source(tokens[2:]))
        elif first == "OF":
            if find(tokens[:4], "XMLTYPE") is None:  # which has no columns
                self._extend(self._source(tokens[1:], types).columns)
        elif first == "USING" and not find(tokens, "AS"):  # the options of a virtual table have =
            arguments = split(tokens[2].children) if key_at(tokens, 2) == "(" else []
            self._read_elements([a for a in arguments if a[0].is_name and not find(a, "=")])
        else:
            self._read_body(tokens)
        notes = (token.note for token in tokens[:1] if token.key == "(")
        self._table.description = read_comment(tokens) or next(notes, "")

    def _read_body(self, tokens: Tokens) -> None:
        if key_at(tokens, 0) == ",":  # Teradata's options
            tokens = tokens[next((n for n, t in enumerate(tokens) if t.key in ("(", "AS")), 0) :]
        listed = key_at(tokens, 0) == "(" and key_at(tokens[0].children, 0) not in QUERY_WORDS
        if at := find(tokens, "INHERITS", "("):
            for parent in split(tokens[at - 1].children):
                self._inherit(self._source(parent))
        if listed:
            self._read_elements(split(tokens[0].children))
        if at := find(tokens, "PARTITIONED", "BY", "("):  # Hive defines further columns here
            parts = split(tokens[at - 1].children)
            self._read_elements([part for part in parts if part[1:] and part[1].is_name])
        if not self._table.columns and (query := _query(tokens)):
            self._read_query(query)
        elif not listed and key_at(tokens, 0) == "AS" and not find(tokens, "AS", "EDGE"):
            self._extend(self._copy(self._source(tokens[1:])))  # ClickHouse and Teradata
        elif not listed and not find(tokens, "AS", "EDGE"):  # a graph table may have no columns
            raise self._error("has no list of columns; add one in parentheses after its name.")
        if at := find(tokens, "PRIMARY", "KEY"):  # Spanner and ClickHouse put it after the list
            apply_constraint(self._table, tokens[at - 2 : at + 1])

    def _read_elements(self, elements: list[Tokens]) -> None:
        inherited = bool(self._table.columns)
        names = {element[0].text.lower() for element in elements}
        constraints: list[Tokens] = []
        for element in elements:
            if element[0].key == "LIKE" and not self._is_column_named_like(element):
                self._extend(self._copy(self._source(element[1:])))
            elif is_constraint(element, names):
                constraints.append(element)
            elif len(element) == 1 and constraints and key_at(constraints[-1], 1) == "BY":
                continue  # the b of Exasol's DISTRIBUTE BY a, b
            elif inherited:
                self._table.merge(read_column(element, self._table))
            else:
                self._extend([read_column(element, self._table)])
        for element in constraints:
            apply_constraint(self._table, element)

    def _is_column_named_like(self, element: Tokens) -> bool:
        has_type = is_plain_column(element) or key_at(element, 2) == "("
        return has_type and not self._catalog.find([element[1].text])

    def _read_query(self, query: Tokens) -> None:
        if query[0].key == "TABLE":
            self._extend(self._copy(self._source(query[1:])))
            return
        query = without(query[find(query, "SELECT") :], "DISTINCT", "ALL", "ON (")
        query = query[2:] if key_at(query, 0) == "TOP" else query
        query = query[: next((n for n, t in enumerate(query) if t.key in AFTER_FROM), None)]
        at = find(query, "FROM") or len(query) + 1
        sources = [without(part, "JOIN") for part in split(query[at:], before=["JOIN"])]
        aliased = {alias: source for source in sources for alias in _aliases(source)}
        for item in split(query[: at - 1]):
            if item[-1].key == "*":
                chosen = [aliased.get(item[-3].text.lower(), item)] if len(item) > 2 else sources
                for source in chosen or [item]:
                    self._extend(self._copy(self._source(source)))
            elif _ends_in_name(item):
                name = checked_name(item[-1].text, self._start)
                self._extend([ColumnDefinition(name, bare=item[-1].is_bare)])
            else:
                raise self._error("selects an expression with no name; give it one with AS.")

    def _source(self, tokens: Tokens, catalog: Catalog | None = None) -> Table:
        name, _ = qualified_name(tokens)
        if source := (catalog or self._catalog).find(name):
            return source
        raise self._error(
            f"takes its columns from {excerpt('.'.join(name)) or 'a query'}, which is not a table "
            "defined above; add that definition or list the columns."
        )

    def _copy(self, source: Table) -> list[ColumnDefinition]:
        return [column._replace(default="", filled_by="") for column in source.columns]

    def _inherit(self, parent: Table) -> None:
        self._extend([c for c in parent.columns if self._table.position(c.name) is None])
        parent.children.append(self._table)

    def _extend(self, columns: list[ColumnDefinition]) -> None:
        self._table.extend(columns)
        self._catalog.columns_created += len(columns)
        if self._catalog.columns_created > MAX_COLUMNS:  # copies of copies double without end
            raise self._error(f"takes the script past {MAX_COLUMNS:,} columns; split the script.")

    def _error(self, problem: str) -> SqlError:
        return SqlError(self._start, f"the table {excerpt(self._table.name)} {problem}")


def _query(tokens: Tokens) -> Tokens:
    """The query of CREATE TABLE … AS, without its parentheses."""
    query = tokens[find(tokens, "AS") or (find(tokens, "SELECT") or 1) - 1 :]
    while key_at(query, 0) == "(":
        query = query[0].children
    return query if key_at(query, 0) in QUERY_WORDS else ()


def _aliases(source: Tokens) -> list[str]:
    name, rest = qualified_name(source)
    return [text.lower() for text in (*name[-1:], *(t.text for t in without(rest, "AS")[:1]))]


def _ends_in_name(item: Tokens) -> bool:
    """Whether a selected item is a column or has an alias, unlike a + b or CASE … END."""
    last = item[-1]
    if not last.is_name or last.key.isdigit() or last.key in ("END", "NULL"):
        return False
    return len(item) == 1 or item[-2].is_name or item[-2].key in (".", "(", "'")
