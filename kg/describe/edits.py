"""Sentences that people wrote. They are kept beside the dictionary's edits, and last as they do."""

from collections.abc import Mapping, Sequence

from kg.graph.session import Session
from kg.loaders.dictionary import LANGUAGES
from kg.schemas.dictionary import edits
from kg.schemas.dictionary.edits import Place, Places, Wording
from kg.schemas.tables import Table

SUFFIX = " sentence"  # of an Edit's language
STORED_AS = tuple(language + SUFFIX for language in LANGUAGES)


def places_of(tables: Sequence[Table]) -> Places:
    return Places((t.name, name) for t in tables for name in ("", *(c.name for c in t.columns)))


def read(session: Session, schema: str, tables: Sequence[Table]) -> dict[Place, dict[str, str]]:
    """By place, and then by language."""
    if not (wordings := edits.stored(session, schema, STORED_AS)):
        return {}
    return {
        place: {language.removesuffix(SUFFIX): each.text for language, each in own.items()}
        for place, own in edits.by_place(wordings, places_of(tables)).items()
    }


def replace(session: Session, schema: str, sentences: Mapping[Place, Mapping[str, str]]) -> None:
    wordings = [
        Wording(*place, language + SUFFIX, text, is_typed=True, is_verified=False)
        for place, own in sentences.items()
        for language, text in own.items()
    ]
    edits.replace(session, schema, wordings, STORED_AS)
