"""The matching tasks: public ones on names and on rows, and some that are made from other data."""

import csv
import gzip
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.measure import read
from kg.api import Graph

PUBLIC = ("gdc", "omap_cms", "omap_mimic", "po_cidx_excel", "po_noris_apertum", "rematch_mimic")
WITH_ROWS = ("gdc_values", "museums", "t2d_places", "travel_tours", "video_games")
DATABASES = ("flights", "ja_retail", "nutrients")
# Real schemas of different fields, though NBA and OdbVue both have countries and roles.
# No weights are fitted on them.
UNRELATED = (
    ("sqlserver_utf16_nba", "sqlite_chinook"),
    ("sqlite_chinook", "sqlserver_utf16_nba"),
    ("sqlserver_utf16_nba", "oracle_sqlcl_odbvue"),
    ("sqlite_chinook", "oracle_sqlcl_odbvue"),
    ("mysql_japanese_emarf", "sqlserver_utf16_nba"),
)
ROMAJI = ("emarf", "expense_workflow", "hanbaikanri", "sf_sales_stock")
Place = tuple[str, str]


class Task(NamedTuple):
    name: str
    source: Path
    target: Path
    gold: dict[Place, set[Place]]

    def load(self, graph: Graph) -> tuple[str, str]:
        return load(graph, self.source), load(graph, self.target)

    def mrr(self, ranked: dict[Place, list[Place]], depth: int = 10) -> float:
        """Of the first true target; at depth 1, how often it is first."""
        return fmean(
            next((1 / n for n, t in enumerate(ranked.get(s, [])[:depth], 1) if t in targets), 0)
            for s, targets in self.gold.items()
        )

    def f1(self, pairs: set[tuple[Place, Place]]) -> float:
        """Over pairs: a column with four true targets needs all four."""
        true = {(source, target) for source, targets in self.gold.items() for target in targets}
        return 2 * len(pairs & true) / (len(pairs) + len(true))

    def column_f1(self, pairs: set[tuple[Place, Place]]) -> float:
        """Over source columns: one true target is enough, and a second counts only as proposed."""
        right = {source for source, target in pairs if target in self.gold.get(source, ())}
        return 2 * len(right) / (len(pairs) + len(self.gold))


def name_of(path: Path) -> str:
    return f"{path.parent.name} {path.stem}"


def load(graph: Graph, path: Path) -> str:
    """A folder holds rows."""
    loader = graph.load_data if path.is_dir() else graph.load_schema
    return loader(path, name=name_of(path)).name


def public(shared: Path, name: str) -> Task:
    folder = shared / "data/schema/matching" / name
    return Task(name, folder / "source.csv", folder / "target.csv", _gold(folder))


def with_rows(shared: Path, name: str) -> Task:
    folder = shared / "data/rows/matching" / name
    return Task(name, folder / "source", folder / "target", _gold(folder))


def _gold(folder: Path) -> dict[Place, set[Place]]:
    gold = defaultdict(set)
    for row in read(folder / "gold.csv"):
        source_table, source_column, target_table, target_column = map(str.strip, row.values())
        gold[source_table, source_column].add((target_table, target_column))
    return dict(gold)


def unrelated(shared: Path, source: str, target: str) -> Task:
    folder = shared / "data/schema/ddl"
    name = f"{source.rpartition('_')[2]} to {target.rpartition('_')[2]}"
    return Task(name, folder / f"{source}.sql", folder / f"{target}.sql", {})


def halves(shared: Path, name: str, folder: Path) -> Task:
    """Half of a database's rows against the other half, in tables that are only numbered.

    Each side lacks some columns. A target is named by its meaning, or else only numbered.
    """
    database, chance = shared / "data/rows/databases" / name, random.Random(name)
    meanings = {(r["table"], r["column"]): r["meaning"] for r in read(database / "meanings.csv")}
    task = Task(name, folder / name / "source", folder / name / "target", {})
    for number, file in enumerate(sorted((database / "tables").iterdir())):
        with gzip.open(file, "rt", encoding="utf-8", newline="") as text:
            header, *rows = csv.reader(text)
        table, other = file.name.removesuffix(".csv.gz"), f"t{number}"
        sources = {at: column for at, column in enumerate(header) if chance.random() < 0.85}
        targets: dict[int, str] = {}
        for at in chance.sample(range(len(header)), round(0.85 * len(header))):
            words = " ".join(meanings.get((table, header[at]), "").split()[:4])
            is_named = words and words not in targets.values() and chance.random() < 0.6
            targets[at] = words if is_named else f"field {len(targets)}"
            if at in sources:
                task.gold[table, header[at]] = {(other, targets[at])}
        _write_rows(task.source / f"{table}.csv", sources, rows[::2])
        _write_rows(task.target / f"{other}.csv", targets, rows[1::2])
    return task


def _write_rows(path: Path, columns: dict[int, str], rows: Iterable[Sequence[str]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns.values(), *([r[at] for at in columns] for r in rows)])


def romaji(shared: Path, name: str, folder: Path) -> Task:
    """Table names are hidden, duplicates removed and the order shuffled."""
    gold = defaultdict(set)
    for row in read(shared / f"data/schema/romaji/{name}.csv"):
        if row["meaning"].strip():
            gold["s", row["column"].strip()].add(("t", row["meaning"].strip()))
    sides = sorted(gold), sorted(set().union(*gold.values()))
    (folder / name).mkdir(exist_ok=True)
    files = folder / name / "source.csv", folder / name / "target.csv"
    for file, places in zip(files, sides, strict=True):
        random.Random(0).shuffle(places)
        write_schema(file, places)
    return Task(name, *files, dict(gold))


def proposals(rows: Iterable[dict[str, str]]) -> dict[Place, list[Place]]:
    """Each source column's targets, from the rows that `kg match` prints."""
    ranked = defaultdict(list)
    for row in rows:
        source, target = ((row[f"{s}_table"], row[f"{s}_column"]) for s in ("source", "target"))
        ranked[source].append(target)
    return ranked


def write_schema(path: Path, rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("table", "column"), *rows])
