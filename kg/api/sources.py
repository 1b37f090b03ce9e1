"""Adding and removing sources, and retiring the results that rested on them."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from kg.api import results
from kg.base.tables import rows_of
from kg.documents.statements import refresh
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import (
    TEXT,
    WORDNET,
    Catalog,
    Source,
    unknown,
)
from kg.graph.database import Database
from kg.graph.incoming import Incoming, kept_in, new_locations
from kg.graph.session import Session
from kg.graph.steps import answer
from kg.graph.user_cypher.copies import Copies
from kg.loaders.urls import public_name
from kg.records import Load

log = logging.getLogger(__name__)

_REMOVALS = {
    "schema": ["names/remove_tokens", "names/remove_schema"],
    "lexicon": ["lexicon/remove"],
    "glossary": ["decisions/remove_glossary"],
    "text": ["text/remove_documents"],
    "synonyms": ["text/remove_synonyms"],
    "patterns": ["text/remove_clues"],
}


def load[Content](
    database: Database,
    source: Source,
    file: str | Path,
    store: Callable[[Catalog, Source, Content], None],
    content: Content,
) -> Load:
    return load_all(database, store, [Incoming(source, file, content)])[0]


def load_all[Content](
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
            load.outcome == "unchanged" and not new_locations(catalog.sources[load.name], each)
            for load, each in zip(loads, incoming, strict=True)
        ):
            return loads
    with database.writing() as session:
        catalog = Catalog(session)
        loads = [_add(catalog, store, each) for each in incoming]
        refresh.after_sources(catalog, [load.kind for load in loads if load.outcome != "unchanged"])
    return loads


def _outcome[Content](catalog: Catalog, incoming: Incoming[Content]) -> Load:
    source = incoming.source
    name = catalog.name_for(source, public_name(incoming.file).partition("?")[0])
    outcome = "loaded"
    if earlier := catalog.sources.get(name):
        outcome = "unchanged" if earlier.fingerprint == source.fingerprint else "replaced"
    return Load(name, source.kind, source.size, outcome)


def _add[Content](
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
        results.retire(catalog)
        store(catalog, source, incoming.content)
    if locations := new_locations(catalog.sources[load.name], incoming):
        catalog.add_location(load.name, " ".join(locations))
    return load


def _named(catalog: Catalog, name: str) -> list[Source]:
    """The source of that name, else the seed and pattern files of that relation."""
    if name == WORDNET:
        raise InputError("WordNet cannot be dropped: every sense refers to its synsets.")
    sources = catalog.sources.values()
    found = [s for s in sources if s.name == name]
    found = found or [s for s in sources if name and s.relation == name]
    if not found:
        raise unknown("source", name, catalog.sources, "`kg status` lists what is loaded.")
    return found


def drop(database: Database, name: str) -> list[str]:
    dropped = answer(database, lambda catalog: _drop(catalog, name))
    if database.path:
        Copies(database.path).remove()
    return dropped


def check_output(database: Database, output: Path) -> None:
    if output.resolve() == database.path:
        raise InputError(f"{output} is the database; write to another file.")
    if not output.parent.is_dir():
        raise InputError(f"{output}: its folder does not exist; create it first.")
    if source := answer(database, lambda catalog: kept_in(catalog, output)):
        raise InputError(
            f"{output} is a file of the {source.kind} {source.name!r}; write to another file."
        )


def _drop(catalog: Catalog, name: str) -> list[str]:
    sources = _named(catalog, name)
    catalog.need_write()
    for source in sources:
        _remove(catalog, source)
        if source.kind == "schema":
            catalog.session.run("names/remove_former", name=source.name)
            catalog.session.run("matches/remove_embeddings")
    results.retire(catalog)
    refresh.after_sources(catalog, [source.kind for source in sources])
    for kind, subject in list(catalog.results):
        try:
            results.STEPS[kind].check(catalog, subject)
        except NotFoundError:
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
