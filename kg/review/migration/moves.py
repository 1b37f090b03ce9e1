"""A move is one statement: the rows of a source table, and what feeds each target column."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kg.review.migration.given import Fill
from kg.review.migration.records import Code
from kg.review.migration.schema import Origin
from kg.schemas.tables import Column, Table


class Copy(NamedTuple):
    """A source column, or several that are joined into one text."""

    origins: tuple[Origin, ...]
    accepted: bool
    codes: tuple[Code, ...] = ()


class Written(NamedTuple):
    """The user's constant or expression."""

    fill: Fill
    origins: dict[tuple[str, str], Origin]  # by the table and column that the expression names


class Number(NamedTuple):
    """A new key, above those that the target has when the statement runs."""

    old: Origin | None  # the source's key, which it replaces
    shifts: bool  # it is the old key plus the target's highest, rather than a count of rows


class Follow(NamedTuple):
    """The key that another move gives to the source row that this row refers to."""

    origins: tuple[Origin, ...]
    parent: Move
    referenced: tuple[Column, ...]  # of the parent's source table
    key: Column  # of the parent's target table


class Lookup(NamedTuple):
    """The key of the target row whose column `by` has this row's value."""

    origin: Origin
    by: Column
    key: Column


Feed = Copy | Written | Number | Follow | Lookup


@dataclass(eq=False)
class Move:
    source: Table
    target: Table
    accepted: bool
    feeds: dict[str, Feed] = field(default_factory=dict)  # by the key of the target column
    distinct: bool = False  # it takes each value once, as for a list of countries
    # A row is left out if the target has one with the same values in these columns.
    skips_by: tuple[Column, ...] = ()
    required: list[Column] = field(default_factory=list)  # and with no source
    obstacles: list[str] = field(default_factory=list)  # other reasons why it cannot run yet
    notes: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"{self.source.name} to {self.target.name}"

    @property
    def is_held(self) -> bool:
        return bool(self.required or self.obstacles)

    @property
    def number(self) -> tuple[Column, Number] | None:
        return next(((c, feed) for c, feed in self.fed() if isinstance(feed, Number)), None)

    @property
    def is_selective(self) -> bool:
        """Whether it may insert fewer rows than the source has."""
        return self.distinct or bool(self.skips_by)

    @property
    def is_found_again(self) -> bool:
        """Whether a row's new key is looked up, since the target may have had the row before."""
        return bool(self.number and self.skips_by)

    def fed(self) -> Iterator[tuple[Column, Feed]]:
        """In the target's order. Feeds may be changed on the way."""
        for column in self.target.columns:
            if column.key in self.feeds:
                yield column, self.feeds[column.key]

    def leave_out(self, column: Column, why: str) -> None:
        del self.feeds[column.key]
        self.notes.append(f"Left out {column.name}: {why}.")


def only_origin(feed: Feed | None) -> Origin | None:
    """The source column, if the feed is a copy of one."""
    return feed.origins[0] if isinstance(feed, Copy) and len(feed.origins) == 1 else None
