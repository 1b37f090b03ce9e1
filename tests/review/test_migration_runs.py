"""Migrations run on real databases. The matches are given, so that no matcher's guess counts."""

import datetime
import shutil
import sqlite3
import uuid
from typing import NamedTuple

import psycopg
import pymysql
import pytest
import sqlalchemy as sa
import sqlglot

from kg.graph.database import at
from kg.review.migration.dialects import BY_NAME
from kg.review.migration.given import Given
from kg.review.migration.pairs import Match
from kg.review.migration.plan import Plan
from kg.review.migration.schema import Schema, named, read_schema
from kg.review.migration.script import Script
from kg.review.migration.selects import Namespaces
from kg.schemas.keys.stored import declared
from kg.schemas.matching.stored import TablePair

pytestmark = pytest.mark.embedded


class Database(NamedTuple):
    dialect: str
    run: object  # a script
    rows: object  # of a query, sorted


def _sorted(rows):
    return sorted(map(tuple, rows), key=str)


@pytest.fixture
def sqlite():
    connection = sqlite3.connect(":memory:")
    connection.execute("PRAGMA foreign_keys = ON")
    yield Database("sqlite", connection.executescript, lambda sql: _sorted(connection.execute(sql)))
    connection.close()


@pytest.fixture
def postgresql(postgres):
    _, connection = postgres
    return Database("postgres", connection.execute, lambda sql: _sorted(connection.execute(sql)))


@pytest.fixture
def mysql(server):
    url, name = sa.make_url(server("KG_TEST_MYSQL")), f"kg_{uuid.uuid4().hex}"
    connection = pymysql.connect(
        host=url.host,
        port=url.port,
        user=url.username,
        password=url.password,
        autocommit=True,
        client_flag=pymysql.constants.CLIENT.MULTI_STATEMENTS,
    )
    with connection, connection.cursor() as cursor:

        def run(sql):
            cursor.execute(sql)
            rows = _sorted(cursor.fetchall())
            while cursor.nextset():
                pass
            return rows

        run(f"CREATE DATABASE {name}; USE {name}")
        yield Database("mysql", run, run)
        run(f"ROLLBACK; DROP DATABASE {name}")


@pytest.fixture(params=["sqlite", "postgresql", "mysql"])
def database(request):
    return request.getfixturevalue(request.param)


class Case:
    """Two schemas with their rows. A match is `FROM TO`, with + between the parts of FROM.

    The tables of a match correspond, in the order of writing, unless it ends in `borrowed`.
    """

    def __init__(self, graph, folder, old, new, matches, profiled=False):
        self.graph, self.ddl = graph, f"{old}\n{new}"
        self.matches = [match.split() for match in matches.split(",")]
        if (loaded := folder / f"{hash(self.ddl)}.db").exists():  # for another database
            shutil.copy(loaded, graph.path)
            return
        for name, text in (("old", old), ("new", new)):
            (path := folder / f"{name}.sql").write_text(text, "utf-8")
            (graph.load_data if profiled else graph.load_schema)(path, name=name)
        shutil.copy(graph.path, loaded)

    def plan(self, dialect="postgres", skips_existing=False):
        with at(self.graph.path).reading() as session:
            sides = [read_schema(session, n, is_source=n == "old") for n in ("old", "new")]
            given = Given(session, "old", "new")
        source, target = (
            Schema(name, tables, list(declared(tables)))
            for name, tables in zip(("old", "new"), sides, strict=True)
        )
        ours, theirs = ({named(c): c for c in side.columns.values()} for side in (source, target))
        matches, pairs = [], {}
        for parts, into, *borrowed in self.matches:
            for place, name in enumerate(parts.split("+"), 1):
                matches.append(Match(ours[name], theirs[into], 0.9, False, place * ("+" in parts)))
            ends = source.table_of(ours[name]).key, target.table_of(theirs[into]).key
            if not borrowed:
                pairs.setdefault(ends, TablePair(*ends, "", "", 1 / (1 + len(pairs)), False, ""))
        tables = list(pairs.values())
        return Plan(source, target, tables, matches, given, BY_NAME[dialect], skips_existing)

    def script(self, dialect="postgres", **options):
        return "\n".join(Script(self.plan(dialect, **options), Namespaces()).lines())

    def run(self, database, **options):
        database.run(self.ddl)
        database.run(script := self.script(database.dialect, **options))
        # These have no server here, so they are only parsed, once.
        for dialect in ("sqlserver", "oracle") if database.dialect == "sqlite" else ():
            trees = sqlglot.parse(self.script(dialect, **options), BY_NAME[dialect].in_sqlglot)
            assert any(isinstance(tree, sqlglot.exp.Insert) for tree in trees)
        return script


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("cases")


