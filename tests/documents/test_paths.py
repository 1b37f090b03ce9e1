"""Rules are paths that a user can read and run."""

import json
import re
import shlex
from importlib import resources
from pathlib import Path

import pytest

import kg.cypher
from kg.graph import cookbook
from kg.graph.queries import statements

EXAMPLES = resources.files("kg.examples")
FOLDER = Path(kg.cypher.__file__).parent
NAMES = sorted(
    f"{folder}/{path.stem}"
    for folder in ("rules", "hypotheses")
    for path in (FOLDER / folder).glob("*.cypher")
)
EDGES = "MATCH ()-[e:PREMISE|BRIDGE]->() RETURN count(*) AS n"


def command_of(name):
    """The arguments of the `kg query` with which the file's opening comment ends."""
    path = FOLDER / f"{name}.cypher"
    [lines] = re.findall(r"(?m)^// kg query .*\n(?://   .*\n)*", path.read_text("utf-8"))
    words = shlex.split(lines.replace("//", ""))
    assert words[2:4] == ["--file", f"cypher/{name}.cypher"]
    return ["query", "--file", path, *words[4:]]


@pytest.fixture
def foods(graph):
    graph.load_mentions(EXAMPLES / "mentions.csv")
    graph.load_seeds(EXAMPLES / "prevention.csv", "prevention")
    return graph


@pytest.mark.parametrize("name", NAMES)
def test_a_file_is_short(name):
    code = "".join(statements(name))
    assert len(code.strip().splitlines()) <= 25
    assert len(set(re.findall(r"\$(\w+)", code))) <= 6


def test_each_file_runs_as_its_comment_says(foods, cli, write):
    foods.load_mentions(write("same.csv", "x,pattern,y", "fracture,_ needs _,calcium"))
    foods.infer("prevention", method="paper", classes="none", min_support=1)
    found = {}
    for name in sorted(NAMES, key=lambda name: "--write" in command_of(name)):
        arguments = command_of(name)
        printed = cli(*arguments, "--format", "json").stdout
        if "--write" not in arguments:
            found[name] = json.loads(printed)
            parameters = cookbook.parsed("", dict(a.split("=") for a in arguments[4::2]))
            parameters["slice"] = {"first": "", "last": ""}  # the store's engine needs its fields
            with foods._database.reading() as session:
                own = session.run(name, **parameters).to_pylist()
            assert own, name
            assert sorted(map(rounded, found[name])) == sorted(map(rounded, own)), name
    assert foods.query(EDGES) == [{"n": 0}]
    assert {(row["x"], row["y"]): row["score"] for row in found["hypotheses/generate"]} == {
        (row["x"], row["y"]): row["score"] for row in found["hypotheses/list"]
    }


def rounded(row):
    return str([(k, round(v, 9) if isinstance(v, float) else v) for k, v in row.items()])


def test_the_paths_go_with_their_rules(foods, write):
    foods.rules("prevention")
    before = foods.query(EDGES)
    assert before[0]["n"]
    foods.rules("prevention", method="paper", classes="none", min_support=1)
    foods.rules("prevention")
    assert foods.query(EDGES) == before
    foods.load_seeds(write("more.csv", "x,y", "milk,fracture"), "prevention")
    assert foods.query(EDGES) == [{"n": 0}]


@pytest.mark.parametrize("options", [{}, {"method": "paper", "min_support": 1}])
def test_the_cookbook_lists_the_pairs_that_rules_generate(foods, options):
    foods.load_text(str(EXAMPLES / "documents"))
    inferred = {row[:2] for row in foods.infer("prevention", **options)}
    listed = {
        (row["x"], row["y"])
        for pattern in {rule.pattern for rule in foods.rules("prevention", **options)}
        for row in foods.query("rule-generates", {"relation": "prevention", "pattern": pattern})
        if not row["known"]
    }
    assert inferred
    assert listed == inferred


def test_terms_are_clustered_only_for_a_method_that_uses_classes(foods, write):
    foods.load_text(write("a.txt", "Frost causes cracks. Cracks cause leaks."))
    classes = "MATCH (c:Class) RETURN c"
    assert [row[:2] for row in foods.infer("causation")] == [("frost", "leak")]
    assert not foods.query(classes)
    foods.rules("prevention", method="paper")
    assert foods.query(classes)
