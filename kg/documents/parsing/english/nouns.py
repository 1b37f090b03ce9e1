"""The short name and the change of a noun phrase, within some words of a sentence."""

import re
from typing import NamedTuple

from kg.documents.parsing.analysis import DOWN, UP
from kg.documents.parsing.english import changes
from kg.documents.parsing.english import words as known
from kg.documents.parsing.english.lexicon import entry, noun_class, uses
from kg.documents.parsing.english.names import head_word, is_transparent, term_name
from kg.documents.parsing.english.phrases import SUBJECTS
from kg.documents.parsing.english.tree import Node
from kg.documents.parsing.english.vagueness import is_vague
from kg.documents.parsing.english.words import listed

MAX_MODIFIERS = 4
MAX_WORDS = 7
QUANTIFIERS = listed("more less too much many very")
# These say how much or when, and not what.
DEGREES = QUANTIFIERS | listed("""
    sharp sudden huge massive big great brief widespread dramatic steady rapid unexpected enormous
    temporary complete partial intermittent sustained repeated continued initial extreme unusual
    unprecedented extensive immediate routine recent single multiple
    future existing large
    """)
# These need to be told where: "bug in the parser".
_FAULTS = listed("""
    bug error fault flaw issue defect delay leak outage congestion contention gap inefficiency
    injury misconfiguration
    """)
_ABSTRACT = listed("act event cognition communication relation motive")
_WHERE = listed("in on for to with between within during at about along among across")
_EMPTY = listed("generation practice act process state")  # "the act of X" is X
DURATIONS = listed("second minute hour day week month year decade")
_THINGS = listed("group location artifact body person")  # a "high school" is not more school
_SUMS = listed("possession attribute quantity")
_OF_VERBS = ("dobj", "aux", "ccomp", "xcomp", "mark")
_TAGS = ("NN", "JJ", "FW", "CD", "POS", "ADD", "XX")


class Named(NamedTuple):
    name: str = ""
    change: str = ""


def is_thin(name: str) -> bool:
    """Whether it says too little without what the sentence adds to it."""
    alone = " " not in name and (noun_class(name) in _ABSTRACT or name in changes.UNSIGNED)
    return alone or name in _FAULTS or is_vague(name)


class Nouns:
    """Goes by the order of the words, since the parser misattaches many."""

    def __init__(self, words: list[Node]) -> None:
        self._at = {word.index: word for word in words}

    def named(self, word: Node | None) -> Named:
        """The noun phrase around a word, with the complement that it needs."""
        if word is None:
            return Named()
        if not self.holds(word):
            outside = [*word.all("compound", "amod"), word]
            return Nouns(outside).named(word)
        if word.tag in ("DT", "JJR") and (of := self.next(word)) and of.lower == "of":
            return self.named(self.after(of))  # "any of the pumps"
        phrase = self.phrase(word)
        if not phrase:
            return Named()
        preposition, inner = "", Named()
        after = self.next(phrase[-1])
        if after and phrase[-1].lemma in changes.NOUNS:  # "a rise of 2% in prices"
            rest = (each for each in self._at.values() if each.index >= after.index)
            after = (
                next((each for each in rest if each.lower == "in"), after)
                if self._is_amount(after)
                else after
            )
        if after and after.lower in known.PREPOSITIONS:
            preposition, inner = after.lower, self.complement(after)
        return _completed(*_without_change(phrase), preposition, inner)

    def complement(self, preposition: Node) -> Named:
        noun = self.after(preposition) if preposition.lower in known.PREPOSITIONS else None
        if noun is None or _is_bystander(self.phrase(noun), preposition.lower):
            return Named()
        return self.named(noun)

    def phrase(self, word: Node) -> list[Node]:
        if word.lower in known.PRONOUNS - known.NUMBERS or word.tag in ("DT", "WDT", "WP", "EX"):
            return []
        if word.dep in ("amod", "nmod") and word.child("conj") and self.holds(word.head):
            word = word.head  # "stale and wrong data"
        phrase = [word]
        while (before := self._at.get(phrase[0].index - 1)) and self.is_part(before):
            phrase.insert(0, before)
        while (after := self.next(phrase[-1])) and self.is_part(after):
            modifies = (
                after.head.index > after.index and after.head.is_noun and self.holds(after.head)
            )
            if phrase[-1].is_noun and after.tag.startswith(("JJ", "VB", "RB")) and not modifies:
                break
            if after.dep == "npadvmod" and noun_class(after.lower) == "time":
                break
            phrase.append(after)
        return phrase

    def is_part(self, word: Node) -> bool:
        """Whether the word belongs in a noun phrase."""
        if word.lower in known.PRONOUNS:
            return False
        if word.is_verb:
            if word.dep in ("amod", "compound") and word.head.index > word.index:
                return True
            # The tagger takes some nouns for verbs, as in "a burst of writes".
            before = self._at.get(word.index - 1)
            if before and word.tag in ("VB", "VBZ", "VBP") and not word.child(*_OF_VERBS):
                listed_noun = entry(f"{before.lower} {word.lemma}").noun and not self.next(word)
                modified = before.head is word and before.dep in ("compound", "amod")
                if listed_noun or (modified and word.lemma not in ("be", "have")):
                    return True
            alone = not any(self.holds(child) and child.dep != "det" for child in word.children)
            placed = len(self._at) == 1 or word.dep in ("pobj", "dobj", *SUBJECTS)
            return alone and placed and (word.tag == "VBZ" or uses(word.lower).noun > 0)
        if word.lower == "per":
            return (after := self.next(word)) is not None and after.lower == "capita"
        return word.tag.startswith(_TAGS) or word.lower in QUANTIFIERS or word.lower == "&"

    def after(self, word: Node) -> Node | None:
        """The first word of the noun phrase that follows."""
        each = self.next(word)
        while each and not self.is_part(each):
            if each.tag not in ("DT", "PRP$", "RB", "PDT") and each.lower != "of":
                return None
            each = self.next(each)
        return each

    def _is_amount(self, preposition: Node) -> bool:
        first = self.after(preposition)
        return first is not None and first.tag == "CD"

    def next(self, word: Node) -> Node | None:
        return self._at.get(word.index + 1)

    def holds(self, word: Node) -> bool:
        return word.index in self._at


