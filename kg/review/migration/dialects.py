"""What the databases do differently, beyond what sqlglot translates."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from sqlglot import exp

from kg.schemas import sql
from kg.schemas.tables import Column, Table

_WIDTHS = {"%Y": 4, "%m": 2, "%d": 2}


class Misfit(Exception):
    """The values cannot be what the target takes. The message completes "Left out x: …"."""


def identifier(name: str, bare: bool) -> exp.Identifier:
    return exp.Identifier(this=name, quoted=not sql.stays_bare(name, bare))


def column(alias: str | None, of: Column) -> exp.Column:
    return exp.column(identifier(of.name, of.bare), table=alias)


def table(of: Table, namespace: str | None) -> exp.Table:
    """`namespace` is SQL, such as `erp."Sales"`, and replaces the table's own."""
    parts = sql.parts(sql.table_name(of.namespace, of.name, of.bare, of.sql_namespace))
    if namespace is not None:
        parts = [*sql.parts(namespace), parts[-1]]
    return exp.Table(this=dotted(parts))


def dotted(parts: Sequence[tuple[str, bool]]) -> exp.Expr:
    names: list[exp.Expr] = [identifier(*part) for part in parts]
    return reduce(lambda outer, inner: exp.Dot(this=outer, expression=inner), names)


def cast(value: exp.Expr, to: str) -> exp.Expr:
    return exp.Cast(this=value, to=exp.DataType.build(to, dialect="postgres"))


def unless(value: exp.Expr, nothing: exp.Expr | None = None) -> exp.Expr:
    """NULL in place of `nothing`, by default the empty text."""
    return exp.Nullif(this=value, expression=nothing or exp.Literal.string(""))


def concatenated(values: Sequence[exp.Expr]) -> exp.Expr:
    return reduce(lambda left, right: exp.DPipe(this=left, expression=right), values)


