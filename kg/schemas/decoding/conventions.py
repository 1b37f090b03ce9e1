"""Reading names by their schema's conventions, and a record of each convention that was used."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from kg.base.names import Name
from kg.lexicon import usages
from kg.lexicon.words import lists
from kg.lexicon.words.readings import Style
from kg.lexicon.words.vocabulary import Vocabulary
from kg.records import Convention
from kg.schemas.decoding import clues, value_words
from kg.schemas.decoding.decoded import Decoded, Read, Rewording
from kg.schemas.decoding.prefixes import FEWEST, Prefix

KINDS = ("language", "type", "prefix", "plain", "family", "suffix", "taught")
VERB = 0.5  # the share of a word's uses from which it is taken for a verb


def with_types(decoded: Decoded, names: Sequence[Name], prefixed: Mapping[int, Prefix]) -> Decoded:
    """Each type prefix becomes its name's last word, unless the name says it already."""
    if not prefixed:
        return decoded
    read = {
        at: name
        for at, name in enumerate(decoded.read())
        if at in prefixed and name[0].letters == prefixed[at].letters
    }
    moved = [at for at, name in read.items() if name[0].is_given and prefixed[at].kind == "type"]
    read = {at: name for at, name in read.items() if name[0].row["kind"] == "prefix"}
    meant = _meanings(read, names, prefixed)
    meanings = sorted({meaning for meaning, _ in meant.values()})
    rows = dict(zip(meanings, decoded.words.find(meanings).tolist(), strict=True))
    reworded, uses = {}, []
    for at, name in read.items():
        first, last, (kind, letters, given) = name[0], name[-1].row, prefixed[at]
        meaning, probability = meant[at]
        is_own = kind == "prefix" and names[at].table != at
        table = names[names[at].table].text if is_own else ""
        uses.append((Convention(kind, letters, meaning, table), names[at].text))
        endings = value_words.endings(meaning)
        is_said = _last_word(name) in endings
        is_said |= last["language"] == "ja" and last["text"].endswith(endings)
        is_storage = given is None and meaning == clues.TEXT
        if meaning and not is_said and not is_storage:
            fields = new_word(meaning) if rows[meaning] < 0 else ()
            reworded[first.at] = Rewording(rows[meaning], fields, first.probability * probability)
            moved.append(at)
    return noting(decoded.reworded(reworded).with_first_last(moved), uses)


def _meanings(
    read: Mapping[int, list[Read]], names: Sequence[Name], prefixed: Mapping[int, Prefix]
) -> dict[int, tuple[str, float]]:
    """What each name's prefix means, and how probably. All that share one decide it together."""
    meant = {at: (prefixed[at].meaning or "", 1.0) for at in read}
    sharing = defaultdict(list)
    for at in read:
        if prefixed[at].meaning is None:
            sharing[prefixed[at].letters].append(at)
    for letters, own in sharing.items():
        types, last_words = [names[at].type for at in own], [_last_word(read[at]) for at in own]
        meant |= dict.fromkeys(own, value_words.meant(letters, types, last_words))
    # The text of a thing that also has a code is its name.
    stem = {at: "".join(token.letters for token in name[1:]) for at, name in read.items()}
    coded = {stem[at] for at in read if meant[at][0] in ("code", "identifier")}
    for at in read:
        if prefixed[at].meaning is None and meant[at][0] == clues.TEXT and stem[at] in coded:
            meant[at] = "name", meant[at][1]
    return meant


def _last_word(name: Sequence[Read]) -> str:
    return str(name[-1].row["english"] or "").rpartition(" ")[2]


def with_families(decoded: Decoded, names: Sequence[Name]) -> Decoded:
    """Note the short forms that take each other's place."""
    family = {word: at for at, words in enumerate(lists.families()) for word in words}
    frames: dict[tuple[object, ...], dict[str, tuple[Read, str]]] = defaultdict(dict)
    for name, tokens in zip(names, decoded.read(), strict=True):
        for at, token in enumerate(tokens):
            text = token.row["text"]
            if text in family and token.style not in (Style.SPELT_OUT, Style.GIVEN):
                others = (each.letters for each in tokens if each is not token)
                frames[name.table, family[text], at, *others][text] = token, name.text
    uses = [
        (Convention("family", token.letters, text), example)
        for members in frames.values()
        if len(members) > 1
        for text, (token, example) in members.items()
    ]
    return noting(decoded, uses)


