"""An exported dictionary that people edit and load back."""

import csv
from pathlib import Path

import openpyxl
import pytest

import kg
from kg.loaders.dictionary import read_dictionary, stamp

STOCK = "CREATE TABLE stock (xqz_qty INT, xqz_amt INT, item_cd CHAR(4), zzv INT);"


@pytest.fixture
def stock(lexical_graph, write, cli):
    lexical_graph.load_schema(write("stock.sql", STOCK))
    cli("dictionary", "stock", "-o", "export.csv")
    return lexical_graph


def edited(name, source="export.csv", without=(), **changes):
    with Path(source).open(encoding="utf-8-sig", newline="") as file:
        rows = [row | changes.get(row["column"], {}) for row in csv.DictReader(file)]
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        fields = [field for field in rows[0] if field not in without]
        writer = csv.DictWriter(file, fields, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return name


def entries(graph):
    return {row.column.lower(): row for row in graph.dictionary("stock")}


def test_an_edit_teaches_and_lasts_and_a_stale_export_changes_nothing(stock, write, cli):
    changes = {"xqz_qty": {"english": "pallet quantity"}, "item_cd": {"verified": "Yes"}}
    done = cli("load", "dictionary", edited("mine.csv", **changes), "--schema", "stock")
    assert "1 edited, 1 verified, 0 undone" in done.stderr
    stock.drop("stock")
    stock.load_schema(write("stock.sql", STOCK.upper()))
    stock.pin("stock", "cd", english="compact disc")
    found = entries(stock)
    assert found["xqz_qty"][2:6] == ("pallet quantity", "パレット数量", 1, "")
    assert (found["xqz_amt"].english, found["xqz_amt"].basis) == ("pallet amount", "name")
    assert (found["item_cd"].english, found["item_cd"].verified) == ("item code", "yes")

    before = list(stock.edits("stock"))
    assert stock.load_dictionary("export.csv", "stock")[1:] == (0, 0, 0, 1, 0)
    assert stock.load_dictionary("mine.csv", "stock")[1:] == (0, 0, 0, 0, 0)
    assert list(stock.edits("stock")) == before
    assert ("stock", "edits", 3, "") in list(stock.status())


def test_verifying_an_old_guess_keeps_a_later_edit(stock):
    stock.load_dictionary(edited("a.csv", zzv={"english": "colour"}), "stock")
    done = stock.load_dictionary(edited("b.csv", zzv={"verified": "english"}), "stock")
    assert done.behind == 1
    assert list(stock.edits("stock")) == [("stock", "zzv", "colour", "", "")]


def test_edits_are_undone_in_the_file_or_by_command(stock, cli):
    changes = {"zzv": {"english": "colour", "verified": "x"}, "item_cd": {"verified": "japanese"}}
    stock.load_dictionary(edited("a.csv", xqz_qty={"japanese": "箱数"}, **changes), "stock")
    cli("dictionary", "stock", "-o", "second.csv")
    trimmed = edited("b.csv", "second.csv", without=["japanese", "verified"])
    assert stock.load_dictionary(trimmed, "stock")[1:4] == (0, 0, 0)

    undone = {"zzv": {"verified": ""}, "item_cd": {"verified": "no"}, "xqz_qty": {"japanese": ""}}
    assert stock.load_dictionary(edited("c.csv", "second.csv", **undone), "stock").undone == 3
    assert list(stock.edits("stock")) == [("stock", "zzv", "colour", "", "")]
    assert "--all" in cli("unedit", "stock", status=1).stderr
    cli("unedit", "stock", "--column", "ZZV")
    assert entries(stock)["zzv"].english == "ZZV"


def test_a_workbook_is_loaded_before_it_may_be_overwritten(stock, cli):
    cli("dictionary", "stock", "-o", "book.xlsx")
    book = openpyxl.load_workbook("book.xlsx")
    book.active["D5"] = "年月日"
    book.save("book.xlsx")
    assert "not stored" in cli("dictionary", "stock", "-o", "book.xlsx", status=1).stderr
    assert stock.load_dictionary("book.xlsx", "stock").edited == 1
    cli("dictionary", "stock", "-o", "book.xlsx")
    assert entries(stock)["zzv"][2:4] == ("date", "年月日")


def test_a_list_with_no_stamps(stock, write):
    rows = ["table,column,english", "stock,zzv,colour", "stock,item_cd,item code", "stock,,bins"]
    assert stock.load_dictionary(write("own.csv", *rows), "stock").edited == 2
    assert stock.comments("stock")[0] == "COMMENT ON TABLE stock IS 'bins';"
    with pytest.raises(kg.InputError, match="line 5: .* older export"):
        stock.load_dictionary(edited("old.csv", without=["stamp"]), "stock")


def test_a_faulty_file_changes_nothing(stock, snapshot, write):
    before, good = snapshot(), {"english": "pallet quantity"}
    for change, message in [
        ({"verified": "maybe"}, "line 5: verified is 'maybe'"),
        ({"column": "zzw"}, "line 5: .* did you mean 'stock.zzv'"),
        ({"column": "xqz_qty"}, "line 5: an earlier row"),
        ({"stamp": "7"}, "line 5: the stamp"),
        ({"english": "x" * 1001}, "line 5: english has more"),
    ]:
        with pytest.raises(kg.InputError, match=message):
            stock.load_dictionary(edited("bad.csv", xqz_qty=good, zzv=change), "stock")
    with pytest.raises(kg.InputError, match="no column is headed english or japanese"):
        stock.load_dictionary(write("bad.csv", "table,column", "stock,zzv"), "stock")
    assert snapshot() == before


@pytest.mark.parametrize(
    ("exported", "saved"),
    [("01", "1"), ("true", "TRUE"), ("march 1", "1-Mar"), ("=sum", "'=sum"), ("a  b", "a\xa0b ")],
)
def test_what_a_spreadsheet_does_is_no_edit(write, exported, saved):
    row = f"t,c,{saved},{stamp('t', 'c', '', exported, '', '')}"
    [read] = read_dictionary(write("d.csv", "table,column,english,stamp", row))
    assert read.changed == frozenset()
