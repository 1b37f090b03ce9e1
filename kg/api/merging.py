"""Proposing and deciding which terms name one thing."""

from kg.api import results
from kg.documents.statements import refresh
from kg.documents.terms import merges, naming
from kg.errors import InputError, NotFoundError, check_text
from kg.graph.catalog import Catalog
from kg.graph.database import Database
from kg.output.listing import Listing
from kg.records import Merge, Rejection


def proposed(catalog: Catalog) -> Listing[Merge]:
    from kg.documents.terms import doubts

    merges.check_for_text(catalog)
    refresh.ensure_read(catalog)
    return Listing.of(Merge, doubts.proposals(catalog))


def decided(catalog: Catalog) -> Listing[Merge]:
    rows = [Merge(*pair, "accepted") for pair in merges.accepted(catalog)]
    rows += [Merge(*pair, "rejected") for pair in sorted(naming.refused(catalog.session))]
    return Listing.of(Merge, rows)


def accept(database: Database, term: str, synonym: str, undo: bool) -> Merge:
    pair = _named(database, term, synonym)
    with results.deciding(database) as catalog:
        if undo and not any({*each} == {*pair} for each in merges.accepted(catalog)):
            raise NotFoundError("Those were not merged by you; `kg merges --decided` lists those.")
        merges.forget(catalog, *pair)
        if not undo:
            merges.set_accepted(catalog, [*merges.accepted(catalog), pair])
        _rename(catalog)
    return Merge(*pair, "accepted")


def reject(database: Database, x: str, y: str, undo: bool) -> Rejection:
    x, y = _named(database, x, y)
    refusal = merges.refusal(x, y)
    with results.deciding(database) as catalog:
        if undo and refusal not in catalog.rejections:
            raise NotFoundError("That was not rejected; `kg merges --decided` lists what was.")
        were_apart = merges.are_terms(catalog, x, y)
        merges.forget(catalog, x, y)
        if not undo:
            catalog.add_rejection(refusal)
            if naming.are_synonyms(catalog.session, x, y):
                raise InputError(f"Your synonyms join {x!r} and {y!r}; take that back first.")
        if were_apart and not undo:
            refresh.place_kinds(catalog)
        else:
            _rename(catalog)
    return refusal


def _named(database: Database, one: str, other: str) -> tuple[str, str]:
    check_text(one, other)
    with database.reading() as session:
        catalog = Catalog(session)
        merges.check_for_text(catalog)
        x, y = (merges.name_of(catalog, typed) for typed in (one, other))
    if x == y:
        raise InputError(f"Both are the term {x!r}; name two different terms.")
    return x, y


def _rename(catalog: Catalog) -> None:
    results.retire(catalog)
    refresh.after_sources(catalog, ["synonyms"])
