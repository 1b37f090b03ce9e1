"""From names to words, with no graph."""

from itertools import product

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.base.names import Name, split
from kg.lexicon.words import romaji, shortening, vocabulary
from kg.lexicon.words.lattice import Lattice, Links
from kg.records import Convention
from kg.schemas.decoding import value_words
from kg.schemas.decoding.decoder import decode


def names_of(columns, table="t"):
    """A column is a name or (name, type, description)."""
    columns = [(column,) if isinstance(column, str) else column for column in columns]
    return [Name("", table, 0), *(Name("", text, 0, *more) for text, *more in columns)]


def read(*columns, table="t", corrections=(), field="text"):
    """The likeliest words of each column."""
    decoded = decode(names_of(columns, table), vocabulary.general(), (), corrections)
    best = decoded.word[np.diff(decoded.token, prepend=-1) > 0]
    marks = {"unknown": "?", "acronym": "?", "prefix": "^"}
    words = iter(
        marks.get(w["kind"], "") + (w[field] or w["text"])
        for w in decoded.words.table.take(best).to_pylist()
    )
    return [" ".join(next(words) for _ in tokens) for tokens in decoded.tokens][1:]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("AcctDesc", "account description"),
        ("CUSTOMERPHONENUMBER", "customer phone number"),
        ("totalshipamt", "total ship amount"),
        ("invntry_adjstmnt_qty", "inventory adjustment quantity"),
        ("mortg_paymnt", "mortgage payment"),
        ("SALESregion", "sales region"),
        ("HTMLPage", "html page"),
        ("2nd_addr_line_01", "second address line 01"),
        ("date_of_birth", "date of birth"),
        ("xqzv_code", "?xqzv code"),
    ],
)
def test_english(name, words):
    assert read(name) == [words]


@pytest.mark.parametrize(
    ("spellings", "words"),
    [
        ("HATCHUU_BANGOU HATTYUU_BANGOU hacchu_bango HatchūBangō hattyubangoh", "発注 番号"),
        ("SHIIRESAKI_CD siiresaki_cd SHIIRESAKICODE", "仕入先 code"),
        ("FURIDASHIZUMIWARIAI huridasizumiwariai", "振出 済 割合"),
        ("shinsei_kaishi_date sinnsei_kaisi_date", "申請 開始 date"),
        ("受注金額 受注_金額 じゅちゅう金額", "受注 金額"),
        ("ｺｰﾄﾞ コード", "コード"),
    ],
)
def test_japanese(spellings, words):
    for name in spellings.split():
        assert read(name, "kokyaku_meishou", "touroku_nichiji")[0] == words, name


def test_rendaku():
    assert read("hoken_gaisha", "kokyaku_meishou")[0].replace(" ", "") == "保険会社"


def test_the_schemas_fuller_spelling_wins():
    assert read("frq_cd", "amount")[0] == "frequency code"
    assert read("plt_cd", "pallet_weight", "pallet_count")[0] == "pallet code"
    assert read("plt_cd", "pilot_name", "pilot_rank")[0] == "pilot code"


def test_initials_of_the_schemas_own_phrase():
    assert read("grn_date", "amount", table="goods_received_note")[0] == "goods received note date"


def test_a_comment_decides():
    assert read(("cnv_cd", "", "The conveyor that moves it")) == ["conveyor code"]
    for comment in ("公演", "講演"):
        assert read(("kouen_bangou", "", f"{comment}の番号")) == [f"{comment} 番号"]


def test_a_type_decides():
    assert read(("upd_t", "TIMESTAMP")) == ["update time"]


def test_prefixes():
    assert read("ps_cost", "ps_qty", "ps_comment") == ["^ps cost", "^ps quantity", "^ps comment"]
    assert read("tax_rate", "tax_code", "tax_year")[0] == "tax rate"
    columns = "cr_amount", "cr_reason", "cr_date"
    assert read(*columns, table="catalog_returns")[0] == "^cr amount"
    assert read(*columns, table="ledger")[0] == "credit amount"


def test_a_tables_letters_glued_to_its_columns():
    columns = "VNNAME", "VNADDR", "VNCITY", "VNPHONE", "VNZIP"
    assert read(*columns, table="VENDOR")[:2] == ["^vn name", "^vn address"]


TYPED = "NMSOUKO DSRIYUU TMNYUUKA RTNEBIKI PRGENKA PRTANKA CTSHUKKA FLKAKUTEI".split()  # noqa: SIM905


def test_a_type_prefix_is_the_last_word_unless_that_says_it_already():
    assert read(*TYPED, "PRICE") == [
        "倉庫 name", "理由 description", "入荷 time", "値引 rate", "原価 price", "^pr 単価",
        "出荷 count", "確定 flag", "price",
    ]  # fmt: skip
    columns = "strName", "intAge", "tmArrival", "blnActive"
    assert read(*columns) == ["^str name", "^int age", "arrival time", "^bln active"]


def test_a_type_prefix_fits_its_columns_types_and_words():
    assert value_words.meant("co", ["CHAR(4)"], ["ward"])[0] == "code"
    assert value_words.meant("co", ["INT"], ["visitor"])[0] == "count"
    assert value_words.meant("co", [""], ["retry"])[0] == "count"
    assert value_words.meant("zq", ["INT"], ["ward"])[0] == ""


def test_words_that_open_like_type_prefixes_are_none():
    columns = ["status", "price", "product", "note", "amount", "flavor", "stock", "idea"]
    assert read(*columns) == columns


