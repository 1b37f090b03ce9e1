"""Names that differ only in how they are written, and so surely name one thing.

The rules and their lists are model-written from general usage.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache

from kg.documents.parsing.languages import language_of

_ACCENTS = re.compile("[\u0300-\u036f]")
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5"}
_LABEL = r"(?:type|stage|grade|class|phase) (?:\d[a-z]?|[a-z])"
_LABEL_IN_ROMAN = re.compile(r"\b(type|stage|grade|class|phase)[ -](i{1,3}|iv|v)\b")
_LABEL_LAST = re.compile(rf"(.+) ({_LABEL})")
# From British spelling to American. Short words are spared: a shoe is no she, and four not for.
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"(?<=[a-z]{3})our(?=(?:s|al|ed|ing|able|hood)?\b)", "or"),
        (r"(?<=[a-z]{3}[iy])s(?=(?:e|ed|er|ing|ation)s?\b)", "z"),
        (r"[ao]e(?=[a-z]{3}|a\b|al\b)", "e"),
        (r"(?<=[a-z]{2}[tb])re\b(?<!timbre)", "er"),
        (r"(?<=[a-z]{3}og)ue\b", ""),
        (r"(?<=defen|offen|licen)ce\b", "se"),
        (r"(?<=[a-z]{3}[ae])ll(?=ed|ing)", "l"),
        (r"(?<=sul)ph", "f"),
        (r"(?<=program)me\b", ""),
    )
]
# Those between two digits tell 1-2 from 12, "re-creation" is no recreation, and .NET no net.
_SEPARATORS = re.compile(r"(?<=\D)(?<!\bre)[-‐–_.'’ ]+|(?<=\d)[-‐–_.'’ ]+(?!\d)")
_OF = re.compile(r"(\S+) of (?!.* (?:of|in|to|on|with|for|from) )(.+)")
# "A can of oil" is no oil can, nor "fear of government" the government's.
_NOT_TURNED = ("artifact", "feeling", "quantity", "cognition")
_SPECIES = re.compile(r"([a-z]{3,}(?:us|a|um|er|es|is|as|o|x)|[a-z]\.?) ([a-z]{4,})\b(.*)")

_HIRAGANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_KANA = [
    (re.compile(pattern), usual)
    for pattern, usual in (
        (r"(?<=[ァ-ヶー]{3})ー(?![ァ-ヶー])|(?<=[ァ-ヶー]{2}[ザタダバャィ])ー", ""),
        (r"(?<!\d)[・ -]|[・ -](?!\d)", ""),
        *(("ヴァ", "バ"), ("ヴィ", "ビ"), ("ヴェ", "ベ"), ("ヴォ", "ボ"), ("ヴ", "ブ")),
        *(("ウィ", "ウイ"), ("ウェ", "ウエ"), ("ウォ", "ウオ")),
        (r"(?<=\d)[ヶヵケ箇]", "カ"),
        (r"(?<=[㐀-鿿])オヨビ|並ビニ|ナラビニ", "及ビ"),
    )
]
_JAPANESE_ROMAN = re.compile(r"(?<![a-z])(i{1,3}|iv|v)(?=型)")
_JAPANESE_LABEL_LAST = re.compile(r"(\D+?)([\da-z]型)")
SHORT_KANA = 2  # はし and ハシ may be two words


@lru_cache(1 << 16)
def key(name: str) -> str:
    """The same for all the spellings, hyphenations and word orders of a name."""
    name = unicodedata.normalize("NFKC", name).lower()
    return _japanese_key(name) if language_of(name) == "japanese" else _english_key(name)


def among(name: str, names: Iterable[str]) -> Iterator[str]:
    """The variants of a name. Most others lack one of its letters, which is quicker to see."""
    wanted = key(name)
    lasting = set(wanted) & set("bdjkmqtw")  # no rule changes these
    return (each for each in names if lasting.issubset(each) and key(each) == wanted)


def leaders(frequency: Mapping[str, int], kept: Collection[str]) -> dict[str, str]:
    """The name that replaces each of its variants. The `kept` keep their names."""
    in_full = {short: longs[0] for short, longs in species(frequency) if len(longs) == 1}
    groups = defaultdict(list)
    for name in frequency:
        groups[key(in_full.get(name, name))].append(name)

    def order(name: str) -> tuple[bool, bool, bool, int, str]:
        return name not in kept, name in in_full, " of " in name, -frequency[name], name

    found: dict[str, str] = {}
    for group in groups.values():
        leader, *others = sorted(group, key=order)
        found |= {name: leader for name in others if name not in kept}
    return found


def species(names: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Each name such as `e. coli infection`, written out with every genus that fits it."""
    from kg.documents.parsing.english.lexicon import uses

    genera, initialled = defaultdict(set), []
    for name in names:
        if (match := _SPECIES.fullmatch(name)) and not any(uses(match[2])[:3]):
            genus, epithet, rest = match.groups()
            if len(genus) > 2:
                genera[genus[0], epithet].add(genus)
            else:
                initialled.append((name, genus[0], epithet, rest))
    for name, initial, epithet, rest in initialled:
        yield name, [f"{genus} {epithet}{rest}" for genus in sorted(genera[initial, epithet])]


def _english_key(name: str) -> str:
    name = _ACCENTS.sub("", unicodedata.normalize("NFD", name))
    name = _LABEL_IN_ROMAN.sub(lambda match: f"{match[1]} {_ROMAN[match[2]]}", name)
    if match := _LABEL_LAST.fullmatch(name):
        name = f"{match[2]} {match[1]}"
    if " of " in name and (match := _OF.fullmatch(name)):
        from kg.documents.parsing.english.lexicon import noun_class

        head, owner = match.groups()
        if noun_class(head) not in _NOT_TURNED:
            name = f"{owner} {head}"
    for pattern, american in _BRITISH:
        name = pattern.sub(american, name)
    return _SEPARATORS.sub("", name) or name


def _japanese_key(name: str) -> str:
    name = _JAPANESE_ROMAN.sub(lambda match: _ROMAN[match[1]], name)
    if match := _JAPANESE_LABEL_LAST.fullmatch(name):
        name = match[2] + match[1]
    if len(name) > SHORT_KANA:
        name = name.translate(_HIRAGANA)
    for pattern, usual in _KANA:
        name = pattern.sub(usual, name)
    return name
