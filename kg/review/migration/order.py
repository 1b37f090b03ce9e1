"""Parents first; and a statement waits while one that it needs is held back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import networkx

from kg.review.migration.moves import Follow, Lookup, Move, Written
from kg.review.migration.schema import Schema
from kg.schemas.tables import Table


class Step(NamedTuple):
    """The moves into one table, or into several that refer to each other."""

    moves: list[Move]
    is_cycle: bool  # a row may refer to one that comes later in the step


class Need(NamedTuple):
    table: Table
    why: str  # declared, found, follow or lookup
    parent: Move | None = None  # if it is just this move into the table


def steps(moves: Sequence[Move], target: Schema) -> list[Step]:
    into = defaultdict(list)
    # New keys are counted from the highest that is there, so the other rows go in first.
    for move in sorted(moves, key=lambda move: (bool(move.number), not move.is_selective)):
        into[move.target.key].append(move)
    needs = {move: [n for n in _needs(move, target) if n.table.key in into] for move in moves}
    graph = networkx.DiGraph()
    graph.add_nodes_from(into)
    edges = [(need, move.target.key) for move in moves for need in needs[move]]
    for need, child in sorted(edges, key=lambda edge: edge[0].why == "found"):
        if need.why != "found" or not networkx.has_path(graph, child, need.table.key):
            graph.add_edge(need.table.key, child)
    groups, places = networkx.condensation(graph), {key: n for n, key in enumerate(target.tables)}
    tables = {
        group: sorted(groups.nodes[group]["members"], key=places.__getitem__) for group in groups
    }
    result = []
    for group in networkx.lexicographical_topological_sort(groups, lambda g: places[tables[g][0]]):
        own = [move for table in tables[group] for move in into[table]]
        inner = [(m, need) for m in own for need in needs[m] if need.table.key in tables[group]]
        for move, need in inner:
            if need.why == "lookup":
                move.obstacles.append(f"It looks up rows of {need.table.name} before they arrive.")
        result.append(Step(own, any(need.why == "declared" for _, need in inner)))
    hold_children(moves, target)
    return result


def hold_children(moves: Sequence[Move], target: Schema) -> None:
    held = [move for move in moves if move.is_held]
    needs = {move: [n for n in _needs(move, target) if n.why != "found"] for move in moves}
    for parent in held:  # which grows
        for move, own in needs.items():
            waits = any(n.table is parent.target and n.parent in (None, parent) for n in own)
            if waits and not move.is_held:
                move.obstacles.append(f"It waits for {parent.title}.")
                held.append(move)


def _needs(move: Move, target: Schema) -> Iterator[Need]:
    for column, feed in move.fed():
        if isinstance(feed, Written) and feed.fill.kind == "null":
            continue
        parent = feed.parent if isinstance(feed, Follow) else None
        if parent:
            yield Need(parent.target, "lookup" if parent.is_found_again else "follow", parent)
        elif isinstance(feed, Lookup):
            yield Need(target.table_of(feed.key), "lookup")
        for key in target.foreign_keys(column):
            yield Need(target.table_of(key.referenced[0]), key.basis, parent)
