"""The events that a claim's cause or effect stands for: here, or elsewhere in the document."""

from itertools import takewhile

from kg.documents.parsing.analysis import ADVICE, DOWN, PREVIOUS, TOPIC, Event
from kg.documents.parsing.english import changes
from kg.documents.parsing.english.events import is_concrete, named
from kg.documents.parsing.english.lexicon import entry, noun_class, uses
from kg.documents.parsing.english.names import head_word, term_name
from kg.documents.parsing.english.nouns import DURATIONS, MAX_WORDS
from kg.documents.parsing.english.phrases import SUBJECTS, conjuncts
from kg.documents.parsing.english.reader.claims import Side
from kg.documents.parsing.english.reader.features import head_of
from kg.documents.parsing.english.tree import Node
from kg.documents.parsing.english.vagueness import is_vague
from kg.documents.parsing.english.wording import Wording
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
# Alone, these do not say of what.
_EMPTY = listed("""
    increase decrease change shift movement effect trigger attempt effort expectation decision sense
    time way thing ability proportion ratio difference state factor issue action scenario step
    """)
_UNNAMED = listed("""
    symptom sign feature impact result cause reason question substance signal structure loss drop
    failure harm amount people person
    """)
_ASIDES = listed("advcl cc conj punct relcl mark parataxis appos intj dep")
_TITLED = _TOPICS | _TROUBLES | listed("failure downtime attack breach degradation loss")
_ENDING_TITLE = listed("IN TO -LRB- : DT . MD")
_GOVERNED = {("to", "VB"), ("from", "VBG")}
_EDGES = frozenset(("IN", "TO", "CC", ",", ".", ":", "WRB", "-LRB-", "-RRB-"))


def events(side: Side, other: Side, tree: list[Node]) -> list[Event]:
    if isinstance(side, str):
        return [Event(0, 0, "", refers=side)]
    free = [word for word in tree if isinstance(other, str) or word not in other]
    side = _whole(side, free, tree)
    _retag_nouns(side, tree)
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
    return [
        event(words, _following(words, free, tree), _word_before(words, tree))
        for words in _listed(side, head)
    ]


def event(words: list[Node], following: list[Node], before: str = "") -> Event:
    name, change = named(words, following)
    start, stop, first = words[0].start, words[-1].stop, words[0].lower
    if before in _POINTING | {"the"} and len(words) == 1:  # the reader may leave it out
        first = before
    is_known = first in _POINTING or first == "the"
    if is_known and len(words) > 2 and words[1].lemma in _TOPICS and words[2].tag == "TO":
        name = words[1].lemma  # "this alert to fire"
    noun = name.removeprefix("core ").removeprefix("primary ")
    if noun in DURATIONS or noun == "result" or _is_loose_adjective(words):
        return Event(start, stop, "")
    if first == "this" and head_of(words).lemma == "be" and words[-1].lemma in _TOPICS:
        return Event(start, stop, "")  # "this is a critical alert" reports nothing
    if noun in _AGAIN or (first == "the" and noun in _TROUBLES):
        return Event(start, stop, "", refers=TOPIC)
    if first in _POINTING or (first == "the" and noun in _TOPICS):
        refers = TOPIC if noun in _TOPICS else PREVIOUS
        if noun in _SHELLS and not change:
            return Event(start, stop, "", refers=refers)
        if len(words) <= 3 and head_of(words).is_noun and words[-1].lemma == noun:
            return Event(start, stop, name, change, refers)
    if before == "without" and words[0].index == 1 and head_of(words).is_noun:
        change = DOWN
    return Event(start, stop, name, change if name else "")


def telling(side: Event) -> Event:
    """Without its name, if that does not say what happened. It then joins nothing."""
    if side.refers or not side.name or _tells(side.name, side.change):
        return side
    return side._replace(name="", change="")


def _tells(name: str, change: str) -> bool:
    if name in _EMPTY:
        return False
    if not change and head_word(name) in _SHELLS | _EMPTY | _UNNAMED and is_vague(name):
        return False  # "health problems"
    someone = noun_class(name) == "person" and is_concrete(name) and not change
    quality = uses(name).adjective > 0 and uses(name).noun <= 1
    general = is_vague(name) and not change and noun_class(name) != "quantity"
    return " " in name or name in changes.PACED or not (someone or quality or general)


def instruction(words: list[Node]) -> Event | None:
    """What the line tells its reader to do. The tagger often takes its verb for a noun."""
    first, root = words[0], head_of(words)
    use = entry(first.lower)
    has_object = len(words) > 1 and words[1].tag in ("DT", "PRP$", "RP")
    is_told = any(word.tag in ("VBZ", "VBD", "MD") and word.dep != "relcl" for word in words[:4])
    if first.tag == "VB" or (use.verb and not is_told and (has_object or use.verb > 3 * use.noun)):
        if len(words) == 1 or first.lemma != first.lower or first.tag[:2] not in ("VB", "NN"):
            return None
        first.tag, first.dep = "VB", "ROOT"
    elif root.tag == "VB" and not root.child("aux", "auxpass", *SUBJECTS):
        words = words[words.index(root) :]  # "If it is full, empty the tank"
    else:
        return None
    name = Wording(words, [], verb=words[0]).named()
    return Event(words[0].start, words[-1].stop, *name, refers=ADVICE)


def title(words: list[Node]) -> Event | None:
    """A heading such as "Mail and search builds outage" is one name, however it was parsed."""
    if words[-1].tag in (".", ":") or words[0].tag in ("WRB", "WP"):
        return None
    run = list(takewhile(lambda word: not _ends_title(word), words))
    is_trouble = run and run[-1].lemma in _TITLED
    is_capitalised = len(words) > 3 and all(word.text[0].isupper() for word in words)
    if is_capitalised and words[-1].tag not in ("VBD", "VBN", "RP", "RB"):
        run = words
    elif not is_trouble or len(run) < 3 or any(word.tag == "VBD" for word in run):
        return None
    run = [word for word in run if word.tag != ","][-MAX_WORDS:]
    return Event(run[0].start, run[-1].stop, term_name(" ".join(word.text for word in run)))


def _ends_title(word: Node) -> bool:
    is_month = word.tag == "NNP" and noun_class(word.lower) == "time"
    return word.tag in _ENDING_TITLE or word.lower in ("due", "march") or is_month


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


def _retag_nouns(words: list[Node], tree: list[Node]) -> None:
    """Where only a noun phrase can stand, "runs" in "bank runs" is no verb."""
    after = tree[words[-1].index + 1 :][:1]
    placed = _word_before(words, tree) in ("by", "of") or any(word.tag == "MD" for word in after)
    if placed and not any(
        word.tag in ("WDT", "WP", "MD", "PRP") or word.dep == "mark" for word in words
    ):
        for word in words:
            if (
                word.tag == "VBZ"
                and word.lemma not in ("be", "have", "do")
                and uses(word.lower).noun
            ):
                word.tag = "NNS"


def _word_before(words: list[Node], tree: list[Node]) -> str:
    return tree[words[0].index - 1].lower if words[0].index else ""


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
    """The phrase after a side, or the infinitive, as far as the next clause."""
    found: list[Node] = []
    for word in tree[words[-1].index + 1 :][:MAX_FOLLOWING]:
        verb = word.is_verb and word.dep not in ("amod", "compound")
        if verb and len(found) == 1 and (found[0].lower, word.tag) in _GOVERNED:
            verb = any(child not in free for child in word.children)  # it leads to the other side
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
