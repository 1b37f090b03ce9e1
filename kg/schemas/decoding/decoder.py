"""The words of each name of a schema, and the conventions that the names follow.

Pins and glossaries are left out of a first reading, which shows where their tokens are.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from kg.base.arrays import Floats, Ints, best_of_each, distinct, totals
from kg.base.names import Name, Token
from kg.lexicon.words.readings import Style
from kg.lexicon.words.vocabulary import Vocabulary
from kg.records import Convention
from kg.schemas.decoding import comments, conventions, language, lessons, prefixes
from kg.schemas.decoding.arcs import Arcs
from kg.schemas.decoding.chunks import Placed, chunked, holding
from kg.schemas.decoding.decoded import Decoded
from kg.schemas.decoding.given import Given, are_tokens, held_spans
from kg.schemas.decoding.lattices import Lattices, Schema
from kg.schemas.decoding.prefixes import Prefix

__all__ = ["Decoded", "decode"]

READINGS, LEAST = 4, 0.03  # kept for a token


def decode(
    names: Sequence[Name],
    words: Vocabulary,
    given: Sequence[Given] = (),
    corrections: Sequence[Convention] = (),
) -> Decoded:
    schema, prefixed = _prepared(names, words, corrections)
    decoded = _read(schema, words, ())
    if given:
        decoded = _with_given(decoded, schema, words, given)
    decoded = conventions.with_types(decoded, names, prefixed)
    decoded = lessons.taught(decoded, names, schema.mentions)
    decoded = conventions.with_agents(conventions.with_families(decoded, names), names)
    decoded = conventions.with_endings(decoded, names)
    return decoded._replace(conventions=conventions.listed(decoded.conventions, corrections))


def _prepared(
    names: Sequence[Name], words: Vocabulary, corrections: Sequence[Convention] = ()
) -> tuple[Schema, Mapping[int, Prefix]]:
    placed = chunked([name.text for name in names])
    prefixed = prefixes.find(names, placed, words, corrections)
    for at, prefix in prefixed.items():
        (chunk, start, stop), size = placed[at][0], len(prefix.letters)
        cuts = tuple(sorted({*chunk.cuts, size} - {len(chunk.word)}))
        placed[at][0] = Placed(chunk._replace(prefix=size, cuts=cuts), start, stop)
    spoken = next((each.token for each in corrections if each.kind == "language"), "")
    return Schema(names, placed, comments.mentions(names, words), [], spoken), prefixed


def _with_given(
    plain: Decoded, schema: Schema, words: Vocabulary, given: Sequence[Given]
) -> Decoded:
    spelt_out = {
        token.letters
        for name in plain.read()
        for token in name
        if token.row["kind"] in ("word", "function") and token.style <= Style.LISTED
    }
    decoded = plain
    worded = [each for each in given if each.meaning]
    for entries in [worded] if len(worded) == len(given) else [worded, given]:
        held = held_spans(entries, schema.names, plain.tokens, spelt_out)
        # An entry that gives only a sense changes no reading, unless its token has to be cut out.
        is_needed = entries is worded or not all(map(are_tokens, held, decoded.tokens, strict=True))
        if entries and is_needed:
            placed = list(map(holding, schema.placed, held, strict=True))
            decoded = _read(schema._replace(placed=placed), words, given)
    return decoded


def _read(schema: Schema, words: Vocabulary, given: Sequence[Given]) -> Decoded:
    """The tables' names are read first, as columns may call a table by its initials."""
    rows = [at for at, name in enumerate(schema.names) if name.table == at]
    tables = [schema.names[row]._replace(table=at) for at, row in enumerate(rows)]
    placed, mentions = [schema.placed[row] for row in rows], comments.mentions(tables, words)
    alone = _likeliest(
        schema._replace(names=tables, placed=placed, mentions=mentions), words, given
    )
    spoken = [[each.row for each in name if each.row["kind"] != "prefix"] for name in alone.read()]
    entities = [
        [row["text"] for row in name]
        for name in spoken
        if all((row["kind"], row["language"]) == ("word", "en") for row in name)
    ]
    return _likeliest(schema._replace(entities=entities), words, given)


def _likeliest(schema: Schema, words: Vocabulary, given: Sequence[Given]) -> Decoded:
    if not any(schema.placed):
        none = np.empty(0, np.int64)
        spoken = [Convention("language", schema.language or language.ENGLISH)]
        tokens: list[list[Token]] = [[] for _ in schema.names]
        return Decoded(tokens, words, none, none, none, none, np.empty(0), spoken)
    found = Lattices(schema, words, given)
    lattice, arcs, posterior = found.lattice, found.arcs, found.posterior.arcs
    # Cut each name where the most letters are expected to fall in a right token.
    _, span, _ = distinct(lattice.tail * (lattice.stop.max() + 1) + lattice.stop)
    path = lattice.best_path(totals(span, posterior)[span] * (arcs.stop - arcs.start))
    tokens = _tokens(schema.placed, lattice.text[path], found.place[path], arcs.take(path))
    token = np.full(span.max() + 1, -1)
    token[span[path]] = np.arange(len(path))
    token, word, style = token[span], arcs.reading.word, arcs.reading.style
    rows, probability = _readings(token, word, posterior)
    return Decoded(
        tokens,
        found.built.words,
        token[rows],
        word[rows],
        style[rows],
        found.entry[rows],
        probability,
        [Convention("language", found.language, names=len(schema.names))],
    )


def _tokens(placed: list[list[Placed]], name: Ints, place: Ints, path: Arcs) -> list[list[Token]]:
    flat = [each for chunks in placed for each in chunks]
    tokens: list[list[Token]] = [[] for _ in placed]
    for owner, at, start, stop in np.stack([name, place, path.start, path.stop], axis=1).tolist():
        (word, *_), left, right = flat[at]
        # Folding may change a chunk's length, so a span is kept within the chunk's own.
        end = right if stop == len(word) else min(left + stop, right)
        tokens[owner].append(Token(word[start:stop], min(left + start, right - 1), end))
    return tokens


def _readings(token: Ints, word: Ints, posterior: Floats) -> tuple[Ints, Floats]:
    """An arc for each likely reading of each token, and the reading's probability."""
    rows = np.flatnonzero(token >= 0)
    _, reading, _ = distinct(token[rows] * (word.max() + 1) + word[rows])
    probability = totals(reading, posterior[rows])
    rows = rows[best_of_each(reading, posterior[rows])]  # a word may have arcs in several styles
    kept = best_of_each(token[rows], probability.round(9), READINGS)
    kept = kept[(probability[kept] >= LEAST) | (np.diff(token[rows[kept]], prepend=-1) > 0)]
    return rows[kept], probability[kept]
