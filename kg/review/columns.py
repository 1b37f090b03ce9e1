"""A schema's columns, found by the names that people write."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from kg.base.names import fold, place
from kg.errors import InputError
from kg.graph.catalog import Catalog, unknown

Name = tuple[str, str]
NO_COLUMN: Name = ("", "")


class Column(NamedTuple):
    table: str = ""
    column: str = ""
    type: str = ""
    description: str = ""
    namespace: str = ""
    table_bare: bool = False
    sql_namespace: str = ""
    column_bare: bool = False
    table_key: str = ""
    key: str = ""

    @property
    def name(self) -> Name:
        return self.table, self.column


def dotted(name: Name) -> str:
    return ".".join(name)


def columns_of(catalog: Catalog, schema: str) -> list[Column]:
    catalog.schema(schema)
    rows = catalog.session.run("names/columns", name=schema).select(Column._fields)
    return [Column(**row) for row in rows.to_pylist()]


class Names:
    """Reads TABLE.COLUMN or (table, column) in any letter case, and gives the schema's spelling."""

    def __init__(self, schema: str, names: Iterable[Name]) -> None:
        self._schema = schema
        self._names: dict[Name, Name] = {}
        for name in names:
            self._names.setdefault(place(*name), name)

    def get(self, name: Name) -> Name | None:
        return self._names.get(place(*name)) or self._trimmed.get(place(*name))

    def find(self, name: str | Name) -> Name:
        if isinstance(name, str):
            found = self._written.get(fold(name), [])
        else:
            found = [known] if (known := self.get(name)) else []
        if len(found) > 1:
            choices = " or ".join(map(_quoted, found))
            raise InputError(f"{name!r} names several columns; did you mean {choices}?")
        if not found:
            text = name if isinstance(name, str) else dotted(name)
            repair = f"`kg columns {self._schema}` lists them."
            what = f"column of {self._schema} named"
            raise unknown(what, text, map(dotted, self._names.values()), repair)
        return found[0]

    @cached_property
    def _trimmed(self) -> dict[Name, Name]:
        """Cells are read without the spaces around them, which a quoted name may have."""
        return {(at[0].strip(), at[1].strip()): name for at, name in self._names.items()}

    @cached_property
    def _written(self) -> dict[str, list[Name]]:
        written = defaultdict(list)
        for at, name in self._names.items():
            written[dotted(at)].append(name)
            written[_quoted(at)].append(name)
        return written


def _quoted(name: Name) -> str:
    return '"{}"."{}"'.format(*name)
