"""How many hidden seeds each method finds again, once the sentences that state them are gone."""

import logging
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.compute as pc

from kg.base.tables import extended, having, rows_of
from kg.documents.relations import hypotheses, popularity, rules
from kg.documents.terms import pairs
from kg.errors import InputError
from kg.graph.catalog import Catalog
from kg.graph.embedded import EmbeddedDatabase
from kg.graph.session import Session
from kg.options import POPULARITY, RuleOptions
from kg.records import Recovery

log = logging.getLogger(__name__)


def measure(
    catalog: Catalog,
    relation: str,
    methods: Sequence[RuleOptions],
    folds: int,
    best: int,
    seed: int,
) -> list[Recovery]:
    seeds = catalog.session.run("pairs/usable_seeds", relation=relation)
    if len(seeds) < folds:
        raise InputError(f"{relation} has {len(seeds)} usable seeds, too few for {folds} folds.")
    statements = _statements(catalog.session, relation)
    loaded = catalog.session.run("recovery/loaded_seeds", relation=relation)
    order = random.Random(seed).sample(range(len(seeds)), len(seeds))
    counts: dict[RuleOptions | str, list[int]] = {method: [] for method in methods}
    counts[POPULARITY] = []
    for fold in range(folds):
        log.info("Fold %s of %s", fold + 1, folds)
        hidden = seeds.take(order[fold::folds])
        gone = _among(statements, hidden)["sentence"]
        # A seed that only the hidden sentences state goes with them: it would give them away.
        left = statements.filter(pc.invert(pc.is_in(statements["sentence"], gone)))
        kept = _among(_without(seeds, hidden), pa.concat_tables([left.select(["x", "y"]), loaded]))
        wanted = set(pairs.tuples(hidden))
        guesses = islice(popularity.ranked(pairs.tuples(kept)), best)
        counts[POPULARITY].append(len(wanted.intersection(guesses)))
        with _copy(catalog, relation, kept, hidden, gone) as copy:
            for method in methods:
                rows = hypotheses.ranked(copy, rules.learn(copy, relation, method), best)
                counts[method].append(len(wanted.intersection(pairs.tuples(rows))))
    baseline = sum(counts[POPULARITY])
    return [
        Recovery(
            method if isinstance(method, str) else method.method,
            len(seeds),
            sum(found),
            " ".join(map(str, found)),
            sum(found) / baseline if baseline else None,
        )
        for method, found in counts.items()
    ]


def _statements(session: Session, relation: str) -> pa.Table:
    """Each pair that a sentence states, or has in one of the relation's patterns."""
    patterns = session.run("text/patterns", relation=relation).select(["pattern", "x_slot"])
    rows = pairs.oriented(session.run("derived/occurrence"), patterns)
    stated = having(session.run("derived/statement"), "seed", [relation])
    return pa.concat_tables(
        rows_of(x=each["a"], y=each["b"], sentence=each["sentence"]) for each in (rows, stated)
    )


def _among(rows: pa.Table, others: pa.Table) -> pa.Table:
    return rows.filter(pc.is_in(pairs.joined(rows), pairs.joined(others)))


def _without(rows: pa.Table, hidden: pa.Table) -> pa.Table:
    return rows.filter(pc.invert(pc.is_in(pairs.joined(rows), pairs.joined(hidden))))


@contextmanager
def _copy(
    catalog: Catalog, relation: str, kept: pa.Table, hidden: pa.Table, gone: pa.ChunkedArray
) -> Iterator[Catalog]:
    """A scratch graph with what rules read, less the hidden seeds and all that states them."""
    original = catalog.session
    with TemporaryDirectory() as folder, EmbeddedDatabase(Path(folder, "db")).writing() as session:
        session.add_nodes("Term", original.run("recovery/terms"))
        session.add_edges(
            "Term", "SEED", "Term", extended(kept, first=kept["x"], relation=relation)
        )
        loaded = original.run("recovery/loaded_mentions")
        stating = pc.equal(loaded["pattern"], relation)  # a triple is a mention and a seed
        for rows in (loaded.filter(pc.invert(stating)), _without(loaded.filter(stating), hidden)):
            session.add_edges("Term", "MENTION", "Term", rows)
        if catalog.has_text:
            _copy_text(original, session, gone)
        copy = Catalog(session)
        copy.sources, copy.rejections = catalog.sources, catalog.rejections
        yield copy


def _copy_text(original: Session, copy: Session, gone: pa.ChunkedArray) -> None:
    from kg.documents.statements import mentions, seeds

    sentences = original.run("text/texts").rename_columns(["kg_key", "text"])
    copy.add_nodes("Sentence", sentences.filter(pc.invert(pc.is_in(sentences["kg_key"], gone))))
    places = original.run("text/order").select(["document", "sentence", "position"])
    copy.add_nodes("Document", rows_of(kg_key=pc.unique(places["document"])))
    places = places.filter(pc.invert(pc.is_in(places["sentence"], gone)))
    copy.add_edges("Document", "HAS_SENTENCE", "Sentence", places)
    occurrences = original.run("derived/occurrence")
    left = occurrences.filter(pc.invert(pc.is_in(occurrences["sentence"], gone)))
    unusable = original.run("recovery/unusable_terms")["name"]
    by_form = {form: mentions.summed(left, form) for form in mentions.FORMS}
    stated = original.run("derived/statement")
    stated = stated.filter(
        pc.invert(pc.or_(stated["rejected"], pc.is_in(stated["sentence"], gone)))
    )
    copy.add_edges("Term", "STATEMENT", "Term", stated)
    general = seeds.general_mentions(original, left, stated)
    mentions.store(copy, by_form | {"general": general}, unusable)
