"""What commented names teach the others about their tokens.

A token is anchored where its word stands in the name's comment. One that is not takes the stretch
between its neighbours' anchors. The wording that most comments give a token then holds elsewhere.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kg.base.names import Name
from kg.lexicon.words.readings import Style
from kg.records import Convention
from kg.schemas.decoding.comments import Mentions
from kg.schemas.decoding.conventions import new_word, noting
from kg.schemas.decoding.decoded import Decoded, Read, Rewording

# A comment opens with a label, and may go on to explain it.
LABEL = re.compile(r"\s*(?:\([^)]*\)\s*)?([^(\[:;,.、。\n]*)")
# A stretch that can be the meaning of one token: a few kanji or kana, or a few English words.
WORDING = re.compile("[一-鿿々ァ-ー]{1,4}[ぁ-ん]?|[ァ-ー]{5,10}|[a-z]{2,}(?: [a-z]{2,}){0,2}")
SURE = 0.9  # from this probability, a word that is spelt out or listed keeps its meaning

Span = tuple[int, int]


class Lesson(NamedTuple):
    wording: str
    english: str  # of a Japanese wording, word for word
    in_english: bool  # of its comment
    is_anchored: bool  # it is the token's own word or its translation, and not just what was left


def taught(decoded: Decoded, names: Sequence[Name], mentions: Mentions) -> Decoded:
    if not mentions.texts:
        return decoded
    read = list(decoded.read())
    shown = list(_shown(decoded, read, mentions))
    votes: dict[tuple[str, bool], Counter[Lesson]] = defaultdict(Counter)
    for _, letters, lesson in dict.fromkeys((names[n].text, t.letters, x) for n, t, x in shown):
        votes[letters, lesson.in_english][lesson] += 1
    anchored = {(t.at, x.in_english): x for _, t, x in shown if x.is_anchored}
    agreed = {key: _agreed(counts) for key, counts in votes.items()}
    wordings = sorted({lesson.wording for counts in votes.values() for lesson in counts})
    rows = dict(zip(wordings, decoded.words.find(wordings).tolist(), strict=True))

    reworded: dict[int, Rewording] = {}
    uses = []
    for name, tokens in zip(names, read, strict=True):
        for token in tokens:
            for in_english in (True, False):
                if token.is_given or (token.letters, in_english) not in agreed:
                    continue
                lesson, count, share = agreed[token.letters, in_english]
                own = anchored.get((token.at, in_english))
                if not own and not _holds(lesson, count, share, token):
                    continue
                lesson = own or lesson
                earlier = reworded.get(token.at)
                if change := _rewording(token, lesson, rows[lesson.wording], share, earlier):
                    reworded[token.at] = change
                if not name.known and lesson.wording != token.letters:
                    uses.append((Convention("taught", token.letters, lesson.wording), name.text))
    return noting(decoded.reworded(reworded), uses)


def _agreed(votes: Counter[Lesson]) -> tuple[Lesson, int, float]:
    """The commonest wording, how many names give it, and their share."""
    counts: Counter[str] = Counter()
    for lesson, count in votes.items():
        counts[lesson.wording] += count
    best = max(votes, key=lambda each: (counts[each.wording], each.is_anchored))
    return best, counts[best.wording], counts[best.wording] / (counts.total() + 0.25)


def _is_sure(token: Read) -> bool:
    is_word = token.row["kind"] in ("word", "function", "name")
    return is_word and token.style <= Style.LISTED and token.probability >= SURE


def _holds(lesson: Lesson, count: int, share: float, token: Read) -> bool:
    if token.row["kind"] in ("number", "prefix") or (len(token.letters) == 1 and count < 2):
        return False
    if lesson.is_anchored or not _is_sure(token):
        return share > 1 / 3
    # What was left over may say more than the name does. It never replaces a plain word.
    if (
        lesson.wording.isascii()
        and token.style == Style.SPELT_OUT
        and token.row["language"] == "en"
    ):
        return False
    is_short_translation = not lesson.in_english and len(lesson.wording) <= 3
    return share > 0.5 and (count > 1 or is_short_translation)


def _rewording(
    token: Read, lesson: Lesson, row: int, share: float, earlier: Rewording | None
) -> Rewording | None:
    """`row` is the wording's in the vocabulary, and `earlier` what an English lesson changed."""
    wording, is_english = lesson.wording, token.row["language"] == "en"
    if wording in (token.row["text"], token.letters):
        return None
    if wording.isascii():
        if lesson.is_anchored and _is_sure(token) and token.style == Style.SPELT_OUT:
            return None  # a plural, or a longer form of the same word
        if not is_english and _is_sure(token):
            return Rewording(token.word, (("english", wording),))
    elif earlier:
        return earlier._replace(changes=(*earlier.changes, ("japanese", wording)))
    elif is_english and (_is_sure(token) or lesson.english == token.row["text"]):
        return Rewording(token.word, (("japanese", wording),))
    return Rewording(row, new_word(wording, lesson.english) if row < 0 else (), share)


