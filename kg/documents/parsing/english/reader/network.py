"""The reader's scores for each pair of words."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from kg.documents.parsing.english.reader.features import Features, features
from kg.documents.parsing.english.tree import Node
from kg.lexicon import encoder

WEIGHTS = Path(__file__).with_name("weights.npz")
LAYERS = 8
# The scores of two places, as log odds. The first three are of the heads of a cause and an effect.
# The others say whether the second place is among the words of the side that the first one heads.
LINKED, PREVENTS, DENIES, IN_CAUSE, IN_EFFECT = range(5)
SCORES = 5
LEAST_GLANCE = -1.5  # saves the encoder about a quarter of its work
UNKNOWN_PIECE = 100
WORD_SCALE = 5.0  # the vectors of words are short
WORD_VECTORS = "embeddings.word_embeddings.weight"


class Network:
    def __init__(self, path: Path) -> None:
        from kg.lexicon import bert

        tokenizer, pretrained = encoder.pretrained()
        with np.load(path) as file:
            tuned = _tuned(pretrained, file)
        self._pieces_of = splitter(tokenizer)
        self._weights = {name: each for name, each in tuned.items() if name not in pretrained}
        self._parts = np.ascontiguousarray(tuned["parts.weight"].T)
        self._layouts = tuned["path"][:, None] + tuned["distance"]
        words = WORD_SCALE * (pretrained[WORD_VECTORS] @ tuned["glance_words.weight"].T)
        self._glance_words = words + tuned["glance_words.bias"]
        self._glance_syntax = _by_syntax(tuned["glance_tags"], tuned["glance_dependencies"])
        graph = bert.network(pretrained | tuned, LAYERS, encoder.HEADS, integers=True)
        self._session = encoder.session(graph, threads=1)

    def scores(self, tree: list[Node]) -> np.ndarray | None:
        """By kind of score, place and place. None if a glance shows that no cause is stated.

        A sentence is run alone, so that no other affects it.
        """
        given, weights = features(tree, self._pieces_of), self._weights
        if self._glance(given) < LEAST_GLANCE:
            return None
        inputs = {"input_ids": given.pieces[None], "token_type_ids": given.syntax[None]}
        states = self._session.run(None, inputs)[0][0]
        places = np.hstack([states[given.own], states[given.governor]])
        places[: len(weights["unsaid"])] += weights["unsaid"]
        scores = np.full((SCORES, len(places), len(places)), -np.inf, np.float32)
        scores[:, given.may_head] = self._of_pairs(places, given)
        scores[LINKED, :, ~given.may_head] = -np.inf
        return scores

    def _glance(self, given: Features) -> float:
        """The log odds that the sentence states a cause, from its words one by one."""
        hidden = self._glance_words[given.pieces] + self._glance_syntax[given.syntax]
        strongest = np.maximum(hidden.max(axis=0), 0)
        output = self._weights["glance_output.weight"] @ strongest
        return float(output[0] + self._weights["glance_output.bias"][0])

    def _of_pairs(self, places: np.ndarray, given: Features) -> np.ndarray:
        """Only of the pairs whose first place may be a head."""
        weights, heads = self._weights, given.may_head
        parts = places @ self._parts + weights["parts.bias"]
        first, second, meeting, left, right = np.split(parts, 5, axis=1)
        hidden = meeting[given.meeting[heads]]
        hidden += self._layouts[given.path[heads], given.distance[heads]]
        hidden += first[heads, None]
        hidden += second
        scores = np.maximum(hidden, 0, out=hidden) @ weights["output.weight"].T
        products = (left[heads] * weights["products"][:, None]) @ right.T
        return np.asarray((scores + weights["output.bias"]).transpose(2, 0, 1) + products)


@cache
def load(path: Path) -> Network:
    return Network(path)


def splitter(tokenizer: Any) -> Callable[[str], list[int]]:
    @lru_cache(1 << 16)
    def pieces_of(word: str) -> list[int]:
        return list(tokenizer.encode(word, add_special_tokens=False).ids) or [UNKNOWN_PIECE]

    return pieces_of


def _tuned(
    pretrained: Mapping[str, np.ndarray], file: Mapping[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """The file holds each of the encoder's matrices as its change, in whole steps."""
    weights = {}
    for name in file:
        if f"{name}.step" in file:
            weights[name] = pretrained[name] + file[name] * file[f"{name}.step"]
        elif not name.endswith(".step"):
            weights[name] = file[name].astype(np.float32)
    name = "embeddings.token_type_embeddings.weight"
    weights[name] = pretrained[name][0] + _by_syntax(weights["tags"], weights["dependencies"])
    return weights


def _by_syntax(tags: np.ndarray, dependencies: np.ndarray) -> np.ndarray:
    """A row for each tag with each dependency."""
    return np.reshape(tags[:, None] + dependencies, (-1, tags.shape[1]))
