"""From lines to paragraphs, and from paragraphs to sentences, in English and Japanese."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kg.loaders.files import COLOUR_CODE
from kg.loaders.frequencies import read_frequencies
from kg.loaders.superscripts import without_citations

MAX_SENTENCE_LENGTH = 1000
# In columns. Lines that are all shorter are a list or a table, not wrapped prose.
MIN_WRAP_WIDTH = 28

JAPANESE = "、-ヿ㐀-鿿豈-﫿！-ﾟ"
BULLETS = "•◦▪‣⁃\uf0a7\uf0b7"  # the last two are Word's, from symbol fonts
INVISIBLE = re.compile(
    f"{COLOUR_CODE}|"
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
# Ligatures, the radicals that Japanese PDFs give for kanji of the same shape, and vertical forms.
GLYPHS = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5\ufe10-\ufe19\ufe30-\ufe48]")
JAPANESE_CHARACTER = re.compile(f"[{JAPANESE}]")
LETTER = re.compile(r"[^\W\d_]")

ENDED = re.compile(r"""[.!?。．！？][)\]"'”’」』）]*(?:\[\d+\])*$""")
ITEM = re.compile(
    rf"[{BULLETS}・●○■□◆]|[-*–] |\(?\d{{1,2}}[.)] |（?\d{{1,2}}(?:）|．(?!\d))"
    "|[一二三四五六七八九十]+ "
)
UNFINISHED = re.compile(
    r"(?:[,、，]|\b(?:an?|the|of|in|on|to|by|for|from|with|and|or|as|that|is|are|was|were"
    r"|causes?|[DM]rs?\.|e\.g\.|i\.e\.)|[をがにはの])$"
)
LOWER_CASE_WORD = re.compile(r"\(?[a-z]+\b")
HIRAGANA = re.compile("[ぁ-ん、。，．]")
BROKEN_WORD = re.compile(r"[^\W\d_]+(?=[-‐]$)")

LIST_OPENING = re.compile(r"(?:^|(?<=[:.?] ))[-*] (?!\d+\b(?! [a-z]))")
DASH = re.compile(r"(?<!\S)(?:(?<!\d )[-*]|[-*](?! \d))(?!\S)")
BULLET = re.compile(f"[{BULLETS}]")
MARKER = re.compile(r"(?:[・●○■□◆ ]|[-*–] )*")
CLOSERS = re.compile(r"""(?:(?<! )(?:[)\]”’」』）]|\[\d+\]))* ?""")
# sentencex takes these letters for initials, and misses the end of a sentence in brackets.
MISSED_END = re.compile(
    r"\b(?i:vitamins?|hepatitis|type|group|factor|class|stage|phase|protein|troponin|influenza"
    r"|degrees) [A-Z]\. (?=[A-Z][a-z])|(?<=[a-z]{4})[.?!]\) (?=[A-Z][a-z])"
)
# Where sentencex ends a sentence that goes on: ３．５, Ｅ．ｃｏｌｉ, 「痛い。」と言った, 5 mg./kg.
GOES_ON = re.compile(
    r"(?<=\d．)\d|(?<=[A-Za-zＡ-Ｚａ-ｚ]．) ?[a-zａ-ｚ]|"
    r"(?<=[」』）)])[とっをがはのにでや]|(?<=[！？!?])[とっを]"
    rf"|(?<=[{JAPANESE}][A-Z]\. )[a-z]"
    rf"""|(?<=[^{JAPANESE}]\.)[^A-Z("“]|(?<=[A-ZＡ-Ｚ][.．])[A-ZＡ-Ｚ][.．]|[,;、，]"""
)
# What a sentence goes on after, if a word in lower case follows: Staph. aureus, al. [2011] showed.
SHORTENED = re.compile(
    r"(?:\b(?:[A-Z][a-z]{1,6}|s?spp?|subsp|var|approx|incl|excl|esp|resp|avg|m(?:ax|in)|temp)\."
    r"|\. [(\[]\w+[)\]]) $"
)
BEFORE_NUMBER = re.compile(r"(?i)\b(?:vols?|eqs?|refs?|sec|ch|art|tab|approx|ca|max|min)\. $")
# sentencex ends no sentence between two quotation marks or brackets, be they a pair or not.
QUOTATION_OR_STRAY = re.compile(
    r"""(?<!\w)(?:"(?=\S)[^"]*(?<=\S)"|'(?=\w)(?:[^']|\b'\b)*+(?<=[.,!?])')(?!\w)"""
    r"""|(?P<stray>"|‘(?=\d)|(?<!\w)'|'(?!\w)|[(（](?!(?:[^()（）]|[(（][^()（）]*+[)）])*+[)）]))"""
)
AFTER_JAPANESE_STOP = re.compile(r"(?<=[。！？])[\da-z]")  # before these, too, it ends none
LAST_PAUSE = re.compile(r".*(?:[,;:.!?)] |[、，；：。．！？）])")


