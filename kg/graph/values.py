"""What a user's query returns: rows, nodes, edges and paths, alike on both engines."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from kg.errors import QueryError

if TYPE_CHECKING:
    import networkx
    import pyarrow as pa

_CAPTIONS = ("name", "text", "lemma", "english", "pattern", "relation", "term", "token", "kg_key")
_INTERNAL = {"_label", "kg_key", "analysis", "first", "fingerprint", "location", "value"}


class Element(dict[str, Any]):
    """Its `_label` and its properties. `id` is the engine's, and holds within one answer."""

    def __init__(self, id: str, items: dict[str, Any]) -> None:
        super().__init__(items)
        self.id = id

    @property
    def label(self) -> str:
        return str(self["_label"])

    @property
    def caption(self) -> str:
        return next((str(self[name]) for name in _CAPTIONS if self.get(name)), "")

    @property
    def facts(self) -> dict[str, Any]:
        """The properties that say something to a reader."""
        return {k: v for k, v in self.items() if k not in _INTERNAL and v != ""}


class Node(Element):
    @property
    def key(self) -> str:
        """For kg's own nodes, the same in every answer and on both engines."""
        return f"{self.label}:{self['kg_key']}" if "kg_key" in self else self.id


class Edge(Element):
    def __init__(self, id: str, start: str, end: str, items: dict[str, Any]) -> None:
        super().__init__(id, items)
        self.start, self.end = start, end


class Path(dict[str, list[Any]]):
    """Its `_nodes` and its `_rels`."""


class Rows(list[dict[str, Any]]):
    """A dict for each row. `fields` names the columns, and `total` counts rows left out too."""

    def __init__(
        self, fields: Sequence[str], rows: Iterable[Sequence[Any]], total: int | None = None
    ) -> None:
        super().__init__(dict(zip(fields, row, strict=True)) for row in rows)
        self.fields = tuple(fields)
        self.total = len(self) if total is None else total

    def tuples(self, top: int | None = None) -> list[tuple[Any, ...]]:
        return [tuple(row[field] for field in self.fields) for row in self[:top]]

    @property
    def arrow(self) -> pa.Table:
        """Nodes, edges and paths become structs."""
        import pyarrow as pa

        try:
            return pa.table({field: [row[field] for row in self] for field in self.fields})
        except (pa.ArrowException, OverflowError) as error:
            raise QueryError(f"The rows fit no Arrow table ({error}); return one type.") from error

    def subgraph(self) -> tuple[list[Node], list[tuple[Node, Edge, Node]]]:
        """The nodes anywhere in the rows, and the edges with their ends, each once."""
        found = list(_elements(self))
        nodes = {each.id: each for each in found if isinstance(each, Node)}
        edges = {each.id: each for each in found if isinstance(each, Edge)}.values()
        if any(edge.start not in nodes or edge.end not in nodes for edge in edges):
            raise QueryError("An edge came without its ends; return them too, or the whole path.")
        return list(nodes.values()), [(nodes[e.start], e, nodes[e.end]) for e in edges]

    def networkx(self) -> networkx.MultiDiGraph:
        """Nodes are named LABEL:KEY, and have their properties and `_label`, as edges do."""
        import networkx

        nodes, edges = self.subgraph()
        if self and not nodes:
            raise QueryError("The rows hold no node; return nodes and edges, or paths.")
        graph = networkx.MultiDiGraph()
        graph.add_nodes_from((node.key, dict(node)) for node in nodes)
        graph.add_edges_from((start.key, end.key, dict(edge)) for start, edge, end in edges)
        return graph


def readable(value: Any) -> str:
    """A value much as Cypher writes it. In a path, each part shows only its caption."""
    if isinstance(value, Node):
        return f"(:{value.label}{_properties(value)})"
    if isinstance(value, Edge):
        return f"[:{value.label}{_properties(value)}]"
    if isinstance(value, Path):
        return _path(value["_nodes"], value["_rels"])
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {readable(item)}' for key, item in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(readable, value))}]"
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, bool | None):
        return {True: "true", False: "false", None: "null"}[value]
    return repr(value) if isinstance(value, str) else str(value)


def _properties(element: Element) -> str:
    return f" {readable(element.facts)}" if element.facts else ""


def _path(nodes: list[Node], edges: list[Edge]) -> str:
    if len(nodes) != len(edges) + 1:  # the embedded engine's value for -[e*]-
        return readable(edges)
    stops = [f"({_brief(node)})" for node in nodes]
    steps = [
        f"-[{_brief(edge)}]->" if edge.start == node.id else f"<-[{_brief(edge)}]-"
        for node, edge in zip(nodes, edges, strict=False)
    ]
    return "".join(stop + step for stop, step in zip(stops, [*steps, ""], strict=True))


def _brief(element: Element) -> str:
    return f":{element.label} {element.caption!r}" if element.caption else f":{element.label}"


def _elements(value: Any) -> Iterator[Element]:
    if isinstance(value, Element):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _elements(item)
