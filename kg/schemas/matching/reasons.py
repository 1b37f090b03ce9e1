"""Why two columns may match, in words."""

from collections.abc import Iterator

import numpy as np

from kg.schemas.matching.candidates import Pairs
from kg.schemas.matching.evidence import JAPANESE, Evidence
from kg.schemas.matching.profiles import Column, Profiles

# A kind of evidence is worth a mention from this value up.
REMARKS = (
    ("sounds", 0.7 * JAPANESE, "read alike in Japanese"),
    ("table", 0.45, "their tables correspond"),
    ("same type", 1, "same kind of value"),
    ("other type", 1, "but their types differ"),
    ("other number", 1, "but their numbers differ"),
    ("one key", 1, "but only one is a key"),
)


def reasons(profiles: Profiles, pairs: Pairs, evidence: Evidence) -> Iterator[str]:
    flags = np.stack([evidence[kind] >= least for kind, least, _ in REMARKS], axis=1).tolist()
    values = np.stack([evidence[kind] for kind in ("name", "hypernyms", "whole")], axis=1).tolist()
    for source, target, flagged, value in zip(
        *(p.tolist() for p in pairs), flags, values, strict=True
    ):
        remarks = [text for (*_, text), flag in zip(REMARKS, flagged, strict=True) if flag]
        names = _names(profiles.columns[source], profiles.columns[target], *value)
        yield "; ".join([names, *remarks])


def _names(left: Column, right: Column, name: float, senses: float, whole: float) -> str:
    if left.english == right.english:
        return f"both mean '{left.english}'"
    both = f"'{left.english}' and '{right.english}'"
    shared = [word for word in left.english.split() if word in right.english.split()]
    if shared:
        text = f"{both} share '{' '.join(dict.fromkeys(shared))}'"
    elif senses >= 0.4:
        text = f"{both} have related senses"
    else:
        text = f"{both} are {'close in meaning' if name >= 0.55 else 'not alike in themselves'}"
    described = (left.description or right.description) and whole >= 0.4
    return f"{text}; their descriptions agree" if described else text
