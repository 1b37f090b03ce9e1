"""The unified XML of the all-words sense evaluations (Raganato et al. 2017), and its key files."""

from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from kg.errors import InputError
from kg.loaders.files import decode, excerpt, line_error, read_bytes

DATA, KEY = ".data.xml", ".gold.key.txt"  # the ends of a pair of files' names
PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_TREEBANK = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")"}


class Word(NamedTuple):
    text: str
    lemma: str
    pos: str  # a universal tag
    id: str = ""  # only the words that are to be given a sense have one


class Sentence(NamedTuple):
    document: int
    words: list[Word]


def is_xml(path: str | Path) -> bool:
    return str(path).lower().removesuffix(".gz").endswith(".xml")


def read_corpus(path: str | Path, *, encoding: str | None = None) -> list[Sentence]:
    data = read_bytes(path)
    try:
        root = ElementTree.fromstring(decode(data, path, encoding) if encoding else data)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"{path}: this is not well-formed XML ({error}); repair it.") from None
    sentences = [
        Sentence(document, [_word(element, path) for element in sentence])
        for document, text in enumerate(list(root.iter("text")) or [root])
        for sentence in text.iter("sentence")
    ]
    ids: set[str] = set()
    for word in (word for sentence in sentences for word in sentence.words if word.id):
        if word.id in ids:
            raise InputError(f"{path}: two instances have the id {excerpt(word.id)}; rename one.")
        ids.add(word.id)
    if not ids:
        raise InputError(
            f"{path}: there is no <instance> in a <sentence>; give the all-words XML, "
            "or save the text as a .txt file."
        )
    return sentences


def _word(element: ElementTree.Element, path: str | Path) -> Word:
    text = (element.text or "").strip()
    text = _TREEBANK.get(text, text).replace("_", " ")
    lemma = element.get("lemma", "").strip().lower().replace("_", " ")
    word = Word(text, lemma or text.lower(), element.get("pos", "").strip().upper())
    if element.tag != "instance":
        return word
    if not (name := element.get("id", "").strip()) or word.pos not in PARTS_OF_SPEECH:
        raise InputError(
            f"{path}: the instance {excerpt(name or text)} needs an id, "
            f"and one of {', '.join(PARTS_OF_SPEECH)} as its pos."
        )
    return word._replace(id=name)


def read_key(path: str | Path, *, encoding: str | None = None) -> dict[str, set[str]]:
    """The right sense keys of each instance."""
    answers: dict[str, set[str]] = {}
    for number, line in enumerate(decode(read_bytes(path), path, encoding).split("\n"), 1):
        if fields := line.split():
            if len(fields) < 2 or not all("%" in key for key in fields[1:]):
                raise line_error(
                    path, number, "write an id and its sense keys, such as t1 art%1:09:00::."
                )
            answers.setdefault(fields[0], set()).update(key.lower() for key in fields[1:])
    return answers
