"""The relation job through the Python API and the CLI."""

import csv
import io
from importlib import resources

import oracles
import pytest

import kg
from kg.documents.relations import hypotheses

EXAMPLES = resources.files("kg.examples")
STORED = "MATCH (x)-[h:HYPOTHESIS]->(y) RETURN x.name AS x, y.name AS y ORDER BY h.rank"


@pytest.fixture
def foods(graph):
    graph.load_mentions(EXAMPLES / "mentions.csv")
    graph.load_seeds(EXAMPLES / "prevention.csv", "prevention")
    return graph


def example(name):
    return [*csv.reader(io.StringIO((EXAMPLES / name).read_text()))][1:]


def test_csv_has_the_fixed_columns_and_the_brute_force_rows(foods, cli):
    mentions = [tuple(row[:3]) for row in example("mentions.csv")]
    rules, pairs = oracles.relations(mentions, map(tuple, example("prevention.csv")), 2)
    paper = ("--method", "paper", "--classes", "none", "--min-support", 2, "--format", "csv")
    assert cli("rules", "prevention", *paper).stdout.splitlines() == [
        "pattern,type,x_slot,support,generated,score,classes",
        *(",".join(map(str, rule[:-1])) + f",{float(rule[-1]):.6f}," for rule in rules),
    ]
    assert cli("infer", "prevention", *paper).stdout.splitlines() == [
        "x,y,score,implicit",
        *(f"{x},{y},{float(score):.6f},NS" for x, y, score in pairs),
    ]


def test_the_best_are_stored_and_the_rest_are_still_listed(foods, monkeypatch):
    monkeypatch.setattr(hypotheses, "STORED", 4)
    assert len(foods.infer("prevention", top=2)) == 2
    everything = foods.infer("prevention")
    assert len(everything) > 6
    assert list(foods.infer("prevention", top=6)) == list(everything[:6])
    assert foods.query(STORED).tuples() == [row[:2] for row in everything[:4]]


def test_explain_gives_each_path_by_the_last_rules(foods):
    assert {
        (path.mention, path.seed) for path in foods.explain("prevention", "milk", "fracture")
    } == {
        ("milk is rich in calcium", "calcium → fracture"),
        ("calcium is found in milk", "calcium → fracture"),
        ("osteoporosis leads to fracture", "milk → osteoporosis"),
    }
    foods.infer("prevention", min_support=4)
    assert [p.pattern for p in foods.explain("prevention", "milk", "fracture")] == [
        "_ is rich in _"
    ]
    with pytest.raises(kg.NotFoundError, match="no hypothesis"):
        foods.explain("prevention", "milk", "scurvy")


def test_new_input_retires_only_the_results_that_it_feeds(foods, write):
    before = foods.infer("prevention")
    foods.load_seeds(write("causes.csv", "x,y", "anaemia,fatigue"), "causation")
    assert len(foods.query(STORED)) == len(before)
    foods.load_seeds(write("more.csv", "x,y", "milk,fracture"), "prevention")
    assert foods.query(STORED) == foods.query("MATCH (r:Rule) RETURN r") == []
    assert ("prevention", "rules", None, "smoothed, outdated") in foods.status()
    assert ("milk", "fracture") not in [row[:2] for row in foods.infer("prevention")]


def test_an_edge_written_in_cypher_counts(foods):
    foods.infer("prevention")
    foods.query(
        "MATCH (iron:Term {name: 'iron'}) "
        "CREATE (:Term {kg_key: 'liver'})-[:MENTION {pattern: '_ is rich in _'}]->(iron)",
        write=True,
    )
    assert ("liver", "anaemia") in [row[:2] for row in foods.infer("prevention")]


def test_triples_are_mentions_and_seeds(graph, write, cli):
    born = [f"{person}\tborn in\t{city}" for person, city in zip("abc", "xyz", strict=True)]
    lives = ["a\tcitizen of\tX", "b\tcitizen of\tY", "x\tcitizen of\tX", "y\tcitizen of\tY"]
    path = write("kb.tsv", *born, *lives, "z\tcitizen of\tZ", "z\tnear\tz")
    assert "8 triples, loaded; skipped 1 " in cli("load", "triples", path).stderr
    assert graph.infer("citizen of")[0][:2] == ("c", "Z")


def test_an_empty_result_says_what_to_change(foods, cli):
    result = cli("infer", "prevention", "--min-support", 99, "--format", "csv")
    assert result.stdout == "x,y,score,implicit\n"
    assert "lower --min-support" in result.stderr
