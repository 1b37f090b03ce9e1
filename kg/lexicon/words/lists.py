"""The bundled word lists: general knowledge of how records are named."""

from functools import cache
from importlib import resources
from typing import NamedTuple

FUNCTION_WORDS = frozenset(
    """a about after all an and any are as at be been before between by can did do does during each
    for from had has have how if in into is it no non not of off on or other out over per should
    since than that the this through to under until up upon via was were what when where which who
    with within without you your""".split()  # noqa: SIM905
)


class Term(NamedTuple):
    japanese: str
    reading: str  # in romaji; empty if JMdict settles it
    english: list[str]
    core: bool
    suffix: bool


def text(name: str) -> str:
    return (resources.files("kg.lexicon.words") / "data" / f"{name}.tsv").read_text("utf-8")


@cache
def abbreviations() -> dict[str, list[str]]:
    return {short: meanings for short, *meanings in _rows("abbreviations")}


@cache
def phrases() -> list[list[str]]:
    """The words of each typical name of a column."""
    return [phrase.split() for row in _rows("phrases") for phrase in row]


@cache
def families() -> list[list[str]]:
    return _rows("families")


@cache
def terms() -> list[Term]:
    return _terms("terms")


@cache
def all_terms() -> list[Term]:
    """With those that are too special to be a translation."""
    return terms() + _terms("more_terms")


def _terms(name: str) -> list[Term]:
    return [
        Term(japanese.lstrip("*-"), reading, english, "*" in japanese, "-" in japanese)
        for japanese, reading, *english in _rows(name)
    ]


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in text(name).splitlines() if not line.startswith("#")]
