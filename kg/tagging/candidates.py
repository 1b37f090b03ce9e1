"""The senses that each word may have, with what speaks for them in any context."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from kg import vectors
from kg.ragged import Floats, Ints, offsets_of
from kg.senses.lexicon import Lexicon
from kg.tagging import glosses

Lemma = tuple[str, str]  # with n, v, a or r


class Candidates(NamedTuple):
    """Consecutive by word, first sense first. A word that no lexicon has gets none."""

    offsets: Ints
    synset: list[str]
    key: list[str | None]
    row: Ints  # in `glosses.table`
    prior: dict[str, Floats]
    english: list[str]  # each word, as it counts in the contexts of the others


def of(lemmas: Sequence[Lemma], language: str, lexicon: Lexicon) -> Candidates:
    return (_japanese if language == "japanese" else _english)(lemmas, lexicon)


def _english(lemmas: Sequence[Lemma], lexicon: Lexicon) -> Candidates:
    texts = [text for text, _ in lemmas]
    known = lexicon.senses_by("lemma", texts, "en")
    found = [
        sorted((s for s in known.get(text, ()) if s.synset[-1] == pos), key=lambda s: s.number)
        for text, pos in lemmas
    ]
    senses = [sense for each in found for sense in each]
    offsets, synsets = offsets_of(map(len, found)), [sense.synset for sense in senses]
    row, word = glosses.rows(synsets), np.repeat(np.arange(len(texts)), np.diff(offsets))
    prior = {
        "count": np.log1p([sense.count for sense in senses]),
        "number": np.log([sense.number for sense in senses]),
        # A word's own vector leans to the sense that it mostly has.
        "typical": np.vecdot(vectors.embed(texts)[word], glosses.topics(row)).astype(float),
    }
    return Candidates(offsets, synsets, [sense.key for sense in senses], row, prior, texts)


def _japanese(lemmas: Sequence[Lemma], lexicon: Lexicon) -> Candidates:
    """JMdict may have several words of one spelling; each counts as often as it is used."""
    from kg.decoding import readings, vocabulary
    from kg.senses import linking

    words = vocabulary.general()
    owner, rows = readings.in_script(pa.array([text for text, _ in lemmas], pa.string()), words)
    entries = words.table.take(rows).to_pylist()
    # A wordnet that the user loaded may have a word that JMdict lacks.
    unlisted = np.setdiff1d(np.arange(len(lemmas)), owner)
    entries += [linking.unlisted(lemmas[at][0]) for at in unlisted]
    usual = np.append(np.exp(words.prior[rows]), np.ones(len(unlisted)))
    owner = np.append(owner, unlisted)
    links = linking.link(entries, lexicon, in_records=False)

    found: list[dict[str, float]] = [{} for _ in lemmas]
    for entry, synset, share in zip(links.word, links.synset, links.prior, strict=True):
        shares = found[owner[entry]]
        shares[synset] = shares.get(synset, 0) + share * usual[entry]
    ranked = []
    for (_, pos), shares in zip(lemmas, found, strict=True):
        fitting = [synset for synset in shares if synset[-1] == pos] or shares
        ranked.append(sorted((-shares[synset], synset) for synset in fitting))
    english = [""] * len(lemmas)
    for entry in np.argsort(usual, kind="stable"):
        english[owner[entry]] = entries[entry].get("english") or ""
    synsets = [synset for each in ranked for _, synset in each]
    prior = {"link": np.log([-share for each in ranked for share, _ in each])}
    offsets = offsets_of(map(len, ranked))
    return Candidates(
        offsets, synsets, [None] * len(synsets), glosses.rows(synsets), prior, english
    )