@pytest.fixture
def case(graph, folder, monkeypatch):
    monkeypatch.setenv("KG_SKETCH_SECRET", "test")
    return lambda *texts, **options: Case(graph, folder, *texts, **options)


def texts(rows):
    """SQLite has no type for dates or truth, and the drivers differ about decimals."""

    def plain(value):
        is_date = isinstance(value, datetime.date)
        return str(value) if is_date else value if isinstance(value, str | None) else float(value)

    return [tuple(map(plain, row)) for row in rows]


def test_parents_come_first_and_joins_lose_no_row(case, database):
    case(
        """CREATE TABLE lands (code CHAR(2) PRIMARY KEY, title TEXT);
        CREATE TABLE clients (id INT PRIMARY KEY, line1 TEXT, line2 TEXT,
            land CHAR(2) REFERENCES lands (code));
        CREATE TABLE sales (id INT PRIMARY KEY, client INT REFERENCES clients (id));
        INSERT INTO lands VALUES ('NO', 'Norway');
        INSERT INTO clients VALUES (1, 'Quay 1', ' Oslo ', 'NO'), (2, '', 'Bergen', NULL),
            (3, NULL, '', NULL);
        INSERT INTO sales VALUES (7, 2);""",
        """CREATE TABLE buyer (id INT PRIMARY KEY, address TEXT, country TEXT);
        CREATE TABLE a_deal (id INT PRIMARY KEY, buyer INT REFERENCES buyer (id));""",
        """sales.id a_deal.id, sales.client a_deal.buyer, clients.id buyer.id,
        clients.line1+clients.line2 buyer.address, lands.title buyer.country borrowed""",
    ).run(database)
    assert database.rows("SELECT * FROM buyer") == [
        (1, "Quay 1, Oslo", "Norway"),
        (2, "Bergen", None),
        (3, None, None),
    ]
    assert database.rows("SELECT * FROM a_deal") == [(7, 2)]


def test_text_keys_are_numbered_and_their_references_follow(case, database):
    case(
        """CREATE TABLE staff (code CHAR(3) PRIMARY KEY, name TEXT,
            boss CHAR(3) REFERENCES staff (code));
        CREATE TABLE desks (room INT PRIMARY KEY, owner CHAR(3) REFERENCES staff (code));
        INSERT INTO staff VALUES ('ZOE', 'Zoe', NULL), ('ABE', 'Abe', 'ZOE');
        INSERT INTO desks VALUES (1, 'ABE'), (2, 'ZOE'), (3, NULL);""",
        """CREATE TABLE person (id INT PRIMARY KEY, name TEXT, chief INT REFERENCES person (id));
        CREATE TABLE seat (room INT PRIMARY KEY, person INT);
        INSERT INTO person VALUES (40, 'Old', NULL);""",
        """staff.code person.id, staff.name person.name, staff.boss person.chief,
        desks.room seat.room, desks.owner seat.person""",
    ).run(database)
    assert database.rows("SELECT * FROM person") == [
        (40, "Old", None),
        (41, "Abe", 42),
        (42, "Zoe", None),
    ]
    assert database.rows("SELECT * FROM seat") == [(1, 41), (2, 42), (3, None)]


