"""The senses of terms. A corpus is too large for the encoder, so they rest on static evidence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from kg.base.arrays import Bools, Floats, Ints, best_of_each, members, normalised, numbered, totals
from kg.documents.parsing.languages import LANGUAGES, language_of
from kg.documents.tagging import candidates, evidence, glosses
from kg.documents.tagging.evidence import Hypotheses
from kg.documents.terms import weights
from kg.lexicon import vectors
from kg.lexicon.lexicon import Installed

RELATED = 0.3  # the cosine of two senses' topics, above which they are one meaning
SURE = 0.7  # the probability of a meaning, below which an occurrence may have any
# EM lets a corpus say which sense a term mostly has; the lexicon counts as so many occurrences.
PASSES, LEXICON = 3, 5


class Uses(NamedTuple):
    """Where terms stand. Each use has a term, a sentence, and its words there."""

    term: Ints
    sentence: Ints
    written: list[str]
    texts: list[str]  # of each sentence
    document: Ints  # of each sentence


def senses(names: Sequence[str], uses: Uses) -> tuple[pa.Table, pa.Table]:
    """For each term its synset, probability and `whole`; for each use its synset and meaning.

    A term that no lexicon has whole takes the senses of its head, and has a single meaning.
    """
    languages = np.array([*map(language_of, names)])
    of_term, share = np.full(len(names), -1), np.zeros(len(names))
    of_use, meaning = np.full(len(uses.term), -1), np.zeros(len(uses.term), np.int64)
    whole = np.zeros(len(names), bool)
    for language in LANGUAGES:
        if not len(terms := np.flatnonzero(languages == language)):
            continue
        own = [
            names[term].lower() if language == "english" else names[term] for term in terms.tolist()
        ]
        lemmas = [_lemma(name, language) for name in own]
        whole[terms] = list(map(str.__eq__, own, lemmas, strict=False))
        word = numbered(lemmas)
        found = candidates.of(
            [(each, "n") for each in dict.fromkeys(lemmas)], language, Installed()
        )
        if not found.synset:
            continue
        chosen = np.flatnonzero(languages[uses.term] == language)
        term = np.searchsorted(terms, uses.term[chosen])
        hypotheses = Hypotheses(found, word[term])
        probability = _in_context(hypotheses, uses, chosen, whole[uses.term[chosen]], language)
        owner, candidate = members(found.offsets, word)
        probability, mean = _adapted(hypotheses, probability, term, owner)
        best = best_of_each(owner, mean.round(6))
        of_term[terms[owner[best]]], share[terms[owner[best]]] = (
            found.row[candidate[best]],
            mean[best],
        )
        use, row, number = _verdicts(hypotheses, probability)
        of_use[chosen[use]], meaning[chosen[use]] = row, number
    meaning *= whole[uses.term]
    return (
        pa.table({"synset": _ids(of_term), "probability": share.round(2), "whole": whole}),
        pa.table({"synset": _ids(of_use), "meaning": pa.array(meaning, mask=meaning == 0)}),
    )


def alone(names: Sequence[str]) -> pa.Table:
    """As `senses`, for terms that stand in no text: each name is its own context."""
    each = np.arange(len(names))
    return senses(names, Uses(each, each, [*names], [*names], each))[0]


def _ids(rows: Ints) -> pa.ChunkedArray:
    return glosses.table()["id"].take(pa.array(rows, mask=rows < 0))


def _lemma(name: str, language: str) -> str:
    """The term itself if a lexicon has it, else the longest entry that ends with its head."""
    if language == "japanese":
        from kg.documents.tagging import jmdict

        ends = (name[at:] for at in range(max(len(name) - 12, 0), len(name)))
        return next((end for end in ends if end in jmdict.forms()), name)
    from kg.documents.parsing.english.lexicon import entry

    words = weights.without_complement(name).split(" ")
    ends = (" ".join(words[at:]) for at in range(len(words)))
    return next((end for end in (name, *ends) if entry(end).noun), name)


def _in_context(
    hypotheses: Hypotheses, uses: Uses, chosen: Ints, whole: Bools, language: str
) -> Floats:
    used, sentence = np.unique(uses.sentence[chosen], return_inverse=True)
    if language == "japanese":
        own = [hypotheses.candidates.english[word] for word in hypotheses.word]
        texts = evidence.translated(own, sentence, len(used))
    else:  # the other words of a compound tell its head's sense, so they stay in the context
        own = [
            uses.written[at] if is_whole else "" for at, is_whole in zip(chosen, whole, strict=True)
        ]
        texts = [uses.texts[at] for at in used]
    found = evidence.static(hypotheses, texts, uses.document[used], sentence, own)
    return hypotheses.probabilities(found, evidence.weights("static"))


def _adapted(
    hypotheses: Hypotheses, probability: Floats, term: Ints, owner: Ints
) -> tuple[Floats, Floats]:
    """Each use's probabilities, and their mean for each candidate of each term (equation 7)."""
    occurrence, first = hypotheses.occurrence, np.searchsorted(owner, term)
    own = hypotheses.candidate - hypotheses.candidates.offsets[hypotheses.word[occurrence]]
    cell, size = first[occurrence] + own, np.bincount(term)[owner]
    kinds = hypotheses.candidates.prior.items()
    prior = np.zeros(len(owner))
    prior[cell] = hypotheses.probabilities(
        {kind: values[hypotheses.candidate] for kind, values in kinds}, evidence.weights("static")
    )
    likelihood = probability / prior[cell]
    for _ in range(PASSES):
        usual = (totals(cell, probability, len(owner)) + LEXICON * prior) / (size + LEXICON)
        probability = normalised(likelihood * usual[cell], occurrence)
    return probability, totals(cell, probability, len(owner)) / size


def _verdicts(hypotheses: Hypotheses, probability: Floats) -> tuple[Ints, Ints, Ints]:
    """Each use that has senses, the best one of its best meaning, and that meaning if sure."""
    occurrence, meaning = hypotheses.occurrence, _meanings(hypotheses.candidates)
    number = meaning[hypotheses.candidate]
    group = np.searchsorted(occurrence, occurrence) + number - 1
    share = totals(group, probability)[group].round(6)
    best = best_of_each(occurrence, (1e3 * share + probability).round(6))
    rows = hypotheses.candidates.row[hypotheses.candidate[best]]
    return occurrence[best], rows, number[best] * (share[best] >= SURE)


def _meanings(found: candidates.Candidates) -> Ints:
    """For each sense, the number of the word's first one to which related senses lead.

    WordNet tells an infection, the state, from the process; a chain may pass between those.
    """
    word = np.repeat(np.arange(len(found.english)), np.diff(found.offsets))
    topics, own = glosses.topics(found.row), vectors.embed(found.english)[word]
    topics = vectors.unit(topics - own * np.vecdot(topics, own)[:, None])
    sense, other = members(found.offsets, word)
    near = vectors.paired(topics, sense, topics, other).round(3) >= RELATED
    links = sparse.coo_array((near[near], (sense[near], other[near])), (len(word),) * 2)
    group = connected_components(links, directed=False)[1]
    numbers: Ints = np.unique(group, return_index=True)[1][group] - found.offsets[word] + 1
    return numbers
