"""A file or a folder of documents, as sentences."""

import codecs
import os
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from kg.errors import InputError
from kg.loaders import web_pages, word
from kg.loaders.capped import capped
from kg.loaders.document_rows import Row, json_rows, table_rows
from kg.loaders.files import MAX_NAME_LENGTH, decode, line_error, read_bytes, too_long
from kg.loaders.sentences import (
    ITEM,
    ITEM_START,
    Content,
    Paragraph,
    clean,
    join_lines,
    split_sentences,
)
from kg.loaders.superscripts import without_citations

PLAIN = (".txt", ".text")
MARKUP = {
    **dict.fromkeys([".md", ".markdown"], web_pages.read_markdown),
    **dict.fromkeys([".html", ".htm", ".xhtml"], web_pages.read_html),
}
PACKED = (".pdf", ".docx")
SHORT = 2**14  # bytes of markup that cannot take long
TABLES = (".csv", ".tsv", ".xlsx")
JSON = (".jsonl", ".ndjson", ".json")
AS_HTML = re.compile(r"\s*<(p|div|html)[ >].*</\1>", re.IGNORECASE | re.DOTALL)
HIDDEN_BY_WINDOWS = ("thumbs.db", "desktop.ini")


class Sentence(NamedTuple):
    text: str
    page: int | None  # from 1, in PDFs only
    opens: str = ""  # a paragraph, an item or a heading, as in kg.loaders.sentences


class Document(NamedTuple):
    name: str
    title: str
    sentences: list[Sentence]


class Documents(NamedTuple):
    documents: list[Document]
    unread: list[str]  # a message for each file that is left out, in whole or in part


class File(NamedTuple):
    path: Path
    name: str
    data: bytes


# As `map`, and told each item's size in bytes, so that it may share the work out.
Spread = Callable[[Callable[[Any], Any], Iterable[Any], Sequence[int]], Iterator[Any]]


def _in_turn(function: Callable[[Any], Any], items: Iterable[Any], _: object) -> Iterator[Any]:
    return map(function, items)


def read_documents(
    path: str | Path,
    *,
    encoding: str | None = None,
    spread: Spread = _in_turn,
    failed: dict[Path, InputError] | None = None,
) -> Documents:
    """The documents in a file, or in a folder and its subfolders, each with a name of its own.

    What cannot be read at all in a folder is entered in `failed`.
    """
    path = Path(path)
    # A misspelt encoding is the caller's error, and must not be blamed on each file in turn.
    decode(codecs.BOM_UTF8 + b".", path, encoding)
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where permission is denied)
        documents, unread = _parse(_opened(path, path.name), encoding, spread)
        return Documents(_tell_apart(documents), unread)
    failed = {} if failed is None else failed
    paths = list(_walk(path, failed))
    documents, unread = [], [str(error) for error in failed.values()]
    files = (_or_why_not(_opened, each, name_in(path, each)) for each in paths)
    sizes = [each.stat().st_size if os.path.isfile(each) else 0 for each in paths]  # noqa: PTH113
    reads = spread(partial(_or_why_not, _parse, encoding=encoding), files, sizes)
    for file, read in zip(paths, reads, strict=True):
        if isinstance(read, InputError):
            failed[file] = read
            unread.append(str(read))
        else:
            documents += read.documents
            unread += read.unread
    unread = [_printable(message) for message in unread]
    if not documents and not unread:
        raise InputError(f"{path}: the folder has no documents; check the path.")
    if not documents:
        more = [f"… and {len(unread) - 10:,} more."] if len(unread) > 10 else []
        raise InputError("\n".join([f"{path}: no file here can be read.", *unread[:10], *more]))
    return Documents(_tell_apart(documents), unread)


def name_in(folder: Path, file: Path) -> str:
    """The name of the document that a folder's file gives."""
    return _printable(file.relative_to(folder).as_posix())


def _or_why_not[T](
    step: Callable[..., T], given: Any, *more: Any, **options: Any
) -> T | InputError:
    """A step's result, or the error of the first step that failed."""
    try:
        return given if isinstance(given, InputError) else step(given, *more, **options)
    except InputError as error:
        return type(error)(str(error))  # without its traceback, which holds the file's bytes


def _walk(root: Path, failed: dict[Path, InputError]) -> Iterator[Path]:
    real_root = root.resolve()
    visited = set(real_root.parents)
    stack = [root]
    while stack:
        path = stack.pop()
        try:
            if not path.is_dir():
                yield path
                continue
            real = path.resolve()
            # A folder inside the root is read under its own name, not under a link's.
            alias = path != root and path.is_symlink() and real.is_relative_to(real_root)
            if not alias and real not in visited:
                visited.add(real)
                stack += sorted(filter(_is_visible, path.iterdir()), reverse=True)
        except OSError as error:
            problem = f"{path}: {error.strerror}; check the path and its permissions."
            failed[path] = InputError(problem)


