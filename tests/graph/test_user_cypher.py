"""Cypher that a user types gets Neo4j's answer. Unmarked tests check that answer on Neo4j too."""

import datetime
import logging
import stat

import pytest

import kg
from kg.graph.user_cypher import copies, reach
from kg.graph.user_cypher.tokens import Statement

embedded = pytest.mark.embedded
SEEDS = "a,b b,c a,c c,d d,b e,b"


@pytest.fixture
def seeds(graph, write, tmp_path, monkeypatch):
    """Two triangles that share b → c, of which one is a cycle, and a second edge from a to b."""
    monkeypatch.setattr(copies, "root", lambda: tmp_path / "copies")
    graph.load_seeds(write("r.csv", "x,y", *SEEDS.split()), "r")
    graph.load_seeds(write("s.csv", "x,y", "a,b"), "s")
    with graph:
        yield graph


def answers(graph, cases):
    assert {cypher: graph.query(cypher).tuples() for cypher in cases} == cases


def test_what_ladybug_answers_wrongly(seeds):
    answers(seeds, {
        "MATCH (a:Term {name: 'a'})-[:SEED]->(b) RETURN count(DISTINCT b), count(*), max(b.name)":
            [(2, 3, "c")],
        "MATCH (t:Term) WITH t.name AS n ORDER BY n DESC LIMIT 2 RETURN collect(n)":
            [(["e", "d"],)],
        "MATCH (a)-[:SEED]->(b)-[:SEED]->(c), (a)-[:SEED]->(c) RETURN count(*)": [(2,)],
        "MATCH (a)-[:SEED]->(b)<-[:SEED]-(c) RETURN count(*)": [(14,)],
        "MATCH (a:Term) OPTIONAL MATCH (a)<-[:SEED]-(b) WITH a, collect(b) AS l WHERE size(l) = 0 "
        "RETURN count(a)": [(2,)],
        "MATCH (t:Term {name: 'a'}) RETURN substring('xyz', 0, 2), labels(t)[0], 'a' + null":
            [("xy", "Term", None)],
        "MATCH (:Term)-[e]->(:Term) RETURN type(e), count(*)": [("SEED", 7)],
        "MATCH p = shortestPath((:Term {name: 'e'})-[:SEED*]->(:Term {name: 'd'})) "
        "RETURN [n IN nodes(p) | n.name]": [(["e", "b", "c", "d"],)],
        "MATCH (n) WHERE n:Term RETURN count(n)": [(5,)],
    })  # fmt: skip


def test_what_arcadedb_would_answer_wrongly(seeds):
    no_x = "MATCH (a:Term {name: 'a'}) OPTIONAL MATCH (a)<-[:SEED]-(x) "
    answers(seeds, {
        "MATCH (t:Term) WITH t ORDER BY t.name LIMIT 2 WHERE t.name > 'a' RETURN t.name": [("b",)],
        no_x + "MATCH (a)-[:SEED]->(x) RETURN count(*)": [(0,)],
        no_x + "RETURN [(x)-->(y) | y], COUNT { (a)-->(x) }, exists((x)--())": [([], 0, False)],
        no_x + "WITH a MATCH (a)-[:SEED]->(x) RETURN count(*)": [(3,)],
        "UNWIND [1] AS i MATCH (s:Term)-[e:SEED]->(t) WITH s, t, e.relation = 's' AS is_s "
        "MATCH (t)-[:SEED]->(u) WHERE (is_s OR is_s) OR (u.name = 'd') RETURN count(*)": [(3,)],
        "MATCH p = (s:Term)-[:SEED*2]->() WHERE s.name = 'e' OR none(n IN nodes(p) WHERE "
        "n.name = 'b') RETURN count(*)": [(2,)],
        "MATCH (t:Term) WHERE COUNT { (t)-->() } % 2 = 1 RETURN count(*)": [(5,)],
        "MATCH (t:Term) WHERE coalesce(any(x IN [null] WHERE x), true) RETURN count(*)": [(5,)],
        "MATCH (t:Term) RETURN sum(CASE WHEN NOT (t)<--() THEN 1 ELSE 0 END)": [(2,)],
        "UNWIND [1, 2, 4] AS x RETURN toString(percentileCont(x, 0.5)), percentileCont(x, 0.75)":
            [("2", 3.0)],
        "RETURN date('2020-01-02'), '2020-01-02'": [(datetime.date(2020, 1, 2), "2020-01-02")],
    })  # fmt: skip


