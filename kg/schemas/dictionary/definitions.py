"""Each name in words, in English and in Japanese."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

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
    alone = {option: joined(to_japanese.token(words)) for option, words in singles.items()}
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


def joined(parts: Sequence[Part]) -> str:
    """Japanese has no spaces, but words left in Latin letters need them."""
    text = ""
    for part in filter(None, (each.text for each in parts)):
        ends = text[-1:] + part[0]
        spaced = len(ends) == 2 and ends.isascii() and ends[0].isalpha() == ends[1].isalpha()
        text += " " * spaced + part
    return text
