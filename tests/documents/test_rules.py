"""Rules and hypotheses agree with brute force, on the embedded engine and on a Neo4j server."""

import os
import random
from contextlib import contextmanager, suppress
from unittest.mock import patch

import numpy as np
import oracles
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from kg.base.tables import rows_of
from kg.documents.grouping import clustering
from kg.documents.relations import explanations, hypotheses, paths, rules, scoring
from kg.documents.terms import pairs
from kg.graph.catalog import Catalog, Source
from kg.graph.database import at
from kg.options import RuleOptions

# Shared prefixes, quotes and other scripts test the engines' ordering of ties.
TERMS = st.sampled_from(
    ["a", "B", "it's", '["x"]', "発熱", "a very long term, one", "a very long term, another"]
)
PATTERNS = st.sampled_from(["_ has _", "_ of _", "`_` \\ _"])
MENTIONS = st.sets(st.tuples(TERMS, PATTERNS, TERMS).filter(lambda m: m[0] != m[2]), min_size=8)
SEEDS = st.sets(st.tuples(TERMS, TERMS).filter(lambda s: s[0] != s[1]), min_size=6, max_size=20)


class Discarded(Exception):
    pass


@pytest.fixture
def empty_session(graph):
    @contextmanager
    def rolled_back():
        with suppress(Discarded), at(os.environ.get("KG_DB", "kg.db")).writing() as session:
            yield session
            raise Discarded

    return rolled_back


def store(session, kind, name, relation, rows):
    fields = ("x", "y") if kind == "seeds" else ("x", "pattern", "y")
    table = pa.Table.from_pylist(
        [dict(zip(fields, row, strict=True), count=1) for row in sorted(rows)]
    )
    pairs.store(Catalog(session), Source(name, kind, relation, len(rows), "", ""), table)


def assert_same(rows, expected):
    assert [row[:-1] for row in rows] == [row[:-1] for row in expected]
    assert [row[-1] for row in rows] == pytest.approx([row[-1] for row in expected], abs=1e-9)


def tuples(table):
    return [tuple(row.values()) for row in table.to_pylist()]


def filled(session, mentions, seeds):
    store(session, "mentions", "all", "", mentions)
    store(session, "mentions", "repeated", "", sorted(mentions)[::2])
    store(session, "seeds", "seeds", "r", seeds)
    store(session, "seeds", "repeated seeds", "r", sorted(seeds)[::2])
    # Edges that no rule may use, since a filter on an edge is where engines have gone wrong.
    a, patterns, b = zip(*sorted(mentions), strict=True)
    for form, excluded in (("other", pa.nulls(len(a), pa.string())), ("surface", "stop word")):
        edges = rows_of(a=b, b=a, first=b, pattern=patterns, form=form, excluded=excluded)
        session.add_edges("Term", "MENTION", "Term", edges)
    x, y = zip(*sorted(seeds), strict=True)
    edges = rows_of(x=x, y=y, first=x, relation="r", excluded="stop word")
    session.add_edges("Term", "SEED", "Term", edges)
    return Catalog(session)


def listed(session):
    return [row[:-1] for row in tuples(session.run("rules/list", relation="r"))]


@settings(max_examples=20)
@given(mentions=MENTIONS, seeds=SEEDS, others=SEEDS, min_support=st.integers(1, 3))
def test_brute_force(empty_session, mentions, seeds, others, min_support):
    expected_rules, expected = oracles.relations(mentions, seeds, min_support)
    with empty_session() as session:
        store(session, "seeds", "others", "other", others)
        catalog = filled(session, mentions, seeds)
        rules.learn(catalog, "other", RuleOptions(min_support=1))
        learned = rules.learn(catalog, "r", RuleOptions("paper", "none", min_support=min_support))
        assert_same(listed(session), expected_rules)

        with patch.object(hypotheses, "STORED", 3):
            found = tuples(hypotheses.infer(catalog, learned, None))
        assert_same([row[:3] for row in found], expected)
        together = {frozenset((a, b)) for a, _, b in mentions}
        assert [row[3] for row in found] == [
            "S" if {*row[:2]} in together else "NS" for row in found
        ]
        assert tuples(hypotheses.stored(catalog, learned)) == found[:3]
        assert tuples(hypotheses.generate(catalog, learned, 2)) == found[:2]
        for x, y, score, _ in found[:2]:
            traces = explanations.explain(catalog, learned, x, y).traces
            used = {trace.evidence[:4] for trace in traces}
            assert sum(rule[3] for rule in used) == pytest.approx(score)


@settings(max_examples=12)
@given(mentions=MENTIONS, seeds=SEEDS, data=st.data())
def test_brute_force_with_classes(empty_session, mentions, seeds, data):
    terms = sorted({term for mention in mentions for term in mention[::2]})
    classes = {term: data.draw(st.sampled_from([[1], [2], [1, 2]])) for term in terms}
    expected_rules, expected = oracles.relations(mentions, seeds, 1, classes)
    with empty_session() as session:
        catalog = filled(session, mentions, seeds)
        session.add_nodes("Class", rows_of(kg_key=["1", "2"], number=[1, 2], name=["1", "2"]))
        members = [{"term": t, "to": str(c), "probability": 0.5} for t in terms for c in classes[t]]
        session.add_edges("Term", "IN_CLASS", "Class", pa.Table.from_pylist(members))
        learned = rules.learn(catalog, "r", RuleOptions("paper", "em", min_support=1))
        assert_same(listed(session), [rule[:3] + rule[5:] for rule in expected_rules])
        found = tuples(hypotheses.generate(catalog, learned, None))
        assert {row[:2]: row[2] for row in found} == pytest.approx(
            {row[:2]: float(row[2]) for row in expected}, abs=1e-8
        )


