"""Each named query gives its answer, on both engines."""

from importlib import resources

import pytest

import kg
from kg.graph import cookbook

EXAMPLES = resources.files("kg.examples")
DOG, CANINE = "02084071-n", "02083346-n"
CODE = {"schema": "uriage", "column": "tokuisaki_cd"}
PAIR = {"schema": "uriage", "target": "sales"}

# The parameters, the fields to compare, and the first rows.
OF_SCHEMAS = {
    "senses-of-word": ({"word": "dog"}, "synset lemma", [(DOG, "dog")]),
    "synonyms": ({"word": "tuesday"}, "synonym", [("tues",)]),
    "hypernym-path": ({"synset": DOG}, "steps", [(8,), (13,)]),
    "kinds-of": ({"synset": CANINE}, "lemma", [("bitch",), ("dog",), ("fox",)]),
    "column-senses": (CODE, "token lemma", [("TOKUISAKI", "customer")]),
    "doubtful-columns": ({"schema": "uriage"}, "column unknown", [("QZXJV", "QZXJV")]),
    "ambiguous-tokens": ({"schema": "uriage", "below": 0.95}, "token uses", [("cd", 1)]),
    "abbreviations": ({"schema": "uriage"}, "token english uses", [("cd", "code", 1)]),
    "columns-about": ({"word": "person"}, "column", [("customer_code",), ("TOKUISAKI_CD",)]),
    "why-match": (CODE, "target confident", [("sales.customer_code", True)]),
    "unmatched-columns": (PAIR, "column", [("QZXJV",)]),
    "matching-tables": (PAIR, "source_table target_table shared", [("URIAGE", "sales", 2)]),
}
OF_TEXT = {
    "rule-generates": (
        {"relation": "causation", "pattern": "_ [causation] _"},
        "x y bridge known",
        [("heavy drinking", "liver failure", "cirrhosis", False)],
    ),
    "chains": ({"x": "smoking", "y": "heart attack"}, "steps", [(2,)]),
    "hypotheses-about": ({"term": "smoking"}, "relation y", [("causation", "heart attack")]),
    "stated-about": ({"term": "smoking"}, "relation y", [("causation", "atherosclerosis")]),
    "sentences-with": (
        {"x": "atherosclerosis", "y": "smoking"},
        "document sentence",
        [("heart.md", "Smoking causes atherosclerosis.")],
    ),
    "disputed-pairs": ({}, "x y stated", [("coffee", "stroke", False)]),
    "term-senses": ({}, "term synset", [("anemia", "14195315-n")]),
    "hub-terms": ({"relation": "causation", "top": 1}, "term partners", [("cirrhosis", 3)]),
}


def check(graph, cases):
    found = {}
    for name, (parameters, fields, expected) in cases.items():
        rows = graph.query(name, parameters)[: len(expected)]
        found[name] = [tuple(row[field] for field in fields.split()) for row in rows]
    assert found == {name: case[2] for name, case in cases.items()}


def test_every_query_has_a_case():
    assert set(cookbook.recipes()) == {*OF_SCHEMAS, *OF_TEXT}


def test_queries_on_words_and_schemas(lexical_graph, write):
    graph, header = lexical_graph, "table,column"
    columns = ("URIAGE,TOKUISAKI_CD", "URIAGE,CHUMON_DATE", "URIAGE,QZXJV")
    graph.load_schema(write("uriage.csv", header, *columns))
    graph.load_schema(write("sales.csv", header, "sales,customer_code", "sales,order_date"))
    graph.match("uriage", "sales")
    check(graph, OF_SCHEMAS)


def test_queries_on_text(graph):
    graph.load_text(str(EXAMPLES / "documents"))
    graph.infer("causation")
    check(graph, OF_TEXT)
    graph.reject_pair("causation", "smoking", "atherosclerosis")
    assert graph.query("chains", OF_TEXT["chains"][0]) == []
    assert graph.query("stated-about", {"term": "smoking"}) == []


def test_a_chain_does_not_go_in_circles(graph, write):
    graph.load_seeds(write("s.csv", "x,y", "a,b", "b,a", "b,c", "c,b", "a,c"), "r")
    assert [row["steps"] for row in graph.query("chains", {"x": "a", "y": "b"})] == [1, 2]


def test_listing_showing_and_running_by_name(graph, write, cli):
    graph.load_seeds(write("s.csv", "x,y", "007,null", "null,42"), "r")
    assert "chains  $x, $y\n    Which chains" in cli("cookbook").stdout
    assert cli("cookbook", "chains").stdout == cookbook.recipe("chains").cypher
    shown = cli("query", "chains", "--param", "x=null", "--param", "y=42").stdout
    assert "(:Term 'null')-[:SEED 'r']->(:Term '42')" in shown


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("chain", {}, "did you mean 'chains'"),
        ("chains", {"x": "a"}, r"needs \$y"),
        ("chains", {"x": "a", "y": "b", "z": "c"}, r"has no \$z"),
        ("hub-terms", {"relation": "r", "top": "many"}, "whole number"),
    ],
)
def test_a_mistake_is_named(graph, name, parameters, message):
    with pytest.raises(kg.KgError, match=message):
        graph.query(name, parameters)
