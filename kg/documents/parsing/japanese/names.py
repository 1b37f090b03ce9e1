"""A term's name. It depends on the term's characters alone, never on its sentence."""

import re
from functools import lru_cache

from kg.documents.parsing.japanese.causes.vocabulary import CHANGES
from kg.documents.parsing.japanese.nouns import KINDS, RISKS, TRANSPARENT
from kg.documents.parsing.japanese.prose import read_prose
from kg.documents.parsing.japanese.words import Tag, Word, read_words

_KATAKANA = re.compile("[ァ-ヶー]+")
_NOT_KANJI = re.compile("[^㐀-鿿]")
_TRANSPARENT = re.compile(f"(?<=.)(?:など|の(?:{'|'.join(sorted(TRANSPARENT | RISKS | KINDS))}))+$")
_OF = re.compile("(?<=[^こそあども])の(?=[^ぁ-ん]{2})")
_CANCER = re.compile("癌|(?<![ァ-ヶー])ガン(?![ァ-ヶー])")
# From Sudachi's normalised form to the usual one. Other kana words stay as they are written:
# Sudachi would make 林檎 of リンゴ, and must guess among homophones.
_USUAL = {
    "蛋白質": "タンパク質",
    "蛋白": "タンパク",
    "鬱病": "うつ病",
    "林檎": "リンゴ",
    "葡萄": "ブドウ",
    "澱粉": "デンプン",
    "目眩": "めまい",
    "眩暈": "めまい",
    "黴": "カビ",
    "売り上げ": "売上",
    "取り引き": "取引",
    "売上高": "売上",
    "売り上げ高": "売上",
} | {word: word for word in ("タバコ", "醤油", "味噌", "子供", "喘息", "風邪", "怪我", "豆腐")}
_ROUNDS = 4


@lru_cache(maxsize=1 << 16)
def term_name(typed: str) -> str:
    name = _spell(read_prose(typed).text.strip("『』 "))
    tail = _TRANSPARENT.search(name)
    if tail and any(word.start == tail.start() for word in read_words(name)):  # not in 世の中
        name = name[: tail.start()]
    return _join(name) or typed.strip()


def _join(name: str) -> str:
    """工場の停止 and 工場停止 are one name. 血圧の上昇 is a term's change, and stays apart."""
    owner, _, head = name.rpartition("の")
    if head in CHANGES and owner:
        return f"{_OF.sub('', owner)}の{head}"
    return _OF.sub("", name)


def _spell(text: str) -> str:
    """A respelt compound may split in another way, so this repeats until nothing changes."""
    text = _CANCER.sub("がん", " ".join(text.lower().split()))
    for _ in range(_ROUNDS):
        respelt = "".join(map(_spelling, read_words(text)))
        if respelt == text:
            break
        text = respelt
    return text


def _spelling(word: Word) -> str:
    text, lemma = word.text, word.lemma
    if word.tag is not Tag.NOUN or word.is_proper or text.isascii():
        return text
    if lemma in _USUAL:
        return _USUAL[lemma]
    if _KATAKANA.fullmatch(text):
        is_variant = _KATAKANA.fullmatch(lemma) and abs(len(text) - len(lemma)) <= 1
        return lemma if is_variant and len(text) > 3 else text
    kanji = _NOT_KANJI.sub("", text)
    return lemma if len(kanji) > 1 and kanji == _NOT_KANJI.sub("", lemma) else text
