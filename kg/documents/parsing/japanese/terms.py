"""Noun phrases: which nouns are terms, what they complete, and what they are listed with."""

import re
from dataclasses import dataclass, field

from kg.documents.parsing.japanese import nouns
from kg.documents.parsing.japanese.chunks import Chunk, Kind
from kg.documents.parsing.japanese.names import term_name
from kg.documents.parsing.japanese.particles import AND, MADE_OF, SUCH_AS
from kg.documents.parsing.japanese.words import Tag

_LONGEST = 40
_MEASURE = re.compile(
    r"(?:約|およそ|第|全|計|各|同|翌|紀元前|西暦|明治|大正|昭和|平成|令和)?[\d,.]+[万億千百]?"
    r"(?:[a-zμ/%°.\d ]{0,9}|[^\d型価]{0,2}(?:[\d,.]+[^\d]{0,2})*)"
    r"(?:以上|以下|以降|程度|前後|未満|前半|後半|初頭|[頃末目代間前後])?"
)
_GENERA = nouns.word_set("症状 成分 副作用 合併症 後遺症 治療薬 予防薬 材料 素材 原料")
# Verbal nouns that name a class of things as often as an act.
_PRODUCTS = ("料理", "施設", "設備", "装置", "装備", "組織", "建築", "障害", "栄養", "機能", "競技")
_QUANTITY = re.compile("(?:[量数率値名側用費]|価格|面積|濃度|歴史|種類|一部|表面|内部|周辺|産地)$")
_PLACE = re.compile("(?:[国市町村県州島港川山海湖地域圏部街所]|都市|地方|地区|国家|国々|大陸)$")
_PARALLEL = (SUCH_AS, MADE_OF, "による")
_KANA = re.compile("[ぁ-ヶー]")
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(eq=False, slots=True)
class Term:
    start: int
    stop: int
    name: str
    is_agent: bool


@dataclass(eq=False, slots=True)
class Nominal:
    """What a noun chunk stands for, once the chunks before it are attached."""

    own: list[Term] = field(default_factory=list)
    listed: list[Term] = field(default_factory=list)  # coordinated with it
    examples: list[Term] = field(default_factory=list)  # AやBなどの
    owners: list[Term] = field(default_factory=list)  # Aの
    parts: list[Term] = field(default_factory=list)  # 血圧 in 血圧の上昇, which is one term
    is_genus: bool = False  # surely of its examples: no other noun could be meant

    @property
    def members(self) -> list[Term]:
        return self.listed + self.own

    @property
    def fillers(self) -> list[Term]:
        return self.examples + self.members


def read_nominals(chunks: list[Chunk]) -> dict[Chunk, Nominal]:
    nominals = {chunk: Nominal() for chunk in chunks if chunk.kind is Kind.NOUN}
    for at, chunk in enumerate(chunks):
        if chunk not in nominals:
            continue
        nominal = nominals[chunk]
        nominal.own = _own_terms(chunk, nominal)
        after = next_noun(chunks, at)
        if after is None:
            continue
        if chunk.marker == "の":
            nominals[chunks[after]].owners = nominal.fillers
        elif chunk.marker == SUCH_AS or _is_example(chunk):
            if _may_be_genus(chunks[after], chunk):
                nominals[chunks[head_noun(chunks, after)]].examples = nominal.fillers
                is_plain = chunk.marker == SUCH_AS and chunks[after].marker != "の"
                nominals[chunks[after]].is_genus = is_plain
            else:
                chunk.marker = "の"
                nominals[chunks[after]].owners = nominal.fillers
        elif _is_listed(chunk, nominal, chunks[after]) and _is_plain(chunks[after]):
            chunk.marker = AND
            nominals[chunks[_partner(chunks, at, after)]].listed += nominal.fillers
    return nominals


def next_noun(chunks: list[Chunk], at: int) -> int | None:
    """Adjectives and determiners between the two are passed over."""
    for after in range(at + 1, len(chunks)):
        chunk = chunks[after]
        if chunk.kind is Kind.NOUN:
            return after
        if not (
            chunk.kind is Kind.MODIFIER or (chunk.kind is Kind.ADJECTIVE and chunk.attributive)
        ):
            break
    return None


def head_noun(chunks: list[Chunk], at: int) -> int:
    """A modifier of 日本の調味料 is about 調味料, and one of 食品の販売 is about 食品."""
    while chunks[at].marker == "の" and (after := next_noun(chunks, at)) is not None:
        is_act = chunks[after].stem[-1].is_verbal and chunks[after].text not in nouns.RELATIONAL
        is_event = is_act or _is_attribute(chunks[after])
        if is_event and _term(chunks[at]) and not chunks[at].stem[-1].is_proper:
            break
        at = after
    return at


def _is_attribute(chunk: Chunk) -> bool:
    text = chunk.text
    return text in nouns.TRANSPARENT or (text in nouns.ROLES and text not in _GENERA)


