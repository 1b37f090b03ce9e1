"""Loads are atomic and repeatable, and the file is safe with other processes."""

import os
import random
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import ladybug
import pytest
import servers
from samples import unpack

import kg
from kg.graph import embedded, layout, server_session


def edges(graph, kind="MENTION", property="pattern"):
    return set(
        graph.query(f"MATCH (x)-[e:{kind}]->(y) RETURN x.name, e.{property}, y.name").tuples()
    )


@contextmanager
def other_process(code):
    """Runs the code, which calls hold() at the point where the test should go on."""
    prelude = "def hold(): print(flush=True); input()\n"
    with subprocess.Popen(
        [sys.executable, "-c", prelude + code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        assert process.stdout.readline()
        yield
        process.kill()


@pytest.fixture
def loaded(graph, write):
    graph.load_mentions(write("m.csv", "x,pattern,y", "a,p,b"))
    return graph


def test_a_second_load_changes_nothing(loaded, write, snapshot):
    assert loaded.load_mentions(write("copy.csv", "x,pattern,y", "a,p,b")).outcome == "unchanged"
    before = snapshot()
    for name in ("m.csv", "copy.csv"):
        assert loaded.load_mentions(name).outcome == "unchanged"
    assert snapshot() == before


def test_an_edited_file_replaces_itself_but_a_namesake_does_not(loaded, write):
    assert loaded.load_mentions(write("m.csv", "x,pattern,y", "a,p,c")).outcome == "replaced"
    assert loaded.load_mentions(write("other/m.csv", "x,pattern,y", "d,p,e")).name == "m-2"
    assert edges(loaded) == {("a", "p", "c"), ("d", "p", "e")}


def test_a_failed_load_leaves_the_graph_as_it_was(loaded, write, monkeypatch, snapshot):
    def fail(*_):
        raise OSError("No space left on device")

    before = snapshot()
    for session in (embedded.EmbeddedSession, server_session.ServerSession):
        monkeypatch.setattr(session, "add_edges", fail)
    with pytest.raises(OSError, match="No space"):
        loaded.load_mentions(write("m.csv", "x,pattern,y", "c,p,d"))
    assert snapshot() == before
    assert not list(Path().glob("*draft*"))


@pytest.mark.embedded
def test_a_writer_blocks_no_reader_and_may_be_killed(loaded, write, cli, monkeypatch):
    monkeypatch.setattr(embedded, "WAIT_SECONDS", 0)
    with other_process(
        "import kg\n"
        "with kg.open()._database.writing() as s:\n"
        "    s.execute('MATCH (t:Term) DETACH DELETE t', {}); hold()"
    ):
        assert edges(loaded) == {("a", "p", "b")}
        assert "in use by another process" in cli("drop", "m", status=1).stderr
    loaded.load_mentions(write("n.csv", "x,pattern,y", "c,p,d"))
    assert edges(loaded) == {("a", "p", "b"), ("c", "p", "d")}


@pytest.mark.embedded
def test_another_program_holds_the_file_and_its_writes_are_kept(loaded, write, cli):
    with other_process(
        "import ladybug\nc = ladybug.Connection(ladybug.Database('kg.db'))\n"
        "c.execute('CREATE (:Term {kg_key: \"theirs\"})'); hold()"
    ):
        for command in (["status"], ["load", "mentions", "m.csv"]):
            assert "kg.db is in use by another process" in cli(*command, status=1).stderr
    loaded.load_mentions(write("n.csv", "x,pattern,y", "c,p,d"))
    assert loaded.query("MATCH (t:Term {kg_key: 'theirs'}) RETURN count(*) AS n") == [{"n": 1}]


def another_program_writes():
    code = (
        "import ladybug\nc = ladybug.Connection(ladybug.Database('kg.db'))\n"
        "c.execute('CREATE (:Term {kg_key: \"theirs\"})')"
    )
    return subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.embedded
def test_another_program_is_kept_out_during_a_write(loaded):
    with loaded._database.writing():
        assert not another_program_writes()


@pytest.mark.embedded
def test_a_write_that_slips_past_the_lock_is_kept(loaded):
    with pytest.raises(kg.DatabaseError, match="in use"), loaded._database.writing():
        loaded.path.read_bytes()  # closing the file ends this process's lock on it
        assert another_program_writes()
    assert loaded.query("MATCH (t:Term {kg_key: 'theirs'}) RETURN count(*) AS n") == [{"n": 1}]


def test_loads_and_drops_in_any_order_keep_exactly_the_right_edges(graph, write):
    generator, model = random.Random(0), {}
    for _ in range(14):
        name = generator.choice("abc")
        if name in model and generator.random() < 0.4:
            graph.drop(name)
            del model[name]
        else:
            model[name] = {
                (f"term number {generator.randrange(900)}",
                 f"pattern {name} {generator.randrange(40)}",
                 f"other term {generator.randrange(900)}")
                for _ in range(generator.choice([3, 3000]))
            }  # fmt: skip
            rows = map(",".join, sorted(model[name]))
            graph.load_mentions(write(f"{name}.csv", "x,pattern,y", *rows))
        expected = set().union(*model.values())
        assert edges(graph) == expected
        terms = {row["t.name"] for row in graph.query("MATCH (t:Term) RETURN t.name")}
        assert terms == {term for x, _, y in expected for term in (x, y)}


def test_drop_takes_a_relation(loaded, write):
    loaded.load_seeds(write("s.csv", "x,y", "b,c"), "r")
    loaded.rules("r")
    assert loaded.drop("r") == ["s"]
    assert list(loaded.status()) == [("m", "mentions", 1, "")]


def test_reading_creates_no_file(graph):
    assert list(graph.status()) == []
    assert graph.query("MATCH (t:Term) RETURN t") == []
    assert list(Path().iterdir()) == []


@pytest.mark.embedded
def test_a_newer_format_is_refused(loaded):
    with ladybug.Database(loaded.path) as database, ladybug.Connection(database) as connection:
        connection.execute("MATCH (m:Meta) SET m.format = m.format + 1")
    for call in (loaded.status, lambda: loaded.load_mentions("m.csv")):
        with pytest.raises(kg.DatabaseError, match="upgrade kg"):
            call()


@pytest.mark.embedded
@pytest.mark.parametrize("content", [b"x,y\n", b"SQLite format 3\0" * 999])
def test_another_kind_of_file_is_left_alone(graph, write, content):
    Path("kg.db").write_bytes(content)
    with pytest.raises(kg.DatabaseError, match="kg database"):
        graph.load_mentions(write("m.csv", "x,pattern,y", "a,p,b"))
    assert Path("kg.db").read_bytes() == content


@pytest.mark.embedded
@pytest.mark.parametrize("share", [0.01, 0.5, 0.99])
def test_a_truncated_database_is_named_as_such(loaded, share):
    content = Path("kg.db").read_bytes()
    Path("kg.db").write_bytes(content[: int(share * len(content))])
    for call in (loaded.status, lambda: loaded.query("RETURN 1", write=True)):
        with pytest.raises(kg.DatabaseError, match="cut short"):
            call()


@pytest.mark.parametrize("version", range(1, embedded.FORMAT + 1))
def test_each_format_opens(graph, write, version):
    sample = kg.open(unpack("kg.db", version))
    if not graph.path:  # a server holds no empty property, so the copy is as that release left it
        sample.copy(os.environ["KG_DB"])
        servers.run(os.environ["KG_DB"], f"MATCH (m:Meta) SET m.format = {version}")
    assert [column[:3] for column in graph.columns("shop")] == [
        ("orders", "order_date", "DATE"),
        ("orders", "ship_day", "DATE"),
    ]
    assert graph.query("MATCH (k:Token {text: 'day'}) RETURN k.synset").tuples() == [
        ("00000003-n",)
    ]
    assert [entry.english for entry in graph.dictionary("erp")] == ["sale date", "ship day"]
    assert [pin[:4] for pin in graph.pins("erp")] == [("dt", "", "", "00000002-n")]
    assert [d[1:5:2] for d in graph.decisions("shop", "erp")] == [("order_date", "sale_dt")]
    assert graph.query("MATCH (a)-[:MATCHES {score: 1.0}]->(b) RETURN b.name").tuples() == [
        ("sale_dt",)
    ]
    assert "gone" in str(list(graph.report("shop", "erp", only="changes")))
    assert ("milk", "prevention", "fracture") in edges(graph, "HYPOTHESIS", "relation")
    graph.load_seeds(write("s.csv", "x,y", "vitamin D,fracture"), "prevention")
    assert ("salmon", "fracture") in [row[:2] for row in graph.infer("prevention")]
    assert graph.explain("causation", "iron deficiency", "fatigue")[0].bridge == "anaemia"
    assert [row[:4] for row in graph.rejections()] == [
        ("pair", "causation", "smoking", "heart attack")
    ]
    assert [row.relation for row in graph.acceptances()] == ["prevention"]
    assert ("relief", "patterns", 2, "relief") in graph.status()


@pytest.mark.embedded
def test_format_1_is_upgraded_by_the_first_write_and_gains_senses(graph, cli, snapshot):
    unpack("kg.db", 1)
    before, senses = snapshot(), "MATCH (t:Term {name: 'osteoporosis'}) RETURN t.synset"
    assert graph.query(senses).tuples() == [(None,)]
    assert graph.copy("copy.db").nodes > 100
    assert snapshot() == before
    cli("view", "hypothesis", "prevention", "-o", "page.html")
    assert graph.query(senses).tuples() == [("14210354-n",)]
    assert graph.query("MATCH (m:Meta) RETURN m.format").tuples() == [(embedded.FORMAT,)]
    columns = "CALL table_info('{}') RETURN name, type"
    with embedded.EmbeddedDatabase("kg.db").reading() as old, graph._database.empty() as new:
        for table in layout.tables():
            assert len({str(s.execute(columns.format(table.name), {})) for s in (old, new)}) == 1


def test_a_file_name_that_is_not_unicode(graph, write):
    assert graph.load_seeds(write("caf\udce9.csv", "x,y", "a,b"), "r").name == "caf?"


@pytest.mark.embedded
def test_a_users_table_gives_way_to_a_new_one_of_its_name(tmp_path):
    path = tmp_path / "old.db"
    unpack(path, 2)
    with ladybug.Database(str(path)) as database, ladybug.Connection(database) as connection:
        connection.execute("CREATE NODE TABLE setting(id INT64 PRIMARY KEY)")
        connection.execute("CREATE (:setting {id: 7})")
    with kg.open(path) as graph:
        assert graph.query("MATCH (s:setting_own) RETURN s.id AS id") == [{"id": 7}]
