"""From a parsed sentence to its phrases, links, abbreviations and causal statements."""

from kg.documents.parsing.analysis import Analysis, Link, Phrase
from kg.documents.parsing.english.asides import abbreviation, gloss
from kg.documents.parsing.english.attachment import reattach
from kg.documents.parsing.english.links import Linker, Pair
from kg.documents.parsing.english.patterns import marked
from kg.documents.parsing.english.phrases import Phrases
from kg.documents.parsing.english.statements import reading
from kg.documents.parsing.english.tokens import Word
from kg.documents.parsing.english.tree import Node

MAX_LINKS = 60
MAX_SURFACE_WORDS = 6


def extract(sentence: str, tree: list[Node], asides: list[tuple[int, Word]]) -> Analysis:
    abbreviations, glosses = [], []
    for index, aside in asides:
        if defined := abbreviation(sentence, aside):
            abbreviations.append(defined)
        elif word := gloss(aside):
            glosses.append((index, word))
    reattach(tree)
    found = Phrases(tree, glosses)
    pairs = [] if _is_question(sentence) else _distinct(Linker(tree, found).pairs())
    phrases = sorted({*found.all(), *(phrase for pair in pairs for phrase in pair[:2])})
    at = {phrase: index for index, phrase in enumerate(phrases)}
    links = [
        Link(at[first], at[second], pattern, _surface(sentence, first, second), polarity)
        for first, second, pattern, polarity in pairs
    ]
    if _is_question(sentence):
        return Analysis(phrases, links, abbreviations)
    return Analysis(phrases, links, abbreviations, reading(sentence, tree))


def _is_question(sentence: str) -> bool:
    return sentence.rstrip("\"'”’)]! \n").endswith("?")


def _distinct(pairs: list[Pair]) -> list[Pair]:
    kept: dict[tuple[str, str, str], Pair] = {}
    for pair in pairs:
        first, second = pair.first.name, pair.second.name
        if first != second:
            pattern = marked(pair.pattern, first, second)
            kept.setdefault((first, pattern, second), pair._replace(pattern=pattern))
    return list(kept.values())[:MAX_LINKS]


def _surface(sentence: str, first: Phrase, second: Phrase) -> str:
    """The words between, so only where `first` is also written first."""
    between = sentence[first.stop : second.start].lower().split()
    return " ".join(["_", *between, "_"]) if 0 < len(between) <= MAX_SURFACE_WORDS else ""
