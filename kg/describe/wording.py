"""The phrases that sentences are made of, in English and in Japanese."""

from kg.schemas.dictionary.comments import MARKS

_PHRASES = {
    "between clauses": ("; ", "。"),
    "between items": (", ", "、"),
    "between findings": (", ", "で、"),
    "end": (".", "。"),
    "guess": (MARKS["english"], MARKS["japanese"]),
    "more": ("{} and {:,} more", "{}ほか{:,}件"),
    "unknown": ("meaning unknown", "意味は不明"),
    "sense": ("in the sense “{}”", ""),  # WordNet's glosses are English
    "probably": ("probably {}", "おそらく{}"),
    "unit": ("in {}", "単位は{}"),
    # What the schema declares
    "primary": ("identifies each row", "各行を識別する"),
    "part of primary": ("identifies each row together with {}", "{}との組で各行を識別する"),
    "unique": ("no two rows may share a value", "値の重複は許されない"),
    "refers": ("refers to {}", "{}を参照する"),
    "refers with": ("together with {}, refers to {}", "{}との組で{}を参照する"),
    "referred": ("referred to by {}", "{}から参照される"),
    "counter": ("numbered by the database", "データベースが採番する"),
    "formula": ("computed by the database", "データベースが計算する"),
    "allowed": ("limited to {}", "値は{}に限られる"),
    "not null": ("never NULL", "NULLは不可"),
    "text up to": ("text of length up to {}", "長さ{}以内の文字列"),
    "places": ("a number to {} decimal place{s}", "小数点以下{}桁の数値"),
    "whole number": ("a whole number", "整数"),
    "row for each": ("one row for each {}", "{}ごとに1行"),
    "row for each set": ("one row for each combination of {}", "{}の組ごとに1行"),
    "columns": ("{:,} column{s}", "{:,}列"),
    "rows": ("{:,} row{s} read", "読み込んだ行は{:,}行"),
    "sample": ("a sample of {:,} row{s} read", "読み込んだ標本は{:,}行"),
    # What the rows show
    "seen": ("in the {:,} row{s} read: {}", "読み込んだ{:,}行では、{}"),
    "always empty": ("always empty", "すべて空"),
    "never empty": ("never empty", "空なし"),
    "empty in": ("empty in {}", "{}が空"),
    "under": ("under 1%", "1%未満"),
    "over": ("over 99%", "99%超"),
    "only": ("only {}", "値は{}のみ"),
    "codes": ("the values {}", "値は{}"),
    "range": ("{} between {} and {}", "{1}〜{2}の{0}"),
    "distinct": ("{:,} distinct value{s}", "値は{:,}種類"),
    "about": ("about {:,} distinct values", "値は約{:,}種類"),
    "all different": ("no value repeats", "重複なし"),
    "looks": ("values that look like {}", "{}らしい形式"),
    "integer": ("whole numbers", "整数"),
    "decimal": ("numbers", "数値"),
    "date": ("dates", "日付"),
    "time": ("times of day", "時刻"),
    "timestamp": ("dates with times", "日時"),
    "email": ("e-mail addresses", "メールアドレス"),
    "phone": ("telephone numbers", "電話番号"),
    "postcode": ("postcodes", "郵便番号"),
    "url": ("URLs", "URL"),
    "uuid": ("UUIDs", "UUID"),
    "ip": ("IP addresses", "IPアドレス"),
    "json": ("JSON", "JSON"),
}


class Wording:
    def __init__(self, language: str) -> None:
        self.language = language
        self._phrases = {key: both[language == "japanese"] for key, both in _PHRASES.items()}

    def __call__(self, phrase: str, *parts: object) -> str:
        """{s} is the plural's ending, by the first part."""
        return self._phrases[phrase].format(*parts, s="" if parts[:1] == (1,) else "s")

    def listed(self, items: list[str], most: int) -> str:
        text = self("between items").join(items[:most])
        return self("more", text, len(items) - most) if len(items) > most else text
