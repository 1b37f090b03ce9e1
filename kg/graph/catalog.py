"""The record of what was loaded, and of what was computed from it."""

import difflib
import hashlib
import json
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import PurePath
from typing import Any, NamedTuple

import pyarrow as pa

from kg.base.tables import rows_of, tuples_of
from kg.errors import InputError, NotFoundError
from kg.graph.session import Session
from kg.records import Pin, Rejection, Review

# Raise this when a front end reads differently, so that stored text is read again.
READER = 2
NAME_LIMIT = 200
ARROW = " → "  # joins two schemas' names into the subject of their matches
TEXT = "(text)"  # the origin of edges that sum up all the text
WORDNET = "wordnet"  # the source that WordNet 3.0 is
JOIN_SYNONYMS = "join-synonyms"  # a setting, which is on or off
PAIR_KINDS = ("mentions", "seeds", "triples")
BUILT_IN = ("causation", "prevention", "material")


class Source(NamedTuple):
    name: str
    kind: str  # lexicon, glossary, schema, text, synonyms, patterns, mentions, seeds or triples
    relation: str  # of seeds and patterns
    size: int
    location: str  # digests of its paths, which tell a new version from another file
    fingerprint: str

    def is_at(self, location: str) -> bool:
        return location in self.location.split()


class Result(NamedTuple):
    kind: str  # senses, matches, rules or hypotheses
    subject: str  # a schema's name, two joined by ARROW, or a relation
    options: dict[str, Any]
    fingerprint: str
    summary: dict[str, Any]


def digest(*values: object) -> str:
    text = json.dumps(values, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def digest_rows(rows: pa.Table) -> str:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, rows.schema) as writer:
        writer.write_table(rows.combine_chunks())
    return hashlib.sha256(sink.getvalue()).hexdigest()[:32]


def unknown(
    what: str, name: str, known: Iterable[str], repair: str, listed: int = 8
) -> NotFoundError:
    """With the closest of the known names, or with all if they are no more than `listed`."""
    names = sorted(known)
    close = [n for n in names if n.casefold() == name.casefold() or (name and name in n)]
    if close := close[:3] or difflib.get_close_matches(name, names):
        repair = f"did you mean {' or '.join(map(repr, close))}?"
    elif 0 < len(names) <= listed:
        repair = f"the graph has {', '.join(map(repr, names))}."
    return NotFoundError(f"There is no {what} {name!r}; {repair}")


def checked_name(what: str, name: str) -> str:
    if not name.strip() or len(name) > NAME_LIMIT or not name.isprintable() or "→" in name:
        raise InputError(f"The {what} must be 1 to {NAME_LIMIT} printable characters, with no →.")
    return name


class WriteNeeded(Exception):
    """Work that began without the write lock has something to store."""


