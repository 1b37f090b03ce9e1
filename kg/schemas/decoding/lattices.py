"""Every way to read each name of a schema, and how probable each is.

Distinct chunks are read alone first, which learns the schema's habits and prunes their arcs.
Whole names are then read with their neighbours, their table, their comment and their type.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kg.base.arrays import Bools, Floats, Ints, best_of_each, members, numbered, offsets_of, totals
from kg.base.names import Name
from kg.lexicon.words.lattice import Lattice, Links
from kg.lexicon.words.readings import Readings, Style
from kg.lexicon.words.vocabulary import Vocabulary
from kg.schemas.decoding import arcs as chunk_arcs
from kg.schemas.decoding import comments, evidence, language
from kg.schemas.decoding.arcs import Arcs, Built
from kg.schemas.decoding.chunks import Placed
from kg.schemas.decoding.context import Context
from kg.schemas.decoding.given import Given, InForce
from kg.schemas.decoding.habits import Habits

ROUNDS = 3
BEAM, ARCS_PER_CHUNK = 8.0, 16
# Log odds for a given meaning, and against romaji in an English schema.
GIVEN_WHOLE, GIVEN_INSIDE, STRAY = 60.0, 2.0, 30.0
# Log odds for a word that is in the name's comment, and for one that other comments give its piece.
MENTIONED, TAUGHT = 5.0, 6.0
TELLING = 4  # those odds are for this many letters, so that cutting a word up gains nothing


class Schema(NamedTuple):
    """Names that are ready to be read."""

    names: Sequence[Name]
    placed: list[list[Placed]]  # the chunks of each
    mentions: comments.Mentions
    entities: list[list[str]]  # the words of each table's name, as far as they are known
    language: str  # as the user gave it, or empty


class Lattices:
    """There must be at least one chunk. Arrays have an item for each arc of each name."""

    def __init__(self, schema: Schema, words: Vocabulary, given: Sequence[Given]) -> None:
        names, placed = schema.names, schema.placed
        chunks = list(dict.fromkeys(each.chunk for name in placed for each in name))
        chunk = numbered(each.chunk for name in placed for each in name)
        meanings = list(dict.fromkeys((each.token, each.meaning) for each in given if each.meaning))
        mentioned = np.unique(schema.mentions.word)
        built = chunk_arcs.build(chunks, names, placed, words, mentioned, meanings, schema.entities)
        self.built, words = built, built.words

        # Lay each name's chunks end to end, and copy their arcs in.
        size, first = np.array([len(each.word) for each in chunks]), offsets_of(map(len, placed))
        owner = np.repeat(np.arange(len(names)), np.diff(first))
        weight = np.sqrt(np.bincount(chunk))  # a repeated chunk says more, but not by much
        name, word = schema.mentions.of_names()
        pair, place = members(first, name)
        alone = _Alone(built, size, weight, _Said(chunk[place], word[pair]))
        self.language, habits = alone.learn(schema.language, schema.mentions.texts)
        ends = offsets_of(size[chunk])
        shift, lengths = ends[:-1] - ends[first[owner]], np.diff(ends[first])
        place, arc = members(offsets_of(np.bincount(habits.arcs.chunk)), chunk)
        entry, kept = _applying(given, built, names, owner[place], habits.arcs.reading.take(arc))
        self.place, self.entry, arc = place[kept], entry[kept], arc[kept]
        self.arcs = arcs = habits.arcs.take(arc)
        text, shift = owner[self.place], shift[self.place]
        self.lattice = Lattice(lengths, text, shift + arcs.start, shift + arcs.stop)
        links = Links(self.lattice)

        context = Context(names, placed, built, habits, arc, self.place, links)
        is_whole = (arcs.whole > 0) | (arcs.stop - arcs.start == size[arcs.chunk])
        bonus = np.where(self.entry < 0, 0, np.where(is_whole, GIVEN_WHOLE, GIVEN_INSIDE))
        is_commented, is_mentioned = _Said(name, word).of(text, arcs.reading.word)
        bonus += MENTIONED * is_mentioned * _letters(arcs)
        self.posterior = links.posterior(habits.score[arc] + bonus, np.zeros(len(links.before)))
        for _ in range(ROUNDS):
            used = self.posterior.arcs
            habits.learn(totals(arc, used, len(habits.score)) / weight[habits.arcs.chunk])
            taught = comments.agreement(arcs.reading, is_commented, is_mentioned, used)
            of_arcs, of_links = map(evidence.weighed, context.evidence(self.posterior))
            score = habits.score[arc] + bonus + TAUGHT * taught * _letters(arcs)
            self.posterior = links.posterior(score + of_arcs, of_links)


class _Said(NamedTuple):
    """Pairs of a name or a chunk, and a word in its comment."""

    owner: Ints
    word: Ints

    def of(self, owner: Ints, word: Ints) -> tuple[Bools, Bools]:
        """Whether each owner has a comment, and whether that has the word."""
        pairs = (self.owner << 32) + self.word
        return np.isin(owner, self.owner), np.isin((owner << 32) + word, pairs)


class _Alone(NamedTuple):
    """The distinct chunks, each by itself."""

    built: Built
    size: Ints
    weight: Floats
    said: _Said

    def learn(self, spoken: str, texts: Sequence[str]) -> tuple[str, Habits]:
        """The schema's language and habits, over the arcs that stay plausible."""
        built, arcs, is_certain = self.built, self.built.arcs, bool(spoken)
        odds = evidence.weighed(evidence.of_arcs(built))
        for beam, keep in ((2 * BEAM, 8 * ARCS_PER_CHUNK), (BEAM, ARCS_PER_CHUNK)):
            lattice = Lattice(self.size, arcs.chunk, arcs.start, arcs.stop)
            habits = Habits(arcs, built.words, odds)
            is_commented, is_mentioned = self.said.of(arcs.chunk, arcs.reading.word)
            bonus = MENTIONED * is_mentioned * _letters(arcs)
            for _ in range(2):
                used = np.exp(lattice.through(habits.score + bonus)) * self.weight[arcs.chunk]
                habits.learn(used)
            taught = comments.agreement(arcs.reading, is_commented, is_mentioned, used)
            score = habits.score + bonus + TAUGHT * taught * _letters(arcs)
            if arcs is built.arcs:
                spoken = spoken or language.of_schema(arcs, built, used, texts)
                if spoken == language.ENGLISH:
                    stray = language.stray_romaji(arcs, built, is_certain)
                    odds, score, used = odds - STRAY * stray, score - STRAY * stray, used * ~stray
            # A pin may apply to only some columns, so the others must keep a path without it.
            is_given = arcs.reading.style == Style.GIVEN
            lag = lattice.through(np.where(is_given, -1e4, score), np.maximum)
            kept = (lag > -beam) & _among_best(arcs.chunk, lag, keep + self.size[arcs.chunk] // 2)
            # A given reading replaces the others of its piece, so to prune it would break paths.
            if is_given.any():
                kept |= is_given | (lattice.through(score, np.maximum) > -1e-6)
            arcs, used, odds = arcs.take(np.flatnonzero(kept)), used[kept], odds[kept]
        habits = Habits(arcs, built.words, odds)
        habits.learn(used)
        return spoken, habits


def _letters(arcs: Arcs) -> Floats:
    """How much it says that an arc's word is in a comment: a few glued letters fit by chance."""
    return np.maximum((arcs.stop - arcs.start) / TELLING, arcs.whole)


def _applying(
    given: Sequence[Given], built: Built, names: Sequence[Name], name: Ints, reading: Readings
) -> tuple[Ints, Bools]:
    """For each arc of each name: the given meaning that it stands for, and whether it may stay."""
    in_force = InForce(given, names, worded=True)
    entry = np.full(len(name), -1)
    concerned = np.array([piece in in_force.by_token for piece in built.pieces])
    for arc in np.flatnonzero(concerned[reading.piece]).tolist():
        entry[arc] = in_force(built.pieces[reading.piece[arc]], name[arc])
    word = np.array([*(built.given.get((each.token, each.meaning), -1) for each in given), -1])
    is_given = reading.style == Style.GIVEN
    return entry, np.where(entry < 0, ~is_given, is_given & (reading.word == word[entry]))


def _among_best(groups: Ints, scores: Floats, keep: Ints) -> Bools:
    """Whether each score reaches its group's `keep`th; arcs of one path tie, and stay together."""
    best = best_of_each(groups, scores, keep)
    least = np.zeros(groups.max() + 1)
    least[groups[best]] = scores[best]
    return scores >= least[groups] - 1e-6
