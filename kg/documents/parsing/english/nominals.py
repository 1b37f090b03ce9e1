"""The noun for what a verb says, so that "the pump failed" is named as "pump failure" is."""

import re
from functools import lru_cache

from kg.documents.parsing.english.lexicon import entry, infinitive
from kg.documents.parsing.english.words import listed

_UNCHANGED = listed("""
    crash collapse leak rupture trip stall crack delay restart reboot overload change update upgrade
    release damage attack default overflow panic deadlock freeze drift lag split spill transfer
    shift purchase use request return access repair reset rollback retry block halt hang increase
    decrease decline demand supply export import commit flush compromise breach burst drop
    malfunction reuse revert
    """)
_IRREGULAR = {
    "revise": "revision", "fail": "failure", "slow": "slowdown", "slow down": "slowdown",
    "fall behind": "lag", "break": "breakage", "stop": "stoppage", "die": "death", "kill": "death",
    "lose": "loss", "grow": "growth", "recover": "recovery", "deliver": "delivery",
    "destroy": "destruction", "steal": "theft", "injure": "injury", "respond": "response",
    "consume": "consumption", "produce": "production", "introduce": "introduction", "sell": "sale",
    "suspend": "suspension", "cancel": "cancellation", "inflame": "inflammation",
    "misconfigure": "misconfiguration", "behave": "behavior", "resolve": "resolution",
    "time out": "timeout", "shut down": "shutdown", "fail over": "failover", "log in": "login",
    "roll back": "rollback", "roll out": "rollout", "build up": "buildup", "lay off": "layoff",
    "break down": "breakdown", "go down": "outage", "take down": "outage", "knock out": "outage",
    "go offline": "outage", "run out": "exhaustion", "use up": "exhaustion",
    "overwhelm": "overload",
}  # fmt: skip
_ENDINGS = (
    *(("te", "tion"), ("t", "tion"), ("ss", "ssion"), ("de", "sion"), ("mit", "mission")),
    *(("fy", "fication"), ("e", "ation"), ("", "ation"), ("", "ment"), ("se", "sure")),
    *(("ze", "zure"), ("ve", "val"), ("se", "sal"), ("ew", "ewal")),
)
_FALSE_FRIENDS = listed("""
    government affection station notion notation department apartment portion ration foundation
    plantation mission passion pavement basement comment moment information question position
    condition combination population fraction section solution concentration equation version
    element statement document segment procession purgation equipment disablement
    """)
_DERIVED = re.compile(r".{3,}(?:[acpu]tion|[eis]tion|sion|ment|[oi][sz]ure|kage|tage|oval|ewal)")
_NOUNS = (_UNCHANGED | frozenset(_IRREGULAR.values())) - listed(
    "increase decrease decline drop burst change shift use"
)
_DOUBLES = re.compile(
    r"[^aeiou]*[aeiou][bdgmnprt]|.*(?:mit|cur|fer|pel|trol|stal|gin|set|run|lap|strip|embed|pin)"
)
# "A failed payment" is a "payment failure".
PARTICIPLES = listed(
    "failed expired corrupted delayed crashed overloaded exhausted degraded misconfigured lost"
)


@lru_cache(1 << 14)
def nominal(verb: str) -> str:
    """Of an infinitive, perhaps with its particle. Empty if it has only its form in -ing."""
    if verb in _IRREGULAR or verb in _UNCHANGED:
        return _IRREGULAR.get(verb, verb)
    nouns = [verb.removesuffix(end) + new for end, new in _ENDINGS if verb.endswith(end)]
    nouns = [noun for noun in nouns if _is_derived(noun, verb)]
    return max(nouns, key=lambda noun: entry(noun).noun, default="")


def _is_derived(noun: str, verb: str) -> bool:
    """A rare noun of a common verb has another sense: "planation" is no planning."""
    if len(verb) <= 3 or noun in _FALSE_FRIENDS or not entry(noun).noun:
        return False
    return (
        noun.endswith("tion") and verb.endswith("te") or 12 * entry(noun).noun >= entry(verb).verb
    )


def of_participle(word: str) -> str:
    return nominal(infinitive(word)) or nominal(word.removesuffix("d"))


def is_nominal_of_verb(noun: str) -> bool:
    return noun in _NOUNS or (noun not in _FALSE_FRIENDS and bool(_DERIVED.fullmatch(noun)))


def gerund(verb: str) -> str:
    stem, space, particle = verb.partition(" ")
    if not entry(stem).verb and (stem.endswith(("ing", "ed")) or entry(stem).noun):
        return verb
    if stem.endswith("ie"):
        stem = stem[:-2] + "y"
    elif _DOUBLES.fullmatch(stem) and stem not in ("limit", "offer", "suffer", "differ"):
        stem += stem[-1]
    elif stem.endswith("e") and not stem.endswith("ee") and stem != "be":
        stem = stem[:-1]
    return f"{stem}ing{space}{particle}"
