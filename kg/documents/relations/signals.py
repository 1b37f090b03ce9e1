"""What the text knows of each chain, as numbers for the ranking to weigh."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kg.base.arrays import Bools, Floats, Ints, totals
from kg.base.tables import in_order, tuples_of
from kg.documents.parsing.analysis import CAUSATION, DOWN, HEDGED, PREVENTION
from kg.documents.parsing.languages import language_of
from kg.documents.relations import names, priors, witnesses
from kg.documents.relations.chains import Chains
from kg.documents.relations.roles import Roles
from kg.documents.terms import proximity
from kg.documents.terms.pairs import tuples
from kg.graph.session import Session
from kg.lexicon import vectors
from kg.lexicon.vectors import Vectors

Named = Iterator[tuple[str, Floats | Bools]]

CASES = ("any", CAUSATION, PREVENTION, "material", "japanese", "across_documents")
# Cosines at which a signal may bend: terms are related, and then they are rather synonyms.
RELATED = 0.4
PARAPHRASE = 0.65
_TEXTS = ("a", "b", "x_text", "y_text", "text", "context")
_OPPOSITE = {CAUSATION: PREVENTION, PREVENTION: CAUSATION}


class Signals:
    """`x`, `bridge` and `y` have each chain's places in `terms`, which are only those in use."""

    def __init__(self, session: Session, chains: Chains) -> None:
        self._session, self.chains = session, chains
        self._roles = Roles(session, chains.relation)
        used, places = np.unique([chains.x, chains.bridge, chains.y], return_inverse=True)
        self.x, self.bridge, self.y = places
        self.terms = chains.terms.take(used)
        self.vectors = vectors.embed(self.terms.to_pylist())
        self._seeds = {chains.relation: self._roles.seed_scores}
        self._kindred = session.run("pairs/kindred")
        self._places = proximity.Places(session, self.terms)
        self._use = names.use(session, self.terms, self._places)

    def of_chains(self) -> Named:
        """One at a time, since there may be millions of chains."""
        yield "any", np.ones(len(self.chains))
        for group in (self._names, self._steps, self._rule, self._bridge, self._ends, self._pair):
            yield from group()

    def of_shapes(self) -> Named:
        """What stands in for a close look at the names."""
        for signal, values in names.shape(self.terms.to_pylist()).items():
            yield f"x_{signal}", values[self.x]
            yield f"y_{signal}", values[self.y]

    def encoded(self, chosen: Ints) -> tuple[list[str], Ints, Vectors]:
        """The terms of these chains, the place of each x, bridge and y among them, and vectors."""
        ends = [self.x[chosen], self.bridge[chosen], self.y[chosen]]
        used, places = np.unique(ends, return_inverse=True)
        terms = self.terms.take(used).to_pylist()
        # Only English text has brought the encoder to this machine.
        texts = filter(None, self.chains.steps["text"].to_pylist())
        has_english = "english" in map(language_of, texts)
        return terms, places, names.meanings(terms, has_english)

    def closely(self, chosen: Ints, meanings: Vectors, places: Ints) -> dict[str, Floats | Bools]:
        """All the signals of a few chains, given what `encoded` makes of them."""
        x, bridge, y = places
        likeness = self._likeness_to_seeds(chosen)
        return {name: values[chosen] for name, values in self.of_chains()} | {
            "reworded": self._reworded(chosen),
            "like_a_seed": likeness.clip(RELATED, PARAPHRASE),
            "rewords_a_seed": (likeness - PARAPHRASE).clip(0),
            "ends_close": _cosines(meanings, x, meanings, y),
            "ends_very_close": (_cosines(meanings, x, meanings, y) - PARAPHRASE).clip(0),
            "bridge_close_to_x": _cosines(meanings, x, meanings, bridge),
            "bridge_close_to_y": _cosines(meanings, y, meanings, bridge),
        }

    @cached_property
    def cases(self) -> Floats:
        """Whether each chain (row) is in each of CASES. A signal may count differently in each."""
        japanese = names.are_japanese(self.terms.to_pylist())[self.bridge]
        holds: dict[str, Bools | bool] = {c: c in ("any", self.chains.relation) for c in CASES}
        holds |= {"japanese": japanese, "across_documents": ~self.chains.in_one_document}
        columns = [np.broadcast_to(holds[case], len(japanese)) for case in CASES]
        return np.column_stack(columns).astype(float)

    @cached_property
    def nearness(self) -> Ints:
        mentioned = self._has(self._session.run("pairs/mentioned"), self.chains.x, self.chains.y)
        levels = self._places.nearness(self.x, self.y)
        return np.where(mentioned, proximity.SAME_SENTENCE, levels)

    def _likeness_to_seeds(self, chosen: Ints) -> Floats:
        """For these chains, the cosine at the less alike end with the seed that is most alike."""
        ends = []
        for terms, end in ((self.x, "x"), (self.y, "y")):
            ours, rows = np.unique(terms[chosen], return_inverse=True)
            theirs, columns = _embedded(self._roles.seeds[end])
            ends.append((self.vectors[ours] @ theirs.T, rows, columns))
        nearest = np.empty(len(chosen))
        for at in range(len(chosen)):
            alike = np.minimum(*(cos[rows[at]][columns] for cos, rows, columns in ends))
            nearest[at] = alike.max(initial=0)
        return nearest.round(3)

    def _names(self) -> Named:
        for signal, values in self._use.items():
            for place, terms in (("x", self.x), ("bridge", self.bridge), ("y", self.y)):
                yield f"{place}_{signal}", values[terms]

    def _steps(self) -> Named:
        """How well the text supports each of the two."""
        chains, steps = self.chains, self.chains.steps
        length = {field: pc.utf8_length(steps[field]).to_numpy() for field in _TEXTS}
        a, b = chains.numbers(steps["a"]), chains.numbers(steps["b"])
        of_step = {
            **self._other_seeds(a, b),
            "sources": np.log1p(steps["sources"].to_numpy()),
            "sentences": np.log1p(steps["sentences"].to_numpy()),
            "score": steps["score"].to_numpy(),
            "weight": steps["weight"].to_numpy(),
            "hedged": chains.has("polarity", HEDGED),
            "from_context": length["context"] > 0,
            "length": np.log1p(length["text"]),
            "words_lost_of_x": np.log((1 + length["x_text"]) / (1 + length["a"])).clip(0, 2),
            "words_lost_of_y": np.log((1 + length["y_text"]) / (1 + length["b"])).clip(0, 2),
            "x_falls": chains.has("x_change", DOWN),
            "x_changes": ~chains.has("x_change", ""),
            "y_changes": ~chains.has("y_change", ""),
        }
        for signal, values in of_step.items():
            yield f"first_{signal}", values[chains.first]
            yield f"second_{signal}", values[chains.second]
        for signal in ("sources", "score"):
            both = (of_step[signal][step] for step in (chains.first, chains.second))
            yield f"least_{signal}", np.minimum(*both)

    def _other_seeds(self, a: Ints, b: Ints) -> dict[str, Floats]:
        """Whether the text also has each step backward, with the other sign, or as a kind."""
        chains = self.chains
        found = {signal: np.zeros(len(a)) for signal in ("backward", "opposed", "kindred")}
        for relation in sorted({chains.relation, *_OPPOSITE}):
            own = chains.has("pattern", witnesses.stating(relation))
            if own.any():
                found["backward"] += own * self._stated(relation, b, a)
                found["opposed"] += own * self._stated(_OPPOSITE.get(relation, ""), a, b)
                found["kindred"] += own * self._has(self._kindred, a, b)
        return found

    def _stated(self, relation: str, x: Ints, y: Ints) -> Floats:
        """The score of each pair as a seed, or 0."""
        if relation not in self._seeds:
            rows = self._session.run("pairs/usable_seeds", relation=relation)
            cells = (self.chains.numbers(rows["x"]), self.chains.numbers(rows["y"]))
            shape = (len(self.chains.terms),) * 2
            self._seeds[relation] = sparse.csr_array((rows["score"].to_numpy(), cells), shape)
        return _cells(self._seeds[relation], x, y)

    def _rule(self) -> Named:
        rules, known = self.chains.rules, priors.of(self.chains.relation)
        yield "rule_score", rules["score"].to_numpy()[self.chains.rule]
        kinds = defaultdict(list)
        for at, shape in enumerate(tuples_of(rules.select(["pattern", "type", "x_slot"]))):
            kinds["{} {} {}".format(*shape) if shape in known else "learned"].append(at)
        for kind, own in sorted(kinds.items()):
            yield f"rule {kind}", np.isin(self.chains.rule, own)

    @cached_property
    def _sentences(self) -> tuple[Vectors, Ints]:
        return _embedded(self.chains.steps["text"])

    def _bridge(self) -> Named:
        """Whether the two steps speak of one thing."""
        chains, steps, roles = self.chains, self.chains.steps, self._roles
        first, second = chains.first, chains.second
        yield "in_one_document", chains.in_one_document
        sentence = in_order(steps["sentence"])[1]
        yield "in_one_sentence", (sentence[first] == sentence[second]) & chains.in_one_document
        yield "turned", chains.has("y_change", DOWN)[first] != chains.has("x_change", DOWN)[second]
        happens, starts = chains.has("y_change", "")[first], chains.has("x_change", "")[second]
        yield "gains_a_change", happens & ~starts
        yield "loses_a_change", ~happens & starts
        texts, rows = self._sentences
        yield "sentences_alike", _cosines(texts, rows[first], texts, rows[second])
        documents = vectors.unit(chains.documents.T.astype(np.float32) @ texts[rows])
        topics = vectors.unit(chains.documents.astype(np.float32) @ documents)
        yield "documents_alike", _cosines(topics, first, topics, second)
        yield "x_fits_second", _cosines(self.vectors, self.x, topics, second)
        yield "y_fits_first", _cosines(self.vectors, self.y, topics, first)
        yield "bridge_causes", np.log1p(roles.as_y[chains.bridge])
        yield "bridge_effects", np.log1p(roles.as_x[chains.bridge])
        yield "bridge_fit", np.sqrt(roles.x_fit * roles.y_fit)[chains.bridge]
        yield "bridge_like_x", _cosines(self.vectors, self.bridge, self.vectors, self.x)
        yield "bridge_like_y", _cosines(self.vectors, self.bridge, self.vectors, self.y)

    def _ends(self) -> Named:
        """Whether x usually stands as a cause, and y as an effect."""
        roles, x, y = self._roles, self.chains.x, self.chains.y
        for end, terms in (("x", x), ("y", y)):
            yield f"{end}_fits_as_x", roles.x_fit[terms]
            yield f"{end}_fits_as_y", roles.y_fit[terms]
            yield f"{end}_effects", np.log1p(roles.as_x[terms])
            yield f"{end}_causes", np.log1p(roles.as_y[terms])
        # A term that the text mostly has rise or fall says little without its change.
        chains, steps = self.chains, self.chains.steps
        sides = np.append(chains.numbers(steps["a"]), chains.numbers(steps["b"]))
        changes = ~np.append(chains.has("x_change", ""), chains.has("y_change", ""))
        size = len(chains.terms)
        moves = totals(sides, changes * 1.0, size) / (1 + np.bincount(sides, minlength=size))
        yield "x_lacks_its_change", moves[x] * chains.has("x_change", "")[chains.first]
        yield "y_lacks_its_change", moves[y] * chains.has("y_change", "")[chains.second]
        yield "bridge_moves", moves[chains.bridge]

    def _pair(self) -> Named:
        chains, roles, x, y = self.chains, self._roles, self.chains.x, self.chains.y
        routes = np.unique(chains.pair * len(chains.terms) + chains.bridge) // len(chains.terms)
        yield "bridges", np.log(np.bincount(routes))[chains.pair]
        trust = roles.trust[chains.bridge] * chains.rules["score"].to_numpy()[chains.rule]
        weight = chains.steps["weight"].to_numpy()
        strength = trust * weight[chains.first] * weight[chains.second]
        yield "all_chains", np.log(0.01 + totals(chains.pair, strength))[chains.pair]
        for level, signal in enumerate(("same_document", "near", "same_sentence"), 1):
            yield signal, self.nearness >= level
        cosine = _cosines(self.vectors, self.x, self.vectors, self.y)
        yield "related", cosine.clip(0, RELATED)
        yield "alike", (cosine - RELATED).clip(0)
        yield "kindred", self._has(self._kindred, x, y)

        seeds, specific = roles.seed_scores, sparse.diags_array(roles.weight)
        per_x, per_y = (sparse.diags_array((1 + n) ** -0.5) for n in (roles.as_x, roles.as_y))
        for signal, paths in (
            ("by_analogy", per_x @ seeds @ per_y @ seeds.T @ per_x @ seeds),
            ("common_cause", seeds.T @ specific @ per_x @ seeds),
            ("common_effect", seeds @ per_y @ specific @ seeds.T),
        ):
            yield signal, np.log1p(10 * _cells(paths, x, y))
        yield "backward", self._stated(chains.relation, y, x)
        yield "opposed", self._stated(_OPPOSITE.get(chains.relation, ""), x, y)

    def _has(self, rows: pa.Table, first: Ints, second: Ints) -> Bools:
        """Whether a row has the two terms, in either order."""
        size = len(self.chains.terms)
        a, b = self.chains.numbers(rows["x"]), self.chains.numbers(rows["y"])
        return np.isin(first * size + second, np.append(a * size + b, b * size + a))

    def _reworded(self, chosen: Ints) -> Bools:
        """Whether the two terms are one thing, or a seed has the pair under a longer name."""
        aliases = defaultdict(set)
        for a, b in tuples(self._session.run("text/aliases")):
            aliases[a].add(b)
            aliases[b].add(a)
        effects, causes = defaultdict(list), defaultdict(list)
        for x, y in tuples(self._roles.seeds):
            effects[x].append(y)
            causes[y].append(x)

        def alike(term: str, others: list[str]) -> bool:
            known_as = aliases.get(term, ())
            return any(term in other or other in term or other in known_as for other in others)

        found = [
            alike(y, [x, *effects[x]]) or alike(x, causes[y])
            for x, y in tuples(self.chains.pairs(chosen))
        ]
        return np.array(found, bool)


def _embedded(texts: pa.ChunkedArray) -> tuple[Vectors, Ints]:
    """A vector for each distinct text, and each text's row."""
    distinct, rows = in_order(texts)
    return vectors.embed(distinct.to_pylist()), rows


def _cosines(left: Vectors, left_rows: Ints, right: Vectors, right_rows: Ints) -> Floats:
    return vectors.paired(left, left_rows, right, right_rows).round(3)


def _cells(matrix: sparse.csr_array, rows: Ints, columns: Ints) -> Floats:
    matrix = sparse.csr_array(matrix)
    matrix.sort_indices()
    return np.asarray(matrix[rows, columns])
