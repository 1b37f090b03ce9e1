"""The tables of a live database, by its SQLAlchemy URL."""

import re
import warnings
from collections.abc import Iterator

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import ReflectedColumn

from kg.errors import InputError
from kg.loaders.definitions import ColumnDefinition, TableDefinition
from kg.loaders.mysql import read_mysql
from kg.loaders.sqlite import read_sqlite
from kg.loaders.urls import public_name, without_secrets

CONNECT_SECONDS = 15
# For a URL that names no driver: the driver that needs no compiler, and its package.
DRIVERS = {
    "postgresql": ("psycopg", "psycopg[binary]"),
    "mysql": ("pymysql", "pymysql[rsa]"),
    "mariadb": ("pymysql", "pymysql[rsa]"),
    "oracle": ("oracledb", "oracledb"),
    "mssql": ("pyodbc", "pyodbc"),
}
MYSQL = ("mysql", "mariadb")
SYSTEM_NAMESPACE = re.compile(r"information_schema|sys|guest|pg_.*", re.I)


def read_database(source: str) -> list[TableDefinition]:
    name = public_name(source)
    try:
        url = sa.make_url(re.sub(r"^postgres(?=[:+])", "postgresql", source))
    except sa.exc.ArgumentError, ValueError:
        url = None
    # An unescaped @ leaves part of the password in the host, which a driver would look up.
    if url is None or (url.host and "@" in f"{url.host}{url.database}"):
        raise InputError(
            f"{name}: the URL cannot be read; write it as postgresql://user:password@host/database"
            ", with %40 for an @ in the password."
        )
    if url.get_backend_name() == "sqlite":
        return read_sqlite(url.database or "")
    if url.get_backend_name() in MYSQL and not (url.database or "database" in url.query):
        raise InputError(f"{name}: the URL names no database; add /DATABASE after the host.")
    if url.drivername in DRIVERS:
        url = url.set(drivername=f"{url.drivername}+{DRIVERS[url.drivername][0]}")
    if url.drivername.startswith("postgresql+psycopg") and "connect_timeout" not in url.query:
        url = url.update_query_dict({"connect_timeout": str(CONNECT_SECONDS)})
    # PyMySQL would send Latin-1, where the server's own client sends UTF-8.
    in_bytes = url.drivername.endswith("+pymysql") and url.password
    login = {"password": str(url.password).encode()} if in_bytes else {}

    # Errors are raised outside their handlers, so that no traceback holds the driver's own.
    try:
        if tables := _read_tables(sa.create_engine(url, poolclass=sa.NullPool, connect_args=login)):
            return tables
        problem = "the database shows no tables; check its name and your rights."
    except sa.exc.NoSuchModuleError:
        problem = (
            f"SQLAlchemy has no dialect {url.drivername}; correct the start of the URL, "
            "or install that database's SQLAlchemy package."
        )
    except ImportError as error:
        driver, package = DRIVERS.get(url.get_backend_name(), ("", ""))
        package = package if url.drivername.endswith(f"+{driver}") else error.name or "DRIVER"
        problem = f"the database driver is not installed; run: pip install '{package}'"
    except Exception as error:  # drivers raise errors of any class
        cause = without_secrets(str(getattr(error, "orig", error)), source).partition("\n")[0]
        problem = f"the database cannot be read ({cause}); check the URL and the server."
    raise InputError(f"{name}: {problem}")


def _read_tables(engine: sa.Engine) -> list[TableDefinition]:
    # SQLAlchemy warns of each type that it does not know.
    with engine.connect() as connection, warnings.catch_warnings(action="ignore"):
        if engine.dialect.name in MYSQL:
            return read_mysql(connection)
        inspector = sa.inspect(connection)
        namespaces: list[str | None] = [None]
        # Elsewhere the other schemas are other databases or other users, not named by the URL.
        if engine.dialect.name in ("postgresql", "mssql"):
            names = sorted(inspector.get_schema_names())
            namespaces = [name for name in names if not SYSTEM_NAMESPACE.fullmatch(name)]
        return [table for namespace in namespaces for table in _reflect(inspector, namespace)]


def _reflect(inspector: sa.Inspector, namespace: str | None) -> Iterator[TableDefinition]:
    primary_keys = inspector.get_multi_pk_constraint(namespace)
    foreign_keys = inspector.get_multi_foreign_keys(namespace)
    has_comments = inspector.dialect.supports_comments
    comments = inspector.get_multi_table_comment(namespace) if has_comments else {}
    for key, reflected in sorted(inspector.get_multi_columns(namespace).items()):
        references = {
            column: (foreign["referred_table"], referred)
            for foreign in foreign_keys.get(key, ())
            for column, referred in zip(
                foreign["constrained_columns"], foreign["referred_columns"], strict=False
            )
        }
        primary = primary_keys[key]["constrained_columns"] if key in primary_keys else []
        columns = tuple(
            ColumnDefinition(
                column["name"],
                _type_name(column, inspector.dialect),
                column.get("comment") or "",
                column["name"] in primary,
                *references.get(column["name"], ("", "")),
                _was_lowered(column["name"], inspector.dialect),
            )
            for column in reflected
        )
        description = comments[key]["text"] if key in comments else ""
        bare = _was_lowered(key[1], inspector.dialect)
        yield TableDefinition(key[1], columns, description or "", namespace or "", bare)


def _was_lowered(name: str, dialect: sa.Dialect) -> bool:
    """SQLAlchemy gives Oracle's EMP as emp, which names that table only without quotes."""
    return dialect.requires_name_normalize and dialect.denormalize_name(name) != name


def _type_name(column: ReflectedColumn, dialect: sa.Dialect) -> str:
    try:
        return column["type"].compile(dialect)
    except sa.exc.CompileError:  # a type from an extension
        return ""
