"""What a sentence says about causes: the reader's claims, with their events named."""

import re

from kg.documents.parsing.analysis import (
    ADVICE,
    ASSERTED,
    DENIED,
    DOWN,
    HEDGED,
    LIST,
    TOPIC,
    UP,
    Event,
    Reading,
    Statement,
)
from kg.documents.parsing.english import changes, sides
from kg.documents.parsing.english.events import done_to, subject_of
from kg.documents.parsing.english.phrases import SUBJECTS, conjuncts
from kg.documents.parsing.english.polarity import polarity
from kg.documents.parsing.english.reader.claims import Claim, Side, claims
from kg.documents.parsing.english.reader.features import head_of
from kg.documents.parsing.english.tree import Node
from kg.documents.parsing.english.words import RISKS, listed

LABEL_SCORE = 0.8
# A heading, or a label before a colon, that says how what follows stands to the document's topic.
_LABEL = re.compile(
    r"""[\W\d]* (?:(?:the|root|main|possible|probable|likely|common|potential|underlying|customer
        |user|business)\ )*
    (?: (?P<cause> causes?(?:\ analysis)? | triggers? | (?:contributing|risk)\ factors? )
      | (?P<effect> impacts? | effects? | consequences? | complications?
          | (?:signs\ and\ )?symptoms )
      | (?P<prevention> prevention | prevent(?:at)?ive\ (?:measures|actions) )
    ) \**(?: :\W* | \W*$ )""",
    re.IGNORECASE | re.VERBOSE,
)
_FIELD = re.compile(r"(?:severity|priority|status): \w+", re.IGNORECASE)
_PREVENTING = listed("prevent avoid avert block inhibit preclude")
# The reader has seen few denials, so it is believed only where a word bears it out.
_DENYING = re.compile(
    r"(?:no|not|n't|nt|but|few|out)$|n(?:ever|either|or|othing|one)$|hardly|little|rather|instead"
    r"|except|apart|than|wrong|fals|mistak|erron|incorrect|myth|misconce|debunk|dispro|discredit"
    r"|refut|reject|untrue|unfounded|unlikely|fail"
)
# So it is where a side is not written: to the reader, any lead-in may look like one of causes.
_CAUSAL = re.compile(
    r"caus|because|due$|result|lead|led$|reason|effect|affect|consequen|impact|factor|trigger"
    r"|contribut|induc|responsib|stem|aris|origin|culprit|risk|symptom|signs?$|complicat"
    r"|prevent|avoid|protect|guard|stop|therefore|thus|hence|accordingly|so$|why|if$|when|occur"
)
# The reader is surer than it is right, so its doubts are made to count for more.
SHARPENING = 3
_RELATING = listed("""
    characterize characterise associate correlate accompany define call name predict indicate
    resemble describe measure represent signal detect rely face
    """)
# In "errors for traffic coming from a host", the host is the source of the traffic.
_SOURCE = re.compile(r"\w (?:originating|coming) from$")
_CONCEDING = re.compile(r"\b(?:even (?:if|after|when|though)|although|despite|whereas)$")
_EXCLUDING = re.compile(
    r"\b(?:rather than|instead of|except|other than|, not|and not)(?: by| from| to| for)?$|\bor no$"
)
_REPORTING = listed("find reveal show say report discover determine mean indicate note confirm")


def reading(sentence: str, tree: list[Node]) -> Reading:
    label = _LABEL.match(sentence)
    if not label and _FIELD.fullmatch(sentence):
        return Reading([], [])
    rest = [node for node in tree if not label or node.start >= label.end()]
    made = claims(tree) if rest else []
    doing = {word for claim in made for word in _words(claim.effect)[:1] if _acts(word)}
    found = _distinct([each for claim in made for each in _statements(claim, doing, tree)])
    events = _reported(found, rest, tree)
    if label:
        given = events[:1] if rest else [Event(0, 0, "", refers=LIST)]
        if given and given[0].refers == ADVICE:
            given = [given[0]._replace(refers="")] if label["prevention"] else []
        if label["cause"] and found:
            given = [min((each.x for each in found), key=lambda event: event.start)]
        found = _distinct(found + [_labelled(label, side) for side in given])
    told = [s._replace(x=sides.telling(s.x), y=sides.telling(s.y)) for s in found]
    return Reading(told, events)


def _labelled(label: re.Match[str], side: Event) -> Statement:
    topic = Event(0, 0, "", refers=TOPIC)
    x, y = (topic, side) if label["effect"] else (side, topic)
    relation = "prevention" if label["prevention"] else "causation"
    return Statement(relation, x, y, ASSERTED, LABEL_SCORE)


