"""A user's rejections. They name terms and patterns, so they outlive every reload."""

import logging

import pyarrow as pa

from kg.documents.relations import priors
from kg.documents.relations.steps import HYPOTHESES, RULES
from kg.documents.statements import refresh
from kg.documents.terms import acceptances, pairs
from kg.errors import NotFoundError
from kg.graph.catalog import Catalog, digest, unknown
from kg.graph.session import Session
from kg.records import Acceptance, Rejection

log = logging.getLogger(__name__)


def resolved(catalog: Catalog, typed: Rejection, undo: bool) -> Rejection:
    """With the graph's own names. Only what the graph holds can be rejected, so no typo is."""
    if typed in catalog.rejections:
        return typed
    if typed.relation:
        pairs.check_relation(catalog, typed.relation)
    if typed.kind in ("pair", "term"):
        y = pairs.term(catalog, typed.y) if typed.kind == "pair" else ""
        found = typed._replace(x=pairs.term(catalog, typed.x), y=y)
        if y and not undo and _is_unheard_of(catalog, found):
            log.warning("(%s, %s) is no seed or hypothesis of %s now.", found.x, y, found.relation)
        return found
    query, command = (
        ("pairs/patterns", "rules") if typed.kind == "rule" else ("text/patterns", "patterns")
    )
    known = catalog.session.run(query, relation=typed.relation)["pattern"].to_pylist()
    if not undo and typed.pattern not in known:
        raise unknown("pattern", typed.pattern, set(known), f"`kg {command}` lists them.")
    return typed


def _is_unheard_of(catalog: Catalog, pair: Rejection) -> bool:
    inferred = catalog.results.get(("hypotheses", pair.relation))
    if pair in catalog.rejections or not (inferred and inferred.summary.get("complete")):
        return False
    queries = ("pairs/standing", "hypotheses/find")
    return not any(len(catalog.session.run(query, **pair._asdict())) for query in queries)


def add(catalog: Catalog, rejection: Rejection) -> None:
    if rejection in catalog.rejections:
        return
    if rejection.kind == "pair":
        acceptances.remove(catalog, Acceptance(*rejection[1:4]))
    if _stands_alone(catalog, rejection):
        _withdraw(catalog, rejection)
    else:
        catalog.add_rejection(rejection)
        _apply(catalog, rejection)


def remove(catalog: Catalog, rejection: Rejection) -> None:
    if rejection not in catalog.rejections:
        raise NotFoundError("That was not rejected; `kg rejections` lists what was.")
    now = refresh.renamed(catalog)
    same = [each for each in now if now[each] == now[rejection]]
    for each in same:
        catalog.remove_rejection(each)
    if not all(_stands_alone(catalog, each) for each in same):
        _apply(catalog, rejection)


def _apply(catalog: Catalog, rejection: Rejection) -> None:
    """Mentions are shared, so another relation's results go too, if its own mentions changed."""
    if rejection.kind == "rule":
        return
    others = [each for each in RULES.subjects(catalog) if RULES.current(catalog, each)]
    before = {each: _grounds(catalog.session, each) for each in others if catalog.has_text}
    refresh.after_rejections(catalog)
    changed = [each for each in before if _grounds(catalog.session, each) != before[each]]
    for step in (HYPOTHESES, RULES):
        step.retire(catalog, changed)


def _grounds(session: Session, relation: str) -> str:
    seeded = sorted({priors.seed_relation(relation, kind) for _, kind, _ in priors.of(relation)})
    rows = pa.concat_tables(session.run("rejections/grounds", relation=each) for each in seeded)
    return digest(rows.sort_by([(name, "ascending") for name in rows.column_names]).to_pydict())


def _stands_alone(catalog: Catalog, rejection: Rejection) -> bool:
    """Whether it is a pair that nothing else can rest on, as most hypotheses are."""
    is_pair = rejection.kind == "pair"
    return is_pair and not len(catalog.session.run("rejections/ties", **rejection._asdict()))


def _withdraw(catalog: Catalog, pair: Rejection) -> None:
    """Learning again would give the same results, less this one row; so they are kept."""
    relation = pair.relation
    rules, inferred = RULES.current(catalog, relation), HYPOTHESES.current(catalog, relation)
    catalog.add_rejection(pair)
    ranks = catalog.session.run("hypotheses/find", **pair._asdict())["rank"].to_pylist()
    for rank in ranks:
        catalog.session.run("hypotheses/withdraw", relation=relation, rank=rank)
    if rules:
        RULES.save(catalog, relation, rules.options, rules.summary)
    if inferred:
        summary = inferred.summary | {"size": inferred.summary["size"] - len(ranks)}
        HYPOTHESES.save(catalog, relation, inferred.options, summary)
