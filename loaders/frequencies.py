"""How often each English or Japanese word is used, from wordfreq's lists."""

import gzip
import re
from functools import cache
from itertools import islice
from typing import Literal

import msgpack

from kg.downloads import pins, store


@cache
def read_frequencies(language: str, size: Literal["small", "large"] = "large") -> dict[str, float]:
    """Each word's share of all words, commonest first. Words are in lower case."""
    with gzip.open(store.folder(pins.WORDFREQ) / f"{size}_{language}.msgpack.gz") as file:
        _header, *bands = msgpack.load(file)
    shares = {}
    for centibels, words in enumerate(bands):
        shares.update(dict.fromkeys(words, 10 ** (-centibels / 100)))
    return shares


def commonest(language: str, count: int) -> list[str]:
    """Without the lists' stand-ins for numbers, such as 0000 for a year."""
    words = (word for word in read_frequencies(language) if not re.match(r"\d[\d.,]", word))
    return list(islice(words, count))
