"""Fits kg/lexicon/weights.json on the bundled usages, which are model-written.

The weights serve the words that the usages lack: they say which sense a database would mean, and
which of JMdict's words it would be called by. No evaluation data is read.

python -m benchmarks.fit_usages
"""

import json
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from kg.base.arrays import Bools, Floats, Ints, best_of_each, normalised, numbered, totals
from kg.lexicon import bilingual, linking, usages
from kg.lexicon.fitted import Evidence
from kg.lexicon.lexicon import Installed
from kg.lexicon.words import vocabulary

PENALTY = 0.5  # on the squared weights
FOLDS = 5


def fit(values: Floats, question: Ints, right: Bools) -> Floats:
    """The weights under which each question's right candidates are likeliest."""
    _, question = np.unique(question, return_inverse=True)

    def loss(weights: Floats) -> tuple[float, Floats]:
        shares = normalised(np.exp((values @ weights).clip(-200, 200)), question)
        likelihood = np.log(totals(question, shares * right)).sum()
        slope = (shares - normalised(shares * right, question)) @ values
        return PENALTY * weights @ weights / 2 - likelihood, slope + PENALTY * weights

    return np.asarray(minimize(loss, np.zeros(values.shape[1]), jac=True, method="L-BFGS-B").x)


def fitted(title: str, evidence: Evidence, question: Ints, right: Bools, word: Ints) -> object:
    """Also prints the share of right answers on words that are left out of the fitting."""
    share = (totals(question, right * 1.0) / np.maximum(np.bincount(question), 1))[question]
    kept = (share > 0) & (share < 1)
    values = np.column_stack(list(evidence.values()))[kept]
    question, right, fold = question[kept], right[kept], word[kept] % FOLDS
    scores = np.zeros(len(values))
    for part in (fold == each for each in range(FOLDS)):
        scores[part] = values[part] @ fit(values[~part], question[~part], right[~part])
    best = best_of_each(question, scores)
    print(f"{title}: {right[best].mean():.1%} of {len(best):,}")
    weights = iter(fit(values, question, right).round(2).tolist())
    return {
        kind: next(weights) if column.ndim == 1 else [next(weights) for _ in column.T]
        for kind, column in evidence.items()
    }


def senses() -> object:
    general = vocabulary.general()
    rows = general.find(sorted(usages.by_word()))
    words = general.table.take(rows[rows >= 0]).to_pylist()
    found = linking.candidates(words, Installed())
    pairs = zip(found.word.tolist(), found.synset, strict=True)
    right = np.array([usages.by_word()[words[at]["text"]][0].synset == s for at, s in pairs])
    evidence = linking.evidence(words, found, Installed())
    return fitted("The commonest sense", evidence, found.word, right, found.word)


def japanese() -> object:
    answers: dict[bilingual.Wanted, set[str]] = {}
    for word, uses in usages.by_word().items():
        for use in uses:
            if use.synset[0].isdigit():
                wanted = bilingual.Wanted(word, use.synset)
                answers.setdefault(wanted, set()).update(use.japanese.split("/"))
    asked = list(answers)
    found = bilingual.candidates(asked, Installed())
    pairs = zip(found.wanted.tolist(), found.japanese, strict=True)
    right = np.array([text in answers[asked[at]] for at, text in pairs])
    of_word = numbered(each.english for each in asked)[found.wanted]
    return fitted("A sense's Japanese", found.evidence, found.wanted, right, of_word)


if __name__ == "__main__":
    text = json.dumps({"senses": senses(), "japanese": japanese()})
    Path(__file__).parents[1].joinpath("kg/lexicon/weights.json").write_text(f"{text}\n")
