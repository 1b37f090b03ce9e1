"""Many relations at once, and more pairs than the memory holds."""

import random

import pytest

import kg
from kg.documents.relations import hypotheses, paths, rules
from kg.errors import OutOfMemoryError
from kg.graph.session import Session
from kg.options import RULE_METHODS


@pytest.fixture
def triples(graph, write):
    chance = random.Random(0)
    rows = {
        f"t{chance.randrange(14)}\t{relation}\tt{chance.randrange(14)}"
        for relation, count in (("p", 40), ("q", 25), ("r", 8), ("s", 1))
        for _ in range(count)
    }
    graph.load_triples(write("triples.tsv", *sorted(rows)))
    return graph


@pytest.mark.parametrize("method", RULE_METHODS)
def test_all_relations_at_once_are_each_relation_alone(triples, monkeypatch, method):
    options = {"method": method, "min_support": 2}
    alone = [(r, *row) for r in "pqrs" for row in triples.infer(r, top=30, **options)]
    learned = {r: list(triples.rules(r, **options)) for r in "pqrs"}
    assert {row[0] for row in alone} >= {"p", "q"}
    assert list(triples.infer_all(top=30, **options)) == alone
    monkeypatch.setattr(hypotheses, "FEW", 300)
    monkeypatch.setattr(paths, "FEW_PATTERNS", 1)
    assert list(triples.infer_all(top=30, **options)) == alone
    monkeypatch.delattr(rules, "learn_all")  # what follows is read from the graph
    assert {r: list(triples.rules(r, **options)) for r in "pqrs"} == learned
    assert [("q", *row) for row in triples.infer("q", top=30, **options)] == [
        row for row in alone if row[0] == "q"
    ]


def test_all_relations_of_a_text(graph, cli, write):
    assert "No relation has seeds" in cli("infer-all", status=1).stderr
    text = "Frost causes cracks. Cracks cause leaks. Salt prevents frost."
    graph.load_text(write("a.txt", text))
    rows = cli("infer-all", "--top", 1, "--format", "csv").stdout.split()
    assert [row.split(",")[:3] for row in rows] == [
        ["relation", "x", "y"],
        ["causation", "frost", "leak"],
        ["prevention", "salt", "crack"],
    ]


@pytest.mark.embedded
@pytest.mark.parametrize("method", ["smoothed", "paper"])
def test_slices_give_the_same_answers(triples, monkeypatch, method):
    options = {"method": method, "min_support": 2}
    whole = list(triples.infer_all(top=25, **options)), list(triples.rules("p", **options))
    run = Session.run

    def with_little_memory(session, query, /, **parameters):
        names = parameters.get("slice")
        if names and (parameters["whole"] or names["first"] <= "t11" < names["last"]):
            raise OutOfMemoryError("full")
        return run(session, query, **parameters)

    monkeypatch.setattr(Session, "run", with_little_memory)
    assert (
        list(triples.infer_all(top=25, **options)),
        list(triples.rules("p", **options)),
    ) == whole


@pytest.mark.embedded
def test_the_engine_keeps_to_its_memory(triples, monkeypatch):
    monkeypatch.setenv("KG_MEMORY_GB", "0.1")
    many = (
        "UNWIND range(1, 3000) AS a UNWIND range(1, 3000) AS b WITH DISTINCT a, b RETURN count(*)"
    )
    with pytest.raises(OutOfMemoryError, match="KG_MEMORY_GB"):
        triples.query(many)
    monkeypatch.setenv("KG_MEMORY_GB", "lots")
    with pytest.raises(kg.InputError, match="KG_MEMORY_GB"):
        triples.status()
