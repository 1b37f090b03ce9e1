"""What tells whether a term names one specific thing, and is neither vague nor garbled."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log, log1p

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Bools, Floats
from kg.documents.parsing.languages import language_of
from kg.documents.terms import weights
from kg.documents.terms.proximity import Places
from kg.graph.session import Session
from kg.lexicon import encoder, vectors
from kg.lexicon.vectors import Vectors
from kg.loaders.frequencies import read_frequencies

RAREST = 1e-6  # of the words of a language; the lists end here


def use(session: Session, terms: pa.Array, places: Places) -> dict[str, Floats]:
    """How the text uses each of the terms, which are the rows of `places`."""
    known = session.run("text/terms")
    kinds = Counter(map(weights.head, known["name"].to_pylist()))
    known = known.take(pc.index_in(terms, known["name"]))
    as_phrase = known["frequency"].fill_null(1).to_numpy()
    as_words = np.diff(places.sentences.indptr)
    documents = np.diff(places.documents.indptr)
    found = {
        "weight": known["weight"].fill_null(1.0).to_numpy(),
        "has_sense": np.asarray(known["synset"].is_valid()),
        "sentences": np.log1p(as_phrase),
        "once": as_phrase == 1,
        "documents": np.log1p(documents),
        "one_document": documents <= 1,
        # "Rate" mostly stands within "interest rate" and the like.
        "within_longer_names": np.log((1 + np.maximum(as_words, as_phrase)) / (1 + as_phrase)),
        "as_written": places.as_named,
        "kinds": np.log1p([kinds[name] for name in terms.to_pylist()]),
    }
    return {signal: np.asarray(values, float) for signal, values in found.items()}


def shape(names: Sequence[str]) -> dict[str, Floats]:
    """What the words of each name tell, whatever the text."""
    found: defaultdict[str, Floats] = defaultdict(lambda: np.zeros(len(names)))
    for at, name in enumerate(names):
        for signal, value in _of_words(name):
            found[signal][at] = value
    return dict(sorted(found.items()))


def are_japanese(names: Sequence[str]) -> Bools:
    return np.array([language_of(name) == "japanese" for name in names], bool)


def meanings(names: Sequence[str], by_encoder: bool = True) -> Vectors:
    """For each name: the encoder's vector if it is English, and then the static one if not."""
    japanese = are_japanese(names)
    static = vectors.embed(names) * japanese[:, None]
    encoded = np.zeros((len(names), encoder.DIMENSIONS), np.float32)
    if by_encoder and len(english := np.flatnonzero(~japanese)):
        texts = [[names[at]] for at in english.tolist()]
        encoded[english] = np.concatenate(encoder.encode_parts(texts, [[[0]]] * len(texts)))
    return np.hstack([encoded, static])


def wording(names: Sequence[str], meanings: Vectors) -> dict[str, Floats | Vectors]:
    """The signals by which a name is judged alone."""
    heads = vectors.embed(list(map(weights.head, names))) * are_japanese(names)[:, None]
    return {**shape(names), "meaning": meanings, "japanese:head": heads}


def _of_words(name: str) -> Iterator[tuple[str, float]]:
    language = language_of(name)
    words, found = _japanese(name) if language == "japanese" else _english(name)
    shares = read_frequencies("ja" if language == "japanese" else "en", "small")
    common = [log(max(shares.get(word, 0), RAREST) / RAREST) for word in words or [name]]
    found |= {
        "any": 1,
        "one_word": len(words) == 1,
        "two_words": len(words) == 2,
        "many_words": max(len(words) - 3, 0),
        "letters": log1p(len(name)),
        "rarest_word": min(common),
        "commonest_word": max(common),
        "last_word": common[-1],
        "lone_word": common[0] * (len(words) == 1),
        "digit": any(map(str.isdigit, name)),
        "vague_head": weights.is_vague(weights.head(name)),
    }
    return ((f"{language}:{signal}", value) for signal, value in found.items())


def _english(name: str) -> tuple[Sequence[str], dict[str, float]]:
    from kg.documents.parsing.english import lexicon
    from kg.documents.parsing.english.words import PREPOSITIONS

    words, head = name.lower().split(), weights.head(name.lower())
    use = lexicon.uses(head)
    return words, {
        f"class_{lexicon.noun_class(head) or 'none'}": 1,
        "in_wordnet": len(words) > 1 and lexicon.entry(name).noun > 0,
        "head_is_noun": use.noun / (1 + use.noun + use.verb + use.adjective + use.adverb),
        "head_senses": log1p(use.noun),
        "ends_in_participle": name.endswith(("ing", "ed")),
        "inner_participle": any(word.endswith("ing") for word in words[1:-1]),
        "opens_with_participle": len(words) > 1 and words[0].endswith(("ing", "ed")),
        "prepositions": sum(word in PREPOSITIONS for word in words),
    }


def _japanese(name: str) -> tuple[Sequence[str], dict[str, float]]:
    from kg.documents.parsing.japanese import nouns
    from kg.documents.parsing.japanese.words import Tag, read_words

    words = read_words(name)
    last = words[-1]
    return [word.text for word in words], {
        "harm": nouns.is_harm(name),
        "agent": nouns.is_agent(name),
        "relational_head": nouns.is_relational(last.text),
        "verbal_head": last.is_verbal,
        "head_is_noun": last.tag == Tag.NOUN,
        "proper": any(word.is_proper for word in words),
        "particles": sum(word.pos[0] == "助詞" for word in words),
    }
