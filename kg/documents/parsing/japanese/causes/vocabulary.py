"""The classes of word that name events. Verbs are spelt as Sudachi normalises them.

So 押さえる stands for 抑える too. A verb in する is listed without it. Model-written.
"""

import re

from kg.documents.parsing.analysis import DOWN, UP
from kg.documents.parsing.japanese.nouns import is_harm, word_set

# Changes that someone makes. Their object is what changes.
_RAISING = word_set("""
    高める 上げる 増やす 伸ばす 強める 早める 広げる 押し上げる 引き上げる 引き上げ 引上げ
    促す 促進 助長 強化 増強 拡充 底上げ 後押し 下支え 牽引
""")
_LOWERING = word_set("""
    下げる 減らす 落とす 弱める 低める 遅らせる 押し下げる 引き下げる 引き下げ 引下げ 損なう
    妨げる 押さえる 抑制 阻害 削減 低減 軽減 節減 圧縮 短縮 圧迫 下押し 和らげる
""")
_RISING = word_set("""
    増加 増大 上昇 拡大 向上 伸長 伸張 急増 急騰 高騰 倍増 激増 亢進 成長 加速 増進 高まり 伸び
    高止まり 増える 増す 上がる 高まる 伸びる 強まる 広がる 上回る 膨らむ 嵩む 上振れ 活発化 激化
    アップ 続伸 漸増 微増 延びる 高い 多い 大きい 強い 速い 長い 活発 高水準 高位 増 プラス
""")
_FALLING = word_set("""
    減少 低下 下落 縮小 急減 急落 激減 半減 暴落 減退 減速 鈍化 後退 下降 衰退 落ち込み 落込み
    伸び悩み 減る 下がる 落ちる 落ち込む 弱まる 下回る 縮む 鈍る 衰える 伸び悩む 冷え込む 冷え込み
    下振れ 漸減 微減 低い 少ない 小さい 弱い 遅い 短い 低水準 低位 減 マイナス 弱含み
    目減り
""")
# Better is more of a good thing, and less of a bad one.
_BETTER = word_set(
    "改善 回復 好転 良化 持ち直す 持ち直し 好調 堅調 順調 好況 活況 良い 良好 旺盛 底堅い 軽快"
)
_WORSE = word_set(
    "悪化 増悪 低迷 停滞 不振 低調 不調 軟調 苦戦 悪い 厳しい 厳しさ 弱さ 足踏み 深刻化"
)
CHECKING = word_set("押さえる 抑制 軽減 和らげる 阻害 妨げる")
MADE = _RAISING | _LOWERING
JUDGED = _BETTER | _WORSE
CHANGES = dict.fromkeys(_RAISING | _RISING | _BETTER, UP)
CHANGES |= dict.fromkeys(_LOWERING | _FALLING | _WORSE, DOWN)
# Words that hold both a thing and its change.
CHANGED = {
    "増収": ("売上", UP),
    "減収": ("売上", DOWN),
    "増益": ("利益", UP),
    "減益": ("利益", DOWN),
    "増産": ("生産", UP),
    "減産": ("生産", DOWN),
    "コストダウン": ("コスト", DOWN),
    "値上げ": ("価格", UP),
    "値下げ": ("価格", DOWN),
    "値上がり": ("価格", UP),
    "値下がり": ("価格", DOWN),
}
PREVENTING = word_set("防ぐ 防止 予防 回避 阻止 避ける 食い止める 免れる")
COMPARING = word_set("上回る 下回る")

