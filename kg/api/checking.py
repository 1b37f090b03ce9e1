"""Checking a relation: decisions, recovery of hidden seeds, and blind judging."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import pyarrow as pa

from kg import records
from kg.api import relations, results
from kg.base.tables import having
from kg.documents.relations import judging, popularity, rejections
from kg.documents.relations.steps import RULES
from kg.documents.terms import acceptances, pairs
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog
from kg.graph.database import Database
from kg.graph.steps import answer
from kg.options import POPULARITY, RuleOptions, check_positive
from kg.output import plots
from kg.output.listing import Listing
from kg.records import Acceptance, Rejection

Rankings = dict[str, list[tuple[str, str]]]  # by the method's name


def accept(database: Database, pair: Acceptance, undo: bool) -> Acceptance:
    with database.reading() as session:
        catalog = Catalog(session)
        if not (undo and pair in acceptances.stored(catalog).values()):
            found = rejections.resolved(catalog, Rejection("pair", *pair), undo)
            pair = Acceptance(found.relation, found.x, found.y)
    with results.deciding(database) as catalog:
        if not undo:
            if (rejection := Rejection("pair", *pair)) in catalog.rejections:
                rejections.remove(catalog, rejection)
            acceptances.add(catalog, pair)
        elif not acceptances.remove(catalog, pair):
            raise NotFoundError("That was not accepted; `kg acceptances` lists what was.")
    return pair


def accepted(catalog: Catalog, relation: str | None, evidence: bool = False) -> Listing[Acceptance]:
    found = {a for a in acceptances.stored(catalog).values() if relation in (None, a.relation)}
    if relation is not None and not found:
        pairs.check_relation(catalog, relation)
    listed = Listing.of(Acceptance, sorted(found))
    if not evidence:
        return listed
    cited = []
    for each in sorted({pair.relation for pair in found}):
        cited += _cited(catalog, each, having(listed.arrow, "relation", [each]))
    return relations.whole(Acceptance, relations.with_evidence(listed.arrow, cited))


def _cited(catalog: Catalog, relation: str, rows: pa.Table) -> list[str]:
    """What states each pair by now, or else its chain. Its documents may be gone."""
    from kg.documents.relations import citing

    try:
        RULES.ensure(catalog, relation)
    except NotFoundError:
        return [""] * len(rows)
    stated = citing.of_seeds(catalog.session, relation, rows)
    inferred = citing.of_hypotheses(catalog.session, relation, rows)
    return [one or other for one, other in zip(stated, inferred, strict=True)]


def reject(database: Database, typed: Rejection, undo: bool) -> Rejection:
    if typed.type not in (0, 1, 2, 3) or typed.x_slot not in (0, 1, 2):
        raise InputError("A rule's type is 1, 2 or 3, and its x_slot 1 or 2.")
    with database.reading() as session:
        rejection = rejections.resolved(Catalog(session), typed, undo)
    with results.deciding(database) as catalog:
        if undo:
            rejections.remove(catalog, rejection)
        else:
            rejections.add(catalog, rejection)
    return rejection


def recovery(
    catalog: Catalog,
    relation: str,
    methods: Sequence[RuleOptions],
    folds: int,
    best: int,
    seed: int,
) -> Listing[records.Recovery]:
    from kg.documents.relations.recovery import measure

    check_positive("best", best)
    if folds < 2:
        raise InputError(f"There must be at least 2 folds, not {folds}.")
    pairs.check_relation(catalog, relation)
    return Listing.of(records.Recovery, measure(catalog, relation, methods, folds, best, seed))


def rankings(
    database: Database,
    relation: str,
    methods: Sequence[RuleOptions],
    best: int,
    implicit: str | None,
) -> Rankings:
    check_positive("best", best)
    found = {}
    for options in methods:
        infer = partial(
            relations.infer, relation=relation, options=options, top=best, implicit=implicit
        )
        found[options.method] = pairs.tuples(answer(database, infer).arrow)
    with database.reading() as session:
        seeds = pairs.tuples(session.run("pairs/usable_seeds", relation=relation))
        guesses = popularity.ranked(seeds)
        if implicit:
            guesses = popularity.only(Catalog(session), guesses, implicit)
        return found | {POPULARITY: list(islice(guesses, best))}


def sample(ranked: Rankings, size: int, seed: int) -> Listing[records.Question]:
    return Listing.of(records.Question, judging.sample(ranked, size, seed))


def read_answers(
    labels: str | Path, encoding: str | None, plot: str | Path | None
) -> Mapping[tuple[str, str], bool]:
    """Also checks the plot's name, so that both mistakes are named before the slow work."""
    from kg.loaders.labels import read_labels

    plots.check(plot)
    return read_labels(labels, encoding=encoding)


def precision(
    relation: str,
    ranked: Rankings,
    answers: Mapping[tuple[str, str], bool],
    plot: str | Path | None,
) -> Listing[records.Precision]:
    rows = judging.precision(ranked, answers)
    if plot:
        judging.plot(rows, relation, Path(plot))
    return Listing.of(records.Precision, judging.tenths(rows))
