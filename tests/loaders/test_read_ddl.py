import gzip
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import InputError
from kg.loaders.ddl import read_ddl
from kg.loaders.definitions import ColumnDefinition as Column
from kg.loaders.schema import read_schema

POSTGRES = r"""
\restrict it's
SET search_path = shop, pg_catalog;
CREATE FUNCTION f() RETURNS void LANGUAGE plpgsql
    SET search_path TO 'elsewhere'
    AS $_$ BEGIN
CREATE TABLE in_body (a int); -- it's
END $_$;
/* outer /* inner */ CREATE TABLE in_comment (a int); */
CREATE UNLOGGED TABLE orders (
    id integer NOT NULL,
    buyer character varying(10)[] DEFAULT ARRAY['a]', E'b\''],
    CONSTRAINT positive CHECK ((id > 0))
);
ALTER TABLE orders ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (START WITH 1);
ALTER TABLE orders_id_seq OWNER TO shop;
COMMENT ON TABLE shop.orders IS 'Orders';
COMMENT ON COLUMN orders.buyer IS 'buyer''s; code';
COPY orders (id, buyer) FROM stdin;
1	it's
go
CREATE TABLE in_data (a int);
\.
ALTER TABLE ONLY shop.orders ADD CONSTRAINT pk PRIMARY KEY (id);
ALTER TABLE ONLY orders ADD CONSTRAINT fk FOREIGN KEY (buyer) REFERENCES shop.people(code);
"""
MYSQL = r"""
/*!40101 SET NAMES utf8mb4 */;
#it's a dump
DROP TABLE IF EXISTS `shop`.`orders`;
CREATE TABLE `shop`.`orders` (
  `id` int(10) unsigned NOT NULL,
  `buyer` enum('a','b,c') CHARACTER SET utf8 DEFAULT 'a' COMMENT 'buyer\'s; code',
  KEY `by_buyer` (`buyer`(3)) USING BTREE,
  CONSTRAINT `fk` FOREIGN KEY (`buyer`) REFERENCES `people` (`code`) ON UPDATE CASCADE
) ENGINE=InnoDB COMMENT='Orders' /*!50100 PARTITION BY HASH (id) */;
INSERT INTO `orders` VALUES (1,'it\'s;\nCREATE TABLE in_data (a int);'),(2,'\\');
/*!50001 CREATE TABLE `view_stand_in` (`a` tinyint) */;
DELIMITER $$
CREATE DEFINER=`root`@`%` PROCEDURE p() BEGIN
  DROP TABLE shop.orders;
  CREATE TABLE in_body (a int);
END$$
DELIMITER ;
ALTER TABLE `orders` ADD PRIMARY KEY (`id`), ADD KEY `k` (`id`), ALGORITHM=INPLACE;
ALTER TABLE `orders` MODIFY `id` int(10) unsigned NOT NULL AUTO_INCREMENT, AUTO_INCREMENT=3;
"""
ORACLE = r"""
REM it's a dump /*
GRANT CREATE TABLE, CREATE PROCEDURE TO shop;
CREATE OR REPLACE EDITIONABLE PACKAGE BODY p AS
  unit VARCHAR2(30) := $$PLSQL_UNIT || q'[it's]' || 'C:\';
  BEGIN EXECUTE IMMEDIATE 'CREATE TABLE in_body (a NUMBER)'; END;
/
PROMPT Creating the shop's tables
  CREATE GLOBAL TEMPORARY TABLE "shop"."orders"
   (	"id" NUMBER(*, 0) NOT NULL ENABLE,
	SUPPLEMENTAL LOG DATA (ALL) COLUMNS
   ) ON COMMIT PRESERVE ROWS STORAGE(INITIAL 65536)
/
BEGIN EXECUTE IMMEDIATE 'ALTER TABLE orders ADD (buyer VARCHAR2(10 BYTE))'; END;
/
ALTER TABLE "shop"."orders" MODIFY ("ID" NOT NULL ENABLE);
ALTER TABLE orders ADD CONSTRAINT pk PRIMARY KEY (ID) USING INDEX ENABLE
  ADD CONSTRAINT fk FOREIGN KEY (buyer) REFERENCES "shop"."people" ("code") ENABLE;
COMMENT ON COLUMN "shop"."orders"."BUYER" IS q'{buyer's; code}';
COMMENT ON TABLE orders IS 'Orders';
"""
SQL_SERVER = r"""
USE [Shop]
GO
CREATE PROCEDURE [shop].[p] AS
CREATE TABLE in_body (a int)
GO
CREATE TYPE [shop].[list] AS TABLE ([a] [int])
CREATE TABLE #scratch (a int)
IF OBJECT_ID(N'[shop].[orders]') IS NULL BEGIN
CREATE TABLE [shop].[orders](
	[id] [int] IDENTITY(1,1) NOT NULL,
	[buyer] [nvarchar](max) NULL,
 CONSTRAINT [pk] PRIMARY KEY CLUSTERED ([id] ASC) WITH (PAD_INDEX = OFF) ON [PRIMARY],
 INDEX ix NONCLUSTERED ([buyer]),
) ON [PRIMARY]
END
INSERT [shop].[orders] ([buyer]) VALUES (N'C:\')
ALTER TABLE [shop].[orders] ADD DEFAULT ('a') FOR [buyer]
ALTER TABLE [shop].[orders] WITH CHECK ADD CONSTRAINT [fk] FOREIGN KEY([buyer])
REFERENCES [shop].[people] ([code])
GO
EXEC sys.sp_addextendedproperty @name=N'MS_Description', @value=N'buyer''s; code' ,
  @level0type=N'SCHEMA',@level0name=N'shop', @level1type=N'TABLE',@level1name=N'orders',
  @level2type=N'COLUMN',@level2name=N'buyer'
EXECUTE [sys].[sp_addextendedproperty] N'MS_Description', N'Orders', N'SCHEMA', [shop],
  N'TABLE', [orders], NULL, NULL;
EXEC sp_addextendedproperty 'MS_Description', 'A key', 'SCHEMA', shop, 'TABLE', orders,
  'CONSTRAINT', id
GO
"""
SQLITE = """
CREATE TABLE IF NOT EXISTS shop.'orders' ( -- Orders
  -- a line of its own describes nothing
  id PRIMARY KEY,
  [buyer] UNSIGNED BIG INT REFERENCES people(code) -- buyer's; code
) WITHOUT ROWID;
CREATE TABLE sqlite_sequence(name,seq);
CREATE TRIGGER t AFTER INSERT ON orders BEGIN DELETE FROM log; END;
"""
DUMPS = {
    "pg_dump": (POSTGRES, "integer", "character varying(10)[]"),
    "mysqldump": (MYSQL, "int(10) unsigned", "enum('a','b,c')"),
    "Oracle": (ORACLE, "NUMBER(*,0)", "VARCHAR2(10 BYTE)"),
    "SQL Server": (SQL_SERVER, "int", "nvarchar(max)"),
    "SQLite": (SQLITE, "", "UNSIGNED BIG INT"),
}


