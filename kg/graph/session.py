"""What the methods need from an engine: Cypher, and bulk loading."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import pyarrow as pa

from kg.graph.layout import Table
from kg.graph.queries import statements
from kg.graph.values import Rows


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

    @abstractmethod
    def tables(self) -> list[Table]:
        """Those of the knowledge base, with any that a user has added to it."""

    @abstractmethod
    def declare(self, tables: Sequence[Table]) -> Sequence[Table]:
        """Make room for the rows of these tables, and give those that the engine can take."""

    def remove_many(self, kind: str, relations: Sequence[str]) -> None:  # noqa: B027
        """Remove these relations' edges of a kind between terms, if that is quicker than DELETE."""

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
