"""Cypher and bulk loading on the embedded engine."""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

import ladybug
import psutil
import pyarrow as pa

from kg.base.tables import tuples_of
from kg.errors import InputError, OutOfMemoryError, QueryError, check_text
from kg.graph import layout
from kg.graph.layout import Table, quoted
from kg.graph.session import Session
from kg.graph.values import Edge, Node, Rows
from kg.graph.values import Path as GraphPath

MEMORY_GB, MEMORY_SHARE = 7, 0.6  # the engine would take 80% of the machine
MANY_EDGES = 20_000
_IDS, _ENDS = ("_ID", "_SRC", "_DST"), ("source", "destination")


class EmbeddedSession(Session):
    def __init__(self, connection: ladybug.Connection) -> None:
        self._connection, self._runner = connection, ThreadPoolExecutor(1)

    def execute(self, cypher: str, parameters: Mapping[str, Any]) -> pa.Table:
        with self._result(cypher, parameters) as result:
            return result.get_as_arrow(100_000)

    def records(self, cypher: str, parameters: Mapping[str, Any], top: int | None = None) -> Rows:
        with self._result(cypher, parameters) as result:
            fields = result.get_column_names()
            if repeated := [field for field in fields if fields.count(field) > 1]:
                raise QueryError(f"Two columns are named {repeated[0]!r}; rename one with AS.")
            rows = ([*map(_plain, row)] for row in islice(result, top))
            return Rows(fields, rows, result.get_num_tuples())

    def values(self, cypher: str) -> list[Any]:
        """The rows as the engine gives them to Python, with nothing rounded."""
        with self._result(cypher, {}) as result:
            return list(result)

    def _result(self, cypher: str, parameters: Mapping[str, Any]) -> ladybug.QueryResult:
        check_text(cypher, *parameters.values())
        parameters = dict(parameters)
        if "column" in parameters:  # the engine reserves the word, and it cannot be quoted
            cypher = re.sub(r"\$column\b", "$column_name", cypher)
            parameters["column_name"] = parameters.pop("column")
        try:
            result = self._interruptibly(cypher, parameters)
        except (RuntimeError, TypeError, ValueError) as error:
            if "buffer pool is full" in str(error):
                raise OutOfMemoryError.over(memory()) from error
            raise QueryError(_one_line(error)) from error
        assert isinstance(result, ladybug.QueryResult)
        return result

    def _interruptibly(self, cypher: str, parameters: dict[str, Any]) -> Any:
        """In a thread, since Python hears of Ctrl-C only once a call into the engine returns."""
        running = self._runner.submit(self._connection.execute, cypher, parameters)
        try:
            return running.result()
        finally:
            while not running.done():  # the database must not be closed under it
                with suppress(KeyboardInterrupt):
                    self._connection.interrupt()
                    wait([running], 0.05)

    def add_nodes(self, label: str, rows: pa.Table) -> None:
        self._copy(label, rows.column_names, rows, "")

    def add_edges(self, start: str, kind: str, end: str, rows: pa.Table) -> None:
        self._copy(
            kind, rows.column_names[2:], rows, f"(from={_literal(start)}, to={_literal(end)})"
        )

    def tables(self) -> list[Table]:
        def call(procedure: str, *fields: str) -> list[Any]:
            names = ", ".join(f"`{field}`" for field in fields)
            return list(tuples_of(self.execute(f"CALL {procedure} RETURN {names}", {})))

        found = []
        for name, kind in call("show_tables()", "name", "type"):
            literal = _literal(name)
            if kind == "NODE":
                rows = call(f"table_info({literal})", "name", "type", "primary key")
                [key] = (field for field, _, is_key in rows if is_key)
                found.append(Table(name, dict(row[:2] for row in rows), [], key))
            else:
                ends = call(f"show_connection({literal})", *(f"{end} table name" for end in _ENDS))
                found.append(
                    Table(name, dict(call(f"table_info({literal})", "name", "type")), ends)
                )
        return found

    def declare(self, tables: Sequence[Table]) -> Sequence[Table]:
        present = {table.name: table for table in self.tables()}
        for name, properties, ends, key in tables:
            known = present.get(name, Table(name, {}, []))
            parts = [f"FROM `{a}` TO `{b}`" for a, b in ends if (a, b) not in known.ends]
            parts += [  # a serial key would be numbered anew, and its edges would miss it
                f"`{field}` {kind.replace('SERIAL', 'INT64')}"
                for field, kind in properties.items()
                if field not in known.properties
            ]
            if name in present:
                for part in parts:
                    self.execute(f"ALTER TABLE `{name}` ADD {part}", {})
            else:
                kind, keyed = ("REL", []) if ends else ("NODE", [f"PRIMARY KEY (`{key}`)"])
                self.execute(f"CREATE {kind} TABLE `{name}`({', '.join(parts + keyed)})", {})
        return tables

    def remove_many(self, kind: str, relations: Sequence[str]) -> None:
        """The engine is slow to delete the edges of a hub, so the table is filled anew."""
        match, parameters = f"MATCH (a:Term)-[e:{kind}]->(b:Term)", {"relations": list(relations)}
        count = f"{match} WHERE e.relation IN $relations RETURN count(*)"
        if self.execute(count, parameters)[0][0].as_py() < MANY_EDGES:
            return
        [table] = (each for each in self.tables() if each.name == kind)
        [own] = (each for each in layout.tables() if each.name == kind)
        if (table.properties.keys(), table.ends) != (own.properties.keys(), own.ends):
            return  # the user has added to it
        columns = ", ".join(f"e.{quoted(name)} AS {quoted(name)}" for name in table.properties)
        kept = self.execute(
            f"{match} WHERE e.relation IS NULL OR NOT e.relation IN $relations "
            f"RETURN a.kg_key, b.kg_key, {columns}",
            parameters,
        )
        self.execute(f"DROP TABLE {kind}", {})
        self.declare([table])
        self.add_edges("Term", kind, "Term", kept)

    def set_property(self, table: Table, name: str, rows: pa.Table) -> None:
        """Give the node of each row's `key` that row's `value`."""
        with _parquet(rows) as file:
            self.execute(
                f"LOAD FROM {file} MATCH (n:{quoted(table.name)}) "
                f"WHERE n.{quoted(table.key)} = key "
                f"SET n.{quoted(name)} = CAST(value AS {table.properties[name]})",
                {},
            )

    def _copy(self, table: str, properties: list[str], rows: pa.Table, options: str) -> None:
        if len(rows):
            names = ", ".join(map(quoted, properties))
            with _parquet(rows) as file:
                self.execute(f"COPY {quoted(table)}({names}) FROM {file} {options}", {})


