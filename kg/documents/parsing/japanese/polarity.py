"""What follows a predicate, and whether it asserts, hedges or denies."""

import re

from kg.documents.parsing.analysis import ASSERTED, DENIED, HEDGED
from kg.documents.parsing.japanese.words import Tag, Word

_MODAL_NOUN = (
    "こと|事|もの|の|可能性|おそれ|恐れ|虞|危険性?|リスク|場合|傾向|(?:科学的な?|明確な|確かな)?"
    "(?:証拠|根拠)|報告|わけ|訳|疑い|説|はず|例|ケース|効果|作用|働き|事実|必要|データ"
)
_KNOWING = (
    "考え|思[わえ]|知られ|[分わ]か[っらりる]|判明|報告|示[さしす唆]|指摘|確認|明らか|認め|否定|疑[わい]"
    "|懸念|期待|証明|推[測定察]|[見み]られ|[言い][わえ]|され|判断|診断|信じ|予想|主張"
)
# The words that only qualify the predicate before them: 〜ことがある, 〜と考えられる.
MODAL = re.compile(
    f"(?:という|との|といった)?(?:{_MODAL_NOUN})(?:[がはもをと]|で[はも]?|に(?=な))、?"
    "(?:まだ|全く|まったく|ほとんど|決して|広く|よく|十分に?|強く|極めて|非常に|今のところ)?"
    f"(?:あ[るりっ]|な[いくかしるりっら]|無[いくか]|でき|出来|多[いくか]|高[いくか]|低[いく]|少な|乏し"
    f"|得られ|見つか|持[つちっ]|{_KNOWING})"
    f"|と[はも]?、?(?:{_KNOWING}|限ら)|かも(?:しれ|知れ)|に(?:違い|ちがい|すぎ|過ぎ)な|ように(?:な|見え)"
    "|かどうか|か否か|(?:もの|こと)(?=だ|です|。|$)"
)
_FALSE_NEGATION = re.compile(
    "かも(?:しれ|知れ)(?:な|ません|ず)|かね(?:な|ません|ず)|(?:だけ|ばかり)で(?:は)?な|のみならず"
    "|に(?:違い|ちがい|すぎ|過ぎ)(?:な|ません|ず)|少なくな|ではない(?:だろう)?か"
)
_OBLIGATION = re.compile("なければ|なくては|ねば|ざるを")
_HEDGE = re.compile(
    "可能性|おそれ|恐れ|虞|危険|リスク|かも|かね|考え|思[わえ]|疑|示唆|懸念|期待|推[測定察]|予想|説|主張"
    "|[見み]られ|[言い]われ|とも?され|だろう|でしょう|であろう|らし[いく]|よう[だで]|そう[だで]|ないか|うと[すし]"
    "|[う得]る|得[たま]|(?:こと|場合|例|ケース)[がも]あ|れば|[えけげせてべめ]ば|たら|なら(?![なず])"
)
_DENIAL = re.compile(
    "否定|(?:可能性|証拠|根拠|こと)[はがも].{0,4}(?:低|乏し)|にく[いくか]|難[いく]"
)
_EMBEDDED_QUESTION = re.compile(
    "かどうか|か否か|(?<!ない)(?<!だろう)(?<![のしほ])か[はをがに、]|のか"
)
_QUESTION = re.compile(r"(?:\?|(?<![ほ静確らや僅ずか])か|かな|かしら)[\s。.!?]*$")


def is_question(text: str) -> bool:
    return _QUESTION.search(text) is not None


def polarity(ending: list[Word]) -> str | None:
    """None where the clause is only asked about."""
    text = "".join(word.text for word in ending)
    if _EMBEDDED_QUESTION.search(text):
        return None
    if _OBLIGATION.search(text):
        return HEDGED
    negations = sum(map(is_negation, ending)) + len(_DENIAL.findall(text))
    negations -= len(_FALSE_NEGATION.findall(text))
    if negations > 0:
        return DENIED if negations % 2 else HEDGED
    return HEDGED if _HEDGE.search(text) else ASSERTED


def weaker(one: str, other: str) -> str:
    return max(one, other, key=(ASSERTED, HEDGED, DENIED).index)


def is_negation(word: Word) -> bool:
    return word.lemma in ("無い", "無し") or (
        word.tag is Tag.AUXILIARY and word.lemma in ("ない", "ず", "まい")
    )
