import hashlib
import io
import random
import zipfile

import numpy as np
import pyarrow as pa
import pyarrow.parquet
import pytest

from kg.errors import InputError, NotFoundError
from kg.loaders.rows.records import inferred, whole
from kg.schemas import store
from kg.schemas.rows import sketch, tally
from kg.schemas.rows.profiling import profile_table


@pytest.fixture(autouse=True)
def secret(monkeypatch):
    monkeypatch.setenv(sketch.VARIABLE, "for the tests")


def profiles(semicolons=False, **columns):
    cells = [pa.array(map(str, values), pa.string()) for values in columns.values()]
    batches = [[each[at : at + 5000] for each in cells] for at in range(0, len(cells[0]), 5000)]
    rows = whole(inferred("t", columns), batches)._replace(semicolons=semicolons)
    return profile_table(rows, sketch.Signer(), lambda column: False)


def profile(values, name="c"):
    return profiles(**{name: values.split("|") if isinstance(values, str) else values})[name]


@pytest.mark.parametrize(
    ("name", "values", "kind", "ends"),
    [
        ("no", "yes|no|No", "flag", ""),
        ("c", "4.0|NA|-3|1e2", "integer", "-3 100"),
        ("c", "1.234,50|0,25|7", "decimal", "0.25 1234.5"),
        ("c", "$1,200.00|($5.50)", "money", "-5.5 1200"),
        ("c", "5%|12.5 %", "percent", "5 12.5"),
        ("c", "１２|３", "integer", "3 12"),
        ("c", "007|120|033", "identifier", ""),
        ("built_year", "1999|2004", "year", "1999 2004"),
        ("c", "31.01.2024|1.2.2023|0000-00-00", "date", "2023-02-01 2024-01-31"),
        ("c", "01/31/2024|02/01/2023", "date", "2023-02-01 2024-01-31"),
        ("c", "May 29, 1953|July 31, 1954", "date", "1953-05-29 1954-07-31"),
        ("c", "2024年1月31日|2023年12月1日", "date", "2023-12-01 2024-01-31"),
        ("c", "20240131|20231201", "date", "2023-12-01 2024-01-31"),
        (
            "c",
            "2024-01-31 00:00:00|2024-02-01T09:30Z",
            "timestamp",
            "2024-01-31 2024-02-01 09:30:00",
        ),
        ("c", "9:05 AM|1:00 PM", "time", "09:05:00 13:00:00"),
        ("c", "France|Japan|United States", "country", ""),
        ("c", "EUR|USD|SEK", "currency", ""),
        ("c", "a@example.com|b@example.org", "email", ""),
        ("c", "NULL| |\\N", "empty", ""),
    ],
)
def test_kinds_and_ranges(name, values, kind, ends):
    found = profile(values, name)
    assert (found.kind, f"{found.minimum} {found.maximum}".strip()) == (kind, ends)


def test_na_is_missing_only_among_figures():
    assert (profile("1|NA|2|").nulls, profile("DE|NA|FR|").nulls) == (2, 1)


def test_other_columns_settle_an_ambiguous_one(caplog):
    found = profiles(
        a=["1.234", "2.500"], b=["0,5", "1"], c=["01/02/2024"] * 2, d=["31/01/2024"] * 2
    )
    assert (found["a"].minimum, found["c"].minimum, caplog.text) == ("1234", "2024-02-01", "")
    assert profiles(True, a=["1.234", "2.5"], b=["1.234", "2.500"])["b"].minimum == "1.234"
    assert not profile("01/02/2024|03/04/2024").minimum and "day or the month" in caplog.text


def test_a_long_column_keeps_exact_ends_and_counts_nearly_right(monkeypatch):
    monkeypatch.setattr(tally, "MOST_VALUES", 24_000)
    generator = np.random.default_rng(0)
    numbers = generator.integers(1, 80_000, 60_000) * (generator.random(60_000) < 0.6)
    marked = [f"{n:,}" if n else "NA" for n in numbers]
    found = profiles(plain=numbers, marked=marked, key=generator.permutation(60_000))
    plain, key = found["plain"], found["key"]
    assert (plain.minimum, plain.maximum, plain.deciles[3]) == ("0", str(numbers.max()), 0)
    assert plain.distinct_count == pytest.approx(len(set(numbers)), rel=0.04)
    assert (found["marked"].maximum, found["marked"].nulls) == (plain.maximum, sum(numbers == 0))
    assert (key.is_unique, key.distinct_count, plain.is_unique) == (True, 60_000, False)
    assert sketch.overlap(plain.sketch, key.sketch).of_first == pytest.approx(0.75, abs=0.06)


def test_overlap_ignores_spelling_and_needs_the_same_secret(monkeypatch):
    first = profile("Oslo|Rome|Bonn|Riga").sketch
    assert sketch.overlap(first, profile("OSLO| rome ").sketch)[:3] == (2, 0.5, 1)
    assert sketch.overlap(profile("1,5|2").sketch, profile("1.50|2.0").sketch).shared == 2
    monkeypatch.setenv(sketch.VARIABLE, "another")
    other = profile("Oslo|Rome|Bonn|Riga").sketch
    assert sketch.overlap(first, other) is None and not set(first.hashes) & set(other.hashes)


