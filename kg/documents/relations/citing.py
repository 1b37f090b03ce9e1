"""The quotations behind many pairs at once, as one text for each, for an export."""

from collections import defaultdict
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import best_of_each
from kg.base.tables import tuples_of
from kg.documents.parsing.analysis import DENIED, GAP
from kg.documents.relations import witnesses
from kg.documents.relations.chains import Chains
from kg.documents.relations.explanations import filled, place
from kg.documents.terms import pairs
from kg.graph.session import Session

MOST_QUOTED = 3  # for one seed


def of_seeds(session: Session, relation: str, rows: pa.Table, denied: bool = False) -> list[str]:
    """The weightiest sentences that state each pair, or that deny it. A file's pair has none."""
    names = _document_names(session)
    said = witnesses.of(session, [witnesses.stating(relation)])
    said = said.filter(pc.equal(pc.equal(said["polarity"], DENIED), denied))
    by_pair: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for row in said.to_pylist():
        by_pair[row["a"], row["b"]].setdefault(row["sentence"], _cited(row, names))
    return [" ".join([*by_pair[pair].values()][:MOST_QUOTED]) for pair in pairs.tuples(rows)]


def of_hypotheses(session: Session, relation: str, rows: pa.Table) -> list[str]:
    """The two steps of each pair's chain: the one that its row shows, or else the strongest."""
    if not len(rows):
        return []
    chains, names = Chains(session, relation), _document_names(session)
    everything = np.arange(len(chains))
    weight = chains.steps["weight"].to_numpy()
    strength = chains.rules["score"].to_numpy()[chains.rule]
    strength = strength * weight[chains.first] * weight[chains.second]
    found = chains.described(everything)
    row = pc.index_in(pairs.joined(found), pairs.joined(rows))
    if "bridge" in rows.column_names:
        for field in ("bridge", "x_change"):
            is_shown = pc.equal(found[field], rows[field].take(row)).fill_null(False)
            strength = np.where(is_shown, strength, strength - strength.max(initial=0) - 1)
    wanted = everything[np.asarray(row.is_valid())]
    best = wanted[best_of_each(chains.pair[wanted], strength[wanted])]
    steps = (chains.steps.take(step[best]).to_pylist() for step in (chains.first, chains.second))
    cited = [""] * len(rows)
    for at, *both in zip(row.take(best).to_pylist(), *steps, strict=True):
        cited[at] = " ".join(dict.fromkeys(_cited(step, names) for step in both))
    return cited


def _document_names(session: Session) -> dict[str, str]:
    return dict(tuples_of(session.run("questions/origins").select([0, 2])))


def _cited(row: dict[str, Any], names: dict[str, str]) -> str:
    if not row["text"]:
        return f"{filled(row['pattern'], row['a'], row['b'])} (from a file)"
    quotation = GAP.join(filter(None, (row["context"], row["text"])))
    return f"“{quotation}” ({place(row | {'document': names[row['document']]})})"
