"""The values that the user gave. Like decisions, they hold names, so they outlive reloads."""

from collections.abc import Sequence
from typing import NamedTuple

from kg.base.names import fold, place
from kg.base.tables import rows_of
from kg.graph.catalog import digest
from kg.graph.session import Session


class Fill(NamedTuple):
    """What a target column gets."""

    target_table: str
    target_column: str
    source_table: str  # empty for the rows of every table
    kind: str  # constant, expression or null
    text: str
    dialect: str  # of an expression

    @property
    def subject(self) -> tuple[str, ...]:
        return *place(self.target_table, self.target_column), fold(self.source_table)


class Recoding(NamedTuple):
    """What one code of a source column becomes in a target column."""

    source_table: str
    source_column: str
    target_table: str
    target_column: str
    source_code: str
    target_code: str
    to_null: bool

    @property
    def columns(self) -> tuple[str, ...]:
        return *place(*self[:2]), *place(*self[2:4])

    @property
    def subject(self) -> tuple[str, ...]:
        return *self.columns, self.source_code


class Given:
    """Those about one source schema and one target."""

    def __init__(self, session: Session, source: str, target: str) -> None:
        self._session, self._source, self._target = session, source, target
        fills = session.run("migration/fills", source=source, target=target)
        recodings = session.run("migration/recodings", source=source, target=target)
        self.fills = sorted(Fill(**row) for row in fills.to_pylist())
        self.recodings = sorted(Recoding(**row) for row in recodings.to_pylist())

    def store_fills(self, fills: Sequence[Fill]) -> None:
        self._session.run("migration/remove_fills", source=self._source, target=self._target)
        self._add("Fill", fills)

    def store_recodings(self, recodings: Sequence[Recoding]) -> None:
        self._session.run("migration/remove_recodings", source=self._source, target=self._target)
        self._add("Recoding", recodings)

    def _add(self, label: str, records: Sequence[Fill | Recoding]) -> None:
        """Of two about one subject, the later one stays."""
        latest = {digest(self._source, self._target, each.subject): each for each in records}
        if latest:
            columns = map(list, zip(*latest.values(), strict=True))
            fields = dict(zip(records[0]._fields, columns, strict=True))
            rows = rows_of(kg_key=list(latest), source=self._source, target=self._target, **fields)
            self._session.add_nodes(label, rows)
