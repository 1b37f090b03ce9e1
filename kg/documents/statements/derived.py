"""Keeping derived terms and edges in step. Deleting is slow, so only what differs is rewritten."""

import pyarrow as pa
import pyarrow.compute as pc

from kg.base.tables import extended
from kg.graph.session import Session


def set_edges(session: Session, kind: str, rows: pa.Table, **scope: object) -> None:
    """Make the text's edges of a kind equal the rows, whose first two columns hold their ends."""
    name = kind.lower()
    stale, fresh = _differences(session.run(f"derived/{name}", **scope), rows)
    if len(stale):  # all the edges between their ends go, and those that should stay come back
        ends = stale.select([0, 1]).rename_columns(["a", "b"]).group_by(["a", "b"]).aggregate([])
        session.run(f"derived/remove_{name}", pairs=ends.to_pylist(), **scope)
        gone = _signatures(ends)
        fresh = pa.concat_tables(
            [
                rows.filter(pc.is_in(_signatures(rows.select([0, 1])), gone)),
                fresh.filter(pc.invert(pc.is_in(_signatures(fresh.select([0, 1])), gone))),
            ]
        )
    session.add_edges("Term", kind, "Term", fresh)


def set_terms(session: Session, terms: pa.Table) -> None:
    """Add and update the text's terms. Those that it no longer has lose their frequency."""
    stale, fresh = _differences(session.run("text/terms"), terms)
    known = pc.is_in(fresh["name"], session.run("pairs/terms")["name"].cast(pa.string()))
    new = fresh.filter(pc.invert(known))
    session.add_nodes("Term", extended(new, kg_key=new["name"], automatic=True))
    if updates := fresh.filter(known).to_pylist():
        for row in updates:  # the engine cannot tell the type of a parameter that is always NULL
            row["synset"] = row["synset"] or ""
        session.run("derived/update_terms", terms=updates)
    if gone := sorted({*stale["name"].to_pylist()} - {*fresh["name"].to_pylist()}):
        session.run("derived/forget_terms", terms=gone)


def _differences(stored: pa.Table, wanted: pa.Table) -> tuple[pa.Table, pa.Table]:
    """The rows that only the first has, and those that only the second has."""
    if not (len(stored) and len(wanted)):
        return stored, wanted
    old, new = (_signatures(table.select(wanted.column_names)) for table in (stored, wanted))
    return (
        stored.filter(pc.invert(pc.is_in(old, new))),
        wanted.filter(pc.invert(pc.is_in(new, old))),
    )


def _signatures(rows: pa.Table) -> pa.ChunkedArray:
    cells = (column.cast(pa.string()) for column in rows.columns)
    return pc.binary_join_element_wise(*cells, "\0", null_handling="replace")
