"""Reading names by their schema's conventions, and a record of each convention that was used."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from kg.base.names import Name
from kg.lexicon.words import lists
from kg.lexicon.words.readings import Style
from kg.records import Convention
from kg.schemas.decoding.decoded import Decoded, Read, Rewording
from kg.schemas.decoding.prefixes import FEWEST, Prefix

KINDS = ("language", "type", "prefix", "plain", "family", "suffix", "taught")
AGENTS = {"user", "person", "operator", "employee", "staff", "member", "program"}


def with_types(decoded: Decoded, names: Sequence[Name], prefixed: Mapping[int, Prefix]) -> Decoded:
    """Each type prefix becomes its name's last word, unless the name says it already."""
    if not prefixed:
        return decoded
    meanings = sorted({prefix.meaning for prefix in prefixed.values()})
    rows = dict(zip(meanings, decoded.words.find(meanings).tolist(), strict=True))
    types = {each.word: each for each in lists.type_prefixes().values()}
    reworded, moved, uses = {}, [], []
    for at, name in enumerate(decoded.read()):
        prefix = prefixed.get(at)
        if not prefix or name[0].letters != prefix.letters:
            continue
        first, last, (kind, letters, meaning) = name[0], name[-1].row, prefix
        if first.is_given and kind == "type":
            moved.append(at)
        if first.row["kind"] != "prefix":
            continue
        is_own = kind == "prefix" and names[at].table != at
        table = names[names[at].table].text if is_own else ""
        uses.append((Convention(kind, letters, meaning, table), names[at].text))
        endings = types[meaning].said_by if meaning in types else (meaning,)
        if last["language"] == "ja":
            is_said = last["text"].endswith(endings)
        else:
            is_said = last["text"].rpartition(" ")[2] in endings
        if meaning and not is_said:
            fields = new_word(meaning) if rows[meaning] < 0 else ()
            if meaning in types:
                fields += (("japanese", types[meaning].japanese),)
            reworded[first.at] = Rewording(rows[meaning], fields, first.probability)
            moved.append(at)
    return noting(decoded.reworded(reworded).with_first_last(moved), uses)


def with_families(decoded: Decoded, names: Sequence[Name]) -> Decoded:
    """Note the short forms that take each other's place. UPD before USER is "updated by"."""
    family = {word: at for at, words in enumerate(lists.families()) for word in words}
    japanese = {word: term.japanese for term in lists.terms()[::-1] for word in term.english}
    frames: dict[tuple[object, ...], dict[str, tuple[Read, str]]] = defaultdict(dict)
    reworded = {}
    for name, tokens in zip(names, decoded.read(), strict=True):
        for at, token in enumerate(tokens):
            text = token.row["text"]
            if text not in family or token.style in (Style.SPELT_OUT, Style.GIVEN):
                continue
            others = (each.letters for each in tokens if each is not token)
            frames[name.table, family[text], at, *others][text] = token, name.text
            if family[text] == 0 and AGENTS & {each.row["text"] for each in tokens[at + 1 :][:1]}:
                own = decoded.words.table["japanese"][token.word].as_py() or japanese[text]
                changes = ("english", f"{text} by"), ("japanese", own)
                reworded[token.at] = Rewording(token.word, changes)
    uses = [
        (Convention("family", token.letters, text), example)
        for members in frames.values()
        if len(members) > 1
        for text, (token, example) in members.items()
    ]
    return noting(decoded.reworded(reworded), uses)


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
