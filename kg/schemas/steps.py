"""The stored results about schemas: the senses of one, and the matches of two."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from kg.errors import InputError
from kg.graph.catalog import ARROW, Catalog
from kg.graph.session import Session
from kg.graph.steps import Options, Step
from kg.options import SenseOptions
from kg.schemas.decoding import stored as conventions
from kg.schemas.dictionary import edits
from kg.schemas.keys.step import KEYS

DEPTH = 10  # the proposals that are kept for each source column, unless more are asked for
MOST = 100


class Senses(Step):
    kind = "senses"
    only_removes = False  # it puts the plain tokens back

    def inputs(self, catalog: Catalog, subject: str) -> object:
        sources = catalog.fingerprints(
            lambda source: source.kind in ("lexicon", "glossary") or source.name == subject
        )
        corrections = conventions.corrections(catalog.session, subject)
        return (
            sources,
            catalog.pins.get(subject),
            corrections,
            edits.stored(catalog.session, subject),
        )

    def compute(self, catalog: Catalog, subject: str, options: Options) -> Mapping[str, Any]:
        from kg.schemas.disambiguate import disambiguate

        return disambiguate(catalog, subject, SenseOptions(**options))

    def clear(self, session: Session, subjects: list[str]) -> None:
        from kg.schemas.store import reset_tokens

        for name in subjects:
            reset_tokens(session, name)

    def check(self, catalog: Catalog, subject: str) -> None:
        catalog.schema(subject)

    def last_options(self, catalog: Catalog, subject: str) -> Options:
        return asdict(SenseOptions(**catalog.last_options(self.kind, subject)))


class Matches(Step):
    """The subject is the two schemas' names, joined by ARROW."""

    kind = "matches"

    def inputs(self, catalog: Catalog, subject: str) -> object:
        source, target = subject.split(ARROW)
        senses = [
            SENSES.fingerprint(catalog, name, SENSES.last_options(catalog, name))
            for name in (source, target)
        ]
        return senses, catalog.reviews.get((source, target))

    def compute(self, catalog: Catalog, subject: str, options: Options) -> Mapping[str, Any]:
        from kg.schemas.matching.match import match

        source, target = subject.split(ARROW)
        for name in (source, target):
            SENSES.ensure(catalog, name)
            KEYS.ensure(catalog, name)
        return {"size": match(catalog, source, target, options["depth"])}

    def clear(self, session: Session, subjects: list[str]) -> None:
        from kg.schemas.matching import stored

        for source, target in (subject.split(ARROW) for subject in subjects):
            stored.remove(session, source, target)

    def check(self, catalog: Catalog, subject: str) -> None:
        for name in subject.split(ARROW):
            catalog.schema(name)

    def last_options(self, catalog: Catalog, subject: str) -> Options:
        return {"method": "meaning", "depth": DEPTH}

    def ensure_pair(
        self, catalog: Catalog, source: str, target: str, top: int | None = None
    ) -> None:
        """With at least `top` proposals for each source column."""
        if top is not None and not 1 <= top <= MOST:
            raise InputError(f"top must be from 1 to {MOST}, not {top}.")
        if source == target:
            raise InputError(f"To match {source!r} with itself, load it again under another name.")
        subject = ARROW.join(catalog.schema(name).name for name in (source, target))
        stored, depth = self.current(catalog, subject), max(top or 1, DEPTH)
        if not stored or stored.options["depth"] < depth:
            self.ensure(catalog, subject, {**self.last_options(catalog, subject), "depth": depth})


SENSES, MATCHES = Senses(), Matches()
