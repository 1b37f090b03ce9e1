"""The manual's commands run, and print what it shows."""

import re
import shlex
import shutil
import subprocess
import threading
from pathlib import Path
from types import SimpleNamespace

import click
import openpyxl
import pytest

import kg
from kg.commands import main, view

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need an installation, a server, a cluster or evaluation data.
ELSEWHERE = re.compile(r"^(\./run|pip|\. |export|docker|dask) ?|bolt://|DATA/")
XML = (
    '<corpus><sentence><instance id="t" lemma="bank" pos="NOUN">bank</instance></sentence></corpus>'
)
READERS_OWN = {
    "gold.csv": "table,column,meaning\nt,CUST_NO,customer number",
    **dict.fromkeys(["notes/old.txt", "notes/2009/memo.txt"], "Frost causes cracks."),
    "mine.cypher": "MATCH (t:Term) RETURN t.name",
    "treatment.txt": "X treats Y\nY responds to X\naspirin, headache",
    **dict.fromkeys(["ALL.data.xml", "test.xml"], XML),
    **dict.fromkeys(["ALL.gold.key.txt", "answers.txt"], "t bank%1:17:01::"),
}
FILLED_IN = {"english": "something", "decision": "accept", "correct": "yes"}


def blocks(page):
    return re.findall(r"(?ms)^```(sh|console|python)\n(.*?)^```", page.read_text("utf-8"))


def commands(kind, block):
    """Each command, and the output that stands under it."""
    if kind == "console":
        return [each.partition("\n")[::2] for each in re.split(r"(?m)^\$ ", block)[1:]]
    return [(each, "") for each in re.split(r"\n(?=\S)", block.replace("\\\n", "").strip())]


def is_shown_by(line, shown):
    """The manual may leave out columns and ends, and another processor may round otherwise."""
    words = iter(re.split(r"[\s,]+", line))

    def alike(ours, theirs):
        numbers = all(re.fullmatch(r"\d\.\d+", each) for each in (ours, theirs))
        return ours == theirs or (numbers and abs(float(ours) - float(theirs)) < 0.002)

    wanted = re.split(r"[\s,]+", shown.strip(" …─"))
    return all(any(alike(each, word) for word in words) for each in wanted if each)


def fill_in(path):
    book = openpyxl.load_workbook(path)
    cell = next(cell for cell in book.active[1] if cell.value in FILLED_IN)
    book.active.cell(2, cell.column, FILLED_IN[cell.value])
    book.active["A2"] = book.active["A2"].value or "bikou"  # the examples leave no doubt
    book.save(path)


def check_options(arguments):
    command, context = main, None
    while isinstance(command, click.Group):
        context = click.Context(command, context)
        _, (name, *arguments), _ = command.make_parser(context).parse_args(arguments)
        command = command.commands[name]
    command.make_context(name, arguments, context)


@pytest.fixture(scope="module")
def after_the_readme(wordnet_database, tmp_path_factory):
    graph = kg.open(shutil.copy(wordnet_database, tmp_path_factory.mktemp("manual")))
    graph.load_schema(ROOT / "examples/uriage.sql", name="legacy")
    graph.load_schema(ROOT / "examples/sales.sql", name="erp")
    graph.load_text(ROOT / "examples/documents")
    return graph.path


@pytest.mark.embedded
@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.name)
def test_a_page_from_top_to_bottom(page, after_the_readme, graph, cli, write, monkeypatch):
    Path("examples").symlink_to(ROOT / "examples")
    if page.name != "README.md":
        shutil.copy(after_the_readme, graph.path)
    Path("notes/2009").mkdir(parents=True)
    for name, text in READERS_OWN.items():
        write(name, text)
    (closed := threading.Event()).set()
    monkeypatch.setattr(view, "threading", SimpleNamespace(Event=lambda: closed))
    monkeypatch.setattr("webbrowser.open", print)
    for kind, block in blocks(page):
        if kind == "python":
            exec(block, {"kg": kg, "graph": graph, "input": print})
            continue
        for command, shown in commands(kind, block):
            program, *arguments = shlex.split(command, comments=True)
            if ELSEWHERE.search(command):
                if program == "kg":
                    check_options(arguments)
            elif program != "kg":
                subprocess.run(command, shell=True, check=True)
            else:
                lines = cli(*arguments).stdout.splitlines()
                for each in shown.splitlines():
                    assert any(is_shown_by(line, each) for line in lines), (each, lines)
                if "# fill in" in command:
                    fill_in(arguments[-1])


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
