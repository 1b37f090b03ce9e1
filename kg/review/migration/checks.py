"""What would make a statement fail, found before the database does."""

from contextlib import suppress

from sqlglot import exp

from kg.review import sql_types
from kg.review.migration import conversions, keys
from kg.review.migration.dialects import Dialect, Misfit
from kg.review.migration.moves import Copy, Lookup, Move, Number, Written, only_origin
from kg.review.migration.schema import Schema, is_computed, is_counter, named, unique_keys
from kg.schemas.tables import Column


def check_values(move: Move, target: Schema, dialect: Dialect) -> None:
    """A proposed match of another kind of value is left out. Any other misfit needs the user."""
    for column, feed in move.fed():
        try:
            match feed:
                case Written(fill) if fill.kind == "constant":
                    conversions.constant(fill.text, column, dialect)
                case Lookup(origin, by):
                    conversions.converted(exp.column("x"), origin.column, by, dialect)
                    move.notes.append(f"{column.name} is looked up by {named(by)}, or else NULL.")
                case Copy():
                    _check_copy(move, column, feed, dialect)
                    _check_nulls(move, column, feed, target, dialect)
        except Misfit as misfit:
            is_decided = isinstance(feed, Written) or (isinstance(feed, Copy) and feed.accepted)
            move.leave_out(column, str(misfit))
            if is_decided:
                move.notes.pop()
                move.obstacles.append(f"{column.name} cannot be filled: {misfit}.")


def check_keys(move: Move, skips_existing: bool) -> None:
    """No unique value may come twice: from the source, or once from each side."""
    copied = [
        key
        for key in unique_keys(move.target)
        if all(not isinstance(move.feeds.get(c.key), Number | None) for c in key)
    ]
    if skips_existing:
        move.skips_by = next((key for key in copied if all(_is_given(move, c) for c in key)), ())
    clashes = []
    for column, *others in copied:
        if not others and (origin := only_origin(move.feeds[column.key])):
            source = named(origin.column)
            if keys.repeats(origin.column) and not move.distinct:
                move.obstacles.append(f"{column.name} must be unique, and {source} repeats.")
            elif keys.share_values(origin.column, column):
                clashes.append((column, f"{column.name} already has values of {source}"))
    if clashes and not any(column is each for column, _ in clashes for each in move.skips_by):
        repair = "" if skips_existing else "; --skip-existing leaves those rows out"
        move.obstacles.append(f"{clashes[0][1]}{repair}.")


def _is_given(move: Move, column: Column) -> bool:
    """Whether every row has a value for it, by which it can be found again."""
    origin = only_origin(move.feeds[column.key])
    if column.not_null or move.distinct or not origin:
        return column.not_null or move.distinct
    return origin.column.not_null or bool(origin.column.profile and not origin.column.profile.nulls)


def find_required(move: Move) -> None:
    """A constant default is not enough for a unique key, since the second row would repeat it."""
    empty = [c for c in move.target.columns if c.key not in move.feeds and not is_computed(c)]
    required = {column.key for column in empty if column.is_required}
    constant = {
        column.key
        for column in empty
        if column.not_null and not is_counter(column) and conversions.has_constant_default(column)
    }
    for key in unique_keys(move.target):
        if all(column.key in constant for column in key):
            required.add(key[0].key)
    move.required = [column for column in empty if column.key in required]


def fallback(column: Column, target: Schema, dialect: Dialect) -> exp.Expr | None:
    """What takes the place of NULL in a column that refuses it. No key is made up."""
    table = target.table_of(column)
    is_unique = any(column is each for key in unique_keys(table) for each in key)
    if not column.not_null or is_unique or (target.referent(column) and not column.default):
        return None
    return conversions.instead_of_null(column, dialect)


def _check_copy(move: Move, column: Column, feed: Copy, dialect: Dialect) -> None:
    sources = [origin.column for origin in feed.origins]
    if feed.codes:
        for code in feed.codes:
            if code.target_code is not None:
                conversions.constant(code.target_code, column, dialect)
        if missing := [repr(code.source_code) for code in feed.codes if code.basis == "missing"]:
            move.obstacles.append(
                f"{column.name} has no code for {', '.join(missing)} of {named(sources[0])}; "
                "use `kg recode`."
            )
        if any(code.basis == "suggested" for code in feed.codes):
            move.notes.append(f"Check the codes of {column.name}, which kg suggested.")
        return
    if len(sources) > 1:
        room = conversions.capacity(column).length
        if room and sum(map(_longest, sources)) + 2 * (len(sources) - 1) > room:
            move.notes.append(f"Check {column.name}: its parts may be too long together.")
    else:
        conversions.converted(exp.column("x"), sources[0], column, dialect)
        _check_allowed(sources[0], column, dialect)
    for source in sources:
        conflict = sql_types.conflict(source.type, column.type)
        is_unseen = not source.profile or source.profile.sampled
        is_spelled = conversions.kind(column) == "text" != conversions.kind(source)
        if excess := conversions.overflow(source, column):
            move.obstacles.append(f"{column.name} is {column.type}; {named(source)} has {excess}.")
        elif conflict and is_unseen and not is_spelled:
            move.notes.append(f"Check {source.name} to {column.name}: {conflict.detail}.")


def _check_allowed(source: Column, column: Column, dialect: Dialect) -> None:
    """No code was mapped, so either all are taken as they are, or the match is in doubt."""
    if column.allowed and source.profile and source.profile.codes:
        for code, _ in source.profile.codes:
            with suppress(Misfit):
                conversions.constant(code, column, dialect)
                return
        raise Misfit(f"it takes none of the codes of {named(source)}; use `kg recode`")


def _check_nulls(move: Move, column: Column, feed: Copy, target: Schema, dialect: Dialect) -> None:
    if not column.not_null or move.distinct or fallback(column, target, dialect):
        return
    source = feed.origins[0].column
    may_be_blank = conversions.kind(source) == conversions.kind(column) == "text"
    if source.not_null and may_be_blank:
        return
    if len(feed.origins) == 1 and source.profile and source.profile.nulls:
        move.obstacles.append(
            f"{column.name} needs a value, and {named(source)} has none in "
            f"{source.profile.nulls:,} of {source.profile.rows:,} rows; use `kg fill --sql`."
        )


def _longest(column: Column) -> float:
    if column.profile:
        return max(column.profile.lengths, default=0)
    return conversions.capacity(column).length or 0
