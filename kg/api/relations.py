"""Seeds, rules and hypotheses."""

import logging
from dataclasses import asdict

import pyarrow as pa

from kg import records
from kg.base.tables import extended
from kg.documents.relations import steps
from kg.documents.terms import pairs
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog, Result
from kg.options import IMPLICIT, RuleOptions, check_choice, check_positive
from kg.output.listing import Listing

log = logging.getLogger(__name__)


def statements(
    catalog: Catalog, relation: str | None, about: str | None
) -> Listing[records.Statement]:
    from kg.documents.relations.statements import listed

    return Listing(records.Statement, listed(catalog, relation, about))


def seeds(catalog: Catalog, relation: str, denied: bool) -> Listing[records.Seed]:
    pairs.check_relation(catalog, relation)
    rows = catalog.session.run("pairs/denied" if denied else "pairs/seeds", relation=relation)
    if not len(rows):
        reason = "the text denies none." if denied else pairs.why_no_seeds(relation)
        log.warning("No pair: %s", reason)
    return Listing(records.Seed, rows)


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
    catalog: Catalog, relation: str, options: RuleOptions, top: int | None, implicit: str | None
) -> Listing[records.Hypothesis]:
    if top is not None and top < 1:
        raise InputError(f"top must be at least 1, not {top}.")
    if implicit is not None:
        check_choice("label", implicit, IMPLICIT)
    return Listing(records.Hypothesis, steps.best(catalog, relation, options, top, implicit))


def infer_all(catalog: Catalog, options: RuleOptions, top: int) -> Listing[records.Inferred]:
    check_positive("top", top)
    if not (relations := list(pairs.relations(catalog.session))):
        raise NotFoundError("No relation has seeds; `kg load text PATH` adds some.")
    found = steps.infer_all(catalog, relations, options, top)
    tables = (extended(rows[:top], relation=relation) for relation, rows in found.items())
    return Listing(records.Inferred, pa.concat_tables(tables))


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
