"""A seeded graph in kg's schema, with parallel edges, self-loops, cycles, hubs and NULLs.

It is drawn from the declared tables, so a new label or property needs no change here unless a
query looks for a certain value in it. Every label has the same keys, and a text is usually one of
the first keys, so that whatever a query joins by name does meet.
"""

import random

import pyarrow as pa

from kg.graph import layout

SEED = 0
BATCH = 2048  # the embedded engine takes this many rows at a time
HUB_EDGES = BATCH + 50
CORE = 10  # the first nodes of each label, which are densely joined
NULL_SHARE = 0.12
# kg always writes these, and joins on them. A NULL there makes the embedded engine lose other rows.
NEVER_NULL = {"BRIDGE.type", "PREMISE.rule", "Rule.type"}

# The embedded engine stores and sorts the first 12 bytes of a text apart from the rest.
KEYS = [f"a long common start {number}" for number in range(CORE + HUB_EDGES + 50)]
A, B, C = KEYS[:3]
PATTERNS = ["_ causes _", "_ [is also called] _", f"_ [{A}] _"]

NODES = dict.fromkeys(["Term", "Synset", "Sentence", "Column"], len(KEYS))
NODES |= {"Rule": 90, "Class": 4}
USUAL_NODES = 60
EDGES = {"MENTION": 120, "SEED": 100, "OCCURRENCE": 150, "MATCHES": 100, "IN_CLASS": 14}
EDGES |= {"HYPERNYM": 0, "STATEMENT": 150, "PREMISE": 120, "BRIDGE": 100}
USUAL_EDGES = 40

# The kind of edge, the hub's number, and whether the edges leave it. No term is a hub of both
# mentions and seeds, as the rules would pair each of the one with each of the other.
HUBS = [
    ("MENTION", 0, True),
    ("SEED", 1, True),
    ("SEED", 2, False),
    ("PREMISE", 0, False),
    ("BRIDGE", 1, True),
    ("OCCURRENCE", 0, False),
    ("STATEMENT", 0, True),
    ("HYPOTHESIS", 0, True),
    ("HYPERNYM", 0, False),
    ("HAS_SENTENCE", 0, True),
    ("HAS_COLUMN", 0, True),
]
# Paths of any length follow these, so they are few: a diamond with a doubled side, a cycle, a
# self-loop, and the top, 6.
HYPERNYMS = [(0, 1), (0, 1), (0, 2), (1, 3), (2, 3), (3, 4), (4, 3), (4, 5), (5, 5), (5, 6), (7, 0)]

BY_TYPE = {
    "STRING": (pa.string(), [A, A, A, B, B, C, "", "Éclair 売上"]),
    "INT64": (pa.int64(), [0, 1, 2, 3]),
    "DOUBLE": (pa.float64(), [0.0, 0.1, 0.25, 1 / 3, 0.7, 1.0]),
    "BOOLEAN": (pa.bool_(), [True, False]),
    "BLOB": (pa.binary(), [b"", b"\x00\xff"]),
}
# By the property's name, alone or after its table's.
VALUES = {
    "origin": [A, A, B],
    "relation": [A, A, B],
    "pattern": PATTERNS,
    "surface": [*PATTERNS, "_ led to _"],
    "form": ["path", "path", "surface", "general", None],
    "excluded": [None] * 6 + ["rejected", "stop word"],
    "polarity": ["asserted", "hedged", "denied"],
    "analysis": ["[[], []]", '[[], [["HIV", 1]]]'],
    "pos": ["n", "v", "a"],
    "x_slot": [1, 2],
    "x_class": [0, 0, 1, 2],
    "y_class": [0, 0, 1, 2],
    "first_meaning": [None, 1, 2],
    "second_meaning": [None, 1, 2],
    "meaning": [None, 1, 2],
    "frequency": [None, 1, 2, 30],
    "rank": range(1, 40),
    "position": range(40),
    "confident": [True, False, False, False],
    "Convention.meaning": ["", A],
    "GivenConvention.meaning": ["", A],
    "Class.number": [1, 2],
    "Class.synset": [None, A],
    "Rejection.kind": ["term", "pair", "pair", "rule", "merge"],
    "Rejection.x": KEYS[1:5],
    "Rejection.y": KEYS[:CORE],
    "Rule.type": [1, 2],
    "PREMISE.type": [1, 2],
    "PREMISE.rule": KEYS[:CORE],
    "BRIDGE.type": [1, 2],
    "SEED.origin": [A, B, "(text)"],
    "Token.kind": ["word", "abbreviation", "unknown", "prefix"],
}


def store(session):
    """The same graph at every call."""
    tables = [table for table in layout.tables() if table.name != "Meta"]
    for table in tables:
        if not table.ends:
            keys = KEYS[: NODES.get(table.name, USUAL_NODES)]
            session.add_nodes(
                table.name, pa.table(_properties(table, len(keys)) | {"kg_key": keys})
            )
    for table in tables:
        for start, end in table.ends:
            session.add_edges(start, table.name, end, _edges(table, start, end))


def _edges(table, start, end):
    pairs = _pairs(table.name, start, end)
    starts, ends = ([KEYS[number] for number in side] for side in zip(*pairs, strict=True))
    properties = _properties(table, len(pairs))
    if "first" in properties:  # the rules rely on it, so only an excluded edge lacks it
        excluded = properties["excluded"].to_pylist()
        properties["first"] = [
            None if why == "stop word" else key for key, why in zip(starts, excluded, strict=True)
        ]
    return pa.table({"kg_start": starts, "kg_end": ends} | properties)


def _pairs(kind, start, end):
    chance = random.Random(f"{SEED} {start} {kind} {end}")
    starts, ends = (range(min(CORE, NODES.get(label, CORE))) for label in (start, end))
    count = EDGES.get(kind, USUAL_EDGES)
    pairs = [(chance.choice(starts), chance.choice(ends)) for _ in range(count)]
    if kind == "HYPERNYM":
        pairs += HYPERNYMS
    elif start == end:
        pairs += [(0, 1)] * 6 + [(1, 0), (1, 2), (2, 0)] * 2 + [(0, 0), (1, 1)] * 4
    else:
        pairs += [(0, 0), (0, 0), (0, 1), (1, 0)]
    for hub_kind, hub, outgoing in HUBS:
        if hub_kind == kind:
            leaves = range(CORE, CORE + HUB_EDGES - 20)  # the last nodes stay alone
            leaves = [*leaves, *leaves[:20]]
            pairs += [(hub, leaf) if outgoing else (leaf, hub) for leaf in leaves]
    chance.shuffle(pairs)
    return pairs


def _properties(table, count):
    columns = {}
    for name, kind in table.properties.items():
        chance = random.Random(f"{SEED} {table.name}.{name}")
        arrow_type, usual = BY_TYPE[kind]
        values = VALUES.get(f"{table.name}.{name}", VALUES.get(name, usual))
        nulls = 0 if f"{table.name}.{name}" in NEVER_NULL else NULL_SHARE
        drawn = [None if chance.random() < nulls else chance.choice(values) for _ in range(count)]
        columns[name] = pa.array(drawn, arrow_type)
    return columns
