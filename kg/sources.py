"""Adding and removing sources, and retiring the results that rested on them."""

import logging
import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from kg.errors import InputError
from kg.graph.catalog import (
    APART,
    ARROW,
    TEXT,
    WORDNET,
    Catalog,
    Result,
    Source,
    digest,
    unknown,
)
from kg.graph.database import Database
from kg.graph.session import Session
from kg.loaders.urls import is_url, public_name
from kg.records import Load
from kg.relations import refresh
from kg.tables import rows_of

log = logging.getLogger(__name__)

Content = TypeVar("Content")
_REMOVALS = {
    "schema": ["names/remove_tokens", "names/remove_schema"],
    "lexicon": ["lexicon/remove"],
    "glossary": ["decisions/remove_glossary"],
    "text": ["text/remove_documents"],
    "synonyms": ["text/remove_synonyms"],
    "patterns": ["text/remove_clues"],
}


def location(file: str | Path) -> str:
    return digest(public_name(file) if is_url(file) else str(Path(file).resolve()))


class Incoming(NamedTuple, Generic[Content]):
    source: Source
    file: str | Path
    content: Content
    paths: Sequence[str | Path] = ()  # all its files and folders, if `file` is only the first


def load(
    database: Database,
    source: Source,
    file: str | Path,
    store: Callable[[Catalog, Source, Content], None],
    content: Content,
) -> Load:
    return load_all(database, store, [Incoming(source, file, content)])[0]


def load_all(
    database: Database,
    store: Callable[[Catalog, Source, Content], None],
    incoming: Sequence[Incoming[Content]],
) -> list[Load]:
    """Add the sources, or replace earlier versions of them: all of them or none."""
    for source, *_ in incoming:
        if source.name in (WORDNET, TEXT):
            raise InputError(f"The name {source.name!r} is kg's own; choose another --name.")
    with database.reading() as session:
        catalog = Catalog(session)
        loads = [_outcome(catalog, each) for each in incoming]
        if all(
            load.outcome == "unchanged" and not _new_locations(catalog.sources[load.name], each)
            for load, each in zip(loads, incoming, strict=True)
        ):
            return loads
    with database.writing() as session:
        catalog = Catalog(session)
        loads = [_add(catalog, store, each) for each in incoming]
        refresh.after_sources(catalog, [load.kind for load in loads if load.outcome != "unchanged"])
    return loads


def _outcome(catalog: Catalog, incoming: Incoming[Content]) -> Load:
    source = incoming.source
    name = catalog.name_for(source, public_name(incoming.file).partition("?")[0])
    outcome = "loaded"
    if earlier := catalog.sources.get(name):
        outcome = "unchanged" if earlier.fingerprint == source.fingerprint else "replaced"
    return Load(name, source.kind, source.size, outcome)


def _new_locations(stored: Source, incoming: Incoming[Content]) -> list[str]:
    """What the stored source does not yet record of where it was read."""
    source = incoming.source
    if source.location == APART:  # no file
        return []
    # A later version of documents that have moved must replace them from their new path.
    found = source.location.split() if source.kind == "text" else []
    for path in incoming.paths or [incoming.file]:
        own, as_text, as_part = _locations(path)
        if not (source.is_at(as_text) or stored.is_at(own)):
            found.append(as_part)
    return [each for each in found if not stored.is_at(each)]


def _locations(path: str | Path) -> tuple[str, str, str]:
    """How a source may record a path: as its file, as its documents, or as one path of several.

    A load from the same path replaces the source only in the first two cases.
    """
    where = location(path)
    return where, digest(where), digest("part", where)


