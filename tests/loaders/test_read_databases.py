import socket
import sqlite3
import sys
import traceback
import uuid
from contextlib import closing

import pyarrow as pa
import pytest
import sqlalchemy as sa
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy.dialects import oracle, postgresql

from kg.errors import InputError
from kg.loaders.database import _was_lowered
from kg.loaders.definitions import ColumnDefinition as Column
from kg.loaders.definitions import Key
from kg.loaders.definitions import TableDefinition as Table
from kg.loaders.rows.places import read_rows
from kg.loaders.rows.records import Reading
from kg.loaders.schema import read_schema
from kg.loaders.urls import is_url, public_name

SECRET = "hunter2"


def failure(source):
    """The whole traceback, as a program that does not catch the error would print it."""
    with pytest.raises(InputError) as caught:
        read_schema(source)
    assert "\n" not in str(caught.value)
    return "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("prefix", ["", "sqlite:///"])
def test_sqlite_by_path_and_by_url(tmp_path, prefix):
    path = tmp_path / "the #1 shop.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript("""
            CREATE TABLE people (id INTEGER PRIMARY KEY AUTOINCREMENT);
            CREATE TABLE orders (buyer REFERENCES people -- who pays
            );
            ALTER TABLE orders ADD COLUMN due DATE;
            CREATE VIEW everything AS SELECT * FROM orders;""")
    people, orders = read_schema(f"{prefix}{path}")
    key = Column("id", "INTEGER", primary_key=True, bare=True, filled_by="counter")
    assert people == Table("people", (key,), bare=True, keys=(Key("primary", ("id",)),))
    assert [column[:6] for column in orders.columns] == [
        ("buyer", "", "who pays", False, "people", "id"),
        ("due", "DATE", "", False, "", ""),
    ]


def test_a_missing_sqlite_file_is_not_created(tmp_path):
    assert "no such SQLite file" in failure(f"sqlite:///{tmp_path}/absent.db")
    assert not list(tmp_path.iterdir())


def test_postgres(postgres):
    url, connection = postgres
    assert "shows no tables" in failure(url)
    connection.execute("""
        CREATE TABLE people (id int PRIMARY KEY, home point);
        CREATE SCHEMA old;
        CREATE TABLE old.people ("Boss" int REFERENCES people, name varchar(9));
        COMMENT ON TABLE old.people IS '社員';
        COMMENT ON COLUMN old.people.name IS '氏名';
        CREATE VIEW everyone AS SELECT * FROM people""")
    old = (
        Column("Boss", "INTEGER", "", False, "people", "id"),
        Column("name", "VARCHAR(9)", "氏名"),
    )
    new = Column("id", "INTEGER", primary_key=True, not_null=True), Column("home")
    boss = Key("foreign", ("Boss",), "people", ("id",), "public")
    assert read_schema(url) == [
        Table("people", old, "社員", "old", keys=(boss,)),
        Table("people", new, "", "public", keys=(Key("primary", ("id",)),)),
    ]


CONSTRAINED = [
    "CREATE TABLE orders (shop int, number int, PRIMARY KEY (shop, number))",
    """CREATE TABLE parts (
        shop int NOT NULL, number int,
        state varchar(4) DEFAULT 'new' CHECK (state IN ('new', 'o''k')),
        size int CHECK (size IN (-1, 2)), twice int GENERATED ALWAYS AS (size * 2) STORED,
        UNIQUE (state, size), FOREIGN KEY (shop, number) REFERENCES orders (shop, number))""",
]


def assert_constrained(url):
    orders, parts = read_schema(url)
    assert orders.keys == (Key("primary", ("shop", "number")),)
    assert {key[:4] for key in parts.keys} == {
        ("unique", ("state", "size"), "", ()),
        ("foreign", ("shop", "number"), "orders", ("shop", "number")),
    }
    shop, number, state, size, twice = parts.columns
    assert (shop.not_null, number.not_null, number.default) == (True, False, "")
    assert state.default.startswith("'new'") and twice.filled_by == "formula"
    assert (state.allowed, size.allowed) == (("new", "o'k"), ("-1", "2"))


def test_postgres_constraints(postgres):
    for statement in CONSTRAINED:
        postgres[1].execute(statement)
    assert_constrained(postgres[0])


def test_postgres_rows_are_sampled_by_a_user_who_may_only_read(postgres, caplog):
    url, connection = postgres
    reader = f"kg_{uuid.uuid4().hex}"
    connection.execute(f"""
        CREATE TABLE "Big %" AS SELECT n FROM generate_series(1, 50000) n;
        CREATE TABLE odd (day date, data bytea, tags text[], ok bool);
        INSERT INTO odd VALUES ('infinity', 'ab', '{{a,b}}', true), (NULL, NULL, NULL, NULL);
        CREATE TABLE closed AS SELECT 1 AS n;
        ANALYZE;
        CREATE ROLE {reader} LOGIN PASSWORD '{SECRET}';
        GRANT SELECT ON "Big %", odd TO {reader}""")
    url = sa.make_url(url).set(username=reader, password=SECRET).render_as_string(False)
    try:
        rows = sampled(url, 5000)
    finally:
        connection.execute(f"DROP OWNED BY {reader}; DROP ROLE {reader}")
    is_sample, [numbers] = rows["Big %"]
    assert is_sample and 2000 < len(numbers) <= 5000 and max(map(int, numbers)) > 20_000
    first = ["infinity", "\\x6162", "{a,b}", "true"]
    assert rows["odd"] == (False, [[cell, None] for cell in first])
    assert rows["closed"] == (False, []) and "permission denied" in caplog.text


def sampled(url, most):
    """For each table, whether it has more rows, and the values of its columns."""
    return {
        rows.table.name: (
            rows.sampled,
            [pa.chunked_array(parts).to_pylist() for parts in zip(*rows.batches, strict=True)],
        )
        for rows in read_rows([url], Reading(sample=most))
    }


@pytest.fixture
def mysql(server):
    """The URL of a new database, for a new user who may only read it, and an owner's connection."""
    address, name = sa.make_url(server("KG_TEST_MYSQL")), f"kg_{uuid.uuid4().hex[:20]}"
    engine = sa.create_engine(address.set(drivername="mysql+pymysql"), poolclass=sa.NullPool)
    with engine.connect() as connection:
        run = connection.exec_driver_sql
        run(f"CREATE DATABASE {name} CHARACTER SET utf8mb4")
        run(f"CREATE USER {name}@localhost IDENTIFIED BY 'é鍵'")
        run(f"GRANT SELECT ON {name}.* TO {name}@localhost")
        run(f"USE {name}")
        yield address.set(username=name, password="é鍵", database=name), run
        run(f"DROP DATABASE {name}")
        run(f"DROP USER {name}@localhost")


