"""Backups hold everything, need no engine, and replace nothing."""

import json
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from samples import FORMATS, contents, unpack

import kg
from kg.graph.database import FORMAT

OWN = """
CREATE NODE TABLE `My note`(id SERIAL PRIMARY KEY, text STRING, tags STRING[], cost DECIMAL(5, 2));
CREATE REL TABLE ABOUT(FROM `My note` TO Term, since DATE);
ALTER TABLE Term ADD owner STRING;
MATCH (t:Term {name: 'milk'}) SET t.owner = 'dairy'
CREATE (:`My note` {text: '', tags: ['a'], cost: 1.5})-[:ABOUT {since: date('2020-01-02')}]->(t)
"""


def execute(graph, *statements):
    """On the embedded engine itself, whose types are wider than Cypher's."""
    with graph._database.writing() as session:
        return [session.records(statement, {}).tuples() for statement in statements][-1]


@pytest.mark.parametrize("version", range(2, FORMAT + 1))
def test_each_format_is_restored_whole_and_saved_again(graph, cli, version):
    original = contents(kg.open(unpack("original.db", version)))
    assert "Restored" in cli("restore", FORMATS / f"{version}.zip").stderr
    assert contents(graph) == original
    cli("backup", "again.zip")
    kg.open("again.db").restore("again.zip")
    assert contents(kg.open("again.db")) == original
    assert [pin[:4] for pin in graph.pins("erp")] == [("dt", "", "", "00000002-n")]


def test_a_users_own_tables_and_properties(graph, caplog):
    mine = kg.open(unpack("mine.db"))
    execute(mine, *OWN.split(";"))
    mine.backup("mine.zip")
    graph.restore("mine.zip")
    assert graph.query("MATCH (t:Term {name: 'milk'}) RETURN t.owner").tuples() == [("dairy",)]
    if graph.path:
        assert contents(graph) == contents(mine)
        assert execute(graph, "MATCH (n:`My note`)-[:ABOUT]->() RETURN n.cost + 1") == [(2.5,)]
    else:
        assert "left out: ABOUT, My note" in caplog.text


UUID = "UUID('123e4567-e89b-12d3-a456-426614174000')"
VALUES = {
    "STRUCT(a STRING, b INT64)": "{a: 'x, y: }', b: 1}",
    "STRUCT(uuid STRING, b STRUCT(c DATE))[]": "[NULL, {uuid: 'p,q', b: {c: date('2020-01-02')}}]",
    "STRING[][]": "[['a,b', ' c', ''], ['[', NULL]]",
    "MAP(STRING, INT64)": "map(['a=b', 'c,'], [1, 2])",
    "DOUBLE[2]": "[0.1234567890123, 1e300]",
    "DOUBLE[]": "[0.0 / 0.0]",
    "DECIMAL(38, 10)": "'1234567890123456789012345678.0123456789'",
    "DECIMAL(5, 2)": "-0.05",
    "INT128": "'170141183460469231731687303715884105727'",
    "INTERVAL": "'1 year 2 days 3 us'",
    "TIMESTAMP_TZ": "'2020-01-01 01:02:03+09'",
    "UUID[]": f"[{UUID}]",
    "JSON": "'[1]'",
}


@pytest.mark.embedded
def test_values_of_every_kind_come_back_on_nodes_and_edges(graph):
    declared = ", ".join(f"v{at} {kind}" for at, kind in enumerate(VALUES))
    given = ", ".join(f"v{at}: CAST({VALUES[kind]} AS {kind})" for at, kind in enumerate(VALUES))
    execute(
        graph,
        f"CREATE NODE TABLE Note(id INT128 PRIMARY KEY, {declared})",
        f"CREATE REL TABLE NEXT(FROM Note TO Note, {declared})",
        "CREATE (:Note {id: -1})-[:NEXT]->(:Note {id: 2})",
        f"CREATE (:Note {{id: 3, {given}}})-[:NEXT {{{given}}}]->(:Note {{id: 4}})",
    )
    texts = ", ".join(f"CAST({v}.v{at} AS STRING)" for v in "ae" for at in range(len(VALUES)))
    shown = (
        f"MATCH (a:Note)-[e:NEXT]->(b:Note) RETURN a.id, b.id, a.v0, e.v2, {texts} ORDER BY a.id"
    )
    expected = execute(graph, shown)
    assert expected[1][2:4] == ({"a": "x, y: }", "b": 1}, [["a,b", " c", ""], ["[", None]])
    graph.backup("mine.zip")
    kg.open("restored.db").restore("mine.zip")
    graph.copy("copy.db")
    assert execute(kg.open("restored.db"), shown) == execute(kg.open("copy.db"), shown) == expected


