"""Output forms, errors and the demo."""

import json
import logging
import math
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import networkx
import openpyxl
import pytest
from click.testing import CliRunner

from kg.base import workers
from kg.base.tables import rows_of
from kg.commands import main
from kg.output import export

DOCS = Path(__file__).parents[2] / "docs"
AWKWARD = ["=1+1", "{=A1}", "@SUM(A1)", "[bold]x[/bold]", "007", "-5", "a,'b"]


@pytest.fixture
def awkward(graph, write):
    graph.load_schema(write("s.csv", "table,column", *(f't,"{name}"' for name in AWKWARD)))


def test_text_stays_text(awkward, cli):
    rows = json.loads(cli("columns", "s", "--format", "json").stdout)
    assert [row["column"] for row in rows] == AWKWARD
    assert all(name in cli("columns", "s").stdout for name in AWKWARD)
    assert cli("columns", "s", "--format", "csv").stdout.splitlines()[1:] == [
        "t,'=1+1,,", "t,{=A1},,", "t,'@SUM(A1),,", "t,[bold]x[/bold],,", "t,007,,", "t,-5,,",
        't,"a,\'b",,',
    ]  # fmt: skip
    cli("columns", "s", "--output", "out.xlsx")
    cells = openpyxl.load_workbook("out.xlsx").active["B"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in AWKWARD]


def test_only_a_table_on_screen_is_cut_short(graph, write, cli):
    graph.load_schema(write("s.csv", "table,column", *(f"t,c{n}" for n in range(60))))
    assert "first 40 rows of 60" in cli("columns", "s").stderr
    assert len(cli("columns", "s", "--format", "csv").stdout.splitlines()) == 61
    assert cli("columns", "s", "--top", 2, "-o", "two.json").stdout == ""
    assert len(json.loads(Path("two.json").read_text())) == 2


def test_graphml_spells_values_as_its_types_require():
    graph = networkx.MultiDiGraph()
    graph.add_node("n", yes=True, no=False, high=math.inf, low=-math.inf, odd=math.nan, text="True")
    found = re.findall(r"<data [^>]*>([^<]*)", export.graphml(graph).decode())
    assert found == ["true", "false", "INF", "-INF", "NaN", "True"]


def test_progress_never_passes_the_total(monkeypatch, caplog):
    monkeypatch.setattr(workers, "REPORT_SECONDS", -1)
    with caplog.at_level(logging.INFO, "kg"):
        workers.over_rows(lambda rows: [rows], rows_of(n=range(16)), 500, "Parsed")
    assert caplog.messages == ["Parsed: 16 of 16"]


def test_a_terminal_that_lacks_a_letter(graph):
    result = CliRunner("latin-1").invoke(main, ["query", "RETURN '名'"], catch_exceptions=False)
    assert result.exit_code == 1 and "PYTHONIOENCODING" in result.stderr


def test_output_to_dev_stdout_adds_to_what_is_there(awkward, write):
    command = [Path(sys.executable).with_name("kg"), "columns", "s", "-o", "/dev/stdout"]
    with write("log", "earlier").open("a") as log:
        subprocess.run(command, stdout=log, check=True)
    assert Path("log").read_text().startswith("earlier\ntable  column")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("load schema missing.csv", "missing.csv"),
        ("load mentions empty.csv", "empty.csv"),
        ("load mentions s.csv", "pattern"),
        ("load seeds seeds.csv --relation r --name s", "The name 's' is taken (schema)"),
        ("load seeds seeds.csv --relation ' '", "relation must be"),
        ("senses S", "no schema 'S'; did you mean 's'?"),
        ("disambiguate s --sense-width nan", "sense width must be above 0"),
        ("infer causaton", "did you mean 'causation'?"),
        ("rules causation --min-support 0", "min support must be above 0"),
        ("explain causation smoke fir", "no term 'fir'; did you mean 'fire'?"),
        ("drop nothing", "no source 'nothing'"),
        ("query 'RETURN nothing'", "nothing"),
        ("columns s -o nowhere/out.csv", "folder does not exist"),
        ("--db kg.db columns s -o kg.db --format csv", "is the database"),
        ("--db . status", "is a folder"),
        ("--db caf\udce9.db status", "not UTF-8"),
        ("pin s A1 --english caf\udce9", "not UTF-8"),
        ("lookup caf\udce9", "not UTF-8"),
        ("load schema s.csv --encoding punycode", "not punycode text"),
        ("load schema s.csv --encoding caf\udce9", "no such encoding"),
    ],
)
def test_bad_input_gets_one_line(awkward, graph, write, cli, command, message):
    write("empty.csv")
    graph.load_seeds(write("seeds.csv", "x,y", "fire,smoke"), "causation")
    result = cli(*shlex.split(command), status=1)
    assert result.stdout == ""
    [line] = result.stderr.splitlines()
    assert message in line


def test_the_demo_and_its_suggestions_run(lexical_graph, cli):
    shown, suggested = cli("--db", os.environ.get("KG_DB", "kg.db"), "demo").stdout.split(
        "Try next\n"
    )
    assert "Why " in shown and "(bones.md, sentence " in shown or "(heart.md, sentence " in shown
    assert "what helps against" in shown and "**Main causes**" in shown
    assert not [path for path in Path().iterdir() if not path.name.startswith("kg.db")]
    *listings, report = suggested.splitlines()[:-3]
    for line in listings:
        assert cli(*shlex.split(line)[1:]).stdout
    cli(*shlex.split(report)[1:])
    assert "(heart.md), sentence" in Path("report.html").read_text("utf-8")


def test_every_command_and_option_is_documented():
    pages = ("cli.md", "review.md", "migration.md")
    reference = "".join((DOCS / page).read_text("utf-8") for page in pages)

    def check(command, path):
        assert f"`{path}".rstrip() in reference
        for option in command.params:
            if isinstance(option, click.Option):
                assert option.opts[0] in reference
        for name, child in getattr(command, "commands", {}).items():
            check(child, f"{path}{name} ")

    check(main, "")
