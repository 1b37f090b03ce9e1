"""Senses follow their context, and definitions follow the sense, the phrase and the word order."""

import pytest

from kg.base.names import Name
from kg.lexicon import usages
from kg.lexicon.lexicon import Installed
from kg.options import SenseOptions
from kg.schemas.decoding.given import Given
from kg.schemas.dictionary import definitions
from kg.schemas.senses import by_decoding
from kg.schemas.senses.analysis import answers

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

PLACE, DISTRICT, MONEY, MEETING = "08491027-n", "08654360-n", "13385913-n", "08385009-n"
FRUIT, DAY = "07765073-n", "15159583-n"


class Defined:
    """Tables are written "table: column column", and names are asked for as "table.column"."""

    def __init__(self, *tables, given=()):
        parts = [table.split(":") for table in tables]
        names = [Name("", table, at) for at, (table, _) in enumerate(parts)]
        names += [Name("", c, at) for at, (_, columns) in enumerate(parts) for c in columns.split()]
        places = [f"{names[name.table].text}.{name.text}" for name in names]
        self.analysis = by_decoding.analyse(names, Installed(), given, SenseOptions())
        chosen = answers(self.analysis, by_reading=True)
        said = definitions.worded(self.analysis.tokens, chosen)
        english = [" ".join(part.text for part in parts) for parts in said.english]
        self.english = dict(zip(places, english, strict=True))
        self.japanese = dict(zip(places, map(definitions.joined, said.japanese), strict=True))
        tokens = [
            (p, t.word) for p, ts in zip(places, self.analysis.tokens, strict=True) for t in ts
        ]
        self.synset = {key: each.synset for key, each in zip(tokens, chosen.option, strict=True)}


def test_words_that_no_list_has_follow_their_context():
    assert not {"address", "state", "currency", "appointment", "mask"} & set(usages.by_word())
    found = Defined("customer: street_address city state country mask_flag post_kind")
    clinic = Defined("patient: patient_no", "appointment: appt_id patient_no visit_date start_time")
    assert found.synset["customer.street_address", "address"] == PLACE
    assert found.synset["customer.state", "state"] == DISTRICT
    invoice = Defined("invoice: customer_id total_amount currency")
    assert invoice.synset["invoice.currency", "currency"] == MONEY
    assert clinic.synset["appointment.appt_id", "appt"] == MEETING
    assert clinic.japanese["appointment.appt_id"] == "予約ID"
    assert found.japanese["customer.state"] == "州"
    assert Defined("ticket: title state priority assignee").japanese["ticket.state"] == "状態"
    assert found.japanese["customer.mask_flag"] == "マスクフラグ"
    assert "椅子" not in found.japanese["customer.post_kind"]


def test_a_word_has_the_sense_and_the_japanese_that_its_cues_give_it():
    found = Defined("server: host port", "voyage: ship port", "item: sort_order order_date")
    assert found.synset["server.port", "port"] != found.synset["voyage.port", "port"]
    assert [found.japanese[f"{table}.port"] for table in ("server", "voyage")] == ["ポート", "港"]
    assert found.japanese["item.sort_order"] == "表示順"
    assert found.japanese["item.order_date"] == "注文日"


def test_a_word_that_no_sense_fits_has_none():
    found = Defined("account: password_hash")
    assert found.synset["account.password_hash", "hash"] is None
    assert found.japanese["account.password_hash"] == "パスワードハッシュ"


def test_compounds_are_one():
    found = Defined("player: last_name postal_code free_throws team_name")
    lemmas = [each.lemma for each in found.analysis.compounds.values()]
    assert lemmas == ["last name"] * 2 + ["postal code"] * 2 + ["free throw"] * 2
    assert found.japanese["player.free_throws"] == "フリースロー"


def test_a_pin_spreads_to_like_columns_only():
    tables = ["orchard: apple date fig", "stall: apple date fig", "invoice: due_date total"]
    plain = Defined(*tables)
    pinned = Defined(*tables, given=[Given("date", "", synset=FRUIT, table="orchard", is_pin=True)])
    assert plain.synset["stall.date", "date"] == DAY
    assert pinned.synset["stall.date", "date"] == FRUIT
    assert pinned.synset["invoice.due_date", "date"] == DAY


def test_the_japanese_follows_a_pinned_sense():
    [harbour] = [use.synset for use in usages.by_word()["port"] if use.japanese == "港"]
    pinned = Defined("server: host port", given=[Given("port", "", synset=harbour, is_pin=True)])
    assert pinned.japanese["server.port"] == "港"


def test_english_names_in_japanese_order():
    expected = {
        "body_weight": "体重",
        "mail_address": "メールアドレス",
        "email": "メールアドレス",
        "phone": "電話番号",
        "planned_ship_date": "出荷予定日",
        "date_created": "作成日",
        "valid_from": "有効開始",
        "date_from": "開始日",
        "is_billed": "請求済フラグ",
        "number_of_pages": "ページ数",
        "cost_per_hour": "時間当たり原価",
        "show_logo": "ロゴ表示",
        "fee_amount": "料金",
        "name": "名称",
        "brand_name": "ブランド名",
    }
    found = Defined(f"list: {' '.join(expected)}")
    assert {column: found.japanese[f"list.{column}"] for column in expected} == expected


def test_japanese_names_in_english_order():
    expected = {
        "SYUKKA_YOTEI_DATE": "planned ship date",
        "出荷予定日": "planned ship date",
        "SEIKYU_ZUMI_FLG": "billed flag",
        "HENKO_MAE_KINGAKU": "amount before change",
        "SHOHIN_BETSU_URIAGE": "sales by product",
        "売上合計金額": "total sales amount",
    }
    found = Defined(f"URIAGE: {' '.join(expected)}")
    assert {column: found.english[f"URIAGE.{column}"] for column in expected} == expected


def test_names_without_words():
    assert Defined("_: -").japanese == {"_._": "", "_.-": ""}


def test_every_listed_synset_is_in_wordnet():
    assert set(usages.by_synset()) <= set(Installed().synsets["id"].to_pylist())
