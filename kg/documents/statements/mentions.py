"""Terms, their occurrences and the mentions that sum those up, in the graph."""

import logging
from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import grained
from kg.base.tables import extended, having, tuples_of
from kg.documents.parsing.analysis import DENIED
from kg.documents.statements import derived, senses, statements
from kg.documents.statements.counting import Counts
from kg.documents.terms import weights
from kg.documents.terms.naming import chosen_names
from kg.documents.terms.pairs import turned
from kg.documents.terms.proximity import other_spellings
from kg.graph.catalog import TEXT, Catalog
from kg.graph.session import Session

log = logging.getLogger(__name__)

FORMS = ("path", "surface")


def build(catalog: Catalog) -> pa.Table:
    """Gives the reader's statements, in the terms' final names, for `seeds.build` to store."""
    log.info("Collecting terms and mentions")
    session = catalog.session
    counts = Counts(session)
    read, titles = statements.of_reader(session, counts)
    is_joined = statements.are_joined(read)
    stated, fragments = read.filter(is_joined), read.filter(pc.invert(is_joined))
    for fields in (["a", "x_text", "x_sentence"], ["b", "y_text", "y_sentence"]):
        counts.add_events(tuples_of(stated.select(fields)))

    uses = pa.concat_tables(
        [counts.occurrences, statements.uses(stated)], promote_options="default"
    )
    names = _names(uses)
    sentences = pa.concat_tables([counts.sentences, titles], promote_options="permissive")
    uses, meant = senses.tagged(uses, names, sentences)
    occurrences = uses[: len(counts.occurrences)]
    stated = statements.with_senses(stated, uses[len(occurrences) :])
    meant = extended(meant, name=pa.array(names, pa.string()))
    leaders = {}
    if catalog.joins_synonyms:
        known = extended(meant, frequency=[counts.frequency[name] for name in names])
        leaders = senses.synonyms(known, _pairs(occurrences, stated), chosen_names(session))
        counts.merge(leaders)
        occurrences, stated = senses.renamed(occurrences, leaders), senses.renamed(stated, leaders)
        names = _names(_pairs(occurrences, stated))
        meant = having(meant, "name", names)
    frequencies = [counts.frequency[name] for name in names]
    terms = extended(
        meant.select(["name", "synset", "probability"]),
        frequency=frequencies,
        weight=weights.of(names, frequencies, len(counts.sentences)),
        spellings=other_spellings(names, counts.spellings),
    )
    derived.set_terms(session, terms)
    derived.set_edges(session, "OCCURRENCE", occurrences)
    stop_words = session.run("text/stop_words")["name"]
    store(session, {form: summed(occurrences, form) for form in FORMS}, stop_words)
    statements.store_fragments(session, fragments, leaders)
    return stated


def _pairs(*tables: pa.Table) -> pa.Table:
    return pa.concat_tables(rows.select(["a", "b", "pattern"]) for rows in tables)


def _names(occurrences: pa.Table) -> list[str]:
    ends = pa.chunked_array(occurrences["a"].chunks + occurrences["b"].chunks, pa.string())
    return list(pc.unique(ends).sort().to_pylist())


def summed(occurrences: pa.Table, form: str) -> pa.Table:
    """A row for each a, b and pattern. Sentences are independent witnesses; denials are none."""
    rows, patterns = occurrences.select(["a", "b", *senses.MEANINGS]), occurrences["pattern"]
    if form == "surface":  # its slots are in the sentence's order
        rows = turned(rows, pc.greater(occurrences["first_start"], occurrences["second_start"]))
        patterns = occurrences["surface"]
    # In multiples of the grain, the sums are exact in whatever order the sentences come.
    doubt = grained(np.log1p(-occurrences["weight"].to_numpy()))
    rows = extended(rows, pattern=patterns, doubt=doubt)
    kept = pc.and_(pc.not_equal(occurrences["polarity"], DENIED), pc.not_equal(patterns, ""))
    sums = senses.agreed(
        rows.filter(kept), ["a", "b", "pattern"], ([], "count_all"), ("doubt", "sum")
    )
    score = pc.round(pc.subtract(1.0, pc.exp(sums["doubt_sum"])), 6)
    return (
        sums.drop_columns("doubt_sum")
        .rename_columns({"count_all": "count"})
        .append_column("score", score)
    )


def store(session: Session, by_form: Mapping[str, pa.Table], stop_words: pa.ChunkedArray) -> None:
    rows = pa.concat_tables(extended(each, form=form) for form, each in by_form.items())
    excluded = exclusions(rows["a"], rows["b"], stop_words)
    edges = extended(rows, excluded=excluded, first=rows["a"], origin=TEXT)
    derived.set_edges(session, "MENTION", edges, forms=list(by_form))


def exclusions(a: pa.ChunkedArray, b: pa.ChunkedArray, stop_words: pa.ChunkedArray) -> pa.Array:
    stopped = pc.or_(pc.is_in(a, stop_words), pc.is_in(b, stop_words))
    return pc.if_else(stopped, "stop word", pa.scalar(None, pa.string()))
