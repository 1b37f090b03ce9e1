"""Why two tables or two columns may match, in words."""

import numpy as np

from kg.base.arrays import Ints
from kg.schemas.matching.columns import Column
from kg.schemas.matching.comparison import Comparison
from kg.schemas.matching.evidence import JAPANESE
from kg.schemas.matching.scoring import Verdicts
from kg.schemas.matching.selection import Selection

SHARED_VALUES = 0.3  # of the evidence "same texts"
# A kind of evidence is worth a mention from this value up.
REMARKS = (
    ("sounds", 0.7 * JAPANESE, "read alike in Japanese"),
    ("same texts", SHARED_VALUES, "they share values"),
    ("same range", 0.7, "their values have the same range"),
    ("same type", 1, "same kind of value"),
    ("other type", 1, "but their types differ"),
    ("no shared text", 1, "but they share no value"),
    ("other number", 1, "but their numbers differ"),
    ("one key", 1, "but only one is a key"),
)


def of_tables(
    comparison: Comparison, chosen: Selection, verdicts: Verdicts, rows: Ints
) -> list[str]:
    profiles, tables, widths = (
        comparison.profiles,
        comparison.tables,
        np.bincount(comparison.profiles.table),
    )
    matched = np.bincount(
        tables.of_pair[np.unique(comparison.choices.of_pair, return_index=True)[1]],
        comparison.choices.greatest(1.0 * chosen.columns),
    )
    texts = comparison.evidence.get("same texts", np.zeros(len(chosen.columns)))
    sharing = tables.total(1.0 * (chosen.columns & (texts >= SHARED_VALUES)))
    found = []
    for row in rows.tolist():
        left, right = profiles.tables[tables.left[row]], profiles.tables[tables.right[row]]
        remarks = ["accepted"] if verdicts.tables[row] > 0 else []
        if left.english == right.english:
            remarks.append(f"both mean '{left.english}'")
        else:
            remarks.append(f"'{left.english}' and '{right.english}'")
        if chosen.tables[row]:
            remarks.append(f"columns matched: {matched[row]:.0f} of {widths[tables.left[row]]}")
        if sharing[row]:
            remarks.append(f"with shared values: {sharing[row]:.0f}")
        found.append("; ".join(remarks))
    return found


def of_columns(
    comparison: Comparison, chosen: Selection, verdicts: Verdicts, rows: Ints
) -> list[str]:
    evidence, columns = comparison.evidence, comparison.profiles.columns
    corresponds = chosen.tables[comparison.tables.of_pair[rows]]
    flags = {
        "one of the parts that make it": chosen.part[rows] > 0,
        "their tables correspond": corresponds,
        **{
            text: evidence[kind][rows] >= least for kind, least, text in REMARKS if kind in evidence
        },
        "but their tables do not correspond": ~corresponds,
    }
    flagged = np.stack(list(flags.values()), axis=1).tolist()
    values = np.stack([evidence[kind][rows] for kind in ("name", "hypernyms", "whole")], axis=1)
    sources, targets = (side[rows].tolist() for side in comparison.pairs)
    is_accepted = (verdicts.columns[rows] > 0).tolist()
    found = []
    for at, value in enumerate(values.tolist()):
        remarks = ["accepted"] if is_accepted[at] else []
        remarks.append(_names(columns[sources[at]], columns[targets[at]], *value))
        remarks += [text for text, flag in zip(flags, flagged[at], strict=True) if flag]
        found.append("; ".join(remarks))
    return found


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
