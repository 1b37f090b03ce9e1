"""ArcadeDB: building a copy of some rows, and running Cypher on it.

Only the process that runs users' queries calls this, so only that one loads the engine.
"""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime, time
from decimal import Decimal
from itertools import islice, product
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import UUID

from kg.errors import OutOfMemoryError, QueryError
from kg.graph import values
from kg.graph.layout import HIDDEN_KEY, Table
from kg.graph.user_cypher import guard
from kg.graph.user_cypher.corrections import ADDED, TYPE_OF, corrected
from kg.graph.user_cypher.tokens import Statement

if TYPE_CHECKING:
    from arcadedb import Database

    from kg.graph.user_cypher.stored import Rows

BATCH = 20_000
_ID = r"#\d+:\d+"
_PATH = re.compile(rf"\({_ID}\)(?:<?-\[{_ID}\]->?\({_ID}\))*")  # the binding gives a path as text
_TIME_FUNCTIONS = {"DATE", "TIME", "DATETIME", "LOCALTIME", "LOCALDATETIME"}
_ALLOW_FILES = "arcadedb.opencypher.loadCsv.allowFileUrls"


class Settings(NamedTuple):
    memory: int  # bytes
    log_folder: Path


class Request(NamedTuple):
    cypher: str
    parameters: Mapping[str, Any]
    top: int | None
    has_times: bool  # whether a table of the copy holds dates or times


class Record(NamedTuple):
    label: str
    properties: dict[str, Any]
    ends: tuple[str, ...]  # the ids of an edge's nodes; none for a node


class Change(NamedTuple):
    id: str
    before: Record | None
    after: Record | None


def build(
    settings: Settings, folder: Path, tables: Sequence[Table], parts: Sequence[Rows]
) -> dict[str, dict[Any, str]]:
    """A copy of these rows, of which nodes come first. Gives each node's id, by label and key."""
    from kg.graph.user_cypher.stored import ENDS, ROW

    ids: dict[str, dict[Any, str]] = {}
    with _opened(settings, folder, create=True) as copy:
        for table in tables:
            kind = "EDGE" if table.ends else "VERTEX"
            copy.command("sql", f"CREATE {kind} TYPE `{table.name}` IF NOT EXISTS")
        with copy.graph_batch(use_wal=False) as batch:
            for table, ends, rows in parts:
                hidden = {ROW, *ENDS, HIDDEN_KEY}.intersection(rows.column_names)
                for some in rows.to_batches(BATCH):
                    properties = _properties(some.drop_columns(list(hidden)), len(some))
                    if ends:
                        starts, stops = (
                            [ids[label][key] for key in some[column].to_pylist()]
                            for label, column in zip(ends, ENDS, strict=True)
                        )
                        batch.new_edges(starts, table.name, stops, properties)
                    else:
                        new = batch.create_vertices(table.name, properties)
                        keys = some[table.key].to_pylist()
                        ids.setdefault(table.name, {}).update(zip(keys, new, strict=True))
    return ids


def read(settings: Settings, folder: Path, request: Request) -> values.Rows:
    with _opened(settings, folder, read_only=True) as copy:
        return _answer(copy, copy.query, request)


def write(settings: Settings, folder: Path, request: Request) -> tuple[values.Rows, list[Change]]:
    """The rows, and what the statement changes. The copy itself is left as it was."""
    touched: dict[str, None] = {}  # in order
    with _opened(settings, folder) as copy:
        copy.command("sql", f"ALTER DATABASE `{_ALLOW_FILES}` true")
        for event in ("after_create", "after_update", "after_delete"):
            copy.on(event, lambda record: touched.setdefault(str(record.get_rid())))
        copy.begin()
        rows = _answer(copy, copy.command, request)
        after = _records(copy, list(touched))
        copy.rollback()
        before = _records(copy, list(touched))
    changes = [Change(id, before.get(id), after.get(id)) for id in touched]
    return rows, [change for change in changes if repr(change.before) != repr(change.after)]


@contextmanager
def _opened(
    settings: Settings, folder: Path, create: bool = False, read_only: bool = False
) -> Iterator[Database]:
    os.environ.update(  # the engine reads these once, when it starts
        ARCADEDB_LOG_DIR=str(settings.log_folder),
        ARCADEDB_LOG_CONSOLE="0",
        ARCADEDB_NATIVE_ISOLATE_ARGS=(
            f"-Xmx{settings.memory} -Darcadedb.queryMaxHeapElementsAllowedPerOp=-1 "
            f"-D{_ALLOW_FILES}=false -Darcadedb.opencypher.loadCsv.allowRemoteUrls=false"
        ),
    )
    try:
        import arcadedb
    except ImportError:
        raise QueryError(
            "Your own Cypher on a file needs ArcadeDB, which has no build for this machine; "
            "`kg copy` the knowledge base to a Neo4j server, and query it there."
        ) from None
    try:
        factory = arcadedb.DatabaseFactory(str(folder))
        with factory.create() if create else factory.open(read_only) as copy:
            yield copy
    except (arcadedb.ArcadeDBError, TypeError) as error:
        raise _explained(str(error), settings) from None
    except OverflowError as error:  # Python has no year past 9999
        raise QueryError(f"A stored value cannot be read: {error}.") from None


