"""Fits kg/documents/tagging/weights.json on SemEval-2007's 455 instances.

python -m benchmarks.fit_tagging DATA
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks import measure
from kg.base.arrays import Floats, normalised, totals
from kg.documents.tagging import scoring
from kg.documents.tagging.tagger import Tagger
from kg.lexicon.lexicon import Installed

PENALTY = 2.0  # on the squared weights of the standardised evidence
STATIC = ("count", "number", "typical", "topic")


def development(data: Path) -> tuple[Tagger, dict[str, set[str]]]:
    sentences, answers = scoring.read(data / "data/senses/semeval2007.data.xml", None, None)
    return Tagger(sentences, "english", Installed()), answers


def fit(tagger: Tagger, answers: Mapping[str, set[str]], kinds: Sequence[str]) -> dict[str, float]:
    """The weights under which the right senses are likeliest."""
    hypotheses = tagger.hypotheses
    occurrence, keys = hypotheses.occurrence, hypotheses.candidates.key
    pairs = zip(occurrence, hypotheses.candidate, strict=True)
    right = np.array([keys[sense] in answers[tagger.words[at].id] for at, sense in pairs])
    columns = [tagger.evidence[kind] for kind in kinds]
    values = np.array(
        [c - (totals(occurrence, c) / hypotheses.senses)[occurrence] for c in columns]
    )
    spread = values.std(axis=1)
    values /= spread[:, None]

    def loss(weights: Floats) -> tuple[float, Floats]:
        shares = normalised(np.exp(weights @ values), occurrence)
        likelihood = np.log(totals(occurrence, shares * right)).sum()
        slope = values @ (shares - normalised(shares * right, occurrence))
        return PENALTY * weights @ weights / 2 - likelihood, slope + PENALTY * weights

    best = minimize(loss, np.zeros(len(kinds)), jac=True).x / spread
    return dict(zip(kinds, best.round(3).tolist(), strict=True))


if __name__ == "__main__":
    tagger, answers = development(measure.shared_folder())
    sets = {"full": list(tagger.evidence), "static": list(STATIC)}
    text = json.dumps({name: fit(tagger, answers, kinds) for name, kinds in sets.items()}, indent=2)
    Path(__file__).parents[1].joinpath("kg/documents/tagging/weights.json").write_text(f"{text}\n")
    print(text)
