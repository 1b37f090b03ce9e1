"""A mapping as draft INSERT … SELECT statements."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kg.base.escaping import printable
from kg.review.columns import Column, dotted
from kg.review.mapping import Link
from kg.schemas.sql import identifier, table_name


def lines(links: Iterable[Link]) -> Iterator[str]:
    """One statement for each pair of tables that the mapping joins."""
    pairs = defaultdict(list)
    for link in links:
        if link.target.key:
            pairs[link.source.table_key, link.target.table_key].append(link)
    yield "-- A draft: it has no joins, casts or defaults. Read it before you run it."
    for pair in pairs.values():
        yield ""
        yield from _statement(pair)


def _statement(links: list[Link]) -> Iterator[str]:
    best: dict[str, Link] = {}
    for link in sorted(links, key=lambda link: (link.manual, link.score or 0), reverse=True):
        best.setdefault(link.target.column, link)
    chosen = []
    for link in links:
        pair = f"{dotted(link.source.name)} to {dotted(link.target.name)}"
        if best[link.target.column] is not link:
            yield _comment(f"Left out, since another column fills its target: {pair}.")
            continue
        chosen.append(link)
        if link.conflict:
            yield _comment(f"Check {pair}: {link.conflict.detail}.")
    source, target = _table(links[0].source), _table(links[0].target)
    if source.lower().replace('"', "") == target.lower().replace('"', ""):
        yield _comment("Both tables have this name; qualify them, or one is copied into itself.")
    yield f"INSERT INTO {target} ("
    yield ",\n".join(f"    {_column(link.target)}" for link in chosen)
    yield ")\nSELECT"
    # SQLite would take a quoted name that it does not know for a string, unless it is qualified.
    yield ",\n".join(f"    s.{_column(link.source)}" for link in chosen)
    yield f"FROM {source} s;"


def _table(column: Column) -> str:
    return table_name(column.namespace, column.table, column.table_bare, column.sql_namespace)


def _column(column: Column) -> str:
    return identifier(column.column, column.column_bare)


def _comment(text: str) -> str:
    """A line break in a name would end the comment."""
    return "-- " + " ".join(printable(text).split())
