"""All that is known of each table and column of a schema, gathered from the graph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from kg.describe import edits
from kg.graph.catalog import Catalog
from kg.lexicon import usages
from kg.loaders.dictionary import LANGUAGES
from kg.schemas import tables
from kg.schemas.dictionary.comments import LEFT_OUT, MARKED, POOR_TRANSLATION, is_guess
from kg.schemas.dictionary.edits import Place
from kg.schemas.keys import stored
from kg.schemas.keys.step import KEYS
from kg.schemas.keys.stored import ForeignKey
from kg.schemas.steps import SENSES

LIKELY_SENSE = 0.9


class Meaning(NamedTuple):
    """A name's definition in one language."""

    text: str  # empty if nothing explains the name
    confidence: float
    is_guess: bool
    is_verified: bool


class Name(NamedTuple):
    """What a table or a column is called, and what people said of it."""

    meanings: Mapping[str, Meaning]  # by language
    basis: str  # of the meanings: name, key, comment or edit
    comment: str
    gloss: str  # of its likely sense, if it is one uncommon noun
    edited: Mapping[str, str]  # the sentence that a person wrote, by language


class ColumnFacts(NamedTuple):
    column: tables.Column
    name: Name
    keys: Sequence[ForeignKey]  # those that it is part of


class TableFacts(NamedTuple):
    table: tables.Table
    name: Name
    columns: Sequence[ColumnFacts]
    parents: Sequence[ForeignKey]  # its own keys
    children: Sequence[ForeignKey]  # those that refer to it

    @property
    def rows(self) -> int:
        """How many were read."""
        return max((c.profile.rows for c in self.table.columns if c.profile), default=0)

    @property
    def is_sampled(self) -> bool:
        return any(c.profile and c.profile.sampled for c in self.table.columns)


def gather(catalog: Catalog, schema: str) -> list[TableFacts]:
    SENSES.ensure(catalog, schema)
    KEYS.ensure(catalog, schema)
    session = catalog.session
    all_tables = tables.read(session, schema)
    glosses = _glosses(session.run("names/senses", name=schema).to_pylist())
    edited = edits.read(session, schema, all_tables)
    names = {}
    for row in session.run("names/definitions", name=schema).to_pylist():
        place = row["table"], row["column"]
        names[place] = Name(
            {language: _meaning(row, language) for language in LANGUAGES},
            row["basis"],
            "" if is_guess(row["description"]) else row["description"],
            glosses.get(place, ""),
            edited.get(place, {}),
        )

    of_column, parents, children = defaultdict(list), defaultdict(list), defaultdict(list)
    for key in stored.read(session, schema, all_tables):
        parents[key.table].append(key)
        children[key.referenced_table].append(key)
        for column in key.columns:
            of_column[column.key].append(key)
    return [
        TableFacts(
            table,
            names[table.name, ""],
            [ColumnFacts(c, names[table.name, c.name], of_column[c.key]) for c in table.columns],
            parents[table.name],
            children[table.name],
        )
        for table in all_tables
    ]


def _meaning(row: Mapping[str, Any], language: str) -> Meaning:
    """It is a guess where the dictionary's COMMENT ON statements would mark one."""
    confidence = row[f"{language}_confidence"]
    is_doubtful = row["confidence"] < MARKED or confidence < POOR_TRANSLATION or row["unknown"]
    return Meaning(
        row[language] if max(confidence, row["confidence"]) >= LEFT_OUT else "",
        confidence,
        bool(is_doubtful) and confidence < 1,
        row["verified"] in ("yes", language),
    )


def _glosses(tokens: list[dict[str, Any]]) -> dict[Place, str]:
    """Of names that are one uncommon noun. In a longer name, a word's own sense may mislead."""
    found, everyday = {}, usages.by_word()
    place_of = itemgetter("table", "column")
    for place, own in groupby(sorted(tokens, key=place_of), place_of):
        match [token for token in own if token["kind"] != "prefix"]:
            case [word] if (word["synset"] or "").endswith("-n") and word["lemma"] not in everyday:
                if word["gloss"] and word["probability"] >= LIKELY_SENSE:
                    found[place] = word["gloss"].split(";")[0].strip()
    return found
