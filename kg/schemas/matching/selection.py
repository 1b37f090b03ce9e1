"""The confident mapping: the tables that correspond, and within them the columns that match."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from kg.base.arrays import Bools, Floats, Ints, best_of_each
from kg.schemas.matching.comparison import Comparison
from kg.schemas.matching.scoring import Chances, Verdicts

# The chances from which a pair is confident. That of columns is about where F1 peaks.
TABLES, COLUMNS = 0.5, 0.35
EQUAL_NAMES = 0.9  # the least chance of equal names, given that their tables correspond


class Selection(NamedTuple):
    tables: Bools  # for each pair of tables: whether it is confident
    columns: Bools  # the same for each pair of columns
    chance: Floats  # of each pair of columns
    part: Ints  # its place among the columns that make one target, or 0


def select(comparison: Comparison, chances: Chances, verdicts: Verdicts) -> Selection:
    """Within a pair of tables a column is used once, unless it is made of parts."""
    of_pair, verdict = comparison.tables.of_pair, verdicts.columns
    tables = chances.tables >= TABLES
    is_open = tables[of_pair] & (verdict == 0)
    equality = comparison.equality * is_open
    chance = np.maximum(chances.columns, (equality > 0) * EQUAL_NAMES * chances.tables[of_pair])
    rows = np.flatnonzero((verdict > 0) | (equality > 0) | (is_open & (chance >= COLUMNS)))
    rows = rows[np.lexsort([-chance[rows].round(7), -equality[rows], -verdict[rows]])]

    choice, rival = comparison.choices.of_pair, comparison.rivals.of_pair
    placed: set[int] = set()
    makers: dict[int, list[int]] = defaultdict(list)
    for row in rows.tolist():
        if verdict[row] > 0 or (choice[row] not in placed and rival[row] not in makers):
            placed.add(choice[row])
            makers[rival[row]].append(row)
    # The other parts follow the one that was chosen, unless they have a target of their own.
    for row in np.flatnonzero(is_open & (comparison.part > 0)).tolist():
        lead = makers[rival[row]][:1]
        if lead and choice[row] not in placed and _same_whole(comparison, lead[0], row):
            placed.add(choice[row])
            makers[rival[row]].append(row)
            chance[row] = max(chance[row], min(chance[lead[0]], EQUAL_NAMES))

    columns, part = np.zeros(len(chance), bool), np.zeros(len(chance), np.int64)
    for chosen in makers.values():
        columns[chosen] = True
        if len(chosen) > 1:
            chosen.sort(key=comparison.part.__getitem__ if comparison.part[chosen].all() else None)
            part[chosen] = np.arange(1, len(chosen) + 1)
    # Tables with no pair of columns to show for it are no confident pair.
    tables &= (comparison.tables.total(1.0 * columns) > 0) | (verdicts.tables > 0)
    return Selection(tables, columns, chance, part)


def _same_whole(comparison: Comparison, lead: int, row: int) -> bool:
    first = comparison.first_part
    return bool(comparison.part[lead] and first[lead] == first[row])


def ranked(source: Ints, chance: Floats, depth: Ints | int) -> tuple[Ints, Ints]:
    """The best rows of each source and their ranks. Ties go to the earlier target."""
    rows = best_of_each(source, np.log(chance + 1e-300).round(7), depth)
    return rows, np.arange(len(rows)) - np.searchsorted(source[rows], source[rows]) + 1
