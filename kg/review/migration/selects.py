"""The SELECT of a move. It has only left joins to at most one row, so rows stay as they are."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlglot import exp

from kg.review.migration import checks, codes, conversions, dialects, expressions
from kg.review.migration.conversions import kind
from kg.review.migration.moves import Copy, Feed, Follow, Lookup, Move, Number, Written
from kg.review.migration.plan import ALIAS, Plan
from kg.review.migration.schema import Origin, keys_of
from kg.schemas.tables import Column, Table


class Namespaces(NamedTuple):
    """Where the tables are, as SQL. None: where their DDL has them."""

    source: str | None = None
    target: str | None = None


class Select:
    def __init__(
        self, plan: Plan, namespaces: Namespaces, move: Move, done: Collection[Move]
    ) -> None:
        """`done` are the moves whose rows are in the target when this one runs."""
        self._plan, self._namespaces, self._move, self._done = plan, namespaces, move, done
        self._dialect = plan.dialect
        self._aliases: dict[object, str] = {}
        self._joins: list[exp.Join] = []

    def whole(self) -> exp.Select:
        move, fed = self._move, list(self._move.fed())
        values = {column.key: self._value(column, feed) for column, feed in fed}
        select = self._from(
            [
                exp.Alias(
                    this=values[column.key], alias=dialects.identifier(column.name, column.bare)
                )
                for column, _ in fed
            ]
        )
        if move.distinct:
            copied = [values[column.key] for column, feed in fed if isinstance(feed, Copy)]
            present = exp.and_(*(each.is_(exp.null()).not_() for each in copied))
            select = select.where(present).group_by(*copied)
        if move.skips_by:
            there = exp.select("1").from_(self._target(move.target).as_("t"))
            same = (dialects.column("t", c).eq(values[c.key]) for c in move.skips_by)
            select = select.where(exp.Exists(this=there.where(*same)).not_())
        return select

    def _from(self, values: Sequence[exp.Expr]) -> exp.Select:
        select = exp.select(*values).from_(self._source(self._move.source).as_(ALIAS))
        select.set("joins", self._joins)
        return select

    def _value(self, column: Column, feed: Feed) -> exp.Expr:
        match feed:
            case Written():
                return self._written(column, feed)
            case Number():
                return self._number(column, feed)
            case Copy(origins):
                value = self._copy(column, feed)
                is_sure = all(o.column.not_null and not o.path for o in origins)
                is_sure = is_sure and not value.find(exp.Nullif, exp.Null)
            case Follow():
                value, is_sure = self._follow(feed), False
            case Lookup():
                value, is_sure = self._look_up(feed), False
        fallback = None if is_sure else checks.fallback(column, self._plan.target, self._dialect)
        return exp.Coalesce(this=value, expressions=[fallback]) if fallback else value

    def _written(self, column: Column, feed: Written) -> exp.Expr:
        if feed.fill.kind == "null":
            return exp.null()
        if feed.fill.kind == "constant":
            return conversions.constant(feed.fill.text, column, self._dialect)
        holder = exp.Paren(this=expressions.parse(feed.fill.text, feed.fill.dialect))
        for each in list(expressions.source_columns(holder)):
            each.replace(self._column(feed.origins[expressions.name_of(each)]))
        value: exp.Expr = holder.this
        return value

    def _copy(self, column: Column, feed: Copy) -> exp.Expr:
        values = [self._column(origin) for origin in feed.origins]
        sources = [origin.column for origin in feed.origins]
        if len(values) > 1:
            return conversions.joined(values, sources, column, self._dialect)
        if feed.codes:
            return codes.recoded(values[0], sources[0], column, feed.codes, self._dialect)
        value = conversions.converted(values[0], sources[0], column, self._dialect)
        referent = self._plan.target.referent(column)
        if referent and referent[1] and not column.not_null and kind(column) == "text":
            return dialects.unless(value)  # an empty text refers to no row
        return value

    def _number(self, key: Column, feed: Number) -> exp.Expr:
        """What the target's highest key is, or was, just before the move; plus the row's number."""
        move = self._move
        start = _highest(dialects.column("t", key), self._target(move.target).as_("t"))
        is_earlier = True
        for other in self._plan.moves:
            is_earlier = is_earlier and other is not move
            if other.target is not move.target or not other.number:
                continue
            if other in self._done and not is_earlier:
                start = exp.Sub(this=start, expression=self._span(other, *other.number))
            elif is_earlier and other not in self._done and not other.is_held:
                start = exp.Add(this=start, expression=self._span(other, *other.number))
        if feed.shifts:
            return exp.Add(this=start, expression=self._old_key(key, feed))
        columns = self._plan.source.identity(move.source)
        order: list[exp.Expr] = [dialects.column(ALIAS, column) for column in columns]
        if move.distinct:
            order = [self._value(c, each) for c, each in move.fed() if isinstance(each, Copy)]
        elif not order:
            order = [self._column(feed.old or Origin(move.source.columns[0]))]
        nulls_first = self._dialect.name not in ("postgres", "oracle")  # as each does by itself
        ordered = [exp.Ordered(this=each, nulls_first=nulls_first) for each in order]
        row = exp.Window(this=exp.RowNumber(), order=exp.Order(expressions=ordered), over="OVER")
        return exp.Add(this=start, expression=row)

    def _old_key(self, key: Column, feed: Number) -> exp.Expr:
        assert feed.old
        old = feed.old.column
        return conversions.converted(dialects.column(ALIAS, old), old, key, self._dialect)

    def _span(self, move: Move, key: Column, feed: Number) -> exp.Expr:
        """By how much a move raises the highest key."""
        table = self._source(move.source).as_(ALIAS)
        if feed.shifts:
            return _highest(self._old_key(key, feed), table)
        return exp.select(exp.Count(this=exp.Star())).from_(table).subquery()

    def _follow(self, feed: Follow) -> exp.Expr:
        parent = Select(self._plan, self._namespaces, feed.parent, self._done)
        names = [f"old_{n}" for n, _ in enumerate(feed.referenced, 1)]
        olds = [
            dialects.column(ALIAS, c).as_(n) for c, n in zip(feed.referenced, names, strict=True)
        ]
        new = parent._new_key(feed.key)
        pairs = parent._from([*olds, new.as_("new_key")])
        if not self._plan.source.is_unique(feed.referenced):
            latest = exp.Max(this=exp.column("new_key")).as_("new_key")
            pairs = exp.select(*names, latest).from_(pairs.subquery("pairs")).group_by(*names)
        values = [self._column(origin) for origin in feed.origins]
        alias = self._alias("k", object())
        conditions = [
            self._equal(exp.column(name, alias), other, value, origin.column)
            for name, other, value, origin in zip(
                names, feed.referenced, values, feed.origins, strict=True
            )
        ]
        self._join(pairs.subquery(alias), conditions)
        return exp.column("new_key", alias)

    def _new_key(self, key: Column) -> exp.Expr:
        move = self._move
        if not move.is_found_again:
            return self._value(key, move.feeds[key.key])
        same = [
            dialects.column("k", c).eq(self._value(c, move.feeds[c.key])) for c in move.skips_by
        ]
        self._join(self._target(move.target).as_("k"), same)
        return dialects.column("k", key)

    def _look_up(self, feed: Lookup) -> exp.Expr:
        """Of several rows with the value, as in a dimension with history, the newest."""
        source = feed.origin.column
        value = conversions.converted(self._column(feed.origin), source, feed.by, self._dialect)
        table, alias = self._plan.target.table_of(feed.key), self._alias("k", object())
        if self._plan.target.is_unique([feed.by]):
            self._join(self._target(table).as_(alias), [dialects.column(alias, feed.by).eq(value)])
            return dialects.column(alias, feed.key)
        by, key = dialects.column("t", feed.by), dialects.column("t", feed.key)
        if kind(feed.key) == "UUID":  # of which PostgreSQL knows no greatest
            text = exp.Max(this=self._dialect.as_text(key))
            newest = conversions.from_text(text, feed.key, self._dialect)
        else:
            newest = exp.Max(this=key)
        pairs = exp.select(by.as_("old_1"), newest.as_("new_key"))
        pairs = pairs.from_(self._target(table).as_("t")).group_by(by)
        self._join(pairs.subquery(alias), [exp.column("old_1", alias).eq(value)])
        return exp.column("new_key", alias)

    def _column(self, origin: Origin) -> exp.Expr:
        alias = ALIAS
        for join in origin.path:
            step = alias, keys_of(join.columns), keys_of(join.other)
            if step not in self._aliases:
                other = self._alias("j", step)
                conditions = [
                    self._equal(dialects.column(other, b), b, dialects.column(alias, a), a)
                    for a, b in zip(join.columns, join.other, strict=True)
                ]
                table = self._plan.source.table_of(join.other[0])
                self._join(self._source(table).as_(other), conditions)
            alias = self._aliases[step]
        return dialects.column(alias, origin.column)

    def _equal(self, left: exp.Expr, one: Column, right: exp.Expr, other: Column) -> exp.Expr:
        """A key that was found from values may join a number to a text."""
        if kind(one) != kind(other):
            left = conversions.as_text(left, one, self._dialect)
            right = conversions.as_text(right, other, self._dialect)
        return left.eq(right)

    def _alias(self, letter: str, of: object) -> str:
        self._aliases[of] = f"{letter}{len(self._aliases) + 1}"
        return self._aliases[of]

    def _join(self, table: exp.Expr, conditions: Sequence[exp.Expr]) -> None:
        self._joins.append(exp.Join(this=table, side="LEFT", on=exp.and_(*conditions)))

    def _source(self, table: Table) -> exp.Table:
        return dialects.table(table, self._namespaces.source)

    def _target(self, table: Table) -> exp.Table:
        return dialects.table(table, self._namespaces.target)


def _highest(value: exp.Expr, table: exp.Expr) -> exp.Expr:
    highest = exp.Coalesce(this=exp.Max(this=value), expressions=[exp.convert(0)])
    return exp.select(highest).from_(table).subquery()