class Dialect(NamedTuple):
    name: str
    title: str
    in_sqlglot: str
    begin: str  # a transaction
    text_type: str  # which cuts nothing off, as PostgreSQL would write it

    def sql(self, tree: exp.Expr, *, pretty: bool = False) -> str:
        return tree.sql(self.in_sqlglot, pretty=pretty, comments=False, max_text_width=100)

    def string(self, text: str) -> exp.Expr:
        if self.name == "sqlserver" and not text.isascii():
            return exp.National(this=text)
        return exp.Literal.string(text)

    def truth(self, is_true: bool) -> exp.Expr:
        if self.name == "postgres":
            return exp.Boolean(this=is_true)
        return exp.Literal.number(int(is_true))

    def as_text(self, value: exp.Expr) -> exp.Expr:
        return cast(value, self.text_type)

    def parsed(self, text: exp.Expr, to: str) -> exp.Expr:
        """SQLite's CAST makes 0 of what is no number, while its columns convert only what is."""
        if self.name == "sqlite":
            return text
        if self.name == "oracle" and to in ("DATE", "TIMESTAMP"):  # CAST depends on the session
            return self.parsed_date(text, "%Y-%m-%d", to == "TIMESTAMP", padded=True)
        if (
            self.name == "mysql"
            and to.startswith(("DATE", "TIME"))
            and isinstance(text, exp.Nullif)
        ):
            # MySQL 9 would compare the two as integers, and fail.
            text = exp.case().when(text.this.neq(text.expression), text.this)
        if to == "DECIMAL" and self.name not in ("postgres", "oracle"):  # which would round
            to = "DECIMAL(38, 12)"
        return cast(text, to)

    def parsed_date(self, text: exp.Expr, style: str, has_time: bool, *, padded: bool) -> exp.Expr:
        """`style` is as for strptime. It is `padded` if days and months have two digits."""
        if self.name not in ("sqlite", "sqlserver"):
            written = exp.Literal.string(style + (" %H:%M:%S" if has_time else ""))
            return (exp.StrToTime if has_time else exp.StrToDate)(this=text, format=written)
        pieces = re.findall(r"%.|.", style)
        if not padded or not _WIDTHS.keys() <= set(pieces):
            raise Misfit(f"{self.title} cannot read dates that are written as {style}")
        fields, at = {}, 1
        for piece in pieces:
            width = _WIDTHS.get(piece, 1)
            fields[piece] = _substring(text, at, width)
            at += width
        dash = exp.Literal.string("-")
        parts = [fields["%Y"], dash, fields["%m"], dash.copy(), fields["%d"]]
        if has_time:
            parts.append(_substring(text, at, 40))
        return self.parsed(concatenated(parts), "TIMESTAMP" if has_time else "DATE")

    def date_part(self, date: exp.Expr, part: str) -> exp.Expr:
        if self.name == "sqlite":
            style = exp.Literal.string({"year": "%Y", "month": "%m", "day": "%d"}[part])
            return cast(exp.Anonymous(this="STRFTIME", expressions=[style, date]), "INTEGER")
        return exp.Extract(this=exp.var(part.upper()), expression=date)

    def joined(self, separator: str, texts: Sequence[exp.Expr]) -> exp.Expr:
        """Those that are not NULL, with the separator between them."""
        between = exp.Literal.string(separator)
        if self.name != "oracle":
            return unless(exp.Anonymous(this="CONCAT_WS", expressions=[between, *texts]))
        parts = [
            exp.case().when(text.is_(exp.null()).not_(), concatenated([between.copy(), text]))
            for text in texts
        ]
        return exp.Substring(this=concatenated(parts), start=exp.convert(len(separator) + 1))

    def around_counter(self, name: exp.Table, counter: Column) -> tuple[list[str], list[str]]:
        """The statements before and after one that gives a counter its values."""
        target, own = self.sql(name), self.sql(column(None, counter))
        if self.name == "sqlserver":
            return [f"SET IDENTITY_INSERT {target} ON"], [f"SET IDENTITY_INSERT {target} OFF"]
        if self.name != "postgres":
            return [], []
        if sequence := re.match(r"(?i)nextval\(+'([^']+)'", counter.default):
            found = self.sql(self.string(sequence[1]))
        else:
            spelled = counter.name if own.startswith('"') else counter.name.lower()
            names = ", ".join(self.sql(self.string(each)) for each in (target, spelled))
            found = f"pg_get_serial_sequence({names})"
        return [], [f"SELECT setval({found}, MAX({own})) FROM {target} HAVING MAX({own}) > 0"]

    def around_cycle(self, names: Sequence[exp.Table]) -> tuple[list[str], list[str]]:
        """The statements before and after those whose rows refer to each other."""
        tables = list(dict.fromkeys(map(self.sql, names)))
        return {
            "postgres": ([], []),  # which checks at the end of a statement, so they are made one
            "mysql": (["SET FOREIGN_KEY_CHECKS = 0"], ["SET FOREIGN_KEY_CHECKS = 1"]),
            "sqlite": (["PRAGMA defer_foreign_keys = ON"], []),
            "sqlserver": (
                [f"ALTER TABLE {each} NOCHECK CONSTRAINT ALL" for each in tables],
                [f"ALTER TABLE {each} WITH CHECK CHECK CONSTRAINT ALL" for each in tables],
            ),
            "oracle": (["SET CONSTRAINTS ALL DEFERRED"], []),
        }[self.name]


def _substring(text: exp.Expr, start: int, length: int) -> exp.Expr:
    return exp.Substring(this=text.copy(), start=exp.convert(start), length=exp.convert(length))


BY_NAME = {
    dialect.name: dialect
    for dialect in (
        Dialect("postgres", "PostgreSQL", "postgres", "BEGIN", "TEXT"),
        Dialect("mysql", "MySQL", "mysql", "START TRANSACTION", "TEXT"),
        Dialect("sqlite", "SQLite", "sqlite", "BEGIN", "TEXT"),
        Dialect(
            "sqlserver",
            "SQL Server",
            "tsql",
            "SET XACT_ABORT ON; BEGIN TRANSACTION",
            "NVARCHAR(MAX)",
        ),
        Dialect("oracle", "Oracle", "oracle", "SET TRANSACTION READ WRITE", "VARCHAR(4000)"),
    )
}
