"""The words that follow a cause, where each points, and what it needs to be believed."""

import re
from enum import Enum, auto
from typing import NamedTuple


class Points(Enum):
    CLAUSE = auto()  # 円高により利益が減った
    NOUN = auto()  # 円高による利益の減少
    BACK = auto()  # 利益の減少は円高によるものだ


class Needs(Enum):
    """Most cues have other uses, such as a means or a place. Which side must simply happen?"""

    NOTHING = auto()
    EITHER = auto()
    CAUSE = auto()
    EFFECT = auto()
    BOTH = auto()


class Cue(NamedTuple):
    words: str  # a regular expression
    points: Points
    needs: Needs
    is_condition: bool = False


def _cues(points: Points, needs: Needs, *words: str) -> tuple[Cue, ...]:
    return tuple(Cue(each, points, needs) for each in words)


_GOES_ON = "(?=、|[^ぁ-ん])"  # the next thing is a comma or a new word
_IT_IS = "(?=で[あすしはも]|だ|と(?:[考思さみ見推]|[言い][わえ])|かも|。|$)"
_FACTOR = (
    "(?:主な|大きな|直接の)?(?:主?[原要]因|一因|主因|引き金|きっかけ|契機|理由|追い風|逆風|重荷"
    "|(?:牽|けん)引役|(?:プラス|マイナス)(?:材料|要因))"
)
_HOW = "(?:業績に|収益に|売上に)?(?:大きく|強く|[㐀-鿿]{2}的?に)?"
_TELLS = "(?:寄与|貢献|奏功|奏効|影響|(?:牽|けん)引|作用|災い|幸い|功を奏|下支え)"

# The first to match wins.
AFTER_NOUN = (
    *_cues(
        Points.BACK,
        Needs.NOTHING,
        f"による(?:もの|ところ)?{_IT_IS}|によります(?!と)",
        "に起因(?=する。|してい|します)",
        f"が{_FACTOR}{_IT_IS}(?!では?[^あすしな])",
        f"を{_FACTOR}と(?:する|して)(?=。|$|い|お)",
        f"の(?:ため|せい){_IT_IS}",
    ),
    *_cues(
        Points.NOUN,
        Needs.NOTHING,
        "に起因(?:する|した)",
        f"を(?:背景|{_FACTOR})と(?:する|した)",
        f"が{_FACTOR}の(?!一|ひと|1)",
    ),
    *_cues(
        Points.NOUN,
        Needs.EFFECT,
        "による(?!と)",
        "に(?:伴|ともな)(?:う|った)",
        "を受けた(?![たこもの])|を受けての",
    ),
    *_cues(
        Points.CLAUSE,
        Needs.NOTHING,
        f"[がも]{_FACTOR}(?:で|[とに]な(?:り|って))(?![いおまう得])",
        f"を(?:背景|{_FACTOR})(?:として|に(?![しす]))",
        f"に起因して?{_GOES_ON}",
        "(?<=影響|効果|寄与)(?:[がも](?:大き|強)く(?=、)|を受けるなど)",
        "のせいで|のお(?:かげ|陰)で",
        "の影響(?:で(?![あすし])|により|によって)",
        f"[がも]{_HOW}{_TELLS}して?{_GOES_ON}",
        f"[がも]{_HOW}響(?:き|いて)(?![まいお])",
    ),
    *_cues(
        Points.CLAUSE,
        Needs.EFFECT,
        f"に(?:支えら|押さ|あおら|煽ら|(?:牽引|けん引|後押し|下支え)さ)れて?{_GOES_ON}",
        "[がもと](?:相|あい)[ま俟]って",
        "の結果(?:として)?(?=、)",
    ),
    *_cues(
        Points.CLAUSE,
        Needs.EITHER,
        "に[よ因](?:り(?!ま)|りまして|って(?![はも]))",
        "に(?:伴|ともな)(?:い|って)(?![まい])",
    ),
    *_cues(
        Points.CLAUSE,
        Needs.CAUSE,
        f"(?<![被損]害|[衝打攻]撃)を{_HOW}受け(?:て|まして)?{_GOES_ON}",
        "のために?(?![のには])",
    ),
    *_cues(
        Points.CLAUSE,
        Needs.BOTH,
        f"(?:も|(?<=影響|効果|要因)が)あ(?:り|って){_GOES_ON}",
        f"[もが](?:重な|加わ)(?:り|って){_GOES_ON}",
        "から(?![のはもで])",
        "で(?![ぁ-ん]|推移)",
        "につれて?",
    ),
)
_CONDITIONS = (
    "(?<!た)(?<!んだ)と(?=、|[^ぁ-ん言思考共同比見])",
    "ば(?![なよ良い])",
    "ほど(?![のでだ])",
    "に(?:つれ|したがっ|従っ|従い)て?",
)
AFTER_PREDICATE = (
    *_cues(Points.BACK, Needs.NOTHING, f"(?:ため|為|から|せい){_IT_IS}"),
    *_cues(
        Points.CLAUSE,
        Needs.NOTHING,
        "(?:ため|為)[にか]?(?![のにはも替])",
        "ので(?![あはすしも])",
        "(?<![てで])から(?=、)|からと[い言]って",
        "せいで|お(?:かげ|陰)で|がゆえに",
    ),
    *_cues(
        Points.CLAUSE,
        Needs.EITHER,
        f"結果(?:として)?{_GOES_ON}",
        "(?:こと|効果)(?:など|等)?[もが]あ(?:り|って)(?=、)",
    ),
    *(Cue(words, Points.CLAUSE, Needs.EFFECT, is_condition=True) for words in _CONDITIONS),
)
# These stand for the cause as well: it is whatever was said before.
AND_THEREFORE = re.compile(
    "(?:[こそ]の|[こそ]れらの|以上の)"
    "(?:結果(?:として)?(?![はをがのにか])|(?:ため|為)(?![にのだで替])|せいで)"
    "|(?<!に)(?:したがって|従って)|(?:それ)?ゆえに?|だから|なので|結果として|結果的に"
)


def _any_of(cues: tuple[Cue, ...]) -> re.Pattern[str]:
    return re.compile("(?:など|等)?(?:" + "|".join(f"({cue.words})" for cue in cues) + ")")


_NOUN_CUES, _PREDICATE_CUES = _any_of(AFTER_NOUN), _any_of(AFTER_PREDICATE)


def cue_at(text: str, at: int, *, after_noun: bool) -> tuple[Cue, int] | None:
    """The first cue of the table that starts here, and where it stops."""
    cues, regex = (AFTER_NOUN, _NOUN_CUES) if after_noun else (AFTER_PREDICATE, _PREDICATE_CUES)
    match = regex.match(text, at)
    return (cues[match.lastindex - 1], match.end()) if match and match.lastindex else None
