"""The short name and the change of a cause or an effect, whether it is a noun or a clause."""

import re

from kg.documents.parsing.analysis import DOWN
from kg.documents.parsing.english import changes
from kg.documents.parsing.english.lexicon import entry, infinitive, noun_class
from kg.documents.parsing.english.names import head_word, term_name
from kg.documents.parsing.english.nominals import gerund, nominal
from kg.documents.parsing.english.nouns import QUANTIFIERS, Named, Nouns
from kg.documents.parsing.english.phrases import SUBJECTS
from kg.documents.parsing.english.reader.features import head_of
from kg.documents.parsing.english.tree import Node
from kg.documents.parsing.english.vagueness import is_vague
from kg.documents.parsing.english.words import listed

# "Began to fail" says what "failed" says.
_LEADING_ON = listed("""
    begin start continue tend seem appear have need try attempt keep go be help decide choose prefer
    want wish plan manage
    """)
_NOT_DOING = listed("fail stop cease refuse unable impossible inability failure")
_THINKING = listed("expect believe think feel fear find say know realize assume perceive")
_LINKING = listed("be become remain stay get go feel grow seem appear turn prove look")
_MAKING = listed("make leave render keep")
_CAUSING = listed("cause force lead allow enable prompt require let")
# "Suffered an outage" and "an outage occurred" say what "outage" says.
_LIGHT = listed("""
    have experience suffer see show report observe detect notice encounter face get receive return
    throw occur happen appear arise result develop begin start exist emerge persist continue cause
    trigger create produce generate introduce make do perform take undergo enable add implement
    adopt set use provide involve include earn find put exhibit follow ensue give offer conduct
    affect influence determine initiate bring pose hit install instal gain
    """)
_ENDING_IN = {("go", "into"), ("slide", "into"), ("turn", "into"), ("lead", "to"), ("result", "in")}
_EMPTY_VERBS = _LIGHT | _LINKING | listed("come tell hurt differ move hold run call")
_WORKING = listed("work function run operate")
_UNAVAILABLE = listed("offline unavailable unreachable inaccessible")
_SERVICES = listed("artifact communication location person group")  # they go down, not lower
_PEOPLE = listed("people person user customer patient team engineer")
_SHIFTED = re.compile(r"\b(?:shift(?: of| in)?|pushing|curve|to (?:right|left)|\w+ward)\b")
_PLACE = re.compile(r" (?:in|on|for|to|with|between|within|during) .*")


def named(words: list[Node], following: list[Node]) -> Named:
    """`following` may complete the name, as "in the parser" completes "a bug"."""
    if len(words) > 2 and words[0].tag in ("JJR", "RBR") and words[1].lower == "the":
        name = named(words[1:], following).name  # "the higher the price"
        change = changes.ADJECTIVES.get(words[0].lower, "")
        return Named(name if change or not name else f"{words[0].lower} {name}", change)
    name, change = _Namer(words + following).event(head_of(words))
    shifts = [changes.SHIFTS[w.lower] for w in words + following if w.lower in changes.SHIFTS]
    if shifts and any(word.lemma in ("shift", "push") for word in words):
        name, change = _SHIFTED.sub(" ", name), shifts[0]
    return Named(term_name(name), change) if name.strip() else Named()


def subject_of(verb: Node) -> Node | None:
    """Also one that it shares with the verb on which it depends."""
    for node in (verb, *verb.ancestors()):
        if subject := node.child(*SUBJECTS):
            return subject
        if node.dep not in ("conj", "xcomp", "advcl", "acomp"):
            return node.head if node.dep in ("relcl", "acl") else None
    return None


