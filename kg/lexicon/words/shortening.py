"""Which words a few letters may be short for, and how likely a writer was to shorten them so."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.base.arrays import Bools, Floats, Ints, best_of_each, blocks, members, offsets_of

LONGEST_WORD, LONGEST_SHORT_FORM = 20, 14
VOWELS = [ord(letter) - ord("a") for letter in "aeiou"]
# Truncation keeps this many letters with these chances.
KEPT = np.log(
    [1, 0.02, 0.12, 0.3, 0.26, 0.13, 0.07, 0.04, 0.02, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01]
)


class Habit(NamedTuple):
    """A way to drop letters: the chance of dropping each kind, and of stopping after a letter."""

    vowel: float
    consonant: float
    double: float
    stop: float
    last: float  # the chance of dropping a final consonant


HABITS = (Habit(0.55, 0.02, 0.4, 0.02, 0.02), Habit(0.88, 0.3, 0.9, 0.15, 0.15))
STYLES = 1 + len(HABITS)  # truncation, then each habit


class Matches(NamedTuple):
    text: Ints
    word: Ints
    styles: Floats  # log P(text | word, style), a column for each style


def matches(texts: Sequence[str], keep: Ints, words: Sequence[str], prior: Floats) -> Matches:
    """For each text, the `keep` likeliest longer words that start like it and hold its letters.

    All are lower-case ASCII. The texts are walked as a trie, each node carrying the words that
    still match and where in them its last letter fell.
    """
    short, short_length = _letters(texts, LONGEST_SHORT_FORM)
    long, length = _letters(words, LONGEST_WORD)
    following = np.full((LONGEST_WORD + 1, len(words), 27), -1, np.int8)
    for at in reversed(range(LONGEST_WORD)):
        following[at] = following[at + 1]
        following[at, np.arange(len(words)), long[:, at]] = at
    counts = _running_counts(long), _running_counts(short)

    found = [Matches(np.empty(0, np.int64), np.empty(0, np.int64), np.empty((0, STYLES)))]
    order = np.lexsort(short.T[::-1])
    for block in blocks(np.ones(len(order), np.int64), 4000):
        alive = order[block]
        # The root's children are the first letters.
        node, word, end = (
            long[:, 0].astype(np.int64),
            np.arange(len(words)),
            np.ones(len(words), int),
        )
        node_of, nodes = short[alive, 0].astype(np.int64), 26
        for depth in range(1, LONGEST_SHORT_FORM + 1):
            done = short_length[alive] == depth
            text_at = np.full(nodes, -1)
            text_at[node_of[done]] = alive[done]
            hit = np.flatnonzero((text_at[node] >= 0) & (length[word] > depth))
            t, w = text_at[node[hit]], word[hit]
            ends_alike = short[t, depth - 1] == long[w, length[w] - 1]
            ends_in_vowel = np.isin(long[w, length[w] - 1], VOWELS)
            styles = _log_chances(
                depth, counts[1][t, depth], counts[0][w, end[hit]], counts[0][w, length[w]],
                ends_alike, ends_in_vowel,
            )  # fmt: skip
            best = best_of_each(t, styles.max(axis=1) + prior[w], keep[t])
            found.append(Matches(t[best], w[best], styles[best]))

            alive, node_of = alive[~done], node_of[~done]
            if not len(alive) or not len(node):
                break
            children, node_of = np.unique(node_of * 26 + short[alive, depth], return_inverse=True)
            state, node = members(offsets_of(np.bincount(children // 26, minlength=nodes)), node)
            word, nodes = word[state], len(children)
            end = following[end[state], word, children[node] % 26] + 1
            node, word, end = node[end > 0], word[end > 0], end[end > 0]
    return Matches(*(np.concatenate(parts) for parts in zip(*found, strict=True)))


def _letters(texts: Sequence[str], width: int) -> tuple[NDArray[np.uint8], Ints]:
    """Letters as 0-25, padded with 26."""
    padded = "".join(text.ljust(width, "{") for text in texts).encode()
    letters = np.frombuffer(padded, np.uint8).reshape(-1, width) - ord("a")
    return letters.astype(np.uint8), (letters < 26).sum(axis=1)


def _running_counts(letters: NDArray[np.uint8]) -> NDArray[np.int8]:
    """The vowels, consonants and doubled consonants in each prefix, less its first letter."""
    vowel = np.isin(letters, VOWELS)
    double = ~vowel & (letters == np.roll(letters, 1, axis=1))
    kinds = np.stack([vowel, ~vowel & ~double, double], axis=2)
    kinds[:, 0] = False
    return np.pad(kinds.cumsum(axis=1, dtype=np.int8), [(0, 0), (1, 0), (0, 0)])


def _log_chances(
    length: int,
    kept: NDArray[np.int8],
    passed: NDArray[np.int8],
    whole: NDArray[np.int8],
    ends_alike: Bools,
    ends_in_vowel: Bools,
) -> Floats:
    """`passed` counts the word's letters up to the last one kept, `whole` all of them."""
    columns = [np.where(passed.sum(axis=1) == length - 1, KEPT[length], -np.inf)]
    for habit in HABITS:
        drop = np.array(habit[:3])
        keeping = kept @ np.log(1 - drop) + (length - 1) * np.log(1 - habit.stop)
        stopped = np.maximum(passed - kept, 0) @ np.log(drop) + np.log(habit.stop)
        final = np.where(
            ends_alike,
            np.log((1 - habit.last) / (1 - habit.consonant)),
            np.log(habit.last / habit.consonant),
        )
        finished = np.maximum(whole - kept, 0) @ np.log(drop) + final * ~ends_in_vowel
        columns.append(keeping + np.logaddexp(stopped, finished))
    return np.stack(columns, axis=1)
