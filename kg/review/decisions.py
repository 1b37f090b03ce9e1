"""Decisions about matches. They name their columns or tables, so they outlive reloads."""

from collections.abc import Iterable, Iterator, Sequence

from kg.base.escaping import unguarded
from kg.base.names import place
from kg.base.tables import rows_of
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog, digest
from kg.loaders.reviews import Change
from kg.records import Review
from kg.review.columns import NO_COLUMN, Column, Name, Names, columns_of
from kg.review.records import Decided, Decision
from kg.review.table_names import TableNames, shown

Written = str | Name


class Decisions:
    """The columns of two schemas, and the decisions about them. Only `store` writes.

    A table is named like a column, with an empty second part.
    """

    def __init__(self, catalog: Catalog, source: str, target: str) -> None:
        self.schemas = (source, target)
        self.sources, self.targets = columns_of(catalog, source), columns_of(catalog, target)
        if source == target:
            raise InputError(f"Both schemas are {source!r}; name the source, then the target.")
        self._earlier = catalog.reviews.get((source, target), [])
        self._by_source: dict[Name, dict[Name, Review]] = {}
        for review in self._earlier:
            self._about(review[:2])[place(*review[2:4])] = review
        # A column that a newer dump lacks can still be named, to change what was decided of it.
        self.source_names = Names(
            source, [c.name for c in self.sources] + [r[:2] for r in self._earlier if r[1]]
        )
        self.target_names = Names(
            target, [c.name for c in self.targets] + [r[2:4] for r in self._earlier if r[3]]
        )
        self.source_tables = TableNames(
            source, [c.table for c in self.sources] + [r.source_table for r in self.tables]
        )
        self.target_tables = TableNames(
            target, [c.table for c in self.targets] + [r.target_table for r in self.tables]
        )

    def reviews(self) -> list[Review]:
        """The decisions about columns."""
        return [review for review in self._all() if review.source_column]

    @property
    def tables(self) -> list[Review]:
        return [review for review in self._all() if not review.source_column]

    def is_accepted(self, source: Name, target: Name) -> bool:
        """A column of an excluded table counts as decided to have no match."""
        review = self._about(source).get(place(*target))
        if review is None and target == NO_COLUMN:
            review = self._about((source[0], "")).get(NO_COLUMN)
        return review is not None and review.verdict == "accepted"

    def listed(self) -> list[Decision]:
        sources, targets = _places(self.sources), _places(self.targets)
        rows = []
        for review in self.tables + self.reviews():
            gone = (place(*review[:2]) not in sources) + 2 * (place(*review[2:4]) not in targets)
            word = review.verdict.removesuffix("ed")
            if not (review.source_table and review.target_table):
                word = "no match" if review.source_column else "exclude"
            rows.append(Decision(*review[:4], word, ("", "source", "target", "both")[gone]))
        return rows

    def undo(self, column: Written) -> None:
        name = self.source_names.find(column)
        if not self._by_source.pop(place(*name), None):
            raise self._undecided(shown(name))

    def undo_table(self, table: str) -> None:
        """A source table's decisions; if it has none, the exclusion of a target of that name."""
        at = place(table, "")
        if not table or not (self._by_source.pop(at, None) or self._about(NO_COLUMN).pop(at, None)):
            raise self._undecided(table)

    def change(self, source: Written, target: Written | None, verdict: str) -> Change:
        found = NO_COLUMN if target is None else self.target_names.find(target)
        return Change(self.source_names.find(source), found, verdict)

    def table_change(self, source: str | None, target: str | None, verdict: str) -> Change:
        return Change(
            NO_COLUMN if source is None else self.source_tables.find(source),
            NO_COLUMN if target is None else self.target_tables.find(target),
            verdict,
        )

    def checked(self, changes: Iterable[Change], keep_unknown: bool) -> Iterator[Change]:
        """A file's changes, in the schemas' own spelling. An old sheet reverts no later one."""

        def find(names: Names, name: Name) -> Name:
            name = names.get(name) or (unguarded(name[0]), unguarded(name[1]))
            if keep_unknown or name == NO_COLUMN:
                return names.get(name) or name
            return names.find(name)

        for change in changes:
            sources, targets = self.source_names, self.target_names
            if not change.source[1]:
                sources, targets = self.source_tables, self.target_tables
            try:
                change = change._replace(
                    source=find(sources, change.source), target=find(targets, change.target)
                )
                if not (change.untouched and self._overridden(change)):
                    yield change
            except NotFoundError as error:
                other = "To keep decisions about absent names, give --restore."
                raise NotFoundError(f"{change.where}{error} {other}") from None

    def apply(self, changes: Iterable[Change]) -> None:
        """Changes override what was decided before, but must agree with each other."""
        given: dict[tuple[Name, Name], Change] = {}
        for change in changes:
            source, target = place(*change.source), place(*change.target)
            overridden = self._overridden(change)
            for key in [(source, target), *overridden]:
                other = given.get(key)
                if other and (key != (source, target) or other.verdict != change.verdict):
                    line = f" on {other.where.rpartition(', ')[2][:-2]}" if other.where else ""
                    name = shown(change.source) or shown(change.target)
                    raise InputError(
                        f"{change.where}{name!r} has a contradictory decision{line}; "
                        "keep one of the two."
                    )
            given[source, target] = change
            for one, another in overridden:
                del self._by_source[one][another]
            if change.verdict != "undone":
                self._about(source)[target] = Review(*change.source, *change.target, change.verdict)

    def summary(self) -> Decided:
        before, after = ({_key(r): r.verdict for r in rs} for rs in (self._earlier, self._all()))
        stored, removed = after.items() - before.items(), before.keys() - after.keys()
        missing = sum(bool(decision.missing) for decision in self.listed())
        return Decided(len(stored), len(removed), len(after), missing)

    def store(self, catalog: Catalog) -> None:
        (source, target), session, reviews = self.schemas, catalog.session, self._all()
        session.run("review/remove", source=source, target=target)
        keys = [digest(source, target, _key(review)) for review in reviews]
        fields = {field: [getattr(r, field) for r in reviews] for field in Review._fields}
        session.add_nodes("Review", rows_of(kg_key=keys, source=source, target=target, **fields))

    def _all(self) -> list[Review]:
        return [review for about in self._by_source.values() for review in about.values()]

    def _overridden(self, change: Change) -> list[tuple[Name, Name]]:
        """The same pair; and to accept a match overrides having none, and the other way round."""
        source, target = place(*change.source), place(*change.target)
        same = [(source, target)] if target in self._about(source) else []
        if change.verdict != "accepted":
            return same
        if source == NO_COLUMN:
            opposed = [(other, target) for other in self._by_source if other != NO_COLUMN]
        elif target == NO_COLUMN:
            opposed = [(source, other) for other in self._about(source) if other != NO_COLUMN]
        else:
            opposed = [(source, NO_COLUMN), (NO_COLUMN, target)]
        reviews = (self._by_source.get(one, {}).get(other) for one, other in opposed)
        return same + [_key(each) for each in reviews if each and each.verdict == "accepted"]

    def _undecided(self, name: str) -> NotFoundError:
        listing = f"`kg decisions {' '.join(self.schemas)}` lists the decisions."
        return NotFoundError(f"Nothing was decided about {name!r}; {listing}")

    def _about(self, source: Name) -> dict[Name, Review]:
        return self._by_source.setdefault(place(*source), {})


def _key(review: Review) -> tuple[Name, Name]:
    return place(*review[:2]), place(*review[2:4])


def _places(columns: Sequence[Column]) -> set[Name]:
    """All that a decision about a schema may name: its columns, its tables, and nothing."""
    return {place(c.table, name) for c in columns for name in (c.column, "")} | {NO_COLUMN}
