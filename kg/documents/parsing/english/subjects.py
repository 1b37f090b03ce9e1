"""What a verb is said of, also where a relative pronoun or nothing stands for it."""

from kg.documents.parsing.english import words as known
from kg.documents.parsing.english.clauses import is_passive, role_of
from kg.documents.parsing.english.lexicon import noun_class
from kg.documents.parsing.english.names import head_word
from kg.documents.parsing.english.phrases import SUBJECTS, Member, Phrases, is_nominal
from kg.documents.parsing.english.tree import Node

_RELATIVE = known.listed("that which who")
_USING = known.listed("use take give prescribe administer need recommend apply install add fit")
_RESULTING = known.listed("""
    cause lead result prevent reduce increase decrease lower raise produce trigger induce
    contribute create damage impair block inhibit protect form
    """)
# "Is thought to cause" and "helps prevent" say what "causes" and "prevents" say.
_RAISING = known.listed("""
    help seem appear tend think believe know show find report say suspect prove continue begin
    start fail go demonstrate consider expect suppose presume hypothesize propose claim
    """)


class Subjects:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases

    def described(self, noun: Node) -> list[Member]:
        """What a modifying clause is about: in "X is a disease that…", X as well."""
        found = self._phrases.single(noun, noun.has(("no",)))
        kind = noun_class(noun.lower)
        while True:
            if noun.dep == "conj" and not noun.child("det"):
                noun = noun.head
                if not is_nominal(noun) or noun_class(noun.lower) != kind or noun.child("prep"):
                    return found
                found = found + self._phrases.single(noun)
            elif noun.dep == "pobj" and noun.head in self._phrases.absorbed:
                outer = noun.head.head
                if self._phrases.own(outer)[:1] != self._phrases.own(noun)[:1]:
                    return found
                noun = outer
            elif noun.dep == "attr" and not noun.head.child("neg"):
                subject = noun.head.child(*SUBJECTS)
                return found if subject and role_of(subject) else found + self.of(noun.head)[0]
            elif noun.dep == "appos" and noun.child("det"):
                return found + self._phrases.single(noun.head)
            else:
                return found

    def of(self, verb: Node) -> tuple[list[Member], str]:
        """The terms that a verb is said of, and the words that lead from them to the verb."""
        subject = verb.child(*SUBJECTS)
        head = verb.head
        if subject and subject.lower not in _RELATIVE:
            return self._phrases.of(verb.all(*SUBJECTS)), ""
        if verb.dep in ("relcl", "acl") and not head.is_verb:
            if verb.has(("to",)) and verb.tag == "VB" and not subject:
                if head.lemma in ("ability", "potential", "capacity", "power"):
                    return self.of(head.head) if head.dep == "dobj" else ([], "")
                if noun_class(head.lower) in ("state", "person", "body", "time"):
                    return [], ""  # the purpose of the clause, not of this noun
            return self.described(head), ""
        if verb.dep == "conj" and head.is_verb:
            return self.of(head)
        if subject or (verb.dep == "advcl" and verb.tag == "VBG" and head.index < verb.index):
            # ", which causes Y" and ", causing Y" are said of a whole clause.
            if not head.is_verb or head is verb or verb.child("mark"):
                return [], ""
            if verb.lemma not in _RESULTING or (subject and subject.lower != "which"):
                return [], ""
            doers = self.of(head)[0]
            return [
                m for m in doers if noun_class(head_word(m.phrase.name)) != "person"
            ], "thereby "
        if verb.dep == "advcl" and verb.tag == "VBN" and not verb.child("mark"):
            return self.of(head)[0], ""
        if verb.dep == "pcomp" and head.lower in ("by", "in", "of", "at", "for"):
            owner = head.head.head if head.head.dep == "acomp" else head.head
            if owner.is_verb and (head.lower == "by" or owner is not head.head):
                return ([], "") if is_passive(owner) else (self.of(owner)[0], "")
        if verb.dep in ("xcomp", "ccomp", "advcl") and verb.tag == "VB" and not verb.has(("how",)):
            return self._controlled(head)
        return [], ""

    def _controlled(self, head: Node) -> tuple[list[Member], str]:
        if head.dep == "acomp":
            return self.of(head.head)
        if not head.is_verb:
            return [], ""
        if head.lemma in _USING:
            return self._phrases.of(head.all("dobj")) or self.of(head)[0], "used to "
        if head.lemma in _RAISING and not head.child("dobj", "attr"):
            return self.of(head)
        return [], ""
