from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.documents.parsing.analysis import ASSERTED, DENIED, HEDGED, Analysis, Language
from kg.documents.parsing.japanese import Japanese
from kg.documents.parsing.japanese.links import MOST_LINKS
from kg.errors import InputError

JAPANESE: Language = Japanese()
RELATIONS = ("material", "kind", "alias")


def analyse(sentence: str) -> Analysis:
    return JAPANESE.analyse([sentence])[0]


def links(sentence: str) -> dict[tuple[str, str, str], str]:
    phrases, found, *_ = analyse(sentence)
    return {(phrases[k.first].name, k.pattern, phrases[k.second].name): k.polarity for k in found}


def built_in(relation: str) -> list[tuple[str, int]]:
    text = (
        files("kg.documents.parsing.japanese")
        .joinpath(f"relations/{relation}.txt")
        .read_text("utf-8")
    )
    templates = [line.split("\t")[0] for line in text.splitlines() if not line.startswith("#")]
    return [key for template in templates for key in JAPANESE.read_template(template)]


def pairs(sentence: str, keys: list[tuple[str, int]]) -> set[tuple[str, str]]:
    slots = dict(keys)
    return {
        (a, b) if slot == 1 else (b, a)
        for a, pattern, b in links(sentence)
        if (slot := slots.get(JAPANESE.pattern_key(pattern)))
    }


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("２型糖尿病とビタミンＣと高血圧。", ["2型糖尿病", "ビタミンc", "高血圧"]),
        ("彼は1990年に3人でそのことを調べた。", []),
        ("血圧の上昇が糖尿病の発症を招く。", ["血圧", "血圧の上昇", "糖尿病"]),
        (
            "ジョン・スミスはビタミン・ミネラルなどを売る。",
            ["ジョン・スミス", "ビタミン", "ミネラル"],
        ),
        ("IL-6とビタミンB12を測る。", ["il-6", "ビタミンb12"]),
    ],
)
def test_terms_are_whole_compounds(sentence: str, names: list[str]) -> None:
    assert [phrase.name for phrase in analyse(sentence).phrases] == names


def test_spans_index_the_sentence_as_given() -> None:
    sentence = "㈱のﾋﾞｰﾙ（びーる）は，「ＣＯ２」を含む．"
    spans = {name: sentence[start:stop] for start, stop, name in analyse(sentence).phrases}
    assert spans == {"ビール": "ﾋﾞｰﾙ", "co2": "ＣＯ２"}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ウィルス", "ウイルス"),
        ("たんぱく質", "タンパク質"),
        ("肺癌", "肺がん"),
        ("ビタミンＣ", "ビタミンc"),
        ("カルシウムの不足", "カルシウム不足"),
        ("糖尿病の発症", "糖尿病"),
        ("世の中", "世の中"),
    ],
)
def test_a_typed_term_gets_the_name_that_the_text_gives(typed: str, name: str) -> None:
    assert JAPANESE.term_name(typed) == JAPANESE.term_name(name) == name
    assert (name, "_が_を引き起こす", "頭痛") in links(f"{typed}が頭痛を引き起こす。")


@pytest.mark.parametrize(
    ("sentence", "defined"),
    [
        ("慢性腎臓病（ＣＫＤ）は多い。", [("ckd", "慢性腎臓病")]),
        ("慢性腎臓病(chronic kidney disease: CKD)は多い。", [("ckd", "慢性腎臓病")]),
        ("国際連合（以下、国連）が決めた。", [("国連", "国際連合")]),
        ("WHO（世界保健機関）が決めた。", [("who", "世界保健機関")]),
        ("醤油（しょうゆ）は辛い。", []),
        ("大豆製品（以下同じ）は安い。", []),
    ],
)
def test_abbreviations(sentence: str, defined: list[tuple[str, str]]) -> None:
    assert analyse(sentence).abbreviations == defined


@pytest.mark.parametrize(
    "sentence",
    [
        "喫煙は肺炎を引き起こす。",
        "喫煙がしばしば重い肺炎を引き起こしました。",
        "肺炎を喫煙が引き起こしている。",
        "喫煙（きつえん）は，肺炎（はいえん）の発症を引き起こす．",
        "喫煙は気管を傷つけ、肺炎を引き起こす。",
        "喫煙は、肺炎を引き起こす習慣である。",
    ],
)
def test_one_pattern_for_every_wording(sentence: str) -> None:
    assert links(sentence)["喫煙", "_が_を引き起こす", "肺炎"] == ASSERTED


