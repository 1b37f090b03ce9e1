"""Headings and captions, in English and in Japanese."""

LABELS = {
    "code": ("en", "ja"),
    "title": ("Data dictionary", "データ辞書"),
    "summary": (
        "Tables: {:,}. Columns: {:,}. Meanings verified: {:,}. Meanings guessed: {:,}.",
        "テーブル {:,}、列 {:,}。意味を確認済みの列 {:,}、推定の列 {:,}。",
    ),
    "caution": (
        "Confidence, from 0 to 1, is how closely a meaning is expected to match its author's "
        "words. “(guess)” marks what may be wrong. Values are those of the rows that were read.",
        "確信度（0〜1）は、意味が作成者の言葉と一致する見込みです。誤りの可能性があるものには"
        "「（推定）」と付けています。値は読み込んだ行のものです。",
    ),
    "search": ("Search tables and columns", "テーブルと列を検索"),
    "hits": ("Found: {}", "{} 件"),
    "shown": ("The best {} are shown.", "上位 {} 件を表示しています。"),
    "table": ("Table", "テーブル"),
    "column": ("Column", "列"),
    "columns": ("Columns", "列"),
    "type": ("Type", "型"),
    "meaning": ("Meaning", "意味"),
    "description": ("Description", "説明"),
    "confidence": ("Confidence", "確信度"),
    "profile": ("Values", "値"),
    "rows": ("Rows read", "読込行数"),
    "keys": ("Keys", "キー"),
    "parents": ("Refers to", "参照先"),
    "children": ("Referred to by", "参照元"),
    "diagram": ("Related tables", "関連テーブル"),
    "legend": (
        "An arrow points to the table that is referred to. A dashed one is a guess.",
        "矢印は参照先を指します。破線は推定です。",
    ),
    "more": ("{:,} more", "ほか {:,} 件"),
    "verified": ("verified", "確認済み"),
    "edit": ("edited", "編集済み"),
    "comment": ("from comment", "コメントより"),
    "declared": ("declared", "宣言済み"),
    "found": ("guess, score {:.2f}", "推定、スコア {:.2f}"),
    "primary": ("primary key", "主キー"),
    "unique": ("unique", "一意"),
    "empty": ("{} empty", "空 {}"),
    "distinct": ("{:,} distinct", "{:,} 種類"),
    "format": ("format", "形式"),
    "private": ("values withheld", "値は非表示"),
}
