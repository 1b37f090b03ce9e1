"""The noun phrases of a parsed sentence, and the terms that each noun stands for."""

from collections.abc import Iterator
from typing import NamedTuple

from kg.documents.parsing.analysis import Phrase
from kg.documents.parsing.english import words as known
from kg.documents.parsing.english.lexicon import noun_class, singular, uses
from kg.documents.parsing.english.names import is_label, is_transparent, simple_name, term_name
from kg.documents.parsing.english.patterns import COMPOUND
from kg.documents.parsing.english.tokens import Word
from kg.documents.parsing.english.tree import Node
from kg.documents.parsing.english.vagueness import is_vague

MAX_WORDS = 9
MAX_VARIANTS = 6
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_ARGUMENTS = frozenset((*SUBJECTS, "dobj", "pobj", "attr", "appos"))
_MODIFIERS = frozenset(("compound", "amod", "nmod", "nummod", "poss"))
_HARDSHIPS = ("difficulty", "trouble")
_RELATIVE = known.listed("that which who whom")


class Member(NamedTuple):
    """A term that fills a slot; denied as in "no drug" or "A but not B"."""

    phrase: Phrase
    denied: bool = False


def is_nominal(node: Node) -> bool:
    if node.dep in _MODIFIERS:
        return False
    use = uses(node.lower)
    if node.is_noun:
        if use.adjective and not use.noun and not use.verb and not node.child("det"):
            return False
        return not (node.dep == "conj" and node.head.dep in _MODIFIERS)
    first = node
    while first.dep == "conj":
        first = first.head
    if node.tag == "VBG":
        if first is not node and first.is_noun:
            return not node.child("aux", "nsubj")
        return first.dep in _ARGUMENTS or (first.dep == "pcomp" and not first.child("nsubj"))
    if first.dep not in _ARGUMENTS or node.tag[:2] not in ("JJ", "FW", "VB", "RB", "XX", "UH"):
        return False
    return use.noun > use.adjective + use.adverb + use.verb or not any(use[:4])


def is_symbol(node: Node) -> bool:
    return node.text.isupper() and len(node.text) > 1


def _are_alike(node: Node, modifier: Node, head: Node) -> bool:
    """Whether `node` could stand for `modifier`: "liver" for "kidney" in "kidney damage"."""
    if is_symbol(node):
        return is_symbol(modifier) and noun_class(head.lower) != "state"
    kinds = [noun_class(each.lower) for each in (node, modifier, head)]
    return node.tag == "NN" and modifier.is_noun and kinds[0] == kinds[1] == "body" != kinds[2]


def objects(preposition: Node) -> list[Node]:
    found = preposition.all("pobj", "pcomp")
    if found and found[0].lower in ("to", "of"):  # "due to", "because of"
        return found[0].all("pobj", "pcomp") + found[1:]
    return found


def completes(noun: Node, preposition: str) -> bool:
    lemma = singular(noun.lower)
    if preposition == "of":
        return lemma not in known.ROLES
    return preposition in known.COMPLEMENTS.get(lemma, ())


def examples(noun: Node) -> list[Node]:
    """The heads of the lists after "such as", "including" and "like"."""
    return [item for p in noun.children if exemplifies(p) for item in objects(p)]


def exemplifies(node: Node) -> bool:
    return node.dep == "prep" and (
        node.lower == "including"
        or (node.lower == "like" and node.head.is_noun)
        or (node.lower == "as" and node.has(("such",)))
    )


