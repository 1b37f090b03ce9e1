"""S(w) and λ(w, s) as the first paper defines them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from kg.base.tables import having
from kg.lexicon.lexicon import Lexicon, ranked
from kg.schemas.senses.analysis import Option, Reading
from kg.senses import string_kernel

BORROW_FROM = 0.5
ROUNDING = 1e-12  # a similarity of exactly BORROW_FROM must not be lost to rounding


class Candidate(NamedTuple):
    synset: str
    similarity: float
    lemma: str  # the synset's lemma that matches the word best
    language: str


def candidates(words: Iterable[str], senses: pa.Table, lexicon: Lexicon) -> dict[str, list[Option]]:
    """The candidates of each word that has any, commonest sense first.

    `senses` has a row for each sense, whose `spelling` is what a word is compared with.
    """
    found = _candidates(words, senses)
    foreign = sorted({c.synset for each in found.values() for c in each if c.language == "ja"})
    english = dict(zip(foreign, lexicon.describe(foreign)["lemma"].to_pylist(), strict=True))

    def option(word: str, candidate: Candidate) -> Option:
        synset, similarity, lemma, language = candidate
        kind = "number" if word.isdigit() else "word" if similarity == 1 else "abbreviation"
        texts = (english[synset], lemma) if language == "ja" else (lemma, "")
        return Option(Reading(kind, language, *texts), lemma, synset, similarity)

    return {word: [option(word, candidate) for candidate in each] for word, each in found.items()}


def _candidates(words: Iterable[str], senses: pa.Table) -> dict[str, list[Candidate]]:
    words = sorted(set(words))
    found: dict[str, list[Candidate]] = {}
    for spelling, sense in _ranked(having(senses, "spelling", words)):
        if all(sense.synset != other.synset for other in found.setdefault(spelling, [])):
            found[spelling].append(sense)
    borrowed = _borrowed([word for word in words if word not in found], found)

    lemmas = defaultdict(list)
    wanted = {synset for synsets in borrowed.values() for synset in synsets}
    for spelling, sense in _ranked(having(senses, "synset", wanted)):
        lemmas[sense.synset].append((spelling, sense))
    pairs = [
        (word, spelling, sense)
        for word, synsets in borrowed.items()
        for synset in synsets
        for spelling, sense in lemmas[synset]
    ]
    similarities = string_kernel.paired([pair[0] for pair in pairs], [pair[1] for pair in pairs])
    best: dict[str, dict[str, Candidate]] = defaultdict(dict)
    for (word, _, sense), similarity in zip(pairs, similarities.tolist(), strict=True):
        rival = best[word].get(sense.synset)
        if rival is None or similarity > rival.similarity + ROUNDING:
            best[word][sense.synset] = Candidate(sense.synset, similarity, *sense[2:])
    return found | {word: list(by_synset.values()) for word, by_synset in best.items()}


def _borrowed(words: list[str], found: dict[str, list[Candidate]]) -> dict[str, list[str]]:
    """The synsets of the data set's exact matches that start like each word and resemble it."""
    lenders, borrowers = defaultdict(list), defaultdict(list)
    for word in sorted(found):
        lenders[word[0]].append(word)
    for word in words:
        borrowers[word[0]].append(word)
    synsets: dict[str, dict[str, None]] = defaultdict(dict)
    for letter, asking in borrowers.items():
        features = string_kernel.embed(asking + lenders[letter])
        similarity = features[: len(asking)] @ features[len(asking) :].T
        rows, columns = (similarity >= BORROW_FROM - ROUNDING).nonzero()
        order = np.lexsort([columns, rows])
        for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
            lent = found[lenders[letter][column]]
            synsets[asking[row]].update(dict.fromkeys(sense.synset for sense in lent))
    return {word: list(lent) for word, lent in synsets.items()}


def _ranked(senses: pa.Table) -> Iterable[tuple[str, Candidate]]:
    rows = ranked(senses).select(["spelling", "synset", "lemma", "language"]).to_pydict()
    for spelling, synset, lemma, language in zip(*rows.values(), strict=True):
        yield spelling, Candidate(synset, 1.0, lemma, language)
