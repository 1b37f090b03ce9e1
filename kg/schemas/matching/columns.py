"""What the graph knows about each column of a schema, as the matcher reads it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from kg.base.names import fold, key, split
from kg.graph.session import Session
from kg.schemas import tables
from kg.schemas.decoding.clues import DESCRIPTION_LENGTH, value_kind
from kg.schemas.keys import stored as stored_keys
from kg.schemas.rows.profile import Profile
from kg.senses.contexts import stem

LEAST_PROBABILITY = 0.02  # of a sense
HABIT = 0.75  # a word is a habit of naming if this share of the names have it, and at least three
JAPANESE_DESCRIPTION = 30  # the characters of it that count
BYTES = re.compile("blob|binary|bytea", re.IGNORECASE)
# Words that say nothing of what a table holds.
TABLE_WORDS = {"table", "master", "data", "dimension", "fact", "sheet", "file", "list"}


class Table(NamedTuple):
    key: str
    name: str
    english: str
    subject: str  # its English, less the schema's habits and the words that kg does not know
    description: str


@dataclass
class Column:
    key: str
    table: Table
    name: str
    own_name: str  # folded, less separators and a prefix that its table's columns share
    type: str
    description: str
    place: float  # from 0 for its table's first column to 1 for the last
    is_primary: bool
    refers_to: str  # the key of the table that its foreign key leads to, declared or found
    english: str  # less a prefix that its table's columns share
    japanese: str
    tokens: list[dict[str, Any]]
    senses: list[tuple[str, float]]  # synsets with their probabilities
    allowed: tuple[str, ...]
    profile: Profile | None

    @cached_property
    def is_japanese(self) -> bool:
        return any(token["language"] == "ja" for token in self.tokens)

    @cached_property
    def is_key(self) -> bool:
        return self.is_primary or bool(self.refers_to) or self.head == "identifier"

    @cached_property
    def is_own_key(self) -> bool:
        """Declared so, or named like `id` or `order_id` in a table of orders."""
        return self.is_primary or (self.own_english == "identifier" and not self.refers_to)

    @cached_property
    def japanese_description(self) -> str:
        return self.description[:JAPANESE_DESCRIPTION] if _is_japanese(self.description) else ""

    @cached_property
    def described(self) -> str:
        """Where its English only repeats the description, the name's own words say more."""
        name, description = self.english, in_english(self.description)
        if description and key(name) in key(description):
            name = " ".join(t["english"] or t["text"] for t in self.tokens).lower() or name
        return f"{name}. {description}".strip(". ")

    @cached_property
    def text(self) -> str:
        return f"{self.table.english}: {self.described}"

    @cached_property
    def head(self) -> str:
        return str(next((t["english"] for t in self.tokens[::-1] if t["kind"] != "number"), ""))

    @cached_property
    def numbers(self) -> tuple[str, ...]:
        return tuple(t["text"].lstrip("0") for t in self.tokens if t["kind"] == "number")

    @cached_property
    def unread(self) -> float:
        """The share of its name's words that kg does not know."""
        kinds = [token["kind"] for token in self.tokens if token["kind"] != "number"]
        return kinds.count("unknown") / len(kinds) if kinds else 1

    @cached_property
    def own_english(self) -> str:
        """Less the words of its table's name: ORDER.ORDER_DATE is a "date"."""
        inherited = {stem(word) for word in self.table.english.split()}
        return " ".join(w for w in self.english.split() if stem(w) not in inherited) or self.english

    @cached_property
    def kind(self) -> str:
        return value_kind(self.type) or ("bytes" if BYTES.search(self.type) else "")


def read(session: Session, name: str) -> list[Column]:
    """In the schema's order. It must have its senses and its keys."""
    schema = tables.read(session, name)
    tokens, senses = defaultdict(list), defaultdict(list)
    for token in session.run("matches/tokens", name=name).to_pylist():
        tokens[token["key"]].append(token)
    for sense in session.run("matches/senses", name=name, least=LEAST_PROBABILITY).to_pylist():
        senses[sense["key"]].append((sense["synset"], sense["probability"]))
    definitions = {
        row["key"]: row for row in session.run("matches/definitions", name=name).to_pylist()
    }
    owners = {column.key: table.key for table in schema for column in table.columns}
    refers_to = {
        column.key: owners[foreign.referenced[0].key]
        for foreign in reversed(stored_keys.read(session, name, schema))
        for column in foreign.columns
    }
    habits = _habits([definitions[table.key]["english"].lower().split() for table in schema])
    columns = []
    for stored in schema:
        table = _table(stored, definitions[stored.key], habits)
        written = _less_prefix([[t.word for t in split(c.name)] for c in stored.columns])
        english = _less_prefix(
            [definitions[c.key]["english"].lower().split() for c in stored.columns]
        )
        for at, column in enumerate(stored.columns):
            columns.append(
                Column(
                    key=column.key,
                    table=table,
                    name=column.name,
                    own_name="".join(written[at]) or fold(column.name),
                    type=column.type,
                    description=column.description,
                    place=at / max(len(stored.columns) - 1, 1),
                    is_primary=column.primary_key,
                    refers_to=refers_to.get(column.key, ""),
                    english=" ".join(english[at]) or fold(column.name),
                    japanese=definitions[column.key]["japanese"],
                    tokens=tokens[column.key],
                    senses=senses[column.key],
                    allowed=column.allowed,
                    profile=column.profile,
                )
            )
    return columns


def in_english(description: str) -> str:
    return "" if _is_japanese(description) else description[:DESCRIPTION_LENGTH].replace("_", " ")


def _is_japanese(text: str) -> bool:
    return any("\u3040" <= letter <= "\u9fff" for letter in text)


def _table(table: tables.Table, definition: dict[str, Any], habits: set[str]) -> Table:
    english = definition["english"].lower()
    unknown = {token.word for token in split(definition["unknown"] or "")}
    words = [word for word in english.split() if len(word) > 1 and not word.isdigit()]
    subject = [word for word in words if key(word) not in habits | unknown | TABLE_WORDS]
    return Table(table.key, table.name, english, " ".join(subject), table.description)


def _habits(names: Sequence[Sequence[str]]) -> set[str]:
    counts = Counter(word for name in names for word in set(name))
    return {word for word, count in counts.items() if count >= max(3, HABIT * len(names))}


def _less_prefix(names: Sequence[list[str]]) -> list[list[str]]:
    """Less the word that nearly all of them start with, as `cu` in cu_id, cu_name and cu_city."""
    prefixes = _habits([name[:1] if len(name) > 1 else [] for name in names])
    return [
        name[1:] if len(name) > 1 and name[0] in prefixes and not name[1].isdigit() else name
        for name in names
    ]
