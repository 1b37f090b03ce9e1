"""Matching tasks with their evidence worked out, so that a fit or a score takes only seconds."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, groupby, islice
from pathlib import Path

import numpy as np

import kg
from benchmarks import matching_tasks as tasks
from benchmarks import matching_written as written
from kg.base.arrays import Bools, Ints
from kg.graph.catalog import Catalog
from kg.lexicon import encoder, lexicon
from kg.lexicon.vectors import Vectors
from kg.schemas.keys.step import KEYS
from kg.schemas.matching import columns, tables
from kg.schemas.matching.candidates import candidates
from kg.schemas.matching.columns import Column
from kg.schemas.matching.comparison import Comparison, greatest
from kg.schemas.matching.evidence import Evidence
from kg.schemas.matching.profiles import Profiles
from kg.schemas.steps import SENSES

DEVELOPMENT_ROMAJI = ("expense_workflow", "hanbaikanri")
MIDDLING = 100  # source columns; each column of a larger task weighs less
MADE, WRITTEN = 0.4, 0.15  # the weights of tasks that are not public ones
RELATED = 3  # written schemas with so many subjects in common are related
LARGE = 20  # tables
STRANGERS, EXCERPTS = 80, 120  # how many tasks of unrelated schemas, and of a few tables


@dataclass
class Case:
    task: tasks.Task
    comparison: Comparison
    weight: float  # of each of its columns in a fit

    @property
    def is_written(self) -> bool:
        return self.task.source.parent.name == "written"

    @cached_property
    def places(self) -> list[tasks.Place]:
        return [(column.table.name, column.name) for column in self.comparison.profiles.columns]

    @cached_property
    def right(self) -> Bools:
        places, gold = self.places, self.task.gold
        pairs = zip(*(side.tolist() for side in self.comparison.pairs), strict=True)
        return np.array(
            [places[target] in gold.get(places[source], ()) for source, target in pairs]
        )

    @cached_property
    def has_match(self) -> Bools:
        return np.bincount(self.comparison.pairs.source, self.right) > 0

    @cached_property
    def right_tables(self) -> Bools:
        """Tables correspond if two pairs of their columns do, or the source's only pair does."""
        grouped = self.comparison.tables
        pairs = grouped.total(1.0 * self.right)
        most = greatest(grouped.left, pairs, len(self.comparison.profiles.tables))[grouped.left]
        return (pairs > 1) | ((pairs == 1) & (most == 1))

    @cached_property
    def table_evidence(self) -> Evidence:
        return tables.own(self.comparison)

    @property
    def undecided(self) -> Ints:
        return np.zeros(len(self.right), np.int64)


class Workbench:
    """Each schema is loaded and decoded once, and each text embedded once."""

    def __init__(self, database: Path) -> None:
        self.folder, self._graph = database.parent, kg.open(database)
        self._schemas: dict[Path, list[Column]] = {}
        self._vectors: dict[str, Vectors] = {}
        self._lexicon = lexicon.Installed()

    def columns(self, path: Path) -> list[Column]:
        if path not in self._schemas:
            name = tasks.load(self._graph, path)
            with self._graph._database.writing() as session:
                for step in (SENSES, KEYS):
                    step.ensure(Catalog(session), name)
                self._schemas[path] = columns.read(session, name)
        return self._schemas[path]

    def case(self, task: tasks.Task, weight: float = 1, *sides: list[Column]) -> Case:
        source, target = sides or (self.columns(task.source), self.columns(task.target))
        profiles = Profiles(source, target, self._embed, self._lexicon)
        nothing = np.empty(0, np.int64)
        comparison = Comparison(profiles, candidates(profiles, 10, nothing, nothing))
        return Case(task, comparison, weight * min((MIDDLING / len(source)) ** 0.5, 1.5))

    def _embed(self, texts: list[str]) -> Vectors:
        if new := sorted(set(texts) - self._vectors.keys()):
            self._vectors.update(zip(new, encoder.encode(new).astype(np.float16), strict=True))
        return np.array([self._vectors[text] for text in texts], np.float32)