def test_mysql(mysql):
    url, run = mysql[0].render_as_string(hide_password=False), mysql[1]
    assert "shows no tables" in failure(url)
    run("CREATE TABLE people (id bigint PRIMARY KEY, face vector(3), home point) COMMENT '社員'")
    run("""CREATE TABLE pets (owner bigint NOT NULL UNIQUE, kind enum('a','b') COMMENT '種類',
        FOREIGN KEY (owner) REFERENCES people (id))""")
    run("CREATE VIEW everyone AS SELECT * FROM people")
    people, pets = read_schema(url)
    assert (people.name, people.description, pets.name) == ("people", "社員", "pets")
    assert [column[:6] for column in people.columns + pets.columns] == [
        ("id", "bigint", "", True, "", ""),
        ("face", "vector(3)", "", False, "", ""),
        ("home", "point", "", False, "", ""),
        ("owner", "bigint", "", False, "people", "id"),
        ("kind", "enum('a','b')", "種類", False, "", ""),
    ]
    assert pets.columns[1].allowed == ("a", "b")


def test_mysql_constraints(mysql):
    for statement in CONSTRAINED:
        mysql[1](statement)
    assert_constrained(mysql[0].render_as_string(hide_password=False))


def test_mysql_rows_and_rights_to_one_column(mysql):
    url, run = mysql
    run("CREATE TABLE `a %%` (n int, ok bit(1), home point, day date, word text)", ())
    run("INSERT INTO `a %%` VALUES (1, 1, POINT(1, 2), '2024-01-31', '鍵')", ())
    run("INSERT INTO `a %%` (n) VALUES (2), (3)", ())
    run("COMMIT")
    address = url.render_as_string(hide_password=False)
    is_sample, (numbers, oks, homes, days, words) = sampled(address, 2)["a %"]
    assert is_sample and homes[0].startswith("\\x") and not sampled(address, 3)["a %"][0]
    assert [numbers, oks, days, words] == [
        ["1", "2"],
        ["1", None],
        ["2024-01-31", None],
        ["鍵", None],
    ]
    run(f"REVOKE SELECT ON {url.database}.* FROM {url.username}@localhost")
    run(f"GRANT SELECT (n) ON `a %%` TO {url.username}@localhost", ())
    assert sampled(address, 9) == {"a %": (False, [["1", "2", "3"]])}


