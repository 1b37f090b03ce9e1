"""A sentence as a row of bunsetsu, in which a cue is part of the cause that it follows."""

import re
from dataclasses import dataclass

from kg.documents.parsing.analysis import DOWN, UP
from kg.documents.parsing.japanese.causes.cues import AND_THEREFORE, Cue, Needs, Points, cue_at
from kg.documents.parsing.japanese.causes.found import Found
from kg.documents.parsing.japanese.causes.vocabulary import (
    AMOUNT,
    PERIOD,
    TOTALS,
    UNSPOKEN,
    befalls,
    may_happen,
)
from kg.documents.parsing.japanese.chunks import Chunk, Kind
from kg.documents.parsing.japanese.particles import TOPIC
from kg.documents.parsing.japanese.patterns import verb_of
from kg.documents.parsing.japanese.polarity import is_negation
from kg.documents.parsing.japanese.prose import Prose
from kg.documents.parsing.japanese.words import Tag, Word

THEREFORE = Cue("", Points.CLAUSE, Needs.NOTHING)
BESIDES = "に加え"
# After a predicate these only join clauses, though they are nouns.
_JOINS = re.compile(
    "(?P<besides>ほか|他(?=、)|(?:こと)?に加えて?)|ものの|一方で?(?=、)|[反半]面|(?:中|なか|うえ|上|など|等)で?(?=、)"
    "|と(?:とも|共|同時)に|にも(?:かか|関)わらず|のに対して?"
)
_ADVERBS = ("引き続き", "引続き", "加え", "併せ", "あわせ", "総じ", "続い", "次い")
# Verbs that serve as particles. What they mark is a circumstance.
_CIRCUMSTANCE = re.compile(
    "(?:[にと](?:比べ|比較し|比し)(?:ますと|ると)?|を(?:中心|はじめ|始め|主体)(?:として|に(?![しす]))"
    "|に(?:つい|つき|向け|応じ|かけ|[限わ]たっ|わたり|渡り|限っ|基づ[きい]|続[きい]|あた[りっ]|当た[りっ]|先立[ちっ]|沿っ|際し)"
    "|も含め|を(?:通じ|つうじ|通し|用い|もっ|踏まえ|含め|除[きい]|経|めぐ[りっ]))(?:まして|て|(?=、)|(?<=[べにて]))"
)
_FORCED = re.compile("を(?:余儀な|余儀無)くされ")
_ABOUT = re.compile(
    "を(?:中心|対象|はじめ|始め|主体)と(?:した|する)|に(?:向けた|係る|かかる|帰属する)"
)
_AS_FOR = re.compile("に(?:ついて|つきまして|関して|関しまして)[はも]|と(?:して|いたしまして)は")
_IN = re.compile("に(?:おきまして|おいて)[はも]?")
_AND = re.compile("(?:など|等)?(?:に加えて?|の(?:ほか|他)(?=、))")
_BOTH = re.compile("(?:とも|共)に?(?=[、㐀-鿿])")
_TREND = re.compile("比.*?([増減])|[%円]の?([増減])")


@dataclass(slots=True)
class Unit:
    kind: Kind
    text: str  # a noun as written; a verb's noun (減少) or dictionary form (減る)
    stem: list[Word]
    ending: list[Word]  # without the cue
    marker: str
    comma: bool
    is_predicate: bool
    attributive: bool
    cue: Cue | None = None
    after: str = ""  # the cue, as written
    is_topic: bool = False  # with は, and not も
    is_scope: bool = False  # with は after any particle
    events: list[Found] | None = None  # of the phrase that ends here, once they are known
    trend: str = ""  # of an amount: 12億円(前期比3%増) is UP

    @property
    def start(self) -> int:
        return self.stem[0].start

    @property
    def stop(self) -> int:
        return (self.ending if self.is_predicate and self.ending else self.stem)[-1].stop

    @property
    def tail(self) -> str:
        return "".join(word.text for word in self.ending)

    @property
    def is_noun(self) -> bool:
        return self.kind is Kind.NOUN

    @property
    def is_negated(self) -> bool:
        """Plainly so: not 〜ことはない, 〜なければならない or 〜かもしれない."""
        for word in self.ending:
            if is_negation(word):
                return not word.text.startswith(("なけれ", "ざる"))
            is_ability = word.text == "こと" and re.search("こと[はがも](?:でき|出来)", self.tail)
            if (word.tag is Tag.NOUN and not is_ability) or word.text in (
                "と",
                "か",
                "に",
                "だけ",
                "ばかり",
                "のみ",
            ):
                break
        return False

    @property
    def comes_about(self) -> bool:
        """〜できる, 〜くなる and 〜てしまう tell of an outcome."""
        outcome = ("出来る", "成る", "仕舞う", "易い", "せる", "させる")
        return any(word.lemma in outcome for word in (*self.stem, *self.ending))

    @property
    def ends_clause(self) -> bool:
        return self.is_predicate and not self.attributive

    @property
    def is_passive(self) -> bool:
        return any(word.lemma in ("れる", "られる") for word in self.ending[:2])

    @property
    def is_causative(self) -> bool:
        return any(word.lemma in ("せる", "させる") for word in self.ending[:1])


