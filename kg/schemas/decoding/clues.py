"""What a schema says about its own words: fuller spellings and types."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kg.base.arrays import Ints
from kg.base.names import Name, split
from kg.lexicon.words import lists
from kg.lexicon.words.vocabulary import Vocabulary
from kg.schemas.decoding.chunks import Placed

DESCRIPTION_LENGTH = 300  # what a comment says about the name comes early
FLAG, NUMBER, TEXT = "true or false flag", "number", "text"
# A pattern of SQL types, the kind of value, and words that end the names of such columns.
TYPES = [
    (re.compile(pattern, re.IGNORECASE), kind, words.split())
    for pattern, kind, words in [
        ("date|time|日付|日時", "calendar date and time", "date time 日 日付 日時 時間 時刻"),
        (r"bool|^bit\b", FLAG, "flag indicator フラグ 有無"),
        (
            "money|dec|numeric|float|double|real",
            "amount",
            "amount rate price total 額 金額 率 単価",
        ),
        ("int|number|serial|数値", NUMBER, "number count identifier quantity 数 番号 数量"),
        ("char|text|string|clob|文字", TEXT, "name code description 名 名称 コード"),
    ]
]
SHOWN = re.compile(r"\[([a-z]+)\]")  # what a column's values turned out to be: TEXT [email]


class Mentioned(NamedTuple):
    name: Ints
    word: Ints


@lru_cache(maxsize=1024)
def value_kind(type: str) -> str:
    return next((kind for pattern, kind, _ in TYPES if pattern.search(type)), "")


def typical_words(names: Sequence[Name], words: Vocabulary) -> Mentioned:
    """The words that suit each column's type."""
    suited = {kind: words.find(texts).tolist() for _, kind, texts in TYPES}
    types = {name.type for name in names}
    shown = {type: match[1] for type in types if (match := SHOWN.search(type))}
    rows = dict(zip(shown, words.find(list(shown.values())).tolist(), strict=True))
    by_type = {type: suited.get(value_kind(type), []) for type in types}
    by_type |= {type: [*by_type[type], row] for type, row in rows.items() if row >= 0}
    pairs = [(at, word) for at, name in enumerate(names) for word in by_type[name.type]]
    return Mentioned(*np.array(pairs, np.int64).reshape(-1, 2).T)


def phrases(
    names: Sequence[Name], placed: Sequence[Sequence[Placed]], plain: set[str]
) -> dict[str, Counter[str]]:
    """For a run of initials, the phrases of `plain` words in the schema that have them."""
    texts = {tuple(each.chunk.word for each in name) for name in placed}
    known = {text[:DESCRIPTION_LENGTH] for name in names for text in name.known}
    texts |= {tuple(token.word for token in split(text)) for text in known}
    found: dict[str, Counter[str]] = {}
    for text in sorted(texts):
        for start in range(len(text)):
            for stop in range(start + 1, min(start + 5, len(text)) + 1):
                if text[stop - 1] not in plain or text[start] in lists.FUNCTION_WORDS:
                    break
                phrase = text[start:stop]
                if len(phrase) > 1 and phrase[-1] not in lists.FUNCTION_WORDS:
                    content = [word for word in phrase if word not in lists.FUNCTION_WORDS]
                    for initials in dict.fromkeys(
                        "".join(w[0] for w in p) for p in (phrase, content)
                    ):
                        found.setdefault(initials, Counter())[" ".join(phrase)] += 1
    return found
