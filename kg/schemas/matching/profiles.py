"""What the graph knows about the columns of two schemas, in the forms that are compared."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from kg.base.arrays import Ints, incidence, numbered, summing
from kg.base.names import fold, key, split
from kg.graph.catalog import Catalog
from kg.graph.session import Session
from kg.lexicon import lexicon, vectors
from kg.lexicon.japanese import read_aloud
from kg.lexicon.vectors import Vectors
from kg.lexicon.words import lists, romaji
from kg.schemas.decoding.clues import DESCRIPTION_LENGTH, value_kind
from kg.schemas.matching import embeddings
from kg.senses.contexts import stem

LEAST_PROBABILITY, HYPERNYM = 0.02, 0.5


@dataclass
class Column:
    key: str
    table: str
    name: str
    type: str
    description: str
    is_key: bool
    table_index: int
    table_english: str
    english: str
    japanese: str
    tokens: list[dict[str, Any]]

    @cached_property
    def is_japanese(self) -> bool:
        return any(token["language"] == "ja" for token in self.tokens)

    @cached_property
    def described(self) -> str:
        return f"{self.english}. {_english(self.description)}".strip(". ")

    @cached_property
    def text(self) -> str:
        return f"{self.table_english}: {self.described}"

    @cached_property
    def head(self) -> str:
        return str(next((t["english"] for t in self.tokens[::-1] if t["kind"] != "number"), ""))

    @cached_property
    def numbers(self) -> tuple[str, ...]:
        return tuple(t["text"].lstrip("0") for t in self.tokens if t["kind"] == "number")

    @cached_property
    def own_english(self) -> str:
        """Less the words of its table's name: ORDER.ORDER_DATE is a "date"."""
        inherited = set(_stems(self.table_english))
        return " ".join(w for w in self.english.split() if stem(w) not in inherited) or self.english

    @cached_property
    def kind(self) -> str:
        return value_kind(self.type)


class Profiles:
    """Rows are the source's columns and then the target's; tables are numbered likewise."""

    def __init__(self, catalog: Catalog, source: str, target: str) -> None:
        session = catalog.session
        left, tables = _columns(session, source, 0)
        right, _ = _columns(session, target, tables)
        self.columns = columns = left + right
        self.sources, self.source_tables = len(left), tables
        self.table = np.array([column.table_index for column in columns], np.int64)
        self.is_japanese = np.array([column.is_japanese for column in columns])

        self.namesake = numbered((at < len(left), key(c.name)) for at, c in enumerate(columns))
        self.copies = np.bincount(self.namesake)[self.namesake]
        if not left or not right:
            return

        table_names = dict(sorted((c.table_index, c.table_english) for c in columns))
        texts = [
            getattr(c, field) for field in ("own_english", "described", "text") for c in columns
        ]
        embedded = embeddings.embed(session, texts + list(table_names.values()))
        names, described, whole, table_name = np.split(embedded, np.arange(1, 4) * len(columns))
        static = vectors.embed([column.text.lower() for column in columns])
        self.name_vectors: Vectors = names.copy()
        self.whole_vectors = _centred(whole, len(left))
        self.static_vectors = _centred(static, len(left))
        self.namesake_vectors = _centred(
            _pooled(described, self.namesake)[self.namesake], len(left)
        )
        # A table is what its columns and its name say.
        self.table_vectors = _centred(
            table_name * np.float32(0.5) + _pooled(whole, self.table), tables
        )
        self.table_name_vectors = _centred(table_name, tables)
        self.table_static_vectors = _centred(_pooled(static, self.table), tables)

        self.words = weighted(_stems(column.english) for column in columns)
        self.described_words = weighted(_stems(column.text) for column in columns)
        self.letters = weighted(_grams(f"^{key(column.name)}$", 3) for column in columns)
        japanese = [key(column.japanese + _japanese(column.description)) for column in columns]
        self.kanji = weighted([*text, *_grams(text, 2)] for text in japanese)
        self.sounds = weighted(_grams(f"^{text}$", 3) for text in _sounds(columns))
        self.senses, self.synsets = _senses(catalog, (source, target), columns)


def _pooled(rows: Vectors, groups: Ints) -> Vectors:
    return vectors.unit(summing(groups, int(groups.max()) + 1).astype(np.float32) @ rows)


