"""Rule learning. The engine enumerates and counts; the queries are in cypher/rules/."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import pyarrow as pa

from kg.graph.catalog import Catalog, Result, digest
from kg.graph.session import Session
from kg.options import RuleOptions
from kg.relations import pairs, priors, refresh, scoring, slices
from kg.tables import rows_of, tuples_of

log = logging.getLogger(__name__)

FEW_PATTERNS = 16


class Shape(NamedTuple):
    relation: str
    pattern: str
    type: int
    x_slot: int
    x_class: int
    y_class: int

    @property
    def twin(self) -> "Shape":
        """X in the other slot; each slot keeps its class."""
        return self._replace(x_slot=3 - self.x_slot, x_class=self.y_class, y_class=self.x_class)


def suited_support(seeds: int) -> int:
    """The paper's 10 from 1,000 seeds up; with fewer, 10 would leave no rule."""
    return min(max(seeds // 100, 2), 10)


def parameters(
    catalog: Catalog, relations: Sequence[str], options: Mapping[str, Any]
) -> dict[str, Any]:
    """What the queries on rules and hypotheses take."""
    forms = ["surface"] if options["patterns"] == "surface" else ["path", "general"]
    return {
        "relations": list(relations),
        "forms": ["loaded", *forms],
        "classed": options["classes"] != "none",
        "by_hypernym": options["classes"] == "hypernyms",
        "any_sense": options["bridges"] == "any" or not catalog.has_text,
        "counted": options["method"] == "mln",
    }


def with_patterns(patterns: Iterable[str]) -> dict[str, Any]:
    """The engine goes through a list for each mention, so only a short one saves time."""
    distinct = sorted({*patterns})
    return {"patterns": distinct[:FEW_PATTERNS], "many_patterns": len(distinct) > FEW_PATTERNS}


def ensure(catalog: Catalog, relation: str, options: RuleOptions) -> Result:
    """The stored rules, learned first if they are missing or outdated."""
    rules = catalog.current("rules", relation, asdict(options)) or learn(catalog, relation, options)
    if not rules.summary["size"]:
        log.warning(_why_none(catalog, rules))
    return rules


def learn(catalog: Catalog, relation: str, options: RuleOptions) -> Result:
    pairs.check_relation(catalog, relation)
    return learn_all(catalog, [relation], options)[0]


def learn_all(catalog: Catalog, relations: Sequence[str], options: RuleOptions) -> list[Result]:
    """Each query serves all the relations, so the mentions are read once for each."""
    session, given = catalog.session, parameters(catalog, relations, asdict(options))
    refresh.ensure_senses(catalog)
    seeds = Counter(dict(tuples_of(session.run("pairs/usable_counts", **given))))
    least = {each: options.min_support or suited_support(seeds[each]) for each in relations}
    subject = f"{len(relations):,} relations" if relations[1:] else relations[0]
    log.info("Learning rules of %s from %s seeds", subject, f"{seeds.total():,}")
    for query in ("hypotheses/remove", "rules/remove"):
        session.run(query, **given)
    names = _class_names(session, options.classes) if given["classed"] else {}

    if support := _chosen(catalog, given, least, _believed(catalog, relations, options)):
        shapes = sorted(support)
        rules = rows_of(
            kg_key=[digest(*shape) for shape in shapes],
            **dict(zip(Shape._fields, zip(*shapes, strict=True), strict=True)),
            classes=[described(names, shape.x_class, shape.y_class) for shape in shapes],
            support=[support[shape] for shape in shapes],
        )
        session.add_nodes("Rule", rules)
        _count_generated(session, given | with_patterns(shape.pattern for shape in shapes))
    counts = session.run("rules/counts", **given)
    scoring.score(session, counts, options.method, given)
    sizes, results = Counter(counts["relation"].to_pylist()), []
    for each in relations:
        if ("hypotheses", each) in catalog.results:
            catalog.remove_result("hypotheses", each)
        summary = {"size": sizes[each], "min_support": least[each], "seeds": seeds[each]}
        results.append(catalog.save_result("rules", each, asdict(options), summary))
    return results


def _chosen(
    catalog: Catalog, given: Mapping[str, Any], least: Mapping[str, int], believed: set[Shape]
) -> dict[Shape, int]:
    """The rules to keep, with their support."""
    session = catalog.session
    supported = _counts(slices.run(session, "rules/support", slices.BY_Z, **given))
    same_word = _counts(session.run("rules/same_word", **given))
    kept = {
        shape
        for shape, support in supported.items()
        if support >= least[shape.relation] and same_word[shape] <= same_word[shape.twin]
    }
    return {s: supported[s] for s in kept | believed if not _rejected(catalog, s)}


def _count_generated(session: Session, given: Mapping[str, Any]) -> None:
    counts = slices.run(session, "rules/generated", slices.BY_Z, **given)
    sums = counts.group_by("key").aggregate([("generated", "sum")])
    if rows := sums.rename_columns(["key", "generated"]).to_pylist():
        session.run("rules/save_counts", rules=rows)
    session.run("rules/remove_idle", **given)


def described(names: Mapping[int, str], x_class: int, y_class: int) -> str:
    return f"X: {names.get(x_class, x_class)}; Y: {names.get(y_class, y_class)}" if x_class else ""


def _believed(catalog: Catalog, relations: Sequence[str], options: RuleOptions) -> set[Shape]:
    """The rules that need no support, unless the user asks for more than the least."""
    usual = (RuleOptions(min_support=least, bridges=options.bridges) for least in (None, 1))
    if catalog.has_text and options in usual:
        return {Shape(each, *rule, 0, 0) for each in relations for rule in priors.of(each)}
    return set()


def _class_names(session: Session, kind: str) -> dict[int, str]:
    from kg.relations import classes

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
    changes += ["lower --min-support"] * (support > 1)
    changes += ["try --classes none"] * (rules.options["classes"] != "none")
    changes += ["use the default method"] * (
        catalog.has_text and rules.options["method"] != "smoothed"
    )
    advice = ", or ".join(changes)
    return f"No rule of {relation} regenerates {support} or more of its seeds. {advice}."
