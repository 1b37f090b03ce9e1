"""Nothing that a person made is replaced unasked, and nothing outdated is shown as current."""

import codecs
from pathlib import Path

import pytest
from samples import contents, unpack

import kg

pytestmark = pytest.mark.embedded

SHEET = "source_table,source_column,target_table,target_column,decision"


@pytest.fixture
def stored(graph):
    unpack(graph.path)
    return graph


def test_a_users_file_named_like_a_draft_is_kept(stored, write):
    notes = write("kg.db.draft-notes.txt", "mine")
    stored.drop("erp")
    assert notes.exists()


def test_no_output_replaces_a_loaded_file(stored, write, cli):
    stored.load_schema(write("next.sql", "CREATE TABLE t (a INT);"))
    stored.load_lexicon(write("words.csv", "token,english", "qty,quantity"))
    stored.load_text(write("notes/rows.csv", "text", "Frost causes cracks.").parent)
    Path("words.csv").unlink()
    for command, source in (
        ("export shop erp -o next.sql", "schema 'next'"),
        ("doubts erp -o words.csv", "glossary 'words'"),
        ("status -o notes/rows.csv", "text 'notes'"),
    ):
        assert f"is a file of the {source}" in cli(*command.split(), status=1).stderr
    for _ in range(2):
        assert "Wrote" in cli("status", "-o", "notes/status.csv").stderr


@pytest.mark.parametrize(
    ("load", "lines"),
    [
        ("seeds in.csv --relation r", ["x,y", "a,b"]),
        ("mentions in.csv", ["x,pattern,y", "a,p,b"]),
        ("triples in.csv", ["a,p,b"]),
        ("text a.txt in.csv --name both", ["text", "Heat causes cracks."]),
        ("text a.txt . --name both", ["text", "Heat causes cracks."]),
    ],
)
def test_nor_a_file_of_pairs_or_one_of_several_paths(graph, write, cli, load, lines):
    write("a.txt", "Frost causes cracks.")
    before = write("in.csv", *lines).read_bytes()
    cli("load", *load.split())
    assert "is a file of the" in cli("status", "-o", "in.csv", status=1).stderr
    assert Path("in.csv").read_bytes() == before
    graph.drop(graph.status()[0].name)
    assert "Wrote" in cli("status", "-o", "in.csv").stderr


def test_nor_a_file_that_was_loaded_again_from_another_place(graph, write, cli):
    graph.load_seeds(write("first.csv", "x,y", "a,b"), "r")
    assert graph.load_seeds(write("second.csv", "x,y", "a,b"), "r").outcome == "unchanged"
    assert "seeds 'first'" in cli("seeds", "r", "-o", "second.csv", status=1).stderr
    assert graph.load_seeds(write("second.csv", "x,y", "c,d"), "r").name == "second"


def test_nor_a_file_that_the_command_reads(stored, write, cli):
    write("query.txt", "RETURN 1")
    said = cli("query", "-f", "query.txt", "-o", "./query.txt", status=1).stderr
    assert "is read by this command" in said and Path("query.txt").read_text() == "RETURN 1\n"


def test_no_plot_replaces_a_loaded_file(stored, write, cli):
    Path("paper.pdf").symlink_to(write("seeds.csv", "x,y", "a,b"))
    stored.load_seeds("seeds.csv", "r")
    labels = write("labels.csv", "x,y,correct", "milk,fracture,yes")
    with pytest.raises(kg.InputError, match="is a file of the seeds"):
        stored.precision("prevention", labels, plot="paper.pdf")
    gold = write("gold.csv", "table,column,english", "t,qty,quantity")
    assert "is a file of the seeds" in cli("eval", gold, "--plot", "paper.pdf", status=1).stderr


@pytest.mark.parametrize(
    ("command", "header", "row", "answer"),
    [
        ("doubts erp", "token,english", "xq,", "ship day"),
        ("sheet shop erp", SHEET, "orders,ship_day,sales,xq,", "yes"),
        ("sheet shop erp", SHEET, "orders,ship_day,sales,xq,", "maybe"),
        ("eval prevention --sample 2", "x,y,correct", "a,b,", "no"),
    ],
)
def test_no_output_replaces_answers(stored, write, cli, command, header, row, answer):
    arguments = [*command.split(), "-o", write("out.csv", header, row + answer)]
    assert "holds answers" in cli(*arguments, status=1).stderr
    for lines in ([header, row], ["another,file", "a,b"], []):
        write("out.csv", *lines)
        assert "Wrote" in cli(*arguments).stderr
    assert Path("out.csv").read_bytes().startswith(codecs.BOM_UTF8)  # or Excel garbles Japanese
    assert "Wrote" in cli(*arguments).stderr


def test_a_sheet_whose_answers_are_stored_may_be_replaced(stored, write, cli):
    stored.load_decisions("shop", "erp", write("out.csv", SHEET, "orders,ship_day,sales,xq,○"))
    assert "Wrote" in cli("sheet", "shop", "erp", "-o", "out.csv").stderr


def test_a_pin_is_added_to(stored):
    stored.pin("erp", "xq", english="branch")
    assert stored.pin("erp", "xq", japanese="支店")[1:3] == ("branch", "支店")
    assert stored.pin("erp", "xq", english="shop")[1:3] == ("shop", "")


def test_a_folder_that_moved_still_replaces_itself(graph, write):
    graph.load_text(write("one/a.txt", "Frost causes cracks.").parent)
    Path("one").rename("two")
    assert graph.load_text("two")[0][::3] == ("one", "unchanged")
    write("two/a.txt", "Heat causes cracks.")
    assert graph.load_text("two")[0][::3] == ("one", "replaced")
    assert [seed[:2] for seed in graph.seeds("causation")] == [("heat", "crack")]


def test_an_undone_rejection_is_gone_under_every_name(graph, write):
    graph.load_text(write("a.txt", "Frost causes cracks."))
    graph.reject_pair("causation", "frost", "crack")
    graph.load_synonyms(write("s.csv", "term,synonym", "fissure,crack"))
    assert not graph.seeds("causation")
    graph.reject_pair("causation", "frost", "crack", undo=True)
    assert [seed[:2] for seed in graph.seeds("causation")] == [("frost", "fissure")]
    assert not graph.rejections()


def test_likely_slips_are_named(stored, write, cli):
    write("s.csv", "x,y", "Salt,Rust", "acid,rust")
    said = cli("load", "seeds", "s.csv", "--relation", "Prevention").stderr
    assert "'Rust' and 'rust' are two terms" in said and "are two relations" in said
    stored.infer("prevention")
    assert "no seed or hypothesis" in cli("accept", "prevention", "fracture", "milk").stderr


def test_the_cookbook_shows_nothing_outdated(stored):
    def score():
        rows = stored.query("hypotheses-about", {"term": "milk"})
        return next(row["score"] for row in rows if row["y"] == "fracture")

    before = score()
    stored.query("MATCH (:Term {name: 'milk'})-[m:MENTION]-() DELETE m", write=True)
    after = score()
    assert after < before
    inferred = {row[:2]: row.score for row in stored.infer("prevention")}
    assert round(inferred["milk", "fracture"], 4) == after


def test_the_demo_stays_out_of_a_database_in_use(stored, cli, monkeypatch):
    monkeypatch.setenv("KG_DB", "kg.db")
    old = contents(stored)
    assert "kg --db demo.db status" in cli("demo").stdout
    assert contents(stored) == old
