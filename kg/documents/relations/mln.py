"""The Markov logic baseline.

The rules are not recursive and their bodies are observed, so the network is a logistic model
over the number of true groundings of each rule.
"""

import numpy as np
from scipy import optimize, sparse, special

from kg.base.arrays import Bools, Floats

PRIOR_VARIANCE = 1.0
DECIMALS = 6


def weights(groundings: sparse.csr_array, is_seed: Bools) -> Floats:
    """A weight for each rule (column), from every generated pair (row)."""

    def loss(point: Floats) -> tuple[float, Floats]:
        rules, bias = point[:-1], point[-1]
        logits = groundings @ rules + bias
        errors = special.expit(logits) - is_seed
        value = np.logaddexp(0, logits).sum() - logits[is_seed].sum()
        gradient = np.append(groundings.T @ errors + rules / PRIOR_VARIANCE, errors.sum())
        return value + rules @ rules / (2 * PRIOR_VARIANCE), gradient

    start = np.zeros(groundings.shape[1] + 1)
    fitted = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200})
    return np.round(np.asarray(fitted.x[:-1], float), DECIMALS)