@pytest.mark.parametrize(
    ("ending", "polarity"),
    [
        ("を引き起こさない", DENIED),
        ("を引き起こしません", DENIED),
        ("の原因ではない", DENIED),
        ("の原因ではなく結果である", DENIED),
        ("の原因とは言えない", DENIED),
        ("の原因にはならない", DENIED),
        ("を引き起こすことはない", DENIED),
        ("を引き起こすという証拠はない", DENIED),
        ("を引き起こすとは言えない", DENIED),
        ("を引き起こす可能性は低い", DENIED),
        ("を引き起こす可能性がある", HEDGED),
        ("を引き起こすかもしれない", HEDGED),
        ("を引き起こすと考えられる", HEDGED),
        ("を引き起こすおそれがある", HEDGED),
        ("を引き起こしかねない", HEDGED),
        ("を引き起こさないわけではない", HEDGED),
        ("の原因と考えられている", HEDGED),
        ("を引き起こすだけでなく、臭い", ASSERTED),
        ("を引き起こすことが知られている", ASSERTED),
        ("を引き起こすか", None),
        ("の原因ですか？", None),
        ("を引き起こすかどうかを調べた", None),
    ],
)
def test_polarity(ending: str, polarity: str | None) -> None:
    found = [p for (a, _, b), p in links(f"喫煙が肺炎{ending}。").items() if a + b == "喫煙肺炎"]
    assert found == ([polarity] if polarity else [])


@pytest.mark.parametrize(
    ("sentence", "link", "surface"),
    [
        ("鉄を豊富に含むレバーを食べる。", ("鉄", "_を含む_", "レバー"), "_を豊富に含む_"),
        ("油を大豆から抽出する。", ("大豆", "_から_を抽出する", "油"), "_を_から抽出する"),
        ("大豆から油を抽出。", ("大豆", "_から_を抽出する", "油"), "_から_を抽出"),
        ("茶に含まれるカフェインは苦い。", ("茶", "_に含まれる_", "カフェイン"), "_に含まれる_"),
        ("ダニが喘息の原因だ。", ("ダニ", "_が_の原因である", "喘息"), "_が_の原因だ"),
        ("ダニは喘息を引き起こす。", ("ダニ", "_が_を引き起こす", "喘息"), "_は_を引き起こす"),
        ("花粉で喘息が悪化した。", ("喘息", "_が_で悪化する", "花粉"), "_で_が悪化した"),
        ("魚から摂った脂質は良い。", ("魚", "_から摂る_", "脂質"), "_から摂った_"),
        ("鉄に富むレバーを食べる。", ("鉄", "_に富む_", "レバー"), "_に富む_"),
        ("ダニが喘息を起こす。", ("ダニ", "_が_〈害〉を起こす", "喘息"), "_が_を起こす"),
        ("糖から脂肪に変換される。", ("糖", "_から_に変換される", "脂肪"), "_から_に変換される"),
        ("米から作られる酢は甘い。", ("米", "_から作られる_", "酢"), "_から作られる_"),
        ("大豆を原料とする味噌を買う。", ("大豆", "_を原料とする_", "味噌"), "_を原料とする_"),
    ],
)
def test_the_papers_patterns(sentence: str, link: tuple[str, str, str], surface: str) -> None:
    phrases, found, *_ = analyse(sentence)
    surfaces = {
        (phrases[k.first].name, k.pattern, phrases[k.second].name): k.surface for k in found
    }
    assert surfaces[link] == surface


@pytest.mark.parametrize(
    ("relation", "sentence", "expected"),
    [
        ("kind", "味噌は、大豆を発酵させた調味料である。", "味噌>調味料"),
        ("alias", "この戦争は百年戦争とも呼ばれる。", ""),
        ("material", "机は木でできている。", "木>机"),
        ("material", "駅で申し込みができる。", ""),
        ("alias", "糖と脂肪は栄養素とも呼ばれる。", ""),
        ("material", "豆腐は大豆から作られる食品である。", "大豆>豆腐 大豆>食品"),
        ("material", "ブドウを発酵させて作るワインを飲む。", "ブドウ>ワイン"),
        ("material", "アルミ製の鍋とドイツ製の包丁を買う。", "アルミ>鍋"),
        ("kind", "緑茶は茶の一種である。", "緑茶>茶"),
        ("kind", "鉄や銅などの金属を使う。", "鉄>金属 銅>金属"),
        ("kind", "香港などの屋台で食べる。", ""),
        ("alias", "ビタミンCはアスコルビン酸とも呼ばれる。", "アスコルビン酸>ビタミンc"),
    ],
)
def test_built_in_relations(relation: str, sentence: str, expected: str) -> None:
    assert {f"{x}>{y}" for x, y in pairs(sentence, built_in(relation))} == set(expected.split())


def test_each_clause_has_its_own_polarity() -> None:
    assert links("茶は不眠を引き起こすが、頭痛は引き起こさない。") == {
        ("茶", "_が_を引き起こす", "不眠"): ASSERTED,
        ("茶", "_が_を引き起こす", "頭痛"): DENIED,
    }


def test_no_built_in_pattern_has_two_meanings() -> None:
    meanings = {(key, slot, name) for name in RELATIONS for key, slot in built_in(name)}
    assert len(meanings) == len({key for key, _, _ in meanings})


