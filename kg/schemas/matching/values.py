"""What two columns' values say about a pair. It is 0 where nothing is known of either's."""

from collections.abc import Sequence

import numpy as np

from kg.base.arrays import Floats, Ints, incidence, numbered
from kg.lexicon import vectors
from kg.schemas.matching.candidates import Pairs
from kg.schemas.matching.columns import Column
from kg.schemas.matching.profiles import Profiles
from kg.schemas.matching.sketches import inner
from kg.schemas.rows.formats import CLASSES
from kg.schemas.rows.profile import Profile

NUMBERS, TIMES = ("integer", "decimal"), ("date", "time", "timestamp")
PLAIN_KINDS = ("code", "identifier", "label", "integer", "decimal", "flag")
# The gaps between two columns are counted from one that is usual between columns that match.
USUAL_GAP = 0.2
ENOUGH_ROWS = 100  # to tell how far a column's values repeat
SHORT_LIST = 200  # distinct values


def evidence(profiles: Profiles, pairs: Pairs) -> dict[str, Floats]:
    found = _code_lists(profiles.columns, pairs)
    rows = [at for at, c in enumerate(profiles.columns) if c.profile and c.profile.distinct_count]
    known = [profile for at in rows if (profile := profiles.columns[at].profile)]
    row = np.full(len(profiles.columns), -1)
    row[rows] = np.arange(len(rows))
    both = np.flatnonzero((row[pairs.source] >= 0) & (row[pairs.target] >= 0))
    if not len(both):
        return found
    chosen = Pairs(pairs.source[both], pairs.target[both])
    left, right = row[chosen.source], row[chosen.target]
    is_number = np.array([profile.base in NUMBERS for profile in known])
    parts = _shared(profiles, chosen, is_number[left] | is_number[right])
    parts |= _kinds(known, left, right) | _looks(known, left, right) | _ranges(known, left, right)
    for kind, values in parts.items():
        found[kind] = np.zeros(len(pairs.source))
        found[kind][both] = values
    return found


def _shared(profiles: Profiles, pairs: Pairs, is_number: np.ndarray) -> dict[str, Floats]:
    """Numbers are shared by chance far more often than texts are."""
    sketches, (source, target) = profiles.sketches, pairs
    shared, sizes = sketches.shared(*pairs), (sketches.size[source], sketches.size[target])
    comparable = (sketches.signer[source] == sketches.signer[target]) & (np.minimum(*sizes) > 0)
    alike = np.sqrt(inner(sketches.rare, sketches.rare, *pairs))
    is_text = ~is_number
    # Few columns share values by chance if each has many, such as the names of things.
    varied = np.clip(np.log10(np.minimum(*sizes) + 1) - 0.7, 0, 1)
    return {
        "same texts": alike * is_text,
        "texts in target": np.sqrt(shared / (sizes[0] + 1)) * is_text,
        "many texts": np.minimum(np.log1p(np.maximum(shared - 1, 0)) / 4, 1) * is_text,
        "shared names": np.cbrt(shared / (np.minimum(*sizes) + 1)) * varied * is_text,
        "no shared text": 1.0 * (comparable & is_text & (shared == 0) & (sizes[0] < SHORT_LIST)),
        "same numbers": alike * is_number,
    }


def _kinds(known: Sequence[Profile], left: Ints, right: Ints) -> dict[str, Floats]:
    kind = numbered(profile.kind for profile in known)
    is_special = np.array([profile.kind not in PLAIN_KINDS for profile in known])
    is_flag = np.array([profile.kind == "flag" for profile in known])
    is_time = np.array([profile.base in TIMES or profile.kind == "year" for profile in known])
    is_number = np.array([profile.base in NUMBERS for profile in known])
    same, both_times = kind[left] == kind[right], is_time[left] & is_time[right]
    return {
        "same kind": 1.0 * (same | both_times),
        "same special kind": 1.0 * ((same & is_special[left]) | both_times),
        "one number column": 1.0 * ((is_number[left] != is_number[right]) & ~both_times),
        "one time column": 1.0 * (is_time[left] != is_time[right]),
        "one flag column": 1.0 * (is_flag[left] != is_flag[right]),
    }


def _looks(known: Sequence[Profile], left: Ints, right: Ints) -> dict[str, Floats]:
    characters = np.sqrt([profile.characters or (0,) * len(CLASSES) for profile in known])
    length = np.log1p([profile.lengths[1] if profile.lengths else 0 for profile in known])
    # From 0 for one value in every row to 1 for a value each.
    variety = np.array([np.log(p.distinct_count) / np.log(p.rows - p.nulls + 1) for p in known])
    formats = incidence([shape for shape, _ in profile.formats] for profile in known)
    formats = formats.multiply(1 / np.sqrt(np.maximum(formats.sum(axis=1), 1))[:, None]).tocsr()
    measured = (length[left] > 0) & (length[right] > 0)
    gaps = {
        "characters gap": np.linalg.norm(characters[left] - characters[right], axis=1),
        "length gap": np.minimum(np.abs(length[left] - length[right]) / 2, 1),
        "variety gap": np.abs(variety[left] - variety[right]),
    }
    found = {kind: (gap - USUAL_GAP) * measured for kind, gap in gaps.items()}
    filled = np.array([profile.rows - profile.nulls for profile in known])
    found["variety gap"] *= np.minimum(np.minimum(filled[left], filled[right]) / ENOUGH_ROWS, 1)
    return found | {"same formats": inner(formats, formats, left, right)}


def _ranges(known: Sequence[Profile], left: Ints, right: Ints) -> dict[str, Floats]:
    """The deciles, less the two ends, where an outlier would decide."""
    has = np.array([bool(profile.deciles) for profile in known])
    deciles = np.array([profile.deciles[1:-1] or (0,) * 9 for profile in known], float)
    both = has[left] & has[right]
    one, other = deciles[left], deciles[right]
    width = np.maximum(one[:, -1], other[:, -1]) - np.minimum(one[:, 0], other[:, 0])
    apart = np.abs(one - other).mean(axis=1) / (width + 1e-9)
    scale = np.abs(np.arcsinh(one) - np.arcsinh(other)).mean(axis=1)
    return {
        "same range": both * np.maximum(1 - 2 * apart, 0),
        "scale gap": both * (np.minimum(scale / 4, 1) - USUAL_GAP),
    }


def _code_lists(columns: Sequence[Column], pairs: Pairs) -> dict[str, Floats]:
    """Lists may agree in meaning and share no value, like `open, closed` and `opened, done`."""
    lists = [
        [value for value, _ in column.profile.codes] if column.profile else list(column.allowed)
        for column in columns
    ]
    texts = [" ".join(v for v in each if any(map(str.isalpha, v))).lower() for each in lists]
    has = np.array([bool(text) for text in texts])
    both = np.flatnonzero(has[pairs.source] & has[pairs.target])
    near = np.zeros(len(pairs.source))
    if len(both):
        embedded = vectors.embed(texts)
        near[both] = vectors.paired(embedded, pairs.source[both], embedded, pairs.target[both])
    return {"codes": near}
