"""Loading files and databases into the graph."""

from pathlib import Path

from kg import records, sources
from kg.api.base import Base
from kg.errors import InputError
from kg.graph.catalog import APART, WORDNET, Catalog, Source, checked_name, digest, digest_rows


class Loading(Base):
    def load_lexicon(
        self,
        path: str | Path | None = None,
        *,
        name: str | None = None,
        encoding: str | None = None,
    ) -> records.Load:
        """Load a glossary, or a wordnet in OMW's tab format; with no path, WordNet 3.0."""
        from kg.dictionary import decisions
        from kg.loaders.glossary import read_glossary
        from kg.loaders.omw import read_omw
        from kg.senses import wordnets

        if path is None:
            return self._load_wordnet()
        where = sources.location(path)
        if wordnet := read_omw(path, encoding=encoding):
            source = Source(
                name or "", "lexicon", "", len(wordnet.senses), where, digest_rows(wordnet.senses)
            )
            return sources.load(self._database, source, path, wordnets.store, wordnet)
        entries = read_glossary(path, encoding=encoding)
        source = Source(
            name or "", "glossary", "", len(entries), where, digest([e[:4] for e in entries])
        )
        return sources.load(self._database, source, path, decisions.store_glossary, entries)

    def load_schema(
        self, source: str | Path, *, name: str | None = None, encoding: str | None = None
    ) -> records.Load:
        """Load DDL, CSV, XLSX or a live database's tables, replacing a schema of that name."""
        from kg.loaders.definitions import told_apart
        from kg.loaders.schema import read_schema
        from kg.senses import schemas

        tables = told_apart(read_schema(source, encoding=encoding))
        size = sum(len(table.columns) for table in tables)
        stored = Source(name or "", "schema", "", size, sources.location(source), digest(tables))
        return sources.load(self._database, stored, source, schemas.store, tables)

    def load_text(
        self,
        *paths: str | Path,
        name: str | None = None,
        encoding: str | None = None,
        scheduler: str | None = None,
        shared_folder: str | Path | None = None,
    ) -> list[records.Load]:
        """Load documents from files and folders: each path as a source, or all as one `name`.

        With an `encoding` and no `name`, a file in a loaded folder joins that folder's source.
        With the address of a Dask `scheduler`, its workers read, parse and count.
        """
        from kg import workers
        from kg.text import documents, reading

        if not paths:
            raise InputError("Name at least one file or folder of documents.")
        with workers.using(scheduler, shared_folder):
            read = reading.read(self._database, paths, name, encoding)
            loads = sources.load_all(self._database, documents.store, [each for each, _ in read])
        return [load._replace(unread=unread) for load, (_, unread) in zip(loads, read, strict=True)]

    def join_synonyms(self, on: bool = True) -> None:
        """Whether the text's terms of one sense are merged, as they are in a new database."""
        if not on:
            source = Source("", "synonyms", "", 0, APART, APART)
            sources.load(self._database, source, APART, lambda *_: None, None)
            return

        def restore(catalog: Catalog) -> list[str]:
            [name] = (s.name for s in catalog.sources.values() if s.location == APART)
            return sources.drop(catalog, name)

        self._cached(lambda catalog: [] if catalog.joins_synonyms else None, restore)

    def load_synonyms(
        self, path: str | Path, *, name: str | None = None, encoding: str | None = None
    ) -> records.Load:
        """Load rows of term and synonym, which the text's terms are merged by."""
        from kg.loaders.synonyms import read_synonyms
        from kg.text import naming

        rows = read_synonyms(path, encoding=encoding)
        source = Source(name or "", "synonyms", "", len(rows), sources.location(path), digest(rows))
        return sources.load(self._database, source, path, naming.store_synonyms, rows)

    def load_patterns(
        self,
        path: str | Path,
        relation: str,
        *,
        name: str | None = None,
        encoding: str | None = None,
    ) -> records.Load:
        """Define a relation, or extend one, by patterns such as "X treats Y" or example pairs."""
        from kg.text import templates

        lines = templates.read(path, checked_name("relation", relation), encoding)
        size = len(lines.templates) + len(lines.pairs)
        source = Source(
            name or "", "patterns", relation, size, sources.location(path), digest(lines)
        )
        return sources.load(self._database, source, path, templates.store, lines)

    def load_mentions(
        self, path: str | Path, *, name: str | None = None, encoding: str | None = None
    ) -> records.Load:
        """Load rows of x, pattern, y and an optional count."""
        return self._load_pairs("mentions", path, "", name, encoding)

    def load_seeds(
        self,
        path: str | Path,
        relation: str,
        *,
        name: str | None = None,
        encoding: str | None = None,
    ) -> records.Load:
        """Load rows of x and y as known pairs of the relation."""
        return self._load_pairs("seeds", path, checked_name("relation", relation), name, encoding)

    def load_triples(
        self, path: str | Path, *, name: str | None = None, encoding: str | None = None
    ) -> records.Load:
        """Load rows of head, relation and tail, each as a mention and as a seed."""
        return self._load_pairs("triples", path, "", name, encoding)

    def _load_wordnet(self) -> records.Load:
        from kg.senses import lexicon

        def present(catalog: Catalog) -> str | None:
            return "unchanged" if WORDNET in catalog.sources else None

        def load(catalog: Catalog) -> str:
            lexicon.load_wordnet(catalog)
            return "loaded"

        is_new = self._database.start_as(WORDNET, lambda session: load(Catalog(session)))
        outcome = "loaded" if is_new else self._cached(present, load)
        return records.Load(WORDNET, "lexicon", lexicon.wordnet_source().size, outcome)

    def _load_pairs(
        self, kind: str, path: str | Path, relation: str, name: str | None, encoding: str | None
    ) -> records.Load:
        from kg.loaders.pairs import read_mentions, read_seeds, read_triples
        from kg.relations import pairs

        if kind == "seeds":
            rows, skipped = read_seeds(path, relation, encoding=encoding)
        else:
            read = read_triples if kind == "triples" else read_mentions
            rows, skipped = read(path, encoding=encoding)
        source = Source(
            name or "", kind, relation, len(rows), sources.location(path), digest_rows(rows)
        )
        load = sources.load(self._database, source, path, pairs.store, rows)
        return load._replace(skipped=skipped)
