"""A statement is written x>y, or x!y for a prevention. + and - are changes; @ marks a reference."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.documents.parsing.analysis import ASSERTED, DENIED, DOWN, HEDGED, UP, Event, Reading
from kg.documents.parsing.japanese import Japanese

JAPANESE = Japanese()


def read(sentence: str) -> Reading:
    return JAPANESE.analyse([sentence])[0].reading


def short(event: Event) -> str:
    change = {UP: "+", DOWN: "-", "": ""}[event.change]
    return event.name + change + (f"@{event.refers}" if event.refers else "")


def stated(sentence: str) -> set[str]:
    signs = {"causation": ">", "prevention": "!"}
    return {short(s.x) + signs[s.relation] + short(s.y) for s in read(sentence).statements}


@pytest.mark.parametrize(
    "sentence",
    [
        "水温の上昇により、漁獲量は減少した。",
        "水温上昇に伴い漁獲量が減りました。",
        "水温が上がったため、漁獲量が落ち込んだ。",
        "水温が上昇したことから、漁獲量は前年を下回った。",
        "水温が高くなると漁獲量は少なくなる。",
        "水温が高いほど漁獲量は減る。",
        "水温が上がれば漁獲量は減る。",
        "水温の大幅な上昇を背景に、漁獲量は減少傾向にある。",
        "水温上昇の影響で漁獲量の減少が続いている。",
        "水温の上昇による漁獲量の減少が問題だ。",
        "漁獲量は、水温の上昇が響き、前年同期比12.5％減の340トンとなりました。",
        "2019年の漁獲量は、水温の上昇などから340トン（前年比12％減）となった。",
        "水温の上昇が漁獲量を押し下げた。",
        "水温の上昇は漁獲量を減少させる。",
        "水温上昇が漁獲量の減少につながった。",
        "漁獲量の減少の主な原因は、水温の上昇である。",
        "漁獲量減少は水温の上昇によるものです。",
        "漁獲量が減ったのは、水温が上がったからだ。",
        "水温が上がり、その結果、漁獲量が減った。",
        "**水温**の上昇により `漁獲量` が減った。",
    ],
)
def test_every_wording_gives_the_same_statement(sentence: str) -> None:
    assert stated(sentence) == {"水温+>漁獲量-"}


@pytest.mark.parametrize("cause", ["送風機の故障", "送風機故障", "送風機が故障したこと"])
def test_a_noun_and_a_clause_share_the_name_that_a_user_types(cause: str) -> None:
    assert stated(f"{cause}により、炉内温度が上昇した。") == {"送風機故障>炉内温度+"}
    assert JAPANESE.term_name("送風機の故障") == "送風機故障"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("喫煙は肺がんの主な原因である。", "喫煙>肺がん"),
        ("肺炎は細菌によって引き起こされる。", "細菌>肺炎"),
        ("肺炎を引き起こす細菌を調べた。", "細菌>肺炎"),
        ("細菌が引き起こす肺炎は重い。", "細菌>肺炎"),
        ("肺炎は細菌が原因で起こる。", "細菌>肺炎"),
        ("肺炎は細菌により起こる病気である。", "細菌>肺炎"),
        ("貧血の原因には鉄欠乏、出血などがある。", "鉄欠乏>貧血 出血>貧血"),
        ("眠気は抗ヒスタミン薬の副作用である。", "抗ヒスタミン薬>眠気"),
        ("喫煙も飲酒もがんを引き起こす。", "喫煙>がん 飲酒>がん"),
        ("鉄や亜鉛の不足は貧血を招く。", "鉄不足>貧血 亜鉛不足>貧血"),
        ("塩分の取りすぎは高血圧の原因になります。", "塩分の取りすぎ>高血圧"),
        ("雨で試合が中止になった。", "雨>試合中止"),
        ("地震で倒壊した建物は多い。", "地震>建物倒壊"),
        ("部品が届かなかったため、出荷を延期した。", "部品が届かない>出荷延期"),
        ("堤防が決壊し、市街地が浸水した。", "堤防決壊>市街地浸水"),
        ("花粉により喘息が悪化した。", "花粉>喘息+"),
        ("干ばつにより作柄が悪化した。", "干ばつ>作柄-"),
        ("台風や運賃の上昇により、減益となった。", "台風>利益- 運賃+>利益-"),
        ("小麦や大豆の減少により、減収となった。", "小麦->売上- 大豆->売上-"),
        ("火災による焼失、津波による浸水が続いた。", "火災>焼失 津波>浸水"),
        ("寒波による需要増で、灯油の価格が上がった。", "寒波>需要+ 需要+>灯油価格+"),
        ("暖冬により、運賃の上昇はあったものの、燃料費は減少した。", "暖冬>燃料費-"),
        ("経常利益は、受注が増えたことにより、前期に比べ増益となった。", "受注+>経常利益+"),
        ("過熱を避けることで、電池の寿命が延びる。", "過熱->電池寿命+"),
        ("ワクチンは麻疹の予防に効果がある。", "ワクチン!麻疹"),
        ("フッ素には虫歯を予防する効果がある。", "フッ素!虫歯"),
        ("虫歯を防ぐためにフッ素を使う。", "フッ素!虫歯"),
        ("運動は糖尿病のリスクを下げる。", "運動!糖尿病"),
        ("結露は換気によって防げる。", "換気!結露"),
        ("国内の売上は伸びたものの、輸出が減ったため減収となった。", "輸出->売上-"),
        ("出店に伴う家賃が増加した。", "出店>家賃+"),
        ("受注が伸び、売上は増加した。", "受注+>売上+"),
        ("**使い方** 直射日光は変色を招きます。", "直射日光>変色"),
        ("使い方 直射日光は変色を招きます。", "直射日光>変色"),
    ],
)
def test_statements(sentence: str, expected: str) -> None:
    assert stated(sentence) == set(expected.split())


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("このため、物流が混乱した。", "@previous>物流混乱"),
        ("これにより、待ち時間が短縮された。", "@previous>待ち時間-"),
        ("その結果、売上高は8億円（前期比5％増）となった。", "@summed>売上+"),
        ("その結果、売上高は1割減った。", "@previous>売上-"),
        ("これが水質の悪化につながった。", "@previous>水質-"),
        ("原因は配線の断線でした。", "配線断線>@previous"),
        ("これは人件費の増加によるものです。", "人件費+>@previous"),
        ("原因：配線の断線", "配線断線>@topic"),
        ("根本原因", "@list>@topic"),
        ("影響", "@topic>@list"),
        ("再発防止策", "@list!@topic"),
        ("停電の原因は以下のとおりです。", "@list>停電"),
    ],
)
def test_a_side_may_be_left_to_the_document(sentence: str, expected: str) -> None:
    assert stated(sentence) == {expected}


@pytest.mark.parametrize(
    "sentence",
    [
        "工場で火災が発生した。",
        "4月から利用者が増えた。",
        "この装置はモーターにより駆動される。",
        "超音波検査により腫瘍を認めた。",
        "漱石による小説を読む。",
        "報道によると、被害が拡大している。",
        "患者が発作を起こした。",
        "収益を伸ばすため、支店を開設した。",
        "広告の拡充により来客数の増加を図ります。",
        "当社は販売体制を強化しました。",
        "実際の業績は、様々な要因により予想と異なる可能性があります。",
        "単一の事業であるため、部門別の記載を省略しております。",
        "以上の結果、売上高は8億円となった。",
        "彼は規則に従って部品を交換した。",
        "喫煙は肺炎を引き起こしますか？",
    ],
)
def test_a_place_a_means_an_aim_or_a_disclaimer_is_no_cause(sentence: str) -> None:
    assert stated(sentence) == set()


@pytest.mark.parametrize(
    ("sentence", "polarity"),
    [
        ("喫煙は肺炎を引き起こさない。", DENIED),
        ("喫煙は肺炎の原因ではない。", DENIED),
        ("この肺炎は喫煙によるものではない。", DENIED),
        ("価格が上がったからといって、需要が減るわけではない。", DENIED),
        ("喫煙が肺炎を引き起こす可能性がある。", HEDGED),
        ("寒波により需要の増加が見込まれる。", HEDGED),
        ("大雪のため、列車が動かなかった。", ASSERTED),
    ],
)
def test_polarity(sentence: str, polarity: str) -> None:
    assert [each.polarity for each in read(sentence).statements] == [polarity]


def test_each_side_has_its_own_words_as_written() -> None:
    sentence = "収量は、ｱﾌﾞﾗﾑｼ（害虫）が増えたため、２割ほど減少した。"
    [statement] = read(sentence).statements
    sides = [sentence[side.start : side.stop] for side in (statement.x, statement.y)]
    assert sides == ["ｱﾌﾞﾗﾑｼ（害虫）が増えた", "収量"]


def test_the_main_event_is_reported_first() -> None:
    events = read("5月3日、気温が下がり、第二工場が停止しました。").events
    assert list(map(short, events)) == ["第二工場停止", "気温-"]


@pytest.mark.parametrize("piece", ["増加したことが", "減少の", "円高により、", "需要や"])
@pytest.mark.parametrize("times", [45, 70, 140, 300])
def test_a_deeply_nested_sentence_is_read(piece: str, times: int) -> None:
    assert {each.y.change for each in read(piece * times + "売上が減った。").statements} <= {
        DOWN,
        UP,
    }


PIECES = (
    "売上 減少 増収 火災 原因 影響 こと ため これ この 結果 5億円 前期比 の が を は に と も や で"
)
PIECES += (
    " から により による 、 。 （ ） ・ : する した なる ない ある 防ぐ 招く 高い 予防 効果 です"
)


@settings(max_examples=500, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES.split()) | st.characters(), max_size=16).map("".join))
def test_any_text_gives_a_sound_reading(sentence: str) -> None:
    statements, events = read(sentence)
    for event in [*events, *(side for each in statements for side in (each.x, each.y))]:
        assert 0 <= event.start <= event.stop <= len(sentence)
        assert event.name or event.refers
