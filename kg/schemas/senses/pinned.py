"""The words for a token of which the user gave the sense. It keeps its own where they fit."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from kg.base.arrays import Ints
from kg.base.names import Name, key
from kg.lexicon import linking
from kg.lexicon.lexicon import Lexicon
from kg.lexicon.words import readings
from kg.lexicon.words.readings import Style
from kg.lexicon.words.vocabulary import Vocabulary
from kg.schemas.decoding.decoder import Decoded
from kg.schemas.decoding.given import Given, InForce

NOT_GUESSED = (Style.SPELT_OUT, Style.LISTED, Style.GIVEN)


def written_as(token: str, lemmas: Sequence[str]) -> str:
    """The shortest lemma that the token abbreviates, else the one that it spells, else nothing."""

    def fits(lemma: str) -> bool:
        letters = iter(key(lemma))
        return lemma[0] == token[0] and all(letter in letters for letter in token)

    return min(filter(fits, lemmas), key=lambda lemma: (lemma == token, len(lemma)), default="")


def synonyms(given: Sequence[Given], lexicon: Lexicon) -> dict[str, list[str]]:
    """The lemmas of each entry's synset, commonest first. One that is gone has just the token."""
    senses = lexicon.senses_by("synset", {each.synset for each in given}, "en")
    return {each.synset: [s.lemma for s in senses[each.synset]] or [each.token] for each in given}


def with_senses(
    decoded: Decoded, names: Sequence[Name], given: Sequence[Given], lexicon: Lexicon
) -> tuple[Decoded, list[Given]]:
    """Leave one reading to each token that has a given sense and no given English.

    The entries behind those readings are returned after `given`.
    """
    in_force = InForce(given, names)
    entries = [in_force(t.word, at) for at, tokens in enumerate(decoded.tokens) for t in tokens]
    pinned = {
        token: given[entry]
        for token, entry in enumerate(entries)
        if entry >= 0 and given[entry].synset and not given[entry].english
    }
    if not pinned:
        return decoded, list(given)
    is_pinned = np.isin(decoded.token, list(pinned))
    lemmas = synonyms(list(pinned.values()), lexicon)
    homophones = _homophones(np.unique(decoded.word[is_pinned]), decoded.words)
    used = np.unique(np.concatenate(list(homophones.values())))
    words = dict(zip(used.tolist(), decoded.words.table.take(used).to_pylist(), strict=True))
    links = linking.link(list(words.values()), lexicon)
    linked = set(zip(used[links.word].tolist(), links.synset, strict=True))

    kept, word, behind = ~is_pinned, decoded.word.copy(), decoded.given.copy()
    added: dict[Given, int] = {}
    new_words: dict[str, int] = {}
    for token, entry in pinned.items():
        rows = range(*np.searchsorted(decoded.token, [token, token + 1]))
        candidates = [(row, word[row]) for row in rows]
        if entry.token.isascii() and behind[rows[0]] < 0:
            candidates += [(row, other) for row in rows for other in homophones[word[row]]]
        fitting = [
            (row, each)
            for row, each in candidates
            if (each, entry.synset) in linked or words[each]["english"] in lemmas[entry.synset]
        ]
        row, chosen = (fitting or candidates)[0]
        reworded = None
        if not fitting:
            reworded = _reworded(entry, words[chosen], decoded.style[row], lemmas[entry.synset])
        if reworded:
            entry = reworded
            chosen = new_words.setdefault(entry.english, len(decoded.words) + len(new_words))
        elif behind[row] >= 0:  # it has its words from a glossary or a pin
            entry = given[behind[row]]._replace(synset=entry.synset)
        kept[row], word[row] = True, chosen
        behind[row] = added.setdefault(entry, len(given) + len(added))

    new = [{"language": "en", "kind": "word", "text": text, "english": text} for text in new_words]
    narrowed = Decoded(
        decoded.tokens,
        decoded.words.extended(new, 0.0),
        decoded.token[kept],
        word[kept],
        decoded.style[kept],
        behind[kept],
        np.where(is_pinned, 1.0, decoded.probability)[kept],
    )
    return narrowed, [*given, *added]


def _homophones(rows: Ints, words: Vocabulary) -> dict[int, list[int]]:
    """Each word, then the Japanese words that sound like it, likeliest first."""
    found = {row: [row] for row in rows.tolist()}
    rows = rows[words.is_japanese[rows]]
    sounds = words.table["short"]
    own, other = readings.join(sounds.take(rows).combine_chunks().fill_null(""), sounds)
    for at in np.argsort(-words.prior[other], kind="stable"):
        found[rows[own[at]]].append(other[at])
    return found


def _reworded(
    entry: Given, word: Mapping[str, Any], style: int, lemmas: Sequence[str]
) -> Given | None:
    """For a token whose word lacks the given sense: the entry with new words, or None to keep it.

    A word stays unless it is a guess, or the token is short for one of the synset's lemmas.
    A Japanese word then takes its English from the synset.
    """
    is_sure = style in NOT_GUESSED and word["kind"] in ("word", "name")
    is_spelt_out = is_sure and style == Style.SPELT_OUT
    if not is_spelt_out and (lemma := written_as(entry.token, lemmas)):
        return entry._replace(english=lemma)
    if entry.japanese or not is_sure:
        return entry._replace(english=lemmas[0])
    if word["language"] == "ja":
        return entry._replace(english=lemmas[0], japanese=word["text"])
    return None
