"""What the methods need from an engine: Cypher, and bulk loading."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import resources
from typing import Any

import pyarrow as pa

from kg.graph.values import Rows


@cache
def statements(name: str) -> tuple[str, ...]:
    """The statements of cypher/<name>.cypher; each ends a line with its semicolon."""
    text = (resources.files("kg.cypher") / f"{name}.cypher").read_text("utf-8")
    code = re.sub(r"(?m)^//.*\n", "", text)
    return tuple(part for part in re.split(r"(?m);$", code) if part.strip())


class Session(ABC):
    @abstractmethod
    def execute(self, cypher: str, parameters: Mapping[str, Any]) -> pa.Table:
        """Run one statement."""

    @abstractmethod
    def records(self, cypher: str, parameters: Mapping[str, Any], top: int | None = None) -> Rows:
        """Run one statement whose values may be nodes, edges and paths; keep `top` rows."""

    @abstractmethod
    def add_nodes(self, label: str, rows: pa.Table) -> None:
        """Create a node for each row; the columns are its properties."""

    @abstractmethod
    def add_edges(self, start: str, kind: str, end: str, rows: pa.Table) -> None:
        """Create an edge for each row, whose first two columns are the keys of its ends."""

    @contextmanager
    def recomputable(self) -> Iterator[None]:
        """What the block removes can be computed again, so a failed write need not restore it."""
        yield

    def run(self, query: str, /, **parameters: Any) -> pa.Table:
        """Run a file of cypher/, and return the rows of its last statement."""
        for statement in statements(query):
            # Given as literals, switches let the engines drop the parts that they turn off.
            for name, value in parameters.items():
                if isinstance(value, bool):
                    statement = re.sub(rf"\${name}\b", str(value).lower(), statement)
            used = {name: parameters[name] for name in re.findall(r"\$(\w+)", statement)}
            rows = self.execute(statement, used)
        return rows

    def fetch(self, query: str, /, **parameters: Any) -> Rows:
        """Run a file of cypher/ whose one statement returns nodes or edges."""
        [statement] = statements(query)
        return self.records(statement, parameters)


def rows_of(**columns: Any) -> pa.Table:
    """A table from columns, where a plain string or number stands for a constant column."""
    constant = (str, int, float)
    length = next((len(c) for c in columns.values() if not isinstance(c, constant)), 1)
    return pa.table(
        {k: pa.repeat(c, length) if isinstance(c, constant) else c for k, c in columns.items()}
    )


def extended(rows: pa.Table, **columns: Any) -> pa.Table:
    """The table with more columns, given as for `rows_of`."""
    return rows_of(**dict(zip(rows.column_names, rows.columns, strict=True)), **columns)


def tuples_of(table: pa.Table) -> Iterator[Any]:
    return zip(*table.to_pydict().values(), strict=True)
