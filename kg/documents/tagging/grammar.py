"""Whether the words after a word fit a sense: WordNet's verb frames, and its examples."""

from collections.abc import Sequence
from functools import cache
from itertools import dropwhile

import numpy as np

from kg.documents.tagging import glosses
from kg.documents.tagging.evidence import Evidence, Hypotheses, Place
from kg.loaders.all_words import Sentence, Word

# WordNet's frames, by what follows the verb.
FRAMES = {
    "object": {5, 6, 7, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 26, 30, 31},
    "infinitive": {24, 28, 32, 35},
    "clause": {26, 29, 34},
    "preposition": {1, 2, 4, 12, 13, 22, 27},
    "nothing": {1, 2, 3, 23},
    "": set(),
}
_BY_TAG = {
    **dict.fromkeys(["DET", "NOUN", "PRON", "NUM", "ADJ"], "object"),
    **dict.fromkeys(["ADP", "PRT"], "preposition"),
    **dict.fromkeys([".", "CONJ"], "nothing"),
}
_END = Word(".", ".", ".")


def evidence(
    hypotheses: Hypotheses, sentences: Sequence[Sentence], places: Sequence[Place]
) -> Evidence:
    entries = glosses.table().select(["lemmas", "examples", "frames"])
    entries = entries.take(hypotheses.synsets).to_pylist()

    @cache
    def followers(synset: int) -> set[str]:
        entry = entries[synset]
        examples = (glosses.pieces(example, entry["lemmas"]) for example in entry["examples"])
        return {word for words, marked in examples for at in marked for word in words[at + 1 :][:1]}

    @cache
    def fit(synset: int, complement: str, preposition: str) -> tuple[float, bool]:
        frames = {*entries[synset]["frames"]}
        share = len(frames & FRAMES[complement]) / max(len(frames), 1)
        return share, bool(preposition) and preposition in followers(synset)

    after = [_after(sentences[sentence].words, at) for sentence, at in places]
    pairs = zip(hypotheses.synset.tolist(), hypotheses.occurrence.tolist(), strict=True)
    frame, preposition = np.reshape([fit(s, *after[at]) for s, at in pairs], (-1, 2)).T
    return {"frame": frame, "preposition": preposition}


def _after(words: Sequence[Word], at: int) -> tuple[str, str]:
    """The kind of a verb's complement, and the preposition that follows any word."""
    following = [*words[at + 1 : at + 5], _END, _END]
    preposition = following[0].lemma if following[0].pos in ("ADP", "PRT") else ""
    first, second, *_ = dropwhile(lambda word: word.pos == "ADV", following)
    if words[at].pos != "VERB":
        return "", preposition
    passive = any(word.lemma == "be" for word in words[max(at - 2, 0) : at])
    if passive and words[at].text.endswith(("ed", "en")):
        return "object", preposition
    if first.lemma == "to" and second.pos == "VERB":
        return "infinitive", preposition
    if first.lemma in ("that", "whether", "if", "how", "why"):
        return "clause", preposition
    return _BY_TAG.get(first.pos, ""), preposition
