"""Runs of tokens that WordNet has as one noun, such as "free throw"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from kg.base.arrays import Floats, Ints
from kg.lexicon import linking, vectors
from kg.lexicon.lexicon import Lexicon
from kg.lexicon.vectors import Vectors
from kg.schemas.senses.analysis import Compound, Option, Reading

LONGEST = 3


def find(readings: Sequence[Reading], offsets: Ints, lexicon: Lexicon) -> dict[int, Compound]:
    """The compound that each token is part of, if any. Name n starts at token offsets[n]."""
    names = [tuple(readings[start:stop]) for start, stop in pairwise(offsets.tolist())]
    runs = {name: list(_runs(name)) for name in set(names)}
    synsets = _synsets({lemma for each in runs.values() for *_, lemma in each}, lexicon)
    found: dict[int, Compound] = {}
    for name, first in zip(names, offsets.tolist(), strict=False):
        for start, stop, lemma in runs[name]:
            tokens = range(first + start, first + stop)
            if lemma in synsets and found.keys().isdisjoint(tokens):
                found |= dict.fromkeys(tokens, Compound(lemma, synsets[lemma]))
    return found


def agreement(
    compounds: dict[int, Compound],
    token: Ints,
    options: Sequence[Option],
    option: Ints,
    entries: Vectors,
    lexicon: Lexicon,
) -> tuple[Floats, Floats]:
    """For each choice: whether its token's compound is a kind of that sense, and their cosine."""
    is_kind, cosine = np.zeros(len(token)), np.zeros(len(token))
    choices = np.flatnonzero(np.isin(token, list(compounds)))
    if not len(choices):
        return is_kind, cosine
    own = [compounds[at].synset for at in token[choices].tolist()]
    synsets, row = np.unique(own, return_inverse=True)
    above = lexicon.hypernyms(synsets.tolist())
    pairs = zip(row.tolist(), option[choices].tolist(), strict=True)
    is_kind[choices] = [options[at].synset in above[compound] for compound, at in pairs]
    meanings = linking.entry_vectors(synsets.tolist(), lexicon)
    cosine[choices] = vectors.paired(meanings, row, entries, option[choices])
    return is_kind, cosine


def _runs(name: Sequence[Reading]) -> Iterator[tuple[int, int, str]]:
    """Where a compound might stand, longest first, as it is written and in the singular."""
    for size in range(LONGEST, 1, -1):
        for start in range(len(name) - size + 1):
            run = name[start : start + size]
            is_english = all(each.language == "en" and each.kind != "given" for each in run)
            if is_english and "function" not in (run[0].kind, run[-1].kind):
                text = " ".join(each.english for each in run)
                for lemma in dict.fromkeys((text, text.removesuffix("s"))):
                    yield start, start + size, lemma


def _synsets(lemmas: set[str], lexicon: Lexicon) -> dict[str, str]:
    """The likeliest sense of each that is a common noun."""
    known = sorted(lexicon.senses_by("lemma", lemmas, "en"))
    words = [
        {"kind": "word", "language": "en", "english": each, "lemmas": [f"{each}:n"]}
        for each in known
    ]
    links = linking.link(words, lexicon)
    is_named = lexicon.describe(links.synset)["instance"].to_pylist()
    likeliest = np.flatnonzero(np.diff(links.word, prepend=-1)).tolist()
    return {links.lemma[at]: links.synset[at] for at in likeliest if not is_named[at]}
