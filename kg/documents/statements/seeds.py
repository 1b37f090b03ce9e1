"""The pairs that the text states or denies, for each built-in or user-defined relation."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from kg.base.tables import extended, having, rows_of, tuples_of
from kg.documents.grouping import classes
from kg.documents.parsing.analysis import ASSERTED, DENIED, HEDGED
from kg.documents.statements import bootstrap, derived, mentions, senses, templates
from kg.documents.statements.bootstrap import ANY, Corpus, Pair, Pattern
from kg.documents.terms.naming import stored_names
from kg.documents.terms.pairs import oriented
from kg.graph.catalog import TEXT, Catalog, digest
from kg.graph.session import Session

log = logging.getLogger(__name__)

TRUSTED = 0.7  # the patterns whose pairs teach others
STATED = pa.schema(
    {"x": "string", "y": "string", "score": "double", "polarity": "string"}
    | {"sentences": "int64", "relation": "string"}
    | dict.fromkeys(senses.MEANINGS, "int64")
)


class Stated(NamedTuple):
    x: str
    y: str
    score: float
    polarity: str
    sentences: int
    first_meaning: int | None = None
    second_meaning: int | None = None


def build(catalog: Catalog) -> None:
    session = catalog.session
    log.info("Finding the pairs that the text states")
    session.run("text/remove_patterns")
    occurrences = session.run("derived/occurrence")
    corpus = Corpus(tuples_of(session.run("text/usable_mentions")), lambda: _clusters(session))
    matcher = templates.Matcher(pc.unique(occurrences["pattern"]).to_pylist())
    found = _patterns(catalog, corpus, matcher)

    stop_words = session.run("text/stop_words")["name"]
    stated = [
        {**each._asdict(), "relation": relation}
        for relation, patterns in found.items()
        for each in _stated(occurrences, patterns, corpus)
        if not catalog.rejects(relation, each.x, each.y)
    ]
    _store(session, pa.Table.from_pylist(stated, STATED), stop_words)
    for relation, patterns in (found | matcher.general()).items():
        if patterns:
            keys = [digest(relation, *pattern[:4]) for pattern in patterns]
            columns = dict(zip(Pattern._fields, zip(*patterns, strict=True), strict=True))
            session.add_nodes("SeedPattern", rows_of(kg_key=keys, relation=relation, **columns))
    mentions.store(session, {"general": general_mentions(session, occurrences)}, stop_words)


def general_mentions(session: Session, occurrences: pa.Table) -> pa.Table:
    """One pattern for all ways of stating a relation, so that a small corpus can learn chains."""
    rows = oriented(occurrences, session.run("text/general_patterns", score=TRUSTED))
    weight = pc.multiply(rows["weight"], rows["score"])
    general = extended(
        rows.select(["a", "b", "polarity", *senses.MEANINGS]),
        pattern=rows["general"],
        weight=weight,
    )
    return mentions.summed(general, "general")


def _clusters(session: Session) -> dict[str, list[int]]:
    classes.ensure(session, "em")
    of_term = defaultdict(list)
    for term, number in tuples_of(session.run("classes/members")):
        of_term[term].append(number)
    return of_term


def _patterns(
    catalog: Catalog, corpus: Corpus, matcher: templates.Matcher
) -> dict[str, list[Pattern]]:
    typed, examples = matcher.built_in(), defaultdict(set)
    clues = catalog.session.run("text/clues").to_pylist()
    ends = [clue[end] for clue in clues if not clue["template"] for end in "xy"]
    names = dict(zip(ends, stored_names(catalog.session, ends), strict=True)) if ends else {}
    for clue in clues:
        lines = typed.setdefault(clue["relation"], [])
        if clue["template"]:
            lines.append((clue["template"], clue["score"]))
        else:
            examples[clue["relation"]].add((names[clue["x"]], names[clue["y"]]))

    general = [pattern for each in matcher.general().values() for pattern in each]
    found, known = {}, {}
    for relation, lines in typed.items():
        rejected = catalog.rejected_patterns(relation)
        listed = [p for p in matcher.patterns(lines) if p.pattern not in rejected]
        taken = rejected | {p.pattern for p in listed}
        found[relation] = listed + bootstrap.from_examples(corpus, examples[relation], taken)
        pairs = _trusted_pairs(corpus, found[relation]) | examples[relation]
        known[relation] = {pair for pair in pairs if not catalog.rejects(relation, *pair)}
    taken = {p.pattern for patterns in (general, *found.values()) for p in patterns}
    for relation, pairs in known.items():
        rivals = set().union(_trusted_pairs(corpus, general), *known.values()) - pairs
        refused = taken | catalog.rejected_patterns(relation)
        found[relation] += bootstrap.learn(corpus, pairs, rivals, refused)
    return found


def _trusted_pairs(corpus: Corpus, patterns: Sequence[Pattern]) -> set[Pair]:
    return {
        pair for p in patterns if p.score >= TRUSTED for pair in corpus.pairs(p.pattern, p.x_slot)
    }


def _stated(occurrences: pa.Table, patterns: Sequence[Pattern], corpus: Corpus) -> Iterator[Stated]:
    scores: defaultdict[str, dict[tuple[int, int, int], float]] = defaultdict(dict)
    for p in patterns:
        scores[p.pattern][p.x_slot, p.x_class, p.y_class] = p.score
    evidence: defaultdict[Pair, dict[str, tuple[float, str]]] = defaultdict(dict)
    fields = ["a", "b", "pattern", "polarity", "sentence", "weight", *senses.MEANINGS]
    meanings_of: defaultdict[Pair, list[list[int | None]]] = defaultdict(list)
    rows = having(occurrences, "pattern", list(scores)).select(fields)
    for a, b, pattern, polarity, sentence, weight, *meanings in tuples_of(rows):
        for (x_slot, x_class, y_class), score in scores[pattern].items():
            pair = (a, b) if x_slot == 1 else (b, a)
            if x_class == ANY or (x_class, y_class) in corpus.class_pairs(pair):
                said = (score * weight, polarity)
                evidence[pair][sentence] = max(said, evidence[pair].get(sentence, said))
                if polarity != DENIED:
                    meanings_of[pair].append(meanings if x_slot == 1 else meanings[::-1])
    for pair, sentences in sorted(evidence.items()):
        agreed = (
            end[0] if len({*end}) == 1 else None for end in zip(*meanings_of[pair], strict=True)
        )
        score, polarity, witnesses = _verdict(sorted(sentences.values()))
        yield Stated(*pair, score, polarity, witnesses, *agreed)


def _verdict(said: Sequence[tuple[float, str]]) -> tuple[float, str, int]:
    """Sentences count as independent witnesses. A pair is denied unless more speak for it."""
    denials = [score for score, polarity in said if polarity == DENIED]
    claims = [score for score, polarity in said if polarity != DENIED]
    if sum(denials) >= sum(claims):
        polarity, scores, share = DENIED, denials, 1.0
    else:
        polarity = ASSERTED if any(p == ASSERTED for _, p in said) else HEDGED
        scores, share = claims, len(claims) / len(said)
    return round(share * (1 - prod(1 - s for s in scores)), 6), polarity, len(scores)


def _store(session: Session, rows: pa.Table, stop_words: pa.ChunkedArray) -> None:
    denied = pc.equal(rows["polarity"], DENIED)
    derived.set_edges(
        session, "DENIED", rows.filter(denied).drop_columns(["polarity", *senses.MEANINGS])
    )
    rows = rows.filter(pc.invert(denied))
    excluded = mentions.exclusions(rows["x"], rows["y"], stop_words)
    seeds = extended(rows, excluded=excluded, first=rows["x"], origin=TEXT)
    derived.set_edges(session, "SEED", seeds)
