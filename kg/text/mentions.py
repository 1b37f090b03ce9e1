"""Terms, their occurrences in patterns, and the mentions that sum those up."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from kg.graph.catalog import TEXT, Catalog
from kg.graph.session import Session, extended
from kg.loaders.files import MAX_NAME_LENGTH
from kg.relations.pairs import turned
from kg.senses.lexicon import having
from kg.text import derived, senses, weights
from kg.text.analysis import DENIED, HEDGED, Link
from kg.text.naming import Names
from kg.text.proximity import other_spellings

log = logging.getLogger(__name__)

ONE_SENTENCE = 0.8  # the most that one sentence proves, since the parser errs too
HEDGE = 0.7  # what is left of that under "may"
# A phrase that the same characters follow in so many different sentences is part of a form letter.
BOILERPLATE, SEQUEL = 20, 50
SEQUELS = ["first_sequel", "second_sequel"]
SPANS = ("first_start", "first_stop", "second_start", "second_stop")
OCCURRENCE = pa.schema(
    [(field, pa.string()) for field in ("a", "b", "sentence", "pattern", "surface", "polarity")]
    + [(field, pa.int64()) for field in SPANS]
    + [("weight", pa.float64())]
    + [(field, pa.int64()) for field in SEQUELS]
)


class Reading:
    """The stored sentences, with their phrases turned into terms."""

    def __init__(self, session: Session) -> None:
        self.frequency: Counter[str] = Counter()
        self.spellings: defaultdict[str, set[str]] = defaultdict(set)
        self._sequels: Counter[int] = Counter()
        self.sentences = session.run("text/sentences")
        defined: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for row in session.run("text/abbreviations").to_pylist():
            defined[row["document"]].update(json.loads(row["analysis"])[2])
        self._names = Names(session, defined)

    def __len__(self) -> int:
        return len(self.sentences)

    def occurrences(self) -> pa.Table:
        batches = []
        for sentences in self.sentences.to_batches(10_000):
            rows = zip(*sentences.to_pydict().values(), strict=True)
            found = [occurrence for row in rows for occurrence in self._read(*row)]
            columns = list(zip(*found, strict=True)) or [()] * len(OCCURRENCE)
            batches.append(pa.record_batch(columns, schema=OCCURRENCE))
        table = pa.Table.from_batches(batches, OCCURRENCE)
        stock = pa.array(
            [s for s, n in self._sequels.items() if s and n >= BOILERPLATE], pa.int64()
        )
        boilerplate = pc.or_(*(pc.is_in(table[sequel], stock) for sequel in SEQUELS))
        return table.filter(pc.invert(boilerplate)).drop_columns(SEQUELS)

    def merge(self, leaders: Mapping[str, str]) -> None:
        for name, leader in leaders.items():
            self.frequency[leader] += self.frequency[name]
            self.spellings[leader] |= {name, *self.spellings[name]}

    def _read(self, key: str, text: str, analysis: str, document: str) -> Iterator[tuple[Any, ...]]:
        phrases, links, _ = json.loads(analysis)
        terms, sequels = [], []
        for start, stop, name in phrases:
            written = text[start:stop]
            terms.append(term := self._names.of(name, written, document)[:MAX_NAME_LENGTH])
            sequels.append(hash(text[start : stop + SEQUEL]) if stop + SEQUEL <= len(text) else 0)
            if written != term:
                self.spellings[term].add(written)
        self.frequency.update(set(terms))
        self._sequels.update(sequels)
        links = [link for link in links if terms[link[0]] != terms[link[1]]]
        for (a, b, *link), weight in zip(links, _weights(links), strict=True):
            spans = (*phrases[a][:2], *phrases[b][:2])
            yield terms[a], terms[b], key, *link, *spans, weight, sequels[a], sequels[b]


def _weights(links: list[Link]) -> Iterator[float]:
    """ "A and B cause C and D" does not say which causes which, so its pairs share one claim."""
    firsts = Counter((second, pattern) for _, second, pattern, _, _ in links)
    seconds = Counter((first, pattern) for first, _, pattern, _, _ in links)
    for first, second, pattern, _, polarity in links:
        crowd = min(firsts[second, pattern], seconds[first, pattern])
        yield ONE_SENTENCE * (HEDGE if polarity == HEDGED else 1) / crowd


def build(catalog: Catalog) -> None:
    log.info("Collecting terms and mentions")
    session = catalog.session
    reading = Reading(session)
    occurrences = reading.occurrences()
    names = _names(occurrences)
    occurrences, meant = senses.tagged(occurrences, names, reading.sentences)
    meant = extended(meant, name=pa.array(names, pa.string()))
    if catalog.joins_synonyms:
        known = extended(meant, frequency=[reading.frequency[name] for name in names])
        leaders = senses.synonyms(known, {*session.run("text/loaded_terms")["name"].to_pylist()})
        reading.merge(leaders)
        occurrences = senses.renamed(occurrences, leaders)
        names = _names(occurrences)
        meant = having(meant, "name", names)
    frequencies = [reading.frequency[name] for name in names]
    terms = extended(
        meant.select(["name", "synset", "probability"]),
        frequency=frequencies,
        weight=weights.of(names, frequencies, len(reading)),
        spellings=other_spellings(names, reading.spellings),
    )
    derived.set_terms(session, terms)
    derived.set_edges(session, "OCCURRENCE", occurrences)
    stop_words = session.run("text/stop_words")["name"]
    for form in ("path", "surface"):
        store(session, summed(occurrences, form), form, stop_words)


def _names(occurrences: pa.Table) -> list[str]:
    ends = pa.chunked_array(occurrences["a"].chunks + occurrences["b"].chunks, pa.string())
    return list(pc.unique(ends).sort().to_pylist())


def summed(occurrences: pa.Table, form: str) -> pa.Table:
    """A row for each a, b and pattern. Sentences are independent witnesses; denials are none."""
    rows, patterns = occurrences.select(["a", "b", *senses.MEANINGS]), occurrences["pattern"]
    if form == "surface":  # its slots are in the sentence's order
        rows = turned(rows, pc.greater(occurrences["first_start"], occurrences["second_start"]))
        patterns = occurrences["surface"]
    rows = extended(rows, pattern=patterns, doubt=pc.ln(pc.subtract(1.0, occurrences["weight"])))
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


def store(session: Session, mentions: pa.Table, form: str, stop_words: pa.ChunkedArray) -> None:
    excluded = exclusions(mentions["a"], mentions["b"], stop_words)
    edges = extended(mentions, form=form, excluded=excluded, first=mentions["a"], origin=TEXT)
    derived.set_edges(session, "MENTION", edges, forms=[form])


def exclusions(a: pa.ChunkedArray, b: pa.ChunkedArray, stop_words: pa.ChunkedArray) -> pa.Array:
    stopped = pc.or_(pc.is_in(a, stop_words), pc.is_in(b, stop_words))
    return pc.if_else(stopped, "stop word", pa.scalar(None, pa.string()))
