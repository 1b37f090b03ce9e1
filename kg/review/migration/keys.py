"""Each row's own key: kept where it can be, and else numbered above those of the target."""

from collections.abc import Sequence
from itertools import combinations

from kg.review.migration.conversions import NUMBER, holds_integers, is_flag, kind
from kg.review.migration.moves import Copy, Follow, Move, Number, only_origin
from kg.review.migration.schema import (
    Schema,
    is_computed,
    is_counter,
    keys_of,
    named,
    sole_key,
    unique_keys,
)
from kg.schemas.rows.sketch import overlap
from kg.schemas.tables import Column


def repeats(column: Column) -> bool:
    """Whether the rows that were read show it."""
    return bool(column.profile and column.profile.distinct_count and not column.profile.is_unique)


def share_values(one: Column, other: Column) -> bool | None:
    """None if their rows do not tell."""
    if not (one.profile and other.profile):
        return None
    if "empty" in (one.profile.kind, other.profile.kind):
        return False
    found = overlap(one.profile.sketch, other.profile.sketch)
    return None if found is None else found.shared > 0


def find_lists(moves: Sequence[Move], source: Schema) -> None:
    """A list that is split off from a table, such as its countries, takes each value once."""
    for move in moves:
        copies = [(column, feed) for column, feed in move.fed() if isinstance(feed, Copy)]
        origins = [origin for _, feed in copies for origin in feed.origins]
        filled = set(keys_of([column for column, _ in copies]))
        move.distinct = (
            len(origins) == len(copies) == len(move.feeds)
            and any(set(keys_of(key)) == filled for key in unique_keys(move.target))
            and not any(origin.path for origin in origins)
            and not source.is_unique([origin.column for origin in origins])
            and any(other.source is move.source and other is not move for other in moves)
        )
        if move.distinct:
            move.notes.append("Each value is inserted once.")


def number(moves: Sequence[Move], source: Schema, target: Schema) -> None:
    """`moves` are those into one table. If one of them needs new keys, all get them."""
    key = sole_key(moves[0].target)
    if not key or kind(key) != "number" or is_flag(key) or is_computed(key):
        return
    olds = {move: only_origin(move.feeds.get(key.key)) for move in moves}
    free = [
        move
        for move, old in olds.items()
        if key.key not in move.feeds or (old and not _is_settled(move, key, source))
    ]
    referent = target.referent(key)
    if not free or (referent and referent[1]):
        return
    why = _why_not_kept([old.column if (old := olds[move]) else None for move in free], key)
    for move in free if why else ():
        old = olds[move]
        reason = _why_not_kept([old.column if old else None], key) or why
        if old and repeats(old.column):
            old = None
        shifts = bool(old and not old.path and not move.distinct and _can_shift(old.column))
        move.feeds[key.key] = Number(old, shifts)
        how = "is raised by" if shifts else "is numbered from"
        move.notes.append(f"{key.name} {how} the highest that the target has, since {reason}.")


def leave_to_counters(moves: Sequence[Move], source: Schema, target: Schema) -> None:
    """The database numbers the rows itself, unless their keys are wanted.

    They are if other rows refer to them. A matched key is also kept, unless the counter is strict.
    """
    referred: set[str] = set()  # of columns on both sides
    for move in moves:
        for column, feed in move.fed():
            keys = list(target.foreign_keys(column))
            if isinstance(feed, Follow):
                referred.add(feed.key.key)
            elif origin := only_origin(feed):
                keys += source.foreign_keys(origin.column)
                referred.update(*(keys_of(key.referenced) for key in keys))

    def is_wanted(move: Move, column: Column) -> bool:
        is_strict = column.filled_by == "strict counter"
        match move.feeds.get(column.key):
            case None:
                return False
            case Number(_, shifts):
                return column.key in referred or (shifts and not is_strict)
            case Copy(origins, accepted):
                is_referred = not referred.isdisjoint((column.key, origins[0].column.key))
                return accepted or is_referred or not is_strict
        return True

    for move in moves:
        for column, _ in move.fed():
            alike = (other for other in moves if other.target is move.target)
            if is_counter(column) and not any(is_wanted(other, column) for other in alike):
                del move.feeds[column.key]
                move.notes = [n for n in move.notes if not n.startswith(f"{column.name} is ")]
                move.notes.append(f"The database numbers {column.name}.")


def _is_settled(move: Move, key: Column, source: Schema) -> bool:
    """A key with codes is the user's, and one that is also a foreign key follows its parent."""
    feed = move.feeds[key.key]
    assert isinstance(feed, Copy)
    old = feed.origins[0].column
    referent = source.referent(old)
    is_inherited = bool(referent and referent[1]) and source.is_unique([old])
    return is_inherited or any(code.basis == "decided" for code in feed.codes)


def _why_not_kept(olds: Sequence[Column | None], key: Column) -> str:
    for old in olds:
        if old is None:
            return "a source of its rows has no such key" if len(olds) > 1 else "it has no source"
        if not holds_integers(old):
            return f"{named(old)} {'holds' if old.profile else 'may hold'} more than integers"
        if repeats(old):
            return f"{named(old)} repeats"
        if share_values(old, key):
            return f"it has values of {named(old)} already"
    for one, other in combinations(filter(None, olds), 2):
        if share_values(one, other) is not False:
            return f"{named(one)} and {named(other)} may have the same values"
    return ""


def _can_shift(old: Column) -> bool:
    least = old.profile.minimum if old.profile else ""
    return holds_integers(old) and not (NUMBER.fullmatch(least) and float(least) < 1)
