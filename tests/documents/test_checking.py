"""Recovery of hidden seeds, blind samples, and rejections of loaded pairs."""

import csv
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.documents.relations import popularity

LINKS = range(10)


@pytest.fixture
def chains(graph, write):
    """Each a is in a b, and both cause a c; the pair (a10, c10) is not known."""
    graph.load_mentions(write("m.csv", "x,pattern,y", *(f"a{n},in,b{n}" for n in range(11))))
    seeds = [f"{x}{n},c{n}" for x, n in product("ab", LINKS)]
    graph.load_seeds(write("s.csv", "x,y", *seeds, "b10,c10"), "causation")
    return graph


@given(st.sets(st.tuples(st.sampled_from("abcd"), st.sampled_from("cdef"))))
def test_popularity_is_the_product_of_two_counts(seeds):
    xs, ys = [x for x, _ in seeds], [y for _, y in seeds]
    others = {(x, y) for x, y in product(xs, ys) if x != y} - seeds
    expected = sorted(others, key=lambda p: (-xs.count(p[0]) * ys.count(p[1]), p))
    assert list(popularity.ranked(seeds)) == expected


def test_recovery_counts_hidden_seeds_and_changes_nothing(chains):
    before = list(chains.status())
    found = chains.recovery("causation", ["smoothed"], folds=21, best=2)
    # Each seed but (b10, c10) follows from its partner.
    assert [row[:3] for row in found] == [("smoothed", 21, 20), ("popularity", 21, 0)]
    assert list(chains.status()) == before


def test_a_sentence_that_states_a_hidden_seed_cannot_give_it_away(graph, write):
    lines = ["Frost causes cracks.", "Salt causes rust.", "Drought causes famine."]
    graph.load_text(write("a.txt", *lines, "Cracks cause leaks.", "Frost causes leaks."))
    assert graph.recovery("causation", ["smoothed"], best=10)[0][1:3] == (5, 1)


def test_a_rejected_term_leaves_both_ends_of_its_edges(chains):
    for term in ("b10", "c3", "a4"):
        chains.reject_term(term)
    marked = "MATCH (x)-[e {excluded: 'rejected'}]->(y) RETURN x.name, y.name"
    assert sorted(chains.query(marked).tuples()) == [
        ("a10", "b10"), ("a3", "c3"), ("a4", "b4"), ("a4", "c4"), ("b10", "c10"), ("b3", "c3"),
    ]  # fmt: skip


def test_a_blind_sample_and_its_labels(chains, cli):
    cli("eval", "causation", "--sample", 3, "--best", 3, "-o", "sample.csv")
    header, *rows = csv.reader(Path("sample.csv").read_text("utf-8-sig").splitlines())
    assert header == ["x", "y", "correct"]
    assert len(rows) == 4
    judged = [f"{x};{y};{'Yes' if x[1:] == y[1:] else 'no'}" for x, y, _ in rows]
    Path("judged.csv").write_text("\n".join(["X;Y;Correct", *judged]))
    found = chains.precision("causation", "judged.csv", best=3, plot="plot.svg")
    assert {row.method: row[2:] for row in found} == {
        "smoothed": (1, 1, 1.0),
        "popularity": (3, 0, 0.0),
    }
    assert "popularity" in Path("plot.svg").read_text()
    assert "does not go with" in cli("eval", "causation", "--deciles", status=2).stderr


def test_a_rejected_seed_from_a_file_is_kept_for_undoing(chains, write):
    chains.reject_pair("causation", "b10", "c10")
    chains.load_seeds(write("again.csv", "x,y", "b10,c10"), "causation")
    assert len(chains.seeds("causation")) == 20
    assert not chains.infer("causation")
    chains.reject_pair("causation", "b10", "c10", undo=True)
    assert [row[:2] for row in chains.infer("causation")] == [("a10", "c10")]