@pytest.mark.parametrize("change", [{"password": SECRET}, {"username": "x"}, {"database": "x"}])
def test_mysql_says_why_it_refuses(mysql, change):
    printed = failure(mysql[0].set(**change).render_as_string(hide_password=False))
    assert "Access denied" in printed and SECRET not in printed and "鍵" not in printed


def test_only_names_that_sqlalchemy_lowered_are_bare():
    dialect = oracle.dialect()
    names = map(dialect.normalize_name, ["EMP", "DEPT#", "emp", "Emp", "MY EMP", "SELECT"])
    assert [name for name in names if _was_lowered(name, dialect)] == ["emp"]
    assert not _was_lowered("emp", postgresql.dialect())


def test_a_wrong_password_is_not_printed(postgres):
    url = sa.make_url(postgres[0]).set(password=SECRET).render_as_string(hide_password=False)
    printed = failure(url)
    assert "password authentication failed" in printed and SECRET not in printed


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("postgres://kg:{secret}@{address}/db", "cannot be read .*refused"),
        ("postgresql://kg@{address}/db?password={secret}", "cannot be read .*refused"),
        ("postgresql://kg:a@{secret}@{address}/db", "%40 for an @"),
        ("postgresql:/kg:{secret}@{address}/db", "the URL cannot be read"),
        ("nosuch://kg:{secret}@{address}/db", "no dialect nosuch"),
        ("mysql://kg:{secret}@{address}/db", r"pip install 'pymysql\[rsa\]'"),
        ("mysql://kg:{secret}@{address}", "names no database"),
        (" postgres://kg:{secret}@{address}/db\n", "cannot be read .*refused"),
    ],
)
def test_a_failure_is_explained_without_the_password(monkeypatch, template, message):
    monkeypatch.setitem(sys.modules, "pymysql", None)
    with socket.socket() as reserved:  # bound and not listening, so it refuses connections
        reserved.bind(("127.0.0.1", 0))
        url = template.format(secret=SECRET, address=f"127.0.0.1:{reserved.getsockname()[1]}")
        with pytest.raises(InputError, match=message):
            read_schema(url)
        assert SECRET not in failure(url)


@pytest.mark.parametrize(
    ("source", "public"),
    [
        ("postgresql://me:pw@host:5432/db", "postgresql://me@host:5432/db"),
        ("postgresql://host/db?sslpassword=pw&port=1", "postgresql://host/db?port=1"),
        ("mssql+pyodbc:///?odbc_connect=UID%3Dme%3BPWD%3Dpw", "mssql+pyodbc:///"),
        ("oracle://scott/pw@host", "oracle://scott@host"),
        ("sqlite:///data/me@work.db", "sqlite:///data/me@work.db"),
    ],
)
def test_public_names(source, public):
    assert is_url(source) and public_name(source) == public


def test_a_path_is_not_a_url():
    path = r"C:\dumps\me@work?.sql"
    assert not is_url(path) and public_name(path) == path


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text("Z1@:/?#;=%", min_size=1, max_size=8),
    st.sampled_from(["x://me:{}@host:1/db?port=2", "x://me@host:1/db?pwd={}", "x://host?pwd={}"]),
)
def test_no_part_of_an_unescaped_password_is_public(password, template):
    assert "Z" not in public_name("db" + template.format(password))
