"""A schema by `adaptive`: decoded names, a prior on their senses, and the density's evidence."""

import logging
from collections.abc import Iterator, Sequence
from itertools import compress, islice
from typing import Any

import numpy as np
from scipy import sparse

from kg.base.arrays import Floats, Ints, distinct, members, normalised, offsets_of, summing, totals
from kg.base.names import Name
from kg.lexicon import japanese, linking, vectors
from kg.lexicon.lexicon import Lexicon
from kg.lexicon.vectors import Vectors
from kg.lexicon.words.readings import Style
from kg.options import SenseOptions
from kg.records import Convention
from kg.schemas.decoding import clues
from kg.schemas.decoding.decoder import Decoded, decode
from kg.schemas.decoding.given import Given
from kg.schemas.senses import pinned
from kg.schemas.senses.analysis import Analysis, Option, Reading, literal
from kg.senses import adaptive
from kg.senses.contexts import pose, stem
from kg.senses.density import Density

log = logging.getLogger(__name__)

CONTEXT = 3.0  # the weight of the cosine between a sense's gloss and a token's surroundings
TABLE, TYPE, DESCRIPTION = 0.4, 0.8, 1.5  # against 1 for each other word of the name
FINAL_ADJECTIVE = 0.3  # the last word of a name is its noun
LEAST, IN_DENSITY = 0.001, 0.01  # the probabilities from which a sense is kept, and weighed again
TABLE_WORDS = 2


def analyse(
    names: Sequence[Name],
    lexicon: Lexicon,
    given: Sequence[Given],
    settings: SenseOptions,
    corrections: Sequence[Convention] = (),
) -> Analysis:
    vocabulary = japanese.with_wordnet(lexicon)
    log.info("Decoding %s names", f"{len(names):,}")
    read = decode(names, vocabulary, given, corrections)
    decoded, given = pinned.with_senses(read, names, given, lexicon)

    log.info("Weighing the senses of %s tokens", f"{sum(map(len, decoded.tokens)):,}")
    shortened = (decoded.style != Style.SPELT_OUT).astype(np.int64)
    _, meant, _ = distinct((decoded.word * (len(given) + 1) + decoded.given + 1) * 2 + shortened)
    first = np.unique(meant, return_index=True)[1]
    words = decoded.words.table.take(decoded.word[first]).to_pylist()
    entries = [given[at] if at >= 0 else None for at in decoded.given[first].tolist()]
    readings = list(map(_reading, words, entries, shortened[first].tolist(), strict=False))
    options, owner, prior, glosses = _options(words, readings, entries, lexicon)

    row, option = members(offsets_of(np.bincount(owner, minlength=len(words))), meant)
    token = decoded.token[row]
    surroundings = _surroundings(
        names, decoded, vectors.embed([r.english for r in readings]), meant
    )
    fit = np.exp(CONTEXT * vectors.paired(surroundings, token, glosses, option))
    adjective = np.array([(each.synset or "").endswith("a") for each in options], bool)
    final = np.isin(token + 1, offsets_of(map(len, decoded.tokens)))
    fit[adjective[option] & final] *= FINAL_ADJECTIVE
    probability = normalised(prior[option] * fit, row) * decoded.probability[row]
    kept = np.flatnonzero((probability >= LEAST) | (np.diff(row, prepend=-1) > 0))
    token, option, probability = token[kept], option[kept], probability[kept]

    perplexity = np.full(sum(map(len, decoded.tokens)), np.nan)
    analysis = Analysis(decoded.tokens, options, token, option, probability, perplexity)
    _weigh_by_density(analysis, names, lexicon, settings)
    return analysis._replace(conventions=read.conventions)


def _reading(word: dict[str, Any], entry: Given | None, shortened: int) -> Reading:
    japanese = word["text"] if word["language"] == "ja" else word["japanese"] or ""
    if entry:
        english = entry.english or word["english"]
        return Reading("given", word["language"], english, entry.japanese or japanese)
    if word["kind"] in ("unknown", "acronym", "prefix"):
        return literal(word["text"], "prefix" if word["kind"] == "prefix" else "unknown").reading
    if word["kind"] == "number":
        return Reading("number", None, word["text"])
    kind = "abbreviation" if shortened and word["kind"] != "function" else word["kind"]
    return Reading(kind, word["language"], word["english"], japanese)


