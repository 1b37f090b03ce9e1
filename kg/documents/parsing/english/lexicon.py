"""What WordNet knows of a word: its lemmas, parts of speech and class."""

from bisect import bisect_left
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

import pyarrow as pa

from kg.base.cache import cached
from kg.base.tables import tuples_of
from kg.documents.parsing.english.words import INVARIANT, PLURALS
from kg.loaders import wordnet

# WordNet's lexicographer files 3 to 28.
_CLASSES = (
    "top act animal artifact attribute body cognition communication event feeling food group "
    "location motive object person phenomenon plant possession process quantity relation shape "
    "state substance time"
)
# Symptom, ill health and disorder: "headache" is a state, though its first sense is "worry".
_AILMENTS = ("14299637-n", "14052046-n", "14052403-n")
_SENSATION = "05712076-n"
_EFFECTS = ("state", "feeling", "phenomenon", "event", "process")
_TOPS = {"person": "person", "people": "person", "individual": "person", "food": "food"}
_SUFFIX_CLASSES = {
    "state": (
        *("itis", "osis", "emia", "pathy", "oma", "algia", "penia", "plasia", "uria", "ia"),
        *("trophy", "megaly", "toxicity", "ism", "ness"),
    ),
    "substance": ("ine", "in", "ide", "ase", "ate", "ol", "one", "ium"),
}
_VERB_ENDINGS = (
    *(("ies", "y"), ("ied", "y"), ("s", ""), ("es", "")),
    *(("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
)
_NOUN_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("ses", "sis"), ("men", "man"), ("ae", "a"))
_ENDINGS = {
    "n": _NOUN_ENDINGS,
    "v": _VERB_ENDINGS,
    "a": (("er", ""), ("er", "e"), ("est", ""), ("est", "e")),
}


class Entry(NamedTuple):
    """For each part of speech, its senses plus their uses in WordNet's tagged texts."""

    noun: int = 0
    verb: int = 0
    adjective: int = 0
    adverb: int = 0
    kind: str = ""  # the class of the first noun sense
    describes: bool = False  # its first sense as an adjective is a quality: "harmful", not "renal"


_UNKNOWN = Entry()


def _build() -> pa.Table:
    net = wordnet.read_wordnet(wordnet.installed_folder())
    ailments = _descendants(_AILMENTS, net.hypernyms)
    sensations = _descendants((_SENSATION,), net.hypernyms)
    classes = _CLASSES.split()
    counts: Counter[tuple[str, str]] = Counter()
    kinds, ill, qualities = {}, set(), set()
    for key, lemma, synset, number, count in tuples_of(net.senses):
        counts[lemma, synset[-1]] += 1 + count
        file = int(key.partition("%")[2].split(":")[1])
        usual = number <= 2 and (count or counts[lemma, "n"] <= 3)
        if usual and (synset in ailments or synset in sensations):
            ill.add(lemma)
        if number == 1 and synset[-1] == "n":
            kinds[lemma] = classes[file - 3]
        elif number == 1 and file == 0:
            qualities.add(lemma)
    lemmas = sorted({lemma for lemma, _ in counts})
    return pa.table(
        {
            "lemma": lemmas,
            **{pos: [counts[lemma, pos] for lemma in lemmas] for pos in "nvar"},
            "kind": ["state" if lemma in ill else kinds.get(lemma, "") for lemma in lemmas],
            "describes": [lemma in qualities for lemma in lemmas],
        }
    )


def _descendants(roots: tuple[str, ...], hypernyms: pa.Table) -> set[str]:
    edges = list(tuples_of(hypernyms.select(["synset", "hypernym"])))
    found = set(roots)
    while new := {synset for synset, hypernym in edges if hypernym in found} - found:
        found |= new
    return found


@cache
def _entries() -> list[pa.Array]:
    return [column.chunk(0) for column in cached("english-words-3", _build).columns]


@cache
def _irregular() -> dict[tuple[str, str], str]:
    forms = wordnet.read_exceptions(wordnet.installed_folder())
    return {(form, pos): lemma for form, pairs in forms.items() for lemma, pos in reversed(pairs)}


@lru_cache(1 << 18)
def entry(lemma: str) -> Entry:
    """Searched in the sorted table, as a question needs too few words to pay for a dict."""
    lemmas, *columns = _entries()
    at = bisect_left(lemmas, lemma, key=pa.StringScalar.as_py)
    if at == len(lemmas) or lemmas[at].as_py() != lemma:
        return _UNKNOWN
    return Entry(*(column[at].as_py() for column in columns))


@lru_cache(1 << 16)
def base_forms(word: str, parts_of_speech: str = "nvar") -> frozenset[str]:
    """The word, and all that it could be an inflection of, whether or not they are words."""
    forms = {word}
    for pos in parts_of_speech:
        forms.add(_irregular().get((word, pos), word))
        endings = _ENDINGS.get(pos, ())
        forms.update(word.removesuffix(end) + new for end, new in endings if word.endswith(end))
    return frozenset(forms)


@lru_cache(1 << 16)
def singular(word: str) -> str:
    """Decided without a tag, so that a typed term and a parsed one agree."""
    lemma = _singular(word)
    return lemma if _singular(lemma) == lemma else word


def _singular(word: str) -> str:
    if word in PLURALS:
        return PLURALS[word]
    if word in INVARIANT or word.endswith("ss") or word[-2:-1].isdigit():
        return word
    stem, hyphen, last = word.rpartition("-")
    if hyphen and stem:
        return f"{stem}-{_singular(last)}"
    if word.endswith(("us", "is")) and entry(word).noun:
        return word
    lemma = _irregular().get((word, "n"))
    if lemma and entry(lemma).noun >= entry(word).noun:
        return lemma
    if len(word) <= 3:
        return word
    stems = [word.removesuffix(end) + new for end, new in _NOUN_ENDINGS if word.endswith(end)]
    if word.endswith("es") and not word[:-2].endswith(("s", "x", "z", "ch", "sh", "o")):
        stems.remove(word[:-2])  # "writes" are no writs
    if known := [stem for stem in stems if entry(stem).noun]:
        return known[0]
    if len(word) <= 5 or entry(word).noun or word.endswith(("us", "is", "ans")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] + "is" if word.endswith("oses") else word.removesuffix("s")


@lru_cache(1 << 16)
def infinitive(word: str) -> str:
    if lemma := _irregular().get((word, "v")):
        return word if entry(word).verb > entry(lemma).verb else lemma
    if entry(word).verb:
        return word
    stems = [word.removesuffix(end) + new for end, new in _VERB_ENDINGS if word.endswith(end)]
    best = max(stems, key=lambda stem: entry(stem).verb, default=word)
    if entry(best).verb:
        return best
    if word.endswith(("ated", "ized", "ised", "ating", "izing", "ising")):
        return stems[0]
    return word if word.endswith("ss") else word.removesuffix("s")


@lru_cache(1 << 16)
def uses(word: str) -> Entry:
    """The entry of an inflected word."""
    noun, own = entry(singular(word)), entry(word)
    return own._replace(noun=noun.noun, verb=entry(infinitive(word)).verb, kind=noun.kind)


@lru_cache(1 << 16)
def noun_class(word: str) -> str:
    """The lexicographer class of a noun, guessed from its ending if WordNet lacks it."""
    lemma = singular(word)
    if kind := _TOPS.get(lemma) or entry(lemma).kind:
        return kind
    return next((kind for kind, ends in _SUFFIX_CLASSES.items() if lemma.endswith(ends)), "")


def is_effect(noun: str) -> bool:
    """Whether it names something that happens or is felt, and so has a cause, not an origin."""
    return noun_class(noun) in _EFFECTS
