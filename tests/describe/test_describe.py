"""Sentences say what the evidence does, mark guesses, and give way to people's."""

import csv
from pathlib import Path

import pytest

import kg
from kg.describe import units, values
from kg.describe.wording import Wording
from kg.schemas.rows.profile import Profile

SHOP = """
CREATE TABLE customer (customer_id INT PRIMARY KEY, email VARCHAR(80) UNIQUE, password TEXT);
CREATE TABLE parcel (
    parcel_id SERIAL PRIMARY KEY, customer_id INT, weight_kg NUMERIC(6, 2), qzxv INT);
CREATE TABLE stop (
    parcel_id INT REFERENCES parcel, leg INT, status CHAR(4) CHECK (status IN ('open', 'done')),
    note VARCHAR(40) NOT NULL DEFAULT 'hunter2', PRIMARY KEY (parcel_id, leg));
COMMENT ON COLUMN stop.note IS 'Must be checked by the driver.';
"""


@pytest.fixture
def shop(lexical_graph, write, monkeypatch):
    monkeypatch.setenv("KG_SKETCH_SECRET", "a secret")
    customers = [f"{n},ann{n}@example.org,swordfish{n}" for n in range(1, 21)]
    parcels = [f"{n},{n},{f'{n}.5' if n > 5 else ''}," for n in range(1, 21)]
    files = (
        write("shop.sql", SHOP),
        write("customer.csv", "customer_id,email,password", *customers),
        write("parcel.csv", "parcel_id,customer_id,weight_kg,qzxv", *parcels),
    )
    lexical_graph.load_data(*files, name="shop")
    return lexical_graph


def said(graph, language="english"):
    return {f"{r.table}.{r.column}": r for r in graph.describe("shop", language=language)}


def reworded(source, target, **sentences):
    with Path(source).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    with Path(target).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(r | {"sentence": sentences.get(r["column"], r["sentence"])} for r in rows)
    return target


def test_sentences_state_the_evidence_and_mark_guesses(shop):
    english, japanese = said(shop), said(shop, "japanese")
    for place, parts in {
        "stop.": ["one row for each combination of parcel_id, leg; refers to parcel; 4 columns."],
        "stop.parcel_id": ["; refers to parcel.parcel_id; identifies each row together with leg"],
        "stop.status": ["limited to “open”, “done”"],
        "stop.note": ["Must be checked by the driver", "length up to 40; never NULL."],
        "parcel.customer_id": ["probably refers to customer.customer_id (guess)"],
        "parcel.weight_kg": ["in kilograms (guess)", "between 6.5 and 20.5, empty in 25%."],
        "parcel.qzxv": ["Meaning unknown; in the 20 rows read: always empty."],
        "customer.email": ["no two rows may share a value", "look like e-mail addresses"],
    }.items():
        for part in parts:
            assert part in english[place].sentence
    assert "customer.customer_idを参照する（推定）" in japanese["parcel.customer_id"].sentence
    assert "6.5〜20.5の数値で、25%が空。" in japanese["parcel.weight_kg"].sentence
    for row in (*english.values(), *japanese.values()):
        assert ("guess" in row.basis) == ("(guess)" in row.sentence or "（推定）" in row.sentence)
        assert not any(secret in row.sentence for secret in ("ann1", "swordfish", "hunter2"))


def test_a_reworded_sentence_wins_lasts_and_can_be_taken_back(shop, write, cli):
    own = said(shop)["stop.leg"].sentence
    cli("describe", "shop", "-o", "export.csv")
    reworded("export.csv", "mine.csv", leg="=Counted from the depot.")
    assert "not stored" in cli("describe", "shop", "-o", "mine.csv", status=1).stderr
    assert "1 sentence " in cli("load", "sentences", "mine.csv", "--schema", "shop").stderr
    shop.drop("shop")
    shop.load_schema("shop.sql", name="shop")
    shop.load_dictionary(write("words.csv", "table,column,english", "stop,status,stage"), "shop")
    assert shop.load_sentences("export.csv", "shop") == 0  # kg's older sentences are no edits
    assert said(shop)["stop.leg"][2:4] == ("=Counted from the depot.", "edit")
    assert said(shop, "japanese")["stop.leg"].basis != "edit"

    cli("describe", "shop", "-o", "export.csv")
    assert shop.load_sentences(reworded("export.csv", "mine.csv", leg=""), "shop") == 1
    assert said(shop)["stop.leg"].sentence == own
    assert said(shop)["stop.status"].sentence.startswith("Stage; limited to")

    for lines, problem in {
        ("table,column,sentence", "stop,leg,One.", "stop,lag,Two."): "line 3: shop has no stop.lag",
        ("table,column,sentence", "stop,leg,One.", "STOP,LEG,Two."): "an earlier row",
        ("table,column,sentence,basis", "stop,leg,One.,name"): "has no stamp",
    }.items():
        with pytest.raises(kg.InputError, match=problem):
            shop.load_sentences(write("bad.csv", *lines), "shop")
    assert said(shop)["stop.leg"].sentence == own


@pytest.mark.parametrize(
    ("nulls", "text"),
    [(0, "never empty"), (1, "empty in under 1%"), (998, "empty in over 99%")],
)
def test_a_share_is_never_rounded_to_none_or_all(nulls, text):
    profile = Profile("decimal", "decimal", 1000, nulls, 2, False, False, False, "0.1", "0.3")
    assert values.seen(profile, Wording("english")).endswith(f"between 0.1 and 0.3, {text}")


def test_a_unit_ends_a_name_and_is_not_a_rate():
    names = ("netWeightKg", "price_per_kg", "kg", "kg_code")
    assert [units.of_name(name, "english") for name in names] == ["kilograms", "", "", ""]
