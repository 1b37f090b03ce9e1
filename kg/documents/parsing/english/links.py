"""The pairs of terms that a verb, an adjective, a noun or a preposition joins."""

from typing import NamedTuple

from kg.documents.parsing.analysis import ASSERTED, DENIED, Phrase
from kg.documents.parsing.english import words as known
from kg.documents.parsing.english.clauses import (
    STOPPING,
    has_gerund,
    is_passive,
    noun_word,
    outcome_of,
    particles,
    prepositions_of,
    role_of,
    shared_objects,
    verb_word,
)
from kg.documents.parsing.english.lexicon import noun_class
from kg.documents.parsing.english.patterns import compound_pattern
from kg.documents.parsing.english.phrases import (
    SUBJECTS,
    Member,
    Phrases,
    conjuncts,
    examples,
    is_nominal,
    objects,
)
from kg.documents.parsing.english.polarity import polarity
from kg.documents.parsing.english.subjects import Subjects
from kg.documents.parsing.english.tree import Node

_NAMING = known.listed("called named termed")
_OPTIONAL_OBJECT = known.listed("protect guard defend shield predispose put help supply")


class Pair(NamedTuple):
    first: Phrase
    second: Phrase
    pattern: str
    polarity: str


class Linker:
    def __init__(self, tree: list[Node], phrases: Phrases) -> None:
        self._tree, self._phrases = tree, phrases
        self._subjects = Subjects(phrases)
        self._pairs: list[Pair] = []

    def pairs(self) -> list[Pair]:
        for head, ending, inner in self._phrases.compounds:
            self._pairs.append(Pair(head, inner, compound_pattern(ending), ASSERTED))
        for node in self._tree:
            if node.is_verb and node.dep not in ("aux", "auxpass", "amod", "compound", "prep"):
                self._verb(node)
            elif node.is_noun and is_nominal(node):
                self._noun(node)
        return self._pairs

    def _add(self, firsts: list[Member], pattern: str, seconds: list[Member], mood: str) -> None:
        for first in firsts:
            for second in seconds:
                denied = first.denied or second.denied
                self._pairs.append(
                    Pair(first.phrase, second.phrase, pattern, DENIED if denied else mood)
                )

    def _verb(self, verb: Node) -> None:
        subjects, lead = self._subjects.of(verb)
        mood = polarity(verb, self._tree)
        if mood is None:
            return
        if verb.lemma in ("be", "include"):
            self._copula(verb, subjects, mood)
            return
        passive = is_passive(verb)
        word = " ".join([verb_word(verb, passive), *particles(verb)])
        if verb.lower in ("known", "called") and verb.has(("also",)):
            word = f"also {word}"
        if verb.lower in _NAMING | {"known"} and verb.dep in ("acl", "relcl"):
            subjects = [Member(phrase) for phrase in self._phrases.own(verb.head)]
        targets = verb.all("dobj", "oprd", "attr") or shared_objects(verb)
        if verb.child("agent"):
            targets = []
        risk = verb.child("nsubjpass")
        if risk and risk.lemma in known.RISKS and (agent := verb.child("agent")):
            self._through(self._phrases.of(objects(agent)), verb.lemma, risk, mood)
            return
        if outcome := outcome_of(verb, self._tree):
            target, ending = outcome
            self._add(subjects, f"_ {lead}{word} _ {ending}", self._phrases.of([target]), mood)
            return
        for target in targets:
            self._object(subjects, f"{lead}{word}", target, mood)
        for preposition, words in prepositions_of(verb):
            # "Plants make sugar from water" does not say that plants are made from water.
            if not verb.child("dobj") or verb.lemma in _OPTIONAL_OBJECT:
                self._oblique(subjects, f"{lead}{word} {words}", preposition, mood)
            if targets and words in ("into", "from", "with", "to") and not passive:
                seconds = self._phrases.of(objects(preposition))
                self._add(self._phrases.of(targets), f"{word} _ {words} _", seconds, mood)
        for adjective in verb.all("acomp"):
            self._adjective(subjects, adjective, mood)

    def _object(self, subjects: list[Member], words: str, target: Node, mood: str) -> None:
        if not subjects:
            return
        if target.lemma not in known.RISKS:
            self._add(subjects, f"_ {words} _", self._phrases.of([target]), mood)
        for noun in conjuncts(target):
            named = noun.lemma in known.RISKS or noun.lemma in known.ROLES
            if named or (noun is target and noun.lemma not in known.TRANSPARENT | known.MEASURES):
                self._through(subjects, words, noun, mood)

    def _through(self, subjects: list[Member], words: str, noun: Node, mood: str) -> None:
        """A pattern that runs through a noun: "_ reduce risk of _", "_ be cause of _"."""
        name = noun_word(noun)
        if noun.has(("no",)):
            mood = DENIED
        elif mood == ASSERTED:
            mood = polarity(noun, self._tree) or mood
        if noun.lemma in known.RISKS:
            modifiers = [m for m in noun.all("compound") if m.is_noun]
            inner = [Member(p) for m in modifiers[-1:] if (p := self._phrases.modifier(m))]
            self._add(subjects, f"_ {words} {name} of _", inner, mood)
        for preposition, word in prepositions_of(noun):
            seconds = self._phrases.of(objects(preposition))
            self._add(subjects, f"_ {words} {name} {word} _", seconds, mood)

    def _oblique(self, subjects: list[Member], words: str, preposition: Node, mood: str) -> None:
        if self._tree[preposition.index - 1].lower == "not":
            mood = DENIED
        for target in objects(preposition):
            through = target.lemma in known.ROLES or words.endswith(" at")
            if (through or target.lemma == "response") and target.child("prep"):
                self._through(subjects, words, target, mood)
                if not examples(target) and target.lemma not in known.TRANSPARENT:
                    continue
            self._add(subjects, f"_ {words} _", self._phrases.of([target]), mood)

    def _adjective(self, subjects: list[Member], adjective: Node, mood: str) -> None:
        for each in conjuncts(adjective):
            for preposition, words in prepositions_of(each):
                self._oblique(subjects, f"{each.lower} {words}", preposition, mood)

    def _copula(self, verb: Node, subjects: list[Member], mood: str) -> None:
        subject = verb.child(*SUBJECTS)
        targets = verb.all("attr", "dobj")
        roles = [role for noun in conjuncts(subject) if (role := role_of(noun))] if subject else []
        for role in roles:
            self._through(self._phrases.of(targets), "be", role, mood)
        if roles and targets:
            return
        if subject and subject.has(("the",)) and subject.lemma not in known.TRANSPARENT:
            named = [target for target in targets if not target.child("det")]
            self._through(self._phrases.of(named), "be", subject, mood)  # "the capital of Y is X"
        for target in targets:
            if verb.lemma == "include":
                self._add(subjects, "_ include _", self._phrases.of([target]), mood)
            else:
                for noun in conjuncts(target):
                    self._predicate(subjects, noun, mood)
        for adjective in verb.all("acomp"):
            self._adjective(subjects, adjective, mood)
        if not targets and not verb.child("acomp"):
            for preposition, words in prepositions_of(verb):
                if words == "among":
                    for noun in objects(preposition):
                        self._predicate(subjects, noun, mood)
                    continue
                self._oblique(subjects, f"be {words}", preposition, mood)
        elif (bare := verb.child("acomp")) and not bare.child("prep"):
            for preposition, words in prepositions_of(verb):
                if preposition.index == bare.index + 1:
                    self._oblique(subjects, f"{bare.lower} {words}", preposition, mood)

    def _predicate(self, subjects: list[Member], noun: Node, mood: str) -> None:
        if role := role_of(noun):
            self._through(subjects, "be", role, mood)
            return
        kind = noun.lemma in known.KINDS and noun.child("prep")
        seconds = [Member(phrase, noun.has(("no",))) for phrase in self._phrases.own(noun)]
        self._add(subjects, "_ be kind of _" if kind else "_ be _", seconds, mood)
        if noun.is_noun and noun.lemma not in known.TRANSPARENT | known.MEASURES:
            self._through(subjects, "be", noun, mood)

    def _noun(self, noun: Node) -> None:
        phrases = self._phrases
        own = [Member(phrase) for phrase in phrases.own(noun)]
        if noun in phrases.glosses:
            self._add(own, "_ ( _ )", [Member(phrases.glosses[noun])], ASSERTED)
        if items := self._phrases.of(examples(noun)):
            if role_of(noun) is noun:
                self._through(items, "be", noun, ASSERTED)
            else:
                self._add(own, "_ such as _", items, ASSERTED)
        if noun.dep == "conj" and noun.has(("other",)):
            earlier = noun
            while earlier.dep == "conj" and is_nominal(earlier.head):
                earlier = earlier.head
                self._add(own, "_ such as _", phrases.single(earlier), ASSERTED)
        if noun.dep == "appos" and noun.has(("a", "an", "the")) and not noun.child("conj"):
            self._predicate(phrases.single(noun.head), noun, ASSERTED)
        for adjective in noun.all("amod", "acl"):
            if adjective.index > noun.index and adjective.tag == "JJ":
                self._adjective(self._subjects.described(noun), adjective, ASSERTED)
        self._noun_prepositions(noun, own)

    def _noun_prepositions(self, noun: Node, own: list[Member]) -> None:
        prepositions = list(prepositions_of(noun))
        for preposition, words in prepositions:
            if preposition in self._phrases.absorbed or noun.lemma in known.ROLES - {"effect"}:
                continue
            if words == "from" and noun.head.lemma in STOPPING and has_gerund(preposition):
                continue
            firsts = own
            if words in ("due to", "from", "after"):
                firsts = self._subjects.described(noun)
            self._add(firsts, f"_ {words} _", self._phrases.of(objects(preposition)), ASSERTED)
        if len(prepositions) == 1 and noun_class(noun.lower) == "act":
            for item in objects(prepositions[0][0])[:1]:
                prepositions += [p for p in prepositions_of(item) if p[1] in ("with", "by")]
        if len(prepositions) == 2 and prepositions[0][1] == "of":
            firsts, seconds = (self._phrases.of(objects(p)) for p, _ in prepositions)
            if prepositions[1][1] in ("with", "by", "to", "into", "from", "on"):
                self._add(firsts, f"{noun.lemma} of _ {prepositions[1][1]} _", seconds, ASSERTED)
