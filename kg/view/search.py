"""Finding nodes by a part of their name."""

from typing import NamedTuple

import pyarrow.compute as pc

from kg.base.names import fold
from kg.graph.session import Session
from kg.view.scene import Entry, joined, place_of

EACH = 6  # of a label


class Found(NamedTuple):
    lists: dict[str, list[Entry]]
    left_out: int


def search(session: Session, typed: str) -> Found:
    """The shortest names of each label, which are the nearest to what was typed."""
    lists: dict[str, list[Entry]] = {}
    left_out = 0
    for text in dict.fromkeys([typed.strip().lower(), fold(typed.strip())]):
        rows = session.run("view/search", text=text)
        rows = rows.append_column("size", pc.utf8_length(rows["name"]))
        for label in ("Column", "Table", "Term", "Word", "Synset", "Document"):
            some = rows.filter(pc.equal(rows["label"], label))
            if not len(some) or label in lists:
                continue
            best = some.sort_by([(name, "ascending") for name in ("size", "name", "key")])
            entries = {}
            for row in best[: 2 * EACH].to_pylist():  # a column may be found twice
                place = place_of(label, row["key"], row["origin"])
                note = joined(row["origin"], row["note"])
                entries[row["key"]] = Entry(row["name"], note, place)
            lists[label] = list(entries.values())[:EACH]
            left_out += len(pc.unique(some["key"])) - len(lists[label])
    return Found(lists, left_out)
