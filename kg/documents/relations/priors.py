"""Rules that hold by the meaning of a relation, with the belief that each starts from.

A small corpus seldom states both a chain and its two ends, so support alone would not find them.
"""

CAUSES, PREVENTS, MAKES = "_ [causation] _", "_ [prevention] _", "_ [material] _"
KIND, MARKED, CONTAINS = "_ [is a kind of] _", "_ [is marked by] _", "_ [contains] _"

# The type of rule in which two minus signs make a cause: Z lowers Y, and a lack of Y leads to X.
# It is type 2, with a seed of prevention.
TWO_FALLS = 3

# By pattern, type and the slot of X.
_INHERITANCE = {(KIND, 1, 1): 0.4, (KIND, 2, 1): 0.3}
_PRIORS = {
    "causation": {
        (CAUSES, 1, 1): 0.8,
        (CAUSES, 2, 2): 0.8,
        (PREVENTS, TWO_FALLS, 2): 0.6,
        (MARKED, 2, 2): 0.7,
        (CONTAINS, 1, 1): 0.4,
        (KIND, 1, 1): 0.5,
        (KIND, 1, 2): 0.4,
        (KIND, 2, 2): 0.4,
    },
    "prevention": {
        (CAUSES, 2, 2): 0.7,
        (CONTAINS, 1, 1): 0.7,
        (MARKED, 2, 2): 0.4,
        **_INHERITANCE,
    },
    "material": {
        (MAKES, 1, 1): 0.7,
        (MAKES, 2, 2): 0.7,
        (CONTAINS, 2, 1): 0.4,
        (KIND, 2, 1): 0.5,
    },
}


def seed_relation(relation: str, kind: int) -> str:
    """That of the seeds which a relation's rule of this type builds on."""
    return "prevention" if kind == TWO_FALLS else relation


def of(relation: str) -> dict[tuple[str, int, int], float]:
    return _PRIORS.get(relation, _INHERITANCE)
