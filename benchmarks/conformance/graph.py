"""A small graph in kg's schema, with the shapes and values that engines get wrong."""

from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import pyarrow as pa

from kg.graph import database, layout

Ends = tuple[str, str, str]  # the start's label, the edge's type, the end's label
Row = dict[str, Any]

TYPES = {"STRING": pa.string(), "INT64": pa.int64(), "DOUBLE": pa.float64(), "BOOLEAN": pa.bool_()}
NULL_SHARE = 0.15
ISOLATED_TERMS = 5

TERMS = [
    *("virus", "cell", "smoking", "heart attack", "fever"),
    *("cough", "stress", "insomnia", "obesity", "diabetes"),
    *("asthma", "pollen", "vaccine", "infection", "bacteria"),
    *("antibiotic", "pain", "aspirin", "ulcer", "alcohol"),
    *("liver damage", "anemia", "iron", "fatigue", "caffeine"),
    *("headache", "salt", "high blood pressure", "stroke", "exercise"),
    *("sugar", "tooth decay", "Vitamin D", "vitamin C", "HIV"),
    *("COVID-19", "Crohn's disease", "type 2 diabetes", "42", "3.5"),
    *(" padded ", "café", "Ménière", "naïve cell", "Sjögren"),
    *("Straße", "Éclair", "喫煙", "肺がん", "ウイルス"),
    *("感染症", "発熱", "高血圧", "ストレス", "𠮟責"),
    *("orphan", "Zinc", "孤立", "a_b%c", "x"),
]
LEMMAS = ["cell", "virus", "bank", "order", "date", "name", "price", "café", "注文", "顧客"]
COLUMNS = ["id", "name", "birth_date", "ORDER_NO", "unitPrice", "顧客名", "prénom", "customer_id"]
SENTENCES = [
    "Smoking causes heart attack.",
    "A virus enters the cell, and fever follows.",
    "Stress may lead to insomnia",
    "喫煙は肺がんを引き起こす。",
    "Le café empêche de dormir.",
    'She said "no".\nThen she left.',
    "",
]
WORDS = {
    "relation": ["causation", "causation", "prevention", "material"],
    "polarity": ["positive", "negative"],
    "pattern": ["X causes Y", "X leads to Y", "X prevents Y", "XはYを引き起こす"],
    "origin": ["notes", "medquad", "論文"],
    "language": ["en", "en", "ja", "fr"],
    "pos": ["n", "n", "v", "a"],
    "type": ["INTEGER", "VARCHAR(20)", "DATE", "text"],
    "spellings": ["flu,Flu", "a,b,c", "", "ウィルス,ウイルス"],
    "lemma": LEMMAS,
    "gloss": SENTENCES,
    "text": SENTENCES,
    "description": SENTENCES,
    "title": ["On Fever", "Études", "健康"],
    "name": COLUMNS,
}
# The properties that are filled. A name has the same type wherever it occurs. Class is left out,
# as kg removes its classes after any write by a user.
PROPERTIES = {
    "Term": ["name", "frequency", "weight", "spellings", "automatic", "probability"],
    "Word": ["lemma", "language"],
    "Sense": ["number", "count", "origin"],
    "Synset": ["pos", "lemma", "gloss"],
    "Table": ["name", "description", "position", "bare"],
    "Column": ["name", "type", "description", "primary_key", "position"],
    "Document": ["name", "title", "origin"],
    "Sentence": ["text", "language"],
    "SEED": ["relation", "score", "polarity", "sentences", "origin"],
    "MENTION": ["pattern", "count", "score", "origin"],
    "HYPOTHESIS": ["relation", "score", "rank"],
    "HAS_SENSE": [],
    "IN_SYNSET": [],
    "HYPERNYM": ["instance"],
    "HAS_COLUMN": [],
    "MATCHES": ["score", "rank", "confident"],
    "HAS_SENTENCE": ["position", "page"],
}
SIZES = {
    "Term": len(TERMS),
    "Word": 10,
    "Sense": 20,
    "Synset": 16,
    "Table": 4,
    "Column": 16,
    "Document": 4,
    "Sentence": 12,
}


class Data(NamedTuple):
    """An edge table's first two columns, `from` and `to`, hold the kg_key of its ends."""

    nodes: dict[str, pa.Table]
    edges: dict[Ends, pa.Table]


