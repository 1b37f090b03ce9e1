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
from kg.base.tables import in_order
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
    """For each x and y: 0, or 1 if a document has both, 2 if four sentences do, 3 if one does."""
    terms, numbers = in_order(pa.chunked_array(rows["x"].chunks + rows["y"].chunks, pa.string()))
    first, second = np.split(numbers, 2)
    sentences = session.run("text/texts")
    held = _search(folded(sentences["text"]).to_pylist(), _spellings(session, terms), len(terms))

    order = session.run("text/order")
    which = pc.index_in(order["sentence"], sentences["key"]).to_numpy()
    document, position = in_order(order["document"])[1], order["position"].to_numpy()
    lengths = np.zeros(document.max(initial=0) + 1, np.int64)
    np.maximum.at(lengths, document, position + WINDOW)
    place = offsets_of(lengths)[document] + position
    windows = (np.repeat(which, WINDOW), (place[:, None] + np.arange(WINDOW)).ravel())

    # Each test is run only on the pairs that passed the wider one.
    levels, pairs = np.zeros(len(rows), np.int64), np.arange(len(rows))
    for cells in ((which, document), windows, (np.arange(len(sentences)),) * 2):
        shape = (len(sentences), cells[1].max(initial=0) + 1)
        units = sparse.csr_array((np.ones(len(cells[0]), bool), cells), shape)
        pairs = pairs[_meet(held @ units, first[pairs], second[pairs])]
        levels[pairs] += 1
    # A mention's terms share its sentence, however they are written there.
    return np.where(pc.equal(rows["implicit"], "S"), SAME_SENTENCE, levels)


def _spellings(session: Session, terms: pa.Array) -> list[tuple[str, int]]:
    known = session.run("text/terms")
    others = known["spellings"].take(pc.index_in(terms, known["name"])).combine_chunks()
    written = pc.split_pattern(
        pc.binary_join_element_wise(terms, others, SEPARATOR, null_handling="skip"), SEPARATOR
    )
    # Japanese has no spaces, so a word may be found inside a longer one.
    words = folded(written.flatten())
    words = pc.replace_substring_regex(words, f"^ ([{_JAPANESE}])", r"\1")
    words = pc.replace_substring_regex(words, f"([{_JAPANESE}]) $", r"\1")
    pairs = zip(words.to_pylist(), pc.list_parent_indices(written).to_pylist(), strict=True)
    return sorted({(word, term) for word, term in pairs if word.strip()})


def _search(
    texts: Sequence[str], spellings: Sequence[tuple[str, int]], terms: int
) -> sparse.csr_array:
    """Which term (row) stands in which sentence (column)."""
    find = AhoCorasick([word for word, _ in spellings]).find_matches_as_indexes
    found = [{spellings[match[0]][1] for match in find(text, True)} for text in texts]
    rows = np.fromiter((term for held in found for term in held), np.int64)
    by_sentence = (np.ones(len(rows), bool), rows, offsets_of(map(len, found)))
    return sparse.csc_array(by_sentence, (terms, len(texts))).tocsr()


def _meet(places: sparse.csr_array, first: Ints, second: Ints) -> Bools:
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
