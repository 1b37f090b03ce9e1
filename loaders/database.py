"""The tables of a live database, by its SQLAlchemy URL."""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import ReflectedColumn

from kg.errors import InputError
from kg.loaders.ddl.expressions import listed_in
from kg.loaders.definitions import ColumnDefinition, Key, TableDefinition, marked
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
    if (path := sqlite_path(source)) is not None:
        return read_sqlite(path)
    if tables := with_connection(source, _read_tables):
        return tables
    raise InputError(
        f"{public_name(source)}: the database shows no tables; check its name and your rights."
    )


def sqlite_path(source: str) -> str | None:
    url = _parsed(source)
    return (url.database or "") if url.get_backend_name() == "sqlite" else None


def _parsed(source: str) -> sa.URL:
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
    return url


def with_connection[T](source: str, work: Callable[[sa.Connection], T]) -> T:
    """Do the work on a connection of its own. No error shows a secret of the URL."""
    name, url = public_name(source), _parsed(source)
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
        engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args=login)
        # SQLAlchemy warns of each type that it does not know.
        with engine.connect() as connection, warnings.catch_warnings(action="ignore"):
            return work(connection)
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


def _read_tables(connection: sa.Connection) -> list[TableDefinition]:
    if connection.dialect.name in MYSQL:
        return read_mysql(connection)
    inspector = sa.inspect(connection)
    namespaces: list[str | None] = [None]
    # Elsewhere the other schemas are other databases or other users, not named by the URL.
    if connection.dialect.name in ("postgresql", "mssql"):
        names = sorted(inspector.get_schema_names())
        namespaces = [name for name in names if not SYSTEM_NAMESPACE.fullmatch(name)]
    return [table for namespace in namespaces for table in _reflect(inspector, namespace)]


def _reflect(inspector: sa.Inspector, namespace: str | None) -> Iterator[TableDefinition]:
    dialect = inspector.dialect
    keys = _keys(inspector, namespace)
    comments = inspector.get_multi_table_comment(namespace) if dialect.supports_comments else {}
    checks = {}
    with suppress(NotImplementedError):
        checks = inspector.get_multi_check_constraints(namespace)
    for (_, name), reflected in sorted(inspector.get_multi_columns(namespace).items()):
        listed = dict(listed_in(check["sqltext"]) for check in checks.get((namespace, name), ()))
        columns = marked([_column(column, dialect, listed) for column in reflected], keys[name])
        comment = comments.get((namespace, name))
        yield TableDefinition(
            name,
            columns,
            (comment["text"] or "") if comment else "",
            namespace or "",
            _was_lowered(name, dialect),
            keys=tuple(keys[name]),
        )


def _keys(inspector: sa.Inspector, namespace: str | None) -> dict[str, list[Key]]:
    keys = defaultdict(list)
    for (_, table), primary in inspector.get_multi_pk_constraint(namespace).items():
        if primary["constrained_columns"]:
            keys[table].append(Key("primary", tuple(primary["constrained_columns"])))
    for (_, table), indexes in inspector.get_multi_indexes(namespace).items():
        for index in indexes:  # a UNIQUE constraint has one too
            options = index.get("dialect_options", {})
            is_partial = any(
                option.endswith("_where") and options[option] is not None for option in options
            )
            if index["unique"] and all(index["column_names"]) and not is_partial:
                keys[table].append(Key("unique", tuple(map(str, index["column_names"]))))
    unnamed = inspector.default_schema_name if namespace else ""  # as a reference leaves it
    for (_, table), foreign in inspector.get_multi_foreign_keys(namespace).items():
        keys[table] += [
            Key(
                "foreign",
                tuple(key["constrained_columns"]),
                key["referred_table"],
                tuple(key["referred_columns"]),
                key["referred_schema"] or unnamed or "",
            )
            for key in foreign
        ]
    return keys


def _column(
    column: ReflectedColumn, dialect: sa.Dialect, listed: dict[str, tuple[str, ...]]
) -> ColumnDefinition:
    filled_by, default = "", column.get("default") or ""
    if identity := column.get("identity"):
        filled_by = "counter" if identity.get("always") is False else "strict counter"
    elif column.get("computed"):
        filled_by = "formula"
    return ColumnDefinition(
        column["name"],
        _type_name(column, dialect),
        column.get("comment") or "",
        bare=_was_lowered(column["name"], dialect),
        not_null=not column["nullable"],
        default="" if default.upper().startswith("NULL") else default,
        allowed=listed.get(column["name"]) or tuple(getattr(column["type"], "enums", ())),
        filled_by=filled_by,
    )


def _was_lowered(name: str, dialect: sa.Dialect) -> bool:
    """SQLAlchemy gives Oracle's EMP as emp, which names that table only without quotes."""
    return dialect.requires_name_normalize and dialect.denormalize_name(name) != name


def _type_name(column: ReflectedColumn, dialect: sa.Dialect) -> str:
    try:
        return column["type"].compile(dialect)
    except sa.exc.CompileError:  # a type from an extension
        return ""
