"""Foreign keys, where the row that they refer to has another key in the target."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from kg.base.names import split
from kg.review.migration import expressions
from kg.review.migration.conversions import holds_integers, kind
from kg.review.migration.moves import Copy, Feed, Follow, Lookup, Move, Number, Written, only_origin
from kg.review.migration.schema import Origin, Schema, named, sole_key, unique_keys, words
from kg.schemas.rows.sketch import overlap
from kg.schemas.tables import Column

MOSTLY = 0.9  # the share of a column's values that must be found in one to look them up by


class References:
    def __init__(self, moves: Sequence[Move], source: Schema, target: Schema) -> None:
        self._moves, self._source, self._target = moves, source, target
        self._from: dict[str, list[Move]] = defaultdict(list)
        self._into: dict[str, list[Move]] = defaultdict(list)
        for move in moves:
            self._from[move.source.key].append(move)
            self._into[move.target.key].append(move)

    def resolve(self) -> None:
        """A key that follows its parent changes in turn, so this repeats until none does."""
        for move in self._moves:
            self._link_halves(move)
        changed = 1
        while changed:
            changed = sum(self._follow(*each) for each in self._copies())
        for each in self._copies():
            self._look_up(*each)

    def _copies(self) -> Iterator[tuple[Move, Column, Origin]]:
        for move in self._moves:
            for column, feed in move.fed():
                is_free = isinstance(feed, Copy) and not feed.codes and not move.distinct
                if is_free and (origin := only_origin(feed)):
                    yield move, column, origin

    def _link_halves(self, move: Move) -> None:
        """A source row that is split over two tables: the one half refers to the other."""
        open_ends = defaultdict(list)
        for column in move.target.columns:
            if referent := self._target.referent(column):
                open_ends[referent[0].key].append(column)
        for parent in self._from[move.source.key]:
            key = sole_key(parent.target)
            if parent.target is move.target or not key or len(open_ends[key.key]) != 1:
                continue
            [column], feed = open_ends[key.key], parent.feeds.get(key.key)
            identity = self._source.identity(move.source)
            if column.key in move.feeds or move.distinct:
                continue
            if isinstance(feed, Copy):
                move.feeds[column.key] = feed
            elif parent.distinct:
                values = [(c, origin) for c, f in parent.fed() if (origin := only_origin(f))]
                if len(values) == 1:
                    move.feeds[column.key] = Lookup(values[0][1], values[0][0], key)
            elif identity and _can_follow(parent, key) and not _follows(feed, move):
                move.feeds[column.key] = Follow(tuple(map(Origin, identity)), parent, identity, key)

    def _follow(self, move: Move, column: Column, origin: Origin) -> bool:
        """By the source's keys, since the target may declare none."""
        referent = self._target.referent(column)
        agreed, assumed = [], []
        for own, referenced, counterpart in self._referred(origin):
            for parent in self._from[self._source.table_of(counterpart).key]:
                key = sole_key(parent.target)
                if not key or key.key == column.key:
                    continue
                feed = parent.feeds.get(key.key)
                old = _old_key(feed)
                # A key that is copied from another column than this one refers to changes too.
                is_other = isinstance(feed, Copy) and old is not counterpart and not parent.distinct
                follow = Follow(own, parent, referenced, key), is_other or _can_follow(parent, key)
                if referent and referent[0].key == key.key:
                    agreed.append(follow)
                elif (referent and referent[1]) or kind(column) != kind(key):
                    continue
                elif counterpart is origin.column:  # the row's own key, in another table
                    is_half = parent.target is not move.target and not column.primary_key
                    if is_half and old is counterpart:
                        assumed.append(follow)
                elif old is counterpart or (isinstance(feed, Number) and len(own) == 1):
                    assumed.append(follow)
        choices = agreed or assumed
        if not choices or not all(has_changed for _, has_changed in choices):
            return False
        move.feeds[column.key] = choices[0][0]
        return True

    def _referred(
        self, origin: Origin
    ) -> Iterator[tuple[tuple[Origin, ...], tuple[Column, ...], Column]]:
        """The origin's keys: their columns, those they refer to, and the origin's counterpart."""
        queue = [origin.column]
        for column in queue:  # which grows: a foreign key may refer to another one
            for key in sorted(self._source.foreign_keys(column), key=lambda k: len(k.columns)):
                counterpart = key.referenced[[c.key for c in key.columns].index(column.key)]
                if len(key.columns) == 1:
                    yield (origin,), key.referenced, counterpart
                elif column is origin.column:
                    own = tuple(Origin(each, origin.path) for each in key.columns)
                    yield own, key.referenced, counterpart
                if all(counterpart is not each for each in queue):
                    queue.append(counterpart)
        if self._source.is_unique([origin.column]) and not origin.path:
            yield (origin,), (origin.column,), origin.column

    def _look_up(self, move: Move, column: Column, origin: Origin) -> None:
        """By the target's keys, where the source's do not tell: a warehouse's surrogate keys."""
        if not (referent := self._target.referent(column)):
            return
        key = referent[0]
        table = self._target.table_of(key)
        own_key = sole_key(table)
        if not own_key or own_key.key != key.key:
            return
        changed = [each for each in self._into[table.key] if _changes_key(each, key)]
        is_of_a_kind = kind(origin.column) in (kind(key), "") or kind(key) in ("text", "")
        if kind(key) == "number":
            is_of_a_kind = holds_integers(origin.column) or not kind(origin.column)
        if is_of_a_kind and not changed:
            return
        if feed := self._by_old_key(origin, changed, key) or self._by_value(origin, key):
            move.feeds[column.key] = feed
        elif referent[1] or not is_of_a_kind:
            why = f"nothing tells which row of {table.name} {named(origin.column)} stands for"
            move.leave_out(column, why)

    def _by_old_key(self, origin: Origin, parents: Sequence[Move], key: Column) -> Feed | None:
        referent = self._source.referent(origin.column)
        wanted = referent[0] if referent else origin.column
        for parent in parents:
            for column, feed in parent.fed():
                if (kept := only_origin(feed)) and kept.column is wanted:
                    return Lookup(origin, column, key)
        if len(parents) == 1 and not referent and _can_follow(parents[0], key):
            old = _old_key(parents[0].feeds[key.key])
            if old and self._source.table_of(old) is parents[0].source:
                return Follow((origin,), parents[0], (old,), key)
        return None

    def _by_value(self, origin: Origin, key: Column) -> Lookup | None:
        """The column that has the origin's values, or its name, or is the table's only code."""
        table, source = self._target.table_of(key), origin.column
        usable = [
            column
            for column in table.columns
            if column is not key
            and not self._target.referent(column)
            and (kind(source) in (kind(column), "") or kind(column) == "date")
        ]
        ranks = []
        for column in usable:
            origins = (only_origin(move.feeds.get(column.key)) for move in self._into[table.key])
            alike = [column, *(each.column for each in origins if each)]
            name = max(_shared_ending(source, each, self._prefix(each)) for each in alike)
            if not self._may_identify(column):
                name = 0
            ranks.append((any(_is_within(source, each) for each in alike), name))
        if ranks and any(best := max(ranks)) and ranks.count(best) == 1:
            return Lookup(origin, usable[ranks.index(best)], key)
        unique = list(chain.from_iterable(k for k in unique_keys(table) if len(k) == 1))
        codes = [column for column in usable if any(column is each for each in unique)]
        is_text = kind(source) == "text" and len(codes) == 1
        return Lookup(origin, codes[0], key) if is_text else None

    def _may_identify(self, column: Column) -> bool:
        """A dimension with history repeats its code, and a calendar often declares nothing."""
        own = set(words(column)[self._prefix(column) :])
        is_namesake = own <= {token.word for token in split(column.table)}
        is_code = column.not_null and kind(column) == "text"
        return is_namesake or is_code or kind(column) == "date" or self._target.is_unique([column])

    def _prefix(self, column: Column) -> int:
        """1 if every column of its table starts with the same word, as in d_date and d_year."""
        schema = self._target if self._target.columns.get(column.key) is column else self._source
        return int(len({tuple(words(c)[:1]) for c in schema.table_of(column).columns}) == 1)