def data(seed: int = 0) -> Data:
    random = Random(seed)
    keys = {label: [f"{label.lower()}{n:02}" for n in range(SIZES[label])] for label in SIZES}
    nodes = {}
    for label in SIZES:
        rows = [{"kg_key": key} | _properties(random, label) for key in keys[label]]
        if label == "Term":
            rows = [row | {"name": name} for row, name in zip(rows, TERMS, strict=True)]
        nodes[label] = _table(label, ["kg_key"], rows)
    # kg adds this node to every database, and a query for all nodes finds it.
    nodes["Meta"] = pa.table({"kg_key": ["kg"], "format": [database.FORMAT]})
    edges = {}
    for (start, kind, end), pairs in _pairs(random, keys).items():
        rows = [{"from": a, "to": b} | _properties(random, kind) for a, b in pairs]
        edges[start, kind, end] = _table(kind, ["from", "to"], rows)
    return Data(nodes, edges)


def store(graph: Data, address: str | Path) -> None:
    """Write it to a file or to a server."""
    with database.at(address).writing() as session:
        for label, rows in graph.nodes.items():
            if label != "Meta":
                session.add_nodes(label, rows)
        for (start, kind, end), rows in graph.edges.items():
            session.add_edges(start, kind, end, rows)


def declared(name: str) -> dict[str, str]:
    """The type of each filled property of a label, or of a type of edge."""
    [table] = (table for table in layout.tables() if table.name == name)
    return {field: table.properties[field] for field in PROPERTIES[name]}


def _pairs(random: Random, keys: dict[str, list[str]]) -> dict[Ends, list[tuple[str, str]]]:
    def owned(owner: str, part: str) -> list[tuple[str, str]]:
        return [(random.choice(keys[owner][:-1]), key) for key in keys[part]]

    terms, synsets = keys["Term"][:-ISOLATED_TERMS], keys["Synset"]
    # Hypernyms form no cycle, so a path of any length may follow them.
    hypernyms = [(key, random.choice(synsets[:n])) for n, key in enumerate(synsets) if n]
    return {
        ("Term", "SEED", "Term"): _tangle(random, terms, plain=70, spokes=16),
        ("Term", "MENTION", "Term"): _tangle(random, terms, plain=45, spokes=6),
        ("Term", "HYPOTHESIS", "Term"): _tangle(random, terms[:30], plain=15, spokes=2),
        ("Word", "HAS_SENSE", "Sense"): owned("Word", "Sense"),
        ("Sense", "IN_SYNSET", "Synset"): [(b, a) for a, b in owned("Synset", "Sense")],
        ("Synset", "HYPERNYM", "Synset"): [*hypernyms, (synsets[-1], synsets[1]), hypernyms[4]],
        ("Table", "HAS_COLUMN", "Column"): owned("Table", "Column"),
        ("Column", "MATCHES", "Column"): _tangle(random, keys["Column"][:-2], plain=4, spokes=0),
        ("Document", "HAS_SENTENCE", "Sentence"): owned("Document", "Sentence"),
    }


def _tangle(random: Random, keys: list[str], *, plain: int, spokes: int) -> list[tuple[str, str]]:
    """Random edges, a hub at the first key, triangles, cycles, loops and parallel edges."""
    hub = keys[0]
    pairs = [(random.choice(keys), random.choice(keys)) for _ in range(plain)]
    for other in random.sample(keys[1:], spokes):
        pairs.append(random.choice([(hub, other), (hub, other), (other, hub)]))
    for _ in range(1 + plain // 25):
        a, b, c, d = random.sample(keys[:12], 4)
        pairs += [(a, b), (b, c), (a, c), (c, d), (d, b), (b, a)]
    pairs += [(hub, hub), (keys[3], keys[3])]
    return pairs + random.sample(pairs, len(pairs) // 10)


def _properties(random: Random, name: str) -> Row:
    row: Row = {}
    for field, kind in declared(name).items():
        if random.random() < NULL_SHARE:
            row[field] = None
        elif kind == "STRING":
            row[field] = random.choice(WORDS[field])
        elif kind == "INT64":
            row[field] = random.randint(0, 40 if field == "frequency" else 6)
        elif kind == "DOUBLE":  # sums of sixteenths are exact, in whatever order they are added
            row[field] = random.randint(1, 16) / 16
        else:
            row[field] = random.random() < 0.5
    return row


def _table(name: str, keys: list[str], rows: list[Row]) -> pa.Table:
    fields = [(key, pa.string()) for key in keys]
    fields += [(field, TYPES[kind]) for field, kind in declared(name).items()]
    return pa.Table.from_pylist(rows, schema=pa.schema(fields))
