"""Statements in the graph: their words, their signs, and what is made of them."""

import csv
import io

import docx
import pytest
from samples import FORMATS, unpack

import kg
from kg.documents.parsing.analysis import ASSERTED, Event, Reading, Statement
from kg.documents.parsing.english import English
from kg.graph.catalog import Catalog
from kg.loaders.documents import read_documents


def pairs(rows):
    return {(row.x, row.y) for row in rows}


def test_the_command_lists_each_place_in_the_fixed_columns(write, cli):
    write("docs/a.txt", "Rain fell. Higher tolls reduce traffic. Bronze is made of copper.")
    write("docs/b.txt", "Frost does not cause rust. Higher tolls reduce traffic.")
    cli("load", "text", "docs")
    header, *rows = csv.reader(io.StringIO(cli("statements", "--format", "csv").stdout))
    assert ",".join(header[:10]) == (
        "relation,x,x_change,y,y_change,polarity,x_text,y_text,document,sentence"
    )
    tolls = ["causation", "toll", "up", "traffic", "down", "asserted", "Higher tolls"]
    assert [row[:7] + row[8:9] for row in rows] == [
        [*tolls, "a.txt"],
        ["material", "copper", "", "bronze", "", "asserted", "copper", "a.txt"],
        ["causation", "frost", "", "rust", "", "denied", "Frost", "b.txt"],
        [*tolls, "b.txt"],
    ]
    assert rows[0][9] == "Higher tolls reduce traffic."
    assert cli("statements", "material").stdout.startswith("copper → bronze (material)\n")
    shown = cli("statements", "--about", "higher tolls").stdout
    assert shown.count("toll ↑ → traffic ↓ (causation)") == 2 and "rust" not in shown
    assert "states no prevention" in cli("statements", "prevention").stderr
    assert "no relation 'cause'" in cli("statements", "cause", status=1).stderr
    assert "no term 'snow'" in cli("statements", "--about", "snow", status=1).stderr


def test_without_text_there_is_a_repair(graph):
    with pytest.raises(kg.NotFoundError, match="kg load text"):
        graph.statements()


def test_opposite_changes_make_a_prevention_and_signs_multiply(graph, write):
    graph.load_text(write("a.txt", "Higher tolls reduce traffic.", "Traffic causes smog."))
    assert pairs(graph.seeds("causation")) == {("traffic", "smog")}
    assert pairs(graph.seeds("prevention")) == {("toll", "traffic")}
    assert not graph.infer("causation")
    assert pairs(graph.infer("prevention")) == {("toll", "smog")}
    assert graph.explain("prevention", "higher tolls", "traffic")[0].mention == "toll ↑ → traffic ↓"
    path = "MATCH (:Term {name: 'toll'})-[a:STATEMENT]->()-[b:STATEMENT]->(y) "
    assert graph.query(path + "RETURN y.name, a.sign * b.sign").tuples() == [("smog", -1)]


def test_a_pronoun_is_quoted_with_its_antecedent(graph, write):
    graph.load_text(write("a.txt", "The pump failed. This caused a flood. Floods cause mold."))
    first = graph.statements()[0]
    assert (first.x, first.x_text, first.y) == ("pump failure", "The pump failed", "flood")
    assert (first.context, first.sentence) == ("The pump failed.", "This caused a flood.")
    [path] = graph.explain("causation", "the pump failed", "mold")
    assert path.mention_sentence == "The pump failed. … This caused a flood."
    assert path.mention_source == "a.txt, sentence 2"
    assert graph.infer("causation")[0].implicit == "NS"


def test_one_sentence_means_another_thing_in_each_document(graph, write):
    for number, topic in enumerate(["Warehouse fire", "Tunnel flood"]):
        write(f"docs/{number}.md", f"# {topic} on May 3, 2021", "## Root cause", "A worn seal.")
    graph.load_text("docs")
    assert pairs(graph.statements()) == {
        ("worn seal", "warehouse fire"),
        ("worn seal", "tunnel flood"),
    }


def test_what_is_unresolved_is_listed_and_joins_nothing(graph, write):
    graph.load_text(write("a.txt", "This caused a flood."), write("b.txt", "Frost causes cracks."))
    assert [row[1:2] + row[6:8] for row in graph.statements(about="floods")] == [
        ("", "This", "a flood")
    ]
    assert pairs(graph.seeds("causation")) == {("frost", "crack")}
    graph.drop("a")
    assert pairs(graph.statements()) == {("frost", "crack")}


def test_a_repeated_disclaimer_states_nothing_but_copies_of_a_document_do(graph, write):
    disclaimer = "Currency swings may cause deviations from the forecasts given here."
    for number in range(6):
        write(f"reports/{number}.txt", f"Frost causes cracks. It was week {number}.", disclaimer)
        write(f"copies/{number}.txt", "Frost causes cracks.", disclaimer)
    graph.load_text("reports")
    assert pairs(graph.statements()) == {("frost", "crack")}
    graph.drop("reports")
    graph.load_text("copies")
    assert disclaimer in {row.sentence for row in graph.statements()}


