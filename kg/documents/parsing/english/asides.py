"""What brackets say of the words before them: an abbreviation, or another name."""

import re

from kg.documents.parsing.english.lexicon import uses
from kg.documents.parsing.english.names import term_name
from kg.documents.parsing.english.tokens import Word, split
from kg.documents.parsing.english.words import DETERMINERS, PREPOSITIONS, PRONOUNS, listed

_SHORT = re.compile(r"(?=.*[A-Z].*[A-Z\d]|\d.*[A-Z]|[a-z]+[A-Z])[^\W_][\w/-]{1,9}")
_GLOSS = re.compile(r"(?:or |an? |the )?([a-z][a-z'’-]{2,}(?: [a-z'’-]+){0,3})")
_BREAK = re.compile(r"[,;:()\[\]] ")
_NOT_IN_GLOSS = DETERMINERS | PREPOSITIONS | PRONOUNS | listed("and or not see is are if when")


def abbreviation(sentence: str, aside: Word) -> tuple[str, str] | None:
    """Schwartz and Hearst's method, for "long form (LF)" and for "LF (long form)"."""
    before = _BREAK.split(sentence[max(0, aside.start - 200) : aside.start - 1])[-1].split()
    short = re.split(r"[,;] ", aside.text)[0].removeprefix("or ")
    if before and not _SHORT.fullmatch(short):
        short, before = before[-1], aside.text.split()
    if not _SHORT.fullmatch(short):
        return None
    letters = [c for c in re.sub(r"(?<=[A-Z])s$", "", short).lower() if c.isalnum()]
    long = _long_form(letters, before[-min(len(letters) + 5, 2 * len(letters)) :])
    if len(long) <= len(short) or short in long.split():
        return None
    names = term_name(short), term_name(long)
    return names if names[0] != names[1] else None


def _long_form(letters: list[str], words: list[str]) -> str:
    # Initials come first, since the method alone reads "CC" as "cancer" in "colon cancer".
    content = [at for at, word in enumerate(words) if word not in _NOT_IN_GLOSS][-len(letters) :]
    if [words[at][0].lower() for at in content] == letters:
        return " ".join(words[content[0] :])
    text = " ".join(words).lower()
    at = len(text)
    for left, letter in reversed(list(enumerate(letters))):
        at = text.rfind(letter, 0, at)
        while not left and at > 0 and text[at - 1].isalnum():
            at = text.rfind(letter, 0, at)
        if at < 0:
            return ""
    long = text[text.rfind(" ", 0, at) + 1 :]
    return "" if long.split()[0] in _NOT_IN_GLOSS else long


def gloss(aside: Word) -> Word | None:
    """The plain noun phrase of "low muscle tone (hypotonia)"."""
    match = _GLOSS.fullmatch(aside.text)
    if not match:
        return None
    words = split(match[1])
    use = uses(words[-1])
    unknown = not any(use[:4]) and not words[-1].endswith(("ed", "al", "ic", "ly", "ous", "ar"))
    if _NOT_IN_GLOSS.isdisjoint(words) and (unknown or use.noun > use.adjective + use.adverb):
        return Word(match[1], aside.start + match.start(1), aside.stop)
    return None
