"""The user's decisions, as they bear on the columns and tables that the schemas have now."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from kg.base.arrays import Bools, Ints
from kg.base.names import place
from kg.records import Review
from kg.schemas.matching.comparison import Comparison
from kg.schemas.matching.profiles import Profiles
from kg.schemas.matching.scoring import Verdicts


class Decided:
    """About columns, or about tables. A pair is source * the number of names + target."""

    def __init__(self, names: Sequence[tuple[str, str]], sources: int, reviews: Sequence[Review]):
        rows = defaultdict(list)
        for at, name in enumerate(names):
            rows[at < sources, place(*name)].append(at)
        self.count = len(names)
        self.settled = np.zeros(self.count, bool)  # it has only what was accepted for it
        self.excluded = np.zeros(self.count, bool)  # it has no match
        keys: dict[str, list[int]] = {"accepted": [], "rejected": []}
        for review in reviews:
            left, right = rows[True, place(*review[:2])], rows[False, place(*review[2:4])]
            keys[review.verdict] += [one * self.count + other for one in left for other in right]
            if not (review.source_table and review.target_table):
                self.excluded[left + right] = True
            elif review.verdict == "accepted" and right:  # open again if its target has left
                self.settled[left] = True
        self.accepted = np.array(keys["accepted"], np.int64)
        self.rejected = np.array(keys["rejected"], np.int64)

    def is_rejected(self, source: Ints, target: Ints) -> Bools:
        return np.isin(source * self.count + target, self.rejected)

    def is_excluded(self, source: Ints, target: Ints) -> Bools:
        return self.excluded[source] | self.excluded[target]

    def verdict(self, source: Ints, target: Ints) -> Ints:
        is_out = self.is_rejected(source, target) | self.is_excluded(source, target)
        is_accepted = np.isin(source * self.count + target, self.accepted)
        return np.where(is_accepted, 1, np.where(is_out | self.settled[source], -1, 0))


class Decisions:
    def __init__(self, profiles: Profiles, reviews: Sequence[Review]) -> None:
        columns = [(column.table.name, column.name) for column in profiles.columns]
        tables = [(table.name, "") for table in profiles.tables]
        self.columns = Decided(columns, profiles.sources, [r for r in reviews if r.source_column])
        self.tables = Decided(
            tables, profiles.source_tables, [r for r in reviews if not r.source_column]
        )

    def verdicts(self, comparison: Comparison) -> Verdicts:
        """An accepted pair of columns stands, whatever was decided about its tables."""
        grouped = comparison.tables
        of_tables = self.tables.verdict(grouped.left, grouped.right)
        of_columns = self.columns.verdict(*comparison.pairs)
        is_out = (of_columns == 0) & self.barred_tables(comparison)[grouped.of_pair]
        return Verdicts(np.where(is_out, -1, of_columns), of_tables)

    def barred_tables(self, comparison: Comparison) -> Bools:
        """The pairs of tables that are never proposed."""
        ends = comparison.tables.left, comparison.tables.right
        is_out = self.tables.is_rejected(*ends) | self.tables.is_excluded(*ends)
        return is_out & (self.tables.verdict(*ends) < 0)

    def barred_columns(self, comparison: Comparison) -> Bools:
        in_barred = self.barred_tables(comparison)[comparison.tables.of_pair]
        is_out = self.columns.is_rejected(*comparison.pairs) | in_barred
        return is_out & (self.columns.verdict(*comparison.pairs) <= 0)
