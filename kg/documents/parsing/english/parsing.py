"""Tags and parses sentences, a second time where the first tree cannot be right."""

from collections.abc import Sequence

from kg.documents.parsing.english import model
from kg.documents.parsing.english.repairs import clarified
from kg.documents.parsing.english.stand_ins import stand_ins
from kg.documents.parsing.english.tokens import Word
from kg.documents.parsing.english.tree import Node

BATCH = 64


def parse(sentences: Sequence[Sequence[Word]]) -> list[list[Node]]:
    shown = [stand_ins([word.text for word in words]) for words in sentences]
    trees = _parse(sentences, shown)
    again = {at: words for at, tree in enumerate(trees) if (words := clarified(tree, shown[at]))}
    repaired = _parse([sentences[at] for at in again], list(again.values()))
    for at, tree in zip(again, repaired, strict=True):
        trees[at] = tree
    return trees


def _parse(sentences: Sequence[Sequence[Word]], shown: list[list[str]]) -> list[list[Node]]:
    from spacy.tokens import Doc

    nlp = model.load()
    labels = nlp.vocab.strings
    docs = (Doc(nlp.vocab, words, _spaces(words)) for words in shown)
    trees = []
    for words, doc in zip(sentences, nlp.pipe(docs, batch_size=BATCH), strict=True):
        rows = doc.to_array(["TAG", "DEP", "HEAD"])
        tree = [
            Node(at, words[at], labels[tag], labels[dep])
            for at, (tag, dep, _) in enumerate(rows.tolist())
        ]
        for node, offset in zip(tree, rows[:, 2].view("int64").tolist(), strict=True):
            if offset:
                node.head = tree[node.index + offset]
                node.head.children.append(node)
        trees.append(tree)
    return trees


def _spaces(words: list[str]) -> list[bool]:
    """Spacing is one of the model's features, so it is given as edited prose has it."""
    closing = (",", ".", ";", ":", ")", "?", "!", "'s", "n't", "%", "")
    following = [*words[1:], ""]
    return [word != "(" and after not in closing for word, after in zip(words, following)]  # noqa: B905
