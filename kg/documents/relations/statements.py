"""Listing the stored statements."""

import logging
from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc

from kg.documents.statements import refresh
from kg.documents.terms import pairs
from kg.errors import NotFoundError
from kg.graph.catalog import Catalog

log = logging.getLogger(__name__)

ORDER = ["origin", "document", "position", "relation", "x", "y", "x_text", "y_text", "pattern"]


def listed(catalog: Catalog, relation: str | None, about: str | None) -> pa.Table:
    """In the order of the documents."""
    if not catalog.has_text:
        raise NotFoundError("There is no text; load some with `kg load text PATH`.")
    refresh.ensure_read(catalog)
    if relation is not None:
        pairs.check_relation(catalog, relation)
    parts = [catalog.session.run(query) for query in ("text/statements", "text/fragments")]
    rows = pa.concat_tables(
        [part for part in parts if len(part)] or parts[:1], promote_options="permissive"
    )
    if about is not None:
        rows = _about(catalog, rows, about)
    if relation is not None and len(rows):
        rows = rows.filter(pc.equal(rows["relation"], relation))
    if not len(rows):
        log.warning("No statement: %s", _why_none(catalog, relation, about))
        return rows
    return rows.sort_by([(field, "ascending") for field in ORDER])


def _why_none(catalog: Catalog, relation: str | None, about: str | None) -> str:
    reason = f"the text states no {relation or 'relation'}"
    if about is None:
        return f"{reason}."
    rows = catalog.session.run("text/statements")
    names = Counter(name for side in "xy" for name in rows[side].to_pylist())
    wider = [name for name, _ in names.most_common() if about.lower() in name != about.lower()]
    hint = f"; try {' or '.join(map(repr, sorted(wider[:3])))}" if wider else ""
    return f"{reason} of {about!r}{hint}."


def _about(catalog: Catalog, rows: pa.Table, typed: str) -> pa.Table:
    from kg.documents.terms.naming import term_name

    try:
        name = pairs.term(catalog, typed)
    except NotFoundError:  # the named side of a fragment need not be a term
        name = term_name(typed)
        if name not in (*rows["x"].to_pylist(), *rows["y"].to_pylist()):
            raise
    if not len(rows):
        return rows
    return rows.filter(pc.or_(pc.equal(rows["x"], name), pc.equal(rows["y"], name)))