def outline(script):
    tables = read_ddl(script, "dump.sql")
    names = (".".join(filter(None, (t.namespace, t.name))) for t in tables)
    columns = (",".join(c.name for c in t.columns) for t in tables)
    return " ".join(f"{name}({listed})" for name, listed in zip(names, columns, strict=True))


@pytest.mark.parametrize("tool", DUMPS)
@pytest.mark.parametrize("name", ["utf-16.sql", "dump.gz"])
def test_each_dialect_gives_the_same_table(tmp_path, tool, name):
    script, id_type, buyer_type = DUMPS[tool]
    windows = script.replace("\n", "\r\n").encode("utf-16")
    path = tmp_path / name
    path.write_bytes(gzip.compress(script.encode()) if name == "dump.gz" else windows)
    columns = (
        Column("id", id_type, primary_key=True),
        Column("buyer", buyer_type, "buyer's; code", False, "people", "code"),
    )
    [table] = read_schema(path)
    assert (table.name, table.description, table.namespace) == ("orders", "Orders", "shop")
    assert tuple(column[:6] for column in table.columns) == tuple(c[:6] for c in columns)


def test_names_remember_whether_they_were_quoted():
    first, second = read_ddl(
        'CREATE TABLE s."A" (B int, "C" int); CREATE TABLE "s".D ([E] int)', ""
    )
    assert [each.bare for each in (first, *first.columns, second, *second.columns)] == [
        False, True, False, True, False,
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("CREATE TABLE b (LIKE a INCLUDING ALL, z int)", "b(x,y,z)"),
        ("CREATE TABLE b LIKE a", "b(x,y)"),
        ("CREATE TABLE b (y int, z int, CHECK (x > 0)) INHERITS (a)", "b(x,y,z)"),
        ("CREATE TABLE b PARTITION OF a (x DEFAULT 0) FOR VALUES IN (1)", "b(x,y)"),
        ("CREATE TABLE b AS SELECT * FROM a WHERE 1 = 0", "b(x,y)"),
        ("CREATE TABLE b AS (SELECT t.*, f(x, y) AS z, u.w FROM u JOIN a t ON 1)", "b(x,y,z,w)"),
        ("CREATE TABLE b AS WITH q AS (SELECT 1 n) SELECT DISTINCT n m FROM q", "b(m)"),
        ("CREATE TABLE b (p, q) AS SELECT x, y + 1 FROM a", "b(p,q)"),
        ("CREATE TABLE b AS TABLE a", "b(x,y)"),
        ("CREATE TYPE t AS (p int, q text); CREATE TABLE b OF t", "b(p,q)"),
        ("CREATE VIRTUAL TABLE b USING fts5(p, q UNINDEXED, tokenize = 'porter')", "b(p,q)"),
        ("DO $$ BEGIN CREATE TABLE b (p int); END $$; CREATE TABLE c ()", "b(p) c()"),
        ("CREATE TABLE b (p STRUCT<q INT, r ARRAY<INT>>, s INT)", "b(p,s)"),
        ('CREATE TABLE other.a (z int); CREATE TABLE "A" (z int)', "other.a(z) A(z)"),
        ("CREATE TEMP TABLE b (p int); CREATE TABLE IF NOT EXISTS a (z int)", ""),
        ("CREATE TABLE 受注 (受注・番号\u3000int, a$#1 int)", "受注(受注・番号,a$#1)"),
        ('CREATE TABLE "b.c" ("p ""q""" int, [r]]s] int, `t,u` int)', 'b.c(p "q",r]s,t,u)'),
        ("INSERT INTO a VALUES ('it\\'s');\nCREATE TABLE b (p char DEFAULT 'x')", "b(p)"),
        ("/* logs/* */ CREATE TABLE b (p int) /* end */", "b(p)"),
        ("ALTER PUBLICATION p DROP TABLE a; SHOW CREATE TABLE a", ""),
    ],
)
def test_forms_of_definition(script, expected):
    assert outline(f"CREATE TABLE a (x int, y int);\n{script};") == f"a(x,y) {expected}".strip()


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("ALTER TABLE a ADD COLUMN IF NOT EXISTS z int, ADD w int", "a(x,y,z,w)"),
        (
            "ALTER TABLE A ADD z int, comment varchar(9) NULL\nUPDATE a SET x = 1, y = 2",
            "a(x,y,z,comment)",
        ),
        ("ALTER TABLE a DROP COLUMN x, DROP KEY y, ADD PARTITION (PARTITION p)", "a(y)"),
        ("ALTER TABLE a RENAME COLUMN x TO z; ALTER TABLE a CHANGE y w int", "a(z,w)"),
        ("ALTER TABLE a RENAME TO b; RENAME TABLE b TO c; ALTER TABLE c SET SCHEMA s", "s.c(x,y)"),
        ("DROP TABLE a; CREATE TABLE a (z int)", "a(z)"),
        ("CREATE OR REPLACE TABLE a (z int)", "a(z)"),
        ("CREATE TABLE b () INHERITS (a); ALTER TABLE a ADD z int", "a(x,y,z) b(x,y,z)"),
        ("USE `two`;\nDROP TABLE IF EXISTS a; CREATE TABLE a (z int)", "a(x,y) two.a(z)"),
    ],
)
def test_later_statements_change_a_table(script, expected):
    assert outline(f"CREATE TABLE a (x int, y int);\n{script};") == expected


