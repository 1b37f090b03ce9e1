"""A side's name in its own words, for when the short name would leave out what happened.

"The proxy connected to the wrong host" is "proxy connecting to wrong host", not "proxy connection".
This goes by the order of the words and by their tags, since the parser misattaches many.
"""

from itertools import dropwhile, takewhile

from kg.documents.parsing.english import changes
from kg.documents.parsing.english import words as known
from kg.documents.parsing.english.lexicon import base_forms, infinitive, noun_class, singular, uses
from kg.documents.parsing.english.names import term_name
from kg.documents.parsing.english.nominals import gerund, nominal, of_participle
from kg.documents.parsing.english.nouns import DEGREES, DURATIONS, Named, is_thin
from kg.documents.parsing.english.reader.features import head_of
from kg.documents.parsing.english.tree import Node
from kg.documents.parsing.english.vagueness import is_vague
from kg.documents.parsing.english.words import listed

MAX_WORDS = 9
ENOUGH_WORDS = 4  # after which a place or a means is left out
_ENDING = listed("""
    when if because while whereas until unless although though since than where which who whose
    but including namely during throughout despite via due
    """)
_DENYING = listed("not n't no never")
_ADVERBS = listed("too up down out away back apart offline online long enough")  # these are kept
_LEADING_ON = listed("begin start tend seem appear continue")  # as in "began to fail"
_PLACING = listed("in on at across within among around over for by with after before through as")
# These say what happened with no object or place.
_COMPLETE = listed("fail crash collapse break die stop restart occur happen appear arise begin")
_TIMING = listed("at on in for from between by after")  # before a number
_LOOSE = ("IN", "TO", "CC")


class Wording:
    """`following` completes words that say too little alone."""

    def __init__(self, words: list[Node], following: list[Node], verb: Node | None = None) -> None:
        self._verb = verb or _main_verb(words)
        if len(words) <= 2 or words[-1] is self._verb:
            words = words + following
        said = _first_clause(words, self._verb)
        self._denial = next((word for word in said if word.lower in _DENYING), None)
        self._words = self._needed([w for at, w in enumerate(said) if self._counts(said, at)])
        if self._verb not in self._words:
            self._verb = None

    def missing_from(self, short: Named) -> list[Node]:
        """The words that say what happened, and for which the short name has nothing."""
        forms = {form for word in short.name.split() for form in base_forms(word)}
        missing = [word for word in self._key_words(short) if forms.isdisjoint(self._forms(word))]
        return [word for word in missing if not (short.change and changes.may_change(word))]

    def named(self) -> Named:
        words, change = self._without_change()
        is_only_judged = self._verb in words[-2:] and self._verb.lemma == "be"
        if is_only_judged and (words[-1] is self._verb or words[-1].lower in known.EMPTY_MODIFIERS):
            return Named()  # "the impact was severe"
        if not any(word.is_noun for word in words):
            return Named()
        denied = self._denied(words)
        written = []
        for word in words:
            if word is not denied:
                written.append(self._written(word))
            elif word is words[0] and word.is_verb:
                written.append(f"failure to {word.lemma}")
            else:
                written.append(f"{'not' if word.is_verb else 'lack of'} {self._written(word)}")
        return Named(term_name(" ".join(written)), change)

    def _denied(self, words: list[Node]) -> Node | None:
        """The verb that a "not" or "no" belongs to, as in "has no fuel"; else the first word."""
        if self._denial is None:
            return None
        earliest = self._denial.index - (self._denial.lower == "no")
        return next((word for word in words if word.index >= earliest and _acts(word)), words[0])

    def _written(self, word: Node) -> str:
        if word is self._verb and not _is_passive(word):
            return gerund(infinitive(word.lower))
        return singular(word.lower) if word.tag == "NNS" else word.text

    def _without_change(self) -> tuple[list[Node], str]:
        """As in "the price of fuel rises" or "raising the price of fuel"."""
        words, verb = self._words, self._verb
        if self._denial or len(words) < 2:
            return words, ""
        first, second, last = words[0], words[1], words[-1]
        if verb is last and (change := changes.of_verb(last)):
            return words[:-1], change
        if words[-2] is verb and verb.lemma == "be" and last.lower in changes.ADJECTIVES:
            return words[:-2], changes.ADJECTIVES[last.lower]
        if first is verb and second.tag not in ("IN", "RB", "RP") and changes.of_verb(first):
            return words[1:], changes.of_verb(first)
        if not verb and first.lower in changes.ADJECTIVES and second.tag not in _LOOSE:
            return words[1:], changes.ADJECTIVES[first.lower]
        if not verb and first.lemma in changes.NOUNS and second.lower in ("in", "of"):
            return words[2:], changes.NOUNS[first.lemma]
        return words, ""

    def _key_words(self, short: Named) -> list[Node]:
        words, verb, thin = self._words, self._verb, is_thin(short.name)
        if not verb:
            first = _up_to_preposition(words)[-1:]
            is_degree = short.change and first and not first[0].is_noun  # "a long and deep fall"
            return ([] if is_degree else first) + (words[-1:] if thin else [])
        thin = thin or is_vague(short.name.rpartition(" ")[0] or short.name)  # "ability loss"
        at = words.index(verb)
        after = words[at + 1 :]
        if len(after) > 1 and after[0].tag == "TO" and after[1].is_verb:  # "refused to start"
            found, after = [verb, after[1]], after[2:]
        else:
            found = [verb]
        own = [word for word in _up_to_preposition(after) if word.lower not in _ADVERBS]
        has_goal = bool(after) and after[0].lower in ("to", "into")
        is_whole = short.change or found[-1].lemma in _COMPLETE
        is_whole = is_whole or (_is_passive(verb) and not has_goal)
        found += own[-1:]
        if thin or not after:
            found += _up_to_preposition(words[:at])[-1:]
        if thin or not (own or is_whole):
            found += [word for word in after[-1:] if word.lower not in _ADVERBS]
        return found

    def _forms(self, word: Node) -> set[str]:
        lemma = infinitive(word.lower)
        phrasal = [f"{lemma} {each.lower}" for each in self._words if each.index == word.index + 1]
        nouns = [*map(nominal, (lemma, *phrasal)), of_participle(word.lower)]
        return {*base_forms(word.lower), *nouns, gerund(lemma), f"un{word.lower}"}

    def _counts(self, said: list[Node], at: int) -> bool:
        word, after = said[at], said[at + 1] if at + 1 < len(said) else said[at]
        if word.lower in _DENYING or word.tag in ("DT", "PDT", "PRP$", "PRP", "MD", "EX", "POS"):
            return False
        if word.is_verb:
            leads_on = word.lemma in _LEADING_ON and (after.tag in ("TO", "VBG"))
            return word.dep not in ("aux", "auxpass") and not leads_on
        if word.lower in ("to", "from") and self._verb in (after, word.head):
            return word.index > self._verb.index  # not in "caused it to fail"
        if word.tag == "RB":
            return word.lower in _ADVERBS
        if word.lower in ("least", "most") or (after.lower in ("than", "of") and word.tag == "JJR"):
            return word.lower in ("less", "fewer")
        is_degree = word.tag == "JJ" and word.dep == "amod" and word.lower in DEGREES
        return any(map(str.isalpha, word.text)) and word.tag != "CD" and not is_degree

    def _needed(self, words: list[Node]) -> list[Node]:
        """Without times, and without places once the event is told."""
        kept: list[Node] = []
        for part in _parts(words):
            if part[0].tag in _LOOSE and (_is_time(part[-1]) or part[-1].tag in _LOOSE):
                continue
            is_told = kept and (self._verb is None or self._verb in kept)
            is_place = part[0].lower in _PLACING and len(kept) >= ENOUGH_WORDS and kept[-1].is_noun
            if is_told and (is_place or len(kept) + len(part) > MAX_WORDS):
                break
            kept += part
        while kept and kept[-1].tag in _LOOSE:
            kept.pop()
        return list(dropwhile(lambda word: word.tag in _LOOSE, kept))


