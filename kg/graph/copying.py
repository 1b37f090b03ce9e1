"""A whole knowledge base as tables of rows, out of either engine and into either."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from kg.errors import InputError
from kg.graph import upgrades, user_types
from kg.graph.database import Database
from kg.graph.embedded_session import EmbeddedSession
from kg.graph.layout import Table
from kg.graph.session import Session
from kg.records import Copied

log = logging.getLogger(__name__)

Ends = tuple[str, ...]  # the labels at the two ends of some edges; none for nodes


class Contents(NamedTuple):
    tables: list[Table]  # nodes before edges
    rows: Callable[[Table, Ends], pa.Table]


def parts(tables: list[Table]) -> list[tuple[Table, Ends]]:
    nodes: list[Ends] = [()]
    return [(table, ends) for table in tables for ends in table.ends or nodes]


def counted(sizes: list[tuple[Ends, int]]) -> Copied:
    edges = sum(size for ends, size in sizes if ends)
    return Copied(sum(size for _, size in sizes) - edges, edges)


@contextmanager
def read(database: Database) -> Iterator[Contents]:
    with database.reading() as session:
        if not _holds_any(session):
            raise InputError(f"{database.name} is empty; name the knowledge base with --db.")
        tables = sorted(_tables(session), key=lambda table: (bool(table.ends), table.name))
        check_names(tables, database.name)
        yield Contents(tables, partial(_rows, session, {t.name: t for t in tables}))


def write(contents: Contents, target: Database, origin: Path | None) -> Copied:
    """The target must hold nothing yet. `origin` is the file that the contents come from."""
    with target.reading() as session:
        _check_empty(session, target)
    with target.writing(origin) as session:
        _check_empty(session, target)
        taken, sizes = parts(list(session.declare(contents.tables))), []
        kept = {(table.name, ends) for table, ends in taken}
        if left := {t.name for t, ends in parts(contents.tables) if (t.name, ends) not in kept}:
            log.warning(
                "A server takes only kg's own tables; left out: %s.", ", ".join(sorted(left))
            )
        for table, ends in taken:
            if len(rows := contents.rows(table, ends)):
                log.info("Copying %s %s", f"{len(rows):,}", table.name)
                if ends:
                    session.add_edges(ends[0], table.name, ends[1], rows)
                else:
                    session.add_nodes(table.name, rows)
                sizes.append((ends, len(rows)))
        upgrades.upgrade_rows(session)
    return counted(sizes)


def check_names(tables: list[Table], where: str) -> None:
    """Cypher has no parameters for names and types, so only harmless ones are written into it."""
    for name, properties, ends, key in tables:
        names = [name, key, *properties, *(label for pair in ends for label in pair)]
        odd = [each for each in names if not re.fullmatch(r"[^`\\]+", each)]
        odd += [kind for kind in properties.values() if not re.fullmatch(r"[\w\[\](), ]+", kind)]
        if odd:
            raise InputError(f"{where}: {odd[0]!r} cannot be copied; rename it with ALTER TABLE.")


def _tables(session: Session) -> list[Table]:
    return [table for table in session.tables() if table.name != "Meta"]


def _check_empty(session: Session, target: Database) -> None:
    if _holds_any(session):
        raise InputError(f"{target.name} holds a knowledge base already; name a new one.")


def _holds_any(session: Session) -> bool:
    labels = (table for table in _tables(session) if not table.ends)
    return any(
        len(session.execute(f"{_nodes(table)} RETURN n.`{table.key}` AS key LIMIT 1", {}))
        for table in labels
    )


def _nodes(table: Table) -> str:
    return f"MATCH (n:`{table.name}`) WHERE n.`{table.key}` IS NOT NULL"


def _rows(session: Session, tables: dict[str, Table], table: Table, ends: Ends) -> pa.Table:
    match, columns = _nodes(table), []
    if ends:
        match = f"MATCH (a:`{ends[0]}`)-[n:`{table.name}`]->(b:`{ends[1]}`) WHERE true"
        for node, label, name in zip("ab", ends, ("kg_start", "kg_end"), strict=True):
            key, kind = f"{node}.`{tables[label].key}`", tables[label].properties[tables[label].key]
            match += f" AND {key} IS NOT NULL"
            columns.append(f"{user_types.exported(key, kind)} AS {name}")
    others = [name for name, kind in table.properties.items() if not user_types.is_plain(kind)]
    columns += [f"n.`{name}` AS `{name}`" for name in table.properties if name not in others]
    if not others:
        return session.execute(f"{match} RETURN {', '.join(columns)}", {})
    columns.append(f"offset(id(n)) AS {user_types.ROW}")
    rows = session.execute(f"{match} RETURN {', '.join(columns)}", {})
    assert isinstance(session, EmbeddedSession)  # a server gives only kg's own properties
    offsets = rows[user_types.ROW].to_pylist()
    for name in others:
        rows = rows.append_column(name, user_types.column(session, match, table, name, offsets))
    return rows.select(column_names(table, ends))


def column_names(table: Table, ends: Ends) -> list[str]:
    return ["kg_start", "kg_end", *table.properties] if ends else list(table.properties)