def _statements(claim: Claim, doing: set[Node], tree: list[Node]) -> list[Statement]:
    """`doing` has the verbs with which the sentence's effects begin."""
    denied = claim.denied and any(_DENYING.match(word.lower) for word in tree)
    mood = DENIED if denied else _polarity(claim, tree)
    if mood is None or _only_relates(claim, tree) or _is_conceded(claim.cause, tree):
        return []
    if _is_unfounded(claim, tree):
        return []
    cause, effect, prevents = claim.cause, claim.effect, claim.prevents
    verb = None
    if not isinstance(effect, str):
        if len(effect) > 1 and effect[0].is_verb and effect[0].lemma in _PREVENTING:
            effect = effect[1:]
        verb = _verb_before(effect, cause, tree)
    change = changes.of_verb(verb) if verb else ""
    if verb and (change or verb.lemma in _PREVENTING):
        prevents = not change
    elif _only_raises_risk(tree):
        prevents = False
    elif (risk := _governing(effect)) and risk.lemma in RISKS:
        prevents = prevents or changes.of_verb(risk.head) == DOWN
    found = []
    for x in sides.events(cause, effect, tree):
        if not x.change and (noun := _governing(cause)):  # "a lack of iron or zinc"
            x = x._replace(change=changes.NOUNS.get(noun.lemma, ""))
        for y in sides.events(effect, cause, tree):
            y = y._replace(change=changes.combined(change, y.change))
            if verb and y.name and not (change or prevents or y.refers):
                y = y._replace(name=done_to(y.name, verb, shared=verb in doing))
            relation = "prevention" if prevents and y.change != DOWN else "causation"
            if y.change and any(word.lemma in RISKS for word in _words(effect)[:4]):
                relation = "prevention" if y.change == DOWN else "causation"
                y = y._replace(change="")
            excluded = any(_is_excluded(side, tree) for side in (x, y))
            score = round(claim.score**SHARPENING, 3)
            found.append(Statement(relation, x, y, DENIED if excluded else mood, score))
    return found


def _is_unfounded(claim: Claim, tree: list[Node]) -> bool:
    """Whether a side is left to other lines, though no word speaks of causes or of a change."""
    if not (isinstance(claim.cause, str) or isinstance(claim.effect, str)):
        return False
    return not any(_CAUSAL.match(word.lower) or changes.of_verb(word) for word in tree)


def _governing(side: Side) -> Node | None:
    """The noun that the side hangs from, as "risk" in "the risk of frost and hail"."""
    if isinstance(side, str):
        return None
    head = head_of(side)
    while head.dep == "conj":
        head = head.head
    is_complement = head.dep == "pobj" and head.head.lower in ("of", "for", "in")
    noun = head.head.head
    return noun if is_complement and noun.is_noun and noun not in side else None


def _only_raises_risk(tree: list[Node]) -> bool:
    """The reader takes any talk of a risk for prevention, even where the risk goes up."""
    words = [word for risk in tree if risk.lemma in RISKS for word in _around(risk)]
    signs = {changes.ADJECTIVES.get(word.lower) or changes.of_verb(word) for word in words}
    lowers = any(word.lemma in _PREVENTING or changes.of_verb(word) == DOWN for word in tree)
    return UP in signs and DOWN not in signs and not lowers


def _around(noun: Node) -> list[Node]:
    """Its verb and the adjectives that are said of it."""
    adjectives = (noun.child("amod"), noun.head.child("acomp"))
    return [noun.head, *filter(None, adjectives)]


def _only_relates(claim: Claim, tree: list[Node]) -> bool:
    """Whether what stands between the two sides says that they go together, and no more."""
    if isinstance(claim.cause, str) or isinstance(claim.effect, str):
        return False
    first, second = sorted((claim.cause, claim.effect), key=lambda side: side[0].index)
    between = tree[first[-1].index + 1 : second[0].index]
    verbs = [word for word in between if word.is_verb and word.dep not in ("aux", "auxpass")]
    if not between and first[-1].dep == "compound" and first[-1].head in second:
        return True  # one name, such as "roof leak"
    if _SOURCE.search(" ".join(word.lower for word in between)):
        return True
    return len(verbs) == 1 and verbs[0].lemma in _RELATING


def _is_conceded(cause: Side, tree: list[Node]) -> bool:
    """What happens "even if" X does is not put down to X."""
    before = tree[: cause[0].index] if not isinstance(cause, str) else []
    return _CONCEDING.search(" ".join(word.lower for word in before[-2:])) is not None


