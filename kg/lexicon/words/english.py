"""The English half of the vocabulary: WordNet's words in their inflected forms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import pyarrow.compute as pc

from kg.lexicon.words import lists
from kg.loaders import wordnet
from kg.loaders.frequencies import read_frequencies

COMMON = 50_000  # words of wordfreq to take in; rarer ones must be WordNet's lemmas
RARE = 1e-8
PERSON = "%1:18:"  # in a sense key: a noun of WordNet's file of people
_ENDINGS = {
    "n": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    "v": [("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
}


def words() -> Iterator[dict[str, Any]]:
    folder = wordnet.installed_folder()
    _, hypernyms, table = wordnet.read_wordnet(folder)
    senses = table.to_pydict()
    named = hypernyms.filter(hypernyms["instance"])["synset"].combine_chunks()
    common_nouns = set(
        table.filter(pc.invert(pc.is_in(table["synset"], named)))["lemma"].to_pylist()
    )
    irregular = wordnet.read_exceptions(folder)
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for lemma, synset, count in zip(
        senses["lemma"], senses["synset"], senses["count"], strict=True
    ):
        uses[lemma][synset[-1]] += count + 1

    firsts = table.filter(pc.equal(table["number"], 1))
    people = set(firsts.filter(pc.match_substring(firsts["key"], PERSON))["lemma"].to_pylist())

    frequencies = read_frequencies("en")
    listed = _listed()
    listed |= {short: 1 for short, meanings in lists.abbreviations().items() if not meanings}
    forms = {*list(frequencies)[:COMMON], *uses, *listed}
    forms |= {f"{word}s" for word in listed if f"{word}s" in frequencies}
    for form in sorted(form for form in forms if form.isascii() and form.isalpha()):
        analyses = [
            (lemma, pos)
            for lemma, pos in [*irregular.get(form, []), *_stripped(form)]
            if pos in uses.get(lemma, ()) and len(lemma) > 1
        ]
        analyses = [(form, pos) for pos in uses.get(form, ())] + analyses
        counts = {analysis: uses[analysis[0]][analysis[1]] for analysis in analyses}
        total = sum(counts.values())
        # WordNet lists letters, symbols and short forms as nouns that no tagged text uses.
        doubtful = total <= len(counts) + 2 and (len(form) < 4 or form in lists.abbreviations())
        doubtful |= len(form) < 3 or not any(vowel in form for vowel in "aeiouy")
        if form in lists.FUNCTION_WORDS:
            kind = "function"
        elif lists.abbreviations().get(form) == []:
            kind = "name"
        elif form in listed or (not doubtful and any(lemma in common_nouns for lemma, _ in counts)):
            kind = "word"
        else:
            kind = "name" if (counts or len(form) > 4) and not doubtful else "acronym"
        plain = sum(n for (lemma, pos), n in counts.items() if pos in "na")
        yield {
            "language": "en",
            "text": form,
            "spelling": form,
            "english": form,
            "lemmas": [f"{lemma}:{pos}" for lemma, pos in counts],
            "kind": kind,
            "frequency": frequencies.get(form, RARE),
            "nominal": plain / total if total else 0.5,
            "person": form in people,
            "listed": listed.get(form, 0),
        }


def collocations() -> Iterator[str]:
    lemmas = wordnet.read_wordnet(wordnet.installed_folder()).senses["lemma"].unique().to_pylist()
    return (lemma for lemma in lemmas if " " in lemma)


def gloss_pairs() -> Counter[tuple[str, str]]:
    """Neighbouring content words in WordNet's definitions and examples."""
    synsets = wordnet.read_wordnet(wordnet.installed_folder()).synsets
    text = ".".join(synsets["gloss"].to_pylist() + synsets["examples"].to_pylist()).lower()
    pairs = re.findall(r"\b([a-z]{3,}) (?=([a-z]{3,}))", text)
    return Counter(pair for pair in pairs if lists.FUNCTION_WORDS.isdisjoint(pair))


def _listed() -> dict[str, int]:
    """1 for a word of the bundled lists, 2 for one of the commonest terms."""
    phrases = [meaning for meanings in lists.abbreviations().values() for meaning in meanings]
    phrases += [english for term in lists.terms() for english in term.english]
    listed = {word: 1 for phrase in phrases for word in phrase.split() if word.isascii()}
    core = [term.english[0] for term in lists.terms() if term.core]
    return listed | {word: 2 for word in core if " " not in word}


def _stripped(form: str) -> Iterator[tuple[str, str]]:
    for pos, endings in _ENDINGS.items():
        for ending, replacement in endings:
            if form.endswith(ending) and not form.endswith("ss"):
                yield form.removesuffix(ending) + replacement, pos
