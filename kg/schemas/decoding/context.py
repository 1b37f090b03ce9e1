"""How well a reading suits its place in the name, its neighbours, its table and its type."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.base.arrays import Floats, Ints, distinct, lookup, numbered, totals
from kg.base.names import Name
from kg.lexicon import vectors
from kg.lexicon.words import lists, vocabulary
from kg.lexicon.words.lattice import Links, Posterior
from kg.lexicon.words.readings import Style
from kg.lexicon.words.vocabulary import Vocabulary
from kg.schemas.decoding import clues
from kg.schemas.decoding.arcs import Built
from kg.schemas.decoding.chunks import Placed
from kg.schemas.decoding.evidence import Evidence
from kg.schemas.decoding.habits import Elsewhere, Habits

# How many of a table's tokens weigh as much as the schema's words, and as its mix of languages.
SCHEMA_WORDS, SCHEMA_LANGUAGES = 100.0, 10.0
TABLE_NAME = 3.0  # a word of the table's own name counts as this many of its columns'
# The weight and the smoothing of word pairs: in the lexicons' compounds, in typical names, and in
# the schema's own.
COMPOUNDS, COMPOUNDS_SMOOTHING = 0.3, 20.0
TYPICAL, TYPICAL_SMOOTHING = 0.6, 5.0
PAIRS, PAIRS_SMOOTHING = 0.4, 3.0
USUAL = 1.0  # the log odds from which a word usually ends a name


class Context:
    """Evidence on top of the schema's habits.

    For each arc of the lattice, `arc` is the chunk's arc behind it and `place` counts its chunk
    through all names.
    """

    def __init__(
        self,
        names: Sequence[Name],
        placed: Sequence[Sequence[Placed]],
        built: Built,
        habits: Habits,
        arc: Ints,
        place: Ints,
        links: Links,
    ) -> None:
        self._habits, self._arc, self._links = habits, arc, links
        words, lattice = built.words, links.lattice
        name, word, chunk = lattice.text, habits.arcs.reading.word[arc], habits.arcs.chunk[arc]
        self._table = np.array([each.table for each in names])[name]
        self._weight = np.where(self._table == name, TABLE_NAME, 1)
        self._known, self._language = habits.known[arc], habits.language[arc]
        self._in_table = Elsewhere(self._table * len(words) + words.singular[word], chunk)

        family_of = _family(words)
        family = family_of[word]
        self._kin = kin = np.flatnonzero(family >= 0)
        frames = _frames(names, placed)
        frame, has_siblings = frames[place[kin]], (np.bincount(frames) > 1)[frames][place]
        self._in_family = Elsewhere(frame * len(lists.families()) + family[kin], chunk[kin])
        self._same_in_table = distinct(self._table[kin] * len(habits.score) + arc[kin])[1]

        used, row, _ = distinct(word)
        texts = words.table["english"].take(used).to_pylist()
        self._vectors = vectors.embed(texts) * words.where("kind", "word", "name")[used, None]
        self._table_words, self._table_word, _ = distinct(self._table * len(used) + row)

        typed = clues.typical_words(names, words)
        suits_type = np.isin(name * len(words) + word, typed.name * len(words) + typed.word)
        counting = next(texts for _, kind, texts in clues.TYPES if kind == clues.NUMBER)
        says_number = np.isin(words.singular[word], words.find(counting))
        is_first, is_last = lattice.start == 0, lattice.is_last
        heads = _as_head(len(words))[words.singular[word]]
        is_function = words.where("kind", "function")[word]
        is_flag = np.array([clues.value_kind(each.type) == clues.FLAG for each in names])
        is_calendar = np.isin(family, family_of[words.find(["monday", "january"])])
        is_short = habits.arcs.reading.style[arc] != Style.SPELT_OUT
        # A word that usually ends a name seldom opens one in letters that spell a function word.
        piece = habits.arcs.reading.piece[arc]
        is_trailing = np.isin(piece, piece[is_function & ~is_short]) & is_short & (heads > USUAL)
        is_trailing |= np.asarray(words.table["suffix"].fill_null(False))[word]
        self._of_arcs: Evidence = [
            ("short for a month or a weekday", is_calendar & is_short),
            ("suits the type", suits_type & is_last),
            ("a flag opens with a number", is_flag[name] & says_number & is_short & is_first),
            ("function word at the end", is_function & is_last),
            ("suffix at the start", is_trailing & is_first & ~is_last),
            ("usual last word at the end", heads * (is_last & ~is_first)),
            ("usual last word at the start", heads * (is_first & ~is_last)),
        ]

        first, second = links.before, links.after
        keys, pair, _ = distinct(row[first] * len(used) + row[second])
        left, right = np.divmod(keys, len(used))
        _, spelt_pair, _ = distinct(chunk[first] * (chunk.max() + 1) + chunk[second])
        self._same_pair = Elsewhere(pair, spelt_pair)
        self._same_first = Elsewhere(word[first], spelt_pair)
        compound, after_any = _compounds().of(used[left], used[right])
        typical, in_any = _typical().of(used[left], words.singular[used[right]])
        self._follows = (
            COMPOUNDS * compound / (after_any + COMPOUNDS_SMOOTHING)
            + TYPICAL * typical / (in_any + TYPICAL_SMOOTHING)
        )[pair]
        both = self._known[first] & self._known[second]
        meaning = np.unique(texts, return_inverse=True)[1]
        is_repeat = (meaning[left] == meaning[right])[pair]
        cosine = vectors.paired(self._vectors, left, self._vectors, right)[pair]
        is_of = (used[right] == words.find(["of"])[0])[pair]
        is_participle = np.array([len(text) > 4 and text.endswith("ed") for text in texts])
        is_number = words.where("kind", "number")[word]
        is_date = (is_calendar[first] & is_number[second]) | (
            is_number[first] & is_calendar[second]
        )
        is_act = (words.verbal[word] * (is_first & has_siblings))[first]
        self._of_links: Evidence = [
            ("one of several verbs before a person", is_act * words.is_person[word[second]]),
            ("function word after a participle", is_participle[row[first]] & is_function[second]),
            ("month beside a number", is_date),
            ("change of language", (self._language[first] != self._language[second]) & both),
            ("word twice over", is_repeat & both),
            ("pair in a typical name", (typical > 0)[pair]),
            ("related neighbours", cosine * ~is_repeat),
            ("suffix at the start, before of", (is_trailing & is_first)[first] & is_of),
        ]

    def evidence(self, posterior: Posterior) -> tuple[Evidence, Evidence]:
        """Of each arc and of each link, given what the rest of the schema is believed to say."""
        habits, table, used = self._habits, self._table, posterior.arcs * self._known
        share = habits.language_share[self._arc]
        chance = habits.word[self._arc] * share
        size = totals(table, used)[table]
        same_language = totals(table * 2 + self._language, used)[table * 2 + self._language]
        language = (SCHEMA_LANGUAGES + same_language / share) / (SCHEMA_LANGUAGES + size)
        mentions = self._in_table(used * self._weight) * habits.number[self._arc]
        lift = (SCHEMA_WORDS * language + mentions / chance) / (SCHEMA_WORDS + size)
        of_arcs = [
            ("used in the table", np.log(lift) * self._known),
            ("related to the table", self._topic(used) * self._known),
            ("in a family", self._family_support(used)),
        ]

        first, second = self._links.before, self._links.after
        seen = np.minimum(posterior.links, 1) * habits.counted[self._arc][first]
        own = PAIRS * self._same_pair(seen) / (self._same_first(seen) + PAIRS_SMOOTHING)
        follows = np.log1p((self._follows + own) * self._known[second] / (chance * lift)[second])
        return [*self._of_arcs, *of_arcs], [*self._of_links, ("follows", follows)]

    def _family_support(self, used: Floats) -> Floats:
        """How surely a word of its family takes a word's place in another name of the table."""
        most, support = np.zeros(len(self._kin)), np.zeros(len(used))
        np.maximum.at(most, self._same_in_table, self._in_family(used[self._kin]))
        support[self._kin] = np.sqrt(np.minimum(most[self._same_in_table], 1))
        return support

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


