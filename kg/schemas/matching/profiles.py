"""The columns and tables of two schemas, in the forms that are compared."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pyarrow as pa
from scipy import sparse

from kg.base.arrays import Floats, Ints, incidence, numbered, summing
from kg.base.names import fold, key, split
from kg.lexicon import vectors
from kg.lexicon.japanese import read_aloud
from kg.lexicon.lexicon import Lexicon
from kg.lexicon.vectors import Vectors
from kg.lexicon.words import lists, romaji
from kg.schemas.matching.columns import Column, in_english
from kg.schemas.matching.sketches import Sketches
from kg.senses.contexts import stem

HYPERNYM = 0.5
# Tables of any subject have columns named with only these words, which so say little of a table.
COMMONPLACE = """identifier id key code number name title label description text comment note remark
    type kind category class status state active enabled deleted is flag value date time timestamp
    created creation updated update modified last first start end user by order sort position
    version url location amount count
    address email mail phone telephone city country birth of"""
COMMONPLACE_WEIGHT = 0.2


class Profiles:
    """Rows are the source's columns and then the target's; tables are numbered likewise.

    Each schema must have a column. `embed` gives the encoder's vector of each text.
    """

    def __init__(
        self,
        source: list[Column],
        target: list[Column],
        embed: Callable[[list[str]], Vectors],
        lexicon: Lexicon,
    ) -> None:
        self.columns = columns = source + target
        self.sources = len(source)
        self.tables = list({column.table.key: column.table for column in columns}.values())
        self.table = numbered(column.table.key for column in columns)
        self.source_tables = int(self.table[len(source)])
        number = {table.key: at for at, table in enumerate(self.tables)}
        self.parent = np.array([number.get(column.refers_to, -1) for column in columns])
        self.is_japanese = np.array([column.is_japanese for column in columns])

        self.namesake = numbered((at < len(source), c.own_name) for at, c in enumerate(columns))
        self.copies = np.bincount(self.namesake)[self.namesake]
        self.written = numbered(fold(column.name) for column in columns)
        self.plain_name = numbered(key(column.name) or column.own_name for column in columns)
        self.own_name = numbered(column.own_name for column in columns)
        commonplace = set(stems(COMMONPLACE))
        is_commonplace = [commonplace.issuperset(stems(column.english)) for column in columns]
        # How much each column says of what its table holds.
        self.telling = np.where(is_commonplace, COMMONPLACE_WEIGHT, 1) / np.sqrt(self.copies)

        self._embed(embed)
        self.words = weighted(stems(column.english) for column in columns)
        self.described_words = weighted(stems(column.text) for column in columns)
        self.letters = weighted(_grams(f"^{column.own_name}$", 3) for column in columns)
        self.table_letters = weighted(_grams(f"^{key(table.name)}$", 3) for table in self.tables)
        japanese = [key(column.japanese + column.japanese_description) for column in columns]
        self.kanji = weighted([*text, *_grams(text, 2)] for text in japanese)
        self.sounds = weighted(_grams(f"^{text}$", 3) for text in _sounds(columns))
        self.senses, self.synsets = _senses(lexicon, columns)
        self.sketches = Sketches(columns, len(source))

    def _embed(self, embed: Callable[[list[str]], Vectors]) -> None:
        columns, split, tables = self.columns, self.sources, self.source_tables
        texts = [
            getattr(c, field) for field in ("own_english", "described", "text") for c in columns
        ]
        texts += [f"{t.english}. {in_english(t.description)}".strip(". ") for t in self.tables]
        texts += [table.subject for table in self.tables]
        cuts = np.cumsum([len(columns)] * 3 + [len(self.tables)])
        names, described, whole, table_name, subject = np.split(embed(texts), cuts)
        static = vectors.embed([column.text.lower() for column in columns])
        self.name_vectors: Vectors = names.copy()
        self.described_vectors: Vectors = described.copy()
        self.whole_vectors = _centred(whole, split)
        self.static_vectors = _centred(static, split)
        self.namesake_vectors = _centred(_pooled(described, self.namesake)[self.namesake], split)
        # A table is what its columns and its name say.
        self.table_vectors = _centred(
            table_name * np.float32(0.5) + _pooled(whole, self.table), tables
        )
        self.table_name_vectors = _centred(table_name, tables)
        self.table_static_vectors = _centred(_pooled(static, self.table), tables)
        self.subject_vectors: Vectors = subject.copy()
        self.topic_vectors = _pooled(whole, self.table, self.telling)


def _pooled(rows: Vectors, groups: Ints, weights: Floats | None = None) -> Vectors:
    return vectors.unit(summing(groups, int(groups.max()) + 1, weights).astype(np.float32) @ rows)


def _centred(rows: Vectors, split: int) -> Vectors:
    """Less most of what the rows of each schema share, such as its boilerplate."""
    sides = np.split(rows, [split])
    return vectors.unit(np.vstack([side - side.sum(axis=0) / (len(side) + 3) for side in sides]))


def weighted(bags: Iterable[Iterable[str]]) -> sparse.csr_array:
    """Unit rows of inverse document frequencies."""
    return unit_idf(incidence(bags))


def unit_idf(counts: sparse.csr_array) -> sparse.csr_array:
    frequency = np.bincount(counts.indices, np.minimum(counts.data, 1), counts.shape[1])
    rows = counts.multiply(np.log((counts.shape[0] + 10) / (frequency + 1))).tocsr()
    return rows.multiply(1 / np.sqrt(rows.power(2).sum(axis=1) + 1e-12)[:, None]).tocsr()


def stems(text: str) -> list[str]:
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
    lexicon: Lexicon, columns: Sequence[Column]
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Each column's distribution over synsets: with their hypernyms, and alone."""
    rows = [(at, *sense) for at, column in enumerate(columns) for sense in column.senses]
    if not rows:
        return (sparse.csr_array((len(columns), 1)),) * 2
    owner, synsets, probability = zip(*rows, strict=True)
    distinct = list(dict.fromkeys(synsets))
    own = sparse.csr_array(
        (probability, (owner, numbered(synsets))), shape=(len(columns), len(distinct))
    )
    general = own @ lexicon.ancestors(distinct)
    return unit_idf(sparse.hstack([own, HYPERNYM * general], format="csr")), unit_idf(own.sqrt())
