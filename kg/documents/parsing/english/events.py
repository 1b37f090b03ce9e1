"""The short name and the change of a cause or an effect, whether it is a noun or a clause."""

import re

from kg.documents.parsing.analysis import DOWN, UP
from kg.documents.parsing.english import changes
from kg.documents.parsing.english.lexicon import entry, infinitive, is_effect, noun_class
from kg.documents.parsing.english.names import head_word, term_name
from kg.documents.parsing.english.nominals import gerund, is_nominal_of_verb, nominal
from kg.documents.parsing.english.nouns import MAX_WORDS, QUANTIFIERS, Named, Nouns, is_thin
from kg.documents.parsing.english.phrases import SUBJECTS
from kg.documents.parsing.english.reader.features import head_of
from kg.documents.parsing.english.tree import Node
from kg.documents.parsing.english.vagueness import is_vague
from kg.documents.parsing.english.wording import Wording
from kg.documents.parsing.english.words import MEASURES, TRANSPARENT, listed

# "Began to fail" says what "failed" says.
_LEADING_ON = listed("""
    begin start continue tend seem appear have need try attempt keep go be help decide choose prefer
    want wish plan manage find force
    """)
_NOT_DOING = listed("fail stop cease refuse unable impossible inability failure unlikely")
_ABLE = listed("able likely possible going")
_HARD = listed("difficult hard harder")
_THINKING = listed("expect believe think feel fear find say know realize assume perceive")
_LINKING = listed("be become remain stay get go feel grow seem appear turn prove look")
_MAKING = listed("make leave render keep")
CAUSING = listed("cause force lead allow enable prompt require let induce")
# "Suffered an outage" and "an outage occurred" say what "outage" says.
_LIGHT = listed("""
    have experience suffer see show report observe detect notice encounter face get receive return
    throw occur happen appear arise result develop begin start exist emerge persist continue cause
    trigger create produce generate introduce make do perform take undergo enable add implement
    adopt set use provide involve include earn find put exhibit follow ensue give offer conduct
    affect influence determine initiate bring pose hit install instal gain fire
    """)
OCCURRING = listed("""
    occur happen appear arise result develop begin exist emerge persist continue follow ensue hit
    fire
    """)
_UNDERGOING = listed("suffer experience encounter show have face")
_ENDING_IN = {("go", "into"), ("slide", "into"), ("turn", "into"), ("lead", "to"), ("result", "in")}
_EMPTY_VERBS = _LIGHT | _LINKING | listed("come tell hurt differ move hold run call")
_MOVING = listed("drive push move go pull send")
_MOVES = listed("rise fall increase decrease decline")
_WORKING = listed("work function run operate")
_UNAVAILABLE = listed("offline unavailable unreachable inaccessible")
_CONCRETE = listed("artifact group location person")
_SERVICES = listed("artifact communication location person group")  # they go down, not lower
_PEOPLE = listed("people person user customer patient doctor team engineer")
_SHIFTED = re.compile(r"\b(?:shift(?: of| in)?|pushing|curve|to (?:right|left)|\w+ward)\b")
_PLACE = re.compile(r" (?:in|on|for|to|with|between|within|during) .*")


def named(words: list[Node], following: list[Node]) -> Named:
    """`following` may complete the name, as "in the parser" completes "a bug"."""
    if len(words) > 2 and words[0].tag in ("JJR", "RBR") and words[1].lower == "the":
        name = named(words[1:], following).name  # "the higher the price"
        change = changes.ADJECTIVES.get(words[0].lower, "")
        return Named(name if change or not name else f"{words[0].lower} {name}", change)
    if len(words) == 1 and words[0].is_verb and not entry(infinitive(words[0].lower)).verb:
        return Named(term_name(words[0].text))  # a name, such as "DiskAlmostFull"
    if _ends_in_a_move(words):
        return Named(named(words[:-1], []).name, changes.VERBS[words[-1].lemma])
    name, change = _Namer(words + following).event(head_of(words))
    shifts = [changes.SHIFTS[w.lower] for w in words + following if w.lower in changes.SHIFTS]
    if shifts and any(word.lemma in ("shift", "push") for word in words):
        name, change = _SHIFTED.sub(" ", name), shifts[0]
        return Named(term_name(name), change) if name.strip() else Named()
    short = Named(term_name(name), change) if name.strip() else Named()
    wording = Wording(words, following)
    if short.name and all(_goes_without_saying(w, short) for w in wording.missing_from(short)):
        return short
    longer = wording.named()
    return longer if longer.name or is_thin(short.name) else short


