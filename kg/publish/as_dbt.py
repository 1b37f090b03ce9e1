"""dbt's YAML: a new file of sources, or an existing one with what it lacks filled in."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from yaml import MappingNode, ScalarNode

from kg.base.escaping import in_xml, printable
from kg.base.names import fold
from kg.describe.facts import ColumnFacts, TableFacts
from kg.errors import InputError
from kg.loaders import dbt
from kg.loaders.definitions import own_name
from kg.publish.book import Book
from kg.publish.markup import escaped
from kg.publish.yaml_text import Document, entries, field, is_blank, scalar, start

log = logging.getLogger(__name__)


def text(book: Book, path: Path) -> str:
    try:
        old = path.read_bytes().decode() if path.exists() else ""
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8, as dbt's files are; write to another.") from None
    before = dbt.properties(old, path)
    if before is None:
        old += ("\n" if old and not old.endswith("\n") else "") + "version: 2\n"
    update = _Update(book, Document(old))
    update.run()
    new = update.document.text()
    try:
        is_whole = _keeps(before, yaml.load(new, yaml.CSafeLoader), update.outdated)
    except yaml.YAMLError:
        is_whole = False
    if not is_whole:
        raise InputError(f"{path} is laid out in a way that kg cannot add to; write to a new file.")
    return new


class _Update:
    def __init__(self, book: Book, document: Document) -> None:
        self.book, self.document = book, document
        self.outdated: set[str] = set()  # descriptions of kg's own that are replaced
        self._unlisted = {own.table.name: own for own in book.tables}
        self._by_name: dict[str, list[TableFacts]] = defaultdict(list)
        for own in book.tables:
            self._by_name[fold(_literal(_own_name(own)))].append(own)

    def run(self) -> None:
        root = self.document.root
        assert isinstance(root, MappingNode)
        sources = entries(root, "sources")
        found = {}  # by the id of each entry, the table that it stands for
        for source in sources:
            for entry in entries(source, "tables"):
                name = scalar(entry, "identifier") or scalar(entry, "name")
                if own := self._find(name, scalar(source, "schema") or scalar(source, "name")):
                    found[id(entry)] = own
        for own in found.values():
            self._unlisted.pop(own.table.name, None)
        # A model that is named like one of this file's sources is another table.
        for entry in (entry for kind in dbt.MODELS for entry in entries(root, kind)):
            own = self._find(scalar(entry, "alias") or scalar(entry, "name"), "")
            if own and self._unlisted.pop(own.table.name, None):
                self._table(entry, own)

        is_new = len(self._unlisted) == len(self.book.tables)
        missing = defaultdict(list)
        for own in self._unlisted.values():
            missing[self._source_name(own)].append(own)
        for source in sources:
            for entry in entries(source, "tables"):
                if own := found.pop(id(entry), None):
                    self._table(entry, own)
            tables = missing.pop(scalar(source, "name"), [])
            self.document.extend(source, "tables", list(self._new_tables(tables)))
        if is_new:
            lines = [line for each in missing.items() for line in self._new_source(*each)]
            self.document.extend(root, "sources", lines)
        elif left := sum(map(len, missing.values())):
            log.warning("Tables left out, since the file does not list them: %s.", f"{left:,}")

    def _find(self, name: str, schema: str) -> TableFacts | None:
        named = self._by_name.get(fold(name), [])
        if len(named) > 1 and schema:
            named = [own for own in named if fold(_literal(own.table.namespace)) == fold(schema)]
        if len(named) > 1:
            named = [own for own in named if _literal(_own_name(own)) == name]
        return named[0] if len(named) == 1 else None

    def _table(self, entry: MappingNode, own: TableFacts) -> None:
        if not self.document.is_plain(entry):
            return
        self._describe(entry, own, None)
        exact = {_literal(each.column.name): each for each in own.columns}
        folded = {fold(name): each for name, each in exact.items()}
        listed, is_same = set(), True
        is_shared = (columns := field(entry, "columns")) and not self.document.is_plain(columns)
        for column in [] if is_shared else entries(entry, "columns"):
            name = scalar(column, "name")
            if each := exact.get(name) or folded.get(fold(name)):
                listed.add(each.column.name)
                self._describe(column, own, each)
            elif name:
                is_same = False
        if is_same:  # else the file is about another version of the table
            others = [each for each in own.columns if each.column.name not in listed]
            self.document.extend(entry, "columns", list(self._new_columns(own, others)))

    def _describe(self, entry: MappingNode, own: TableFacts, column: ColumnFacts | None) -> None:
        document, old = self.document, field(entry, "description")
        if not document.is_plain(entry) or field(entry, "<<"):
            return
        new = self._description(own, column)
        indent = " " * start(entry)[1]
        if old is None:
            name = field(entry, "name") or entry.value[0][1]
            line, at = name.end_mark.line, name.end_mark.column
            if entry.flow_style:
                document.insert((line, at), f", description: {new}\n{indent} ")
            else:
                document.insert((line + 1, 0), f"{indent}description: {new}\n")
        elif isinstance(old, ScalarNode) and document.is_plain(old) and old.style not in ("|", ">"):
            if sealed := re.match(rf"\s+{dbt.seal(old.value)}", document.after(old)):
                self.outdated.add(old.value)
                document.replace(old, new, sealed.end())
            elif is_blank(old):
                space = " " if start(old) == (old.end_mark.line, old.end_mark.column) else ""
                ending = f"\n{indent} " if entry.flow_style else ""
                document.replace(old, space + new + ending)

    def _description(self, own: TableFacts, column: ColumnFacts | None) -> str:
        """With its seal. dbt renders it with Jinja and then as Markdown; escapes stop both."""
        sentence = escaped(self.book.sentence(own, column))
        return f"{_quoted(sentence)}  {dbt.seal(sentence)}"

    def _source_name(self, own: TableFacts) -> str:
        return re.sub(r"\W+", "_", "_".join(filter(None, (self.book.schema, own.table.namespace))))

    def _new_source(self, name: str, tables: list[TableFacts]) -> Iterator[str]:
        yield f"- name: {_quoted(name)}"
        if namespace := tables[0].table.namespace:
            yield f"  schema: {_quoted(_literal(namespace))}"
        yield "  tables:"
        yield from (f"    {line}" for line in self._new_tables(tables))

    def _new_tables(self, tables: list[TableFacts]) -> Iterator[str]:
        for own in tables:
            yield f"- name: {_quoted(_literal(_own_name(own)))}"
            yield f"  description: {self._description(own, None)}"
            if own.columns:
                yield "  columns:"
                yield from (f"    {line}" for line in self._new_columns(own, list(own.columns)))

    def _new_columns(self, own: TableFacts, columns: list[ColumnFacts]) -> Iterator[str]:
        for each in columns:
            yield f"- name: {_quoted(_literal(each.column.name))}"
            yield f"  description: {self._description(own, each)}"
            if each.column.type and not own.table.inferred:
                yield f"  data_type: {_quoted(_literal(each.column.type))}"


def _keeps(old: Any, new: Any, outdated: set[str]) -> bool:
    """Whether all that the old file says is still said."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(
            key in new and _keeps(value, new[key], outdated) for key, value in old.items()
        )
    if isinstance(old, list):
        is_as_long = isinstance(new, list) and len(new) >= len(old)
        return is_as_long and all(_keeps(a, b, outdated) for a, b in zip(old, new, strict=False))
    return old in (new, None, "") or (isinstance(old, str) and old in outdated)


def _own_name(own: TableFacts) -> str:
    return own_name(own.table.namespace, own.table.name)


def _literal(name: str) -> str:
    """dbt renders names with Jinja too."""
    return re.sub(r"\{(?=[{%#])", dbt.BRACE, in_xml(printable(name)))


def _quoted(text: str) -> str:
    is_word = re.fullmatch(r"[^\W\d]\w*", text) and yaml.load(text, yaml.CSafeLoader) == text
    return text if is_word else json.dumps(text, ensure_ascii=False)
