"""DBML, for dbdiagram and dbdocs. They read a note as Markdown."""

from collections.abc import Iterator, Sequence

from kg.base.escaping import printable
from kg.describe.facts import TableFacts
from kg.loaders.definitions import own_name
from kg.publish.book import Book
from kg.publish.markup import escaped
from kg.schemas.tables import Column, Table


def text(book: Book) -> str:
    lines = [line for own in book.tables if own.columns for line in _table(book, own)]
    return "".join(f"{line}\n" for line in (*lines, *_references(book)))


def _table(book: Book, own: TableFacts) -> Iterator[str]:
    table = own.table
    keys = dict.fromkeys((k.kind, k.columns) for k in table.keys if k.kind != "foreign")
    yield f"Table {_table_name(table)} {{"
    for each in own.columns:
        column = each.column
        settings = {
            "pk": ("primary", (column.name,)) in keys,
            "unique": ("unique", (column.name,)) in keys,
            "not null": column.not_null,
            "increment": "counter" in column.filled_by,
            f"note: {_note(book.sentence(own, each))}": True,
        }
        listed = ", ".join(setting for setting, holds in settings.items() if holds)
        yield f"  {_name(column.name)} {_name(column.type or 'unknown')} [{listed}]"
    known = {column.name for column in table.columns}
    if composite := [(kind, names) for kind, names in keys if names[1:] and known >= {*names}]:
        yield "  indexes {"
        for kind, names in composite:
            yield f"    ({', '.join(map(_name, names))}) [{'pk' if kind == 'primary' else kind}]"
        yield "  }"
    yield f"  Note: {_note(book.sentence(own))}"
    yield "}\n"


def _references(book: Book) -> Iterator[str]:
    """A found key is inactive: it is drawn dotted. DBML allows one line between two ends."""

    def end(columns: Sequence[Column]) -> str:
        names = ", ".join(_name(column.name) for column in columns)
        table = _table_name(book.by_name[columns[0].table].table)
        return f"{table}.({names})" if columns[1:] else f"{table}.{names}"

    written = set()
    for key in (key for own in book.tables for key in own.parents):
        child, parent = end(key.columns), end(key.referenced)
        if (ends := frozenset((child, parent))) not in written and child != parent:
            written.add(ends)
            mark = "" if key.basis == "declared" else f" [inactive] // {book.basis(key)}"
            yield f"Ref: {child} > {parent}{mark}"


def _table_name(table: Table) -> str:
    parts = (table.namespace, own_name(table.namespace, table.name))
    return ".".join(_name(part) for part in parts if part)


def _name(name: str) -> str:
    return '"' + printable(name).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _note(sentence: str) -> str:
    return "'" + escaped(sentence).replace("\\", "\\\\").replace("'", "\\'") + "'"