@pytest.mark.parametrize(
    "template", ["XがYを治療する", "ＸはＹを治療します", "Xによって治療されるY"]
)
@pytest.mark.parametrize(
    "sentence",
    [
        "抗菌薬は肺炎を治療する。",
        "肺炎を治療する抗菌薬を選ぶ。",
        "肺炎は抗菌薬により治療された。",
        "抗菌薬によって治療される肺炎は多い。",
    ],
)
def test_a_template_covers_passives_and_relative_clauses(template: str, sentence: str) -> None:
    assert pairs(sentence, JAPANESE.read_template(template)) == {("抗菌薬", "肺炎")}


@pytest.mark.parametrize(
    ("template", "sentence"),
    [
        ("XはYの首都である", "フランスの首都であるパリを訪ねた。"),
        ("Yの首都はXだ", "フランスの首都はパリです。"),
        ("XがYに影響を与える", "フランスに大きな影響を与えたパリを訪ねた。"),
        ("Yに位置するX", "パリはフランスに位置している。"),
        ("XによるY", "パリによるフランスは遠い。"),
    ],
)
def test_templates_of_other_shapes(template: str, sentence: str) -> None:
    assert pairs(sentence, JAPANESE.read_template(template)) == {("パリ", "フランス")}


@pytest.mark.parametrize(
    ("template", "sentence"),
    [
        ("XによりYは減少する", "日照りにより収量は減少した。"),
        ("XによりYは減少する", "収量が日照りによって減少した。"),
        ("XでYは減少する", "日照りで収量が減少した。"),
        ("Xを背景にYは減少する", "日照りを背景として、収量は減少しました。"),
        ("XによるYの減少", "日照りによる収量の減少が続く。"),
        ("XはYの減少につながる", "日照りが収量の減少につながった。"),
    ],
)
def test_templates_that_tell_of_a_change(template: str, sentence: str) -> None:
    assert pairs(sentence, JAPANESE.read_template(template)) == {("日照り", "収量")}


@pytest.mark.parametrize(
    ("template", "sentence", "expected"),
    [
        ("XがYを招く", "喫煙、飲酒および肥満は痛風を招く。", "喫煙>痛風 飲酒>痛風 肥満>痛風"),
        ("XがYを招く", "鉄や亜鉛の不足は貧血を招く。", "鉄不足>貧血 亜鉛不足>貧血"),
        ("XがYを招く", "塩分は頭痛や血圧の上昇を招く。", "塩分>頭痛 塩分>血圧の上昇"),
        ("XがYを招く", "風が招く高波、台風が招く高潮に備える。", "風>高波 台風>高潮"),
        ("X〈物〉によるY〈害〉", "火災による焼失、津波による浸水が続いた。", "火災>焼失 津波>浸水"),
        ("X〈物〉によるY〈害〉", "漱石による小説を読む。", ""),
        ("X〈害〉がYを起こす", "患者が発作を起こした。", ""),
        ("XがYを予防する", "フッ素には虫歯を予防する効果がある。", "フッ素>虫歯"),
        ("XがYを防ぐ", "虫歯を防ぐためにフッ素を使う。", "フッ素>虫歯"),
    ],
)
def test_a_template_finds_its_own_pairs(template: str, sentence: str, expected: str) -> None:
    found = pairs(sentence, JAPANESE.read_template(template))
    assert {f"{x}>{y}" for x, y in found} == set(expected.split())


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("Xが治療する", "needs X and Y"),
        ("XがXをYにする", "needs X and Y"),
        ("XとY", "does not join"),
        ("XがYを治療しない", "denies"),
        ("Xが病院でYを治療する", "third term, 病院"),
        ("X〈薬〉がYを治療する", "unknown class"),
        ("X〈人〉がYを治療する", "does not tell word classes apart"),
    ],
)
def test_an_unreadable_template_is_refused(template: str, message: str) -> None:
    with pytest.raises(InputError, match=message):
        JAPANESE.read_template(template)


def test_vague_terms() -> None:
    vague = ["人", "問題", "影響", "状態", "症状", "場合", "結果", "上昇", "同疾患", "状態の悪化"]
    definite = ["高血圧", "血圧の上昇", "がん", "鉄", "炎症", "環境問題"]
    assert [name for name in vague + definite if JAPANESE.is_vague(name)] == vague


def test_a_monstrous_list_is_capped() -> None:
    causes, effects = ("、".join(f"{noun}{n}型" for n in range(60)) for noun in ("細菌", "肺炎"))
    assert len(analyse(f"{causes}は{effects}を引き起こす。").links) == MOST_LINKS


PIECES = "鉄 不足 原因 一つ の が を は と や など で 、 。 （ ） 「 」 『 』 ・ ﾞ"
PIECES += " Ａ 1 製 含む ない 的 な である とも 呼ぶ ため 使う"


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()) | st.characters(), max_size=20).map("".join))
def test_any_text_gives_a_sound_analysis(sentence: str) -> None:
    phrases, found, *_ = analyse(sentence)
    assert all(0 <= start < stop <= len(sentence) and name for start, stop, name in phrases)
    assert all(link.pattern.count("_") == 2 and link.first != link.second for link in found)
