"""Seeds, rules and hypotheses."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import pyarrow as pa

from kg import records
from kg.base.tables import extended
from kg.documents.relations import steps
from kg.documents.relations.selection import Selection
from kg.documents.terms import pairs
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog, Result
from kg.options import IMPLICIT, RuleOptions, check_choice, check_positive
from kg.output.listing import Listing
from kg.output.widening import widened

log = logging.getLogger(__name__)


def statements(
    catalog: Catalog, relation: str | None, about: str | None
) -> Listing[records.Statement]:
    from kg.documents.relations.statements import listed

    return Listing(records.Statement, listed(catalog, relation, about))


def seeds(catalog: Catalog, relation: str, denied: bool, evidence: bool) -> Listing[records.Seed]:
    pairs.check_relation(catalog, relation)
    rows = catalog.session.run("pairs/denied" if denied else "pairs/seeds", relation=relation)
    if not len(rows):
        reason = "the text denies none." if denied else pairs.why_no_seeds(relation)
        log.warning("No pair: %s", reason)
    if evidence:
        from kg.documents.relations import citing

        rows = with_evidence(rows, citing.of_seeds(catalog.session, relation, rows, denied))
    return whole(records.Seed, rows)


def with_evidence(rows: pa.Table, cited: list[str]) -> pa.Table:
    return extended(rows, evidence=pa.array(cited, pa.string()))


def whole[Row: tuple[Any, ...]](record: type[Row], rows: pa.Table) -> Listing[Row]:
    """With the record's columns, and then any others."""
    more = [field for field in rows.column_names if field not in record._fields]  # type: ignore[attr-defined]
    return Listing(widened(record, *more) if more else record, rows)


def patterns(catalog: Catalog, relation: str) -> Listing[records.SeedPattern]:
    from kg.documents.grouping import classes
    from kg.documents.relations.rules import described

    pairs.check_relation(catalog, relation)
    names = classes.names(catalog.session)
    rows = catalog.session.run("text/patterns", relation=relation).to_pylist()
    for row in rows:
        row["classes"] = described(names, row.pop("x_class"), row.pop("y_class"))
    return Listing.of(records.SeedPattern, (records.SeedPattern(**row) for row in rows))


def rules(catalog: Catalog, relation: str, options: RuleOptions) -> Listing[records.Rule]:
    _learned(catalog, relation, options)
    return Listing(records.Rule, catalog.session.run("rules/list", relation=relation))


def infer(
    catalog: Catalog,
    relation: str,
    options: RuleOptions,
    top: int | None,
    implicit: str | None,
    about: str | None = None,
    source: str | Sequence[str] = (),
    across: bool = False,
    evidence: bool = False,
) -> Listing[records.Hypothesis]:
    if top is not None and top < 1:
        raise InputError(f"top must be at least 1, not {top}.")
    if implicit is not None:
        check_choice("label", implicit, IMPLICIT)
    chosen = _selection(catalog, relation, implicit, about, source, across)
    rows = steps.best(catalog, relation, options, top, chosen)
    if evidence:
        from kg.documents.relations import citing

        rows = with_evidence(rows, citing.of_hypotheses(catalog.session, relation, rows))
    return whole(records.Hypothesis, rows)


def _selection(
    catalog: Catalog,
    relation: str,
    implicit: str | None,
    about: str | None,
    source: str | Sequence[str],
    across: bool,
) -> Selection:
    """Terms and sources are taken as a question takes them."""
    if about is None and not source and not across:
        return Selection(implicit)
    from kg.documents.questions import scope, subjects
    from kg.documents.statements import refresh

    pairs.check_relation(catalog, relation)
    if (source or across) and not catalog.has_text:
        raise InputError("--source and --across need documents; add some with `kg load text PATH`.")
    refresh.ensure_read(catalog)
    chosen = Selection(implicit, across=across)
    if about is not None:
        terms = subjects.fitting(subjects.find(catalog, about), subjects.NARROWER)
        chosen = replace(chosen, terms=frozenset(terms))
    if keys := scope.chosen(catalog, [source] if isinstance(source, str) and source else source):
        chosen = replace(chosen, documents=frozenset(keys), files=bool(keys & {*catalog.sources}))
    return chosen


def infer_all(catalog: Catalog, options: RuleOptions, top: int) -> Listing[records.Inferred]:
    check_positive("top", top)
    if not (relations := list(pairs.relations(catalog.session))):
        raise NotFoundError("No relation has seeds; `kg load text PATH` adds some.")
    found = steps.infer_all(catalog, relations, options, top)
    tables = (extended(rows[:top], relation=relation) for relation, rows in found.items())
    return whole(records.Inferred, pa.concat_tables(tables))


def explain(
    catalog: Catalog, relation: str, x: str, y: str, options: RuleOptions | None
) -> Listing[records.Evidence]:
    from kg.documents.questions import explaining
    from kg.documents.relations import explanations

    pairs.check_relation(catalog, relation)
    x, y = pairs.term(catalog, x), pairs.term(catalog, y)
    rules = _learned(catalog, relation, options)
    # One who names a method asks about its rules alone.
    chains = [] if options else explaining.chains(catalog, relation, x, y)
    try:
        standing, traces, _ = explanations.explain(catalog, rules, x, y)
    except NotFoundError:
        if not chains:
            raise
        standing, traces = "", []
    if standing:
        log.warning("(%s, %s) is %s of %s, so it is never a hypothesis.", x, y, standing, relation)
    return Listing.of(records.Evidence, explaining.added([t.evidence for t in traces], chains))


def _learned(catalog: Catalog, relation: str, options: RuleOptions | None) -> Result:
    from kg.documents.relations.rules import warn_if_none

    learned = steps.RULES.ensure(catalog, relation, asdict(options) if options else None)
    warn_if_none(catalog, learned)
    return learned
