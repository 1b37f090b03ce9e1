"""What follows a noun: its particles, reduced to one marker."""

import re

COPULA, AND, TOPIC, DEFINED = "である", "や", "は", "とは"
SUCH_AS, MADE_OF, ALSO = "などの", "製の", "とも"

_OR = "および|及び|または|又は|ならびに|並びに|あるいは|或いは|もしくは|若しくは|ないしは?"
_CAUSE = "(?:主な|直接の)?(?:原因|要因|誘因|引き金)"
_MATERIAL = "(?:主な|主)?(?:原料|材料|素材|原材料)"
# The first to match wins. Each must end where a word ends.
_MARKERS = [
    (SUCH_AS, "(?:など|等)、?の(?:ような)?|(?:など)?といった|(?<![そこあど])のような"),
    (SUCH_AS, "(?:など)?を(?:はじめ|始め|初め)と(?:する|した)|に代表される"),
    (AND, f"、?(?:{_OR})|や|とか|だけで(?:は)?なく|のみならず|・"),
    ("が原因で", f"が{_CAUSE}(?:で(?![あはなすしも])|とな(?:って|り)(?!い|お|ま|う|得))"),
    (
        "が原因で",
        f"を{_CAUSE}として(?!い|お)|が(?:もと|元)で(?!あ)|のせいで(?!あ)|に起因して(?!い|お)",
    ),
    ("が原因の", f"が{_CAUSE}の(?!一|ひと|1)"),
    ("の影響で", "の影響(?:で(?!あ)|により|によって)"),
    ("を背景に", "を背景(?:に(?![しす])|として(?![いお]))"),
    ("を原料として", f"を{_MATERIAL}(?:として(?!い|お)|にして(?!い|お)|に(?!し|す|用|使))"),
    ("によると", "によると|によれば|によっては"),
    ("によって", "によって|により|に因り"),
    ("による", "による(?!もの|こと|可能性|と|が|。|$|の[でか]|場合|ため)"),
    ("に伴って", "に(?:伴|ともな)(?:って|い)"),
    ("のために", "のために|のため(?![のでだ])"),
    ("のための", "のための"),
    ("に対して", "に対して|に対し"),
    ("に対する", "に対する"),
    ("において", "において"),
    ("における", "における"),
    ("について", "について|に関して"),
    ("に関する", "に関する|についての"),
    ("にとって", "にとって"),
    ("とともに", "と(?:とも|共)に"),
    ("としての", "としての"),
    ("として", "として(?!い[るたな]|おり)"),
    ("という", "という(?![。]|$)"),
    (COPULA, "(?=とは(?:(?:言|い)えな|限ら|考え(?:られ|にく)))"),
    (DEFINED, "とは(?!異|違|別|言|い[えう]|考|思|限|な[らり])"),
    (
        COPULA,
        "(?=で[はも]?(?:あ[るりっろれ]|な[いくか])|です|でし[ょた]|だ[。とがっろ]|だ?$|だ[かけ][られ])",
    ),
    (
        COPULA,
        "(?=かもしれ|かも知れ|らしい|なので|なの[かだで]|か[。?]|と(?:考え|思わ|され|[見み]られ|推[測定察]|判断|(?:言|い)われ))",
    ),
    ("で", "にて"),
    (ALSO, "とも(?=、?(?:呼|よ[ばぶびん]|(?:言|い)(?!うべき)[ういっわ]|称|表記|書))"),
]
_COMPOUND = re.compile("|".join(f"({regex})" for _, regex in _MARKERS))
CASES = ("が", "から", "より", "で", "を", "に", "へ", "と", "まで")
ADNOMINAL = frozenset(
    {"の", SUCH_AS, "による", "に対する", "における", "に関する", "としての", "という", "のための"}
    | {"が原因の", MADE_OF}
    | {f"{case}の" for case in CASES}
)


def compound_marker(text: str, at: int) -> tuple[str, int] | None:
    """The marker that starts here, and where it stops."""
    match = _COMPOUND.match(text, at)
    return (_MARKERS[match.lastindex - 1][0], match.end()) if match and match.lastindex else None


def simple_marker(particles: list[str]) -> str:
    """だけが is が, からは is から, への stays, and も alone marks a topic."""
    case = next((particle for particle in reversed(particles) if particle in CASES), "")
    if particles[-1:] == ["の"]:
        return f"{case}の"
    if not case and ("は" in particles or "も" in particles):
        return TOPIC
    return case
