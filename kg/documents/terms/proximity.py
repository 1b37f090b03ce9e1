"""How near two terms come in the text: S, NS or N4S.

Terms are searched as words, not as phrases, so "vision loss" is also found inside "progressive
vision loss". A pair is thus called implicit only if no reader would find it together.
"""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from ahocorasick_rs import AhoCorasick
from scipy import sparse

from kg.base.arrays import Bools, Ints, blocks, members, offsets_of
from kg.base.tables import in_order, rows_of
from kg.documents.terms.naming import SEPARATOR
from kg.graph.session import Session

WINDOW = 4
SAME_SENTENCE = 3
_JAPANESE = "ぁ-ヿ㐀-鿿"
_FOLDS = (
    (r"['’]s\b|[^\pL\pN]+", " "),
    (f"([{_JAPANESE}]+)", r" \1 "),
    (r"\b(?:the|an?|its|their|your|his|her) ", ""),
    (r"([a-z]{3})(?:ies|es|s|e|y)\b", r"\1"),
    (r" +", " "),
)


def folded(texts: pa.Array | pa.ChunkedArray) -> pa.Array:
    """Without case, punctuation, articles and plural endings, and with a space at each end."""
    texts = pc.utf8_lower(pc.utf8_normalize(texts, "NFKC"))
    texts = pc.binary_join_element_wise(" ", texts, " ", "")
    for pattern, replacement in _FOLDS:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    return texts


def other_spellings(names: Sequence[str], written: Mapping[str, Collection[str]]) -> list[str]:
    """For each term, the ways it is written in which a search would not find its name."""
    rows = [(at, form) for at, name in enumerate(names) for form in sorted(written.get(name, ()))]
    wanted = folded(pa.array(names, pa.string())).to_pylist()
    forms = folded(pa.array([form for _, form in rows], pa.string())).to_pylist()
    others: list[list[str]] = [[] for _ in names]
    for (at, form), words in zip(rows, forms, strict=True):
        if wanted[at] not in words:
            others[at].append(form.replace(SEPARATOR, " "))
    return [SEPARATOR.join(forms) for forms in others]


def labels(nearness: Ints) -> pa.Array:
    return pa.array(["N4S", "N4S", "NS", "S"]).take(nearness)


def nearness(session: Session, rows: pa.Table) -> Ints:
    """Of each x and y. A mention's terms share its sentence, however they are written there."""
    terms, numbers = in_order(pa.chunked_array(rows["x"].chunks + rows["y"].chunks, pa.string()))
    levels = Places(session, terms).nearness(*np.split(numbers, 2))
    return np.where(pc.equal(rows["implicit"], "S"), SAME_SENTENCE, levels)


class Places:
    """Where some terms stand. Each matrix has a row for each term."""

    def __init__(self, session: Session, terms: pa.Array) -> None:
        sentences = session.run("text/texts")
        texts = folded(sentences["text"]).to_pylist()
        words = _spellings(session, terms)
        held = _search(texts, words["word"].to_pylist())
        term, is_name = words["term"].to_numpy(), np.asarray(words["is_name"])
        cells = (np.ones(len(words), bool), (term, np.arange(len(words))))
        self.sentences = sparse.csr_array(cells, (len(terms), len(words))) @ held
        # Whether the text has the very name, which for an event it may not.
        self.as_named = np.isin(np.arange(len(terms)), term[is_name & (np.diff(held.indptr) > 0)])

        order = session.run("text/order")
        which = pc.index_in(order["sentence"], sentences["key"]).to_numpy()
        document, position = in_order(order["document"])[1], order["position"].to_numpy()
        lengths = np.zeros(document.max(initial=0) + 1, np.int64)
        np.maximum.at(lengths, document, position + WINDOW)
        place = offsets_of(lengths)[document] + position
        self.documents = self._in_units(which, document)
        self._windows = self._in_units(
            np.repeat(which, WINDOW), (place[:, None] + np.arange(WINDOW)).ravel()
        )

    def nearness(self, first: Ints, second: Ints) -> Ints:
        """For each pair: 0, or 1 if a document has both, 2 if four sentences do, 3 if one does."""
        # Each test is run only on the pairs that passed the wider one.
        levels, pairs = np.zeros(len(first), np.int64), np.arange(len(first))
        for units in (self.documents, self._windows, self.sentences):
            pairs = pairs[meet(units, first[pairs], second[pairs])]
            levels[pairs] += 1
        return levels

    def _in_units(self, sentence: Ints, unit: Ints) -> sparse.csr_array:
        shape = (self.sentences.shape[1], unit.max(initial=0) + 1)
        units = sparse.csr_array((np.ones(len(unit), bool), (sentence, unit)), shape)
        return self.sentences @ units


def _spellings(session: Session, terms: pa.Array) -> pa.Table:
    known = session.run("text/terms")
    others = known["spellings"].take(pc.index_in(terms, known["name"])).combine_chunks()
    written = pc.split_pattern(
        pc.binary_join_element_wise(terms, others, SEPARATOR, null_handling="skip"), SEPARATOR
    )
    # Japanese has no spaces, so a word may be found inside a longer one.
    words = folded(written.flatten())
    words = pc.replace_substring_regex(words, f"^ ([{_JAPANESE}])", r"\1")
    words = pc.replace_substring_regex(words, f"([{_JAPANESE}]) $", r"\1")
    term = pc.list_parent_indices(written).to_numpy()
    rows = rows_of(word=words, term=term, is_name=np.diff(term, prepend=-1) > 0)
    rows = rows.filter(pc.not_equal(pc.utf8_trim_whitespace(words), ""))
    rows = rows.group_by(["word", "term"]).aggregate([("is_name", "any")])
    return rows.rename_columns({"is_name_any": "is_name"})


def _search(texts: Sequence[str], words: Sequence[str]) -> sparse.csr_array:
    """Which of the words (row) stands in which sentence (column)."""
    find = AhoCorasick(words).find_matches_as_indexes
    found = [{match[0] for match in find(text, True)} for text in texts]
    rows = np.fromiter((word for held in found for word in held), np.int64)
    by_sentence = (np.ones(len(rows), bool), rows, offsets_of(map(len, found)))
    return sparse.csc_array(by_sentence, (len(words), len(texts))).tocsr()


def meet(places: sparse.csr_array, first: Ints, second: Ints) -> Bools:
    """Whether the two rows of each pair share a column: the shorter is looked up in the longer."""
    places.sort_indices()
    lengths, width = np.diff(places.indptr), places.shape[1]
    keys = np.repeat(np.arange(len(lengths)), lengths) * width + places.indices
    swap = lengths[first] > lengths[second]
    short, long = np.where(swap, second, first), np.where(swap, first, second)
    order = np.argsort(long, kind="stable")  # searches that come in order stay in the cache
    met = np.zeros(len(first), bool)
    for block in blocks(lengths[short[order]], 2_000_000):
        pairs = order[block]
        owner, cells = members(places.indptr, short[pairs])
        wanted = long[pairs][owner] * width + places.indices[cells]
        found = keys[np.searchsorted(keys, wanted).clip(max=len(keys) - 1)] == wanted
        met[pairs[owner[found]]] = True
    return met
