"""Finds trees that cannot be right, and plainer words with which to parse them again."""

from kg.documents.parsing.english.lexicon import infinitive, singular, uses
from kg.documents.parsing.english.stand_ins import is_root_cause
from kg.documents.parsing.english.tree import Node
from kg.documents.parsing.english.words import EMPTY_MODIFIERS, FUNCTION_WORDS, PREPOSITIONS, listed

_SHORT = 8  # tokens; the parser errs most where it has least context
_FINITE = listed("VBZ VBP VBD MD")
_NO_OBJECT = PREPOSITIONS | listed("""
    is are was were has have had can may might could will would should include includes remain
    remains and or that which such
    """)
_TRANSITIVE = ("require", "requires", "required")
_INTRANSITIVE = ("occur", "occurs", "occurred")
_CLAUSES = listed("ROOT conj relcl advcl ccomp acl xcomp pcomp parataxis aux auxpass csubj")
_LINKING = listed("be become seem remain feel look get keep stop start begin continue stay")
_CAUSAL = listed("cause trigger")
_PHRASAL = {"result": ("in", "from"), "lead": ("to",), "stem": ("from",)}


def clarified(tree: list[Node], shown: list[str]) -> list[str] | None:
    """Words to parse again, if a verb was taken for a noun or a noun for a verb."""
    inner = [n for n in tree[1:-1] if not is_root_cause(tree[n.index - 1].lower, n.lower)]
    verbs = [node for node in inner if _is_missed_verb(node, tree)]
    if not verbs and 3 <= len(tree) <= 25 and not _has_clause(tree):
        candidates = [node for node in inner if _could_be_verb(node, tree)]
        verbs = [max(candidates, key=_verbness)] if candidates else []
    words = list(shown)
    for node in tree[1:]:
        if _is_missed_noun(node, tree) and node not in verbs:
            words[node.index] = "products" if singular(node.lower) != node.lower else "disease"
    if 3 <= len(tree) <= _SHORT:
        last = tree[-1] if tree[-1].lower[0].isalnum() else tree[-2]
        if _is_missed_object(last, tree):
            words[last.index] = "money"
            verbs = verbs or [node for node in tree[1:-1] if _is_plain_root(node)]
    for verb in verbs:
        before, after = tree[verb.index - 1], tree[verb.index + 1]
        forms = _INTRANSITIVE if after.lower in PREPOSITIONS else _TRANSITIVE
        form = 2 if verb.lower.endswith("ed") else int(infinitive(verb.lower) != verb.lower)
        words[verb.index] = forms[form]
        if _is_noun(before):
            words[before.index] = "company" if form else "companies"
        if _is_noun(after) or (after.lower.endswith("ing") and after.index >= len(tree) - 2):
            words[after.index] = "products" if singular(after.lower) != after.lower else "money"
    return words if words != shown else None


def _is_noun(node: Node) -> bool:
    use = uses(node.lower)
    unknown = not any(use[:4]) and not node.lower.endswith("ly")
    return _is_content(node) and (unknown or use.noun > use.adjective + use.adverb)


def _is_plain_root(node: Node) -> bool:
    return node.dep == "ROOT" and node.tag in ("VBZ", "VBP") and not node.has(("to",))


def _is_missed_object(node: Node, tree: list[Node]) -> bool:
    """The last word of "Iron increases swelling" or of "Rain leads to rust"."""
    if node.is_noun and node.dep in ("dobj", "pobj", "attr", "conj") or not _is_content(node):
        return False
    verbs = [other for other in tree[: node.index] if other.is_verb and other.dep != "aux"]
    if not verbs or any(verb.lemma in _LINKING for verb in verbs):
        return False
    if tree[node.index - 1].lower == "to" and uses(node.lower).verb and verbs[-1].lemma != "lead":
        return False
    use = uses(node.lower)
    return node.lower.endswith("ing") or (use.noun >= max(use.adjective, 1) and not use.adverb)


def _is_missed_noun(node: Node, tree: list[Node]) -> bool:
    if not node.is_verb or not _is_noun(node):
        return False
    before = tree[node.index - 1]
    if before.is_verb and before.lemma in ("cause", "prevent"):
        return not node.child("dobj", "det")
    if before.lower == "to" and infinitive(tree[node.index - 2].lower) in ("lead", "due"):
        return True
    return not uses(node.lower).verb and uses(node.lower).noun > 0


def _is_content(node: Node) -> bool:
    return node.lower[0].isalpha() and node.lower not in FUNCTION_WORDS


def _has_clause(tree: list[Node]) -> bool:
    if len(tree) > _SHORT:
        return any(node.tag in _FINITE for node in tree)
    # In "Floods damage crops" the parser may take the last word for the verb.
    return any(
        node.is_verb
        and any(s.tag != "JJ" for s in node.all("nsubj", "nsubjpass", "csubj", "expl"))
        and node.child("aux", "auxpass", "dobj", "attr", "acomp", "prep", "xcomp", "advmod")
        for node in tree
    )


def _could_be_verb(node: Node, tree: list[Node]) -> bool:
    before, after = tree[node.index - 1], tree[node.index + 1]
    if not (_is_content(node) and _is_content(before) and after.lower[0].isalnum()):
        return False
    if after.lower in ("of", "and", "or", "by") or node.lower.endswith("ing"):
        return False
    use = uses(node.lower)
    inflected = infinitive(node.lower) != node.lower
    agrees = inflected or before.lower.endswith(("s", "a", "i")) or "and" in _lowers(tree, node)
    # A heading has no full stop, and often no verb either.
    likely = tree[-1].lower in ".!" or use.verb > use.noun or node.lemma in _CAUSAL
    coined = not any(use[:4]) and node.lower.endswith(("ates", "izes", "ises", "ifies"))
    return (use.verb > 0 or coined) and agrees and likely and before.lower not in EMPTY_MODIFIERS


def _lowers(tree: list[Node], until: Node) -> list[str]:
    return [node.lower for node in tree[: until.index]]


def _verbness(node: Node) -> float:
    use = uses(node.lower)
    return (
        (use.verb + 1) / (sum(use[:4]) + 1)
        + (infinitive(node.lower) in _CAUSAL)
        + node.lower.endswith("s") / 4
    )


def _is_missed_verb(node: Node, tree: list[Node]) -> bool:
    # A verb that hangs on a noun as its conjunct was parsed as a noun, whatever its tag.
    stray = node.tag in ("VBZ", "VBP", "JJ") and node.dep not in _CLAUSES
    stray = stray or (node.is_verb and node.dep == "conj" and node.head.is_noun)
    if not (node.is_noun or stray) or not node.text.islower():
        return False
    use = uses(node.lower)
    if not use.verb or node.lower.endswith(("ing", "ed")):
        return False
    before, after = tree[node.index - 1], tree[node.index + 1]
    if before.tag in ("DT", "PRP$", "POS", "IN", "CD") and before.lower != "that":
        return False
    lemma = infinitive(node.lower)
    if lemma in _PHRASAL:
        finite = any(other.tag in _FINITE for other in (node.head, *node.head.children))
        relative = node.head.dep == "relcl" and node.head.lemma in _CAUSAL
        return after.lower in _PHRASAL[lemma] and before.is_noun and (relative or not finite)
    if after.lower in _NO_OBJECT or not after.lower[0].isalnum():
        return False
    if lemma in _CAUSAL:
        return before.lower not in EMPTY_MODIFIERS and (
            before.tag != "JJ" or not uses(before.lower).adjective
        )
    return not (use.noun or use.adjective)
