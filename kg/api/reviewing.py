"""Reviewing the mapping of two schemas, and reporting and exporting it."""

from collections.abc import Callable, Iterable
from pathlib import Path

from kg.api import results, schemas
from kg.base.escaping import printable
from kg.errors import InputError
from kg.graph.catalog import Catalog
from kg.graph.database import Database
from kg.graph.steps import answer
from kg.loaders.reviews import read_reviews
from kg.options import check_choice
from kg.output import export
from kg.output.listing import Listing
from kg.review import inserts, mapping, report, sheet, sssom
from kg.review.columns import Names
from kg.review.decisions import Decisions
from kg.review.dialogue import Dialogue
from kg.review.options import FORMATS, PARTS
from kg.review.records import ColumnName, Decided, Finding, Mapped, Proposal
from kg.schemas.steps import MATCHES


class Review:
    def __init__(self, database: Database, source: str, target: str) -> None:
        self._database, self._source, self._target = database, source, target

    def decisions(self) -> Decisions:
        return answer(self._database, self._decisions)

    def decide(
        self,
        accept: Iterable[tuple[ColumnName, ColumnName]],
        reject: Iterable[tuple[ColumnName, ColumnName]],
        no_match: Iterable[ColumnName],
        undo: Iterable[ColumnName],
    ) -> Decided:
        accept, reject = list(accept), list(reject)
        if any(isinstance(each, str) for each in (*accept, *reject, no_match, undo)):
            raise InputError(
                "accept and reject take lists of pairs; no_match and undo, of columns."
            )
        undone = list(dict.fromkeys(undo))
        wanted: list[tuple[ColumnName, ColumnName | None, str]] = [
            *((*pair, "accepted") for pair in accept),
            *((*pair, "rejected") for pair in reject),
            *((column, None, "accepted") for column in no_match),
        ]

        def edit(decisions: Decisions) -> None:
            for column in undone:
                decisions.undo(column)
            decisions.apply(decisions.change(*each) for each in wanted)

        return self._edit(edit)

    def load(
        self,
        file: str | Path,
        encoding: str | None,
        *,
        restore: bool,
        accept_all: bool,
        store: bool,
    ) -> Decided:
        changes = read_reviews(file, accept_all=accept_all, encoding=encoding)
        return self._edit(lambda stored: stored.apply(stored.checked(changes, restore)), store)

    def sheet(self, top: int) -> Listing[Proposal]:
        def proposals(catalog: Catalog) -> Listing[Proposal]:
            matches = schemas.match(catalog, self._source, self._target, top)
            return Listing.of(Proposal, sheet.proposals(self._decisions(catalog), matches))

        return answer(self._database, proposals)

    def ask(self, top: int, ask: Callable[[], str], show: Callable[[str], None]) -> Decided:
        proposals, decisions = self.sheet(top), self.decisions()
        dialogue = Dialogue(
            proposals,
            Names(self._target, (column.name for column in decisions.targets)),
            lambda changes: self._edit(lambda stored: stored.apply(changes)),
        )
        try:
            dialogue.run(ask, lambda line: show(printable(line)))
        except EOFError, KeyboardInterrupt:
            show("")
        decisions.apply(dialogue.changes())  # in memory only, to count them
        return decisions.summary()

    def report(self, only: str | None) -> Listing[Finding]:
        if only is not None:
            check_choice("only", only, PARTS)

        def findings(catalog: Catalog) -> Listing[Finding]:
            decisions = self._decisions(catalog)
            links = [] if only == "changes" else self._links(catalog)
            parts = {
                "changes": report.changes(catalog.session, decisions),
                "conflicts": report.conflicts(decisions, links),
                "unmapped": report.unmapped(decisions, links),
            }
            return Listing.of(Finding, (f for p in ([only] if only else parts) for f in parts[p]))

        return answer(self._database, findings)

    def export(self, output: Path | None, form: str | None) -> None:
        if form is not None:
            check_choice("form", form, FORMATS)
        form = export.form_for(output, form, FORMATS, default="csv")
        if form == "xlsx" and output is None:
            raise InputError("A workbook cannot go to stdout; give --output FILE.xlsx.")
        links = answer(self._database, self._links)
        if form == "sql":
            export.write((), zip(inserts.lines(links)), form, output)
        elif form == "sssom":
            export.write((), zip(sssom.lines(self._source, self._target, links)), form, output)
        else:
            export.write(Mapped._fields, (link.row() for link in links), form, output)

    def _decisions(self, catalog: Catalog) -> Decisions:
        return Decisions(catalog, self._source, self._target)

    def _links(self, catalog: Catalog) -> list[mapping.Link]:
        MATCHES.ensure_pair(catalog, self._source, self._target)
        return list(mapping.links(catalog.session, self._decisions(catalog)))

    def _edit(self, edit: Callable[[Decisions], None], store: bool = True) -> Decided:
        def edited(catalog: Catalog) -> Decided:
            decisions = self._decisions(catalog)
            edit(decisions)
            summary = decisions.summary()
            if store and (summary.stored or summary.removed):
                catalog.need_write()
                decisions.store(catalog)
                results.retire(Catalog(catalog.session))
            return summary

        return answer(self._database, edited)
