"""Mermaid's entity-relationship diagram."""

import logging
import re
from collections.abc import Iterator, Sequence

from kg.describe.facts import ColumnFacts
from kg.loaders.dictionary import plain
from kg.publish.book import Book
from kg.schemas.keys.stored import ForeignKey

log = logging.getLogger(__name__)

LONGEST = 49_900  # Mermaid's default maxTextSize, less the file's last line
DETAILS = {  # and what each leaves out
    "meanings": "",
    "columns": "the meanings",
    "keys": "the meanings, and the columns that are no keys",
    "tables": "the columns",
}
# Mermaid takes any character by its code, as in #34; for a quotation mark. It would read
# "direction LR" even within quotation marks, and an underscore at a word's edge as Markdown.
_SPECIAL = re.compile(
    r"""[!"#$%&*+:;<=>@\[\\\]^`{|}~]|(?<![^\W_])_|_(?![^\W_])|^-|(?<=\d)[.)](?= )"""
    r"|(?i:(?<=direction) (?=[tblr]{2}))"
)
_NOT_IN_A_WORD = re.compile(r"[^A-Za-z0-9\u00c0-\uffff]+|\s+")


def text(book: Book) -> str:
    """With as much of the columns as Mermaid will draw."""
    for detail, left_out in DETAILS.items():
        result = "".join(f"{line}\n" for line in _diagram(book, detail))
        if len(result) <= LONGEST:
            if left_out:
                log.warning("To stay within Mermaid's limit, the diagram leaves out %s.", left_out)
            return result
    log.warning(
        "Even without columns, Mermaid draws this many tables only if its maxTextSize is raised. "
        "--format markdown gives a small diagram for each table."
    )
    return result


def _diagram(book: Book, detail: str) -> Iterator[str]:
    yield "erDiagram"
    for own in book.tables:
        attributes = [
            f"    {_attribute(each, book.meaning(each.name) if detail == 'meanings' else '')}"
            for each in (own.columns if detail != "tables" else ())
            if detail != "keys" or each.keys or each.column.primary_key
        ]
        entity = f"  {_entity(book, own.table.name)}"
        yield from [f"{entity} {{", *attributes, "  }"] if attributes else [entity]
    yield from (_relationship(book, key) for own in book.tables for key in own.parents)


def neighbourhood(book: Book, keys: Sequence[ForeignKey]) -> Iterator[str]:
    yield "erDiagram"
    yield "  direction LR"
    for table in dict.fromkeys(name for key in keys for name in (key.table, key.referenced_table)):
        yield f"  {_entity(book, table)}"
    yield from (_relationship(book, key) for key in keys)


def _entity(book: Book, table: str) -> str:
    return f"{_id(book, table)}[{_quoted(table)}]"


def _id(book: Book, table: str) -> str:
    """With a prefix, since `end`, `one` and `class` are words of the language."""
    return f"t_{book.slugs[table]}"


def _attribute(facts: ColumnFacts, meaning: str) -> str:
    column = facts.column
    name, remarks = _word(column.name), [meaning]
    if name != column.name:
        remarks.insert(0, column.name)
    keys = ["PK"] if column.primary_key else []
    if any(key.basis == "declared" for key in facts.keys):
        keys.append("FK")
    remark = ": ".join(filter(None, remarks))
    kind = _word(column.type.partition("(")[0].strip() or "unknown")
    return " ".join(filter(None, (kind, name, ", ".join(keys), remark and _quoted(remark))))


def _relationship(book: Book, key: ForeignKey) -> str:
    """A found key is dashed, and promises no parent."""
    is_declared = key.basis == "declared"
    own = {column.name for column in key.columns}
    unique = [set(k.columns) for k in book.by_name[key.table].table.keys if k.kind != "foreign"]
    children = "|o" if any(columns <= own for columns in unique) else "}o"
    parents = "||" if is_declared and all(column.not_null for column in key.columns) else "o|"
    label = ", ".join(c.name for c in key.columns) + ("" if is_declared else book.say("guess"))
    line = f"{children}{'--' if is_declared else '..'}{parents}"
    return f"  {_id(book, key.table)} {line} {_id(book, key.referenced_table)} : {_quoted(label)}"


def _word(name: str) -> str:
    """The nearest thing that may stand as an attribute's name or type."""
    word = _NOT_IN_A_WORD.sub("_", name).strip("_")
    is_refused = not word or re.match(r"(?i)\d|[pfu]k\b", word, re.ASCII)
    return f"_{word}" if is_refused else word


def _quoted(text: str) -> str:
    return '"' + (_SPECIAL.sub(lambda mark: f"#{ord(mark[0])};", plain(text)) or "#32;") + '"'
