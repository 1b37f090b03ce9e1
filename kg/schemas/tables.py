"""A stored schema as typed records: its tables and columns, with constraints and profiles."""

import json
import re
from typing import NamedTuple

from kg.graph.session import Session
from kg.loaders.definitions import ColumnDefinition, Key, TableDefinition, marked, own_name
from kg.schemas.rows import profile
from kg.schemas.rows.profile import Profile


class Column(NamedTuple):
    """The fields that it shares with ColumnDefinition are explained there."""

    key: str  # of its node
    table: str
    name: str
    type: str
    description: str
    bare: bool
    primary_key: bool
    not_null: bool
    default: str
    allowed: tuple[str, ...]
    filled_by: str
    profile: Profile | None  # None if no rows were loaded

    @property
    def is_required(self) -> bool:
        """Whether an INSERT fails without a value for it."""
        return self.not_null and not self.default and not self.filled_by


class Table(NamedTuple):
    key: str  # of its node
    name: str
    namespace: str
    sql_namespace: str
    description: str
    bare: bool
    inferred: bool  # nothing declares it: its columns and their types come from a file of rows
    columns: tuple[Column, ...]
    keys: tuple[Key, ...]  # as declared: primary, unique and foreign

    @property
    def primary_key(self) -> tuple[str, ...]:
        return next((key.columns for key in self.keys if key.kind == "primary"), ())

    def definition(self) -> TableDefinition:
        """As a reader gave it."""
        shared = [field for field in ColumnDefinition._fields if field in Column._fields]
        columns = [ColumnDefinition(**{f: getattr(c, f) for f in shared}) for c in self.columns]
        parts = re.findall(r'(?:"[^"]*")+|[^.]+', self.sql_namespace)
        return TableDefinition(
            own_name(self.namespace, self.name),
            marked(columns, self.keys),
            self.description,
            self.namespace,
            self.bare,
            tuple(not part.startswith('"') for part in parts),
            self.keys,
            self.inferred,
        )


def read(session: Session, name: str) -> list[Table]:
    """In the order in which they were loaded."""
    profiles = profile.read(session, name)
    columns: dict[str, list[Column]] = {}
    references: dict[str, list[Key]] = {}  # an earlier format has keys only as marks on columns
    for row in session.run("names/columns", name=name).to_pylist():
        columns.setdefault(row["table_key"], []).append(
            Column(
                key=row["key"],
                table=row["table"],
                name=row["column"],
                type=row["type"],
                description=row["description"],
                bare=row["column_bare"],
                primary_key=row["primary_key"],
                not_null=bool(row["not_null"] or row["primary_key"]),
                default=row["default_value"] or "",
                allowed=tuple(json.loads(row["allowed"] or "[]")),
                filled_by=row["filled_by"] or "",
                profile=profiles.get(row["key"]),
            )
        )
        if row["referenced_table"]:
            target = row["referenced_table"], (row["referenced_column"],)
            references.setdefault(row["table_key"], []).append(
                Key("foreign", (row["column"],), *target)
            )
    tables = []
    for row in session.run("names/tables", name=name).to_pylist():
        own = tuple(columns.get(row["key"], ()))
        keys = [
            Key(kind, tuple(names), table, tuple(referenced), namespace)
            for kind, names, table, referenced, namespace in json.loads(
                row.pop("declared_keys") or "[]"
            )
        ]
        if not keys:
            primary = tuple(column.name for column in own if column.primary_key)
            keys = [Key("primary", primary)] if primary else []
            keys += references.get(row["key"], [])
        tables.append(
            Table(**row | {"inferred": bool(row["inferred"])}, columns=own, keys=tuple(keys))
        )
    return tables
