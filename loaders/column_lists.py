"""Table definitions kept in CSV or XLSX: one list of all columns, or a sheet for each table."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap, zip_longest
from pathlib import Path

from kg.base.names import fold
from kg.base.tables import tuples_of
from kg.errors import InputError
from kg.loaders.definitions import ColumnDefinition, TableDefinition
from kg.loaders.files import MAX_COLUMNS, MAX_NAME_LENGTH, excerpt, line_error, too_long
from kg.loaders.tabular import Grid, Headings, Rows, heading_key, read_grids


def _japanese(kind: str, *nouns: str) -> list[str]:
    """The ways to write the physical (物理) or logical (論理) name of each noun."""
    forms = ("{noun}{kind}名", "{kind}{noun}名", "{noun}名{kind}", "{noun}名{kind}名")
    return [form.format(noun=noun, kind=kind) for noun in nouns for form in forms]


TABLE_NOUNS = ("テーブル", "エンティティ", "表")
COLUMN_NOUNS = ("カラム", "項目", "列", "フィールド", "属性", "")
PHYSICAL_TABLE = [*_japanese("物理", *TABLE_NOUNS), "テーブルID", "physical table name"]
LOGICAL_TABLE = [*_japanese("論理", *TABLE_NOUNS), "テーブル和名", "logical table name"]
# These head the physical name, unless a more exact heading does; then they head the logical one.
PLAIN_TABLE = ["テーブル名", "テーブル名称", "テーブル", "エンティティ名", "表名"]
PLAIN_COLUMN = ["カラム名", "カラム名称", "列名", "列名称", "フィールド名", "カラム"]
PLAIN_COLUMN += ["項目名", "項目名称", "項目"]
ENGLISH_TABLE = ["table", "table name", "tbl name", "tabname", "entity", "entity name"]
NAMESPACE = ["table schema", "schema", "schema name", "owner", "スキーマ", "スキーマ名"]

HEADINGS = Headings(
    {
        "table": [*PHYSICAL_TABLE, *ENGLISH_TABLE, *PLAIN_TABLE],
        "column": [
            *("column", "column name", "col name", "physical name", "field", "field name"),
            *_japanese("物理", *COLUMN_NOUNS),
            *("物理名称", "カラムID", "項目ID", "フィールドID", *PLAIN_COLUMN),
            *("attribute", "attribute name", "name"),
        ],
        "logical name": [
            *_japanese("論理", *COLUMN_NOUNS),
            *("論理名称", "和名", "日本語名", "logical name", *PLAIN_COLUMN),
        ],
        "description": [
            *("description", "column description", "column comment", "comment", "comments"),
            *("remarks", "definition", "business definition", "説明", "コメント", "内容", "備考"),
        ],
        "type": ["type", "column type", "data type", "型", "データ型", "タイプ", "属性"],
        "length": [
            *("character maximum length", "char length", "length", "data length", "size"),
            *("桁数", "桁", "長さ", "サイズ"),
        ],
        "precision": ["numeric precision", "data precision", "precision", "精度"],
        "scale": ["numeric scale", "data scale", "scale", "decimals", "小数", "小数桁", "小数桁数"],
        "table description": [*LOGICAL_TABLE, *PLAIN_TABLE, "table description", "table comment"],
        "namespace": NAMESPACE,
        "primary key": ["primary key", "pk", "主キー", "column key", "key"],
        "not null": ["not null", "required", "mandatory", "必須", "NOT NULL制約"],
        "nullable": ["nullable", "is nullable", "allow nulls", "NULL許可", "NULL可"],
        "default": [
            "default",
            "default value",
            "column default",
            "デフォルト",
            "デフォルト値",
            "初期値",
        ],
    }
)
# The labels in the title block of a sheet that defines one table.
LABELS = Headings(
    {
        "table": [*PHYSICAL_TABLE, "物理名", "物理名称", *ENGLISH_TABLE, *PLAIN_TABLE],
        "table description": [*LOGICAL_TABLE, "論理名", "論理名称", *PLAIN_TABLE, "description"],
        "namespace": [name for name in NAMESPACE if name != "owner"],  # here, a person
    }
)
KEY_MARK = re.compile(r"[○〇◯●◎✓✔*]|[1-9]\d*|y|yes|true|x|p|pk\d*|pri|primary key", re.I)
YES = re.compile(r"[○〇◯●◎✓✔*]|1|y|yes|true|x|not null|必須", re.I)
NO = re.compile(r"[×✕]|0|n|no|false|not null|不可", re.I)
SIZED_TEXT = re.compile(r".*(?:char|char2|character|varying|binary)|raw|文字列?", re.I)
SIZED_NUMBER = re.compile(r"numeric|decimal|number|数値", re.I)
FOOTNOTE = re.compile(r"notes? ?:|※|注\d?[:：)）]", re.I)
UNNAMED_SHEET = re.compile(r"(sheet|シート)\d*|")
LIST_OF_TABLES = re.compile(r"\d*((テーブル|エンティティ)?一覧表?|目次|tables|tablelist|toc)")
LATER_SECTION = re.compile(
    r"(インデックス|索引|制約|外部キー|リレーションシップ|トリガー?)(情報|一覧|定義|制約).*"
    r"|インデックス|外部キー|制約|indexes|indices|constraints|foreignkeys|triggers"
)


def read_column_lists(data: bytes, path: str | Path, encoding: str | None) -> list[TableDefinition]:
    grids = read_grids(data, path, encoding)
    headed = [(grid, start) for grid in grids if (start := _find_header(grid)) is not None]
    if not headed:
        raise HEADINGS.missing(path, grids, ["table", "column"])
    if not grids[0].sheet:
        headed = headed[:1]  # the others are the same text, split at another separator

    tables: dict[tuple[str, str], list[dict[str, str]]] = {}
    for grid, start in starmap(_with_subheadings, headed):
        positions = HEADINGS.header(grid, start)
        if (
            "type" not in positions
            and LIST_OF_TABLES.fullmatch(heading_key(grid.sheet))
            and (len(headed) > 1)
        ):
            continue
        title = {} if "table" in positions else _read_title(grid, start)
        if title.get("table") == "":
            raise HEADINGS.missing(path, [grid], ["table", "column"])
        for row in _column_rows(grid, start, positions, title):
            name = unicodedata.normalize("NFKC", row["table"])  # one table, typed in two widths
            tables.setdefault((row.get("namespace", ""), name), []).append(row)
    if not tables:
        raise InputError(f"{path}: the header has no columns below it; add a row for each.")
    return [
        TableDefinition(
            rows[0]["table"], tuple(map(_column, rows)), _table_description(rows), namespace
        )
        for (namespace, _), rows in tables.items()
    ]


def _find_header(grid: Grid) -> int | None:
    """A title block has headings too, but with a value between each and the next."""
    candidates = []
    for start, row in enumerate(grid.head):
        positions = HEADINGS.positions([cell for cell in row if cell])
        if "column" in positions and len(positions) > 1:
            adjacent = any(b - a == 1 for a, b in pairwise(sorted(positions.values())))
            if adjacent and positions.keys() & {"table", "type"}:
                return start
            candidates.append((not adjacent, -len(positions), start))
    return min(candidates)[-1] if candidates else None


def _with_subheadings(grid: Grid, start: int) -> tuple[Grid, int]:
    """A header of two rows, with 項目名 merged above 論理 and 物理, as one."""
    top, below = [*grid.head[start : start + 2], ()][:2]
    if not {"論理", "物理"} <= {heading_key(cell).removesuffix("名") for cell in below}:
        return grid, start
    header, over = [], ""
    for cell, under in zip_longest(top, below, fillvalue=""):
        over = cell or over
        header.append(over + under if under else cell)
    return grid._replace(head=[*grid.head[:start], (), header]), start + 1


def _read_title(grid: Grid, start: int) -> dict[str, str]:
    """The table that a sheet defines, from the labels above its header or from its name."""
    labelled = list(_labelled_values(grid.head[:start]))
    found = LABELS.positions([label for label, _ in labelled])
    title = {field: labelled[at][1] for field, at in found.items()}
    sheet = "" if UNNAMED_SHEET.fullmatch(heading_key(grid.sheet)) else grid.sheet.strip()
    name = title.setdefault("table", sheet)
    if sheet and sheet.isascii() and not name.isascii() and "table description" not in title:
        return title | {"table": sheet, "table description": name}
    return title


def _labelled_values(rows: Rows) -> Iterator[tuple[str, str]]:
    """A label's value follows it, in its cell or its row; in a row of labels it is below."""
    for row, below in pairwise([*rows, ()]):
        cells = [cell.replace("：", ":").partition(":") for cell in row]
        labels = [at for at, (label, _, _) in enumerate(cells) if LABELS.positions([label])]
        for at in labels:
            label, _, value = cells[at]
            rest = below[at : at + 1] if {at - 1, at + 1} & set(labels) else row[at + 1 :]
            value = value.strip() or next(filter(None, rest), "")
            if value and not LABELS.positions([value.replace("：", ":").partition(":")[0]]):
                yield label, value


