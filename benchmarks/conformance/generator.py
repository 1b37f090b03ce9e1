"""Ordinary Cypher over the graph of graph.py. Each query has one right answer."""

import re
from random import Random

from benchmarks.conformance.draft import Draft, Query
from benchmarks.conformance.reads import read
from benchmarks.conformance.writes import write

WRITE_SHARE = 0.16
LONGEST = 600  # characters; people seldom type more


def queries(seed: int, count: int) -> list[Query]:
    """Distinct queries. A larger count with the same seed only adds to them."""
    random = Random(seed)
    found: dict[str, Query] = {}
    while len(found) < count:
        draft = Draft(random)
        query = write(draft) if draft.chance(WRITE_SHARE) else read(draft)
        if len(query.cypher) <= LONGEST:
            used = {name: query.parameters[name] for name in re.findall(r"\$(\w+)", query.cypher)}
            found.setdefault(query.cypher, query._replace(parameters=used))
    return list(found.values())
