"""Mentions, seeds and triples: files of term pairs."""

import logging
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from kg.base.escaping import unguarded
from kg.base.names import fold
from kg.loaders.files import MAX_NAME_LENGTH, excerpt, line_error, too_long
from kg.loaders.labels import ANSWERS
from kg.loaders.tabular import read_table

log = logging.getLogger(__name__)

MENTION = ("x", "pattern", "y")
TRIPLE = ("head", "relation", "tail")
TRIPLE_ALIASES: dict[str, Sequence[str]] = {
    "head": ("subject", "source", "head entity", "cause", "entity 1", "x", "h", "s"),
    "relation": ("predicate", "pattern", "rel", "r", "p"),
    "tail": ("object", "target", "tail entity", "effect", "entity 2", "y", "t", "o"),
}
SEED_ALIASES = {
    "x": ("cause", "head", "subject", "原因"),
    "y": ("effect", "tail", "object", "結果"),
}
COUNT_ALIASES = {"count": ("frequency", "freq")}
MAX_COUNT = 10**10  # keeps the sum of a whole file's counts within 64 bits
# Data frames write 3.0 and 1e+05. But 3.000 is three thousand in much of Europe, and is refused.
COUNT = re.compile(r"\+?[0-9]+(\.00?|(\.[0-9]+)?e\+?[0-9]{1,2})?", re.IGNORECASE)


class Pairs(NamedTuple):
    rows: pa.Table
    skipped: int  # rows with x == y, which are left out


def read_mentions(path: str | Path, *, encoding: str | None = None) -> Pairs:
    """Distinct rows of x, pattern and y, with their summed count."""
    table = read_table(path, MENTION, ["count"], aliases=COUNT_ALIASES, encoding=encoding)
    _check_terms(path, table, MENTION)
    return _sum_counts(path, table)


def read_triples(path: str | Path, *, encoding: str | None = None) -> Pairs:
    """Rows of head, relation and tail, as mentions whose pattern is the relation."""
    table = read_table(
        path, TRIPLE, ["count"], aliases=TRIPLE_ALIASES, encoding=encoding, header_optional=True
    )
    _check_terms(path, table, TRIPLE)
    return _sum_counts(path, table.rename_columns(dict(zip(TRIPLE, MENTION, strict=True))))


def read_seeds(path: str | Path, relation: str = "", *, encoding: str | None = None) -> Pairs:
    """Distinct rows of x and y, less those that the file gives to another relation, or denies."""
    table = read_table(
        path, ["x", "y"], ["relation", "correct"], aliases=SEED_ALIASES, encoding=encoding
    )
    _check_terms(path, table, ["x", "y"])
    named, answers = pc.utf8_lower(table["relation"]), pc.unique(table["correct"]).to_pylist()
    denials = [answer for answer in answers if ANSWERS.get(fold(answer)) is False]
    left_out = pc.is_in(table["correct"], pa.array(denials, pa.string()))
    if relation and pc.any(pc.equal(named, relation.lower())).as_py():
        others = pc.invert(pc.is_in(named, pa.array(["", relation.lower()])))
        left_out = pc.or_(left_out, others)
        # This is how `kg acceptances` writes them, and its CSV guards what looks like a formula.
        table = pa.table({end: [*map(unguarded, table[end].to_pylist())] for end in "xy"})
    if count := pc.sum(left_out).as_py():
        log.warning("%s: left out %s rows of another relation, or judged wrong.", path, count)
    return _distinct(table.filter(pc.invert(left_out)), ["x", "y"], [])


def _check_terms(path: str | Path, table: pa.Table, fields: Sequence[str]) -> None:
    for field in fields:
        length = pc.utf8_length(table[field])
        faulty = pc.or_(pc.equal(length, 0), pc.greater(length, MAX_NAME_LENGTH))
        if (at := pc.index(faulty, True).as_py()) >= 0:
            term = table[field][at].as_py()
            problem = too_long(term) if term else f"{field} is empty; fill it in or delete the row."
            raise line_error(path, table["line"][at].as_py(), problem)


def _sum_counts(path: str | Path, table: pa.Table) -> Pairs:
    spellings = pc.unique(table["count"])
    values = []
    for spelling in spellings.to_pylist():
        text = unicodedata.normalize("NFKC", spelling or "1")
        value = float(text) if COUNT.fullmatch(text) else 0.0
        if not (0 < value < MAX_COUNT and value.is_integer()):
            raise line_error(
                path,
                table["line"][pc.index(table["count"], spelling).as_py()].as_py(),
                f"the count '{excerpt(spelling)}' is not a positive whole number; "
                "write it with up to ten digits and no separators.",
            )
        values.append(int(value))
    counts = pa.array(values, pa.int64()).take(pc.index_in(table["count"], spellings))
    return _distinct(table.select(MENTION).append_column("count", counts), MENTION, ["count"])


def _distinct(table: pa.Table, keys: Sequence[str], summed: Sequence[str]) -> Pairs:
    kept = table.filter(pc.not_equal(table["x"], table["y"]))
    # One thread, so that the same file always gives the same order.
    rows = kept.group_by(list(keys), use_threads=False).aggregate([(f, "sum") for f in summed])
    return Pairs(rows.rename_columns([*keys, *summed]), len(table) - len(kept))