# kramdown's and Pandoc's attributes, as in **term**{: .no-emphasis} or ## Heading {#id}.
ATTRIBUTES = re.compile(
    r"""\{:\s*(?=[#.]|[\w-]+=)(?:"[^"\n]*"|[^{}"\n])*\}|(?<![${`])\{[#.][A-Za-z][^{}\n]*\}"""
)

# What a sentence opens, unless it goes on from the one before: one of these, or a heading h1 to h6.
PARAGRAPH_START, ITEM_START = "paragraph", "item"


class Paragraph(NamedTuple):
    text: str  # cleaned
    pages: Sequence[tuple[int, int]] = ()  # where in the text each page begins, and its number
    opens: str = PARAGRAPH_START


class Content(NamedTuple):
    title: str
    paragraphs: list[Paragraph]
    textless_pages: Sequence[int] = ()


def clean(text: str) -> str:
    """The text on one line, with single spaces and no invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = GLYPHS.sub(lambda glyph: unicodedata.normalize("NFKC", glyph[0]), text)
        text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    return " ".join(text.split())


def join_lines(
    lines: Sequence[str], pages: Sequence[int] = (), filled: Container[int] = ()
) -> Iterator[Paragraph]:
    """The paragraphs of lines that may be hard-wrapped, without citation marks.

    A PDF also tells the page of each line, and which lines are `filled` to the margin.
    """
    lines = [clean(without_citations(re.sub("\xad\\s*$", "-", line))) for line in lines]
    pieces: list[str] = []
    starts: list[tuple[int, int]] = []
    length = 0
    for at, (line, wraps) in enumerate(zip(lines, _wraps(lines, filled), strict=True)):
        if pages and (not starts or starts[-1][1] != pages[at]):
            starts.append((length, pages[at]))
        pieces.append(_before(line, lines[at + 1]) if wraps else line)
        length += len(pieces[-1])
        if not wraps:
            if length:
                yield Paragraph("".join(pieces), starts)
            pieces, starts, length = [], [], 0


def opening(paragraphs: Iterable[Paragraph], opens: str) -> list[Paragraph]:
    """The lines of one block. Only the first opens a heading or an item."""
    rest = PARAGRAPH_START if opens == PARAGRAPH_START else ""
    return [each._replace(opens=rest if at else opens) for at, each in enumerate(paragraphs)]


def _wraps(lines: Sequence[str], filled: Container[int]) -> list[bool]:
    """Whether each line goes on in the next."""
    widths = [len(line) + len(JAPANESE_CHARACTER.findall(line)) for line in lines]
    sure = [False] * len(lines)
    full = [False] * len(lines)
    ended = [bool(ENDED.search(line[-20:])) for line in lines]
    ends_below = False
    for at in reversed(range(len(lines) - 1)):
        line, following = lines[at], lines[at + 1]
        if not line or not following or ITEM.match(following) or not LETTER.search(line):
            ends_below = False
            continue
        ends_below = ends_below or ended[at + 1] or ". " in following or "。" in following
        margin = max(widths[max(0, at - 2) : at + 3])
        japanese = JAPANESE_CHARACTER.match(following)
        next_word = 2 if japanese else len(following.partition(" ")[0]) + 1
        # Letters differ in width, so a full line may hold fewer of them than its neighbours.
        full[at] = ends_below and margin >= MIN_WRAP_WIDTH and widths[at] + next_word > 0.8 * margin
        sure[at] = bool(
            UNFINISHED.search(line[-10:])
            or (at in filled and not ended[at])
            or (line[-1] in "-‐" and line[-2:-1].isalnum())
            or (
                LOWER_CASE_WORD.match(following)
                and (full[at] if ended[at] else ends_below or widths[at] > 2 * MIN_WRAP_WIDTH)
            )
            or (full[at] and not ended[at] and (HIRAGANA.match(following) or "。" in line))
        )
    # One full line before a capital may be a long heading. Among wrapped lines it is not.
    wrapped = [
        full[at] and not ended[at] and (sure[at] or _is_wrapped_japanese(lines, widths, at))
        for at in range(len(lines))
    ]
    return [
        sure[at] or (full[at] and any(wrapped[max(0, at - 10) : at + 10]))
        for at in range(len(lines))
    ]


def _is_wrapped_japanese(lines: Sequence[str], widths: Sequence[int], at: int) -> bool:
    """Japanese wraps anywhere, so its signs are stops within lines, or lines of one width."""
    if not JAPANESE_CHARACTER.search(lines[at]):
        return False
    if widths[at] > widths[at + 1] and "。" in lines[at + 1][:-1]:
        return True
    return "、" in lines[at] or "，" in lines[at] or abs(widths[at] - widths[at + 1]) <= 1


def _before(line: str, following: str) -> str:
    """A wrapped line as it reads with the following one right after it."""
    if JAPANESE_CHARACTER.match(line[-1]) or JAPANESE_CHARACTER.match(following):
        return line
    if line[-1] not in "-‐" or line[-2:-1] == " " or following.startswith(("and ", "or ")):
        return line + " "
    head, tail = BROKEN_WORD.search(line[-40:]), re.match("[a-z]+", following)
    return line[:-1] if head and tail and _is_one_word(head[0], tail[0]) else line


def _is_one_word(head: str, tail: str) -> bool:
    """True of hyper-tension, but not of disease-causing, whose hyphen is the author's."""
    shares = read_frequencies("en")
    if (head + tail).casefold() in shares:
        return True
    are_common = all(shares.get(part.casefold(), 0) >= 1e-6 for part in (head, tail))
    return not are_common and not head.isupper()


