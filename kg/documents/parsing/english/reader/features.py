"""A parsed sentence as the numbers that the reader is given."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kg.documents.parsing.analysis import LIST, PREVIOUS, TOPIC
from kg.documents.parsing.english.tree import Node

# The places of a sentence are these, for a side that it leaves unsaid, and then its words.
UNSAID = (PREVIOUS, TOPIC, LIST)
TAGS = """
    other CC CD DT EX IN JJ JJR JJS MD NN NNP NNPS NNS POS PRP PRP$ RB RBR RBS RP TO VB VBD VBG VBN
    VBP VBZ WDT WP WRB , . :
    """.split()  # noqa: SIM905
DEPENDENCIES = """
    other ROOT acl acomp advcl advmod agent amod appos attr aux auxpass cc ccomp compound conj csubj
    det dobj expl mark neg nmod npadvmod nsubj nsubjpass nummod oprd pcomp pobj poss prep prt punct
    relcl xcomp
    """.split()  # noqa: SIM905
FIRST_PIECE, LAST_PIECE = 101, 102  # the encoder's [CLS] and [SEP]
PIECES_OF_A_WORD = 4  # at most: the first two and the last two
MAX_WORDS = 120
MAX_STEPS = 5  # up or down the tree
DISTANCES = np.array([-20, -11, -6, -3, -1, 0, 1, 2, 4, 7, 12, 21])
_TAGS = {tag: number for number, tag in enumerate(TAGS)}
_DEPENDENCIES = {name: number for number, name in enumerate(DEPENDENCIES)}
_NEVER_HEADS = frozenset(("CC", "TO", "POS", ",", ".", ":", "-LRB-", "-RRB-", "HYPH", "''", "``"))


class Features(NamedTuple):
    pieces: np.ndarray  # of words, in the encoder's vocabulary
    syntax: np.ndarray  # for each piece, its word's tag and dependency as one number
    own: np.ndarray  # for each place, the position of its first piece
    governor: np.ndarray  # for each place, that of its governor
    may_head: np.ndarray  # for each place, whether it can be the head of a cause or an effect
    meeting: np.ndarray  # for each two places, their lowest common ancestor
    path: np.ndarray  # for each two places, the steps up to that and down again, as one number
    distance: np.ndarray  # for each two places, the class of their distance in words


def features(tree: list[Node], pieces_of: Callable[[str], list[int]]) -> Features:
    tree = tree[:MAX_WORDS]
    pieces, syntax, own = [FIRST_PIECE], [0], [0] * len(UNSAID)
    for node in tree:
        word = pieces_of(node.lower)
        if len(word) > PIECES_OF_A_WORD:
            word = word[:2] + word[-2:]
        kind = _TAGS.get(node.tag, 0) * len(DEPENDENCIES) + _DEPENDENCIES.get(node.dep, 0)
        own.append(len(pieces))
        pieces += word
        syntax += [kind] * len(word)
    parents = [0] * len(UNSAID) + [_parent(node, len(tree)) for node in tree]
    may_head = [True] * len(UNSAID) + [may_be_head(node) for node in tree]
    places = np.arange(len(own))
    return Features(
        np.array([*pieces, LAST_PIECE], np.int32),
        np.array([*syntax, 0], np.int32),
        np.array(own),
        np.array(own)[parents],
        np.array(may_head),
        *_paths(parents),
        np.searchsorted(DISTANCES, places - places[:, None], side="right"),
    )


def may_be_head(node: Node) -> bool:
    return node.tag not in _NEVER_HEADS and node.lower not in ("a", "an", "the", "of")


def head_of(words: list[Node]) -> Node:
    """Of some words in a row, the one on which most of the others depend."""
    first, last = words[0].index, words[-1].index
    below = {word: 0 for word in words if may_be_head(word)} or {words[0]: 0}
    for word in words:
        while word.head is not word and first <= word.head.index <= last:
            word = word.head
            if word in below:
                below[word] += 1
    return max(below, key=lambda word: (word.dep not in ("prep", "mark"), below[word], word.index))


def _parent(node: Node, words: int) -> int:
    """Roots hang from the first place."""
    if node.head is node or node.head.index >= words:
        return 0
    return len(UNSAID) + node.head.index


def _paths(parents: list[int]) -> tuple[np.ndarray, np.ndarray]:
    above = np.zeros((len(parents), len(parents)), np.float32)  # a place's ancestors, and itself
    lines = np.zeros(above.shape, int)  # the same by depth
    for place in range(len(parents)):
        line = [place]
        while line[-1]:
            line.append(parents[line[-1]])
        above[place, line] = 1
        lines[place, : len(line)] = line[::-1]
    shared = (above @ above.T).astype(int)
    up = np.minimum(shared.diagonal()[:, None] - shared, MAX_STEPS)
    return np.take_along_axis(lines, shared - 1, axis=1), up * (MAX_STEPS + 1) + up.T
