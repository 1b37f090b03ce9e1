"""A schema's tables, found by the names that people write."""

from collections.abc import Iterable

from kg.graph.catalog import unknown
from kg.review.columns import Name, Names


class TableNames(Names):
    """A table is named like a column, with an empty second part."""

    def __init__(self, schema: str, tables: Iterable[str]) -> None:
        self._tables = list(dict.fromkeys(filter(None, tables)))
        super().__init__(schema, ((table, "") for table in self._tables))

    def find(self, name: str | Name) -> Name:
        table = name if isinstance(name, str) else name[0]
        if found := self.get((table, "")):
            return found
        repair = f"`kg columns {self._schema}` lists them."
        raise unknown(f"table of {self._schema} named", table, self._tables, repair)


def shown(name: Name) -> str:
    """TABLE.COLUMN, or TABLE."""
    return ".".join(filter(None, name))
