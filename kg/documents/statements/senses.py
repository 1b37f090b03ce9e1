"""Senses for the text's terms and their occurrences, and the synonyms that those reveal."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Ints, distinct
from kg.base.tables import extended, in_order, tuples_of
from kg.documents.parsing.languages import language_of
from kg.documents.statements import templates
from kg.documents.tagging import terms
from kg.documents.terms import variants, weights

log = logging.getLogger(__name__)

ENDS = ("first", "second")
SYNONYMOUS = 0.9  # the least probability of a term's synset, for it to be merged with another
MEANINGS = [f"{end}_meaning" for end in ENDS]


def tagged(
    occurrences: pa.Table, names: Sequence[str], sentences: pa.Table
) -> tuple[pa.Table, pa.Table]:
    """The occurrences with a synset and a meaning at each end, and the senses of the names."""
    log.info("Finding the senses of %s terms", f"{len(names):,}")

    def both(*columns: pa.ChunkedArray) -> Ints:
        return np.concatenate([column.to_numpy() for column in columns], dtype=np.int64)

    term = both(*(pc.index_in(occurrences[end], pa.array(names, pa.string())) for end in "ab"))
    sentence = both(*[pc.index_in(occurrences["sentence"], sentences["key"])] * 2)
    start, stop = (both(*(occurrences[f"{e}_{at}"] for e in ENDS)) for at in ("start", "stop"))
    # A phrase is one use, in however many patterns it stands. Two terms may share a span.
    width = stop.max(initial=0) + 1
    span = distinct((sentence * width + start) * width + stop)[1]
    _, one, use = np.unique(span * len(names) + term, True, True)
    texts = sentences["text"].to_pylist()
    spans = zip(*(column[one].tolist() for column in (sentence, start, stop)), strict=True)
    written = [texts[at][first:last] for at, first, last in spans]
    uses = terms.Uses(term[one], sentence[one], written, texts, in_order(sentences["document"])[1])
    of_terms, of_uses = terms.senses(names, uses)
    columns = {
        f"{end}_{field}": of_uses[field].take(rows)
        for end, rows in zip(ENDS, np.split(use, 2), strict=True)
        for field in of_uses.column_names
    }
    return extended(occurrences, **columns), of_terms


def synonyms(known: pa.Table, occurrences: pa.Table, kept: Collection[str]) -> dict[str, str]:
    """The name that replaces each other name of its thing. The `kept` keep their names."""
    written = variants.leaders(dict(tuples_of(known.select(["name", "frequency"]))), kept)
    rest = known.filter(pc.invert(pc.is_in(known["name"], pa.array(written, pa.string()))))
    meant = _of_one_sense(rest, occurrences, kept)
    return {name: meant.get(leader, leader) for name, leader in written.items()} | meant


def _of_one_sense(known: pa.Table, occurrences: pa.Table, kept: Collection[str]) -> dict[str, str]:
    """For English terms that are sure of one synset, the commonest.

    WordNet calls redness inflammation; a text that has one cause the other knows better.
    """
    sure = known.filter(pc.and_(known["whole"], pc.greater_equal(known["probability"], SYNONYMOUS)))
    rows = [
        row
        for row in sure.to_pylist()
        if language_of(row["name"]) == "english" and not weights.is_vague(row["name"])
    ]
    rows.sort(key=lambda row: (row["name"] not in kept, -row["frequency"], row["name"]))
    apart = _told_apart(occurrences, sure)
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for row in rows:
        name, group = row["name"], groups[row["synset"]]
        if not (group and name in kept or any(frozenset([name, each]) in apart for each in group)):
            group.append(name)
    return {name: leader for leader, *others in groups.values() for name in others}


def _told_apart(occurrences: pa.Table, terms: pa.Table) -> set[frozenset[str]]:
    """Terms of one synset that the text relates more often than it calls them the same."""
    a, b = (terms["synset"].take(pc.index_in(occurrences[end], terms["name"])) for end in "ab")
    rows = occurrences.filter(pc.equal(a, b)).select(["a", "b", "pattern"])
    matcher = templates.Matcher(pc.unique(rows["pattern"]).to_pylist())
    naming = {each.pattern for each in matcher.general()[templates.GENERAL["alias"]]}
    balance: Counter[frozenset[str]] = Counter()
    for *pair, pattern in tuples_of(rows):
        balance[frozenset(pair)] += -1 if pattern in naming else 1
    return {pair for pair, count in balance.items() if count > 0}


def renamed(occurrences: pa.Table, names: dict[str, str]) -> pa.Table:
    """A meaning is numbered within its term, so a renamed end loses it."""
    old, new = (pa.array(side, pa.string()) for side in (names, names.values()))
    columns = dict(zip(occurrences.column_names, occurrences.columns, strict=True))
    for end, meaning in zip("ab", MEANINGS, strict=True):
        other = new.take(pc.index_in(columns[end], old))
        columns[end] = pc.coalesce(other, columns[end])
        columns[meaning] = pc.if_else(other.is_valid(), None, columns[meaning])
    return pa.table(columns).filter(pc.not_equal(columns["a"], columns["b"]))


def agreed(rows: pa.Table, keys: list[str], *more: tuple[object, str]) -> pa.Table:
    """The rows grouped. An end has a meaning only if all the group's rows give it the same."""
    sure = pc.ScalarAggregateOptions(skip_nulls=False)
    bounds = [(field, bound, sure) for field in MEANINGS for bound in ("min", "max")]
    sums = rows.group_by(keys, use_threads=False).aggregate([*more, *bounds])
    for field in MEANINGS:
        low, high = sums[f"{field}_min"], sums[f"{field}_max"]
        sums = sums.drop_columns([f"{field}_min", f"{field}_max"])
        sums = sums.append_column(field, pc.if_else(pc.equal(low, high), low, None))
    return sums
