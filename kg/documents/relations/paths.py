"""A rule as a path: X -PREMISE-> Y -BRIDGE-> Z, where Y is the bridging term.

The options are resolved here, once, so that the queries that walk the paths take none of them.
"""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.tables import extended, in_order, rows_of
from kg.documents.parsing.analysis import CAUSATION, PREVENTION
from kg.documents.relations.priors import TWO_FALLS
from kg.graph.session import Session
from kg.options import RuleOptions

FEW_PATTERNS = 16  # the engine goes through a list for each mention, so only a short one saves time


def mention_parameters(options: RuleOptions) -> dict[str, Any]:
    """Those that choose the mentions that a rule may use, and the classes of their terms."""
    forms = ["surface"] if options.patterns == "surface" else ["path", "general"]
    return {
        "forms": ["loaded", *forms],
        "classed": options.classes != "none",
        "by_hypernym": options.classes == "hypernyms",
    }


def add_bridges(
    session: Session, relations: list[str], options: RuleOptions, has_text: bool
) -> None:
    any_sense = options.bridges == "any" or not has_text
    bridges = session.run("rules/bridges", relations=relations, any_sense=any_sense)
    session.add_edges("Term", "BRIDGE", "Term", bridges)


def add_falling_bridges(session: Session, options: RuleOptions) -> None:
    """For causation's rule of two falls: each seed of prevention, seen from what it lowers."""
    rows = session.run("rules/bridges", relations=[PREVENTION], any_sense=options.bridges == "any")
    rows = rows.filter(pc.equal(rows["type"], 2)).drop_columns(["relation", "type"])
    if len(rows):
        bridges = extended(rows, relation=CAUSATION, type=TWO_FALLS)
        session.add_edges("Term", "BRIDGE", "Term", bridges)


def add_premises(
    session: Session, relations: list[str], options: RuleOptions, has_text: bool
) -> None:
    """The bridges and the rules must be stored already."""
    patterns = pc.unique(session.run("rules/counts", relations=relations)["pattern"]).to_pylist()
    premises = session.run(
        "rules/premises",
        relations=relations,
        patterns=patterns[:FEW_PATTERNS],
        many_patterns=len(patterns) > FEW_PATTERNS,
        **mention_parameters(options),
    )
    if not len(premises):
        return
    if has_text and options.method == "smoothed":
        premises = _with_trust(session, premises)
    else:
        premises = extended(premises, trust=1.0)
    session.add_edges("Term", "PREMISE", "Term", _with_alone(premises))


def _with_trust(session: Session, premises: pa.Table) -> pa.Table:
    from kg.documents.relations.roles import Roles

    relations = pc.unique(premises["relation"]).to_pylist()
    roles = {each: Roles(session, each) for each in relations}
    trust = [rows_of(term=r.terms, trust=r.trust, relation=each) for each, r in roles.items()]
    return premises.join(
        pa.concat_tables(trust), ["y", "relation"], right_keys=["term", "relation"]
    )


def _with_alone(premises: pa.Table) -> pa.Table:
    """A premise is alone if its X has no other of the same rule."""
    terms, x_numbers = in_order(premises["x"])
    rule_numbers = in_order(premises["rule"])[1]
    both = rule_numbers * len(terms) + x_numbers
    _, places, counts = np.unique(both, return_inverse=True, return_counts=True)
    return extended(premises, alone=counts[places] == 1)


def remove(session: Session, relations: list[str]) -> None:
    """The rules of these relations, with their paths."""
    for kind in ("PREMISE", "BRIDGE"):
        session.remove_many(kind, relations)
    session.run("rules/remove", relations=relations)
