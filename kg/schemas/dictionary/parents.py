"""A foreign key takes its meaning from the column that it refers to.

A name that says more keeps its own words: `manager_id` may refer to an employee.
"""

import re
from collections.abc import Mapping, Sequence

from kg.base.arrays import offsets_of
from kg.base.names import Name, Token
from kg.graph.session import Session
from kg.schemas.dictionary.entries import GENERIC, Entry, Read, Text
from kg.schemas.senses.analysis import Answers

_TABLE_IN_ENGLISH = re.compile(r"^(?:table|master|dimension) | (?:table|master|list|dimension)$")
_TABLE_IN_JAPANESE = re.compile("^(?:テーブル|マスター?)(?=.)|(?<=.)(?:テーブル|マスター?|一覧)$")
DOUBTFUL = 0.5  # the certainty under which a token is no more than a guess


def declared(session: Session, name: str, names: Sequence[Name]) -> dict[int, int]:
    """The index of each foreign key's parent. Of two keys on a column, the first holds."""
    edges = [e for e in session.run("keys/list", name=name).to_pylist() if e["basis"] == "declared"]
    index = {each.key: at for at, each in enumerate(names)} if edges else {}
    edges.sort(key=lambda edge: -edge["number"])
    return {index[edge["key"]]: index[edge["referenced_key"]] for edge in edges}


def with_their_words(
    names: Sequence[Name],
    tokens: Sequence[Sequence[Token]],
    answers: Answers,
    parents: Mapping[int, int],
) -> Answers:
    """The `cst` of a key to `customer` is that word, whatever else it might be short for."""
    first = offsets_of(map(len, tokens)).tolist()
    option, certainty = list(answers.option), answers.certainty.copy()
    for child, parent in parents.items():
        words = [
            (at, token.word)
            for owner in (parent, names[parent].table)
            for at, token in enumerate(tokens[owner], first[owner])
            if answers.option[at].reading.kind in ("word", "name", "abbreviation", "given")
        ]
        for at, token in enumerate(tokens[child], first[child]):
            reading = option[at].reading
            if reading.kind not in ("abbreviation", "unknown") or reading.english in GENERIC:
                continue
            for source, written in words:
                english = answers.option[source].reading.english
                if _shortens(token.word, written) or _shortens(token.word, english):
                    if _singular(english) != reading.english:
                        own = answers.option[source]
                        reading = own.reading._replace(english=_singular(english))
                        option[at] = own._replace(reading=reading)
                    certainty[at] = answers.certainty[source]
                    break
    return answers._replace(option=option, certainty=certainty)


def applied(
    names: Sequence[Name], read: Read, entries: Sequence[Entry], parents: Mapping[int, int]
) -> list[Entry]:
    result = list(entries)

    def takes(child: int) -> bool:
        return child in parents and entries[child].basis == "name" and not says_more(child)

    def says_more(child: int) -> bool:
        parent = parents[child]
        theirs = _words(read, parent) | _words(read, names[parent].table)
        return bool(_words(read, child) - theirs - GENERIC)

    for child in filter(takes, parents):
        chain = [child]
        while takes(chain[-1]) and parents[chain[-1]] not in chain:
            chain.append(parents[chain[-1]])
        own, table = entries[chain[-1]], entries[names[chain[-1]].table]
        meaning = (
            _qualified(own, table) if set(own.english.words.lower().split()) <= GENERIC else own
        )
        before, after = (each.text(read.language) for each in (entries[child], meaning))
        is_cryptic = not _words(read, child) - GENERIC
        # Where both say what the key identifies, only a person's wording is the better one.
        if (
            (is_cryptic and not meaning.unknown)
            or (own.basis != "name")
            or (entries[child].unknown and after.confidence > before.confidence)
        ):
            result[child] = meaning._replace(basis="key", verified="")
    return result


def _words(read: Read, at: int) -> set[str]:
    """Those that the name surely has. A number counts only beside one: `address2`, but not `c1`."""
    words, numbers = set(), set()
    for place, token in enumerate(read.tokens[at], read.first[at]):
        kind, _, english, _ = read.answers.option[place].reading
        if kind == "number":
            numbers.add(english)
        elif kind not in ("unknown", "prefix", "function"):
            is_guess = len(token.word) == 1 and token.word.isascii() and kind != "given"
            if not is_guess and read.answers.certainty[place] >= DOUBTFUL:
                words |= set(_singular(english.lower()).split())
    return words | numbers if words - GENERIC else words


def _qualified(column: Entry, table: Entry) -> Entry:
    """The `id` of `customers` is "customer identifier"."""
    english = _singular(_TABLE_IN_ENGLISH.sub("", table.english.words))
    japanese = _TABLE_IN_JAPANESE.sub("", table.japanese.words)
    space = " " if (japanese[-1:] + column.japanese.words[:1]).isascii() else ""
    return Entry(
        _joined(english, " ", table.english, column.english),
        _joined(japanese, space, table.japanese, column.japanese),
        table.unknown,
    )


def _joined(thing: str, space: str, table: Text, column: Text) -> Text:
    return Text(f"{thing}{space}{column.words}".strip(), min(table.confidence, column.confidence))


def _singular(phrase: str) -> str:
    if phrase.endswith("ies"):
        return phrase[:-3] + "y"
    if phrase.endswith(("sses", "xes", "ches", "shes", "tuses")):
        return phrase[:-2]
    return phrase if phrase.endswith(("ss", "us", "is", "news")) else phrase.removesuffix("s")


def _shortens(letters: str, word: str) -> bool:
    rest = iter(word)
    return len(letters) > 1 and letters[0] == word[:1] and all(each in rest for each in letters)
