"""The part of the graph that a statement can reach. It may be too large, but never too small."""

from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from kg.graph.layout import Table
from kg.graph.session import Session
from kg.graph.user_cypher import stored
from kg.graph.user_cypher.patterns import Chain, EdgePattern, NodePattern
from kg.graph.user_cypher.stored import Ends, Rows
from kg.graph.user_cypher.tokens import Statement

NEARBY_ROWS = 20_000  # up to this many are copied for one statement, and then thrown away
Keys = dict[str, set[Any]]  # some nodes, by their label


class _TooMany(Exception):
    pass


def whole_tables(statement: Statement, chains: list[Chain], tables: Sequence[Table]) -> list[Table]:
    """Those of nodes come first."""
    names = {name for chain in chains for name in _names(chain, tables)}
    if len(statement.deletions()) == 2:
        # The engine must see a node's edges, to refuse the plain DELETE of a node that has some.
        names |= {t.name for t in tables if any(names.intersection(ends) for ends in t.ends)}
    names |= {label for t in tables if t.name in names for ends in t.ends for label in ends}
    return sorted((t for t in tables if t.name in names), key=lambda t: (bool(t.ends), t.name))


def nearby_rows(
    session: Session, statement: Statement, chains: list[Chain], tables: Sequence[Table]
) -> list[Rows] | None:
    """If every chain starts from nodes that the statement names: the few rows around those."""
    starts = _starts(statement, chains)
    if starts is None:
        return None
    walk = _Walk(session, tables)
    bound: dict[str, Keys] = {}
    try:
        for chain, start in zip(chains, starts, strict=True):
            node = chain.nodes[start]
            found = walk.along(
                chain, start, walk.named(node) if node.texts else bound[node.variable]
            )
            if chain.binds:
                bound |= {
                    node.variable: keys for node, keys in zip(chain.nodes, found, strict=True)
                }
    except _TooMany:
        return None
    return walk.rows()


def _names(chain: Chain, tables: Sequence[Table]) -> Iterator[str]:
    for node in chain.nodes:
        yield from node.labels
    for left, edge, right in zip(chain.nodes, chain.edges, chain.nodes[1:], strict=False):
        yield from (table.name for table in tables if _may_join(left, edge, right, table))
    is_tied = any(not edge.may_be_empty for edge in chain.edges)
    if not is_tied and not any(node.labels for node in chain.nodes):
        yield from (table.name for table in tables if not table.ends)


def _may_join(left: NodePattern, edge: EdgePattern, right: NodePattern, table: Table) -> bool:
    if edge.types and table.name not in edge.types:
        return False
    return any(
        edge.most_steps > 1 or (_may_have(left, a) and _may_have(right, b))
        for ends in table.ends
        for a, b in (ends, ends[::-1])
    )


def _may_have(node: NodePattern, label: str) -> bool:
    return not node.labels or label in node.labels


def _starts(statement: Statement, chains: list[Chain]) -> list[int] | None:
    """In each chain, the node that a text names or an earlier chain has bound."""

    def first(*words: str) -> int:
        return min((at for word in words for at in statement.places(word)), default=10**9)

    if len(statement.deletions()) == 2:
        return None
    is_changing = first("SET", "CREATE", "MERGE") < 10**9
    changed_from = first("SET", "CREATE", "MERGE", "CALL", "FOREACH") if is_changing else 10**9
    scope_end = first("WITH", "UNION", "CALL")
    redefined = statement.defined_names()
    starts, bound = [], set[str]()
    for chain in chains:
        if chain.edges and chain.place > changed_from:  # it may walk on from what was changed
            return None
        visible = bound - redefined if chain.place < scope_end else set()
        known = [at for at, n in enumerate(chain.nodes) if n.texts or n.variable in visible]
        if not known:
            return None
        starts.append(known[0])
        if chain.binds:
            bound |= {node.variable for node in chain.nodes if node.variable}
    return starts


class _Walk:
    def __init__(self, session: Session, tables: Sequence[Table]) -> None:
        self._session, self._tables = session, {table.name: table for table in tables}
        self._nodes: Keys = {}
        self._edges: dict[tuple[str, Ends], list[pa.Table]] = {}
        self._room = NEARBY_ROWS

    def named(self, node: NodePattern) -> Keys:
        found = {}
        for table in self._tables.values():
            types = {table.properties.get(name) for name in node.texts}
            if not table.ends and _may_have(node, table.name) and None not in types:
                if types != {"STRING"}:
                    raise _TooMany
                rows = stored.keys_having(self._session, table, node.texts, self._room + 1)
                found[table.name] = set(self._counted(rows)["key"].to_pylist())
        _add(self._nodes, found)
        return found

    def along(self, chain: Chain, start: int, keys: Keys) -> list[Keys]:
        """The nodes that may stand at each place of the chain."""
        found = {start: keys}
        for at in range(start, len(chain.edges)):
            found[at + 1] = self._across(found[at], chain.edges[at], ">")
        for at in reversed(range(start)):
            found[at] = self._across(found[at + 1], chain.edges[at], "<")
        return [found[at] for at in range(len(chain.nodes))]

    def rows(self) -> list[Rows]:
        nodes = [
            stored.nodes(self._session, self._tables[label], list(keys))
            for label, keys in self._nodes.items()
            if keys
        ]
        edges = [
            Rows(self._tables[name], ends, stored.distinct(pa.concat_tables(found)))
            for (name, ends), found in self._edges.items()
        ]
        return nodes + edges

    def _across(self, keys: Keys, edge: EdgePattern, heading: str) -> Keys:
        reached: Keys = {}
        if edge.may_be_empty:
            _add(reached, keys)
        steps = 0
        while any(keys.values()) and steps < edge.most_steps:
            found = self._step(keys, edge, heading)
            keys = {label: found[label] - reached.get(label, set()) for label in found}
            _add(reached, keys)
            steps += 1
        _add(self._nodes, reached)
        return reached

    def _step(self, keys: Keys, edge: EdgePattern, heading: str) -> Keys:
        found: Keys = {}
        for table in self._tables.values():
            for ends in table.ends if not edge.types or table.name in edge.types else ():
                for arrow in edge.arrows:
                    near, far = (0, 1) if arrow == heading else (1, 0)
                    if known := keys.get(ends[near]):
                        rows = stored.edges_at(
                            self._session, self._tables, table, ends, near, known, self._room + 1
                        )
                        self._edges.setdefault((table.name, ends), []).append(self._counted(rows))
                        _add(found, {ends[far]: set(rows[stored.ENDS[far]].to_pylist())})
        return found

    def _counted(self, rows: pa.Table) -> pa.Table:
        self._room -= len(rows)
        if self._room < 0:
            raise _TooMany
        return rows


def _add(keys: Keys, more: Keys) -> None:
    for label, found in more.items():
        keys.setdefault(label, set()).update(found)
