"""The records that the migration commands return. Their fields are the CLI's columns."""

from typing import NamedTuple


class Filling(NamedTuple):
    """A target column that no source column fills."""

    table: str
    column: str
    state: str  # required, numbered, constant, expression, null or unused
    value: str
    type: str
    source_table: str  # whose rows it is about; empty for all


class Code(NamedTuple):
    source_table: str
    source_column: str
    target_table: str
    target_column: str
    source_code: str
    target_code: str | None  # None for NULL, and where it is missing
    basis: str  # missing, suggested, same, decided or unused
