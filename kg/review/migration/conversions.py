"""A source column's value, or a constant, as the type of a target column."""

import re
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from sqlglot import exp

from kg.base.names import fold
from kg.review import sql_types
from kg.review.migration import dialects
from kg.review.migration.dialects import Dialect, Misfit, unless
from kg.review.migration.schema import named, words
from kg.schemas import sql
from kg.schemas.rows.notation import DECIMAL_COMMA, DECIMAL_POINT
from kg.schemas.tables import Column

YES = ("1", "y", "yes", "t", "true", "on")
NO = ("0", "n", "no", "f", "false", "off")
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)", re.ASCII)
_MISSING = ("", "null", "na", "n/a", "#n/a", "nan", "none", "-", "0000-00-00")
_TEXTS = ("text", "")  # a column of an unknown type is read through text
_OWN_SYNTAX = ("UUID", "JSON", "XML", "interval")
_DEFAULT = re.compile(r"\(*(?:N?'((?:[^'\\]|'')*)'|(-?[\d.]+|true|false))\)*(?:::[\w .\"]+)?", re.I)
_NOW = re.compile(r"\(*(current_timestamp|now|getdate|sysdate)\b[()\d]*", re.I)


def kind(column: Column) -> str:
    """As `sql_types` names it, except that BIT and TINYINT(1) hold numbers."""
    found = sql_types.parse(column.type)[0]
    return "number" if found == "boolean" and "bool" not in fold(column.type) else found


def capacity(column: Column) -> sql_types.Capacity:
    return sql_types.parse(column.type)[1]


def is_flag(column: Column) -> bool:
    return sql_types.parse(column.type)[0] == "boolean"


def holds_integers(column: Column) -> bool:
    """Whether its rows, or else its type, show that it can be an integer key."""
    if column.profile and column.profile.kind != "empty":
        return column.profile.base == "integer"
    return kind(column) == "number"


def as_text(value: exp.Expr, source: Column, dialect: Dialect) -> exp.Expr:
    return value if kind(source) == "text" else dialect.as_text(value)


def trimmed(value: exp.Expr, source: Column, dialect: Dialect) -> exp.Expr:
    return exp.Trim(this=as_text(value, source, dialect))


def joined(
    values: Sequence[exp.Expr], sources: Sequence[Column], target: Column, dialect: Dialect
) -> exp.Expr:
    """The parts that are not blank: the lines of an address with commas, others with spaces."""
    are_lines = all(any(map(str.isdigit, words(source))) for source in sources)
    is_address = any("addr" in fold(column.name) for column in (*sources, target))
    parts = [unless(trimmed(v, s, dialect)) for v, s in zip(values, sources, strict=True)]
    return dialect.joined(", " if are_lines and is_address else " ", parts)


def converted(value: exp.Expr, source: Column, target: Column, dialect: Dialect) -> exp.Expr:
    """Nothing is cut off or made up: the database refuses a value that does not fit."""
    have, want = kind(source), kind(target)
    if not want:
        return _as_own_type(value, target, dialect)
    if have == want:
        return value
    if want == "text" and have != "binary":
        return dialect.as_text(value)
    if is_flag(target) and (have in _TEXTS or want == "boolean"):
        return _flag(value, source, target, dialect)
    if want == "number":
        return _number(value, source, target, dialect)
    if want == "date":
        return _date(value, source, capacity(target), dialect)
    if want == "time" and have == "date" and capacity(source).time:
        return dialects.cast(value, "TIME")
    if have in _TEXTS and want in ("time", *_OWN_SYNTAX):
        if want != "interval" and want != "XML" and _seen(source, "kind") not in ("", want.lower()):
            raise _misfit(source, f"values that are no {want}")
        return from_text(unless(trimmed(value, source, dialect)), target, dialect)
    if not have:
        return value
    raise Misfit(f"{named(source)} is {have}, and the target {want}")


def from_text(text: exp.Expr, target: Column, dialect: Dialect) -> exp.Expr:
    """Text in the plain notation of the target's type."""
    want = kind(target)
    if want == "number":
        return dialect.parsed(text, "BIGINT" if capacity(target).decimals == 0 else "DECIMAL")
    if want == "date":
        return dialect.parsed(text, "TIMESTAMP" if capacity(target).time else "DATE")
    if want == "time":
        return dialect.parsed(text, "TIME")
    if want in ("boolean", *_OWN_SYNTAX) and dialect.name == "postgres":
        return dialects.cast(text, "JSONB" if "jsonb" in fold(target.type) else want)
    return _as_own_type(text, target, dialect)


