"""Finding foreign keys that nothing declares: python -m benchmarks.keys DATA

Keys are found in folders of rows, and in real dumps whose declared foreign keys are taken out.
`--list` prints each key that is missed, and each found one that the publisher does not give.
"""

import argparse
import csv
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import kg
from kg.api import Graph, sources
from kg.graph.catalog import Source
from kg.graph.database import at
from kg.loaders.ddl import read_ddl
from kg.loaders.definitions import TableDefinition, marked, told_apart
from kg.loaders.files import decode, read_bytes
from kg.schemas import store

DUMPS = {
    "TPC-DS": ["migration/tpcds.sql.gz", "migration/tpcds_keys.sql.gz"],
    "webERP": ["migration/weberp.sql.gz"],
    "Pagila": ["ddl/postgres_pagila.sql"],
    "Chinook": ["ddl/sqlite_chinook.sql"],
    "HR": ["ddl/oracle_sqldeveloper_hr.sql"],
    "NBA": ["ddl/sqlserver_utf16_nba.sql"],
}
Pair = tuple[str, ...]  # table, column, referenced table and column


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    parser.add_argument("--list", action="store_true")
    arguments = parser.parse_args()
    print("schema,documented,found,both")
    with tempfile.TemporaryDirectory() as folder, kg.open(Path(folder, "kg.db")) as graph:
        for name, gold in _loaded(graph, arguments.data / "data", arguments.only):
            found = {_lowered(key[:4]) for key in graph.keys(name)}
            print(name, len(gold), len(found), len(gold & found), sep=",")
            for label, pairs in (("missed", gold - found), ("other", found - gold)):
                for pair in sorted(pairs) if arguments.list else ():
                    print("  {}: {}.{} → {}.{}".format(label, *pair))


def _loaded(graph: Graph, data: Path, only: list[str] | None) -> Iterator[tuple[str, set[Pair]]]:
    for folder in sorted((data / "rows/databases").iterdir()):
        if not only or folder.name in only:
            graph.load_data(folder / "tables", name=folder.name)
            listed = folder / "keys.csv"
            lines = listed.read_text("utf-8").splitlines()[1:] if listed.exists() else []
            yield folder.name, set(map(_lowered, csv.reader(lines)))
    for name, files in DUMPS.items():
        if not only or name in only:
            text = "\n".join(decode(read_bytes(data / "schema" / file), file) for file in files)
            tables = told_apart(read_ddl(text, name))
            source = Source(name, "schema", "", 0, name, name)
            sources.load(at(str(graph.path)), source, name, store.store, [*map(_unkeyed, tables)])
            yield name, set(_declared(tables))


def _declared(tables: Sequence[TableDefinition]) -> Iterator[Pair]:
    for table in tables:
        for key in table.keys:
            for column, referenced in zip(key.columns, key.referenced_columns, strict=False):
                yield _lowered([table.name, column, key.referenced_table, referenced])


def _unkeyed(table: TableDefinition) -> TableDefinition:
    keys = tuple(key for key in table.keys if key.kind != "foreign")
    columns = [c._replace(referenced_table="", referenced_column="") for c in table.columns]
    return table._replace(columns=marked(columns, keys), keys=keys)


def _lowered(names: Sequence[str]) -> Pair:
    return tuple(name.lower() for name in names)


if __name__ == "__main__":
    main()
