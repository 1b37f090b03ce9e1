"""Stored results: each is computed when it is first needed, and kept until its inputs change."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from typing import Any

from kg.graph.catalog import Catalog, Result, WriteNeeded, digest
from kg.graph.database import Database
from kg.graph.session import Session

# Raise this when a method's answers change, so that stored results are computed again.
METHODS_VERSION = 3

Options = Mapping[str, Any]


class Step(ABC):
    """One kind of result. Its subject is what it is about, such as a schema or a relation."""

    kind: str
    only_removes = True  # whether `clear` adds nothing, so that a failed write need not undo it

    @abstractmethod
    def inputs(self, catalog: Catalog, subject: str) -> object:
        """All that the result rests on, besides its options, as values that JSON can hold."""

    @abstractmethod
    def compute(self, catalog: Catalog, subject: str, options: Options) -> Mapping[str, Any]:
        """Put the result into the graph, in place of any earlier one, and give its summary."""

    @abstractmethod
    def clear(self, session: Session, subjects: list[str]) -> None:
        """Take these subjects' results out of the graph."""

    @abstractmethod
    def check(self, catalog: Catalog, subject: str) -> None:
        """Raise NotFoundError if the graph has no such subject."""

    @abstractmethod
    def last_options(self, catalog: Catalog, subject: str) -> Options:
        """Those that the subject was last given, else the defaults."""

    def current(
        self, catalog: Catalog, subject: str, options: Options | None = None
    ) -> Result | None:
        """The stored result, if it comes from today's inputs and these options (None: any)."""
        result = catalog.results.get((self.kind, subject))
        if not result:
            return None
        fingerprint = self.fingerprint(catalog, subject, options or result.options)
        return result if result.fingerprint == fingerprint else None

    def ensure(self, catalog: Catalog, subject: str, options: Options | None = None) -> Result:
        """The current result, which is computed first if there is none."""
        self.check(catalog, subject)
        options = options or self.last_options(catalog, subject)
        if result := self.current(catalog, subject, options):
            return result
        catalog.need_write()
        return self.save(catalog, subject, options, self.compute(catalog, subject, options))

    def save(
        self, catalog: Catalog, subject: str, options: Options, summary: Mapping[str, Any]
    ) -> Result:
        fingerprint = self.fingerprint(catalog, subject, options)
        result = Result(self.kind, subject, dict(options), fingerprint, dict(summary))
        catalog.save_result(result)
        return result

    def retire(self, catalog: Catalog, subjects: Iterable[str]) -> None:
        """Keep only the options, with which each result is computed again when it is needed."""
        found = (catalog.results.get((self.kind, subject)) for subject in subjects)
        if stored := [result for result in found if result and result.summary]:
            with catalog.session.recomputable() if self.only_removes else nullcontext():
                self.clear(catalog.session, [result.subject for result in stored])
                for result in stored:
                    catalog.save_result(result._replace(fingerprint="", summary={}))

    def fingerprint(self, catalog: Catalog, subject: str, options: Options) -> str:
        return digest(METHODS_VERSION, options, self.inputs(catalog, subject))

    def subjects(self, catalog: Catalog) -> list[str]:
        """Those that have, or once had, a result."""
        return [subject for kind, subject in catalog.results if kind == self.kind]


def answer[T](database: Database, work: Callable[[Catalog], T]) -> T:
    """Do the work without the write lock; and again with it, if it has something to store."""
    try:
        with database.reading() as session:
            return work(Catalog(session, read_only=True))
    except WriteNeeded:
        pass
    with database.writing() as session:
        return work(Catalog(session))


def retire_outdated(catalog: Catalog, steps: Iterable[Step]) -> None:
    """Outdated results leave the graph at once, so that plain Cypher never reads them."""
    for step in steps:
        step.retire(catalog, [s for s in step.subjects(catalog) if not step.current(catalog, s)])
