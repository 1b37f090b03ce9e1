"""A user's Cypher is read-only unless they say otherwise."""

import json
import os
import re
from pathlib import Path

import networkx
import pytest

import kg
from kg.base.isolation import Limits, StoppedError, Worker
from kg.graph.values import readable


@pytest.fixture(params=["new", "stored"])
def any_graph(graph, write, request):
    write("secret.csv", "x,y", "a,b")
    if request.param == "stored":
        graph.load_seeds("secret.csv", "r")
    return graph


@pytest.mark.parametrize(
    "cypher",
    [
        "CREATE (:Term {kg_key: 'new'})",
        "MATCH (t:Term) DETACH DELETE t",
        "/* only a look */ copy (RETURN 1) to 'out.csv'",
        "PROFILE COPY (RETURN 1) TO 'out.csv'",
        "RETURN 1; COPY (RETURN 1) TO 'out.csv'",
        "EXPORT DATABASE 'out.csv'",
        "LOAD FROM 'secret.csv' RETURN *",
        "UNWIND [1] AS n LOAD/**/FROM 'secret.csv' RETURN *",
        "WITH 1 AS n WHERE n = 1LOAD\u00a0FROM 'secret.csv' RETURN *",
        "CALL read_csv_serial('secret.csv') RETURN *",
        "WITH 1 AS n CALL `read_csv_serial`('secret.csv') RETURN *",
    ],
)
def test_refused_without_write(any_graph, cypher):
    with pytest.raises(kg.QueryError, match="--write|one at a time"):
        any_graph.query(cypher)
    assert not Path("out.csv").exists()


def test_keywords_in_text_are_text(graph):
    text = "'; COPY x TO 'y' // LOAD FROM :Table"
    cypher = r"WITH {call: 'LOAD FROM \'; :Table'} AS m RETURN m.call AS a, $text AS b; // CALL x"
    assert graph.query(cypher, {"text": text}) == [{"a": "LOAD FROM '; :Table", "b": text}]


def test_nodes_and_reserved_labels(graph, write):
    graph.load_schema(write("s.csv", "table,column", "t,c"))
    [row] = graph.query("MATCH (:Table)-[:HAS_COLUMN]->(c:Column) RETURN c, sum(c.position) AS n")
    assert (row["c"]["_label"], row["c"]["name"], row["n"]) == ("Column", "c", 1)


def test_parameters_and_stdin(cli):
    result = cli(
        "query", "-", "--param", "n=2", "--param", "s=007", "--format", "csv",
        input="RETURN $n + 1 AS n, $s AS s, 0.1234567891 AS p",
    )  # fmt: skip
    assert result.stdout == "n,s,p\n3,007,0.1234567891\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["MATCH (n)\nRETRUN n"], "RETRUN"),
        (["RETURN 'a\nb' 'c'"], " input "),
        (["RETURN 1 AS a, 2 AS a"], "(?i)same name|more than once"),
        (["RETURN $name, '$other'", "--param", "nmae=1"], "--param name=VALUE"),
        (["RETURN $x", "--param", f"x={2**70}"], "64 bits"),
        (["RETURN $x", "--param", "x=caf\udce9"], "not UTF-8"),
        (["RETURN 'caf\udce9'"], "not UTF-8"),
    ],
)
def test_a_bad_query_gets_one_line(cli, arguments, message):
    [line] = cli("query", *arguments, status=1).stderr.splitlines()
    assert re.search(message, line)


def test_a_dollar_in_text_is_no_parameter(graph):
    assert graph.query("RETURN '$a' AS `$b`, $名 AS c // $d", {"名": 1}) == [{"$b": "$a", "c": 1}]


def test_json_is_valid_for_any_value(cli):
    cypher = "RETURN 0.0/0.0 AS a, [1.0/0.0, 1.5] AS b, date('2020-01-02') AS c"
    assert json.loads(cli("query", cypher, "--format", "json").stdout) == [
        {"a": None, "b": [None, 1.5], "c": "2020-01-02"}
    ]


@pytest.mark.parametrize(
    "cypher", ["MATCH (n) DETACH DELETE n", "MATCH (m:Meta) SET m.format = NULL"]
)
def test_a_write_cannot_lose_the_format(any_graph, cypher):
    any_graph.query(cypher, write=True)
    any_graph.load_seeds("secret.csv", "r")
    assert [seed[:2] for seed in any_graph.seeds("r")] == [("a", "b")]


