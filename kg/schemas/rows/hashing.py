"""A quick hash of many texts at once, to sample them by. Arrow has none."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from kg.base.arrays import Bools

WORD = 8
MOST_WORDS = 6  # a longer text is told by its start, its length and its last word
_MASKS = np.array([2 ** (8 * length) - 1 for length in range(WORD + 1)], np.uint64)
_ODD, _OTHER_ODD = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9)


def hashed(texts: pa.Array, seed: int = 0) -> NDArray[np.uint64]:
    """The texts are of Arrow's type `string`, with no nulls."""
    if not len(texts):
        return np.empty(0, np.uint64)
    _, offset_buffer, data = texts.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32, len(texts) + 1, 4 * texts.offset)
    size = int(offsets[-1] - offsets[0])
    padded = np.zeros(size + WORD, np.uint8)
    padded[:size] = np.frombuffer(data or b"", np.uint8, size, int(offsets[0]))
    words = np.ndarray(size + 1, "<u8", padded, strides=(1,))  # one starts at every byte
    starts, lengths = (offsets[:-1] - offsets[0]).astype(np.intp), np.diff(offsets)

    hashes = (lengths.astype(np.uint64) + np.uint64(1 + (seed << 32))) * _OTHER_ODD
    hashes = _mixed(hashes ^ (words[starts] & _MASKS[np.minimum(lengths, WORD)]))
    at = np.flatnonzero(lengths > WORD)
    for number in range(1, MOST_WORDS + 1):
        last = lengths[at] - WORD
        place = last if number == MOST_WORDS else np.minimum(number * WORD, last)
        hashes[at] = _mixed(hashes[at] ^ words[starts[at] + place])
        at = at[last > number * WORD]
    return hashes


def below(hashes: NDArray[np.uint64], rate: float) -> Bools:
    """Which are in a sample of this share."""
    return hashes <= np.uint64(min(int(rate * 2**64), 2**64 - 1))


def _mixed(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    numbers *= _ODD
    numbers ^= numbers >> np.uint64(32)
    numbers *= _OTHER_ODD
    return numbers
