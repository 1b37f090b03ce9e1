"""The encoder's vectors, kept in the graph so that a text is embedded once."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.tables import rows_of
from kg.graph.session import Session
from kg.lexicon import encoder
from kg.lexicon.vectors import Vectors


def embed(session: Session, texts: Sequence[str]) -> Vectors:
    distinct = list(dict.fromkeys(texts))
    keys = pa.array([blake2b(text.encode(), digest_size=12).hexdigest() for text in distinct])
    stored = session.run("matches/embeddings")
    at = pc.index_in(keys, stored["key"].combine_chunks())
    known = np.asarray(at.is_valid())
    # Half precision on both paths, so that a stored vector gives the same answers as a new one.
    vectors = np.empty((len(distinct), encoder.DIMENSIONS), np.float16)
    blobs = b"".join(stored["value"].take(at.drop_null()).to_pylist())
    vectors[known] = np.frombuffer(blobs, np.float16).reshape(-1, encoder.DIMENSIONS)
    if len(new := np.flatnonzero(~known)):
        vectors[new] = encoder.encode([distinct[row] for row in new])
        values = [vector.tobytes() for vector in vectors[new]]
        session.add_nodes("Embedding", rows_of(kg_key=keys.take(new), value=values))
    row = {text: number for number, text in enumerate(distinct)}
    return vectors.astype(np.float32)[[row[text] for text in texts]]
