"""Hypotheses from the stored rules. The queries are in cypher/hypotheses/."""

import logging
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.tables import extended, having, tuples_of
from kg.documents.relations import slices
from kg.documents.relations.selection import Selection
from kg.documents.terms import pairs
from kg.graph.catalog import Catalog, Result
from kg.graph.session import Session

log = logging.getLogger(__name__)

STORED = 20_000
FEW = 200_000  # pairs, for which sorting them all costs less than a query of their own
ORDER = [("score", "descending"), ("x", "ascending"), ("y", "ascending")]
# Not `empty_table()`, which would import pandas, where that is installed, for every command.
NONE = pa.Table.from_batches(
    [], pa.schema({"x": "string", "y": "string", "score": "double", "implicit": "string"})
)
# What the default method adds on text: the changes, bridging term and documents of the best chain.
OF_CHAIN = {"x_change": "string", "y_change": "string", "bridge": "string", "sources": "int64"}
NO_LEADS = pa.Table.from_batches([], pa.unify_schemas([NONE.schema, pa.schema(OF_CHAIN)]))


def is_ranked_by_text(catalog: Catalog, method: str) -> bool:
    return catalog.has_text and method == "smoothed"


def stored(catalog: Catalog, rules: Result) -> pa.Table:
    rows = catalog.session.run("hypotheses/list", relation=rules.subject)
    by_text = is_ranked_by_text(catalog, rules.options["method"])
    return rows if by_text else rows.select(NONE.column_names)


def ranked(catalog: Catalog, rules: Result, top: int | None) -> pa.Table:
    """The best `top` (None: all) that are neither seeds, nor denied, nor rejected."""
    return ranked_all(catalog, [rules], top)[rules.subject]


def ranked_all(catalog: Catalog, results: Sequence[Result], top: int | None) -> dict[str, pa.Table]:
    """`ranked` for relations whose rules have the same options."""
    session, options = catalog.session, results[0].options
    relations = [result.subject for result in results]
    rules = session.run("rules/counts", relations=relations)
    log.info("Applying %s rules", f"{len(rules):,}")
    most = dict.fromkeys(relations, 0)
    for relation, generated in tuples_of(rules.select(["relation", "generated"])):
        most[relation] += generated
    refused = {relation: _refused(catalog, relation) for relation in relations}
    spare = {each.subject: each.summary["seeds"] + len(refused[each.subject]) for each in results}
    wanted = {r: min(top + spare[r], most[r]) if top else most[r] for r in relations}
    if is_ranked_by_text(catalog, options["method"]):
        from kg.documents.relations import ranking

        found = {r: ranking.leads(session, r) if most[r] else NO_LEADS for r in relations}
    else:
        found = dict.fromkeys(relations, NONE)
        for group, limit in _groups(most, wanted):
            rows = _best(session, group, options["method"], limit)
            found |= {r: having(rows, "relation", [r]).select(NONE.column_names) for r in group}
    for relation, rows in found.items():
        if refused[relation]:
            rows = rows.filter(pc.invert(pc.is_in(pairs.joined(rows), pa.array(refused[relation]))))
        found[relation] = rows.sort_by(ORDER)[:top]
    return found


def _best(session: Session, relations: list[str], method: str, top: int) -> pa.Table:
    """The best `top` pairs by their paths, less the seeds, in any order."""
    if method == "smoothed":
        return slices.run(session, "hypotheses/weigh", relations=relations, top=top)
    counted = method == "mln"
    return slices.run(session, "hypotheses/generate", relations=relations, top=top, counted=counted)


def _refused(catalog: Catalog, relation: str) -> list[str]:
    rejected = [f"{r.x}\0{r.y}" for r in catalog.rejections if r[:2] == ("pair", relation)]
    if not catalog.has_text:
        return rejected
    denied = pairs.joined(catalog.session.run("pairs/denied", relation=relation))
    return [*denied.to_pylist(), *rejected]


def _groups(most: Mapping[str, int], wanted: Mapping[str, int]) -> Iterator[tuple[list[str], int]]:
    """The relations of each query, and its limit. Those with few pairs share one, and get all."""
    group, size = [], 0
    for relation, generated in most.items():
        if generated and (generated > FEW or len(most) == 1):
            yield [relation], wanted[relation]
        elif generated:
            group.append(relation)
            if (size := size + generated) > 10 * FEW:
                yield group, size
                group, size = [], 0
    if group:
        yield group, size


def generate(catalog: Catalog, rules: Result, top: int | None) -> pa.Table:
    return _with_labels(catalog, rules, ranked(catalog, rules, top))


def _with_labels(catalog: Catalog, rules: Result, rows: pa.Table) -> pa.Table:
    """With how implicit each pair is in the text; the default method knows already."""
    return rows if rules.options["method"] == "smoothed" else labelled(catalog, rows)


def labelled(catalog: Catalog, rows: pa.Table) -> pa.Table:
    if not (catalog.has_text and len(rows)):
        return rows
    from kg.documents.terms import proximity

    log.info("Looking for %s pairs in the text", f"{len(rows):,}")
    labels = proximity.labels(proximity.nearness(catalog.session, rows))
    return rows.drop_columns("implicit").append_column("implicit", labels)


def infer(catalog: Catalog, rules: Result, top: int | None) -> pa.Table:
    """Store the best hypotheses, and return at least `top` of them (None: all)."""
    return infer_all(catalog, [rules], top)[rules.subject]


def infer_all(catalog: Catalog, results: Sequence[Result], top: int | None) -> dict[str, pa.Table]:
    # One more than is stored tells whether the stored ones are all there are.
    found, edges = ranked_all(catalog, results, top and max(top, STORED + 1)), []
    for rules in results:
        rows = found[rules.subject] = _with_labels(catalog, rules, found[rules.subject])
        best = rows[:STORED]
        edges.append(extended(best, relation=rules.subject, rank=np.arange(len(best)) + 1))
    remove(catalog.session, list(found))
    catalog.session.add_edges("Term", "HYPOTHESIS", "Term", pa.concat_tables(edges))
    return found


def remove(session: Session, relations: list[str]) -> None:
    session.remove_many("HYPOTHESIS", relations)
    session.run("hypotheses/remove", relations=relations)


def summary(inferred: pa.Table) -> dict[str, int]:
    """Of what `infer` stored."""
    return {"size": min(len(inferred), STORED), "complete": len(inferred) <= STORED}


def choose(
    catalog: Catalog,
    rules: Result,
    best: pa.Table,
    top: int | None,
    selection: Selection,
    *,
    complete: bool,
) -> pa.Table:
    """The rows that were asked for. `best` is the head of the ranking, or `complete`."""
    rows = selection.of(catalog.session, rules.subject, best)
    if not (complete or (top and top <= len(rows))):
        more = generate(catalog, rules, top if selection.is_everything else None)
        rows = selection.of(catalog.session, rules.subject, more)
    if len(best) and not len(rows):
        log.warning(selection.why_none(catalog))
    elif rules.summary["size"] and not len(rows):
        log.warning(
            "The rules generate no pair that is not stated already; load more text or mentions."
        )
    return rows[:top]
