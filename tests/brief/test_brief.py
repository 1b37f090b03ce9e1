"""The report, read back from each of its formats."""

import logging
import re
from pathlib import Path

import docx
import openpyxl
import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

import kg
from kg.brief.report import Quotation
from kg.brief.wording import ENGLISH, JAPANESE

SUFFIXES = (".html", ".md", ".docx", ".xlsx")
MARKUP = [
    "=cmd|' /C x'!A1",
    "{=1+1}",
    "</svg><img src=x onerror=1>",
    "<r><t>e</t></r>",
    "[link](http://example.com) *a* _b_ `c` ~~d~~ &amp; \\",
    '"] --> x["y',
    "# 1. {0} ```",
    "1. first",
    "- item",
]


def page(path):
    source = Path(path).read_text("utf-8")
    if path.endswith(".md"):
        source = MarkdownIt().enable(["table", "strikethrough"]).render(source)
    return LexborHTMLParser(source)


def lines(path):
    """The paragraphs or cells, as a reader sees them."""
    if path.endswith(".docx"):
        found = [paragraph.text for paragraph in docx.Document(path).paragraphs]
    elif path.endswith(".xlsx"):
        sheets = openpyxl.load_workbook(path)
        found = [str(cell) for sheet in sheets for row in sheet.values for cell in row if cell]
    else:
        found = [node.text() for node in page(path).css("h1, h2, h3, p, li, dt, div, cite")]
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in found]


def parts(graph, *term, **options):
    """The claims under each heading."""
    graph.brief(*term, output="parts.html", **options)
    found = {}
    for node in page("parts.html").css("h2, h3"):
        if node.tag == "h2":
            heading = node.text()
        else:
            claim = node.text().partition(" ")[2].replace("\N{NO-BREAK SPACE}", " ")
            found.setdefault(heading, []).append(claim)
    return found


@pytest.fixture
def plant(graph, write):
    write(
        "notes/pipes.md",
        "# Pipe survey",
        "",
        "Moisture causes corrosion. Paint prevents corrosion.",
    )
    write("notes/floors.md", "# Floor survey", "", "Corrosion causes leaks. Leaks cause mold.")
    graph.load_text("notes")
    return graph


def test_a_term_in_every_format(plant, cli):
    found = parts(plant, "corrosion")
    assert found == {
        "Main causes": ["moisture → corrosion"],
        "Main effects": ["corrosion → leak"],
        "Remedies": ["paint → corrosion ↓"],
        "New leads, unchecked": ["corrosion → mold"],
    }
    for suffix in SUFFIXES:
        assert "Wrote 4 findings" in cli("brief", "corrosion", "-o", f"out{suffix}").stderr
        text = "\n".join(lines(f"out{suffix}"))
        for wanted in ("Based on 2 documents", "Leaks cause mold.", "Pipe survey", "floors.md"):
            assert wanted in text
        assert "No lead has been accepted." in text
    boxes = {node.text().strip() for node in page("out.html").css("svg .box")}
    assert {"moisture", "paint", "corrosion", "leak", "mold"} <= boxes
    assert len(docx.Document("out.docx").inline_shapes) == 1
    rows = list(openpyxl.load_workbook("out.xlsx")["Findings"].values)
    assert rows[1] == (
        *("Main causes", 1, "moisture", "corrosion", None),
        *("Moisture causes corrosion.", "Pipe survey", "pipes.md", None, rows[1][9]),
        *(1, "Stated in 1 document."),
    )


def test_all_the_documents_show_each_pair_once(plant):
    found = parts(plant)
    stated = found["Main causes"] + found["Main effects"] + found["Remedies"]
    assert sorted(stated) == [
        *("corrosion → leak", "leak → mold", "moisture → corrosion", "paint → corrosion ↓")
    ]
    assert "moisture → leak" in found["New leads, unchecked"]


