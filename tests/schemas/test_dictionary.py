"""The data dictionary, its corrections and its exports."""

import csv
import io
import json
from pathlib import Path

import openpyxl
import pytest

import kg
from kg.evaluation import bag_f1

SHOP = """CREATE TABLE Sales (
    SALE_ID INT, SALE_DATE DATE, ITEM_CD CHAR(4), XQZ_QTY INT, XQZ_AMT INT, zzv INT,
    "Ship's Port" TEXT, note TEXT -- Kept as it is
);
CREATE TABLE "Fruit Box" (date TEXT, net_wt INT, xqzamt INT);"""


@pytest.fixture
def shop(lexical_graph, write):
    lexical_graph.load_schema(write("shop.sql", SHOP))
    return lexical_graph


def english(graph):
    return {row.column: row.english for row in graph.dictionary("shop")}


def senses(graph, name="shop"):
    return {(sense.column, sense.token): sense for sense in graph.senses(name)}


def test_the_dictionary(shop, cli):
    rows = list(csv.reader(io.StringIO(cli("dictionary", "shop", "--format", "csv").stdout)))
    assert rows[0][:5] == ["table", "column", "english", "japanese", "confidence"]
    assert rows[1][:4] == ["Sales", "SALE_ID", "sale identifier", "販売ID"]
    assert rows[4][2:4] + rows[4][5:6] == ["XQZ quantity", "XQZ数量", "XQZ"]
    assert float(rows[6][4]) < 0.1 < float(rows[4][4]) < 0.6 < float(rows[1][4])

    found = senses(shop)
    assert "identity" in found["SALE_ID", "ID"].gloss
    assert "day" in found["SALE_DATE", "DATE"].gloss
    assert found["ITEM_CD", "CD"].lemma == "code"
    assert found["zzv", "zzv"].kind == "unknown"


def test_japanese_words_are_linked_to_synsets(lexical_graph, write):
    lexical_graph.load_schema(
        write("j.csv", "table,column", "M_KOKYAKU,KOKYAKU_JUUSHO", "M_KOKYAKU,電話番号")
    )
    assert [row[2:4] for row in lexical_graph.dictionary("j")] == [
        ("customer address", "顧客住所"),
        ("telephone number", "電話番号"),
    ]
    assert senses(lexical_graph, "j")["", "M"].kind == "prefix"
    assert lexical_graph.query(
        "MATCH (k:Token {text: 'KOKYAKU'})-[:OF_WORD]->(w)-[:HAS_SENSE]->()-[:IN_SYNSET]->(y) "
        "WHERE y.id = k.synset RETURN DISTINCT w.lemma, y.lemma"
    ).tuples() == [("顧客", "customer")]


@pytest.mark.parametrize("method", ["adaptive", "kde"])
def test_a_japanese_wordnet_is_used_when_present(lexical_graph, write, method):
    graph, fruit, client = lexical_graph, "07765073-n", "09984659-n"
    graph.load_schema(write("j.csv", "table,column", "torihiki,kokyaku", "torihiki,ぬるぽん"))
    graph.disambiguate("j", method=method)
    assert senses(graph, "j")["kokyaku", "kokyaku"][3:5] == ("顧客", client)
    rows = [f"{fruit}\tjpn:lemma\t{word}" for word in ("顧客", "ぬるぽん")]
    graph.load_lexicon(write("wn.tab", "# A wordnet\tjpn", *rows, f"{fruit}\tjpn:def\t0\t実"))
    found = senses(graph, "j")
    assert found["kokyaku", "kokyaku"][3:5] == ("顧客", fruit)
    assert found["ぬるぽん", "ぬるぽん"].synset == fruit
    graph.drop("wn")
    assert senses(graph, "j")["kokyaku", "kokyaku"].synset == client


def test_doubts_filled_in_are_a_glossary_that_survives_reloads(shop, write, cli):
    assert [doubt[:3] for doubt in shop.doubts("shop")][0] == ("xqz", 3, "unknown")
    cli("doubts", "shop", "-o", "doubts.xlsx")
    book = openpyxl.load_workbook("doubts.xlsx")
    book.active["G2"], book.active["H2"] = "pallet", "パレット"
    book.save("doubts.xlsx")
    assert "1 entries" in cli("load", "lexicon", "doubts.xlsx").stderr
    shop.load_schema(write("shop.sql", SHOP.replace("zzv", "XQZ_NO")))
    words = english(shop)
    assert (words["XQZ_NO"], words["xqzamt"]) == ("pallet number", "pallet amount")
    assert shop.dictionary("shop")[3].japanese == "パレット数量"
    assert "xqz" not in [doubt.token for doubt in shop.doubts("shop")]


def test_a_glossary_informs_other_spellings(lexical_graph, write):
    lexical_graph.load_schema(
        write("shop.csv", "table,column", "t,qq_weight", "t,qq_count", "t,plt_cd")
    )
    assert english(lexical_graph)["plt_cd"] != "pallet code"
    lexical_graph.load_lexicon(
        write("g.csv", "Abbreviation;Meaning", "QQ;pallet", "qq_count;boxes")
    )
    assert list(english(lexical_graph).values()) == ["pallet weight", "boxes", "pallet code"]