@pytest.mark.embedded
@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("UNION(a INT64, b STRING)", "union_value(b := '1')"),
        ("DECIMAL(5, 2)[]", "[-0.05]"),
        ("STRUCT(a STRING, b INTERVAL)", "{a: 'x,y', b: interval('1 year')}"),
    ],
)
def test_a_value_that_would_not_come_back_is_refused(graph, cli, kind, value):
    execute(
        graph, f"CREATE NODE TABLE Note(id INT64 PRIMARY KEY, v {kind})", "CREATE (:Note {id: 1})"
    )
    assert graph.copy("without.db").nodes == 1
    execute(graph, f"CREATE (:Note {{id: 2, v: CAST({value} AS {kind})}})")
    for command, name in (("backup", "mine.zip"), ("copy", "copy.db")):
        assert f"Note.v holds a value of type {kind}" in cli(command, name, status=1).stderr
        assert not Path(name).exists()


def test_a_nested_property_of_kgs_own_table(graph):
    mine, names = kg.open("mine.db"), [["a,b"], ["c"]]
    with mine._database.writing() as session:
        session.execute("ALTER TABLE Term ADD names STRING[][]", {})
        session.add_nodes("Term", pa.table({"kg_key": ["milk"], "names": [names]}))
    mine.backup("mine.zip")
    graph.restore("mine.zip")
    [(found,)] = execute(graph, "MATCH (t:Term) RETURN t.names")
    assert found == (names if graph.path else json.dumps(names))  # a server has no such type


@pytest.mark.embedded
def test_a_backup_with_wordnet_carries_its_notice(graph, write):
    kg.open(unpack("with.db")).backup("with.zip")
    graph.load_seeds(write("s.csv", "x,y", "a,b"), "r")
    graph.backup("without.zip")
    with zipfile.ZipFile("with.zip") as holding, zipfile.ZipFile("without.zip") as lacking:
        assert b"Copyright 2006 by Princeton University" in holding.read("WordNet-LICENSE.txt")
        assert "WordNet-LICENSE.txt" not in lacking.namelist()


def test_a_backup_is_plain_parquet():
    with zipfile.ZipFile(FORMATS / "2.zip") as archive:
        [pin] = pq.read_table(pa.BufferReader(archive.read("Pin.parquet"))).to_pylist()
    assert (pin["source"], pin["token"], pin["english"]) == ("erp", "dt", "date")


@pytest.mark.embedded
def test_nothing_is_replaced(graph, cli, snapshot):
    assert "is empty" in cli("backup", "none.zip", status=1).stderr
    unpack("kg.db")
    before = snapshot()
    assert "holds a knowledge base" in cli("restore", FORMATS / "2.zip", status=1).stderr
    assert "in .zip" in cli("backup", "other.db", status=1).stderr
    assert snapshot() == before and not Path("none.zip").exists()


def repeated_pins():
    pq.write_table(pa.table({"kg_key": ["x" * 1000] * 100_000}), data := pa.BufferOutputStream())
    return data.getvalue().to_pybytes()


@pytest.mark.embedded
@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        ("manifest.json", lambda data: json.dumps(json.loads(data) | {"format": 99}), "upgrade kg"),
        ("manifest.json", lambda data: b"[]", "damaged"),
        ("manifest.json", lambda data: data.replace(b'"Pin"', b'"P`in"'), "cannot be copied"),
        ("SEED-Term-Term.parquet", lambda data: data[:-9], "damaged"),
        ("Pin.parquet", lambda data: repeated_pins(), "expands to more than"),
    ],
)
def test_a_bad_backup_restores_nothing(graph, member, change, message):
    with zipfile.ZipFile(FORMATS / "2.zip") as good, zipfile.ZipFile("bad.zip", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, change(good.read(name)) if name == member else good.read(name))
    with pytest.raises(kg.KgError, match=message):
        graph.restore("bad.zip")
    assert not graph.path.exists()
