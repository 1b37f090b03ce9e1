"""The stored results about a relation: its rules, and its best hypotheses."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

import pyarrow as pa

from kg.documents.relations.selection import Selection
from kg.documents.terms import pairs
from kg.graph.catalog import PAIR_KINDS, Catalog, Result, Source
from kg.graph.session import Session
from kg.graph.steps import Options, Step
from kg.options import RuleOptions


class _AboutRelation(Step):
    def inputs(self, catalog: Catalog, subject: str) -> object:
        """Another relation's rejections count only through the graph: see rejections.py."""

        def feeds(source: Source) -> bool:
            if catalog.has_text:
                return source.kind in ("text", "synonyms", "patterns", *PAIR_KINDS)
            return source.kind in ("mentions", "triples") or source.relation == subject

        rejections = sorted(r for r in catalog.rejections if r.relation in ("", subject))
        joins_synonyms = catalog.has_text and catalog.joins_synonyms
        return catalog.fingerprints(feeds), rejections, joins_synonyms

    def check(self, catalog: Catalog, subject: str) -> None:
        pairs.check_relation(catalog, subject)

    def last_options(self, catalog: Catalog, subject: str) -> Options:
        return asdict(RuleOptions(**catalog.last_options("rules", subject)))


class Rules(_AboutRelation):
    kind = "rules"

    def compute(self, catalog: Catalog, subject: str, options: Options) -> Mapping[str, Any]:
        return _learn(catalog, [subject], RuleOptions(**options))[0].summary

    def clear(self, session: Session, subjects: list[str]) -> None:
        from kg.documents.relations import paths

        paths.remove(session, subjects)


class Hypotheses(_AboutRelation):
    kind = "hypotheses"

    def compute(self, catalog: Catalog, subject: str, options: Options) -> Mapping[str, Any]:
        from kg.documents.relations import hypotheses

        rules = RULES.ensure(catalog, subject, options)
        return hypotheses.summary(hypotheses.infer(catalog, rules, 1))

    def clear(self, session: Session, subjects: list[str]) -> None:
        from kg.documents.relations import hypotheses

        hypotheses.remove(session, subjects)


RULES, HYPOTHESES = Rules(), Hypotheses()


def best(
    catalog: Catalog, relation: str, options: RuleOptions, top: int | None, selection: Selection
) -> pa.Table:
    """The hypotheses that were asked for, which may be more than are stored."""
    from kg.documents.relations import hypotheses, rules

    learned = RULES.ensure(catalog, relation, asdict(options))
    if stored := HYPOTHESES.current(catalog, relation, learned.options):
        rows = hypotheses.stored(catalog, learned)
        complete = stored.summary["complete"]
    else:
        rows = _infer(catalog, [learned], top)[relation]
        complete = not top or hypotheses.summary(rows)["complete"]
    rules.warn_if_none(catalog, learned)
    return hypotheses.choose(catalog, learned, rows, top, selection, complete=complete)


def infer_all(
    catalog: Catalog, relations: Sequence[str], options: RuleOptions, top: int
) -> dict[str, pa.Table]:
    """Both steps for several relations, with the queries shared between them."""
    catalog.need_write()
    learned = [
        RULES.save(catalog, each.subject, each.options, each.summary)
        for each in _learn(catalog, relations, options)
    ]
    return _infer(catalog, learned, top)


def ensure_hypotheses(catalog: Catalog, relations: Iterable[str]) -> None:
    """Each relation's, by the options that it was last given."""
    missing = defaultdict(list)
    for relation in relations:
        if not HYPOTHESES.current(catalog, relation):
            missing[RuleOptions(**RULES.last_options(catalog, relation))].append(relation)
    for options, some in missing.items():
        infer_all(catalog, some, options, 1)


def _learn(catalog: Catalog, relations: Sequence[str], options: RuleOptions) -> list[Result]:
    from kg.documents.relations import rules

    for relation in {*relations} & {*HYPOTHESES.subjects(catalog)}:
        catalog.remove_result(HYPOTHESES.kind, relation)
    return rules.learn_all(catalog, relations, options)


def _infer(catalog: Catalog, learned: Sequence[Result], top: int | None) -> dict[str, pa.Table]:
    from kg.documents.relations import hypotheses

    catalog.need_write()
    found = hypotheses.infer_all(catalog, learned, top)
    for each in learned:
        HYPOTHESES.save(
            catalog, each.subject, each.options, hypotheses.summary(found[each.subject])
        )
    return found