def test_patterns_that_reach_further_than_they_say(seeds):
    answers(seeds, {
        "MATCH (a)-[:SEED*0..0]->(b) WHERE a:Source RETURN count(*)": [(2,)],
        "MATCH (n:!Term&!Meta) RETURN count(*)": [(2,)],
        "MATCH (a:Term) WHERE a.name = 'a' OR a.name = 'e' RETURN count(*)": [(2,)],
        "MATCH (a:Term {name: 'a'}) WITH 1 AS one MATCH (a)-[:SEED]->() RETURN count(*)": [(7,)],
        "MATCH (a:Term {name: 'e'}) OPTIONAL MATCH (a)-->(b) OPTIONAL MATCH (b)<--(c) "
        "RETURN count(c)": [(4,)],
        "MATCH (a:Term {name: 'e'})-[:SEED]->+(b) RETURN count(DISTINCT b)": [(3,)],
        "MATCH (b)<-[:SEED*2]-(:Term {name: 'e'}) RETURN b.name": [("c",)],
    })  # fmt: skip


def test_columns_are_named_without_a_row(seeds):
    cypher = (
        "MATCH (t:Term) WHERE false RETURN DISTINCT t {.name}, [1,  2], t.name AS `a b`, t.limit"
    )
    assert seeds.query(cypher + " LIMIT 1").fields == ("t", "[1,  2]", "a b", "t.limit")


def test_the_labels_in_use(seeds):
    assert {"Term", "Source"} <= {row["label"] for row in seeds.query("CALL db.labels()")}
    assert seeds.query("CALL db.relationshipTypes()") == [{"relationshipType": "SEED"}]


def test_writes(seeds):
    def write(cypher):
        return seeds.query(cypher, write=True).tuples()

    write("MATCH (:Term {name: 'c'})-[s:SEED]-() SET s.score = 0.25")
    write("MATCH (:Term {name: 'a'})-[s:SEED {relation: 's'}]->() DELETE s")
    write(
        "MATCH (e:Term {name: 'e'}) SET e.note = 'new', e.tags = ['x'] "
        "CREATE (:Note {n: 1})-[:ON]->(e)"
    )
    answers(seeds, {
        "MATCH ()-[s:SEED]->() RETURN s.score, count(*) ORDER BY s.score": [(0.25, 3), (None, 3)],
        "MATCH (n:Note)-[:ON]->(t) RETURN keys(n), t.note, t.tags": [(["n"], "new", ["x"])],
    })  # fmt: skip
    with pytest.raises(kg.KgError, match="DETACH|still has"):
        write("MATCH (t:Term {name: 'b'}) DELETE t")
    write("MATCH (:Term)-[:SEED]-(t:Term) DETACH DELETE t")
    assert seeds.query("MATCH (t:Term) RETURN t") == []


@embedded
@pytest.mark.parametrize(
    ("cypher", "advice"),
    [
        ("CREATE (:Term {name: 'x'})", "needs a kg_key"),
        ("CREATE (:Term {kg_key: 'a'})", "primary key"),
        ("MATCH (t:Term) SET t.kg_key = t.name + '!'", "cannot change"),
        ("MATCH (t:Term) SET t:Big", "one label"),
        ("MATCH (t:Term) SET t.frequency = 0.5", "holds INT64"),
        ("CREATE INDEX FOR (t:Term) ON (t.name)", "has no CREATE INDEX"),
        ("COPY (MATCH (t:Term) RETURN t.name) TO 'out.csv'", "--output"),
        ("LOAD FROM 'r.csv' RETURN *", "LOAD CSV"),
        ("RETURN `sql`.sysdate()", "no function"),
        ("RETURN date('99999-01-01')", "cannot parse"),
        ("MATCH p = shortestPath((:Term)-[*]-(:Term)) WHERE length(p) > 1 RETURN p", "LIMIT 1"),
        (
            "MATCH ()-[e:SEED]->()-[:SEED {relation: e.relation}]->() RETURN 1",
            "compare it in WHERE",
        ),
    ],
)
def test_a_refusal_names_a_way_and_changes_nothing(seeds, snapshot, cypher, advice):
    before = snapshot()
    with pytest.raises(kg.QueryError, match=advice):
        seeds.query(cypher, write=True)
    assert snapshot() == before


@embedded
def test_a_crash_ends_only_the_query(seeds):
    seeds._queries._started_worker()._process.kill()
    with pytest.raises(kg.QueryError, match="crashed"):
        seeds.query("RETURN 1 AS n")
    assert seeds.query("RETURN 1 AS n") == [{"n": 1}]


@embedded
def test_a_date_that_python_cannot_hold_is_an_error(seeds):
    seeds.query("ALTER TABLE Term ADD d DATE DEFAULT date('99999-01-01')", write=True)
    with pytest.raises(kg.QueryError, match="out of range"):
        seeds.query("MATCH (t:Term) RETURN t.d")


