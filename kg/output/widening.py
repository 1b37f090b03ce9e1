"""Records with more columns than they unpack to, as `os.stat` gives."""

from functools import cache
from typing import Any, Self


@cache
def widened[Row: tuple[Any, ...]](record: type[Row], *more: str) -> type[Row]:
    """The added columns are attributes, so `x, y, score, implicit = row` holds with any of them."""
    own: tuple[str, ...] = record._fields  # type: ignore[attr-defined]

    class Widened(record):  # type: ignore[valid-type, misc]
        _fields = (*own, *more)

        def __new__(cls, *values: Any) -> Self:
            row: Self = record.__new__(cls, *values[: len(own)])
            for field, value in zip(more, values[len(own) :], strict=True):
                setattr(row, field, value)
            return row

        def _asdict(self) -> dict[str, Any]:
            return dict(zip(own, self, strict=True)) | vars(self)

        def _replace(self, **changes: Any) -> Self:
            return type(self)(*(self._asdict() | changes).values())

        def __repr__(self) -> str:
            columns = (f"{field}={value!r}" for field, value in self._asdict().items())
            return f"{record.__name__}({', '.join(columns)})"

        def __reduce__(self) -> tuple[Any, ...]:
            return _rebuilt, (record, more, [*self._asdict().values()])

    return Widened


def _rebuilt(record: Any, more: tuple[str, ...], values: list[Any]) -> Any:
    return widened(record, *more)(*values)
