"""What a method makes of a schema's tokens, whichever method it is."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from kg.base.arrays import Floats, Ints, best_of_each, distinct, totals
from kg.base.names import Token
from kg.records import Convention


class Reading(NamedTuple):
    """A word that a token may stand for."""

    kind: str  # word, abbreviation, given, name, function, number, prefix or unknown
    language: str | None
    english: str
    japanese: str = ""  # of a Japanese word, or as the user gave it


class Compound(NamedTuple):
    """A noun of WordNet that several tokens spell together."""

    lemma: str
    synset: str


class Option(NamedTuple):
    """A reading in one of its senses, if it has any."""

    reading: Reading
    lemma: str | None = None
    synset: str | None = None
    similarity: float = 1.0
    is_worded: bool = False  # by the user, so that no set phrase may replace it
    wording: str = ""  # the Japanese that the usages give an English word in this use


class Analysis(NamedTuple):
    """Every token has at least one choice; its choices are consecutive."""

    tokens: list[list[Token]]  # of each name
    options: list[Option]
    token: Ints  # of each choice, counting through all names
    option: Ints  # of each choice
    probability: Floats  # of each choice
    perplexity: Floats  # of each token; NaN where it has none
    iterations: int = 1
    converged: bool = True
    log_likelihood: float | None = None
    conventions: Sequence[Convention] = ()
    compounds: Mapping[int, Compound] = {}  # by token


class Answers(NamedTuple):
    """For each token."""

    option: list[Option]
    probability: Floats  # of the option
    certainty: Floats  # of its reading, whatever the sense
    alternatives: list[str]


def literal(word: str, kind: str = "") -> Option:
    """A token that stays as it is written."""
    return Option(Reading(kind or ("number" if word.isdigit() else "unknown"), None, word.upper()))


def answers(analysis: Analysis, by_reading: bool) -> Answers:
    """The likeliest option, or with `by_reading` the likeliest sense of the likeliest reading."""
    number: dict[Reading, int] = {}
    reading = np.array([number.setdefault(o.reading, len(number)) for o in analysis.options], int)
    token, probability = analysis.token, analysis.probability
    _, group, _ = distinct(token * len(number) + reading[analysis.option])
    certainty = totals(group, probability)[group]
    # Ties, up to rounding, go to the earlier choice: the commoner sense.
    best = best_of_each(token, (probability + 1000 * by_reading * certainty.round(6)).round(9))

    shown = [each.japanese or each.english for each in number]
    alternatives = [""] * len(best)
    rivals = best_of_each(group, probability)
    rivals = rivals[group[rivals] != group[best][token[rivals]]]
    rivals = rivals[best_of_each(token[rivals], certainty[rivals], 3)]
    for at, rival in zip(
        token[rivals].tolist(), reading[analysis.option[rivals]].tolist(), strict=True
    ):
        alternatives[at] += f"; {shown[rival]}" if alternatives[at] else shown[rival]
    options = [analysis.options[at] for at in analysis.option[best].tolist()]
    return Answers(options, probability[best], np.minimum(certainty[best], 1), alternatives)


def candidate_edges(analysis: Analysis) -> pa.Table:
    """Each token's synsets; two readings may share one."""
    _, synset, similarity = zip(*(option[1:4] for option in analysis.options), strict=True)
    rows = pa.table(
        {
            "token": analysis.token,
            "synset": pa.array(synset, pa.string()).take(analysis.option),
            "similarity": np.array(similarity)[analysis.option],
            "probability": analysis.probability,
        }
    ).drop_null()
    merged = rows.group_by(["token", "synset"], use_threads=False)
    merged = merged.aggregate([("similarity", "max"), ("probability", "sum")])
    return merged.rename_columns(rows.column_names)
