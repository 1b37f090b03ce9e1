"""A name's entry in the dictionary, as read from its tokens."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kg.base.arrays import offsets_of
from kg.base.names import Name, Token, fold
from kg.schemas.dictionary import confidence, definitions, evidence
from kg.schemas.dictionary.confidence import Trust
from kg.schemas.dictionary.definitions import Worded
from kg.schemas.senses.analysis import Answers

LANGUAGES = ("english", "japanese")
OTHER = {"english": "japanese", "japanese": "english"}
# Words that any key may have, and which say nothing of what it identifies.
GENERIC = frozenset(
    ["identifier", "id", "code", "number", "key", "name", "foreign", "surrogate", "primary",
     "reference", "column", "field", "unique", "sequence", "serial", "uuid", "guid"]
)  # fmt: skip


class Text(NamedTuple):
    words: str
    confidence: float


class Entry(NamedTuple):
    english: Text
    japanese: Text
    unknown: str = ""
    basis: str = "name"  # or key, comment or edit
    verified: str = ""  # yes, english or japanese

    def text(self, language: str) -> Text:
        return self.english if language == "english" else self.japanese

    def saying(self, language: str, text: Text) -> Entry:
        return (
            self._replace(english=text) if language == "english" else self._replace(japanese=text)
        )


class Read(NamedTuple):
    """Names as their tokens define them."""

    entries: list[Entry]
    language: str  # that they are named in
    tokens: Sequence[Sequence[Token]]
    first: list[int]  # where each name's tokens start in `answers`
    answers: Answers
    worded: Worded
    trust: dict[str, Trust]  # by language


def read(
    names: Sequence[Name], tokens: Sequence[Sequence[Token]], answers: Answers, calibrated: bool
) -> Read:
    worded = definitions.worded(tokens, answers)
    offsets = offsets_of(map(len, tokens))
    language = "japanese" if confidence.how_japanese(answers) > 0.5 else "english"
    if calibrated:
        parts = {"english": worded.english, "japanese": worded.japanese}
        trust = confidence.calibrated(evidence.of(names, tokens, answers, parts, language))
    else:
        trust = dict.fromkeys(LANGUAGES, confidence.plain(offsets, answers))
    english = [" ".join(part.text for part in parts) for parts in worded.english]
    unknown = [
        " ".join(o.reading.english for o in answers.option[a:b] if o.reading.kind == "unknown")
        for a, b in pairwise(offsets.tolist())
    ]
    japanese = map(definitions.joined, worded.japanese)
    sure = zip(trust["english"].names.tolist(), trust["japanese"].names.tolist(), strict=True)
    entries = [
        Entry(Text(in_english, both[0]), Text(in_japanese, both[1]), left)
        for in_english, in_japanese, both, left in zip(
            english, japanese, sure, unknown, strict=True
        )
    ]
    return Read(entries, language, tokens, offsets.tolist(), answers, worded, trust)


def units(text: str, language: str) -> Counter[str]:
    """What definitions are compared by: English words, or Japanese letters."""
    return Counter(re.findall(r"[^\W_]+" if language == "english" else r"[^\W_]", fold(text)))
