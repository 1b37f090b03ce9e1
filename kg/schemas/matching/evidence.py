"""A pair's own evidence. Each kind is a number for every candidate pair."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy import sparse

from kg.base.arrays import (  # fmt: skip
    Floats,
    Ints,
    best_of_each,
    blocks,
    distinct,
    incidence,
    members,
    numbered,
    totals,
)
from kg.base.names import split
from kg.lexicon import vectors
from kg.lexicon.vectors import Vectors
from kg.schemas.matching import values
from kg.schemas.matching.candidates import Pairs
from kg.schemas.matching.columns import Column
from kg.schemas.matching.profiles import Profiles
from kg.schemas.matching.sketches import inner

Evidence = dict[str, Floats]
HUB_NEIGHBOURS = 3
JAPANESE = 4.0  # the scale of evidence that few pairs have, so that the fit does not shrink it away
ALIGNED_WORDS = 16  # of a name, and twice as many of its surroundings


def own(profiles: Profiles, pairs: Pairs) -> Evidence:
    evidence = _meaning(profiles, pairs) | _spelling(profiles, pairs) | _shape(profiles, pairs)
    evidence |= values.evidence(profiles, pairs)
    source, target = pairs
    # A name that many tables share means what it means in all of them.
    namesake, copies = profiles.namesake, profiles.copies
    _, group, size = distinct(namesake[source] * len(namesake) + namesake[target])
    for kind in ("described", "source words in target"):
        evidence[f"namesakes {kind}"] = (totals(group, evidence[kind]) / size)[group]
    tables = np.full(len(copies), len(profiles.table_vectors) - profiles.source_tables)
    tables[: profiles.sources] = profiles.source_tables
    spread = np.log(copies) / np.log(tables + 2)
    evidence["one in many tables"] = np.abs(spread[source] - spread[target])
    evidence["both in many tables"] = np.minimum(copies[source] - 1, 3) * np.log(copies[target]) / 9
    # A target that is near everything says little by being near.
    nearest = best_of_each(target, evidence["whole"], HUB_NEIGHBOURS)
    hub = totals(target[nearest], evidence["whole"][nearest], len(copies)) / HUB_NEIGHBOURS
    return evidence | {"hub": hub[target]}


def equality(profiles: Profiles, pairs: Pairs) -> Ints:
    """3 for one name in any letter case, 2 but for separators, 1 but for a table's prefix, or 0."""
    names = profiles.written, profiles.plain_name, profiles.own_name
    return np.select([name[pairs.source] == name[pairs.target] for name in names], [3, 2, 1])


def _meaning(profiles: Profiles, pairs: Pairs) -> Evidence:
    source, target = pairs
    tables, table = profiles.table_vectors, profiles.table
    table_pairs, table_pair, _ = distinct(table[source] * len(tables) + table[target])
    left, right = np.divmod(table_pairs, len(tables))

    def near(each: Vectors) -> Floats:
        return vectors.paired(each, source, each, target)

    def near_tables(one: Vectors, other: Vectors) -> Floats:
        return vectors.paired(one, left, other, right)[table_pair]

    return {
        "name": near(profiles.name_vectors),
        "name described": near(profiles.described_vectors),
        "whole": near(profiles.whole_vectors),
        "namesakes whole": near(profiles.namesake_vectors),
        "described": near(profiles.static_vectors),
        "synsets": inner(profiles.synsets, profiles.synsets, *pairs),
        "hypernyms": inner(profiles.senses, profiles.senses, *pairs),
        "table": near_tables(tables, tables),
        "table described": near_tables(
            profiles.table_static_vectors, profiles.table_static_vectors
        ),
        "table name": near_tables(tables, profiles.table_name_vectors),
        "in table": vectors.paired(profiles.whole_vectors, source, tables, table[target]),
    } | _alignment(profiles.columns, pairs)


def _spelling(profiles: Profiles, pairs: Pairs) -> Evidence:
    japanese = JAPANESE * (profiles.is_japanese[pairs.source] & profiles.is_japanese[pairs.target])
    return {
        "equal": np.minimum(equality(profiles, pairs), 1.0),
        "words": inner(profiles.words.power(2), profiles.words.sign(), *pairs),
        "described words": inner(profiles.described_words, profiles.described_words, *pairs),
        "letters": inner(profiles.letters, profiles.letters, *pairs),
        "kanji": inner(profiles.kanji, profiles.kanji, *pairs) * japanese,
        "sounds": inner(profiles.sounds, profiles.sounds, *pairs) * japanese,
    }


