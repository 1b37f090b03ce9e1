"""What WordNet says of each synset, as vectors that a context can be compared with."""

import logging
import re
from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kg.base.arrays import Ints
from kg.base.cache import cached, cached_each
from kg.lexicon import encoder, vectors
from kg.lexicon.vectors import Vectors
from kg.loaders import wordnet

log = logging.getLogger(__name__)

SAVED_EVERY = 4000


@cache
def table() -> pa.Table:
    return cached("wordnet-glosses-1", _build)


def rows(synsets: Sequence[str]) -> Ints:
    ids = table()["id"].combine_chunks()
    return np.asarray(pc.index_in(pa.array(synsets, pa.string()), ids), np.int64)


def topics(at: Ints) -> Vectors:
    """Static vectors of what the synsets, and their relatives up to two steps away, are about."""
    [column] = table()["topic"].chunks
    return np.asarray(column.values).reshape(len(column), -1)[at].astype(np.float32)


def encoded(at: Ints) -> Vectors:
    """Two of the encoder's vectors for each synset: its whole entry, and its words in examples."""
    blobs = []
    for start in range(0, len(at), SAVED_EVERY):
        blobs += cached_each("wordnet-encoded-1", at[start : start + SAVED_EVERY].tolist(), _encode)
    halves = np.frombuffer(b"".join(blobs), np.float16)
    return halves.reshape(len(at), 2, encoder.DIMENSIONS).astype(np.float32)


def _build() -> pa.Table:
    log.info("Reading WordNet's glosses (once for this user)")
    entries = list(wordnet.read_entries(wordnet.installed_folder()))
    row = {entry.id: at for at, entry in enumerate(entries)}
    cells = np.array([(row[e.id], row[other]) for e in entries for _, other in e.pointers]).T
    related = sparse.csr_array((np.ones(cells.shape[1], np.float32), cells), (len(row),) * 2)
    related = (related + related.T).sign()
    examples = [re.findall('"([^"]+)"', entry.examples) for entry in entries]
    own = vectors.embed(
        [
            f"{', '.join(entry.lemmas)}: {'; '.join([entry.gloss, *quoted])}"
            for entry, quoted in zip(entries, examples, strict=True)
        ]
    )
    own = vectors.unit(own - own.mean(axis=0))
    near = vectors.unit(related @ own)
    topic = vectors.unit(near + (own + vectors.unit(related @ near)) / 2).astype(np.float16)
    fields = ("id", "lemmas", "gloss", "frames")
    return pa.table(
        {field: [getattr(entry, field) for entry in entries] for field in fields}
        | {
            "examples": pa.array(examples, pa.list_(pa.string())),
            "topic": pa.FixedSizeListArray.from_arrays(topic.ravel(), topic.shape[1]),
        }
    )


def pieces(example: str, lemmas: Sequence[str]) -> tuple[list[str], list[int]]:
    """The words of an example, and which of them are forms of the lemmas."""
    from kg.documents.parsing.english.lexicon import base_forms

    words = re.findall(r"\w+|\S", example)
    ends = [lemma.lower().split() for lemma in lemmas]
    marks = {each[0] for each in ends} | {each[-1] for each in ends if len(each[-1]) > 4}
    return words, [at for at, word in enumerate(words) if marks & base_forms(word.lower())]


def _encode(at: list[int]) -> list[bytes]:
    log.info("Encoding %s glosses (once for this user)", f"{len(at):,}")
    texts, parts = [], []
    for entry in table().select(["lemmas", "gloss", "examples"]).take(at).to_pylist():
        text, uses = [", ".join(entry["lemmas"]), ":", entry["gloss"]], []
        for example in entry["examples"]:
            words, marked = pieces(example, entry["lemmas"])
            uses += [len(text) + 1 + place for place in marked]
            text += [";", *words]
        texts.append(text)
        parts.append([range(len(text)), uses or range(len(text))])
    return [each.astype(np.float16).tobytes() for each in encoder.encode_parts(texts, parts)]
