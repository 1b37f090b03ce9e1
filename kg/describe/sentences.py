"""The sentence of a table or a column: its meaning, what is declared, and what the rows show."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kg.base.names import fold
from kg.describe import units, values
from kg.describe.facts import ColumnFacts, Name, TableFacts
from kg.describe.wording import Wording
from kg.loaders.dictionary import plain
from kg.schemas.keys.stored import ForeignKey
from kg.schemas.tables import Column, Table

MOST_NAMES = 5
_TEXT = re.compile(r"(?i)n?(?:var)?char(?:acter|2)?(?: varying)? ?\((\d+)\)")
_FIXED_POINT = re.compile(r"(?i)(?:decimal|numeric|number) ?\(\d+, ?([1-9]\d*)\)")
_WHOLE = re.compile(r"(?i)(?:(?:small|medium|big)?int(?:eger|[248])?)(?: ?\(\d+\))?(?: unsigned)?")
_NUMBER = re.compile(r"(?i)int|dec|num|float|double|real|money")


class Clause(NamedTuple):
    text: str
    basis: str  # edit, comment, name, key, declaration or values
    is_guess: bool = False


class Sentence(NamedTuple):
    text: str
    basis: str  # those of its clauses, and "guess" if one is marked


def of_table(facts: TableFacts, say: Wording) -> Sentence:
    return _sentence(facts.name, _about_table(facts, say), say)


def of_column(table: Table, facts: ColumnFacts, say: Wording) -> Sentence:
    return _sentence(facts.name, _about_column(table, facts, say), say)


def _sentence(name: Name, clauses: Iterable[Clause], say: Wording) -> Sentence:
    if edited := name.edited.get(say.language):
        return Sentence(edited, "edit")
    meaning, *others = *_meaning(name, say), *clauses
    said = [
        meaning,
        *(c._replace(text=say("probably", c.text)) if c.is_guess else c for c in others),
    ]
    text = say("between clauses").join(c.text + say("guess") * c.is_guess for c in said)
    first = text.split()[0]
    if first.rstrip(":;").isalpha() and first.islower():  # and not a name such as pH or user_id
        text = text[0].upper() + text[1:]
    bases = [c.basis for c in said] + ["guess" for c in said if c.is_guess]
    return Sentence(plain(text + say("end")), ", ".join(dict.fromkeys(bases)))


def _meaning(name: Name, say: Wording) -> Iterator[Clause]:
    meaning, comment = name.meanings[say.language], plain(name.comment).rstrip(".。 ")
    text = plain(meaning.text).rstrip(".。 ")
    if comment and (not text or (fold(text) in fold(comment) and name.basis != "edit")):
        yield Clause(comment, "comment")
        return
    if not text:
        yield Clause(say("unknown"), "name")
        return
    yield Clause(text, name.basis, meaning.is_guess)
    if comment and fold(comment) != fold(text):
        yield Clause(comment, "comment")
    elif name.gloss and name.basis == "name" and not meaning.is_guess and say("sense", ""):
        yield Clause(say("sense", name.gloss), "name", is_guess=True)


def _about_table(facts: TableFacts, say: Wording) -> Iterator[Clause]:
    if primary := list(facts.table.primary_key):
        phrase = "row for each" if len(primary) == 1 else "row for each set"
        yield Clause(say(phrase, say.listed(primary, len(primary))), "declaration")
    yield from _neighbours("refers", [(k.referenced_table, k) for k in facts.parents], say)
    yield from _neighbours("referred", [(k.table, k) for k in facts.children], say)
    yield Clause(say("columns", len(facts.columns)), "declaration")
    if facts.rows:
        yield Clause(say("sample" if facts.is_sampled else "rows", facts.rows), "values")


def _neighbours(
    phrase: str, keys: Sequence[tuple[str, ForeignKey]], say: Wording
) -> Iterator[Clause]:
    declared = {table for table, key in keys if key.basis == "declared"}
    found = {table for table, _ in keys} - declared
    for tables, is_guess in ((declared, False), (found, True)):
        if tables:
            yield Clause(say(phrase, say.listed(sorted(tables), MOST_NAMES)), "key", is_guess)


def _about_column(table: Table, facts: ColumnFacts, say: Wording) -> Iterator[Clause]:
    column = facts.column
    if _NUMBER.search(column.type) and (unit := units.of_name(column.name, say.language)):
        yield Clause(say("unit", unit), "name", is_guess=True)
    for key in facts.keys:
        yield Clause(_reference(column, key, say), "key", key.basis != "declared")
    for text in _declared(table, column, say):
        yield Clause(text, "declaration")
    if column.profile and column.profile.rows:
        yield Clause(values.seen(column.profile, say), "values")


def _reference(column: Column, key: ForeignKey, say: Wording) -> str:
    if others := [each.name for each in key.columns if each.key != column.key]:
        return say("refers with", say.listed(others, len(others)), key.referenced_table)
    return say("refers", f"{key.referenced_table}.{key.referenced[0].name}")


def _declared(table: Table, column: Column, say: Wording) -> Iterator[str]:
    own = fold(column.name)
    if column.primary_key:
        others = [name for name in table.primary_key if fold(name) != own]
        yield say("part of primary", say.listed(others, len(others))) if others else say("primary")
    elif any(k.kind == "unique" and [*map(fold, k.columns)] == [own] for k in table.keys):
        yield say("unique")
    if column.filled_by:
        yield say("formula" if column.filled_by == "formula" else "counter")
    if column.allowed:
        yield say("allowed", values.listed(column.allowed, say))
    rows = column.profile.rows if column.profile else 0
    if rows >= values.FEW_ROWS:
        return  # the rows say more
    if not (column.allowed or column.filled_by or table.inferred):
        yield from _type(column.type, say)
    # "Never NULL" would seem to contradict rows that hold empty texts.
    if column.not_null and not (column.primary_key or rows):
        yield say("not null")


def _type(declared: str, say: Wording) -> Iterator[str]:
    if found := _TEXT.match(declared):
        yield say("text up to", found[1])
    elif found := _FIXED_POINT.match(declared):
        yield say("places", int(found[1]))
    elif _WHOLE.fullmatch(declared):
        yield say("whole number")
