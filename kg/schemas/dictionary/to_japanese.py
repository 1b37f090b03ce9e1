"""The Japanese for a name's English words, each in its sense."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise

from kg.lexicon import bilingual, usages
from kg.lexicon.bilingual import Wanted
from kg.lexicon.lexicon import Installed
from kg.lexicon.words import lists
from kg.schemas.dictionary import japanese_order, translation
from kg.schemas.dictionary.translation import Part, Word, part
from kg.schemas.senses.analysis import Option, Reading
from kg.schemas.senses.surroundings import GENERIC

KATAKANA = re.compile("[ァ-ー]+")
UNSAID = {"phone": "number", "telephone": "number", "fax": "number", "email": "address"}
SHORT = 5  # letters; "red" and "king" come from no other word
Words = tuple[Word, ...]


class ToJapanese:
    """For the given names. With `loanwords`, one who writes TYPE among Japanese means タイプ."""

    def __init__(self, names: Collection[Words], loanwords: bool) -> None:
        self._loanwords = loanwords
        names = list(map(_completed, names))
        words = {word._replace(token=0) for name in names for word in name}
        wanted = {each for word in words if not self._listed(word) for each in _wanted(word)}
        phrases = {_phrase(run) for name in names for run in translation.runs(name)} - {""}
        phrases |= {each.removesuffix("s") for each in phrases}
        lexicon = Installed()
        self._compounds = set(lexicon.senses_by("lemma", phrases, "en"))
        wanted |= set(map(Wanted, phrases))
        asked = sorted(wanted, key=lambda each: (each.english, each.synset or ""))
        self._found = bilingual.translate(asked, lexicon)
        pairs = {pair for name in names for pair in pairwise(name)}
        self._together = bilingual.known([text for pair in pairs for text in self._joined(*pair)])

    def name(self, words: Words) -> list[Part]:
        pieces = translation.pieces(_completed(words), self._phrase, self.word)
        parts = japanese_order.arranged(pieces)
        for at, each in enumerate(parts):
            if each.basis == "listed":
                parts[at] = each._replace(text=_form(each.text, parts[at - 1].text if at else ""))
        return parts

    def token(self, words: Words) -> list[Part]:
        """Of one token, by itself."""
        if len(words) > 1:
            return self.name(words)
        said = self.word(words[0])
        return [said._replace(text=_form(said.text, "")) if said.basis == "listed" else said]

    def word(self, word: Word) -> Part:
        kind, language, _, own = word.option.reading
        if own:
            return part(own, "own" if language == "ja" and kind != "given" else "given", [word])
        if word.english.isdigit():
            return part(word.english, "own", [word])
        if kind in ("unknown", "prefix"):
            return part(word.english, "kept", [word])
        if word.english in japanese_order.FUNCTION_WORDS:
            return part(japanese_order.FUNCTION_WORDS[word.english], "grammar", [word])
        if listed := self._listed(word):
            return part(listed, "listed", [word])
        if lists.abbreviations().get(word.english) == []:  # such as URL, which Japanese writes too
            return part(word.english.upper(), "listed", [word])
        if found := self._dictionary(word):
            return part(found.japanese, "dictionary", [word], found.share)
        return part(word.english, "kept", [word])

    def _listed(self, word: Word) -> str:
        english, option = word.english.lower(), word.option
        is_whole = word.english == option.reading.english
        uses = usages.of_english(english, [english.removesuffix("s")])
        if not uses:
            return _derived(english)
        in_sense = [use for use in uses if use.synset in (option.synset, usages.ANY_SENSE)]
        is_pinned = is_whole and option.reading.kind == "given" and not option.is_worded
        if is_pinned and option.synset and not in_sense:
            return ""
        wording = (
            (option.wording or (in_sense or uses)[0].japanese) if is_whole else uses[0].japanese
        )
        if self._loanwords and wording == uses[0].japanese:
            return _loanwords().get(english, wording)
        return wording

    def _phrase(self, run: Words) -> Part | None:
        english = _phrase(run)
        if not english:
            return None
        if uses := usages.of_english(english, [english.removesuffix("s")]):
            return part(uses[0].japanese, "phrase", run)
        return (
            self._collocation(run)
            or self._set_phrase(english, run)
            or self._set_phrase(english.removesuffix("s"), run)
        )

    def _collocation(self, run: Words) -> Part | None:
        """A doubtful word takes the translation that makes a Japanese word with its neighbour."""
        texts = self._joined(*run) if len(run) == 2 else []
        return next((part(text, "phrase", run) for text in texts if text in self._together), None)

    def _joined(self, first: Word, second: Word) -> list[str]:
        if self._listed(second) or not (found := self._dictionary(second)):
            return []
        before = self.word(first).text
        return [before + text for text in (found.japanese, *found.others) if len(before) > 1]

    def _dictionary(self, word: Word) -> bilingual.Translation | None:
        return next(filter(None, map(self._found.get, _wanted(word))), None)

    def _set_phrase(self, english: str, run: Words) -> Part | None:
        found = self._found.get(Wanted(english))
        if not found:
            return None
        # Listed words say more one by one than a dictionary's compound does, most of the time.
        is_compound, text = english in self._compounds, found.japanese
        if all(map(self._listed, run)):
            suits = found.is_common and is_compound and run[-1].english not in GENERIC
        else:
            is_loanword = is_compound and KATAKANA.fullmatch(text)
            suits = bool(found.is_common or is_loanword or not KATAKANA.search(text))
        return part(text, "phrase", run) if found.is_term or suits else None


def _form(wording: str, before: str) -> str:
    """A suffix such as 名 cannot open a name, where 名称 can; and 料金金額 would say 金 twice."""
    if wording == "金額" and before.endswith(("金", "額", "税")):
        return "額" if before.endswith("税") else ""
    if wording in ("原価", "費用") and before.endswith(("費", "賃", "料")):
        return ""
    return wording.split("/")[-1 if before else 0]


def _completed(name: Words) -> Words:
    """With the noun that English leaves out: a column of phones holds their numbers."""
    if not name or name[-1].option.reading.japanese or name[-1].english not in UNSAID:
        return name
    noun = UNSAID[name[-1].english]
    return (*name, Word(noun, Option(Reading("word", "en", noun)), name[-1].token))


def _phrase(run: Sequence[Word]) -> str:
    """Nothing, unless all its words are English and may give way to a set phrase."""
    is_one_token = run[0].token == run[-1].token
    for word in run:
        reading = word.option.reading
        if reading.language != "en" or reading.japanese:
            return ""
        if word.option.is_worded and not is_one_token:
            return ""
    return " ".join(word.english.lower() for word in run)


def _wanted(word: Word) -> list[Wanted]:
    """The word as it is written, then its lemma."""
    option, english = word.option, word.english.lower()
    if option.reading.japanese or not option.reading.language:
        return []
    if word.english != option.reading.english:
        return [Wanted(english), Wanted(english.removesuffix("s"))]
    return [Wanted(each, option.synset) for each in (english, option.lemma) if each]


def _derived(english: str) -> str:
    """From a listed word: 未承認 for "unapproved", and 検索可能 for "searchable"."""
    if english.startswith("un") and japanese_order.is_participle(english[2:]):
        uses = usages.of_english(english[2:]) or usages.of_relative(english[2:])
        return "未" + uses[0].japanese.split("/")[0]
    uses = usages.of_relative(english) if len(english) > SHORT else []
    if not uses or not english.endswith(("ed", "ing", "able")):
        return ""
    return uses[0].japanese.split("/")[0] + ("可能" if english.endswith("able") else "")


@cache
def _loanwords() -> dict[str, str]:
    """But for the words that the terms give one of the commonest Japanese words."""
    terms = lists.terms()
    native = {term.english[0] for term in terms if term.core}
    loans = {term.english[0]: term.japanese for term in terms if KATAKANA.fullmatch(term.japanese)}
    return {english: text for english, text in loans.items() if english not in native}