def test_the_secret_is_made_once_and_only_its_owner_reads_it(monkeypatch, tmp_path):
    monkeypatch.delenv(sketch.VARIABLE)
    monkeypatch.setattr(sketch.platformdirs, "user_config_path", lambda name: tmp_path / name)
    assert sketch.Signer().name == sketch.Signer().name
    [file] = (tmp_path / "kg").iterdir()
    assert not file.stat().st_mode & 0o077


@pytest.mark.parametrize(
    ("name", "values", "is_listed"),
    [
        ("c", "O|C", True),
        ("c", "In progress|Shipped|on_hold", True),
        ("状態区分", "受付|出荷済", True),
        ("c", "Smith|Baker|Jones", False),
        ("c", "Peter|Mary", False),
        ("c", "asthma|none", False),
        ("c", "hot|cold", True),
        ("c", "山田|佐藤", False),
        ("c", "open|jdoe", False),
        ("status", "ok|call 555 0100 234", False),
        ("approved_by", "AB|CD", False),
        ("religion", "none|other", False),
        ("pwd", "sun|moon", False),
    ],
)
def test_only_a_plainly_harmless_list_is_kept(name, values, is_listed):
    assert bool(profile(values.split("|") * 9, name).codes) == is_listed


PLANTED = {
    "c1": ["Margaret Okonkwo", "Thomas Lindqvist"],
    "c2": ["mo@example.com", "tl@example.com"],
    "c3": ["4111111111111111", "5500005555555559"],
    "c4": ["hunter2!", "tr0ub4dor"],
    "c5": ["1971-03-17", "1984-11-23"],
    "c6": ["83417", "129563"],
    "c7": ["078-05-1120", "219-09-9999"],
    "pin": ["739146", "582037"],
    "diagnosis": ["asthma", "diabetes"],
}


def test_no_personal_value_reaches_an_output_the_graph_or_a_backup(graph, cli, write, tmp_path):
    rows = [",".join(row) for row in zip(*PLANTED.values(), strict=True)]
    printed = cli(
        "load", "data", write("t.csv", ",".join(PLANTED), *rows * 5), "--name", "s"
    ).output
    printed += cli("profile", "s", "--format", "json").output + cli("keys", "s").output
    graph.backup(tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        names = [name for name in archive.namelist() if name.endswith(".parquet")]
        tables = [pyarrow.parquet.read_table(io.BytesIO(archive.read(name))) for name in names]
    kept = printed + str([table.to_pydict() for table in tables])
    assert "email" in printed and "deciles" in kept
    for value in (value for values in PLANTED.values() for value in values):
        assert value not in kept and hashlib.sha256(value.encode()).hexdigest()[:8] not in kept


def test_a_user_may_ask_for_a_columns_values(graph, write):
    path = write("staff.csv", "owner,salary", "Ann,51234", "Bob,60001", "Ann,51234")
    graph.load_data(path, name="s", show=["staff.own*"])
    assert [(row.values, row.notes) for row in graph.profile("s")] == [
        ("Ann, Bob", ""),
        ("", "private"),
    ]
    with pytest.raises(InputError, match="--show staff.boss"):
        graph.load_data(path, name="s", show=["staff.boss"])


def test_the_profile_is_the_same_however_the_file_was_saved(graph, write):
    generator = random.Random(0)
    rows = [(f"{n:04}", f"{generator.uniform(1, 5000):,.2f}", n % 28 + 1) for n in range(400)]
    clean = [f"{code},{size.replace(',', '')},2024-03-{day:02}" for code, size, day in rows]
    german = [f"{c};{s.translate(str.maketrans(',.', '.,'))};{d}.3.2024" for c, s, d in rows]
    graph.load_data(write("a/t.csv", "code,size,day", *clean), name="a")
    graph.load_data(write("b/t.csv", "Bericht", "", "code;size;day", *german[::-1]), name="b")
    assert list(graph.profile("a")) == list(graph.profile("b"))
    assert [row.kind for row in graph.profile("a")] == ["identifier", "decimal", "date"]


def test_rows_join_a_loaded_schema_and_leave_with_it(graph, write):
    script = "CREATE TABLE t (no varchar(3) NOT NULL, -- said no\n n int); CREATE TABLE u (x int)"
    graph.load_schema(write("s.sql", script), name="s")
    with pytest.raises(NotFoundError, match="kg load data"):
        graph.profile("s")
    path = write("T.csv", "N,NO", "1,yes", "2,no")
    assert [graph.load_data(path, name="s").outcome for _ in "12"] == ["replaced", "unchanged"]
    assert graph.columns("s")[0] == ("t", "no", "varchar(3)", "said no")
    assert [row.kind for row in graph.profile("s")] == ["flag", "integer", "empty"]
    types = graph._answer(lambda catalog: [name.type for name in store.names(catalog.session, "s")])
    assert types == ["", "", "BOOLEAN", "int", "int"]
    graph.drop("s")
    for query in ("rows/profiles", "rows/sketches"):
        assert not len(graph._answer(lambda catalog, q=query: catalog.session.run(q, name="s")))


def test_values_inform_the_dictionary(lexical_graph, write):
    folder = write("d/answers.csv", "id,no", "1,yes", "2,no", "3,no").parent
    write("d/tickets.csv", "title,no", "a,11", "b,12", "c,13")
    lexical_graph.load_data(folder, name="s")
    english = [row.english for row in lexical_graph.dictionary("s") if row.column == "no"]
    assert english == ["no", "number"]
