"""A schema by one of the paper's methods: plain tokens, and candidates by spelling."""

import logging
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from kg.base.arrays import Ints, members, offsets_of
from kg.base.names import Name, Token, split
from kg.lexicon import japanese, linking
from kg.lexicon.lexicon import Lexicon
from kg.options import SenseOptions
from kg.schemas.decoding.given import Given, InForce, held_spans, recut
from kg.schemas.senses import pinned
from kg.schemas.senses.analysis import Analysis, Option, Reading, literal
from kg.schemas.senses.candidates import candidates
from kg.senses import paper
from kg.senses.contexts import pose, schema_contexts
from kg.senses.problem import Problem

log = logging.getLogger(__name__)


class Posed(NamedTuple):
    tokens: list[list[Token]]
    word: Ints  # of each token; the words with synsets come first
    options: list[list[Option]]  # of each word
    problem: Problem | None


def analyse(
    names: Sequence[Name], lexicon: Lexicon, given: Sequence[Given], settings: SenseOptions
) -> Analysis:
    tokens, word, options, problem = pose_schema(names, lexicon, given)
    offsets = offsets_of(map(len, options))
    probability, perplexity = np.ones(offsets[-1]), np.full(len(options), np.nan)
    solution = paper.Solution(np.empty(0))
    if problem:
        log.info("Weighing %s candidates by %s", f"{len(problem.synset):,}", settings.method)
        solution = paper.solve(problem, settings)
        probability[: len(problem.synset)] = solution.probability
        if solution.perplexity is not None:
            perplexity[: problem.words] = solution.perplexity
    token, option = members(offsets, word)
    flat = [option for each in options for option in each]
    return Analysis(
        tokens, flat, token, option, probability[option], perplexity[word], *solution[2:]
    )


def pose_schema(names: Sequence[Name], lexicon: Lexicon, given: Sequence[Given] = ()) -> Posed:
    tokens = _tokens(names, lexicon, given)
    log.info("Finding candidate senses for %s tokens", f"{sum(map(len, tokens)):,}")
    in_force = InForce(given, names)
    # A token with a given meaning is a word of its own.
    keys = [(t.word, in_force(t.word, at)) for at, name in enumerate(tokens) for t in name]
    words = sorted({word for word, _ in keys})
    found = candidates(words, japanese.spelt_senses(words, lexicon), lexicon)
    overrides = _given_options(
        [given[at] for at in sorted({at for _, at in keys} - {-1})], found, lexicon
    )
    options = {
        (word, at): overrides[given[at]] if at >= 0 else found.get(word) or [literal(word)]
        for word, at in set(keys)
    }
    order = sorted(options, key=lambda key: (not options[key][0].synset, key))
    number = {key: at for at, key in enumerate(order)}
    word = np.array([number[key] for key in keys], np.int64)
    ordered = [options[key] for key in order]
    ambiguous = [each for each in ordered if each[0].synset]
    if not ambiguous:
        return Posed(tokens, word, ordered, None)

    flat = [option for each in ambiguous for option in each]
    synsets, synset = np.unique([option.synset or "" for option in flat], return_inverse=True)
    known = word < len(ambiguous)
    contexts = schema_contexts(
        [[t.word for t in name] for name in tokens], [n.table for n in names]
    )
    problem, _ = pose(
        word[known],
        compress(contexts, known),
        offsets_of(map(len, ambiguous)),
        synset,
        np.array([option.similarity for option in flat]),
        lexicon.ancestors(synsets.tolist()),
    )
    return Posed(tokens, word, ordered, problem)


def _tokens(names: Sequence[Name], lexicon: Lexicon, given: Sequence[Given]) -> list[list[Token]]:
    tokens = [list(split(name.text)) for name in names]
    if not given:
        return tokens
    words = lexicon.senses_by("lemma", {token.word for name in tokens for token in name}, "en")
    held = held_spans(given, names, tokens, words)
    return [[token for token, _ in recut(*name)] for name in zip(tokens, held, strict=True)]


def _given_options(
    given: Sequence[Given], found: dict[str, list[Option]], lexicon: Lexicon
) -> dict[Given, list[Option]]:
    if not given:
        return {}
    rows = [{"kind": "word", "language": "en", "english": each.english} for each in given]
    links = linking.link(rows, lexicon)
    lemmas = pinned.synonyms(given, lexicon)
    options = {}
    for at, each in enumerate(given):
        english = each.english
        if each.synset and not english:
            senses_of_token = found.get(each.token, [])
            own = [option for option in senses_of_token if option.synset == each.synset]
            if own and not each.japanese:
                reading = own[0].reading._replace(kind="given")
                options[each] = [Option(reading, own[0].lemma, each.synset)]
                continue
            spelt = [o.reading.english for o in own or senses_of_token if o.reading.kind == "word"]
            english = pinned.written_as(each.token, lemmas[each.synset])
            english = english or [*spelt, *lemmas[each.synset]][0]
        reading = Reading("given", "en", english or each.japanese, each.japanese)
        linked = [] if each.synset else np.flatnonzero(links.word == at).tolist()
        senses = [(links.lemma[row], links.synset[row]) for row in linked]
        options[each] = [
            Option(reading, lemma, synset or None, is_worded=True)
            for lemma, synset in senses or [(english.lower() or each.japanese, each.synset)]
        ]
    return options
