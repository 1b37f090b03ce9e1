"""The classes of noun that the rules treat apart."""

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FORMAL = word_set("""
    こと 事 もの 物 ため 為 ところ 所 とき 時 際 うち 内 中 上 下 前 後 間 方 ほう 他 ほか 他方 一方
    わけ 訳 はず せい おかげ まま 通り とおり 以上 以下 以外 以降 以後 以前 以来 ころ 頃 とも 共
    はじめ 始め 初め 等 側 点 面 度 たび 程度 くらい ごと 限り あと もと 元 次 それぞれ すべて 全て
    多く ほとんど 一部 大部分 大半 多数 少数 大量 多量 少量 複数 両方 双方 両者 前者 後者 自身 自分
    自ら 自体 現在 当時 当初 今日 今回 近年 最近 今後 今 最初 最後 通常 一般 実際 同様 同時 主 本来
    上記 下記 前述 後述 一つ ひとつ 1つ 一種 1種 ひと 別 特有 一定 特定 一連 各種 種々 任意 逆
    代わり 常 徐々 いくつ この頃 その他 最大 最小 初 時点 一緒 あり なし 最悪
""")

# "YのN" speaks of Y, and N tells how: the term is Y, and N goes into the pattern.
CAUSES = word_set("原因 要因 一因 主因 誘因 病因 成因 主原因 発生原因 危険因子 リスク因子 引き金")
MATERIALS = word_set("原料 材料 素材 主原料 原材料 主材料")
RISKS = word_set("リスク 危険 危険性 発症リスク 発症率 発生率 罹患率 発生リスク")
KINDS = word_set("一種 1種 一つ 1つ ひとつ 一形態 一分野 一品種")
ALIASES = word_set("別名 別称 通称 俗称 略称 愛称 異名 旧称 略 正式名称")
ROLES = (
    CAUSES
    | MATERIALS
    | RISKS
    | KINDS
    | ALIASES
    | word_set("""
        予防 防止 抑制 治療 予防薬 治療薬 予防策 防止策 予防法 治療法 対策 予防効果 効果 効能 影響
        副作用 合併症 後遺症 症状 成分 主成分 総称 例 代表例 きっかけ 契機 理由 由来
    """)
)

# "YのN" is Y itself.
TRANSPARENT = word_set("""
    発症 発生 発現 出現 存在 併発 罹患 一部 多く ほとんど 大部分 大半 すべて 全て 類 場合 中 摂取
    投与 服用 内服
""")

# These mean little until they are told of what: 血圧の上昇.
RELATIONAL = word_set("""
    不足 欠乏 欠如 欠損 過剰 過多 上昇 低下 増加 減少 増大 増殖 亢進 悪化 改善 異常 障害 変化 変異
    拡大 縮小 拡張 収縮 破壊 損傷 崩壊 喪失 消失 蓄積 過剰摂取 過剰投与 大量摂取 使用 乱用 感染 炎症
    閉塞 狭窄 破裂 肥大 萎縮 壊死 劣化 老化 腐敗 腐食 酸化 汚染 乱れ 低迷 高騰 下落 衰退 不全 故障
    混乱 流出 流入 侵入 普及 発達 発展 向上 進行 遅れ 失敗 不振 分泌 燃焼 噴火 氾濫 決壊 痛み
    圧迫 転移 再発 合併 絶滅 対立
""")

_HARM = re.compile(
    "(?:症|病|炎|癌|がん|腫|瘍|瘤|痛|痛み|傷|害|死|毒|災|症候群|疾患|不全|梗塞|塞栓|血栓|出血|貧血"
    "|麻痺|発作|骨折|感染|閉塞|狭窄|穿孔|破裂|壊死|ショック|アレルギー|発熱|下痢|嘔吐|便秘|肥満|血圧"
    "|めまい|眠気|疲労|硬化|萎縮|肥大|黄疸|疹|異常|不良|困難|不足|欠乏|低下|悪化|減少|上昇|劣化|腐食"
    "|事故|汚染|破壊|崩壊|倒壊|損壊|損失|混乱|不況|恐慌|危機|不振|飢饉|洪水|津波|浸水|崩れ|渋滞|死亡"
    "|死者|犠牲者|故障|遅延|温暖化|凶作|高騰|被曝|イレウス|ストレス|衰退|荒廃|焼失|喘息|虫歯"
    "|[^殺滅除抗]菌|ウイルス|原虫|寄生虫|毒素|病原体)$"
)
_AGENT = re.compile(
    "(?:[^個]人|者|氏|家|軍|隊|団|党|派|族|民|員|師|官|王|帝|皇|公|卿|将|相|長|兵|士|手|社|局|省|庁"
    "|会|国|藩|府|政権|組織|企業|機関|大学|勢|勢力|たち|達|ら|男性|女性|患児|症例|大統領|一行|チーム"
    "|軍部|側|朝|陣|父|母|妻|夫|兄|弟|息子|娘|彼|政党|当局|警察|世|所|工場|日本|海外)$"
)


def is_relational(noun: str) -> bool:
    return noun in RELATIONAL or noun.endswith(("すぎ", "過ぎ"))


def is_harm(name: str) -> bool:
    return _HARM.search(name) is not None


def is_agent(name: str) -> bool:
    return name == "人" or (_AGENT.search(name) is not None and not name.endswith("成長"))


def role(noun: str) -> str:
    """One word for each family of role nouns, so that their patterns add up."""
    for family, word in ((CAUSES, "原因"), (MATERIALS, "原料"), (RISKS, "リスク"), (KINDS, "一種")):
        if noun in family:
            return word
    return noun
