"""Raised text: a citation mark is left out, and an exponent, a charge or an isotope stays."""

import re

# Readers put these noncharacters around the text that their format raises.
RAISE, LOWER = "\ufdd0", "\ufdd1"
PLAIN, SMALL = "0123456789-+()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺⁽⁾"
TO_PLAIN = str.maketrans(SMALL + "˒", PLAIN + ",", RAISE + LOWER)
TO_SMALL = str.maketrans(PLAIN + "−–", SMALL + "⁻⁻")

RAISED = re.compile(
    f"(?:{RAISE}[^{RAISE}{LOWER}]*{LOWER}(?:[,–-]? ?(?={RAISE}))?)+|[{SMALL}]+(?:[,˒–-][{SMALL}]+)*"
)
MARK = re.compile(
    r"\[.*\]|(?:[(（]?(?:[注※*]?\d+|[a-z]\b|[ivx]+\b|[*∗†‡§¶※])[)）]?[,，、;–~〜 -]*)++"
)
ANION = re.compile(r"[A-Z][a-z]?[\d₀-₉]?[1-4][-–]$")
EXPONENT = re.compile(r"[-−–]?\d+|[a-z]")
POWER_BASE = re.compile(r"(?:(?<![A-Za-z\d.,-])(?<!type )(?:10|2)|(?<=\dx)10)$")
SQUARED = re.compile(
    r"(?<![A-Za-z'’])(?:[kcdmnµμ]?m|ft|yd|mi|mc|(?<=[\d/] )in|(?<=[\d/])in|sec|[b-zRIα-ωｍ])$"
)
ELEMENT = re.compile(r"(?!An?\b|I[nft] )[A-Z][a-z]?(?![a-z])")


def raised(text: str) -> str:
    return RAISE + text + LOWER


def without_citations(text: str) -> str:
    """Resolves the marks of `raised`, and Unicode's own superscripts."""
    if text.isascii():
        return text
    pieces, end = [], 0
    for match in RAISED.finditer(text):
        before, after = text[end : match.start()], text[match.end() : match.end() + 4]
        kept = _kept(before[-12:], match[0], after)
        # "smoke ¹², and" has a space too many once the mark is gone.
        closes = not kept and after.startswith((",", ".", ";", ":", ")"))
        pieces += [before.rstrip() if closes else before, kept]
        end = match.end()
    return ("".join(pieces) + text[end:]).replace(RAISE, "").replace(LOWER, "")


def _kept(before: str, written: str, after: str) -> str:
    plain = written.translate(TO_PLAIN)
    mark = plain.strip()
    is_square = mark in ("2", "3") and SQUARED.search(before)
    if EXPONENT.fullmatch(mark) and (is_square or POWER_BASE.search(before) or mark[0] in "-−–"):
        return plain.translate(TO_SMALL) if mark[-1].isdigit() else f"^{plain.lstrip()}"
    starts_word = not before[-1:].strip(" ([/-") or before[-1] > "\u3000"
    is_isotope = starts_word and plain.isdigit() and ELEMENT.match(after)
    if is_isotope or ANION.search(before + mark) or not MARK.fullmatch(mark):
        return written
    # The mark may be all that parts two words.
    parts_words = after[:1].isalpha() and after[:1].isascii() and before[-1:].isascii()
    return " " if plain.endswith(" ") or parts_words else ""
