"""The matcher's accuracy beside its peers. A public task is scored by weights fitted without it."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

import numpy as np

import kg
from benchmarks import matching_peers as peers
from benchmarks import matching_tasks as tasks
from benchmarks.fit_matching import Case, fit, training_cases
from benchmarks.measure import new_database, shared_folder
from kg.base.arrays import Floats, Ints
from kg.schemas.matching import scoring
from kg.schemas.matching.match import confident, ranked
from kg.schemas.matching.scoring import Model

SENSES = ("synsets", "hypernyms")


def chances(case: Case, model: Model, verdict: Ints | None = None) -> Floats:
    verdict = case.undecided if verdict is None else verdict
    return scoring.chances(case.profiles, case.pairs, case.evidence, model, verdict)


def places(case: Case, rows: Ints) -> list[tuple[tasks.Place, tasks.Place]]:
    named = [(column.table, column.name) for column in case.profiles.columns]
    return [(named[case.pairs.source[row]], named[case.pairs.target[row]]) for row in rows]


def mrr(case: Case, chance: Floats, skipping: Iterable[tasks.Place] = ()) -> float:
    lists = defaultdict(list)
    for source, target in places(case, ranked(case.pairs.source, chance, 10)[0]):
        lists[source].append(target)
    gold = {source: case.task.gold[source] for source in case.task.gold.keys() - skipping}
    return case.task._replace(gold=gold).mrr(lists)


def after_review(case: Case, model: Model) -> tuple[float, float]:
    """MRR on the other columns before and after every fifth column's true pairs are accepted."""
    reviewed = np.isin(case.pairs.source, np.unique(case.pairs.source[case.right])[::5])
    done = {source for source, _ in places(case, np.flatnonzero(reviewed))}
    verdict = np.where(case.right, 1, -1) * reviewed
    return mrr(case, chances(case, model), done), mrr(case, chances(case, model, verdict), done)


def show(title: str, values: Iterable[float]) -> None:
    values = list(values)
    print(
        f"| {title} | {' | '.join(f'{v:.2f}' for v in values)} | {fmean(values):.3f} |", flush=True
    )


def main() -> None:
    with new_database() as database:
        graph = kg.open(database)
        cases = training_cases(graph)
        public = cases[: len(tasks.PUBLIC)]
        others = [[other for other in cases if other is not case] for case in public]
        models = [fit(each) for each in others]
        found = list(map(chances, public, models, strict=False))
        print(f"| | {' | '.join(tasks.PUBLIC)} | mean |\n|---|" + "--:|" * (len(public) + 1))
        show("kg", map(mrr, public, found, strict=False))
        bare = (chances(case, fit(rest, SENSES)) for case, rest in zip(public, others, strict=True))
        show("kg without synsets and hypernyms", map(mrr, public, bare, strict=False))
        for name, peer in peers.PEERS.items():
            show(name, (c.task.mrr(peers.run(peer, c.task.source, c.task.target)) for c in public))
        show("kg with the shipped weights", (mrr(c, chances(c, scoring.fitted())) for c in public))

        f1, scores, right = [], [], []
        for case, model, chance in zip(public, models, found, strict=True):
            rows, rank = ranked(case.pairs.source, chance, 1)
            f1.append(case.task.f1(set(places(case, rows[confident(chance[rows], rank, model)]))))
            scores += chance[rows].tolist()
            right += case.right[rows].tolist()
        show("F1 of the confident mapping", f1)
        before, after = zip(*map(after_review, public, models, strict=False), strict=True)
        show("MRR of four fifths of the columns", before)
        show("the same, with the other fifth reviewed", after)
        band = (np.array(scores) * 5).astype(int)
        for number in np.unique(band):
            mean, share = (np.mean(np.array(each)[band == number]) for each in (scores, right))
            print(
                f"score {mean:.2f}: {share:.2f} right, of {(band == number).sum()} first proposals"
            )

        firsts = {}
        for name in tasks.ROMAJI:
            task = tasks.romaji(shared_folder(), name, database.parent)
            best = {match[:2]: [match[3:5]] for match in graph.match(*task.load(graph), top=1)}
            firsts[name] = task.mrr(best, depth=1)
        show(f"true logical name first ({', '.join(firsts)})", firsts.values())


if __name__ == "__main__":
    main()
