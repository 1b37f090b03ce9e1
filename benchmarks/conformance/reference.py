"""The right answers: those of a real Neo4j, through its own driver."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j.graph import Node, Path, Relationship

from benchmarks.conformance import graph
from benchmarks.conformance.comparison import Answer, Row, Run, answer
from benchmarks.conformance.draft import Query
from kg.errors import InputError

VARIABLE = "KG_TEST_NEO4J"
SECONDS = 60


def answers(address: str, queries: list[Query]) -> list[Answer | None]:
    """Neo4j's answer to each query, on the graph of graph.py; None where it fails itself."""
    with empty_server(address) as session:
        graph.store(graph.data(), address)
        # kg marks what it writes to a server; keys() and properties() would show the mark.
        session.run("MATCH (n) REMOVE n.kg_write").consume()
        session.run("MATCH ()-[e]->() REMOVE e.kg_write").consume()
        found: list[Answer | None] = []
        for query in queries:
            with rolled_back(session) as run:
                try:
                    found.append(answer(query, run))
                except neo4j.exceptions.Neo4jError:
                    found.append(None)
        return found


@contextmanager
def empty_server(address: str) -> Iterator[neo4j.Session]:
    """Refuses a server that holds a node, and erases the server afterwards."""
    login = os.environ.get("NEO4J_USERNAME", "neo4j"), os.environ.get("NEO4J_PASSWORD", "")
    with (
        neo4j.GraphDatabase.driver(address, auth=login, notifications_min_severity="OFF") as driver,
        driver.session(database=os.environ.get("NEO4J_DATABASE") or None) as session,
    ):
        if session.run("MATCH (n) RETURN 1 LIMIT 1").values():
            raise InputError(f"The comparison erases the server; name an empty one in {VARIABLE}.")
        try:
            yield session
        finally:
            session.run("MATCH (n) DETACH DELETE n").consume()


@contextmanager
def rolled_back(session: neo4j.Session) -> Iterator[Run]:
    """Runs statements in one transaction, which is never committed."""

    def run(cypher: str, parameters: dict[str, Any]) -> list[Row]:
        return [_plain(dict(record)) for record in transaction.run(cypher, parameters)]

    transaction = session.begin_transaction(timeout=SECONDS)
    try:
        yield run
    finally:
        transaction.close()


def _plain(value: Any) -> Any:
    if isinstance(value, Path):
        return {"_nodes": _plain(list(value.nodes)), "_rels": _plain(list(value.relationships))}
    if isinstance(value, Node):
        return {"_label": ":".join(sorted(value.labels))} | _plain(dict(value))
    if isinstance(value, Relationship):
        return {"_label": value.type} | _plain(dict(value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, neo4j.time.Duration):
        return value.iso_format()
    return value.to_native() if hasattr(value, "to_native") else value
