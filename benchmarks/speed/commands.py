"""Large schemas, and the commands that should feel instant."""

import random
from pathlib import Path

from benchmarks import measure
from benchmarks.matching_tasks import write_schema
from kg.base.names import split


def recombined(data: Path, path: Path, count: int) -> Path:
    """A large schema of new names, each the start of one real name and the end of another."""
    rows = measure.read(data / "schema/expansion/nameguess.csv")
    names = [row["column"] for row in rows if len(split(row["column"])) > 1]
    generator = random.Random(0)

    def name() -> str:
        first, second = generator.sample(names, 2)
        return f"{first[: split(first)[0].stop]}_{second[split(second)[1].start :]}"

    tables = [f"{name()}_{number}" for number in range(count // 20)]
    write_schema(path, ((table, name()) for table in tables for _ in range(20)))
    return path


def columns(data: Path, database: Path) -> None:
    """From the file to the dictionary, each time in a new database."""

    def dictionary(count: int, title: str) -> float:
        own, path = database.with_name(title), database.with_name("schema.csv")
        load = measure.kg(own, "load", "schema", recombined(data, path, count))
        run = measure.kg(own, "dictionary", "schema", "--format", "csv")
        assert len(run.rows()) == count
        measure.show(title, run._replace(seconds=load.seconds + run.seconds))
        return load.seconds + run.seconds

    with measure.cold_cache():
        dictionary(100_000, "100,000 columns, cold")
        small, large = dictionary(10_000, "10,000 columns"), dictionary(100_000, "100,000 columns")
    print(f"{large / small:.1f} times as long for ten times the columns")


def small(_: Path, database: Path) -> None:
    with measure.cold_cache():
        measure.show("the first `demo`", measure.kg(database.with_name("first.db"), "demo"))
        measure.show("`demo` in a later new database", measure.kg(database, "demo"))
    for command in (["--help"], ["status"], ["query", "MATCH (t:Term) RETURN t.name LIMIT 5"]):
        runs = sorted((measure.kg(database, *command) for _ in range(5)), key=lambda r: r.seconds)
        measure.show(f"`{command[0]}`, median of 5", runs[2])
