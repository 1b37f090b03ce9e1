"""Which hypotheses a user asks for: by label, by term, by source, or across documents."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.tables import having
from kg.documents.terms import pairs
from kg.graph.catalog import Catalog
from kg.graph.session import Session


@dataclass(frozen=True)
class Selection:
    implicit: str | None = None
    terms: frozenset[str] | None = None  # one of them is x or y
    documents: frozenset[str] | None = None  # by key; they have both steps of some chain
    files: bool = False  # whether a step from a file of pairs counts among them
    across: bool = False  # no document has both steps of any chain

    @property
    def is_everything(self) -> bool:
        return self == Selection()

    def of(self, session: Session, relation: str, rows: pa.Table) -> pa.Table:
        rows = labelled_as(rows, self.implicit)
        if self.terms is not None:
            terms = pa.array(self.terms, pa.string())
            rows = rows.filter(pc.or_(pc.is_in(rows["x"], terms), pc.is_in(rows["y"], terms)))
        if len(rows) and (self.documents is not None or self.across):
            rows = rows.filter(pc.is_in(pairs.joined(rows), self._by_documents(session, relation)))
        return rows

    def why_none(self, catalog: Catalog) -> str:
        """Though there are hypotheses."""
        if self.implicit == "N4S" and not catalog.has_text:
            return "No hypothesis is N4S, which takes text; use --implicit NS."
        asked = {
            "--implicit": self.implicit and f"is {self.implicit}",
            "--about": self.terms is not None and "has that term",
            "--source": self.documents is not None and "follows from that source",
            "--across": self.across and "needs two documents",
        }
        unmet = {option: words for option, words in asked.items() if words}
        return (
            f"No hypothesis {' and '.join(unmet.values())}; "
            f"leave out {' or '.join(unmet)}, or load more text."
        )

    def _by_documents(self, session: Session, relation: str) -> pa.ChunkedArray:
        from kg.documents.relations.chains import Chains

        chains = Chains(session, relation)
        kept = np.ones(len(chains), bool)
        if self.documents is not None:
            is_wanted = pc.is_in(chains.document_keys, pa.array(self.documents, pa.string()))
            has_step = chains.documents[:, np.flatnonzero(is_wanted)].sum(axis=1) > 0
            if self.files:
                has_step |= chains.has("document", "")
            kept &= has_step[chains.first] & has_step[chains.second]
        if self.across:
            kept &= ~np.isin(chains.pair, chains.pair[chains.in_one_document])
        return pairs.joined(chains.pairs(np.flatnonzero(kept)))


def labelled_as(rows: pa.Table, implicit: str | None) -> pa.Table:
    """As in the paper, NS includes N4S."""
    if not implicit:
        return rows
    return having(rows, "implicit", ["NS", "N4S"] if implicit == "NS" else [implicit])
