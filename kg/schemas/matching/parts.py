"""Several columns that together make one: the lines of an address, or the parts of a name."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from kg.base.arrays import Ints
from kg.schemas.matching.candidates import Pairs
from kg.schemas.matching.columns import Column
from kg.schemas.matching.profiles import Profiles

Phrases = tuple[str, ...]
# For each whole: what a column that holds it is called, and its parts in the order of writing.
WHOLES: dict[str, tuple[Phrases, list[Phrases]]] = {
    "name": (
        ("name", "full name", "display name", "real name"),
        [
            ("first name", "given name", "forename", "firstname"),
            ("middle name", "middle initial"),
            ("last name", "family name", "surname", "lastname"),
        ],
    ),
    "address": (
        ("address", "street", "street address", "address line", "street name", "full address"),
        [
            ("street number", "house number"),
            ("address", "street", "street address", "address line", "street name"),
            ("street type",),
        ],
    ),
    **{
        word: ((word,), [(word, f"{word} line")])
        for word in ("description", "comment", "note", "remark", "remarks", "text")
    },
}
NOT_POSTAL = {"email", "e-mail", "mail", "ip", "web", "mac", "network", "internet"}


class Role(NamedTuple):
    whole: str
    qualifier: str  # the words before it, such as "billing"
    order: tuple[int, int]  # the part, and then the number in the name


def groups(profiles: Profiles) -> dict[tuple[int, str, str], list[int]]:
    """By table, whole and qualifier: the columns, if several, that are its parts, in order."""
    found = defaultdict(list)
    for at, column in enumerate(profiles.columns):
        if role := _part(column):
            found[int(profiles.table[at]), role.whole, role.qualifier].append((role.order, at))
    return {
        # A Japanese name starts with the family's, and so do such tables.
        whole: [at for _, at in (parts if profiles.is_japanese[parts[0][1]] else sorted(parts))]
        for whole, parts in found.items()
        if len({order for order, _ in parts}) == len(parts) > 1
    }


def positions(profiles: Profiles, pairs: Pairs) -> tuple[Ints, Ints]:
    """For each pair: the source's place among the parts that could make the target, or 0.

    The second array tells each source's group of parts by its first column.
    """
    count, names = len(profiles.columns), list(WHOLES)
    place, first, part_of = np.zeros(count, np.int64), np.arange(count), np.full(count, -1)
    in_parts = set()
    for (table, whole, qualifier), columns in groups(profiles).items():
        place[columns], first[columns] = np.arange(1, len(columns) + 1), columns[0]
        part_of[columns] = names.index(whole)
        in_parts.add((table, whole, qualifier))
    holds = np.full(count, -2)
    for at in range(profiles.sources, count):
        role = _whole(profiles.columns[at])
        if role and (profiles.table[at], role.whole, role.qualifier) not in in_parts:
            holds[at] = names.index(role.whole)
    source, target = pairs
    return place[source] * (part_of[source] == holds[target]), first[source]


def _part(column: Column) -> Role | None:
    number = int(column.numbers[-1][:9] or 0) if column.numbers else 0
    for whole, (_, parts) in WHOLES.items():
        for order, phrases in enumerate(parts):
            if (qualifier := _before(column, phrases)) is not None:
                return Role(whole, qualifier, (order, number))
    return None


def _whole(column: Column) -> Role | None:
    part = _part(column)
    if column.numbers or column.kind not in ("", "text") or (part and part.whole == "name"):
        return None
    for whole, (phrases, _) in WHOLES.items():
        if (qualifier := _before(column, phrases)) is not None:
            return Role(whole, qualifier, (0, 0))
    return None


def _before(column: Column, phrases: Phrases) -> str | None:
    """The words before the longest of the phrases that the name ends with, less its numbers."""
    words = [word for word in column.english.split() if not word.isdigit()]
    if column.is_key or NOT_POSTAL.intersection(words):
        return None
    for length in (2, 1):
        if " ".join(words[-length:]) in phrases:
            return " ".join(words[:-length])
    return None
