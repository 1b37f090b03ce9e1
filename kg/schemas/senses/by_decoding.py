"""A schema by `adaptive`: decoded names, a prior on their senses, and the density's evidence."""

import logging
from collections.abc import Iterator, Sequence
from itertools import compress, islice
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from kg.base.arrays import (
    Bools,
    Floats,
    Ints,
    best_of_each,
    distinct,
    members,
    normalised,
    numbered,
    offsets_of,
    totals,
)
from kg.base.names import Name
from kg.lexicon import japanese, linking, usages
from kg.lexicon.lexicon import Lexicon
from kg.lexicon.vectors import Vectors
from kg.lexicon.words.readings import Style
from kg.options import SenseOptions
from kg.records import Convention
from kg.schemas.decoding.decoder import decode
from kg.schemas.decoding.given import Given
from kg.schemas.senses import compounds, pinned
from kg.schemas.senses.analysis import Analysis, Option, Reading, literal
from kg.schemas.senses.surroundings import Surroundings
from kg.senses import adaptive, spreading
from kg.senses.contexts import pose, stem
from kg.senses.density import Density

log = logging.getLogger(__name__)

# Log odds for a sense. They were set by trial on the development schemas.
LATER_USE = -2.8  # against the word's commonest use
UNUSED = -5.0  # for all the senses that a word of the usages is not listed with
RARE = -15.0  # for a sense that only a pin gives the word
CONTEXT = 3.0  # for the cosine between its entry and the token's surroundings
KINSHIP = 14.0  # for its best cosine with the sense of a word nearby
FINAL_ADJECTIVE = -1.2  # the last word of a name is its noun
KIND_OF = 4.0  # if the token's compound is a kind of it
LIKE_COMPOUND = 6.0  # for the cosine between its entry and the compound's
SURE_ELSEWHERE = 2.0  # for its share among the word's sure senses in like columns

PINNED_ELSEWHERE = 1.0  # how much of their share of the density the pins of like columns take

LEAST, IN_DENSITY = 0.001, 0.01  # the probabilities from which a sense is kept, and weighed again
TABLE_WORDS = 2