def test_columns_named_like_keywords():
    script = """CREATE TABLE t (
        key varchar(10), index int REFERENCES t (key), period date, comment text, exclude bool,
        prompt text,
        go
        int, rem int, copy int, "constraint" int, fulltext tsvector,
        KEY date (period), UNIQUE (go), FULLTEXT (comment), PERIOD FOR p (period, period))"""
    names = "key,index,period,comment,exclude,prompt,go,rem,copy,constraint,fulltext"
    assert outline(script) == f"t({names})"


def test_types_and_a_reference_to_a_later_primary_key():
    script = """CREATE TABLE a (x timestamp(3) with time zone REFERENCES b, y int[3], z int);
        ALTER TABLE a ALTER COLUMN z TYPE double precision, ALTER y SET NOT NULL;
        CREATE TABLE b (id date PRIMARY KEY)"""
    assert read_ddl(script, "dump.sql")[0].columns == (
        Column("x", "timestamp(3) with time zone", "", False, "b", "id", bare=True),
        Column("y", "int[3]", bare=True, not_null=True),
        Column("z", "double precision", bare=True),
    )


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("CREATE TABLE b (p int;\nCREATE TABLE c (q int);", "line 2: a . in this statement"),
        ("CREATE TABLE b (p int\nCREATE TABLE c (q int));", "line 2: a . in this statement"),
        ("CREATE TABLE b (p int), q int);", "line 2: this . closes nothing"),
        ("CREATE TABLE b (p int\n q int);", "line 3: a column seems to start here"),
        ("CREATE TABLE b (p int,\n + q);", "line 3: expected a column's name"),
        ("CREATE TABLE b (p [int, q int);", "line 2: this . is never closed"),
        ("CREATE TABLE (p int);", "line 2: CREATE TABLE has no name"),
        ("CREATE TABLE b;", "line 2: the table b has no list of columns"),
        ("CREATE TABLE b (LIKE c);", "line 2: the table b takes its columns from c"),
        ("CREATE TABLE b AS SELECT x + y FROM a;", "line 2: .* an expression with no name"),
        ("CREATE TABLE a (z int);", "line 2: a is created again"),
        ("ALTER TABLE b ADD p int;", "line 2: columns are added to b"),
        ("EXEC('CREATE TABLE b (+)');", "line 2: expected a column's name"),
        ("SELECT 'a;\nCREATE TABLE b (p char DEFAULT 'x'); SELECT 'b;", "line 2: a quote opens"),
        ("/* CREATE TABLE b (p int);", "line 2: a comment starts here"),
        ("COPY a FROM stdin;\n1\nCREATE TABLE b (p int);", "line 2: the data of COPY"),
        (f"CREATE TABLE b ({'p' * 1001} int);", "line 2: .* longer than 1,000 characters"),
        ("CREATE TABLE b " + "(" * 501, "line 2: parentheses are nested"),
        ("DROP TABLE a;", "leaves no table"),
    ],
    ids=lambda value: value[:40],
)
def test_a_table_is_never_silently_missing(script, message):
    with pytest.raises(InputError, match=f"dump.sql.*{message}"):
        outline(f"CREATE TABLE a (x int, y int);\n{script}")


