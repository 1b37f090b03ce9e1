"""What the text knows of a pair beyond its paths, to put first the pairs worth reading.

The score is a product of the factors below. Their strengths were set on a development corpus,
between the precision of the first 200 and the recovery of hidden seeds.
"""

from collections import defaultdict
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kg import vectors
from kg.graph.session import Session
from kg.ragged import Floats, Ints
from kg.relations.pairs import tuples
from kg.tables import in_order, rows_of
from kg.text import proximity, weights

HEAD_SENTENCES, TERM_SENTENCES = 5, 10  # how many sentences outweigh what is assumed of a word
HALVING_SEEDS = 15  # a bridge with so many causes and as many effects is half as sure

# Exponents.
PATHS, X_FIT, Y_FIT, SPECIFIC, KNOWN, ANALOGY, SIBLINGS = 0.6, 2.0, 1.0, 0.6, 0.3, 1.7, -0.75
RELATED, RELATED_ENOUGH = 3.2, 0.4  # of exp(cosine); beyond that, terms are rather synonyms
# By nearness. Two terms in one sentence may be related there in a way that no pattern caught.
NEARNESS = np.array([1.0, 3.0, 8.0, 3.0])
IN_ONE_MENTION, REWORDED = 0.5, 0.15
# Between these cosines with a seed's two terms, a pair goes from new to a mere paraphrase of it.
UNLIKE, ALIKE, COMPARED = 0.45, 0.7, 5000
HALVING_REPEATS, MOST_DISCOUNT = 4, 3.0


