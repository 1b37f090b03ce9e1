"""System prefixes, such as the T of T_ORDER or the PS of PS_COST, which add no meaning."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from kg.base.names import Name
from kg.lexicon.words import lists
from kg.lexicon.words.vocabulary import Vocabulary
from kg.schemas.decoding.chunks import Placed

OF_TABLES = {"tb", "tbl", "vw"}
OF_TYPES = {"col", "fld", "str", "int", "lng", "dbl", "bln", "txt", "num", "dt", "dtm", "vc", "sz"}
OF_TYPES |= set("bcdfinsv")
FEWEST, MOST = 3, 0.8  # a convention holds for at least this many names, and this share of them


def prefixed(
    names: Sequence[Name], placed: Sequence[Sequence[Placed]], words: Vocabulary
) -> set[int]:
    """The names whose first chunk is a prefix."""
    first = {
        at: chunks[0].chunk.word
        for at, chunks in enumerate(placed)
        if len(chunks) > 1 and len(chunks[0].chunk.word) <= 3
        if chunks[0].chunk.word.isascii() and chunks[0].chunk.word.isalpha()
        if chunks[1].chunk.word.isalpha()
    }  # fmt: skip
    shorts = sorted(set(first.values()))
    rows = words.find(shorts)
    is_word = (rows >= 0) & words.where("kind", "word", "function", "name")[rows]
    meaningless = {
        short
        for short, real in zip(shorts, is_word, strict=True)
        if len(short) == 1
        or not (
            real or short in lists.abbreviations() or (len(short) == 3 and short[-1] in "aeiou")
        )
    }
    siblings = defaultdict(list)
    for at, name in enumerate(names):
        siblings[-1 if name.table == at else name.table].append(at)
    found: set[int] = set()
    for table, group in siblings.items():
        counts = Counter(first.get(at) for at in group)
        enough = max(FEWEST, MOST * len(group))
        marks = {short for short in meaningless.intersection(counts) if counts[short] >= enough}
        if table < 0:
            marks |= OF_TABLES | {short for short in meaningless if len(short) == 1}
        elif sum(counts[short] for short in OF_TYPES) >= max(enough, FEWEST + 1):
            marks |= OF_TYPES
        found.update(at for at in group if first.get(at) in marks)
    return found
