"""Corrects the parser's commonest wrong attachments, by what class of noun fits where."""

from kg.documents.parsing.english import words as known
from kg.documents.parsing.english.lexicon import is_effect, noun_class, singular
from kg.documents.parsing.english.names import is_label
from kg.documents.parsing.english.phrases import SUBJECTS, exemplifies, is_symbol, objects
from kg.documents.parsing.english.tree import Node

_CONCRETE = known.listed("body location person time group animal plant object artifact quantity")
_CAUSED = known.listed("caused triggered induced resulting characterized due provoked secondary")
_LIGHT = known.ROLES | known.RISKS | known.listed("rise protection relief impact influence")
_SEPARATING = known.listed("""
    protect separate distinguish differentiate remove keep stop transmit pass spread inherit move
    transfer take carry contract catch shield block release absorb make obtain extract
    """)


def reattach(tree: list[Node]) -> None:
    for node in tree:
        if len(subjects := node.all(*SUBJECTS)) == 2 and subjects[0].tag == "VBG":
            subjects[1].attach(subjects[0], "dobj")  # "drinking alcohol causes"
    for node in tree[1:]:
        _join_nouns(tree[node.index - 1], node)
        if node.is_verb:
            _place_participle(node, tree)
        elif node.dep == "conj" and node.tag == "IN":
            _place_repeated_preposition(node)
        if node.lower == "due" and tree[min(node.index + 1, len(tree) - 1)].lower == "to":
            _due_to(node, tree)
        if exemplifies(node):
            _place_examples(node, tree)
        elif node.dep == "prep":
            _place_preposition(node, tree[node.index - 1])
        if node.lower in _CAUSED and node.dep in ("acl", "relcl", "prep", "amod"):
            _raise_modifier(node)
        elif node.dep == "relcl" and node.lemma in ("cause", "lead", "result"):
            _raise_relative_clause(node)
        elif node.dep == "conj" and node.is_noun and node.head.is_noun:
            _place_conjunct(node, tree)
        elif node.dep == "appos" and node.has(("a", "an", "the")):
            _place_apposition(node, tree)
        elif node.dep == "conj" and node.child("aux") and node.head.has(("to",)):
            _leave_infinitive(node)
        elif node.dep == "ccomp" and node.head.dep == "relcl":
            _end_relative_clause(node)
    for node in tree[:-2]:
        if node.dep in ("nmod", "compound") and tree[node.index + 1].lower in ("and", "or", ","):
            _separate(node)


def _governor(noun: Node) -> Node | None:
    """The noun before the preposition whose object this is."""
    while noun.dep == "conj":
        noun = noun.head
    if noun.dep == "pobj" and noun.head.dep == "prep" and noun.head.head.is_noun:
        return None if exemplifies(noun.head) else noun.head.head
    return None


def _open_nouns(tree: list[Node], start: int) -> list[Node]:
    """The nouns that words from `start` on could attach to, the nearest first."""
    noun = next((node for node in tree[max(0, start - 3) : start][::-1] if node.is_noun), None)
    found = []
    while noun:
        found.append(noun)
        noun = _governor(noun)
    return found


def _place_preposition(node: Node, before: Node) -> None:
    if not before.is_noun or node.head is before:
        return
    lemma, head = singular(before.lower), node.head
    light = lemma in _LIGHT and before.dep in ("dobj", "attr") and head is before.head
    explains = node.lower in ("from", "after", "following") and is_effect(lemma)
    if (
        (head.is_verb and node.lower in known.COMPLEMENTS.get(lemma, ()))
        or (light and node.lower in ("in", "on", "to", "for", "against", "from", "of"))
        or (explains and head.lemma not in _SEPARATING and before.dep in ("dobj", "conj", "pobj"))
    ):
        node.attach(before, "prep")


def _place_examples(node: Node, tree: list[Node]) -> None:
    """To the noun of their class if there is one, and else not to a verb."""
    nouns = _open_nouns(tree, node.index - (node.lower == "as"))
    kinds = {noun_class(item.lower) for item in objects(node)} - {""}
    if node.head.is_noun and noun_class(node.head.lower) in kinds:
        return
    fitting = [noun for noun in nouns if noun_class(noun.lower) in kinds]
    if node.head.tag != "NNS":
        fitting += [noun for noun in nouns if noun.tag == "NNS"]
    if not node.head.is_noun:
        fitting += nouns
    if fitting:
        node.attach(fitting[0], "prep")


def _due_to(node: Node, tree: list[Node]) -> None:
    """The parser has four analyses of "due to"; this leaves the one of a preposition."""
    to = tree[node.index + 1]
    for target in to.all("pobj", "pcomp"):
        target.attach(node, "pobj")
    to.attach(node, "fixed")
    node.tag = "IN"
    if node.head is not node:
        node.dep = "prep"
    before = tree[node.index - 1]
    inner = before.dep == "pobj" and not is_effect(before.lower)
    if before.is_noun and before.dep not in SUBJECTS and node.head.is_verb and not inner:
        node.attach(before, "prep")


def _raise_modifier(node: Node) -> None:
    """In "pain in the chest caused by X" it is not the chest that is caused."""
    while (governor := _governor(node.head)) and governor.lemma not in known.ROLES:
        kind = noun_class(node.head.lower)
        if kind not in _CONCRETE and (governor.lemma not in known.RELATIONAL or kind == "state"):
            return
        node.attach(governor, node.dep)
        if node.head is not governor:
            return


