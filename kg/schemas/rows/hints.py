"""What the name of a column or a table suggests of its values."""

import re

from kg.base.names import split

# A word between < and > must be a whole token; any other may be part of one, as in `phoneno`.
_HINTS = {
    "secret": """pass(wd|word|phrase|code)|<pass>|<pwd?>|pwd>|secret|token|<salt>|hash>|<pin>|<otp>
        |<totp>|<cv[vc]2?>|credential|(api|access|private|auth|license|session|ssh|crypt)_?key
        |session_?id|cookie|(security|recovery|verification|reset|auth)_?(answer|code)
        |パスワード|暗証|秘密""",
    "email": "e_?mail|<mail>|メール",
    "phone": "phone|<tel|<fax|mobile|<cell>|msisdn|denwa|keitai|電話|携帯",
    "postcode": "<zip|post(al)?_?(code|cd)|<postal>|<plz>|yu+bin|郵便",
    "address": r"<addr|address|street|ju+sho|jyu+sho|adresse|strasse|住所|番地",
    "person": """(first|last|sur|given|family|middle|maiden|full|real|nick|user|fore|nach|vor)_?name
        |<[fl]name>|<initials>|<login>|contact|<author>|<artist>|<owner>|<manager>|assignee
        |salesman|sales_?(person|rep)|<by>|^user$|<(customer|employee|patient|member)(_name)?>$
        |shimei|tanto|氏名|担当|姓|名前""",
    "sensitive": """birth|<dob>|<ssn>|social_?sec|passport|national_?id|<nin>|tax_?(id|no|ref)|<tin>
        |licen[cs]e_?(no|num|plate)|<iban>|<(bank_?)?acc(oun)?t_?(no|num)|card_?(no|num)|credit_?card
        |<cc_?(no|num)|salar(y|ies)|<sal>|<wages?>|income|payrate|<bonus|diagnos|disease|<icd
        |medicat|medical|allerg|disabilit|religio|ethnic|<race>|orientation|politic|<hiv>|<mrn>
        |seinengappi|kyu+yo|生年月日|誕生|給与|給料|年収|口座|個人番号|病名""",
    "people": """person|people|customer|<cust>|client|user|employee|<emp>|staff|member|patient
        |student|contact|debtor|player|kokyaku|sh?y?ain>|顧客|社員|会員|患者|従業員""",
    "category": """status|<state>$|type|<typ>|<kind>|categor|class|<level>|<grade>|priority|gender
        |<sex>|<mode>|method|<unit|<uom>|colou?r|<stage>|<tier>|segment|channel|rating|<role>|flag
        |<flg>|<kbn>|kubun|language|<region>|区分|種別|種類|分類|状態|性別|単位|ステータス|フラグ""",
    "money": """price|amount|<amt>|cost|<fees?>|balance|revenue|salar(y|ies)|<wages?>|income|profit
        |<paid>|payment$|<(usd|eur|gbp|jpy)>|kingaku|tanka|金額|単価|価格|料金|給与""",
    "percent": "percent|<pct>|率",
    "year": "year|<yr>|<fy>|nendo|年",
    "country": "country|<ctry>|<cntry>|nation|<land>|国",
    "currency": "<curr|<ccy>|通貨",
    "key": "(id|key|code)>$|<(cd|no|nr|num|nbr|number|sk|pk|fk|ref)>$|<id>|コード|番号",
    "remark": "<notes?>|comment|remark|<memo>|message|biko|備考|メモ",
    "count": "count>|<cnt>|<qty>|quantity|<num>_|<n>_|number_of|数",
}
_PATTERNS = {
    hint: re.compile(text.replace("<", "(?<![^_])").replace(">", "(?![^_])"), re.VERBOSE)
    for hint, text in _HINTS.items()
}
COMMENT_LENGTH = 60  # what a comment says of the values comes early
_FROM_COMMENTS = {"secret", "email", "phone", "postcode", "address", "person", "sensitive"}


def column_hints(table: str, column: str, comment: str) -> frozenset[str]:
    found = hints(column) | hints(comment[:COMMENT_LENGTH]) & _FROM_COMMENTS
    is_name = column.lower() in ("name", "nm", "名称", "名")
    return found | {"person"} if is_name and "people" in hints(table) else found


def hints(name: str) -> frozenset[str]:
    text = "_".join(token.word for token in split(name))
    return frozenset(hint for hint, pattern in _PATTERNS.items() if pattern.search(text))
