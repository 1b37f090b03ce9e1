"""What is kept of a column's values, and how it is stored."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from kg.base.tables import rows_of
from kg.graph.session import Session
from kg.schemas.rows.sketch import Sketch


class Profile(NamedTuple):
    kind: str  # one of kinds.KINDS, such as date, money, email or code
    base: str  # how the values are written: integer, decimal, date, time, timestamp, text, binary
    rows: int  # those that were read
    nulls: int
    distinct_count: int  # an estimate, past 100,000
    is_unique: bool  # no value repeats
    sampled: bool  # the table has more rows than were read
    private: bool  # it may be personal or secret, so the next four are empty
    minimum: str = ""  # of numbers and of ISO dates and times
    maximum: str = ""
    deciles: tuple[float, ...] = ()  # 0%, 10% … 100%, rounded; a date is a year with a fraction
    codes: tuple[tuple[str, int], ...] = ()  # a whole code list with its counts, commonest first
    formats: tuple[tuple[str, float], ...] = ()  # such as ("A999-a", 0.9), commonest first
    characters: tuple[float, ...] = ()  # the share of each of formats.CLASSES
    lengths: tuple[int, ...] = ()  # the least, the median and the greatest, in characters
    notation: str = ""  # such as %d.%m.%Y for dates, or 1.234,5 for numbers; empty if plain
    sketch: Sketch | None = None

    @property
    def null_share(self) -> float:
        return self.nulls / self.rows if self.rows else 0.0


_LISTS = ("deciles", "codes", "formats", "characters", "lengths")  # stored as JSON


def store(session: Session, name: str, profiles: Mapping[str, Profile]) -> None:
    """`profiles` are by the keys of their columns."""
    if not profiles:
        return
    keys = list(profiles)
    fields: dict[str, Any] = dict(
        zip(Profile._fields, zip(*profiles.values(), strict=True), strict=True)
    )
    sketches = {key: each for key, each in zip(keys, fields.pop("sketch"), strict=True) if each}
    for field in _LISTS:
        fields[field] = [json.dumps(each, ensure_ascii=False) for each in fields[field]]
    session.add_nodes("ValueProfile", rows_of(kg_key=keys, origin=name, **fields))
    session.add_edges("Column", "HAS_PROFILE", "ValueProfile", rows_of(column=keys, profile=keys))
    if sketches:
        session.add_nodes(
            "Sketch",
            rows_of(
                kg_key=list(sketches),
                hashes=[each.hashes.astype("<u4").tobytes() for each in sketches.values()],
                read_rate=[each.read_rate for each in sketches.values()],
                kept_rate=[each.kept_rate for each in sketches.values()],
                signer=[each.signer for each in sketches.values()],
                origin=name,
            ),
        )


def read(session: Session, name: str) -> dict[str, Profile]:
    """A schema's profiles, by the keys of their columns."""
    sketches = {}
    for row in session.run("rows/sketches", name=name).to_pylist():
        key, hashes = row.pop("key"), np.frombuffer(row.pop("hashes"), "<u4")
        sketches[key] = Sketch(hashes, **row)
    profiles = {}
    for row in session.run("rows/profiles", name=name).to_pylist():
        key = row.pop("key")
        lists = {field: _tuples(json.loads(row[field])) for field in _LISTS}
        profiles[key] = Profile(**row | lists, sketch=sketches.get(key))
    return profiles


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
