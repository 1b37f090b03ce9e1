"""The English for a name's Japanese words, in English word order."""

from collections.abc import Collection, Sequence
from functools import cache

from kg.lexicon import usages
from kg.lexicon.words import lists, vocabulary
from kg.schemas.dictionary import translation
from kg.schemas.dictionary.japanese_order import is_participle
from kg.schemas.dictionary.translation import Part, Piece, Word, part
from kg.schemas.senses.analysis import Option, Reading

# These follow what they describe in Japanese, and lead it in English: 入荷 予定 数量.
LEADING = {"予定": "planned", "実績": "actual", "見込": "expected", "合計": "total"}
# These follow their object, and it comes last in English: 変更 前 金額 is "amount before change".
PREPOSITIONS = {"前": "before", "後": "after", "別": "by", "毎": "per", "用": "for", "時": "at"}
DONE, NOT_YET = ("済", "済み"), "未"
GRAMMAR = {*LEADING, *PREPOSITIONS, *DONE}
JMDICT = 0.6  # how often its first gloss suits a word of a schema, roughly
Words = tuple[Word, ...]


class ToEnglish:
    """For the given names."""

    def __init__(self, names: Collection[Words]) -> None:
        texts = sorted({_phrase(run) for name in names for run in translation.runs(name)} - {""})
        words = vocabulary.general()
        rows = words.find(texts)
        known = [text for text, row in zip(texts, rows, strict=True) if row >= 0]
        english = words.table["english"].take(rows[rows >= 0]).to_pylist()
        self._phrases = dict(zip(known, english, strict=True))
        for text in texts:
            if uses := usages.by_japanese().get(text):
                self._phrases.setdefault(text, uses[0].word)

    def name(self, words: Words) -> list[Part]:
        return _arranged(translation.pieces(_taken_apart(words), self._phrase, _single))

    def _phrase(self, run: Words) -> Part | None:
        # Within a longer name, 予定 belongs to the word before it, and not to the 日 after it.
        if run[0].token and run[0].option.reading.japanese in GRAMMAR:
            return None
        english = self._phrases.get(_phrase(run))
        return part(english, "phrase", run) if english else None


def _taken_apart(name: Words) -> Words:
    """After another word, 予定日 is 予定 and 日, so that 予定 can lead."""
    words = list(name[:1])
    for word in name[1:]:
        text = _phrase([word])
        first, rest = text[:2], text[2:]
        if first in LEADING and rest in _terms():
            for japanese, english in ((first, LEADING[first]), (rest, _terms()[rest][0])):
                reading = Reading("word", "ja", english, japanese)
                words.append(Word(english, Option(reading), word.token))
        else:
            words.append(word)
    return tuple(words)


def _phrase(run: Sequence[Word]) -> str:
    if all(word.option.reading.language == "ja" and not word.option.is_worded for word in run):
        return "".join(word.option.reading.japanese for word in run)
    return ""


def _single(word: Word) -> Part:
    kind, language, english, japanese = word.option.reading
    if kind == "given":
        return part(english, "given", [word])
    if language != "ja":
        return part(english, "kept" if kind == "unknown" else "own", [word])
    if japanese in _terms():
        return part(english, "listed", [word])
    return part(english, "dictionary", [word], JMDICT)


def _arranged(pieces: list[Piece]) -> list[Part]:
    pieces = _with_participles(pieces)
    for at, piece in enumerate(pieces[1:-1], 1):
        text = _japanese(piece)
        if text in PREPOSITIONS and _is_noun(pieces[at - 1]) and _is_noun(pieces[-1]):
            preposition = part(PREPOSITIONS[text], "grammar", piece.words)
            return [*_arranged(pieces[at + 1 :]), preposition, *_arranged(pieces[:at])]
    for at, piece in enumerate(pieces[1:-1], 1):
        if (text := _japanese(piece)) in LEADING and _is_noun(pieces[at + 1]):
            leading = part(LEADING[text], "grammar", piece.words)
            return [leading, *_arranged(pieces[:at] + pieces[at + 1 :])]
    parts = [piece.part for piece in pieces]
    if len(parts) > 1 and parts[-1].text == "date":
        parts[-2] = _before_date(pieces[-2])
    return parts


def _with_participles(pieces: list[Piece]) -> list[Piece]:
    """承認 済 is "approved", and 未 承認 is "not approved"."""
    joined: list[Piece] = []
    for piece in pieces:
        before, text, english = _japanese(joined[-1]) if joined else "", _japanese(piece), ""
        if text in DONE:
            english = _participles().get(before, "")
        elif before == NOT_YET and text in _participles():
            english = f"not {_participles()[text]}"
        if english:
            words = joined.pop().words + piece.words
            piece = Piece(words, part(english, "grammar", words))
        joined.append(piece)
    return joined


def _before_date(piece: Piece) -> Part:
    """A short verb serves there in place of its noun, as in "pay date"."""
    noun, others = piece.part.text, _terms().get(_japanese(piece), [])
    verb = next((each for each in others if noun.startswith(each) and len(each) < 5), noun)
    return piece.part._replace(text=verb)


def _japanese(piece: Piece) -> str:
    """What the rules see. They pass over the user's own English."""
    return _phrase(piece.words)


def _is_noun(piece: Piece) -> bool:
    return piece.words[-1].option.reading.kind not in ("number", "unknown", "function")


@cache
def _terms() -> dict[str, list[str]]:
    return {term.japanese: term.english for term in reversed(lists.terms())}


@cache
def _participles() -> dict[str, str]:
    """The first that the terms give a Japanese word, or else the usages."""
    listed = {
        japanese: [use.word for use in uses] for japanese, uses in usages.by_japanese().items()
    }
    found = {
        japanese: next(filter(is_participle, _terms().get(japanese, []) + english), "")
        for japanese, english in listed.items()
    }
    return {japanese: english for japanese, english in found.items() if english}
