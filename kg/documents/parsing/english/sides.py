"""The events that a claim's cause or effect stands for: here, or elsewhere in the document."""

from itertools import takewhile

from kg.documents.parsing.analysis import PREVIOUS, TOPIC, Event
from kg.documents.parsing.english.events import named
from kg.documents.parsing.english.nouns import DURATIONS
from kg.documents.parsing.english.phrases import SUBJECTS, conjuncts
from kg.documents.parsing.english.reader.claims import Side
from kg.documents.parsing.english.reader.features import head_of
from kg.documents.parsing.english.tree import Node
from kg.documents.parsing.english.vagueness import is_vague
from kg.documents.parsing.english.words import PREPOSITIONS, listed

MAX_FOLLOWING = 10
_POINTING = listed("this that these those such")
_PRONOUNS = _POINTING | listed("it they them which so")
# After "the" or "this", these stand for what the document is about.
_TOPICS = listed("incident outage alert disruption accident condition disorder disease syndrome")
_TROUBLES = listed("issue problem event")  # and these do after "the"
_AGAIN = listed("recurrence reoccurrence repeat incident")  # and these always
# These say only that something was mentioned.
_SHELLS = _TROUBLES | listed("""
    incident alert situation condition disorder disease syndrome behavior state oversight mistake
    action process scenario effect factor combination case pattern approach fact development
    """)
_ASIDES = listed("advcl cc conj punct relcl mark parataxis appos intj dep")
_EDGES = frozenset(("IN", "TO", "CC", ",", ".", ":", "WRB", "-LRB-", "-RRB-"))


def events(side: Side, other: Side, tree: list[Node]) -> list[Event]:
    if isinstance(side, str):
        return [Event(0, 0, "", refers=side)]
    free = [word for word in tree if isinstance(other, str) or word not in other]
    side = _whole(side, free, tree)
    head = head_of(side)
    if len(side) == 1 and head.lower in _PRONOUNS:
        antecedent = _antecedent(head, tree)
        if antecedent is None:
            return [Event(head.start, head.stop, "", refers=PREVIOUS)]
        side = clause(antecedent, tree)
        side = list(takewhile(lambda word: word in free, side)) or [head]
        return [event(side, [])]
    subject = head.head.child(*SUBJECTS) if head.dep == "attr" else None
    if subject and subject.is_noun and subject in free and is_vague(named(side, []).name):
        side, head = clause(subject, tree), subject  # "X is a disease that causes Y"
    return [event(words, _following(words, free, tree)) for words in _listed(side, head)]


def event(words: list[Node], following: list[Node]) -> Event:
    name, change = named(words, following)
    start, stop, first = words[0].start, words[-1].stop, words[0].lower
    noun = name.removeprefix("core ").removeprefix("primary ")
    if noun in DURATIONS or noun == "result" or _is_loose_adjective(words):
        return Event(start, stop, "")
    if noun in _AGAIN or (first == "the" and noun in _TROUBLES):
        return Event(start, stop, "", refers=TOPIC)
    if first in _POINTING or (first == "the" and noun in _TOPICS):
        refers = TOPIC if noun in _TOPICS else PREVIOUS
        if noun in _SHELLS and not change:
            return Event(start, stop, "", refers=refers)
        if len(words) <= 3 and head_of(words).is_noun and words[-1].lemma == noun:
            return Event(start, stop, name, change, refers)
    return Event(start, stop, name, change if name else "")


def clause(head: Node, tree: list[Node]) -> list[Node]:
    """A word with those that depend on it, less other clauses and what comes before its subject."""
    words = [head]
    for word in words:
        for child in word.children:
            fronted = word.is_verb and child.dep == "prep" and child.index < word.index
            if child.dep not in _ASIDES and not fronted:
                words.append(child)
    indexes = [word.index for word in words]
    return tree[min(indexes) : max(indexes) + 1]


def _is_loose_adjective(words: list[Node]) -> bool:
    """As "social" is, when it is cut from "social and economic change"."""
    last = words[-1]
    return last.tag == "JJ" and last.dep == "amod" and last.head.index > last.index + 1


def _whole(words: list[Node], free: list[Node], tree: list[Node]) -> list[Node]:
    """Without loose words at its edges, and with all of any compound noun that it cuts."""
    first, last = words[0].index, words[-1].index
    while first < last and tree[first].tag in _EDGES and tree[first].lower != "per":
        first += 1
    while first < last and (tree[last].tag in _EDGES - {"IN"} or tree[last].dep in ("det", "prep")):
        last -= 1
    while first and tree[first - 1] in free and _is_compound(tree[first - 1], tree[first]):
        first -= 1
    while last + 1 < len(tree) and tree[last + 1] in free and _is_compound(*tree[last : last + 2]):
        last += 1
    return tree[first : last + 1]


def _is_compound(first: Node, second: Node) -> bool:
    return first.dep == "compound" and first.is_noun and second.is_noun


def _following(words: list[Node], free: list[Node], tree: list[Node]) -> list[Node]:
    found: list[Node] = []
    for word in tree[words[-1].index + 1 :][:MAX_FOLLOWING]:
        verb = word.is_verb and word.dep not in ("amod", "compound")
        if verb or word not in free or word.tag in ("CC", ",", ".", ":", "WDT", "MD"):
            break
        found.append(word)
    return found if len(found) > 1 and found[0].lower in PREPOSITIONS else []


def _listed(words: list[Node], head: Node) -> list[list[Node]]:
    """Each noun of "fever, chills and pain" is an event of its own."""
    nouns = [noun for noun in conjuncts(head) if noun in words and noun.is_noun]
    if len(nouns) < 2 or not head.is_noun:
        return [words]
    parts: list[list[Node]] = [[]]
    for word in words:
        if word.tag in ("CC", ","):
            parts.append([])
        else:
            parts[-1].append(word)
    return [part for part in parts if any(noun in part for noun in nouns)]


def _antecedent(pronoun: Node, tree: list[Node]) -> Node | None:
    """Within the sentence."""
    if pronoun.tag == "WDT":
        return pronoun.head.head if pronoun.head.head.index < pronoun.index else None
    earlier = [node for node in tree[: pronoun.index] if node.dep in SUBJECTS and node.is_noun]
    if pronoun.lower in ("it", "they", "them"):
        plural = pronoun.lower != "it"
        return next((noun for noun in earlier if noun.tag.endswith("S") == plural), None)
    return earlier[-1].head if earlier else None