@contextmanager
def _parquet(rows: pa.Table) -> Iterator[str]:
    """The rows in a temporary file, whose name is given as Cypher writes it."""
    import pyarrow.parquet

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.parquet")
        pyarrow.parquet.write_table(rows, path, compression="none", row_group_size=1 << 17)
        yield _literal(str(path))


def memory() -> int:
    """The bytes that the engine may hold."""
    if not (chosen := os.environ.get("KG_MEMORY_GB")):
        return min(MEMORY_GB << 30, int(MEMORY_SHARE * psutil.virtual_memory().total))
    if not re.fullmatch(r"\d{1,5}(\.\d+)?", chosen) or float(chosen) < 0.1:
        raise InputError(f"KG_MEMORY_GB is {chosen!r}; give a number from 0.1 up, such as 16.")
    return int(float(chosen) * 2**30)


def _literal(text: str) -> str:
    return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"


def _one_line(error: Exception) -> str:
    # The binding, unlike the engine, fails only in converting a parameter.
    if not isinstance(error, RuntimeError) or "Unable to cast Python" in str(error):
        return (
            "A parameter cannot be used; a list must hold one type of value, "
            "and an integer must fit in 64 bits."
        )
    quoted_query = r'(?s)\n".*"\n *\^*\s*$'
    message = re.sub(rf"{quoted_query}|: expected rule oC_\w+", "", str(error))
    return " ".join(message.split())


def _plain(value: Any) -> Any:
    """A value with no internal ids among its properties, and none of other labels."""
    if isinstance(value, list):
        return [*map(_plain, value)]
    if isinstance(value, dict):
        if value.keys() == {"_NODES", "_RELS"}:
            return GraphPath(_nodes=_plain(value["_NODES"]), _rels=_plain(value["_RELS"]))
        if not (value.get("_LABEL") and isinstance(value.get("_ID"), dict)):
            return {key: _plain(item) for key, item in value.items()}
        ids = ["{table}:{offset}".format(**value[key]) for key in _IDS if key in value]
        items = {
            "_label" if key == "_LABEL" else key: _plain(item)
            for key, item in value.items()
            if item is not None and key not in _IDS
        }
        return Edge(ids[0], ids[1], ids[2], items) if "_SRC" in value else Node(ids[0], items)
    if isinstance(value, Decimal):  # sums of integers
        return int(value) if value == int(value) else float(value)
    return value
