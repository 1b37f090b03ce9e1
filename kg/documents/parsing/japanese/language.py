"""Japanese, as the rest of the program sees a language."""

from collections.abc import Sequence

from kg.documents.parsing.analysis import Analysis
from kg.documents.parsing.japanese import links, names, patterns, templates, vagueness


class Japanese:
    def analyse(self, sentences: Sequence[str]) -> list[Analysis]:
        return [links.analyse(sentence) for sentence in sentences]

    def pattern_key(self, pattern: str) -> str:
        return patterns.key(pattern)

    def read_template(self, template: str) -> list[tuple[str, int]]:
        return templates.read(template)

    def term_name(self, typed: str) -> str:
        return names.term_name(typed)

    def is_vague(self, name: str) -> bool:
        return vagueness.is_vague(name)
