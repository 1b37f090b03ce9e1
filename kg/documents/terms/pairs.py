"""Mentions and seeds in the graph."""

import logging

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.tables import extended, rows_of
from kg.graph.catalog import BUILT_IN, Catalog, Source, unknown
from kg.graph.session import Session

log = logging.getLogger(__name__)


def store(catalog: Catalog, source: Source, rows: pa.Table) -> None:
    """Rows of x and y, with a pattern and a count unless they are seeds."""
    session, x, y = catalog.session, rows["x"], rows["y"]
    terms = pc.unique(pa.chunked_array(x.chunks + y.chunks, pa.string()))
    known = session.run("pairs/terms")["name"].combine_chunks()
    new = terms.filter(pc.invert(pc.is_in(terms, known)))
    session.add_nodes("Term", rows_of(kg_key=new, name=new, automatic=True))
    _warn_of_case("term", new, known)
    if source.relation:
        others = {*BUILT_IN, *(each.relation for each in catalog.sources.values())} - {
            source.relation
        }
        _warn_of_case("relation", pa.array([source.relation]), pa.array(others))
    ends = {"x": x, "y": y, "first": x, "origin": source.name}
    if source.kind != "seeds":
        mentions = rows_of(**ends, pattern=rows["pattern"], count=rows["count"])
        session.add_edges("Term", "MENTION", "Term", mentions)
    if source.kind != "mentions":
        seeds = rows_of(**ends, relation=source.relation or rows["pattern"])
        session.add_edges("Term", "SEED", "Term", seeds)


def _warn_of_case(what: str, new: pa.Array, known: pa.Array) -> None:
    """Names stay as written, as "CO" is not "Co"; but more often the difference is a slip."""
    names = pa.concat_arrays([new, known.cast(pa.string())])
    lower = pc.utf8_lower(names)
    first = pc.index_in(lower, lower).to_numpy()
    if len(twins := np.flatnonzero((first != np.arange(len(names))) & (first < len(new)))):
        one, other = (names[at].as_py() for at in (first[twins[0]], twins[0]))
        more = f", and so are {len(twins) - 1:,} more" if len(twins) > 1 else ""
        log.warning(
            "%r and %r are two %ss%s; if they are one, spell it alike.", one, other, what, more
        )


def relations(session: Session) -> dict[str, int]:
    rows = session.run("pairs/relations")
    return dict(zip(rows["relation"].to_pylist(), rows["seeds"].to_pylist(), strict=True))


def check_relation(catalog: Catalog, relation: str) -> None:
    defined = {source.relation for source in catalog.sources.values() if source.relation}
    defined.update(BUILT_IN if catalog.has_text else ())
    if relation not in defined and relation not in (seeded := relations(catalog.session)):
        repair = "`kg load text PATH` or `kg load seeds FILE --relation R` adds some."
        raise unknown("relation", relation, {*defined, *seeded}, repair)


def why_no_seeds(relation: str) -> str:
    return (
        f"the text states no pair of {relation} between specific terms. "
        f"Load more text, or your own patterns with `kg load patterns FILE --relation {relation}`."
    )


def term(catalog: Catalog, typed: str) -> str:
    """The term of that name, or else the one that the text writes so."""
    session = catalog.session
    if catalog.has_text and (name := _event_written(session, typed)):
        return name
    if len(session.run("pairs/term", name=typed)):
        return typed
    if catalog.has_text and (name := _in_text(session, typed)):
        return name
    terms = session.run("pairs/terms")["name"]
    alike = terms.filter(pc.starts_with(terms, typed[:2], ignore_case=True))
    raise unknown("term", typed, alike[:10_000].to_pylist(), "no mention or seed holds it.", 0)


def _event_written(session: Session, typed: str) -> str | None:
    """`rate` for "higher rates", unless those words are the name of a stated or inferred term."""
    if len(session.run("pairs/related", name=typed)):
        return None
    names = session.run("text/events_written", text=typed)["name"].to_pylist()
    return max(sorted(names), key=names.count, default=None)


def _in_text(session: Session, typed: str) -> str | None:
    from kg.documents.terms.naming import stored_names

    [name] = stored_names(session, [typed])
    return name if len(session.run("pairs/term", name=name)) else None


def joined(rows: pa.Table) -> pa.ChunkedArray:
    """One value for each pair of x and y."""
    return pc.binary_join_element_wise(rows["x"], rows["y"], "\0")


def tuples(rows: pa.Table) -> list[tuple[str, str]]:
    return list(zip(rows["x"].to_pylist(), rows["y"].to_pylist(), strict=True))


def oriented(occurrences: pa.Table, patterns: pa.Table) -> pa.Table:
    """The occurrences of the patterns, with their columns, and with x in a and y in b."""
    rows = occurrences.join(patterns, "pattern", join_type="inner", use_threads=False)
    return turned(rows, pc.equal(rows["x_slot"], 2))


def turned(rows: pa.Table, where: pa.ChunkedArray) -> pa.Table:
    """The rows with a and b, and their senses, changed over where asked."""
    ends = {"a": "b", "first_meaning": "second_meaning", "first_synset": "second_synset"}
    ends = {one: other for one, other in ends.items() if one in rows.column_names}
    ends |= {other: one for one, other in ends.items()}
    columns = {one: pc.if_else(where, rows[other], rows[one]) for one, other in ends.items()}
    return extended(rows.drop_columns([*ends]), **columns)
