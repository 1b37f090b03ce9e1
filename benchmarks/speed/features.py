"""Each feature on small and large real inputs, through the CLI and through Python."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import kg
from benchmarks import measure
from kg.api import Graph

Step = tuple[tuple[object, ...], Callable[[], object]]

RELATION, CSV = "/people/person/nationality", ("--format", "csv")
QUERY = "MATCH (k:Token) WHERE k.probability > 0.9 RETURN count(k)"


def steps(data: Path, graph: Graph, folder: Path) -> Iterator[Step]:
    yield ("load", "lexicon"), graph.load_lexicon
    for name, file in (
        ("small", "ddl/sqlite_chinook.sql"),
        ("large", "expansion/nameguess.csv"),
        ("other", "ddl/postgres_pagila.sql"),
    ):
        path = data / "schema" / file
        yield ("load", "schema", path, "--name", name), partial(graph.load_schema, path, name=name)
        if name != "other":
            yield ("dictionary", name, *CSV), partial(graph.dictionary, name)
    for method in ("kde", "kde-em", "knn"):
        call = partial(graph.disambiguate, "large", method=method)
        yield ("disambiguate", "large", "--method", method), call
    yield ("senses", "large", *CSV), partial(graph.senses, "large")
    yield ("query", QUERY), partial(graph.query, QUERY)
    yield ("match", "small", "other"), partial(graph.match, "small", "other")
    path = data / "relations/triples/fb15k-237/train.tsv.gz"
    yield ("load", "triples", path), partial(graph.load_triples, path)
    yield ("rules", RELATION), partial(graph.rules, RELATION)
    yield ("infer", RELATION), partial(graph.infer, RELATION, top=41)
    yield ("infer", RELATION, "--top", 20_000, *CSV), partial(graph.infer, RELATION, top=20_000)
    yield ("infer", RELATION, *CSV), partial(graph.infer, RELATION)
    yield ("backup", folder / "kg.zip"), partial(graph.backup, folder / "python.zip")


def speed(data: Path, database: Path) -> None:
    """Each interface has a database of its own, and Python one process for all the steps."""
    for command, call in steps(data, kg.open(database.with_name("python.db")), database.parent):
        run, start = measure.kg(database, *command), time.perf_counter()
        call()
        shown = " ".join(getattr(word, "name", str(word)) for word in command)
        measure.show(f"`{shown}`", run, f"{time.perf_counter() - start:.2f} s |")
