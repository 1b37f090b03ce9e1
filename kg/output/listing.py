"""Rows of a result, held as an Arrow table and read as typed records."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import starmap
from typing import Any, overload

import pyarrow as pa


class Listing[Row: tuple[Any, ...]](Sequence[Row]):
    """A sequence of named tuples. `arrow` is the same data as a `pyarrow.Table`."""

    def __init__(self, record: type[Row], table: pa.Table) -> None:
        self._record = record
        self.fields: tuple[str, ...] = record._fields  # type: ignore[attr-defined]
        self.arrow: pa.Table = table.select(self.fields)

    @classmethod
    def of(cls, record: type[Row], rows: Iterable[Row]) -> Listing[Row]:
        fields = record._fields  # type: ignore[attr-defined]
        columns = list(zip(*rows, strict=True)) or [()] * len(fields)
        return cls(record, pa.table(list(map(pa.array, columns)), names=fields))

    def __len__(self) -> int:
        return len(self.arrow)

    def __iter__(self) -> Iterator[Row]:
        return starmap(self._record, self.tuples())

    def tuples(self, top: int | None = None) -> Iterator[tuple[Any, ...]]:
        for batch in self.arrow[:top].to_batches(10_000):
            yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Listing[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Listing[Row]:
        if isinstance(index, slice):
            return Listing(self._record, self.arrow[index])
        make: Callable[..., Row] = self._record
        return make(*(column[index].as_py() for column in self.arrow.columns))

    def __repr__(self) -> str:
        more = f", … {len(self) - 3:,} more" if len(self) > 3 else ""
        return f"[{', '.join(map(repr, self[:3]))}{more}]"
