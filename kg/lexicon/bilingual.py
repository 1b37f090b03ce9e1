"""The Japanese for an English word or phrase in one of its senses, from JMdict and the terms."""

import logging
import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Floats, Ints, best_of_each, distinct, normalised, numbered, totals
from kg.base.cache import cached
from kg.lexicon import fitted, linking, usages, vectors
from kg.lexicon.lexicon import Lexicon
from kg.lexicon.vectors import Vectors
from kg.lexicon.words import domain, lists, readings
from kg.lexicon.words.japanese import ASIDE, COMMON, RARE
from kg.loaders.frequencies import read_frequencies
from kg.loaders.jmdict import read_jmdict

log = logging.getLogger(__name__)

MEANINGS, GLOSSES = 6, 6  # the first of each entry, and of each meaning
# Log odds on top of the fitted ones, which come from words that have a wording of their own.
OF_SYNONYM = 4.0  # the usages call this very sense so, under another word
LOANWORD = 1.0  # a common one, which holds even if the sense is misjudged
KEPT = 8  # meanings for each word


class Wanted(NamedTuple):
    english: str
    synset: str | None = None


class Translation(NamedTuple):
    japanese: str
    share: float  # of the odds of all the candidates
    is_common: bool
    is_term: bool
    others: tuple[str, ...]  # the next best


class Candidates(NamedTuple):
    wanted: Ints
    japanese: list[str]
    evidence: fitted.Evidence


def translate(wanted: Sequence[Wanted], lexicon: Lexicon) -> dict[Wanted, Translation]:
    """Those that have any translation."""
    found = candidates(wanted, lexicon)
    evidence = found.evidence
    is_loanword = evidence["katakana"] * evidence["common"] * (evidence["later gloss"] == 0)
    is_loanword *= (evidence["later meaning"] == 0) * (1 - evidence["term"])
    score = fitted.score("japanese", evidence)
    score += LOANWORD * is_loanword + OF_SYNONYM * evidence["used for a synonym"]
    odds = normalised(np.exp(score), found.wanted)
    _, word, _ = distinct(numbered(zip(found.wanted.tolist(), found.japanese, strict=True)))
    share = totals(word, odds)[word]
    is_common, is_term = (evidence[kind] > 0 for kind in ("common", "term"))
    translations: dict[Wanted, Translation] = {}
    for at in best_of_each(found.wanted, share.round(9), KEPT).tolist():
        text, key = found.japanese[at], wanted[found.wanted[at]]
        if best := translations.get(key):
            translations[key] = best._replace(others=(*best.others, text))
        else:
            translations[key] = Translation(text, share[at], is_common[at], is_term[at], ())
    return translations


def known(texts: Collection[str]) -> set[str]:
    """Those that are Japanese words."""
    words = _glosses()["japanese"]
    return set(words.filter(pc.is_in(words, pa.array(list(texts), pa.string()))).to_pylist())


def candidates(wanted: Sequence[Wanted], lexicon: Lexicon) -> Candidates:
    """Each meaning of a Japanese word that has the English as a gloss."""
    glosses = _glosses()
    english = pa.array([each.english for each in wanted], pa.string())
    owner, row = readings.join(english, glosses["english"])
    found = glosses.take(row)
    japanese, described = found["japanese"].to_pylist(), found["described"].to_pylist()

    synsets = [wanted[at].synset or "" for at in owner.tolist()]
    synonyms = lexicon.senses_by("synset", synsets, "en")
    meanings = vectors.embed(described)
    entries, cosine, lag = _agreement([wanted[at] for at in owner.tolist()], described, lexicon)
    business = {term.japanese for term in lists.terms()}

    def column(name: str) -> Floats:
        return np.asarray(found[name], float)

    def written(pattern: str) -> Floats:
        return np.asarray(pc.match_substring_regex(found["japanese"], pattern), float)

    counts, used = [], []
    for at, text, meaning in zip(owner.tolist(), japanese, described, strict=True):
        word, synset = wanted[at]
        others = {each.lemma for each in synonyms.get(synset or "", ())} - {word}
        uses = [use for use in usages.by_japanese().get(text, ()) if use.word != word]
        used.append([use.synset for use in uses])
        counts.append(
            (
                bool(others.intersection(meaning.split("; "))),
                text in business or bool(uses),
                any(use.synset == synset for use in uses),
            )
        )
    synonym, in_records, of_synonym = np.array(counts, float).reshape(-1, 3).T
    evidence = {
        "sense": cosine,
        "another sense": lag,
        "like its uses": linking.likeness(entries, used, lexicon),
        "synonym": synonym,
        "used for a synonym": of_synonym,
        "used in records": in_records,
        "business": (meanings @ domain.axis()).astype(float),
        "term": column("is_term"),
        "later meaning": np.log1p(column("meaning")),
        "later gloss": np.log1p(column("place")),
        "common": column("is_common"),
        "frequency": np.log(column("frequency")),
        "katakana": written("^[ァ-ー]+$"),
        "only gloss": np.array([";" not in each for each in described], float),
        "katakana term": written("^[ァ-ー]+$") * column("is_term"),
        "hiragana": written(r"\p{Hiragana}"),
        "one letter": written("^.$"),
    }
    return Candidates(owner, japanese, evidence)