def test_a_reference_follows_a_key_that_comes_from_another_column(case, sqlite):
    case(
        """CREATE TABLE parts (id INT PRIMARY KEY, code TEXT NOT NULL UNIQUE, n INT);
        CREATE TABLE uses (n INT, part INT REFERENCES parts (id));
        INSERT INTO parts VALUES (1, 'nail', 0); INSERT INTO uses VALUES (5, 1);""",
        """CREATE TABLE ware (code TEXT PRIMARY KEY, n INT);
        CREATE TABLE need (n INT, ware TEXT REFERENCES ware (code));""",
        "parts.code ware.code, parts.n ware.n, uses.n need.n, uses.part need.ware",
    ).run(sqlite)
    assert sqlite.rows("SELECT * FROM need") == [(5, "nail")]


def test_two_sources_of_one_table_keep_their_children(case, database):
    given = case(
        """CREATE TABLE buyers (id INT PRIMARY KEY, name TEXT);
        CREATE TABLE sellers (id INT PRIMARY KEY, name TEXT);
        CREATE TABLE trades (id INT PRIMARY KEY, buyer INT REFERENCES buyers (id),
            seller INT REFERENCES sellers (id));
        INSERT INTO buyers VALUES (1, 'b1'), (5, 'b5');
        INSERT INTO sellers VALUES (1, 's1'), (2, 's2');
        INSERT INTO trades VALUES (1, 5, 1), (2, 1, 2);""",
        """CREATE TABLE party (id INT PRIMARY KEY, name TEXT, role CHAR(1) NOT NULL);
        CREATE TABLE deal (id INT PRIMARY KEY, a INT REFERENCES party (id),
            b INT REFERENCES party (id));""",
        """buyers.id party.id, buyers.name party.name, sellers.id party.id, sellers.name party.name,
        trades.id deal.id, trades.buyer deal.a, trades.seller deal.b""",
    )
    given.graph.fill("old", "new", "party.role", value="B")
    given.graph.fill("old", "new", "party.role", value="S", source_table="sellers")
    given.run(database)
    both = "FROM deal d JOIN party x ON x.id = d.a JOIN party y ON y.id = d.b"
    assert database.rows(f"SELECT d.id, x.id, x.name, x.role, y.name, y.role {both}") == [
        (1, 5, "b5", "B", "s1", "S"),
        (2, 1, "b1", "B", "s2", "S"),
    ]


def test_a_warehouse_looks_up_its_surrogate_keys(case, database):
    case(
        """CREATE TABLE goods (goods_id CHAR(4), label TEXT);
        CREATE TABLE counts (c_goods_id CHAR(4), count_date CHAR(10), amount INT);
        INSERT INTO goods VALUES ('A', 'new nail'), ('B', 'bolt');
        INSERT INTO counts VALUES ('A', '2024-03-01', 5), ('B', '', 6), ('?', NULL, 7);""",
        """CREATE TABLE days (d_sk INT PRIMARY KEY, d_date DATE);
        CREATE TABLE ware (w_sk INT PRIMARY KEY, w_code CHAR(4) NOT NULL, w_label TEXT);
        CREATE TABLE fact (ware INT REFERENCES ware (w_sk), day INT REFERENCES days (d_sk), n INT);
        INSERT INTO days VALUES (9, '2024-03-01');
        INSERT INTO ware VALUES (1, 'A', 'old nail');""",
        """counts.c_goods_id fact.ware, counts.count_date fact.day, counts.amount fact.n,
        goods.goods_id ware.w_code, goods.label ware.w_label""",
    ).run(database)
    assert database.rows("SELECT * FROM fact") == [(2, 9, 5), (3, None, 6), (None, None, 7)]


