import openpyxl
import pytest

from kg.errors import InputError
from kg.loaders.definitions import ColumnDefinition as Column
from kg.loaders.definitions import TableDefinition as Table
from kg.loaders.schema import read_schema

ORDERS = Table(
    "JUCHU", (Column("JUCHU_NO", "int", "受注番号", True), Column("NOUKI", "date", "納期")), "受注"
)
HEADER = ["No.", "論理名", "物理名", "データ型", "PK", "備考"]
COLUMNS = [[1, "受注番号", "JUCHU_NO", "int", "○", "連番"], [2, "納期", "NOUKI", "date"]]


@pytest.fixture
def from_text(tmp_path):
    def read(text, encoding=None):
        path = tmp_path / "legacy.csv"
        path.write_text(text, encoding=encoding or "utf-8")
        return read_schema(path, encoding=encoding)

    return read


@pytest.fixture
def from_sheets(tmp_path):
    def read(sheets, merged=()):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
            for cells in merged:
                sheet.merge_cells(cells)
        book.save(tmp_path / "legacy.xlsx")
        return read_schema(tmp_path / "legacy.xlsx")

    return read


def test_order_and_repeated_names_are_kept_and_meaning_is_ignored(from_text):
    assert from_text("table,column,meaning\nb,id,key\na.x,NA,sodium\nｂ,id,key\n") == [
        Table("b", (Column("id"), Column("id"))),
        Table("a.x", (Column("NA"),)),
    ]


def test_a_row_that_reads_like_a_header_is_data(from_text):
    assert from_text("table,column\nattribute,type\n") == [Table("attribute", (Column("type"),))]


def test_an_export_of_the_information_schema(from_text):
    text = (
        "TABLE_SCHEMA;TABLE_NAME;COLUMN_NAME;DATA_TYPE;COLUMN_KEY;COLUMN_COMMENT\n"
        "hr;staff;id;int;PRI;badge\nold;staff;dept;int;MUL;\n"
    )
    assert from_text(text) == [
        Table("staff", (Column("id", "int", "badge", True),), namespace="hr"),
        Table("staff", (Column("dept", "int"),), namespace="old"),
    ]


@pytest.mark.parametrize(
    "header",
    [
        "テーブル物理名,テーブル論理名,物理名,論理名,型,主キー,備考",
        "テーブルＩＤ,テーブル名,項目ID,項目名,属性,PK,説明",
        "テーブル名（物理）,テーブル名（論理）,カラム名,項目名,ﾃﾞｰﾀ型,KEY,コメント",
    ],
)
def test_japanese_headers_below_a_title(from_text, header):
    rows = "JUCHU,受注,JUCHU_NO,受注番号,int,1,連番\nJUCHU,受注,NOUKI,,date,,納期\n"
    assert from_text(f"テーブル定義書\n\n{header}\n{rows}", "cp932") == [ORDERS]


def test_merged_table_cells(from_sheets):
    rows = [["テーブル名", "物理名"], ["A", "a1"], [None, "a2"], ["B", None], [None, "b1"]]
    assert from_sheets({"定義": rows}, merged=["A2:A3", "A4:A5"]) == [
        Table("A", (Column("a1"), Column("a2"))),
        Table("B", (Column("b1"),)),
    ]


@pytest.mark.parametrize(
    ("sheet", "title"),
    [
        (
            "受注",
            [["テーブル情報"], [None, "論理テーブル名", "受注"], [None, "物理テーブル名", "JUCHU"]],
        ),
        ("1", [["テーブル名", "受注", None, "物理名", "JUCHU"]]),
        ("1", [["論理名", "物理名"], ["受注", "JUCHU"]]),
        ("JUCHU", [["テーブル名：受注"]]),
    ],
)
def test_a_sheet_for_each_table(from_sheets, sheet, title):
    indexes = [
        [3],
        [],
        ["インデックス情報"],
        ["No.", "インデックス名", "カラム"],
        [1, "IX1", "NOUKI"],
    ]
    sheets = {
        "表紙": [["テーブル定義書"]],
        "テーブル一覧": [["No.", "論理名", "物理名"], [1, "受注", "JUCHU"]],
        sheet: [*title, [], HEADER, *COLUMNS, *indexes],
        "staff": [["Name", "Type"], ["id", "int"]],
    }
    assert from_sheets(sheets) == [ORDERS, Table("staff", (Column("id", "int"),))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("table,column\na,b\n,ID\n", "line 3: the column ID has no table; fill in the first cell."),
        ("table,column\na,\n", "line 2: the column has no name"),
        ("tabel,column,type\na,b,int\n", "line 1: no column is headed table"),
        ("table,column\n", "the header has no columns below it"),
        (f"table,column\na,{'b' * 1001}\n", "line 2: .* longer than 1,000 characters"),
    ],
)
def test_a_fault_in_text_is_named(from_text, text, message):
    with pytest.raises(InputError, match=message):
        from_text(text)


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"Sheet1": [HEADER, *COLUMNS]}, "sheet Sheet1, line 1: no column is headed table"),
        ({"A": [HEADER, *COLUMNS, HEADER, *COLUMNS]}, "sheet A, line 4: a second table starts"),
        ({"A": [HEADER, [1, "納期", None, "date"]]}, "sheet A, line 2: the column has no name"),
    ],
)
def test_a_fault_in_a_sheet_is_named(from_sheets, sheets, message):
    with pytest.raises(InputError, match=message):
        from_sheets(sheets)


def test_sizes_in_their_own_columns_join_the_type(from_text):
    [table] = from_text(
        "table_name,column_name,data_type,data_length,data_precision,data_scale\n"
        "-----,-----,-----,-----,-----,-----\n"
        "t,a,VARCHAR2,60,,\nt,b,NUMBER,22,12,2\nt,c,NUMBER,22,,\nt,d,int,4,10,0\n"
        "t,e,nvarchar,-1,NULL,NULL\nt,f,char(3),3,,\n\n(6 rows affected)\n"
    )
    types = ["VARCHAR2(60)", "NUMBER(12,2)", "NUMBER", "int", "nvarchar(max)", "char(3)"]
    assert [column.type for column in table.columns] == types


def test_what_psql_prints(from_text):
    text = " table_name | column_name \n------------+-------------\n t | a\n(1 row)\n"
    assert from_text(text) == [Table("t", (Column("a"),))]


def test_a_header_of_two_rows_and_a_footnote(from_sheets):
    rows = [
        ["テーブルID", "SEIKYU"],
        ["No", "項目名", None, "型", "桁数"],
        [None, "論理", "物理"],
        [1, "請求番号", "SEIKYU_NO", "NUMBER", 10],
        [None, None, "※ 税込"],
    ]
    expected = Table("SEIKYU", (Column("SEIKYU_NO", "NUMBER(10)", "請求番号"),))
    assert from_sheets({"請求": rows}) == [expected]