def test_tables_that_copy_one_another_are_limited(monkeypatch):
    monkeypatch.setattr("kg.loaders.ddl.create.MAX_COLUMNS", 1000)
    doubling = (f"CREATE TABLE t{n + 1} (LIKE t{n}, LIKE t{n});" for n in range(60))
    with pytest.raises(InputError, match="past 1,000 columns"):
        outline("CREATE TABLE t0 (a int);" + "".join(doubling))


names = st.text("ab語 ,;.()'\"`-/*$#\\", min_size=1, max_size=6)
table_names = names.filter(lambda name: "'" not in name)  # Python's iterdump mis-quotes these
types = st.sampled_from(["", "INT", "VARCHAR(10)", "DECIMAL(9,2)", "DOUBLE PRECISION"])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dictionaries(table_names, st.dictionaries(names, types, min_size=1), min_size=1), names)
def test_a_dump_by_sqlite_is_read_back(schema, value):
    def quote(name):
        return '"' + name.replace('"', '""') + '"'

    with closing(sqlite3.connect(":memory:")) as db:
        for table, columns in schema.items():
            listed = ", ".join(f"{quote(name)} {type_}" for name, type_ in columns.items())
            db.execute(f"CREATE TABLE {quote(table)} ({listed})")
            marks = ",".join("?" * len(columns))
            db.execute(f"INSERT INTO {quote(table)} VALUES ({marks})", [value] * len(columns))
        tables = read_ddl("\n".join(db.iterdump()), "dump.sql")
    assert {t.name: {c.name: c.type for c in t.columns} for t in tables} == schema


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from([script for script, *_ in DUMPS.values()]), st.data())
def test_a_damaged_dump_gives_tables_or_one_line_of_error(script, data):
    start = data.draw(st.integers(0, len(script)))
    end = start + data.draw(st.integers(0, 60))
    damaged = script[:start] + data.draw(st.text("();,.'\"[ \n", max_size=2)) + script[end:]
    try:
        assert all(table.name for table in read_ddl(damaged, "dump.sql"))
    except InputError as error:
        assert str(error).startswith("dump.sql") and "\n" not in str(error)


