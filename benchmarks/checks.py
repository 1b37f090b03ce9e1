"""Checks on real data that CI runs. They assert results, never times."""

from pathlib import Path

from benchmarks import matching_tasks as tasks
from benchmarks import passages, semeval
from benchmarks.measure import kg, new_database, read, shared_folder

CSV = ("--format", "csv")


def worked_rules(shared: Path, database: Path) -> None:
    example = shared / "examples/rules"
    kg(database, "load", "mentions", example / "mentions.csv")
    kg(database, "load", "seeds", example / "seeds.csv", "--relation", "causation")
    paper = ("causation", "--method", "paper", "--classes", "none", "--min-support", 2, *CSV)
    for command, file in (("rules", "expected-rules.csv"), ("infer", "expected-hypotheses.csv")):
        expected = read(example / file)
        rows = kg(database, command, *paper).rows()
        assert [{field: row[field] for field in expected[0]} for row in rows] == expected


def real_columns(shared: Path, database: Path) -> None:
    kg(database, "load", "schema", shared / "data/schema/expansion/nameguess.csv")
    assert len(kg(database, "columns", "nameguess", *CSV).rows()) == 9218
    kg(database, "disambiguate", "nameguess", "--method", "kde-em")
    [row] = kg(
        database,
        "query",
        "MATCH (k:Token)-[c:CANDIDATE]->() WITH k, sum(c.probability) AS total "
        "RETURN count(k) AS tokens, max(abs(total - 1)) AS error",
        *CSV,
    ).rows()
    assert int(row["tokens"]) > 15_000 and float(row["error"]) < 1e-9


def real_triples(shared: Path, database: Path) -> None:
    kg(database, "load", "triples", shared / "data/relations/triples/fb15k-237/train.tsv.gz")
    relation = "/people/person/profession"
    rows = kg(database, "infer", relation, "--top", 1000, *CSV).rows()
    seeds = {(row["x"], row["y"]) for row in kg(database, "seeds", relation, *CSV).rows()}
    assert len({(row["x"], row["y"]) for row in rows} - seeds) == 1000


def dumps(shared: Path, database: Path) -> None:
    for dump in read(shared / "data/schema/ddl/counts.csv"):
        kg(database, "load", "schema", shared / "data/schema/ddl" / dump["file"], "--name", "dump")
        columns = kg(database, "columns", "dump", *CSV).rows()
        [tables] = kg(database, "query", "MATCH (t:Table) RETURN count(t) AS n", *CSV).rows()
        assert (tables["n"], str(len(columns))) == (dump["tables"], dump["columns"]), dump


def papers_example(shared: Path, database: Path) -> None:
    kg(database, "load", "schema", shared / "examples/orders.csv")
    words = set("発注 予算 額 入力 変更 理由 種別 社員 納入 予定 見積 品目 姓 名".split())  # noqa: SIM905
    for _ in ("by JMdict", "by Japanese WordNet"):
        lemmas = {row["lemma"] for row in kg(database, "senses", "orders", *CSV).rows()}
        assert lemmas == words | {"identifier", "date", "code", "master", "name"}, lemmas
        kg(database, "load", "lexicon", shared / "data/lexicon/wn-data-jpn.tab.gz")


def dictionary_accuracy(shared: Path, database: Path) -> None:
    floors = {"expansion/nameguess": 0.70, "romaji/expense_workflow": 0.73, "romaji/orca": 0.42}
    for name, floor in floors.items():
        [row] = kg(database, "eval", shared / f"data/schema/{name}.csv", *CSV).rows()
        assert float(row["f1"]) >= floor, (name, row)


def matching_accuracy(shared: Path, database: Path) -> None:
    """The weights were fitted on the public tasks, so those floors only guard against a fall."""
    floors = [
        (tasks.public(shared, "po_cidx_excel"), 0.95),
        (tasks.public(shared, "omap_cms"), 0.47),
        (tasks.romaji(shared, "sf_sales_stock", database.parent), 0.9),
    ]
    for task, floor in floors:
        for name, file in (("source", task.source), ("target", task.target)):
            kg(database, "load", "schema", file, "--name", name)
        rows = kg(database, "match", "source", "target", "--top", 10, *CSV).rows()
        mrr = task.mrr(tasks.proposals(rows))
        assert mrr >= floor, (task.name, mrr)


def tagging_accuracy(shared: Path, database: Path) -> None:
    """On the tuning set, so this too only guards against a fall."""
    row = kg(database, "eval", shared / "data/senses/semeval2007.data.xml", *CSV).rows()[0]
    assert float(row["f1"]) >= 0.68, row


def stated_causes(shared: Path, database: Path) -> None:
    found = semeval.score(shared, "train")
    assert found.precision >= 0.88 and found.f1 >= 0.88, found


def kinds_of_wording(shared: Path, database: Path) -> None:
    cases = passages.read(shared)
    passed = sum(map(passages.passes, cases, passages.stated(cases), strict=False))
    assert passed >= 0.9 * len(cases), passed


def real_text(shared: Path, database: Path) -> None:
    corpus = shared / "data/relations/corpus"
    files = (corpus / f"{name}.jsonl.gz" for name in ("bc5cdr", "ja_case_reports"))
    kg(database, "load", "text", *files)
    for method in ("smoothed", "paper"):
        options = ("--method", method, "--min-support", 2) if method == "paper" else ()
        rows = kg(database, "infer", "causation", *options, "--top", 100, *CSV).rows()
        assert len(rows) == 100
        path = kg(database, "explain", "causation", rows[0]["x"], rows[0]["y"], *CSV).rows()[0]
        assert path["mention_sentence"] and path["seed_sentence"], path


if __name__ == "__main__":
    for check in (
        worked_rules,
        real_columns,
        real_triples,
        dumps,
        papers_example,
        dictionary_accuracy,
        matching_accuracy,
        tagging_accuracy,
        stated_causes,
        kinds_of_wording,
        real_text,
    ):
        with new_database() as path:
            check(shared_folder(), path)
        print(f"{check.__name__}: ok", flush=True)
