"""A dependency tree in plain Python objects, which are much quicker to walk than spaCy's."""

from collections.abc import Container, Iterator

from kg.documents.parsing.english.lexicon import infinitive, singular
from kg.documents.parsing.english.tokens import Word, plain


class Node:
    __slots__ = ("children", "dep", "head", "index", "lower", "start", "stop", "tag", "text")

    def __init__(self, index: int, word: Word, tag: str, dep: str) -> None:
        self.index, self.tag, self.dep = index, tag, dep
        self.text, self.start, self.stop = word
        self.lower = plain(word.text)
        self.head = self  # a root is its own head
        self.children: list[Node] = []

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def lemma(self) -> str:
        return infinitive(self.lower) if self.is_verb else singular(self.lower)

    def child(self, *deps: str) -> Node | None:
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def all(self, *deps: str) -> list[Node]:
        return [child for child in self.children if child.dep in deps]

    def has(self, words: Container[str]) -> bool:
        return any(child.lower in words for child in self.children)

    def ancestors(self) -> Iterator[Node]:
        node = self
        while node.head is not node:
            node = node.head
            yield node

    def attach(self, head: Node, dep: str) -> None:
        """Does nothing if it would make a cycle."""
        if head is self or self in head.ancestors():
            return
        if self.head is not self:
            self.head.children.remove(self)
        self.head, self.dep = head, dep
        head.children.append(self)
        head.children.sort(key=lambda child: child.index)
