"""Each name in words, in English and in Japanese."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import pyarrow as pa

from kg.base.arrays import offsets_of
from kg.base.names import Token
from kg.schemas.dictionary import confidence
from kg.schemas.dictionary.to_english import ToEnglish
from kg.schemas.dictionary.to_japanese import ToJapanese
from kg.schemas.dictionary.translation import Part, Word
from kg.schemas.senses.analysis import Answers, Option


class Worded(NamedTuple):
    """Equal names share their lists."""

    english: list[list[Part]]  # of each name
    japanese: list[list[Part]]  # of each name
    tokens: list[str]  # the Japanese of each token by itself


def define(
    tokens: Sequence[Sequence[Token]], answers: Answers, calibrated: bool
) -> tuple[pa.Table, list[str]]:
    """A row of english, japanese, confidence and unknown for each name; each token's Japanese."""
    offsets = offsets_of(map(len, tokens))
    said = worded(tokens, answers)
    fields = {
        "english": [" ".join(part.text for part in parts) for parts in said.english],
        "japanese": [_joined(parts) for parts in said.japanese],
        "unknown": [_unknown(answers.option[a:b]) for a, b in pairwise(offsets.tolist())],
        "confidence": (confidence.calibrated if calibrated else confidence.plain)(offsets, answers),
    }
    return pa.table(fields), said.tokens


def worded(tokens: Sequence[Sequence[Token]], answers: Answers) -> Worded:
    offsets = offsets_of(map(len, tokens)).tolist()
    names = [tuple(answers.option[start:stop]) for start, stop in pairwise(offsets)]
    whole = {name: _tokens(name) for name in names}
    split = {name: _words(each) for name, each in whole.items()}
    singles = {
        option: _words([Word(option.reading.english, option, 0)]) for option in answers.option
    }
    to_english = ToEnglish(whole.values())
    loanwords = confidence.how_japanese(answers) > 0.5
    to_japanese = ToJapanese([*split.values(), *singles.values()], loanwords)

    english = {name: to_english.name(words) for name, words in whole.items()}
    japanese = {name: to_japanese.name(words) for name, words in split.items()}
    alone = {option: _joined(to_japanese.token(words)) for option, words in singles.items()}
    return Worded(
        [english[name] for name in names],
        [japanese[name] for name in names],
        [alone[option] for option in answers.option],
    )


def _tokens(name: Sequence[Option]) -> tuple[Word, ...]:
    return tuple(
        Word(option.reading.english, option, at)
        for at, option in enumerate(name)
        if option.reading.kind != "prefix"
    )


def _words(tokens: Sequence[Word]) -> tuple[Word, ...]:
    """A token that is short for several English words is translated as they would be."""
    words: list[Word] = []
    for token in tokens:
        if " " in token.english and not token.option.reading.japanese:
            words += [token._replace(english=each) for each in token.english.split()]
        else:
            words.append(token)
    return tuple(words)


def _joined(parts: Sequence[Part]) -> str:
    """Japanese has no spaces, but words left in Latin letters need them."""
    text = ""
    for part in filter(None, (each.text for each in parts)):
        ends = text[-1:] + part[0]
        spaced = len(ends) == 2 and ends.isascii() and ends[0].isalpha() == ends[1].isalpha()
        text += " " * spaced + part
    return text


def _unknown(name: Sequence[Option]) -> str:
    return " ".join(o.reading.english for o in name if o.reading.kind == "unknown")