def _centred(rows: Vectors, split: int) -> Vectors:
    """Less most of what the rows of each schema share, such as its boilerplate."""
    sides = np.split(rows, [split])
    return vectors.unit(np.vstack([side - side.sum(axis=0) / (len(side) + 3) for side in sides]))


def weighted(bags: Iterable[Iterable[str]]) -> sparse.csr_array:
    """Unit rows of inverse document frequencies."""
    return _unit_idf(incidence(bags))


def _unit_idf(counts: sparse.csr_array) -> sparse.csr_array:
    frequency = np.bincount(counts.indices, np.minimum(counts.data, 1), counts.shape[1])
    rows = counts.multiply(np.log((counts.shape[0] + 10) / (frequency + 1))).tocsr()
    return rows.multiply(1 / np.sqrt(rows.power(2).sum(axis=1) + 1e-12)[:, None]).tocsr()


def _columns(session: Session, name: str, first_table: int) -> tuple[list[Column], int]:
    tokens = defaultdict(list)
    for token in session.run("matches/tokens", name=name).to_pylist():
        tokens[token["key"]].append(token)
    definitions = session.run("names/definitions", name=name)
    definitions = definitions.sort_by(
        [(f"{part}_position", "ascending") for part in ("table", "column")]
    )
    rows = iter(session.run("names/columns", name=name).to_pylist())
    columns, tables, table_english = [], first_table, ""
    for definition in definitions.to_pylist():
        if not definition["column_position"]:
            table_english = definition["english"].lower()
            continue
        tables += definition["column_position"] == 1
        row = next(rows)
        columns.append(
            Column(
                key=row["key"],
                table=row["table"],
                name=row["column"],
                type=row["type"],
                description=row["description"],
                is_key=row["primary_key"] or bool(row["referenced_table"]),
                table_index=tables - 1,
                table_english=table_english,
                english=definition["english"].lower(),
                japanese=definition["japanese"],
                tokens=tokens[row["key"]],
            )
        )
    return columns, tables


def _english(description: str) -> str:
    return "" if _japanese(description) else description[:DESCRIPTION_LENGTH].replace("_", " ")


def _japanese(description: str) -> str:
    return description[:30] if any("\u3040" <= letter <= "\u9fff" for letter in description) else ""


def _stems(text: str) -> list[str]:
    words = (token.word for token in split(text))
    return [stem(word.lstrip("0") or "0") for word in words if word not in lists.FUNCTION_WORDS]


def _grams(text: str, size: int) -> list[str]:
    return [text[at : at + size] for at in range(len(text) - size + 1)]


def _sounds(columns: Sequence[Column]) -> list[str]:
    """Each name as it is said, so that romaji meets kanji even where a homophone was misread."""
    parts = [
        [
            fold(t["text"] if t["language"] == "ja" and t["kind"] == "word" else t["japanese"])
            for t in c.tokens
        ]
        if c.is_japanese
        else [key(c.name)]
        for c in columns
    ]
    written = sorted({part for name in parts for part in name if not part.isascii()})
    spoken = dict(zip(written, read_aloud(written) if written else [], strict=True))
    said = ["".join(spoken.get(part) or part.lstrip("0") for part in name) for name in parts]
    unvoiced = str.maketrans({voiced: plain for plain, voiced in romaji.VOICED.items()})
    keys = romaji.shortened(romaji.key(pa.array(said))).to_pylist()
    return [each.translate(unvoiced) for each in keys]  # rendaku must not tell them apart


def _senses(
    catalog: Catalog, names: Iterable[str], columns: Sequence[Column]
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Each column's distribution over synsets: with their hypernyms, and alone."""
    rows = pa.concat_tables(
        catalog.session.run("matches/senses", name=n, least=LEAST_PROBABILITY) for n in names
    )
    if not len(rows):
        return (sparse.csr_array((len(columns), 1)),) * 2
    synsets = pc.unique(rows["synset"])
    column = pc.index_in(rows["key"], pa.array([each.key for each in columns])).to_numpy()
    own = sparse.csr_array(
        (rows["probability"].to_numpy(), (column, pc.index_in(rows["synset"], synsets).to_numpy())),
        shape=(len(columns), len(synsets)),
    )
    general = own @ lexicon.of(catalog).ancestors(synsets.to_pylist())
    return _unit_idf(sparse.hstack([own, HYPERNYM * general], format="csr")), _unit_idf(own.sqrt())
