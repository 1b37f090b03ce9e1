"""A source that has been read and is yet to be stored, and the record of where it was read."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kg.graph.catalog import Catalog, Source, digest
from kg.loaders.urls import is_url, public_name


def location(file: str | Path) -> str:
    return digest(public_name(file) if is_url(file) else str(Path(file).resolve()))


def absolute(path: str | Path) -> Path:
    """Unlike `resolve`, this leaves a link in the folder that holds it."""
    return Path(os.path.normpath(Path(path).absolute()))


class Incoming[Content](NamedTuple):
    source: Source
    file: str | Path
    content: Content
    paths: Sequence[str | Path] = ()  # all its files and folders, if `file` is only the first


def new_locations[Content](stored: Source, incoming: Incoming[Content]) -> list[str]:
    """What the stored source does not yet record of where it was read."""
    source = incoming.source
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
    for file in (path.resolve(), absolute(path)):  # it may be a link
        for folder in file.parents:
            name = file.relative_to(folder).as_posix()
            for source in loaded_from(folder):
                if len(catalog.session.run("text/document", origin=source.name, name=name)):
                    return source
    return None
