"""The English front end: spaCy's small parser, and rules over its trees."""

import gc
from collections.abc import Sequence

from kg.documents.parsing.analysis import Analysis
from kg.documents.parsing.english import names, patterns, vagueness

__all__ = ["English"]

_CHUNK = 256


class English:
    """Only `analyse` loads the model."""

    def analyse(self, sentences: Sequence[str]) -> list[Analysis]:
        found: list[Analysis] = []
        for at in range(0, len(sentences), _CHUNK):
            found += _analyse(sentences[at : at + _CHUNK])
        return found

    def pattern_key(self, pattern: str) -> str:
        return patterns.pattern_key(pattern)

    def read_template(self, template: str) -> list[tuple[str, int]]:
        return patterns.read_template(template)

    def term_name(self, typed: str) -> str:
        return names.term_name(typed)

    def is_vague(self, name: str) -> bool:
        return vagueness.is_vague(name)


def _analyse(sentences: Sequence[str]) -> list[Analysis]:
    from kg.documents.parsing.english.extraction import extract
    from kg.documents.parsing.english.parsing import parse
    from kg.documents.parsing.english.tokens import tokenise

    collecting = gc.isenabled()
    gc.disable()  # the trees would outlive its young generations, and bring on full collections
    try:
        tokens = [tokenise(sentence) for sentence in sentences]
        trees = parse([words for words, _ in tokens])
        return list(map(extract, sentences, trees, (asides for _, asides in tokens), strict=False))
    finally:
        if collecting:
            gc.enable()