# Verbs that leave the meaning to a noun: 火災が起きる, 点検を行う, 減少となる.
CAUSING = word_set("引き起こす 惹起 誘発 招く もたらす 来す 生む 生み出す 起こす 及ぼす")
APPEARING = CAUSING | word_set("""
    発生 生じる 起こる 起きる 出る 出現 発症 発現 現れる 続く 継続 進む 進行 進展 広まる 次ぐ
    多発 残る 続出 生まれる 計上 呈 併発 合併 被る 強いる 顕在化
""")
AIMING = word_set("""
    図る 努める 目指す 取り組む 注力 推進 進める 励む 務める 心掛ける 提案 検討 対応 展開 邁進
""")
LIGHT = APPEARING | (AIMING - {"対応", "提案", "検討", "展開"})
LIGHT |= word_set("""
    する ある 行う 実施 施す 見る 見える 認める 受ける 示す 見せる 続ける 実現 記録 与える 得る
    施行 迎える 辿る 持続 経験
""")
EXPECTING = word_set("見込む 予想 予測 懸念 期待 疑う")
LIGHT |= EXPECTING
BECOMING = word_set(
    "なる 推移 転じる 終わる 留まる 止まる 陥る 至る ある 繋がる 向かう する 維持 寄与 貢献 認識"
)
LEADING = word_set("繋がる 寄与 貢献 影響 響く 結び付く 直結 役立つ 利く 有効 効果的 有用")
# What the writer does or asks is no effect: 重要性が乏しいため記載を省略する.
WRITING = word_set("""
    否定 判断 確認 一致 含める 切り捨てる 四捨五入 加味 推測 推定 指摘 報道 見なす 記載
    省略 報告 表示 開示 記述 紹介 説明 掲載 注記 参照 算出 算定 表記 区分 組み替える 呼ぶ 名付ける
    総称 下さる 頂く 願う 勧める
    異なる 違う いう 知る 分かる 考える 思う 定める 規定 構成 分類 定義
""")
# With these a short name would say nothing.
HOLLOW_VERBS = word_set("持つ 取る いう 当たる 限る なる 伴う 有 付く 付ける 掛ける 思う 困る")
UNSPOKEN = word_set("よる 比べる いう 見る 換算 考える 示す")  # によると, 比べると

# Nouns that say "this is a cause", and those that add nothing to the noun before them.
BLAMING = word_set(
    "後押し 下支え 牽引 影響 効果 寄与 貢献 要因 原因 理由 あおり 煽り 余波 恩恵 成果 追い風 副作用"
)
EMPTY = BLAMING | word_set("""
    こと 事 の もの 傾向 基調 局面 動き 状況 状態 結果 兆し 発生 発症 出現 発現 進行 進展 継続
    計上 実施 再発 方針 予定 例 一例 症例 動向 懸念 推移 一部 ほか 他 分 幅 取り組み 取組み 取組
    推進 徹底 等 など 全体 全般 長期化 一途 形 事態
""")
# After この or こうした these only point back.
SHELLS = word_set(
    "施策 活動 対策 努力 問題 事情 現象 事件 事故 出来事 変化 環境 事象 障害 経緯 措置 処理"
)
DEGREES = word_set(
    "直接 最大 主要 一層 若干 一段 相当 一定 多額 大量 過去最高 最高 多く 一部 既存 従来"
)
# What goes up and down.
MEASURE = re.compile(
    "(?:[費益量数率額力]|[^材原燃飲食資塗肥飼]料|[注事扱残]高|費用|コスト|需要|売上高?|販売|投資"
    "|生産|消費|受注|価格|収入|益面|雇用|輸出|輸入|工事)$"
)
TOTALS = word_set("利益 損益 収益 売上 売上高")
# What is left of a word that was split wrongly.
SUFFIXES = word_set("病 症 害 化 難 費 益 損 感 性 力")
# 遅れ, 漏れ, 切れ: such stems of verbs name mishaps.
MISHAP = re.compile("(?![入流優現触訪忘連慣恐])[㐀-鿿]れ|ずれ")
RISKS = word_set("リスク 危険 危険性 発症率 発生率 発症リスク")
# Nouns that say how two events stand: Yの原因, Yの予防策, Xの副作用.
ROLE = re.compile(
    "(?P<of>.*?)(?:主な?)?"
    "(?:(?P<cause>原因|要因|一因|主因|誘因|理由|背景|引き金|きっかけ|契機|危険因子)"
    "|(?P<remedy>(?:予防|防止)[薬策法])|(?P<effect>副作用|後遺症|合併症))"
)

