"""A column: its tokens, their candidate senses by probability, and the hypernyms above those."""

from itertools import groupby

from kg.base.names import key as token_key
from kg.graph.catalog import Catalog
from kg.graph.session import Session
from kg.review.columns import Column, Names, columns_of, dotted
from kg.view.scene import Action, Box, Card, Entry, Line, Scene, around, joined

SENSES = 3  # of a token


def scene(catalog: Catalog, schema: str, name: str | None = None, *, top: int = SENSES) -> Scene:
    session, columns = catalog.session, columns_of(catalog, schema)
    at = _find(schema, columns, name)
    column = columns[at]
    [row] = session.fetch("view/column", key=column.key)
    meaning = row["d"] or {}
    words = joined(meaning.get("english"), meaning.get("japanese"))
    scene = Scene(dotted(column.name), f"{words} — in {schema}" if words else f"In {schema}")
    scene.headings = {0: "column", 1: "tokens", 2: "senses", 3: "hypernyms"}
    box = scene.add(Box.of(row["c"], 0, note=words, weight=meaning.get("confidence"), go=None))
    box.facts = {"table": column.table} | box.facts | (row["d"].facts if row["d"] else {})
    scene.focus, hidden = box.id, 0
    pinned = {
        (pin.token, pin.synset)
        for pin in catalog.pins.get(schema, [])
        if (pin.table, pin.column) == column.name
    }
    for _, group in groupby(session.fetch("view/candidates", key=column.key), lambda r: r["k"].key):
        rows = list(group)
        node = rows[0]["k"]
        note = joined(node.get("english"), node.get("japanese"))
        token = scene.add(Box.of(node, 1, note=note or node.get("kind", "")))
        scene.join(Line.of(box, rows[0]["h"], token))
        senses = [row for row in rows if row["y"]]
        hidden += len(senses[top:])
        for row in senses[:top]:
            synset, chance = row["y"], row["e"]["probability"]
            sense = scene.add(Box.of(synset, 2, note=synset.get("gloss", ""), weight=chance))
            scene.join(Line.of(token, row["e"], sense, text=f"{chance:.1%}"))
            card = Card(f"{token.text} as “{sense.text}”", synset.get("gloss", ""), chance)
            where = [schema, token.text, *column.name]
            if (token_key(token.text), sense.key) in pinned:
                card.state = "accepted"
                card.actions.append(Action("Unpin", "u", ["unpin", *where]))
            else:
                card.actions.append(Action("Pin this sense", "a", ["pin", *where, synset["id"]]))
            sense.state = sense.state or card.state
            sense.cards.append(card)
            for holder in (token, box):
                holder.cards.append(Card(card.title, card.text, chance, card.state))
    _add_hypernyms(session, scene)
    scene.leave_out(hidden, "less likely sense{s}")
    scene.lists = _nearby(session, schema, columns, at)
    return scene


def _find(schema: str, columns: list[Column], name: str | None) -> int:
    """By key, as the page names it, since names may repeat; or as a user does."""
    keys, names = [column.key for column in columns], [column.name for column in columns]
    if name is None or name in keys:
        return keys.index(name) if name else 0
    return names.index(Names(schema, names).find(name))


def _add_hypernyms(session: Session, scene: Scene) -> None:
    for box in [box for box in scene.boxes.values() if box.kind == "Synset"]:
        for row in session.fetch("view/hypernyms", key=box.key):
            scene.join(Line.of(box, row["e"], scene.add(Box.of(row["h"], 3, note=""))))


def _nearby(
    session: Session, schema: str, columns: list[Column], at: int
) -> dict[str, list[Entry]]:
    shown = [columns[each] for each in around(at, len(columns))]
    rows = session.fetch("view/meanings", keys=[column.key for column in shown])
    english = {row["c"]["kg_key"]: row["english"] or "" for row in rows}
    lists: dict[str, list[Entry]] = {}
    for column in shown:
        place, current = ["column", schema, column.key], column is columns[at]
        entry = Entry(column.column, english[column.key], place, current=current)
        lists.setdefault(column.table, []).append(entry)
    return lists
