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
from kg.documents.statements import bootstrap, derived, mentions, senses, statements, templates
from kg.documents.statements.bootstrap import ANY, Corpus, Pair, Pattern
from kg.documents.statements.reader_patterns import ReaderPatterns
from kg.documents.statements.statements import STATEMENT
from kg.documents.terms.naming import stored_names
from kg.documents.terms.pairs import oriented, turned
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
    relation: str
    first_meaning: int | None = None
    second_meaning: int | None = None


def build(catalog: Catalog, read: pa.Table | None = None) -> None:
    """`read` has the reader's statements, unless the stored ones still hold."""
    session = catalog.session
    log.info("Finding the pairs that the text states")
    session.run("text/remove_patterns")
    if read is None:
        read = session.run("derived/statement").select(STATEMENT.names).cast(STATEMENT)
        read = read.filter(read["by_reader"])
    in_rejected_pattern = _in_rejected_pattern(catalog, read)
    trusted = read.filter(pc.invert(in_rejected_pattern))
    occurrences = session.run("derived/occurrence")
    corpus = Corpus(tuples_of(session.run("text/usable_mentions")), lambda: _clusters(session))
    matcher = templates.Matcher(pc.unique(occurrences["pattern"]).to_pylist())
    of_reader = ReaderPatterns(trusted, occurrences)
    found = _patterns(catalog, corpus, matcher, of_reader)

    matched = statements.of_patterns(session, _matches(occurrences, found, corpus))
    matched = matched.filter(pc.invert(pc.is_in(_claims(matched), _claims(trusted))))
    rows = pa.concat_tables([trusted, matched])
    rejected = _of_rejected_pair(catalog, rows)
    dropped = extended(read.filter(in_rejected_pattern), rejected=True)
    derived.set_edges(
        session, "STATEMENT", pa.concat_tables([extended(rows, rejected=rejected), dropped])
    )
    stop_words = session.run("text/stop_words")["name"]
    stated = [each._asdict() for each in _stated(rows.filter(pc.invert(rejected)))]
    _store(session, pa.Table.from_pylist(stated, STATED), stop_words)
    for relation, patterns in (found | matcher.general()).items():
        by_key = {digest(relation, *p[:4]): p for p in [*of_reader.of(relation), *patterns]}
        if by_key:
            columns = dict(zip(Pattern._fields, zip(*by_key.values(), strict=True), strict=True))
            session.add_nodes(
                "SeedPattern", rows_of(kg_key=[*by_key], relation=relation, **columns)
            )
    mentions.store(session, {"general": general_mentions(session, occurrences, rows)}, stop_words)


def _in_rejected_pattern(catalog: Catalog, rows: pa.Table) -> pa.Array:
    refused = {(r.relation, r.pattern) for r in catalog.rejections if r.kind == "pattern"}
    found = [
        (relation, pattern) in refused or (seed, pattern) in refused
        for relation, seed, pattern in tuples_of(rows.select(["relation", "seed", "pattern"]))
    ]
    return pa.array(found, pa.bool_())


def _of_rejected_pair(catalog: Catalog, rows: pa.Table) -> pa.Array:
    found = [
        catalog.rejects(seed or relation, x, y)
        for relation, seed, x, y in tuples_of(rows.select(["relation", "seed", "a", "b"]))
    ]
    return pa.array(found, pa.bool_())


def _claims(rows: pa.Table) -> pa.ChunkedArray:
    return pc.binary_join_element_wise(*rows.select(["seed", "a", "b", "sentence"]).columns, "\0")


