"""The places in the text that say "a pattern b", for many pairs at once."""

from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc

from kg.base.tables import extended, having
from kg.documents.parsing.analysis import DENIED, DOWN, PREVENTION, UP
from kg.documents.statements.seeds import TRUSTED
from kg.documents.statements.templates import GENERAL
from kg.documents.terms import pairs
from kg.graph.session import Session

# The changes say what happens: y goes down in "backups prevent data loss".
WITNESS = pa.schema(
    dict.fromkeys(["a", "pattern", "b", "x_change", "y_change", "polarity"], "string")
    | dict.fromkeys(["x_text", "y_text", "sentence", "text", "context", "document"], "string")
    | {"position": "int64", "page": "int64", "weight": "double", "score": "double"}
)
_BEST_FIRST = [("weight", "descending")]
_BEST_FIRST += [(field, "ascending") for field in WITNESS.names if field != "weight"]


def stating(relation: str) -> str:
    """The pattern that stands for all the ways of stating a relation."""
    return f"_ [{relation}] _"


def of(session: Session, patterns: Collection[str]) -> pa.Table:
    """Denials too. The weightiest come first, and ties alike on every engine."""
    statements = _statements(session)
    others = set(patterns) - set(pc.unique(statements["pattern"]).to_pylist())
    found = [having(statements, "pattern", patterns)]
    if others:
        found.append(_occurrences(session, others))
    return pa.concat_tables(found).sort_by(_BEST_FIRST)


def affirming(rows: pa.Table) -> pa.Table:
    return rows.filter(pc.not_equal(rows["polarity"], DENIED))


def _statements(session: Session) -> pa.Table:
    rows = session.run("derived/statement")
    rows = rows.filter(pc.invert(rows["rejected"]))
    prevented = pc.if_else(pc.equal(rows["y_change"], DOWN), UP, DOWN)
    outcome = pc.if_else(pc.equal(rows["relation"], PREVENTION), prevented, rows["y_change"])
    pattern = pc.binary_join_element_wise("_ [", rows["seed"], "] _", "")
    rows = extended(rows.drop_columns(["pattern", "y_change"]), pattern=pattern, y_change=outcome)
    return rows.select(WITNESS.names).cast(WITNESS)


def _occurrences(session: Session, patterns: Collection[str]) -> pa.Table:
    """A pattern may be a general one, a path, or as written."""
    rows = session.run("derived/occurrence")
    general = session.run("text/general_patterns", relations=[*GENERAL.values()], score=TRUSTED)
    general = pairs.oriented(rows, having(general, "general", patterns))
    written = having(rows, "surface", patterns)
    written = pairs.turned(written, pc.greater(written["first_start"], written["second_start"]))
    paths = having(rows, "pattern", patterns)
    fields = ["a", "b", "polarity", "sentence", "weight"]
    found = pa.concat_tables(
        extended(each.select(fields), pattern=each[field], score=score)
        for each, field, score in (
            (general, "general", general["score"]),
            (written, "surface", 1.0),
            (paths, "pattern", 1.0),
        )
    )
    texts = session.run("text/texts").rename_columns(["sentence", "text"])
    for more in (texts, session.run("text/places")):
        found = found.join(more, "sentence", join_type="inner")
    plain = dict.fromkeys(["x_change", "y_change", "context"], "")
    found = extended(found, x_text=found["a"], y_text=found["b"], **plain)
    return found.select(WITNESS.names).cast(WITNESS)