def test_a_word_that_many_terms_hold_is_no_main_topic(graph, write, monkeypatch):
    write("notes/a.txt", "Frost causes cracks. Heat causes road cracks. Salt causes rust.")
    write("notes/b.txt", "Drought causes cracks. Moisture causes rust.")
    write("notes/c.txt", "Vibration causes cracks.")
    graph.load_text("notes")
    monkeypatch.setattr("kg.brief.selection.TOPICS", 1)
    monkeypatch.setattr("kg.brief.selection.ENOUGH", 1)
    assert "frost → crack" in parts(graph)["Main causes"]
    monkeypatch.setattr("kg.brief.selection.BROAD", 1)
    assert sorted(parts(graph)["Main causes"]) == ["moisture → rust", "salt → rust"]


def test_decisions_move_and_remove_leads(plant):
    plant.accept_pair("causation", "moisture", "leak")
    plant.reject_pair("causation", "corrosion", "mold")
    found = parts(plant)
    assert found["Accepted leads"] == ["moisture → leak"]
    assert {"moisture → leak", "corrosion → mold"}.isdisjoint(found["New leads, unchecked"])
    assert "Accepted leads" not in parts(plant, "paint")


def test_an_accepted_pair_has_its_rule_s_sentences_or_says_that_it_has_none(graph, write):
    write("notes/diet.md", "# Diet", "", "Calcium prevents osteoporosis. Yogurt contains calcium.")
    graph.load_text("notes")
    graph.accept_pair("prevention", "yogurt", "osteoporosis")
    graph.brief("yogurt", output="out.html")
    quoted = [line for line in lines("out.html") if line.startswith("“")]
    assert quoted == ["“Yogurt contains calcium.”", "“Calcium prevents osteoporosis.”"]
    write("notes/diet.md", "Frost causes cracks.")
    graph.load_text("notes")
    assert parts(graph)["Accepted leads"] == ["yogurt → osteoporosis ↓"]
    assert ENGLISH.unsupported in lines("parts.html")


def test_disputes_quote_both_sides(graph, write):
    write("notes/a.txt", "Coffee causes headaches. Noise causes headaches.")
    write("notes/b.txt", "Coffee prevents headaches. Noise does not cause headaches.")
    write("notes/c.txt", "Noise does not cause a headache.")
    graph.load_text("notes")
    disputes = parts(graph, "headache")["Disputes"]
    assert sorted(claim.rstrip(" ↓") for claim in disputes) == [
        "coffee → headache",
        "noise → headache",
    ]
    text = "\n".join(lines("parts.html")).rpartition("Disputes")[2]
    for wanted in ("Coffee causes", "Coffee prevents", "Noise causes", "Noise does not cause"):
        assert wanted in text


def test_the_weaker_side_of_a_dispute_is_only_among_the_disputes(graph, write):
    write("notes/a.txt", "Coffee causes headaches.")
    write("notes/b.txt", "Headaches are caused by coffee.")
    write("notes/c.txt", "Coffee prevents headaches.")
    graph.load_text("notes")
    assert parts(graph, "headache") == dict.fromkeys(
        ["Main causes", "Disputes"], ["coffee → headache"]
    )
    assert "“Coffee prevents headaches.”" in lines("parts.html")


def test_what_lowers_a_quantity_is_no_remedy(graph, write):
    write("notes/a.txt", "Higher fares reduce ridership. Lower fares increase ridership.")
    graph.load_text("notes")
    found = parts(graph, "ridership")
    assert list(found) == ["Main causes"]
    assert found["Main causes"] in (["fare ↑ → ridership ↓"], ["fare ↓ → ridership ↑"])


def test_headings_follow_the_documents(graph, write):
    graph.load_text(write("memo.txt", "湿気は腐食を引き起こす。塗装は腐食を防ぐ。"))
    assert parts(graph, "腐食") == {"主な原因": ["湿気 → 腐食"], "対策": ["塗装 → 腐食 ↓"]}
    assert list(parts(graph, "腐食", language="english")) == ["Main causes", "Remedies"]
    for suffix in SUFFIXES:
        graph.brief(output=f"out{suffix}")
        assert {JAPANESE.title, "主な原因"} <= set(lines(f"out{suffix}"))