def test_corrections_to_prefixes():
    def corrected(*convention):
        return read(*TYPED, "ZQBUMON", corrections=[Convention(*convention)])

    assert corrected("type", "zq", "rank")[-1] == "部門 rank"
    assert corrected("prefix", "ct")[6] == "^ct 出荷"
    assert corrected("plain", "nm")[0] == "name 倉庫"
    assert corrected("plain", "nm", "", "another")[0] == "倉庫 name"


def test_no_romaji_in_an_english_schema():
    english = [
        f"{a}_{b}" for a in ("order", "invoice", "payment") for b in ("date", "note", "type")
    ]
    assert all(map(str.isascii, read(*english, "ka_code", "sho_date", "mei_flag")))
    told = [Convention("language", "english")]
    assert read("kokyaku_meishou", corrections=told)[0].isascii()


@pytest.mark.parametrize(
    "word",
    ["unmatched", "unbatched", "reweighed", "microloan", "naïve", "h2o", "mp3", "chairperson"],
)
def test_ordinary_words_stay_whole(word):
    columns = f"{word}_count", "unit_price", "matched_count", "batched_count", "chair", "person"
    assert read(*columns)[0] == f"{word} count"


def test_letters_that_a_schema_counts_with_are_no_word():
    assert [each[-2:] for each in read("mp1", "mp3")] == [" 1", " 3"]


def test_a_family_decides():
    assert read("ins_time", "mod_time") == ["inserted time", "modified time"]
    assert read("ins_premium", "policy_number")[0] == "insurance premium"
    assert read("sales_jan", "sales_feb", "sales_mar")[2] == "sales march"


def test_verbs_before_a_person_say_who_did_what():
    assert read("sgn_clerk", "vrfy_clerk", "vrfy_time", field="english") == [
        "signed by clerk", "verified by clerk", "verified time",
    ]  # fmt: skip
    assert read("vrfy_clerk", "clerk_name", field="english")[0] != "verified by clerk"


def test_comments_teach_the_other_columns():
    assert read(("cnv_cd", "", "Conveyor code"), "cnv_date")[1] == "conveyor date"
    assert read(("xqz_date", "", "Harvest date"), "xqz_count")[1] == "harvest count"
    assert read(("TKSCD", "", "得意先コード"), "TKSNM")[1] == "得意先 name"
    columns = ("post_code", "", "役職コード"), "post_name"
    assert read(*columns, field="japanese")[1] == "役職 name"


def test_a_comment_that_says_more_spoils_no_plain_word():
    assert read(("order_date", "", "Latest shipping date"), "order_total")[1] == "order total"


def test_an_edit_teaches_in_place_of_the_comment():
    columns = ("xqz_date", "", "Harvest date", ("sowing date",)), "xqz_count"
    assert read(*columns)[1] == "sowing count"


@settings(max_examples=15)
@given(st.lists(st.text("aeknsTZ_2 .額ｶß²İ", max_size=14), min_size=1, max_size=30))
def test_any_name_is_covered_by_its_tokens(texts):
    decoded = decode([Name("", text, 0) for text in texts], vocabulary.general())
    for text, tokens in zip(texts, decoded.tokens, strict=True):
        tokens = sorted(tokens, key=lambda token: token.start)  # a type prefix is read last
        assert "".join(t.word for t in tokens) == "".join(t.word for t in split(text))
        assert all(0 <= token.start < token.stop <= len(text) for token in tokens)
    assert set(decoded.token) == set(range(sum(map(len, decoded.tokens))))
    assert (np.bincount(decoded.token, decoded.probability) <= 1 + 1e-9).all()


def test_kana_to_romaji():
    keys = romaji.from_kana(["しゅっちょう", "コード", "ファイル", "つづき", "しんぶん"])
    assert romaji.hepburn(keys).to_pylist() == ["shutchou", "koudo", "fairu", "tsuzuki", "shinbun"]
    assert romaji.key(pa.array(["shimbun"])).to_pylist() == ["sinbun"]


@given(*[st.lists(st.text("abt", min_size=1, max_size=6), unique=True, max_size=12)] * 2)
def test_shortenings_are_exactly_the_subsequences(texts, words):
    def fits(text, word):
        letters = iter(word)
        return text[0] == word[0] and text != word and all(each in letters for each in text)

    found = shortening.matches(texts, np.full(len(texts), 99), words, np.zeros(len(words)))
    pairs = sorted((texts[t], words[w]) for t, w in zip(found.text, found.word, strict=True))
    assert pairs == sorted(pair for pair in product(texts, words) if fits(*pair))


@given(st.integers(1, 5), st.integers(0, 999))
def test_lattice_agrees_with_enumerating_paths(length, seed):
    spans = [(i, j) for i in range(length) for j in range(i + 1, length + 1)] * 2
    generator = np.random.default_rng(seed)
    weight, pair = generator.normal(size=len(spans)), generator.normal(size=(len(spans),) * 2)

    def paths(at):
        if at == length:
            return [[]]
        return [[arc, *rest] for arc, (i, j) in enumerate(spans) if i == at for rest in paths(j)]

    def posterior(scores):
        chance = np.exp(scores) / np.exp(scores).sum()
        return [chance[[arc in path for path in paths(0)]].sum() for arc in range(len(spans))]

    lattice = Lattice(np.array([length]), np.zeros(len(spans), int), *np.array(spans).T)
    alone = np.array([weight[path].sum() for path in paths(0)])
    assert np.exp(lattice.through(weight)) == pytest.approx(posterior(alone))
    assert lattice.best_path(weight).tolist() == paths(0)[alone.argmax()]
    links, linked = Links(lattice), alone + [pair[path[:-1], path[1:]].sum() for path in paths(0)]
    found = links.posterior(weight, pair[links.before, links.after])
    assert found.arcs == pytest.approx(posterior(linked))