def test_lines_take_their_header_and_strangers_are_no_rows(case, database):
    script = case(
        """CREATE TABLE heads (id INT PRIMARY KEY, shop TEXT, clerk TEXT);
        CREATE TABLE rows_of (head INT REFERENCES heads (id), n INT, amount INT);
        CREATE TABLE setup (a INT, remark TEXT);
        INSERT INTO heads VALUES (1, 'north', 'Al');
        INSERT INTO rows_of VALUES (1, 1, 10), (1, 2, 20), (NULL, 3, 30);
        INSERT INTO setup VALUES (1, 'stray');""",
        "CREATE TABLE sale (shop TEXT, clerk TEXT, n INT, amount INT, remark TEXT);",
        """heads.shop sale.shop, heads.clerk sale.clerk, rows_of.n sale.n,
        rows_of.amount sale.amount, setup.remark sale.remark""",
    ).run(database)
    assert database.rows("SELECT shop, amount, remark FROM sale") == [
        ("north", 10, None),
        ("north", 20, None),
        (None, 30, None),
    ]
    assert "--   setup to sale" in script


def test_a_split_table_keeps_its_halves_together(case, database):
    case(
        """CREATE TABLE folk (id INT PRIMARY KEY, name TEXT, street TEXT, trade VARCHAR(9));
        INSERT INTO folk VALUES (4, 'Al', 'Elm', 'baker'), (8, 'Bo', 'Oak', 'baker'),
            (9, 'Cy', 'Ash', NULL);""",
        """CREATE TABLE home (id INT PRIMARY KEY, street TEXT);
        CREATE TABLE job (id INT PRIMARY KEY, title VARCHAR(9) NOT NULL UNIQUE);
        CREATE TABLE person (id INT PRIMARY KEY, name TEXT, home INT REFERENCES home (id),
            job INT REFERENCES job (id));""",
        "folk.id person.id, folk.name person.name, folk.street home.street, folk.trade job.title",
    ).run(database)
    joins = "JOIN home h ON h.id = p.home LEFT JOIN job j ON j.id = p.job"
    assert database.rows(f"SELECT p.id, street, title FROM person p {joins}") == [
        (4, "Elm", "baker"),
        (8, "Oak", "baker"),
        (9, "Ash", None),
    ]
    assert database.rows("SELECT * FROM job") == [(1, "baker")]


def test_tables_that_refer_to_each_other(case, database):
    back = "ALTER TABLE shop ADD boss INT REFERENCES worker (id);"
    case(
        """CREATE TABLE stores (code CHAR(1) PRIMARY KEY, town TEXT);
        CREATE TABLE staff (code CHAR(2) PRIMARY KEY, store CHAR(1) REFERENCES stores (code));
        INSERT INTO stores VALUES ('a', 'Ayr'), ('b', 'Bude');
        INSERT INTO staff VALUES ('x', 'b'), ('y', 'a');
        ALTER TABLE stores ADD chief CHAR(2) REFERENCES staff (code);
        UPDATE stores SET chief = 'y' WHERE code = 'a';""",
        f"""CREATE TABLE shop (id INT PRIMARY KEY, town TEXT);
        CREATE TABLE worker (id INT PRIMARY KEY, shop INT NOT NULL REFERENCES shop (id)); {back}""",
        """stores.code shop.id, stores.town shop.town, stores.chief shop.boss,
        staff.code worker.id, staff.store worker.shop""",
    ).run(database)
    assert database.rows("SELECT * FROM shop") == [(1, "Ayr", 2), (2, "Bude", None)]
    assert database.rows("SELECT * FROM worker") == [(1, 2), (2, 1)]


def test_casts_follow_how_the_rows_are_written(case, database):
    script = case(
        """CREATE TABLE a (day VARCHAR(10), packed INT, price VARCHAR(12), paid CHAR(1),
            born DATE, n INT, word TEXT, size INT);
        INSERT INTO a VALUES ('31.01.2024', 20240131, '1.234,50', 'Y', '1990-05-06', 7, 'ten', 1),
            ('02.03.2023', 20230302, '0,25', 'N', NULL, NULL, 'two', NULL),
            ('', NULL, 'n/a', NULL, NULL, NULL, NULL, NULL);""",
        """CREATE TABLE b (day DATE, packed DATE, price DECIMAL(8, 2), paid BOOLEAN,
            birth_year INT, n VARCHAR(5), word INT, size INT NOT NULL DEFAULT 3);""",
        """a.day b.day, a.packed b.packed, a.price b.price, a.paid b.paid, a.born b.birth_year,
        a.n b.n, a.word b.word, a.size b.size""",
        profiled=True,
    ).run(database)
    assert set(texts(database.rows("SELECT * FROM b"))) == {
        ("2024-01-31", "2024-01-31", 1234.5, 1, 1990, "7", None, 1),
        ("2023-03-02", "2023-03-02", 0.25, 0, None, None, None, 3),
        (None, None, None, None, None, None, None, 3),
    }
    assert "Left out word: a.word holds text that is no number." in script


