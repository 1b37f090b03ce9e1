"""The disambiguator of schemas on running text, where a word's context is its two neighbours."""

import logging
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from kg.base.arrays import Floats, Ints, best_of_each, members, normalised, numbered, totals
from kg.documents.tagging import candidates, evidence, glosses, grammar
from kg.documents.tagging.evidence import Evidence, Hypotheses
from kg.lexicon.lexicon import Lexicon
from kg.loaders.all_words import PARTS_OF_SPEECH, Sentence
from kg.options import SenseOptions
from kg.records import Tag
from kg.senses import adaptive, paper
from kg.senses.contexts import pose, stem
from kg.senses.density import Density
from kg.senses.problem import Problem

log = logging.getLogger(__name__)


class Tagger:
    """The words with an id in sentences of one language."""

    def __init__(self, sentences: Sequence[Sentence], language: str, lexicon: Lexicon) -> None:
        self._sentences, self._language, self._lexicon = sentences, language, lexicon
        self._places = [
            (number, at)
            for number, sentence in enumerate(sentences)
            for at, word in enumerate(sentence.words)
            if word.id
        ]
        self.words = [sentences[number].words[at] for number, at in self._places]
        lemmas = [(word.lemma, PARTS_OF_SPEECH[word.pos]) for word in self.words]
        found = candidates.of(list(dict.fromkeys(lemmas)), language, lexicon)
        self.hypotheses = Hypotheses(found, numbered(lemmas))

    def solve(self, settings: SenseOptions) -> Floats:
        """The probability of each hypothesis."""
        if not len(self.hypotheses.candidate):
            return np.empty(0)
        log.info("Weighing the senses of %s words by %s", f"{len(self.words):,}", settings.method)
        if settings.method != "adaptive":
            return paper.solve(self._posed[0], settings).probability[self.hypotheses.candidate]
        weights = evidence.weights("full" if self._language == "english" else "static")
        return self.adapted(self.hypotheses.probabilities(self.evidence, weights), settings)

    def adapted(
        self, prior: Floats, settings: SenseOptions, passes: int = adaptive.PASSES
    ) -> Floats:
        problem, grouped = self._posed
        mean = problem.per_group(totals(grouped, prior))
        factor, _ = adaptive.evidence(Density(problem, *settings.widths), mean, passes)
        return normalised(prior * factor[grouped], self.hypotheses.occurrence)

    def tags(self, probability: Floats) -> Iterator[Tag]:
        """A tie goes to the first sense."""
        hypotheses, found = self.hypotheses, self.hypotheses.candidates
        best = best_of_each(hypotheses.occurrence, probability.round(9))
        chosen = hypotheses.candidate[best]
        texts = glosses.table()["gloss"].take(found.row[chosen]).to_pylist()
        answers = zip(chosen.tolist(), probability[best].tolist(), texts, strict=True)
        for word, senses in zip(self.words, hypotheses.senses.tolist(), strict=True):
            if senses:
                at, share, gloss = next(answers)
                sense = found.key[at], found.synset[at], round(share, 6)
                yield Tag(word.id, word.text, *sense, word.lemma, gloss)
            else:
                yield Tag(word.id, word.text, None, None, None, word.lemma, None)

    @cached_property
    def evidence(self) -> Evidence:
        hypotheses, sentences, places = self.hypotheses, self._sentences, self._places
        sentence = np.array([number for number, _ in places], np.int64)
        document = numbered(each.document for each in sentences)
        if self._language == "japanese":
            own = [hypotheses.candidates.english[word] for word in hypotheses.word]
            texts = evidence.translated(own, sentence, len(sentences))
            return evidence.static(hypotheses, texts, document, sentence, own)
        texts = [" ".join(word.text for word in each.words) for each in sentences]
        return (
            evidence.static(hypotheses, texts, document, sentence, [w.text for w in self.words])
            | evidence.encoded(hypotheses, sentences, places)
            | grammar.evidence(hypotheses, sentences, places)
        )

    @cached_property
    def _posed(self) -> tuple[Problem, Ints]:
        """With the problem's hypothesis for each of ours: it groups equal words and contexts."""
        hypotheses, found = self.hypotheses, self.hypotheses.candidates
        known = np.flatnonzero(hypotheses.senses)
        synsets, synset = np.unique(found.synset, return_inverse=True)
        problem, group = pose(
            np.unique(hypotheses.word[known], return_inverse=True)[1],
            (self._context(*self._places[at]) for at in known),
            np.unique(found.offsets),
            synset,
            np.ones(len(synset)),
            self._lexicon.ancestors(synsets.tolist()),
        )
        return problem, members(problem.first_hypothesis, group)[1]

    def _context(self, sentence: int, at: int) -> frozenset[str]:
        words = self._sentences[sentence].words
        beside = (*words[max(at - 1, 0) : at], *words[at + 1 : at + 2])
        return frozenset(stem(word.text.lower()) for word in beside)