def _place_conjunct(node: Node, tree: list[Node]) -> None:
    """In "loss of vision and headache" the headache is not lost."""
    kind = noun_class(node.lower)
    start = min([node.index, *(child.index for child in node.children)])
    nouns = _open_nouns(tree, start)
    if nouns and is_symbol(nouns[0]) and any(map(is_symbol, tree[start : node.index + 1])):
        node.attach(nouns[0], "conj")
        return
    if kind == noun_class(node.head.lower):
        return
    if node.head not in nouns:
        return
    at = nouns.index(node.head)
    if kind in _CONCRETE or kind == "substance":
        if lower := next((noun for noun in nouns[:at] if noun_class(noun.lower) == kind), None):
            node.attach(lower, "conj")
        return
    for governor in nouns[at + 1 :]:
        if governor.lemma in known.TRANSPARENT | known.RISKS | known.ROLES:
            return
        unlike = kind and noun_class(node.head.lower) == "body" and is_effect(governor.lower)
        alike = kind in ("state", noun_class(governor.lower)) or node.lemma in known.RELATIONAL
        fuller = node.child("amod") and not node.head.child("amod", "compound")
        if alike or unlike or (fuller and governor.lemma in known.RELATIONAL):
            node.attach(governor, "conj")
            return


def _end_relative_clause(verb: Node) -> None:
    """In "genes that cause X disrupt Y" it is not X that disrupts."""
    inner, subject = verb.head, verb.child("nsubj", "nsubjpass")
    finite = verb.tag in ("VBZ", "VBP", "VBD") or verb.child("auxpass")
    if subject and finite and inner.lemma in ("cause", "prevent") and not verb.has(("to",)):
        subject.attach(inner, "dobj")
        verb.attach(inner.head, "relcl")


def _separate(node: Node) -> None:
    """There is no "nausea pain" in "nausea and muscle pain"."""
    head = node.head
    alone = node.tag == "NNS" or noun_class(node.lower) in ("state", "feeling")
    if (
        is_symbol(node)
        or head.index < node.index
        or not node.is_noun
        or (node.child("conj") and not alone)
    ):
        return
    for modifier in head.all("amod", "compound"):
        if modifier.index < node.index:
            modifier.attach(node, modifier.dep)
    last = node
    while following := last.child("conj"):
        last = following
    if last is not node and last.index < head.index:
        last.attach(head, "compound")
    node.dep = "conj"


def _join_nouns(before: Node, node: Node) -> None:
    """Two nouns in a row are one phrase, as in "porphyria cutanea"."""
    if not (before.is_noun and node.tag in ("NN", "NNS", "NNP", "FW")):
        return
    if before.dep not in (*SUBJECTS, "dobj", "pobj", "conj") or node.dep in ("ROOT", *SUBJECTS):
        return
    if is_label(node.lower) or noun_class(node.lower) == "time":
        return
    if node.dep in ("compound", "nmod", "amod", "poss"):
        return
    if node.head is before or (node.head is before.head and node.dep in (before.dep, "npadvmod")):
        head, dep = before.head, before.dep
        node.attach(head, dep)
        for child in list(before.children):
            child.attach(node, child.dep)
        before.attach(node, "compound")


def _place_participle(node: Node, tree: list[Node]) -> None:
    before, head = tree[node.index - 1], node.head
    if node.lower in _CAUSED and node.child("agent") and before.is_noun:
        if node.dep in ("conj", "advcl") and not node.child(*SUBJECTS, "auxpass"):
            node.attach(before, "acl")
    elif node.tag == "VBG" and head.lemma == "cause" and node.dep in ("xcomp", "ccomp"):
        if subject := node.child("nsubj"):  # "causes illnesses ranging from…"
            subject.attach(head, "dobj")
            node.attach(subject, "acl")
        else:
            node.dep = "dobj"
    elif node.tag == "VBG" and node.dep == "advcl" and before.lower == ",":
        listed = tree[node.index - 2]
        if listed.is_noun and not node.child("dobj", "prep") and node.child("conj", "cc"):
            node.attach(listed, "conj")  # "causes fever, coughing and pain"


def _place_repeated_preposition(node: Node) -> None:
    """The second "by" of "caused by X or by Y" belongs with the first."""
    for ancestor in node.ancestors():
        first = next((c for c in ancestor.all("prep", "agent") if c.lower == node.lower), None)
        if first and first.index < node.index:
            node.attach(first, "conj")
            return


def _raise_relative_clause(node: Node) -> None:
    """In "a disease of the skin that causes X" it is not the skin that causes."""
    while governor := _governor(node.head):
        if noun_class(node.head.lower) not in ("body", "person", "location", "time"):
            return
        node.attach(governor, "relcl")
        if node.head is not governor:
            return


def _place_apposition(node: Node, tree: list[Node]) -> None:
    """To the nearest noun of its class, or else of its number."""
    nouns = _open_nouns(tree, min(child.index for child in node.children))
    kind = noun_class(node.lower)
    alike = [noun for noun in nouns if noun_class(noun.lower) == kind]
    if noun_class(node.head.lower) != kind:
        for noun in alike or [noun for noun in nouns if noun.tag == node.tag == "NNS"]:
            node.attach(noun, "appos")
            return


def _leave_infinitive(verb: Node) -> None:
    """In "X causes cells to swell and can lead to Y" it is X that can lead to Y."""
    if not verb.has(("to",)) and verb.head.dep in ("ccomp", "xcomp", "advcl"):
        verb.attach(verb.head.head, "conj")
