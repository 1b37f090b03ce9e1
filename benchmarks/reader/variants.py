"""New sentences from the written ones, so that the reader learns their grammar and not their words.

People write longer sentences than those, so some get an aside, and some are joined to another.
"""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

from benchmarks.reader.examples import Example, Marked, Pair, head
from kg.documents.parsing.english.reader.features import UNSAID

SWAPPED, WITH_ASIDE, JOINED = 0.3, 0.15, 0.2  # of sides, of sides, and of sentences
JOINTS = ("; ", ", and ", ", but ", ", while ", "; however, ", ", although ", "; in addition, ")
AFTER_NOUNS = (
    *(" in the northern district", " at the main site", " on several of the older units"),
    *(" during the night", " across the whole system", " for a small group of users"),
    *(" in March 2017", " within the same building", " of this kind", " seen in earlier years"),
    *(", first noticed on a Sunday,", ", which nobody had expected,", ", described below,"),
    *(", although fairly small,", ", which had been reported twice before,", " among new members"),
)
AFTER_CLAUSES = (
    *(" for about two hours", " at 16:20 UTC", " in most regions", " over the following weeks"),
    *(" without any warning", " from 9:00 to 11:30", " by roughly 15%", " in some cases"),
    *(" on the morning of April 12", " for the second time that year", " more than once"),
)
_POINTING = re.compile(r"(?:this|that|these|such|it|its|they|their|the incident)\b", re.IGNORECASE)


def variants(examples: Sequence[Example]) -> list[Marked]:
    """One of each example."""
    sides = [_sides(example) for example in examples]
    pools = defaultdict(list)
    for example, kinds in zip(examples, sides, strict=True):
        for side, kind in kinds.items():
            pools[kind].append(example.text[side.start : side.stop])
    found = []
    for example, kinds in zip(examples, sides, strict=True):
        marked = example.marked
        for side in sorted(kinds, key=lambda side: -side.start):
            if random.random() < WITH_ASIDE:
                aside = random.choice(AFTER_CLAUSES if kinds[side] == "clause" else AFTER_NOUNS)
                if not marked.text[side.stop :].startswith(" "):
                    aside = aside.removesuffix(",")
                marked = _replaced(marked, range(side.stop, side.stop), aside)
            if random.random() < SWAPPED:
                words = random.choice(pools[kinds[side]])
                marked = _replaced(marked, side, _lowered(words) if side.start else _raised(words))
        found.append(marked)
    whole = [each for each in found if _is_whole(each)]
    return [
        _joined(each, random.choice(whole))
        if _is_whole(each) and random.random() < JOINED
        else each
        for each in found
    ]


def _sides(example: Example) -> dict[range, str]:
    """The characters of each side that can stand in for another of its kind."""
    kinds = {}
    for characters, places in zip(example.marked.pairs, example.pairs, strict=True):
        for side, words in zip(characters[:2], places[:2], strict=True):
            if side.start >= 0 and not _POINTING.match(example.text, side.start):
                word = example.tree[head(example.tree, words) - len(UNSAID)]
                inside = example.tree[words.start - len(UNSAID) : words.stop - len(UNSAID)]
                subject = word.child("nsubj", "nsubjpass")
                if word.is_noun and not any(each.is_verb for each in inside[1:]):
                    kinds[side] = "plural" if word.tag.endswith("S") else "singular"
                elif word.is_verb and subject in inside and not word.has(("to",)):
                    kinds[side] = "clause"
    return kinds


def _replaced(marked: Marked, old: range, new: str) -> Marked:
    shift = len(new) - len(old)

    def moved(side: range) -> range:
        if side.start >= old.stop:
            return range(side.start + shift, side.stop + shift)
        return range(side.start, side.stop + shift) if side.stop > old.start >= 0 else side

    pairs = [Pair(moved(pair.cause), moved(pair.effect), *pair[2:]) for pair in marked.pairs]
    return Marked(marked.text[: old.start] + new + marked.text[old.stop :], pairs)


def _joined(first: Marked, second: Marked) -> Marked:
    start = first.text.removesuffix(".") + random.choice(JOINTS)
    text, pairs = _replaced(second._replace(text=_lowered(second.text)), range(0), start)
    return Marked(text, first.pairs + pairs)


def _is_whole(marked: Marked) -> bool:
    said = all(min(pair.cause.start, pair.effect.start) >= 0 for pair in marked.pairs)
    short = marked.text.endswith(".") and len(marked.text) < 130
    return said and short and not _POINTING.match(marked.text)


def _lowered(words: str) -> str:
    return words if words[1:2].isupper() else words[0].lower() + words[1:]


def _raised(words: str) -> str:
    return words[0].upper() + words[1:]
