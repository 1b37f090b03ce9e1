"""The tables that a script has defined so far."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from kg.loaders.ddl.tokens import Bare
from kg.loaders.definitions import ColumnDefinition, Key, TableDefinition, marked


class Constraint(NamedTuple):
    """A key or a list of values, with names as they were written."""

    kind: str  # primary, unique, foreign or check
    columns: Sequence[str]
    name: str = ""
    target: Sequence[str] = ()  # the dotted name of the table that it refers to
    values: Sequence[str] = ()  # the columns that it refers to, or the values that it allows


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
    former_names: dict[str, str] = field(default_factory=dict)  # likewise, of renamed columns
    constraints: list[Constraint] = field(default_factory=list)
    _positions: dict[str, list[int]] = field(default_factory=dict, init=False)

    def position(self, name: str) -> int | None:
        """Where a column is. Case decides only between names that differ in nothing else."""
        if name.lower() not in self._positions:
            name = self.system_names.get(name.lower(), name)
        positions = self._positions.get(name.lower(), [])
        exact = (position for position in positions if self.columns[position].name == name)
        return next(chain(exact, positions), None)

    def named(self, names: Iterable[str]) -> tuple[str, ...]:
        """What these columns are called now, or nothing if one of them is gone."""
        found = []
        for name in names:
            position = self.position(name)
            if position is None:
                position = self.position(self.former_names.get(name.lower(), ""))
            if position is None:
                return ()
            found.append(self.columns[position].name)
        return tuple(found)

    def extend(self, columns: Iterable[ColumnDefinition]) -> None:
        for column in columns:
            self._positions.setdefault(column.name.lower(), []).append(len(self.columns))
            self.columns.append(column)

    def update(self, column: str, /, **changes: Any) -> None:
        if (position := self.position(column)) is not None:
            old = self.columns[position].name
            self.columns[position] = self.columns[position]._replace(**changes)
            if "name" in changes:
                self._follow_rename(old, changes["name"])
                self._reindex()

    def _follow_rename(self, old: str, new: str) -> None:
        earlier = [name for name, later in self.former_names.items() if later == old]
        self.former_names |= dict.fromkeys([*earlier, old.lower()], new)
        self.constraints = [
            each._replace(columns=[new if c.lower() == old.lower() else c for c in each.columns])
            for each in self.constraints
        ]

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
            self.constraints = [
                each
                for each in self.constraints
                if column.lower() not in map(str.lower, each.columns)
            ]

    def _reindex(self) -> None:
        columns, self.columns, self._positions = self.columns, [], {}
        self.extend(columns)


class Catalog:
    """Tables by their names, which a script may qualify or not, in any case."""

    def __init__(self) -> None:
        self.database = ""  # set by USE
        self.namespace = ""  # set by search_path
        self.columns_created = 0
        self.enums: dict[str, tuple[str, ...]] = {}  # by the type's own name, in lower case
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
            for at, each in enumerate(other.constraints):
                if each.target and self._target(other, each) is table:
                    other.constraints[at] = each._replace(target=[*each.target[:-1], name])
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

    def definitions(self) -> dict[Table, TableDefinition]:
        several_databases = len({table.database for table in self._tables}) > 1

        def outer(table: Table) -> list[str]:
            parts = [table.database if several_databases else "", table.namespace]
            return [part for part in parts if part]

        namespaces = {table: ".".join(outer(table)) for table in self._tables}
        definitions = {}
        for table, namespace in namespaces.items():
            keys = tuple(dict.fromkeys(self._keys(table, namespaces)))
            columns = marked(self._with_allowed(table), keys)
            bare = isinstance(table.name, Bare)
            definition = TableDefinition(
                str(table.name), columns, table.description, str(namespace), bare, keys=keys
            )
            if any(isinstance(part, Bare) != bare or "." in part for part in outer(table)):
                definition = definition._replace(
                    bare_namespace=tuple(isinstance(part, Bare) for part in outer(table))
                )
            definitions[table] = definition
        return definitions

    def _with_allowed(self, table: Table) -> list[ColumnDefinition]:
        checks = (each for each in table.constraints if each.kind == "check")
        listed = {table.named(each.columns): tuple(each.values) for each in checks}
        return [
            column._replace(allowed=allowed)
            if (allowed := listed.get((column.name,)) or self._labels(column.type))
            else column
            for column in table.columns
        ]

    def _labels(self, type: str) -> tuple[str, ...]:
        return self.enums.get(type.rpartition(".")[2].lower(), ())

    def _keys(self, table: Table, namespaces: dict[Table, str]) -> Iterator[Key]:
        for each in table.constraints:
            if each.kind == "check" or not (columns := table.named(each.columns)):
                continue
            if each.kind != "foreign":
                yield Key(each.kind, columns)
            elif target := self._target(table, each):
                # With no columns it means the primary key, which may be declared later.
                primary = (c.columns for c in target.constraints if c.kind == "primary")
                wanted = each.values or next(primary, ())
                referenced = target.named(wanted) or tuple(wanted)
                yield Key("foreign", columns, str(target.name), referenced, namespaces[target])
            else:
                *namespace, name = map(str, each.target)
                yield Key("foreign", columns, name, tuple(each.values), ".".join(namespace))

    def _target(self, table: Table, key: Constraint) -> Table | None:
        name = key.target
        namespace = (name[-2] if len(name) > 1 else table.namespace).lower()
        database = (name[-3] if len(name) > 2 else table.database).lower()
        return max(
            (
                other
                for other in self._by_name.get(name[-1].lower(), ())
                if other in self._tables
                and (len(name) == 1 or other.namespace.lower() in ("", namespace))
            ),
            key=lambda other: (
                other.database.lower() in (database, namespace),
                other.namespace.lower() == namespace,
                other.name == name[-1],
            ),
            default=None,
        )
