"""A sentence's running text: NFKC, without parentheses or quotation marks."""

import re
import unicodedata
from typing import NamedTuple

_CHARACTER = re.compile(".[\uff9e\uff9f\u3099\u309a\u0300-\u036f]*", re.DOTALL)
_PARENTHESIS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|〔[^〔〕]*〕|【[^【】]*】|《[^《》]*》")
_IDLE = re.compile(r'[「」“”"`\0]|\*\*|(?<![!-~])[ \0]+|[ \0]+(?![!-~])')
# A quoted name is kept whole, as a title is.
_CALLED = re.compile(r"「([^「」、。]{1,20})」(?=\0*(?:など)?とも?(?:呼|よば|称|名付))")
# A label that only a space parts from its sentence: 注意 高温は…
_LABEL = re.compile(
    r"^([^\s、。,:]{0,21}[㐀-鿿ァ-ヶー]\**)(?:(?<![ァ-ヶー]) | (?![ァ-ヶー]))(?=[㐀-鿿ァ-ヶー])"
)
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|」(?=「)")


class Aside(NamedTuple):
    at: int  # in the sentence as given
    text: str


class Prose(NamedTuple):
    text: str
    starts: list[int]  # of each character, in the sentence as given
    stops: list[int]
    asides: list[Aside]


def read_prose(sentence: str) -> Prose:
    text, starts, stops = _normalise(sentence)
    asides: list[Aside] = []

    def blank(match: re.Match[str]) -> str:
        asides.append(Aside(starts[match.start()], match[0][1:-1].replace("\0", "")))
        return "\0" * len(match[0])

    found = 1
    while found:
        text, found = _PARENTHESIS.subn(blank, text)
    text = _LABEL.sub(r"\1:", _CALLED.sub(r"『\1』", text))
    text = _IDLE.sub(lambda match: "\0" * len(match[0]), _COMMA.sub("、", text))
    if "\0" in text:
        kept = [at for at, character in enumerate(text) if character != "\0"]
        starts, stops = [starts[at] for at in kept], [stops[at] for at in kept]
    return Prose(text.replace("\0", ""), starts, stops, asides)


def printable(text: str) -> str:
    """Sudachi refuses a lone surrogate."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _normalise(sentence: str) -> tuple[str, list[int], list[int]]:
    sentence = printable(sentence)
    if unicodedata.is_normalized("NFKC", sentence):
        return sentence, list(range(len(sentence))), list(range(1, len(sentence) + 1))
    pieces: list[str] = []
    starts: list[int] = []
    stops: list[int] = []
    for match in _CHARACTER.finditer(sentence):
        pieces.append(piece := unicodedata.normalize("NFKC", match[0]))
        starts += [match.start()] * len(piece)
        stops += [match.end()] * len(piece)
    return "".join(pieces), starts, stops
