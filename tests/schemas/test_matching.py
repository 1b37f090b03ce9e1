"""Matching two schemas."""

from dataclasses import fields
from unittest.mock import patch

import numpy as np
import pytest

import kg
from kg.lexicon import encoder, vectors
from kg.schemas.matching import candidates, columns

LEGACY = """
CREATE TABLE SHAIN_MASTER (
    SHAIN_ID INT PRIMARY KEY, SHAIN_NAME_SEI VARCHAR(9), SEINENGAPPI DATE, DENWA_NO VARCHAR(9));
CREATE TABLE HATCHUU (HATCHUU_ID INT PRIMARY KEY, NOUNYUU_DATE DATE, TTL_AMT NUMERIC(9),
    KIKOU BLOB);
"""
ERP = """
CREATE TABLE purchase_order (
    id INT PRIMARY KEY, total_amount NUMERIC(9), order_date DATE, delivery_date DATE);
CREATE TABLE employee (
    id INT PRIMARY KEY, first_name TEXT, last_name TEXT, phone TEXT, hire_date DATE,
    birth_date DATE);
"""
MAPPING = {
    "SHAIN_MASTER.SHAIN_ID": "employee.id",
    "SHAIN_MASTER.SHAIN_NAME_SEI": "employee.last_name",
    "SHAIN_MASTER.SEINENGAPPI": "employee.birth_date",
    "SHAIN_MASTER.DENWA_NO": "employee.phone",
    "HATCHUU.HATCHUU_ID": "purchase_order.id",
    "HATCHUU.NOUNYUU_DATE": "purchase_order.delivery_date",
    "HATCHUU.TTL_AMT": "purchase_order.total_amount",
    "HATCHUU.KIKOU": None,
}


@pytest.fixture
def both(lexical_graph, write):
    lexical_graph.load_schema(write("legacy.sql", LEGACY))
    lexical_graph.load_schema(write("erp.sql", ERP))
    return lexical_graph


def mapping(graph):
    return {match.source: match.target for match in graph.match("legacy", "erp")}


def test_across_languages_and_abbreviations(both, cli, write):
    assert mapping(both) == MAPPING
    *_, total, unmatched = both.match("legacy", "erp")
    assert total.score > 0.7
    assert total.reason.startswith("both mean 'total amount'; their tables correspond")
    assert unmatched.reason.startswith("no match")

    header, *rows = cli("match", "legacy", "erp", "--top", 3, "--format", "csv").stdout.splitlines()
    assert header == "source_table,source_column,rank,target_table,target_column,score,reason"
    assert [row.split(",")[2] for row in rows] == ["1", "2", "3"] * len(MAPPING)
    stored = "MATCH (a)-[m:MATCHES {confident: true}]->(b) RETURN a.name, b.name ORDER BY a.name"
    assert both.query(stored).tuples()[0] == ("DENWA_NO", "phone")

    both.load_schema(write("erp.sql", ERP.replace("phone", "telephone")))
    assert both.query(stored) == []
    with patch.object(encoder, "encode", wraps=encoder.encode) as encode:
        assert mapping(both)["SHAIN_MASTER.DENWA_NO"] == "employee.telephone"
    assert all("telephone" in text for text in encode.call_args[0][0])


def test_the_search_for_large_schemas_finds_the_same(both):
    with patch.multiple(candidates, EVERY_PAIR=0, COMPARED=4, BY_VECTOR=3, BY_WORD=2):
        assert mapping(both) == MAPPING


def test_romaji_finds_kanji_and_numbered_columns_stay_apart(lexical_graph, write):
    pairs = {"kouen_bi": "講演日", "juusho1": "住所１", "juusho2": "住所２", "zeinuki_gk": "税抜額"}
    lexical_graph.load_schema(write("legacy.csv", "table,column", *(f"s,{c}" for c in pairs)))
    names = sorted([*pairs.values(), "税込額", "開始日"])
    lexical_graph.load_schema(write("erp.csv", "table,column", *(f"t,{c}" for c in names)))
    assert {
        m.source_column: m.target_column for m in lexical_graph.match("legacy", "erp", top=1)
    } == pairs


@pytest.mark.parametrize(
    ("english", "described"),
    [("guest code", "visitor identifier. Guest code"), ("caller", "caller. Guest code")],
)
def test_a_name_is_not_lost_to_english_that_repeats_the_description(english, described):
    tokens = [{"english": "visitor"}, {"english": "identifier"}]
    blank = dict.fromkeys(field.name for field in fields(columns.Column))
    given = {"english": english, "description": "Guest code", "tokens": tokens}
    assert columns.Column(**blank | given).described == described


def test_cells_find_nearly_all_nearest_neighbours():
    generator = np.random.default_rng(0)
    topics = generator.normal(size=(40, 16))
    items = vectors.unit(topics.repeat(100, axis=0) + 0.5 * generator.normal(size=(4000, 16)))
    queries = vectors.unit(items[::20] + 0.1 * generator.normal(size=(200, 16)))
    found = set(zip(*candidates.nearest(queries, items, 3), strict=True))
    assert np.mean([pair in found for pair in enumerate((queries @ items.T).argmax(axis=1))]) > 0.98


