"""F1 of tags against a key file, by data set and part of speech."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from kg.documents.tagging.tagger import Tagger
from kg.errors import InputError
from kg.lexicon.lexicon import Lexicon
from kg.loaders import all_words
from kg.loaders.all_words import DATA, KEY, Sentence
from kg.loaders.files import excerpt
from kg.records import Tag, TagScore

FIRST_SENSE, ALL, RARE = "first-sense", "all", "rare"
PARTS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}


class Key:
    """The right answers, and the parts of them that are scored apart."""

    def __init__(
        self, sentences: Sequence[Sentence], answers: Mapping[str, set[str]], lexicon: Lexicon
    ) -> None:
        tagger = Tagger(sentences, "english", lexicon)
        self.answers = answers
        self.first = list(tagger.tags(np.zeros(len(tagger.hypotheses.candidate))))
        self._parts: dict[tuple[str, str], list[str]] = defaultdict(list)
        for word, first in zip(tagger.words, self.first, strict=True):
            if word.id in answers:
                named = re.fullmatch(r"(.+)\.d\d+\.s\d+\.t\d+", word.id)
                parts = [ALL, PARTS[word.pos], *[RARE] * (first.sense_key not in answers[word.id])]
                for name in {ALL, named[1] if named else ALL}:
                    for part in parts:
                        self._parts[name, part].append(word.id)

    def scores(self, method: str, tags: Iterable[Tag]) -> Iterator[TagScore]:
        given = {tag.id: tag.sense_key for tag in tags if tag.sense_key}
        order = [ALL, *PARTS.values(), RARE]
        for name, part in sorted(self._parts, key=lambda p: (p[0] != ALL, p[0], order.index(p[1]))):
            ids = self._parts[name, part]
            answered = [given[each] in self.answers[each] for each in ids if each in given]
            right, counts = sum(answered), (max(len(answered), 1), len(ids))
            shares = (right / count for count in (*counts, (len(answered) + len(ids)) / 2))
            yield TagScore(method, name, part, len(ids), *shares)


def read(
    path: str | Path, key: str | Path | None, encoding: str | None
) -> tuple[list[Sentence], dict[str, set[str]]]:
    """Either file of a pair such as ALL.data.xml and ALL.gold.key.txt names the other."""
    if key is None and str(path).endswith(KEY):
        path, key = str(path).removesuffix(KEY) + DATA, path
    sentences = all_words.read_corpus(path, encoding=encoding)
    beside = Path(str(path).removesuffix(DATA) + KEY)
    if not (key or beside.exists()):
        raise InputError(f"{path}: no key file stands beside it; name one with --key.")
    key = key or beside
    answers = all_words.read_key(key, encoding=encoding)
    if strays := sorted(answers.keys() - {w.id for each in sentences for w in each.words}):
        raise InputError(
            f"{key}: {path} has no instance {excerpt(strays[0])}; name the key of that file."
        )
    return sentences, answers
