"""From a word to its synsets, each with a prior for names in records.

English words have WordNet's senses. A Japanese word has those of a Japanese wordnet if one is
loaded and knows it, and otherwise the senses of its JMdict glosses.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from kg.base.arrays import Floats, Ints, best_of_each, normalised
from kg.lexicon import fitted, usages, vectors
from kg.lexicon.lexicon import Lexicon
from kg.lexicon.vectors import Vectors
from kg.lexicon.words import domain, lists

# Log odds for a sense in any text.
COUNT = 0.45  # for the log of WordNet's count
NUMBER = -0.5  # for the log of its rank there
INSTANCE = -2.0  # if it is a named individual
GLOSS = 6.0  # for the cosine between its entry and a Japanese word's English glosses
HEAD_ONLY = -2.0  # if it is a sense only of a gloss's head word
IN_WORDNET = 2.0  # against, if a Japanese wordnet gives it and no gloss does
USED = 5.0  # in records, if the bundled usages give it to this word
# Columns hold what a business deals in. The usages list the words whose sense from computing they
# mean, and for any other word the context must speak for it.
COMPUTING = -5.0
LIKE_TERMS = 2.0  # on top of the fitted weight, as they are all that speaks for an unlisted word
SENSES = 12  # kept for a word


class Links(NamedTuple):
    """Consecutive by word, likeliest first."""

    word: Ints
    lemma: list[str]
    synset: list[str]
    prior: Floats  # sums to 1 over a word's
    vectors: Vectors  # of each link's synset


class Candidates(NamedTuple):
    """Every sense of some words, consecutive by word."""

    word: Ints
    lemma: list[str]
    synset: list[str]
    usual: Floats  # log odds in any text
    vectors: Vectors
    is_instance: Floats
    is_computing: Floats


def link(words: Sequence[Mapping[str, Any]], lexicon: Lexicon, *, in_records: bool = True) -> Links:
    """`words` are rows of the vocabulary. Unless `in_records`, the prior is for any text."""
    found = candidates(words, lexicon, in_records=in_records)
    score = found.usual
    if in_records:
        used = {(at, use.synset) for at, word in enumerate(words) for use in usages.of(word)}
        is_used = [pair in used for pair in zip(found.word.tolist(), found.synset, strict=True)]
        signs = evidence(words, found, lexicon)
        score = fitted.score("senses", signs) + LIKE_TERMS * signs["like its terms"]
        score += np.where(is_used, USED, COMPUTING * found.is_computing)
    glosses = vectors.embed([word.get("described") or word.get("gloss") or "" for word in words])
    score = score + GLOSS * vectors.paired(
        glosses, found.word, found.vectors, np.arange(len(score))
    )
    kept = best_of_each(found.word, score.round(5), SENSES)
    return Links(
        found.word[kept],
        [found.lemma[at] for at in kept],
        [found.synset[at] for at in kept],
        normalised(np.exp(score[kept]), found.word[kept]),
        found.vectors[kept],
    )


def candidates(
    words: Sequence[Mapping[str, Any]], lexicon: Lexicon, *, in_records: bool = True
) -> Candidates:
    asked = [list(_english_lemmas(word, in_records)) for word in words]
    english = lexicon.senses_by("lemma", {lemma for each in asked for lemma, _, _ in each}, "en")
    forms = {form for word in words for form in word.get("forms") or ()}
    japanese = lexicon.senses_by("lemma", forms, "ja")

    rows: list[tuple[int, str, str, float]] = []
    for at, (word, lemmas) in enumerate(zip(words, asked, strict=True)):
        reached: dict[str, list[tuple[float, str]]] = defaultdict(list)
        for lemma, pos, weight in lemmas:
            for sense in english.get(lemma, ()):
                if sense.synset[-1] in pos:
                    usual = COUNT * log(sense.count + 1) + NUMBER * log(sense.number)
                    reached[sense.synset].append((weight + usual, lemma))
        # A synset that several glosses share is likelier the sense that they describe.
        scores = {
            synset: (max(each)[0] + (word["language"] == "ja") * log(len(each)) * 2, max(each)[1])
            for synset, each in reached.items()
        }
        own = next((japanese[f] for f in word.get("forms") or () if f in japanese), [])
        if own:
            scores = {s.synset: (scores.get(s.synset, (-IN_WORDNET,))[0], "") for s in own}
        for synset, (score, lemma) in scores.items():
            rows.append((at, word["text"] if word["language"] == "ja" else lemma, synset, score))

    row = {synset: at for at, synset in enumerate(sorted({synset for _, _, synset, _ in rows}))}
    synset_of = np.array([row[synset] for _, _, synset, _ in rows], np.int64)
    described = lexicon.describe(list(row)).take(synset_of)
    is_instance = np.asarray(described["instance"], float)
    return Candidates(
        np.array([at for at, *_ in rows], np.int64),
        [lemma for _, lemma, _, _ in rows],
        [synset for _, _, synset, _ in rows],
        np.array([score for *_, score in rows]) + INSTANCE * is_instance,
        entry_vectors(list(row), lexicon)[synset_of],
        is_instance,
        np.asarray(
            pc.match_substring_regex(described["gloss"], r"\bcomput(er|ing)").fill_null(False),
            float,
        ),
    )


def evidence(
    words: Sequence[Mapping[str, Any]], found: Candidates, lexicon: Lexicon
) -> fitted.Evidence:
    """What shows that databases use a sense, apart from the word's own line in the usages."""
    part_of_speech = np.array([synset[-1] for synset in found.synset], object)
    by_synonym = [
        any(use not in usages.of(words[at]) for use in usages.by_synset().get(synset, ()))
        for at, synset in zip(found.word.tolist(), found.synset, strict=True)
    ]
    own = vectors.embed([word.get("english") or "" for word in words])
    return {
        "usual": found.usual,
        "noun": (part_of_speech == "n").astype(float),
        "adjective": (part_of_speech == "a").astype(float),
        "instance": found.is_instance,
        "used by a synonym": np.array(by_synonym, float),
        "typical": vectors.paired(own, found.word, found.vectors, np.arange(len(found.word))),
        "business": (found.vectors @ domain.axis()).astype(float),
        "kinship": _kinship(words, found, lexicon),
        "like its terms": _like_terms(words, found, lexicon),
        "entry": found.vectors.astype(float),
    }


