"""Files and folders as sources of documents. A source keeps the text that cannot be read anew."""

import logging
import os
import re
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import chain, count, groupby
from pathlib import Path
from typing import NamedTuple

from kg.base import workers
from kg.errors import InputError
from kg.graph.catalog import Catalog, Source, digest
from kg.graph.database import Database
from kg.graph.incoming import Incoming, absolute, location
from kg.loaders.documents import Document, Sentence, name_in, read_documents
from kg.loaders.files import EncodingError
from kg.passwords import without_passwords

log = logging.getLogger(__name__)

Paths = Sequence[str | Path]


class Read(NamedTuple):
    incoming: Incoming[Sequence[Document]]
    unread: tuple[str, ...]  # a message for each file that could not be read


def read(database: Database, paths: Paths, name: str | None, encoding: str | None) -> list[Read]:
    """Each path as a source, or all of them as the source `name`.

    A file in a loaded folder that is given with an encoding joins the folder's source. That is
    how a folder comes to hold files of several encodings.
    """
    if name:
        return [_read_source(database, paths, name, encoding)]
    reads = []
    additions = defaultdict(list)
    sources = _text_sources(database) if encoding else []
    for path in paths:
        if owner := _loaded_folder(sources, path):
            additions[owner].append(path)
        else:
            reads.append(_read_source(database, [path], "", encoding))
    for (source, folder), files in additions.items():
        reads.append(_read_into(database, source, folder, files, encoding))
    return reads


def _read_source(database: Database, paths: Paths, name: str, encoding: str | None) -> Read:
    where = digest(*map(location, paths))
    documents: dict[str, Document] = {}
    unread, undecoded = [], []
    earlier, stored = None, None
    for path in paths:
        log.info("Reading %s", without_passwords(str(path)))
        failed: dict[Path, InputError] = {}
        found = read_documents(path, encoding=encoding, spread=workers.spread, failed=failed)
        undecoded += [file for file, error in failed.items() if isinstance(error, EncodingError)]
        for document in found.documents:
            free = _free_name(document.name, documents)
            documents[free] = document._replace(name=free)
        if failed and stored is None:
            earlier = _earlier(_text_sources(database), name, where)
            stored = _stored(database, earlier) if earlier else []
        files = {name_in(Path(path), file): error for file, error in failed.items()}
        kept = _still_wanted(stored or [], files, documents)
        documents |= {document.name: document for document, _ in kept}
        with_text = {str(files[file]) for _, file in kept}
        unread += [f"{m} Its stored text is kept." if m in with_text else m for m in found.unread]
    if undecoded:
        unread.append(_advice(undecoded, encoding))
    content = list(documents.values())
    source = Source(name, "text", "", len(content), where, _fingerprint(content, earlier, stored))
    return Read(Incoming(source, Path(paths[0]).resolve(), content, paths), tuple(unread))


def _read_into(
    database: Database, source: Source, folder: Path, files: Paths, encoding: str | None
) -> Read:
    """The folder's source, with these files in place of their earlier versions."""
    added, unread, names = {}, [], set()
    for file in map(absolute, files):
        log.info("Reading %s", file)
        found = read_documents(file, encoding=encoding, spread=workers.spread)
        unread += found.unread
        names.add(name := name_in(folder, file))
        subfolder, slash, _ = name.rpartition("/")
        for document in found.documents:
            full_name = subfolder + slash + document.name
            added[full_name] = document._replace(name=full_name)
    stored = _stored(database, source)
    content = [each for each in stored if not _file_of(each.name, names)] + list(added.values())
    source = source._replace(size=len(content), fingerprint=_fingerprint(content, source, stored))
    return Read(Incoming(source, folder, content), tuple(unread))


def _free_name(name: str, taken: Container[str]) -> str:
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def _still_wanted(
    stored: list[Document], files: Container[str], taken: Container[str]
) -> list[tuple[Document, str]]:
    """The stored documents of these files, each with its file, but no namesake of another path."""
    wanted = []
    for document in stored:
        own_name = re.sub(r" \(\d+\)$", "", document.name)
        if (file := _file_of(own_name, files)) and document.name == _free_name(own_name, taken):
            wanted.append((document, file))
    return wanted


def _file_of(name: str, files: Container[str]) -> str | None:
    """Which of these the document is: the file itself, a row of it, or within it as a folder."""
    starts = (name[: end.start()] for end in re.finditer("[#/]|$", name))
    return next((start for start in starts if start in files), None)


def _fingerprint(
    content: list[Document], earlier: Source | None, stored: list[Document] | None
) -> str:
    """The graph does not keep the order of documents, so another order is no change."""
    if earlier and {d.name: d for d in content} == {d.name: d for d in stored or []}:
        return earlier.fingerprint
    return digest(content)


def _advice(files: list[Path], encoding: str | None) -> str:
    other = "cp932" if encoding is None or encoding.lower() in ("utf-8", "utf8") else "utf-8"
    names = [os.path.join(".", f) if str(f)[0] == "-" else str(f) for f in files]  # noqa: PTH118
    words = ["kg", "load", "text", *names, "--encoding", other]
    command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    shown = command.encode(errors="backslashreplace").decode()
    return (
        f"the files that are not {encoding or 'utf-8'}. "
        f"If they are {other}, add or update them with `{shown}`."
    )


def _loaded_folder(sources: list[Source], path: str | Path) -> tuple[Source, Path] | None:
    """The nearest folder around this file that is a source, unless the file is one itself."""
    if os.path.isdir(path) or _earlier(sources, "", digest(location(path))):  # noqa: PTH112
        return None
    for folder in absolute(path).parents:
        if source := _earlier(sources, "", digest(location(folder))):
            return source, folder
    return None


def _text_sources(database: Database) -> list[Source]:
    with database.reading() as session:
        return [each for each in Catalog(session).sources.values() if each.kind == "text"]


def _earlier(sources: list[Source], name: str, where: str) -> Source | None:
    return next((s for s in sources if (s.name == name if name else s.is_at(where))), None)


def _stored(database: Database, source: Source) -> list[Document]:
    with database.reading() as session:
        rows = session.run("text/stored_documents", origin=source.name).to_pylist()
    return [
        Document(
            name, title or "", [Sentence(row["text"], row["page"], row["opens"]) for row in own]
        )
        for (name, title), own in groupby(rows, lambda row: (row["name"], row["title"]))
    ]