def test_codes_are_suggested_and_the_rest_is_asked_for(case, database):
    given = case(
        """CREATE TABLE a (id INT PRIMARY KEY, status CHAR(4));
        INSERT INTO a VALUES (1, 'O'), (2, 'SHP'), (3, 'X'), (4, 'O'), (5, NULL);""",
        """CREATE TABLE b (id INT PRIMARY KEY,
            status VARCHAR(9) CHECK (status IN ('open', 'shipped', 'cancelled')));""",
        "a.id b.id, a.status b.status",
        profiled=True,
    )
    assert {code[4:] for code in given.plan().codes()} == {
        ("O", "open", "suggested"),
        ("SHP", "shipped", "suggested"),
        ("X", None, "missing"),
    }
    assert "status has no code for 'X'" in given.script() and "\nINSERT" not in given.script()
    given.graph.recode("old", "new", "a.status", "b.status", {"X": "cancelled"})
    given.run(database)
    statuses = [status for _, status in database.rows("SELECT * FROM b")]
    assert statuses == ["open", "shipped", "cancelled", "open", None]


def test_rows_that_the_target_has_already(case, database):
    given = case(
        """CREATE TABLE terms (id INT PRIMARY KEY, title VARCHAR(9) NOT NULL);
        CREATE TABLE bills (id INT PRIMARY KEY, term INT REFERENCES terms (id));
        INSERT INTO terms VALUES (1, 'credit'), (2, 'cash');
        INSERT INTO bills VALUES (1, 1), (2, 2);""",
        """CREATE TABLE term (id INT PRIMARY KEY, title VARCHAR(9) NOT NULL UNIQUE);
        CREATE TABLE bill (id INT PRIMARY KEY, term INT REFERENCES term (id));
        INSERT INTO term VALUES (1, 'cash');""",
        "terms.id term.id, terms.title term.title, bills.id bill.id, bills.term bill.term",
        profiled=True,
    )
    held = given.script()
    assert "title already has values" in held and "It waits for terms to term." in held
    given.run(database, skips_existing=True)
    assert database.rows("SELECT b.id, title FROM bill b JOIN term t ON t.id = b.term") == [
        (1, "credit"),
        (2, "cash"),
    ]


def test_values_that_do_not_fit_hold_their_statement_back(case):
    script = case(
        """CREATE TABLE a (name TEXT, n INT, day DATE, tag TEXT);
        INSERT INTO a VALUES ('Bartholomew', 70000, NULL, 'x'), ('Al', 1, '2020-01-02', 'x');""",
        """CREATE TABLE b (name CHAR(4), n SMALLINT, day DATE NOT NULL, tag TEXT UNIQUE,
            ref CHAR(2) NOT NULL DEFAULT '' UNIQUE);""",
        "a.name b.name, a.n b.n, a.day b.day, a.tag b.tag",
        profiled=True,
    ).script()
    opening = script.partition("BEGIN;")[0]
    for reason in ("up to 11 char", "from 1 to 70000", "none in 1 of 2", "tag must be", "b.ref"):
        assert reason in opening
    assert "\nINSERT" not in script and "Bartholomew" not in script


