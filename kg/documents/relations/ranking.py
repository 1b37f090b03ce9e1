"""What the text knows of a pair beyond its paths, to put first the pairs worth reading.

The score is a product of the factors below. Their strengths were set on a development corpus,
between the precision of the first 200 and the recovery of hidden seeds.
"""

from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kg.base.arrays import Floats, Ints
from kg.base.tables import rows_of
from kg.documents.relations.roles import Roles
from kg.documents.terms import proximity
from kg.documents.terms.pairs import tuples
from kg.graph.session import Session
from kg.lexicon import vectors

# The exponent of each factor.
PATHS = 0.6
X_FIT = 2.0
Y_FIT = 1.0
SPECIFIC = 0.6
KNOWN = 0.3
ANALOGY = 1.7
SIBLINGS = -0.75
RELATED = 3.2  # of exp(cosine)
RELATED_ENOUGH = 0.4  # beyond this cosine, terms are rather synonyms

# By nearness. Two terms in one sentence may be related there in a way that no pattern caught.
NEARNESS = np.array([1.0, 3.0, 8.0, 3.0])
IN_ONE_MENTION = 0.5
REWORDED = 0.15

# Between these cosines with a seed's two terms, a pair goes from new to a mere paraphrase of it.
UNLIKE = 0.45
ALIKE = 0.7
COMPARED = 5000  # only the best pairs are compared with the seeds

HALVING_REPEATS = 4  # a term that stands so often higher in the list halves the odds
MOST_DISCOUNT = 3.0


class Ranking:
    def __init__(self, session: Session, relation: str) -> None:
        self._session = session
        self._roles = Roles(session, relation)

    def of(self, rows: pa.Table) -> pa.Table:
        """The rows in their final order, with scores from 0 to 1."""
        if not len(rows):
            return rows
        roles = self._roles
        x, y = roles.numbers(rows["x"]), roles.numbers(rows["y"])
        nearness = proximity.nearness(self._session, rows)
        odds = (-np.expm1(-rows["score"].to_numpy())) ** PATHS * NEARNESS[nearness]
        odds *= roles.x_fit[x] ** X_FIT * roles.y_fit[y] ** Y_FIT
        odds *= (roles.weight[x] * roles.weight[y]) ** SPECIFIC
        odds *= ((1 + roles.as_x[x]) * (1 + roles.as_y[y])) ** KNOWN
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

    def _neighbours(self, x: Ints, y: Ints) -> Floats:
        """More if things with x's effects cause y; less if x and y share a cause or an effect."""
        roles = self._roles
        seeds, weight = roles.seed_scores, sparse.diags_array(roles.weight)
        per_x, per_y = (sparse.diags_array((1 + n) ** -0.5) for n in (roles.as_x, roles.as_y))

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
        for terms, stated in zip((x, y), self._roles.seed_scores.nonzero(), strict=True):
            (ours, rows), (theirs, columns) = self._embed(terms), self._embed(stated)
            ends.append((ours @ theirs.T, rows, columns))
        nearest = np.empty(len(x))
        for at in range(len(x)):
            nearest[at] = np.minimum(*(cos[rows[at]][columns] for cos, rows, columns in ends)).max()
        return np.interp(nearest.round(3), (UNLIKE, ALIKE), (0, 1))

    def _embed(self, terms: Ints) -> tuple[vectors.Vectors, Ints]:
        used, rows = np.unique(terms, return_inverse=True)
        return vectors.embed(self._roles.terms.take(used).to_pylist()), rows

    def _reworded(self, rows: pa.Table) -> list[bool]:
        """Whether the two terms are one thing, or a seed has the pair reversed or renamed."""
        aliases = defaultdict(set)
        for a, b in tuples(self._session.run("text/aliases")):
            aliases[a].add(b)
            aliases[b].add(a)
        effects, causes = defaultdict(list), defaultdict(list)
        for x, y in tuples(self._roles.seeds):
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
