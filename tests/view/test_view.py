"""Scenes, their files, and the server's guards. test_page.py has the browser."""

import json
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from importlib import resources
from itertools import combinations
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kg
from kg.view import answers, arrange, drawing, text
from kg.view.scene import Box, Line, Scene

EXAMPLES = resources.files("kg.examples")
AWKWARD = "</script><b>&'`\x01]]>"


@pytest.fixture
def hub(graph, write):
    graph.load_seeds(write("s.csv", "x,y", *(f"雨,t{n:02}" for n in range(40)), "t00,flood"), "r")
    return graph


def texts(scene, kind):
    return [box.text for box in scene.boxes.values() if box.kind == kind]


def ask(url, route="", body=None, **headers):
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc)
    headers = {"Content-Type": "application/json"} | headers
    method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
    connection.request(method, address.path + route, content, headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_a_hub_shows_some_neighbours_and_counts_the_rest(hub):
    scene = hub._scenes.scene(["term", "雨"])
    assert texts(scene, "Term") == ["雨", "t00", "t01", "t02", "t03", "t04", "t05"]
    assert scene.left_out == ["34 more SEED edges from 雨"]
    [more] = [box.id for box in scene.boxes.values() if box.kind == "more"]
    assert hub._scenes.scene(["term", "雨"], [more]).left_out == ["9 more SEED edges from 雨"]
    scene = hub._scenes.scene(["term", "雨"], [more, more, "Term:t00"])
    assert (len(texts(scene, "Term")), scene.left_out) == (42, [])


def test_a_stated_edge_is_not_hidden_under_an_opposite_one():
    scene = Scene("title", boxes={name: Box(name, "Term", name) for name in "ab"})
    for line in (Line("a", "b", "HYPOTHESIS"), Line("b", "a", "SEED"), Line("b", "a", "SEED")):
        scene.join(line)
    [line] = scene.lines.values()
    assert [(each.start, each.kind) for each in (line, *line.others)] == [
        ("b", "SEED"),
        ("a", "HYPOTHESIS"),
    ]
    path = ElementTree.fromstring(drawing.picture(scene)).find("*[@class='line']/path")
    assert drawing.TEAL in path.get("marker-end") and drawing.AMBER in path.get("marker-start")


def test_a_verdict_adds_no_letter_that_would_change_the_font():
    scene = Scene("title")
    for state in ("accepted", "rejected", "unmatched"):
        scene.add(Box(state, "Column", "name", state=state))
    arrange.arrange(scene)
    picture = ElementTree.fromstring(drawing.picture(scene))
    assert list(picture.itertext()) == ["name"] * 3
    assert [mark.get("class") for mark in picture.iter("circle")] == list(scene.boxes)


def test_labels_that_face_each_other_do_not_overlap():
    scene = Scene("title")
    for name, layer in (("a", 0), ("b", 0), ("c", 1), ("d", 1)):
        scene.add(Box(name, "Term", name, layer=layer))
    for ends in ("ac", "bc", "bd"):
        scene.join(Line(*ends, "SEED", "a rather long label"))
    arrange.arrange(scene)
    labels = ElementTree.fromstring(drawing.picture(scene)).iterfind("*[@class='label']/g")
    left, right = sorted({float(re.findall(r"[\d.]+", g.get("transform"))[0]) for g in labels})
    assert right - left > text.width("a rather long label", drawing.SMALL)


def test_search(hub):
    lists, left_out = hub._scenes.search(" Ｔ0")
    assert ([entry.text for entry in lists["Term"]][:2], left_out) == (["t00", "t01"], 4)
    assert hub._scenes.search("'`") == ({}, 0)


def test_a_hypothesis_with_its_sentences(graph):
    graph.load_text(str(EXAMPLES / "documents"))
    scene = graph._scenes.scene(["hypothesis", "causation", "Smoking", "heart attack"])
    assert texts(scene, "Term") == ["smoking", "heart attack", "atherosclerosis"]
    assert [quote.parts[1::2] for quote in scene.boxes["claim"].cards[1].quotes] == [
        ["Smoking", "atherosclerosis"],
        ["Atherosclerosis", "a heart attack"],
    ]
    assert " → ".join(graph.infer("causation")[0][:2]) in texts(
        graph._scenes.scene([]), "Hypothesis"
    )
    graph.query("RETURN 1", write=True)
    assert texts(graph._scenes.scene([]), "Hypothesis") == []


def test_the_views_of_schemas_and_every_expansion(lexical_graph, write):
    graph = lexical_graph
    graph.load_schema(write("a.csv", "table,column", "t,birth_date", "t,birth_date", "t,qzx"))
    graph.load_schema(write("b.csv", "table,column", "u,date_of_birth", "u,price", "v,id"))
    scene = graph._scenes.scene(["column", "a", "T.BIRTH_DATE"])
    assert texts(scene, "Token") == ["birth", "date"] and "day" in texts(scene, "Synset")
    second = graph._scenes.scene(scene.lists["t"][1].go)
    assert second.boxes[second.focus].facts["position"] == 2
    opened = graph._scenes.scene(["column", "a"], list(scene.boxes))
    assert {"Table", "Definition", "Word"} <= {box.kind for box in opened.boxes.values()}
    assert "day of the month" in texts(
        graph._scenes.scene(graph._scenes.search("15159583-N")[0]["Synset"][0].go), "Word"
    )

    graph.decide("a", "b", reject=[("t.birth_date", "u.price")], no_match=["t.qzx"])
    scene = graph._scenes.scene(["match", "a", "b", "2"])
    assert [(box.text, box.state) for box in scene.boxes.values() if box.layer == 0][:2] == [
        ("birth_date", ""),
        ("qzx", "unmatched"),
    ]
    assert {line.kind: scene.boxes[line.end].text for line in scene.lines.values()}[
        "rejected"
    ] == "price"
    assert scene.left_out == ["1 other column of a", "1 column of b"]
    reverse = graph._scenes.scene(["match", "b", "a", "V"])
    assert [(entry.text, entry.current) for entry in reverse.lists["Tables of b"]] == [
        ("u", False),
        ("v", True),
    ]
    assert graph._scenes.scene(["match", "b", "a"], top=3).subtitle.startswith("Columns 1–3 of 3")
    assert "a → b" in texts(graph._scenes.scene([]), "Matches")


def test_files(graph, cli):
    graph.query(
        "CREATE (:Term {kg_key: $a})-[:SEED {relation: $a, score: 0.5}]->(:Term {kg_key: '洪水'})",
        {"a": AWKWARD},
        write=True,
    )
    for form in ("svg", "png", "graphml", "html"):
        cli("view", "term", "洪水", "-o", f"out.{form}")
    drawn = "".join(ElementTree.parse("out.svg").getroot().itertext())
    assert "洪水" in drawn and AWKWARD.replace("\x01", " ") in drawn
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    [(start, end, edge)] = networkx.read_graphml("out.graphml").edges(data=True)
    assert (start, end) == ("Term:" + AWKWARD.replace("\x01", "\ufffd"), "Term:洪水")
    assert (edge["_label"], edge["score"]) == ("SEED", 0.5)
    assert Path("out.html").read_text().count("</script>") == 2


def test_a_saved_page_holds_only_what_it_shows(graph):
    graph.load_text(str(EXAMPLES / "documents"))
    graph.infer("causation")
    graph.save_view("one.html", "hypothesis", "causation", "heavy drinking", "liver failure")
    terms = {term for row in graph.infer("causation") for term in row[:2]}
    saved = Path("one.html").read_text()
    assert {term for term in terms if f'"{term}"' in saved} == {"heavy drinking", "liver failure"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("columns a", "the views are overview, column"),
        ("match a", "takes SOURCE TARGET"),
        ("column nothing", "no schema 'nothing'"),
        ("hypothesis r 雨 nothing", "no term 'nothing'"),
        ("node Trem x", "did you mean 'Term'"),
        ("node term x", "No Term has the kg_key 'x'"),
        ("-o out.jpg", "end the name in .html"),
    ],
)
def test_a_mistake_is_named_before_any_server_starts(hub, cli, arguments, message):
    assert message in cli("view", *arguments.split(), status=1).stderr