def with_agents(decoded: Decoded, names: Sequence[Name]) -> Decoded:
    """Verbs that take each other's place before a person say who did what: "checked by clerk".

    Where their letters open the table's other names, and may be that verb, they are.
    """
    words = decoded.words
    opened = [
        (name, tokens)
        for name, tokens in zip(names, decoded.read(), strict=True)
        if len(tokens) > 1 and not tokens[0].is_given
    ]
    frames: dict[tuple[object, ...], list[Read]] = defaultdict(list)
    for name, (first, *rest) in opened:
        if words.is_person[rest[0].word] and words.verbal[first.word] >= VERB:
            frames[name.table, *(each.letters for each in rest)].append(first)
    verbs = {
        (frame[0], verb.letters): verb
        for frame, own in frames.items()
        if len(own) > 1 and any(each.style != Style.SPELT_OUT for each in own)
        for verb in own
    }
    participles = {
        text: _participle(text, words) for text in {v.row["text"] for v in verbs.values()}
    }
    possible = set(zip(decoded.token.tolist(), decoded.word.tolist(), strict=True)) if verbs else ()
    noted = {each.token for each in decoded.conventions}
    reworded, uses = {}, []
    for name, (first, second, *_) in opened:
        verb = verbs.get((name.table, first.letters))
        if not verb or (first.at, verb.word) not in possible:
            continue
        if done := participles[verb.row["text"]]:
            changes: tuple[tuple[str, str], ...] = (("english", done),)
            if words.is_person[second.word]:
                changes = (("english", f"{done} by"), *_japanese(verb, done, words))
            probability = 0.0 if first.word == verb.word else first.probability * verb.probability
            reworded[first.at] = Rewording(verb.word, changes, probability)
            if first.letters not in noted:
                uses.append((Convention("family", first.letters, done), name.text))
    return noting(decoded.reworded(reworded), uses)


def _japanese(verb: Read, participle: str, words: Vocabulary) -> list[tuple[str, str]]:
    """The verb's own translation, as Japanese needs no word for "by" before a person."""
    if words.table["japanese"][verb.word].as_py():
        return []
    uses = usages.of_english(participle)
    return [("japanese", use.japanese.split("/")[0]) for use in uses[:1]]


def _participle(verb: str, words: Vocabulary) -> str:
    """Nothing, unless it is regular."""
    forms = [verb, f"{verb}d", f"{verb}ed", f"{verb}{verb[-1]}ed", f"{verb[:-1]}ied"]
    known = zip(forms, words.find(forms), strict=True)
    return next((form for form, row in known if row >= 0 and form.endswith("ed")), "")


def with_endings(decoded: Decoded, names: Sequence[Name]) -> Decoded:
    """Note the short forms that end several names."""
    ending = defaultdict(list)
    for name, tokens in zip(names, decoded.read(), strict=True):
        words = [each for each in tokens if each.row["kind"] != "number"]
        if len(words) > 1 and Style.LISTED <= words[-1].style <= Style.INITIALS:
            ending[Convention("suffix", words[-1].letters, words[-1].row["text"])].append(name.text)
    noted = {each.token for each in decoded.conventions}
    uses = [
        (each, example)
        for each, examples in ending.items()
        if len(set(examples)) >= FEWEST and each.token not in noted
        for example in examples
    ]
    return noting(decoded, uses)


def new_word(text: str, english: str = "") -> tuple[tuple[str, str], ...]:
    """The fields of a word that the vocabulary lacks."""
    language = "ja" if max(text) >= "぀" else "en"
    return ("language", language), ("kind", "word"), ("text", text), ("english", english or text)


def noting(decoded: Decoded, uses: Iterable[tuple[Convention, str]]) -> Decoded:
    """With a record of each convention, from the names that follow it."""
    examples = defaultdict(list)
    for convention, name in uses:
        examples[convention].append(name)
    found = [each._replace(names=len(own), example=own[0]) for each, own in examples.items()]
    return decoded._replace(conventions=[*decoded.conventions, *found])


def listed(learned: Sequence[Convention], corrections: Sequence[Convention]) -> list[Convention]:
    """In order, with the user's own marked, whether or not any name follows them."""

    def marked() -> Iterator[Convention]:
        unused = set(corrections)
        for each in learned:
            behind = [
                own
                for own in corrections
                if own[:3] == each[:3] and own.table.casefold() in ("", each.table.casefold())
            ]
            unused -= set(behind)
            yield each._replace(basis="given") if behind else each
        yield from unused

    return sorted(marked(), key=lambda each: (KINDS.index(each.kind), -each.names, *each[1:4]))
