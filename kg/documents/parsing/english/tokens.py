"""A sentence's tokens. Hyphenated words stay whole, and asides in brackets are set apart."""

import re
from typing import NamedTuple

MAX_TOKENS = 200  # beyond this a "sentence" is a table or a list, and parses as noise

_TOKEN = re.compile(
    r"""[A-Za-z]++(?<!nt)(?<!nnot)(?=[ ,])  # most words, found quickly
    | \w+(?=n['’]t\b) | n['’]t\b
    | \b(?:do|does|did|is|are|was|were|has|have|ca|wo|could|should)(?=nt\b) | \Bnt\b
    | (?<=\w)['’][sS]\b | \b[Cc]an(?=not\b)
    | (?:[A-Za-z]\.){2,} | \b(?:[a-z]|[A-Z][a-z]{0,6})\.(?=\ [a-z])
    | (?:etc|vs|Dr|Mr|Mrs|St)\. | and/or
    | \w+(?:(?:[-‐‑–/+]|(?<=\d)[.,:](?=\d)|\.(?=[a-z]))\w+)*\+* | --+ | \S""",
    re.VERBOSE,
)
_ASIDE = re.compile(r"(?<!\w)[(\[]((?:[^()\[\]]|\([^()]*\)|\[[^\[\]]*\])*)[)\]]")
_CONTINUES = re.compile(
    r"(?:such as|including|like|especially|which|caused|due to|e\.g\.|for example"
    r"|(?:also |sometimes |often |commonly |formerly )?(?:called|known as))\W"
)
_HEADING = re.compile(r"(?:[A-Z][A-Z /&]{3,40}|[A-Z][a-z]+ ?): (?=[A-Z\d])|[-•] ")
_DEFINITION = re.compile(r"[a-z][^:.,;]{2,50}(:) (?:\(.*?\) )?[a-z].*[^.:]")
_PLAIN = str.maketrans({"’": "'", "‐": "-", "‑": "-", "–": "-"})
_QUOTES = frozenset('"“”‘*®™`\\')
_ATTRIBUTES = re.compile(r"\{:[^{}]*\}")  # of kramdown, as in **term**{: .class}


class Word(NamedTuple):
    text: str
    start: int
    stop: int


class Tokens(NamedTuple):
    words: list[Word]
    asides: list[tuple[int, Word]]  # the index of the word before each, and what it says


def plain(word: str) -> str:
    return word.lower() if word.isascii() else word.lower().translate(_PLAIN)


def split(text: str) -> list[str]:
    return _TOKEN.findall(text)


def without_asides(text: str) -> str:
    return _ASIDE.sub(" ", text)


def tokenise(sentence: str) -> Tokens:
    """The parser does better, and has less to do, without the asides."""
    sentence = _ATTRIBUTES.sub(lambda markup: " " * len(markup[0]), sentence)
    words: list[Word] = []
    asides = []
    start = heading.end() if (heading := _HEADING.match(sentence)) else 0
    for aside in _ASIDE.finditer(sentence, start):
        if not _CONTINUES.match(aside[1]):
            words += _words(sentence, start, aside.start())
            if words and len(words) <= MAX_TOKENS:
                asides.append((len(words) - 1, Word(aside[1], *aside.span(1))))
            start = aside.end()
    words += _words(sentence, start, len(sentence))
    if definition := _DEFINITION.fullmatch(sentence):  # a glossary's "term: meaning"
        words = [w._replace(text="is") if w.start == definition.start(1) else w for w in words]
    return Tokens(words[:MAX_TOKENS], asides)


def _words(sentence: str, start: int, stop: int) -> list[Word]:
    found = _TOKEN.finditer(sentence, start, stop)
    return [Word(match[0], *match.span()) for match in found if match[0] not in _QUOTES]