@pytest.mark.embedded
def test_the_server_answers_only_its_own_page(hub):
    reject = {"decision": ["reject", "r", "雨", "t00"]}
    with hub.view() as server:
        url, root = server.url, server.url.replace(f"{server.secret}/", "")
        assert server.server_address[0] == "127.0.0.1"
        assert ask(url)[0] == 200
        refused = [
            ask(root),
            ask(root, "decide", reject),
            ask(url, "../page.css"),
            ask(url, Host="example.com"),
            ask(url, "decide", reject, Origin="http://example.com"),
            ask(url, "decide", reject, Origin="http://127.0.0.1:1"),
            ask(url, "decide", reject, Origin="null"),
            ask(url, "decide", reject, **{"Content-Type": "text/plain"}),
        ]
        assert {status for status, _ in refused} == {403} and not hub.rejections()
        assert ask(url, "decide", reject, Origin=root[:-1])[0] == 200 and hub.rejections()
        with pytest.raises(kg.InputError, match="another --port"):
            hub.view(port=server.server_port)


def test_the_pages_cypher_only_reads_the_graph_and_is_stopped(hub, monkeypatch):
    monkeypatch.setattr(answers, "SECONDS", 2)
    with hub, hub.view() as server:
        for cypher, message in (
            ("LOAD CSV FROM 'file:///s.csv' AS row RETURN row", "not allowed"),
            ("MATCH (t:Term) DETACH DELETE t", "not allowed"),
            (
                "UNWIND range(1, 99999) AS a UNWIND range(a, 99999) AS b RETURN sum(b % 7)",
                "stopped",
            ),
        ):
            status, answer = ask(server.url, "scene", {"place": ["query", cypher]})
            assert status == 400 and message in answer
        _, answer = ask(
            server.url, "scene", {"place": ["query", "MATCH (t:Term) RETURN t"], "top": 5}
        )
        assert json.loads(answer)["left_out"] == ["37 more rows"]


