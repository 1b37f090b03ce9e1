"""From stored parses to terms: where they occur in patterns, how often, and how they are spelt."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from hashlib import blake2b
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from kg.base import workers
from kg.base.tables import tuples_of
from kg.documents.parsing.analysis import HEDGED, Link
from kg.documents.terms.naming import Names
from kg.graph.session import Session
from kg.loaders.files import MAX_NAME_LENGTH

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
    + [(field, pa.binary()) for field in SEQUELS]
)
PART = 10_000  # sentences


class Counts:
    """Of all the stored sentences."""

    def __init__(self, session: Session) -> None:
        sentences = session.run("text/sentences")
        defined: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for row in session.run("text/abbreviations").to_pylist():
            defined[row["document"]].update(json.loads(row["analysis"])[2])
        self.names = Names(session, defined)
        count = partial(_count, self.names)
        found, terms, sequels, spellings = workers.over_rows(count, sentences, PART, "Counted")
        self.sentences = sentences.drop_columns("analysis")

        counts = _tally(sequels["sequel"].combine_chunks().drop_null())
        stock = counts.filter(pc.greater_equal(counts["count"], BOILERPLATE))["value"]
        boilerplate = pc.or_(*(pc.is_in(found[field], stock) for field in SEQUELS))
        self.occurrences = found.filter(pc.invert(boilerplate)).drop_columns(SEQUELS)
        # Where the phrases of form letters start, as pairs of a sentence and a character.
        in_stock = sequels.filter(pc.is_in(sequels["sequel"], stock))
        self.stock = set(tuples_of(in_stock.select(["sentence", "start"])))
        self.frequency = dict(tuples_of(_added(terms)))
        self.spellings: defaultdict[str, set[str]] = defaultdict(set)
        for term, written in tuples_of(spellings):
            self.spellings[term].add(written)

    def add_events(self, uses: Iterable[tuple[str, str, str]]) -> None:
        """Each a name, its words and its sentence. A clause names a term that no phrase may."""
        sentences = defaultdict(set)
        for name, written, sentence in uses:
            sentences[name].add(sentence)
            self.spellings[name].add(written)
        for name, own in sentences.items():
            self.frequency[name] = max(self.frequency.get(name, 0), len(own))

    def merge(self, leaders: Mapping[str, str]) -> None:
        for name, leader in leaders.items():
            self.frequency[leader] += self.frequency[name]
            self.spellings[leader] |= {name, *self.spellings[name]}


def _count(names: Names, sentences: pa.Table) -> list[pa.Table]:
    """A part's occurrences, its terms' counts, its phrases' sequels, and its terms' spellings."""
    found: list[tuple[Any, ...]] = []
    all_terms: list[str] = []
    all_sequels: list[tuple[Any, ...]] = []
    spellings = set()
    for key, text, analysis, document in tuples_of(sentences):
        phrases, links, _ = json.loads(analysis)
        terms, sequels = [], []
        for start, stop, name in phrases:
            written = text[start:stop]
            terms.append(term := names.of(name, written, document)[:MAX_NAME_LENGTH])
            sequels.append(_sequel(text, start, stop))
            all_sequels.append((key, start, sequels[-1]))
            if written != term:
                spellings.add((term, written))
        all_terms += set(terms)
        links = [link for link in links if terms[link[0]] != terms[link[1]]]
        for (a, b, *link), weight in zip(links, _weights(links), strict=True):
            spans = (*phrases[a][:2], *phrases[b][:2])
            found.append((terms[a], terms[b], key, *link, *spans, weight, sequels[a], sequels[b]))
    return [
        _table(found, OCCURRENCE),
        _tally(pa.array(all_terms, pa.string())),
        _table(
            all_sequels, pa.schema({"sentence": "string", "start": "int64", "sequel": "binary"})
        ),
        _table([*spellings], pa.schema({"term": "string", "written": "string"})),
    ]


def _sequel(text: str, start: int, stop: int) -> bytes | None:
    """A digest of a phrase with the characters that follow it, if there are enough."""
    if stop + SEQUEL > len(text):
        return None
    return blake2b(text[start : stop + SEQUEL].encode(), digest_size=8).digest()


def _weights(links: list[Link]) -> Iterator[float]:
    """ "A and B cause C and D" does not say which causes which, so its pairs share one claim."""
    firsts = [(second, pattern) for _, second, pattern, _, _ in links]
    seconds = [(first, pattern) for first, _, pattern, _, _ in links]
    for first, second, pattern, _, polarity in links:
        crowd = min(firsts.count((second, pattern)), seconds.count((first, pattern)))
        yield ONE_SENTENCE * (HEDGE if polarity == HEDGED else 1) / crowd


def _table(rows: list[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)) or [()] * len(schema), schema=schema)


def _tally(values: pa.Array) -> pa.Table:
    return pa.table(pc.value_counts(values).flatten(), names=["value", "count"])


def _added(tallies: pa.Table) -> pa.Table:
    sums = tallies.group_by("value").aggregate([("count", "sum")])
    return sums.rename_columns(["value", "count"])