@embedded
def test_a_users_own_tables(seeds):
    seeds.query(
        "CREATE NODE TABLE Note(id SERIAL PRIMARY KEY, day DATE, price DECIMAL(5, 2), "
        "state STRING DEFAULT 'open'); CREATE REL TABLE ABOUT(FROM Note TO Term, day DATE); "
        "LOAD CSV WITH HEADERS FROM 's.csv' AS row MATCH (t:Term {name: row.x}) "
        "CREATE (:Note {day: date('2020-01-02'), price: 1.5})"
        "-[:ABOUT {day: date('2021-01-01')}]->(t); "
        "MATCH (n:Note)-[e]->() SET n.price = n.price * 2, e.day = e.day + duration('P1D')",
        write=True,
    )
    assert seeds.query(
        "MATCH (n:Note)-[e]->(t) RETURN n.day, n.price, n.state, e.day, t.name"
    ).tuples() == [(datetime.date(2020, 1, 2), 3.0, "open", datetime.date(2021, 1, 2), "a")]


@embedded
def test_values_of_a_users_own_types(graph):
    with graph._database.writing() as session:
        for cypher in (
            "CREATE NODE TABLE Odd(id INT64 PRIMARY KEY, price DECIMAL(5, 2), big UINT128, "
            "place STRUCT(x INT64), names STRING[][])",
            "CREATE (:Odd {id: 1, price: -0.05})",
            "CREATE (:Odd {id: 2, big: 7, place: {x: 3}})",
        ):
            session.execute(cypher, {})
    rows = graph.query("MATCH (o:Odd) RETURN o.price, o.big, o.place ORDER BY o.id")
    assert rows.tuples() == [(-0.05, None, None), (None, 7, {"x": 3})]
    with pytest.raises(kg.QueryError, match="list of lists"):
        graph.query("MATCH (o:Odd) SET o.names = [['a'], ['b']]", write=True)


def test_an_edge_from_a_node_to_itself(seeds):
    seeds.query(
        "MATCH (t:Term {name: 'a'}) CREATE (t)-[:LOOP]->(t)-[:LOOP]->(:Term {kg_key: 'z'})",
        write=True,
    )
    for start in ("p = ", ""):
        rows = seeds.query(f"MATCH {start}(t:Term)<-[:LOOP]-(t) RETURN t.name, count(*)")
        assert rows.tuples() == [("a", 1)]


@embedded
def test_a_kept_copy_lasts_until_its_tables_change(seeds, write, monkeypatch, caplog):
    monkeypatch.setattr(reach, "NEARBY_ROWS", 1)
    caplog.set_level(logging.INFO, "kg")

    def count():
        caplog.clear()
        [(edges,)] = seeds.query("MATCH ()-[:SEED]->() RETURN count(*)").tuples()
        return edges, "Copying" in caplog.text

    assert [count(), count()] == [(7, True), (7, False)]
    seeds.load_schema(write("schema.csv", "table,column", "t,c"))
    assert count() == (7, False)
    seeds.load_seeds(write("s.csv", "x,y", "a,b", "b,a"), "s")
    assert count() == (8, True)
    assert len(list(copies.root().glob("*/*/graph"))) == 1
    assert stat.S_IMODE(copies.root().stat().st_mode) == 0o700
    seeds.drop("s")
    assert not list(copies.root().glob("*/*/graph"))


@embedded
def test_the_memory_limit_holds(graph, monkeypatch):
    monkeypatch.setenv("KG_MEMORY_GB", "0.1")
    with pytest.raises(kg.QueryError, match="KG_MEMORY_GB"):
        graph.query(
            "UNWIND range(1, 9999) AS a UNWIND range(1, 9999) AS b RETURN collect(a + ' ' + b)"
        )


def test_merge_sets_what_it_finds_and_what_it_creates(seeds):
    rows = seeds.query(
        "UNWIND ['a', 'new'] AS key MERGE (t:Term {kg_key: key}) "
        "ON CREATE SET t.frequency = 1 ON MATCH SET t.frequency = 2 RETURN t.frequency",
        write=True,
    )
    assert rows.tuples() == [(2,), (1,)]


def test_a_subquery_as_a_value_in_a_map(seeds):
    rows = seeds.query("MATCH (t:Term {name: 'a'}) RETURN {seeded: EXISTS { (t)-->() }} AS m")
    assert rows == [{"m": {"seeded": True}}]


def test_a_word_of_cypher_can_be_a_variable():
    statement = Statement("MATCH (set) WITH set.a AS limit WHERE limit ENDS WITH x RETURN limit")
    assert [statement.word(at) for at in statement.clauses] == ["MATCH", "WITH", "WHERE", "RETURN"]