@pytest.mark.parametrize(
    ("script", "name", "columns"),
    [
        (
            "CREATE EXTERNAL TABLE `dw.ord`(`a.b` int) PARTITIONED BY (`day` string COMMENT 'd')",
            ("dw", "ord"),
            [("a.b", "int", ""), ("day", "string", "d")],
        ),
        ("CREATE TABLE t (a int) PARTITIONED BY (a, days(a))", ("", "t"), [("a", "int", "")]),
        (
            'CREATE TABLE `my-proj.sales.t` (a INT64 OPTIONS(description="Order id"))',
            ("sales", "t"),
            [("a", "INT64", "Order id")],
        ),
        ("CREATE TABLE s.`a.b` (a int)", ("s", "a.b"), [("a", "int", "")]),
        ("create TABLE t cluster by (a)(a NUMBER(38,0))", ("", "t"), [("a", "NUMBER(38,0)", "")]),
        ("CREATE MULTISET TABLE t ,NO FALLBACK (a INTEGER)", ("", "t"), [("a", "INTEGER", "")]),
        (
            "CREATE TABLE l.t (number FOR COLUMN no DECIMAL(7,0), label CHAR(1));"
            "LABEL ON COLUMN l.t (label TEXT IS 'Name'); COMMENT ON l.t (number IS 'No');",
            ("l", "t"),
            [("number", "DECIMAL(7,0)", "No"), ("label", "CHAR(1)", "Name")],
        ),
    ],
)
def test_warehouses(script, name, columns):
    [table] = read_ddl(script, "dump.sql")
    assert (table.namespace, table.name) == name
    assert [column[:3] for column in table.columns] == columns


@pytest.mark.parametrize(
    "element",
    [
        "INDEX i x TYPE minmax GRANULARITY 2",  # ClickHouse
        "INDEX i lower(x) TYPE tokenbf_v1(256, 2, 0)",
        "INDEX i x * y TYPE set(100)",
        "PROJECTION p (SELECT x, count() GROUP BY x)",
        "PROJECTION p INDEX x TYPE basic",
        "CONSTRAINT c ASSUME x > 0",
        "FAMILY f (x, y)",  # CockroachDB
        'FAMILY "primary" (x)',
        "FAMILY (x)",
        "CHECK x > 0",
        "PERIOD FOR valid",
        "INVERTED INDEX i (x)",
        "SHARD KEY (x)",  # SingleStore
        "SORT KEY s (x DESC)",
        "SHARD KEY ()",
        "FULLTEXT USING VERSION 2 f (x)",
        "GLOBAL INDEX i (x)",  # OceanBase
        "PERIOD BUSINESS_TIME (x, y)",  # Db2
        "DISTRIBUTE BY x, y",  # Exasol
        "SYNONYM (other)",  # Spanner
        "SPATIAL geometry (x)",  # MySQL, with indexes named like types
        "KEY map (x, y)",
        "UNIQUE date (x)",
        "INDEX i CLUSTERED COLUMNSTORE",  # SQL Server
    ],
)
def test_other_elements_are_not_columns(element):
    assert outline(f"CREATE TABLE t (x int, y int, {element})") == "t(x,y)"
    assert outline(f"CREATE TABLE t (x int, y int); ALTER TABLE t ADD {element}") == "t(x,y)"


