"""Foreign keys that nothing declares, from names and from the inclusion of values."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from os.path import commonprefix

import numpy as np

from kg.schemas.keys import naming
from kg.schemas.keys.inclusion import inclusion
from kg.schemas.keys.naming import Target, Wording
from kg.schemas.keys.stored import ForeignKey
from kg.schemas.rows.hints import hints
from kg.schemas.tables import Column, Table

LEAST_SCORE = 0.5
UNNAMED = 0.002  # the chance of a key between two columns whose names have nothing in common
OTHER_TYPE = 0.3  # times the odds, for a number that would refer to a text
COMPOSITE = 0.75
NO_KEYS = frozenset(
    ["empty", "flag", "decimal", "money", "percent", "text", "json", "binary", "secret", "time"]
)
FAMILIES = {
    "date": re.compile(r"date|time|日", re.I),
    "other": re.compile(r"float|double|real|money|bool|blob|binary|json|\(\d+, ?[1-9]", re.I),
    "number": re.compile(r"int|serial|num|dec|数", re.I),
    "text": re.compile(r"char|text|string|uuid|文字", re.I),
}


def found(tables: Sequence[Table], declared: Sequence[ForeignKey]) -> list[ForeignKey]:
    """At most one for each column, and those of several columns that repeat a primary key."""
    wordings = {key: each for table in tables for key, each in naming.wordings(table).items()}
    targets = _Targets([target for table in tables for target in _targets(table, wordings)])
    taken = {column.key for key in declared for column in key.columns}
    keys = []
    for table in tables:
        for column in table.columns:
            if column.key not in taken and _can_be_key(column):
                keys += _best(table, column, wordings[column.key], targets)
    return keys + list(_composite(tables, wordings, declared))


class _Targets:
    """Those that are worth comparing with a column, found without trying them all."""

    def __init__(self, targets: list[Target]) -> None:
        self._all = targets
        self.by_column = {target.column.key: target for target in targets}
        self._by_label: dict[str, list[int]] = defaultdict(list)
        self._by_start: dict[str, list[int]] = defaultdict(list)
        self._by_table: dict[str, list[int]] = defaultdict(list)
        hashes, owners = [np.empty(0, np.uint32)], [np.empty(0, int)]
        owned = {target.table_stem for target in targets if target.ownership == 2}
        for at, target in enumerate(targets):
            if target.ownership < 2 and target.wording.stem in owned:
                continue  # `customer_notes.customer_id` is unique, but others mean the customer
            for label in target.labels():
                self._by_label[label].append(at)
            for letter in {label[0] for label in target.labels()}:
                self._by_start[letter].append(at)
            self._by_table[target.table.key].append(at)
            profile = target.column.profile
            if target.is_main and profile and profile.sketch:
                hashes.append(profile.sketch.hashes)
                owners.append(np.full(len(profile.sketch.hashes), at))
        order = np.argsort(np.concatenate(hashes), kind="stable")
        self._hashes, self._owners = np.concatenate(hashes)[order], np.concatenate(owners)[order]

    def near(self, table: Table, column: Column, wording: Wording) -> list[Target]:
        near = {at for part in naming.parts(wording) for at in self._by_label.get(part, ())}
        near.update(self._by_table[table.key])
        if wording.is_keyed and not near - set(self._by_table[table.key]):
            near.update(at for word in wording.words for at in self._by_start[word[0]])
        if column.profile and column.profile.sketch:
            probe = column.profile.sketch.hashes[:: 1 + len(column.profile.sketch.hashes) // 100]
            spans = (np.searchsorted(self._hashes, probe, side) for side in ("left", "right"))
            for start, stop in zip(*spans, strict=True):
                near.update(self._owners[start:stop].tolist())
        return [self._all[at] for at in sorted(near)]


def _targets(table: Table, wordings: dict[str, Wording]) -> Iterator[Target]:
    words = naming.table_words(table)
    declared = {
        key.columns[0] for key in table.keys if key.kind != "foreign" and not key.columns[1:]
    }
    candidates = []
    for position, column in enumerate(table.columns):
        profile, target = column.profile, Target(table, column, wordings[column.key], words, False)
        is_named = target.wording.is_keyed and target.ownership == 2
        if column.name in declared:
            is_unique = True
        elif profile:
            is_unique = profile.is_unique and not profile.nulls and _can_be_key(column)
            is_unique &= profile.rows > 1 or is_named
        else:
            is_unique = is_named and not table.primary_key
        if is_unique:
            is_primary = table.primary_key == (column.name,)
            rank = (
                is_primary,
                is_named,
                column.name in declared,
                target.wording.is_keyed,
                -position,
            )
            candidates.append((rank, target))
    for place, (_, target) in enumerate(sorted(candidates, key=lambda each: each[0], reverse=True)):
        # Beside a primary key of several columns, a unique column is not what the table is about.
        yield target._replace(is_main=not place and len(table.primary_key) < 2)


def _best(table: Table, column: Column, wording: Wording, targets: _Targets) -> list[ForeignKey]:
    own = targets.by_column.get(column.key)
    ranked = []
    for target in targets.near(table, column, wording):
        if target.column is column or (own and own.is_main and not _extends(own, target)):
            continue
        chance, by_name = naming.likeness(wording, target)
        if target.table is table:
            chance, by_name = _within_table(wording, target, chance, by_name)
        if not chance and not target.is_main:
            continue
        odds, by_values = inclusion(column.profile, target.column.profile)
        odds *= max(chance, UNNAMED) / (1 - chance) * _type_odds(column, target.column, by_values)
        if (score := odds / (1 + odds)) > LEAST_SCORE:
            reason = "; ".join(filter(None, [by_name, by_values]))
            key = ForeignKey(
                (column,), (target.column,), "found", min(round(score, 2), 0.99), reason
            )
            # Of two keys named `orderno`, that of `salesorders` suits `salesorderlines`.
            kinship = len(commonprefix([table.name, target.table.name])) // 4
            is_near = target.table.namespace == table.namespace
            ranked.append(((chance, odds, target.is_main, is_near, kinship, target.ownership), key))
    ranked.sort(key=lambda each: each[0], reverse=True)
    is_tie = len(ranked) > 1 and ranked[0][0] == ranked[1][0]
    return [] if is_tie else [key for _, key in ranked[:1]]


def _extends(own: Target, target: Target) -> bool:
    """Whether a table's own key may also refer to another's, as that of `customer_details` does."""
    if target.table is own.table or not target.is_main or own.ownership > target.ownership:
        return False
    if own.ownership < target.ownership:
        return target.ownership == 2 and own.wording.stem == target.table_stem
    ours, theirs = own.column.profile, target.column.profile
    is_smaller = bool(ours and theirs and ours.distinct_count < theirs.distinct_count)
    return is_smaller and own.wording.text == target.wording.text and bool(own.wording.stem)


def _within_table(wording: Wording, key: Target, chance: float, reason: str) -> tuple[float, str]:
    """`parent_id` refers to its own table, but `customers.customer_no` is just a second key."""
    is_of_people = "people" in hints(key.table.name)
    roles = naming.ABOVE + naming.SUPERIOR if is_of_people else naming.ABOVE
    for role in roles if key.is_main else ():
        rest = wording.stem.removeprefix(role)
        if rest != wording.stem and (
            rest in ("", "to") or key.table_stem.endswith(rest) or rest == key.wording.stem
        ):
            return naming.WITH_ROLE, "the name of a row above it"
    has_role = reason.endswith("after a role") and wording.is_keyed
    return (naming.WEAK, reason) if has_role else (0, "")


def _can_be_key(column: Column) -> bool:
    if column.profile and column.profile.kind != "empty":
        return column.profile.kind not in NO_KEYS
    return _family(column) != "other"


def _family(column: Column) -> str:
    return next((name for name, pattern in FAMILIES.items() if pattern.search(column.type)), "")


def _type_odds(column: Column, key: Column, by_values: str) -> float:
    families = {_family(column), _family(key)} - {""}
    if len(families) < 2 or by_values:
        return 1.0
    return OTHER_TYPE if families == {"number", "text"} else 0.0


def _composite(
    tables: Sequence[Table], wordings: dict[str, Wording], declared: Sequence[ForeignKey]
) -> Iterator[ForeignKey]:
    """A table whose primary key continues another's, as a line's does its order's."""
    keys: dict[frozenset[str], list[dict[str, Column]]] = defaultdict(list)
    primaries = []
    for table in tables:
        named = {column.name: column for column in table.columns}
        primary = {wordings[named[n].key].text: named[n] for n in table.primary_key if n in named}
        if len(primary) > 1:
            keys[frozenset(primary)].append(primary)
            primaries.append(primary)
    linked = {(key.table, key.referenced_table) for key in declared}
    for own in primaries:
        texts = list(own)
        # The longest start of its key that is the whole key of exactly one table.
        for parents in (keys.get(frozenset(texts[:n]), []) for n in range(len(texts) - 1, 1, -1)):
            if len(parents) == 1:
                [parent] = parents
                pairs = [(own[text], column) for text, column in parent.items()]
                agree = all(inclusion(a.profile, b.profile).odds >= 1 for a, b in pairs)
                if agree and (pairs[0][0].table, pairs[0][1].table) not in linked:
                    columns, referenced = zip(*pairs, strict=True)
                    yield ForeignKey(columns, referenced, "found", COMPOSITE, "the same names")
                break
