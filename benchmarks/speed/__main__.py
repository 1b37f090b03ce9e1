"""Every speed target in one run: kg's time and memory, its peer's, and whether the answers agree.

    python -m benchmarks.speed DATA [PART…]

The rule miners are built outside the project. KG_PYCLAUSE names a Python that has PyClause, and
KG_AMIE the jar of AMIE 3; one that is not named is left out.
"""

import sys

from benchmarks import measure
from benchmarks.speed import commands, cypher, features, page, skew, text, triples

PARTS = {
    "triples": triples.speed,
    "links": triples.links,
    "skew": skew.against_sql,
    "hub": skew.hub,
    "columns": commands.columns,
    "text": text.speed,
    "commands": commands.small,
    "features": features.speed,
    "page": page.speed,
    "cypher": cypher.speed,
}

data = measure.shared_folder() / "data"
if unknown := set(sys.argv[2:]) - PARTS.keys():
    sys.exit(f"There is no part {unknown.pop()}; choose from {', '.join(PARTS)}.")
for part in sys.argv[2:] or PARTS:
    print(f"\n{part}", flush=True)
    with measure.new_database() as database:
        PARTS[part](data, database)
