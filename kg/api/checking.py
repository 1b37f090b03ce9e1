"""Checking a relation: decisions, recovery of hidden seeds, and blind judging."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from kg import plots, records
from kg.api.relations import Relations
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog
from kg.listing import Listing
from kg.options import POPULARITY, RULE_METHODS, RuleOptions, check_positive
from kg.records import Acceptance, Rejection
from kg.relations import pairs


class Checking(Relations):
    def accept_pair(self, relation: str, x: str, y: str, *, undo: bool = False) -> Acceptance:
        """Mark a pair as right, in place of any rejection of it. No score changes."""
        from kg.relations import acceptances, rejections

        with self._database.reading() as session:
            catalog = Catalog(session)
            pair = Acceptance(relation, x, y)
            if not (undo and pair in acceptances.stored(catalog).values()):
                pair = Acceptance(
                    *rejections.resolved(catalog, Rejection("pair", *pair), undo)[1:4]
                )
        with self._database.writing() as session:
            catalog = Catalog(session)
            if not undo:
                if (rejection := Rejection("pair", *pair)) in catalog.rejections:
                    rejections.remove(catalog, rejection)
                acceptances.add(catalog, pair)
            elif not acceptances.remove(catalog, pair):
                raise NotFoundError("That was not accepted; `kg acceptances` lists what was.")
        return pair

    def acceptances(self, relation: str | None = None) -> Listing[Acceptance]:
        from kg.relations import acceptances

        with self._database.reading() as session:
            catalog = Catalog(session)
            found = {a for a in acceptances.stored(catalog).values() if relation in (None, a[0])}
            if relation is not None and not found:
                pairs.check_relation(catalog, relation)
        return Listing.of(Acceptance, sorted(found))

    def reject_pair(self, relation: str, x: str, y: str, *, undo: bool = False) -> Rejection:
        """Rule out a seed or a hypothesis, and retract what rested on it."""
        return self._reject(Rejection("pair", relation, x, y), undo)

    def reject_term(self, term: str, *, undo: bool = False) -> Rejection:
        """Keep a term out of every seed, rule and hypothesis."""
        return self._reject(Rejection("term", x=term), undo)

    def reject_rule(
        self, relation: str, pattern: str, *, type: int = 0, x_slot: int = 0, undo: bool = False
    ) -> Rejection:
        """Rule out a pattern's rules: all four, or those of one type or slot."""
        if not {type, x_slot} <= {0, 1, 2}:
            raise InputError("A rule's type and x_slot are 1 or 2.")
        return self._reject(Rejection("rule", relation, "", "", pattern, type, x_slot), undo)

    def reject_pattern(self, relation: str, pattern: str, *, undo: bool = False) -> Rejection:
        """Say that a pattern of the text does not state the relation."""
        return self._reject(Rejection("pattern", relation, pattern=pattern), undo)

    def rejections(self) -> Listing[Rejection]:
        with self._database.reading() as session:
            return Listing.of(Rejection, sorted(Catalog(session).rejections))

    def recovery(
        self,
        relation: str,
        methods: Sequence[str] = RULE_METHODS,
        *,
        folds: int = 5,
        best: int = 1000,
        seed: int = 0,
        **options: Any,
    ) -> Listing[records.Recovery]:
        """Hide each fold of the seeds in turn, and count those among each method's `best`."""
        from kg.relations import recovery

        check_positive("best", best)
        if folds < 2:
            raise InputError(f"There must be at least 2 folds, not {folds}.")
        chosen = [RuleOptions(method, **options) for method in dict.fromkeys(methods)]
        with self._database.reading() as session:
            catalog = Catalog(session)
            pairs.check_relation(catalog, relation)
            rows = recovery.measure(catalog, relation, chosen, folds, best, seed)
        return Listing.of(records.Recovery, rows)

    def sample(
        self,
        relation: str,
        size: int,
        methods: Sequence[str] = RULE_METHODS[:1],
        *,
        seed: int = 0,
        **options: Any,
    ) -> Listing[records.Question]:
        """A blind sample: `size` of the best of each method and of the baseline, shuffled."""
        from kg.relations import judging

        check_positive("sample", size)
        rankings = self.rankings(relation, methods, **options)
        return Listing.of(records.Question, judging.sample(rankings, size, seed))

    def precision(
        self,
        relation: str,
        labels: str | Path,
        methods: Sequence[str] = RULE_METHODS[:1],
        *,
        plot: str | Path | None = None,
        encoding: str | None = None,
        **options: Any,
    ) -> Listing[records.Precision]:
        """Precision by rank, from a sample whose column `correct` has been filled in."""
        from kg.loaders.labels import read_labels
        from kg.relations import judging

        plots.check(plot)
        self.check_output(Path(plot) if plot else None)
        answers = read_labels(labels, encoding=encoding)
        rows = judging.precision(self.rankings(relation, methods, **options), answers)
        if plot:
            judging.plot(rows, relation, Path(plot))
        return Listing.of(records.Precision, judging.tenths(rows))

    def rankings(
        self,
        relation: str,
        methods: Sequence[str] = RULE_METHODS[:1],
        *,
        best: int = 1000,
        implicit: str | None = None,
        **options: Any,
    ) -> dict[str, list[tuple[str, str]]]:
        """The best pairs of each method, and of the popularity baseline."""
        from kg.relations import popularity

        check_positive("best", best)
        rankings = {
            method: pairs.tuples(
                self.infer(relation, top=best, implicit=implicit, method=method, **options).arrow
            )
            for method in methods
        }
        with self._database.reading() as session:
            guesses = popularity.ranked(
                pairs.tuples(session.run("pairs/usable_seeds", relation=relation))
            )
            if implicit:
                guesses = popularity.only(Catalog(session), guesses, implicit)
            return rankings | {POPULARITY: list(islice(guesses, best))}

    def _reject(self, typed: Rejection, undo: bool) -> Rejection:
        from kg.relations import rejections

        with self._database.reading() as session:
            rejection = rejections.resolved(Catalog(session), typed, undo)
        with self._database.writing() as session:
            (rejections.remove if undo else rejections.add)(Catalog(session), rejection)
        return rejection
