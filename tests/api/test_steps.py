"""Results are made when they are needed, and outdated only by what they rest on."""

import pytest

import kg
from kg.graph import embedded_session


def current(graph):
    return {
        item[:2]
        for item in graph.status()
        if item.kind in ("rules", "hypotheses") and item.size is not None
    }


@pytest.fixture
def two_relations(graph, write):
    graph.load_mentions(write("m.csv", "x,y,pattern", "a,b,p", "d,b,p", "k,l,q", "n,l,q"))
    graph.load_seeds(write("r.csv", "x,y", "b,c", "a,c"), "r")
    graph.load_seeds(write("s.csv", "x,y", "l,m", "k,m"), "s")
    graph.infer_all(min_support=1)
    return graph


def test_a_decision_in_one_relation_leaves_another(graph, write):
    graph.load_text(
        write(
            "a.txt",
            "Smoking causes cancer. Cancer causes pain.",
            "Calcium prevents rickets. Milk contains calcium.",
        )
    )
    graph.infer_all()
    kept = {("prevention", "rules"), ("prevention", "hypotheses")}
    assert current(graph) > kept
    graph.reject_pair("causation", "smoking", "cancer")
    assert current(graph) == kept
    assert [row[:2] for row in graph.infer("prevention")] == [("milk", "rickets")]


def test_a_rejected_seed_outdates_the_relation_that_used_its_mention(graph, write):
    graph.load_text(
        write("a.txt", "Smoking causes cancer. Cancer causes pain.", "Abstinence prevents smoking.")
    )
    assert ("abstinence", "cancer") in [row[:2] for row in graph.infer("prevention")]
    graph.reject_pair("causation", "smoking", "cancer")
    assert ("abstinence", "cancer") not in [row[:2] for row in graph.infer("prevention")]


def test_the_cookbook_and_the_term_view_make_hypotheses_again(two_relations, write):
    two_relations.load_mentions(write("more.csv", "x,y,pattern", "e,b,p"))
    assert not current(two_relations)
    [row] = two_relations.query("hypotheses-about", {"term": "e"})
    assert (row["x"], row["y"]) == ("e", "c")
    two_relations.load_mentions(write("most.csv", "x,y,pattern", "f,b,p"))
    assert "c" in [box.text for box in two_relations._scenes.scene(["term", "f"]).boxes.values()]


def test_the_search_and_the_cookbook_make_the_dictionary(graph, write):
    graph.load_schema(write("s.csv", "table,column", "orders,cust_qty"), name="s")
    assert [entry.text for entry in graph._scenes.search("quantity").lists["Column"]] == [
        "cust_qty"
    ]
    graph.pin("s", "cust", english="custody")
    rows = graph.query("doubtful-columns", {"schema": "s", "below": 1.1})
    assert [row["english"] for row in rows] == ["custody quantity"]


def test_many_edges_of_one_relation_go_and_the_others_stay(two_relations, monkeypatch):
    monkeypatch.setattr(embedded_session, "MANY_EDGES", 1)
    premises = "MATCH (x)-[p:PREMISE]->(y) RETURN p.relation, x.name, y.name, p.rule"
    before = sorted(two_relations.query(premises).tuples())
    two_relations.reject_rule("r", "p")
    kept = [row for row in before if row[0] == "s"]
    assert kept and kept != before
    assert sorted(two_relations.query(premises).tuples()) == kept
    assert [row[:2] for row in two_relations.infer("s", min_support=1)] == [("n", "m")]


def test_joining_synonyms_is_a_setting(graph):
    graph.join_synonyms(False)
    assert list(graph.status()) == [("join-synonyms", "setting", None, "off")]


def test_the_setting_of_format_2_is_kept(graph, tmp_path):
    graph.query(
        "CREATE (:Source {kg_key: 'apart', name: 'apart', kind: 'synonyms', relation: '', size: 0, "
        "location: 'synonyms-apart', fingerprint: ''})",
        write=True,
    )
    graph.copy(tmp_path / "new.db")
    assert list(kg.open(tmp_path / "new.db").status()) == [
        ("join-synonyms", "setting", None, "off")
    ]
