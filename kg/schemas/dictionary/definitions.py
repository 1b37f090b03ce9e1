"""Each name in words, in English and in Japanese."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

import pyarrow as pa

from kg.base.arrays import offsets_of
from kg.base.names import Token
from kg.lexicon.words import lists
from kg.schemas.dictionary import confidence, translation
from kg.schemas.senses.analysis import Answers, Option

LONGEST_PHRASE = 3
Phrase = tuple[Option, ...]


def define(
    tokens: Sequence[Sequence[Token]], answers: Answers, calibrated: bool
) -> tuple[pa.Table, list[str]]:
    """A row of english, japanese, confidence and unknown for each name; each token's Japanese."""
    offsets = offsets_of(map(len, tokens))
    names = [
        tuple(o._replace(synset=None, similarity=1) for o in answers.option[start:stop])
        for start, stop in pairwise(offsets.tolist())
    ]
    distinct = {
        name: tuple(option for option in name if option.reading.kind != "prefix") for name in names
    }
    runs = {run for name in distinct.values() for run in _runs(name)}
    singles = {option for name in distinct for option in name}
    asked = {_english_run(run) for run in runs} | {o.reading.english.lower() for o in singles}
    asked |= {option.lemma or "" for option in singles}
    japanese = translation.to_japanese(asked, loanwords=confidence.how_japanese(answers) > 0.5)
    english = translation.to_english({_japanese_run(run) for run in runs} - {""})

    def word(option: Option, first: bool = True) -> str:
        return _japanese_word(option, first, japanese)

    def in_english(name: Phrase) -> str:
        parts = _by_phrase(name, lambda run: english.get(_japanese_run(run)))
        return " ".join(part if isinstance(part, str) else part.reading.english for part in parts)

    def in_japanese(name: Phrase) -> str:
        parts = list(_by_phrase(name, lambda run: japanese.get(_english_run(run), [None])[0]))
        for at, part in enumerate(parts):
            if isinstance(part, Option) and part.reading[::2] == ("function", "of"):
                parts = parts[at + 1 :] + parts[:at]  # "number of pages" is "pages number"
                break
        return _joined([p if isinstance(p, str) else word(p, not at) for at, p in enumerate(parts)])

    texts = {
        name: (in_english(content), in_japanese(content), _unknown(content))
        for name, content in distinct.items()
    }
    fields = zip(
        ("english", "japanese", "unknown"), zip(*map(texts.get, names), strict=True), strict=True
    )
    sure = (confidence.calibrated if calibrated else confidence.plain)(offsets, answers)
    translated = {option: word(option) for option in singles}
    return pa.table({**dict(fields), "confidence": sure}), [translated[o] for n in names for o in n]


def _runs(name: Phrase) -> Iterator[Phrase]:
    for size in range(2, LONGEST_PHRASE + 1):
        yield from (name[at : at + size] for at in range(len(name) - size + 1))


def _english_run(run: Phrase) -> str:
    if all(o.reading.language == "en" and not o.is_worded for o in run):
        return " ".join(option.reading.english for option in run)
    return ""


def _japanese_run(run: Phrase) -> str:
    if all(o.reading.language == "ja" and not o.is_worded for o in run):
        return "".join(option.reading.japanese for option in run)
    return ""


def _by_phrase(name: Phrase, translate: Callable[[Phrase], str | None]) -> Iterator[str | Option]:
    """Translations of the longest set phrases, and the words between them."""
    at = 0
    while at < len(name):
        sizes = range(min(LONGEST_PHRASE, len(name) - at), 1, -1)
        found = ((size, text) for size in sizes if (text := translate(name[at : at + size])))
        size, text = next(found, (1, None))
        yield text or name[at]
        at += size


def _japanese_word(option: Option, first: bool, japanese: Mapping[str, list[str]]) -> str:
    kind, _, english, own = option.reading
    if own or kind in ("unknown", "prefix") or english.isdigit():
        return own or english
    texts = japanese.get(english.lower(), [])
    if kind == "function":
        return next((t.japanese for t in lists.terms() if english in t.english), "")
    texts = texts or japanese.get(option.lemma or "", [])
    if not texts:
        return english.upper() if english in lists.abbreviations() else english
    # A suffix such as 名 cannot open a name, where 名称 can.
    return next((text for text in texts if len(text) > 1), texts[0]) if first else texts[0]


def _joined(parts: Sequence[str]) -> str:
    """Japanese has no spaces, but words left in Latin letters need them."""
    text = ""
    for part in filter(None, parts):
        ends = text[-1:] + part[0]
        spaced = len(ends) == 2 and ends.isascii() and ends[0].isalpha() == ends[1].isalpha()
        text += " " * spaced + part
    return text


def _unknown(name: Phrase) -> str:
    return " ".join(o.reading.english for o in name if o.reading.kind == "unknown")
