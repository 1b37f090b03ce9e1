"""The records that reviewing returns. Their fields are the CLI's columns."""

from typing import NamedTuple

ColumnName = str | tuple[str, str]  # TABLE.COLUMN, or (table, column)


class Decided(NamedTuple):
    stored: int  # decisions that are new, or changed
    removed: int
    total: int
    missing: int  # of the total, those about a column that the present dumps lack


class Decision(NamedTuple):
    source_table: str
    source_column: str
    target_table: str
    target_column: str
    decision: str  # accept, reject, no match, or for a table exclude
    missing: str  # the sides whose column the present dump lacks: source, target or both


class Proposal(NamedTuple):
    """A row of a review sheet. One about two tables has empty columns."""

    source_table: str
    source_column: str
    target_table: str
    target_column: str
    decision: str  # empty until there is one
    score: float | None  # None for a decided pair that is not among the proposals
    reason: str
    source_type: str
    target_type: str
    source_description: str
    target_description: str
    stored: str  # the decision when the sheet was made, which tells the cells that were changed


class Mapped(NamedTuple):
    """A row of an exported mapping. A source column with no match has an empty target."""

    source_table: str
    source_column: str
    target_table: str
    target_column: str
    source_type: str
    target_type: str
    score: float | None  # None with no match
    basis: str  # manual or automatic
    conflict: str
    reason: str


class Finding(NamedTuple):
    finding: str
    schema: str
    table: str
    column: str
    detail: str
