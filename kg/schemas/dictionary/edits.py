"""Definitions that people wrote or verified. They name their columns, so they outlive reloads."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from kg.base.names import Name, place
from kg.base.tables import rows_of, tuples_of
from kg.graph.catalog import digest
from kg.graph.session import Session
from kg.loaders.dictionary import LANGUAGES

Place = tuple[str, str]  # a table, and one of its columns or nothing


class Wording(NamedTuple):
    """A decision on one name in one language."""

    table: str
    column: str
    language: str  # english or japanese
    text: str
    is_typed: bool  # else the text is kg's own, and stays for as long as it is verified
    is_verified: bool


class Places:
    """Finds a name as it is written, or else in another letter case, as in a newer dump."""

    def __init__(self, places: Iterable[Place]) -> None:
        self._exact = dict.fromkeys(places)
        self._folded = {place(*each): each for each in reversed(self._exact)}

    def find(self, table: str, column: str) -> Place | None:
        if (table, column) in self._exact:
            return table, column
        return self._folded.get(place(table, column))


def places_of(names: Sequence[Name]) -> list[Place]:
    return [
        (names[name.table].text, "" if name.table == at else name.text)
        for at, name in enumerate(names)
    ]


def stored(session: Session, name: str, languages: Collection[str] = LANGUAGES) -> list[Wording]:
    """The sentences of `kg describe` are kept under other names of languages."""
    return [each for each in _all(session, name) if each.language in languages]


def _all(session: Session, name: str) -> list[Wording]:
    return sorted(map(Wording._make, tuples_of(session.run("edits/list", name=name))))


def replace(
    session: Session,
    name: str,
    wordings: Collection[Wording],
    languages: Collection[str] = LANGUAGES,
) -> None:
    wordings = [*wordings, *(w for w in _all(session, name) if w.language not in languages)]
    session.run("edits/remove", name=name)
    if wordings:
        table, column, *others = zip(*wordings, strict=True)
        fields = dict(zip(Wording._fields[2:], others, strict=True))
        keys = [digest(name, *each[:3]) for each in wordings]
        rows = rows_of(kg_key=keys, source=name, table_name=table, column_name=column, **fields)
        session.add_nodes("Edit", rows)


def by_place(wordings: Iterable[Wording], places: Places) -> dict[Place, dict[str, Wording]]:
    """By language, under the schema's present spelling of each place that it still has."""
    found: dict[Place, dict[str, Wording]] = {}
    for each in wordings:
        table, column = places.find(each.table, each.column) or each[:2]
        of_place = found.setdefault((table, column), {})
        if each.language not in of_place or each[:2] == (table, column):
            of_place[each.language] = each._replace(table=table, column=column)
    return found


def of_names(session: Session, name: str, names: Sequence[Name]) -> dict[int, dict[str, Wording]]:
    """By the name's index, and then by language."""
    if not (wordings := stored(session, name)):
        return {}
    places = places_of(names)
    found = by_place(wordings, Places(places))
    return {at: found[each] for at, each in enumerate(places) if each in found}