def training_cases(bench: Workbench, shared: Path) -> list[Case]:
    public = [tasks.public(shared, name) for name in tasks.PUBLIC]
    public += [tasks.with_rows(shared, name) for name in tasks.WITH_ROWS]
    made = [tasks.romaji(shared, name, bench.folder) for name in DEVELOPMENT_ROMAJI]
    made += [tasks.halves(shared, name, bench.folder) for name in tasks.DATABASES]
    return [
        *(bench.case(task) for task in public),
        *(bench.case(task, MADE) for task in made),
        *_cases_on_values(bench, [task for task in public + made if task.source.is_dir()]),
        *_written_cases(bench),
    ]


def _cases_on_values(bench: Workbench, with_rows: list[tasks.Task]) -> Iterator[Case]:
    """Tasks with most of the source's names hidden; and one task's source with another's target."""
    chance = random.Random(0)
    small = [task for task in with_rows if len(bench.columns(task.target)) < MIDDLING]
    for task in small:
        source = [
            _nameless(column, at) if chance.random() < 0.7 else column
            for at, column in enumerate(bench.columns(task.source))
        ]
        yield bench.case(task, MADE, source, bench.columns(task.target))
    for one, other in zip(small * 2, small[1:] + small[:1] + small[3:] + small[:3], strict=True):
        yield bench.case(
            tasks.Task(f"{one.name} to {other.name}", one.source, other.target, {}), WRITTEN
        )


def _nameless(column: Column, number: int) -> Column:
    name = f"x{number}"
    return replace(column, own_name=name, english=name, japanese="", tokens=[], senses=[])


def _written_cases(bench: Workbench) -> Iterator[Case]:
    """Whole schemas, excerpts and narrow ones; some lose types and keys, or tables' names."""
    chance = random.Random(0)
    pairs = [chance.sample(pair, 2) for pair in combinations(written.schemas(bench.folder), 2)]
    related = [
        (one, other) for one, other in pairs if len(one.subjects & other.subjects) >= RELATED
    ]
    strangers = [(one, other) for one, other in pairs if (one, other) not in related]
    whole = related + chance.sample(strangers, STRANGERS)
    # Only large schemas have tables that resemble a counterpart and are none, as real ones do.
    for pair in related:
        if all(len({table for table, _ in schema.labels}) >= LARGE for schema in pair):
            yield bench.case(written.task(*pair), 1)
            yield bench.case(written.task(*reversed(pair)), 1)
    for number, pair in enumerate(whole + chance.choices(2 * related + whole, k=EXCERPTS)):
        task = written.task(*pair)
        sides = [bench.columns(task.source), bench.columns(task.target)]
        if number >= len(whole):
            sides = _excerpts(task, sides, chance)
        if chance.random() < 0.3:
            sides = [
                [replace(c, type="", is_primary=False, refers_to="") for c in s] for s in sides
            ]
        if chance.random() < 0.2:
            sides[0] = [
                replace(c, table=c.table._replace(english="", subject="")) for c in sides[0]
            ]
        yield bench.case(task, WRITTEN, *sides)
        if number >= len(whole):
            yield bench.case(task, WRITTEN, *(_narrowed(s, 3 + number % 4) for s in sides))


def _narrowed(columns: list[Column], width: int) -> list[Column]:
    """The first few columns of each table."""
    tables = groupby(columns, lambda column: column.table)
    return [column for _, own in tables for column in islice(own, width)]


def _excerpts(
    task: tasks.Task, sides: list[list[Column]], chance: random.Random
) -> list[list[Column]]:
    """One to three tables of the source, and for each a table of the target.

    That is often its counterpart, and otherwise the table that shares most of its columns' names.
    """
    partners: dict[str, list[str]] = defaultdict(list)
    for (table, _), places in task.gold.items():
        partners[table] += sorted(other for other, _ in places)
    names = [list(dict.fromkeys(column.table.name for column in side)) for side in sides]
    sources = chance.sample(names[0], chance.randint(1, 3))
    targets = []
    for table in sources:
        mine = {column.english for column in sides[0] if column.table.name == table}
        others = [c for c in sides[1] if c.table.name not in partners[table]]
        shared = Counter(column.table.name for column in others if column.english in mine)
        if partners[table] and chance.random() < 0.8:
            targets.append(chance.choice(partners[table]))
        else:
            targets.append(shared.most_common(1)[0][0] if shared else chance.choice(names[1]))
    return [
        [column for column in side if column.table.name in chosen]
        for side, chosen in zip(sides, (sources, targets), strict=True)
    ]
