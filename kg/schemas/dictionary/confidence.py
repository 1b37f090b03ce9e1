"""How much of a definition to trust."""

import numpy as np
from scipy.special import expit

from kg.base.arrays import Floats, Ints, totals
from kg.schemas.senses.analysis import Answers

# Fitted to each column's F1 on the development schemas; see `features`.
SCHEMA_WEIGHTS = np.array([-2.01, 7.07, 1.61, -12.68])
TOKEN_WEIGHTS = np.array([1.0, 0.15, 0.84, 0.94])


def plain(offsets: Ints, answers: Answers) -> Floats:
    """The paper's confidence, the chosen sense's probability, averaged over a name's tokens."""
    known = np.array([option.reading.kind != "unknown" for option in answers.option])
    return _mean(offsets, answers.probability * known)


def calibrated(offsets: Ints, answers: Answers) -> Floats:
    """The F1 to expect between each definition and what the name's author would have written."""
    of_schema, of_names = features(offsets, answers)
    expected: Floats = expit(of_schema @ SCHEMA_WEIGHTS) * (of_names @ TOKEN_WEIGHTS)
    return expected.clip(0, 1)


def how_japanese(answers: Answers) -> float:
    """1 from a quarter of the tokens up: Japanese schemas are full of ID, CD and NAME."""
    languages = [option.reading.language for option in answers.option]
    return min(4 * languages.count("ja") / max(len(languages), 1), 1)


def features(offsets: Ints, answers: Answers) -> tuple[Floats, Floats]:
    """What sets a schema's ceiling, and the shares of each name's tokens that earn credit.

    Where most names are hard, even the easy-looking ones tend to mean more than they say.
    """
    kind = np.array([option.reading.kind for option in answers.option], object)
    japanese = np.array([option.reading.language == "ja" for option in answers.option], bool)
    unknown, number, shortened = (kind == each for each in ("unknown", "number", "abbreviation"))
    sure, in_japanese = answers.certainty * ~unknown, how_japanese(answers)
    words = ((kind != "prefix") & ~number).astype(float)
    names = len(offsets) + 10  # a few names say little of their schema
    of_schema = [  # the last is capped where the development schemas end
        1.0,
        (_mean(offsets, sure, words).sum() + 9) / names,
        in_japanese,
        min(np.sqrt(_mean(offsets, (shortened & japanese) * 1.0, words).sum() / names), 0.4),
    ]
    credits = [number, unknown * in_japanese, sure * (~number & ~shortened), sure * shortened]
    counted = (kind != "prefix").astype(float)
    shares = [_mean(offsets, each.astype(float), counted) for each in credits]
    return np.array(of_schema), np.stack(shares, axis=1)


def _mean(offsets: Ints, values: Floats, weights: Floats | None = None) -> Floats:
    name = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
    weights = np.ones(len(name)) if weights is None else weights + 1e-6
    count = np.maximum(totals(name, weights, len(offsets) - 1), 1e-9)
    return totals(name, values * weights, len(offsets) - 1) / count
