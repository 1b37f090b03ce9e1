"""Rule learning. The engine enumerates and counts; the queries are in cypher/rules/."""

import logging
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from kg.graph.catalog import Catalog, Result, digest
from kg.graph.session import Session, rows_of
from kg.options import RuleOptions
from kg.relations import pairs, priors, refresh, scoring

log = logging.getLogger(__name__)


class Shape(NamedTuple):
    pattern: str
    type: int
    x_slot: int
    x_class: int
    y_class: int

    @property
    def twin(self) -> "Shape":
        """X in the other slot; each slot keeps its class."""
        return Shape(self.pattern, self.type, 3 - self.x_slot, self.y_class, self.x_class)


def suited_support(seeds: int) -> int:
    """The paper's 10 from 1,000 seeds up; with fewer, 10 would leave no rule."""
    return min(max(seeds // 100, 2), 10)


def parameters(relation: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """What the queries on rules and hypotheses take."""
    forms = ["surface"] if options["patterns"] == "surface" else ["path", "general"]
    return {
        "relation": relation,
        "forms": ["loaded", *forms],
        "classed": options["classes"] != "none",
        "by_hypernym": options["classes"] == "hypernyms",
        "any_sense": options["bridges"] == "any",
        "counted": options["method"] == "mln",
    }


def ensure(catalog: Catalog, relation: str, options: RuleOptions) -> Result:
    """The stored rules, learned first if they are missing or outdated."""
    rules = catalog.current("rules", relation, asdict(options)) or learn(catalog, relation, options)
    if not rules.summary["size"]:
        log.warning(_why_none(catalog, rules))
    return rules


def learn(catalog: Catalog, relation: str, options: RuleOptions) -> Result:
    session, given = catalog.session, parameters(relation, asdict(options))
    pairs.check_relation(catalog, relation)
    refresh.ensure_senses(catalog)
    seeds = len(session.run("pairs/usable_seeds", **given))
    min_support = options.min_support or suited_support(seeds)
    log.info("Learning rules of %s from %s seeds", relation, f"{seeds:,}")
    for query in ("hypotheses/remove", "rules/remove"):
        session.run(query, **given)
    catalog.remove_result("hypotheses", relation)
    believed = _believed(catalog, relation, options)
    names = _class_names(session, options.classes) if given["classed"] else {}

    supported = _counts(
        session, "rules/support", **given, min_support=1 if believed else min_support
    )
    same_word = _counts(session, "rules/same_word", **given)
    kept = {
        shape
        for shape, support in supported.items()
        if support >= min_support and same_word.get(shape, 0) <= same_word.get(shape.twin, 0)
    }
    shapes = sorted(shape for shape in kept | believed if not _rejected(catalog, relation, shape))
    if shapes:
        rules = rows_of(
            kg_key=[digest(relation, *shape) for shape in shapes],
            relation=relation,
            **dict(zip(Shape._fields, zip(*shapes, strict=True), strict=True)),
            classes=[described(names, shape.x_class, shape.y_class) for shape in shapes],
            support=[supported.get(shape, 0) for shape in shapes],
        )
        session.add_nodes("Rule", rules)
        session.run("rules/generated", **given)
        session.run("rules/remove_idle", **given)
        scoring.score(session, options.method, given)
    summary = {
        "size": len(session.run("rules/list", **given)),
        "min_support": min_support,
        "seeds": seeds,
    }
    return catalog.save_result("rules", relation, asdict(options), summary)


def described(names: Mapping[int, str], x_class: int, y_class: int) -> str:
    return f"X: {names.get(x_class, x_class)}; Y: {names.get(y_class, y_class)}" if x_class else ""


def _believed(catalog: Catalog, relation: str, options: RuleOptions) -> set[Shape]:
    """The rules that need no support, unless the user asks for more than the least."""
    usual = (RuleOptions(min_support=least, bridges=options.bridges) for least in (None, 1))
    if catalog.has_text and options in usual:
        return {Shape(*rule, 0, 0) for rule in priors.of(relation)}
    return set()


def _class_names(session: Session, kind: str) -> dict[int, str]:
    from kg.relations import classes

    return classes.ensure(session, kind)


def _counts(session: Session, query: str, **given: Any) -> dict[Shape, int]:
    rows = zip(*session.run(query, **given).to_pydict().values(), strict=True)
    return {Shape(*row[:-1]): row[-1] for row in rows}


def _rejected(catalog: Catalog, relation: str, shape: Shape) -> bool:
    return any(
        ("rule", relation, "", "", shape.pattern, kind, x_slot) in catalog.rejections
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
