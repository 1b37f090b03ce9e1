"""The commands of a migration, and the parts that need no database."""

import sqlite3
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kg
from kg.review.migration import codes, expressions
from kg.schemas import sql

OLD = """CREATE TABLE clients (client_id INT PRIMARY KEY, name VARCHAR(40), state CHAR(1));
    CREATE TABLE fonts (glyph TEXT);"""
NEW = """CREATE TABLE client (client_id INT PRIMARY KEY, name VARCHAR(40), realm CHAR(4) NOT NULL,
    state TEXT CHECK (state IN ('open', 'shut')), loud TEXT GENERATED ALWAYS AS (upper(name)));"""


def load(graph, write):
    graph.load_schema(write("old.sql", OLD))
    graph.load_schema(write("new.sql", NEW))
    return graph


def test_a_required_column_comes_first_until_it_has_a_value(lexical_graph, write, cli):
    graph = load(lexical_graph, write)
    pairs = [(f"clients.{name}", f"client.{name}") for name in ("client_id", "name", "state")]
    graph.decide("old", "new", accept=pairs, accept_tables=[("clients", "client")])
    held = cli("export", "old", "new", "--format", "sql")
    assert "client.realm" in held.stdout.splitlines()[3] and "held back: 1 of 1" in held.stderr
    assert [row[:3] for row in graph.fills("old", "new")] == [("client", "realm", "required")]

    cli("fill", "old", "new", "CLIENT.realm", "--value", "west")
    codes = ("old", "new", "clients.state", "client.state")
    cli("recode", *codes, "--code", "1", "open", "--null", "9")
    graph.load_schema(write("new.sql", NEW, "CREATE TABLE zebra (stripe INT);"))
    cli("export", "old", "new", "--dialect", "sqlite", "--accepted-only", "-o", "a.sql")
    database = sqlite3.connect(":memory:")
    database.executescript(f"{OLD}{NEW} INSERT INTO clients VALUES (1, 'a', 1), (2, 'b', 9);")
    database.executescript(Path("a.sql").read_text("utf-8"))
    assert database.execute("SELECT * FROM client").fetchall() == [
        (1, "a", "west", "open", "A"),
        (2, "b", "west", None, "B"),
    ]
    assert "1,open,decided" in cli("codes", "old", "new", "--format", "csv").stdout

    cli("fill", "old", "new", "client.realm", "--undo")
    cli("recode", *codes, "--undo")
    assert "realm,required" in cli("fills", "old", "new", "--format", "csv").stdout
    assert not list(graph.codes("old", "new"))
    assert (
        "go with SQL"
        in cli("export", *codes[:2], "--skip-existing", "-o", "a.csv", status=1).stderr
    )


def test_a_table_is_not_copied_into_itself(lexical_graph, write, cli):
    ddl = "CREATE TABLE clients (client_id INT PRIMARY KEY, name TEXT);"
    for name in ("old", "new"):
        lexical_graph.load_schema(write(f"{name}.sql", ddl), name=name)
    export = ("export", "old", "new", "--format", "sql")
    assert '\nFROM "old".clients AS s;' in cli(*export).stdout
    moved = cli(*export, "--dialect", "mysql", "--target-namespace", '"New one"').stdout
    assert "\nINSERT INTO `New one`.clients (" in moved and "\nFROM clients AS s;" in moved


def test_a_bad_value_is_not_stored(graph, write, cli, snapshot):
    load(graph, write)
    before = snapshot()
    for arguments, message in [
        (["fill", "client.relm", "--value", "x"], "did you mean 'client.realm'"),
        (["fill", "client.realm", "--value", "northern"], "too long"),
        (["fill", "client.realm", "--null"], "NOT NULL"),
        (["fill", "client.realm", "--sql", "west"], "single quotes"),
        (["fill", "client.realm", "--sql", "glyph", "--from", "clients"], "clients has no column"),
        (["fill", "client.realm", "--undo"], "No value was given"),
        (["fill", "client.client_id", "--value", "1.5"], "no value of"),
        (["fill", "client.loud", "--value", "x"], "computes"),
        (["recode", "clients.state", "client.state", "--code", "1", "ajar"], "only open, shut"),
        (["recode", "clients.state", "client.state", "--undo"], "No code was given"),
    ]:
        assert message in cli(arguments[0], "old", "new", *arguments[1:], status=1).stderr
    assert snapshot() == before


@pytest.mark.parametrize(
    "text",
    [
        *("", "1; DROP TABLE a", "1, 2", "1) FROM a --", "'open", "a b", "*", "a.*", ":name"),
        *("SELECT 1", "DELETE FROM a", "max(a)", "generate_series(1, 9)", "(" * 5000),
        "(WITH gone AS (DELETE FROM a RETURNING 1) SELECT 1)",
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_one_expression_is_refused(text):
    with pytest.raises(kg.InputError, match="not one SQL expression"):
        expressions.parse(text, "postgres")


@pytest.mark.parametrize(
    "text",
    [
        *("NULL", "-1", "true", "now()", "CURRENT_DATE", "a::int", "a || 'x'", "left(a, 3)"),
        *("CASE WHEN a THEN 1 END", "row_number() OVER (ORDER BY a)", "sum(a) OVER ()", "(a)"),
        *("(SELECT max(a) FROM b)", "a IS NULL", "NOT a", "greatest(a, 0)", "DATE '2024-01-01'"),
    ],
)
def test_an_expression_is_taken(text):
    assert expressions.parse(text, "postgres").sql()


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("M F", "Female Male Other", "M:Male F:Female"),
        ("yes no", "0 1", "yes:1 no:0"),
        ("DEU JPN", "JP DE", "DEU:DE JPN:JP"),
        ("IP canceled", "in_progress cancelled", "IP:in_progress canceled:cancelled"),
        ("S", "single separated", ""),
        ("paid", "partially_paid unpaid", ""),
        ("1 2 A+", "10 20 A-", ""),
    ],
)
def test_codes_are_paired_only_where_one_fits_best(ours, theirs, expected):
    pairs = dict(pair.split(":") for pair in expected.split())
    assert codes.suggest(ours.split(), theirs.split()) == pairs


@given(st.lists(st.text('a."\n ', min_size=1, max_size=4), min_size=1, max_size=3))
def test_a_qualified_name_is_taken_apart_again(names):
    assert sql.parts(".".join(map(sql.identifier, names))) == [(name, False) for name in names]
