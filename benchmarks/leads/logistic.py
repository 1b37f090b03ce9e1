"""Fitting weights in the form that `ranking.weighed` takes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from scipy import optimize, special

Columns = Mapping[str, Any]
DECIMALS = 4


def fitted(
    signals: Columns,
    cases: np.ndarray,
    is_right: np.ndarray,
    counts: np.ndarray,
    penalty: Callable[[str], Sequence[float] | float],
) -> dict[str, list[float]]:
    """`penalty` gives a signal's L2 penalty in each case, or that of a vector's dimensions.

    Signals are centred and scaled while fitting. The one called `any` must be 1 in each row.
    """
    plain = [name for name, values in signals.items() if values.ndim == 1]
    values = np.column_stack([signals[name] for name in plain]).astype(float)
    is_binary = np.isin(values, (0, 1)).all(axis=0)
    scale = np.where(is_binary, 0.5, values.std(axis=0) + 1e-3)
    centre = np.where(np.array(plain) == "any", 0, values.mean(axis=0))
    values = (values - centre) / scale
    wide = {name: each for name, each in signals.items() if each.ndim > 1}
    vectors = np.hstack([np.empty((len(values), 0), np.float32), *wide.values()])
    penalties = np.concatenate(
        [np.broadcast_to(penalty(name), cases.shape[1]) for name in plain]
        + [np.full(each.shape[1], penalty(name)) for name, each in wide.items()]
    )
    size = len(plain) * cases.shape[1]

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = point / np.sqrt(penalties + 1)  # so that the search is about as steep each way
        odds = np.vecdot(values @ weights[:size].reshape(len(plain), -1), cases)
        odds += vectors @ weights[size:].astype(np.float32)
        errors = counts * (special.expit(odds) - is_right)
        slope = np.append(values.T @ (errors[:, None] * cases), errors.astype(np.float32) @ vectors)
        value = counts @ (np.logaddexp(0, odds) - is_right * odds) + penalties @ weights**2 / 2
        return value, (slope + penalties * weights) / np.sqrt(penalties + 1)

    start = np.zeros(len(penalties))
    found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    weights = found.x / np.sqrt(penalties + 1)
    by_case = weights[:size].reshape(len(plain), -1) / scale[:, None]
    by_case[plain.index("any")] -= centre @ by_case
    cuts = np.cumsum([each.shape[1] for each in wide.values()], dtype=int)
    parts = zip([*plain, *wide], [*by_case, *np.split(weights[size:], cuts)[:-1]], strict=True)
    return {name: each.round(DECIMALS).tolist() for name, each in parts}


def stacked(parts: Sequence[Columns]) -> dict[str, np.ndarray]:
    """Their rows together. A signal that a part lacks is 0 there."""
    shapes = {name: values.shape[1:] for part in parts for name, values in part.items()}
    lengths = [len(next(iter(part.values()))) for part in parts]
    return {
        name: np.concatenate(
            [
                part.get(name, np.zeros((length, *shape), np.float32))
                for part, length in zip(parts, lengths, strict=True)
            ]
        )
        for name, shape in sorted(shapes.items())
    }


def taken(signals: Columns, rows: np.ndarray) -> dict[str, np.ndarray]:
    return {name: values[rows] for name, values in signals.items()}
