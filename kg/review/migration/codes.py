"""Mapping one list of codes to another: M to Male, Y to true, DEU to Germany."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

import iso3166
from sqlglot import exp

from kg.base.names import fold, key, split
from kg.review.migration import conversions
from kg.review.migration.conversions import NO, NUMBER, YES, constant, kind
from kg.review.migration.dialects import BY_NAME, Dialect, Misfit, unless
from kg.review.migration.options import DIALECT
from kg.review.migration.records import Code
from kg.schemas.tables import Column

# How well two codes agree. From MEANS_THE_SAME up, several codes may become one.
SAME_LETTERS, MEANS_THE_SAME, STARTS_IT, SHORTENS_IT = 4, 3, 2, 1
RESPELLED = 0.9  # the similarity of "canceled" and "cancelled" is 0.94


def listed(column: Column) -> list[str]:
    """The codes that its rows hold, or else those that it allows."""
    seen = [code for code, _ in column.profile.codes] if column.profile else []
    if column.profile and (seen or column.profile.kind == "empty") and not column.profile.sampled:
        return seen
    return list(dict.fromkeys([*seen, *_allowed(column)]))


def mapping(source: Column, target: Column, decided: Mapping[str, str | None]) -> list[Code]:
    """Empty where the values can be taken as they are, or where nothing suggests how not."""
    ours, closed = listed(source), _allowed(target)
    suggested = suggest(ours, closed or listed(target))
    # A target's rows show only some of what it takes, so they must explain every code.
    if not closed and not (len(set(suggested.values())) == len(ours) > 1):
        suggested = {}
    if conversions.is_flag(target) and set(map(fold, ours)) <= {*YES, *NO}:
        suggested = {} if kind(source) not in ("text", "") else suggested  # a cast does it
    if not decided and not suggested:
        return []
    codes = []
    for code in dict.fromkeys([*ours, *decided]):
        new, basis = suggested.get(code), "suggested"
        if code in decided:
            new, basis = decided[code], "decided"
        elif new in (None, code):
            new, basis = (code, "same") if _is_taken(code, target) else (None, "missing")
        codes.append(Code(source.table, source.name, target.table, target.name, code, new, basis))
    return codes if any(code.basis != "same" for code in codes) else []


def suggest(ours: Sequence[str], theirs: Sequence[str]) -> dict[str, str]:
    """Each code's counterpart, where one fits better than any other."""
    are_flags = {*map(fold, (*ours, *theirs))} <= {*YES, *NO}
    are_countries = all(map(_country, (*ours, *theirs)))

    def agreement(one: str, other: str) -> int:
        if one == other:
            return SAME_LETTERS + 1
        if are_flags:
            return MEANS_THE_SAME * ((fold(one) in YES) == (fold(other) in YES))
        if are_countries:
            return MEANS_THE_SAME * (_country(one) == _country(other))
        return _likeness(*sorted((one, other), key=len))

    levels = {(one, other): agreement(one, other) for one in ours for other in theirs}
    found = {}
    for (one, other), level in levels.items():
        if not level:
            continue
        rivals = [levels[one, each] for each in theirs if each != other]
        if level < MEANS_THE_SAME:
            rivals += [levels[each, other] for each in ours if each != one]
        if level > max(rivals, default=0):
            found[one] = other
    return found


def recoded(
    value: exp.Expr, source: Column, target: Column, codes: Sequence[Code], dialect: Dialect
) -> exp.Expr:
    """A code that is not listed goes on as it is, for the database to take or refuse."""
    text = conversions.trimmed(value, source, dialect)
    changed = [code for code in codes if code.basis in ("suggested", "decided")]
    subject, olds = text, [dialect.string(code.source_code) for code in changed]
    if kind(source) == "boolean":
        subject, olds = value, [dialect.truth(fold(c.source_code) in YES) for c in changed]
    elif kind(source) == "number" and all(NUMBER.fullmatch(c.source_code) for c in changed):
        subject, olds = value, [exp.Literal.number(code.source_code) for code in changed]
    choice = exp.Case(this=subject.copy())
    for old, code in zip(olds, changed, strict=True):
        new = code.target_code
        choice = choice.when(old, exp.null() if new is None else constant(new, target, dialect))
    rest = conversions.from_text(text if kind(target) == "text" else unless(text), target, dialect)
    return choice.else_(rest) if changed else rest


def _allowed(column: Column) -> list[str]:
    if conversions.is_flag(column) and not column.allowed:
        return ["true", "false"] if kind(column) == "boolean" else ["1", "0"]
    return list(column.allowed)


def _is_taken(code: str, target: Column) -> bool:
    try:
        constant(code, target, BY_NAME[DIALECT])
    except Misfit:
        return False
    return True


def _country(code: str) -> str:
    country = None if code.isdigit() else iso3166.countries.get(code, None)
    return country.alpha2 if country else ""


def _likeness(short: str, long: str) -> int:
    """Only letters are compared loosely: A+ is not A-, nor is 1 short for 10."""
    if not all(re.fullmatch(r"[^\W\d_]+([ _.-]+[^\W\d_]+)*", code) for code in (short, long)):
        return SAME_LETTERS * (fold(short) == fold(long))
    few, many, parts = key(short), key(long), [token.word for token in split(long)]
    if few == many:
        return SAME_LETTERS
    if few[:1] != many[:1]:
        return 0
    if few == "".join(part[0] for part in parts) or parts[0].startswith(few):
        return STARTS_IT
    letters = iter(many)
    is_contraction = len(few) <= 4 and len(parts) == 1 and all(each in letters for each in few)
    return SHORTENS_IT * (is_contraction or SequenceMatcher(None, few, many).ratio() >= RESPELLED)
