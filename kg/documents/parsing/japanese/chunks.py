"""Bunsetsu: a compound noun with its marker, or a predicate with its ending."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from kg.documents.parsing.japanese.nouns import ROLES
from kg.documents.parsing.japanese.particles import COPULA, MADE_OF, compound_marker, simple_marker
from kg.documents.parsing.japanese.polarity import MODAL
from kg.documents.parsing.japanese.words import Tag, Word


class Kind(Enum):
    NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()
    MODIFIER = auto()  # adverbs, determiners and conjunctions, which patterns leave out
    BREAK = auto()


@dataclass(eq=False, slots=True)
class Chunk:
    kind: Kind
    stem: list[Word]
    ending: list[Word] = field(default_factory=list)
    marker: str = ""
    comma: bool = False
    attributive: bool = False  # a predicate that modifies the next noun

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.stem)

    @property
    def is_predicate(self) -> bool:
        return self.kind in (Kind.VERB, Kind.ADJECTIVE) or self.marker == COPULA


_NOMINAL = (Tag.NOUN, Tag.NUMBER, Tag.PRONOUN, Tag.PREFIX, Tag.SUFFIX, Tag.NA_ADJECTIVE)
_LIGHT_VERBS = ("為る", "出来る", "致す")
_ASPECT = ("居る", "有る", "おる", "来る", "行く", "仕舞う", "置く", "呉れる", "成る", "下さる")
_PHASE = ("得る", "始める", "続ける", "過ぎる", "兼ねる")
_NEVER_VERBS = ROLES - {"予防", "防止", "抑制", "治療", "影響", "由来"}
_ETCETERA = ("など", "等")
_BECOMES = re.compile("[とに]も?(?=な[るりっら])")
_ONE_OF = re.compile("の(?:一つ|1つ|ひとつ)")
_DOTTED = re.compile("(?:[ァ-ヶー]+|[A-Z])(?:・(?:[ァ-ヶー]+|[A-Z](?=・)))+")
_FOREIGN = re.compile("[A-Za-z0-9α-ωΑ-Ω]")


class _Chunker:
    def __init__(self, text: str, words: list[Word]) -> None:
        self.text, self.words, self.at = text, words, 0
        self.name_dots = _name_dots(text, words)

    def chunks(self) -> list[Chunk]:
        chunks: list[Chunk] = []
        while word := self._peek():
            if word.tag in _NOMINAL:
                chunks.append(self._nominal())
                continue
            self.at += 1
            if word.tag is Tag.COMMA and chunks:
                chunks[-1].comma = True
            elif word.tag in (Tag.VERB, Tag.ADJECTIVE):
                chunks.append(self._inflected(word))
            elif word.tag in (Tag.DETERMINER, Tag.OTHER):
                chunks.append(Chunk(Kind.MODIFIER, [word], self._particles()))
            elif word.tag is Tag.MARK:
                chunks.append(Chunk(Kind.BREAK, [word]))
        while chunks and chunks[-1].kind is Kind.BREAK:
            chunks.pop()
        return chunks

    def _peek(self, ahead: int = 0) -> Word | None:
        return self.words[self.at + ahead] if self.at + ahead < len(self.words) else None

    def _take_until(self, stop: int) -> list[Word]:
        start = self.at
        while (word := self._peek()) and word.start < stop:
            self.at += 1
        return self.words[start : self.at]

    def _inflected(self, word: Word) -> Chunk:
        following = self._peek()
        if following and following.tag is Tag.SUFFIX:  # 飲みすぎ, 作り方
            self.at -= 1
            return self._nominal()
        return self._predicate(Kind.VERB if word.tag is Tag.VERB else Kind.ADJECTIVE, [word])

    def _nominal(self) -> Chunk:
        stem = [self.words[self.at]]
        self.at += 1
        while (word := self._peek()) and self._continues(stem, word):
            stem.append(word)
            self.at += 1
        if word is None:
            return Chunk(Kind.NOUN, stem)
        last = stem[-1]
        if word.lemma in _LIGHT_VERBS and word.tag is Tag.VERB:
            self.at += 1
            return self._predicate(Kind.VERB, [*stem, word])
        adjectival = last.tag is Tag.NA_ADJECTIVE or last.pos[1] == "形状詞的"
        if adjectival or "形状詞可能" in last.pos[2]:
            if word.text == "に" and (adjectival or word.tag is Tag.AUXILIARY):
                return Chunk(Kind.MODIFIER, stem, self._take_until(word.stop))
            is_stated = compound_marker(self.text, word.start) == (COPULA, word.start)
            is_stated &= adjectival or last.text.endswith("的")
            if word.text == "な" or is_stated or (adjectival and word.tag is Tag.AUXILIARY):
                return self._predicate(Kind.ADJECTIVE, stem)
        return self._marked(Chunk(Kind.NOUN, stem), word)

    def _continues(self, stem: list[Word], word: Word) -> bool:
        last = stem[-1]
        if word.tag is Tag.MARK:
            following = self._peek(1)
            if not following or following.tag not in _NOMINAL:
                return False
            if word.text in "・=":
                return word.text == "=" or word.start in self.name_dots
            return word.text in "-‐−./+° " and bool(_FOREIGN.search(last.text + following.text[0]))
        if word.text in _ETCETERA or word.tag not in _NOMINAL or word.tag is Tag.PRONOUN:
            return False
        if word.tag is Tag.SUFFIX:
            return True
        if last.tag is Tag.PRONOUN or last.text in ("他", "比較的", "別名", "通称"):
            return False
        # 近年糖尿病が, 3日後発熱し: the first word is an adverb.
        return not (last.is_adverbial and (len(last.text) > 1 or last.text in "後時際間"))

    def _marked(self, chunk: Chunk, word: Word) -> Chunk:
        if chunk.text in ROLES:
            one_of = _ONE_OF.match(self.text, word.start)
            stop = one_of.end() if one_of else word.start
            self._take_until(stop)
            if becomes := _BECOMES.match(self.text, stop):
                chunk.ending = self._take_until(becomes.end() + 1)
                return self._copula(chunk)
        if len(chunk.stem) > 1 and chunk.stem[-1].text == "製" and word.text == "の":
            ending = [chunk.stem[-1], *self._take_until(word.stop)]
            return Chunk(Kind.NOUN, chunk.stem[:-1], ending, MADE_OF)
        particles: list[str] = []
        while following := self._peek():
            if compound := compound_marker(self.text, following.start):
                marker, stop = compound
                if marker == COPULA:
                    return self._copula(chunk)
                if self._ends_word(stop):
                    chunk.marker = marker
                    chunk.ending += self._take_until(stop) + self._particles()
                    return chunk
            if following.tag is not Tag.PARTICLE and following.text not in ("で", "に", *_ETCETERA):
                break
            particles.append(following.text)
            chunk.ending += self._take_until(following.stop)
        chunk.marker = simple_marker(particles)
        return chunk

    def _ends_word(self, stop: int) -> bool:
        return next(word.stop for word in self.words[self.at :] if word.stop >= stop) == stop

    def _particles(self) -> list[Word]:
        start = self.at
        while (word := self._peek()) and word.tag is Tag.PARTICLE:
            self.at += 1
        return self.words[start : self.at]

    def _copula(self, chunk: Chunk) -> Chunk:
        chunk.marker = COPULA
        return self._end(chunk)

    def _predicate(self, kind: Kind, stem: list[Word]) -> Chunk:
        chunk = self._end(Chunk(kind, stem))
        following = self._peek()
        is_adverb = kind is Kind.ADJECTIVE and not chunk.ending and stem[-1].form == "連用"
        if is_adverb and following and following.tag is not Tag.COMMA and stem[-1].lemma != "無い":
            chunk.kind = Kind.MODIFIER
        return chunk

    def _end(self, chunk: Chunk) -> Chunk:
        while word := self._peek():
            last = (chunk.ending or chunk.stem)[-1]
            if modal := MODAL.match(self.text, word.start):
                chunk.ending += self._take_until(modal.end())
            elif _is_ending(last, word, bool(chunk.ending)):
                chunk.ending += self._take_until(word.stop)
            else:
                break
        last = (chunk.ending or chunk.stem)[-1]
        if word and last.form in ("連体", "終止"):
            following = self._peek(1) if word.tag is Tag.COMMA else word
            chunk.attributive = following is not None and following.tag is not Tag.MARK
        return chunk


def _name_dots(text: str, words: list[Word]) -> set[int]:
    """ショッピング・センター is one name. A list is longer, or ends in など, and has no names."""
    dots: set[int] = set()
    for run in _DOTTED.finditer(text) if "・" in text else ():
        parts = [word for word in words if run.start() <= word.start < run.end()]
        is_list = run[0].count("・") > 1 or text.startswith((*_ETCETERA, "といった"), run.end())
        if not is_list or any(word.is_proper or not word.is_known for word in parts):
            dots.update(word.start for word in parts if word.text == "・")
    return dots


def _is_ending(last: Word, word: Word, in_ending: bool) -> bool:
    if word.tag in (Tag.AUXILIARY, Tag.PARTICLE):
        return True
    if last.text in ("て", "で", "は", "も", "ば"):
        return word.lemma in _ASPECT or word.lemma == "無い"
    if last.form == "語幹":
        return word.lemma == "過ぎる"
    if last.form == "連用":
        return word.lemma in (*_PHASE, "無い") or (
            word.lemma == "成る" and last.tag is not Tag.VERB
        )
    return in_ending and last.is_verbal and word.lemma in _LIGHT_VERBS


def read_chunks(text: str, words: list[Word]) -> list[Chunk]:
    chunks = _Chunker(text, words).chunks()
    _find_bare_predicates(chunks)
    return chunks


def _find_bare_predicates(chunks: list[Chunk]) -> None:
    """A noun may end a clause with no verb: 〜から抽出。, 〜の一種。, 〜は調味料で、"""
    markers: set[str] = set()
    for at, chunk in enumerate(chunks):
        is_last = at == len(chunks) - 1
        if chunk.kind is Kind.NOUN and not chunk.ending and not chunk.marker:
            before = next((c for c in reversed(chunks[:at]) if c.kind is not Kind.MODIFIER), None)
            governs = before is not None and before.marker in ("を", "に", "が", "から", "で", "へ")
            acts = governs and chunk.stem[-1].is_verbal and chunk.text not in _NEVER_VERBS
            if acts and (is_last or (chunk.comma and before and before.marker == "を")):
                chunk.kind = Kind.VERB
            elif is_last:
                chunk.marker = COPULA
        elif chunk.marker == "で" and chunk.comma and len(chunk.ending) == 1:
            is_copula = chunk.ending[0].tag is Tag.AUXILIARY or chunk.text in ROLES
            if is_copula and markers & {"は", "とは"}:
                chunk.marker = COPULA
        markers.add(chunk.marker)
        if chunk.is_predicate and not chunk.attributive:
            markers.clear()