def _ends_in_a_move(words: list[Node]) -> bool:
    """The tagger takes the verb of "the price of fuel rises" for a noun."""
    if len(words) < 4 or words[-1].tag != "NNS" or words[-1].lemma not in _MOVES:
        return False
    is_long = any(word.tag == "IN" for word in words[1:-2])
    return is_long and words[-2].tag not in ("IN", "CC") and not head_of(words).is_verb


def _goes_without_saying(word: Node, short: Named) -> bool:
    """As "suffered" does in "suffered an outage", and "levels" in "high levels of lead"."""
    lemma = infinitive(word.lower)
    if word.lower in _UNAVAILABLE | {"down", "available"}:
        return short.name.endswith("outage")
    if word.is_verb:
        if short.name.endswith("failure") and lemma in _NOT_DOING | _WORKING:
            return True
        is_light = lemma in _LIGHT | _LINKING | _LEADING_ON | _MAKING | CAUSING | {"impact"}
        name = short.name
        is_event = " " in name or is_effect(name) or is_nominal_of_verb(name)
        return lemma in OCCURRING or bool(short.change) or (is_light and is_event)
    return word.lemma in TRANSPARENT | MEASURES or word.lower in _HARD | _NOT_DOING | _ABLE


def subject_of(verb: Node) -> Node | None:
    """Also one that it shares with the verb on which it depends."""
    for node in (verb, *verb.ancestors()):
        if subject := node.child(*SUBJECTS):
            return subject
        if node.dep not in ("conj", "xcomp", "advcl", "acomp"):
            return node.head if node.dep in ("relcl", "acl") else None
    return None


def done_to(name: str, verb: Node, *, shared: bool) -> str:
    """Of a verb's object. In "delays trains and buses", the verb is shared with the buses."""
    lemma = verb.lemma
    if lemma == "impact" or (lemma == "affect" and is_concrete(name)):
        return term_name(f"impact on {name}")
    if not shared or lemma in _LIGHT | CAUSING:
        return name
    return term_name(f"{nominal(lemma)} of {name}" if nominal(lemma) else f"{gerund(lemma)} {name}")


def is_concrete(name: str) -> bool:
    """Whether it names someone or something, to which more must happen to make an event."""
    noun = head_word(name or "-")
    return noun_class(noun) in _CONCRETE and not is_nominal_of_verb(noun)


def _meant(word: Node) -> Node:
    """For "it" or "them", the nearest subject or object before it that agrees with it."""
    if word.lower not in ("it", "they", "them"):
        return word
    words = [[word, *word.ancestors()][-1]]
    for each in words:
        words += each.children
    nouns = [
        each
        for each in words
        if each.is_noun
        and each.index < word.index
        and each.dep in ("dobj", *SUBJECTS)
        and each.head is not word.head
        and each.tag.endswith("S") == (word.lower != "it")
    ]
    alike = [each for each in nouns if (each.dep == "dobj") == (word.dep == "dobj")]
    return max(alike or nouns, key=lambda each: each.index, default=word)