class Options(NamedTuple):
    """Consecutive by reading. A synset has an option for each of its listed uses."""

    options: list[Option]
    reading: Ints
    prior: Floats  # as log odds
    is_listed: Bools  # whether the usages have its word
    entries: Vectors
    cues: list[tuple[str, ...]]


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
    possible = _options(words, readings, entries, lexicon)
    options = possible.options

    offsets = offsets_of(map(len, decoded.tokens))
    likeliest = [readings[at] for at in meant[np.diff(decoded.token, prepend=-1) > 0].tolist()]
    surroundings = Surroundings(names, offsets, likeliest)
    joined = compounds.find(likeliest, offsets, lexicon)

    row, option = members(offsets_of(np.bincount(possible.reading, minlength=len(words))), meant)
    token = decoded.token[row]
    is_kind, likeness = compounds.agreement(
        joined, token, options, option, possible.entries, lexicon
    )
    is_adjective = np.array([(each.synset or "").endswith("a") for each in options], bool)
    odds = (
        possible.prior[option]
        + CONTEXT * surroundings.cosines(token, possible.entries, option)
        + surroundings.cued(token, possible.cues, option)
        + FINAL_ADJECTIVE * (is_adjective[option] & np.isin(token + 1, offsets))
        + KIND_OF * is_kind
        + LIKE_COMPOUND * likeness
    )
    # The cues of a listed word say more than the senses around it do.
    open_choices = np.flatnonzero(~possible.is_listed[option] & (np.bincount(row)[row] > 1))
    usual = option[best_of_each(token, odds + 100 * decoded.probability[row])]
    odds[open_choices] += KINSHIP * surroundings.kinship(
        token[open_choices], possible.entries, option[open_choices], usual
    )
    # Of a synset's uses, the likeliest stands for them all.
    synset = numbered(each.synset for each in options)
    _, sense, _ = distinct(row * len(options) + synset[option])
    kept = np.sort(best_of_each(sense, odds))
    row, token, option = row[kept], token[kept], option[kept]
    share = normalised(np.exp(odds[kept]), row)

    word = numbered(each["english"] if each["language"] == "en" else each["text"] for each in words)
    word = word[meant[row]]
    is_pinned = np.array([bool(entry and entry.synset) for entry in entries], bool)[meant[row]]
    choices = spreading.Choices(token, word, word * len(options) + synset[option])
    certainty = decoded.probability[row]
    if len(row):
        share = _spread(surroundings.contexts(), choices, row, share, certainty, is_pinned)
    probability = share * certainty
    kept = np.flatnonzero((probability >= LEAST) | (np.diff(row, prepend=-1) > 0))
    token, option, probability = token[kept], option[kept], probability[kept]

    perplexity = np.full(offsets[-1], np.nan)
    analysis = Analysis(decoded.tokens, options, token, option, probability, perplexity)
    _weigh_by_density(analysis, names, lexicon, settings)
    return analysis._replace(conventions=read.conventions, compounds=joined)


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
) -> Options:
    links = linking.link(words, lexicon)
    starts = np.searchsorted(links.word, np.arange(len(words) + 1)).tolist()
    pins: dict[str, list[str]] = {}
    for word, entry in zip(words, entries, strict=True):
        if entry and entry.synset:
            pins.setdefault(word["text"], []).append(entry.synset)
    options, rows, cues = [], [], []
    for at, (word, reading, entry) in enumerate(zip(words, readings, entries, strict=True)):
        given, is_worded = (entry.synset, bool(entry.meaning)) if entry else ("", False)
        linked = {links.synset[r]: r for r in range(starts[at], starts[at + 1])}
        prior = {synset: float(links.prior[r]) for synset, r in linked.items()}
        senses = _senses(word, prior)
        # A sense that is pinned elsewhere may spread here, however rare it is.
        senses += [(s, RARE, None) for s in pins.get(word["text"], ()) if prior and s not in prior]
        if given:
            senses = [each for each in senses if each[0] == given] or [(given, 0.0, None)]
        own_lemma = word["text"] if reading.language else None
        is_listed = bool(usages.of(word))
        for synset, odds, use in senses or [(None, 0.0, None)]:
            link = linked.get(synset or "", -1)
            lemma = links.lemma[link] if link >= 0 else own_lemma
            wording = use.japanese if use and reading.language == "en" else ""
            options.append(Option(reading, lemma, synset, 1.0, is_worded, wording))
            rows.append((at, link, odds, is_listed))
            cues.append(use.cues if use else ())
    owner, row, odds_of, listed = np.array(rows, float).reshape(-1, 4).T
    meanings = np.pad(links.vectors, [(0, 1), (0, 0)])[row.astype(np.int64)]
    return Options(options, owner.astype(np.int64), odds_of, listed > 0, meanings, cues)


def _senses(
    word: dict[str, Any], prior: dict[str, float]
) -> list[tuple[str | None, float, usages.Use | None]]:
    """A word's listed uses, then its other senses, each with its synset and log odds."""
    uses = [use for use in usages.of(word) if use.synset in prior or use.synset == usages.NO_SENSE]
    if word["language"] == "ja" and any(use.synset in prior for use in uses):
        uses = []  # they come from several English words, which the prior has weighed
    senses: list[tuple[str | None, float, usages.Use | None]] = [
        (use.synset if use.synset in prior else None, LATER_USE * min(rank, 1), use)
        for rank, use in enumerate(uses)
    ]
    listed = {use.synset for use in uses}
    others = {synset: share for synset, share in prior.items() if synset not in listed}
    base = (UNUSED if uses else 0) - np.log(sum(others.values()) or 1)
    return senses + [(synset, base + np.log(share), None) for synset, share in others.items()]


def _spread(
    contexts: sparse.csr_array,
    choices: spreading.Choices,
    reading: Ints,
    share: Floats,
    certainty: Floats,
    is_pinned: Bools,
) -> Floats:
    """Each choice's share of its reading, given the sure or pinned senses of like columns."""

    def heard(voices: Floats, among: Bools) -> Floats:
        shares = np.zeros(len(share))
        listening = spreading.Choices(*(each[among] for each in choices))
        shares[among] = spreading.shares(contexts, listening, voices[among])
        return shares

    # The cube makes a doubtful sense nearly silent.
    sure = heard(share**3 * certainty, share >= IN_DENSITY)
    share = normalised(share * np.exp(SURE_ELSEWHERE * sure), reading)
    if not is_pinned.any():
        return share
    has_pin = np.isin(choices.word, choices.word[is_pinned])
    pinned = PINNED_ELSEWHERE * heard(is_pinned * 1.0, has_pin)
    return pinned + share * (1 - totals(reading, pinned)[reading])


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