def _may_be_genus(chunk: Chunk, example: Chunk) -> bool:
    """In 香港などの屋台 and 石炭などの採掘, などの is only の."""
    if _is_attribute(chunk) or _QUANTITY.search(chunk.text):
        return False
    if example.stem[-1].pos[2] == "地名":
        return chunk.marker == "の" or _PLACE.search(chunk.text) is not None
    return _is_event(example) or not chunk.stem[-1].is_verbal or chunk.text.endswith(_PRODUCTS)


def _is_example(chunk: Chunk) -> bool:
    return not chunk.marker and [word.text for word in chunk.ending] == ["など"] and not chunk.comma


def _is_listed(chunk: Chunk, nominal: Nominal, following: Chunk) -> bool:
    if all([word.text for word in c.ending] == ["も"] for c in (chunk, following)):
        return True
    if chunk.marker == "と":
        return len(chunk.ending) == 1
    is_bare = not chunk.marker and chunk.comma and not chunk.stem[-1].is_adverbial
    return chunk.marker == AND or (is_bare and bool(nominal.members))


def _is_plain(chunk: Chunk) -> bool:
    return not chunk.stem[-1].is_adverbial or chunk.marker == "の"


def _partner(chunks: list[Chunk], at: int, after: int) -> int:
    """頭痛 goes with 上昇 in 頭痛や血圧の上昇, and 鉄 with 亜鉛 in 鉄や亜鉛の不足."""
    if twin := _parallel_head(chunks, at, after):
        return twin
    head = next_noun(chunks, after) if chunks[after].marker in ("の", MADE_OF) else None
    if head is None or _is_attribute(chunks[head]):
        return after
    is_parallel = chunks[after].marker == MADE_OF or (at > 0 and chunks[at - 1].marker == "の")
    is_alike = _is_event(chunks[at]) == _is_event(chunks[head]) != _is_event(chunks[after])
    return head if is_parallel or is_alike or not _term(chunks[after]) else after


def _parallel_head(chunks: list[Chunk], at: int, after: int) -> int | None:
    """B goes with E in AによるB、CやDによるE, and likewise after two relative clauses."""
    if at == 0:
        return None
    before, last = chunks[at - 1], after
    while chunks[last].marker in (AND, "") and (later := next_noun(chunks, last)) is not None:
        last = later
    if before.marker in _PARALLEL and chunks[last].marker == before.marker:
        return next_noun(chunks, last)
    clauses = [before, *chunks[last + 1 : last + 2]]
    if chunks[at].comma and [c.kind is Kind.VERB and c.attributive for c in clauses] == [True] * 2:
        return next_noun(chunks, last + 1)
    return None


def _is_event(chunk: Chunk) -> bool:
    text = chunk.text
    return chunk.stem[-1].is_verbal or (nouns.is_harm(text) and text != "血圧")


def _own_terms(chunk: Chunk, nominal: Nominal) -> list[Term]:
    text = chunk.text
    if nominal.owners and (text in nouns.TRANSPARENT or text in nouns.KINDS):
        owners = nominal.owners
        if text in nouns.TRANSPARENT:
            nominal.owners = []
        return owners
    if nominal.owners and text in nouns.RISKS:
        return []
    term = _term(chunk)
    if term is None:
        return []
    if nouns.is_relational(text) and nominal.owners:
        nominal.parts, nominal.owners = nominal.owners, []
        return [
            Term(part.start, term.stop, term_name(f"{part.name}の{text}"), False)
            for part in nominal.parts
            if len(part.name) < _LONGEST
        ]
    return [term]


def _term(chunk: Chunk) -> Term | None:
    stem, text = chunk.stem, chunk.text
    first, last = stem[0], stem[-1]
    if text in nouns.FORMAL or len(text) > _LONGEST or not _LETTER.search(text):
        return None
    if first.tag is Tag.PRONOUN or last.tag in (Tag.PREFIX, Tag.NA_ADJECTIVE):
        return None
    is_fragment = len(stem) == 1 and (last.tag is Tag.SUFFIX or _KANA.fullmatch(text))
    is_viewpoint = len(text) > 2 and text.endswith("上") and not last.is_verbal  # 法律上
    if last.is_adverbial or is_viewpoint or is_fragment or _is_measure(chunk):
        return None
    is_agent = last.is_proper or "・" in text or nouns.is_agent(text)
    return Term(first.start, last.stop, term_name(text), is_agent)


def _is_measure(chunk: Chunk) -> bool:
    numbers = [at for at, word in enumerate(chunk.stem) if word.tag is Tag.NUMBER]
    if not numbers:
        return False
    units = chunk.stem[numbers[-1] + 1 :]
    counts = numbers[0] == 0 or chunk.stem[0].tag is Tag.PREFIX or chunk.stem[0].is_adverbial
    if "/" in chunk.text or not units:  # ビタミンB12 is a name
        return counts or "/" in chunk.text
    if counts and all(word.tag is Tag.SUFFIX or "助数詞" in word.pos[2] for word in units):
        return units[-1].text != "型"
    return _MEASURE.fullmatch(chunk.text.lower()) is not None and "-" not in chunk.text
