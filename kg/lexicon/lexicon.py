"""Words, senses, synsets and hypernyms in the graph, and as arrays."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kg.base.cache import cached
from kg.base.tables import extended, having, rows_of
from kg.graph.catalog import WORDNET, Catalog, Source
from kg.graph.session import Session
from kg.loaders import wordnet

log = logging.getLogger(__name__)

JMDICT = "(jmdict)"  # the origin of the senses that link JMdict's words to synsets


class Sense(NamedTuple):
    lemma: str
    synset: str
    number: int
    count: int  # type: ignore[assignment]
    key: str


class Lexicon:
    """The wordnets in the graph. Each part is read once, when it is first needed."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @cached_property
    def senses(self) -> pa.Table:
        return self._session.run("lexicon/senses", linked=JMDICT)

    @cached_property
    def synsets(self) -> pa.Table:
        return self._session.run("lexicon/synsets")

    @cached_property
    def _hypernyms(self) -> pa.Table:
        return self._session.run("lexicon/hypernyms")

    def senses_by(self, field: str, values: Iterable[str], language: str) -> dict[str, list[Sense]]:
        """The senses of each lemma or of each synset, commonest first."""
        rows = having(having(self.senses, "language", [language]), field, values)
        found = defaultdict(list)
        for sense in map(
            Sense, *ranked(rows).select(Sense._fields).to_pydict().values(), strict=False
        ):
            found[getattr(sense, field)].append(sense)
        return found

    def describe(self, synsets: Sequence[str]) -> pa.Table:
        """The lemma and gloss of each synset, and whether it is a named individual."""
        ids = pa.array(synsets, pa.string())
        rows = self.synsets.take(pc.index_in(ids, self.synsets["id"].combine_chunks()))
        named = self._hypernyms.filter(self._hypernyms["instance"])["synset"].combine_chunks()
        return rows.append_column("instance", pc.is_in(ids, named))

    def hypernyms(self, synsets: Sequence[str]) -> list[set[str]]:
        """Each synset with all those above it."""
        above, ids = self.named_ancestors(synsets)
        return [set(ids.take(row).to_pylist()) for row in above.tolil().rows]

    def ancestors(self, synsets: Sequence[str]) -> sparse.csr_array:
        """a(s): a binary row for each synset, marking it and all its hypernyms."""
        return self.named_ancestors(synsets)[0]

    def named_ancestors(self, synsets: Sequence[str]) -> tuple[sparse.csr_array, pa.Array]:
        """With the synset of each column."""
        edges = self._hypernyms
        ends = [pa.array(synsets, pa.string()), *edges["synset"].chunks, *edges["hypernym"].chunks]
        ids = pc.unique(pa.chunked_array(ends)).sort()
        child, parent = (pc.index_in(edges[end], ids).to_numpy() for end in ("synset", "hypernym"))
        step = sparse.eye_array(len(ids), format="csr") + sparse.csr_array(
            (np.ones(len(child)), (child, parent)), shape=(len(ids), len(ids))
        )
        reached = step[pc.index_in(ends[0], ids).to_numpy()]
        while (further := reached @ step).nnz > reached.nnz:
            reached = further.sign()
        used = np.unique(reached.indices)
        return reached.sign()[:, used], ids.take(used)


class Installed(Lexicon):
    """WordNet alone, as kg downloads it. Its tables are mapped from the cache, not queried."""

    def __init__(self) -> None:
        senses = _installed("senses")
        self.senses = extended(senses, language="en", reading=pa.nulls(len(senses), pa.string()))
        self.synsets, self._hypernyms = _installed("synsets"), _installed("hypernyms")


def of(catalog: Catalog) -> Lexicon:
    """The graph's wordnets, unless those are just WordNet 3.0 and nobody has edited them."""
    loaded = {source for source in catalog.sources.values() if source.kind == "lexicon"}
    return Installed() if loaded <= {wordnet_source()} else Lexicon(catalog.session)


def _installed(part: str) -> pa.Table:
    return cached(
        f"wordnet-{part}-2", lambda: getattr(wordnet.read_wordnet(wordnet.installed_folder()), part)
    )


def wordnet_source() -> Source:
    return Source(WORDNET, "lexicon", "", len(_installed("senses")), "", "3.0")


def ranked(senses: pa.Table) -> pa.Table:
    ties = [(field, "ascending") for field in ("number", "synset", "language", "lemma")]
    return senses.sort_by([("count", "descending"), *ties])


def word_keys(language: str | pa.Array, lemmas: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(language, lemmas, ":")


def load_wordnet(catalog: Catalog) -> None:
    """Load WordNet 3.0, unless the graph has it."""
    if WORDNET in catalog.sources:
        return
    catalog.need_write()
    log.info("Loading WordNet 3.0 into the graph (once for each database)")
    session = catalog.session
    synsets, hypernyms, senses = map(_installed, wordnet.WordNet._fields)
    session.add_nodes("Synset", synsets.append_column("kg_key", synsets["id"]))
    session.add_edges("Synset", "HYPERNYM", "Synset", hypernyms)
    add_senses(session, WORDNET, "en", senses)
    catalog.add_source(wordnet_source())


def add_senses(session: Session, origin: str, language: str, senses: pa.Table) -> None:
    """Store rows of key, lemma, synset and further properties, and the words that are new."""
    known = session.run("lexicon/words", language=language)["lemma"].combine_chunks()
    lemmas = pc.unique(senses["lemma"])
    new = lemmas.filter(pc.invert(pc.is_in(lemmas, known)))
    session.add_nodes(
        "Word", rows_of(kg_key=word_keys(language, new), lemma=new, language=language)
    )
    more = {f: senses[f] for f in senses.column_names if f not in ("key", "lemma", "synset")}
    session.add_nodes("Sense", rows_of(kg_key=senses["key"], origin=origin, **more))
    words = word_keys(language, senses["lemma"])
    session.add_edges("Word", "HAS_SENSE", "Sense", rows_of(word=words, sense=senses["key"]))
    session.add_edges("Sense", "IN_SYNSET", "Synset", senses.select(["key", "synset"]))


def link_japanese(session: Session, pairs: pa.Table) -> None:
    """Give each (lemma, synset) pair a sense, unless it has one."""
    keys = pc.binary_join_element_wise(pairs["lemma"], pairs["synset"], "%")
    known = session.run("lexicon/pairs", language="ja")["key"].combine_chunks()
    rows = pairs.append_column("key", keys).filter(pc.invert(pc.is_in(keys, known)))
    if len(rows):
        distinct = rows.group_by(["key", "lemma", "synset"], use_threads=False).aggregate([])
        add_senses(session, JMDICT, "ja", distinct)
