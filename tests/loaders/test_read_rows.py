import csv
import datetime
import gzip
import io
import sqlite3
from contextlib import closing

import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import InputError
from kg.loaders.rows import separated
from kg.loaders.rows.places import read_rows
from kg.loaders.rows.records import Reading
from kg.loaders.schema import read_schema

CLEAN = "id,city,size\n007,Köln,1\n008,Oslo,2\n009,Rome,3\n"
COLUMNS = {"id": ["007", "008", "009"], "city": ["Köln", "Oslo", "Rome"], "size": ["1", "2", "3"]}


def read(*paths, **options):
    tables = {}
    for rows in read_rows(paths, Reading(**options)):
        columns = [pa.chunked_array(c).to_pylist() for c in zip(*rows.batches, strict=True)]
        tables[rows.table.name] = dict(zip(rows.columns, columns, strict=False))
    return tables


@pytest.fixture
def saved(tmp_path):
    def save(content, name="t.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        gzip.compress(CLEAN.encode()),
        "sep=|\n" + CLEAN.replace(",", "|"),
        "Cities of Europe\n\n" + CLEAN,
        "Cities,,\nExported:,2024-01-31,\n,,\n" + CLEAN + ",,\nTotal,,6\n",
        "Cities, by size\n" + CLEAN,
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", ",\n").replace("size,", "size"),
        CLEAN.replace("size\n", "size\n,,(km2)\n"),
        CLEAN.replace("009", "id,city,size\n009").removesuffix("\n"),
    ],
)
def test_files_as_people_save_them(saved, content):
    assert read(saved(content)) == {"t": COLUMNS}


def test_decimal_commas_are_no_separators(saved):
    assert read(saved("a;b\n1,5;2,5\n3,5;4,5\n"))["t"] == {"a": ["1,5", "3,5"], "b": ["2,5", "4,5"]}


def test_columns_with_no_name_or_the_same_one(saved):
    assert list(read(saved(',a,a,"b\nc"\n0,x,y,z\n1,u,v,w\n'))["t"]) == [
        "column1",
        "a",
        "a_2",
        "b c",
    ]


@pytest.mark.parametrize("content", ["1,Ann\n2,Bob\n", "Ann,ann@example.com\nBob,\n"])
def test_a_first_row_of_data_never_becomes_names(saved, content):
    with pytest.raises(InputError, match="line 1: .*--no-header"):
        read(saved(content))
    assert [*map(len, read(saved(content), header=False)["t"].values())] == [2, 2]
    assert [*map(len, read(saved(content), header=True)["t"].values())] == [1, 1]


@settings(max_examples=40)
@given(st.lists(st.tuples(*[st.text('ab",\n ', max_size=6)] * 2), max_size=30), st.integers(1, 40))
def test_no_cell_depends_on_where_a_piece_ends(tmp_path_factory, rows, piece):
    rows = [("x", "y", "1")] * 4 + [(a, b, "2") for a, b in rows]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("p", "q", "n"), *rows])
    path = tmp_path_factory.mktemp("pieces") / "t.csv"
    path.write_text(text.getvalue())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(separated, "PIECE", 30 + piece)
        assert list(zip(*read(path)["t"].values(), strict=True)) == rows


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"1,2,3", "expected 2 cells but found 3"),
        (b'1,"open', "a quote is not closed"),
        (b"1,caf\xe9", "the bytes are not utf-8"),
    ],
)
def test_a_fault_far_down_names_its_line(saved, monkeypatch, line, message):
    monkeypatch.setattr(separated, "PIECE", 500)
    with pytest.raises(InputError, match=f"t.csv, line 402: {message}"):
        read(saved(b"a,b\n" + b'1,"x\ny"\n' * 200 + line + b"\n2,z\n"))


