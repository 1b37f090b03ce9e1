"""Generalised patterns: two marked slots and a predicate in its dictionary form."""

from typing import NamedTuple

from kg.documents.parsing.japanese import nouns
from kg.documents.parsing.japanese.chunks import Chunk, Kind
from kg.documents.parsing.japanese.particles import COPULA, MADE_OF
from kg.documents.parsing.japanese.terms import Term

HEAD = "\0"  # the marker of the noun that a clause modifies
AGENT, HARM = "〈人〉", "〈害〉"

_ORDER = ("は", "が", "から", "より", "で", "て", "を", "に", "へ", "と", "も")
A_ROW = dict(zip("うくぐすつぬぶむる", "わかがさたなばまら", strict=True))
_KANA = {"為る": "する", "有る": "ある", "成る": "なる", "居る": "いる", "出来る": "できる"}
_KANA |= {"無い": "ない", "因る": "よる", "齎す": "もたらす", "生ずる": "生じる", "言う": "いう"}
# Sudachi normalises these to a homophone that means something else to a reader.
_MERGED = {"摂": "取る", "挙": "上げる"}
_ALIKE = (
    ("_へ", "_に"),
    ("〉へ", "〉に"),
    ("_に対して", "_に"),
    ("造ら", "作ら"),
    ("挙げ", "上げ"),
)
# Said of a person these mean "does", "brings" or "repels", and of a place "leads to".
_AGENTIVE = nouns.word_set("招く 防ぐ 抑える 抑制する 阻止する もたらす 発生させる 生む 生み出す")
_LOOSE = nouns.word_set("起こす 起こされる 来す 繋がる よる")
_INSTRUMENTS = ("による", "によって", "に伴って", "で", "から", MADE_OF)
_HAPPENING = ("", "起こる", "起きる", "生じる", "発生する")
_MAKING = ("作られる", "造られる", "作る", "できている")


class Verb(NamedTuple):
    active: str
    passive: str  # empty for what is not a verb


class Shape(NamedTuple):
    """A pattern before it is written: the slots' markers in order, and the predicate."""

    first: str
    second: str
    predicate: str


def verb_of(chunk: Chunk) -> Verb:
    last = chunk.stem[-1]
    if chunk.marker == COPULA:
        return Verb(COPULA, "")
    lemma = _KANA.get(last.lemma, last.lemma)
    if _MERGED.get(last.text[0]) == lemma:
        lemma = last.text[0] + lemma[1:]
    if chunk.kind is Kind.ADJECTIVE:
        return Verb(lemma if lemma.endswith("い") else chunk.text + COPULA, "")
    ending = [word.text for word in chunk.ending[:1]]
    if chunk.stem[0].lemma == "出来る" and (
        ending == ["て"] or (ending == ["た"] and chunk.attributive)
    ):
        return Verb("できている", "")  # is made, not can
    is_causative = any(word.lemma in ("せる", "させる") for word in chunk.ending[:1])
    if len(chunk.stem) > 1 or last.is_verbal or lemma == "する":
        noun = chunk.text if last.is_verbal else chunk.text.removesuffix(last.text)
        active, passive, causative = f"{noun}する", f"{noun}される", f"{noun}させ"
    elif last.pos[4].startswith("五段") and lemma[-1] in A_ROW:
        stem = lemma[:-1] + A_ROW[lemma[-1]]
        active, passive, causative = lemma, f"{stem}れる", f"{stem}せ"
    else:
        active, passive, causative = lemma, f"{lemma[:-1]}られる", f"{lemma[:-1]}させ"
    return Verb(f"{causative}る", f"{causative}られる") if is_causative else Verb(active, passive)


def in_order(one: str, other: str) -> bool:
    """Whether these markers stand as patterns have them, whatever the sentence's order was."""
    return _rank(one) <= _rank(other)


def _rank(marker: str) -> tuple[int, str]:
    if marker == HEAD:
        return len(_ORDER) + 1, marker
    return next((n for n, case in enumerate(_ORDER) if marker.endswith(case)), len(_ORDER)), marker


def write(shape: Shape, first_class: str = "", second_class: str = "") -> str:
    first = f"_{first_class}{shape.first}"
    if shape.second == HEAD:
        return f"{first}{shape.predicate}_{second_class}"
    return f"{first}_{second_class}{shape.second}{shape.predicate}"


def classes(shape: Shape) -> tuple[str, ...]:
    """The word classes that change what the pattern means, and so are written into it."""
    first, second, predicate = shape
    if first in _INSTRUMENTS or second in _INSTRUMENTS:
        if first == MADE_OF or predicate in _MAKING:
            return (AGENT,)
        if predicate in _HAPPENING:
            return AGENT, HARM
    if predicate in _LOOSE or shape == ("に", HEAD, "伴う"):
        return AGENT, HARM
    return (AGENT,) if predicate in _AGENTIVE else ()


def class_of(term: Term, among: tuple[str, ...]) -> str:
    if HARM in among and nouns.is_harm(term.name):
        return HARM
    return AGENT if AGENT in among and term.is_agent else ""


def key(pattern: str) -> str:
    for variant, usual in _ALIKE:
        pattern = pattern.replace(variant, usual)
    return pattern
