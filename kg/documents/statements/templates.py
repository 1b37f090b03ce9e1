"""Relations as typed templates: the built-in ones, and those of users' files."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib import resources
from pathlib import Path

from kg.base.tables import rows_of
from kg.documents.parsing.analysis import CAUSATION, PREVENTION
from kg.documents.parsing.languages import front_end, language_of
from kg.documents.statements.bootstrap import ANY, Pattern
from kg.errors import InputError
from kg.graph.catalog import Catalog, Source, digest
from kg.loaders.files import line_error
from kg.loaders.relation_files import Relation, read_relation

# These have no seeds; they only gather the many ways of saying one thing into one pattern.
GENERAL = {
    "kind": "is a kind of",
    "alias": "is also called",
    "feature": "is marked by",
    "content": "contains",
}


def read(path: str | Path, name: str, encoding: str | None) -> Relation:
    if name in GENERAL.values():
        raise InputError(f"The relation {name!r} is kg's own; choose another --relation.")
    relation = read_relation(path, encoding=encoding)
    for template in relation.templates:
        try:
            front_end(language_of(template.text)).read_template(template.text)
        except InputError as error:
            raise line_error(path, template.line, str(error)) from error
    return relation


def store(catalog: Catalog, source: Source, relation: Relation) -> None:
    templates = [{"template": each.text, "score": each.score} for each in relation.templates]
    for rows in (templates, [{"x": x, "y": y} for x, y in relation.pairs]):
        if rows:
            columns = {field: [row[field] for row in rows] for field in rows[0]}
            keys = [digest(source.name, at, row) for at, row in enumerate(rows)]
            clues = rows_of(kg_key=keys, relation=source.relation, origin=source.name, **columns)
            catalog.session.add_nodes("Clue", clues)


class Matcher:
    """Finds, among the patterns of a corpus, those that a template stands for."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._by_key: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for pattern in patterns:
            language = language_of(pattern)
            self._by_key[language, front_end(language).pattern_key(pattern)].append(pattern)
        self._languages = sorted({language for language, _ in self._by_key})

    def built_in(self) -> dict[str, list[tuple[str, float]]]:
        """Causation and prevention have no templates of kg's own: the reader finds them."""
        material = [each for language in self._languages for each in _file(language, "material")]
        return {CAUSATION: [], PREVENTION: [], "material": material}

    def general(self) -> dict[str, list[Pattern]]:
        return {
            label: self.patterns(each for code in self._languages for each in _file(code, name))
            for name, label in GENERAL.items()
        }

    def patterns(self, templates: Iterable[tuple[str, float]]) -> list[Pattern]:
        """A later template overrules an earlier one, as a user's does a built-in one."""
        found = {}
        for template, score in templates:
            language = language_of(template)
            for key, x_slot in front_end(language).read_template(template):
                for pattern in self._by_key.get((language, key), ()):
                    found[pattern] = Pattern(pattern, x_slot, ANY, ANY, score)
        return sorted(found.values())


@cache
def _file(language: str, relation: str) -> list[tuple[str, float]]:
    path = resources.files(f"kg.documents.parsing.{language}") / "relations" / f"{relation}.txt"
    return [(each.text, each.score) for each in read_relation(str(path)).templates]
