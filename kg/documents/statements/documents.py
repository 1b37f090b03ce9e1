"""Documents and their sentences in the graph. A sentence is stored and parsed once."""

import hashlib
from collections.abc import Sequence

import pyarrow as pa

from kg.base.tables import extended, rows_of, tuples_of
from kg.documents.statements import parses
from kg.graph.catalog import READER, Catalog, Source, digest
from kg.loaders.documents import Document


def store(catalog: Catalog, source: Source, documents: Sequence[Document]) -> None:
    session = catalog.session
    keys = {s.text: sentence_key(s.text) for document in documents for s in document.sentences}
    known = set(session.run("text/sentence_keys")["key"].to_pylist())
    if new := [text for text, key in keys.items() if key not in known]:
        rows = parses.of(new)
        in_order = [keys[text] for text in rows["text"].to_pylist()]
        session.add_nodes("Sentence", extended(rows, kg_key=in_order, reader=READER))

    names = [document.name for document in documents]
    ids = [digest(source.name, name) for name in names]
    titles = [document.title for document in documents]
    rows = parses.of(sorted({*titles} - {""}), "titles")
    of_title = dict(tuples_of(rows.select(["text", "reading"])))
    read = {"reading": [of_title.get(title, "") for title in titles], "reader": READER}
    session.add_nodes(
        "Document", rows_of(kg_key=ids, name=names, title=titles, origin=source.name, **read)
    )
    session.add_edges("Source", "HAS_DOCUMENT", "Document", rows_of(source=source.name, to=ids))
    places = rows_of(
        document=[key for key, d in zip(ids, documents, strict=True) for _ in d.sentences],
        sentence=[keys[s.text] for d in documents for s in d.sentences],
        position=[at for d in documents for at in range(1, len(d.sentences) + 1)],
        page=pa.array((s.page for d in documents for s in d.sentences), pa.int64()),
        opens=[s.opens for d in documents for s in d.sentences],
    )
    session.add_edges("Document", "HAS_SENTENCE", "Sentence", places)


def sentence_key(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=9).hexdigest()