def _old_key(feed: Feed | None) -> Column | None:
    """The source column that a new key takes the place of."""
    match feed:
        case Number(Origin(column)) | Lookup(Origin(column)):
            return column
        case Copy((Origin(column),)) | Follow((Origin(column),)):
            return column
        case Written(_, origins) if len(origins) == 1:
            return next(iter(origins.values())).column
    return None


def _changes_key(move: Move, key: Column) -> bool:
    feed = move.feeds.get(key.key)
    return not isinstance(feed, Copy) or bool(feed.codes)


def _can_follow(move: Move, key: Column) -> bool:
    """Whether the key changes, in a way that a later statement can work out again."""
    feed = move.feeds.get(key.key)
    if isinstance(feed, Written):
        is_expression = feed.fill.kind == "expression"
        return is_expression and expressions.is_steady(expressions.parse(*feed.fill[-2:]))
    return feed is not None and not move.distinct and _changes_key(move, key)


def _follows(feed: Feed | None, move: Move) -> bool:
    while isinstance(feed, Follow) and feed.parent is not move:
        feed = feed.parent.feeds.get(feed.key.key)
    return isinstance(feed, Follow)


def _shared_ending(source: Column, other: Column, prefix: int) -> int:
    """The length of the other's name if the source's ends with it, as ship_date does with date."""
    ending, own = "".join(words(other)[prefix:]), words(source)
    is_shared = any("".join(own[start:]) == ending for start in range(len(own)))
    return len(ending) if is_shared else 0


def _is_within(source: Column, other: Column) -> bool:
    """Small numbers are found in any column, so they are no evidence."""
    if not (source.profile and other.profile and other.profile.is_unique) or holds_integers(source):
        return False
    found = overlap(source.profile.sketch, other.profile.sketch)
    return bool(found and found.of_first >= MOSTLY)
