"""Word classes in the graph. To cluster, a term's contexts are the pattern slots it fills."""

import logging

import numpy as np
import pyarrow as pa
from scipy import sparse

from kg.base.arrays import Floats, Ints
from kg.base.tables import extended, in_order, rows_of
from kg.documents.grouping import clustering
from kg.graph.session import Session

log = logging.getLogger(__name__)

NAMED_BY = 3


def names(session: Session, kind: str = "em") -> dict[int, str]:
    """Each class's name by its number: from 1 for clusters, and a hypernym's is its synset's."""
    rows = session.run("classes/list").to_pylist()
    return {r["number"]: r["name"] for r in rows if r["by_hypernym"] == (kind == "hypernyms")}


def ensure(session: Session, kind: str) -> dict[int, str]:
    """Stored classes are current, since any change of the mentions removes them."""
    if not names(session, kind):
        (_look_up if kind == "hypernyms" else _learn)(session)
    return names(session, kind)


def _learn(session: Session) -> None:
    rows = session.run("classes/contexts")
    if not len(rows):
        return
    terms, nouns = in_order(rows["term"])
    log.info("Clustering %s terms", f"{len(terms):,}")
    contexts = 2 * in_order(rows["pattern"])[1] + rows["slot"].to_numpy() - 1
    counts = sparse.csr_array((np.log1p(rows["partners"].to_numpy()), (nouns, contexts)))
    shares = clustering.cluster(counts, clustering.suited_classes(len(terms)))
    nouns, classes = clustering.members(shares)
    mass = shares[nouns, classes] ** 2 * counts.sum(axis=1)[nouns]
    numbers, titles = np.unique(classes), []
    for number in numbers:
        best = np.argsort(-mass[classes == number], kind="stable")[:NAMED_BY]
        titles.append(", ".join(terms.take(nouns[classes == number][best]).to_pylist()))
    described = rows_of(number=numbers + 1, name=titles)
    _store(session, described, terms.take(nouns), classes + 1, shares[nouns, classes].astype(float))


def _look_up(session: Session) -> None:
    from kg.documents.grouping import hypernyms

    terms = session.run("classes/terms").sort_by("name")
    if len(terms):
        log.info("Finding the hypernyms of %s terms", f"{len(terms):,}")
        described, number = hypernyms.classes(terms)
        _store(session, described, terms["name"], number, np.ones(len(terms)))


def _store(
    session: Session, classes: pa.Table, terms: pa.Array, number: Ints, share: Floats
) -> None:
    session.add_nodes("Class", extended(classes, kg_key=classes["number"].cast(pa.string())))
    edges = rows_of(term=terms, to=pa.array(number).cast(pa.string()), probability=share.round(4))
    session.add_edges("Term", "IN_CLASS", "Class", edges)
