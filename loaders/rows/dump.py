"""The rows of a SQL dump: those of INSERT … VALUES, and of COPY … FROM STDIN."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path

import pyarrow as pa

from kg.errors import InputError
from kg.loaders.ddl import run_script
from kg.loaders.ddl.catalog import Catalog, Table
from kg.loaders.ddl.lexer import unescaped
from kg.loaders.ddl.script import HEAD, OPENERS, Script, Statement
from kg.loaders.ddl.tokens import SqlError, Token, Tokens, key_at, names_in, qualified_name
from kg.loaders.definitions import ColumnDefinition
from kg.loaders.files import excerpt
from kg.loaders.rows.records import BATCH_ROWS, Batch, Rows, batch_of, numbered, whole

INSERT = r"""(?:INSERT(?:\s+(?:IGNORE|DELAYED|LOW_PRIORITY|OR\s+\w+))*(?:\s+INTO)?|REPLACE\s+INTO)
    (?![\w$])\s*+(?P<target>(?:"[^"]*+"|`[^`]*+`|\[[^]\n]*+\]|[^\s(;"`[]|(?<=\.)\s)++\s*+
    (?:\((?:"[^"]*+"|`[^`]*+`|\[[^]\n]*+\]|[^()"`[;])*+\))?)
    \s*+(?:OVERRIDING\s+\w+\s+VALUE\s+)?VALUES?\b"""
SPACE = r"(?:\s|--[^\n]*+|/\*.*?\*/)*+"
ROW_START = re.compile(rf"{SPACE}(?:ROW\s*)?\(", re.I | re.S)
ROW_END = re.compile(rf"{SPACE},", re.S)
CONSTANT = re.compile(r"'(?P<text>[^']*)'(?:::.*)?|(?P<word>-?[\d.]+|true|false)", re.I)
COPY_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}

Row = list[str | None]


def read_dump(text: str, path: str | Path) -> Iterator[Rows]:
    dump = run_script(Dump, text, path)
    declared = dump.catalog.definitions()
    undeclared = {
        t: each._replace(inferred=True) for t, each in dump.strangers.definitions().items()
    }
    if not declared and not undeclared:
        raise InputError(f"{path}: the script has no table and no rows; give a dump that has.")
    for table, definition in (declared | undeclared).items():
        yield whole(definition, dump.batches(table))


class Dump(Script):
    """A script whose rows are kept, by their table and the columns that they name."""

    heads = re.compile(rf"(?P<insert>{INSERT}) | {HEAD.pattern}", HEAD.flags)
    openers = (*OPENERS, "INSERT")

    def __init__(self, text: str, *, mysql: bool) -> None:
        super().__init__(text, mysql=mysql)
        self.strangers = Catalog()  # tables that get rows here and are defined elsewhere
        self._read_rows: dict[Table, dict[tuple[str, ...], _Pile]] = {}
        self._targets: dict[str, tuple[list[str], list[str]]] = {}
        self._body_end = 0  # of the last routine, whose INSERTs do not run with the script
        self._last_slash = max(
            (m.start() for m in re.finditer(r"\n/[ \t]*$", text, re.M)), default=0
        )
        self._plain_value = re.compile(
            rf"\s*+(?:N?({self.string_pattern})|(NULL)|([-+]?[\d.]++|true|false))\s*+([,)])",
            re.I | re.S,
        )

    def found_tables(self) -> bool:
        return bool(self._read_rows) or super().found_tables()

    def batches(self, table: Table) -> Iterator[Batch]:
        count = 0
        for names, pile in self._read_rows.pop(table, {}).items():
            # A column may have been renamed or dropped since.
            places = {now: at for at, name in enumerate(names) for now in table.named([name])}
            for batch in pile.batches():
                size = len(batch[0])
                yield [
                    batch[places[column.name]]
                    if column.name in places
                    else _left_out(column, count, size)
                    for column in table.columns
                ]
                count += size

    def _follow(self, head: re.Match[str]) -> Iterator[Statement]:
        if head.lastgroup == "insert":
            if head.start() >= self._body_end:
                self._keep(head["target"], self._values())
        elif head.lastgroup == "copy":
            target, options = re.split(r"(?i)\bFROM\s+STDIN\b", head[0][len("COPY") :], maxsplit=1)
            self._keep(target, self._copied(options.upper()))
        else:
            yield from super()._follow(head)
            if head.lastgroup == "routine" and self._in_routine:
                self._body_end = self._end_of_body()

    def _end_of_body(self) -> int:
        """Oracle ends a routine with a slash, and SQLite a trigger with END."""
        ending = ""
        if self.position < self._last_slash:
            ending = r"\n/[ \t]*$"
        elif re.compile(r"[^;$]*?\bBEGIN\b", re.I).match(self.text, self.position):
            ending = r";\s*END\s*;"
        end = re.compile(ending, re.I | re.M).search(self.text, self.position)
        return end.end() if end else self.position

    def _keep(self, target: str, rows: Iterator[tuple[int, Row]]) -> None:
        """`rows` come with their offsets."""
        if target not in self._targets:
            name, rest = qualified_name(Script(target, mysql=self.mysql).rest(0))
            self._targets[target] = name, names_in(rest[0]) if key_at(rest, 0) == "(" else []
        name, listed = self._targets[target]
        pile = None
        for offset, row in rows:
            if not name or name[-1].startswith(("sqlite_", "#", "@")):
                continue
            if pile is None:
                table = self.catalog.find(name) or self._stranger(name, listed, len(row))
                names = tuple(listed) or _positional(table, len(row))
                pile = self._read_rows.setdefault(table, {}).setdefault(names, _Pile())
            if len(row) != len(names):
                problem = f"a row of {excerpt(name[-1])} has {len(row)} values for {len(names)} "
                raise SqlError(offset, problem + "columns; correct it.")
            pile.add(row)

    def _stranger(self, name: list[str], listed: list[str], width: int) -> Table:
        if not (table := self.strangers.find(name)):
            table = self.strangers.new(name)
            self.strangers.add(table)
        for column in listed or [numbered(at) for at in range(0 if table.columns else width)]:
            table.merge(ColumnDefinition(column))
        return table

    def _values(self) -> Iterator[tuple[int, Row]]:
        while start := ROW_START.match(self.text, self.position):
            self.position = start.end()
            row: Row = []
            closer = ","
            while closer == ",":
                if plain := self._plain_value.match(self.text, self.position):
                    self.position = plain.end()
                    string, _, word, closer = plain.groups()
                    row.append(unescaped(string[1:-1], self.mysql) if string else word)
                else:
                    tokens, closer = self._expression(start.end())
                    row.append(self._value_of(tokens))
            yield start.end(), row
            if not (comma := ROW_END.match(self.text, self.position)):
                return
            self.position = comma.end()

    def _expression(self, start: int) -> tuple[list[Token], str]:
        tokens: list[Token] = []
        depth = 0
        while (token := self.next()) and token.key != ";":
            if not depth and token.key in (",", ")"):
                return tokens, token.key
            depth += (token.key in ("(", "[")) - (token.key in (")", "]"))
            if token.key != "--":
                tokens.append(token)
        raise SqlError(start, "a row starts here and never ends; check its quotes and add its ).")

    def _value_of(self, tokens: Tokens) -> str | None:
        """Of TO_DATE('…', '…'), CAST(1.5 AS money) and the like, the first constant."""
        first = key_at(tokens, 0)
        if first in ("", "NULL", "DEFAULT"):
            return None
        written = self.text[tokens[0].start : tokens[-1].end]
        if first in ("X", "_BINARY", "HEXTORAW") or first.startswith("0X"):
            return "\\x" + written.encode().hex()[:128]
        if first == "CAST" and (number := re.match(r"(?i)CAST\s*\((-?[\d.]+)\s", written)):
            return number[1]
        return next((token.text for token in tokens if token.key == "'"), written)

    def _copied(self, options: str) -> Iterator[tuple[int, Row]]:
        offset = self.position + 1
        lines = io.StringIO(self.read_up_to("\n\\.", "the data of COPY")[1:], newline="\n")
        if "HEADER" in options:
            offset += len(lines.readline())
        if "CSV" in options:
            delimiter = re.search(r"DELIMITER\s+(?:AS\s+)?'(.)'", options)
            for cells in csv.reader(lines, delimiter=delimiter[1] if delimiter else ","):
                yield offset, list(cells)
            return
        for line in lines:
            yield offset, [_copy_cell(cell) for cell in line.removesuffix("\n").split("\t")]
            offset += len(line)


class _Pile:
    """Rows, which take less room once they are Arrow's."""

    def __init__(self) -> None:
        self._batches: list[Batch] = []
        self._rows: list[Row] = []

    def add(self, row: Row) -> None:
        self._rows.append(row)
        if len(self._rows) == BATCH_ROWS:
            self._batches, self._rows = self.batches(), []

    def batches(self) -> list[Batch]:
        return self._batches + [
            batch_of(rows) for rows in batched(self._rows, BATCH_ROWS, strict=False)
        ]


def _positional(table: Table, width: int) -> tuple[str, ...]:
    """The columns of a row that names none. Dumps leave out those that the database fills."""
    choices: Sequence[tuple[str, ...]] = [(), ("formula",), ("formula", "strict counter")]
    lists = [tuple(c.name for c in table.columns if c.filled_by not in out) for out in choices]
    return next((names for names in lists if len(names) == width), lists[0])


def _left_out(column: ColumnDefinition, count: int, size: int) -> pa.Array:
    """What the database puts into a column that `size` rows leave out, after `count` others."""
    if column.filled_by.endswith("counter") or column.default.lower().startswith("nextval"):
        return pa.array(range(count + 1, count + size + 1), pa.int64()).cast(pa.string())
    constant = CONSTANT.fullmatch(column.default)
    return pa.repeat(
        pa.scalar(constant and (constant["text"] or constant["word"]), pa.string()), size
    )


def _copy_cell(cell: str) -> str | None:
    if "\\" not in cell:
        return cell
    return None if cell == "\\N" else re.sub(r"\\(.)", lambda m: COPY_ESCAPES.get(m[1], m[1]), cell)
