"""From a word to its synsets, each with a prior for names in records.

English words have WordNet's senses. A Japanese word has those of a Japanese wordnet if one is
loaded and knows it, and otherwise the senses of its JMdict glosses.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import Any, NamedTuple

import numpy as np

from kg.base.arrays import Floats, Ints, best_of_each, normalised
from kg.lexicon import vectors
from kg.lexicon.lexicon import Lexicon
from kg.lexicon.vectors import Vectors
from kg.lexicon.words import domain

PART_OF_SPEECH = {"n": 2.0, "a": 2.4, "v": 0.0, "r": 0.0}  # names are noun phrases
COUNT, NUMBER, AFFINITY, INSTANCE, GLOSS = 0.45, 0.5, 0.5, -2.0, 6.0
# What the words of any schema are about, whatever its subject.
RECORDS = "a value, symbol, number or label stored as data in a field of a computer database record"
ABOUT_RECORDS = 8.0
HEAD_ONLY, IN_WORDNET = -2.0, 2.0
SENSES = 12  # kept for a word


class Links(NamedTuple):
    """Consecutive by word, likeliest first."""

    word: Ints
    lemma: list[str]
    synset: list[str]
    prior: Floats  # sums to 1 over a word's
    vectors: Vectors  # of each link's synset


def link(words: Sequence[Mapping[str, Any]], lexicon: Lexicon, *, in_records: bool = True) -> Links:
    """`words` are rows of the vocabulary. Unless `in_records`, the prior is for any text."""
    asked = [list(_english_lemmas(word)) for word in words]
    english = lexicon.senses_by("lemma", {lemma for each in asked for lemma, _, _ in each}, "en")
    forms = {form for word in words for form in word.get("forms") or ()}
    japanese = lexicon.senses_by("lemma", forms, "ja")

    rows: list[tuple[int, str, str, float]] = []
    for at, (word, lemmas) in enumerate(zip(words, asked, strict=True)):
        evidence: dict[str, list[tuple[float, str]]] = defaultdict(list)
        for lemma, pos, weight in lemmas:
            for sense in english.get(lemma, ()):
                if sense.synset[-1] in pos:
                    usual = COUNT * log(sense.count + 1) - NUMBER * log(sense.number)
                    evidence[sense.synset].append((weight + usual, lemma))
        # A synset that several glosses share is likelier the sense that they describe.
        scores = {
            synset: (max(each)[0] + (word["language"] == "ja") * log(len(each)) * 2, max(each)[1])
            for synset, each in evidence.items()
        }
        own = next((japanese[f] for f in word.get("forms") or () if f in japanese), [])
        if own:
            scores = {s.synset: (scores.get(s.synset, (-IN_WORDNET,))[0], "") for s in own}
        for synset, (score, lemma) in scores.items():
            lemma = word["text"] if word["language"] == "ja" else lemma
            rows.append((at, lemma, synset, score + in_records * PART_OF_SPEECH[synset[-1]]))

    row = {synset: at for at, synset in enumerate(sorted({synset for _, _, synset, _ in rows}))}
    synonyms, described = lexicon.senses_by("synset", row, "en"), lexicon.describe(list(row))
    meanings = vectors.embed(
        [
            f"{', '.join(sense.lemma for sense in synonyms[synset])}: {gloss}"
            for synset, gloss in zip(row, described["gloss"].to_pylist(), strict=True)
        ]
    )
    word_of = np.array([at for at, *_ in rows], np.int64)
    synset_of = np.array([row[synset] for _, _, synset, _ in rows], np.int64)
    typical = INSTANCE * described["instance"].to_numpy()
    if in_records:
        axis = AFFINITY * domain.axis() + ABOUT_RECORDS * vectors.embed([RECORDS])[0]
        typical = meanings @ axis + typical
    score = np.array([score for *_, score in rows]) + typical[synset_of]
    glosses = vectors.embed([word.get("described") or word.get("gloss") or "" for word in words])
    score += GLOSS * vectors.paired(glosses, word_of, meanings, synset_of)
    kept = best_of_each(word_of, score.round(5), SENSES)
    return Links(
        word_of[kept],
        [rows[at][1] for at in kept],
        [rows[at][2] for at in kept],
        normalised(np.exp(score[kept]), word_of[kept]),
        meanings[synset_of[kept]],
    )


def unlisted(word: str) -> dict[str, Any]:
    """Stands for a row of the vocabulary, where only a loaded wordnet may have a Japanese word."""
    return {"kind": "unknown", "language": "ja", "text": word, "forms": [word]}


def _english_lemmas(word: Mapping[str, Any]) -> Iterator[tuple[str, str, float]]:
    """Lemmas to look up, each with the parts of speech allowed and a log weight."""
    if word["kind"] not in ("word", "name"):
        return
    if word["language"] == "en" and word.get("lemmas"):
        yield from ((lemma[:-2], lemma[-1], 0.0) for lemma in word["lemmas"])
        return
    for order, gloss in enumerate((word.get("gloss") or word["english"]).lower().split("; ")):
        phrase = gloss.removeprefix("to ")
        pos = "nar" if phrase == gloss else "v"
        yield phrase, pos, -0.5 * order
        if " " in phrase.strip():
            head = phrase.partition(" of ")[0].split()[-1 if phrase == gloss else 0]
            yield head, pos, HEAD_ONLY - 0.5 * order
