"""Sentences a second of processor time, on one core, for each stage of the English front end.

python -m benchmarks.front_ends_english DATA
"""

import gzip
import json
import random
import re
import resource
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import shared_folder
from kg.documents.parsing.english import English, model
from kg.documents.parsing.english.parsing import BATCH

SENTENCES = 2000
WORKER_BATCH = 500


def sample(shared: Path) -> list[str]:
    with gzip.open(
        shared / "data/relations/corpus/medquad.jsonl.gz", "rt", encoding="utf-8"
    ) as file:
        texts = [json.loads(line)["text"] for line in file]
    sentences = {part for text in texts for part in re.split(r"\n|(?<=[.?!]) +(?=[A-Z])", text)}
    return random.Random(0).sample(sorted(sentences), SENTENCES)


def speed(run: Callable[[list[str]], object], sentences: list[str]) -> float:
    run(sentences[:10])
    start = time.process_time()
    for at in range(0, len(sentences), WORKER_BATCH):
        run(sentences[at : at + WORKER_BATCH])
    return len(sentences) / (time.process_time() - start)


def main() -> None:
    sentences = sample(shared_folder())
    nlp = model.load()
    stages: dict[str, Callable[[list[str]], object]] = {
        "spaCy's tagger": lambda batch: list(nlp.pipe(batch, batch_size=BATCH, disable=["parser"])),
        "spaCy's tagger and parser": lambda batch: list(nlp.pipe(batch, batch_size=BATCH)),
        "kg: parsing, repairs and extraction": English().analyse,
    }
    print("| stage | sentences a second |\n|---|---|")
    for name, run in stages.items():
        print(f"| {name} | {speed(run, sentences):.0f} |")
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main()
