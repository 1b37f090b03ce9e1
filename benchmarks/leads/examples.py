"""The judged leads and names, with the signals that today's kg has for them."""

from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import kg
from benchmarks import measure
from kg.base.tables import tuples_of
from kg.documents.relations import names
from kg.documents.relations.chains import Chains
from kg.documents.relations.signals import Signals
from kg.graph.catalog import BUILT_IN
from kg.graph.session import Session

JUDGED = Path(__file__).parents[1] / "judged"
LEAD = ("x", "x_change", "y", "y_change")

Columns = dict[str, Any]  # by the signal's name, an array with a row for each example


class Names(NamedTuple):
    field: np.ndarray
    name: np.ndarray
    is_good: np.ndarray


class Leads(NamedTuple):
    """The chains of one relation's judged leads in one field."""

    field: str
    relation: str
    lead: np.ndarray  # a number for each chain's lead
    is_right: np.ndarray
    terms: np.ndarray  # three rows: x, the bridge and y
    cases: np.ndarray
    rough: Columns
    close: Columns


def judged_leads() -> list[dict[str, str]]:
    return measure.read(JUDGED / "fitting-leads.csv")


def judged_names() -> Names:
    """Those that were judged alone, and the two of each lead."""
    found = {}
    for row in judged_leads():
        for end in "xy":
            is_good = row["verdict"] not in (f"vague {end}", "vague x and y")
            # With its change, "too much iron", a name may say more than without.
            if is_good or row[end] not in found:
                found[row[end]] = (row["field"], row[end], is_good)
    for row in measure.read(JUDGED / "fitting-names.csv"):
        found[row["name"]] = (row["field"], row["name"], row["specific"] == "yes")
    return Names(*map(np.array, zip(*found.values(), strict=True)))


def wording(terms: list[str]) -> Columns:
    return names.wording(terms, names.meanings(terms))


def of_field(field: str, database: Path) -> Iterator[Leads]:
    with kg.open(database) as graph:
        for relation in BUILT_IN:
            verdicts = {
                tuple(row[column] for column in LEAD): row["verdict"]
                for row in judged_leads()
                if (row["field"], row["relation"]) == (field, relation)
            }
            if verdicts:
                graph.rules(relation)
                with graph._database.reading() as session:
                    yield from _leads(session, field, relation, verdicts)


def _leads(
    session: Session, field: str, relation: str, verdicts: Mapping[tuple[str, ...], str]
) -> Iterator[Leads]:
    """A judged lead that today's reader no longer gives is left out."""
    chains = Chains(session, relation)
    leads = list(tuples_of(chains.described(np.arange(len(chains))).select(LEAD)))
    chosen = np.array([at for at, lead in enumerate(leads) if lead in verdicts], np.int64)
    if len(chosen):
        signals = Signals(session, chains)
        terms, places, meanings = signals.encoded(chosen)
        number = {lead: at for at, lead in enumerate(verdicts)}
        yield Leads(
            field,
            relation,
            np.array([number[leads[at]] for at in chosen]),
            np.array([verdicts[leads[at]] == "right" for at in chosen]),
            np.array(terms)[places],
            signals.cases[chosen],
            {name: each[chosen] for name, each in chain(signals.of_chains(), signals.of_shapes())},
            signals.closely(chosen, meanings, places),
        )