def _kinship(words: Sequence[Mapping[str, Any]], found: Candidates, lexicon: Lexicon) -> Floats:
    """How many hypernyms each sense has, and how many no other listed word's first use shares."""
    first = {word: uses[0].synset for word, uses in usages.by_word().items()}
    used = {word: synset for word, synset in first.items() if synset in usages.by_synset()}
    above = lexicon.ancestors([*used.values(), *found.synset])
    of_uses, of_senses = above[: len(used)], above[len(used) :]
    row = {word: at for at, word in enumerate(used)}
    own = [row.get(uses[0].word, -1) if (uses := usages.of(word)) else -1 for word in words]
    padded = sparse.vstack([of_uses, sparse.csr_array((1, above.shape[1]))], "csr")
    sharing = of_senses.multiply(of_uses.sum(axis=0)).tocsr()
    sharing -= of_senses.multiply(padded[np.array(own, np.int64)[found.word]])
    size = of_senses.sum(axis=1)
    return np.column_stack([size, size - (sharing > 0).sum(axis=1)])


def _like_terms(words: Sequence[Mapping[str, Any]], found: Candidates, lexicon: Lexicon) -> Floats:
    """The best cosine with a use of a word that the terms give beside this one: "bill; invoice".

    A hypernym of such a use counts as that use does.
    """
    fellows: dict[str, list[str]] = defaultdict(list)
    for term in lists.terms():
        uses = [u for u in usages.by_japanese().get(term.japanese, ()) if u.synset[0].isdigit()]
        uses += [u for each in term.english for u in usages.of_english(each)[:1]]
        for english in term.english:
            fellows[english] += [u.synset for u in uses if u.word != english]
    others = [fellows.get(words[at].get("text", ""), []) for at in found.word.tolist()]
    used = sorted({synset for each in others for synset in each} & usages.by_synset().keys())
    above = dict(zip(used, lexicon.hypernyms(used), strict=True))
    is_above = [
        any(synset in above.get(other, ()) for other in each)
        for synset, each in zip(found.synset, others, strict=True)
    ]
    return np.maximum(likeness(found.vectors, others, lexicon), is_above)


def likeness(entries: Vectors, synsets: Sequence[Sequence[str]], lexicon: Lexicon) -> Floats:
    """The best cosine between each entry and those of its synsets that the usages list; or 0."""
    pairs = [(at, s) for at, each in enumerate(synsets) for s in each if s in usages.by_synset()]
    owner = np.array([at for at, _ in pairs], np.int64)
    ids, row = np.unique(np.array([synset for _, synset in pairs], str), return_inverse=True)
    cosines = vectors.paired(entries, owner, entry_vectors(ids.tolist(), lexicon), row)
    best = np.zeros(len(synsets))
    np.maximum.at(best, owner, cosines)
    return best


def entry_vectors(synsets: Sequence[str], lexicon: Lexicon) -> Vectors:
    """Of each synset's lemmas and gloss."""
    synonyms = lexicon.senses_by("synset", synsets, "en")
    glosses = lexicon.describe(synsets)["gloss"].to_pylist()
    return vectors.embed(
        [
            f"{', '.join(sense.lemma for sense in synonyms[synset])}: {gloss}"
            for synset, gloss in zip(synsets, glosses, strict=True)
        ]
    )


def unlisted(word: str) -> dict[str, Any]:
    """Stands for a row of the vocabulary, where only a loaded wordnet may have a Japanese word."""
    return {"kind": "unknown", "language": "ja", "text": word, "forms": [word]}


def _english_lemmas(word: Mapping[str, Any], in_records: bool) -> Iterator[tuple[str, str, float]]:
    """Lemmas to look up, each with the parts of speech allowed and a log weight."""
    if word["kind"] not in ("word", "name"):
        return
    if word["language"] == "en" and word.get("lemmas"):
        yield from ((lemma[:-2], lemma[-1], 0.0) for lemma in word["lemmas"])
        return
    if in_records and word["language"] == "ja":
        yield from ((each, "na", 0.0) for each in dict.fromkeys(u.word for u in usages.of(word)))
    for order, gloss in enumerate((word.get("gloss") or word["english"]).lower().split("; ")):
        phrase = gloss.removeprefix("to ")
        pos = "nar" if phrase == gloss else "v"
        yield phrase, pos, -0.5 * order
        if " " in phrase.strip():
            head = phrase.partition(" of ")[0].split()[-1 if phrase == gloss else 0]
            yield head, pos, HEAD_ONLY - 0.5 * order
