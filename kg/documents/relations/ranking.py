"""The chance that a lead is right, specific and new, by logistic models of what the text knows.

`rough` weighs the signals of every chain. `close` weighs them again for the best pairs, with those
that cost more, such as what `names` makes of each term. `benchmarks.leads` fits all three.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import special

from kg.base.arrays import Floats, Ints, best_of_each
from kg.base.tables import extended
from kg.documents.relations import hypotheses, names
from kg.documents.relations.chains import Chains
from kg.documents.relations.signals import Signals
from kg.documents.terms import proximity
from kg.graph.session import Session

Weights = Mapping[str, Any]  # by the signal's name
WEIGHTS = resources.files(__package__) / "ranking.json"

READ_CLOSELY = 1500  # pairs
CHAINS_OF_EACH = 3
# These keep the list varied, which no judge of single leads can tell. Each divides the odds.
REWORDED = 5.0
UNLIKE, ALIKE = 0.65, 0.85  # the cosines at both ends between which a lead comes to be reworded
HALVING_REPEATS = 8
MOST_REPEATED = 4.0
DECIMALS = 6


@cache
def _weights() -> dict[str, Weights]:
    fitted: dict[str, Weights] = json.loads(WEIGHTS.read_text("utf-8"))
    return fitted


def leads(session: Session, relation: str) -> pa.Table:
    """Each pair that the rules generate and no seed states, with its best chain."""
    chains = Chains(session, relation)
    if not len(chains):
        return hypotheses.NO_LEADS
    signals = Signals(session, chains)
    rough = weighed(
        _weights()["rough"], chain(signals.of_chains(), signals.of_shapes()), signals.cases
    )
    best = best_of_each(chains.pair, rough)
    odds = rough[best]

    pairs = np.argsort(_repetition(signals, best, odds) - odds, kind="stable")[:READ_CLOSELY]
    pairs.sort()
    chosen = best_of_each(chains.pair, rough, CHAINS_OF_EACH)
    chosen = chosen[np.isin(chains.pair[chosen], pairs)]
    close = _closely(signals, chosen)
    top = best_of_each(chains.pair[chosen], close)
    best[pairs] = chosen[top]
    odds[pairs] = close[top]
    odds[pairs] -= _rewording(signals, best[pairs], odds[pairs])
    score = special.expit(odds - _repetition(signals, best, odds))

    implicit = proximity.labels(signals.nearness[best])
    rows = extended(chains.described(best), score=score.round(DECIMALS), implicit=implicit)
    return rows.select(hypotheses.NO_LEADS.column_names)


def weighed(weights: Weights, signals: Iterable[tuple[str, Any]], cases: Floats) -> Floats:
    """The log odds of each row. A signal has a weight for each case (column) of a row."""
    total = np.zeros(len(cases))
    for name, values in signals:
        if name in weights:
            weight = np.array(weights[name])
            total += values @ weight if values.ndim > 1 else values * (cases @ weight)
    return total.round(6)


def of_names(x: Floats, bridge: Floats, y: Floats) -> dict[str, Floats]:
    """The signals that come from the log odds that each term is well named."""
    odds = {"x": x, "bridge": bridge, "y": y}
    return {f"{place}_well_named": special.log_expit(each) for place, each in odds.items()}


def _closely(signals: Signals, chosen: Ints) -> Floats:
    terms, places, meanings = signals.encoded(chosen)
    cases = np.ones((len(terms), 1))
    odds = weighed(_weights()["names"], names.wording(terms, meanings).items(), cases)
    found = signals.closely(chosen, meanings, places) | of_names(*odds[places])
    return weighed(_weights()["close"], found.items(), signals.cases[chosen])


def _rewording(signals: Signals, chains: Ints, odds: Floats) -> Floats:
    """What each lead loses of its log odds by being a better one in other words."""
    x, y = (signals.vectors[end[chains]] for end in (signals.x, signals.y))
    rank = np.argsort(np.argsort(-odds, kind="stable"))
    likeness = np.where(rank[:, None] > rank, np.minimum(x @ x.T, y @ y.T), 0).max(axis=1)
    lost: Floats = np.interp(likeness.round(3), (UNLIKE, ALIKE), (0, np.log(REWORDED)))
    return lost


def _repetition(signals: Signals, chains: Ints, odds: Floats) -> Floats:
    """What each loses by having the terms of better ones. Such leads tend to be wrong together."""
    order, lost = np.argsort(-odds, kind="stable"), np.zeros(len(chains))
    for terms in (signals.x, signals.bridge, signals.y):
        lost[order] += np.log1p(_repeats(terms[chains[order]]) / HALVING_REPEATS)
    return np.minimum(lost, np.log(MOST_REPEATED))


def _repeats(terms: Ints) -> Ints:
    """How often each row's term came before."""
    order = np.argsort(terms, kind="stable")
    repeats = np.empty_like(terms)
    repeats[order] = np.arange(len(terms)) - np.searchsorted(terms[order], terms[order])
    return repeats
