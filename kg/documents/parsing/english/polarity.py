"""Whether a clause asserts, hedges or denies what it says."""

from kg.documents.parsing.analysis import ASSERTED, DENIED, HEDGED
from kg.documents.parsing.english.tree import Node
from kg.documents.parsing.english.words import listed

_HEDGES = listed("""
    may might could would possibly perhaps probably likely presumably potentially apparently
    allegedly supposedly reportedly possible potential probable suspected maybe rarely seldom
    """)
_SUPPOSING = listed("""
    think believe suggest suspect suppose hypothesize hypothesise speculate propose assume seem
    appear claim allege postulate presume consider expect predict hope argue say fear theorize
    possible likely probable plausible possibility hypothesis theory belief idea suggestion
    suspicion speculation try attempt aim intend
    """)
_DENYING = listed("""
    fail unable unlikely myth misconception false untrue deny refute disprove doubt doubtful
    impossible refuse incapable ineffective failure inability
    """)
_ASKING = listed("know determine see test ask wonder check learn find investigate")
_UNDECIDED = listed("unclear unknown uncertain whether")
_NEGATORS = listed("not n't nt never neither nor no")
_COMPLEMENTS = listed("ccomp xcomp acl pcomp csubj relcl")
_EVIDENCE = listed("evidence proof indication sign reason data study") | _SUPPOSING | _DENYING


def polarity(node: Node, tree: list[Node]) -> str | None:
    """None if the clause is only asked about."""
    result = ASSERTED
    while True:
        marks = {child.lower for child in node.children if child.dep == "mark"}
        if "whether" in marks or ("if" in marks and _is_asked(node)):
            return None
        if _is_negated(node, tree):
            if result == DENIED:
                return None
            result = DENIED
        elif result == ASSERTED and (marks & {"if", "unless"} or _is_hedged(node)):
            result = HEDGED
        if node.dep == "conj" and _shares_auxiliary(node):
            node = node.head
            continue
        if node.has(("how", "why")):  # asking how takes it for granted
            return result
        if node.dep not in _COMPLEMENTS or not _is_complement(node):
            return result
        node = node.head
        words = {node.lemma, *(c.lemma for c in node.all("acomp", "attr", "dobj", "oprd"))}
        if node.dep == "nsubj" and node.head.lemma == "be":  # "the idea that… is a myth"
            words |= {other.lemma for other in node.head.all("attr", "acomp")}
        elif node.lemma == "be":
            words |= {subject.lemma for subject in node.all("nsubj")}
        if not words.isdisjoint(_DENYING):
            if _is_negated(node, tree) or node.has(("no", "little", "beyond")):
                return result  # "there is no doubt that"
            if result == DENIED:
                return None
            result = DENIED
        elif not words.isdisjoint(_UNDECIDED):
            return None
        elif result == ASSERTED and not words.isdisjoint(_SUPPOSING):
            result = HEDGED
        if any(_lacks(child) for child in (node, *node.all("attr", "dobj", "nsubj", "nsubjpass"))):
            return DENIED
        if node.is_noun and node.dep in ("attr", "dobj") or node.dep == "acomp":
            node = node.head


def _is_asked(node: Node) -> bool:
    return node.dep == "ccomp" or (node.index > node.head.index and node.head.lemma in _ASKING)


def _is_complement(node: Node) -> bool:
    if node.dep in ("acl", "relcl"):
        return node.head.lemma in _EVIDENCE and node.has(("that", "to"))
    # The parser also calls the first of two clauses joined by a semicolon a complement.
    return node.dep != "ccomp" or node.index > node.head.index or node.has(("that",))


def _lacks(node: Node) -> bool:
    return node.lemma in _EVIDENCE and node.has(("no", "little", "insufficient"))


def _shares_auxiliary(node: Node) -> bool:
    own = node.child("nsubj", "nsubjpass", "aux", "auxpass", "neg")
    return not own and node.tag not in ("VBZ", "VBD") and not node.head.has(("but",))


def _is_hedged(node: Node) -> bool:
    return any(c.lower in _HEDGES and c.dep in ("aux", "advmod", "amod") for c in node.children)


def _is_negated(node: Node, tree: list[Node]) -> bool:
    for child in node.children:
        if child.lower in _NEGATORS and child.dep in ("neg", "advmod", "preconj"):
            if child.index > node.index + 2:  # "caused by X, not by Y"
                continue
            after = tree[min(child.index + 1, len(tree) - 1)].lower
            if after not in ("only", "just", "merely", "always", "all", "surprisingly"):
                return True
        elif child.lower == "longer" and child.has(("no",)):
            return True
    return node.dep == "conj" and node.tag == "VBZ" and node.head.has(("nor",))
