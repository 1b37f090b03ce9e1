"""A user's rejections. They name terms and patterns, so they outlive every reload."""

import logging

from kg import sources
from kg.errors import NotFoundError
from kg.graph.catalog import Catalog, Result, unknown
from kg.records import Acceptance, Rejection
from kg.relations import acceptances, pairs, refresh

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
    current = [result for result in catalog.results.values() if catalog.is_current(result)]
    catalog.add_rejection(rejection)
    if rejection.kind == "pair":
        acceptances.remove(catalog, Acceptance(*rejection[1:4]))
    if _stands_alone(catalog, rejection):
        _withdraw(catalog, rejection, current)
    else:
        _changed(catalog, rejection, alone=False)


def remove(catalog: Catalog, rejection: Rejection) -> None:
    if rejection not in catalog.rejections:
        raise NotFoundError("That was not rejected; `kg rejections` lists what was.")
    now = refresh.renamed(catalog)
    same = [each for each in now if now[each] == now[rejection]]
    for each in same:
        catalog.remove_rejection(each)
    _changed(catalog, rejection, alone=all(_stands_alone(catalog, each) for each in same))


def _changed(catalog: Catalog, rejection: Rejection, *, alone: bool) -> None:
    sources.retire(catalog)
    if rejection.kind != "rule" and not alone:
        refresh.after_rejections(catalog)


def _stands_alone(catalog: Catalog, rejection: Rejection) -> bool:
    """Whether it is a pair that nothing else can rest on, as most hypotheses are."""
    is_pair = rejection.kind == "pair"
    return is_pair and not len(catalog.session.run("rejections/ties", **rejection._asdict()))


def _withdraw(catalog: Catalog, pair: Rejection, current: list[Result]) -> None:
    """Learning again would give the same results, less this one row; so they are kept."""
    ranks = catalog.session.run("hypotheses/find", **pair._asdict())["rank"].to_pylist()
    for rank in ranks:
        catalog.session.run("hypotheses/withdraw", relation=pair.relation, rank=rank)
    for kind, subject, options, _, summary in current:
        if (kind, subject) == ("hypotheses", pair.relation):
            summary = summary | {"size": summary["size"] - len(ranks)}
        catalog.save_result(kind, subject, options, summary)
