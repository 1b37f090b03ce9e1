"""The near-linear route agrees with the quadratic sum."""

from unittest.mock import patch

import numpy as np
import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.base.arrays import distinct, incidence, offsets_of
from kg.errors import InputError
from kg.senses import density, paper, string_kernel
from kg.senses.contexts import pose

WIDTHS = st.sampled_from([m * 10.0**n for n in range(-4, 2) for m in (1, 5)])


@st.composite
def data_sets(draw):
    ancestors = []
    for synset in range(draw(st.integers(1, 12))):
        parents = draw(st.sets(st.integers(0, synset - 1), max_size=2)) if synset else ()
        ancestors.append({synset}.union(*(ancestors[parent] for parent in parents)))
    similarity = st.sampled_from([1.0, 1.0, 0.5, 0.73])
    senses = st.dictionaries(st.integers(0, len(ancestors) - 1), similarity, min_size=1, max_size=4)
    candidates = draw(st.lists(senses, min_size=1, max_size=6))
    context = st.frozensets(
        st.sampled_from("abcdefghijkl"), max_size=draw(st.sampled_from([3, 12]))
    )
    words = [*range(len(candidates))]
    words += draw(st.lists(st.sampled_from(words), max_size=14))
    return [(word, draw(context)) for word in words], candidates, ancestors


def posed(occurrences, candidates, ancestors):
    words, contexts = zip(*occurrences, strict=True)
    synset, similarity = zip(*(sense for each in candidates for sense in each.items()), strict=True)
    senses = offsets_of(map(len, candidates)), np.array(synset), np.array(similarity)
    return pose(np.array(words), contexts, *senses, incidence(map(sorted, ancestors)))[0]


def assert_agree(solution, candidates, probability, perplexity=None):
    expected = [probability[w, s] for w, senses in enumerate(candidates) for s in senses]
    assert solution.probability == pytest.approx(expected, abs=1e-9)
    if perplexity:
        assert solution.perplexity == pytest.approx(list(perplexity.values()), abs=1e-9)


@given(data_sets(), WIDTHS, WIDTHS, st.sampled_from([0, 4, 300]), st.sampled_from([7, 10**6]))
def test_kde_and_em(data, context_width, sense_width, subsets, block):
    oracle = oracles.Senses(*data, context_width, sense_width)
    with patch.multiple(density, SUBSETS_PER_CONTEXT=subsets, BLOCK=block, KEPT_BYTES=block):
        fast = density.Density(posed(*data), context_width, sense_width)
        assert_agree(paper.kde(fast), data[1], *oracle.kde())
        assert_agree(paper.kde_em(fast, 1e-4, 12), data[1], *oracle.kde_em(1e-4, 12))


@given(data_sets(), st.sampled_from([1, 2, 5, 1000]), st.sampled_from([7, 10**6]))
def test_knn(data, k, block):
    with patch.object(paper, "BLOCK", block):
        assert_agree(paper.knn(posed(*data), k), data[1], oracles.Senses(*data).knn(k))


@given(st.text("abcé発", max_size=9), st.text("abcé発", min_size=1, max_size=9))
def test_string_kernel(u, v):
    assert string_kernel.paired([u], [v])[0] == pytest.approx(oracles.string_kernel(u, v))


@given(st.lists(st.sampled_from([0, 1, 5, 2**40, 2**62])))
def test_distinct_is_unique_with_inverse_and_counts(keys):
    keys = np.array(keys, np.int64)
    expected = np.unique(keys, return_inverse=True, return_counts=True)
    assert [part.tolist() for part in distinct(keys)] == [part.tolist() for part in expected]


def test_words_in_one_context_agree_on_related_senses():
    fruit, day, month, plant = (
        {"thing", "food", "date"},
        {"time", "day"},
        {"time", "month"},
        {"thing"},
    )
    occurrences = [(0, frozenset("a")), (1, frozenset("a")), (2, frozenset("vwxyz"))]
    problem = posed(occurrences, [{0: 1.0, 1: 1.0}, {2: 1.0}, {3: 1.0}], [fruit, day, month, plant])
    as_fruit, as_day = paper.kde_em(density.Density(problem, 0.1, 1), 1e-6, 500).probability[:2]
    assert as_day > 0.5 > as_fruit


def test_a_density_too_large_for_memory_is_refused():
    problem = posed([(0, frozenset("a"))], [{0: 1.0}], [{0}])
    with patch.object(density, "BYTES_PER_FILLING", 2**50), pytest.raises(InputError, match="GB"):
        density.Density(problem, 1, 1, many_passes=True)
