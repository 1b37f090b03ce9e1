"""The words of each name of a schema, as a posterior over paths through its lattice.

Distinct chunks are decoded alone first, which learns the schema's habits and prunes their arcs.
Whole names are then decoded with their neighbours, their table, their comment and their type.
Pins and glossaries are left out of a first reading, which shows where their tokens are.
"""

import logging
from collections.abc import Sequence
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from kg.base.arrays import Bools, Floats, Ints, best_of_each, distinct, members, offsets_of, totals
from kg.base.names import Name, Token
from kg.lexicon.words.lattice import Lattice, Links
from kg.lexicon.words.readings import Readings, Style
from kg.lexicon.words.vocabulary import Vocabulary
from kg.schemas.decoding import arcs as chunk_arcs
from kg.schemas.decoding import clues, prefixes
from kg.schemas.decoding.arcs import Arcs, Built
from kg.schemas.decoding.chunks import Chunk, Placed, chunks, holding
from kg.schemas.decoding.context import Context
from kg.schemas.decoding.given import Given, InForce, Span, are_tokens, held_spans
from kg.schemas.decoding.habits import Habits

log = logging.getLogger(__name__)

ROUNDS = 3
BEAM, ARCS_PER_CHUNK = 8.0, 16
READINGS, LEAST = 4, 0.03  # kept for a token
GIVEN_WHOLE, GIVEN_INSIDE = 60.0, 2.0


class Decoded(NamedTuple):
    """The tokens of each name. A token's readings are consecutive, likeliest first."""

    tokens: list[list[Token]]
    words: Vocabulary
    token: Ints  # of each reading, counting through all names
    word: Ints
    style: Ints
    given: Ints  # the index of the glossary entry or pin behind it, or -1
    probability: Floats  # that the name has this token with this reading


def decode(names: Sequence[Name], words: Vocabulary, given: Sequence[Given] = ()) -> Decoded:
    plain = _tables_first(names, words, (), [[] for _ in names])
    if not given:
        return plain
    is_word = plain.words.where("kind", "word", "function")[plain.word]
    is_word &= plain.style <= Style.LISTED
    texts = (token.word for tokens in plain.tokens for token in tokens)
    spelt_out = set(compress(texts, is_word[np.diff(plain.token, prepend=-1) > 0]))
    decoded = plain
    if worded := [each for each in given if each.meaning]:
        held = held_spans(worded, names, plain.tokens, spelt_out)
        decoded = _tables_first(names, words, given, held)
    # An entry that gives only a sense changes no reading, unless its token has to be cut out.
    if len(worded) < len(given):
        held = held_spans(given, names, plain.tokens, spelt_out)
        if not all(map(are_tokens, held, decoded.tokens, strict=False)):
            decoded = _tables_first(names, words, given, held)
    return decoded


def _tables_first(
    names: Sequence[Name], words: Vocabulary, given: Sequence[Given], held: list[list[Span]]
) -> Decoded:
    """The tables' names are decoded first, as columns may call a table by its initials."""
    rows_of_tables = [at for at, name in enumerate(names) if name.table == at]
    tables = [names[row]._replace(table=at) for at, row in enumerate(rows_of_tables)]
    alone = _decode(tables, words, given, [held[row] for row in rows_of_tables], [])
    best = alone.words.table.take(alone.word[np.diff(alone.token, prepend=-1) > 0])
    rows = iter(best.select(["text", "kind", "language"]).to_pylist())
    spoken = [
        [row for row in islice(rows, len(tokens)) if row["kind"] != "prefix"]
        for tokens in alone.tokens
    ]
    entities = [
        [row["text"] for row in name]
        for name in spoken
        if all((row["kind"], row["language"]) == ("word", "en") for row in name)
    ]
    return _decode(names, words, given, held, entities)