def _options(
    words: list[dict[str, Any]],
    readings: list[Reading],
    entries: list[Given | None],
    lexicon: Lexicon,
) -> tuple[list[Option], Ints, Floats, Vectors]:
    """Each reading's options, with the reading's index, a prior and the vector of the gloss."""
    links = linking.link(words, lexicon)
    starts = np.searchsorted(links.word, np.arange(len(words) + 1)).tolist()
    options, rows = [], []
    for at, (word, reading, entry) in enumerate(zip(words, readings, entries, strict=True)):
        synset, is_worded = (entry.synset, bool(entry.meaning)) if entry else ("", False)
        linked = [r for r in range(starts[at], starts[at + 1]) if synset in ("", links.synset[r])]
        for link in linked:
            options.append(Option(reading, links.lemma[link], links.synset[link], 1.0, is_worded))
            rows.append((at, link))
        if not linked:
            lemma = word["text"] if reading.language else None
            options.append(Option(reading, lemma, synset or None, 1.0, is_worded))
            rows.append((at, -1))
    owner, row = np.array(rows, np.int64).reshape(-1, 2).T
    glosses = np.pad(links.vectors, [(0, 1), (0, 0)])
    return options, owner, np.append(links.prior, 1)[row], glosses[row]


def _surroundings(
    names: Sequence[Name], decoded: Decoded, readings: Vectors, meant: Ints
) -> Vectors:
    """For each token: the other words of its name, its table's name, its type and its comment."""
    known = decoded.words.where("kind", "word", "name")[decoded.word]
    owner = np.repeat(np.arange(len(names)), [len(tokens) for tokens in decoded.tokens])
    weights = (decoded.probability * known).astype(np.float32)
    mix = sparse.csr_array((weights, (decoded.token, meant)), shape=(len(owner), len(readings)))
    tokens: Vectors = mix @ readings
    whole = summing(owner, len(names)).astype(np.float32) @ tokens
    table = np.array([name.table for name in names])
    around = whole + np.float32(TABLE) * (table != np.arange(len(names)))[:, None] * whole[table]
    english = [
        name.description[: clues.DESCRIPTION_LENGTH] * name.description.isascii() for name in names
    ]
    for weight, texts in (
        (TYPE, [clues.value_kind(n.type) for n in names]),
        (DESCRIPTION, english),
    ):
        if any(texts):
            around += np.float32(weight) * vectors.embed(texts)
    tokens -= around[owner]
    lengths = np.maximum(np.sqrt(np.vecdot(tokens, tokens)), 1)  # a faint context says little
    tokens /= -lengths[:, None]
    return tokens


def _contexts(analysis: Analysis, names: Sequence[Name]) -> Iterator[frozenset[str]]:
    """Each token's neighbours, and the last words of its table's name.

    They are decoded words, so that CUST_NM and CUSTOMER_NAME share theirs. The paper also gives a
    table's tokens all its columns' words, which costs most of the density's time and memory.
    """
    best = analysis.option[np.flatnonzero(np.diff(analysis.token, prepend=-1))]
    readings = iter([analysis.options[at].reading for at in best.tolist()])
    words = [
        [each.language and stem(each.english) for each in islice(readings, len(name))]
        for name in analysis.tokens
    ]
    for at, (name, own) in enumerate(zip(names, words, strict=True)):
        table = [] if name.table == at else list(filter(None, words[name.table]))[-TABLE_WORDS:]
        for position in range(len(own)):
            yield frozenset(filter(None, [*table, *own[:position][-1:], *own[position + 1 :][:1]]))


def _weigh_by_density(
    analysis: Analysis, names: Sequence[Name], lexicon: Lexicon, settings: SenseOptions
) -> None:
    """Multiply the probabilities by the density's evidence, and fill in the perplexities."""
    synsets = sorted({option.synset for option in analysis.options if option.synset})
    row = {synset: at for at, synset in enumerate(synsets)}
    synset = np.array([row.get(option.synset or "", -1) for option in analysis.options], np.int64)
    choices = np.flatnonzero((synset[analysis.option] >= 0) & (analysis.probability >= IN_DENSITY))
    if not len(choices):
        return
    token, synset = analysis.token[choices], synset[analysis.option[choices]]
    has_senses = np.bincount(token, minlength=len(analysis.perplexity)) > 0
    spelt = [each.word for name in analysis.tokens for each in name]
    word = np.unique(list(compress(spelt, has_senses)), return_inverse=True)[1]
    occurrence = (np.cumsum(has_senses) - 1)[token]
    pairs, candidate, _ = distinct(word[occurrence] * len(synsets) + synset)

    problem, group = pose(
        word,
        compress(_contexts(analysis, names), has_senses),
        offsets_of(np.bincount(pairs // len(synsets))),
        pairs % len(synsets),
        np.ones(len(pairs)),
        lexicon.ancestors(synsets),
    )
    group = group[occurrence]
    hypothesis = problem.first_hypothesis[group] + candidate - problem.offsets[word[occurrence]]
    prior = analysis.probability[choices] / problem.group_size[group]
    prior = totals(hypothesis, prior, problem.first_hypothesis[-1]) + 1e-12
    factor, perplexity = adaptive.evidence(Density(problem, *settings.widths), prior)

    mass = totals(token, analysis.probability[choices])[token]
    weighed = analysis.probability[choices] * factor[hypothesis] + 1e-300
    analysis.probability[choices] = normalised(weighed, token) * mass
    analysis.perplexity[has_senses] = perplexity[word]