def _frames(names: Sequence[Name], placed: Sequence[Sequence[Placed]]) -> Ints:
    """A number for each chunk, shared where two names of a table differ only there."""
    spelt = [tuple(each.chunk.word for each in name) for name in placed]
    return numbered(
        (name.table, words[:at], words[at + 1 :])
        for name, words in zip(names, spelt, strict=True)
        for at in range(len(words))
    )


def _family(words: Vocabulary) -> Ints:
    """Each word's family, or -1."""
    number = {word: at for at, members in enumerate(lists.families()) for word in members}
    rows, family = words.find(list(number)), np.full(len(words), -1)
    family[rows[rows >= 0]] = np.array(list(number.values()))[rows >= 0]
    return family


def _as_head(size: int) -> Floats:
    """The log odds that each word ends a typical name, against opening one."""
    word, name = vocabulary.phrase_words()
    opens, ends = np.diff(name, prepend=-1) > 0, np.diff(name, append=len(name)) > 0
    return np.log((totals(word, ends * 1.0, size) + 2) / (totals(word, opens * 1.0, size) + 2))


class _Pairs(NamedTuple):
    keys: Ints
    counts: Floats
    before_any: Floats

    @classmethod
    def counted(cls, first: Ints, second: Ints, count: Floats) -> _Pairs:
        keys, at, _ = distinct((first << 24) + second)
        return cls(keys, totals(at, count), totals(first, count, int(first.max()) + 2))

    def of(self, first: Ints, second: Ints) -> tuple[Floats, Floats]:
        """How often each pair occurs, and its first word before anything."""
        before_any = self.before_any[np.minimum(first, len(self.before_any) - 1)]
        return lookup(self.keys, self.counts, (first << 24) + second), before_any


@cache
def _compounds() -> _Pairs:
    pairs = vocabulary.word_pairs()
    return _Pairs.counted(*(pairs[field].to_numpy() for field in ("first", "second", "count")))


@cache
def _typical() -> _Pairs:
    word, name = vocabulary.phrase_words()
    at = np.flatnonzero(np.diff(name) == 0)
    return _Pairs.counted(word[at], vocabulary.general().singular[word[at + 1]], np.ones(len(at)))
