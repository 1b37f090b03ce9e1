"""The sentences on which the reader is fitted, with the words of their causes and effects."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import semeval, spans
from kg.documents.parsing.english.attachment import reattach
from kg.documents.parsing.english.parsing import parse
from kg.documents.parsing.english.phrases import conjuncts
from kg.documents.parsing.english.reader.features import MAX_WORDS, UNSAID, head_of
from kg.documents.parsing.english.tokens import tokenise
from kg.documents.parsing.english.tree import Node

SOURCES = ("news", "because", "semeval", "written")
WRITTEN = Path(__file__).with_name("written")
HELD_OUT = 12  # one sentence in this many is left for choosing the threshold
_PAIRS = re.compile(r"(\w+)([>!])(\w+)(~?)")
# SemEval marks one pair in a sentence, so a sentence with these words may hold an unmarked cause.
_CAUSAL = re.compile(
    r"\b(caus|because|due to|result\w* in|leading to|prevent|reduc|increas|protect)"
)
_BEFORE_A_NOUN = ("det", "amod", "compound", "poss", "nummod", "nmod")


class Pair(NamedTuple):
    cause: range  # of characters at first, and of places once the sentence is parsed
    effect: range
    prevents: bool | None = None  # None if the source does not say
    denied: bool | None = None


class Marked(NamedTuple):
    text: str
    pairs: list[Pair]


class Example(NamedTuple):
    marked: Marked
    tree: list[Node]
    pairs: list[Pair]
    complete: bool  # whether all its pairs are marked

    @property
    def text(self) -> str:
        return self.marked.text


def examples(shared: Path, source: str) -> list[Example]:
    if source == "written":
        return parsed([written(line) for line in _lines()])
    if source == "semeval":
        return parsed(list(_semeval(shared)), single_nouns=True)
    return parsed([_passage(passage) for passage in spans.read(shared, source, "train")])


def parsed(marked: list[Marked], *, single_nouns: bool = False) -> list[Example]:
    found = []
    trees = parse([tokenise(text).words for text, _ in marked])
    for sentence, tree in zip(marked, trees, strict=True):
        reattach(tree)
        pairs = [
            pair._replace(cause=_places(tree, pair.cause), effect=_places(tree, pair.effect))
            for pair in sentence.pairs
        ]
        if 0 < len(tree) <= MAX_WORDS and all(pair.cause and pair.effect for pair in pairs):
            if single_nouns:
                pairs = [each for pair in pairs for each in _as_phrases(tree, pair)]
            found.append(Example(sentence, tree, pairs, complete=not single_nouns))
    return found


def is_held_out(text: str) -> bool:
    return zlib.crc32(text.encode()) % HELD_OUT == 0


def head(tree: list[Node], places: range) -> int:
    """The place of the word on which most of the others depend."""
    if places.start < len(UNSAID):
        return places.start
    words = tree[places.start - len(UNSAID) : places.stop - len(UNSAID)]
    return len(UNSAID) + head_of(words).index


def written(line: str) -> Marked:
    """See written/README.md for the notation."""
    marked, _, pairs = line.partition(" | ")
    text, opened = "", []
    sides: dict[str, range] = {name[0].upper(): range(-1 - at, 0) for at, name in enumerate(UNSAID)}
    count = 0
    for part in re.split(r"([\[\]])", marked):
        if part == "[":
            count += 1
            opened.append((str(count), len(text)))
        elif part == "]":
            number, start = opened.pop()
            sides[number] = range(start, len(text))
        else:
            text += part
    found = [
        Pair(sides[cause], sides[effect], sign == "!", bool(denied))
        for causes, sign, effects, denied in _PAIRS.findall(pairs)
        for cause in causes
        for effect in effects
    ]
    return Marked(text, found)


def _lines() -> list[str]:
    files = sorted(WRITTEN.glob("*.txt"))
    return [line for file in files for line in file.read_text("utf-8").splitlines() if line]


def _passage(passage: spans.Passage) -> Marked:
    pairs = []
    for cause, effect in passage.pairs:
        # Of the places where the words occur, those nearest to each other are meant.
        choices = [
            Pair(first, second)
            for first in _occurrences(passage.text, cause)
            for second in _occurrences(passage.text, effect)
            if first.stop <= second.start or second.stop <= first.start
        ]
        if choices:
            pairs.append(min(choices, key=lambda pair: abs(pair.cause.start - pair.effect.start)))
    return Marked(passage.text, pairs)


def _semeval(shared: Path) -> Iterator[Marked]:
    """Without the sentences that are in the test of `scite`."""
    tested = {_letters(passage.text) for passage in spans.read(shared, "scite", "test")}
    for row in semeval.read(shared, "train"):
        text = row["sentence"]
        if _letters(text) in tested:
            continue
        if row["label"] in (semeval.FORWARD, semeval.BACKWARD):
            first, second = _occurrences(text, row["e1"]), _occurrences(text, row["e2"])
            if len(first) == len(second) == 1:
                sides = first + second if row["label"] == semeval.FORWARD else second + first
                yield Marked(text, [Pair(sides[0], sides[1], prevents=False, denied=False)])
        elif not _CAUSAL.search(text):
            yield Marked(text, [])


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def _occurrences(text: str, words: str) -> list[range]:
    return [
        range(*match.span()) for match in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text)
    ]


def _places(tree: list[Node], characters: range) -> range:
    if characters.start < 0:
        return range(-1 - characters.start, -characters.start)
    inside = [n.index for n in tree if n.start < characters.stop and n.stop > characters.start]
    return range(len(UNSAID) + inside[0], len(UNSAID) + inside[-1] + 1) if inside else range(0)


def _as_phrases(tree: list[Node], pair: Pair) -> list[Pair]:
    """SemEval marks one noun: add its modifiers, and the nouns that are listed with it."""
    if pair.cause == pair.effect:
        return []
    causes = _phrases(tree, pair.cause, pair.effect)
    effects = _phrases(tree, pair.effect, pair.cause)
    return [pair._replace(cause=cause, effect=effect) for cause in causes for effect in effects]


def _phrases(tree: list[Node], places: range, other: range) -> list[range]:
    marked = first = tree[places[-1] - len(UNSAID)]
    while first.dep == "conj" and first.head.is_noun:
        first = first.head
    nouns = [noun for noun in conjuncts(first) if noun.is_noun or noun is marked]
    if any(len(UNSAID) + noun.index in other for noun in nouns):
        nouns = [marked]
    found = []
    for noun in nouns:
        start = min([noun.index, *(word.index for word in noun.all(*_BEFORE_A_NOUN))])
        phrase = range(len(UNSAID) + start, len(UNSAID) + noun.index + 1)
        if noun is marked:
            phrase = range(min(phrase.start, places.start), phrase.stop)
        if phrase.start < other.stop <= phrase.stop - 1:
            phrase = range(other.stop, phrase.stop)
        found.append(phrase)
    return found