def constant(text: str, target: Column, dialect: Dialect) -> exp.Expr:
    want, room = kind(target), capacity(target)
    if target.allowed and text not in target.allowed:
        raise Misfit(f"{named(target)} takes only {', '.join(target.allowed)}")
    if is_flag(target) and fold(text) in YES + NO:
        is_true = fold(text) in YES
        return dialect.truth(is_true) if want == "boolean" else exp.convert(int(is_true))
    if want == "number" and NUMBER.fullmatch(text) and _fits(Decimal(text), room):
        return exp.Literal.number(f"{Decimal(text):f}")
    is_date = want == "date" and _is_date(text)
    if (want in ("number", "boolean", "date") and not is_date) or "\0" in text:
        raise Misfit(f"{text!r} is no value of {named(target)}, which is {target.type}")
    if want == "text" and room.length and len(text) > room.length:
        raise Misfit(f"{text!r} is too long for {named(target)}, which is {target.type}")
    return from_text(dialect.string(text), target, dialect)


def instead_of_null(target: Column, dialect: Dialect) -> exp.Expr | None:
    """For a column that refuses NULL: its default, or else no text."""
    if _NOW.fullmatch(target.default) and kind(target) == "date":
        return exp.CurrentTimestamp()
    if written := _DEFAULT.fullmatch(target.default):
        try:
            return constant(written[2] or written[1].replace("''", "'"), target, dialect)
        except Misfit:  # such as MySQL's zero date
            return None
    is_free_text = kind(target) == "text" and not (target.default or target.allowed)
    return exp.Literal.string("") if is_free_text else None


def has_constant_default(column: Column) -> bool:
    return bool(_DEFAULT.fullmatch(column.default))


def overflow(source: Column, target: Column) -> str:
    """How the rows that were read exceed the target, if they do."""
    profile, room = source.profile, capacity(target)
    if not profile or not profile.lengths:
        return ""
    if kind(target) == "text" and room.length and profile.lengths[-1] > room.length:
        return f"values of up to {profile.lengths[-1]:,} characters"
    if kind(target) != "number" or profile.base not in ("integer", "decimal"):
        return ""
    if profile.base == "decimal" and room.decimals == 0:
        return "fractions"
    ends = [Decimal(end) for end in (profile.minimum, profile.maximum) if NUMBER.fullmatch(end)]
    if all(_fits(round(end, 0), room) for end in ends if abs(end) < 10**27):
        return ""
    return f"values from {profile.minimum} to {profile.maximum}"


def _fits(number: Decimal, room: sql_types.Capacity) -> bool:
    if (number < 0 and room.negative is False) or (room.decimals == 0 and number != int(number)):
        return False
    return room.largest is None or abs(int(number)) <= room.largest


def _is_date(text: str) -> bool:
    try:
        return bool(datetime.fromisoformat(text) and re.match(r"\d{4}-\d\d-\d\d", text))
    except ValueError:
        return False


def _seen(source: Column, field: str) -> str:
    """A field of its profile; empty if no value was read."""
    profile = source.profile
    return str(getattr(profile, field)) if profile and profile.kind != "empty" else ""


def _shapes(source: Column) -> list[str]:
    return [shape for shape, _ in source.profile.formats] if source.profile else []


def _misfit(source: Column, values: str) -> Misfit:
    return Misfit(f"{named(source)} holds {values}")


def _as_own_type(value: exp.Expr, target: Column, dialect: Dialect) -> exp.Expr:
    """PostgreSQL puts no text into an enum or an address of the network without a cast."""
    is_special = target.allowed or fold(target.type) in ("inet", "cidr", "macaddr")
    is_name = re.fullmatch(r'(\w+|"[^"]+")(\.(\w+|"[^"]+"))*', target.type)
    if dialect.name != "postgres" or kind(target) or not (is_special and is_name):
        return value
    name = dialect.sql(dialects.dotted(sql.parts(target.type)))
    own = exp.DataType(this=exp.DataType.Type.USERDEFINED, kind=exp.var(name))
    return exp.Cast(this=value if value.is_string else dialect.as_text(value), to=own)


