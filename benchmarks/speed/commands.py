"""Large schemas, and the commands that should feel instant."""

from pathlib import Path

from benchmarks import measure
from benchmarks.commands import recombined


def columns(data: Path, database: Path) -> None:
    """From the file to the dictionary, each time in a new database."""

    def dictionary(count: int, title: str) -> float:
        own, path = database.with_name(title), database.with_name("schema.csv")
        load = measure.kg(own, "load", "schema", recombined(data.parent, path, count))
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
