"""Compare the embedded engine with Neo4j on generated queries.

KG_TEST_NEO4J names an empty server, which is left empty. The status is 1 if a query differs or
crashes.
"""

import argparse
import os
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks.conformance import embedded, graph, reference
from benchmarks.conformance.comparison import VERDICTS
from benchmarks.conformance.generator import queries
from benchmarks.conformance.sandbox import Sandbox
from kg.errors import KgError


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=2000)
    options = parser.parse_args()
    if not (address := os.environ.get(reference.VARIABLE)):
        parser.error(f"name an empty Neo4j server in {reference.VARIABLE}")
    chosen = queries(options.seed, options.count)
    answers = reference.answers(address, chosen)
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder, closing(Sandbox()) as sandbox:
        path = Path(folder, "kg.db")
        graph.store(graph.data(), path)
        for number, (query, expected) in enumerate(zip(chosen, answers, strict=True)):
            if expected is None:
                print(f"Neo4j fails on #{number}: {query.cypher}")
                continue
            verdict, detail = sandbox.outcome(embedded.outcome_at, path, query, expected)
            counts[verdict] += 1
            if verdict != "same":
                print(f"{verdict} #{number}: {query.cypher}  {query.parameters or ''}")
                print(f"    {detail}", flush=True)
    writes, with_rows = sum(q.write for q in chosen), sum(bool(a and a.rows) for a in answers)
    print(f"{len(chosen)} queries, of which {writes} write and {with_rows} give rows")
    print(", ".join(f"{verdict} {counts[verdict]}" for verdict in VERDICTS))
    return 1 if counts["differs"] or counts["crashed"] else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KgError as error:
        sys.exit(str(error))