AMOUNT = re.compile(
    r"(?:約|およそ|合?計)?[△▲]?\d[\d,.兆億万千百]*"
    r"(?:円|%|ポイント|倍|ドル|ユーロ|トン|店舗|[kmc]?[mgl]\b"
    r"|[台件人名個店社棟戸本枚回割度例軒頭匹冊機両隻基点])(?:以上|以下|程度|超|強|弱)?"
    r"|\d[\d,.]*[兆億万千]\D{1,4}$"
)
_PERIOD = (
    r"(?:[当前今同翌昨本来]々?|第\d)(?:第\d)?(?:四半期)?(?:連結)?(?:会計|事業|累計)?"
    r"(?:年度|期間|期|年|月)(?:同[期月])?"
    r"|(?:平成|昭和|令和|明治|大正)?\d+(?:年[度代間]?|[かヶカケヵ]?月期?|[日時週]間?|世紀)"
    r"|第\d四半期|[上下]半?期|年度?[初末]|(?:年度?)?[前後]半|期[初末首中]|通期"
)
# When, and against what: 前年同期比, 2016年4月以降, 当連結会計年度末.
PERIOD = re.compile(
    f"^(?:.*[\\dX]+(?:日|週間?|時間|年|月)(?:後|前|目|当[院科])"
    f"|対?(?:{_PERIOD})+(?:[末初頃]|以降|[前後]半|実績|対?比|並み?)*)+"
)
# Whose report it is.
OURS = re.compile(
    "(?:[当同本弊自全各]|わが|我が)(?:社|行|国|院|科|事業|部門|セグメント|分野|地域)?"
    "(?:グループ|部門|分野)?(?:全体)?|(?:グループ|部門|セグメント|事業)全体"
)
BODY = re.compile("(?:グループ|事業|部門|セグメント|銀行|分野|業界|本部|面|ベース|株式会社)$")

_HAPPENINGS = word_set("""
    化 難 損 益 費 費用 コスト 負担 赤字 黒字 不安 懸念 不透明 不透明感 不確実性 不安定 不安定さ
    開始 完了 改定 改正 導入 変動 変化 反動 競争 需要 特需 離脱 終了 過多 過剰 未達 すぎ 過ぎ
    地震 台風 噴火 暖冬 冷夏 寒波 干ばつ 不順 寒さ 暑さ 暑 熱 雨 雪 風 波 霜 浸食 侵食 崩落 氾濫
    決壊 力 摩擦 振動 衝撃 紫外線 放射線 湿気 乾燥 高温 低温 破損 欠損 変形 変色 摩耗 錆 亀裂
    停止 中止 中断 休止 停電 断水 欠航 運休 不通 延期 閉鎖 消失 消滅 絶滅 爆発 炎上 沈没 墜落 衝突
    発展 普及 進歩 発達 焦り 恐れ 不満 反発
    倒産 破綻 失敗 敗北 戦争 空襲 紛争 不能 ミス 誤り エラー バグ 不具合 不備 負荷 枯渇
    タイムアウト ダウン 流行 腫脹 浮腫 紅斑 毒性 変異 死去 負傷 怪我 けが 病気
""")
_BEFALLS = re.compile(f"(?:{'|'.join(_HAPPENINGS)}|[円株油ルロ料源][高安]|{MISHAP.pattern})$")
# These find a thing, and do not bring it about: 検査により異常を認めた.
INSTRUMENT = re.compile(
    "(?:検査|調査|検討|調べる|分析|解析|観察|測定|試験|研究|生検|診断|所見|CT|MRI|エコー"
    "|[分手方]法)$"
)
_CHANGE_WORDS = (*CHANGES, *CHANGED, *BLAMING, "こと", "事", "これ", "それ")
_BAD = re.compile("(?:損失?|赤字|原価率|費率|失業率|コスト|症状|リスク|炎症反応|酵素)$")


def befalls(name: str) -> bool:
    """Whether it is the kind of thing that just happens, or acts blindly, as 地震 and 摩擦 do."""
    return is_harm(name) or _BEFALLS.search(name) is not None


def may_happen(noun: str) -> bool:
    """Whether で or から after this noun may mark a cause."""
    noun = re.sub("(?:傾向|基調|[感等])$", "", noun)
    return befalls(noun) or noun.endswith(_CHANGE_WORDS)


def is_harmful(name: str) -> bool:
    return is_harm(name) and not name.endswith("血圧")


def is_bad(name: str) -> bool:
    """Whether less of it is better."""
    return is_harmful(name) or _BAD.search(name) is not None
