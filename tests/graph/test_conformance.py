"""The quick part of `python -m benchmarks.conformance`."""

import pytest
import servers

import kg
from benchmarks.conformance import embedded, graph, reference
from benchmarks.conformance.comparison import difference
from benchmarks.conformance.generator import queries


@pytest.mark.neo4j
def test_generated_queries_get_the_answer_of_neo4j(neo4j_server, tmp_path):
    servers.wipe(neo4j_server)
    chosen = queries(seed=0, count=100)
    answers = reference.answers(neo4j_server, chosen)
    graph.store(graph.data(), tmp_path / "kg.db")
    found = {"same": [], "differs": [], "refused": [], "crashed": []}
    with kg.open(tmp_path / "kg.db") as opened:
        for query, expected in zip(chosen, answers, strict=True):
            if expected is None:  # Neo4j itself failed
                continue
            verdict, detail = embedded.outcome(opened, query, expected)
            found[verdict].append((query.cypher, query.parameters, detail))
    assert found["differs"] == []
    assert found["crashed"] == []
    assert len(found["refused"]) <= 0.05 * len(chosen), found["refused"]


@pytest.mark.neo4j
def test_a_server_that_holds_data_is_left_alone(neo4j_server):
    servers.wipe(neo4j_server)
    servers.run(neo4j_server, "CREATE (:Customer)")
    with pytest.raises(kg.InputError, match="empty"):
        reference.answers(neo4j_server, [])
    assert servers.run(neo4j_server, "MATCH (n:Customer) DELETE n RETURN count(*)") == [[1]]


def test_a_seed_gives_the_same_queries():
    assert queries(seed=1, count=50) == queries(seed=1, count=80)[:50] != queries(seed=2, count=50)


@pytest.mark.parametrize(
    ("expected", "found", "options", "same"),
    [
        ([0.3], [0.1 + 0.2], {}, True),
        ([1], [1.0], {}, False),
        ([1], [True], {}, False),
        ([[]], [None], {}, False),
        ([1, 1, 2], [1, 2, 2], {}, False),
        ([1, 2], [2, 1], {}, True),
        ([1, 2], [2, 1], {"ordered": True}, False),
        ([[1, 2]], [[2, 1]], {}, False),
        ([[1, 2]], [[2, 1]], {"bags": ["x"]}, True),
    ],
)
def test_what_counts_as_the_same_answer(expected, found, options, same):
    rows = [[{"x": value} for value in column] for column in (expected, found)]
    assert (difference(*rows, **options) is None) == same