def _column_rows(
    grid: Grid, start: int, positions: dict[str, int], title: dict[str, str]
) -> Iterator[dict[str, str]]:
    header = tuple(grid.head[start])
    table = grid.select(start, {str(at): at for at in range(len(header))})
    if len(table) > MAX_COLUMNS:
        raise InputError(f"{grid.where}: it lists more than {MAX_COLUMNS:,} columns; split it.")
    above: dict[str, str] = {}
    for *cells, line in tuples_of(table):
        row = {field: cells[at] for field, at in positions.items()} | title
        if tuple(cells) == header:
            if title:
                problem = "a second table starts here; give each its own sheet, or a table column."
                raise line_error(grid.where, line, problem)
            continue
        if title and _starts_section(cells, row["column"]):
            return
        if sum(map(bool, cells)) == 1 and FOOTNOTE.match("".join(cells)):
            continue
        names_table = not title and bool(row["table"])
        for field in ("table", "namespace") if grid.sheet else ():
            # Merged cells hold their value in the first row only.
            row[field] = row.get(field) or above.get(field, "")
        heads_table = bool(grid.sheet) and row["table"] != above.get("table")
        above = row
        if not row["column"]:
            # Numbered blank rows, notes and a table's own heading row define no column.
            if row.get("type") or (names_table and not heads_table):
                raise line_error(grid.where, line, "the column has no name; fill it in.")
            continue
        if not row["table"]:
            cell = "the first cell" if positions["table"] == 0 else "its table cell"
            problem = f"the column {excerpt(row['column'])} has no table; fill in {cell}."
            raise line_error(grid.where, line, problem)
        for name in (row["table"], row["column"]):
            if len(name) > MAX_NAME_LENGTH:
                raise line_error(grid.where, line, too_long(name))
        yield row