def _present(value: exp.Expr, source: Column, dialect: Dialect) -> exp.Expr:
    """Its text, or NULL where the profile counted none, as for `n/a`."""
    text = trimmed(value, source, dialect)
    if not (source.profile and source.profile.nulls) or kind(source) not in _TEXTS:
        return unless(text)
    return exp.case().when(exp.Lower(this=text).isin(*_MISSING), exp.null()).else_(text)


def _flag(value: exp.Expr, source: Column, target: Column, dialect: Dialect) -> exp.Expr:
    yes, no = (constant(word, target._replace(allowed=()), dialect) for word in ("1", "0"))
    if _seen(source, "kind") not in ("", "flag"):
        raise _misfit(source, "more than yes and no")
    if kind(source) == "number":
        return exp.case().when(value.neq(0), yes).when(value.eq(0), no)
    if kind(source) not in _TEXTS:
        raise Misfit(f"{named(source)} is {kind(source)}, and the target a flag")
    word = exp.Lower(this=trimmed(value, source, dialect))
    other = from_text(_present(value, source, dialect), target, dialect)
    return exp.case().when(word.isin(*YES), yes).when(word.isin(*NO), no).else_(other)


def _number(value: exp.Expr, source: Column, target: Column, dialect: Dialect) -> exp.Expr:
    have, base = kind(source), _seen(source, "base")
    if have == "boolean":
        yes, no = (value.eq(dialect.truth(each)) for each in (True, False))
        return exp.case().when(yes, exp.convert(1)).when(no, exp.convert(0))
    is_named_date = not base and words(source)[-1:] == ["date"]
    if have == "date" or base in ("date", "timestamp") or is_named_date:
        if parts := {"year", "month", "day"}.intersection(words(target)[-1:]):
            date = value if have == "date" else _date(value, source, sql_types.Capacity(), dialect)
            return dialect.date_part(date, parts.pop())
        if _seen(source, "notation") != "%Y%m%d":
            raise _misfit(source, "dates, and the target a number")
        base = "integer"
    if have not in _TEXTS:
        raise Misfit(f"{named(source)} is {have}, and the target a number")
    only_digits = source.profile and source.profile.characters[3:4] == (1.0,)  # as in 007
    if base not in ("", "integer", "decimal") and not only_digits:
        raise _misfit(source, "text that is no number")
    text, shapes = _present(value, source, dialect), "".join(_shapes(source))
    marks = {DECIMAL_POINT: {",": ""}, DECIMAL_COMMA: {".": "", ",": "."}}
    changes = {sign: "" for sign in "$€£¥円% '" if sign in shapes}
    for old, new in (changes | marks.get(_seen(source, "notation"), {})).items():
        text = exp.Replace(this=text, expression=dialect.string(old), replacement=exp.convert(new))
    if "." in shapes or "," in shapes:  # 4.0 is an integer to the profile
        return dialect.parsed(text, "DECIMAL")
    return from_text(text, target, dialect)


def _date(value: exp.Expr, source: Column, room: sql_types.Capacity, dialect: Dialect) -> exp.Expr:
    have, base, style = kind(source), _seen(source, "base"), _seen(source, "notation")
    if have == "number" and (style == "%Y%m%d" or (not base and capacity(source).digits == 8)):
        text = dialect.as_text(unless(value, exp.convert(0)))
        return dialect.parsed_date(text, "%Y%m%d", False, padded=True)
    if have not in _TEXTS:
        raise Misfit(f"{named(source)} is {have}, and the target a date")
    if base not in ("", "date", "timestamp"):
        raise _misfit(source, "text that is no date")
    text = _present(value, source, dialect)
    if not base and capacity(source).length == 8:
        style = "%Y%m%d"
    if not style:
        has_time = base == "timestamp" or bool(room.time and not base)
        zoned = any(re.search(r":99(\.9+)? ?[-+A]", shape) for shape in _shapes(source))
        if dialect.name == "postgres" and room.time and (zoned or room.zone):
            return dialects.cast(text, "TIMESTAMPTZ")  # which also reads times with no zone
        return dialect.parsed(text, "TIMESTAMP" if has_time else "DATE")
    if any(re.search(r":99[^:]", shape) for shape in _shapes(source)):
        raise _misfit(source, "times with AM, a zone or fractions; give an expression for them")
    is_padded = not any(re.search(r"(?<!9)9(?![9:])", shape) for shape in _shapes(source))
    return dialect.parsed_date(text, style, base == "timestamp", padded=is_padded)