def test_a_schema_with_no_columns(both, write):
    both.load_schema(write("erp.sql", "CREATE TABLE nothing ();"))
    assert set(mapping(both).values()) == {None}
    assert list(both.match("erp", "legacy")) == []


def test_a_missing_model_says_how_to_supply_it(both, monkeypatch, tmp_path):
    monkeypatch.setenv("KG_ENCODER", str(tmp_path))
    encoder._model.cache_clear()
    with pytest.raises(kg.InputError, match="no onnx/model.onnx"):
        both.match("legacy", "erp")


SHOP = """
CREATE TABLE clients (client_no INT PRIMARY KEY, surname TEXT, first_name TEXT, street1 TEXT,
    street2 TEXT, phone1 TEXT, phone2 TEXT, "%" INT, "#" INT, zq TEXT);
CREATE TABLE vendors (vendor_no INT PRIMARY KEY, vendor_name TEXT, tax_number TEXT);
CREATE TABLE sms_gateways (id INT PRIMARY KEY, retries INT);
"""
STORE = """
CREATE TABLE customer (customer_id INT PRIMARY KEY, full_name TEXT, street TEXT, phone TEXT,
    "#" INT, "%" INT, ZQ DATE);
CREATE TABLE supplier (supplier_id INT PRIMARY KEY, name TEXT, tax_number TEXT);
CREATE TABLE scales (id INT PRIMARY KEY, model TEXT, retries INT);
"""


def test_tables_first_and_decisions_about_them(lexical_graph, write, cli):
    graph = lexical_graph
    graph.load_schema(write("legacy.sql", SHOP))
    graph.load_schema(write("erp.sql", STORE))

    def tables():
        return {match[:2] for match in graph.match_tables("legacy", "erp")}

    assert tables() == {("clients", "customer"), ("vendors", "supplier"), ("sms_gateways", "")}
    found = mapping(graph)
    assert found["sms_gateways.id"] is found["sms_gateways.retries"] is None
    assert [found[f"clients.{name}"] for name in ("%", "#", "zq")] == [
        "customer.%", "customer.#", "customer.ZQ",
    ]  # fmt: skip
    parts = "MATCH (a)-[m:MATCHES]->(b) WHERE m.part > 0 RETURN b.name, m.part, a.name"
    assert set(graph.query(parts).tuples()) == {
        ("full_name", 1, "first_name"), ("full_name", 2, "surname"),
        ("street", 1, "street1"), ("street", 2, "street2"),
    }  # fmt: skip
    printed = cli("match", "legacy", "erp", "--tables", "--format", "csv").stdout
    assert printed.startswith("source_table,target_table,score,")

    graph.decide(
        "legacy",
        "erp",
        accept_tables=[("SMS_gateways", "scales")],
        reject_tables=[("clients", "customer")],
        exclude_tables=["vendors"],
    )
    assert tables() == {("clients", ""), ("vendors", ""), ("sms_gateways", "scales")}
    assert {source: target for source, target in mapping(graph).items() if target} == {
        "sms_gateways.id": "scales.id",
        "sms_gateways.retries": "scales.retries",
    }
    proposed = {(m.source_table, m.target_table) for m in graph.match("legacy", "erp", top=10)}
    assert ("clients", "customer") not in proposed and ("vendors", "supplier") not in proposed


def test_narrow_tables_of_one_name_correspond(lexical_graph, write):
    lexical_graph.load_schema(write("legacy.csv", "table,column", "totals,$", "totals,+"))
    lexical_graph.load_schema(write("erp.csv", "table,column", "Totals,+", "Totals,$"))
    assert mapping(lexical_graph) == {"totals.$": "Totals.$", "totals.+": "Totals.+"}


def test_values_match_columns_whose_names_say_nothing(lexical_graph, write, monkeypatch):
    monkeypatch.setenv("KG_SKETCH_SECRET", "anything")
    rows = [(f"K-{n:04}", f"{n}@example.org", 1950 + n % 60, f"Mount {n * 7}") for n in range(200)]
    legacy = (",".join(map(str, row)) for row in rows[:150])
    erp = (",".join(map(str, reversed(row))) for row in rows[50:])
    lexical_graph.load_data(write("s.csv", "qa,qb,qc,qd", *legacy), name="legacy")
    lexical_graph.load_data(write("t.csv", "xe,xf,xg,xh", *erp), name="erp")
    assert mapping(lexical_graph) == {
        "s.qa": "t.xh",
        "s.qb": "t.xg",
        "s.qc": "t.xf",
        "s.qd": "t.xe",
    }
    assert "they share values" in next(iter(lexical_graph.match("legacy", "erp"))).reason
