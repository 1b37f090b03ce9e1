"""Documents and their sentences in the graph. A sentence is stored and parsed once."""

import hashlib
import json
import logging
from collections.abc import Sequence
from functools import partial

import pyarrow as pa

from kg.base import workers
from kg.base.tables import rows_of
from kg.documents.parsing.languages import LANGUAGES, front_end, language_of
from kg.graph.catalog import Catalog, Source, digest
from kg.loaders.documents import Document

log = logging.getLogger(__name__)

BATCH = 500


def store(catalog: Catalog, source: Source, documents: Sequence[Document]) -> None:
    session = catalog.session
    keys = {s.text: _key(s.text) for document in documents for s in document.sentences}
    known = set(session.run("text/sentence_keys")["key"].to_pylist())
    new = [text for text, key in keys.items() if key not in known]
    for language, texts in _by_language(new).items():
        analyses = _analysed(language, texts)
        columns = {"text": texts, "language": language, "analysis": analyses}
        session.add_nodes("Sentence", rows_of(kg_key=[keys[text] for text in texts], **columns))

    names = [document.name for document in documents]
    ids = [digest(source.name, name) for name in names]
    titles = [document.title for document in documents]
    session.add_nodes("Document", rows_of(kg_key=ids, name=names, title=titles, origin=source.name))
    session.add_edges("Source", "HAS_DOCUMENT", "Document", rows_of(source=source.name, to=ids))
    places = rows_of(
        document=[key for key, d in zip(ids, documents, strict=True) for _ in d.sentences],
        sentence=[keys[s.text] for d in documents for s in d.sentences],
        position=[at for d in documents for at in range(1, len(d.sentences) + 1)],
        page=pa.array((s.page for d in documents for s in d.sentences), pa.int64()),
    )
    session.add_edges("Document", "HAS_SENTENCE", "Sentence", places)


def _key(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=9).hexdigest()


def _by_language(texts: Sequence[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {language: [] for language in LANGUAGES}
    for text in texts:
        groups[language_of(text)].append(text)
    return {language: group for language, group in groups.items() if group}


def _analysed(language: str, texts: list[str]) -> pa.ChunkedArray:
    log.info("Parsing %s %s sentences", f"{len(texts):,}", language.title())
    [rows] = workers.over_rows(partial(_analyse, language), rows_of(text=texts), BATCH, "Parsed")
    return rows["analysis"]


def _analyse(language: str, rows: pa.Table) -> list[pa.Table]:
    analyses = front_end(language).analyse(rows["text"].to_pylist())
    texts = [json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in analyses]
    return [rows_of(analysis=texts)]
