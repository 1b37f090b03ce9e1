"""What speaks for or against a reading, on top of its chance in the noisy channel."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Bools, Floats
from kg.lexicon.words import lists, vocabulary
from kg.lexicon.words.readings import Style
from kg.schemas.decoding.arcs import Built

Evidence = Iterable[tuple[str, Floats | Bools]]

LONG, RARE = 7, -9.0  # in letters, and as a log prior
# Log odds, chosen on the development schemas. A coined form is a short one that no list has.
WEIGHTS = {
    # The reading by itself
    "listed": 1.5,
    "listed for a rare word": 0.6,
    "unknown": -2.0,
    "unknown, inside a chunk": -3.0,
    "spelt, and in typical names": 0.4,
    "spelt, and a long word by itself": 2.5,
    "spelt, though a listed short form": -1.0,
    "coined, inside a chunk": 0.7,
    "coined, though a word": -1.0,
    "coined, though a listed short form": -3.7,
    "coined for a proper name": -0.5,
    "coined for a word that is often shortened": 0.3,
    "coined for a plural, with s": 0.5,
    "coined for a plural, without s": -1.5,
    # Its place in the name and the table
    "suits the type": 1.5,
    "a flag opens with a number": -15.0,
    "function word at the end": -3.0,
    "suffix at the start": -5.0,
    "usual last word at the end": 0.8,
    "usual last word at the start": -0.4,
    "used in the table": 1.0,
    "related to the table": 6.0,
    "in a family": 4.0,
    "short for a month or a weekday": -3.0,
    # The word before it
    "follows": 1.0,
    "pair in a typical name": 0.7,
    "related neighbours": 0.6,
    "month beside a number": 3.0,
    "function word after a participle": 4.0,
    "one of several verbs before a person": 4.0,
    "change of language": -0.5,
    "word twice over": -4.0,
    "suffix at the start, before of": 5.0,
}


def weighed(evidence: Evidence) -> Floats:
    return np.asarray(sum(WEIGHTS[name] * values for name, values in evidence))


def of_arcs(built: Built) -> Iterator[tuple[str, Floats | Bools]]:
    words, (piece, word, style, *_) = built.words, built.arcs.reading
    is_english, is_inner = ~words.is_japanese[word], built.arcs.whole == 0
    spelt, listed, unknown = (style == s for s in (Style.SPELT_OUT, Style.LISTED, Style.UNKNOWN))
    coined = (style >= Style.TRUNCATED) & (style <= Style.SKELETON)

    def of_piece(arc_is: Bools) -> Bools:
        return (np.bincount(piece[arc_is], minlength=len(built.pieces)) > 0)[piece]

    is_word = of_piece(spelt & is_english & words.where("kind", "word", "function")[word])
    is_long = words.where("kind", "word")[word] & (built.arcs.stop - built.arcs.start >= LONG)
    # What is left beside a pinned token is glued to it, but is a chunk of its own.
    chunk, start, stop = built.arcs[:3]
    firsts = np.flatnonzero(np.diff(chunk, prepend=-1))
    fills_chunk = (start == 0) & (stop == np.maximum.reduceat(stop, firsts)[chunk])
    is_listed = of_piece(listed)
    typical = np.bincount(vocabulary.phrase_words()[0], minlength=len(words))[word]
    shortened = words.find([text for each in lists.abbreviations().values() for text in each])
    is_own = np.isin(word, built.own) & is_english
    is_plural = words.singular[word] != word
    ends_in_s = np.asarray(pc.ends_with(pa.array(built.pieces), "s"))[piece]

    yield "listed", listed
    yield "listed for a rare word", listed * np.clip(RARE - words.prior[word], 0, 5)
    yield "unknown", unknown
    yield "unknown, inside a chunk", unknown & is_inner
    yield "spelt, and in typical names", (spelt & ~is_inner) * np.log1p(typical)
    yield "spelt, and a long word by itself", spelt & is_long & ~is_inner
    yield "spelt, though a listed short form", spelt & is_english & is_listed & (typical == 0)
    yield "coined, inside a chunk", coined & is_inner
    yield "coined, though a word", coined & is_word & (~is_inner | fills_chunk)
    yield "coined, though a listed short form", coined & is_listed & ~is_own
    yield "coined for a proper name", coined & words.where("kind", "name")[word]
    yield "coined for a word that is often shortened", coined & np.isin(word, shortened)
    yield "coined for a plural, with s", coined & is_plural & ends_in_s
    yield "coined for a plural, without s", coined & is_plural & ~ends_in_s
