"""Rule learning. The engine enumerates and counts; the queries are in cypher/rules/."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import NamedTuple

import pyarrow as pa

from kg.base.tables import tuples_of
from kg.documents.relations import hypotheses, paths, priors, scoring, slices
from kg.documents.statements import refresh
from kg.documents.terms import pairs
from kg.graph.catalog import Catalog, Result, digest
from kg.graph.session import Session
from kg.options import RuleOptions

log = logging.getLogger(__name__)


class Shape(NamedTuple):
    relation: str
    pattern: str
    type: int
    x_slot: int
    x_class: int
    y_class: int

    @property
    def twin(self) -> Shape:
        """X in the other slot; each slot keeps its class."""
        return self._replace(x_slot=3 - self.x_slot, x_class=self.y_class, y_class=self.x_class)


def suited_support(seeds: int) -> int:
    """The paper's 10 from 1,000 seeds up; with fewer, 10 would leave no rule."""
    return min(max(seeds // 100, 2), 10)


def warn_if_none(catalog: Catalog, rules: Result) -> None:
    if not rules.summary["size"]:
        log.warning(_why_none(catalog, rules))


def learn(catalog: Catalog, relation: str, options: RuleOptions) -> Result:
    pairs.check_relation(catalog, relation)
    return learn_all(catalog, [relation], options)[0]


def learn_all(catalog: Catalog, relations: Sequence[str], options: RuleOptions) -> list[Result]:
    """Each query serves all the relations, so the mentions are read once for each."""
    session, relations = catalog.session, list(relations)
    refresh.ensure_read(catalog)
    seeds = Counter(dict(tuples_of(session.run("pairs/usable_counts", relations=relations))))
    least = {each: options.min_support or suited_support(seeds[each]) for each in relations}
    subject = f"{len(relations):,} relations" if len(relations) > 1 else relations[0]
    log.info("Learning rules of %s from %s seeds", subject, f"{seeds.total():,}")
    hypotheses.remove(session, relations)
    paths.remove(session, relations)
    class_names = _class_names(session, options.classes)

    paths.add_bridges(session, relations, options, catalog.has_text)
    if support := _chosen(catalog, options, least):
        _store(session, support, class_names)
        if any(shape.type == priors.TWO_FALLS for shape in support):
            paths.add_falling_bridges(session, options)
        paths.add_premises(session, relations, options, catalog.has_text)
        _count_generated(session, relations)
    counts = session.run("rules/counts", relations=relations)
    scoring.score(session, counts, options.method)
    sizes, results = Counter(counts["relation"].to_pylist()), []
    for each in relations:
        summary = {
            "size": sizes[each],
            "min_support": least[each],
            "seeds": seeds[each],
        }
        results.append(Result("rules", each, asdict(options), "", summary))
    return results


def _chosen(catalog: Catalog, options: RuleOptions, least: Mapping[str, int]) -> dict[Shape, int]:
    """The rules to keep, with their support. `least` is the support that each relation asks for."""
    session, relations = catalog.session, list(least)
    parameters = {"relations": relations, **paths.mention_parameters(options)}
    support = _counts(slices.run(session, "rules/support", **parameters))
    same_word = _counts(session.run("rules/same_word", **parameters))
    kept = {
        shape
        for shape in support
        if support[shape] >= least[shape.relation] and same_word[shape] <= same_word[shape.twin]
    }
    kept |= _needing_no_support(catalog, relations, options)
    return {shape: support[shape] for shape in kept if not _rejected(catalog, shape)}


def _store(session: Session, support: Mapping[Shape, int], class_names: Mapping[int, str]) -> None:
    rows = [
        shape._asdict()
        | {
            "kg_key": digest(*shape),
            "classes": described(class_names, shape.x_class, shape.y_class),
            "support": support[shape],
        }
        for shape in sorted(support)
    ]
    session.add_nodes("Rule", pa.Table.from_pylist(rows))


def _count_generated(session: Session, relations: list[str]) -> None:
    generated: Counter[str] = Counter()
    for query in ("rules/generated", "rules/generated_alone"):
        for key, count in tuples_of(slices.run(session, query, relations=relations)):
            generated[key] += count
    if generated:
        rows = [{"key": key, "generated": count} for key, count in generated.items()]
        session.run("rules/save_counts", rules=rows)
    session.run("rules/remove_idle", relations=relations)


def described(names: Mapping[int, str], x_class: int, y_class: int) -> str:
    return f"X: {names.get(x_class, x_class)}; Y: {names.get(y_class, y_class)}" if x_class else ""


def _needing_no_support(
    catalog: Catalog, relations: Sequence[str], options: RuleOptions
) -> set[Shape]:
    """The rules that hold by meaning. Only the default method on text takes them on trust."""
    defaults = [RuleOptions(min_support=least, bridges=options.bridges) for least in (None, 1)]
    if catalog.has_text and options in defaults:
        return {Shape(each, *rule, 0, 0) for each in relations for rule in priors.of(each)}
    return set()


def _class_names(session: Session, kind: str) -> dict[int, str]:
    if kind == "none":
        return {}
    from kg.documents.grouping import classes

    return classes.ensure(session, kind)


def _counts(rows: pa.Table) -> Counter[Shape]:
    counts: Counter[Shape] = Counter()
    for *shape, count in tuples_of(rows):
        counts[Shape(*shape)] += count
    return counts


def _rejected(catalog: Catalog, shape: Shape) -> bool:
    return any(
        ("rule", shape.relation, "", "", shape.pattern, kind, x_slot) in catalog.rejections
        for kind in (0, shape.type)
        for x_slot in (0, shape.x_slot)
    )


def _why_none(catalog: Catalog, rules: Result) -> str:
    relation, support = rules.subject, rules.summary["min_support"]
    if not {"mentions", "triples", "text"} & {source.kind for source in catalog.sources.values()}:
        return "No rule: no text or mentions are loaded. Add some with `kg load text PATH`."
    if not rules.summary["seeds"]:
        return f"No rule: {pairs.why_no_seeds(relation)}"
    changes = ["Load more text" if catalog.has_text else "Load more mentions or seeds, spelt alike"]
    if support > 1:
        changes.append("lower --min-support")
    if rules.options["classes"] != "none":
        changes.append("try --classes none")
    if catalog.has_text and rules.options["method"] != "smoothed":
        changes.append("use the default method")
    advice = ", or ".join(changes)
    return f"No rule of {relation} regenerates {support} or more of its seeds. {advice}."
