"""Every meaning that JMdict gives a word. The vocabulary of names keeps only the likeliest one."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from kg.base.cache import cached
from kg.lexicon.words import readings
from kg.lexicon.words.japanese import ASIDE
from kg.loaders.jmdict import read_jmdict

log = logging.getLogger(__name__)

# A meaning's weight falls by these for each one before it, and if its form is not a usual one.
LATER, UNUSUAL = 0.4, 0.1
MEANINGS, GLOSSES = 8, 4


def meanings(words: Sequence[str]) -> list[dict[str, Any]]:
    """Rows that `linking.link` takes, each with a `weight`, and its word's index as `owner`."""
    table = _table()
    owner, rows = readings.join(pa.array(words, pa.string()), table["text"])
    found = table.take(rows).append_column("owner", pa.array(owner))
    found = found.take(pc.sort_indices(pa.array(rows)))
    return [
        row | {"kind": "word", "language": "ja", "forms": [row["text"]]}
        for row in found.to_pylist()
    ]


@cache
def forms() -> frozenset[str]:
    return frozenset(pc.unique(_table()["text"]).to_pylist())


def _table() -> pa.Table:
    return cached("jmdict-meanings-1", _build)


def _build() -> pa.Table:
    log.info("Reading JMdict's meanings (once for this user)")
    rows = []
    for entry in read_jmdict():
        in_kana = not entry.kanji or "kana alone" in " ".join(entry.meanings[0].tags)
        usual = {form.text: form.common and in_kana for form in entry.kana}
        usual |= {form.text: form.common for form in entry.kanji}
        for order, meaning in enumerate(entry.meanings[:MEANINGS]):
            described = "; ".join(meaning.glosses[:GLOSSES])
            if gloss := ASIDE.sub("", described).strip():
                rows += [
                    (f, gloss, described, LATER**order * (u or UNUSUAL)) for f, u in usual.items()
                ]
    return pa.table(list(zip(*rows, strict=True)), names=["text", "gloss", "described", "weight"])