def read_units(prose: Prose, chunks: list[Chunk]) -> list[Unit]:
    units: list[Unit] = []
    done = 0
    for chunk in chunks:
        if chunk.stem[0].start < done:
            units[-1].comma = chunk.comma
            continue
        unit = _unit(chunk, has_argument=bool(units) and units[-1].marker in ("が", "を", "に"))
        done = _read_cue(unit, prose.text) or _read_marker(unit, prose.text)
        if unit.is_scope and unit.text[:-1] in TOTALS:  # 利益面では
            unit.marker, unit.is_topic = TOPIC, True
        if unit.is_noun and AMOUNT.search(unit.text):
            unit.trend = _trend(prose, unit)
            # In 売上は5億円、利益は1億円となった the first amount ends a clause.
            unit.is_predicate |= unit.comma and not unit.ending and "円" in unit.text
        if unit.is_noun and _ends_in_verb_stem(units):
            stem = units.pop().stem
            unit.stem, unit.text = stem + unit.stem, stem[0].text + unit.text
        if units and _is_absorbed(units[-1], unit):
            del units[-1]
        if unit.text.startswith("国") and prose.text.endswith(("わが", "我が"), 0, unit.start):
            unit.text = "国内" + unit.text[1:]
        units.append(unit)
    return units


def _ends_in_verb_stem(units: list[Unit]) -> bool:
    """待ち in 待ち時間, which Sudachi may take for a verb, though it has no argument."""
    if units and not units[-1].ending and units[-1].stem[-1].form == "語幹":  # 粗 in 粗利益
        return True
    if not units or (len(units) > 1 and not units[-2].comma and units[-2].marker != "の"):
        return False
    last = units[-1]
    is_bare = last.kind is Kind.VERB and len(last.stem) == 1 and not (last.ending or last.comma)
    return is_bare and last.stem[0].form == "連用"


def _is_absorbed(unit: Unit, following: Unit) -> bool:
    """雇用 in 雇用・所得環境 is half a compound."""
    is_half = len(unit.text) + 2 <= len(following.text) and len(unit.text) <= 3
    return unit.tail == "・" and is_half and not befalls(unit.text)


def _unit(chunk: Chunk, *, has_argument: bool) -> Unit:
    text = chunk.text
    if text in _ADVERBS and (text.endswith("続き") or not has_argument):
        return Unit(Kind.MODIFIER, text, chunk.stem, [], "", chunk.comma, False, False)
    if chunk.kind in (Kind.VERB, Kind.ADJECTIVE):
        plain = verb_of(Chunk(chunk.kind, chunk.stem)).active
        if chunk.text == "行っ" and has_argument:  # Sudachi guesses 行く
            plain = "行う"
        text = plain.removesuffix("である").removesuffix("する") or plain
        text = (
            PERIOD.sub("", AMOUNT.sub("", text)).removeprefix("比")
            if re.search(r"\d", text)
            else text
        )
    return Unit(
        chunk.kind,
        text,
        chunk.stem,
        chunk.ending,
        chunk.marker,
        chunk.comma,
        chunk.is_predicate,
        chunk.attributive,
        is_scope=chunk.kind is Kind.NOUN and [word.text for word in chunk.ending[-1:]] == ["は"],
        is_topic=chunk.marker == TOPIC and chunk.ending[-1].text != "も",
    )


def _read_cue(unit: Unit, text: str) -> int:
    """Gives the unit the cue that follows it, if any, and returns where that stops."""
    if therefore := AND_THEREFORE.match(text, unit.start):
        unit.kind, unit.cue, unit.marker = Kind.MODIFIER, THEREFORE, ""
        unit.after, unit.is_predicate, unit.attributive = therefore[0], False, False
        return therefore.end()
    stop = unit.stem[-1].stop
    if unit.is_noun and (found := cue_at(text, stop, after_noun=True)):
        if (
            found[0].needs is Needs.BOTH
            and not may_happen(unit.text)
            and text[stop] not in "もな等"
        ):
            return 0
        unit.cue, unit.after = found[0], text[stop : found[1]]
        if unit.cue.points is Points.BACK:  # what follows tells how sure it is
            return found[1]
        unit.is_predicate = unit.attributive = False
        unit.marker = ""
        return found[1]
    for kept, word in enumerate([unit.stem[-1], *unit.ending] if unit.is_predicate else []):
        if found := cue_at(text, word.stop, after_noun=False):
            if unit.text in UNSPOKEN or (unit.is_noun and word.tag is not Tag.AUXILIARY):
                break
            unit.cue, unit.after = found[0], text[word.stop : found[1]]
            unit.ending, unit.attributive = unit.ending[:kept], False
            return found[1]
    return 0


def _read_marker(unit: Unit, text: str) -> int:
    """The long particles of reports, which patterns have no use for."""
    if unit.is_predicate:
        for word in (unit.stem[-1], *unit.ending):
            if word.form in ("連体", "終止") and (match := _JOINS.match(text, word.stop)):
                unit.attributive = False
                unit.marker = BESIDES if match["besides"] else unit.marker
                return match.end()
        return 0
    if unit.is_noun and (forced := _FORCED.match(text, unit.stem[-1].stop)):
        unit.is_predicate = True
        return forced.end()
    for regex, marker in (
        (_AS_FOR, TOPIC),
        (_BOTH, "が"),
        (_IN, "において"),
        (_AND, BESIDES),
        (_CIRCUMSTANCE, "において"),
        (_ABOUT, "における"),
    ):
        if unit.is_noun and (match := regex.match(text, unit.stem[-1].stop)):
            unit.is_scope = match[0].endswith("は")
            unit.marker, unit.is_topic = marker, marker == TOPIC and not match[0].endswith("も")
            return match.end()
    return 0


def _trend(prose: Prose, unit: Unit) -> str:
    stop = prose.stops[unit.stem[-1].stop - 1]
    for aside in prose.asides:
        if stop <= aside.at <= stop + 1 and (match := _TREND.search(aside.text)):
            return UP if "増" in match.groups() else DOWN
    return ""
