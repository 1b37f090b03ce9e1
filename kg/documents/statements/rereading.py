"""Text that an earlier reader stored is read again, and users' decisions follow their terms."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

import pyarrow as pa

from kg.base.tables import tuples_of
from kg.documents.parsing.analysis import CAUSATION, DOWN, PREVENTION, Event, Phrase
from kg.documents.statements import parses
from kg.documents.terms import acceptances
from kg.graph.catalog import READER, Catalog
from kg.records import Acceptance

SAME_WORDS = 0.5  # of the characters of each, for a phrase to live on as another or as an event
SAVED_AT_ONCE = 20_000
_OPPOSITE = {CAUSATION: PREVENTION, PREVENTION: CAUSATION}


class Successor(NamedTuple):
    name: str
    change: str = ""


def read_again(catalog: Catalog) -> None:
    session = catalog.session
    old = session.run("text/outdated_sentences", reader=READER)
    new = old.join(parses.of(old["text"].to_pylist()), "text", left_suffix="_old")
    _save(catalog, "text/save_sentences", new.select(["key", "language", "analysis", "reading"]))
    titled = session.run("text/outdated_titles", reader=READER)
    titles = parses.of(sorted({*titled["text"].to_pylist()}), "titles")
    _save(catalog, "text/save_titles", titled.join(titles, "text").select(["key", "reading"]))
    _follow(catalog, new)


def _save(catalog: Catalog, query: str, rows: pa.Table) -> None:
    for start in range(0, len(rows), SAVED_AT_ONCE):
        catalog.session.run(
            query, readings=rows[start : start + SAVED_AT_ONCE].to_pylist(), reader=READER
        )


def _follow(catalog: Catalog, sentences: pa.Table) -> None:
    """Rejections are kept under both names, since the old one may still be a term."""
    accepted = list(acceptances.stored(catalog).values())
    decided = {name for each in catalog.rejections for name in (each.x, each.y)}
    decided.update(name for each in accepted for name in (each.x, each.y))
    successors = _successors(sentences, decided - {""})

    def moved(relation: str, x: str, y: str) -> Acceptance:
        if relation not in _OPPOSITE:
            return Acceptance(relation, x, y)
        new_x, new_y = (successors.get(name, Successor(name)) for name in (x, y))
        if (new_x.change == DOWN) != (new_y.change == DOWN):
            relation = _OPPOSITE[relation]
        return Acceptance(relation, new_x.name, new_y.name)

    for rejection in sorted(catalog.rejections):
        now = rejection
        if rejection.kind == "pair":
            now = rejection._replace(**moved(*rejection[1:4])._asdict())
        elif rejection.kind == "term":
            name, change = successors.get(rejection.x, Successor(rejection.x))
            if not change:  # to reject "high rate" is not to reject every rate
                now = rejection._replace(x=name)
        if now not in catalog.rejections:
            catalog.add_rejection(now)
    for pair in accepted:
        if moved(*pair) != pair:
            acceptances.remove(catalog, pair)
            acceptances.add(catalog, moved(*pair))


def _successors(sentences: pa.Table, names: Collection[str]) -> dict[str, Successor]:
    """What the words of each old name are now mostly called: as an event, else as a phrase."""
    as_event: defaultdict[str, Counter[Successor]] = defaultdict(Counter)
    as_phrase: defaultdict[str, Counter[Successor]] = defaultdict(Counter)
    rows = sentences.select(["analysis_old", "analysis", "reading"]).drop_null()
    for before, analysis, reading in tuples_of(rows) if names else ():
        for old in (Phrase(*each) for each in json.loads(before)[0] if each[2] in names):
            statements = parses.reading_from(reading).statements
            events = [side for each in statements for side in (each.x, each.y)]
            phrases = [Event(*each) for each in json.loads(analysis)[0]]
            for counts, candidates in ((as_event, events), (as_phrase, phrases)):
                same = [each for each in candidates if each.name and _same_words(old, each)]
                if same:
                    best = max(same, key=lambda e: (e.name == old.name, parses.overlap(old, e)))
                    counts[old.name][Successor(best.name, best.change)] += 1
    return {
        name: Successor(name)
        if any(e.name == name for e in found)
        else max(found, key=found.__getitem__)
        for name, found in (as_phrase | as_event).items()
    }


def _same_words(old: Phrase, new: Event) -> bool:
    longer = max(old.stop - old.start, new.stop - new.start)
    return parses.overlap(old, new) > SAME_WORDS * longer
