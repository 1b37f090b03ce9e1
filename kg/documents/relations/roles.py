"""How readily each term of the text stands at either end of a relation's seeds."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kg.base.arrays import Floats, Ints
from kg.base.tables import in_order
from kg.documents.terms import weights
from kg.graph.session import Session

# How many sentences outweigh what is assumed of a head word, and of a term.
HEAD_SENTENCES = 5
TERM_SENTENCES = 10
HALVING_SEEDS = 15  # a bridge with so many causes and as many effects is half as sure


class Roles:
    """Each array has a value for each of `terms`."""

    def __init__(self, session: Session, relation: str) -> None:
        self.seeds = session.run("pairs/usable_seeds", relation=relation)
        self.terms = session.run("pairs/terms")["name"].combine_chunks().sort()
        in_text = session.run("text/terms")
        in_text = in_text.take(pc.index_in(self.terms, in_text["name"]))
        self.weight = in_text["weight"].fill_null(1.0).to_numpy()
        self._frequency = in_text["frequency"].fill_null(0).to_numpy()
        heads = pa.chunked_array([map(weights.head, self.terms.to_pylist())], pa.string())
        self._head = in_order(heads)[1]

        cells = (self.numbers(self.seeds["x"]), self.numbers(self.seeds["y"]))
        shape = (len(self.terms), len(self.terms))
        self.seed_scores = sparse.csr_array((self.seeds["score"].to_numpy(), cells), shape)
        self.as_x = self.seed_scores.sum(axis=1)
        self.as_y = self.seed_scores.sum(axis=0)
        self.x_fit = self._fit(self.as_x)
        self.y_fit = self._fit(self.as_y)
        # A chain is sure if its bridging term is specific, fits both ends, and is no hub.
        hub = 1 + np.sqrt(self.as_x * self.as_y) / HALVING_SEEDS
        self.trust = (self.weight * np.sqrt(self.x_fit * self.y_fit) / hub).round(6)

    def numbers(self, terms: pa.ChunkedArray) -> Ints:
        return np.asarray(pc.index_in(terms, self.terms), np.int64)

    def _fit(self, counts: Floats) -> Floats:
        """From 0 to 1, for one end of a seed. A term is judged by itself and by its head word."""
        usual = (counts.sum() or 1) / max(self._frequency.sum(), 1)
        head_counts = np.bincount(self._head, weights=counts)
        head_frequency = np.bincount(self._head, weights=self._frequency)
        of_head = (head_counts + HEAD_SENTENCES * usual) / (head_frequency + HEAD_SENTENCES)
        rate = (counts + TERM_SENTENCES * of_head[self._head]) / (self._frequency + TERM_SENTENCES)
        fit: Floats = rate / (rate + usual)
        return fit
