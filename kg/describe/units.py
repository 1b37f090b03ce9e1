"""The unit that a number's name ends in, as in `weight_kg`. A comment states its own."""

from kg.base.names import split

# Letters that are as often something else (m, min, in, sec, ft, cad) are left out.
UNITS = {
    "kg": ("kilograms", "キログラム"),
    "mg": ("milligrams", "ミリグラム"),
    "lbs": ("pounds", "ポンド"),
    "oz": ("ounces", "オンス"),
    "km": ("kilometres", "キロメートル"),
    "cm": ("centimetres", "センチメートル"),
    "mm": ("millimetres", "ミリメートル"),
    "ml": ("millilitres", "ミリリットル"),
    "sqm": ("square metres", "平方メートル"),
    "sqft": ("square feet", "平方フィート"),
    "mph": ("miles an hour", "マイル毎時"),
    "kwh": ("kilowatt hours", "キロワット時"),
    "kcal": ("kilocalories", "キロカロリー"),
    "ms": ("milliseconds", "ミリ秒"),
    "secs": ("seconds", "秒"),
    "mins": ("minutes", "分"),
    "hrs": ("hours", "時間"),
    "kb": ("kilobytes", "キロバイト"),
    "mb": ("megabytes", "メガバイト"),
    "usd": ("US dollars", "米ドル"),
    "eur": ("euros", "ユーロ"),
    "gbp": ("pounds sterling", "英ポンド"),
    "jpy": ("yen", "円"),
}


def of_name(name: str, language: str) -> str:
    words = [token.word for token in split(name)]
    if len(words) < 2 or words[-1] not in UNITS or words[-2] == "per":
        return ""
    english, japanese = UNITS[words[-1]]
    return english if language == "english" else japanese
