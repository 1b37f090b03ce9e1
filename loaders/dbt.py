"""dbt's YAML files of sources, models, seeds and snapshots, read as a schema."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from kg.errors import InputError, NoRowsError
from kg.loaders.definitions import ColumnDefinition, Key, TableDefinition, marked
from kg.loaders.files import line_error

MODELS = ("models", "seeds", "snapshots")
OTHERS = ("version", "exposures", "macros", "analyses", "metrics", "groups", "unit_tests")
BRACE = "{{ '{' }}"  # as Jinja must be given one
_REFERENCE = re.compile(r"""(?:ref|source)\s*\(\s*(?:['"][^'"]*['"]\s*,\s*)?['"]([^'"]+)['"]""")
_SEAL = re.compile(r"# kg:[0-9a-f]{8}")
_JINJA = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)

Entry = dict[str, Any]


def seal(description: str) -> str:
    """The comment after a description that kg wrote. It no longer fits once a person edits that."""
    return f"# kg:{zlib.crc32(description.encode()):08x}"


def properties(text: str, path: str | Path, *, as_text: bool = False) -> Entry | None:
    """None if the file is empty. With `as_text`, a name such as `no` or `007` stays as written."""
    try:
        found = yaml.load(text, yaml.CBaseLoader if as_text else yaml.CSafeLoader)
    except (yaml.YAMLError, ValueError) as error:
        if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
            problem = (
                f"this is not valid YAML ({error.problem}); check its tabs, spaces and quotes."
            )
            raise line_error(path, error.problem_mark.line + 1, problem) from None
        raise InputError(f"{path}: this is not valid YAML; repair it.") from None
    if found is None:
        return None
    lists = ("sources", *MODELS)
    if (
        not isinstance(found, dict)
        or found.keys().isdisjoint((*lists, *OTHERS))
        or not found.keys().isdisjoint(("name", "services"))  # dbt_project.yml, Docker's compose
        or not all(isinstance(found.get(kind) or [], list) for kind in lists)
    ):
        raise InputError(f"{path}: this is not one of dbt's files of sources or models.")
    return found


def read_dbt(text: str, path: str | Path) -> list[TableDefinition]:
    """kg's own descriptions are left out, so that its guesses do not come back as facts."""
    found, sealed = properties(text, path, as_text=True) or {}, set(_SEAL.findall(text))
    listed = [
        (entry, _text(source, "schema") or _text(source, "name"))
        for source in _entries(found, "sources")
        for entry in _entries(source, "tables")
    ]
    listed += [(entry, "") for kind in MODELS for entry in _entries(found, kind)]
    names = {_text(entry, "name"): _table_name(entry) for entry, _ in listed}
    tables: dict[tuple[str, str], TableDefinition] = {}  # two sources may list one table
    for entry, namespace in listed:
        table = _table(entry, namespace, names, sealed)
        if table.name and table.columns:
            tables.setdefault((namespace, table.name), table)
    if not tables:
        raise NoRowsError(f"{path}: no source or model lists its columns; load the database.")
    return list(tables.values())


def _table(
    entry: Entry, namespace: str, names: dict[str, str], sealed: set[str]
) -> TableDefinition:
    def description(of: Entry) -> str:
        text = of.get("description")
        is_written = isinstance(text, str) and seal(text) not in sealed
        return _text(of, "description") if is_written else ""

    columns = {}
    keys: list[Key] = []
    for column in _entries(entry, "columns"):
        if not (name := _text(column, "name")):
            continue
        checks = dict(_checks(column))
        values = checks.get("accepted_values", {}).get("values")
        columns[name] = ColumnDefinition(
            name,
            _text(column, "data_type"),
            description(column),
            not_null="not_null" in checks,
            allowed=tuple(map(str, values)) if isinstance(values, list) else (),
        )
        keys += _keys(_checks(column), (name,), names)
    keys = [
        key for key in (*keys, *_keys(_checks(entry), (), names)) if {*key.columns} <= {*columns}
    ]
    return TableDefinition(
        _table_name(entry),
        marked(list(columns.values()), keys),
        description(entry),
        namespace,
        keys=tuple(dict.fromkeys(keys)),
    )


def _checks(entry: Entry) -> Iterator[tuple[str, Entry]]:
    """Its constraints and tests, with their arguments. One that holds only `where` is no rule."""
    for constraint in _entries(entry, "constraints"):
        yield _text(constraint, "type"), constraint
    tests = entry.get("data_tests") or entry.get("tests")
    for test in tests if isinstance(tests, list) else ():
        if isinstance(test, str):
            yield test, {}
        elif isinstance(test, dict) and test:
            is_long = "test_name" in test
            kind, given = (test["test_name"], test) if is_long else next(iter(test.items()))
            given = _mapping(given)
            given = given | _mapping(given.get("arguments")) | _mapping(given.get("config"))
            if "where" not in given and str(given.get("enabled")).lower() != "false":
                yield str(kind), given


def _keys(
    checks: Iterator[tuple[str, Entry]], own: tuple[str, ...], names: dict[str, str]
) -> Iterator[Key]:
    for kind, given in checks:
        columns = own or _names(given, "columns", "combination_of_columns", "column_name")
        if not columns:
            continue
        if kind == "primary_key":
            yield Key("primary", columns)
        elif kind in ("unique", "dbt_utils.unique_combination_of_columns"):
            yield Key("unique", columns)
        elif kind in ("relationships", "foreign_key"):
            target, fields = _REFERENCE.search(str(given.get("to"))), ("field", "to_columns")
            if target and (referenced := _names(given, *fields)):
                yield Key("foreign", columns, names.get(target[1], target[1]), referenced)


def _names(given: Entry, *fields: str) -> tuple[str, ...]:
    value: object = next((given[field] for field in fields if given.get(field)), [])
    return tuple(map(str, value if isinstance(value, list) else [value]))


def _table_name(entry: Entry) -> str:
    return _text(entry, "identifier") or _text(entry, "name")


def _entries(parent: Entry, key: str) -> list[Entry]:
    items = parent.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _mapping(value: object) -> Entry:
    return value if isinstance(value, dict) else {}


def _text(entry: Entry, key: str) -> str:
    """Without Jinja, such as `{{ doc("orders") }}`, which only dbt can resolve."""
    value = entry.get(key)
    if not isinstance(value, str) or (key != "name" and value in ("null", "~")):
        return ""
    return _JINJA.sub(lambda found: "{" if found[0] == BRACE else "", value).strip()
