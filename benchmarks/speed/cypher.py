"""Users' Cypher on MedQuAD and WordNet: after a write, again, and on Ladybug itself."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import kg
from benchmarks import measure
from benchmarks.speed.text import CORPUS
from kg.graph.database import at

QUERIES = {
    "five terms": "MATCH (t:Term) RETURN t.name LIMIT 5",
    "a term's seeds": "MATCH (:Term {name: 'stroke'})-[s:SEED]-(t) RETURN t.name, s.relation",
    "a word's hypernyms": (
        "MATCH (:Word {lemma: 'dog'})-[:HAS_SENSE]->()-[:IN_SYNSET]->()-[:HYPERNYM*1..3]->(s) "
        "RETURN DISTINCT s.lemma"
    ),
    "seeds by relation": "MATCH ()-[s:SEED]->() RETURN s.relation, count(*)",
    "a search of the sentences": (
        "MATCH (s:Sentence) WHERE s.text CONTAINS 'insulin' RETURN count(*)"
    ),
    "the commonest patterns": (
        "MATCH ()-[m:MENTION]->() RETURN m.pattern, count(*) AS n ORDER BY n DESC LIMIT 10"
    ),
    "all chains of two seeds": "MATCH (:Term)-[:SEED]->()-[:SEED]->() RETURN count(*)",
    "the words with most senses": (
        "MATCH (w:Word)-[:HAS_SENSE]->() RETURN w.lemma, count(*) AS n ORDER BY n DESC LIMIT 10"
    ),
}


def speed(data: Path, database: Path) -> None:
    measure.kg(database, "load", "lexicon")
    measure.kg(database, "load", "text", data / CORPUS)
    compare(database)


def compare(database: Path) -> None:
    print("| query | with no copy | after a write | again | again, in Python | Ladybug |")
    with kg.open(database) as graph:
        for number, (title, cypher) in enumerate(QUERIES.items()):
            command = partial(measure.kg, database, "query", cypher)
            with measure.cold_cache():
                times = [command().seconds]
                graph.query("CREATE (:Note {kg_key: $key})", {"key": str(number)}, write=True)
                times += [command().seconds, command().seconds]
                times += [_seconds(partial(graph.query, cypher))]
            times += [_seconds(partial(_on_ladybug, database, cypher))]
            print(f"| {title} |", *(f"{seconds:.2f} |" for seconds in times), flush=True)


def _on_ladybug(database: Path, cypher: str) -> None:
    with at(database).reading() as session:
        session.records(cypher, {}, None)


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
