"""The normalised gap-weighted subsequence kernel of equation 4, on subsequences of length 2."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from kg.base.arrays import Floats

DECAY = 0.5


def embed(words: Sequence[str]) -> sparse.csr_array:
    """Unit rows whose inner products are the kernel. A subsequence weighs DECAY ** its span."""
    by_length = defaultdict(list)
    for row, word in enumerate(words):
        by_length[len(word)].append(row)
    rows, keys, weights = [np.empty(0, int)], [np.empty(0, int)], [np.empty(0)]
    for length, chosen in by_length.items():
        text = "".join(words[row] for row in chosen).encode("utf-32-le")
        letters = np.frombuffer(text, np.uint32).astype(np.int64).reshape(len(chosen), length)
        first, last = np.triu_indices(length, 1)
        rows.append(np.repeat(chosen, len(first)))
        keys.append(((letters[:, first] << 32) + letters[:, last]).ravel())
        weights.append(np.tile(DECAY ** (last - first + 1), len(chosen)))
    subsequences, columns = np.unique(np.concatenate(keys), return_inverse=True)
    features = sparse.csr_array(
        (np.concatenate(weights), (np.concatenate(rows), columns)),
        shape=(len(words), len(subsequences)),
    )
    features.data /= np.repeat(np.sqrt(features.power(2).sum(axis=1)), np.diff(features.indptr))
    return features


def paired(left: Sequence[str], right: Sequence[str]) -> Floats:
    """The kernel between left[i] and right[i]."""
    row = {word: number for number, word in enumerate(dict.fromkeys([*left, *right]))}
    features = embed(list(row))
    first, second = (np.array([row[word] for word in side], int) for side in (left, right))
    similarity: Floats = features[first].multiply(features[second]).sum(axis=1)
    return similarity
