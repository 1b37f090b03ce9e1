"""Claims made by the order of two clauses alone: 堤が切れ、町が浸水した."""

import re
from collections.abc import Iterator

from kg.documents.parsing.japanese.causes import syntax
from kg.documents.parsing.japanese.causes.claims import CONTEXT_SCORE, Claim, effect_polarity
from kg.documents.parsing.japanese.causes.events import clause_events
from kg.documents.parsing.japanese.causes.units import Unit
from kg.documents.parsing.japanese.causes.vocabulary import APPEARING, is_harmful
from kg.documents.parsing.japanese.chunks import Kind

_AND_THEN = ("", "て", "で", "まして", "なり", "なって", "れ", "られ")
# Most pairs of clauses only list. The second must be a total that follows the first, or a mishap.
_TOTAL = re.compile("(?:売上高?|利益|収益|販売数?量|受注高)$")
_MISFORTUNE = re.compile(
    "(?:停止|中止|中断|失敗|死亡|死者|被害|損害|損傷|破損|倒壊|崩壊|浸水|焼失|沈没|墜落|停電|故障"
    "|不通|欠航|運休|遅延|不能|困難|混乱|障害|エラー|ダウン|異常終了|事故|火災|できない)$"
)


def claims(units: list[Unit], at: int) -> Iterator[Claim]:
    unit = units[at]
    is_apart = unit.comma or (unit.kind is Kind.ADJECTIVE and unit.tail == "で")
    if unit.is_noun or unit.cue or unit.attributive or not is_apart or unit.tail not in _AND_THEN:
        return
    following = syntax.next_predicate(units, at)
    if following is None or "が" not in syntax.arguments(units, at):
        return
    between = units[at:following]
    if any(each.cue for each in between):
        return
    causes, effects = clause_events(units, at), clause_events(units, following)
    cases = syntax.arguments(units, following)
    totals = [each for each in effects if _TOTAL.search(each.name) and each.change]
    if totals and "が" not in cases:
        causes, effects = [each for each in causes if each.change == totals[0].change], totals
    elif "も" not in cases and not any(each.is_topic for each in between):
        causes = [each for each in causes if each.happens]
        appears = units[following].text in APPEARING
        effects = [
            each
            for each in effects
            if not each.change
            and (_MISFORTUNE.search(each.name) or (appears and is_harmful(each.name)))
        ]
    else:
        return
    yield Claim(causes, effects, effect_polarity(units[following]), CONTEXT_SCORE)
