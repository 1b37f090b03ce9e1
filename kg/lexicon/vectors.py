"""Sentence vectors from WordLlama's static token vectors: 50,000 texts a second."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy import sparse
from tokenizers import CompiledTokenizer, Tokenizer

from kg.base.arrays import Floats, Ints, offsets_of
from kg.downloads import pins, store

Vectors = NDArray[np.float32]


@cache
def _model() -> tuple[CompiledTokenizer, Vectors]:
    folder = store.folder(pins.WORDLLAMA)
    tokenizer = Tokenizer.from_file(str(folder / "l2_supercat_tokenizer_config.json"))
    weights = load_file(folder / "l2_supercat_256.safetensors")["embedding.weight"]
    return tokenizer.compile(), weights.astype(np.float32)


def embed(texts: Sequence[str]) -> Vectors:
    """A unit row for each text; zeros for an empty one."""
    return unit(summed(texts))


def summed(texts: Sequence[str]) -> Vectors:
    """The sum of each text's tokens, from which those of one word can be taken away."""
    tokenizer, weights = _model()
    ids = [each.ids for each in tokenizer.encode_batch(list(texts), add_special_tokens=False)]
    tokens = np.fromiter((token for text in ids for token in text), np.int32)
    counts = sparse.csr_array(
        (np.ones(len(tokens), np.float32), tokens, offsets_of(map(len, ids))),
        shape=(len(ids), len(weights)),
    )
    sums: Vectors = counts @ weights
    return sums


def unit(vectors: Vectors) -> Vectors:
    vectors = vectors.astype(np.float32, copy=False)
    lengths: Vectors = np.sqrt(np.vecdot(vectors, vectors))
    return np.divide(vectors, np.maximum(lengths, 1e-9)[:, None], dtype=np.float32)


def paired(left: Vectors, left_rows: Ints, right: Vectors, right_rows: Ints) -> Floats:
    """The inner product of each chosen left row with the matching right one."""
    products = np.empty(len(left_rows))
    for at in range(0, len(products), 2000):
        part = slice(at, at + 2000)
        products[part] = np.vecdot(left[left_rows[part]], right[right_rows[part]])
    return products
