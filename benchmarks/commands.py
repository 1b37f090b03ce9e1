"""Time and peak memory of each command, on small and large real inputs."""

from pathlib import Path

from benchmarks.measure import kg, new_database, shared_folder


def steps(shared: Path) -> list[tuple[object, ...]]:
    schemas, triples = shared / "data/schema", shared / "data/relations/triples"
    nationality, as_csv = "/people/person/nationality", ("--format", "csv")
    return [
        ("load", "lexicon"),
        ("load", "schema", schemas / "ddl/sqlite_chinook.sql", "--name", "small"),
        ("dictionary", "small"),
        ("load", "schema", schemas / "expansion/nameguess.csv", "--name", "large"),
        ("dictionary", "large", *as_csv),
        *(("disambiguate", "large", "--method", method) for method in ("kde", "kde-em", "knn")),
        ("senses", "large", *as_csv),
        ("query", "MATCH (k:Token) WHERE k.probability > 0.9 RETURN count(k)"),
        ("load", "schema", schemas / "ddl/postgres_pagila.sql", "--name", "other"),
        ("match", "small", "other"),
        ("load", "triples", triples / "fb15k-237/train.tsv.gz"),
        ("rules", nationality),
        ("infer", nationality),
        ("infer", nationality, "--top", 20_000, *as_csv),
        ("infer", nationality, *as_csv),
    ]


def main() -> None:
    print("| command | seconds | MB |\n|---|--:|--:|")
    with new_database() as database:
        for step in steps(shared_folder()):
            run = kg(database, *step)
            shown = " ".join(getattr(word, "name", str(word)) for word in step)
            print(f"| `{shown}` | {run.seconds:.1f} | {run.megabytes:,} |", flush=True)


if __name__ == "__main__":
    main()
