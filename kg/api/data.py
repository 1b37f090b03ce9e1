"""The rows of a schema: loading them, their profile, and its keys."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from kg import records
from kg.api import sources
from kg.base.names import fold
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog, Source, digest
from kg.graph.database import Database
from kg.graph.incoming import Incoming, location
from kg.graph.steps import answer
from kg.loaders.definitions import TableDefinition, told_apart
from kg.output.listing import Listing
from kg.schemas.keys.step import KEYS

if TYPE_CHECKING:
    from kg.schemas.rows.profile import Profile
    from kg.schemas.store import Profiled

log = logging.getLogger(__name__)


def load(
    database: Database,
    paths: Sequence[str | Path],
    name: str,
    encoding: str | None,
    header: bool | None,
    sample: int,
    show: Sequence[str],
) -> records.Load:
    from kg.loaders.rows.places import read_rows
    from kg.loaders.rows.records import Reading
    from kg.schemas import store
    from kg.schemas.rows.profiling import profile_table
    from kg.schemas.rows.sketch import Signer

    if not paths:
        raise InputError("Name at least one file, folder or database.")
    if sample < 1:
        raise InputError(f"The sample must be at least 1 row, not {sample}.")
    signer, shown = Signer(), _Shown([show] if isinstance(show, str) else show)
    known, signers = answer(database, lambda catalog: _stored(catalog, name))
    read: dict[tuple[str, str], Profiled] = {}
    for rows in read_rows(paths, Reading(encoding, header, sample), known):
        table, place = rows.table, (rows.table.namespace, rows.table.name)
        profiles = profile_table(rows, signer, shown.within(table.name))
        if place in read and read[place].profiles:
            if profiles:
                problem = "gets rows from two files; join them, or give each a name of its own."
                raise InputError(f"The table {table.name} {problem}")
        else:
            read[place] = store.Profiled(table, profiles)
    if not read:
        raise InputError("None of the files has a table; check that they were saved.")
    shown.check()
    pa.default_memory_pool().release_unused()  # the engine needs room next
    if any(each.table.columns[: len(t.columns)] == t.columns for t in known
           if (each := read.get((t.namespace, t.name)))):  # fmt: skip
        read = {(t.namespace, t.name): store.Profiled(t, {}) for t in known} | read
    if not any(each.profiles for each in read.values()):
        log.warning("No table has rows, so there is nothing to profile.")
    if signers - {signer.name}:
        log.warning(
            "Other data in the graph was loaded with another KG_SKETCH_SECRET, so values cannot "
            "be compared with it; load it again here."
        )

    tables = told_apart([each.table for each in read.values()])
    content = [each._replace(table=t) for t, each in zip(tables, read.values(), strict=True)]
    size = sum(len(table.columns) for table in tables)
    source = Source(name, "schema", "", size, location(paths[0]), _fingerprint(content))
    incoming = Incoming(source, paths[0], content, paths)
    return sources.load_all(database, store.store_profiled, [incoming])[0]


def profile(catalog: Catalog, name: str) -> Listing[records.ColumnProfile]:
    from kg.schemas import tables

    catalog.schema(name)
    columns = [c for table in tables.read(catalog.session, name) for c in table.columns]
    if not any(column.profile for column in columns):
        raise NotFoundError(f"No rows of {name!r} were loaded; run `kg load data PATH --name N`.")
    rows = (_listed(column.table, column.name, column.profile) for column in columns)
    return Listing.of(records.ColumnProfile, rows)


def keys(catalog: Catalog, name: str) -> Listing[records.ForeignKey]:
    from kg.schemas import tables
    from kg.schemas.keys import stored

    KEYS.ensure(catalog, name)
    schema = tables.read(catalog.session, name)
    order = {c.key: at for at, c in enumerate(c for table in schema for c in table.columns)}
    found = stored.read(catalog.session, name, schema)
    found.sort(key=lambda key: order[key.columns[0].key])
    rows = (
        records.ForeignKey(
            key.table, column.name, key.referenced_table, referenced.name,
            key.basis, key.score, number, key.reason,
        )
        for number, key in enumerate(found, 1)
        for column, referenced in zip(key.columns, key.referenced, strict=True)
    )  # fmt: skip
    return Listing.of(records.ForeignKey, rows)


class _Shown:
    """The user's patterns for columns whose values may be kept."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = list(patterns)
        self._unused = dict.fromkeys(self._patterns)

    def within(self, table: str) -> Callable[[str], bool]:
        def is_shown(column: str) -> bool:
            name = fold(f"{table}.{column}")
            found = [p for p in self._patterns if name == fold(p) or fnmatchcase(name, fold(p))]
            for pattern in found:
                self._unused.pop(pattern, None)
            return bool(found)

        return is_shown

    def check(self) -> None:
        for pattern in self._unused:
            raise InputError(f"--show {pattern}: no such column has rows; write TABLE.COLUMN.")


def _stored(catalog: Catalog, name: str) -> tuple[list[TableDefinition], set[str]]:
    """The declared tables of the schema of this name, and who signed the other schemas' values."""
    from kg.schemas import tables

    declared = [t.definition() for t in tables.read(catalog.session, name) if not t.inferred]
    signers = catalog.session.run("rows/signers", name=name)["signer"].to_pylist()
    return declared, set(signers)


def _fingerprint(content: Sequence[Profiled]) -> str:
    """Of what is stored, not of the rows: a digest of few rows could be guessed."""

    def plain(profile: Profile) -> object:
        sketch = profile.sketch
        return profile._replace(sketch=None), sketch and (
            sketch.hashes.tobytes().hex(),
            *sketch[1:],
        )

    return digest(
        [digest(table, {c: plain(p) for c, p in each.items()}) for table, each in content]
    )


def _listed(table: str, column: str, profile: Profile | None) -> records.ColumnProfile:
    if profile is None:
        return records.ColumnProfile(table, column, "empty", None, 0, "", "", 0, "")
    values = ", ".join(_quoted(value) for value, _ in profile.codes)
    if not values and profile.minimum:
        values = " to ".join(dict.fromkeys([profile.minimum, profile.maximum]))
    notes = {"private": profile.private, "unique": profile.is_unique, "sampled": profile.sampled}
    has_format = profile.base == "text" and not profile.codes and profile.formats
    return records.ColumnProfile(
        table,
        column,
        profile.kind,
        profile.null_share,
        profile.distinct_count,
        values,
        profile.formats[0][0] if has_format and profile.formats[0][1] >= 0.5 else "",
        profile.rows,
        ", ".join(note for note, holds in notes.items() if holds),
    )


def _quoted(value: str) -> str:
    return '"' + value.replace('"', '""') + '"' if re.search('[,"]', value) else value
