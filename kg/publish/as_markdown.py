"""Markdown for a repository: an index and a page for each table, or all in one file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from urllib.parse import quote

from kg.describe.facts import ColumnFacts, TableFacts
from kg.publish import as_mermaid
from kg.publish.book import Book, nearest
from kg.publish.files import PAGES
from kg.publish.markup import escaped
from kg.schemas.tables import Column

Address = Callable[[str], str]  # of a table's page, from its slug


def pages(book: Book) -> dict[str, str]:
    texts = {}
    for own in book.tables:
        back = f"[{escaped(book.schema)}](../README.md)"
        blocks = [back, *_table(book, own, "#", "{}.md".format)]
        texts[f"{PAGES}/{book.slugs[own.table.name]}.md"] = _joined(blocks)
    return texts | {"README.md": _joined(_index(book, f"{PAGES}/{{}}.md".format))}


def text(book: Book) -> str:
    blocks = list(_index(book, "#t-{}".format))
    for own in book.tables:
        blocks.append(f'<a id="t-{book.slugs[own.table.name]}"></a>')
        blocks += _table(book, own, "##", "#t-{}".format)
    return _joined(blocks)


def _index(book: Book, address: Address) -> Iterator[str]:
    labels = book.labels
    yield f"# {labels['title']}: {escaped(book.schema)}"
    yield book.summary()
    yield _grid(
        [labels["table"], labels["description"]],
        ([_link(book, t.table.name, address), escaped(book.sentence(t))] for t in book.tables),
    )
    yield labels["caution"]


def _table(book: Book, own: TableFacts, level: str, address: Address) -> Iterator[str]:
    labels = book.labels

    def row(each: ColumnFacts) -> list[str]:
        keys = [labels["primary"]] if each.column.primary_key else []
        for key in each.keys:
            mark = book.say("guess") if key.basis == "found" else ""
            keys.append(f"→ {_link(book, key.referenced_table, address)}{mark}")
        kind = each.column.type + (" NOT NULL" if each.column.not_null else "")
        texts = map(escaped, (each.column.name, kind, book.sentence(own, each)))
        return [*texts, ", ".join(keys), book.trust(each.name)]

    def end(columns: Sequence[Column]) -> str:
        names = ", ".join(escaped(column.name) for column in columns)
        return f"{_link(book, columns[0].table, address)} ({names})"

    yield f"{level} {escaped(own.table.name)}"
    yield escaped(book.sentence(own))
    headings = ("column", "type", "description", "keys", "confidence")
    yield _grid([labels[each] for each in headings], map(row, own.columns))
    if keys := [*own.parents, *(key for key in own.children if key.table != own.table.name)]:
        yield f"{level}# {labels['diagram']}"
        drawn = [*nearest(own.parents), *nearest(keys[len(own.parents) :])]
        yield "\n".join(["```mermaid", *as_mermaid.neighbourhood(book, drawn), "```"])
        yield "\n".join(f"- {end(k.columns)} → {end(k.referenced)}: {book.basis(k)}" for k in keys)


def _link(book: Book, table: str, address: Address) -> str:
    return f"[{escaped(table)}]({address(quote(book.slugs[table]))})"


def _grid(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = (headings, ["---"] * len(headings), *rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _joined(blocks: Iterable[str]) -> str:
    return "".join(f"{block}\n\n" for block in blocks)