def test_an_open_view_lets_other_commands_write(hub, write):
    command = [Path(sys.executable).with_name("kg"), "view", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().strip()
            assert "later" not in ask(url, "scene", {"place": []})[1]
            hub.load_seeds(write("later.csv", "x,y", "a,b"), "r")
            assert "later" in ask(url, "scene", {"place": []})[1]
        finally:
            process.send_signal(signal.SIGTERM)


@given(st.text(st.sampled_from("aW_ .漢、-"), max_size=120))
def test_a_label_is_wrapped_and_never_cut(label):
    lines = text.wrapped(label, 13, 100)
    assert "".join(lines).replace(" ", "") == label.replace(" ", "")
    assert all(text.width(line, 13) <= 100.001 for line in lines)


@given(
    st.lists(st.tuples(st.integers(-2, 2), st.text(max_size=60)), min_size=1, max_size=15),
    st.lists(st.tuples(st.integers(0, 14), st.integers(0, 14))),
)
def test_no_two_boxes_overlap(boxes, lines):
    scene = Scene("title", headings={0: "first"})
    for number, (layer, label) in enumerate(boxes):
        scene.add(Box(str(number), "Term", label, layer=layer))
    for ends in lines:
        scene.join(Line(*(str(end % len(boxes)) for end in ends), "SEED", boxes[0][1]))
    arrange.arrange(scene)
    for a, b in combinations(scene.boxes.values(), 2):
        assert 2 * abs(a.x - b.x) >= a.width + b.width or 2 * abs(a.y - b.y) >= a.height + b.height
    assert re.search("svg$", ElementTree.fromstring(drawing.svg(scene)).tag)