def test_a_source_has_its_title_and_page():
    quotation = Quotation("", "Frost causes cracks.", "Roads", "roads.pdf", 12, 140)
    assert quotation.source(ENGLISH) == "Roads (roads.pdf), page 12"
    assert quotation._replace(title="", page=None).source(JAPANESE) == "roads.pdf、第 140 文"


def test_top_says_how_many_it_leaves_out(seeded):
    graph = seeded(causation=[f"cause {number},fire" for number in range(5)])
    assert len(parts(graph, "fire", top=2)["Main causes"]) == 2
    assert any("These are 2 of 5." in line for line in lines("parts.html"))


def test_pairs_from_files_need_no_text(seeded):
    graph = seeded(causation=["spark,fire", "fire,smoke"], prevention=["sprinkler,fire"])
    found = parts(graph)
    assert found["Remedies"] == ["sprinkler → fire ↓"]
    assert "spark → smoke" in found["New leads, unchecked"]


def test_users_text_stays_text(seeded):
    graph = seeded(causation=['"{}",fire'.format(name.replace('"', '""')) for name in MARKUP])
    for suffix in SUFFIXES:
        graph.brief("fire", output=f"out{suffix}")
    for suffix in SUFFIXES[:3]:
        claims = {line.partition(" ")[2] for line in lines(f"out{suffix}")}
        assert {f"{name} → fire" for name in MARKUP} <= claims
    for path in ("out.html", "out.md"):
        assert not page(path).css("img, script, em, s, ol, li li, a[href^=http]")
    diagram = page("out.md").css_first("pre code").text().splitlines()[1:]
    assert all(re.fullmatch(r'  n\d+(\["[^"<>`]*"\]| --> n\d+)', line) for line in diagram)
    cells = openpyxl.load_workbook("out.xlsx")["Findings"]["C"][1:]
    assert {(cell.value, cell.data_type) for cell in cells} == {(name, "s") for name in MARKUP}


def test_an_empty_report_says_why(graph, write, caplog):
    graph.load_text(write("memo.txt", "Yogurt contains calcium."))
    for term, why in ((None, ENGLISH.nothing_at_all), ("yogurt", "The documents mention “yogurt”")):
        for suffix in SUFFIXES:
            caplog.clear()
            with caplog.at_level(logging.WARNING, "kg"):
                assert graph.brief(term, output=f"out{suffix}") == 0
            assert why in "\n".join(lines(f"out{suffix}"))
            assert why in caplog.text


def test_bad_input_writes_nothing(graph, plant, cli):
    before = Path("notes/pipes.md").read_bytes()
    for arguments, message in (
        (["-o", "notes/pipes.md"], "is a file of the text 'notes'"),
        (["-o", "out.pdf"], "end the name in .html, .md, .docx, .xlsx"),
        (["-o", "absent/out.md"], "its folder does not exist"),
        (["corosion", "-o", "out.md"], "did you mean 'corrosion'"),
        (["", "-o", "out.md"], "The term is empty"),
    ):
        assert message in cli("brief", *arguments, status=1).stderr
    with pytest.raises(kg.InputError, match="language"):
        graph.brief(output="out.md", language="french")
    assert Path("notes/pipes.md").read_bytes() == before
    assert not list(Path().glob("*out*"))


def test_a_failed_write_keeps_the_earlier_report(seeded, monkeypatch):
    graph = seeded(causation=["spark,fire"])
    graph.brief("fire", output="out.md")
    before = Path("out.md").read_bytes()

    def fail(descriptor):
        raise OSError("the disk has gone")

    monkeypatch.setattr("kg.base.drafts.os.fsync", fail)
    with pytest.raises(OSError, match="has gone"):
        graph.brief("spark", output="out.md")
    assert [path.read_bytes() for path in Path().glob("*out.md")] == [before]
