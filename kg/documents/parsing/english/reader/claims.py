"""From the reader's scores to the words of each cause and effect."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from kg.documents.parsing.english.reader import network
from kg.documents.parsing.english.reader.features import UNSAID
from kg.documents.parsing.english.tree import Node

# Both were chosen on the sentences that the fitting holds out.
THRESHOLD = 0.7
SHARE_OF_BEST = 0.8  # beside a clear claim, a doubtful one is mostly a wrong reading of it
Side = list[Node] | str  # its words, or where else in the document it is


class Claim(NamedTuple):
    cause: Side
    effect: Side
    prevents: bool
    denied: bool
    score: float


def claims(tree: list[Node]) -> list[Claim]:
    """The likeliest first."""
    scores = network.load(network.WEIGHTS).scores(tree) if len(tree) > 1 else None
    if scores is None:
        return []
    chances = expit(scores[network.LINKED])
    chances[: len(UNSAID), : len(UNSAID)] = 0
    np.fill_diagonal(chances, 0)
    found: list[Claim] = []
    taken: list[tuple[range, range]] = []
    likely = np.argwhere(chances > max(THRESHOLD, SHARE_OF_BEST * chances.max())).tolist()
    for x, y in sorted(likely, key=lambda xy: -chances[*xy]):
        cause = _around(x, scores[network.IN_CAUSE, x], range(y, y + 1))
        effect = _around(y, scores[network.IN_EFFECT, y], cause)
        if not any(_meet(cause, first) and _meet(effect, second) for first, second in taken):
            taken += [(cause, effect), (effect, cause)]
            prevents, denied = (scores[[network.PREVENTS, network.DENIES], x, y] > 0).tolist()
            score = round(float(chances[x, y]), 3)
            found.append(Claim(_side(tree, cause), _side(tree, effect), prevents, denied, score))
    return found


def _around(head: int, belongs: np.ndarray, other: range) -> range:
    """The run of places with the best sum that holds the head and none of the other side."""
    if head < len(UNSAID):
        return range(head, head + 1)
    first, last = len(UNSAID), len(belongs)
    if other.start > head:
        last = other.start
    else:
        first = max(first, other.stop)
    before = np.cumsum([0, *belongs[first:head][::-1]]).argmax()
    after = np.cumsum([0, *belongs[head + 1 : last]]).argmax()
    return range(head - before, head + after + 1)


def _meet(first: range, second: range) -> bool:
    return first.start < second.stop and second.start < first.stop


def _side(tree: list[Node], places: range) -> Side:
    if places.start < len(UNSAID):
        return UNSAID[places.start]
    return tree[places.start - len(UNSAID) : places.stop - len(UNSAID)]