def general_mentions(session: Session, occurrences: pa.Table, stated: pa.Table) -> pa.Table:
    """One pattern for all ways of stating a relation, so that a small corpus can learn chains."""
    fields = ["a", "b", "polarity", *senses.MEANINGS]
    labels = list(templates.GENERAL.values())
    rows = oriented(
        occurrences, session.run("text/general_patterns", relations=labels, score=TRUSTED)
    )
    weight = pc.multiply(rows["weight"], rows["score"])
    general = extended(rows.select(fields), pattern=rows["general"], weight=weight)

    is_sure = pc.or_(stated["by_reader"], pc.greater_equal(stated["score"], TRUSTED))
    rows = stated.filter(pc.and_(is_sure, pc.not_equal(stated["seed"], "")))
    # A sentence is one witness, in however many documents it stands.
    rows = senses.agreed(rows, ["a", "b", "polarity", "seed", "sentence"], ("weight", "max"))
    pattern = pc.binary_join_element_wise("_ [", rows["seed"], "] _", "")
    relations = extended(rows.select(fields), pattern=pattern, weight=rows["weight_max"])
    return mentions.summed(pa.concat_tables([relations, general.cast(relations.schema)]), "general")


def _clusters(session: Session) -> dict[str, list[int]]:
    classes.ensure(session, "em")
    of_term = defaultdict(list)
    for term, number in tuples_of(session.run("classes/members")):
        of_term[term].append(number)
    return of_term


def _patterns(
    catalog: Catalog, corpus: Corpus, matcher: templates.Matcher, of_reader: ReaderPatterns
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
        pairs |= of_reader.plain_pairs[relation]
        known[relation] = {pair for pair in pairs if not catalog.rejects(relation, *pair)}
    taken = {p.pattern for patterns in (general, *found.values()) for p in patterns}
    every_pair = _trusted_pairs(corpus, general).union(*known.values())
    for relation, pairs in known.items():
        refused = taken | catalog.rejected_patterns(relation) | of_reader.unlike(found[relation])
        found[relation] += bootstrap.learn(corpus, pairs, every_pair - pairs, refused)
    return found


def _trusted_pairs(corpus: Corpus, patterns: Sequence[Pattern]) -> set[Pair]:
    return {
        pair for p in patterns if p.score >= TRUSTED for pair in corpus.pairs(p.pattern, p.x_slot)
    }


def _matches(occurrences: pa.Table, found: dict[str, list[Pattern]], corpus: Corpus) -> pa.Table:
    """Each occurrence that states a relation, with x in a, and with its best pattern's score."""
    by_text = defaultdict(list)
    for relation, patterns in found.items():
        for pattern in patterns:
            by_text[pattern.pattern].append((relation, pattern))
    rows = having(occurrences, "pattern", list(by_text))
    scores: dict[tuple[int, str, int], float] = {}
    for at, (a, b, text) in enumerate(tuples_of(rows.select(["a", "b", "pattern"]))):
        for relation, p in by_text[text]:
            pair = (a, b) if p.x_slot == 1 else (b, a)
            if p.x_class == ANY or (p.x_class, p.y_class) in corpus.class_pairs(pair):
                key = (at, relation, p.x_slot)
                scores[key] = max(p.score, scores.get(key, 0.0))
    if not scores:
        return rows[:0]
    places, relations, slots = zip(*scores, strict=True)
    rows = extended(
        rows.take([*places]), relation=relations, x_slot=slots, score=[*scores.values()]
    )
    return turned(rows, pc.equal(rows["x_slot"], 2))


def _stated(rows: pa.Table) -> Iterator[Stated]:
    evidence: defaultdict[tuple[str, str, str], dict[str, tuple[float, str]]] = defaultdict(dict)
    meanings_of = defaultdict(list)
    fields = ["seed", "a", "b", "polarity", "sentence", "weight", *senses.MEANINGS]
    for relation, x, y, polarity, sentence, weight, *meanings in tuples_of(rows.select(fields)):
        if relation:
            said, sentences = (weight, polarity), evidence[relation, x, y]
            sentences[sentence] = max(said, sentences.get(sentence, said))
            if polarity != DENIED:
                meanings_of[relation, x, y].append(meanings)
    for (relation, x, y), sentences in sorted(evidence.items()):
        ends = zip(*meanings_of[relation, x, y], strict=True)
        agreed = (end[0] if len({*end}) == 1 else None for end in ends)
        yield Stated(x, y, *_verdict(sorted(sentences.values())), relation, *agreed)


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
