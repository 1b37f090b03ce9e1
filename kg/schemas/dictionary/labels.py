"""What a comment calls its column: "Unit price (USD)" names it, and "must be positive" does not."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from kg.base.names import fold, split
from kg.lexicon.words import vocabulary

MOST_WORDS, MOST_LETTERS = 7, 30  # of a label in English, and of one in Japanese
JAPANESE = re.compile("[ぁ-ヿ一-鿿ｦ-ﾟ]")

_PLAIN_PUNCTUATION = str.maketrans("（）［］：；，＝　", "()[]:;,= ")
# Where a list of codes, an aside or a second sentence begins.
_CODE = r"""['"]?\w{1,2}['"]?\s*[:=]|\d+\s*[-.]\s*\D"""
_END = re.compile(rf"[(\[{{【:;,。、※\n\t|]|\s+(?:{_CODE})|\.(?:\s|$)|\s[-–—]+\s")
_OPENS_WITH_CODES = re.compile(
    r"""['"]?(?:\d+|[a-z]|true|false|null)['"]?\s*[:=：]|\S+?[:=]\s*\d"""
)
_QUALIFIER = re.compile(r"\([^\d:=,、()]{1,8}\)")  # 金額(税込)
_ARTICLE = re.compile("^(?:the|an?) ", re.IGNORECASE)
# "This column holds the …": what follows is the subject, but not a name.
_VERB = re.compile(
    r"^(?:(?:this|these|it) (?:(?:field|column|table)s? )?)?"
    r"(?:(?:hold|contain|provide|describe|define|represent|show|give|denote)s?|specif(?:y|ies)"
    r"|(?:is|are|stores?|lists?|records?)(?= (?:the|an?|all) )) ",
    re.IGNORECASE,
)
# The noun phrase of a sentence ends before one of these.
_CLAUSE = re.compile(
    r" (?:that|which|who|whose|when|where|whether|if|as|is|are|was|were|has|have|must|should|can"
    r"|may|will|used|associated|indicating|representing|such|e\.g|i\.e)\b",
    re.IGNORECASE,
)
_PREPOSITION = re.compile(r" (?:for|in|on|at|by|from|to|with|within|during) ", re.IGNORECASE)
# Remarks on how a column is stored, filled or used.
_REMARK = re.compile(
    r"^(?:in|if|when|whether|for|from|to|as|by|see|set|use|used|only|always|never|one of|same"
    r"|is|are|was|has|must|should|can|may|will|do|not|no longer|this|it|kept|added|indicates"
    r"|due to|because|since|although|unless|please|there|we"
    r"|identifies|references|refers|links?|e\.g|eg|i\.e|note)\b(?!$)"
    r"|\b(?:null|nullable|todo|fixme|deprecated|obsolete|unused|fk|pk|yyyy\w*|auto.?increment\w*"
    r"|(?:primary|foreign) key|defaults? (?:to|is|\d+))\b"
    r"|^(?:optional|required|mandatory|reserved|legacy|unique|indexed|note|unique identifier)$"
    r"|^\w+(?: or |/)\w+$|[=<>{}]|://"
    r"|^(?:未使用|使用しない|必須|任意|廃止|廃止予定|不要|予約済み?|単位|例|注|注意|自動採番|主キー|外部キー)$"
    r"|^税[込抜]み?$"
)
_HOLDS = re.compile("を(?:格納|保持|保存|設定|管理|登録|入力|記録|表|示).*")
_SENTENCE = re.compile("[^ぁ-ん][はがを]|(?:[るすたくう]|ない|こと|のみ|ください|場合|参照)$")


class Label(NamedTuple):
    language: str  # english or japanese
    text: str
    is_whole: bool  # else it is only the subject of a longer explanation


def of_comments(comments: Collection[str]) -> dict[str, list[Label]]:
    """At most one in each language. A comment in any other language has none."""
    found = {comment: list(_labels(comment)) for comment in comments}
    english = {x.text for each in found.values() for x in each if x.language == "english"}
    foreign = _foreign(english)
    return {
        comment: [label for label in each if label.text not in foreign]
        for comment, each in found.items()
    }


def _labels(comment: str) -> Iterator[Label]:
    halves = comment.split(" / ")
    if len(halves) != 2 or sum(bool(JAPANESE.search(half)) for half in halves) != 1:
        halves = [comment]
    for half in halves:
        text = half[:300].strip().translate(_PLAIN_PUNCTUATION)
        if _OPENS_WITH_CODES.match(fold(text)):
            continue
        opening = _END.split(text, maxsplit=1)[0].strip()
        if JAPANESE.search(opening):
            label = _in_japanese(opening, text[len(opening) :].strip())
        else:
            label = _in_english(opening)
        if label and not _REMARK.search(fold(label.text)):
            yield label


def _in_japanese(opening: str, rest: str) -> Label | None:
    first, *others = opening.split()
    text = opening if len(opening) <= 12 or not JAPANESE.search(first) else first
    text = _HOLDS.sub("", text)
    is_japanese = "?" not in text.encode("cp932", "replace").decode("cp932")  # and not Chinese
    if not text or len(text) > MOST_LETTERS or _SENTENCE.search(text) or not is_japanese:
        return None
    if not others and _QUALIFIER.fullmatch(rest):
        text += rest
    return Label("japanese", text, True)


def _in_english(opening: str) -> Label | None:
    subject = _ARTICLE.sub("", _VERB.sub("", opening))
    if _REMARK.search(fold(subject)):
        return None
    text = _CLAUSE.split(subject, maxsplit=1)[0]
    if len(text.split()) > MOST_WORDS:
        text = _PREPOSITION.split(text, maxsplit=1)[0]
    words = text.split()
    if not 0 < len(words) <= MOST_WORDS or "_" in text or not re.search("[A-Za-z]{2}", text):
        return None
    if len(words) == 1 and text != subject:  # "the time that the parcel left" is more than "time"
        return None
    shouts = text.isupper() and len(words) > 1
    words = [word.lower() if shouts or word.istitle() else word for word in words]
    return Label("english", " ".join(words), text == _ARTICLE.sub("", opening))


def _foreign(texts: Collection[str]) -> set[str]:
    """Those in which most words are no English ones. Acronyms do not count."""
    words = {
        text: [t.word for t in split(text) if text[t.start : t.stop].islower()] for text in texts
    }
    asked = sorted({word for each in words.values() for word in each})
    if not asked:
        return set()
    rows = vocabulary.general().find(asked)
    unknown = {word for word, row in zip(asked, rows, strict=True) if row < 0}
    return {text for text, each in words.items() if 2 * sum(w in unknown for w in each) > len(each)}