class _Namer:
    def __init__(self, words: list[Node]) -> None:
        self._words, self._nouns = words, Nouns(words)

    def event(self, head: Node) -> Named:
        to_do = None if head.is_verb else self._infinitive(head)
        if to_do and head.lower in _NOT_DOING:
            return self._clause(to_do, None, negated=True)
        if verb := self._verb(head):
            return self._clause(verb, self._subject(verb), negated=False)
        if head.tag.startswith("JJ") and head.dep != "amod":
            subject = self._noun_before(head) or head.child(*SUBJECTS)
            if subject or head.dep in ("acomp", "ccomp", "oprd", "conj"):
                negated = any(word.lower == "not" for word in self._words)
                return self._state(subject or subject_of(head), head, negated=negated)
        if len(self._words) > 1 and self._words[-1].lower == "down" and self._words[-2].is_noun:
            return self._state(self._words[-2], self._words[-1], negated=False)
        head = self._first_noun(head)
        noun = self._nouns.named(head if self._nouns.is_part(head) else self._nouns.after(head))
        if (
            to_do and to_do.lower != "be" and noun.name and is_thin(noun.name)
        ):  # "an attempt to reconnect"
            return Named(f"{noun.name} to {self._deed(to_do)}", noun.change)
        return noun

    def _first_noun(self, head: Node) -> Node:
        """The parser may take "the pump" for the head of "noise in the pump"."""
        before = [word for word in self._words if word.index < head.index]
        placed = any(word.lower in ("of", "on", "within", "for") for word in before[1:])
        first = next((word for word in before if word.is_noun), head)
        if not is_concrete(first.lemma) and first.head.lemma not in _MAKING:
            placed |= any(word.lower == "in" for word in before[1:])
        return first if placed else head

    def _infinitive(self, head: Node) -> Node | None:
        """The verb after a "to" that follows the word, with no other verb between."""
        for to, word in zip(self._words, self._words[1:], strict=False):
            while to.lower == "to" and word.tag == "RB" and (after := self._nouns.next(word)):
                word = after
            if to.index > head.index and to.is_verb:
                break
            if to.lower == "to" and to.index > head.index and word.tag == "VB":
                return word
        return None

    def _deed(self, verb: Node) -> str:
        """As in "to restart the pump"."""
        target = _PLACE.sub("", self._named(self._object(verb)).name)
        return f"{self._with_particle(verb)} {target or self._complement(verb)}"

    def _complement(self, verb: Node) -> str:
        """What follows a verb that has no object: "to another zone", or "offline"."""
        after = self._nouns.next(verb)
        if after and after.head is verb and after.dep in ("acomp", "oprd", "advmod"):
            if not after.lower.endswith("ly") and entry(after.lower).adjective:
                return "" if after.lower in QUANTIFIERS else after.lower
            after = self._nouns.next(after)
        if after and after.dep == "prt":
            after = self._nouns.next(after)
        name = self._nouns.complement(after).name if after and after.lower != "by" else ""
        return f"{after.lower} {_PLACE.sub('', name)}" if after and name else ""

    def _named(self, noun: Node | None) -> Named:
        return self._nouns.named(noun and _meant(noun))

    def _verb(self, head: Node) -> Node | None:
        """The verb of "the proxy to crash" or of "the proxy from starting" counts too."""
        if head.is_verb and not self._nouns.is_part(head):
            return head
        if any(aux.tag == "TO" for aux in head.all("aux")):  # a verb that is tagged as a noun
            return head
        for before, word in zip(self._words, self._words[1:], strict=False):
            caused = before.lower == "to" and head.head.lemma in CAUSING
            if caused and word.index > head.index and entry(word.lower).verb and before.tag == "TO":
                return word
            if word.is_verb and word.dep not in ("aux", "auxpass") and word.index > head.index:
                loose = not self._nouns.holds(word.head) and not self._nouns.is_part(word)
                bare = before is head and word.tag in ("VBD", "VBN") and word is self._words[-1]
                bare |= before.lower == "being" and word.tag == "VBN"
                acts = word.tag == "VBG" and word.lemma not in _LIGHT and word.dep == "acl"
                stopped = word.tag == "VBG" and "from" in (before.lower, word.head.lower)
                if loose or bare or stopped or (acts and before is head):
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
        hard = state is not None and (state.lower in _HARD or state.has(("less",)))
        leads_on = inner and inner.is_verb and lemma in _LEADING_ON and not hard
        if inner and not target and (not_doing or leads_on):
            return self._clause(inner, subject, negated=negated ^ not_doing)
        if lemma in CAUSING and (caused := inner or self._child(verb, "ccomp")):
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
        thing, kind = self._named(subject), self._named(target)
        if not target and (where := self._complement(verb)):  # "is at full capacity"
            return Named(thing.name and f"{thing.name} {'not ' * negated}{where}")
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
        doer = self._named(subject)
        theme = self._named(target) if target else doer
        passive = bool(verb.child("auxpass")) or (verb.tag == "VBN" and not verb.child("aux"))
        if verb.lower == "stuck" and theme.name:
            return Named(f"stuck {theme.name}")
        change = changes.VERBS.get(lemma, "")
        if lemma in changes.PACES and head_word(theme.name or lemma) in changes.PACED:
            change = changes.PACES[lemma]
        if lemma == "go down" and noun_class(head_word(theme.name or lemma)) in _SERVICES:
            change = ""
        if lemma == "suffer" and not target and not verb.has(("from",)):
            change = DOWN
        if lemma in changes.PASSING and doer.name and not (passive or (target and theme.name)):
            return Named(doer.name, "" if negated else UP)
        further = [word.lower for word in verb.children if word.tag in ("JJR", "RBR")]
        if lemma in _MOVING and further:  # "prices are driven higher"
            change = changes.ADJECTIVES.get(further[0], "")
        if (
            lemma == "take"
            and doer.name
            and any(w.lower in ("long", "longer") for w in self._words)
        ):
            return Named(f"slow {doer.name}")
        # Prices drop, but a router drops packets.
        if change and not negated and not (lemma == "drop" and (target or passive)):
            return Named(theme.name, changes.combined(change, theme.change))
        if theme.name and (lemma == "impact" or (lemma == "affect" and is_concrete(theme.name))):
            return Named(f"impact on {theme.name}")
        hindered = verb.head.lower == "from"  # "kept us from reporting it"
        hindered |= lemma in ("hit", "fire") and bool(target or verb.child("auxpass"))
        light = (lemma in _LIGHT and not hindered) or (
            target and after and (lemma, after.lower) in _ENDING_IN
        )
        occurs = passive or lemma in OCCURRING or not is_concrete(theme.name)
        agent = "" if doer.name in _PEOPLE else _PLACE.sub("", doer.name)
        if light and theme.name and (target or (occurs and not negated)):
            bare = target and " " not in theme.name and lemma in _UNDERGOING
            name = f"{agent} {theme.name}" if bare and " of " not in agent else theme.name
            return Named(name, DOWN if negated else theme.change)
        name = _PLACE.sub("", theme.name) if target or passive else agent
        if negated:
            if name and not target and lemma in _WORKING | {"start", "succeed"}:
                return Named(f"{name} failure")
            if name and nominal(lemma) and (target or passive) and " of " not in name:
                return Named(f"{name} {nominal(lemma)} failure")
            if target or not name:
                return Named(f"failure to {self._deed(verb)}")
            done = verb.lower if passive else f"{gerund(lemma)} {self._complement(verb)}"
            return Named(f"{name} not {done}")
        adverbs = [changes.ADJECTIVES.get(child.lower, "") for child in verb.all("advmod", "dobj")]
        counted = target and (target.has(("more", "less", "fewer")) or not nominal(lemma))
        moved = counted or (subject and not target and (passive or subject.lemma in changes.NOUNS))
        change = next(filter(None, adverbs), theme.change if moved else "")
        if noun := nominal(lemma):
            if not name:
                return Named(f"{noun} {self._complement(verb)}", change)
            return Named(f"{noun} of {name}" if " of " in name else f"{name} {noun}", change)
        if passive and name and verb.tag == "VBN":
            return Named(f"{verb.lower} {name}", change)
        rest = name if target else self._complement(verb)
        if not (name or rest) and lemma in _EMPTY_VERBS:
            return Named()  # "putting" alone names nothing
        whole = f"{agent} {gerund(lemma)} {rest}"
        said = subject and self._nouns.holds(subject) and len(whole.split()) <= MAX_WORDS
        return Named(whole if said or not target else f"{gerund(lemma)} {rest}", change)

    def _state(self, subject: Node | None, state: Node, *, negated: bool) -> Named:
        word = state.lower
        if state.tag == "VBN" or (word.endswith("ed") and nominal(infinitive(word))):
            return self._action(state, subject, None, negated=negated)
        if inner := self._infinitive(state):
            if word in _HARD:
                verb, _, rest = self._deed(inner).partition(" ")
                return Named(f"difficulty {gerund(verb)} {rest}")
            if word in _NOT_DOING | _ABLE:
                name, change = self._clause(inner, subject, negated=negated ^ (word in _NOT_DOING))
                return Named(name, changes.combined(DOWN * state.has(("less",)), change))
        thing = self._named(subject)
        if not thing.name:
            return thing
        thing = thing._replace(name=thing.name.removesuffix(f" {word}"))
        if change := changes.ADJECTIVES.get(word, ""):
            return Named(thing.name, "" if negated else change)
        if word in _UNAVAILABLE or word == "down" or (negated and f"un{word}" in _UNAVAILABLE):
            return Named(f"{_PLACE.sub('', thing.name)} outage")
        if negated and entry(f"un{word}").adjective:
            return Named(f"un{word} {thing.name}")
        if negated:
            return Named(f"{thing.name} not {word}")
        about = self._complement(state)
        if about.startswith(("about ", "to ", "in ", "with ")) and not state.has(("less",)):
            return Named(f"{_PLACE.sub('', thing.name)} {word} {about}")  # "worried about prices"
        return Named(f"{'less ' * state.has(('less',))}{word} {thing.name}", thing.change)

    def _with_particle(self, verb: Node) -> str:
        lemma = infinitive(verb.lower)
        for word in [*verb.all("prt"), self._nouns.next(verb)]:
            if word and self._nouns.holds(word):
                phrasal = f"{lemma} {word.lower}"
                known = phrasal in changes.VERBS or nominal(phrasal)
                if word.dep == "prt" or (known and not (word.lower == "over" and word.children)):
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
            return None if found.lower in QUANTIFIERS and not found.has(("of",)) else found
        after = self._nouns.next(verb)
        if after and (after.tag == "DT" or after.is_noun) and after.dep != "npadvmod":
            found = self._nouns.after(verb)
        phrase = self._nouns.phrase(found) if found else []
        return found if phrase and noun_class(phrase[-1].lower) != "time" else None

    def _noun_before(self, word: Node) -> Node | None:
        before = [each for each in self._words if each.index < word.index and each.tag != "RB"]
        return head_of(before) if any(each.is_noun for each in before) else None

    def _child(self, word: Node, *deps: str) -> Node | None:
        return next(filter(self._nouns.holds, word.all(*deps)), None)