def _decode(
    names: Sequence[Name],
    words: Vocabulary,
    given: Sequence[Given],
    held: list[list[Span]],
    entities: list[list[str]],
) -> Decoded:
    placed = list(map(holding, _chunked(names, words), held, strict=False))
    number: dict[Chunk, int] = {}
    chunk = np.array(
        [number.setdefault(p.chunk, len(number)) for name in placed for p in name], int
    )
    if not number:
        nothing = np.empty(0, np.int64)
        return Decoded([[] for _ in names], words, nothing, nothing, nothing, nothing, np.empty(0))
    described = clues.described_words(names, words)
    meanings = list(dict.fromkeys((each.token, each.meaning) for each in given if each.meaning))
    built = chunk_arcs.build(list(number), names, placed, words, described.word, meanings, entities)
    words, size = built.words, np.array([len(each.word) for each in number])
    weight = np.sqrt(np.bincount(chunk))  # a repeated chunk says more, but not by much
    habits = _chunk_habits(built.arcs, size, weight, words)

    # Lay each name's chunks end to end, and copy their arcs in.
    first = offsets_of(map(len, placed))
    owner = np.repeat(np.arange(len(names)), np.diff(first))
    ends = offsets_of(size[chunk])
    shift, lengths = ends[:-1] - ends[first[owner]], np.diff(ends[first])
    place, arc = members(offsets_of(np.bincount(habits.arcs.chunk)), chunk)
    entry, allowed = _applying(given, built, names, owner[place], habits.arcs.reading.take(arc))
    place, arc, entry = place[allowed], arc[allowed], entry[allowed]
    arcs = habits.arcs.take(arc)
    lattice = Lattice(lengths, owner[place], shift[place] + arcs.start, shift[place] + arcs.stop)

    links = Links(lattice)
    context = Context(names, words, habits, arc, lattice, links, described)
    is_whole = (arcs.whole > 0) | (arcs.stop - arcs.start == size[arcs.chunk])
    bonus = np.where(entry < 0, 0, np.where(is_whole, GIVEN_WHOLE, GIVEN_INSIDE))
    posterior = links.posterior(habits.score[arc] + bonus, np.zeros(len(links.before)))
    for _ in range(ROUNDS):
        habits.learn(totals(arc, posterior.arcs, len(habits.score)) / weight[habits.arcs.chunk])
        arc_score, link_score = context.scores(posterior)
        posterior = links.posterior(habits.score[arc] + bonus + arc_score, link_score)

    # Cut each name where the most letters are expected to fall in a right token.
    _, span, _ = distinct(lattice.tail * (lengths.max() + 1) + lattice.stop)
    path = lattice.best_path(totals(span, posterior.arcs)[span] * (arcs.stop - arcs.start))
    tokens = _tokens(placed, lattice.text[path], place[path], arcs.take(path))
    token = np.full(span.max() + 1, -1)
    token[span[path]] = np.arange(len(path))
    token, word, style = token[span], arcs.reading.word, arcs.reading.style
    rows, probability = _likeliest(token, word, posterior.arcs)
    return Decoded(tokens, words, token[rows], word[rows], style[rows], entry[rows], probability)


def _chunked(names: Sequence[Name], words: Vocabulary) -> list[list[Placed]]:
    placed = [chunks(name.text) for name in names]
    for at in prefixes.prefixed(names, placed, words):
        chunk, start, stop = placed[at][0]
        placed[at][0] = Placed(chunk._replace(is_prefix=True), start, stop)
    return placed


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


def _tokens(placed: list[list[Placed]], name: Ints, place: Ints, path: Arcs) -> list[list[Token]]:
    flat = [each for chunks in placed for each in chunks]
    tokens: list[list[Token]] = [[] for _ in placed]
    for owner, at, start, stop in np.stack([name, place, path.start, path.stop], axis=1).tolist():
        (word, *_), left, right = flat[at]
        # Folding may change a chunk's length, so a span is kept within the chunk's own.
        end = right if stop == len(word) else min(left + stop, right)
        tokens[owner].append(Token(word[start:stop], min(left + start, right - 1), end))
    return tokens


def _likeliest(token: Ints, word: Ints, posterior: Floats) -> tuple[Ints, Floats]:
    """An arc for each likely reading of each token, and the reading's probability."""
    rows = np.flatnonzero(token >= 0)
    _, reading, _ = distinct(token[rows] * (word.max() + 1) + word[rows])
    probability = totals(reading, posterior[rows])
    rows = rows[best_of_each(reading, posterior[rows])]  # a word may have arcs in several styles
    kept = best_of_each(token[rows], probability.round(9), READINGS)
    kept = kept[(probability[kept] >= LEAST) | (np.diff(token[rows[kept]], prepend=-1) > 0)]
    return rows[kept], probability[kept]


def _chunk_habits(arcs: Arcs, size: Ints, weight: Floats, words: Vocabulary) -> Habits:
    """The habits that the chunks show on their own, over the arcs that stay plausible."""
    for beam, keep in ((2 * BEAM, 8 * ARCS_PER_CHUNK), (BEAM, ARCS_PER_CHUNK)):
        lattice, habits = Lattice(size, arcs.chunk, arcs.start, arcs.stop), Habits(arcs, words)
        for _ in range(2):
            expected = np.exp(lattice.through(habits.score)) * weight[arcs.chunk]
            habits.learn(expected)
        # A pin may apply to only some columns, so the others must keep a path without it.
        is_given = arcs.reading.style == Style.GIVEN
        lag = lattice.through(np.where(is_given, -1e4, habits.score), np.maximum)
        kept = (lag > -beam) & _among_best(arcs.chunk, lag, keep + size[arcs.chunk] // 2)
        # A given reading replaces the others of its piece, so to prune it would break their paths.
        if is_given.any():
            kept |= is_given | (lattice.through(habits.score, np.maximum) > -1e-6)
        arcs, expected = arcs.take(np.flatnonzero(kept)), expected[kept]
    habits = Habits(arcs, words)
    habits.learn(expected)
    return habits


def _among_best(groups: Ints, scores: Floats, keep: Ints) -> Bools:
    """Whether each score reaches its group's `keep`th; arcs of one path tie, and stay together."""
    best = best_of_each(groups, scores, keep)
    least = np.zeros(groups.max() + 1)
    least[groups[best]] = scores[best]
    return scores >= least[groups] - 1e-6
