"""Generalised patterns, their keys, and the templates that users type for them."""

import re
from functools import lru_cache

from kg.documents.parsing.english import words as known
from kg.documents.parsing.english.lexicon import (
    entry,
    infinitive,
    is_effect,
    noun_class,
    singular,
    uses,
)
from kg.documents.parsing.english.names import head_word
from kg.documents.parsing.english.words import listed
from kg.errors import InputError

_COMPOUNDS = {
    **{word: f"_ {word} by _" for word in ("induced", "caused", "triggered", "mediated")},
    **{word: f"_ {infinitive_} _" for word, infinitive_ in (
        ("causing", "cause"), ("inducing", "induce"), ("producing", "produce"),
        ("containing", "contain"), ("preventing", "prevent"),
    )},
    "related": "_ related to _", "associated": "_ associated with _", "rich": "_ rich in _",
    "derived": "_ derived from _", "based": "_ based on _",
}  # fmt: skip
COMPOUND = re.compile(rf"(.+)-({'|'.join(_COMPOUNDS)})")

# These name a cause only if one slot holds an effect: "pain from the injury", not "oil from Iran".
_EFFECT = "[effect]"
_EFFECT_SLOTS = {
    **{f"_ {words} _": 1 for words in (
        "from", "after", "following", "come from", "arise from", "originate from", "emanate from",
        "radiate from", "occur after", "develop after", "produce by", "generate by", "create by",
        "emit by",
    )},
    **{f"_ {words} _": 2 for words in listed("produce generate create emit radiate source_of")},
}  # fmt: skip
_NOT_CAUSED = listed("""
    separation isolation protection relief recovery freedom independence departure escape
    transition change absence exemption difference distance period state status life time
    """)
_HAPPENINGS = listed("act event process phenomenon")
_OUTCOMES = listed("act attribute possession quantity")
_NOT_CAUSES = listed("location time group person body")

_BE = listed("be is are was were been being")
_SILENT = known.DETERMINERS | listed("""
    can may might could will would should must do does did who also often sometimes , one
    """)
_KEPT = known.PREPOSITIONS | known.PARTICLES | listed("_ such thereby due because and")
_NEGATIONS = listed("not never no cannot neither")
_WORD = re.compile(r"\[\w+\]|[^\W_]+(?:['-][^\W_]+)*|[_(),]")
_SLOT = re.compile(r"\b[XY]\b")
_INVERTED = re.compile(
    r"(\w.* (?:of|for|in|to)) ([XY]) (?:\w+ )?(?:is|are|was|were|includes?) ([XY])"
)


def compound_pattern(ending: str) -> str:
    return _COMPOUNDS[ending]


def marked(pattern: str, first: str, second: str) -> str:
    """The pattern, with a mark after the slot that holds an effect where that decides its sense."""
    slot = _EFFECT_SLOTS.get(pattern_key(pattern))
    if not slot:
        return pattern
    effect, cause = map(head_word, (first, second) if slot == 1 else (second, first))
    # "Profit from a sale": what comes of a happening is its effect, unless it is a thing.
    ensues = noun_class(cause) in _HAPPENINGS and noun_class(effect) in _OUTCOMES
    if not (is_effect(effect) or (ensues and slot == 1)) or effect in _NOT_CAUSED:
        return pattern
    if pattern.endswith((" from _", " after _")) and noun_class(cause) in _NOT_CAUSES:
        return pattern
    return _mark(pattern, slot)


def _mark(pattern: str, slot: int) -> str:
    return f"_ {_EFFECT}{pattern[1:]}" if slot == 1 else f"{pattern} {_EFFECT}"


@lru_cache(1 << 16)
def pattern_key(pattern: str) -> str:
    words = _WORD.findall(pattern.lower().replace("one of ", ""))
    words = [word for word in _bare_nouns(words) if word not in _SILENT]
    kept: list[str] = []
    for word, after in zip(words, [*words[1:], "_"], strict=False):
        if not _is_silent(word, after, kept):
            kept.append(word if word in _KEPT else _stem(word))
    if kept[-2:] == ["of", "_"] and len(kept) > 4 and _is_transparent(kept[-3]):
        del kept[-3:-1]
    if kept == ["_", "_"] and not _BE.isdisjoint(words):
        return "_ be _"
    key = " ".join("risk" if word in known.RISKS else word for word in kept)
    key = re.sub(r"\brisk (?:for|of)(?: develop| get| have)?\b", "risk of", key)
    return re.sub(rf"^_ (?:{'|'.join(known.KINDS)}) of _$", "_ kind of _", key)


