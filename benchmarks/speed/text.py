"""From text to mentions: beside spaCy alone, on one core and on two, and adding to a corpus."""

import gzip
import sys
import time
from collections import deque
from pathlib import Path

from threadpoolctl import threadpool_limits

import kg
from benchmarks import measure
from kg.documents.parsing.english import model
from kg.documents.parsing.english.parsing import BATCH
from kg.loaders.documents import read_documents

CORPUS, STORED = "relations/corpus/medquad.jsonl.gz", "Finding the pairs"
ANSWERS = (
    "MATCH (a)-[m:MENTION]->(b) RETURN a.name, b.name, m.pattern, m.form, m.score, m.first_meaning",
    "MATCH (a)-[s:SEED]->(b) RETURN a.name, b.name, s.relation, s.score",
)
SAMPLED = 20  # spaCy reads one sentence in so many


def answers(database: Path) -> list[set[tuple[object, ...]]]:
    return [set(kg.open(database).query(query).tuples()) for query in ANSWERS]


def speed(data: Path, database: Path) -> None:
    """The build on one core leaves out the last 1% of the documents, which are then added."""
    lines = gzip.decompress((data / CORPUS).read_bytes()).splitlines(keepends=True)
    paths = [database.with_name(name) for name in ("most.jsonl", "rest.jsonl")]
    grown, most = database.with_name("grown.db"), len(lines) * 99 // 100

    def load(title: str, own: Path, files: list[Path], *before: object) -> float:
        program = Path(sys.executable).with_name("kg")
        run = measure.run(*before, program, "--db", own, "load", "text", *files)
        measure.show(title, run, f"mentions stored after {run.until(STORED):.1f} s |")
        return run.until(STORED)

    for path, part in zip(paths, (lines[:most], lines[most:]), strict=True):
        path.write_bytes(b"".join(part))
    one = load("99%, on one core", grown, paths[:1], "taskset", "-c", 0) / 0.99
    added = load("the last 1%", grown, paths[1:])
    two = load("all, on two cores", database, paths)
    assert answers(grown) == answers(database)
    print(
        f"Two cores are {one / two:.2f}x one; adding is {two / added:.1f}x a rebuild, and the same"
    )

    for title, seconds in spacy_alone(data / CORPUS).items():
        print(f"| spaCy {title} | {seconds:.0f} s | kg takes {two / seconds:.2f}x that |")


def spacy_alone(path: Path) -> dict[str, float]:
    """Its tagger and parser on the distinct sentences, scaled up and shared between two cores."""
    import spacy

    sentences = {s.text for each in read_documents(path).documents for s in each.sentences}
    sample, seconds = sorted(sentences)[::SAMPLED], {}
    tuned = model.load()
    usual = spacy.load(model.folder(), enable=tuned.pipe_names)
    for title, nlp in (("as it comes", usual), ("on NumPy's BLAS, as in kg", tuned)):
        start = time.process_time()
        with threadpool_limits(1):
            deque(nlp.pipe(sample, batch_size=BATCH), 0)
        seconds[title] = (time.process_time() - start) * SAMPLED / 2
    return seconds
