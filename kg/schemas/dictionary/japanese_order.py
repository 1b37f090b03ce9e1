"""An English name's pieces in Japanese word order, where what is described comes last."""

from collections.abc import Sequence

from kg.lexicon import usages
from kg.lexicon.words import lists
from kg.schemas.dictionary.translation import Part, Piece, part

# Each follows its object: "price per unit" is 単位 当たり 価格.
POSTPOSITIONS = {
    "of": "", "in": "", "at": "", "on": "", "to": "", "for": "用", "per": "当たり", "by": "別",
    "with": "付き", "without": "なし", "before": "前", "after": "後", "within": "内",
    "during": "中", "since": "以降", "until": "まで", "from": "からの", "via": "経由",
    "over": "超", "under": "未満", "between": "間",
}  # fmt: skip
# A function word where no rule places it. Those that Japanese has no word for are left out.
FUNCTION_WORDS = dict.fromkeys(lists.FUNCTION_WORDS, "") | POSTPOSITIONS | {
    "and": "・", "or": "または", "all": "全", "each": "各", "other": "その他", "this": "当",
    "no": "なし", "not": "非", "non": "非", "from": "元", "to": "先", "in": "入", "out": "出",
    "on": "オン", "off": "オフ", "up": "上", "until": "期限", "over": "超過", "when": "日時",
}  # fmt: skip
AFTER_VERB = {"at": "日時", "on": "日", "by": "者", "to": "先", "from": "元"}  # "created at"
BOUNDS = {"from": "開始", "since": "開始", "to": "終了", "until": "終了", "through": "終了"}
QUESTIONS = {"is": "フラグ", "was": "フラグ", "should": "フラグ", "has": "有無", "can": "可否"}
TIMES = frozenset("date time datetime timestamp day month year period valid effective".split())  # noqa: SIM905
MEASURES = TIMES | {"quantity", "amount", "count", "total", "days", "hours", "units", "price"}
COMMANDS = frozenset("allow show send use enable disable include exclude hide".split())  # noqa: SIM905
PLANS = ("planned", "scheduled", "expected", "actual")
FLAGS = ("flag", "indicator")
DONE = "済"
SETTLED = "*"


def arranged(pieces: Sequence[Piece]) -> list[Part]:
    if len(pieces) > 1 and (asked := QUESTIONS.get(_word(pieces[0]))):
        rest = list(pieces[1:])
        if _word(rest[-1]) in FLAGS:
            return _phrase(rest)
        return [*_phrase(rest), _worded(pieces[0], asked).part]
    return _phrase(list(pieces))


def is_participle(english: str) -> bool:
    """Of a verb whose Japanese is a listed noun, such as 承認."""
    if uses := usages.of_english(english):
        return english.endswith(("ed", "sent", "sold")) and uses[0].synset.endswith("v")
    return english.endswith("ed") and bool(usages.of_relative(english))


def _phrase(pieces: list[Piece]) -> list[Part]:
    if pieces[1:] and (_word(pieces[-1]) in FLAGS or pieces[-1].english.isdigit()):
        return [*_phrase(pieces[:-1]), pieces[-1].part]
    pieces = _with_particles(pieces)
    words = list(map(_word, pieces))
    for at, word in enumerate(words[1:-1], 1):
        if word in POSTPOSITIONS:
            particle = _worded(pieces[at], POSTPOSITIONS[word]).part
            return [*_phrase(pieces[at + 1 :]), particle, *_phrase(pieces[:at])]
    parts = [piece.part for piece in pieces]
    if not words:
        return parts
    is_done = is_participle(words[-1])
    if len(words) > 1:
        if words[0] == "not" and is_done:
            return [_worded(pieces[0], "未").part, *parts[1:]]
        if is_done and words[-2] in MEASURES:  # "date created"
            return [*parts[:-2], parts[-1], parts[-2]]
        if words[2:] and words[0] in PLANS and words[-1] in MEASURES:  # 入荷 予定 数量
            return [*parts[1:-1], parts[0], parts[-1]]
        if words[0] == "no" or (words[0] in COMMANDS and words[-1] not in MEASURES):
            return [*_phrase(pieces[1:]), parts[0]]
    if is_done and not parts[-1].text.endswith(
        ("効", "込", "予定", "削除", DONE)
    ):  # these are states
        parts.append(_worded(pieces[-1], DONE).part)
    return parts


def _with_particles(pieces: list[Piece]) -> list[Piece]:
    """Words such as "by" and "from", where they stand for a noun."""
    pieces, words = list(pieces), ["", *map(_word, pieces), ""]
    for at, (before, word, after) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        is_verb = is_participle(before) or any(
            use.synset.endswith("v") for use in usages.of_english(before)[:1]
        )
        if word in BOUNDS and not after and before in TIMES - {"valid", "effective"}:
            pieces[at - 1 : at + 1] = _worded(pieces[at], BOUNDS[word]), pieces[at - 1]
        elif word in BOUNDS and (after or before) in TIMES and not (is_verb or before == "days"):
            pieces[at] = _worded(pieces[at], BOUNDS[word])
        elif word in AFTER_VERB and before and (is_verb or not after or before == "bill"):
            is_repeated = word in ("at", "on") and after in TIMES  # "created on date"
            pieces[at] = _worded(pieces[at], "" if is_repeated else AFTER_VERB[word])
    return pieces


def _word(piece: Piece) -> str:
    """What the rules see. They pass over the author's or the user's own Japanese."""
    return SETTLED if piece.part.basis in ("own", "given") else piece.english.lower()


def _worded(piece: Piece, text: str) -> Piece:
    """With this Japanese, which no further rule changes."""
    words = tuple(word._replace(english=SETTLED) for word in piece.words)
    return Piece(words, part(text, "grammar", words))