class Catalog:
    def __init__(self, session: Session, *, read_only: bool = False) -> None:
        self.session, self._read_only = session, read_only
        self.settings: dict[str, str] = dict(tuples_of(session.run("settings/list")))
        rows = session.run("catalog/sources").to_pylist()
        self.sources = {row["name"]: Source(**row) for row in rows}
        self.pins: dict[str, list[Pin]] = {}
        for row in session.run("decisions/pins").to_pylist():
            self.pins.setdefault(row.pop("source"), []).append(Pin(**row))
        self.reviews: dict[tuple[str, str], list[Review]] = {}
        for row in session.run("matches/reviews").to_pylist():
            self.reviews.setdefault((row.pop("source"), row.pop("target")), []).append(
                Review(**row)
            )
        self.rejections = {Rejection(**row) for row in session.run("rejections/list").to_pylist()}
        self.results = {
            (row["kind"], row["subject"]): Result(
                **row | {field: json.loads(row[field]) for field in ("options", "summary")}
            )
            for row in session.run("catalog/results").to_pylist()
        }

    @property
    def has_text(self) -> bool:
        return any(source.kind == "text" for source in self.sources.values())

    def has_outdated_text(self) -> bool:
        """Whether an earlier version's reader stored some of it."""
        return self.has_text and len(self.session.run("text/outdated", reader=READER)) > 0

    @property
    def joins_synonyms(self) -> bool:
        return self.settings.get(JOIN_SYNONYMS) != "off"

    def need_write(self) -> None:
        """Call this before a change, in work that `steps.answer` may run."""
        if self._read_only:
            raise WriteNeeded

    def save_setting(self, name: str, state: str) -> None:
        self.session.run("settings/save", name=name, state=state)
        self.settings[name] = state

    def fingerprints(self, wanted: Callable[[Source], bool]) -> list[tuple[str, str]]:
        return sorted((s.name, s.fingerprint) for s in self.sources.values() if wanted(s))

    def add_rejection(self, rejection: Rejection) -> None:
        row = rows_of(kg_key=digest(*rejection), **rejection._asdict())
        self.session.add_nodes("Rejection", row)
        self.rejections.add(rejection)

    def remove_rejection(self, rejection: Rejection) -> None:
        self.session.run("rejections/remove", key=digest(*rejection))
        self.rejections.remove(rejection)

    def rejects(self, relation: str, x: str, y: str) -> bool:
        """Whether the pair, or one of its terms, is rejected."""
        return bool(self.rejections) and not self.rejections.isdisjoint(
            [Rejection("pair", relation, x, y), Rejection("term", x=x), Rejection("term", x=y)]
        )

    def rejected_patterns(self, relation: str) -> set[str]:
        return {r.pattern for r in self.rejections if r[:2] == ("pattern", relation)}

    def schema(self, name: str) -> Source:
        schemas = {s.name: s for s in self.sources.values() if s.kind == "schema"}
        if name not in schemas:
            raise unknown("schema", name, schemas, "load one with `kg load schema FILE --name N`.")
        return schemas[name]

    def name_for(self, source: Source, file: str) -> str:
        """The source's own name, else that of the same file loaded before, else a free one."""
        if source.name:
            taken = self.sources.get(checked_name("name", source.name))
            if taken and (taken.kind, taken.relation) != (source.kind, source.relation):
                owner = f"{taken.relation} {taken.kind}".strip()
                raise InputError(
                    f"The name {source.name!r} is taken ({owner}); "
                    "choose another --name, or drop that source first."
                )
            return source.name
        alike = [
            s
            for s in self.sources.values()
            if (s.kind, s.relation) == (source.kind, source.relation)
        ]
        same = [s for s in alike if s.is_at(source.location)]
        if source.kind != "schema":  # two copies of a schema may be wanted, to match them
            same += [s for s in alike if s.fingerprint == source.fingerprint]
        if same:
            return same[0].name
        file = file.encode(errors="replace").decode()  # a file's name need not be Unicode
        stem = (
            PurePath(file.removesuffix(".gz").replace("→", "-")).stem[: NAME_LIMIT - 10]
            or source.kind
        )
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(name for name in names if name not in (*self.sources, TEXT, WORDNET))

    def add_source(self, source: Source) -> None:
        self.session.add_nodes("Source", rows_of(kg_key=source.name, **source._asdict()))
        self.sources[source.name] = source

    def add_location(self, name: str, location: str) -> None:
        both = f"{self.sources[name].location} {location}"
        self.session.run("catalog/save_location", name=name, location=both)
        self.sources[name] = self.sources[name]._replace(location=both)

    def remove_source(self, name: str) -> None:
        self.session.run("catalog/remove_source", name=name)
        del self.sources[name]

    def last_options(self, kind: str, subject: str) -> dict[str, Any]:
        result = self.results.get((kind, subject))
        return result.options if result else {}

    def remove_result(self, kind: str, subject: str) -> None:
        self.session.run("catalog/remove_result", key=f"{kind}:{subject}")
        self.results.pop((kind, subject), None)

    def save_result(self, result: Result) -> None:
        self.session.run(
            "catalog/save_result",
            key=f"{result.kind}:{result.subject}",
            kind=result.kind,
            subject=result.subject,
            method=result.options["method"],
            settings=json.dumps(result.options),
            fingerprint=result.fingerprint,
            summary=json.dumps(result.summary),
        )
        self.results[result.kind, result.subject] = result