def _without_change(phrase: list[Node]) -> tuple[list[str], str]:
    kept: list[str] = []
    change = ""
    for word, after in zip(phrase, phrase[1:], strict=False):
        compound = entry(f"{word.lower} {after.lemma}").kind  # "large intestine", "heavy metal"
        fixed = compound in _THINGS
        if word.lower in ("more", "less") and word.head is after and after is not phrase[-1]:
            kept += ["less"] * (word.lower == "less")  # "less costly fuel" is not less fuel
        elif word.lower in changes.SIZES and noun_class(phrase[-1].lower) in _SUMS and not compound:
            change = changes.SIZES[word.lower]
        elif word.lower in changes.ADJECTIVES and not fixed and noun_class(after.lower) != "body":
            change = changes.ADJECTIVES[word.lower]
        elif word.lower in changes.PACES and phrase[-1].lower in changes.PACED:
            change = changes.PACES[word.lower]
        elif word.lower == "too" and after.lower in ("much", "many", "little", "few"):
            change = UP if after.lower in ("much", "many") else DOWN
        elif (
            compound
            or (word.lower == "multiple" and phrase[-1].tag != "NNS")
            or (word.lower not in DEGREES and (word.tag != "CD" or kept))
        ):
            kept.append(word.text)
    return [*kept[-MAX_MODIFIERS:], phrase[-1].text], change


def _completed(words: list[str], change: str, preposition: str, inner: Named) -> Named:
    written = re.sub(r"^['’]s | (?=['’])", "", " ".join(words))
    name = term_name(written)
    if not inner.name and name and is_vague(name):  # "the pump's failure" needs its owner
        name = term_name(re.sub(r"['’]s? ", " ", written))
    if not any(map(str.isalpha, name)):
        return inner if preposition == "of" else Named()
    *modifiers, head = name.split()
    signs = {"in": changes.NOUNS_BEFORE_IN, "of": changes.NOUNS}.get(preposition, {})
    placed = head not in changes.NOUNS and (modifiers or _is_thing(inner.name))
    if head in signs and inner.name and not placed:
        return Named(inner.name, changes.combined(signs[head], inner.change))
    if head in changes.NOUNS and modifiers and _is_changed(modifiers[-1], name):
        return Named(" ".join(modifiers), changes.NOUNS[head])
    if not inner.name:
        return Named(name, change)
    if name in changes.UNSIGNED and preposition == "in" and not _is_thing(inner.name):
        is_plain = known.PREPOSITIONS.isdisjoint(inner.name.split())
        return Named(f"{inner.name} {name}" if is_plain else f"{name} in {inner.name}", change)
    if _stands_for(name, preposition):
        return Named(inner.name, change or inner.change)
    needed = preposition == "of" or preposition in known.COMPLEMENTS.get(head, ())
    if is_thin(name):
        needed |= preposition in _WHERE
    elif not modifiers:
        needed |= preposition in ("for", "on", "to")
    whole = f"{name} {preposition} {inner.name}"
    return Named(whole if needed and len(whole.split()) <= MAX_WORDS else name, change)


def _is_changed(modifier: str, name: str) -> bool:
    """A "tax cut" is less tax, but a "paper cut" is a thing of its own."""
    if name.endswith((" drop", " burst")):  # packets drop and pipes burst
        return noun_class(modifier) in (*_SUMS, "phenomenon")
    is_noun = uses(modifier).noun >= uses(modifier).adjective
    return is_noun and (not entry(name).noun or noun_class(modifier) in ("possession", "attribute"))


def _is_thing(name: str) -> bool:
    return bool(name) and noun_class(head_word(name)) in ("body", "substance", "artifact")


def _stands_for(name: str, preposition: str) -> bool:
    """As "levels of iron" and "hours of downtime" do."""
    head = name.split()[-1]
    measure = head in known.MEASURES or name in _EMPTY or head in DURATIONS
    return is_transparent(name, preposition) or (measure and preposition == "of")


def _is_bystander(phrase: list[Node], preposition: str) -> bool:
    """A time, a number, or the people among whom it happens."""
    if all(word.tag == "CD" or word.lower in QUANTIFIERS for word in phrase):
        return True
    if preposition == "of":
        return phrase[-1].lemma in DURATIONS and len(phrase) <= 2
    kind = noun_class(phrase[-1].lower)
    people = kind == "person" and preposition in ("in", "for") and phrase[-1].tag == "NNS"
    time = kind == "time" and phrase[-1].lemma not in ("rate", "velocity", "speed", "frequency")
    return people or time or phrase[0].tag == "CD" or _is_year(phrase[-1])


def _is_year(word: Node) -> bool:
    return word.lower.isdigit() and len(word.lower) == 4
