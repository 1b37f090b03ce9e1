"""Every word that a name may hold, with how likely it is there before anything else is known."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Bools, Floats, Ints
from kg.base.cache import cached
from kg.graph.catalog import digest
from kg.lexicon.words import domain, english, japanese, lists, romaji

log = logging.getLogger(__name__)

BUILD = 7  # raise this when the code that builds the vocabulary changes
FIELDS = pa.schema(
    {
        "language": pa.string(),
        "text": pa.string(),  # as a dictionary entry shows it
        "spelling": pa.string(),  # in Latin letters: the text, or the key of its reading
        "short": pa.string(),  # Japanese: that key without long vowels
        "voiced": pa.string(),  # Japanese: `short` after rendaku, if that differs
        "forms": pa.list_(pa.string()),  # Japanese: in kanji and kana
        "lemmas": pa.list_(pa.string()),  # English ones end in :n, :v, :a or :r
        "english": pa.string(),
        "japanese": pa.string(),  # English: how one schema's own comments translate it
        "gloss": pa.string(),
        "kind": pa.string(),  # word, function, name, acronym, number, prefix or unknown
        "frequency": pa.float64(),
        "nominal": pa.float64(),  # the share of its uses as a noun or an adjective
        "person": pa.bool_(),  # English: as a noun, it is first of all someone
        "affinity": pa.float64(),
        "listed": pa.int64(),
        "suffix": pa.bool_(),
        "singular": pa.int64(),  # of an English plural: the row of its singular
    }
)
# A word's log prior is linear in these; the weights are fitted on the development schemas.
PRIOR = {
    "en": {"frequency": 0.68, "affinity": 0.25, "nominal": 1.5, "listed": 0.9, "plural": -1.0},
    "ja": {"frequency": 0.45, "affinity": 0.7, "nominal": 2.5, "listed": 2.0, "kana": -2.5},
}
KIND_PRIOR = {"function": -0.3, "name": -0.5, "acronym": -3.0}
CORE_PRIOR, SPECIAL_PRIOR, SEEN_PRIOR = 2.5, -0.8, -7.0


class Vocabulary:
    def __init__(self, table: pa.Table, prior: Floats) -> None:
        self.table = table
        self.prior = prior  # log P(word | its language)
        self._coded: dict[str, pa.DictionaryArray] = {}

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def is_japanese(self) -> Bools:
        return self.where("language", "ja")

    @cached_property
    def singular(self) -> Ints:
        """The row of each plural's singular, and every other word's own."""
        rows = self.table["singular"].fill_null(-1).to_numpy()
        return np.where(rows < 0, np.arange(len(self)), rows)

    @cached_property
    def is_person(self) -> Bools:
        return np.asarray(self.table["person"].fill_null(False))

    @cached_property
    def verbal(self) -> Floats:
        """The share of each English word's uses that are not as a noun or an adjective."""
        nominal = self.table["nominal"].fill_null(1).to_numpy()
        is_english = self.where("kind", "word") & ~self.is_japanese
        share: Floats = np.where(is_english, 1 - nominal, 0)
        return share

    def where(self, field: str, *values: str) -> Bools:
        if field not in self._coded:
            self._coded[field] = self.table[field].combine_chunks().dictionary_encode()
        coded = self._coded[field]
        wanted = np.asarray(pc.is_in(coded.dictionary, pa.array(values)))
        return np.asarray(wanted.take(coded.indices.to_numpy()))

    def find(self, texts: Sequence[str] | pa.Array) -> Ints:
        """The likeliest word with each text, or -1."""
        wanted = pa.array(texts, pa.string())
        having = np.flatnonzero(np.asarray(pc.is_in(self.table["text"], wanted)))
        having = having[np.argsort(-self.prior[having], kind="stable")]
        at = pc.index_in(wanted, self.table["text"].take(having).combine_chunks())
        rows: Ints = np.append(having, -1)[at.fill_null(-1).to_numpy()]
        return rows

    def favouring(self, rows: Ints) -> Vocabulary:
        """With these words at least as likely as one that a schema has used before."""
        prior = self.prior.copy()
        prior[rows] = np.logaddexp(prior[rows], SEEN_PRIOR)
        return Vocabulary(self.table, prior)

    def extended(self, rows: Sequence[Mapping[str, Any]], prior: Floats | float) -> Vocabulary:
        table = pa.concat_tables([self.table, with_keys(pa.Table.from_pylist(list(rows), FIELDS))])
        return Vocabulary(table, np.append(self.prior, np.broadcast_to(prior, len(rows))))


