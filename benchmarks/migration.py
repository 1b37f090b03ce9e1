"""Migrations that run: python -m benchmarks.migration DATA POSTGRES_URL

Each runs in a new database of that server, which is dropped afterwards. TPC-DS's staging tables
get made-up rows and no decision. webERP's demo rows go into FrontAccounting's tables, which hold
their own demo rows, after the commands of migration_decisions.txt.
"""

import argparse
import re
import shlex
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from psycopg import sql

import kg
from kg.commands import main as command
from kg.loaders.ddl import read_ddl
from kg.loaders.definitions import ColumnDefinition, TableDefinition
from kg.loaders.files import decode, read_bytes
from kg.loaders.rows.dump import read_dump

Connection = psycopg.Connection[tuple[object, ...]]

DECISIONS = Path(__file__).with_name("migration_decisions.txt")
ROWS = 20  # in each of TPC-DS's staging tables
# The dimensions that staging does not bring.
DIMENSIONS = f"""
    INSERT INTO date_dim (d_date_sk, d_date_id, d_date)
        SELECT n + 100, n, DATE '2000-12-31' + n FROM generate_series(1, {ROWS}) n;
    INSERT INTO reason SELECT n + 100, n FROM generate_series(1, {ROWS}) n;
    INSERT INTO ship_mode SELECT n + 100, n FROM generate_series(1, {ROWS}) n"""
