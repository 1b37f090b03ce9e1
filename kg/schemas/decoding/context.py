"""How well a reading suits its neighbours, its table, its comment and its type."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import sparse

from kg.base.arrays import Floats, Ints, distinct, lookup, totals
from kg.base.names import Name
from kg.lexicon import vectors
from kg.lexicon.words import vocabulary
from kg.lexicon.words.lattice import Lattice, Links, Posterior
from kg.lexicon.words.vocabulary import Vocabulary
from kg.schemas.decoding import clues
from kg.schemas.decoding.habits import Elsewhere, Habits

# Log odds for a word: in the comment; suiting the type; per unit of cosine with its table's words.
DESCRIBED, TYPED, TOPIC = 5.0, 1.5, 4.0
# Log odds against: a change of language; a word twice over; a function word that ends a name,
# or a suffix that opens one.
SWITCH, REPEAT, DANGLING = 0.5, 4.0, 3.0
# How many of a table's tokens weigh as much as the schema's words, and as its mix of languages.
SCHEMA_WORDS, SCHEMA_LANGUAGES = 100.0, 10.0
TABLE_NAME = 3.0  # a word of the table's own name counts as this many of its columns'
# The weight and the smoothing of word pairs: in the lexicons' compounds, and in the schema's names.
COMPOUNDS, COMPOUNDS_SMOOTHING = 0.3, 20.0
PAIRS, PAIRS_SMOOTHING = 0.4, 3.0


class Context:
    """Scores on top of the schema's habits. `arc` is the chunk's arc behind each of the lattice."""

    def __init__(
        self,
        names: Sequence[Name],
        words: Vocabulary,
        habits: Habits,
        arc: Ints,
        lattice: Lattice,
        links: Links,
        described: clues.Mentioned,
    ) -> None:
        self._habits, self._arc, self._links = habits, arc, links
        name, word, chunk = lattice.text, habits.arcs.reading.word[arc], habits.arcs.chunk[arc]
        self._table = np.array([each.table for each in names])[name]
        self._weight = np.where(self._table == name, TABLE_NAME, 1)
        self._known, self._language = habits.known[arc], habits.language[arc]
        self._in_table = Elsewhere(self._table * len(words) + words.singular[word], chunk)

        def among(mentioned: clues.Mentioned) -> Floats:
            keys = mentioned.name * len(words) + mentioned.word
            return np.isin(name * len(words) + word, keys).astype(float)

        self._described = among(described)
        self._typed = among(clues.typical_words(names, words)) * lattice.is_last
        self._dangling = words.where("kind", "function")[word] & lattice.is_last
        self._dangling |= np.asarray(words.table["suffix"].fill_null(False))[word] & (
            lattice.start == 0
        )

        used, row, _ = distinct(word)
        texts = words.table["english"].take(used).to_pylist()
        self._vectors = vectors.embed(texts) * words.where("kind", "word", "name")[used, None]
        self._table_words, self._table_word, _ = distinct(self._table * len(used) + row)

        first, second = links.before, links.after
        pair = word[first] * len(words) + word[second]
        _, spelt_pair, _ = distinct(chunk[first] * (chunk.max() + 1) + chunk[second])
        self._same_pair = Elsewhere(pair, spelt_pair)
        self._same_first = Elsewhere(word[first], spelt_pair)
        self._general_count, self._general_total = _general_pairs(word[first], word[second])
        self._switch = (
            (self._language[first] != self._language[second])
            & self._known[first]
            & self._known[second]
        )
        meaning = np.unique(texts, return_inverse=True)[1][row]
        self._repeat = (meaning[first] == meaning[second]) & self._known[first]

    def scores(self, posterior: Posterior) -> tuple[Floats, Floats]:
        """Of each arc and of each link, given what the rest of the schema is believed to say."""
        habits, table, used = self._habits, self._table, posterior.arcs * self._known
        share = habits.language_share[self._arc]
        chance = habits.word[self._arc] * share
        size = totals(table, used)[table]
        same_language = totals(table * 2 + self._language, used)[table * 2 + self._language]
        language = (SCHEMA_LANGUAGES + same_language / share) / (SCHEMA_LANGUAGES + size)
        mentions = self._in_table(used * self._weight) * habits.number[self._arc]
        lift = (SCHEMA_WORDS * language + mentions / chance) / (SCHEMA_WORDS + size)
        arcs = (np.log(lift) + TOPIC * self._topic(used)) * self._known
        arcs += DESCRIBED * self._described + TYPED * self._typed
        arcs -= DANGLING * self._dangling

        first, second = self._links.before, self._links.after
        seen = np.minimum(posterior.links, 1) * habits.counted[self._arc][first]
        follows = COMPOUNDS * self._general_count / (self._general_total + COMPOUNDS_SMOOTHING)
        follows += PAIRS * self._same_pair(seen) / (self._same_first(seen) + PAIRS_SMOOTHING)
        links = np.log1p(follows * self._known[second] / (chance * lift)[second])
        links -= SWITCH * self._switch + REPEAT * self._repeat
        return arcs, links

    def _topic(self, used: Floats) -> Floats:
        """The cosine between each word and the other words of its table."""
        table, word = np.divmod(self._table_words, len(self._vectors))
        weight = np.minimum(totals(self._table_word, used), 1).astype(np.float32)
        by_table = sparse.csr_array((weight, (table, word)))
        topics = by_table @ self._vectors
        dot = vectors.paired(topics, table, self._vectors, word)
        length = np.sqrt(
            np.maximum(np.vecdot(topics, topics)[table] - 2 * weight * dot + weight**2, 1)
        )
        cosine: Floats = (dot - weight * np.vecdot(self._vectors, self._vectors)[word]) / length
        return cosine[self._table_word]


def _general_pairs(first: Ints, second: Ints) -> tuple[Floats, Floats]:
    """How often the lexicons' compounds have each pair, and its first word before anything."""
    keys, counts, before_any = _compounds()
    return lookup(keys, counts, (first << 24) + second), before_any[
        np.minimum(first, len(before_any) - 1)
    ]


@cache
def _compounds() -> tuple[Ints, Floats, Floats]:
    pairs = vocabulary.word_pairs()
    left, right, count = (pairs[field].to_numpy() for field in ("first", "second", "count"))
    keys, at, _ = distinct((left << 24) + right)
    return keys, totals(at, count), totals(left, count, left.max() + 2)
