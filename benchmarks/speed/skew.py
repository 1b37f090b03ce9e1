"""Millions of made-up mentions: the paper's method beside the same joins in SQL, and a hub."""

import os
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from benchmarks import measure
from kg.base.arrays import Ints

MENTIONS, SEEDS, TERMS, PATTERNS, PLANTED, BEST = 5_000_000, 20_000, 300_000, 5000, 40, 20_000
PAPER = "--method", "paper", "--classes", "none", "--top", BEST, "--format", "csv"
SQL = f"""
SET enable_progress_bar = false;
CREATE TEMP VIEW m AS
  SELECT x, y, pattern, 1 AS slot FROM mentions UNION ALL SELECT y, x, pattern, 2 FROM mentions;
CREATE TEMP VIEW s AS
  SELECT x AS y, y AS z, 1 AS type FROM seeds UNION ALL SELECT y, x, 2 FROM seeds;
CREATE TEMP VIEW paths AS SELECT pattern, slot, type, x, z FROM m JOIN s USING (y);
CREATE TEMP TABLE counts AS
  SELECT pattern, slot, p.type, count(DISTINCT (x, p.z)) AS support
  FROM paths p JOIN s k ON (k.y, k.z, k.type) = (p.x, p.z, p.type)
  GROUP BY ALL HAVING support >= 10;
CREATE TEMP TABLE same AS
  SELECT pattern, slot, type, count(DISTINCT x) AS n FROM paths WHERE x = z GROUP BY ALL;
CREATE TEMP TABLE kept AS SELECT c.* FROM counts c
  LEFT JOIN same a USING (pattern, slot, type)
  LEFT JOIN same b ON (b.pattern, 3 - b.slot, b.type) = (c.pattern, c.slot, c.type)
  WHERE coalesce(a.n, 0) <= coalesce(b.n, 0);
CREATE TEMP TABLE pairs AS SELECT DISTINCT pattern, slot, type, support,
  if(type = 1, x, z) AS head, if(type = 1, z, x) AS tail
  FROM paths JOIN kept USING (pattern, slot, type);
COPY (
  SELECT head AS x, tail AS y, round(sum(score), 9) AS score FROM pairs JOIN (
    SELECT pattern, slot, type, 2 * support / (count(*) + (SELECT max(support) FROM kept)) AS score
    FROM pairs GROUP BY pattern, slot, type, support) USING (pattern, slot, type)
  ANTI JOIN seeds ON (seeds.x, seeds.y) = (head, tail)
  WHERE head <> tail GROUP BY head, tail ORDER BY 3 DESC, 1, 2 LIMIT {BEST}
) TO '/dev/stdout' (HEADER);
"""


def named(prefix: str, numbers: Ints) -> pa.Array:
    return pc.binary_join_element_wise(prefix, pa.array(numbers).cast(pa.string()), "")


def load(database: Path, mentions: Ints, seeds: Ints) -> None:
    """From rows of x, y and pattern, and of x and y."""
    for kind, rows, options in (("mentions", mentions, ()), ("seeds", seeds, ("--relation", "r"))):
        rows = rows[rows[:, 0] != rows[:, 1]]
        table = pa.table(
            list(map(named, "ttp", rows.T, strict=False)),
            names=["x", "y", "pattern"][: rows.shape[1]],
        )
        pyarrow.csv.write_csv(table, path := database.with_name(f"{kind}.csv"))
        measure.show(
            f"load {len(rows):,} {kind}", measure.kg(database, "load", kind, path, *options)
        )


def against_sql(_: Path, database: Path) -> None:
    """Terms and patterns follow Zipf's law; some patterns join terms with a common effect."""
    import duckdb

    random = np.random.default_rng(0)

    def skewed(kinds: int, count: int, power: float) -> Ints:
        weights = np.arange(1, kinds + 1) ** -power
        return random.choice(kinds, count, p=weights / weights.sum())

    seeds = np.unique(skewed(TERMS, 2 * SEEDS, 0.7).reshape(-1, 2), axis=0)
    mentions = np.c_[
        skewed(TERMS, 2 * MENTIONS, 0.7).reshape(-1, 2), skewed(PATTERNS, MENTIONS, 1.0)
    ]
    ordered = seeds[np.argsort(seeds[:, 1], kind="stable")]
    at = np.flatnonzero(ordered[1:, 1] == ordered[:-1, 1])
    mentions[: len(at)] = np.c_[
        ordered[at, 0], ordered[at + 1, 0], random.integers(PLANTED, size=len(at)) * 7
    ]
    load(database, mentions, seeds)
    ours = measure.kg(database, "infer", "r", *PAPER)

    with duckdb.connect(path := database.with_name("peer.duckdb")) as peer:
        for kind in ("mentions", "seeds"):
            peer.execute(f"CREATE TABLE {kind} AS FROM read_csv(?)", [f"{path.parent}/{kind}.csv"])
    script = "import duckdb, sys; duckdb.connect(sys.argv[1]).execute(sys.argv[2])"
    theirs = measure.run(sys.executable, "-c", script, path, SQL)
    measure.show("DuckDB", theirs)
    measure.show("kg", ours, f"{ours.seconds / theirs.seconds:.1f}x DuckDB's |")
    one, other = (
        {(r["x"], r["y"]): float(r["score"]) for r in run.rows()} for run in (ours, theirs)
    )
    same = sum(abs(other.get(pair, -1) - score) < 1e-6 for pair, score in one.items())
    print(f"{same:,} of {len(one):,} pairs have the same score")
    assert same == BEST


def hub(_: Path, database: Path) -> None:
    """One term in 8,000 mentions and 1,000 seeds gives more pairs than 1 GB can hold."""
    others, effects = np.arange(1, 8001), np.arange(100_001, 101_001)
    seeds = np.r_[np.c_[effects * 0, effects], np.c_[others[:20], effects[:20]]]
    load(database, np.c_[others, others * 0, others * 0], seeds)
    with patch.dict(os.environ, KG_MEMORY_GB="1"):
        run = measure.kg(database, "infer", "r", *PAPER)
    assert len(run.rows()) == BEST and run.until("The pairs are too many")
    measure.show("kg, allowed 1 GB", run)