def _starts_section(cells: Sequence[str], column: str) -> bool:
    """Whether the row is the title of a list of indexes or constraints, below the columns."""
    filled = [cell for cell in cells if cell]
    if len(filled) > 1 or column.isidentifier() and column.isascii():
        return False
    return bool(LATER_SECTION.fullmatch(heading_key(filled[0])))


def _column(row: dict[str, str]) -> ColumnDefinition:
    return ColumnDefinition(
        row["column"],
        _sized_type(row),
        row.get("logical name") or row.get("description", ""),
        primary_key=bool(KEY_MARK.fullmatch(row.get("primary key", ""))),
        not_null=bool(
            YES.fullmatch(row.get("not null", "")) or NO.fullmatch(row.get("nullable", ""))
        ),
        default="" if (default := row.get("default", "")).upper() in ("NULL", "-") else default,
    )


def _sized_type(row: dict[str, str]) -> str:
    """With a length or a precision that has its own column. An integer's is only its storage."""
    kind = row.get("type", "")
    length, precision, scale = (
        re.sub(r"\s|\.0$", "", fold(row.get(field, "")))
        for field in ("length", "precision", "scale")
    )
    if SIZED_TEXT.fullmatch(kind):
        sizes = ["max" if length == "-1" else length]
    elif SIZED_NUMBER.fullmatch(kind):  # beside a precision, a length counts bytes
        sizes = [precision if "precision" in row else length, *[scale] * scale.isdigit()]
    else:
        return kind
    size = ",".join(sizes)
    return f"{kind}({size})" if re.fullmatch(r"max|[1-9]\d*(,\d+)?", size) else kind


def _table_description(rows: list[dict[str, str]]) -> str:
    return next(filter(None, (row.get("table description") for row in rows)), "")
