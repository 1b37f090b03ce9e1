"""Which front end reads a text."""

import re
from functools import cache

from kg.documents.parsing.analysis import Language

LANGUAGES = ("english", "japanese")
_JAPANESE = re.compile("[ぁ-ヿ㐀-鿿ｦ-ﾟ]")
_GRAMMAR = re.compile("[。．]$|[ぁ-ゖ][^ぁ-ゖ]+[ぁ-ゖ]")


def language_of(text: str) -> str:
    """Japanese prose quotes long English names, so its grammar or a fifth of the letters decide."""
    if text.isascii():
        return "english"
    letters = len(_JAPANESE.findall(text))
    japanese = _GRAMMAR.search(text) or 5 * letters > sum(map(str.isalpha, text))
    return "japanese" if japanese else "english"


@cache
def front_end(language: str) -> Language:
    if language == "japanese":
        from kg.documents.parsing.japanese import Japanese

        return Japanese()
    from kg.documents.parsing.english import English

    return English()