def _bare_nouns(words: list[str]) -> list[str]:
    """Without the words between an article and its noun, as in "a close relative of"."""
    kept: list[str] = []
    start = None
    for word in words:
        if word in _KEPT and start is not None:
            compound = " ".join([*kept[-2:-1], singular(kept[-1])]) in known.COMPOUND_NOUNS
            del kept[start : -1 - compound]
            start = None
        kept.append(word)
        if word in known.ARTICLES:
            start = len(kept)
    return kept


def _is_transparent(word: str) -> bool:
    return word in known.TRANSPARENT | known.MEASURES and word not in known.RISKS


def _stem(word: str) -> str:
    return infinitive(word) if uses(word).verb else singular(word)


def _is_silent(word: str, after: str, kept: list[str]) -> bool:
    if word in _BE or (
        word == "to" and kept[-1:] == ["_"] and kept.count("_") == 1 and after != "_"
    ):
        return True
    if word in _KEPT or not word[0].isalpha():
        return False
    use = uses(word)
    if infinitive(word) == "help":
        return after == "to" or (after not in _KEPT and uses(after).verb > 0)
    if infinitive(word) == "have":
        return after == "been" or (after.endswith("ed") and kept == ["_"])
    if use.adverb and not use.verb and not use.noun and word.endswith(("ly", "ways")):
        return True
    if after in _KEPT or f"{word} {singular(after)}" in known.COMPOUND_NOUNS:
        return False
    is_adjective = use.adjective > use.verb and not (kept == ["_"] and use.verb)
    return is_adjective or word in known.EMPTY_MODIFIERS or word == "leading"


def read_template(template: str) -> list[tuple[str, int]]:
    text = " ".join(template.replace("’", "'").split()).rstrip(".")
    if not _SLOT.search(text):
        text = re.sub(r"\b[xy]\b", lambda slot: slot[0].upper(), text)
    if sorted(_SLOT.findall(text)) != ["X", "Y"] or "_" in text:
        raise _unreadable(template, "it needs one X and one Y")
    if "n't" in text or not _NEGATIONS.isdisjoint(text.lower().split()):
        raise _unreadable(
            template, "denials are found from the plain statement, so drop the negation"
        )
    only_marked = _EFFECT in text
    text = _canonical(text.replace(f" {_EFFECT}", ""))
    slot = 1 if _SLOT.findall(text)[0] == "X" else 2
    key = pattern_key(_SLOT.sub("_", text))
    if key == "_ _":
        raise _unreadable(template, "it has no verb, noun or preposition beside X and Y")
    if "[" in key or (only_marked and key not in _EFFECT_SLOTS):
        raise _unreadable(template, "this pattern takes no class in brackets")
    keys = [(key, slot)]
    if other := _other_voice(key, text):
        keys.append((other, 3 - slot))
    with_marks = [(_mark(k, _EFFECT_SLOTS[k]), at) for k, at in keys if k in _EFFECT_SLOTS]
    return with_marks if only_marked else keys + with_marks


def _unreadable(template: str, reason: str) -> InputError:
    return InputError(f'Cannot read the pattern "{template}": {reason}, as in "X causes Y".')


def _canonical(text: str) -> str:
    """The word order in which `analyse` reports the construction."""
    if match := re.fullmatch(r"([XY])-(\w+) ([XY])", text):
        inner, word, head = match.groups()
        other = f"_ {word} _" if word.endswith("ing") else f"_ {word} by _"
        return _COMPOUNDS.get(word, other).replace("_", head, 1).replace("_", inner)
    if match := _INVERTED.fullmatch(text):
        return f"{match[3]} is {match[1]} {match[2]}"
    if match := re.fullmatch(r"([XY]),? (?:and|or) other ([XY])", text):
        return f"{match[2]} such as {match[1]}"
    if match := re.fullmatch(r"([XY]),? (?:including|like) ([XY])", text):
        return f"{match[1]} such as {match[2]}"
    match = re.fullmatch(r"([XY] \w+) ([XY]) (\w+)", text)
    if match and match[3] in known.PARTICLES:
        return f"{match[1]} {match[3]} {match[2]}"
    return re.sub(r"\bhelps? to\b", "helps", text)


def _other_voice(key: str, text: str) -> str | None:
    first, *words, last = key.split()
    if first != "_" or last != "_" or "_" in words or words[0] in _KEPT | {"be", "have"}:
        return None
    verb, *rest = words
    if not entry(verb).verb and not text.split()[1].endswith("s") and "ed " not in text:
        return None
    if rest[-1:] == ["by"] and known.PARTICLES.issuperset(rest[:-1]):
        return " ".join(["_", *words[:-1], "_"])
    if _BE.isdisjoint(text.split()) and known.PARTICLES.issuperset(rest):
        return " ".join(["_", *words, "by", "_"])
    return None
