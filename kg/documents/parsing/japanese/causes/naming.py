"""The words of an event's name: no dates, no amounts, and enough to tell what it is."""

import re
from typing import NamedTuple

from kg.documents.parsing.japanese import nouns
from kg.documents.parsing.japanese.causes import vocabulary as words
from kg.documents.parsing.japanese.causes.units import Unit
from kg.documents.parsing.japanese.chunks import Kind
from kg.documents.parsing.japanese.particles import SUCH_AS
from kg.documents.parsing.japanese.patterns import A_ROW
from kg.documents.parsing.japanese.words import Tag

# A noun this short, such as 価格 or 生産量, takes the noun before it into its name.
SHORT = 3
_CHANGE_NOUNS = "|".join(word for word in words.CHANGES if not word.endswith(("い", "る", "す")))
_ENDS_IN_CHANGE = re.compile(f"(.*?)(?:反動|大幅|自然)?({_CHANGE_NOUNS}|予防|防止)")
_ENDS_EMPTY = re.compile(
    "(.{2,}?)(?:傾向|基調|局面|効果|影響|要因|発生|発症|出現|計上|進行|全体|全般|以外|自体|等|感"
    "|(?<=[増減加少])[分幅額])"
)
_HIRAGANA = re.compile("[ぁ-ん]")
_LETTER = re.compile(r"[^\W\d]")
_OWNING = ("の", "への", "からの", "に対する", SUCH_AS)


class Compound(NamedTuple):
    thing: str
    change: str  # the word, such as 減少


def split(unit: Unit) -> Compound:
    """売上減少傾向 is 売上 and 減少."""
    text = without_bystanders(unit.text)
    while (shorter := _ENDS_EMPTY.fullmatch(text)) and not text.endswith(("不透明感", "警戒感")):
        text = shorter[1]
    match = _ENDS_IN_CHANGE.fullmatch(text)
    if match is None or text in words.BLAMING or _is_one_word(unit, match[1], match[2]):
        return Compound(text, "")
    return Compound(without_bystanders(match[1]), match[2])


def _is_one_word(unit: Unit, thing: str, change: str) -> bool:
    """加減 and バックアップ hold no change, though 需要増 and コストアップ do."""
    if change == "アップ":
        return thing not in ("", "コスト") and unit.stem[-1].text != change
    return len(thing) == len(change) == 1


def without_bystanders(text: str) -> str:
    text = words.AMOUNT.sub("", re.sub(r"^[末期]?比(?=\d|$)", "", text))
    rest = words.PERIOD.sub("", text)
    if len(rest) != 1 or rest in words.CHANGES:
        text = rest
    text = text.removesuffix("面") if text[:-1] in words.TOTALS else text
    text = re.sub("^(?:これら|当社|当行|弊社|同社|各種|主力|実務上)(?=..)", "", text)
    return "" if words.OURS.fullmatch(text) or not _LETTER.search(text) else text


def with_owner(units: list[Unit], head: int, name: str) -> tuple[int, str]:
    """The first unit of the name, and the name: 原料の価格."""
    at = head
    while len(_HIRAGANA.sub("", name)) <= SHORT and at > 0:
        at -= 1
        owner = units[at]
        if owner.kind is Kind.ADJECTIVE and owner.attributive and not owner.cue:
            continue
        if not owner.is_noun or owner.cue or owner.marker not in _OWNING:
            break
        text, last = without_bystanders(owner.text), owner.stem[-1]
        if (
            not text
            or text in nouns.FORMAL | words.EMPTY
            or (last.is_adverbial and text[0] != "長")
        ):
            break
        if owner.stem[0].tag in (Tag.PRONOUN, Tag.NUMBER):
            break
        is_total = name.endswith(("売上", "売上高", "利益", "損失"))
        if words.BODY.search(text) and is_total or text in words.DEGREES:
            break
        name, head = text if text.endswith(name) else f"{text}の{name}", at
    return head, name


def as_noun(predicate: Unit) -> str:
    """停止 for 停止する and 遅れ for 遅れる. Nothing for most native verbs."""
    if len(predicate.stem) > 1 or predicate.stem[0].tag not in (Tag.VERB, Tag.ADJECTIVE):
        return predicate.text
    stem = predicate.text.removesuffix("る")
    return stem if words.MISHAP.fullmatch(stem) else ""


def plain_form(predicate: Unit, *, negated: bool) -> str:
    """壊れる for 壊れました, and 届かない for 届きませんでした."""
    last = predicate.stem[-1]
    front = "".join(word.text for word in predicate.stem[:-1])
    form = front + (last.base or last.text)
    for word in predicate.ending[:2]:
        if word.lemma in ("れる", "られる", "せる", "させる", "易い", "難い"):
            form = front + last.text + word.base
    if not negated:
        return form
    if form.endswith("い"):
        return form[:-1] + "くない"
    if predicate.kind is not Kind.VERB:
        return f"{form}でない"
    if form.endswith(("する", "ある")):
        return form[:-2] + ("しない" if form.endswith("する") else "ない")
    is_godan = last.pos[4].startswith("五段") and form == front + last.base
    return form[:-1] + (A_ROW.get(form[-1], "") if is_godan else "") + "ない"
