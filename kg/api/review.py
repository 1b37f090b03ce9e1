"""Reviewing a mapping, and reporting and exporting it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from kg import export
from kg.api.matching import Matching
from kg.errors import InputError
from kg.escaping import printable
from kg.graph.catalog import Catalog
from kg.listing import Listing
from kg.options import check_choice
from kg.review.options import FORMATS, PARTS, PROPOSALS
from kg.review.records import Decided, Decision, Finding, Mapped, Proposal

if TYPE_CHECKING:
    from kg.review.decisions import Decisions
    from kg.review.mapping import Link

ColumnName = str | tuple[str, str]  # TABLE.COLUMN, or (table, column)


class Reviewing(Matching):
    def decide(
        self,
        source: str,
        target: str,
        *,
        accept: Iterable[tuple[ColumnName, ColumnName]] = (),
        reject: Iterable[tuple[ColumnName, ColumnName]] = (),
        no_match: Iterable[ColumnName] = (),
        undo: Iterable[ColumnName] = (),
    ) -> Decided:
        """Store decisions, all or none. `undo` first forgets those about some source columns."""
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

        def edit(decisions: "Decisions") -> None:
            for column in undone:
                decisions.undo(column)
            decisions.apply(decisions.change(*each) for each in wanted)

        return self._edit(source, target, edit)

    def load_decisions(
        self,
        source: str,
        target: str,
        file: str | Path,
        *,
        restore: bool = False,
        accept_all: bool = False,
        store: bool = True,
        encoding: str | None = None,
    ) -> Decided:
        """Store the decisions of a CSV or XLSX file, all or none.

        `restore` keeps those about columns that the schemas lack. `accept_all` reads a known
        mapping, which has no decision column. Without `store`, they are only counted.
        """
        from kg.loaders.reviews import read_reviews

        changes = read_reviews(file, accept_all=accept_all, encoding=encoding)
        return self._edit(source, target, lambda d: d.apply(d.checked(changes, restore)), store)

    def decisions(self, source: str, target: str) -> Listing[Decision]:
        """What was decided. Decisions stay when a schema is reloaded or dropped."""
        return Listing.of(Decision, self._decisions(source, target).listed())

    def sheet(self, source: str, target: str, *, top: int = PROPOSALS) -> Listing[Proposal]:
        """The best proposals for each source column, and the decisions so far."""
        from kg.review.sheet import proposals

        matches = self.match(source, target, top=top)
        return Listing.of(Proposal, proposals(self._decisions(source, target), matches))

    def review(
        self,
        source: str,
        target: str,
        *,
        top: int = PROPOSALS,
        ask: Callable[[], str] = lambda: input("> "),
        show: Callable[[str], None] = print,
    ) -> Decided:
        """Ask about each undecided column, and store each answer at once."""
        from kg.review.columns import Names
        from kg.review.dialogue import Dialogue

        sheet, decisions = self.sheet(source, target, top=top), self._decisions(source, target)
        dialogue = Dialogue(
            sheet,
            Names(target, (column.name for column in decisions.targets)),
            lambda changes: self._edit(source, target, lambda stored: stored.apply(changes)),
        )
        try:
            dialogue.run(ask, lambda line: show(printable(line)))
        except (EOFError, KeyboardInterrupt):
            show("")
        decisions.apply(dialogue.changes())  # in memory only, to count them
        return decisions.summary()

    def report(self, source: str, target: str, *, only: str | None = None) -> Listing[Finding]:
        """Unmapped columns, conflicts of type, and changes since the previous dumps."""
        from kg.review import report

        if only is not None:
            check_choice("only", only, PARTS)
        decisions = self._decisions(source, target)
        links = [] if only == "changes" else self._links(source, target)
        with self._database.reading() as session:
            parts = {
                "changes": report.changes(session, decisions),
                "conflicts": report.conflicts(decisions, links),
                "unmapped": report.unmapped(decisions, links),
            }
            return Listing.of(Finding, (f for p in ([only] if only else parts) for f in parts[p]))

    def export_mapping(
        self, source: str, target: str, output: str | Path | None = None, *, form: str | None = None
    ) -> None:
        """Write the confident mapping to a file, in the form that its suffix names, or stdout."""
        from kg.review import inserts, sssom

        output = None if output is None else Path(output)
        if form is not None:
            check_choice("form", form, FORMATS)
        self.check_output(output)
        form = export.form_for(output, form, FORMATS, default="csv")
        if form == "xlsx" and output is None:
            raise InputError("A workbook cannot go to stdout; give --output FILE.xlsx.")
        links = self._links(source, target)
        if form in ("sql", "sssom"):
            lines = inserts.lines(links) if form == "sql" else sssom.lines(source, target, links)
            export.write((), zip(lines), form, output)
        else:
            export.write(Mapped._fields, (link.row() for link in links), form, output)

    def _decisions(self, source: str, target: str) -> "Decisions":
        from kg.review.decisions import Decisions

        with self._database.reading() as session:
            return Decisions(Catalog(session), source, target)

    def _links(self, source: str, target: str) -> list["Link"]:
        from kg.review.decisions import Decisions
        from kg.review.mapping import links

        self.match(source, target)
        with self._database.reading() as session:
            return list(links(session, Decisions(Catalog(session), source, target)))

    def _edit(
        self, source: str, target: str, edit: Callable[["Decisions"], None], store: bool = True
    ) -> Decided:
        from kg.review.decisions import Decisions

        def edited(catalog: Catalog) -> Decisions:
            decisions = Decisions(catalog, source, target)
            edit(decisions)
            return decisions

        def unchanged(catalog: Catalog) -> Decided | None:
            summary = edited(catalog).summary()
            return None if store and (summary.stored or summary.removed) else summary

        def write(catalog: Catalog) -> Decided:
            decisions = edited(catalog)
            decisions.store(catalog)
            return decisions.summary()

        return self._cached(unchanged, write)
