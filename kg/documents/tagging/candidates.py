"""The senses that each word may have, with what speaks for them in any context."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kg.base.arrays import Floats, Ints, offsets_of
from kg.documents.tagging import glosses
from kg.lexicon import vectors
from kg.lexicon.lexicon import Lexicon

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
    from kg.documents.tagging import jmdict
    from kg.lexicon import linking

    meanings = jmdict.meanings([text for text, _ in lemmas])
    # A wordnet that the user loaded may have a word that JMdict lacks.
    for at in sorted({*range(len(lemmas))} - {meaning["owner"] for meaning in meanings}):
        meanings.append(linking.unlisted(lemmas[at][0]) | {"owner": at, "weight": 1, "gloss": ""})
    links = linking.link(meanings, lexicon, in_records=False)
    found: list[dict[str, float]] = [{} for _ in lemmas]
    for at, synset, share in zip(links.word, links.synset, links.prior, strict=True):
        shares = found[meanings[at]["owner"]]
        shares[synset] = shares.get(synset, 0) + share * meanings[at]["weight"]
    ranked = []
    for (_, pos), shares in zip(lemmas, found, strict=True):
        fitting = [synset for synset in shares if synset[-1] == pos] or shares
        ranked.append(sorted((-shares[synset], synset) for synset in fitting))
    english = [""] * len(lemmas)
    for meaning in sorted(meanings, key=lambda meaning: meaning["weight"]):
        english[meaning["owner"]] = meaning["gloss"].partition(";")[0].removeprefix("to ")
    synsets = [synset for each in ranked for _, synset in each]
    prior = {"link": np.log([-share for each in ranked for share, _ in each])}
    offsets = offsets_of(map(len, ranked))
    return Candidates(
        offsets, synsets, [None] * len(synsets), glosses.rows(synsets), prior, english
    )
