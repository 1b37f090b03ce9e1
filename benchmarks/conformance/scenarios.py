"""The scenarios of the openCypher TCK, read from its Gherkin files."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gherkin.parser import Parser
from gherkin.pickles.compiler import Compiler

WRITING_FOLDERS = {"create", "delete", "merge", "remove", "set"}


class Scenario(NamedTuple):
    name: str
    setup: tuple[str, ...]  # the statements that build its graph
    cypher: str
    parameters: dict[str, str]  # each as a Cypher literal
    ordered: bool
    ordered_lists: bool
    needs_procedure: bool


def read_scenarios(folder: Path) -> Iterator[Scenario]:
    """Those without side effects. An outline gives one for each of its examples."""
    for path in sorted(folder.resolve().rglob("*.feature")):
        if path.parent.name in WRITING_FOLDERS:
            continue
        document: Any = Parser().parse(path.read_text("utf-8"))
        document["uri"] = path.name
        for compiled in Compiler().compile(document):
            steps = compiled["steps"]
            if not any(step["text"].startswith("the side effects") for step in steps):
                yield _scenario(path, compiled)


def _scenario(path: Path, compiled: Mapping[str, Any]) -> Scenario:
    setup, parameters, cypher, result, needs_procedure = [], {}, "", "", False
    for step in compiled["steps"]:
        text, argument = step["text"], step.get("argument", {})
        if text.startswith("having executed"):
            setup.append(argument["docString"]["content"])
        elif text.startswith("the ") and text.endswith(" graph"):
            setup.append(_named_graph(path, text.split()[1]))
        elif text.startswith("parameters are"):
            for row in argument["dataTable"]["rows"]:
                name, value = (cell["value"] for cell in row["cells"])
                parameters[name] = value
        elif text.startswith("executing query"):
            cypher = argument["docString"]["content"] if argument else text.partition(":")[2]
        elif text.startswith("the result should be"):
            result = text
        elif text.startswith("there exists a procedure"):
            needs_procedure = True
    # The order in which nodes are found is the engine's, and kg's Meta node is among them.
    words = cypher.upper()
    collects_matches = "MATCH" in words and "COLLECT(" in words and "ORDER BY" not in words
    return Scenario(
        f"{path.stem} {compiled['name']}",
        tuple(setup),
        cypher,
        parameters,
        ordered="in order" in result,
        ordered_lists="ignoring element order" not in result and not collects_matches,
        needs_procedure=needs_procedure,
    )


def _named_graph(feature: Path, name: str) -> str:
    for folder in feature.parents:
        if (path := folder / "graphs" / name / f"{name}.cypher").exists():
            return path.read_text("utf-8")
    raise FileNotFoundError(f"{feature} needs the graph {name}; keep the TCK's graphs folder too.")