def split_sentences(paragraph: str) -> Iterator[str]:
    """The sentences of a cleaned paragraph, each a part of it as it stands."""
    for item in _items(paragraph):
        for start, stop in pairwise([0, *_boundaries(item), len(item)]):
            sentence = item[start:stop]
            # Two dashes are an aside; more are a list whose line breaks were lost.
            parts = DASH.split(sentence) if " - " in sentence else []
            for part in parts if len(parts) > 3 else [sentence]:
                for piece in _shorten(MARKER.sub("", part, count=1).rstrip()):
                    if LETTER.search(piece):
                        yield piece


def _items(paragraph: str) -> Iterator[str]:
    """The parts of a paragraph that may hold a list, as in "Signs: - fever - cough"."""
    for part in BULLET.split(paragraph):
        if ("- " in part or "* " in part) and (opening := LIST_OPENING.search(part)):
            yield part[: opening.start()]
            yield from DASH.split(part[opening.end() :])
        else:
            yield part


def _boundaries(text: str) -> list[int]:
    import sentencex  # type: ignore[import-untyped]

    found = {match.end() for match in MISSED_END.finditer(text)}
    stop = 0
    has_japanese_stops = "。" in text
    # The English rules know Japanese stops too, and Japanese prose quotes English abbreviations.
    masked = AFTER_JAPANESE_STOP.sub("A", QUOTATION_OR_STRAY.sub(_mask_stray, text))
    for segment in sentencex.segment("en", masked)[:-1]:
        stop = masked.find(segment, stop) + len(segment)
        closers = CLOSERS.match(text, stop)
        boundary = closers.end() if closers else stop
        in_name = has_japanese_stops and text[boundary - 1] == "."
        if not in_name and not _goes_on(text, boundary):
            found.add(boundary)
    return sorted(found)


def _mask_stray(match: re.Match[str]) -> str:
    """A mark that opens something reads as a capital letter, and one that closes as a space."""
    if not match["stray"]:
        return match[0]
    before = match.string[max(match.start() - 2, 0) : match.start()].rstrip("'")
    return "A" if match[0] in "(（" or not before[-1:].strip() else " "


def _goes_on(text: str, at: int) -> bool:
    before = text[max(at - 12, 0) : at]
    return bool(
        GOES_ON.match(text, at)
        or (LOWER_CASE_WORD.match(text, at) and SHORTENED.search(before))
        or (text[at : at + 1].isdigit() and BEFORE_NUMBER.search(before))
    )


def _shorten(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > MAX_SENTENCE_LENGTH:
        window = sentence[start : start + MAX_SENTENCE_LENGTH]
        pause = LAST_PAUSE.match(window)
        length = pause.end() if pause else window.rfind(" ") + 1 or len(window)
        yield window[:length].strip()
        start += length
    yield sentence[start:].lstrip()
