"""The linear sum agrees with the plain one."""

import numpy as np
import pytest
from scipy import sparse

from kg.senses import spreading


@pytest.mark.parametrize("seed", range(5))
def test_shares_are_those_of_the_plain_sum(seed):
    random = np.random.default_rng(seed)
    contexts = random.random((30, 6)) * (random.random((30, 6)) < 0.3)
    occurrence = np.repeat(np.arange(30), 3)
    word = random.integers(4, size=30)[occurrence]
    sense = word * 3 + np.tile(np.arange(3), 30)
    voices = random.random(90)

    unit = contexts / np.maximum(np.linalg.norm(contexts, axis=1, keepdims=True), 1e-9)
    kernel = (unit @ unit.T)[occurrence][:, occurrence] * (occurrence[:, None] != occurrence)
    of_sense, of_word = ((kernel * (key[:, None] == key)) @ voices for key in (sense, word))

    choices = spreading.Choices(occurrence, word, sense)
    found = spreading.shares(sparse.csr_array(contexts), choices, voices)
    assert found == pytest.approx(of_sense / (of_word + spreading.SMOOTHING))
