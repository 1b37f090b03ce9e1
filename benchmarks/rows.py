"""Profiling a large CSV, beside DuckDB's SUMMARIZE: python -m benchmarks.rows FILE [--megabytes N]

The file is made if it is not there: orders, with keys, dates, amounts, codes and quoted text.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

ROWS = 100_000  # made at a time
KG = "from kg.commands import main; main()"
DUCKDB = "import duckdb, sys; duckdb.execute('SUMMARIZE FROM read_csv(?)', sys.argv[1:]).fetchall()"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--megabytes", type=int, default=1000)
    arguments = parser.parse_args()
    if not arguments.file.exists():
        _write(arguments.file, arguments.megabytes * 10**6)
    print("program,seconds,processor seconds,peak MB")
    with tempfile.TemporaryDirectory() as folder:
        _measure("kg", KG, "--db", f"{folder}/kg.db", "load", "data", str(arguments.file))
    _measure("DuckDB", DUCKDB, str(arguments.file))


def _measure(name: str, code: str, *arguments: str) -> None:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-c", code, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{name} failed")
    seconds, processor = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{name},{seconds:.1f},{processor:.1f},{usage.ru_maxrss // 1000}", flush=True)


def _write(path: Path, size: int) -> None:
    random = np.random.default_rng(0)
    with path.open("wb") as file:
        first = 0
        while file.tell() < size:
            options = pyarrow.csv.WriteOptions(include_header=not first)
            pyarrow.csv.write_csv(_orders(random, first), file, options)
            first += ROWS


def _orders(random: np.random.Generator, first: int) -> pa.Table:
    def numbers(most: int) -> pa.Array:
        return pa.array(random.integers(1, most, ROWS))

    def around(before: str, most: int, after: str) -> pa.Array:
        return pc.binary_join_element_wise(before, numbers(most).cast(pa.string()), after, "")

    return pa.table(
        {
            "id": np.arange(first, first + ROWS),
            "customer_id": numbers(1_000_000),
            "product": around("SKU-", 20_000, ""),
            "ordered": pc.add(numbers(10**8), 1_600_000_000).cast(pa.timestamp("s")),
            "due": pc.add(numbers(2000), 18_000).cast(pa.int32()).cast(pa.date32()),
            "quantity": numbers(50),
            "amount": pc.divide(numbers(10**7), 100.0),
            "discount": pa.array(
                random.integers(0, 30, ROWS) / 100, mask=random.random(ROWS) < 0.7
            ),
            "status": pa.array(["open", "paid", "shipped"]).take(random.integers(0, 3, ROWS)),
            "email": around("buyer", 1_000_000, "@example.com"),
            "note": around("Left at the door, as asked in call ", 10**8, ""),
        }
    )


if __name__ == "__main__":
    main()
