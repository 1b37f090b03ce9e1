"""The documents and files that a question is kept to."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from kg.base.tables import tuples_of
from kg.errors import check_text
from kg.graph.catalog import Catalog, unknown


def chosen(catalog: Catalog, wanted: Sequence[str]) -> set[str] | None:
    """The keys of documents and the names of files of seeds; None stands for all.

    Each of the `wanted` is a source, a document, a folder of them, or a pattern such as `*.pdf`.
    """
    if not wanted:
        return None
    check_text(*wanted)
    rows = list(tuples_of(catalog.session.run("questions/origins")))
    files = [s.name for s in catalog.sources.values() if s.kind in ("seeds", "triples")]
    paths = {key: f"/{origin}/{name}/" for key, origin, name in rows}
    paths |= {name: f"/{name}/" for name in files}
    found = set()
    for each in wanted:
        part = f"/{each.strip('/')}/"
        own = {key for key, path in paths.items() if part in path or fnmatchcase(path, f"*{part}")}
        if not own:
            names = {*files, *(name for row in rows for name in row[1:] if name)}
            raise unknown("source or document", each, names, "`kg status` lists the sources.")
        found |= own
    return found
