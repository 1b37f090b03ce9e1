"""Terms that say too little to stand in a hypothesis."""

from functools import lru_cache

from kg.documents.parsing.english import words as known
from kg.documents.parsing.english.lexicon import entry, noun_class, uses
from kg.documents.parsing.english.names import is_label
from kg.documents.parsing.english.words import listed

# Vague alone, or with only general modifiers: "health problem", but not "heart problem".
_GENERAL = (
    known.TRANSPARENT
    | known.MEASURES
    | known.ROLES
    | known.PRONOUNS
    | listed("""
    people person individual patient subject child adult man woman male female family parent
    baby infant human population doctor researcher scientist provider participant control
    condition problem disease disorder illness syndrome abnormality anomaly defect difficulty
    trouble issue change alteration variation variant mutation gene protein enzyme cell tissue
    organ body system structure function process mechanism activity action event situation
    circumstance thing way method approach technique procedure step measure strategy option test
    study research trial report analysis finding evidence information data figure table chapter
    section question answer idea fact aspect characteristic property quality difference
    increase decrease reduction rise drop decline loss lack absence shortage deficiency excess
    damage harm impairment dysfunction malfunction disruption disturbance failure formation
    production growth release response reaction interaction exposure area region site place
    location side end point time day week month year age stage phase course life health care
    therapy medicine medication drug substance material chemical compound molecule element
    product organism item object unit value size shape pattern model state status ability
    inability need purpose goal benefit advantage impact influence version copy portion rest
    diagnosis prevention management progression severity improvement concern experience work
    instruction accumulation buildup inhibition activation expression etiology basis origin
    relationship association contribution order addition turn term world environment matter
    deficit lesion toxicity outlook prognosis inheritance rat mouse animal resource list
    movement testing imbalance signal summary conclusion picture image sample attack subunit trait
    following
    """)
)
_GENERAL_MODIFIERS = (
    known.EMPTY_MODIFIERS
    | known.DEGREES
    | listed("""
    health medical clinical physical general normal new old young older small large great greater
    big good bad better best poor early late first second last next long short long-term
    short-term chronic acute primary secondary multiple single individual genetic inherited
    hereditary gene environmental biological chemical body bodily human adverse harmful negative
    positive direct indirect unknown exact basic key complex simple progressive permanent
    temporary lifelong dangerous fatal unusual present current recent previous future initial
    effective functional nonfunctional altered defective mutated missing extra lifestyle risk
    cell cellular molecular structural
    side natural special unwanted undesirable toxic immediate leading real variable diverse wide
    """)
)
_PROCESSES = listed("growth development movement activity response")  # "slow growth" is a finding
# No modifier makes these specific.
_EMPTY_HEADS = listed("""
    people person individual patient thing way study result finding example case type kind form
    feature cause reason aspect time year day week month percent information group number sign
    """)


@lru_cache(1 << 16)
def is_vague(name: str) -> bool:
    words = name.split()
    if len(name) < 2 or not words:
        return True
    for at, word in enumerate(words[1:-1], 1):
        if word in known.PREPOSITIONS:
            rest = " ".join(words[at + 1 :])
            relational = words[at - 1] in known.RELATIONAL or word == "of"
            return (relational or _is_general(words[:at])) and is_vague(rest)
    return _is_general(words)


def _is_general(words: list[str]) -> bool:
    if len(words) > 1 and is_label(words[-1]) and words[-2] in known.LABELLED:
        return len(words) == 2 or _is_general(words[:-2])
    *modifiers, head = words
    named = bool(modifiers) and entry(" ".join(words)).noun > 0
    if head in _EMPTY_HEADS:
        return not named
    measure = noun_class(head) in ("time", "quantity") and entry(head).noun > 15
    if not (head in _GENERAL or head in _GENERAL_MODIFIERS or measure):
        return False
    named = named or head in _PROCESSES
    return all(word in _GENERAL_MODIFIERS or (not named and _describes(word)) for word in modifiers)


def _describes(word: str) -> bool:
    """An "overactive protein" is any protein, but a "renal disease" is not any disease."""
    use = uses(word)
    return (use.describes and use.adjective > use.noun) or (word.endswith("ed") and use.verb > 0)