def test_a_folder_of_each_kind_of_file(tmp_path, caplog):
    (tmp_path / "text.v2.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    pyarrow.parquet.write_table(
        pa.table(COLUMNS | {"size": [1, 2, 3]}), tmp_path / "packed.parquet"
    )
    book = openpyxl.Workbook()
    for row in [["Cities"], [], list(COLUMNS), *zip(*COLUMNS.values(), strict=True)]:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    with closing(sqlite3.connect(tmp_path / "shop.db")) as db, db:
        db.execute("CREATE TABLE lite (id text, city text, size int)")
        db.executemany("INSERT INTO lite VALUES (?, ?, ?)", zip(*COLUMNS.values(), strict=True))
    for name in ("README.txt", ".hidden.csv", "nothing.csv"):
        (tmp_path / name).touch()
    assert read(tmp_path) == dict.fromkeys(["text.v2", "packed", "book", "lite"], COLUMNS)
    assert "README.txt" in caplog.text and "nothing.csv" in caplog.text


def test_parquets_own_types_become_text(tmp_path):
    moment = datetime.datetime(2024, 1, 31, 9, tzinfo=datetime.UTC)
    table = pa.table({"at": [moment], "tags": [["a"]], "data": [b"\xff"], "none": [None]})
    pyarrow.parquet.write_table(table, tmp_path / "t.parquet")
    cells = [column[0] for column in read(tmp_path / "t.parquet")["t"].values()]
    assert cells == ["2024-01-31 09:00:00.000000", '["a"]', "\\xff", None]


@pytest.mark.parametrize(
    "rows",
    [
        r"/*!40101 SET x */; INSERT IGNORE INTO `t` VALUES (1,'it\'s, (so)',-1.5),(2,NULL,3);",
        "INSERT INTO t (c, a, b) VALUES (-1.5, 1, 'it''s, (so)'), -- one\n(3, 2, NULL);",
        "INSERT [t] ([a], [b], [c]) VALUES (1, N'it''s, (so)', CAST(-1.5 AS Decimal(9, 2)))\n"
        "INSERT [t] ([a]) VALUES (2)\nGO",
        "INSERT INTO t (b, c) VALUES (f('it''s, (so)', 'x'), '-1.5'::numeric), (NULL, 3);",
        "COPY public.t (a, b, c) FROM stdin;\n1\tit's, (so)\t-1.5\n2\t\\N\t3\n\\.\n",
        "CREATE TRIGGER g AFTER DELETE ON t BEGIN INSERT INTO t VALUES (9, 'x', 9); END;\n"
        "INSERT INTO t VALUES (1, 'it''s, (so)', -1.5), (2, NULL, 3);",
    ],
)
def test_the_rows_of_a_dump(saved, rows):
    script = f"CREATE TABLE t (a serial, b text, c numeric DEFAULT 3);\n{rows}"
    expected = {"t": {"a": ["1", "2"], "b": ["it's, (so)", None], "c": ["-1.5", "3"]}}
    assert read(saved(script, "dump.sql")) == expected


def test_rows_find_a_table_that_another_file_declares(saved):
    rows = saved("INSERT INTO t VALUES (1, 'x'); INSERT INTO u (n) VALUES (2);", "a.sql")
    declared = saved("CREATE TABLE t (a int, b text); CREATE TABLE V (Id int);", "b.sql")
    assert read(rows, declared, saved("id\n3\n", "v.csv")) == {
        "t": {"a": ["1"], "b": ["x"]},
        "u": {"n": ["2"]},
        "V": {"Id": ["3"]},
    }


@pytest.mark.parametrize(
    ("rows", "message"), [("(1),\n(1, 2);", "2 values for 1 columns"), ("(1),\n(2;", "never ends")]
)
def test_a_broken_row_of_a_dump_names_its_line(saved, rows, message):
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        read(saved(f"CREATE TABLE t (a int);\nINSERT INTO t VALUES {rows}", "dump.sql"))


def test_load_schema_points_data_to_load_data(saved, tmp_path):
    for path in (saved(CLEAN), saved(b"PAR1", "t.parquet"), tmp_path):
        with pytest.raises(InputError, match="kg load data"):
            read_schema(path)
