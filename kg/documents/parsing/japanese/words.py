"""Sudachi's morphemes, with the few distinctions that the rules need."""

import re
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from sudachipy import Dictionary, Tokenizer

from kg.downloads import pins, store


class Tag(Enum):
    NOUN = auto()
    NUMBER = auto()
    PRONOUN = auto()
    PREFIX = auto()
    SUFFIX = auto()
    VERB = auto()
    ADJECTIVE = auto()
    NA_ADJECTIVE = auto()
    AUXILIARY = auto()
    PARTICLE = auto()
    DETERMINER = auto()
    COMMA = auto()
    MARK = auto()
    OTHER = auto()


class Word(NamedTuple):
    start: int
    stop: int
    text: str
    lemma: str  # Sudachi's normalised form
    tag: Tag
    pos: tuple[str, ...]
    is_known: bool = True  # to the dictionary
    base: str = ""  # the dictionary form, spelt as written

    @property
    def is_verbal(self) -> bool:
        """Whether the noun makes a verb with する."""
        return self.pos[2].startswith("サ変")

    @property
    def is_proper(self) -> bool:
        return self.pos[1] == "固有名詞"

    @property
    def is_adverbial(self) -> bool:
        return self.pos[2] == "副詞可能"

    @property
    def form(self) -> str:
        return self.pos[5][:2]


_TAGS = {
    "名詞": Tag.NOUN,
    "記号": Tag.NOUN,
    "数詞": Tag.NUMBER,
    "代名詞": Tag.PRONOUN,
    "接頭辞": Tag.PREFIX,
    "接尾辞": Tag.SUFFIX,
    "動詞": Tag.VERB,
    "形容詞": Tag.ADJECTIVE,
    "形状詞": Tag.NA_ADJECTIVE,
    "助動詞": Tag.AUXILIARY,
    "動詞的": Tag.AUXILIARY,
    "形容詞的": Tag.AUXILIARY,
    "助動詞語幹": Tag.AUXILIARY,
    "助詞": Tag.PARTICLE,
    "連体詞": Tag.DETERMINER,
    "読点": Tag.COMMA,
    "補助記号": Tag.MARK,
    "空白": Tag.MARK,
}
_TITLE = re.compile("『([^『』]{1,40})』")
_NOT_MADE_OF = ("製", "自家製", "特製", "手製", "官製", "私製", "和製", "既製", "燻製", "剥製")
_PROPER = ("名詞", "固有名詞", "一般", "*", "*", "*")


@cache
def tokenizer() -> Tokenizer:
    return Dictionary(dict=str(store.folder(pins.SUDACHI) / "system.dic")).tokenizer()


def read_words(text: str) -> list[Word]:
    """A work's title is one noun, whatever it says."""
    titles = {match.start(): match for match in _TITLE.finditer(text)}
    words: list[Word] = []
    done = 0
    for morpheme in tokenizer().tokenize(text):
        start, stop = morpheme.begin(), morpheme.end()
        if start < done or start == stop:
            continue
        if title := titles.get(start):
            done = title.end()
            words.append(Word(start, done, title[1], title[1], Tag.NOUN, _PROPER))
            continue
        pos = morpheme.part_of_speech()
        tag = _TAGS.get(pos[1]) or _TAGS.get(pos[0], Tag.OTHER)
        lemma, is_known = morpheme.normalized_form(), not morpheme.is_oov()
        word = Word(
            start, stop, text[start:stop], lemma, tag, pos, is_known, morpheme.dictionary_form()
        )
        is_made_of = text.startswith("製の", stop - 1) and not word.is_verbal
        if is_made_of and word.text not in _NOT_MADE_OF:  # アルミ製 must show its アルミ
            material = word.text[:-1]
            words.append(word._replace(stop=stop - 1, text=material, lemma=material))
            word = Word(stop - 1, stop, "製", "製", Tag.SUFFIX, pos)
        words.append(word)
    return words