@pytest.mark.parametrize(
    "action",
    [
        "ADD SEARCH OPTIMIZATION ON EQUALITY(x)",
        "ADD ROW ACCESS POLICY p ON (x)",
        "ADD ROW DELETION POLICY (OLDER_THAN(x, INTERVAL 1 DAY))",
        "ADD VERSIONING USE HISTORY TABLE h",
        "ADD RESTRICT ON DROP",
        "ADD IF NOT EXISTS PARTITION (d = 1) LOCATION 'here'",
        "ADD PARTITION (d = 1)",
        "ADD STATISTICS x TYPE tdigest",
        "ADD STATISTICS x, y TYPE tdigest",
        "DROP PARTITION x, y",
        "ALTER x POSITION 2",
        "ALTER COLUMN x AFTER y",
        "MODIFY COLUMN x SET MASKING POLICY p",
        "MODIFY COLUMN x CODEC(ZSTD)",
    ],
)
def test_actions_that_leave_the_columns_alone(action):
    [table] = read_ddl(f"CREATE TABLE t (x int, y int); ALTER TABLE t {action}", "")
    assert [column[:2] for column in table.columns] == [("x", "int"), ("y", "int")]


KEYWORDS = """key index spatial fulltext family projection period unique constraint check like
    exclude partition overflow statistics comment label replace attach title primary shard"""


@pytest.mark.parametrize("name", KEYWORDS.split())
def test_a_keyword_names_a_column(name):
    types = ["STRING", "varchar(9)", "Nullable(Date)", "geography(Point,4326)", "ROW(a int)"]
    for type_ in [*types, "tuple<int,text>", "map<frozen<set<int>>,text>"]:
        if name in ("unique", "constraint", "like") and "<" in type_:
            continue
        for script in ("{}(date int, {})", "{}(date int); ALTER TABLE t ADD COLUMN {}"):
            [table] = read_ddl(script.format("CREATE TABLE t ", f"{name} {type_}"), "")
            assert [column[:2] for column in table.columns] == [("date", "int"), (name, type_)]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("RECREATE TABLE a (z int)", "a(z)"),
        ("RECREATE GLOBAL TEMPORARY TABLE b (z int)", "a(x,y) b(z)"),
        ("REPLACE TABLE a (z int)", "a(z)"),
        ("CREATE OR ALTER TABLE a (x int, z int)", "a(x,z)"),
        ("ATTACH TABLE b UUID '1-2' (z int); ATTACH TABLE a", "a(x,y) b(z)"),
        ("CREATE OR REPLACE TRANSIENT DYNAMIC ICEBERG TABLE b (z int)", "a(x,y) b(z)"),
        ("CREATE TABLE FUNCTION d.f(n INT64) AS SELECT n + 1", "a(x,y)"),
        ("CREATE VOLATILE TABLE b (z int)", "a(x,y)"),
        ("CREATE TABLE b ON CLUSTER '{all}' AS a ENGINE = Log", "a(x,y) b(x,y)"),
        ("CREATE SET TABLE b, NO FALLBACK AS a WITH NO DATA", "a(x,y) b(x,y)"),
        ("CREATE TABLE b SHALLOW CLONE a; CREATE TABLE c COPY a", "a(x,y) b(x,y) c(x,y)"),
        ("CREATE TABLE b EXTERNAL FILE 'b.dat' (z int)", "a(x,y) b(z)"),
        ("CREATE TABLE b COPY GRANTS (z int)", "a(x,y) b(z)"),
        ("CREATE TABLE big-co-42.d.b (z int)", "a(x,y) big-co-42.d.b(z)"),
        ("CREATE TABLE l/b (z int); ALTER TABLE l/b ADD w int", "a(x,y) l.b(z,w)"),
        ("ALTER TABLE a ON CLUSTER c ADD COLUMN z int, RENAME COLUMN IF EXISTS x TO w", "a(w,y,z)"),
        ("ALTER TABLE a ALTER COLUMN x TO z, ALTER y RENAME TO w", "a(z,w)"),
        ("SET TERM ^ ;\nALTER TABLE a DROP x^\nRECREATE TABLE b (z int)^", "a(y) b(z)"),
        ("RENAME COLUMN a.x TO z; ALTER TABLE a ADD COLUMN (w int, INDEX i (y))", "a(z,y,w)"),
        (
            "ALTER TABLE a ADD period FOR prd DECIMAL(6), unique BOOL DEFAULT 0",
            "a(x,y,period,unique)",
        ),
        ("ALTER TABLE a ADD CONSTRAINT date DEFAULT 0 FOR x", "a(x,y)"),
        ("ALTER TABLE a REPLACE COLUMNS (y int, z int)", "a(y,z)"),
        ("EXEC sp_rename 'dbo.[a].[x]', 'z', 'COLUMN'\nEXEC sp_rename 'a', 'b'", "b(z,y)"),
        ("EXEC sp_rename 'a.x', 'z', 'INDEX'", "a(x,y)"),
    ],
)
def test_the_verbs_and_names_of_other_dialects(script, expected):
    assert outline(f"CREATE TABLE a (x int, y int);\n{script};") == expected


