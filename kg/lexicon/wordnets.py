"""Further wordnets in the graph, and looking a word up in all the lexicons."""

import logging

import pyarrow as pa
import pyarrow.compute as pc

from kg.base.names import fold
from kg.base.tables import having, rows_of
from kg.errors import InputError
from kg.graph.catalog import Catalog, Source
from kg.lexicon import japanese, lexicon, linking
from kg.lexicon.words import readings, vocabulary
from kg.loaders.omw import Wordnet
from kg.output.listing import Listing
from kg.records import Synset

log = logging.getLogger(__name__)

MOST_UNKNOWN = 0.1  # past this share of unknown synsets, a file is for another version of WordNet


def store(catalog: Catalog, source: Source, wordnet: Wordnet) -> None:
    lexicon.load_wordnet(catalog)
    session, language = catalog.session, wordnet.language
    known = session.run("lexicon/synsets")["id"].to_pylist()
    senses = having(wordnet.senses, "synset", known)
    if strays := len(wordnet.senses) - len(senses):
        problem = f"{source.name}: {strays:,} rows name synsets that WordNet 3.0 does not have"
        if strays > MOST_UNKNOWN * len(wordnet.senses):
            raise InputError(f"{problem}; load the file that is aligned with version 3.0.")
        log.warning("%s, and are left out.", problem)
    lemmas = senses["lemma"] if language == "ja" else pc.utf8_lower(senses["lemma"])
    keys = pc.binary_join_element_wise(source.name, senses["lemma"], senses["synset"], "%")
    rows = rows_of(key=keys, lemma=lemmas, synset=senses["synset"], number=1, count=0)
    if language == "ja":
        log.info("Reading %s words aloud", f"{len(words := pc.unique(lemmas)):,}")
        spoken = pa.array(japanese.read_aloud(words.to_pylist()), pa.string())
        rows = rows.append_column("reading", spoken.take(pc.index_in(lemmas, words)))
    lexicon.add_senses(session, source.name, language, rows)


def lookup(catalog: Catalog, word: str) -> Listing[Synset]:
    lexicon.load_wordnet(catalog)
    if word.isascii():
        return Listing(Synset, catalog.session.run("lexicon/lookup", lemma=fold(word).strip()))
    words, wordnets = vocabulary.general(), lexicon.of(catalog)
    _, rows = readings.in_script(pa.array([fold(word)]), words)
    entries = words.table.take(rows).to_pylist()
    entries.append(linking.unlisted(word))
    synsets = list(dict.fromkeys(linking.link(entries, wordnets).synset))
    return Listing(Synset, wordnets.describe(synsets).rename_columns({"id": "synset"}))