@pytest.mark.parametrize("method", ["adaptive", "kde"])
def test_a_pin_holds_where_it_is_placed_and_outlives_its_schema(shop, cli, method):
    shop.disambiguate("shop", method=method)
    [fruit] = [each.synset for each in shop.lookup("date") if "fruit" in each.gloss]
    cli("pin", "shop", "DATE", "--synset", fruit, "--table", "fruit box")
    cli("pin", "shop", "cd", "--english", "compact disc")
    assert shop.query("MATCH (d:Definition) RETURN d") == []
    shop.drop("shop")
    shop.load_schema("shop.sql")
    shop.disambiguate("shop", method=method)
    found = senses(shop)
    assert found["date", "date"][4:6] == (fruit, pytest.approx(1))
    assert found["SALE_DATE", "DATE"].kind == "word"
    assert english(shop)["ITEM_CD"] == "item compact disc"
    cli("unpin", "shop", "cd")
    assert [pin.token for pin in shop.pins("shop")] == ["date"]
    assert senses(shop)["ITEM_CD", "CD"].kind != "given"


def test_a_given_sense_informs_its_neighbours(lexical_graph, write):
    graph = lexical_graph
    names = ["crane", *(f"z{letter}q" for letter in "bcdfg")]
    rows = [f"site,{name}" for name in names] + [f"log{n},start_time" for n in range(9)]
    graph.load_schema(write("s.csv", "table,column", *rows))

    def as_bird():
        graph.disambiguate("s")
        [row] = graph.query(
            "MATCH (:Token {text: 'crane'})-[c:CANDIDATE]->(y:Synset) "
            "WHERE y.gloss CONTAINS 'wading bird' RETURN c.probability AS p"
        )
        return row["p"]

    before = as_bird()
    birds = [
        graph.lookup(bird)[0].synset for bird in ("stork", "ibis", "egret", "bittern", "crake")
    ]
    rows = map(",".join, zip(names[1:], birds, strict=True))
    graph.load_lexicon(write("g.csv", "token,synset", *rows))
    assert as_bird() > before + 0.01


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g, _: g.pin("shop", "cd"), "Say what the token means"),
        (lambda g, _: g.pin("shop", "nowhere", english="x"), "No name there holds"),
        (lambda g, _: g.pin("shop", "cd", english="x", table="Sale"), "did you mean 'Sales'"),
        (lambda g, _: g.pin("shop", "cd", synset="123-n"), "no synset '123-n'"),
        (lambda g, _: g.unpin("shop", "cd"), "no such pin"),
        (lambda g, w: g.load_lexicon(w("g.csv", "token,english", "a,b", "A,c")), "line 3"),
        (lambda g, w: g.load_lexicon(w("g.csv", "token,synset", "a,1-n")), "line 2"),
        (lambda g, w: g.load_lexicon(w("g.csv", "token,english", "a,")), "no row has a meaning"),
        (lambda g, w: g.load_lexicon(w("w.tab", "99999999-n\tjpn:lemma\t犬")), "version 3.0"),
    ],
)
def test_bad_corrections_change_nothing(shop, write, call, message, snapshot):
    before = snapshot()
    with pytest.raises(kg.KgError, match=message):
        call(shop, write)
    assert snapshot() == before


def test_comments_run_on_postgresql(shop, cli, postgres):
    shop.pin("shop", "zzv", english="it's; -- \\")
    cli("dictionary", "shop", "--language", "both", "-o", "comments.sql")
    script = Path("comments.sql").read_text("utf-8")
    assert "note" not in script
    _, connection = postgres
    connection.execute(SHOP + script)
    comments = connection.execute(
        "SELECT description FROM pg_description WHERE objoid = 'sales'::regclass ORDER BY objsubid"
    ).fetchall()
    assert comments[:2] == [("売上 / sales",), ("販売ID / sale identifier",)]
    assert comments[6] == ("it's; -- ＼",)


@pytest.mark.parametrize("row", ["_,-", "1,2", "zzq,qqz", "t," + "ab" * 400])
def test_names_with_no_words(lexical_graph, write, row):
    lexical_graph.load_schema(write("odd.csv", "table,column", row))
    [definition] = lexical_graph.dictionary("odd")
    assert definition.english == row.split(",")[1].upper().strip("-")


def test_bag_f1():
    assert bag_f1("Order date", "date of the order", by_letter=False) == pytest.approx(2 / 3)
    assert bag_f1("顧客ID", "顧客ｉｄ（旧）", by_letter=True) == pytest.approx(8 / 9)


def test_eval(write, cli):
    gold = write(
        "gold.csv", "table,column,meaning", "t,AcctDesc,account description", "t,zzv,colour"
    )
    result = cli("eval", gold, "--method", "adaptive", "--method", "kde", "--deciles",
                 "--plot", "pr.svg", "--format", "json")  # fmt: skip
    scores = [tuple(row.values())[:4] for row in json.loads(result.stdout)]
    assert scores[:4] == [
        ("adaptive", None, 2, 0.5),
        ("adaptive", 5, 1, 0),
        ("adaptive", 10, 1, 1),
        ("kde", None, 2, 0),
    ]
    assert "precision" in Path("pr.svg").read_text()
    assert not Path("kg.db").exists()
