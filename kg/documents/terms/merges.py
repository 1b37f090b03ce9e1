"""A user's word that two terms are one thing, or are not.

An accepted merge is a synonym of the source MERGES, and a refused one is a rejection.
"""

from kg.base.tables import tuples_of
from kg.documents.terms import naming, pairs
from kg.documents.terms.naming import MERGE, MERGES
from kg.errors import NotFoundError
from kg.graph.catalog import Catalog, Source, digest
from kg.records import Rejection

Pair = tuple[str, str]


def check_for_text(catalog: Catalog) -> None:
    if not catalog.has_text:
        raise NotFoundError("Only the terms of a text are merged; `kg load text PATH` adds some.")


def are_terms(catalog: Catalog, *names: str) -> bool:
    return all(len(catalog.session.run("pairs/term", name=name)) for name in names)


def name_of(catalog: Catalog, typed: str) -> str:
    """The term's own name, even if it is now merged under another."""
    session = catalog.session
    decided = {name for pair in [*accepted(catalog), *naming.refused(session)] for name in pair}
    if typed in decided or are_terms(catalog, typed):
        return typed
    if (name := naming.term_name(typed)) not in decided:
        pairs.term(catalog, typed)  # refuses a typo
    return name


def accepted(catalog: Catalog) -> list[Pair]:
    return list(tuples_of(catalog.session.run("derived/merges", origin=MERGES)))


def set_accepted(catalog: Catalog, rows: list[Pair]) -> None:
    catalog.session.run("text/remove_synonyms", name=MERGES)
    if MERGES in catalog.sources:
        catalog.remove_source(MERGES)
    if rows:
        source = Source(MERGES, "synonyms", "", len(rows), "", digest(rows))
        catalog.add_source(source)
        naming.store_synonyms(catalog, source, rows)


def refusal(x: str, y: str) -> Rejection:
    """The same in either order."""
    return Rejection(MERGE, x=min(x, y), y=max(x, y))


def forget(catalog: Catalog, x: str, y: str) -> None:
    """Whatever was decided of the two."""
    set_accepted(catalog, [pair for pair in accepted(catalog) if {*pair} != {x, y}])
    if refusal(x, y) in catalog.rejections:
        catalog.remove_rejection(refusal(x, y))