@pytest.mark.parametrize(
    "script",
    [
        "COMMENT ON COLUMN s.orders.total AS 'Sum'; COMMENT ON TABLE s.orders 'Sales'",
        "COMMENT ON s.orders.total IS 'Sum'; COMMENT ON s.orders AS 'Sales'",
        "COMMENT orders.total 'Sum'; COMMENT IF EXISTS ON TABLE orders IS 'Sales'",
        "LABEL ON COLUMN s/ord (tot IS 'Sum     '); LABEL ON TABLE s/ord IS 'Sales'",
        "LABEL ON COLUMN s/orders.tot TEXT IS 'Sum'; LABEL ON TABLE s/orders IS 'Sales'",
        "ALTER TABLE orders COMMENT COLUMN total 'Sum', MODIFY COMMENT 'Sales'",
        "ALTER TABLE orders ALTER total COMMENT 'Sum'; ALTER TABLE orders SET COMMENT = 'Sales'",
        "ALTER TABLE orders SET TBLPROPERTIES ('comment' = 'Sales'), ADD total int TITLE 'Sum'",
        "ALTER TABLE orders ALTER COLUMN total SET OPTIONS (description = 'Sum');"
        "ALTER TABLE orders SET OPTIONS (description = 'Sales')",
        "CREATE OR REPLACE TABLE s.orders (total int COMMENT IS 'Sum') COMMENT IS 'Sales'",
    ],
)
def test_descriptions_in_other_dialects(script):
    [table] = read_ddl(
        f"CREATE TABLE s.orders FOR SYSTEM NAME ord (total FOR tot int);{script}", ""
    )
    assert (table.description, table.columns[0][:3]) == ("Sales", ("total", "int", "Sum"))


def test_computed_columns_have_no_type():
    script = "CREATE TABLE t (a BLOB SUB_TYPE 1, b COMPUTED BY (a), c ALIAS a, d MATERIALIZED a)"
    assert [c.type for c in read_ddl(script, "")[0].columns] == ["BLOB SUB_TYPE 1", "", "", ""]


@pytest.mark.parametrize(
    ("ending", "key"),
    [
        (") PRIMARY KEY (x, z)", "xz"),
        (", PRIMARY KEY ((x, y), z))", "xyz"),
        (") PRIMARY KEY y", "y"),
    ],
)
def test_primary_keys_in_other_dialects(ending, key):
    [table] = read_ddl(f"CREATE TABLE t (x int, y int, z int{ending}", "")
    assert "".join(column.name for column in table.columns if column.primary_key) == key


def test_a_new_name_has_its_own_quotes():
    script = """CREATE TABLE a (x int, "y" int, "z" int); ALTER TABLE a RENAME x TO "X";
        ALTER TABLE a CHANGE "y" w int, MODIFY z date; ALTER TABLE a RENAME TO "B";"""
    [table] = read_ddl(script, "")
    assert [each.bare for each in (table, *table.columns)] == [False, False, True, False]


@pytest.mark.parametrize("verb", ["CT", "\x1b[1mRECREATE\x1b[0m TABLE"])
def test_a_short_or_coloured_verb_loses_no_table(verb):
    tables = read_ddl(f"CREATE TABLE a (\nct numeric (5));\n{verb} b (y int);", "s.sql")
    assert [(t.name, [c.name for c in t.columns]) for t in tables] == [("a", ["ct"]), ("b", ["y"])]


