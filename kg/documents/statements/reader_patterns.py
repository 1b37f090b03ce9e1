"""The patterns in which the reader found causes, to list them and to keep other relations apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from kg.base.tables import tuples_of
from kg.documents.parsing.analysis import DENIED, DOWN, UP
from kg.documents.statements.bootstrap import ANY, Pair, Pattern

USUAL = 0.3  # the share of a pattern's occurrences from which it counts as causal


class ReaderPatterns:
    def __init__(self, statements: pa.Table, occurrences: pa.Table) -> None:
        counted = pc.value_counts(occurrences["pattern"]).to_pylist()
        self._occurrences = {row["values"]: row["counts"] for row in counted}
        self._counts: Counter[tuple[str, str, int]] = Counter()
        # What each pattern does to its y: UP or DOWN, or else the relation.
        self._effects: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # By relation, those stated with no effect going up or down.
        self.plain_pairs: defaultdict[str, set[Pair]] = defaultdict(set)
        fields = ["a", "b", "relation", "seed", "pattern", "x_slot", "y_change", "polarity"]
        distinct = set(tuples_of(statements.select([*fields, "sentence"])))
        for x, y, relation, seed, pattern, x_slot, change, polarity, _ in sorted(distinct):
            if not change and polarity != DENIED:
                self.plain_pairs[seed].add((x, y))
            if pattern:
                self._counts[seed, pattern, x_slot] += 1
                self._effects[pattern][change or relation] += 1

    def of(self, relation: str) -> list[Pattern]:
        """The score is about the share of a pattern's occurrences that give a seed of it."""
        return [
            Pattern(pattern, x_slot, ANY, ANY, self._share(pattern, count))
            for (seed, pattern, x_slot), count in self._counts.items()
            if seed == relation
        ]

    def unlike(self, own: Sequence[Pattern]) -> set[str]:
        """The causal patterns that a relation with these may not learn.

        "X reduces Y" may learn "lowers", but neither "raises" nor "causes".
        """
        effects = {pattern: found.most_common(1)[0][0] for pattern, found in self._effects.items()}
        directions = {effects.get(each.pattern) for each in own} & {UP, DOWN}
        opposites = {UP, DOWN} - directions if directions else set()
        return {
            pattern
            for pattern, effect in effects.items()
            if effect not in directions
            and (
                effect in opposites or self._share(pattern, self._effects[pattern].total()) >= USUAL
            )
        }

    def _share(self, pattern: str, count: int) -> float:
        return round(count / (max(self._occurrences.get(pattern, 0), count) + 1), 3)