def weighted(table: pa.Table) -> Vocabulary:
    words = Vocabulary(table, np.zeros(len(table)))
    listed = table["listed"].to_numpy()
    features = {
        "frequency": np.log(table["frequency"].to_numpy()),
        "affinity": np.clip(table["affinity"].to_numpy(), -2, 3),
        "nominal": table["nominal"].to_numpy(),
        "listed": listed > 0,
        "plural": np.asarray(table["singular"].is_valid()),
        "kana": np.asarray(pc.match_substring_regex(table["text"], r"\p{Hiragana}|\p{Katakana}")),
    }
    adjustment = CORE_PRIOR * (listed > 1)
    special = pa.array([term.japanese for term in lists.all_terms()[len(lists.terms()) :]])
    adjustment += SPECIAL_PRIOR * np.asarray(pc.is_in(table["text"], special))
    adjustment += sum(weight * words.where("kind", kind) for kind, weight in KIND_PRIOR.items())
    for language, weights in PRIOR.items():
        rows = words.where("language", language)
        score = (adjustment + sum(weights[name] * features[name] for name in weights))[rows]
        words.prior[rows] = score - np.logaddexp.reduce(score)
    return words


@cache
def general() -> Vocabulary:
    return weighted(cached(f"words-{_version()}", _words))


@cache
def word_pairs() -> pa.Table:
    """How often one word of `general()` follows another in the lexicons' compounds."""
    return cached(f"pairs-{_version()}", _pairs)


@cache
def phrase_words() -> tuple[Ints, Ints]:
    """The words of the typical names end to end, as rows of `general()`, and each one's name."""
    phrases = lists.phrases()
    word = general().find([word for phrase in phrases for word in phrase])
    name = np.repeat(np.arange(len(phrases)), [len(phrase) for phrase in phrases])
    return word[word >= 0], name[word >= 0]


def with_keys(table: pa.Table) -> pa.Table:
    """Fill in `short` and `voiced` from the spelling of each Japanese word."""
    is_japanese = pc.equal(table["language"], "ja")
    short = romaji.shortened(pc.if_else(is_japanese, table["spelling"], None))
    voiced = romaji.voiced(short)
    keys = {"short": short, "voiced": pc.if_else(pc.equal(voiced, short), None, voiced)}
    return pa.table({name: keys.get(name, table[name]) for name in FIELDS.names}, FIELDS)


def _version() -> str:
    return digest(BUILD, *map(lists.text, ("terms", "more_terms", "abbreviations")))


def _words() -> pa.Table:
    log.info("Building the English and Japanese vocabulary (once for this user)")
    rows = list(english.words())
    affinities = domain.affinity([row["text"] for row in rows]).tolist()
    number = {row["text"]: at for at, row in enumerate(rows)}
    for row, affinity in zip(rows, affinities, strict=True):
        nouns = [
            each[:-2] for each in row["lemmas"] if each[-1] == "n" and each[:-2] != row["text"]
        ]
        plural = nouns and row["text"].endswith("s") and len(row["text"]) > 3
        row |= {"affinity": affinity, "singular": number.get(nouns[0]) if plural else None}
    return with_keys(pa.Table.from_pylist(rows + japanese.words(), FIELDS))


def _pairs() -> pa.Table:
    words = general()
    glosses = pc.list_flatten(pc.split_pattern(words.table["gloss"], "; ")).unique().to_pylist()
    known = [meaning for term in lists.terms() for meaning in term.english]
    counts = Counter(
        pair
        for phrase in [*english.collocations(), *glosses, *known * 3]
        if 2 <= len(parts := phrase.lower().split()) <= 4
        for pair in pairwise(parts)
    )
    counts.update(english.gloss_pairs())
    first, second = (words.find([pair[side] for pair in counts]) for side in (0, 1))
    table = pa.table({"first": first, "second": second, "count": list(counts.values())})
    return table.filter((first >= 0) & (second >= 0))
