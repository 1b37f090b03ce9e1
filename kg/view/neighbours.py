"""Expanding a node: the strongest edges of each kind, and a count of the rest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg.errors import NotFoundError
from kg.graph import layout
from kg.graph.catalog import unknown
from kg.graph.session import Session
from kg.view.scene import Box, Line, Scene, counted

FIRST = 6  # edges of each kind
MORE = 25  # added each time that the count is opened
MOST = 2000  # boxes in a scene
_UNDRAWN = ("IN_SYNSET", "PREMISE", "BRIDGE")  # they repeat HAS_SENSE, MENTION and SEED
_ORDERS = {
    "position": "e.position",
    "probability": "coalesce(e.probability, 0.0) DESC",
    "score": "coalesce(e.score, 1.0) DESC",
    "count": "e.count DESC",
}


class Hop(NamedTuple):
    kind: str
    outgoing: bool
    label: str  # of the other end
    order: str

    @property
    def pattern(self) -> str:
        if self.kind == "HAS_SENSE":  # a Sense is drawn as the line from a word to a synset
            if self.outgoing:
                return "-[:HAS_SENSE]->(e:Sense)-[:IN_SYNSET]->(b:Synset)"
            return "<-[:IN_SYNSET]-(e:Sense)<-[:HAS_SENSE]-(b:Word)"
        edge = f"-[e:{self.kind}]->" if self.outgoing else f"<-[e:{self.kind}]-"
        return f"{edge}(b:`{self.label}`)"


def scene(session: Session, label: str, key: str) -> Scene:
    labels = {table.name.lower(): table.name for table in layout.tables() if not table.ends}
    if label.lower() not in labels:
        raise unknown("label", label, labels.values(), "docs/graph.md lists them.")
    label = labels[label.lower()]
    rows = session.records(f"MATCH (n:`{label}` {{kg_key: $key}}) RETURN n", {"key": key})
    if not rows:
        raise NotFoundError(f"No {label} has the kg_key {key!r}; search for it instead.")
    box = Box.of(rows[0]["n"], 0, go=None)
    return Scene(box.text, f"A {label} and its neighbours", {box.id: box}, focus=box.id)


def expand(session: Session, scene: Scene, opened: Sequence[str], first: int = FIRST) -> None:
    """`opened` holds the ids of nodes, and that of a count for each time that it was opened."""
    for box in map(scene.boxes.get, dict.fromkeys(opened)):
        if box and box.key is not None:
            for hop in _hops(box.kind):
                name = f"{hop.kind} {'to' if hop.outgoing else 'from'} {hop.label} {box.id}"
                wanted = first * (
                    hop.kind not in ("OCCURRENCE", "STATEMENT")
                ) + MORE * opened.count(name)
                _follow(
                    session, scene, box, hop, name, min(wanted, max(0, MOST - len(scene.boxes)))
                )


def _follow(session: Session, scene: Scene, box: Box, hop: Hop, name: str, top: int) -> None:
    match = f"MATCH (:`{box.kind}` {{kg_key: $key}}){hop.pattern} WHERE b.kg_key IS NOT NULL"
    [total] = session.execute(f"{match} RETURN count(*) AS n", {"key": box.key})["n"].to_pylist()
    rightwards = box.layer > 0 if box.layer else hop.outgoing  # away from the middle
    layer = box.layer + (1 if rightwards else -1)
    if total and top:
        best = f"{match} RETURN e, b ORDER BY {hop.order} LIMIT {top}"
        for row in session.records(best, {"key": box.key}):
            other = scene.add(Box.of(row["b"], layer))
            start, end = (box, other) if hop.outgoing else (other, box)
            scene.join(Line.of(start, row["e"], end))
    if total > top:
        text = counted(total - top, "more " * bool(top) + f"{hop.kind} edge{{s}}")
        more = scene.add(Box(name, "more", text, layer=layer))
        scene.join(Line(*((box.id, more.id) if hop.outgoing else (more.id, box.id)), "more"))
        scene.left_out.append(f"{text} {'from' if hop.outgoing else 'to'} {box.text}")


def _hops(label: str) -> Iterator[Hop]:
    """Later edges come first: a term's hypotheses and seeds before its mentions."""
    properties = {table.name: table.properties for table in layout.tables()}
    for table in reversed(layout.tables()):
        ends = [("Word", "Synset")] if table.name == "HAS_SENSE" else table.ends
        for start, end in ends if table.name not in _UNDRAWN else ():
            for outgoing, near, far in ((True, start, end), (False, end, start)):
                order = [_ORDERS[name] for name in _ORDERS if name in table.properties]
                order += ["e.number"] * (table.name == "HAS_SENSE")
                order += ["b.position"] * ("position" in properties[far])
                if near == label:
                    yield Hop(table.name, outgoing, far, ", ".join([*order, "b.kg_key"]))
