"""Disambiguating a schema: names out of the graph, senses and definitions back onto it."""

import logging
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Floats
from kg.base.tables import having, rows_of
from kg.errors import KgError
from kg.graph.catalog import Catalog
from kg.graph.session import Session
from kg.lexicon import lexicon
from kg.options import SenseOptions
from kg.schemas import store
from kg.schemas.decoding import stored as conventions
from kg.schemas.dictionary import compiling, decisions, edits, parents
from kg.schemas.senses import by_decoding, by_paper
from kg.schemas.senses.analysis import Analysis, Answers, Reading, answers, candidate_edges

log = logging.getLogger(__name__)


def disambiguate(catalog: Catalog, name: str, settings: SenseOptions) -> dict[str, Any]:
    """Gives a summary of what it stored."""
    session = catalog.session
    lexicon.load_wordnet(catalog)
    loaded = store.names(session, name)
    known = compiling.known(
        loaded, edits.of_names(session, name, loaded), parents.declared(session, name, loaded)
    )
    names, wordnets, given = known.names, lexicon.of(catalog), decisions.given(catalog, name)
    adaptive = settings.method == "adaptive"
    if adaptive:
        corrections = conventions.corrections(session, name)
        analysis = by_decoding.analyse(names, wordnets, given, settings, corrections)
    else:
        analysis = by_paper.analyse(names, wordnets, given, settings)
    _check(name, analysis.probability)
    chosen = answers(analysis, by_reading=adaptive)
    glossary = [entry for entry in given if not entry.is_pin]
    of_labels = partial(
        by_decoding.analyse, lexicon=wordnets, given=glossary, settings=SenseOptions()
    )
    entries, of_tokens = compiling.compiled(known, analysis, chosen, of_labels, calibrated=adaptive)
    for field in ("english_confidence", "japanese_confidence"):
        _check(name, entries[field].to_numpy())

    log.info("Writing the probabilities")
    properties = _properties(analysis, chosen) | of_tokens
    keys = store.replace_tokens(session, name, names, analysis.tokens, properties)
    store.add_definitions(session, name, names, entries)
    conventions.store(session, name, analysis.conventions)
    if len(keys):
        edges = candidate_edges(analysis)
        edges = edges.set_column(0, "token", keys.take(edges["token"]))
        session.add_edges("Token", "CANDIDATE", "Synset", edges)
        _link_words(session, keys, properties)
    return {
        "tokens": len(keys),
        "size": len(keys) - properties["synset"].null_count,
        "iterations": analysis.iterations,
        "converged": analysis.converged,
        "likelihood": analysis.log_likelihood,
    }


def _check(name: str, probabilities: Floats) -> None:
    if not np.isfinite(probabilities).all():
        raise KgError(
            f"{name}: some probabilities are not numbers, so nothing was stored; "
            f"try `kg disambiguate {name}` with another --method or other options."
        )


def _properties(analysis: Analysis, chosen: Answers) -> dict[str, pa.Array]:
    texts = {
        field: [getattr(option.reading, field) for option in chosen.option]
        for field in Reading._fields
    }
    texts["lemma"] = [option.lemma for option in chosen.option]
    texts["synset"] = [option.synset for option in chosen.option]
    texts["alternatives"] = chosen.alternatives
    compounds = [analysis.compounds.get(token) for token in range(len(chosen.option))]
    texts["compound"] = [each.lemma if each else None for each in compounds]
    properties = {field: pa.array(values, pa.string()) for field, values in texts.items()}
    return properties | {
        "probability": pa.array(
            chosen.probability, mask=np.asarray(properties["synset"].is_null())
        ),
        "certainty": pa.array(chosen.certainty),
        "perplexity": pa.array(analysis.perplexity, from_pandas=True),
    }


def _link_words(session: Session, keys: pa.Array, properties: dict[str, pa.Array]) -> None:
    rows = rows_of(token=keys, **{f: properties[f] for f in ("language", "lemma", "synset")})
    rows = rows.drop_null()
    lexicon.link_japanese(session, having(rows, "language", ["ja"]).select([2, 3]))
    english = session.run("lexicon/words", language="en")["lemma"].combine_chunks()
    rows = rows.filter(pc.or_(pc.equal(rows["language"], "ja"), pc.is_in(rows["lemma"], english)))
    words = lexicon.word_keys(rows["language"], rows["lemma"])
    session.add_edges("Token", "OF_WORD", "Word", rows_of(token=rows["token"], word=words))