@settings(max_examples=12)
@given(mentions=MENTIONS, seeds=SEEDS)
def test_brute_force_of_the_other_methods(empty_session, mentions, seeds):
    counts = {rule[:3]: rule[3:5] for rule in oracles.relations(mentions, seeds, 1)[0]}
    with empty_session() as session:
        catalog = filled(session, mentions, seeds)
        rules.learn(catalog, "r", RuleOptions("sum-precision", "none", min_support=1))
        assert {rule[:3]: rule[-1] for rule in listed(session)} == pytest.approx(
            {rule: support / generated for rule, (support, generated) in counts.items()}
        )
        learned = rules.learn(catalog, "r", RuleOptions(min_support=1))
        scores = {rule: hits / (all + scoring.SMOOTHING) for rule, (hits, all) in counts.items()}
        found = {row[:2]: row[2] for row in tuples(hypotheses.generate(catalog, learned, None))}
        assert found == pytest.approx(oracles.smoothed(mentions, seeds, scores), abs=1e-7)


def test_a_hub_whose_terms_fill_more_than_one_of_the_engines_vectors(empty_session):
    terms = [f"the term numbered {number}" for number in range(2500)]
    mentions = {(term, "p", "hub") for term in terms}
    seeds = {("hub", "effect"), ("cause", "hub"), (terms[0], "effect"), ("cause", terms[1])}
    ends = {(t, "effect") for t in terms} | {("cause", t) for t in terms}
    with empty_session() as session:
        catalog = filled(session, mentions, seeds)
        for method, score in (("paper", 2 / 2501), ("smoothed", 1 / (2500 + scoring.SMOOTHING))):
            learned = rules.learn(catalog, "r", RuleOptions(method, "none", min_support=1))
            found = {row[:2]: row[2] for row in tuples(hypotheses.generate(catalog, learned, None))}
            assert found == pytest.approx(dict.fromkeys(ends - seeds, score), abs=1e-8)


def test_mln_favours_the_rule_that_generates_seeds(empty_session):
    seeds = {(f"y{n}", f"z{n}") for n in range(9)} | {(f"good{n}", f"z{n}") for n in range(8)}
    mentions = {(f"good{n}", "good", f"y{n}") for n in range(9)} | {("good0", "bad", "y0")}
    mentions |= {(f"bad{n}", "bad", f"y{n}") for n in range(9)}
    with empty_session() as session:
        catalog = filled(session, mentions, seeds)
        learned = rules.learn(catalog, "r", RuleOptions("mln", "none", min_support=1))
        weights = {rule[:3]: rule[-1] for rule in listed(session)}
        assert weights["good", 1, 1] > 0 > weights["bad", 1, 1]
        assert tuples(hypotheses.generate(catalog, learned, 1))[0][:2] == ("good8", "z8")


def test_em_finds_planted_classes():
    counts = np.kron(np.eye(3), np.random.default_rng(1).integers(1, 5, (6, 8)))
    nouns, classes = clustering.members(clustering.cluster(sparse.csr_array(counts), 3))
    assert nouns.tolist() == list(range(18))
    assert sorted(map(set, classes.reshape(3, 6).tolist()), key=min) == [{0}, {1}, {2}]


@pytest.mark.parametrize(("terms", "size"), [(6, 30), (60, 2500)])
def test_meanings_by_brute_force(empty_session, monkeypatch, terms, size):
    """The larger case fills more than one of the engine's vectors."""
    chance, names = random.Random(0), [f"t{number}" for number in range(terms)]
    ends = [chance.sample(names, 2) for _ in range(size)]
    mentions = sorted({(a, chance.choice("pqr"), b) for a, b in ends})
    seeds = sorted({tuple(chance.sample(names, 2)) for _ in range(3 * terms)})
    meanings = {
        e: {t: chance.choice([1, 2, None]) for t in (e[0], e[-1])} for e in mentions + seeds
    }
    expected_rules, expected = oracles.relations(mentions, seeds, 1, meanings=meanings)
    assert expected_rules != oracles.relations(mentions, seeds, 1)[0]
    add_bridges = paths.add_bridges  # as if the edges came from text
    monkeypatch.setattr(paths, "add_bridges", lambda *usual: add_bridges(*usual[:-1], True))

    with empty_session() as session:
        session.add_nodes("Term", rows_of(kg_key=names))
        for kind, edges, more in (
            ("MENTION", mentions, {"pattern": [edge[1] for edge in mentions]}),
            ("SEED", seeds, {"relation": "r"}),
        ):
            a, b = ([edge[end] for edge in edges] for end in (0, -1))
            first, second = ([meanings[edge][edge[end]] for edge in edges] for end in (0, -1))
            rows = rows_of(a=a, b=b, first=a, first_meaning=first, second_meaning=second, **more)
            session.add_edges("Term", kind, "Term", rows)
        catalog = Catalog(session)
        options = RuleOptions("paper", "none", min_support=1, bridges="same-sense")
        learned = rules.learn(catalog, "r", options)
        assert_same(listed(session), expected_rules)
        found = {row[:2]: row[2] for row in tuples(hypotheses.generate(catalog, learned, None))}
        assert found == pytest.approx({row[:2]: float(row[2]) for row in expected})

        learned = rules.learn(catalog, "r", RuleOptions(min_support=1))
        scores = {rule[:3]: rule[-1] for rule in listed(session)}
        found = {row[:2]: row[2] for row in tuples(hypotheses.generate(catalog, learned, None))}
        assert found == pytest.approx(
            oracles.smoothed(mentions, set(seeds), scores, meanings), abs=1e-6
        )