def _acts(word: Node) -> bool:
    return word.is_verb and word.tag != "VBG"


def _words(side: Side) -> list[Node]:
    return [] if isinstance(side, str) else side


def _verb_before(effect: list[Node], cause: Side, tree: list[Node]) -> Node | None:
    """The verb whose object the effect is, where the reader has left it out of both sides."""
    head = head_of(effect)
    while head.dep == "conj" and head.head.is_noun:
        head = head.head
    before = tree[effect[0].index - 1] if effect[0].index else None
    verb = head.head if head.dep in ("dobj", "nsubjpass") else before
    if not verb or not verb.is_verb or verb in (*effect, *_words(cause)):
        return None
    return None if verb.index == 0 else verb  # an instruction, as in "Avoid X", has no cause


def _is_excluded(side: Event, tree: list[Node]) -> bool:
    before = [word.lower for word in tree if word.stop <= side.start][-4:]
    return _EXCLUDING.search(" ".join(before)) is not None


def _distinct(statements: list[Statement]) -> list[Statement]:
    """Of "a fall in profits" and "profits", with the same cause, the first says it all."""
    kept: list[Statement] = []
    for each in sorted(statements, key=lambda each: (each.y.start, each.x.start)):
        circular = each.x.name and each.x[2:4] == each.y[2:4]
        empty = not all(side.name or side.refers for side in (each.x, each.y))
        if not (circular or empty) and not any(
            _holds(k.x, each.x) and _holds(k.y, each.y) for k in kept
        ):
            kept.append(each)
    return kept


def _holds(whole: Event, part: Event) -> bool:
    if not part.name:
        return whole.refers == part.refers and not whole.name
    return part.change in ("", whole.change) and f" {part.name} " in f" {whole.name} "


def _polarity(claim: Claim, tree: list[Node]) -> str | None:
    """That of the words that join the two sides. None if the sentence only asks about it."""
    written = [side for side in (claim.cause, claim.effect) if not isinstance(side, str)]
    heads = [head_of(side) for side in written]
    first, last = ([head, *head.ancestors()] for head in (heads[0], heads[-1]))
    joint = next((node for node in first if node in last and node.is_verb), last[-1])
    between = [node for node in first + last if joint in node.ancestors()]
    inside = [word for side in written for word in side]
    moods = [polarity(joint, tree)]
    moods += [polarity(node, tree) for node in between if node not in inside and node.tag != "IN"]
    # In "it did not start because…" the denial is part of the effect.
    own = joint not in inside or (heads[0].head is joint and heads[0].dep in SUBJECTS)
    if own and None in moods:
        return None
    if heads[0].head is joint and heads[0].dep in SUBJECTS and heads[0].has(("no",)):
        return DENIED
    if own and DENIED in moods and any(head.head is joint for head in heads):
        return DENIED
    return HEDGED if HEDGED in moods else ASSERTED


def _after_label(words: list[Node]) -> list[Node]:
    """In "Power: the generator stalled", what happened follows the colon."""
    colon = next((at for at, word in enumerate(words[:4]) if word.text == ":"), 0)
    rest = words[colon + 1 :]
    is_clause = any(word.tag in ("VB", "VBZ", "VBP", "VBD", "MD") for word in rest)
    return rest if colon and is_clause else words


def _reported(statements: list[Statement], words: list[Node], tree: list[Node]) -> list[Event]:
    """After "X caused Y", "this" is Y."""
    stated = [each for each in statements if each.polarity != DENIED]
    events = [each.y for each in stated[::-1] if each.relation == "causation"]
    events += [each.x for each in stated]
    words = _after_label(words)
    if words and not stated and (advice := sides.instruction(words)):
        return [advice] if advice.name else []
    if words and (title := sides.title(words)):
        return [title, *(event for event in events if event.name)]
    if words and not any(event.name for event in events):
        main = head_of(words)
        while main.lemma in _REPORTING and (inner := main.child("ccomp")) and inner.is_verb:
            main = inner
        subject = subject_of(main)
        clauses = [sides.clause(each, tree) for each in conjuncts(main)]
        if subject and subject.is_noun and main.is_verb:
            clauses.append(sides.clause(subject, tree))
        inside = [[word for word in clause if word.index >= words[0].index] for clause in clauses]
        events += [sides.event(clause, []) for clause in inside if clause]
    return list(dict.fromkeys(event for event in events if event.name or event.refers))
