import csv
import io
import shutil
import sqlite3
from pathlib import Path
from urllib.parse import unquote

import openpyxl
import pytest

import kg
from kg.schemas.sql import identifier

OLD = """CREATE TABLE staff (
    email VARCHAR(200), birth_date CHAR(8), salary INTEGER, "=fax" TEXT);"""
NEW = """CREATE TABLE employee (
    email VARCHAR(80), birth_date DATE, salary BIGINT, zebra BLOB);"""
HEADER = "source_table,source_column,target_table,target_column"
EMAIL = ("staff", "email", "employee", "email")
FAX = ("staff", "=fax", "employee", "zebra")


def match_both(graph, folder):
    for name, ddl in (("old", OLD), ("new", NEW)):
        (folder / f"{name}.sql").write_text(ddl)
        graph.load_schema(folder / f"{name}.sql")
    graph.match("old", "new")
    return graph


@pytest.fixture(scope="module")
def loaded(wordnet_database, tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    return match_both(kg.open(shutil.copy(wordnet_database, folder)), folder).path


@pytest.fixture
def matched(lexical_graph, loaded, tmp_path):
    if not lexical_graph.path:
        return match_both(lexical_graph, tmp_path)
    shutil.copy(loaded, lexical_graph.path)
    return lexical_graph


@pytest.fixture
def unmatched(graph, write):
    """Without WordNet, which deciding does not need."""
    graph.load_schema(write("old.sql", OLD))
    graph.load_schema(write("new.sql", NEW))
    return graph


def decided(graph):
    return {decision[:5] for decision in graph.decisions("old", "new")}


def test_later_decisions_override_earlier_ones(unmatched, cli):
    pair = ("STAFF.Email", "employee.email")
    cli("decide", "old", "new", "--reject", *pair, "--no-match", "staff.=fax")
    assert decided(unmatched) == {(*EMAIL, "reject"), ("staff", "=fax", "", "", "no match")}
    done = unmatched.decide("old", "new", accept=[pair, (FAX[:2], FAX[2:])])
    assert done == (2, 1, 2, 0)
    assert decided(unmatched) == {(*EMAIL, "accept"), (*FAX, "accept")}
    cli("decide", "old", "new", "--undo", "staff.email", "--undo", "staff.=fax")
    assert decided(unmatched) == set()
    for options, message in [
        (["--undo", "staff.email"], "Nothing was decided"),
        (["--no-match", "staff.emial"], "did you mean 'staff.email'"),
        (["--accept", *pair, "--reject", *pair], "contradictory"),
    ]:
        assert message in cli("decide", "old", "new", *options, status=1).stderr


def test_decisions_about_tables(unmatched, cli, write):
    pair = ("staff", "", "employee", "")
    cli("decide", "old", "new", "--exclude-table", "STAFF", "--exclude-target", "employee")
    excluded = {("staff", "", "", "", "exclude"), ("", "", "employee", "", "exclude")}
    assert decided(unmatched) == excluded
    cli("decisions", "old", "new", "-o", "saved.csv")
    cli("decide", "old", "new", "--accept-table", "staff", "employee")
    assert decided(unmatched) == {(*pair, "accept")}
    unmatched.load_decisions("old", "new", "saved.csv")
    assert decided(unmatched) == excluded
    unmatched.decide("old", "new", undo_tables=["staff", "employee"])
    assert decided(unmatched) == set()
    for options, message in [
        (["--exclude-table", "stuff"], "did you mean 'staff'"),
        (["--undo-table", "staff"], "Nothing was decided"),
        (["--accept-table", "staff", "employee", "--exclude-target", "employee"], "contradictory"),
    ]:
        assert message in cli("decide", "old", "new", *options, status=1).stderr
    unmatched.decide("old", "new", reject_tables=[("staff", "employee")])
    unmatched.load_schema(write("newer.sql", "CREATE TABLE crew (a INT);"), name="old")
    assert list(unmatched.decisions("old", "new")) == [(*pair, "reject", "source")]


def test_one_table_is_reviewed_and_then_its_columns(matched, cli):
    shown = cli("review", "old", "new", "--table", "Staff", input="1\n1\nq\n").stdout
    assert shown.index("[1/1] staff\n") < shown.index("[1/4] staff.email")
    assert decided(matched) == {("staff", "", "employee", "", "accept"), (*EMAIL, "accept")}
    [row] = matched.sheet("old", "new", tables=True)
    assert row[:6] == ("staff", "", "employee", "", "accept", 1)


def test_a_name_with_dots_may_need_quotes(graph, write):
    graph.load_schema(write("old.csv", "table,column", "a.b,c", "a,b.c", "a.b,d"))
    graph.load_schema(write("new.sql", NEW))
    with pytest.raises(kg.InputError, match='"a.b"."c" or "a"."b.c"'):
        graph.decide("old", "new", no_match=["a.b.c"])
    graph.decide("old", "new", no_match=['"a"."b.c"', "a.b.d"])
    assert {row[:2] for row in decided(graph)} == {("a", "b.c"), ("a.b", "d")}


def test_the_terminal_keeps_answers_when_input_ends(matched, cli):
    answers = ["n", "u", "9", "a employee.zebro", "1", "r 1"]
    shown = cli("review", "old", "new", input="\n".join(answers) + "\n").stdout
    assert "[1/4] staff.email" in shown and "did you mean 'employee.zebra'" in shown
    assert decided(matched) == {
        (*EMAIL, "accept"),
        ("staff", "birth_date", "employee", "birth_date", "reject"),
    }


def test_an_interrupt_keeps_answers(matched):
    answers, shown = ["a employee.zebra"], []

    def ask():
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    matched.decide("old", "new", no_match=["staff.email"])
    matched.review("old", "new", ask=ask, show=shown.append)
    assert "[1/3] staff.birth_date  CHAR(8)" in shown
    assert ("staff", "birth_date", "employee", "zebra", "accept") in decided(matched)


def test_undoing_an_answer_restores_an_earlier_rejection(matched, cli):
    matched.decide("old", "new", reject=[("staff.email", "employee.zebra")])
    before = decided(matched)
    assert (
        "0 stored, 0 removed" in cli("review", "old", "new", input="a employee.zebra\nu\n").stderr
    )
    assert decided(matched) == before


def test_a_sheet_is_read_back(matched, cli):
    cli("sheet", "old", "new", "--top", 1, "-o", "review.xlsx")
    assert matched.load_decisions("old", "new", "review.xlsx").total == 0
    book = openpyxl.load_workbook("review.xlsx")
    book.active["E2"], book.active["E4"] = "○", "No"
    book.active.append(["staff", "'=fax", "employee", "zebra", "ＯＫ"])
    book.save("review.xlsx")
    cli("decide", "old", "new", "--file", "review.xlsx")
    expected = {
        (*EMAIL, "accept"),
        ("staff", "salary", "employee", "salary", "reject"),
        (*FAX, "accept"),
    }
    assert decided(matched) == expected
    assert {row[:5] for row in matched.sheet("old", "new") if row.decision} == expected
    cli("sheet", "old", "new", "-o", "review.csv")
    assert matched.load_decisions("old", "new", "review.csv") == (0, 0, 3, 0)


def test_a_bad_file_stores_nothing(unmatched, write):
    for row, message in [
        ("staff,salary,employee,salary,maybe", "the decision 'maybe' is unclear"),
        ("staff,salary,employee,salry,y", ".* of new named .* 'employee.salary'"),
        ("staff,salary,,,reject", "target_table is empty"),
        ("staff,EMAIL,employee,email,×", ".* contradictory decision on line 2;"),
        ("staff,email,,,no match", ".* contradictory decision on line 2;"),
    ]:
        file = write("bad.csv", f"{HEADER},decision", "staff,email,employee,email,yes", row)
        with pytest.raises(kg.KgError, match=f"bad.csv, line 3: {message}"):
            unmatched.load_decisions("old", "new", file)
    with pytest.raises(kg.InputError, match="without --accept-all"):
        unmatched.load_decisions("old", "new", file, accept_all=True)
    known = write("known.csv", HEADER, ",".join(EMAIL), "staff,salary,,")
    with pytest.raises(kg.InputError, match="give --accept-all"):
        unmatched.load_decisions("old", "new", known)
    assert decided(unmatched) == set()
    unmatched.load_decisions("old", "new", known, accept_all=True)
    assert decided(unmatched) == {(*EMAIL, "accept")}


def test_decisions_outlive_a_dump_and_are_restored(unmatched, write, cli):
    unmatched.decide("old", "new", accept=[(EMAIL[:2], EMAIL[2:]), (FAX[:2], FAX[2:])])
    cli("decisions", "old", "new", "-o", "saved.csv")
    newer = write(
        "newer.csv",
        "table,column,type,description",
        "STAFF,EMAIL,varchar(200),At work",
        "STAFF,BIRTH_DATE,DATE,",
        "STAFF,SALARY,integer,",
        "STAFF,GRADE,integer,",
    )
    unmatched.load_schema(newer, name="old")
    assert {(f.finding, f.column) for f in unmatched.report("old", "new", only="changes")} == {
        ("description changed", "EMAIL"),
        ("type changed", "BIRTH_DATE"),
        ("added", "GRADE"),
        ("removed", "=fax"),
        ("decided but gone", "=fax"),
    }
    other = kg.open("other.db")
    other.load_schema(newer, name="old")
    other.load_schema("new.sql")
    with pytest.raises(kg.NotFoundError, match="--restore"):
        other.load_decisions("old", "new", "saved.csv")
    assert other.load_decisions("old", "new", "saved.csv", restore=True) == (2, 0, 2, 1)
    assert {d.source_column: d.missing for d in other.decisions("old", "new")} == {
        "EMAIL": "",
        "=fax": "source",
    }


def test_the_report_and_the_exported_rows(matched, cli):
    assert {(f.finding, f.column) for f in matched.report("old", "new")} == {
        ("length conflict", "email"),
        ("type conflict", "birth_date"),
        ("unmapped source", "=fax"),
        ("unmapped target", "zebra"),
    }
    rows = list(csv.DictReader(io.StringIO(cli("export", "old", "new").stdout)))
    assert [(row["source_column"], row["target_column"]) for row in rows] == [
        ("email", "email"), ("birth_date", "birth_date"), ("salary", "salary"), ("'=fax", ""),
    ]  # fmt: skip
    cli("export", "old", "new", "-o", "mapping.xlsx")
    cell = openpyxl.load_workbook("mapping.xlsx").active["B5"]
    assert (cell.value, cell.data_type) == ("=fax", "s")
    for options in (["--format", "xlsx"], ["-o", "no/a.sql"], ["-o", "a.doc"]):
        cli("export", "old", "new", *options, status=1)


def test_sql_runs_and_sssom_validates_with_awkward_names(lexical_graph, cli):
    from sssom.parsers import parse_sssom_table
    from sssom.validators import validate

    odd = "x\nDROP TABLE keep; --"
    ddl = {
        "旧 #": f'''CREATE TABLE "=社員 表" ("氏 ""名"" #|" TEXT, "{odd}" TEXT, email TEXT);''',
        "new": 'CREATE TABLE "order" ("it\'s" TEXT, email TEXT);',
    }
    database = sqlite3.connect(":memory:")
    for name, text in ddl.items():
        database.executescript(text)
        with sqlite3.connect(f"{name}.sqlite") as file:
            file.executescript(text)
        lexical_graph.load_schema(f"{name}.sqlite", name=name)
    names = [column[:2] for column in lexical_graph.columns("旧 #")]
    lexical_graph.decide(*ddl, accept=[(name, "order.it's") for name in names[:2]])

    database.executescript("""CREATE TABLE keep (a); INSERT INTO "=社員 表" VALUES (1, 2, 3);""")
    script = cli("export", *ddl, "--format", "sql").stdout
    database.executescript(script)
    assert "-- Left out" in script
    assert database.execute('SELECT * FROM "order"').fetchall() == [("1", "3")]
    assert database.execute("SELECT * FROM keep").fetchall() == []

    cli("export", *ddl, "-o", "mapping.sssom.tsv")
    mappings = parse_sssom_table(Path("mapping.sssom.tsv"))
    assert not any(report.results for report in validate(mappings).values())
    found = zip(mappings.df.subject_id, mappings.df.mapping_justification, strict=True)
    assert {unquote(subject): why for subject, why in found} == {
        "source:" + "/".join(names[0]): "semapv:ManualMappingCuration",
        "source:" + "/".join(names[1]): "semapv:ManualMappingCuration",
        "source:=社員 表/email": "semapv:CompositeMatching",
    }


def test_an_old_sheet_reverts_no_later_decision(matched, cli):
    matched.decide("old", "new", no_match=["staff.email"])
    cli("sheet", "old", "new", "-o", "review.csv")
    matched.decide("old", "new", accept=[(EMAIL[:2], EMAIL[2:])])
    assert matched.load_decisions("old", "new", "review.csv")[:2] == (0, 0)
    assert decided(matched) == {(*EMAIL, "accept")}


def test_a_name_that_starts_like_a_guard(unmatched, write):
    unmatched.load_schema(write("odd.csv", "table,column", "t,'=a", "t,=b"))
    header = "source_table,source_column,target_table,target_column,decision"
    unmatched.load_decisions("odd", "new", write("d.csv", header, "t,'=a,,,none", "t,'=b,,,none"))
    assert {row.source_column for row in unmatched.decisions("odd", "new")} == {"'=a", "=b"}


def test_tables_of_one_name_are_decided_apart(matched, write, cli):
    tables = "hr.staff", "past.STAFF", "staff", 'hr."hr.odd"', "hr.other"
    ddl = (f"CREATE TABLE {table} (email TEXT);" for table in tables)
    matched.load_schema(write("old.sql", *ddl), name="old")
    names = ["hr.staff", "past.STAFF", "staff", "hr.hr.odd", "other"]
    assert [row.table for row in matched.columns("old")] == names
    matched.decide(
        "old",
        "new",
        accept=[(f"{name}.email", "employee.email") for name in ("past.staff", "hr.hr.odd")],
        no_match=[f"{name}.email" for name in ("hr.staff", "staff", "other")],
    )
    sql = cli("export", "old", "new", "--format", "sql").stdout
    assert [line for line in sql.splitlines() if line.startswith("FROM")] == [
        "FROM past.STAFF s;",
        'FROM hr."hr.odd" s;',
    ]
    assert "source:past/STAFF/email" in cli("export", "old", "new", "--format", "sssom").stdout


def test_a_name_in_another_width_repeats_too(graph, write):
    graph.load_schema(write("s.csv", "schema,table,column", "hr,staff,a", "past,ｓｔａｆｆ,a"))
    assert [row.table for row in graph.columns("s")] == ["hr.staff", "past.ｓｔａｆｆ"]


@pytest.mark.parametrize("name", ["dept#", "amt$", "limit", "受注・番号"])
def test_a_bare_name_stays_bare(name):
    assert (identifier(name, bare=True), identifier(name)) == (name, f'"{name}"')


def test_each_part_of_a_name_is_quoted_as_its_ddl_did(lexical_graph, cli):
    names = ['"Sales".orders', 'hr."Staff"', '"a.b"."Items"', "shop.prices"]
    for schema in ("old", "new"):
        Path(f"{schema}.sql").write_text("".join(f"CREATE TABLE {n} (code# int);" for n in names))
        lexical_graph.load_schema(f"{schema}.sql", name=schema)
    columns = [column[:2] for column in lexical_graph.columns("old")]
    lexical_graph.decide("old", "new", accept=[(column, column) for column in columns])
    script = cli("export", "old", "new", "--format", "sql").stdout
    comments = "".join(lexical_graph.comments("old"))
    for name in names:
        assert f"INSERT INTO {name} (" in script and f"FROM {name} s;" in script
        assert f"COMMENT ON COLUMN {name}.code# IS" in comments
