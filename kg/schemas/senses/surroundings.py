"""What stands around each token: its name, its table, the columns nearby and the whole schema."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from kg.base.arrays import Floats, Ints, distinct, incidence, members, numbered, summing
from kg.base.names import Name
from kg.lexicon import vectors
from kg.lexicon.vectors import Vectors
from kg.schemas.decoding import clues
from kg.schemas.senses.analysis import Reading
from kg.senses.contexts import stem

WORD = re.compile("[a-z]+")
NEARBY = 2  # columns on each side
# Any table has these, so they say nothing of its subject, and would pull towards computing.
GENERIC = frozenset(
    "id identifier code key number name type flag status data value date description".split()  # noqa: SIM905
)
GENERIC_WEIGHT = 0.2
SAME_SENSE = 0.99  # as a cosine
# The weight of each part of the surroundings, against 1 for each other word of the token's name.
TABLE_NAME = 0.6
COLUMNS_NEARBY = 0.8
WHOLE_TABLE = 0.5
WHOLE_SCHEMA = 0.3
TYPE = 0.3
COMMENT = 1.5
# Log odds for a use, by where one of its cues stands.
CUE_NEXT_TO = 1.5  # on top of CUE_IN_NAME
CUE_IN_NAME = 4.0
CUE_IN_COMMENT = 3.0
CUE_IN_TABLE_NAME = 3.0
CUE_NEARBY = 1.2  # for each, up to MOST_CUES
CUE_IN_TABLE = 0.5  # the same
CUE_IN_SCHEMA = 1.2  # for the share of the other tables that have it
MOST_CUES = 2


class Surroundings:
    """Tokens count through all names, and `readings` has the likeliest of each."""

    def __init__(self, names: Sequence[Name], offsets: Ints, readings: Sequence[Reading]) -> None:
        self._names = names
        self._owner = np.repeat(np.arange(len(names)), np.diff(offsets))
        self._table = np.array([name.table for name in names])
        self._text = numbered(each.english.lower() if each.language else "" for each in readings)
        first = np.unique(self._text, return_index=True)[1].tolist()
        self._readings = [readings[at] for at in first]

        # Each of these has a row for a name or a token, marking the names or tokens that it sees.
        self._in_name = summing(self._owner, len(names))
        self._next_to = _within(self._owner, 1)
        columns = np.flatnonzero(self._table != np.arange(len(names)))
        columns = columns[np.argsort(self._table[columns], kind="stable")]
        placed = summing(columns, len(names))
        self._nearby = placed @ _within(self._table[columns], NEARBY) @ placed.T
        self._columns = placed @ summing(self._table[columns], len(names)).T
        # What is near a table's own name is its first columns.
        starts = np.searchsorted(self._table[columns], self._table[columns])
        leading = columns[np.arange(len(columns)) - starts < 3 * NEARBY]
        cells = (self._table[leading], leading)
        self._nearby += sparse.csr_array((np.ones(len(leading)), cells), self._nearby.shape)
        self._in_table = summing(self._table, len(names))

    def cosines(self, token: Ints, entries: Vectors, entry: Ints) -> Floats:
        """Between what stands around each of these tokens, and the matching entry."""
        texts = [each.english if each.language else "" for each in self._readings]
        weights = [
            0 if each.kind == "function" else GENERIC_WEIGHT if each.english in GENERIC else 1
            for each in self._readings
        ]
        words = vectors.embed(texts) * np.array(weights, np.float32)[:, None]
        counts = self._in_name @ summing(self._text, len(words)).T
        whole: Vectors = counts.astype(np.float32) @ words
        tables = vectors.unit(self._in_table.astype(np.float32) @ whole)
        around = WHOLE_TABLE * tables[self._table]
        around += WHOLE_SCHEMA * vectors.unit(tables.sum(axis=0, keepdims=True))
        around += TABLE_NAME * (self._columns.astype(np.float32) @ whole)
        around += COLUMNS_NEARBY * vectors.unit(self._nearby.astype(np.float32) @ whole)
        types = [clues.value_kind(name.type) for name in self._names]
        for weight, said in ((TYPE, types), (COMMENT, self._comments())):
            if any(said):
                around += weight * vectors.embed(said)
        around += whole

        # A word is no evidence for its own sense, wherever it is repeated.
        words = vectors.unit(words)
        own = vectors.paired(around, self._owner, words, self._text)
        rest = np.vecdot(around, around)[self._owner] - own**2
        products = vectors.paired(around, self._owner[token], entries, entry)
        pairs, pair, _ = distinct(self._text[token] * len(entries) + entry)
        text, sense = np.divmod(pairs, len(entries))
        products -= own[token] * vectors.paired(words, text, entries, sense)[pair]
        cosines: Floats = products / np.sqrt(np.maximum(rest, 1))[token]  # a faint one says little
        return cosines

    def kinship(self, token: Ints, entries: Vectors, entry: Ints, usual: Ints) -> Floats:
        """The best cosine between the matching entry and the sense of a word near each token.

        `usual` has the entry of each token's likeliest sense, whatever its context.
        """
        is_telling = np.array([each.english not in GENERIC for each in self._readings], bool)
        sees = sparse.eye_array(len(self._names)) + self._nearby + self._columns
        near = sparse.csr_array(sees @ self._in_name)
        choice, cell = members(near.indptr.astype(np.int64), self._owner[token])
        other = near.indices[cell]
        counts = is_telling[self._text[other]] & (self._text[other] != self._text[token[choice]])
        choice, other = choice[counts], other[counts]
        pairs, pair, _ = distinct(entry[choice] * len(entries) + usual[other])
        cosines = vectors.paired(entries, pairs // len(entries), entries, pairs % len(entries))
        cosines[cosines > SAME_SENSE] = 0  # two words side by side seldom mean just the same
        best = np.zeros(len(token))
        np.maximum.at(best, choice, cosines[pair])
        return best

    def cued(self, token: Ints, cues: Sequence[tuple[str, ...]], entry: Ints) -> Floats:
        """The log odds that the matching entry's cues give it at each of these tokens."""
        odds = np.zeros(len(token))
        chosen = np.flatnonzero(np.array([bool(each) for each in cues], bool)[entry])
        token, entry = token[chosen], entry[chosen]
        name = self._owner[token]
        texts = [each.english.lower() if each.language else "" for each in self._readings]
        said = [WORD.findall(text.lower()) for text in [*texts, *self._comments()]]
        stems = incidence(map(stem, each) for each in [*cues, *said])
        stems = stems[:, : stems[: len(cues)].indices.max(initial=0) + 1]  # those of the cues
        wanted = stems[entry]
        of_tokens = stems[len(cues) + self._text]
        of_names = self._in_name @ of_tokens

        def found(stems: sparse.csr_array, most: int = 1) -> Floats:
            counts: Floats = np.minimum(wanted.multiply(stems).sign().sum(axis=1), most)
            return counts

        in_tables = (self._in_table @ of_names).sign()
        in_own = in_tables[self._table[name]]
        elsewhere = wanted @ in_tables.sum(axis=0) - wanted.multiply(in_own).sum(axis=1)
        elsewhere /= max(len(np.unique(self._table)) - 1, 1)
        odds[chosen] = (
            CUE_NEXT_TO * found(self._next_to[token] @ of_tokens)
            + CUE_IN_NAME * found(of_names[name])
            + CUE_IN_COMMENT * found(stems[len(cues) + len(texts) + name])
            + CUE_IN_TABLE_NAME * found(self._columns[name] @ of_names)
            + CUE_NEARBY * found(self._nearby[name] @ of_names, MOST_CUES)
            + CUE_IN_TABLE * found(in_own, MOST_CUES)
            + CUE_IN_SCHEMA * np.minimum(elsewhere, 1)
        )
        return odds

    def contexts(self) -> sparse.csr_array:
        """A row for each token. Like columns share a name, a table's words or their neighbours."""
        has_words = np.array([bool(each.language) for each in self._readings], float)
        tokens = summing(self._text, len(self._readings), has_words[self._text]).T.tocsr()
        names = self._in_name @ tokens
        whole = numbered(tuple(row) for row in np.split(self._text, self._in_name.indptr[1:-1]))
        of_names = [
            summing(whole, int(whole.max()) + 1).T,
            _unit(self._columns @ names),
            _unit(self._nearby @ names),
        ]
        parts = [_unit(self._next_to @ tokens), sparse.hstack(of_names, "csr")[self._owner]]
        return sparse.csr_array(sparse.hstack(parts, "csr"))

    def _comments(self) -> list[str]:
        texts = [name.description[: clues.DESCRIPTION_LENGTH] for name in self._names]
        return [text if text.isascii() else "" for text in texts]


def _within(group: Ints, distance: int) -> sparse.csr_array:
    """Marks the other members of each item's group that stand at most so far from it."""
    steps = range(1, distance + 1)
    starts = [np.flatnonzero(group[:-step] == group[step:]) for step in steps]
    ends = [each + step for each, step in zip(starts, steps, strict=True)]
    rows, columns = np.concatenate(starts + ends), np.concatenate(ends + starts)
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(group),) * 2)


def _unit(rows: sparse.csr_array) -> sparse.csr_array:
    lengths = np.maximum(np.sqrt(rows.power(2).sum(axis=1)), 1e-9)
    return sparse.csr_array(sparse.diags_array(1 / lengths) @ rows)
