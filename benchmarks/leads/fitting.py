"""The three models of ranking.py, fitted on some of the examples."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from benchmarks.leads import examples, logistic
from benchmarks.leads.examples import Leads
from kg.base.arrays import numbered, totals
from kg.documents.relations import ranking
from kg.documents.relations.ranking import Weights
from kg.documents.relations.signals import CASES

FOLDS = 5
# L2 penalties. What a signal counts in one case may differ only a little from what it does in all.
OF_NAME, OF_NAME_VECTOR = 20.0, 0.7
IN_ALL, IN_ONE_CASE, FREE = 100.0, 300.0, 0.3
OF_SHAPE = 3.0  # times as much, as the words of a name have many signals that each tell little


class Examples:
    def __init__(self, lists: Sequence[Leads]) -> None:
        def each_chain(values: Sequence[str]) -> np.ndarray:
            return np.repeat(np.array(values), [len(leads.lead) for leads in lists])

        self.field = each_chain([leads.field for leads in lists])
        self.relation = each_chain([leads.relation for leads in lists])
        self.lead = numbered((e.field, e.relation, lead) for e in lists for lead in e.lead)
        self.is_right = np.concatenate([leads.is_right for leads in lists])
        self.cases = np.concatenate([leads.cases for leads in lists])
        self.signals = logistic.stacked([leads.close for leads in lists])
        self._rough = logistic.stacked([leads.rough for leads in lists])

        self._names = examples.judged_names()
        terms = np.hstack([leads.terms for leads in lists])
        every, places = np.unique(np.append(self._names.name, terms), return_inverse=True)
        self._judged, self.places = np.split(places, [len(self._names.name)])
        self.places = self.places.reshape(terms.shape)
        self._wording = {"any": np.ones(len(every)), **examples.wording(every.tolist())}
        self._folds = np.array([crc32(name.encode()) % FOLDS for name in every])

    def fitted(self, left_out: str = "") -> dict[str, Weights]:
        rows = self.field != left_out
        known = self._names.field != left_out
        # The leads' model must learn how far to trust the verdict on a name that is new.
        odds = np.zeros(len(self._folds))
        for fold in range(FOLDS):
            weights = self._of_names(known & (self._folds[self._judged] != fold))
            odds = np.where(self._folds == fold, self._name_odds(weights), odds)
        return {
            "names": self._of_names(known),
            "rough": self._of_leads(self._rough, rows),
            "close": self._of_leads(self.signals | ranking.of_names(*odds[self.places]), rows),
        }

    def odds(self, weights: dict[str, Weights]) -> np.ndarray:
        """Of each chain, as `kg infer` has them for the best pairs."""
        of_names = ranking.of_names(*self._name_odds(weights["names"])[self.places])
        return ranking.weighed(weights["close"], (self.signals | of_names).items(), self.cases)

    def _name_odds(self, weights: Weights) -> np.ndarray:
        return ranking.weighed(weights, self._wording.items(), np.ones((len(self._folds), 1)))

    def _of_names(self, rows: np.ndarray) -> Weights:
        def penalty(name: str) -> float:
            if self._wording[name].ndim > 1:
                return OF_NAME_VECTOR
            return FREE if name.endswith("any") else OF_NAME

        ones = np.ones(rows.sum())
        signals = logistic.taken(self._wording, self._judged[rows])
        return logistic.fitted(signals, ones[:, None], self._names.is_good[rows], ones, penalty)

    def _of_leads(self, signals: logistic.Columns, rows: np.ndarray) -> Weights:
        def penalty(name: str) -> Sequence[float] | float:
            if name == "any":
                return FREE
            times = OF_SHAPE if ":" in name else 1
            in_all = FREE if name.endswith("well_named") else IN_ALL * times
            return [in_all, *[IN_ONE_CASE * times] * (len(CASES) - 1)]

        # A lead counts once. Which of its chains made it right is not known, so it is first
        # shared between them, and then goes mostly to those that the model finds likeliest.
        lead, cases = self.lead[rows], self.cases[rows]
        signals, share = logistic.taken(signals, rows), np.ones(len(lead))
        for _ in range(2):
            counts = share / totals(lead, share)[lead]
            weights = logistic.fitted(signals, cases, self.is_right[rows], counts, penalty)
            share = np.exp(4 * ranking.weighed(weights, signals.items(), cases))
        return weights
