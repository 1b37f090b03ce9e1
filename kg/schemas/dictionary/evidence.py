"""What tells a token that was read and worded rightly from one that was not."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kg.base.arrays import Bools, Floats, Ints, totals
from kg.base.names import Name, Token
from kg.lexicon import usages
from kg.lexicon.words import lists
from kg.schemas.dictionary.translation import Part
from kg.schemas.senses.analysis import Answers

BASES = ("own", "listed", "phrase", "grammar", "dictionary", "kept")
# A small table says little of itself, and leans on its schema; a small schema on the usual one.
TABLE_PRIOR, SCHEMA_PRIOR = 3, 10
KATAKANA = re.compile("[ァ-ー]+")
UNSAID = Part("", "own", 1.0, ())


class Evidence(NamedTuple):
    """Of one schema's definitions in one language."""

    role: str  # english or japanese if the schema is named in that language, else translated
    features: dict[str, Floats]  # of each token
    size: Floats  # of each token's share of the definition, in words or letters
    is_given: Bools  # whether the user worded the token
    name: Ints  # of each token
    table: Ints  # of each name


def of(
    names: Sequence[Name],
    tokens: Sequence[Sequence[Token]],
    answers: Answers,
    parts: Mapping[str, Sequence[Sequence[Part]]],
    named_in: str,
) -> dict[str, Evidence]:
    """By language."""
    name = np.repeat(np.arange(len(names)), [len(each) for each in tokens])
    table = np.array([each.table for each in names], np.int64)
    reading = _of_reading(names, tokens, answers, name, table)
    found = {}
    for language, worded in parts.items():
        part, size = _rendering(tokens, worded, by_letter=language == "japanese")
        features = reading | _of_wording(part, answers, language)
        found[language] = Evidence(
            language if language == named_in else "translated",
            {key: np.asarray(values, np.float32) for key, values in features.items()},
            size,
            np.array([each.basis == "given" for each in part], bool),
            name,
            table,
        )
    return found


def mean(group: Ints, values: Floats, weights: Floats, count: int) -> Floats:
    return totals(group, values * weights, count) / np.maximum(totals(group, weights, count), 1e-9)


def around(table: Ints, values: Floats, usual: float) -> tuple[Floats, float]:
    """For each name, the mean over its table; and the mean over the schema."""
    schema = (values.sum() + SCHEMA_PRIOR * usual) / (len(values) + SCHEMA_PRIOR)
    in_table = totals(table, values, len(table)) + TABLE_PRIOR * schema
    return (in_table / (np.bincount(table, minlength=len(table)) + TABLE_PRIOR))[table], schema


def _of_reading(
    names: Sequence[Name],
    tokens: Sequence[Sequence[Token]],
    answers: Answers,
    name: Ints,
    table: Ints,
) -> dict[str, np.ndarray]:
    flat = [token for each in tokens for token in each]
    readings = [option.reading for option in answers.option]
    kind = np.array([reading.kind for reading in readings], object)
    japanese = np.array([reading.language == "ja" for reading in readings], bool)
    unknown, number, short = (kind == each for each in ("unknown", "number", "abbreviation"))
    letters = np.array([len(token.word) for token in flat], np.int64)
    in_full = np.array([len(reading.english) for reading in readings], np.int64)
    abbreviations = lists.abbreviations()
    listed = np.array([token.word in abbreviations for token in flat], bool)
    glued = np.array([_is_glued(names[at].text, t) for at, t in zip(name, flat, strict=True)], bool)

    sure = answers.certainty * ~unknown
    words = ((kind != "prefix") & ~number) + 1e-6
    guessed = (short & ~listed) | unknown
    of_name = mean(name, sure, words, len(names))
    of_table, of_schema = around(table, of_name, 0.9)
    cryptic = around(table, mean(name, guessed * 1.0, words, len(names)), 0.1)[1]
    return {
        "constant": np.ones(len(flat)),
        "certainty": sure,
        "near certainty": ~unknown * -np.log10(np.maximum(1 - sure, 1e-3)) / 3,
        "unknown": unknown,
        "number": number,
        "function word": kind == "function",
        "proper name": kind == "name",
        "abbreviation": short,
        "listed abbreviation": short & listed,
        "abbreviated Japanese": short & japanese,
        "letters kept": short * ~japanese * np.minimum(letters / np.maximum(in_full, 1), 1),
        "one letter": (letters == 1) & ~number,
        "two letters": (letters == 2) & ~number,
        "length": np.log(np.maximum(letters, 1)) / 2,
        "glued": glued & ~number,
        "glued abbreviation": glued & short,
        "last": np.diff(name, append=-1) != 0,
        "alone": np.bincount(name, minlength=len(names))[name] == 1,
        "certainty of the name": of_name[name],
        "certainty of the table": of_table[name],
        "certainty of the schema": np.full(len(flat), of_schema),
        "guess in a cryptic schema": guessed * cryptic,
    }


def _is_glued(text: str, token: Token) -> bool:
    """Whether no separator, digit or change of case shows where it begins or ends."""
    edges = (text[at - 1 : at + 1] for at in (token.start, token.stop) if 0 < at < len(text))
    return any(two.isalpha() and two.isascii() and not two.swapcase().istitle() for two in edges)


def _of_wording(parts: Sequence[Part], answers: Answers, language: str) -> dict[str, np.ndarray]:
    basis = np.array([part.basis for part in parts], object)
    readings = [option.reading for option in answers.option]
    pairs = list(zip(parts, readings, strict=True))
    japanese = [part.text if language == "japanese" else r.japanese for part, r in pairs]
    core = {term.japanese for term in lists.terms() if term.core}
    terms = {term.japanese for term in lists.terms()}
    uses = usages.by_word()
    is_translated = (basis != "own") & (basis != "kept")
    return {each: basis == each for each in BASES} | {
        "sureness of a dictionary": (basis == "dictionary") * [part.sureness for part in parts],
        "commonest term": np.array([text in core for text in japanese], bool),
        "term": np.array([text in terms for text in japanese], bool),
        "loanword": is_translated * [bool(KATAKANA.fullmatch(text)) for text in japanese],
        "several uses": is_translated * [len(uses.get(r.english, ())) > 1 for r in readings],
        "word of databases": np.array([reading.english in uses for reading in readings], bool),
    }


def _rendering(
    tokens: Sequence[Sequence[Token]], worded: Sequence[Sequence[Part]], by_letter: bool
) -> tuple[list[Part], Floats]:
    """For each token: the least sure of the parts that word it, and its share of their size."""
    found, sizes = [], []
    for own, parts in zip(tokens, worded, strict=True):
        of_name, size = [UNSAID] * len(own), [0.0] * len(own)
        for part in parts:
            for at in part.tokens:
                if of_name[at] is UNSAID or part.sureness < of_name[at].sureness:
                    of_name[at] = part
                size[at] += len(part.text if by_letter else part.text.split()) / len(part.tokens)
        found += of_name
        sizes += size
    return found, np.array(sizes)
