"""What speaks for each sense of each occurrence, by kind, and the probabilities that follow."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources

import numpy as np

from kg.base.arrays import Floats, Ints, blocks, members, normalised, numbered, summing
from kg.documents.tagging import glosses
from kg.documents.tagging.candidates import Candidates
from kg.lexicon import encoder, vectors
from kg.loaders.all_words import Sentence

Evidence = dict[str, Floats]  # a value for each hypothesis
Place = tuple[int, int]  # a sentence, and a word in it

STRETCH = 80  # words; the encoder reads a longer sentence in parts
BLOCK = 20_000


class Hypotheses:
    """Each candidate of each occurrence, ordered by occurrence."""

    def __init__(self, candidates: Candidates, word: Ints) -> None:
        self.candidates, self.word = candidates, word
        self.occurrence, self.candidate = members(candidates.offsets, word)
        self.synsets, synset = np.unique(candidates.row, return_inverse=True)
        self.synset = synset[self.candidate]
        self.senses = np.diff(candidates.offsets)[word]  # of each occurrence

    def probabilities(self, evidence: Evidence, weights: Mapping[str, float]) -> Floats:
        score = np.zeros(len(self.candidate))
        for kind, values in evidence.items():
            score += weights[kind] * values
        highest = np.full(len(self.word), -np.inf)
        np.maximum.at(highest, self.occurrence, score)
        return normalised(np.exp(score - highest[self.occurrence]), self.occurrence)


@cache
def weights(name: str) -> dict[str, float]:
    """`full`, or `static` for the evidence that needs neither the encoder nor a parse."""
    fitted = json.loads((resources.files(__package__) / "weights.json").read_text("utf-8"))
    return {"link": 1.0, **fitted[name]}


def static(
    hypotheses: Hypotheses, texts: Sequence[str], document: Ints, sentence: Ints, own: Sequence[str]
) -> Evidence:
    """The prior, and how near each sense's topic is to the rest of its sentence and its document.

    Each text has a `document`; each occurrence has a `sentence`, and its `own` words in that.
    """
    sums, word = vectors.summed(texts), numbered(own)
    own_sums = vectors.summed(list(dict.fromkeys(own)))
    by_document = summing(document, int(document.max(initial=0)) + 1).astype(np.float32)
    documents = vectors.unit(by_document @ vectors.unit(sums))
    topics, topic = glosses.topics(hypotheses.synsets), np.zeros(len(hypotheses.synset))
    for block in blocks(hypotheses.senses, BLOCK):
        rest = vectors.unit(sums[sentence[block]] - own_sums[word[block]])
        context = vectors.unit(rest + documents[document[sentence[block]]])
        here = slice(*np.searchsorted(hypotheses.occurrence, [block.start, block.stop]))
        rows = hypotheses.occurrence[here] - block.start
        topic[here] = vectors.paired(context, rows, topics, hypotheses.synset[here])
    prior = hypotheses.candidates.prior
    return {kind: values[hypotheses.candidate] for kind, values in prior.items()} | {"topic": topic}


def translated(english: Sequence[str], sentence: Ints, sentences: int) -> list[str]:
    """Japanese sentences as the English of their words, since the vectors know no Japanese."""
    texts: list[list[str]] = [[] for _ in range(sentences)]
    for word, at in zip(english, sentence.tolist(), strict=True):
        texts[at].append(word)
    return [" ".join(filter(None, words)) for words in texts]


def encoded(
    hypotheses: Hypotheses, sentences: Sequence[Sentence], places: Sequence[Place]
) -> Evidence:
    """How near the word in its sentence is to each sense's entry, and to its use in examples."""
    stretches: dict[Place, list[int]] = {}
    ambiguous = np.flatnonzero(hypotheses.senses > 1)
    for occurrence in ambiguous.tolist():
        sentence, at = places[occurrence]
        stretches.setdefault((sentence, at - at % STRETCH), []).append(occurrence)
    evidence = {kind: np.zeros(len(hypotheses.synset)) for kind in ("gloss", "use")}
    if not stretches:
        return evidence
    open_ = np.flatnonzero(hypotheses.senses[hypotheses.occurrence] > 1)
    synsets, synset = np.unique(hypotheses.synset[open_], return_inverse=True)
    entries = glosses.encoded(hypotheses.synsets[synsets])
    texts = [[w.text for w in sentences[s].words[at : at + STRETCH]] for s, at in stretches]
    parts = [[[places[o][1] % STRETCH] for o in each] for each in stretches.values()]
    words = np.concatenate(encoder.encode_parts(texts, parts))
    word = np.searchsorted(ambiguous, hypotheses.occurrence[open_])
    for part, values in enumerate(evidence.values()):
        values[open_] = vectors.paired(words, word, entries[:, part], synset)
    return evidence
