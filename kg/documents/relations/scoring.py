"""r_score, by each method."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Floats, grained
from kg.base.tables import having, in_order, tuples_of
from kg.documents.relations import priors
from kg.graph.session import Session

SMOOTHING = 20  # wrong pairs that every rule is assumed to generate


def score(session: Session, rules: pa.Table, method: str) -> None:
    """`rules` are the rows of rules/counts."""
    rows = []
    for relation in pc.unique(rules["relation"]).to_pylist():
        own = having(rules, "relation", [relation])
        scores = _scores(session, own, method, relation)
        rows += pa.table({"key": own["key"], "score": grained(scores)}).to_pylist()
    if rows:
        session.run("rules/score", rules=rows)


def _scores(session: Session, rules: pa.Table, method: str, relation: str) -> Any:
    support, generated = (rules[count].to_numpy() for count in ("support", "generated"))
    if method == "paper":  # the harmonic mean of support / generated and support / the highest
        return 2 * support / (generated + support.max())
    if method == "sum-precision":
        return support / generated
    if method == "mln":
        return _mln(session, rules["key"], relation)
    known = priors.of(relation)
    shapes = tuples_of(rules.select(["pattern", "type", "x_slot"]))
    return np.maximum(support / (generated + SMOOTHING), [known.get(s, 0.0) for s in shapes])


def _mln(session: Session, keys: pa.ChunkedArray, relation: str) -> Floats:
    from scipy import sparse

    from kg.documents.relations import mln
    from kg.documents.terms.pairs import joined

    rows = session.run("rules/groundings", relation=relation)
    pairs, pair = in_order(joined(rows))
    cells = (pair, pc.index_in(rows["rule"], keys).to_numpy())
    counts = sparse.csr_array((rows["bridges"].to_numpy(), cells), (len(pairs), len(keys)), float)
    seeds = joined(session.run("pairs/usable_seeds", relation=relation))
    return mln.weights(counts, pc.is_in(pairs, seeds).to_numpy(zero_copy_only=False))