# MySQL's types as PostgreSQL's, with their limits.
TYPES = {
    r"(tiny|small)int.*": "smallint",
    r"(medium)?int.*": "integer",
    r"bigint.*": "bigint",
    r"(double|float).*": "double precision",
    r"datetime": "timestamp",
    r"tinytext": "varchar(255)",
    r".*(text|blob)|enum.*": "text",
}
# A source row has arrived if one target row has all that is compared here.
ARRIVED = {
    "customers": """SELECT count(t.name), count(*) FROM debtorsmaster s
        LEFT JOIN ("0_debtors_master" t JOIN "0_payment_terms" p ON terms_indicator = payment_terms)
        ON debtor_ref = debtorno AND t.name = s.name AND curr_code = currcode
        AND starts_with(concat(address), trim(address1))
        AND strpos(concat(address), trim(address2)) > 0
        AND p.terms = (SELECT terms FROM paymentterms WHERE termsindicator = s.paymentterms)""",
    "suppliers": """SELECT count(supp_name), count(*) FROM suppliers s LEFT JOIN "0_suppliers" t
        ON supp_ref = supplierid AND supp_name = suppname AND curr_code = currcode
        AND starts_with(concat(address), trim(address1))
        AND strpos(concat(address), trim(address2)) > 0""",
    "items": """SELECT count(stock_id), count(*) FROM stockmaster s
        LEFT JOIN ("0_stock_master" t JOIN "0_stock_category" c USING (category_id))
        ON stock_id = stockid AND t.description = s.description AND t.units = s.units
        AND c.description = (
            SELECT categorydescription FROM stockcategory WHERE categoryid = s.categoryid)""",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("server", metavar="POSTGRES_URL")
    parser.add_argument("--only", choices=("tpcds", "weberp"))
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the graph and the scripts")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for name, task in (("tpcds", _tpcds), ("weberp", _weberp)):
            if arguments.only in (None, name):
                with _database(arguments.server) as database:
                    task(
                        arguments.data / "data/schema/migration",
                        arguments.keep or Path(temporary),
                        database,
                    )


def _tpcds(data: Path, folder: Path, database: Connection) -> None:
    staging = _text(data / "tpcds_staging.sql.gz")
    warehouse = _text(data / "tpcds.sql.gz") + _text(data / "tpcds_keys.sql.gz")
    graph = kg.open(folder / "kg.db")
    for name, ddl in (("staging", staging), ("warehouse", warehouse)):
        (path := folder / f"{name}.sql").write_text(ddl, "utf-8")
        graph.load_schema(path, name=name)
        database.execute(ddl.encode())
    database.execute(DIMENSIONS.encode())
    for table in read_ddl(staging, "staging"):
        values = ", ".join(map(_made_up, table.columns))
        rows = f"SELECT {values} FROM generate_series(1, {ROWS}) n"
        database.execute(f"INSERT INTO {table.name} {rows}".encode())
    graph.export_mapping("staging", "warehouse", script := folder / "tpcds.sql")
    _run("TPC-DS", script, database)


def _made_up(column: ColumnDefinition) -> str:
    """For row n. Staging holds its dates and some of its times as text."""
    if not column.type.lower().startswith(("char", "varchar")):
        return "n"
    if column.name.endswith("_date"):
        return "(DATE '2000-12-31' + n)::text"
    if column.name.endswith("_time"):
        return "'12:30:00'"
    return "n % 2" if column.type.endswith("(1)") else "n"


def _weberp(data: Path, folder: Path, database: Connection) -> None:
    graph = kg.open(folder / "kg.db")
    for name in ("weberp", "frontaccounting"):
        graph.load_data(path := data / f"{name}.sql.gz", name=name)
        _port(path, database, is_target=name != "weberp")
    lines = (shlex.split(line, comments=True) for line in DECISIONS.read_text("utf-8").splitlines())
    decisions = list(filter(None, lines))
    for name, *options in decisions:
        arguments = ["--db", str(graph.path), name, "weberp", "frontaccounting", *options]
        command(arguments, standalone_mode=False)
    script = folder / "weberp.sql"
    graph.export_mapping("weberp", "frontaccounting", script, skip_existing=True)
    _run(f"webERP, after {len(decisions)} decisions", script, database)
    for name, query in ARRIVED.items():
        [(arrived, total)] = database.execute(query.encode())
        print(f"  {name}: {arrived} of {total} arrived")


def _run(title: str, script: Path, database: Connection) -> None:
    text = script.read_text("utf-8")
    before = _rows(database)
    database.execute(text.encode())
    run, held = (len(re.findall(rf"(?m)^{start}INSERT INTO ", text)) for start in ("", "-- "))
    added = _rows(database) - before
    print(f"{title}: {run} statements ran with no error and added {added} rows; {held} held back")


def _rows(database: Connection) -> int:
    names = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    tables = (sql.Identifier(str(name)) for (name,) in names)
    rows = sql.SQL(" UNION ALL ").join(sql.SQL("SELECT FROM {}").format(each) for each in tables)
    return database.execute(rows).rowcount


def _port(dump: Path, database: Connection, is_target: bool) -> None:
    """A MySQL dump's tables and rows. The target keeps NOT NULL, defaults, counters and keys."""
    for rows in read_dump(_text(dump), dump):
        table = rows.table
        database.execute(_created(table, is_target).encode())
        names = sql.SQL(", ").join(map(sql.Identifier, rows.columns))
        into = sql.SQL("COPY {} ({}) FROM STDIN").format(sql.Identifier(table.name), names)
        types = {column.name: column.type.lower() for column in table.columns}
        no_date = "0001-01-01" if is_target else None
        with database.cursor().copy(into) as copy:
            for batch in rows.batches:
                for row in zip(*(values.to_pylist() for values in batch), strict=True):
                    copy.write_row(
                        [
                            _ported(value, types[name], no_date)
                            for name, value in zip(rows.columns, row, strict=True)
                        ]
                    )
        for column in table.columns if is_target else ():
            if column.filled_by:
                sequence = f"""pg_get_serial_sequence('"{table.name}"', '{column.name}')"""
                last = f'SELECT setval({sequence}, max("{column.name}")) FROM "{table.name}"'
                database.execute(f'{last} HAVING max("{column.name}") > 0'.encode())


def _ported(value: str | None, written: str, no_date: str | None) -> str | None:
    if value and written.startswith(("date", "timestamp")) and value.startswith("0000"):
        return no_date
    return value and value.replace("\0", "")


def _created(table: TableDefinition, is_target: bool) -> str:
    parts = []
    for column in table.columns:
        written = column.type.lower()
        fitting = (ours for theirs, ours in TYPES.items() if re.fullmatch(theirs, written))
        part = f'"{column.name}" {next(fitting, written)}'
        if is_target and column.not_null:
            part += " NOT NULL"
        if is_target and column.filled_by:
            part += " GENERATED BY DEFAULT AS IDENTITY"
        elif is_target and column.default:
            part += " DEFAULT " + column.default.replace("0000-00-00", "0001-01-01")
        parts.append(part)
    for key in table.keys if is_target else ():
        names = ", ".join(f'"{name}"' for name in key.columns)
        if key.kind != "foreign":  # FrontAccounting declares none
            parts.append(f"{'PRIMARY KEY' if key.kind == 'primary' else 'UNIQUE'} ({names})")
    return f'CREATE TABLE "{table.name}" ({", ".join(parts)})'


def _text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


@contextmanager
def _database(server: str) -> Iterator[Connection]:
    name = f"kg_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}".encode())
        try:
            with psycopg.connect(server, dbname=name, autocommit=True) as connection:
                yield connection
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)".encode())


if __name__ == "__main__":
    main()