def last_column(script):
    return read_ddl(script, "dump.sql")[-1].columns[-1]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("(x char NOT NULL DEFAULT 'it''s')", (True, "'it''s'", "")),
        ("(x int DEFAULT -1.5 NOT NULL ENABLE)", (True, "-1.5", "")),
        ("(x varchar DEFAULT NULL::character varying)", (False, "", "")),
        ("(x text DEFAULT 'a'::character varying)", (False, "'a'::character varying", "")),
        ("(x timestamp DEFAULT now() ON UPDATE now())", (False, "now()", "")),
        ("(x int CHECK (x IS NOT NULL) REFERENCES u ON DELETE SET DEFAULT)", (False, "", "")),
        ("(x int); ALTER TABLE t ADD CONSTRAINT d DEFAULT ((0)) FOR [x]", (False, "0", "")),
        ("(x int); ALTER TABLE t ADD DEFAULT (getdate()) FOR x", (False, "getdate()", "")),
        ("(x int); ALTER TABLE t ALTER x SET DEFAULT 3, ALTER x SET NOT NULL", (True, "3", "")),
        (
            "(x int NOT NULL DEFAULT 1); ALTER TABLE t ALTER x DROP DEFAULT, ALTER x DROP NOT NULL",
            (False, "", ""),
        ),
        ("(x int); ALTER TABLE t MODIFY (x NOT NULL ENABLE)", (True, "", "")),
        ("(x int NOT NULL); ALTER TABLE t MODIFY x int NULL", (False, "", "")),
        ("(x bigserial)", (False, "", "counter")),
        ("(x int GENERATED BY DEFAULT ON NULL AS IDENTITY)", (False, "", "counter")),
        ("(x int IDENTITY(1,1))", (False, "", "strict counter")),
        ("(x int GENERATED ALWAYS AS (1 + 2) STORED)", (False, "", "formula")),
    ],
)
def test_what_fills_a_column(script, expected):
    column = last_column(f"CREATE TABLE t {script};")
    assert (column.not_null, column.default, column.filled_by) == expected


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("x IN ('a', 'b c')", ("a", "b c")),
        ("x IS NULL OR x IN (-1, 2.5)", ("-1", "2.5")),
        ("((x)::text = ANY ((ARRAY['a'::character varying, 'b'::text])::text[]))", ("a", "b")),
        ("[x]=N'a' OR [x]=N'b'", ("a", "b")),
        ("x NOT IN ('a')", ()),
        ("x = 1 OR y = 2", ()),
        ("x IN (1, 2) OR x > 5", ()),
        ("upper(x) IN ('A')", ()),
        ("x = y", ()),
    ],
)
def test_a_check_gives_values_only_if_it_lists_them_all(check, expected):
    assert last_column(f"CREATE TABLE t (y int, x text CHECK ({check}))").allowed == expected
    later = f"CREATE TABLE t (y int, x text); ALTER TABLE t ADD CONSTRAINT c CHECK ({check})"
    assert last_column(later).allowed == expected
    assert last_column(f"{later}; ALTER TABLE t DROP CONSTRAINT c").allowed == ()


def test_the_labels_of_an_enum_are_its_values():
    script = "CREATE TYPE s.mood AS ENUM ('sad', 'ok'); CREATE TABLE t (x s.mood)"
    assert last_column(script).allowed == ("sad", "ok")


def test_keys_keep_their_order_and_follow_changes():
    script = """CREATE TABLE a (p int, q int, r int UNIQUE, s int, PRIMARY KEY (q, p));
        CREATE TABLE b (x int, y int, z int CONSTRAINT gone REFERENCES a (r),
            FOREIGN KEY (y, x) REFERENCES a, FOREIGN KEY (z) REFERENCES a (s));
        CREATE UNIQUE INDEX i ON b USING btree (x, z DESC);
        CREATE UNIQUE INDEX j ON b (y) WHERE z > 0;
        CREATE UNIQUE INDEX k ON b (lower(y));
        ALTER TABLE b DROP CONSTRAINT gone;
        ALTER TABLE a DROP COLUMN r;
        ALTER TABLE a RENAME COLUMN s TO t;
        ALTER TABLE b RENAME COLUMN x TO w;
        ALTER TABLE a RENAME TO c"""
    c, b = read_ddl(script, "dump.sql")
    assert [key[:2] for key in c.keys] == [("primary", ("q", "p"))]
    assert [key[:4] for key in b.keys] == [
        ("foreign", ("y", "w"), "c", ("q", "p")),
        ("foreign", ("z",), "c", ("t",)),
        ("unique", ("w", "z"), "", ()),
    ]


def test_a_list_of_columns_says_what_is_required(write):
    rows = ["table,column,is_nullable,column_default", "t,a,NO,0", "t,b,YES,NULL"]
    [table] = read_schema(write("columns.csv", *rows))
    assert [(c.not_null, c.default) for c in table.columns] == [(True, "0"), (False, "")]
