"""A site that opens from a folder: it needs no server, and fetches nothing."""

import json
from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from urllib.parse import quote

import jinja2

from kg.base.escaping import printable
from kg.describe import values
from kg.describe.facts import Name
from kg.publish import diagram
from kg.publish.book import Book
from kg.publish.files import PAGES


def pages(book: Book) -> dict[str, str]:
    """The text of each file, by its path in the folder."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("kg.publish", "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    templates.globals.update(
        book=book, labels=book.labels, values=values, link=partial(_link, book), anchor=_anchor
    )
    texts = {}
    for own in book.tables:
        picture = diagram.svg(book, own) if own.parents or own.children else ""
        page = templates.get_template("table.html").render(own=own, diagram=picture, root="../")
        texts[f"{PAGES}/{book.slugs[own.table.name]}.html"] = page
    for name in ("site.css", "site.js"):
        texts[name] = (files("kg.publish") / "page" / name).read_text("utf-8")
    entries = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in _entries(book))
    texts["names.js"] = f"window.NAMES = [\n{entries}\n];\n"
    texts["index.html"] = templates.get_template("index.html").render(root="")
    return texts


def _link(book: Book, table: str, column: str = "") -> str:
    """From the folder of the tables' pages."""
    page = f"{quote(book.slugs[table])}.html"
    return f"{page}#{_anchor(column)}" if column else page


def _anchor(column: str) -> str:
    return f"c-{quote(column, safe='')}"


def _entries(book: Book) -> Iterator[list[str]]:
    """For the search: the link, the table, the column, the meaning, and other words to find."""

    def entry(table: str, column: str, name: Name) -> list[str]:
        other = [m.text for language, m in name.meanings.items() if language != book.language]
        words = " ".join([*other, name.comment, *name.edited.values()]).strip()
        return [_link(book, table, column), table, column, book.meaning(name), words]

    for own in book.tables:
        yield entry(own.table.name, "", own.name)
        yield from (entry(own.table.name, c.column.name, c.name) for c in own.columns)
