"""Writing what a statement changed in the copy back to the stored tables."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa

from kg.errors import QueryError
from kg.graph.embedded_session import EmbeddedSession
from kg.graph.layout import HIDDEN_KEY, Table, quoted
from kg.graph.user_cypher import stored
from kg.graph.user_cypher.arcade import Change, Record, as_cypher
from kg.graph.user_cypher.stored import ENDS, ROW, Ends

_TYPES = {
    pa.string(): "STRING",
    pa.int64(): "INT64",
    pa.float64(): "DOUBLE",
    pa.bool_(): "BOOL",
    pa.date32(): "DATE",
    pa.timestamp("us"): "TIMESTAMP",
}


class Writer:
    def __init__(self, session: EmbeddedSession, ids: Mapping[str, Mapping[Any, str]]) -> None:
        """`ids` are those of the copy's nodes, by label and key."""
        self._session = session
        self._tables = {table.name: table for table in session.tables()}
        self._nodes = {id: (label, key) for label in ids for key, id in ids[label].items()}

    def write(self, changes: list[Change], *, detach: bool) -> None:
        nodes: dict[str, list[Change]] = defaultdict(list)
        edges: dict[str, list[Change]] = defaultdict(list)
        for change in changes:
            record = change.after or change.before
            assert record
            if "~" in record.label:  # as ArcadeDB joins labels
                raise QueryError("A node in a file has one label; set a property instead.")
            (edges if record.ends else nodes)[record.label].append(change)
        for kind, some in edges.items():
            self._remove_edges(kind, [change.before for change in some if change.before])
        for label, some in nodes.items():
            self._remove_nodes(label, [change.id for change in some if not change.after], detach)
        for label, some in nodes.items():
            if kept := [change.after for change in some if change.after]:
                table = self._declared(label, kept, [])
                self._update_nodes(table, [c for c in some if c.before and c.after])
                self._add_nodes(table, {c.id: c.after for c in some if c.after and not c.before})
        for kind, some in edges.items():
            self._add_edges(kind, [change.after for change in some if change.after])

    def _remove_edges(self, kind: str, records: list[Record]) -> None:
        """An edge has no key, so its ends and properties find it. A changed one is added anew."""
        for ends, some in self._by_ends(records).items():
            table, starts = self._tables[kind], {self._keys(record)[0] for record in some}
            rows = stored.edges_at(self._session, self._tables, table, ends, 0, starts)
            places = defaultdict(list)
            for row in rows.to_pylist(maps_as_pydicts="lossy"):
                place, keys = row.pop(ROW), [row.pop(end) for end in ENDS]
                places[_identity(keys, as_cypher(row))].append(place)
            doomed = [places[_identity(self._keys(r), r.properties)].pop() for r in some]
            self._session.execute(
                f"UNWIND $places AS place MATCH {stored.edge_pattern(table, ends)} "
                "WHERE offset(id(n)) = place DELETE n",
                {"places": doomed},
            )

    def _remove_nodes(self, label: str, ids: list[str], detach: bool) -> None:
        if not ids:
            return
        match = f"MATCH (n:{quoted(label)}) WHERE n.{quoted(self._tables[label].key)} = key"
        try:
            self._session.execute(
                f"UNWIND $keys AS key {match} {'DETACH DELETE' if detach else 'DELETE'} n",
                {"keys": [self._nodes[id][1] for id in ids]},
            )
        except QueryError as error:
            if "connected edges" not in str(error):
                raise
            raise QueryError(f"A {label} still has edges; use DETACH DELETE.") from error

    def _update_nodes(self, table: Table, changes: list[Change]) -> None:
        for name in table.properties:
            new = {
                self._nodes[id][1]: after.properties.get(name)
                for id, before, after in changes
                if before and after
                if repr(before.properties.get(name)) != repr(after.properties.get(name))
            }
            if new and name == table.key:
                raise QueryError(f"A {table.name}'s {name} cannot change; create a new node.")
            if new:
                values = self._typed(table, name, list(new.values()))
                self._session.set_property(
                    table, name, pa.table({"key": list(new), "value": values})
                )

    def _add_nodes(self, table: Table, records: Mapping[str, Record]) -> None:
        key_type = table.properties[table.key]
        rows = []
        for id, record in records.items():
            row = dict(record.properties)
            if table.key == HIDDEN_KEY:
                row[table.key] = uuid.uuid4().hex
            if key_type == "SERIAL":
                self._nodes[id] = table.name, self._add_numbered_node(table, row)
            elif table.key in row:
                self._nodes[id] = table.name, row[table.key]
                rows.append(row)
            else:
                raise QueryError(
                    f"A {table.name} needs a {table.key} of its own, "
                    f"as in (:{table.name} {{{table.key}: …}})."
                )
        for some in self._arrow(table, rows):
            self._session.add_nodes(table.name, some)

    def _add_numbered_node(self, table: Table, row: dict[str, Any]) -> Any:
        entries = ", ".join(f"{quoted(name)}: $value{at}" for at, name in enumerate(row))
        created = self._session.execute(
            f"CREATE (n:{quoted(table.name)} {{{entries}}}) RETURN n.{quoted(table.key)}",
            {f"value{at}": value for at, value in enumerate(row.values())},
        )
        return created[0][0].as_py()

    def _add_edges(self, kind: str, records: list[Record]) -> None:
        for ends, some in self._by_ends(records).items():
            table = self._declared(kind, some, [(ends[0], ends[1])])
            rows = [dict(zip(ENDS, self._keys(r), strict=True)) | r.properties for r in some]
            for part in self._arrow(table, rows):
                self._session.add_edges(ends[0], kind, ends[1], part)

    def _declared(self, name: str, records: list[Record], ends: list[tuple[str, str]]) -> Table:
        """The table, with a column for each of the records' properties."""
        new = Table(name, {} if ends else {HIDDEN_KEY: "STRING"}, ends, HIDDEN_KEY)
        table = self._tables.get(name, new)
        fields = dict.fromkeys(field for record in records for field in record.properties)
        added = {
            field: _type_for(name, field, [record.properties.get(field) for record in records])
            for field in fields
            if field not in table.properties
        }
        if added or table is new or not set(ends) <= set(table.ends):
            table = table._replace(
                properties=table.properties | added, ends=[*{*table.ends, *ends}]
            )
            self._session.declare([table])
            self._tables[name] = table
        return table

    def _arrow(self, table: Table, rows: list[dict[str, Any]]) -> Iterable[pa.Table]:
        """One table for each set of properties, so that the others get their defaults."""
        alike = defaultdict(list)
        for row in rows:
            alike[tuple(row)].append(row)
        for names, some in alike.items():
            yield pa.table({n: self._typed(table, n, [row[n] for row in some]) for n in names})

    def _typed(self, table: Table, name: str, values: list[Any]) -> pa.Array:
        """Refuses values that the column would change, such as a number in a column of texts."""
        column = _column(table.name, name, values)
        wanted = table.properties.get(name, "")
        inner = column.type.value_type if pa.types.is_list(column.type) else column.type
        if pa.types.is_nested(inner):  # Neo4j has no such property, and Ladybug may lose it
            raise QueryError(
                f"Cypher cannot store a map or a list of lists in {table.name}.{name}; "
                "load the table's rows with COPY."
            )
        if arrow := next((arrow for arrow in _TYPES if _TYPES[arrow] == wanted), None):
            if column.type in (arrow, pa.null()) or (column.type, wanted) == (pa.int64(), "DOUBLE"):
                return column.cast(arrow)
            value = next(value for value in values if value is not None)
            raise QueryError(
                f"{table.name}.{name} holds {wanted} values, and {value!r} is none; "
                "convert it, or set another property."
            )
        return column

    def _by_ends(self, records: list[Record]) -> dict[Ends, list[Record]]:
        found = defaultdict(list)
        for record in records:
            found[tuple(self._nodes[id][0] for id in record.ends)].append(record)
        return found

    def _keys(self, edge: Record) -> list[Any]:
        return [self._nodes[id][1] for id in edge.ends]


def _identity(keys: list[Any], properties: Mapping[str, Any]) -> str:
    return repr((keys, sorted((k, v) for k, v in properties.items() if v is not None)))


def _column(table: str, name: str, values: list[Any]) -> pa.Array:
    try:
        return pa.array(values)
    except pa.ArrowException:
        raise QueryError(f"{table}.{name} can hold only one type of value; convert them.") from None


def _type_for(table: str, name: str, values: list[Any]) -> str:
    arrow, suffix = _column(table, name, values).type, ""
    if pa.types.is_list(arrow):
        arrow, suffix = arrow.value_type, "[]"
    if arrow not in (*_TYPES, pa.null()):
        raise QueryError(
            f"{table}.{name} can hold a text, number, boolean or date, or a list of one."
        )
    return _TYPES.get(arrow, "STRING") + suffix
