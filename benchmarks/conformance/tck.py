"""How the read scenarios of the openCypher TCK fare on the embedded engine.

The right answer is Neo4j's on the same graph; where Neo4j gives an error, kg must refuse. So that
tables can hold a scenario's graph, on both engines each node gets a kg_key, a node without a label
gets one, and kg's Meta node is added. KG_TEST_NEO4J names an empty server, which is left empty.
"""

import argparse
import os
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import neo4j

import kg
from benchmarks.conformance import reference, tables
from benchmarks.conformance.comparison import CONTENTS, Answer, Outcome, answer, check
from benchmarks.conformance.draft import Query
from benchmarks.conformance.sandbox import Sandbox
from benchmarks.conformance.scenarios import Scenario, read_scenarios
from benchmarks.conformance.tables import PlainGraph, UnfitError
from kg.api import Graph
from kg.errors import KgError
from kg.graph.database import FORMAT

ANSWERS, ERRORS, APART = "Neo4j answers", "Neo4j gives an error", "not run"
ADAPTATIONS = (
    "MATCH (n) SET n.kg_key = toString(id(n))",
    "MATCH (n) WHERE size(labels(n)) = 0 SET n:Unlabelled",
    f"CREATE (:Meta {{kg_key: 'kg', format: {FORMAT}}})",
)
WORDS = {
    ANSWERS: {"same": "right", "differs": "wrong"},
    ERRORS: {"refused": "right", "same": "wrong", "differs": "wrong"},
}


class Case(NamedTuple):
    query: Query
    expected: Answer | None  # None if Neo4j gives an error


class Finding(NamedTuple):
    scenario: Scenario
    group: str
    verdict: str
    detail: str = ""


def run_on(graph: PlainGraph, path: Path, case: Case) -> Outcome:
    """Run one query on one graph. Queries on the same graph come with the same path."""
    if not path.exists():
        try:
            tables.store(graph, path)
        except UnfitError as error:
            path.unlink(missing_ok=True)
            return Outcome("unfit", str(error))
    return check(case.query, case.expected or Answer([]), _opened(path).query)


@lru_cache(maxsize=1)
def _opened(path: Path) -> Graph:
    """Kept, so that its process for queries starts once."""
    return kg.open(path)


def findings(session: neo4j.Session, scenarios: list[Scenario]) -> Iterator[Finding]:
    by_setup = defaultdict(list)
    for scenario in scenarios:
        by_setup[scenario.setup].append(scenario)
    with closing(Sandbox()) as sandbox:
        for setup, sharing in by_setup.items():
            try:
                graph = _built(session, setup)
            except (neo4j.exceptions.ClientError, ValueError, OverflowError) as error:
                reason = "its graph cannot be built on Neo4j and read back"
                yield from (Finding(each, APART, reason, str(error)) for each in sharing)
                continue
            with tempfile.TemporaryDirectory() as folder:
                for scenario in sharing:
                    case = _case(session, scenario)
                    if isinstance(case, str):
                        yield Finding(scenario, APART, case)
                        continue
                    verdict, detail = sandbox.outcome(run_on, graph, Path(folder, "kg.db"), case)
                    if verdict == "unfit":
                        yield Finding(scenario, APART, detail)
                    else:
                        group = ANSWERS if case.expected else ERRORS
                        yield Finding(scenario, group, WORDS[group].get(verdict, verdict), detail)


def _built(session: neo4j.Session, setup: tuple[str, ...]) -> PlainGraph:
    for statement in ("MATCH (n) DETACH DELETE n", *setup, *ADAPTATIONS):
        session.run(statement).consume()
    with reference.rolled_back(session) as run:
        return PlainGraph(*(answer(Query(cypher, {}), run).rows for cypher in CONTENTS))


def _case(session: neo4j.Session, scenario: Scenario) -> Case | str:
    """The query with Neo4j's answer, or the reason why it is not run."""
    if scenario.needs_procedure:
        return "it needs a procedure of the TCK's own"
    parameters = {
        name: session.run(f"RETURN {text}").value()[0] for name, text in scenario.parameters.items()
    }
    query = Query(scenario.cypher, parameters, scenario.ordered)
    try:
        if session.run(f"EXPLAIN {query.cypher}", parameters).consume().query_type != "r":
            return "it has a clause that writes"
        with reference.rolled_back(session) as run:
            expected = answer(query, run)
    except neo4j.exceptions.ClientError, neo4j.exceptions.DatabaseError:
        return Case(query, None)
    except ValueError, OverflowError:
        return "Python has no value for Neo4j's answer"
    if not scenario.ordered_lists:
        query = query._replace(bags=frozenset(name for row in expected.rows for name in row))
    return Case(query, expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("features", type=Path, help="the TCK's features folder, or one within it")
    scenarios = list(read_scenarios(parser.parse_args().features))
    if not scenarios:
        parser.error("the folder holds no read scenario")
    if not (address := os.environ.get(reference.VARIABLE)):
        parser.error(f"name an empty Neo4j server in {reference.VARIABLE}")
    counts: dict[str, Counter[str]] = {group: Counter() for group in (ANSWERS, ERRORS, APART)}
    with reference.empty_server(address) as session:
        for scenario, group, verdict, detail in findings(session, scenarios):
            counts[group][verdict] += 1
            if group != APART and verdict != "right":
                print(f"{verdict} ({group}): {scenario.name}")
                print(f"    {' '.join(scenario.cypher.split())}\n    {detail}", flush=True)
    print(f"{len(scenarios)} read scenarios")
    for group, verdicts in counts.items():
        print(f"{group}: {verdicts.total()}")
        for verdict, count in verdicts.most_common():
            print(f"  {count:5}  {verdict}")


if __name__ == "__main__":
    try:
        main()
    except KgError as error:
        sys.exit(str(error))