class _Namer:
    def __init__(self, words: list[Node]) -> None:
        self._words, self._nouns = words, Nouns(words)

    def event(self, head: Node) -> Named:
        to = self._nouns.next(head)
        not_doing = head.lower in _NOT_DOING and not head.is_verb and to and to.lower == "to"
        if not_doing and to and (verb := self._nouns.next(to)):
            return self._clause(verb, None, negated=True)
        if verb := self._verb(head):
            return self._clause(verb, self._subject(verb), negated=False)
        if head.tag.startswith("JJ") and (subject := self._noun_before(head)):
            return self._state(subject, head, negated=False)
        return self._nouns.named(head if self._nouns.is_part(head) else self._nouns.after(head))

    def _verb(self, head: Node) -> Node | None:
        """The verb of "the proxy to crash" or of "the proxy from starting" counts too."""
        if head.is_verb and not self._nouns.is_part(head):
            return head
        for before, word in zip(self._words, self._words[1:], strict=False):
            if word.is_verb and word.dep not in ("aux", "auxpass") and word.index > head.index:
                loose = not self._nouns.holds(word.head) and not self._nouns.is_part(word)
                caused = before.lower == "to" and head.head.lemma in _CAUSING
                bare = before is head and word.tag in ("VBD", "VBN") and word is self._words[-1]
                bare |= before.lower == "being" and word.tag == "VBN"
                if loose or caused or bare or (before.lower == "from" and word.tag == "VBG"):
                    return word
        return None

    def _clause(self, verb: Node, subject: Node | None, *, negated: bool) -> Named:
        """Passes through the verbs that only lead on to what happens."""
        lemma = infinitive(verb.lower)
        negated ^= self._child(verb, "neg") is not None or any(
            child.lower == "longer" and child.has(("no",)) for child in verb.children
        )
        state, target = self._child(verb, "acomp", "oprd"), self._object(verb)
        inner = self._child(verb, "xcomp") or (state and self._child(state, "xcomp"))
        not_doing = lemma in _NOT_DOING or (state is not None and state.lower in _NOT_DOING)
        if lemma == "stop" and inner and inner.has(("to",)):
            not_doing = False
        if not_doing and target and target.lower.endswith("ing"):
            inner, target = target, None  # "stopped polling"
        if inner and not target and (not_doing or (inner.is_verb and lemma in _LEADING_ON)):
            return self._clause(inner, subject, negated=negated ^ not_doing)
        if lemma in _CAUSING and (caused := inner or self._child(verb, "ccomp")):
            doer = self._child(caused, *SUBJECTS) or target
            return self._clause(caused, doer, negated=negated)
        if lemma in _THINKING and (thought := self._child(verb, "ccomp")) and thought.is_verb:
            name, change = self._clause(thought, self._subject(thought), negated=negated)
            return Named(f"expected {name}" if name and lemma == "expect" else name, change)
        if lemma in _MAKING and (made := self._child(verb, "ccomp") or state):
            subject = self._child(made, *SUBJECTS) or target or subject
            if made.is_verb:
                return self._clause(made, subject, negated=negated)
            return self._state(subject, made, negated=negated)
        after = self._nouns.next(verb)
        if after and (after.lower in _UNAVAILABLE or (lemma, after.lower) == ("be", "down")):
            state = after
        if state and lemma in _LINKING:
            return self._state(subject, state, negated=negated)
        negated |= any(
            noun and self._nouns.holds(noun) and noun.has(("no",)) for noun in (subject, target)
        )
        if lemma != "be":
            return self._action(verb, subject, target, negated=negated)
        if after and after.lower in ("at", "in", "under") and not target:
            target = self._nouns.after(after)  # "is at full capacity"
        thing, kind = self._nouns.named(subject), self._nouns.named(target)
        chosen = kind if kind.name and (verb.child("expl") or not is_vague(kind.name)) else thing
        return Named(chosen.name, DOWN if negated else chosen.change)

    def _action(
        self, verb: Node, subject: Node | None, target: Node | None, *, negated: bool
    ) -> Named:
        lemma, after = self._with_particle(verb), self._nouns.next(verb)
        if lemma in ("cut down", "cut back") and (on := self._child(verb, "prep")):
            target = target or self._nouns.after(on)
        if after and (lemma == "run out" or (lemma, after.lower) in _ENDING_IN):
            target = self._nouns.after(after) or target
        doer = self._nouns.named(subject)
        theme = self._nouns.named(target) if target else doer
        passive = bool(verb.child("auxpass")) or (verb.tag == "VBN" and not verb.child("aux"))
        change = changes.VERBS.get(lemma, "")
        if lemma in changes.PACES and head_word(theme.name or lemma) in changes.PACED:
            change = changes.PACES[lemma]
        if lemma == "go down" and noun_class(head_word(theme.name or lemma)) in _SERVICES:
            change = ""
        # Prices drop, but a router drops packets.
        if change and not (lemma == "drop" and (target or passive)):
            return Named(theme.name, "" if negated else changes.combined(change, theme.change))
        if lemma == "impact" and theme.name:
            return Named(f"impact on {theme.name}")
        light = lemma in _LIGHT or (target and after and (lemma, after.lower) in _ENDING_IN)
        if light and theme.name and (target or not negated):
            bare = target and " " not in theme.name and doer.name not in _PEOPLE
            name = f"{doer.name} {theme.name}" if bare and lemma in ("suffer", "experience") else ""
            return Named(name or theme.name, DOWN if negated else theme.change)
        name = "" if theme.name in _PEOPLE and not target and not passive else theme.name
        name = _PLACE.sub("", name)
        if negated:
            done = "" if lemma in _LIGHT | _WORKING else nominal(lemma) or gerund(lemma)
            return Named(f"{name} {done} failure")
        adverbs = [changes.ADJECTIVES.get(child.lower, "") for child in verb.all("advmod", "dobj")]
        change = next(filter(None, adverbs), theme.change if target else "")
        if noun := nominal(lemma):
            return Named(f"{noun} of {name}" if " of " in name else f"{name} {noun}", change)
        if passive and name and verb.tag == "VBN":
            return Named(f"{verb.lower} {name}", change)
        if target or " of " in name:
            return Named(f"{gerund(lemma)} {name}", change)
        if not name and lemma in _EMPTY_VERBS:
            return Named()  # "putting" alone names nothing
        return Named(f"{name} {gerund(lemma)}", change)

    def _state(self, subject: Node | None, state: Node, *, negated: bool) -> Named:
        word = state.lower
        if state.tag == "VBN" or (word.endswith("ed") and nominal(infinitive(word))):
            return self._action(state, subject, None, negated=negated)
        thing = self._nouns.named(subject)
        if not thing.name:
            inner = self._child(state, "xcomp", "advcl") if word in _NOT_DOING else None
            return self._clause(inner, None, negated=True) if inner else thing
        if change := changes.ADJECTIVES.get(word):
            return Named(thing.name, "" if negated else change)
        if word in _UNAVAILABLE or word == "down" or (negated and f"un{word}" in _UNAVAILABLE):
            return Named(f"{_PLACE.sub('', thing.name)} outage")
        if negated and entry(f"un{word}").adjective:
            return Named(f"un{word} {thing.name}")
        return Named(f"{word} {thing.name}", DOWN if negated or state.has(("less",)) else "")

    def _with_particle(self, verb: Node) -> str:
        lemma = infinitive(verb.lower)
        for word in [*verb.all("prt"), self._nouns.next(verb)]:
            if word and self._nouns.holds(word):
                phrasal = f"{lemma} {word.lower}"
                if word.dep == "prt" or phrasal in changes.VERBS or nominal(phrasal):
                    return phrasal
        return lemma

    def _subject(self, verb: Node) -> Node | None:
        subject = self._child(verb, *SUBJECTS) or self._noun_before(verb)
        if subject is None and verb.tag != "VBG":
            return subject_of(verb)
        if subject and subject.lower in ("it", "they") and verb.dep in ("advcl", "conj"):
            return subject_of(verb.head)
        return subject

    def _object(self, verb: Node) -> Node | None:
        found = self._child(verb, "dobj", "attr")
        if found and noun_class(found.lower) == "time":  # "gave trouble all night"
            found = self._child(verb, "dative") or found
        if found:
            return None if found.lower in QUANTIFIERS else found
        after = self._nouns.next(verb)
        if after and (after.tag == "DT" or after.is_noun) and after.dep != "npadvmod":
            found = self._nouns.after(verb)
        phrase = self._nouns.phrase(found) if found else []
        return found if phrase and noun_class(phrase[-1].lower) != "time" else None

    def _noun_before(self, word: Node) -> Node | None:
        before = [each for each in self._words if each.index < word.index]
        return head_of(before) if any(each.is_noun for each in before) else None

    def _child(self, word: Node, *deps: str) -> Node | None:
        return next(filter(self._nouns.holds, word.all(*deps)), None)
