"""The chains x → bridge → y behind a relation's hypotheses, with what the text says at each step.

A pair that the text states both ways, as "more traffic, more smog" and "less traffic, less smog",
is two steps, so that each chain has one reading.
"""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kg.base.arrays import Bools, Ints, spans
from kg.base.tables import extended, in_order, rows_of
from kg.documents.parsing.analysis import DOWN, PREVENTION, UP
from kg.documents.relations import priors, slices, witnesses
from kg.documents.terms.proximity import meet
from kg.graph.session import Session

# What a mention or a seed from a file has in place of a sentence.
_OF_FILE: dict[str, str | float] = {
    **{field.name: "" for field in witnesses.WITNESS if field.type == pa.string()},
    "weight": 1.0,
    "score": 1.0,
}


class Chains:
    """`x`, `bridge` and `y` are places in `terms`, and `first` and `second` rows of `steps`."""

    def __init__(self, session: Session, relation: str) -> None:
        self.relation = relation
        self.terms = session.run("pairs/terms")["name"].combine_chunks().sort()
        self.rules = session.run("rules/counts", relations=[relation])
        kinds = self.rules["type"].to_pylist()
        self._seeds = [witnesses.stating(priors.seed_relation(relation, kind)) for kind in kinds]
        patterns = {*self._seeds, *self.rules["pattern"].to_pylist()}
        self._patterns = pa.array(sorted(patterns), pa.string())
        paths = slices.run(session, "hypotheses/chains", relation=relation)
        x, bridge, y = (self.numbers(paths[field]) for field in ("x", "bridge", "y"))
        rule = np.asarray(pc.index_in(paths["rule"], self.rules["key"]), np.int64)
        first, second = self._links(x, bridge, y, rule)

        self._read_steps(session, np.union1d(first, second))
        path, first = self._steps_of(first)
        again, second = self._steps_of(second[path])
        path, first = path[again], first[again]
        # Two rules may walk the same two steps, each taking the other one as its seed.
        order = np.lexsort((rule[path], second, first, y[path], x[path]))
        ends = np.stack([x[path], first, second])[:, order]
        kept = order[np.diff(ends, prepend=-1).any(axis=0)]
        self.first, self.second, path = first[kept], second[kept], path[kept]
        self.x, self.bridge, self.y, self.rule = x[path], bridge[path], y[path], rule[path]
        # The chains of a pair stand together, and pairs are in the order of their names.
        self.pair = np.cumsum(np.diff(self.x * len(self.terms) + self.y, prepend=-1) > 0) - 1

    def __len__(self) -> int:
        return len(self.x)

    def numbers(self, terms: pa.ChunkedArray) -> Ints:
        return np.asarray(pc.index_in(terms, self.terms), np.int64)

    def pairs(self, chains: Ints) -> pa.Table:
        return rows_of(x=self.terms.take(self.x[chains]), y=self.terms.take(self.y[chains]))

    def has(self, field: str, value: str) -> Bools:
        """For each step."""
        return np.asarray(pc.equal(self.steps[field], value))

    @cached_property
    def in_one_document(self) -> Bools:
        """Whether some document has both steps."""
        return meet(self.documents, self.first, self.second)

    def described(self, chains: Ints) -> pa.Table:
        """Each starts with x moving as the text has it. A prevention reads "more x, less y"."""
        first, second = self.first[chains], self.second[chains]
        falls = self.has("x_change", DOWN)[first]
        x_change = np.where(self.has("x_change", UP)[first], UP, "")
        if self.relation == PREVENTION:
            y_change = np.full(len(chains), DOWN)
        else:
            x_change = np.where(falls, DOWN, x_change)
            y_change = np.where(falls, DOWN, np.where(self.has("y_change", "")[second], "", UP))
        sources = self.steps["sources"].to_numpy()
        documents = np.diff((self.documents[first] + self.documents[second]).indptr)
        return extended(
            self.pairs(chains),
            x_change=pa.array(x_change, pa.string()),
            y_change=pa.array(y_change, pa.string()),
            bridge=self.terms.take(self.bridge[chains]),
            sources=np.minimum(documents, sources[first] + sources[second]).astype(np.int64),
        )

    def _link(self, a: Ints, pattern: Ints, b: Ints) -> Ints:
        """One number for "a pattern b"."""
        return (pattern * len(self.terms) + a) * len(self.terms) + b

    def _links(self, x: Ints, bridge: Ints, y: Ints, rule: Ints) -> tuple[Ints, Ints]:
        """That of the step to the bridge, and that of the step from it."""
        is_first = (self.rules["type"].to_numpy() == 1)[rule]
        in_slot_one = (self.rules["x_slot"].to_numpy() == 1)[rule]
        pattern = np.asarray(pc.index_in(self.rules["pattern"], self._patterns), np.int64)[rule]
        term = np.where(is_first, x, y)
        mention = self._link(
            np.where(in_slot_one, term, bridge), pattern, np.where(in_slot_one, bridge, term)
        )
        stating = pc.index_in(pa.array(self._seeds, pa.string()), self._patterns)
        stating = np.asarray(stating, np.int64)[rule]
        seed = self._link(np.where(is_first, bridge, x), stating, np.where(is_first, y, bridge))
        return np.where(is_first, mention, seed), np.where(is_first, seed, mention)

    def _read_steps(self, session: Session, links: Ints) -> None:
        """A step has the columns of its best witness, and counts of all of them."""
        said = witnesses.affirming(witnesses.of(session, self._patterns.to_pylist()))
        pattern = np.asarray(pc.index_in(said["pattern"], self._patterns), np.int64)
        link = self._link(self.numbers(said["a"]), pattern, self.numbers(said["b"]))
        is_used = np.isin(link, links)
        said, link = said.filter(is_used), link[is_used]
        unsaid = np.setdiff1d(links, link)
        said = pa.concat_tables([said, self._of_files(unsaid)], promote_options="default")
        falls = np.asarray(pc.equal(said["x_change"], DOWN))
        keys, best, step = np.unique(
            2 * np.append(link, unsaid) + falls, return_index=True, return_inverse=True
        )
        self._step_links = keys // 2
        self.document_keys, self.documents = _held(step, said["document"], len(keys))
        sentences = np.diff(_held(step, said["sentence"], len(keys))[1].indptr)
        # A sentence that several documents repeat is one source.
        sources = np.minimum(np.diff(self.documents.indptr), sentences)
        self.steps = extended(said.take(best), sentences=sentences, sources=sources)

    def _of_files(self, links: Ints) -> pa.Table:
        pattern, a, b = np.unravel_index(links, (len(self._patterns), *[len(self.terms)] * 2))
        names = {"a": self.terms.take(a), "b": self.terms.take(b)}
        names |= {"x_text": names["a"], "y_text": names["b"]}
        return rows_of(**_OF_FILE | names | {"pattern": self._patterns.take(pattern)})

    def _steps_of(self, links: Ints) -> tuple[Ints, Ints]:
        """Each of the one or two steps of each link, as (which link, the step)."""
        starts = np.searchsorted(self._step_links, links)
        return spans(starts, np.searchsorted(self._step_links, links, side="right"))


def _held(step: Ints, values: pa.ChunkedArray, steps: int) -> tuple[pa.Array, sparse.csr_array]:
    """The distinct values, and which of them each step (row) has. An empty one counts for none."""
    is_given = np.asarray(pc.not_equal(values, ""))
    distinct, column = in_order(values.filter(is_given))
    cells = (np.ones(len(column), bool), (step[is_given], column))
    return distinct, sparse.csr_array(cells, (steps, max(len(distinct), 1)))
