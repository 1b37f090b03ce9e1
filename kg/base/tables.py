"""Making, filtering and reading the Arrow tables that the graph and the methods exchange."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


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


def having(rows: pa.Table, field: str, values: Iterable[str]) -> pa.Table:
    return rows.filter(pc.is_in(rows[field], pa.array(values, pa.string())))


def in_order(values: pa.ChunkedArray) -> tuple[pa.Array, NDArray[np.int64]]:
    """The distinct values, sorted, and each value's place: no engine's order of rows matters."""
    distinct = pc.unique(values).sort()
    return distinct, pc.index_in(values, distinct).to_numpy().astype(np.int64)
