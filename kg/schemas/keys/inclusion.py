"""What values say of a foreign key: are a column's among the key's, and could that be chance?"""

import math
from typing import NamedTuple

from kg.schemas.rows.profile import Profile
from kg.schemas.rows.sketch import overlap

FEWEST_COMPARED = 8  # of a sampled sketch's values; fewer say nothing
NEARLY_ALL = 0.9
# What the odds of a key are multiplied by. Set by hand.
INCLUDED, BEYOND_CHANCE, PARTLY, HARDLY, NOT_AT_ALL = 4.0, 1.5, 1.0, 0.25, 0.02
BY_CHANCE = 0.002  # an inclusion that is rarer than this by chance is telling
TELLING = 1000.0  # enough with no help from the names


class Inclusion(NamedTuple):
    odds: float = 1.0
    reason: str = ""


def inclusion(own: Profile | None, key: Profile | None) -> Inclusion:
    if not own or not key or not (found := overlap(own.sketch, key.sketch)):
        return Inclusion()
    compared = own.distinct_count * found.rate
    if found.rate < 1 and compared < FEWEST_COMPARED:
        return Inclusion(1.0 if _in_range(own, key) or key.sampled else HARDLY)
    share = found.of_first
    # Of a sample, the share is known only to within a few standard errors.
    most = share + 2 * math.sqrt((1 - found.rate) / compared)
    if key.sampled and share < NEARLY_ALL:  # the rest may be among the rows that were not read
        return Inclusion()
    reason = f"{'about ' if found.rate < 1 else ''}{share:.0%} of its values are there"
    density = _density(key)
    if most >= NEARLY_ALL:
        is_rare = own.distinct_count > 2 and density**own.distinct_count < BY_CHANCE
        # The keys 1 to n hold any small number, but few columns use just about all of them.
        is_snug = found.of_second >= NEARLY_ALL and own.distinct_count >= 20 and not own.is_unique
        is_snug &= own.kind == "identifier" or own.base == "text"
        return Inclusion(TELLING if (is_rare and density < 0.2) or is_snug else INCLUDED, reason)
    if not found.shared:
        return Inclusion(NOT_AT_ALL if own.distinct_count > 1 else HARDLY, reason)
    # Tables that were sampled one by one share only some values. Chance would give them none.
    if share > 5 * density and found.shared >= 5:
        return Inclusion(BEYOND_CHANCE, reason)
    return Inclusion(PARTLY if most >= 0.5 or _in_range(own, key) else HARDLY, reason)


def _density(key: Profile) -> float:
    """The chance that a value of the right look is among the key's."""
    if key.base == "date":
        return 1.0
    length = min(key.lengths[1], 12)
    if key.base != "integer":
        capitals, small, caseless, digits, *_ = key.characters
        choices = 26 ** (capitals + small + caseless) * 10**digits  # for an average character
        return float(min(1.0, key.distinct_count / choices**length))
    if key.deciles:  # between the first and the last decile, so that no stray key thins it
        return min(1.0, 0.8 * key.distinct_count / (key.deciles[-2] - key.deciles[1] + 1))
    return min(1.0, key.distinct_count / 10.0 ** (length - 1))


def _in_range(own: Profile, key: Profile) -> bool:
    if not own.deciles or not key.deciles:
        return True
    return key.deciles[0] <= own.deciles[1] and own.deciles[-2] <= key.deciles[-1]