class Ranking:
    def __init__(self, session: Session, seeds: pa.Table) -> None:
        self._session, self._seeds = session, seeds
        known = session.run("text/terms")
        self._terms = session.run("pairs/terms")["name"].combine_chunks().sort()
        known = known.take(pc.index_in(self._terms, known["name"]))
        self._frequency = known["frequency"].fill_null(0).to_numpy()
        self._weight = known["weight"].fill_null(1.0).to_numpy()
        heads = pa.chunked_array([map(weights.head, self._terms.to_pylist())], pa.string())
        self._head = in_order(heads)[1]
        cells = (self._at(seeds["x"]), self._at(seeds["y"]))
        self._matrix = sparse.csr_array((seeds["score"].to_numpy(), cells), (len(self._terms),) * 2)
        self._as_x, self._as_y = self._matrix.sum(axis=1), self._matrix.sum(axis=0)
        self._x_fit, self._y_fit = self._fit(self._as_x), self._fit(self._as_y)

    def bridges(self) -> list[dict[str, Any]]:
        """A chain is sure if its middle term is specific, fits both ends, and is no hub."""
        hub = 1 + np.sqrt(self._as_x * self._as_y) / HALVING_SEEDS
        weight = self._weight * np.sqrt(self._x_fit * self._y_fit) / hub
        rows = rows_of(term=self._terms, weight=weight.round(6))
        return list(rows.filter(self._as_x + self._as_y > 0).to_pylist())

    def of(self, rows: pa.Table) -> pa.Table:
        """The rows in their final order, with scores from 0 to 1."""
        if not len(rows):
            return rows
        x, y = self._at(rows["x"]), self._at(rows["y"])
        nearness = proximity.nearness(self._session, rows)
        odds = (-np.expm1(-rows["score"].to_numpy())) ** PATHS * NEARNESS[nearness]
        odds *= self._x_fit[x] ** X_FIT * self._y_fit[y] ** Y_FIT
        odds *= (self._weight[x] * self._weight[y]) ** SPECIFIC
        odds *= ((1 + self._as_x[x]) * (1 + self._as_y[y])) ** KNOWN
        odds *= self._neighbours(x, y) * self._related(x, y)
        odds *= np.where(pc.equal(rows["implicit"], "S"), IN_ONE_MENTION, 1.0)
        reworded = np.array(self._reworded(rows), float)
        best = np.lexsort((y, x, -odds.astype(np.float32)))[:COMPARED]
        reworded[best] = np.maximum(reworded[best], self._paraphrased(x[best], y[best]))
        odds *= REWORDED**reworded
        order = np.lexsort((y, x, -odds.astype(np.float32)))
        repeats = (1 + _repeats(term[order]) / HALVING_REPEATS for term in (x, y))
        odds[order] /= np.minimum(np.multiply(*repeats), MOST_DISCOUNT)
        score = (odds / (odds + 10)).round(9)
        rows = rows_of(x=rows["x"], y=rows["y"], score=score, implicit=proximity.labels(nearness))
        return rows.take(np.lexsort((y, x, -score)))

    def _at(self, terms: pa.ChunkedArray) -> Ints:
        return np.asarray(pc.index_in(terms, self._terms), np.int64)

    def _fit(self, counts: Floats) -> Floats:
        """How readily each term stands at one end of a seed, judged by itself and by its head."""
        usual = counts.sum() / max(self._frequency.sum(), 1)
        head_counts, head_frequency = (
            np.bincount(self._head, n) for n in (counts, self._frequency)
        )
        of_head = (head_counts + HEAD_SENTENCES * usual) / (head_frequency + HEAD_SENTENCES)
        rate = (counts + TERM_SENTENCES * of_head[self._head]) / (self._frequency + TERM_SENTENCES)
        fit: Floats = rate / (rate + usual)
        return fit

    def _neighbours(self, x: Ints, y: Ints) -> Floats:
        """More if things with x's effects cause y; less if x and y share a cause or an effect."""
        seeds, weight = self._matrix, sparse.diags_array(self._weight)
        per_x, per_y = (sparse.diags_array((1 + n) ** -0.5) for n in (self._as_x, self._as_y))

        def factor(paths: sparse.csr_array, power: float) -> Floats:
            paths = sparse.csr_array(paths)
            paths.sort_indices()
            return np.asarray((1 + 10 * paths[x, y]) ** power)

        return (
            factor(per_x @ seeds @ per_y @ seeds.T @ per_x @ seeds, ANALOGY)
            * factor(seeds.T @ weight @ per_x @ seeds, SIBLINGS)
            * factor(seeds @ per_y @ weight @ seeds.T, SIBLINGS)
        )

    def _related(self, x: Ints, y: Ints) -> Floats:
        embedded, rows = self._embed(np.append(x, y))
        cosine = vectors.paired(embedded, rows[: len(x)], embedded, rows[len(x) :])
        return np.asarray(np.exp(RELATED * cosine.clip(0, RELATED_ENOUGH).round(3)))

    def _paraphrased(self, x: Ints, y: Ints) -> Floats:
        """From 0 to 1, how like each pair is to the seed that is most like it at both ends."""
        ends = []
        for terms, stated in zip((x, y), self._matrix.nonzero(), strict=True):
            (ours, rows), (theirs, columns) = self._embed(terms), self._embed(stated)
            ends.append((ours @ theirs.T, rows, columns))
        nearest = np.empty(len(x))
        for at in range(len(x)):
            nearest[at] = np.minimum(*(cos[rows[at]][columns] for cos, rows, columns in ends)).max()
        return np.interp(nearest.round(3), (UNLIKE, ALIKE), (0, 1))

    def _embed(self, terms: Ints) -> tuple[vectors.Vectors, Ints]:
        used, rows = np.unique(terms, return_inverse=True)
        return vectors.embed(self._terms.take(used).to_pylist()), rows

    def _reworded(self, rows: pa.Table) -> list[bool]:
        """Whether the two terms are one thing, or a seed has the pair reversed or renamed."""
        aliases = defaultdict(set)
        for a, b in tuples(self._session.run("text/aliases")):
            aliases[a].add(b)
            aliases[b].add(a)
        effects, causes = defaultdict(list), defaultdict(list)
        for x, y in tuples(self._seeds):
            effects[x].append(y)
            causes[y].append(x)

        def alike(term: str, others: list[str]) -> bool:
            names = aliases.get(term, ())
            return any(term in other or other in term or other in names for other in others)

        return [
            alike(y, [x, *effects[x]]) or alike(x, causes[y]) or x in effects[y]
            for x, y in tuples(rows)
        ]


def _repeats(terms: Ints) -> Ints:
    """How often each row's term came before."""
    order = np.argsort(terms, kind="stable")
    repeats = np.empty_like(terms)
    repeats[order] = np.arange(len(terms)) - np.searchsorted(terms[order], terms[order])
    return repeats
