"""How much a term says: nothing for a stop word, and less the more general or doubtful it is."""

import re
from collections import Counter
from collections.abc import Sequence

from kg.documents.parsing.languages import front_end, language_of
from kg.loaders.frequencies import read_frequencies

# The paper's stop words are the frequent ones. A corpus on one subject names that subject most of
# all, so here they must also be everyday words.
STOP_SHARE = 0.01  # of the sentences
STOP_SENTENCES = 100  # the fewest, however small the corpus
EVERYDAY = 1e-4  # of the words of the language at large
HALVING_KINDS = 30  # a word that heads so many other terms, as "infection" does, says half as much
VAGUE_HEAD = 0.5

_COMPLEMENT = re.compile(r" (?:of|in|to|on|with|for|from) .*")


def head(name: str) -> str:
    """The word that says what kind of thing a term is; in Japanese, its last two characters."""
    if language_of(name) == "japanese":
        return name[-2:]
    return without_complement(name).rpartition(" ")[2]


def without_complement(name: str) -> str:
    return _COMPLEMENT.sub("", name)


def of(names: Sequence[str], frequencies: Sequence[int], sentences: int) -> list[float]:
    heads = list(map(head, names))
    kinds = Counter(heads)
    vague_heads = {word for word in kinds if is_vague(word)}
    frequent = max(STOP_SHARE * sentences, STOP_SENTENCES)

    def weight(name: str, word: str, frequency: int) -> float:
        if is_vague(name) or (frequency >= frequent and _is_everyday(name)):
            return 0.0
        if name == word:
            specific = 1 / (1 + (kinds[word] - 1) / HALVING_KINDS)
        else:  # "skin problem" says little, and "mutation in a gene" as much as its complement
            specific = VAGUE_HEAD if word in vague_heads and _is_short(name, word) else 1.0
        # A phrase that occurs once is often a parser's slip.
        return round(specific * frequency / (frequency + 1), 4)

    return list(map(weight, names, heads, frequencies, strict=False))


def _is_short(name: str, word: str) -> bool:
    return name.endswith(word) and name.count(" ") == 1


def is_vague(name: str) -> bool:
    return front_end(language_of(name)).is_vague(name)


def _is_everyday(name: str) -> bool:
    code = "ja" if language_of(name) == "japanese" else "en"
    return bool(read_frequencies(code, "small").get(name, 0) >= EVERYDAY)
