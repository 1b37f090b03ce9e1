"""Decisions about matches. They name their columns, so they outlive reloads."""

from collections.abc import Iterable, Iterator

from kg.base.escaping import unguarded
from kg.base.names import place
from kg.base.tables import rows_of
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog, digest
from kg.loaders.reviews import Change
from kg.records import Review
from kg.review.columns import NO_COLUMN, Name, Names, columns_of, dotted
from kg.review.records import Decided, Decision

Written = str | Name


class Decisions:
    """The columns of two schemas, and the decisions about them. Only `store` writes."""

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
            source, [c.name for c in self.sources] + [r[:2] for r in self._earlier]
        )
        self.target_names = Names(
            target, [c.name for c in self.targets] + [r[2:4] for r in self._earlier if r[3]]
        )

    def reviews(self) -> list[Review]:
        return [review for about in self._by_source.values() for review in about.values()]

    def is_accepted(self, source: Name, target: Name) -> bool:
        review = self._about(source).get(place(*target))
        return review is not None and review.verdict == "accepted"

    def listed(self) -> list[Decision]:
        sources = {place(*column.name) for column in self.sources}
        targets = {place(*column.name) for column in self.targets} | {NO_COLUMN}
        rows = []
        for review in self.reviews():
            gone = (place(*review[:2]) not in sources) + 2 * (place(*review[2:4]) not in targets)
            word = review.verdict.removesuffix("ed") if review.target_column else "no match"
            rows.append(Decision(*review[:4], word, ("", "source", "target", "both")[gone]))
        return rows

    def undo(self, column: Written) -> None:
        name = self.source_names.find(column)
        if not self._by_source.pop(place(*name), None):
            listing = f"`kg decisions {' '.join(self.schemas)}` lists the decisions."
            raise NotFoundError(f"Nothing was decided about {dotted(name)!r}; {listing}")

    def change(self, source: Written, target: Written | None, verdict: str) -> Change:
        found = NO_COLUMN if target is None else self.target_names.find(target)
        return Change(self.source_names.find(source), found, verdict)

    def checked(self, changes: Iterable[Change], keep_unknown: bool) -> Iterator[Change]:
        """A file's changes, in the schemas' own spelling. An old sheet reverts no later one."""

        def find(names: Names, name: Name) -> Name:
            name = names.get(name) or (unguarded(name[0]), unguarded(name[1]))
            if keep_unknown or name == NO_COLUMN:
                return names.get(name) or name
            return names.find(name)

        for change in changes:
            try:
                source = find(self.source_names, change.source)
                change = change._replace(
                    source=source, target=find(self.target_names, change.target)
                )
                if not (change.untouched and self._overridden(change)):
                    yield change
            except NotFoundError as error:
                other = "To keep decisions about absent columns, give --restore."
                raise NotFoundError(f"{change.where}{error} {other}") from None

    def apply(self, changes: Iterable[Change]) -> None:
        """Changes override what was decided before, but must agree with each other."""
        given: dict[Name, dict[Name, Change]] = {}
        for change in changes:
            target = place(*change.target)
            others = given.setdefault(place(*change.source), {})
            for at, other in others.items():
                if (at == target and other.verdict != change.verdict) or _exclude(
                    at, other.verdict, target, change.verdict
                ):
                    line = f" on {other.where.rpartition(', ')[2][:-2]}" if other.where else ""
                    raise InputError(
                        f"{change.where}{dotted(change.source)!r} has a contradictory "
                        f"decision{line}; keep one of the two."
                    )
            others[target] = change
            about = self._about(change.source)
            for at in self._overridden(change):
                del about[at]
            if change.verdict != "undone":
                about[target] = Review(*change.source, *change.target, change.verdict)

    def summary(self) -> Decided:
        before, after = ({_key(r): r.verdict for r in rs} for rs in (self._earlier, self.reviews()))
        stored, removed = after.items() - before.items(), before.keys() - after.keys()
        missing = sum(bool(decision.missing) for decision in self.listed())
        return Decided(len(stored), len(removed), len(after), missing)

    def store(self, catalog: Catalog) -> None:
        (source, target), session, reviews = self.schemas, catalog.session, self.reviews()
        session.run("review/remove", source=source, target=target)
        keys = [digest(source, target, _key(review)) for review in reviews]
        fields = {field: [getattr(r, field) for r in reviews] for field in Review._fields}
        session.add_nodes("Review", rows_of(kg_key=keys, source=source, target=target, **fields))

    def _overridden(self, change: Change) -> list[Name]:
        target = place(*change.target)
        return [
            at
            for at, review in self._about(change.source).items()
            if at == target or _exclude(at, review.verdict, target, change.verdict)
        ]

    def _about(self, source: Name) -> dict[Name, Review]:
        return self._by_source.setdefault(place(*source), {})


def _key(review: Review) -> tuple[Name, Name]:
    return place(*review[:2]), place(*review[2:4])


def _exclude(target: Name, verdict: str, other_target: Name, other_verdict: str) -> bool:
    """Whether one decision gives a column a match, and the other says that it has none."""
    both_accepted = verdict == other_verdict == "accepted"
    return both_accepted and (target == NO_COLUMN) != (other_target == NO_COLUMN)
