"""The embedded engine's own answers. Run these before changing its version."""

import random
from itertools import product

import pytest

FILTERS = ["", *(f"{node}.name IS NOT NULL AND" for node in "xyz")]


@pytest.mark.parametrize(("node_filter", "arrow"), [*product(FILTERS, ("->", "-"))])
def test_a_filter_between_two_hops(graph, write, node_filter, arrow):
    """Ladybug 0.21 and 0.22 apply it to the first row of each batch only."""
    chance = random.Random(0)
    mentions = {(*chance.sample(range(30), 2), chance.choice("pq")) for _ in range(120)}
    seeds = {tuple(chance.sample(range(30), 2)) for _ in range(40)}
    graph.load_mentions(write("m.csv", "x,y,pattern", *(f"{a},{b},{p}" for a, b, p in mentions)))
    graph.load_seeds(write("s.csv", "x,y", *(f"{a},{b}" for a, b in seeds)), "r")
    cypher = (
        f"MATCH (x:Term)-[m:MENTION]{arrow}(y:Term)-[:SEED {{relation: 'r'}}]->(z:Term) "
        f"WHERE {node_filter} m.pattern = 'p' RETURN x.name, z.name"
    )
    with graph._database.reading() as session:
        rows = session.records(cypher, {}, None)
    hops = [(a, b) for a, b, pattern in mentions if pattern == "p"]
    hops += [hop[::-1] for hop in hops] * (arrow == "-")
    expected = [(str(x), str(z)) for (x, y), (start, z) in product(hops, seeds) if y == start]
    assert sorted(rows.tuples()) == sorted(expected)