def _shown(
    decoded: Decoded, read: Sequence[Sequence[Read]], mentions: Mentions
) -> Iterator[tuple[int, Read, Lesson]]:
    """What each name's own comment says of its tokens."""
    used = np.unique(mentions.word)
    glosses = decoded.words.table["english"].take(used).to_pylist()
    english = dict(zip(used.tolist(), glosses, strict=True))
    order = np.lexsort([decoded.words.prior[mentions.word], mentions.text])
    firsts = np.searchsorted(mentions.text, np.arange(len(mentions.texts) + 1)).tolist()
    found = np.stack([mentions.start, mentions.stop, mentions.word, mentions.is_translated], axis=1)
    for name, said in zip(mentions.name.tolist(), mentions.said.tolist(), strict=True):
        text = mentions.texts[said]
        in_english = max(text, default="") < "぀"
        left, right = LABEL.match(text).span(1)  # type: ignore[union-attr]
        of_word: dict[int, list[Span]] = defaultdict(list)
        meanings: dict[Span, str] = {}
        for start, stop, word, is_translated in found[
            order[firsts[said] : firsts[said + 1]]
        ].tolist():
            if left <= start and stop <= right:
                of_word[word].append((start, stop))
                if not is_translated:
                    meanings[start, stop] = english[word]
        tokens = [each for each in read[name] if each.row["kind"] != "prefix"]
        anchors = _anchors(tokens, text, (left, right), of_word, list(meanings))
        for at, (token, anchor) in enumerate(zip(tokens, anchors, strict=True)):
            if anchor:
                if token.row["kind"] != "number":
                    is_plain = token.row["language"] == "en" or text[slice(*anchor)].isascii()
                    gloss = token.row["text"] if is_plain else _in_english(anchor, meanings)
                    yield name, token, Lesson(text[slice(*anchor)], gloss, in_english, True)
                continue
            before = anchors[at - 1] if at else (left, left)
            after = anchors[at + 1] if at + 1 < len(tokens) else (right, right)
            if before and after:
                gap = before[1], after[0]
                wording = text[slice(*gap)].strip(" -_・の")
                if WORDING.fullmatch(wording) and not any(
                    gap[0] <= a[0] < gap[1] for a in filter(None, anchors)
                ):
                    gloss = wording if wording.isascii() else _in_english(gap, meanings)
                    yield name, token, Lesson(wording, gloss, in_english, False)


def _anchors(
    tokens: Sequence[Read],
    text: str,
    label: Span,
    of_word: dict[int, list[Span]],
    words: list[Span],
) -> list[Span | None]:
    """Where each token stands in the label: as its word, or else as it is written."""
    anchors: list[Span | None] = [None] * len(tokens)

    def longest_free(spans: list[Span], at: int) -> Span | None:
        taken = [span for other, span in enumerate(anchors) if span and other != at]
        free = [(a, b) for a, b in spans if all(b <= c or d <= a for c, d in taken)]
        return min(free, key=lambda span: (span[0] - span[1], span[0]), default=None)

    for at, token in enumerate(tokens):
        spans = of_word.get(token.word)
        if not spans and token.letters in text:
            written = re.compile(f"(?<![a-z]){re.escape(token.letters)}(?![a-z])")
            spans = [match.span() for match in written.finditer(text, *label)]
        anchors[at] = longest_free(spans or [], at)
    # A token may stand for a longer word, as KASHI does for 貸方.
    if all(anchors):
        for at, anchor in enumerate(anchors):
            if anchor and anchor[1] - anchor[0] == 1:
                around = [(a, b) for a, b in words if a <= anchor[0] < b]
                anchors[at] = longest_free(around, at) or anchor
    return anchors


def _in_english(span: Span, meanings: dict[Span, str]) -> str:
    """A stretch of Japanese, by its longest words."""
    (start, stop), parts = span, []
    while start < stop:
        end = next((end for end in range(stop, start, -1) if (start, end) in meanings), start + 1)
        parts.append(meanings.get((start, end), ""))
        start = end
    return " ".join(filter(None, parts))
