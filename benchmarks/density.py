"""The disambiguator beside the vectorised dense sum, at 10,000 real columns.

A whole dense pass takes minutes, so a slice of its rows is timed and scaled.
"""

import resource
import time

import numpy as np

import kg
from benchmarks.measure import new_database, shared_folder
from kg.base.arrays import Floats, Ints
from kg.base.names import Name
from kg.lexicon.lexicon import Lexicon
from kg.loaders.schema import read_schema
from kg.options import SenseOptions
from kg.schemas.senses.by_paper import pose_schema
from kg.senses.density import Density
from kg.senses.paper import solve
from kg.senses.problem import Problem

COLUMNS, SLICE, BLOCK = 10_000, 1024, 32


def real_problem() -> Problem:
    folder = shared_folder() / "data/schema/expansion"
    names: list[Name] = []
    room = COLUMNS
    for table in read_schema(folder / "nameguess.csv") + read_schema(folder / "sap.csv"):
        if columns := [column.name for column in table.columns[:room]]:
            names += [Name("", text, len(names)) for text in (table.name, *columns)]
            room -= len(columns)
    with new_database() as path:
        graph = kg.open(path)
        graph.load_lexicon()
        with graph._database.reading() as session:
            posed = pose_schema(names, Lexicon(session))
    assert posed.problem and not room
    return posed.problem


def dense_rows(density: Density, weights: Floats, rows: Ints) -> Floats:
    """Rows of K @ λπ. Equal occurrences are counted once and each distance is computed once."""
    problem = density.problem
    group, candidate = problem.hypotheses
    spaces = [
        (problem.contexts, problem.group_context[group], density.context_variance),
        (problem.ancestors, problem.synset[candidate], density.sense_variance),
    ]
    exponent = np.zeros((len(rows), len(group)))
    for sets, row_of, variance in spaces:
        sizes, mine = np.diff(sets.indptr), row_of[rows]
        distance = sizes[mine, None] + sizes - 2 * (sets @ sets[mine].T.toarray()).T
        exponent -= (distance / variance).take(row_of, axis=1)
    sums: Floats = np.exp(exponent, out=exponent) @ (weights[candidate] * problem.group_size[group])
    return sums


def main() -> None:
    problem = real_problem()
    hypotheses = len(problem.hypotheses[0])
    ours = {}
    for method in ("kde", "kde-em"):
        start = time.perf_counter()
        solution = solve(problem, SenseOptions(method))
        ours[method] = time.perf_counter() - start, solution.iterations
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10

    density = Density(problem, 1.0, 0.05)
    weights = problem.similarity * problem.per_word(np.ones(len(problem.synset)))
    start = time.perf_counter()
    fast = density(weights)
    ours["one more pass"] = time.perf_counter() - start, 1
    rows = np.random.default_rng(0).choice(hypotheses, SLICE, replace=False)
    start = time.perf_counter()
    dense = [dense_rows(density, weights, part) for part in rows.reshape(-1, BLOCK)]
    one_pass = (time.perf_counter() - start) * hypotheses / SLICE
    error = np.abs(fast[rows] / np.concatenate(dense) - 1).max()
    assert error < 1e-9

    print(f"{COLUMNS:,} columns, {hypotheses:,} hypotheses; peak memory {megabytes:,} MB")
    print(f"dense: {one_pass:.0f} s a pass, scaled from {SLICE:,} rows; they agree to {error:.0e}")
    for method, (seconds, passes) in ours.items():
        print(f"{method}: {seconds:.2f} s, {passes} passes, {passes * one_pass / seconds:,.0f}x")


if __name__ == "__main__":
    main()
