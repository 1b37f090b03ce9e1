"""From the mapping and the user's values to the statements of a migration, in their order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from kg.base.names import fold, place
from kg.loaders.definitions import own_name
from kg.review.migration import checks, codes, expressions, keys, order
from kg.review.migration.dialects import Dialect
from kg.review.migration.given import Fill, Given, Recoding
from kg.review.migration.moves import Copy, Move, Written, only_origin
from kg.review.migration.pairs import Match, Pairing
from kg.review.migration.records import Code, Filling
from kg.review.migration.references import References
from kg.review.migration.schema import Schema, is_computed
from kg.schemas.matching.stored import TablePair
from kg.schemas.tables import Column, Table

ALIAS = "s"  # of the table whose rows a statement moves


class Plan:
    def __init__(
        self,
        source: Schema,
        target: Schema,
        pairs: Sequence[TablePair],
        matches: Iterable[Match],
        given: Given,
        dialect: Dialect,
        skips_existing: bool = False,
    ) -> None:
        self.source, self.target, self.dialect = source, target, dialect
        self._given = given
        self._fills = {fill.subject: fill for fill in given.fills}
        self._recodings: dict[tuple[str, ...], dict[str, str | None]] = defaultdict(dict)
        for each in given.recodings:
            self._recodings[each.columns][each.source_code] = _new_code(each)
        pairing = Pairing(source, target, matches)
        moves = pairing.moves(pairs)
        self.fragments, self.stranded = pairing.fragments, pairing.stranded
        self.unpaired = len(source.tables.keys() - {pair.source_key for pair in pairs})
        for move in moves:
            self._apply_fills(move)
            self._apply_codes(move)
        keys.find_lists(moves, source)
        for _, alike in groupby(moves, lambda move: move.target.key):
            keys.number(list(alike), source, target)
        References(moves, source, target).resolve()
        for move in moves:
            checks.check_values(move, target, dialect)
        keys.leave_to_counters(moves, source, target)
        for move in moves:
            checks.check_keys(move, skips_existing)
            checks.find_required(move)
            if len(move.feeds) == bool(move.number):
                move.obstacles.append("No column is filled; use `kg decide --accept`.")
        self.steps = order.steps(moves, target)
        self.moves = [move for step in self.steps for move in step.moves]

    def fillings(self) -> list[Filling]:
        """The required columns come first."""
        required = [_filling(m, c, "required", "") for m in self.moves for c in m.required]
        numbered = [_filling(m, m.number[0], "numbered", "") for m in self.moves if m.number]
        written = [
            (move, column, feed.fill)
            for move in self.moves
            for column, feed in move.fed()
            if isinstance(feed, Written)
        ]
        used = {fill for _, _, fill in written}
        unused = [
            Filling(*fill[:2], "unused", fill.text, "", fill.source_table)
            for fill in self._given.fills
            if fill not in used
        ]
        given = [_filling(move, column, fill.kind, fill.text) for move, column, fill in written]
        return [*required, *given, *unused, *numbered]

    def codes(self) -> list[Code]:
        """The columns with a missing code come first."""
        copies = (feed for m in self.moves for _, feed in m.fed() if isinstance(feed, Copy))
        lists = dict.fromkeys(feed.codes for feed in copies if feed.codes)
        used = {(*place(*each[0][:2]), *place(*each[0][2:4])) for each in lists}
        unused = [
            Code(*each[:5], _new_code(each), "unused")
            for each in self._given.recodings
            if each.columns not in used
        ]
        ordered = sorted(lists, key=lambda each: all(code.basis != "missing" for code in each))
        return [code for each in ordered for code in each] + unused

    def _apply_fills(self, move: Move) -> None:
        """One for this source table comes before one for all, and either before a match."""
        for column in move.target.columns:
            at = place(column.table, column.name)
            fill = self._fills.get((*at, fold(move.source.name))) or self._fills.get((*at, ""))
            if fill and not is_computed(column) and (feed := self._written(move, column, fill)):
                move.feeds[column.key] = feed

    def _written(self, move: Move, column: Column, fill: Fill) -> Written | None:
        origins = {}
        if fill.kind == "expression":
            tree = expressions.parse(fill.text, fill.dialect)
            for name in map(expressions.name_of, expressions.source_columns(tree)):
                found = columns_named(self.source, *name, [move.source])
                reached = (self.source.origin(move.source, each, column) for each in found)
                if not (origin := next(filter(None, reached), None)):
                    move.notes.append(
                        f"The expression for {column.name} is not used: no single key leads from "
                        f"these rows to {'.'.join(filter(None, name))}."
                    )
                    return None
                origins[name] = origin
        return Written(fill, origins)

    def _apply_codes(self, move: Move) -> None:
        for column, feed in move.fed():
            if isinstance(feed, Copy) and (origin := only_origin(feed)):
                source = origin.column
                at = *place(source.table, source.name), *place(column.table, column.name)
                decided = self._recodings.get(at, {})
                # Keys are not guessed at: the rows on both ends must agree.
                is_key = column.primary_key or self.target.referent(column)
                if decided or not is_key:
                    found = tuple(codes.mapping(source, column, decided))
                    move.feeds[column.key] = Copy(
                        feed.origins, feed.accepted or bool(decided), found
                    )


def columns_named(
    schema: Schema, table: str, column: str, moved: Sequence[Table]
) -> Iterator[Column]:
    """As an expression names them. With no table, or with ALIAS, it is one of the `moved`."""
    tables = [
        each
        for each in schema.tables.values()
        if fold(table) in (fold(each.name), fold(own_name(each.namespace, each.name)))
    ]
    for each in tables or (moved if fold(table) in ("", ALIAS) else ()):
        yield from (c for c in each.columns if fold(c.name) == fold(column))


def _new_code(recoding: Recoding) -> str | None:
    return None if recoding.to_null else recoding.target_code


def _filling(move: Move, column: Column, state: str, value: str) -> Filling:
    return Filling(column.table, column.name, state, value, column.type, move.source.name)
