"""The parts of a clause from which a pattern is made."""

from collections.abc import Iterator

from kg.documents.parsing.english import words as known
from kg.documents.parsing.english.lexicon import infinitive, uses
from kg.documents.parsing.english.phrases import conjuncts, exemplifies, objects
from kg.documents.parsing.english.tree import Node

STOPPING = known.listed("prevent stop keep block protect inhibit prohibit discourage")


def is_passive(verb: Node) -> bool:
    if verb.child("auxpass", "agent"):
        return True
    if verb.tag not in ("VBN", "VBD") or verb.child("aux", "dobj", "nsubj"):
        return False
    return is_passive(verb.head) if verb.dep == "conj" else verb.tag == "VBN" or verb.dep == "acl"


def verb_word(verb: Node, passive: bool) -> str:
    """The lemma, but "founded" stays, since "found" would be read as a form of "find"."""
    lemma = infinitive(verb.lower)
    return verb.lower if passive or infinitive(lemma) != lemma else lemma


def particles(verb: Node) -> list[str]:
    """With a stranded preposition, as in "referred to as"."""
    return [
        child.lower
        for child in verb.children
        if child.dep == "prt"
        or (child.dep == "advmod" and child.lower in known.PARTICLES and child.index > verb.index)
        or (child.dep == "prep" and child.lower == "to" and not child.children)
    ]


def prepositions_of(node: Node) -> Iterator[tuple[Node, str]]:
    seen = set()  # the second "to" of "leads to damage to X" is not the verb's
    for child in node.children:
        if child.dep in ("prep", "agent", "dative") and child.index > node.index:
            if child.lower in seen and node.is_verb and child.dep != "agent":
                continue
            seen.add(child.lower)
            for each in conjuncts(child):
                if not exemplifies(each) and each.tag in ("IN", "TO", "VBG", "RP", "RB"):
                    two = {"due": "due to", "because": "because of"}
                    yield each, two.get(each.lower, each.lower)
                    for inner in each.all("prep"):
                        if inner.index == each.index + 1:
                            yield inner, f"{each.lower} {inner.lower}"


def shared_objects(verb: Node) -> list[Node]:
    """The object that "prevents and treats Y" gives to both verbs."""
    other = verb.child("conj")
    if other and other.is_verb and other.index <= verb.index + 2 and not is_passive(verb):
        return other.all("dobj")
    return []


def outcome_of(verb: Node, tree: list[Node]) -> tuple[Node, str] | None:
    """The ending of "causes cells to die" or "stops X from causing Y", with its noun."""
    for child in verb.all("ccomp"):
        if (subject := child.child("nsubj", "nsubjpass")) and not child.child("mark"):
            if child.has(("to",)):
                return subject, f"to {child.lemma}"
            if child.tag.startswith("JJ"):
                return subject, child.lower
    target = verb.child("dobj")
    if not target or not (verb.lemma == "cause" or verb.lemma in STOPPING):
        return None
    # By the words, since the parser attaches these endings anywhere.
    for at in range(target.index + 1, min(target.index + 9, len(tree) - 1)):
        before, word, after = tree[at - 1 : at + 2]
        if (word.is_verb and word.dep != "amod") or word.lower in (";", "that", "which"):
            break
        if after.tag == "RB" and at + 2 < len(tree):
            after = tree[at + 2]
        use = uses(after.lower)
        if verb.lemma == "cause" and word.lower == "to" and before.lower != "due":
            bare = use.verb and infinitive(after.lower) == after.lower and not use.adjective
            if after.tag == "VB" or (bare and before.lemma not in known.COMPLEMENTS):
                return target, f"to {after.lower}"
        elif verb.lemma != "cause" and word.lower == "from" and after.lower.endswith("ing"):
            return target, f"from {after.lower}"
    return None


def has_gerund(preposition: Node) -> bool:
    return any(item.lower.endswith("ing") for item in objects(preposition))


def role_of(noun: Node) -> Node | None:
    """The noun that names a relation in "one of the main causes of Y"."""
    while noun.lemma in known.TRANSPARENT and noun.lemma not in known.ROLES:
        inner = [item for p in noun.all("prep") if p.lower == "of" for item in objects(p)]
        if not inner:
            return None
        noun = inner[0]
    return noun if noun.lemma in known.ROLES and any(prepositions_of(noun)) else None


def noun_word(noun: Node) -> str:
    compounds = (f"{child.lower} {noun.lemma}" for child in noun.all("compound", "amod"))
    return next((name for name in compounds if name in known.COMPOUND_NOUNS), noun.lemma)