def _explained(message: str, settings: Settings) -> QueryError:
    if "QueryNotIdempotentException" in message:
        return guard.needs_write("Changing the graph")
    if "OutOfMemoryError" in message or "heap budget exceeded" in message:
        return OutOfMemoryError.over(settings.memory)
    if found := re.search(r"java\.io\.IOException: (No space[\w ]+|File too large)", message):
        return QueryError(f"The query's copy cannot be written: {found[1]}; free some disk space.")
    message = re.sub(r"^.*?\w+(Exception|Error): |\n.*\n *\^+\s*$", "", message)
    return QueryError(" ".join(message.split()))


def _properties(rows: Any, count: int) -> list[dict[str, Any]]:
    """Without NULLs, which the engine would keep as properties."""
    import pyarrow as pa

    found: list[dict[str, Any]] = [{} for _ in range(count)]
    for name, column in zip(rows.column_names, rows.columns, strict=True):
        cells = column.to_pylist(maps_as_pydicts="lossy")
        if column.type not in (pa.string(), pa.int64(), pa.float64(), pa.bool_()):
            cells = list(map(as_cypher, cells))
        for row, cell in zip(found, cells, strict=True):
            if cell is not None:
                row[name] = cell
    return found


def as_cypher(value: Any) -> Any:
    """A stored value as one of Cypher's types."""
    if isinstance(value, list):
        return list(map(as_cypher, value))
    if isinstance(value, dict):
        return {str(key): as_cypher(item) for key, item in value.items()}
    if isinstance(value, Decimal):
        return float(value) if value.as_tuple().exponent else int(value)
    if isinstance(value, bytes):
        return list(value)
    return str(value) if isinstance(value, UUID) or hasattr(value, "total_seconds") else value


def _answer(copy: Database, run: Callable[..., Any], request: Request) -> values.Rows:
    statement = Statement(request.cypher)
    with_types = request.has_times or not _TIME_FUNCTIONS.isdisjoint(statement.words)
    with_types |= any(isinstance(value, date | time) for value in request.parameters.values())
    result = run("opencypher", corrected(statement, with_types=with_types), request.parameters)
    rows = [row.to_dict() for row in islice(result, request.top)]
    total = len(rows) + sum(1 for _ in result)
    if statement.word(0) == "EXPLAIN":
        plan = re.split(r"prettyPrint: |\n, cost: ", rows[0]["executionPlan"])[1]
        return values.Rows(["plan"], ([line] for line in plan.splitlines() if line.strip("=")))
    # The engine names the columns only with a row, and then by their corrected text.
    fields = statement.columns()
    keys = [
        key for key in (rows[0] if rows else fields) if key != "*" and not key.startswith(ADDED)
    ]
    if "*" in fields or len(keys) != len(fields):
        fields = keys
    elif with_types:
        for row, (number, key) in product(rows, enumerate(keys)):
            row[key] = _as_time(row[key], row[f"{TYPE_OF}{number}"])
    records = _records(copy, list(set(_ids(rows))))
    return values.Rows(fields, ([_plain(row.get(k), records) for k in keys] for row in rows), total)


def _as_time(value: Any, cypher_type: str) -> Any:
    kinds: dict[str, type[date | time]] = {"DATE": date, "TIME": time, "DATETIME": datetime}
    kind = kinds.get(cypher_type.removesuffix(" NOT NULL").split()[-1])
    with suppress(ValueError):  # Python has no year past 9999
        if kind and isinstance(value, str):
            return kind.fromisoformat(value.partition("[")[0])
    return value


def _ids(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        if value.startswith("(#") and _PATH.fullmatch(value):
            yield from re.findall(_ID, value)
    elif isinstance(value, dict) and "@rid" in value:
        yield str(value["@rid"])
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _ids(item)


def _records(copy: Database, ids: list[str]) -> dict[str, Record]:
    """Those that exist."""
    found = {}
    for at in range(0, len(ids), BATCH):
        listed = ", ".join(id for id in ids[at : at + BATCH] if re.fullmatch(_ID, id))
        select = f"SELECT @this AS record, @out AS start, @in AS stop FROM [{listed}]"
        for row in copy.query("sql", select).to_list() if listed else ():
            properties = dict(sorted(row["record"].items()))
            id, label = str(properties.pop("@rid")), properties.pop("@type")
            ends = (str(row["start"]), str(row["stop"])) if row["start"] else ()
            found[id] = Record(label, properties, ends)
    return found


def _plain(value: Any, records: Mapping[str, Record]) -> Any:
    if isinstance(value, list):
        return [_plain(item, records) for item in value]
    if isinstance(value, dict):
        if "@rid" not in value or "@type" not in value:
            return {key: _plain(item, records) for key, item in value.items()}
        deleted = Record(value["@type"], {}, ())
        return _element(value["@rid"], records.get(value["@rid"], deleted))
    if isinstance(value, str) and (ids := list(_ids(value))) and all(id in records for id in ids):
        elements = [_element(id, records[id]) for id in ids]
        return values.Path(_nodes=elements[::2], _rels=elements[1::2])
    return value


def _element(id: str, record: Record) -> values.Element:
    items = {"_label": record.label} | record.properties
    if not record.ends:
        return values.Node(id, items)
    return values.Edge(id, record.ends[0], record.ends[1], items)