def _is_visible(path: Path) -> bool:
    return not path.name.startswith((".", "~$")) and path.name.lower() not in HIDDEN_BY_WINDOWS


def _printable(name: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no database stores."""
    return name.encode(errors="backslashreplace").decode()


def _opened(path: Path, name: str) -> File:
    try:
        path.stat()
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file or folder; check the path.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; check the path and its permissions.") from None
    if not path.is_file():
        raise InputError(f"{path}: this is a pipe or a device; save its text to a file.")
    if _suffix(path) not in (*PLAIN, *MARKUP, *PACKED, *TABLES, *JSON):
        raise InputError(
            f"{path}: the name does not end in a known format; "
            "save it as .txt, .md, .html, .pdf, .docx, .csv, .xlsx or .jsonl."
        )
    if not (data := read_bytes(path)):
        raise InputError(f"{path}: the file is empty; check that it was saved.")
    return File(path, _printable(name), data)


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _parse(file: File, encoding: str | None, spread: Spread = _in_turn) -> Documents:
    path, name, data = file
    if (suffix := _suffix(path)) in (*TABLES, *JSON):
        rows = table_rows if suffix in TABLES else json_rows
        return _row_documents(list(rows(data, path, encoding)), path, name, spread)
    title, paragraphs, textless = _content(suffix, data, path, encoding)
    if not (sentences := _sentences(paragraphs)):
        raise InputError(f"{path}: the file has no prose; check that its text was saved.")
    note = f"{path}: no text on {_listed('page', textless)}; if scanned, run OCR on the PDF first."
    return Documents([Document(name, title, sentences)], [note] if textless else [])


def _content(suffix: str, data: bytes, path: Path, encoding: str | None) -> Content:
    if suffix in PLAIN:
        return Content("", list(join_lines(decode(data, path, encoding).splitlines())))
    if suffix == ".pdf":
        from kg.loaders.pdf import read_pdf

        return capped(read_pdf, data, path)
    if suffix == ".docx":
        return capped(word.read_docx, data, path)
    read = MARKUP[suffix]
    return read(data, path, encoding) if len(data) < SHORT else capped(read, data, path, encoding)


def _sentences(paragraphs: Iterable[Paragraph]) -> list[Sentence]:
    sentences = []
    for text, pages, opens in paragraphs:
        stop, page = 0, None
        for sentence in split_sentences(text):
            start = text.index(sentence, stop)
            if pages:
                page = pages[bisect_right(pages, start, key=lambda each: each[0]) - 1][1]
            marker = text[stop:start].lstrip() if stop else text
            if ITEM.match(marker) and not opens.startswith("h"):
                opens = ITEM_START
            sentences.append(Sentence(sentence, page, opens))
            stop, opens = start + len(sentence), ""
    return sentences


def _listed(noun: str, numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - 20:,} more" if len(numbers) > 20 else ""
    return f"{noun}{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:20]))}{more}"


def _row_sentences(path: Path, text: str) -> list[Sentence]:
    if AS_HTML.match(text):  # as ticket systems export their fields
        page = _content(".html", text.encode(errors="replace"), path, "utf-8")
        return _sentences([Paragraph(page.title), *page.paragraphs])
    return _sentences(Paragraph(clean(without_citations(line))) for line in text.splitlines())


def _row_documents(rows: list[Row], path: Path, name: str, spread: Spread) -> Documents:
    documents, empty, texts = [], [], [row.text for row in rows]
    split = spread(partial(_row_sentences, path), texts, list(map(len, texts)))
    for number, (row, sentences) in enumerate(zip(rows, split, strict=True), 1):
        if len(row.id) > MAX_NAME_LENGTH:
            raise line_error(path, row.line, too_long(row.id))
        if sentences:
            key = clean(row.id) or number
            documents.append(Document(f"{name}#{key}", clean(row.title), sentences))
        else:
            empty.append(row.line)
    if not documents:
        raise InputError(f"{path}: no row has any text; fill in the field text.")
    note = f"{path}: no text on {_listed('line', empty)}; fill it in or delete the row."
    return Documents(documents, [note] if empty else [])


def _tell_apart(documents: list[Document]) -> list[Document]:
    """The second document of a name becomes name~2, unless that is another's own name."""
    taken = {document.name for document in documents}
    seen: Counter[str] = Counter()
    renamed = []
    for document in documents:
        name = document.name
        seen[name] += 1
        if seen[name] > 1:
            while f"{name}~{seen[name]}" in taken:
                seen[name] += 1
            document = document._replace(name=f"{name}~{seen[name]}")
        renamed.append(document)
    return renamed