def _add(
    catalog: Catalog, store: Callable[[Catalog, Source, Content], None], incoming: Incoming[Content]
) -> Load:
    load = _outcome(catalog, incoming)
    if load.outcome != "unchanged":
        source = incoming.source._replace(name=load.name)
        log.info("Storing %s (%s)", source.name, source.kind)
        if earlier := catalog.sources.get(source.name):
            if earlier.kind == "schema":
                _remember_columns(catalog.session, earlier.name)
            _remove(catalog, earlier)
        catalog.add_source(source)
        retire(catalog)
        store(catalog, source, incoming.content)
    if locations := _new_locations(catalog.sources[load.name], incoming):
        catalog.add_location(load.name, " ".join(locations))
    return load


def kept_in(catalog: Catalog, path: Path) -> Source | None:
    """The source that was loaded from this file."""

    def loaded_from(place: Path) -> list[Source]:
        locations = _locations(place)
        return [s for s in catalog.sources.values() if any(map(s.is_at, locations))]

    for source in loaded_from(path):
        # A new file in a glossary's place would, once loaded, take the place of its entries.
        if path.exists() or source.kind == "glossary":
            return source
    if not path.exists():
        return None
    for file in (path.resolve(), Path(os.path.normpath(path.absolute()))):  # it may be a link
        for folder in file.parents:
            name = file.relative_to(folder).as_posix()
            for source in loaded_from(folder):
                if len(catalog.session.run("text/document", origin=source.name, name=name)):
                    return source
    return None


def named(catalog: Catalog, name: str) -> list[Source]:
    """The source of that name, else the seed and pattern files of that relation."""
    if name == WORDNET:
        raise InputError("WordNet cannot be dropped: every sense refers to its synsets.")
    sources = catalog.sources.values()
    found = [s for s in sources if s.name == name]
    found = found or [s for s in sources if name and s.relation == name]
    if not found:
        raise unknown("source", name, catalog.sources, "`kg status` lists what is loaded.")
    return found


def drop(catalog: Catalog, name: str) -> list[str]:
    from kg.relations.pairs import relations

    sources = named(catalog, name)
    for source in sources:
        _remove(catalog, source)
        if source.kind == "schema":
            catalog.session.run("names/remove_former", name=source.name)
            catalog.session.run("matches/remove_embeddings")
    retire(catalog)
    refresh.after_sources(catalog, [source.kind for source in sources])
    seeded = relations(catalog.session)
    for kind, subject in list(catalog.results):
        subjects = catalog.sources if kind in ("senses", "matches") else seeded
        if not all(
            each in subjects for each in (subject.split(ARROW) if kind == "matches" else [subject])
        ):
            catalog.remove_result(kind, subject)
    return [source.name for source in sources]


def _remember_columns(session: Session, name: str) -> None:
    columns = session.run("names/columns", name=name)
    session.run("names/remove_former", name=name)
    named = {"kg_key": columns["key"], "table_name": columns["table"], "name": columns["column"]}
    details = {field: columns[field] for field in ("type", "description")}
    rows = rows_of(**named, **details, position=range(len(columns)), origin=name)
    session.add_nodes("FormerColumn", rows)


def _remove(catalog: Catalog, source: Source) -> None:
    for query in _REMOVALS.get(source.kind, ["pairs/remove"]):
        catalog.session.run(query, name=source.name)
    catalog.remove_source(source.name)


def retire(catalog: Catalog) -> None:
    """Outdated results leave the graph at once, so that plain Cypher never reads them."""
    for result in list(catalog.results.values()):
        if result.summary and not catalog.is_current(result):
            # Clearing senses also puts plain tokens back, which must stand or fall with the write.
            with nullcontext() if result.kind == "senses" else catalog.session.recomputable():
                _clear(catalog.session, result)
                catalog.retire_result(result)


def _clear(session: Session, result: Result) -> None:
    if result.kind == "senses":
        from kg.senses.schemas import reset_tokens

        reset_tokens(session, result.subject)
    elif result.kind == "matches":
        source, target = result.subject.split(ARROW)
        session.run("matches/remove", source=source, target=target)
    else:
        session.run(f"{result.kind}/remove", relations=[result.subject])