def conjuncts(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        if child.dep == "conj":
            yield from conjuncts(child)


class Phrases:
    def __init__(self, tree: list[Node], glosses: list[tuple[int, Word]]) -> None:
        self._tree = tree
        self._own: dict[Node, list[Phrase]] = {}
        self.absorbed: set[Node] = set()  # prepositions that lie within a phrase
        self.compounds: list[tuple[Phrase, str, Phrase]] = []  # (hepatitis, induced, drug)
        self.glosses: dict[Node, Phrase] = {}
        for node in tree:
            self.own(node)
        for index, word in glosses:
            self._gloss(tree[index], Phrase(word.start, word.stop, term_name(word.text)))

    def all(self) -> list[Phrase]:
        found = {phrase for phrases in self._own.values() for phrase in phrases}
        inner = (phrase for _, _, phrase in self.compounds)
        return sorted({*found, *self.glosses.values(), *inner})

    def own(self, node: Node) -> list[Phrase]:
        """The phrases that a noun heads: several for "liver and kidney damage"."""
        if node not in self._own:
            self._own[node] = []
            if is_nominal(node) or (node.lower in known.TRANSPARENT and node.child("prep")):
                # Through `term_name`, so that every term can be found by typing its name.
                self._own[node] = [p._replace(name=term_name(p.name)) for p in self._build(node)]
            elif node.tag == "CD" and node.child("prep"):
                self._own[node] = self._completed(node, [])
        return self._own[node]

    def members(self, node: Node, *, denied: bool = False) -> list[Member]:
        """The terms of a noun, of those listed with it, and of its examples."""
        if node.lower in _RELATIVE and node.tag[0] == "W":
            return []
        denied = denied or node.has(("no", "neither")) or node.lower in ("none", "neither")
        before = self._tree[node.index - 1]
        found = self.single(node, denied or self._is_excluded(node) or before.lower == "nor")
        for child in node.children:
            if child.dep == "conj" and not (node.is_verb and not is_nominal(child)):
                found += self.members(child, denied=denied and not node.has(("but",)))
            elif child.dep == "appos":
                found += self.members(child, denied=denied)
        return found

    def of(self, nodes: list[Node]) -> list[Member]:
        return [member for node in nodes for member in self.members(node)]

    def single(self, node: Node, denied: bool = False) -> list[Member]:
        found = [Member(phrase, denied) for phrase in self.own(node)]
        if node in self.glosses:
            found.append(Member(self.glosses[node], denied))
        if items := examples(node) + self._names(node):
            found = [member for member in found if not is_vague(member.phrase.name)]
            for item in items:
                found += self.members(item, denied=denied)
        return found

    def modifier(self, node: Node) -> Phrase | None:
        """The "lung cancer" of "lung cancer risk"."""
        return self._phrase(self._modifier(node))

    def _names(self, node: Node) -> list[Node]:
        """The X of "a protein called X"."""
        found = []
        for verb in node.all("acl", "relcl"):
            if verb.lower in ("called", "named", "termed"):
                found += verb.all("oprd", "dobj", "attr")
            elif verb.lower == "known":
                found += [o for p in verb.all("prep") if p.lower == "as" for o in objects(p)]
        return found

    def _is_excluded(self, node: Node) -> bool:
        start = min([node.index, *(child.index for child in node.children if child.dep != "neg")])
        before = [word.lower for word in self._tree[max(0, start - 2) : start]]
        return node.dep in ("conj", "appos") and (
            before[-1:] == ["not"] or before in (["rather", "than"], ["instead", "of"])
        )

    def _build(self, node: Node) -> list[Phrase]:
        if node.tag == "VBG" and (target := node.child("dobj", "acomp", "attr")):
            return self._gerund(node, target)
        pronoun = node.lower in known.PRONOUNS or not node.lower[0].isalnum()
        return self._completed(node, [] if pronoun else self._elided(node) or self._simple(node))

    def _elided(self, node: Node) -> list[Phrase]:
        """A list's shared word: "the FGFR2 or FGFR3 gene", "trouble breathing or speaking"."""
        if node.child("conj") and not node.child("compound", "amod", "prep"):
            for other in list(conjuncts(node))[1:]:
                if other.text.islower() and _are_alike(node, self._tree[other.index - 1], other):
                    name = simple_name((node.text, other.text))
                    return [Phrase(node.start, node.stop, name)]
        first = node
        while first.dep == "conj" and first.lower.endswith("ing") and not first.child("amod"):
            first = first.head
        if first is not node:
            for shared in (first, self._tree[first.index - 1]):
                if shared.lower in _HARDSHIPS and shared.index < node.index:
                    return [Phrase(node.start, node.stop, f"{shared.lower} {node.lower}")]
        return []

    def _gerund(self, node: Node, target: Node) -> list[Phrase]:
        inner = [member.phrase for member in self.members(target)]
        if target.dep == "acomp":
            inner = self._simple(target)
        if node.child("neg"):
            return []
        if node.lower in known.LIGHT_GERUNDS:
            return inner
        inner = [phrase for phrase in inner if phrase.start > node.start]
        verb = " ".join(word.lower for word in (node, *node.all("prt")))
        return [Phrase(node.start, phrase.stop, f"{verb} {phrase.name}") for phrase in inner]

    def _completed(self, node: Node, heads: list[Phrase]) -> list[Phrase]:
        name = heads[0].name if heads else ""
        for preposition in node.all("prep"):
            word = preposition.lower
            transparent = is_transparent(name, word)
            if not transparent and not completes(node, word):
                continue
            items = objects(preposition)
            inner = [member.phrase for item in items for member in self.members(item)]
            if word == "in" and any(noun_class(item.lower) == "person" for item in items):
                continue
            if transparent:
                self.absorbed.add(preposition)
                return inner
            whole = [
                Phrase(head.start, phrase.stop, f"{head.name} {word} {phrase.name}")
                for head in heads
                for phrase in inner
                if head.name.count(" ") + phrase.name.count(" ") + 3 <= MAX_WORDS
                and phrase.start > head.start
            ]
            if whole and preposition.index <= node.index + 2:
                self.absorbed.add(preposition)
                return whole
        return heads if is_nominal(node) else []

    def _simple(self, node: Node) -> list[Phrase]:
        tree = self._tree
        last = node.index
        while last + 1 < len(tree) and self._trails(tree[last + 1], node):
            last += 1
        variants: list[list[Node]] = [[]]
        for choices in self._modifier_choices(node):
            variants = [[*old, *new] for old in variants for new in choices][:MAX_VARIANTS]
        found = []
        for modifiers in variants:
            modifiers = [word for word in modifiers if word.lower != node.lower]
            words = [*modifiers, *tree[node.index : last + 1]][-MAX_WORDS:]
            if phrase := self._phrase(words):
                found.append(phrase)
        return list(dict.fromkeys(found))

    def _modifier_choices(self, noun: Node) -> list[list[list[Node]]]:
        """For each place before the noun, the modifiers that "and" or "or" lists there."""
        places: list[list[list[Node]]] = []
        for child in noun.children:
            if child.index > noun.index:
                break
            if self._modifies(child):
                choices = [self._modifier(item) for item in conjuncts(child)]
                start = choices[0][0].index
                if places and self._tree[start - 1].lower in ("and", "or", "and/or"):
                    places[-1] += choices
                else:
                    places.append(choices)
            elif child.lower in (":", ";", "-", "--"):
                places = []
        return places

    def _phrase(self, words: list[Node]) -> Phrase | None:
        for at, word in enumerate(words[:-1]):
            if "-" in word.lower and (match := COMPOUND.fullmatch(word.lower)):
                phrase = self._phrase(words[at + 1 :])
                before = [w for w in words[:at] if w.is_noun and w.index >= word.index - at]
                stem = word.text[: match.end(1)]
                name = simple_name((*(w.text for w in before), stem))
                if phrase and name and stem.lower() not in ("self", "non", "well"):
                    inner = Phrase([*before, word][0].start, word.start + len(stem), name)
                    self.compounds.append((phrase, match[2], inner))
                    return phrase
        name = simple_name(tuple(word.text for word in words))
        if not name:
            return None
        first = next((w for w in words if name.startswith(w.lower[:3])), words[0])
        return Phrase(first.start, words[-1].stop, name)

    def _trails(self, word: Node, noun: Node) -> bool:
        if noun.lower in _HARDSHIPS and word.index == noun.index + 1:
            return word.lower.endswith("ing")
        if noun.lower in known.LABELLED and word.index == noun.index + 1 and word.lower != "a":
            return is_label(word.lower)
        if word.head is not noun or word.children or word.dep in ("det", "punct", "conj"):
            return False
        return is_label(word.lower) and word.lower != "a" or word.text == "A"

    def _modifies(self, child: Node) -> bool:
        return child.dep in _MODIFIERS and child.tag not in ("PRP$", "WP$", "VB", "VBZ", "VBP")

    def _modifier(self, node: Node) -> list[Node]:
        words = [node]
        for child in node.children:
            manner = child.dep == "advmod" and node.tag == "VBN" and child.lower.endswith("ally")
            if manner or child.dep in (*_MODIFIERS, "case", "npadvmod") or child.lower == "too":
                words += self._modifier(child)
        return sorted(words, key=lambda word: word.index)

    def _gloss(self, node: Node, phrase: Phrase) -> None:
        """In "swelling of the voice box (larynx)" the class says which noun is meant."""
        kind = noun_class(phrase.name.split()[-1])
        while node.dep == "pobj" and node.head in self.absorbed and noun_class(node.lower) != kind:
            node = node.head.head
        concrete = noun_class(node.lower) == "body" and kind != "body" and not node.child("amod")
        if self.own(node) and not concrete:
            self.glosses[node] = phrase