def _agreement(
    wanted: Sequence[Wanted], described: Sequence[str], lexicon: Lexicon
) -> tuple[Vectors, Floats, Floats]:
    """The wanted sense's entry, its cosine with the meaning, and how far the best sense beats it.

    The word itself is taken out of the meaning, since it stands near all its senses.
    """
    senses = lexicon.senses_by("lemma", {each.english for each in wanted}, "en")
    pairs = [
        (at, synset)
        for at, (english, own) in enumerate(wanted)
        if own
        for synset in [own, *(s.synset for s in senses[english] if s.synset[-1] == own[-1])]
    ]
    meaning = np.array([at for at, _ in pairs], np.int64)
    synsets, synset = np.unique(np.array([each for _, each in pairs], str), return_inverse=True)
    rest = [text.replace(each.english, "") for each, text in zip(wanted, described, strict=True)]
    others = vectors.embed([" ".join(re.findall("[a-z]{3,}", text)) for text in rest])
    entries = linking.entry_vectors(synsets.tolist(), lexicon)
    cosines = vectors.paired(others, meaning, entries, synset)
    own, best = np.zeros(len(wanted)), np.zeros(len(wanted))
    first = np.flatnonzero(np.diff(meaning, prepend=-1))
    own[meaning[first]] = cosines[first]
    best[meaning[first]] = cosines[best_of_each(meaning, cosines)]
    wanted_entries = np.zeros_like(others)
    wanted_entries[meaning[first]] = entries[synset[first]]
    return wanted_entries, own, best - own


@cache
def _glosses() -> pa.Table:
    """JMdict's, with those of the terms marked, and the terms that it lacks."""
    jmdict = cached("jmdict-glosses-2", _jmdict)
    terms = {
        f"{english}={term.japanese}": (english, term.japanese, "; ".join(term.english), 0, place)
        for term in lists.terms()
        for place, english in enumerate(term.english)
    }
    keys = pc.binary_join_element_wise(jmdict["english"], jmdict["japanese"], "=")
    is_term = pc.is_in(keys, pa.array(list(terms)))
    known = set(keys.filter(is_term).to_pylist())
    added = [(*row, True, COMMON, True) for key, row in terms.items() if key not in known]
    jmdict = jmdict.append_column("is_term", is_term)
    return pa.concat_tables([jmdict, pa.table(list(zip(*added, strict=True)), jmdict.schema.names)])


def _jmdict() -> pa.Table:
    log.info("Reading JMdict from English to Japanese (once for this user)")
    frequencies = read_frequencies("ja")
    rows = []
    for entry in read_jmdict():
        in_kana = not entry.kanji or "kana alone" in " ".join(entry.meanings[0].tags)
        head = (entry.kana if in_kana else entry.kanji)[0]
        text = unicodedata.normalize("NFKC", head.text)
        frequency = max(frequencies.get(head.text, 0), COMMON if head.common else RARE)
        for order, meaning in enumerate(entry.meanings[:MEANINGS]):
            described = "; ".join(meaning.glosses[:GLOSSES]).lower()
            rows += [
                (english, text, described, order, place, head.common, frequency)
                for place, gloss in enumerate(described.split("; "))
                for english in _wordings(gloss)
            ]
    names = ["english", "japanese", "described", "meaning", "place", "is_common", "frequency"]
    return pa.table(list(zip(*rows, strict=True)), names)


def _wordings(gloss: str) -> list[str]:
    """A gloss such as "(telephone) line" stands both for "line" and for "telephone line"."""
    wordings = [gloss]
    if "(" in gloss:
        wordings = [ASIDE.sub("", gloss).strip()]
        if gloss.startswith("("):
            wordings.append(gloss[1:].replace(")", "", 1))
    return [each.removeprefix("to ") for each in wordings if each.count(" ") < 4]
