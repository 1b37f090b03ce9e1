"""Comments and foreign keys win over what a name seems to say."""

import pytest

from kg.schemas.dictionary import comments, labels

LABELS = {
    "Unit Price (USD)": ["unit price"],
    "The VAT rate. Never negative.": ["VAT rate"],
    "Number of units that the customer ordered": ["number of units"],
    "承認区分 0:未承認 1:承認": ["承認区分"],
    "金額（税込）": ["金額(税込)"],
    "取引先の住所を格納する": ["取引先の住所"],
    "倉庫コード / warehouse code": ["倉庫コード", "warehouse code"],
    "Holds the name of the ward": ["name of the ward"],
    "Record count": ["record count"],
    "0: no, 1: yes": [],
    "有効:1 無効:0": [],
    "must be positive": [],
    "in kilograms": [],
    "open or closed": [],
    "Foreign key to the regions table": [],
    "未使用": [],
    "退職した場合は空にする": [],
    "Priznak zmeny uzivatele": [],
    "订单编号": [],
}


def defined(graph, write, ddl):
    graph.load_schema(write("s.sql", ddl))
    return {(row.table, row.column): row for row in graph.dictionary("s")}


def test_the_label_of_a_comment():
    found = labels.of_comments(LABELS)
    assert {text: [label.text for label in own] for text, own in found.items()} == LABELS


def test_a_comment_wins_in_both_languages(lexical_graph, write):
    found = defined(
        lexical_graph,
        write,
        """CREATE TABLE t (
            zk1 INT COMMENT '倉庫コード', fax TEXT COMMENT 'Order date',
            weight INT COMMENT 'kg', cust_nm TEXT COMMENT 'Cust Nm',
            qx7 INT COMMENT 'Number of pages that were printed',
            zzv INT COMMENT 'colour (guess)')""",
    )
    assert found["t", "zk1"][2:4] == ("warehouse code", "倉庫コード")
    assert found["t", "zk1"].english_confidence < found["t", "zk1"].japanese_confidence == 1
    assert found["t", "fax"].english == "order date"
    assert found["t", "fax"].japanese.endswith("日")
    english = [found["t", column].english for column in ("weight", "cust_nm", "qx7", "zzv")]
    assert english == ["weight", "customer name", "number of pages", "ZZV"]
    doubts = [doubt.token for doubt in lexical_graph.doubts("s")]
    assert "zzv" in doubts
    assert "zk" not in doubts


def test_a_foreign_key_takes_its_meaning_from_its_parent(lexical_graph, write):
    found = defined(
        lexical_graph,
        write,
        """CREATE TABLE suppliers (id INT PRIMARY KEY, manager_id INT REFERENCES suppliers (id));
        CREATE TABLE m7 (k CHAR(4) PRIMARY KEY COMMENT 'warehouse code');
        CREATE TABLE loop (a INT PRIMARY KEY REFERENCES loop (a));
        CREATE TABLE lot (
            x3 INT UNIQUE REFERENCES suppliers (id), billing_spr_id INT REFERENCES suppliers (id),
            zq CHAR(4) REFERENCES m7 (k), state CHAR(1) CHECK (state IN ('A', 'B')));
        CREATE TABLE part (fk1 INT REFERENCES lot (x3));""",
    )
    assert found["lot", "x3"].english == found["part", "fk1"].english == "supplier identifier"
    assert found["lot", "x3"].basis == "key"
    assert found["lot", "billing_spr_id"].english == "billing supplier identifier"
    assert found["lot", "zq"][2:4] == ("warehouse code", "倉庫コード")
    assert found["suppliers", "manager_id"].english == "manager identifier"
    assert found["lot", "state"].allowed == "A, B"


@pytest.mark.parametrize(
    ("english", "japanese", "expected"),
    [
        (0.9, 0.9, ["色 / colour"]),
        (0.9, 0.4, ["色（推定） / colour"]),
        (0.5, 0.1, ["colour (guess)"]),
        (0.1, 0.1, []),
    ],
)
def test_exported_comments_mark_guesses_or_leave_them_out(english, japanese, expected):
    row = dict.fromkeys(["description", "namespace", "sql_namespace", "unknown"], "")
    row |= {"table": "t", "table_bare": True, "column_position": 0}
    row |= {"english": "colour", "english_confidence": english, "confidence": english}
    row |= {"japanese": "色", "japanese_confidence": japanese}
    assert [line.split("'")[1] for line in comments.statements([row], "both")] == expected


@pytest.mark.parametrize(
    "comment", ["Time that the parcel left the depot", "Because of an old import, often zero"]
)
def test_a_fragment_of_an_explanation_is_no_label(comment):
    assert labels.of_comments([comment]) == {comment: []}