def _main_verb(words: list[Node]) -> Node | None:
    """None in a noun phrase, even if a participle describes it: "a diet designed for children"."""
    head = head_of(words)
    verbs = [word for word in words if _acts(word)]
    if head in verbs:
        onward = head.child("xcomp") if head.lemma in _LEADING_ON else None
        return onward if onward in verbs else head
    for verb in verbs:
        if verb.dep == "relcl" and not verb.has(("to",)):
            break
        if verb.tag in ("VBN", "VBD") and any(
            word.tag in _LOOSE and word.index == verb.index - 1 for word in words
        ):
            continue  # "the theft of signed ballots"
        if verb.tag == "VBG" or verb.has(("to",)) or not uses(verb.lower).noun:
            is_purpose = verb.dep == "acl" and verb.tag in ("VB", "VBN")
            return None if is_purpose else verb
    return None


def _first_clause(words: list[Node], verb: Node | None) -> list[Node]:
    """Without what stands in brackets, between commas before the verb, or after the clause."""
    found: list[Node] = []
    is_aside = False
    for at, word in enumerate(words):
        is_told = verb in found if verb else any(each.is_noun for each in found)
        after = words[at + 1 : at + 4]
        if word.tag in ("-LRB-", "-RRB-") or (word.tag in (",", ":") and not is_told):
            is_aside = not is_aside and bool(found)
        elif word.lower == "than" and after and after[0].tag == "CD":
            continue
        elif word.tag in (",", ":", ".", "WDT", "WRB") or word.lower in _ENDING:
            if is_told and not is_aside:
                break
        elif is_told and _leaves_clause(word, after, has_verb=verb is not None):
            break
        elif word is verb or not is_aside:
            found.append(word)
            is_aside = False
    return found


def _leaves_clause(word: Node, after: list[Node], *, has_verb: bool) -> bool:
    """As in "at 9:15" or "and then stopped"."""
    if word.tag == "CC":
        return has_verb and any(each.is_verb for each in after)
    return word.lower in _TIMING and bool(after) and after[0].tag == "CD"


def _parts(words: list[Node]) -> list[list[Node]]:
    """A part starts at each preposition."""
    parts: list[list[Node]] = []
    for word in words:
        follows_one = parts and parts[-1][-1].tag in _LOOSE
        if follows_one and word.tag in _LOOSE and parts[-1][-1].lower != "out":
            continue  # a number stood between them
        if not parts or (word.tag in ("IN", "TO") and not follows_one):
            parts.append([])
        parts[-1].append(word)
    return parts


def _up_to_preposition(words: list[Node]) -> list[Node]:
    return list(takewhile(lambda word: word.tag not in _LOOSE and not _acts(word), words))


def _is_time(word: Node) -> bool:
    is_date = word.tag == "NNP" and noun_class(word.lower) == "time"
    return is_date or word.lemma in DURATIONS or word.lower in ("time", "utc", "century")


def _acts(word: Node) -> bool:
    modifies = word.dep in ("amod", "compound") and word.head.index > word.index
    return word.is_verb and not modifies and word.dep not in ("aux", "auxpass")


def _is_passive(verb: Node) -> bool:
    is_perfect = any(aux.lemma == "have" for aux in verb.all("aux"))
    return verb.tag == "VBN" and (verb.child("auxpass") is not None or not is_perfect)
