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


@pytest.mark.parametrize("version", range(2, FORMAT + 1))
def test_each_format_is_restored_whole_and_saved_again(graph, cli, version):
    original = contents(kg.open(unpack("original.db", version)))
    assert "Restored" in cli("restore", FORMATS / f"{version}.zip").stderr
    assert contents(graph) == original
    cli("backup", "again.zip")
    kg.open("again.db").restore("again.zip")
    assert contents(kg.open("again.db")) == original
    assert [pin[:2] for pin in graph.pins("erp")] == [("dt", "date")]


def test_a_users_own_tables_and_properties(graph, caplog):
    mine = kg.open(unpack("mine.db"))
    mine.query(OWN, write=True)
    mine.backup("mine.zip")
    graph.restore("mine.zip")
    assert graph.query("MATCH (t:Term {name: 'milk'}) RETURN t.owner").tuples() == [("dairy",)]
    if graph.path:
        assert contents(graph) == contents(mine)
        assert graph.query("MATCH (n)-[:ABOUT]->() RETURN n.cost + 1 AS cost") == [{"cost": 2.5}]
    else:
        assert "left out: ABOUT, My note" in caplog.text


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
