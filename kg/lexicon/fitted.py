"""The weights that benchmarks/fit_usages.py fits on the bundled usages."""

import json
from collections.abc import Mapping
from functools import cache
from importlib import resources

import numpy as np

from kg.base.arrays import Floats

Evidence = Mapping[str, Floats]  # of each kind: a value, or a row of values, for each candidate


def score(model: str, evidence: Evidence) -> Floats:
    """Each candidate's log odds."""
    weights = _weights()[model]
    total: Floats = np.sum([np.dot(evidence[kind], weights[kind]) for kind in weights], axis=0)
    return total


@cache
def _weights() -> dict[str, dict[str, float | list[float]]]:
    return dict(json.loads((resources.files("kg.lexicon") / "weights.json").read_text()))