@pytest.mark.embedded
def test_a_write_may_drop_only_the_users_own_tables_and_properties(graph):
    for cypher in (
        "CREATE NODE TABLE Note(id INT64 PRIMARY KEY)", "DROP TABLE Note",
        "ALTER TABLE Term ADD note STRING", "ALTER TABLE Term DROP note",
    ):  # fmt: skip
        graph.query(cypher, write=True)
    for cypher in (
        "DROP TABLE Meta",
        "ALTER TABLE Source DROP kind",
        "ALTER TABLE Pin RENAME TO P",
    ):
        with pytest.raises(kg.QueryError, match="nothing was changed"):
            graph.query(cypher, write=True)
    assert list(graph.status()) == []


@pytest.mark.parametrize("label", ["Source", "Result", "Review", "Rejection"])
def test_a_write_cannot_break_the_catalog(any_graph, label):
    before = list(any_graph.status())
    with pytest.raises(kg.QueryError, match="nothing was changed"):
        any_graph.query(f"CREATE (:{label} {{kg_key: 'x'}})", write=True)
    assert list(any_graph.status()) == before


@pytest.fixture
def chain(graph, write):
    graph.load_seeds(write("s.csv", "x,y", "雨,flood", "flood,<b>&"), "r")
    return graph


def test_rows_as_a_graph_and_as_a_table(chain):
    rows = chain.query("MATCH p = (:Term {name: '<b>&'})<-[:SEED*1..2]-(:Term) RETURN p")
    assert sorted(rows.networkx().edges(data="relation")) == [
        ("Term:flood", "Term:<b>&", "r"),
        ("Term:雨", "Term:flood", "r"),
    ]
    table = chain.query("MATCH (t:Term) RETURN t, size(t.name) AS n ORDER BY n LIMIT 1").arrow
    assert (table["t"][0]["name"].as_py(), table["n"].to_pylist()) == ("雨", [1])
    for cypher, message in (("e", "without its ends"), ("e.relation", "no node")):
        with pytest.raises(kg.QueryError, match=message):
            chain.query(f"MATCH (:Term)-[e:SEED]->(:Term) RETURN {cypher}").networkx()


def test_graphml_is_read_back(chain, cli):
    cli("query", "MATCH p = (:Term)-[:SEED]->(:Term) RETURN p", "-o", "out.graphml")
    back = networkx.read_graphml("out.graphml")
    assert sorted(name for _, name in back.nodes(data="name")) == ["<b>&", "flood", "雨"]
    assert back.edges["Term:雨", "Term:flood"]["_label"] == "SEED"


def test_only_some_rows_are_kept_but_all_are_counted(graph, cli):
    rows = graph.query("UNWIND range(1, 70) AS n RETURN n", top=2)
    assert (rows.tuples(), rows.total) == ([(1,), (2,)], 70)
    assert "first 40 rows of 70" in cli("query", "UNWIND range(1, 70) AS n RETURN n").stderr


def test_a_file_with_parameters_of_reserved_names(graph, cli):
    Path("q.cypher").write_text("// 表\r\nRETURN $table + $column AS n;\r\n// end", "utf-16")
    given = ("--param", "table=1", "--param", "column=2", "--param", "unused=3")
    assert cli("query", "--file", "q.cypher", *given, "--format", "csv").stdout == "n\n3\n"


def test_a_script_takes_effect_as_a_whole(graph):
    script = "CREATE (:Term {kg_key: $a}); MATCH (t:Term) RETURN t.kg_key AS key"
    for end in ("; RETURN nothing", "; COMMIT; RETURN nothing"):
        with pytest.raises(kg.QueryError):
            graph.query(script + end, {"a": "lost"}, write=True)
    assert graph.query(script, {"a": "kept;"}, write=True) == [{"key": "kept;"}]


def test_a_runaway_query_is_stopped(chain):
    endless = "UNWIND range(1, 99999) AS a UNWIND range(a, 99999) AS b RETURN sum(a * b % 7)"
    with chain:
        with pytest.raises(kg.QueryError, match="stopped after 0.5 s"):
            chain.query(endless, timeout=0.5)
        [row] = chain.query("MATCH p = (:Term {name: '雨'})-[:SEED]->() RETURN p", timeout=60)
        assert readable(row["p"]) == "(:Term '雨')-[:SEED 'r']->(:Term 'flood')"
    assert len(chain.seeds("r")) == 2


def test_a_crash_or_too_much_memory_ends_only_the_call():
    worker, limits = Worker("os"), Limits(10**7, processor_seconds=0.3)
    for reason, *work in (
        ("crash", os._exit, 1),
        ("memory", exec, "import time; held = b'x' * 10**8; time.sleep(30)"),
        ("time", exec, "while True: pass"),
    ):
        with pytest.raises(StoppedError, match=reason):
            worker.call(limits, *work)
    with pytest.raises(FileNotFoundError):
        worker.call(limits, os.stat, "absent")
    assert worker.call(limits, abs, -1) == 1
    worker.close()