def test_markup_enters_no_sentence(write):
    path = write(
        "a.md",
        "## Steel {#steel}",
        '**Rust**{: data-type="term" .plain} eats steel.',
        "",
        "**Warning** Salt causes rust. **Salt** is cheap.",
        "",
        "**錆** は鉄を傷める。",
        "",
        "It gives `{:error, why}` or `{{.Name}}`.",
    )
    assert [each.text for each in read_documents(path).documents[0].sentences] == [
        "Steel",
        "Rust eats steel.",
        "Warning",
        "Salt causes rust.",
        "Salt is cheap.",
        "錆 は鉄を傷める。",
        "It gives {:error, why} or {{.Name}}.",
    ]


def test_each_format_tells_its_items_from_its_paragraphs(write, tmp_path):
    word = docx.Document()
    word.add_heading("Causes", 2)
    word.add_paragraph("Frost. It bites.", "List Bullet")
    word.add_paragraph("Salt.", "List Bullet")
    word.add_paragraph("That is all.")
    word.save(tmp_path / "a.docx")
    write("a.md", "## Causes", "- Frost.", "", "  It bites.", "- Salt.", "", "That is all.")
    write("a.txt", "Causes", "", "1. Frost. It bites.", "• Salt.", "", "That is all.")
    for name, heading in (("a.docx", "h2"), ("a.md", "h2"), ("a.txt", "paragraph")):
        opens = [each.opens for each in read_documents(tmp_path / name).documents[0].sentences]
        assert opens == [heading, "item", "", "item", "paragraph"], name


@pytest.mark.parametrize(
    "rejection",
    [
        ("seed", "causation", "frost", "cracks"),
        ("term", "frost"),
        ("pattern", "causation", "_ lead to _"),
    ],
)
def test_a_rejected_statement_is_not_listed_until_that_is_undone(graph, write, cli, rejection):
    graph.load_text(write("a.txt", "Frost leads to cracks.", "Salt causes rust."))
    before = list(graph.statements())
    cli("reject", *rejection)
    assert pairs(graph.statements()) == pairs(graph.seeds("causation")) == {("salt", "rust")}
    cli("reject", *rejection, "--undo")
    assert list(graph.statements()) == before


def test_a_users_relation_does_not_learn_its_opposite(graph, write):
    known = [("Tolls", "traffic"), ("Tariffs", "imports"), ("Taxes", "wages"), ("Dams", "floods")]
    verbs = ("reduce", "lower", "raise")
    lines = [f"{x} {verb} {y}." for x, y in known for verb in verbs]
    graph.load_text(write("a.txt", *lines, "Subsidies raise yields.", "Filters lower noise."))
    graph.load_patterns(write("less.txt", "X reduces Y"), "reduction")
    assert {each.pattern for each in graph.patterns("reduction")} == {"_ reduce _", "_ lower _"}
    assert [row.x_text for row in graph.statements("reduction", about="noise")] == ["Filters"]


@pytest.mark.parametrize("sample", ["1.db", "2.db", "2.zip"])
def test_text_of_an_earlier_format_is_read_again(graph, sample):
    if sample.endswith(".zip"):
        graph.restore(FORMATS / sample)
    else:
        graph = kg.open(unpack("old.db", int(sample[0])))
    rejections = list(graph.rejections())
    assert ("salt", "high blood pressure") in pairs(graph.statements("causation"))
    assert set(rejections) <= set(graph.rejections())
    assert ("smoking", "heart attack") not in pairs(graph.infer("causation"))
    with graph._database.reading() as session:
        assert not Catalog(session).has_outdated_text()


def test_decisions_follow_their_terms_to_a_new_reader(graph, write, monkeypatch):
    def by_phrases(self, sentences):
        """A reader for which the sides of a sentence are its two noun phrases."""
        for each in analyse(self, sentences):
            x, y = (Event(*phrase) for phrase in (each.phrases[0], each.phrases[-1]))
            said = Statement("causation", x, y, ASSERTED, 0.9)
            yield each._replace(reading=Reading([said], []))

    analyse = English.analyse
    lines = [
        "Lower humidity causes static.",
        "Static leads to fires.",
        "Higher tolls cause protests.",
    ]
    with monkeypatch.context() as earlier:
        earlier.setattr(English, "analyse", lambda *given: list(by_phrases(*given)))
        earlier.setattr("kg.documents.statements.documents.READER", 0)
        earlier.setattr("kg.graph.catalog.READER", 0)
        graph.load_text(write("a.txt", *lines))
        graph.accept_pair("causation", "lower humidity", "fire")
        graph.reject_pair("causation", "higher tolls", "protest")
        assert graph.rejections()[0].x != "toll"
    assert pairs(graph.statements()) == {("humidity", "static"), ("static", "fire")}
    assert [each[-3:] for each in graph.acceptances()] == [("prevention", "humidity", "fire")]
