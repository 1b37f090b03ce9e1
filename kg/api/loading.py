"""Reading a file or a database, and storing it as a source."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from kg.api import results, sources
from kg.documents.statements import refresh
from kg.documents.terms import pairs
from kg.errors import InputError
from kg.graph.catalog import JOIN_SYNONYMS, WORDNET, Catalog, Source, digest, digest_rows
from kg.graph.database import Database
from kg.graph.incoming import location
from kg.graph.steps import answer
from kg.records import Load


def wordnet(database: Database) -> Load:
    from kg.lexicon import lexicon

    def load(catalog: Catalog) -> bool:
        is_missing = WORDNET not in catalog.sources
        lexicon.load_wordnet(catalog)
        return is_missing

    is_new = database.start_as(WORDNET, lambda session: load(Catalog(session)))
    outcome = "loaded" if is_new or answer(database, load) else "unchanged"
    return Load(WORDNET, "lexicon", lexicon.wordnet_source().size, outcome)


def lexicon(
    database: Database, path: str | Path, name: str, encoding: str | None, schema: str | None
) -> Load:
    from kg.lexicon import wordnets
    from kg.loaders.glossary import read_glossary
    from kg.loaders.omw import read_omw
    from kg.schemas.dictionary import decisions

    where = location(path)
    if omw := read_omw(path, encoding=encoding):
        if schema is not None:
            raise InputError(f"{path} is a wordnet, which serves every schema; leave out --schema.")
        source = Source(name, "lexicon", "", len(omw.senses), where, digest_rows(omw.senses))
        return sources.load(database, source, path, wordnets.store, omw)
    entries = read_glossary(path, encoding=encoding)
    rows = [entry[:4] for entry in entries]
    fingerprint = digest(rows) if schema is None else digest(rows, schema)
    if schema is not None:  # one file may serve two schemas, and is then a source for each
        where = digest(where, schema)
    source = Source(name, "glossary", "", len(entries), where, fingerprint)
    return sources.load(
        database, source, path, partial(decisions.store_glossary, schema=schema), entries
    )


def schema(database: Database, path: str | Path, name: str, encoding: str | None) -> Load:
    from kg.loaders.definitions import told_apart
    from kg.loaders.schema import read_schema
    from kg.schemas import store

    tables = told_apart(read_schema(path, encoding=encoding))
    size = sum(len(table.columns) for table in tables)
    source = Source(name, "schema", "", size, location(path), digest(tables))
    return sources.load(database, source, path, store.store, tables)


def text(
    database: Database,
    paths: Sequence[str | Path],
    name: str | None,
    encoding: str | None,
    scheduler: str | None,
    shared_folder: str | Path | None,
) -> list[Load]:
    from kg.base import workers
    from kg.documents.statements import documents, reading

    if not paths:
        raise InputError("Name at least one file or folder of documents.")
    with workers.using(scheduler, shared_folder):
        read = reading.read(database, paths, name, encoding)
        loads = sources.load_all(database, documents.store, [each for each, _ in read])
    return [load._replace(unread=unread) for load, (_, unread) in zip(loads, read, strict=True)]


def synonyms(database: Database, path: str | Path, name: str, encoding: str | None) -> Load:
    from kg.documents.terms import naming
    from kg.loaders.synonyms import read_synonyms

    rows = read_synonyms(path, encoding=encoding)
    source = Source(name, "synonyms", "", len(rows), location(path), digest(rows))
    return sources.load(database, source, path, naming.store_synonyms, rows)


def patterns(
    database: Database, path: str | Path, relation: str, name: str, encoding: str | None
) -> Load:
    from kg.documents.statements import templates

    lines = templates.read(path, relation, encoding)
    size = len(lines.templates) + len(lines.pairs)
    source = Source(name, "patterns", relation, size, location(path), digest(lines))
    return sources.load(database, source, path, templates.store, lines)


def pair_file(
    database: Database, kind: str, path: str | Path, relation: str, name: str, encoding: str | None
) -> Load:
    """The kind is mentions, seeds or triples."""
    from kg.loaders.pairs import read_mentions, read_seeds, read_triples

    if kind == "seeds":
        rows, skipped = read_seeds(path, relation, encoding=encoding)
    else:
        read = read_triples if kind == "triples" else read_mentions
        rows, skipped = read(path, encoding=encoding)
    source = Source(name, kind, relation, len(rows), location(path), digest_rows(rows))
    return sources.load(database, source, path, pairs.store, rows)._replace(skipped=skipped)


def join_synonyms(catalog: Catalog, on: bool) -> None:
    if catalog.joins_synonyms != on:
        catalog.need_write()
        catalog.save_setting(JOIN_SYNONYMS, "on" if on else "off")
        results.retire(catalog)
        refresh.after_sources(catalog, ["synonyms"])
