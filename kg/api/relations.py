"""Seeds, rules and hypotheses."""

import logging
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

import pyarrow as pa

from kg import records
from kg.api.base import Base
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog, Result
from kg.listing import Listing
from kg.options import IMPLICIT, RuleOptions, check_choice, check_positive
from kg.relations import pairs
from kg.tables import extended

log = logging.getLogger(__name__)

T = TypeVar("T")


class Relations(Base):
    def seeds(self, relation: str, *, denied: bool = False) -> Listing[records.Seed]:
        """The pairs that a file gives or the text states; or those that the text denies."""
        with self._database.reading() as session:
            pairs.check_relation(Catalog(session), relation)
            rows = session.run("pairs/denied" if denied else "pairs/seeds", relation=relation)
        if not len(rows):
            reason = "the text denies none." if denied else pairs.why_no_seeds(relation)
            log.warning("No pair: %s", reason)
        return Listing(records.Seed, rows)

    def patterns(self, relation: str) -> Listing[records.SeedPattern]:
        """The patterns by which the text states a relation: the given ones, and those learned."""
        from kg.relations import classes, rules

        with self._database.reading() as session:
            pairs.check_relation(Catalog(session), relation)
            names = classes.names(session)
            rows = session.run("text/patterns", relation=relation).to_pylist()
        for row in rows:
            row["classes"] = rules.described(names, row.pop("x_class"), row.pop("y_class"))
        return Listing.of(records.SeedPattern, (records.SeedPattern(**row) for row in rows))

    def rules(self, relation: str, **options: Any) -> Listing[records.Rule]:
        """The rules of a relation, best first. See `RuleOptions` for the options."""
        rows = self._with_rules(
            relation,
            RuleOptions(**options),
            lambda catalog, _: catalog.session.run("rules/list", relation=relation),
        )
        return Listing(records.Rule, rows)

    def infer(
        self, relation: str, *, top: int | None = None, implicit: str | None = None, **options: Any
    ) -> Listing[records.Hypothesis]:
        """The pairs that the rules generate and that are neither stated nor denied, best first."""
        from kg.relations import hypotheses, rules

        if top is not None and top < 1:
            raise InputError(f"top must be at least 1, not {top}.")
        if implicit is not None:
            check_choice("label", implicit, IMPLICIT)
        chosen = RuleOptions(**options)

        def stored(catalog: Catalog) -> Any:
            pairs.check_relation(catalog, relation)
            if catalog.current("hypotheses", relation, asdict(chosen)) is None:
                return None
            learned = rules.ensure(catalog, relation, chosen)
            best = catalog.session.run("hypotheses/list", relation=relation)
            return hypotheses.choose(catalog, learned, best, top, implicit, complete=False)

        def compute(catalog: Catalog) -> Any:
            learned = rules.ensure(catalog, relation, chosen)
            best = hypotheses.infer(catalog, learned, top)
            return hypotheses.choose(catalog, learned, best, top, implicit, complete=not top)

        return Listing(records.Hypothesis, self._cached(stored, compute))

    def infer_all(self, *, top: int = 20_000, **options: Any) -> Listing[records.Inferred]:
        """The best `top` hypotheses of every relation, much sooner than by `infer` on each."""
        from kg.relations import hypotheses, rules

        check_positive("top", top)
        chosen = RuleOptions(**options)
        with self._database.reading() as session:
            if not (relations := list(pairs.relations(session))):
                raise NotFoundError("No relation has seeds; `kg load text PATH` adds some.")
        with self._database.writing() as session:
            catalog = Catalog(session)
            found = hypotheses.infer_all(catalog, rules.learn_all(catalog, relations, chosen), top)
        tables = (extended(rows[:top], relation=relation) for relation, rows in found.items())
        return Listing(records.Inferred, pa.concat_tables(tables))

    def explain(self, relation: str, x: str, y: str, **options: Any) -> Listing[records.Evidence]:
        """The rules, bridging terms and sentences behind a pair; by default, of the last rules."""
        from kg.relations import explanations

        with self._database.reading() as session:
            catalog = Catalog(session)
            pairs.check_relation(catalog, relation)
            x, y = pairs.term(catalog, x), pairs.term(catalog, y)
        standing, traces, _ = self._with_rules(
            relation,
            RuleOptions(**options) if options else None,
            lambda catalog, rules: explanations.explain(catalog, rules, x, y),
        )
        if standing:
            log.warning(
                "(%s, %s) is %s of %s, so it is never a hypothesis.", x, y, standing, relation
            )
        return Listing.of(records.Evidence, (trace.evidence for trace in traces))

    def _with_rules(
        self, relation: str, options: RuleOptions | None, read: Callable[[Catalog, Result], T]
    ) -> T:
        from kg.relations import rules

        def chosen(catalog: Catalog) -> RuleOptions:
            return options or RuleOptions(**catalog.last_options("rules", relation))

        def compute(catalog: Catalog) -> T:
            return read(catalog, rules.ensure(catalog, relation, chosen(catalog)))

        def stored(catalog: Catalog) -> T | None:
            pairs.check_relation(catalog, relation)
            if catalog.current("rules", relation, asdict(chosen(catalog))):
                return compute(catalog)
            return None

        return self._cached(stored, compute)
