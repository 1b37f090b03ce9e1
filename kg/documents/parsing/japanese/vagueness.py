"""Terms that say too little to stand in a hypothesis."""

import re

from kg.documents.parsing.japanese import nouns

_GENERAL = nouns.word_set("""
    人 人々 人間 人物 者 患者 症例 本例 本症 本症例 自験例 男性 女性 子供 問題 課題 状態 状況 事態
    場合 結果 現象 反応 作用 機能 性質 特徴 性格 傾向 可能性 必要 目的 方法 手段 手法 方式 形 形式
    形態 種類 種 型 部分 部位 場所 位置 地域 地方 国 世界 時代 時期 期間 時間 段階 過程 条件 環境
    関係 関連 内容 意味 概念 用語 言葉 語 名称 名前 名 呼称 対象 要素 因子 物質 物体 製品 存在
    事件 出来事 事象 事実 事例 行為 行動 活動 動き 働き 仕組み 構造 基本 基礎 中心 全体 範囲 量 数
    値 率 割合 力 違い 差 病気 疾患 疾病 病態 病変 所見 被害 損害 害 情報 研究 調査 報告 記録 説
    考え 意見 経過 背景 事情 動作 処理 作業 役割 分野 単位 作品 一員 利用 実施 検査 診断 経験 検討
    評価 議論 話 姿 様子 周囲 周辺 各地 地点 地 場 規模 大きさ 高さ 長さ 困難 不明 初期 記述 表現
    立場 方針 見解 機会 領域 グループ システム 形状 残り 成果 目標 予定 措置 流れ 悪影響 弊害 現状
    起源 効率 状 呼び名 表記 分類 事業 必要性 可能 様々 諸般 計画 予想 実績 前年 前期 記事 能力
    上述 指摘 紹介 認定 対応 展開
""")
_POINTING = re.compile("(?:同|本|当|各|両|他|諸|前|該|当該)(.+)")
_PLURAL = re.compile("(.+?)(?:たち|達|ら|類|群|性|化|全体|自体|全般)")
_KANA = re.compile("[ぁ-んァ-ヶa-z]|[ぁ-ん]{2}(?<!がん)(?<!せき)")
_VAGUE = _GENERAL | nouns.FORMAL | nouns.ROLES | nouns.TRANSPARENT
# 上昇 says nothing until it is 血圧の上昇, but these are conditions in their own right.
_COMPLETE = nouns.word_set("炎症 感染 老化 噴火 痛み 腐敗 腐食 壊死 酸化 氾濫")


def is_vague(name: str) -> bool:
    if name in _VAGUE or _KANA.fullmatch(name):
        return True
    if name in nouns.RELATIONAL:
        return name not in _COMPLETE
    owner, _, head = name.rpartition("の")
    if owner and head in nouns.RELATIONAL:
        return is_vague(owner)
    affixed = _POINTING.fullmatch(name) or _PLURAL.fullmatch(name)
    return affixed is not None and affixed[1] in _VAGUE
