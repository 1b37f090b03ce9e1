"""Reviewing the mapping of two schemas, and reporting and exporting it."""

from collections.abc import Callable, Iterable
from pathlib import Path

from kg.api import results, schemas
from kg.base.escaping import printable
from kg.base.names import fold
from kg.errors import InputError
from kg.graph.catalog import Catalog
from kg.graph.database import Database
from kg.graph.steps import answer
from kg.loaders.reviews import read_reviews
from kg.options import check_choice
from kg.output import export
from kg.output.listing import Listing
from kg.review import inserts, mapping, report, sheet, sssom
from kg.review.columns import NO_COLUMN, Names
from kg.review.decisions import Decisions
from kg.review.dialogue import Dialogue
from kg.review.options import FORMATS, PARTS
from kg.review.records import ColumnName, Decided, Finding, Mapped, Proposal
from kg.review.table_names import TableNames
from kg.schemas.steps import MATCHES


class Review:
    def __init__(self, database: Database, source: str, target: str) -> None:
        self._database, self._source, self._target = database, source, target

    def decisions(self) -> Decisions:
        return answer(self._database, self._decisions)

    def decide(
        self,
        *,
        accept: Iterable[tuple[ColumnName, ColumnName]],
        reject: Iterable[tuple[ColumnName, ColumnName]],
        no_match: Iterable[ColumnName],
        undo: Iterable[ColumnName],
        accept_tables: Iterable[tuple[str, str]],
        reject_tables: Iterable[tuple[str, str]],
        exclude_tables: Iterable[str],
        exclude_targets: Iterable[str],
        undo_tables: Iterable[str],
    ) -> Decided:
        accept, reject = list(accept), list(reject)
        accept_tables, reject_tables = list(accept_tables), list(reject_tables)
        pairs = *accept, *reject, *accept_tables, *reject_tables
        lists = no_match, undo, exclude_tables, exclude_targets, undo_tables
        if any(isinstance(each, str) for each in (*pairs, *lists)):
            raise InputError(
                "accept and reject take lists of pairs; no_match, exclude and undo, of names."
            )
        undone, undone_tables = list(dict.fromkeys(undo)), list(dict.fromkeys(undo_tables))
        of_columns: list[tuple[ColumnName, ColumnName | None, str]] = [
            *((*pair, "accepted") for pair in accept),
            *((*pair, "rejected") for pair in reject),
            *((column, None, "accepted") for column in no_match),
        ]
        of_tables: list[tuple[str | None, str | None, str]] = [
            *((*pair, "accepted") for pair in accept_tables),
            *((*pair, "rejected") for pair in reject_tables),
            *((table, None, "accepted") for table in exclude_tables),
            *((None, table, "accepted") for table in exclude_targets),
        ]

        def edit(decisions: Decisions) -> None:
            for column in undone:
                decisions.undo(column)
            for table in undone_tables:
                decisions.undo_table(table)
            decisions.apply(decisions.table_change(*each) for each in of_tables)
            decisions.apply(decisions.change(*each) for each in of_columns)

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

    def sheet(self, top: int, tables: bool, table: str | None) -> Listing[Proposal]:
        steps = _steps(tables, table)
        return Listing.of(Proposal, [row for s in steps for row in self._proposals(top, s, table)])

    def ask(
        self,
        top: int,
        tables: bool,
        table: str | None,
        ask: Callable[[], str],
        show: Callable[[str], None],
    ) -> Decided:
        """A table's columns are proposed in view of the answer about the table."""
        counted, dialogues = self.decisions(), []
        try:
            for step in _steps(tables, table):
                dialogues.append(self._dialogue(top, step, table))
                if not dialogues[-1].run(ask, lambda line: show(printable(line))):
                    break
        except EOFError, KeyboardInterrupt:
            if not dialogues:
                raise
            show("")
        for dialogue in dialogues:
            counted.apply(dialogue.changes())  # in memory only
        return counted.summary()

    def _proposals(self, top: int, step: str, table: str | None) -> list[Proposal]:
        def proposals(catalog: Catalog) -> list[Proposal]:
            decisions, asked = self._decisions(catalog), (catalog, self._source, self._target, top)
            only = None if table is None else decisions.source_tables.find(table)[0]
            if step == "tables":
                rows = sheet.table_proposals(decisions, schemas.match_tables(*asked))
            else:
                rows = sheet.proposals(decisions, schemas.match(*asked))
            return [row for row in rows if only is None or fold(row.source_table) == fold(only)]

        return answer(self._database, proposals)

    def _dialogue(self, top: int, step: str, table: str | None) -> Dialogue:
        proposals, decisions = self._proposals(top, step, table), self.decisions()
        targets = Names(self._target, (column.name for column in decisions.targets))
        if step == "tables":
            targets = TableNames(self._target, (column.table for column in decisions.targets))
        return Dialogue(
            (row for row in proposals if not decisions.is_accepted(row[:2], NO_COLUMN)),
            targets,
            lambda changes: self._edit(lambda stored: stored.apply(changes)),
        )

    def report(self, only: str | None) -> Listing[Finding]:
        if only is not None:
            check_choice("only", only, PARTS)

        def findings(catalog: Catalog) -> Listing[Finding]:
            decisions = self._decisions(catalog)
            links = [] if only == "changes" else self._links(catalog)
            parts = {
                "changes": report.changes(catalog.session, decisions),
                "conflicts": report.conflicts(decisions, links),
                "unmapped": report.unmapped(catalog.session, decisions, links),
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


def _steps(tables: bool, table: str | None) -> list[str]:
    """What a sheet or a review is about, in turn."""
    if tables:
        return ["tables"]
    return ["columns"] if table is None else ["tables", "columns"]
