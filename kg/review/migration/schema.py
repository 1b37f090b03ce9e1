"""One side of a migration: its tables, and the ways along their keys."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg.base.names import fold, split
from kg.graph.session import Session
from kg.schemas import tables
from kg.schemas.keys.stored import ForeignKey
from kg.schemas.tables import Column, Table

MOST_JOINS = 3


class Join(NamedTuple):
    """From a row to at most one row of another table, so it adds no rows."""

    columns: tuple[Column, ...]
    other: tuple[Column, ...]
    backwards: bool  # from the referenced table to the one that has the foreign key


Path = tuple[Join, ...]


class Origin(NamedTuple):
    """A source column, and the joins that reach it from the table whose rows are moved."""

    column: Column
    path: Path = ()


def keys_of(columns: Sequence[Column]) -> tuple[str, ...]:
    """Columns are compared by these, since a profile cannot be."""
    return tuple(column.key for column in columns)


def named(column: Column) -> str:
    return f"{column.table}.{column.name}"


def words(column: Column) -> list[str]:
    return [token.word for token in split(column.name)]


class Schema:
    def __init__(self, name: str, tables: Sequence[Table], keys: Sequence[ForeignKey]) -> None:
        self.name = name
        self.tables = {table.key: table for table in tables}
        self.columns = {column.key: column for table in tables for column in table.columns}
        self._owners = {column.key: table for table in tables for column in table.columns}
        self._keys: dict[str, list[ForeignKey]] = defaultdict(list)
        self._joins: dict[str, list[Join]] = defaultdict(list)
        self._paths: dict[str, dict[str, list[Path]]] = {}
        for key in keys:
            for column in key.columns:
                self._keys[column.key].append(key)
            # MySQL lets a foreign key refer to columns that repeat.
            if self.is_unique(key.referenced):
                self._add(Join(key.columns, key.referenced, backwards=False))
            if self._is_declared_unique(key.columns):
                self._add(Join(key.referenced, key.columns, backwards=True))

    def table_of(self, column: Column) -> Table:
        return self._owners[column.key]

    def foreign_keys(self, column: Column) -> list[ForeignKey]:
        """Those that the column is part of, the declared ones first."""
        return self._keys[column.key]

    def referent(self, column: Column) -> tuple[Column, bool] | None:
        """The column that this one alone refers to, and whether that is declared."""
        single = (key for key in self.foreign_keys(column) if len(key.columns) == 1)
        return next(((key.referenced[0], key.basis == "declared") for key in single), None)

    def is_unique(self, columns: Sequence[Column]) -> bool:
        by_rows = any(column.profile and column.profile.is_unique for column in columns)
        return by_rows or self._is_declared_unique(columns)

    def identity(self, table: Table) -> tuple[Column, ...]:
        """Columns that tell the table's rows apart, if any are known to."""
        complete = (key for key in unique_keys(table) if all(c.not_null for c in key))
        by_rows = (
            (c,) for c in table.columns if c.profile and c.profile.is_unique and not c.profile.nulls
        )
        return next(complete, ()) or next(by_rows, ())

    def paths(self, start: Table, end: Table) -> list[Path]:
        """The shortest ones."""
        if start.key not in self._paths:
            found: dict[str, list[Path]] = {start.key: [()]}
            newest = dict(found)
            for _ in range(MOST_JOINS):
                further: dict[str, list[Path]] = defaultdict(list)
                for table, paths in newest.items():
                    for join in self._joins[table]:
                        if (other := self.table_of(join.other[0]).key) not in found:
                            further[other] += [(*path, join) for path in paths]
                newest = dict(further)
                found |= newest
            self._paths[start.key] = found
        return self._paths[start.key].get(end.key, [])

    def origin(self, start: Table, column: Column, target: Column) -> Origin | None:
        """Of several ways, as to a billing and a shipping address, the target's name picks one."""
        paths = self.paths(start, self.table_of(column))
        wanted = set(words(target))
        fits = [
            len(wanted & {word for join in path for c in join.columns for word in words(c)})
            for path in paths
        ]
        if not paths or fits.count(max(fits)) > 1:
            return None
        return Origin(column, paths[fits.index(max(fits))])

    def _add(self, join: Join) -> None:
        self._joins[self.table_of(join.columns[0]).key].append(join)

    def _is_declared_unique(self, columns: Sequence[Column]) -> bool:
        keys = unique_keys(self.table_of(columns[0]))
        return any(set(keys_of(key)) <= set(keys_of(columns)) for key in keys)


def read_schema(session: Session, name: str, *, is_source: bool) -> list[Table]:
    """The types of a file of rows are guesses: a database may well hold its columns as text."""

    def as_held(column: Column) -> Column:
        if is_source:
            return column._replace(type="")
        return column._replace(type="TEXT") if column.type == "BOOLEAN" else column

    return [
        table._replace(columns=tuple(map(as_held, table.columns))) if table.inferred else table
        for table in tables.read(session, name)
    ]


def unique_keys(table: Table) -> Iterator[tuple[Column, ...]]:
    """As declared, the primary key first."""
    columns = {fold(column.name): column for column in table.columns}
    for key in sorted(table.keys, key=lambda key: key.kind != "primary"):
        if key.kind != "foreign" and key.columns and all(fold(n) in columns for n in key.columns):
            yield tuple(columns[fold(name)] for name in key.columns)


def primary_key(table: Table) -> tuple[Column, ...]:
    return next(unique_keys(table), ()) if table.primary_key else ()


def sole_key(table: Table) -> Column | None:
    """The primary key, if it is one column."""
    key = primary_key(table)
    return key[0] if len(key) == 1 else None


def is_computed(column: Column) -> bool:
    return column.filled_by == "formula" or fold(column.type) == "rowversion"


def is_counter(column: Column) -> bool:
    return column.filled_by.endswith("counter") or fold(column.default).startswith("nextval")
