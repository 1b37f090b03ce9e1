"""A plan as one SQL script: what it lacks comes first, and then one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from sqlglot import exp

from kg.base.escaping import printable
from kg.base.names import fold
from kg.review.migration import dialects, order
from kg.review.migration.moves import Move
from kg.review.migration.plan import Plan
from kg.review.migration.schema import is_counter, named
from kg.review.migration.selects import Namespaces, Select
from kg.schemas import sql
from kg.schemas.tables import Table


class Script:
    def __init__(self, plan: Plan, namespaces: Namespaces) -> None:
        self._plan, self._dialect, self._namespaces = plan, plan.dialect, namespaces
        self._notes: list[str] = []
        self._keep_apart()

    def lines(self) -> Iterator[str]:
        yield from _comments(self._opening())
        yield ""
        yield f"{self._dialect.begin};"
        done: list[Move] = []
        for step in self._plan.steps:
            ready = [move for move in step.moves if not move.is_held]
            if step.is_cycle and ready:
                yield from self._cycle(ready, done)
            else:
                yield from chain.from_iterable(self._alone(move, done) for move in ready)
            for move in step.moves:
                if move.is_held:
                    yield from self._held(move, done)
        yield ""
        yield "COMMIT;"

    def _keep_apart(self) -> None:
        """A table is never copied into itself."""
        plan = self._plan

        def name(table: Table, namespace: str | None) -> str:
            return fold(".".join(part.name for part in dialects.table(table, namespace).parts))

        def clashing() -> list[Move]:
            targets = {name(move.target, self._namespaces.target) for move in plan.moves}
            return [m for m in plan.moves if name(m.source, self._namespaces.source) in targets]

        has_one_namespace = len({table.namespace for table in plan.source.tables.values()}) == 1
        if clashing() and self._namespaces.source is None and has_one_namespace:
            namespace = sql.identifier(plan.source.name)
            self._namespaces = self._namespaces._replace(source=namespace)
            self._notes.append(
                f"The schemas share a table's name, so the source's are read from {namespace}; "
                "--source-namespace names another place.",
            )
        for move in clashing():
            move.obstacles.append(
                "The target has a table of this source's name; "
                "give --source-namespace or --target-namespace."
            )
        order.hold_children(plan.moves, plan.target)

    def _opening(self) -> Iterator[str]:
        plan = self._plan
        yield f"Migration from {plan.source.name} to {plan.target.name}, for {self._dialect.title}."
        if required := [(move, column) for move in plan.moves for column in move.required]:
            yield ""
            yield "Required, with no source. Give each a value with `kg fill`, or a match:"
            for move, column in required:
                yield f"  {named(column)} {column.type}, for the rows of {move.source.name}"
        if held := [move for move in plan.moves if move.is_held]:
            yield ""
            yield f"Held back as comments, {len(held):,} of {len(plan.moves):,} statements:"
            for move in held:
                yield f"  {move.title}"
                yield from (f"    {reason}" for reason in _reasons(move))
        if notes := [*self._notes, *self._left_out()]:
            yield ""
            yield from notes

    def _left_out(self) -> Iterator[str]:
        plan = self._plan
        if plan.fragments:
            yield "Left out, as fragments of rows; `kg decide --accept-table` overrules that:"
            yield from (f"  {move.title}" for move in plan.fragments)
        why = "no statement has its table, or a single key that leads there"
        for match in plan.stranded:
            if match.accepted:
                yield f"Left out {named(match.source)} to {named(match.target)}: {why}."
        if proposed := sum(not match.accepted for match in plan.stranded):
            yield f"Proposed matches that no statement reaches: {proposed:,}."
        if any(each.state == "unused" for each in plan.fillings()):
            yield "Some given values are not used; `kg fills` lists them."
        if any(each.basis == "unused" for each in plan.codes()):
            yield "Some given codes are not used; `kg codes` lists them."
        if plan.unpaired:
            yield f"Source tables with no counterpart: {plan.unpaired:,}; see `kg match --tables`."

    def _alone(self, move: Move, done: list[Move]) -> Iterator[str]:
        before, after = self._around_counters([move])
        yield ""
        yield from self._heading(move)
        yield from (f"{each};" for each in (*before, self._insert(move, done), *after))
        done.append(move)

    def _cycle(self, moves: Sequence[Move], done: list[Move]) -> Iterator[str]:
        if self._dialect.name == "postgres" and len(moves) > 1:
            yield ""
            yield "-- These refer to each other, so they are one statement."
            yield from chain.from_iterable(map(self._heading, moves))
            *first, last = (self._insert(move, done) for move in moves)
            parts = (f"kg_part_{n} AS (\n{each}\n)" for n, each in enumerate(first, 1))
            yield f"WITH {', '.join(parts)}\n{last};"
            yield from (f"{each};" for each in self._around_counters(moves)[1])
            done += moves
            return
        before, after = self._dialect.around_cycle([self._target(move) for move in moves])
        yield from (f"\n{each};" for each in before)
        yield from chain.from_iterable(self._alone(move, done) for move in moves)
        yield from (f"\n{each};" for each in after)

    def _held(self, move: Move, done: Sequence[Move]) -> Iterator[str]:
        yield ""
        yield from self._heading(move)
        yield from _comments(f"Held back: {reason}" for reason in _reasons(move))
        if move.feeds:
            yield from _comments(f"{self._insert(move, done)};".splitlines())

    def _heading(self, move: Move) -> Iterator[str]:
        notes = list(move.notes)
        if self._dialect.name == "oracle":
            notes += [
                f"Oracle takes values for {column.name} only while it is GENERATED BY DEFAULT; "
                "afterwards restart it WITH LIMIT VALUE."
                for column, _ in move.fed()
                if column.filled_by
            ]
        return _comments([move.title, *notes])

    def _insert(self, move: Move, done: Sequence[Move]) -> str:
        columns = [column for column, _ in move.fed()]
        names = [dialects.identifier(column.name, column.bare) for column in columns]
        into = self._dialect.sql(
            exp.Schema(this=self._target(move), expressions=names), pretty=True
        )
        is_strict = any(column.filled_by == "strict counter" for column in columns)
        if is_strict and self._dialect.name == "postgres":
            into += " OVERRIDING SYSTEM VALUE"  # which sqlglot cannot write
        select = Select(self._plan, self._namespaces, move, done).whole()
        return f"INSERT INTO {into}\n{self._dialect.sql(select, pretty=True)}"

    def _around_counters(self, moves: Sequence[Move]) -> tuple[list[str], list[str]]:
        found = [
            self._dialect.around_counter(self._target(move), column)
            for move in moves
            for column, _ in move.fed()
            if is_counter(column)
        ]
        return [s for before, _ in found for s in before], [s for _, after in found for s in after]

    def _target(self, move: Move) -> exp.Table:
        return dialects.table(move.target, self._namespaces.target)


def _reasons(move: Move) -> list[str]:
    names = ", ".join(column.name for column in move.required)
    return [f"No value for {names}.", *move.obstacles] if names else move.obstacles


def _comments(texts: Iterable[str]) -> Iterator[str]:
    """A line break in a name would end the comment."""
    return (f"-- {' '.join(printable(text).splitlines())}".rstrip() for text in texts)
