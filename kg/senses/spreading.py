"""Senses spread between the occurrences of one word, as far as their contexts are alike.

This is the part of the paper's density that `adaptive` leaves out: a word's own occurrences. They
no longer echo its prior, since each is heard as far as it is sure, and never by itself. The kernel
is the cosine between two contexts, so the sum takes linear time.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.base.arrays import Floats, Ints, distinct, members, totals

SMOOTHING = 0.5  # a voice from just the same context gives its sense a share of 1 / 1.5


class Choices(NamedTuple):
    """The senses that each occurrence may have."""

    occurrence: Ints
    word: Ints
    sense: Ints  # a number for each sense of each word


def shares(contexts: sparse.csr_array, choices: Choices, voices: Floats) -> Floats:
    """For each choice, its sense's share of the density of the word's other occurrences.

    `contexts` has a row for each occurrence. `voices` is how loudly each choice is heard.
    """
    choice, cell = members(contexts.indptr.astype(np.int64), choices.occurrence)
    lengths = np.sqrt(contexts.power(2).sum(axis=1))
    feature = contexts.indices[cell].astype(np.int64)
    value = contexts.data[cell] / lengths[choices.occurrence[choice]]
    has_context = lengths[choices.occurrence] > 0

    def heard(key: Ints, own: Floats) -> Floats:
        _, slot, _ = distinct(key[choice] * contexts.shape[1] + feature)
        filled = totals(slot, value * voices[choice])[slot]
        others = totals(choice, value * filled, len(voices)) - own * has_context
        return np.asarray(np.maximum(others, 0))

    _, speaker, _ = distinct(choices.occurrence * (choices.word.max() + 1) + choices.word)
    everything = heard(choices.word, totals(speaker, voices)[speaker])
    share: Floats = heard(choices.sense, voices) / (everything + SMOOTHING)
    return share
