"""The candidate pairs of two schemas with their evidence: all that no weight has a part in."""

import numpy as np

from kg.base.arrays import Floats, Ints, distinct
from kg.schemas.matching import evidence, parts
from kg.schemas.matching.candidates import Pairs
from kg.schemas.matching.profiles import Profiles


class Grouping:
    """Pairs that have the same two numbers, such as a source column and a target table."""

    def __init__(self, left: Ints, right: Ints) -> None:
        self._base = int(right.max()) + 1
        self.keys, self.of_pair, _ = distinct(left * self._base + right)
        self.left, self.right = np.divmod(self.keys, self._base)

    def __len__(self) -> int:
        return len(self.keys)

    def total(self, values: Floats) -> Floats:
        return np.bincount(self.of_pair, values, len(self)).astype(float, copy=False)

    def greatest(self, values: Floats) -> Floats:
        return greatest(self.of_pair, values, len(self))

    def shared_total(self, values: Floats) -> Floats:
        """For each pair, the total of its group."""
        return self.total(values)[self.of_pair]

    def find(self, left: Ints, right: Ints) -> Ints:
        """The groups with these numbers, or -1."""
        wanted = np.where(
            (left >= 0) & (right >= 0) & (right < self._base), left * self._base + right, -1
        )
        at = np.minimum(np.searchsorted(self.keys, wanted), len(self) - 1)
        return np.where(self.keys[at] == wanted, at, -1)


class Comparison:
    def __init__(self, profiles: Profiles, pairs: Pairs) -> None:
        self.profiles, self.pairs = profiles, pairs
        (source, target), table, name = pairs, profiles.table, profiles.namesake
        self.tables = Grouping(table[source], table[target])
        self.choices = Grouping(source, table[target])  # a column's candidates in one table
        self.rivals = Grouping(table[source], target)  # a table's columns that want one target
        self.names = Grouping(name[source], name[target])
        self.own_names = Grouping(source, name[target])
        # The pair of tables that each pair's foreign keys lead to; a primary key leads to its own.
        is_primary = np.array([column.is_own_key for column in profiles.columns])
        leads_to = np.where((profiles.parent < 0) & is_primary, table, profiles.parent)
        is_foreign = (profiles.parent[source] >= 0) | (profiles.parent[target] >= 0)
        self.both_lead = is_foreign & (leads_to[source] >= 0) & (leads_to[target] >= 0)
        self.parents = self.tables.find(leads_to[source], leads_to[target])

        self.equality = evidence.equality(profiles, pairs)
        self.part, self.first_part = parts.positions(profiles, pairs)
        self.evidence = evidence.own(profiles, pairs) | {"part": 1.0 * (self.part > 0)}


def greatest(groups: Ints, values: Floats, count: int) -> Floats:
    """Of each group; 0 for an empty one. No value may be negative."""
    found = np.zeros(count)
    np.maximum.at(found, groups, values)
    return found
