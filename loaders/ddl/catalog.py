"""The tables that a script has defined so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from kg.loaders.ddl.tokens import Bare
from kg.loaders.definitions import ColumnDefinition, TableDefinition


@dataclass(eq=False)
class Table:
    name: str
    namespace: str = ""
    database: str = ""
    description: str = ""
    columns: list[ColumnDefinition] = field(default_factory=list, init=False)
    children: list[Table] = field(default_factory=list)  # partitions and heirs
    # Db2 for i gives a column a second, short name. From that, in lower case, to the long one.
    system_names: dict[str, str] = field(default_factory=dict)
    _positions: dict[str, list[int]] = field(default_factory=dict, init=False)

    def position(self, name: str) -> int | None:
        """Where a column is. Case decides only between names that differ in nothing else."""
        if name.lower() not in self._positions:
            name = self.system_names.get(name.lower(), name)
        positions = self._positions.get(name.lower(), [])
        exact = (position for position in positions if self.columns[position].name == name)
        return next(chain(exact, positions), None)

    def extend(self, columns: Iterable[ColumnDefinition]) -> None:
        for column in columns:
            self._positions.setdefault(column.name.lower(), []).append(len(self.columns))
            self.columns.append(column)

    def update(self, column: str, /, **changes: Any) -> None:
        if (position := self.position(column)) is not None:
            self.columns[position] = self.columns[position]._replace(**changes)
            if "name" in changes:
                self._reindex()

    def merge(self, column: ColumnDefinition) -> None:
        """Add the column. If it is already there, it takes what the new one says of it."""
        if self.position(column.name) is None:
            self.extend([column])
        else:
            fields = column._replace(name="", bare=False)._asdict()
            said = {key: value for key, value in fields.items() if value}
            self.update(column.name, **said)

    def drop(self, column: str) -> None:
        if (position := self.position(column)) is not None:
            del self.columns[position]
            self._reindex()

    def _reindex(self) -> None:
        columns, self.columns, self._positions = self.columns, [], {}
        self.extend(columns)


class Catalog:
    """Tables by their names, which a script may qualify or not, in any case."""

    def __init__(self) -> None:
        self.database = ""  # set by USE
        self.namespace = ""  # set by search_path
        self.columns_created = 0
        self._tables: dict[Table, None] = {}
        self._by_name: dict[str, list[Table]] = {}

    def new(self, name: Sequence[str]) -> Table:
        """An empty table of this dotted name, not yet added."""
        namespace = name[-2] if len(name) > 1 else self.namespace
        return Table(name[-1], namespace, name[-3] if len(name) > 2 else self.database)

    def add(self, table: Table) -> None:
        self._tables[table] = None
        self._by_name.setdefault(table.name.lower(), []).append(table)

    def add_system_name(self, table: Table, name: str) -> None:
        self._by_name.setdefault(name.lower(), []).append(table)

    def remove(self, table: Table) -> None:
        del self._tables[table]
        self._by_name[table.name.lower()].remove(table)

    def rename(self, table: Table, name: str) -> None:
        for other in self._tables:
            for column in other.columns:
                if column.referenced_table.lower() == table.name.lower():
                    other.update(column.name, referenced_table=str(name))
        self._by_name[table.name.lower()].remove(table)
        table.name = name
        self.add(table)

    def find(self, name: Sequence[str], *, exact: bool = False) -> Table | None:
        """The best table for a name. If `exact`, it must be in the very namespace meant."""
        if not name:
            return None
        wanted = self.new(name)
        namespace = wanted.namespace.lower()
        candidates = [
            table
            for table in self._by_name.get(wanted.name.lower(), ())
            if table in self._tables
            and (
                table.database.lower() == wanted.database.lower() or not (exact or wanted.database)
            )
            and (
                table.namespace.lower() == namespace
                or not (exact or len(name) > 1 and table.namespace)
            )
        ]
        return max(
            candidates,
            key=lambda table: (table.namespace.lower() == namespace, table.name == wanted.name),
            default=None,
        )

    def definitions(self) -> list[TableDefinition]:
        several_databases = len({table.database for table in self._tables}) > 1
        definitions = []
        for table in self._tables:
            outer = list(
                filter(None, [table.database if several_databases else "", table.namespace])
            )
            columns = tuple(self._with_referenced_key(table, column) for column in table.columns)
            bare = isinstance(table.name, Bare)
            definition = TableDefinition(
                str(table.name), columns, table.description, ".".join(map(str, outer)), bare
            )
            if any(isinstance(part, Bare) != bare or "." in part for part in outer):
                definition = definition._replace(
                    bare_namespace=tuple(isinstance(part, Bare) for part in outer)
                )
            definitions.append(definition)
        return definitions

    def _with_referenced_key(self, table: Table, column: ColumnDefinition) -> ColumnDefinition:
        """REFERENCES with no column means the primary key, which may be declared later."""
        if not column.referenced_table or column.referenced_column:
            return column
        targets = self._by_name.get(column.referenced_table.lower(), [])
        target = max(targets, key=lambda other: other.namespace == table.namespace, default=None)
        key = [other.name for other in target.columns if other.primary_key] if target else []
        return column._replace(referenced_column=key[0]) if len(key) == 1 else column
