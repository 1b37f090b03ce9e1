"""Sentences a second for the Japanese analysers that are installed, and for our extraction.

Times are of the processor, on one core, and leave out loading.
"""

import gzip
import json
import random
import re
import time
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec

from benchmarks.measure import shared_folder
from kg.documents.parsing.japanese import Japanese
from kg.documents.parsing.japanese.words import tokenizer

SAMPLE = 500
Analyser = Callable[[list[str]], object]


def sample() -> list[str]:
    path = shared_folder() / "data/relations/corpus/ja_jaquad.jsonl.gz"
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        sentences = [
            s for line in lines for s in re.findall("[^。\n]+。", json.loads(line)["text"])
        ]
    return random.Random(0).sample(sentences, SAMPLE)


def sudachi() -> Analyser:
    return lambda texts: [[m.normalized_form() for m in tokenizer().tokenize(t)] for t in texts]


def fugashi() -> Analyser:
    tagger = import_module("fugashi").Tagger()
    return lambda texts: [[word.feature.lemma for word in tagger(text)] for text in texts]


def ginza() -> Analyser:
    pipeline = import_module("spacy").load("ja_ginza", exclude=["ner", "compound_splitter"])
    return lambda texts: list(pipeline.pipe(texts))


def ours() -> Analyser:
    return Japanese().analyse


def main() -> None:
    sentences = sample()
    for name, package, load in (
        ("Sudachi, words", "sudachipy", sudachi),
        ("fugashi (MeCab), words", "fugashi", fugashi),
        ("GiNZA, dependencies", "ja_ginza", ginza),
        ("kg, terms and links", "sudachipy", ours),
    ):
        if find_spec(package) is None:
            print(f"{name:24} not installed")
            continue
        analyse = load()
        analyse(["辞書を読み込む。"])
        start = time.process_time()
        analyse(sentences)
        print(f"{name:24} {SAMPLE / (time.process_time() - start):7,.0f} sentences/s")


if __name__ == "__main__":
    main()
