"""Bring what is derived from text and pairs into step with the sources and the rejections."""

from collections.abc import Collection

import pyarrow as pa

from kg.base.tables import tuples_of
from kg.documents.terms import naming
from kg.graph.catalog import PAIR_KINDS, Catalog
from kg.records import Rejection


def after_sources(catalog: Catalog, kinds: Collection[str]) -> None:
    """Sources of these kinds were added, replaced or removed."""
    session, changed = catalog.session, set(kinds)
    if not changed & {"text", "synonyms", "patterns", *PAIR_KINDS}:
        return
    outdated = catalog.has_outdated_text()
    recount = outdated or "text" in changed or (catalog.has_text and changed != {"patterns"})
    if recount or changed & {"mentions", "triples"}:
        session.run("classes/remove")
    read = None
    if recount:
        from kg.documents.statements import mentions, rereading

        session.run("text/remove_sentences")
        if outdated:
            rereading.read_again(catalog)
        read = mentions.build(catalog)
        place_kinds(catalog)
        for rejection in sorted({*renamed(catalog).values()} - catalog.rejections):
            catalog.add_rejection(rejection)
    _seeds(catalog, catalog.has_text or recount, read)
    session.run("pairs/remove_terms")


def place_kinds(catalog: Catalog) -> None:
    """Join each of the text's terms to its wider ones, but for those that the user keeps apart."""
    from kg.documents.statements import derived
    from kg.documents.terms import kinds

    session = catalog.session
    terms = tuples_of(session.run("text/terms").select(["name", "weight"]))
    apart = set(map(frozenset, naming.refused(session)))
    found = kinds.edges({name for name, weight in terms if weight})
    rows = [{"a": a, "b": b} for a, b in sorted(found) if frozenset([a, b]) not in apart]
    ends = pa.schema({"a": "string", "b": "string"})
    derived.set_edges(session, "KIND_OF", pa.Table.from_pylist(rows, ends))


def ensure_read(catalog: Catalog) -> None:
    """Read again the text that an earlier version stored."""
    if catalog.has_outdated_text():
        catalog.need_write()
        after_sources(catalog, ["text"])


def after_rejections(catalog: Catalog) -> None:
    catalog.session.run("rejections/lift")
    if catalog.has_outdated_text():
        after_sources(catalog, ["text"])
    else:
        _seeds(catalog, catalog.has_text)


def _seeds(catalog: Catalog, from_text: bool, read: pa.Table | None = None) -> None:
    if from_text:
        from kg.documents.statements import seeds

        seeds.build(catalog, read)
    if catalog.rejections:
        catalog.session.run("rejections/apply")


def renamed(catalog: Catalog) -> dict[Rejection, Rejection]:
    """Each rejection under the names that a later synonym or abbreviation gave its terms."""
    following = [r for r in catalog.rejections if r.kind != naming.MERGE]
    gone = {term for r in following for term in (r.x, r.y) if term and catalog.has_text}
    for query in ("text/terms", "text/loaded_terms"):
        if gone:
            gone -= {*catalog.session.run(query)["name"].to_pylist()}
    now = {}
    if gone:
        now = dict(zip(gone, naming.stored_names(catalog.session, [*gone]), strict=True))
    return {r: r._replace(x=now.get(r.x, r.x), y=now.get(r.y, r.y)) for r in following}
