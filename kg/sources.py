"""Adding and removing sources, and retiring the results that rested on them."""

import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from kg.errors import InputError
from kg.graph.catalog import (
    ARROW,
    PAIR_KINDS,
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
    for source, _, _ in incoming:
        if source.name in (WORDNET, TEXT):
            raise InputError(f"The name {source.name!r} is kg's own; choose another --name.")
    with database.reading() as session:
        catalog = Catalog(session)
        loads = [_outcome(catalog, each) for each in incoming]
        moved = any(map(partial(_has_moved, catalog), loads, incoming))
    if all(load.outcome == "unchanged" for load in loads) and not moved:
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


def _has_moved(catalog: Catalog, load: Load, incoming: Incoming[Content]) -> bool:
    """The same documents under another path, from which a later version must replace them."""
    same_text = (load.kind, load.outcome) == ("text", "unchanged")
    return same_text and not catalog.sources[load.name].is_at(incoming.source.location)


def _add(
    catalog: Catalog, store: Callable[[Catalog, Source, Content], None], incoming: Incoming[Content]
) -> Load:
    load = _outcome(catalog, incoming)
    if _has_moved(catalog, load, incoming):
        catalog.add_location(load.name, incoming.source.location)
    elif load.outcome != "unchanged":
        source = incoming.source._replace(name=load.name)
        log.info("Storing %s (%s)", source.name, source.kind)
        if earlier := catalog.sources.get(source.name):
            if earlier.kind == "schema":
                _remember_columns(catalog.session, earlier.name)
            _remove(catalog, earlier)
        catalog.add_source(source)
        retire(catalog)
        store(catalog, source, incoming.content)
    return load


def kept_in(catalog: Catalog, path: Path) -> Source | None:
    """The source that a person wrote in this file. Pairs are often saved by kg and loaded again."""
    path, exists = path.resolve(), path.exists()
    for source in catalog.sources.values():
        # A new file in a glossary's place would, once loaded, take the place of its entries.
        if source.kind in PAIR_KINDS or not (exists or source.kind == "glossary"):
            continue
        if source.is_at(location(path)) or source.is_at(digest(location(path))):
            return source
        for folder in (each for each in path.parents if source.is_at(digest(location(each)))):
            name = path.relative_to(folder).as_posix()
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