def test_given_values_stay_text_and_expressions_join(case, database):
    given = case(
        """CREATE TABLE lands (code CHAR(2) PRIMARY KEY, title TEXT);
        CREATE TABLE a (id INT PRIMARY KEY, land CHAR(2) REFERENCES lands (code), n INT);
        CREATE TABLE kids (id INT PRIMARY KEY, a INT REFERENCES a (id));
        INSERT INTO lands VALUES ('NO', 'Norway');
        INSERT INTO a VALUES (1, 'NO', 0), (2, NULL, 0); INSERT INTO kids VALUES (1, 2);""",
        """CREATE TABLE b (id INT PRIMARY KEY, note TEXT NOT NULL, place TEXT, kids INT, n INT,
            since DATE);
        CREATE TABLE kid (id INT PRIMARY KEY, b INT REFERENCES b (id));""",
        "a.id b.id, a.n b.n, kids.id kid.id, kids.a kid.b",
    )
    odd = "it's \\'); DROP TABLE a; --\n100% 日本"
    for column, value in {
        "note": {"value": odd},
        "since": {"value": "2024-02-29"},
        "id": {"sql": "id + 100 -- */"},
        "place": {"sql": "upper(lands.title) || '!'"},
        "kids": {"sql": "(SELECT count(*) FROM kids k WHERE k.a = a.id)"},
        "n": {"null": True},
    }.items():
        given.graph.fill("old", "new", f"b.{column}", **value)
    given.run(database)
    assert texts(database.rows("SELECT * FROM b")) == [
        (101, odd, "NORWAY!", 0, None, "2024-02-29"),
        (102, odd, None, 1, None, "2024-02-29"),
    ]
    assert database.rows("SELECT * FROM kid") == [(1, 102)]


def test_generated_columns_and_the_types_of_postgresql(case, postgresql):
    case(
        """CREATE TABLE a (id INT PRIMARY KEY, n INT, twice INT, mood TEXT, token TEXT, ok INT);
        CREATE TABLE logs (id INT PRIMARY KEY, a INT REFERENCES a (id));
        CREATE TABLE tags (id INT PRIMARY KEY, name TEXT);
        INSERT INTO a VALUES (7, 2, 0, 'glad', '00000000-0000-0000-0000-000000000001', 5);
        INSERT INTO logs VALUES (50, 7); INSERT INTO tags VALUES (3, 'x');""",
        """CREATE TYPE mood AS ENUM ('glad', 'sad');
        CREATE TABLE "B" (id INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, n INT,
            twice INT NOT NULL GENERATED ALWAYS AS (2 * n) STORED, mood mood, token UUID, ok BOOL);
        CREATE TABLE log (id INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, b INT REFERENCES "B");
        CREATE TABLE Tag (ID SERIAL PRIMARY KEY, name TEXT);""",
        """a.id B.id, a.n B.n, a.twice B.twice, a.mood B.mood, a.token B.token, a.ok B.ok,
        logs.id log.id, logs.a log.b, tags.id Tag.ID, tags.name Tag.name""",
    ).run(postgresql)
    postgresql.run("""INSERT INTO "B" (n) VALUES (0); INSERT INTO tag (name) VALUES ('y')""")
    assert postgresql.rows('SELECT id, twice, mood, ok FROM "B"') == [
        (7, 4, "glad", True),
        (8, 0, None, None),
    ]
    assert postgresql.rows("SELECT * FROM log") == [(1, 7)]
    assert postgresql.rows("SELECT * FROM tag") == [(3, "x"), (4, "y")]


def test_a_value_that_was_not_seen_is_refused_rather_than_cut(case, postgresql):
    given = case(
        """CREATE TABLE a (n INT); CREATE TABLE c (n INT);
        INSERT INTO a VALUES (1); INSERT INTO c VALUES (12345);""",
        "CREATE TABLE b (n INT); CREATE TABLE d (n VARCHAR(2));",
        "a.n b.n, c.n d.n",
    )
    with pytest.raises(psycopg.DataError):
        given.run(postgresql)
    postgresql.run("ROLLBACK")
    assert postgresql.rows("SELECT * FROM b") == []
