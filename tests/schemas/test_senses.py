"""The sense job on real WordNet, through the Python API and the CLI."""

import os
import subprocess
import sys
from collections import defaultdict

import oracles
import pytest
import snowballstemmer

from kg.base.names import split

SCHEMA = {
    "customer_orders": ["order_date", "cust_name", "ship_date", "ordr_total", "zzq"],
    "customer": ["name", "birth_date", "name"],
}


@pytest.fixture
def shop(lexical_graph, write):
    rows = [f"{table},{column}" for table, columns in SCHEMA.items() for column in columns]
    lexical_graph.load_schema(write("shop.csv", "table,column", *rows))
    return lexical_graph


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("NOUNYUU_YOTEI_DATE", "nounyuu yotei date"),
        ("AcctDesc", "acct desc"),
        ("HTMLPage2of10", "html page 2 of 10"),
        ("userIDs", "user ids"),
        ("ship-to addr.line#1", "ship to addr line 1"),
        ("顧客ＩＤ", "顧客 id"),
        ("größeInCm", "größe in cm"),
        ("__", ""),
    ],
)
def test_split(name, words):
    assert [token.word for token in split(name)] == words.split()


def oracle_for(graph, **widths):
    """The paper's data for SCHEMA, from the definitions and plain Cypher."""
    stem = snowballstemmer.stemmer("porter").stemWord
    occurrences = []
    for table, columns in SCHEMA.items():
        children = [word for column in columns for word in column.split("_")]
        for name, family in [(table, children), *((c, table.split("_")) for c in columns)]:
            words = name.split("_")
            for at, word in enumerate(words):
                near = [other for i, other in enumerate(words) if abs(i - at) == 1]
                occurrences.append((word, frozenset(map(stem, near + family))))
    vocabulary = sorted({word for word, _ in occurrences})
    exact, lemmas = defaultdict(set), defaultdict(set)
    for word, synset, lemma in graph.query(
        # Two patterns, since within one Neo4j uses no edge twice, and l could not be w.
        "MATCH (w:Word)-->(:Sense)-->(y:Synset) WHERE w.lemma IN $words "
        "MATCH (y)<--(:Sense)<--(l:Word) RETURN w.lemma, y.id, l.lemma",
        {"words": vocabulary},
    ).tuples():
        exact[word].add(synset)
        lemmas[synset] |= {word, lemma}
    candidates = {word: dict.fromkeys(synsets, 1.0) for word, synsets in exact.items()}
    for word in set(vocabulary) - set(exact):
        for other in exact:
            if other[0] == word[0] and oracles.string_kernel(word, other) >= 0.5:
                for synset in exact[other]:
                    best = max(oracles.string_kernel(word, lemma) for lemma in lemmas[synset])
                    candidates.setdefault(word, {})[synset] = best
    ancestors = {synset: {synset} for synset in lemmas}
    for synset, hypernym in graph.query(
        "MATCH (y:Synset)-[:HYPERNYM*1..25]->(h:Synset) WHERE y.id IN $ids RETURN y.id, h.id",
        {"ids": sorted(lemmas)},
    ).tuples():
        ancestors[synset].add(hypernym)
    known = [occurrence for occurrence in occurrences if occurrence[0] in candidates]
    return oracles.Senses(known, candidates, ancestors, **widths)


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ({"method": "kde"}, lambda oracle: oracle.kde()),
        ({"method": "kde-em"}, lambda oracle: oracle.kde_em(1e-6, 1000)),
        ({"method": "kde", "context_width": 1e-4, "sense_width": 1e-4}, lambda o: o.kde()),
        ({"method": "knn", "neighbours": 3}, lambda oracle: (oracle.knn(3), None)),
    ],
)
def test_the_nodes_hold_the_papers_probabilities(shop, options, answer):
    shop.disambiguate("shop", **options)
    widths = {name: value for name, value in options.items() if "width" in name}
    expected, perplexity = answer(oracle_for(shop, **widths))
    stored = shop.query("MATCH (k:Token)-[c:CANDIDATE]->(y) RETURN k.text, y.id, c.probability")
    assert {row[:2]: row[2] for row in stored.tuples()} == pytest.approx(expected, abs=1e-9)
    assert {"cust", "ordr", "orders"} <= {word for word, _ in expected}
    for sense in shop.senses("shop"):
        rivals = [p for (word, _), p in expected.items() if word == sense.token]
        if rivals:
            assert sense.probability == pytest.approx(max(rivals))
            assert sense.probability == pytest.approx(expected[sense.token, sense.synset])
            assert sense.perplexity == (perplexity and pytest.approx(perplexity[sense.token]))
        else:
            assert sense[2:6] == ("zzq", None, None, None)