def _shape(profiles: Profiles, pairs: Pairs) -> Evidence:
    columns, (source, target) = profiles.columns, pairs

    def compare(values: Iterable[Hashable]) -> tuple[Floats, Floats, Floats]:
        """Whether the two have the same value, different values, or only one has any."""
        number = numbered([None, *(value or None for value in values)])[1:]
        left, right = number[source], number[target]
        both = (left > 0) & (right > 0)
        return (
            (both & (left == right)) * 1.0,
            (both & (left != right)) * 1.0,
            ((left > 0) != (right > 0)) * 1.0,
        )

    held = [_value(column) for column in columns]
    unread = np.array([column.unread for column in columns])
    place = np.array([column.place for column in columns])
    primary = compare(column.is_own_key for column in columns)
    _, other_number, one_number = compare(column.numbers for column in columns)
    return {
        "same head": compare(column.head for column in columns)[0],
        "other number": other_number,
        "one number": one_number,
        "same type": compare(held)[0],
        "other type": compare(c.kind.replace("amount", "number") for c in columns)[1],
        "one time": compare(value in ("time", "date") for value in held)[2],
        "one key": compare(column.is_key for column in columns)[2],
        "both first": compare(column.place == 0 for column in columns)[0],
        "both primary": primary[0],
        "one primary": primary[2],
        "apart": np.abs(place[source] - place[target]),
        "unread": np.maximum(unread[source], unread[target]),
        "same meaning": compare(column.own_english for column in columns)[0],
        "long target": np.log1p([len(c.own_english.split()) for c in columns])[target],
    }


def _value(column: Column) -> str:
    """What a column holds, by its type or, with none, by its name."""
    if column.type:
        found = (value for value in ("time", "date", "int") if value in column.type.lower())
        return next(found, column.kind)
    found = (value for value in ("time", "date") if value in column.english.split())
    return next(found, "int" if column.head == "identifier" else "")


def _alignment(columns: list[Column], pairs: Pairs) -> Evidence:
    """How well each word of one name is met by some word of the other, or of its surroundings."""
    words = Alignment(
        [column.english.split() for column in columns],
        [list(dict.fromkeys(token.word for token in split(column.text))) for column in columns],
    )
    source, target = pairs
    return {
        "source words in name": words.met(source, target, words.names),
        "target words in name": words.met(target, source, words.names),
        "source words in target": words.met(source, target, words.surroundings),
        "target words in source": words.met(target, source, words.surroundings),
    }


class Alignment:
    """The words of some names, and the words around each name."""

    def __init__(self, named: Sequence[list[str]], around: Sequence[list[str]] = ()) -> None:
        bags = [name[:ALIGNED_WORDS] for name in named]
        bags += [words[: 2 * ALIGNED_WORDS] for words in around]
        words = list(dict.fromkeys(word for bag in bags for word in bag)) or [""]
        rows = incidence([words, *bags])[1:]
        self.names, self.surroundings = rows[: len(named)], rows[len(named) :]
        uses = np.bincount(self.names.indices, minlength=len(words))
        self._weights = np.log((len(named) + 10) / (uses + 1))
        self._vectors = vectors.embed(words)

    def met(self, asking: Ints, answering: Ints, answers: sparse.csr_array) -> Floats:
        """For each pair, the mean over the asking name's words of the nearest answering word."""
        count, embedded = len(self._weights), self._vectors
        pair, at = members(self.names.indptr, asking)
        word = self.names.indices[at].astype(np.int64)
        questions, question, _ = distinct(answering[pair] * count + word)
        best = np.zeros(len(questions))
        for block in blocks(np.diff(answers.indptr)[questions // count] + 1, 3_000_000):
            column, asked = np.divmod(questions[block], count)
            owner, other = members(answers.indptr, column)
            word_pairs, word_pair, _ = distinct(asked[owner] * count + answers.indices[other])
            left, right = np.divmod(word_pairs, count)
            cosine = vectors.paired(embedded, left, embedded, right)[word_pair]
            np.maximum.at(best[block], owner, cosine)
        total = totals(pair, self._weights[word], len(asking))
        return totals(pair, self._weights[word] * best[question], len(asking)) / (total + 1e-9)
