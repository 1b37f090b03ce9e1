"""Japanese words as the methods need them: from a loaded wordnet, and from JMdict."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import best_of_each
from kg.base.tables import having
from kg.lexicon import linking
from kg.lexicon.lexicon import Lexicon, ranked
from kg.lexicon.words import readings, romaji, vocabulary
from kg.lexicon.words.japanese import COMMON
from kg.lexicon.words.lattice import Lattice
from kg.lexicon.words.vocabulary import Vocabulary

UNLISTED_PRIOR = -15.0  # of a wordnet's word that JMdict lacks
LINKED_SENSES, SHORTEST = 2, 3
LINKED_PRIOR = 0.05  # a less likely sense is no candidate, since the paper weighs all alike


def read_aloud(lemmas: Sequence[str]) -> list[str | None]:
    """Each lemma in Hepburn romaji, through its likeliest division into JMdict's words."""
    words = vocabulary.general()
    spans = [
        (at, start, stop)
        for at, lemma in enumerate(lemmas)
        for start in range(len(lemma))
        for stop in range(start + 1, min(start + 12, len(lemma)) + 1)
    ]
    texts = [lemmas[at][start:stop] for at, start, stop in spans]
    piece, word = readings.in_script(pa.array(texts), words)
    best = best_of_each(piece, words.prior[word])
    spelling = np.array(romaji.from_kana(texts).to_pylist(), object)
    weight = np.where([text.isascii() for text in spelling], -30.0, -1000.0)
    spelling[piece[best]] = words.table["spelling"].take(word[best]).to_pylist()
    weight[piece[best]] = words.prior[word[best]] - 5
    lemma, start, stop = np.array(spans, np.int64).T
    path = Lattice(np.array([len(each) for each in lemmas]), lemma, start, stop).best_path(weight)
    parts = np.split(spelling[path], np.flatnonzero(np.diff(lemma[path])) + 1)
    spelt = romaji.hepburn(pa.array(["".join(each) for each in parts])).to_pylist()
    return [each if each.isascii() and each.isalpha() else None for each in spelt]


def with_wordnet(lexicon: Lexicon) -> Vocabulary:
    """The general vocabulary, and the words that only a loaded Japanese wordnet has."""
    words = vocabulary.general()
    senses = having(lexicon.senses, "language", ["ja"]).drop_null()
    if not len(senses):
        return words
    known = pc.is_in(senses["lemma"], pc.list_flatten(words.table["forms"].combine_chunks()))
    senses = ranked(senses.filter(pc.invert(known)))
    senses = senses.take(pc.index_in(pc.unique(senses["lemma"]), senses["lemma"].combine_chunks()))
    english = lexicon.describe(senses["synset"].to_pylist())["lemma"].to_pylist()
    spellings = romaji.key(senses["reading"]).to_pylist()
    rows = [
        {"language": "ja", "kind": "word", "text": lemma, "forms": [lemma]}
        | {"spelling": spelling, "english": gloss}
        for lemma, spelling, gloss in zip(
            senses["lemma"].to_pylist(), spellings, english, strict=True
        )
    ]
    return words.extended(rows, UNLISTED_PRIOR)


def spelt_senses(words: Sequence[str], lexicon: Lexicon) -> pa.Table:
    """Every sense under each spelling that the paper's methods compare a word with.

    A Japanese lemma is spelt as it is written and as it is read. With no Japanese wordnet, the
    words that WordNet lacks are looked up among JMdict's common words.
    """
    senses = lexicon.senses
    written = senses.append_column("spelling", senses["lemma"])
    spellings = pa.array(words, pa.string())
    read = having(senses, "language", ["ja"]).drop_null()
    if not len(read):
        missing = pc.invert(pc.is_in(spellings, senses["lemma"].combine_chunks()))
        return pa.concat_tables(
            [written, _jmdict(spellings.filter(missing), lexicon, written.schema)]
        )
    word, row = readings.join(romaji.key(spellings), romaji.key(read["reading"]))
    as_in_schema = read.take(row).append_column("spelling", spellings.take(word))
    return pa.concat_tables(
        [written, read.append_column("spelling", read["reading"]), as_in_schema]
    )


def _jmdict(spellings: pa.Array, lexicon: Lexicon, schema: pa.Schema) -> pa.Table:
    words = vocabulary.general()
    common = words.is_japanese & (words.table["frequency"].to_numpy() >= COMMON)
    spoken = pc.if_else(pc.less(pc.utf8_length(spellings), SHORTEST), None, romaji.key(spellings))
    found = readings.join(spoken, words.table["spelling"]), readings.in_script(spellings, words)
    piece, word = (np.concatenate(side) for side in zip(*found, strict=True))
    piece, word = piece[common[word]], word[common[word]]
    links = linking.link(words.table.take(word).to_pylist(), lexicon)
    rows = [
        {"lemma": links.lemma[at], "language": "ja", "synset": links.synset[at], "count": 0}
        | {"number": 1, "spelling": spellings[piece[links.word[at]]].as_py()}
        for at in best_of_each(links.word, links.prior, LINKED_SENSES).tolist()
        if links.prior[at] >= LINKED_PRIOR
    ]
    return pa.Table.from_pylist(rows, schema)
