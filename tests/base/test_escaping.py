"""Users' names and sentences stay text in every output."""

import csv
import json
import sqlite3
from pathlib import Path
from xml.etree import ElementTree

import networkx
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

import kg
from kg.base.escaping import inert, unguarded
from kg.graph.user_cypher import guard, tokens

NAMES = [
    "=cmd|' /C x'!A1",
    "＝1+1",
    "a'}) DETACH DELETE n //",
    'b"; DROP TABLE t; --',
    "c`d\\",
    "</script><img src=x onerror=1>",
    "<r><t>e</t></r>&amp;]]>",
]


def save(name, header, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return name


def test_terms(graph, cli):
    graph.load_seeds(save("s.csv", "xy", (("hub", name) for name in NAMES)), NAMES[2])
    names = sorted(NAMES)
    for suffix in ("csv", "json", "xlsx"):
        cli("seeds", NAMES[2], "-o", f"out.{suffix}")
    assert [row["y"] for row in json.loads(Path("out.json").read_text("utf-8"))] == names
    cells = openpyxl.load_workbook("out.xlsx").active["B"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in names]
    written = [row["y"] for row in csv.DictReader(Path("out.csv").read_text("utf-8").splitlines())]
    assert written == [f"'{name}" if name[0] in "=＝" else name for name in names]

    for suffix in ("html", "svg", "graphml"):
        cli("view", "term", "hub", "--top", 9, "-o", f"out.{suffix}")
    labels = networkx.get_node_attributes(networkx.read_graphml("out.graphml"), "label")
    assert {*labels.values()} == {"hub", *names}
    assert "<img src=x" in "".join(ElementTree.parse("out.svg").getroot().itertext())
    assert not LexborHTMLParser(Path("out.html").read_text("utf-8")).css("[onerror]")
    for name in names:
        graph.reject_pair(NAMES[2], "hub", name)
    assert [rejection.y for rejection in graph.rejections()] == names


def test_columns_in_sql(lexical_graph, cli):
    database = sqlite3.connect(":memory:")
    columns = ", ".join('"' + name.replace('"', '""') + '"' for name in NAMES)
    for schema in ("old", "new"):
        rows = ((f"{schema}'--", name) for name in NAMES)
        lexical_graph.load_schema(save(f"{schema}.csv", ("table", "column"), rows))
        database.execute(f"""CREATE TABLE "{schema}'--" ({columns})""")
    database.execute("""INSERT INTO "old'--" VALUES (1, 2, 3, 4, 5, 6, 7)""")
    lexical_graph.decide("old", "new", accept=[(("old'--", n), ("new'--", n)) for n in NAMES])
    database.executescript(cli("export", "old", "new", "--format", "sql").stdout)
    assert database.execute('''SELECT * FROM "new'--"''').fetchall() == [(1, 2, 3, 4, 5, 6, 7)]


@given(st.text("=+-@＝'1.a\t", max_size=4).filter(lambda text: not text.startswith("'")))
def test_a_guarded_cell_is_read_back(text):
    assert unguarded(inert(text)) == text


@given(
    st.lists(st.sampled_from([*"'\"`\\;()\n ", "/*", "*/", "//", "RETURN", "COPY"])).map("".join)
)
def test_any_cypher_is_split_without_loss_and_checked(cypher):
    assert "".join(tokens.split(cypher)) == cypher
    try:
        [statement] = guard.checked(cypher, write=False)
    except kg.QueryError:
        return
    assert statement.text.startswith("RETURN")


def test_deep_cypher_is_refused(graph):
    assert graph.query(f"RETURN {'(' * 100}1{')' * 100} AS n") == [{"n": 1}]
    with pytest.raises(kg.QueryError, match="nested more than 100 deep"):
        graph.query(f"RETURN {'(' * 5000}1{')' * 5000}")
