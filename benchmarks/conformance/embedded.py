"""kg's answers on a file."""

import shutil
import tempfile
from functools import cache, partial
from pathlib import Path
from typing import Any

import kg
from benchmarks.conformance.comparison import Answer, Outcome, Row, check
from benchmarks.conformance.draft import Query
from kg.api import Graph
from kg.graph import database


def outcome(graph: Graph, query: Query, expected: Answer) -> Outcome:
    """A write goes to a copy of the file, and is judged by what that file then holds."""
    if not query.write:
        return check(query, expected, graph.query)
    assert graph.path
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(graph.path, folder))

        def run(cypher: str, parameters: dict[str, Any]) -> list[Row]:
            with kg.open(path) as copy:
                return copy.query(cypher, parameters, write=True)

        return check(query, expected, run, partial(_stored, path))


def outcome_at(path: Path, query: Query, expected: Answer) -> Outcome:
    """For a sandbox: the file stays open for as long as the process lives."""
    return outcome(_opened(path), query, expected)


@cache
def _opened(path: Path) -> Graph:
    return kg.open(path).__enter__()


def _stored(path: Path, cypher: str, parameters: dict[str, Any]) -> list[Row]:
    with database.at(path).reading() as session:
        return session.records(cypher, parameters)