def test_the_listing_names_compounds_and_says_where_no_sense_fits(lexical_graph, write):
    lexical_graph.load_schema(write("nba.csv", "table,column", "game,free_throw", "game,url_slug"))
    senses = {sense.token: sense for sense in lexical_graph.senses("nba")}
    assert [senses[token].compound for token in ("free", "throw")] == ["free throw"] * 2
    assert senses["game"].compound is None
    assert (senses["slug"].synset, senses["slug"].gloss) == (None, "(no sense in WordNet fits)")


def test_repeated_columns_are_kept_in_order(shop):
    expected = [(table, column) for table, columns in SCHEMA.items() for column in columns]
    assert [column[:2] for column in shop.columns("shop")] == expected
    assert [sense[:3] for sense in shop.senses("shop")][-5:] == [
        ("customer", "", "customer"),
        ("customer", "name", "name"),
        ("customer", "birth_date", "birth"),
        ("customer", "birth_date", "date"),
        ("customer", "name", "name"),
    ]


def test_a_changed_schema_is_redone_by_the_same_method(shop, write):
    shop.disambiguate("shop", method="knn")
    shop.load_schema(write("shop.csv", "table,column", "fruit,apple"))
    assert shop.query("MATCH (k:Token) RETURN k.text, k.synset ORDER BY k.text").tuples() == [
        ("apple", None),
        ("fruit", None),
    ]
    assert [sense.lemma for sense in shop.senses("shop")] == ["fruit", "apple"]
    assert ("shop", "senses", 2, "knn") in shop.status()
    shop.drop("shop")
    assert [item.name for item in shop.status()] == ["wordnet"]
    assert shop.query("MATCH (n:Token:Column:Table) RETURN n") == []


@pytest.mark.parametrize("method", ["kde-em", "knn"])
@pytest.mark.parametrize("row", ["_,-", "zzq,qqz", "zzq,kilogram"])
def test_schemas_with_next_to_no_words(lexical_graph, write, row, method):
    lexical_graph.load_schema(write("odd.csv", "table,column", row))
    assert lexical_graph.disambiguate("odd", method=method).with_senses == ("kilogram" in row)


def test_output_does_not_depend_on_the_process(shop):
    def run(seed):
        shop.disambiguate("shop", method="knn")
        code = "import kg; g = kg.open(); g.disambiguate('shop'); print(list(g.senses('shop')))"
        return subprocess.check_output([sys.executable, "-c", code], env=os.environ | seed)

    assert run({"PYTHONHASHSEED": "1"}) == run({"PYTHONHASHSEED": "2"})


def test_wordnet_is_whole(lexical_graph):
    counts = [
        lexical_graph.query(f"MATCH (n:{label}) RETURN count(*) AS n")[0]["n"]
        for label in ("Word", "Sense", "Synset")
    ]
    assert counts == [147_306, 206_941, 117_659]
    assert lexical_graph.query(
        "MATCH (:Word {lemma: 'dog'})-[:HAS_SENSE]->(:Sense {number: 1})-[:IN_SYNSET]->"
        "(y:Synset {pos: 'n'})-[:HYPERNYM]->(h) RETURN y.id, h.lemma ORDER BY h.lemma"
    ).tuples() == [("02084071-n", "canine"), ("02084071-n", "domestic animal")]
