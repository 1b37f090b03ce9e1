"""The matcher's accuracy beside its peers. A public task is scored by weights fitted without it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks import matching_tasks as tasks
from benchmarks.fit_matching import fit
from benchmarks.matching_cases import Case, Workbench, training_cases
from benchmarks.matching_tasks import Place
from benchmarks.measure import new_database, shared_folder
from kg.base.arrays import Bools, Floats, Ints
from kg.schemas.matching import scoring
from kg.schemas.matching.scoring import Model, Verdicts
from kg.schemas.matching.selection import ranked, select


class Trial:
    """What the matcher gives for a case."""

    def __init__(self, case: Case, model: Model, verdicts: Verdicts | None = None) -> None:
        verdicts = verdicts or Verdicts.none(case.comparison)
        self.case, self.model = case, model
        self.chances = scoring.chances(case.comparison, model, verdicts)
        self.chosen = select(case.comparison, self.chances, verdicts)
        self.mapping = set(self._places(np.flatnonzero(self.chosen.columns)))

    def mrr(self, skipping: Iterable[Place] = (), depth: int = 10) -> float:
        task, lists = self.case.task, defaultdict(list)
        for source, target in self._places(self.best(depth)):
            lists[source].append(target)
        gold = {source: task.gold[source] for source in task.gold.keys() - skipping}
        return task._replace(gold=gold).mrr(lists)

    def best(self, depth: int) -> Ints:
        return ranked(self.case.comparison.pairs.source, self.chosen.chance, depth)[0]

    @property
    def is_mapped(self) -> Bools:
        return np.bincount(self.case.comparison.pairs.source, self.chosen.columns) > 0

    def with_tables_decided(self) -> Trial:
        tables = np.where(self.case.right_tables, 1, -1)
        return Trial(self.case, self.model, Verdicts(self.case.undecided, tables))

    def around_review(self) -> tuple[float, float]:
        """MRR on the other columns, before and after every fifth one's true pairs are accepted."""
        case, source = self.case, self.case.comparison.pairs.source
        reviewed = np.isin(source, np.unique(source[case.right])[::5])
        done = {case.places[column] for column in source[reviewed]}
        verdicts = Verdicts.none(case.comparison)._replace(
            columns=np.where(case.right, 1, -1) * reviewed
        )
        return self.mrr(done), Trial(case, self.model, verdicts).mrr(done)

    def _places(self, rows: Ints) -> list[tuple[Place, Place]]:
        places, (source, target) = self.case.places, self.case.comparison.pairs
        return [(places[source[row]], places[target[row]]) for row in rows]


def left_out(cases: Sequence[Case], names: Sequence[str]) -> list[Trial]:
    """All cases made from a task are left out with it, and so are both forms of gdc."""

    def origins(name: str) -> set[str]:
        return set(name.replace("gdc_values", "gdc").split())

    models: dict[frozenset[str], Model] = {}
    trials = []
    for name in names:
        own = frozenset(origins(name))
        if own not in models:
            models[own] = fit([case for case in cases if not own & origins(case.task.name)])
        trials.append(Trial(next(case for case in cases if case.task.name == name), models[own]))
    return trials


def show(title: str, values: Iterable[float]) -> None:
    values = list(values)
    print(
        f"| {title} | {' | '.join(f'{v:.2f}' for v in values)} | {fmean(values):.3f} |", flush=True
    )


def accuracy(trials: Sequence[Trial]) -> None:
    names = [trial.case.task.name for trial in trials]
    print(f"\n| | {' | '.join(names)} | mean |\n|---|" + "--:|" * (len(names) + 1))
    decided = [trial.with_tables_decided() for trial in trials]
    for title, each in (("", trials), (", once the tables are decided", decided)):
        show(f"MRR{title}", (trial.mrr() for trial in each))
        show(f"F1 by column{title}", (t.case.task.column_f1(t.mapping) for t in each))
        show(f"F1 by pair{title}", (t.case.task.f1(t.mapping) for t in each))
    before, after = zip(*(trial.around_review() for trial in trials), strict=True)
    show("MRR of four fifths of the columns", before)
    show("the same, with the other fifth reviewed", after)
    show("MRR with the shipped weights", (Trial(t.case, scoring.fitted()).mrr() for t in trials))


def calibration(trials: Sequence[Trial]) -> None:
    _bands(
        "first proposals", [(t.chosen.chance[t.best(1)], t.case.right[t.best(1)]) for t in trials]
    )
    _bands(
        "no match",
        [(t.chances.unmatched[~t.is_mapped], ~t.case.has_match[~t.is_mapped]) for t in trials],
    )
    _bands("tables", [(t.chances.tables, t.case.right_tables) for t in trials])


def _bands(title: str, parts: Sequence[tuple[Floats, Bools]]) -> None:
    scores, right = map(np.concatenate, zip(*parts, strict=True))
    band = np.minimum((scores * 5).astype(int), 4)
    cells = (
        f"{scores[rows].mean():.2f}: {right[rows].mean():.2f} of {rows.sum():,}"
        for rows in (band == number for number in np.unique(band))
    )
    print(f"| {title} | {' | '.join(cells)} |")


def unrelated(bench: Workbench, shared: Path) -> None:
    for pair in tasks.UNRELATED:
        trial = Trial(bench.case(tasks.unrelated(shared, *pair)), scoring.fitted())
        print(f"{trial.case.task.name}: {trial.is_mapped.sum()} of {len(trial.is_mapped)} mapped")


def romaji(bench: Workbench, shared: Path) -> None:
    cases = (bench.case(tasks.romaji(shared, name, bench.folder)) for name in tasks.ROMAJI)
    firsts = (Trial(case, scoring.fitted()).mrr(depth=1) for case in cases)
    show(f"true logical name first ({', '.join(tasks.ROMAJI)})", firsts)


def peers_on_names(public: Sequence[tasks.Task]) -> None:
    from benchmarks import matching_peers as peers

    for name, peer in peers.PEERS.items():
        show(name, (task.mrr(peers.run(peer, task.source, task.target)) for task in public))


def peers_on_values(with_rows: Sequence[tasks.Task]) -> None:
    """A peer's mapping is each column's best pair, above the threshold that suits it best."""
    from benchmarks import matching_peers as peers

    for name, matcher in peers.ON_VALUES.items():
        mrr, f1 = [], []
        for task in with_rows:
            scores = peers.on_values(matcher, task.source, task.target)
            lists = defaultdict(list)
            for source, target in sorted(scores, key=lambda pair: -scores[pair]):
                lists[source].append(target)
            best = [(source, targets[0]) for source, targets in lists.items()]
            mrr.append(task.mrr(lists))
            f1.append([task.column_f1({p for p in best if scores[p] >= n / 50}) for n in range(50)])
        show(f"{name}: MRR", mrr)
        show(f"{name}: F1 by column", np.array(f1)[:, np.mean(f1, axis=0).argmax()])


def main() -> None:
    shared = shared_folder()
    with new_database() as database:
        bench = Workbench(database)
        trials = left_out(training_cases(bench, shared), tasks.PUBLIC + tasks.WITH_ROWS)
        on_names, on_values = trials[: len(tasks.PUBLIC)], trials[len(tasks.PUBLIC) :]
        accuracy(on_names)
        peers_on_names([trial.case.task for trial in on_names])
        accuracy(on_values)
        peers_on_values([trial.case.task for trial in on_values])
        calibration(trials)
        unrelated(bench, shared)
        romaji(bench, shared)


if __name__ == "__main__":
    main()
