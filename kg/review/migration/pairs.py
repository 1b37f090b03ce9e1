"""Which pairs of tables become statements, which are joined in, and which are only fragments."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kg.review.migration.conversions import kind
from kg.review.migration.moves import Copy, Move
from kg.review.migration.schema import Schema, is_computed, keys_of, named, primary_key
from kg.schemas.matching.stored import TablePair
from kg.schemas.tables import Column, Table

LEAST_SHARE = 1 / 3  # of the narrower table's columns, which a proposed pair must match


class Match(NamedTuple):
    source: Column
    target: Column
    score: float
    accepted: bool
    part: int  # its place among several that make the target, or 0


class Pairing:
    def __init__(self, source: Schema, target: Schema, matches: Iterable[Match]) -> None:
        self._source, self._target = source, target
        # By the key of the target table, and then of the source table.
        self._matches: dict[str, dict[str, list[Match]]] = defaultdict(lambda: defaultdict(list))
        for match in matches:
            if not is_computed(match.target):
                tables = self._matches[target.table_of(match.target).key]
                tables[source.table_of(match.source).key].append(match)
        self._rivals: set[tuple[str, str]] = set()  # pairs that lost to one with the same columns
        self.fragments: list[Move] = []  # pairs that are neither inserted nor joined in
        self.stranded: list[Match] = []  # matches that no statement can reach

    def moves(self, pairs: Sequence[TablePair]) -> list[Move]:
        """In the target's order."""
        into: dict[str, list[Move]] = defaultdict(list)
        best_from: dict[str, Move] = {}
        for pair in sorted(pairs, key=lambda pair: (pair.accepted, pair.score), reverse=True):
            tables = self._source.tables[pair.source_key], self._target.tables[pair.target_key]
            new, others = Move(*tables, pair.accepted), into[pair.target_key]
            if any(self._joins(move, new) for move in others):
                continue
            if self._is_decided(new) or self._is_whole(new, others, best_from.get(pair.source_key)):
                others.append(new)
                best_from.setdefault(pair.source_key, new)
            else:
                self.fragments.append(new)
        for table in self._target.tables.values():
            self._feed(table, into[table.key])
        return [move for key in self._target.tables for move in into[key]]

    def _of(self, move: Move) -> list[Match]:
        return self._matches[move.target.key][move.source.key]

    def _filled(self, move: Move) -> set[str]:
        return {match.target.key for match in self._of(move)}

    def _is_decided(self, move: Move) -> bool:
        return move.accepted or any(match.accepted for match in self._of(move))

    def _is_whole(self, new: Move, others: Sequence[Move], usual: Move | None) -> bool:
        """Whether a proposed pair brings rows of the target, and not just a few stray columns.

        `others` fill the target already, and `usual` is the source's better pair.
        """
        matches, widths = self._of(new), (len(new.source.columns), len(new.target.columns))
        only_keys = all(match.target.primary_key for match in matches) and not all(
            column.primary_key for column in new.target.columns
        )
        if only_keys or len(self._filled(new)) < LEAST_SHARE * min(widths):
            return False
        if not others:
            return True
        # Web returns are like store returns, but have their own place.
        taken = {match.source.key for match in self._of(usual)} if usual else set()
        filled = {match.target.key for match in matches if match.source.key not in taken}
        first = self._filled(others[0])
        return not others[0].accepted and 2 * len(filled & first) > len(first)

    def _joins(self, move: Move, new: Move) -> bool:
        """Whether a key makes two sources of one target the same rows, rather than more rows."""
        down = self._source.paths(move.source, new.source)
        if not (down or self._source.paths(new.source, move.source)):
            return False
        ours, theirs = self._filled(move), self._filled(new)
        are_alike = 2 * len(ours & theirs) > min(len(ours), len(theirs))
        if are_alike and new.accepted:
            return False
        if (new.accepted or not move.accepted) and self._gives_the_rows(new, move, are_alike):
            move.source = new.source
        elif not down:
            self.fragments.append(new)
        elif are_alike:
            self._rivals.add((new.source.key, new.target.key))
        return True

    def _gives_the_rows(self, new: Move, move: Move, are_alike: bool) -> bool:
        """An order's lines do, beside the order; and a table does, beside its extension."""
        paths = self._source.paths(new.source, move.source)
        if not paths:
            return False
        if self._source.paths(move.source, new.source):
            last = paths[0][-1]
            return last.backwards and keys_of(last.other) == keys_of(primary_key(move.source))
        ours, theirs = self._filled(move), self._filled(new)
        key = set(keys_of(primary_key(move.target)))
        if key & (ours | theirs):
            return not key <= ours and bool(key & theirs)
        return new.accepted or (not are_alike and 2 * len(theirs) >= len(ours))

    def _feed(self, target: Table, moves: Sequence[Move]) -> None:
        """Each move gets its own table's matches, and those that it can join in."""
        tables = self._matches[target.key]
        borrowed = [
            match
            for key, matches in tables.items()
            if all(move.source.key != key for move in moves)
            for match in matches
            if match.accepted or (key, target.key) not in self._rivals
        ]
        reached = set()
        for move in moves:
            choices = defaultdict(list)
            for match in (*self._of(move), *borrowed):
                if origin := self._source.origin(move.source, match.source, match.target):
                    choices[match.target.key].append((match, origin))
                    reached.add(keys_of(match[:2]))
            for key, options in choices.items():
                best, at = max(options, key=lambda o: (o[0].accepted, not o[1].path, o[0].score))
                chosen = [(best, at)]
                if best.part and kind(best.target) in ("text", ""):
                    parts = (o for o in options if o[0].part and o[0].source.table == at[0].table)
                    chosen = sorted(parts, key=lambda o: o[0].part)
                move.feeds[key] = Copy(tuple(origin for _, origin in chosen), best.accepted)
                taken = keys_of([match.source for match, _ in chosen])
                move.notes += [
                    f"Left out {named(match.source)}: another column fills {best.target.name}."
                    for match, origin in options
                    if match.source.key not in taken and (match.accepted or not origin.path)
                ]
        self.stranded += [match for match in borrowed if keys_of(match[:2]) not in reached]
