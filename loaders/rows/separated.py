"""A file of separated values, of any size, read a piece at a time."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, pairwise
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from kg.errors import InputError
from kg.loaders.delimited import BLOCK_BYTES, first_rows, read_body
from kg.loaders.files import EncodingError, check_expansion, decode, line_error
from kg.loaders.rows.header import Header, find_header, separator_of
from kg.loaders.rows.records import Batch, Reading, Rows, inferred

PIECE, TAIL = 2**22, 2**12  # characters
AHEAD = 3
MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


def read_separated(path: Path, name: str, reading: Reading) -> Iterator[Rows]:
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
            marked = (codec for mark, codec in MARKS.items() if stream.peek(3).startswith(mark))
            encoding = next(marked, reading.encoding or "utf-8")
            decode(codecs.BOM_UTF8 + b"-", path, encoding)  # refuses an unknown encoding
            pieces = _Pieces(io.TextIOWrapper(stream, encoding, "surrogateescape"), path)
            header = find_header(
                list(first_rows(pieces.first, pieces.separator)), str(path), reading.header
            )
            table, batches = inferred(name, header.names), pieces.batches(header)
            yield Rows(table, header.names, batches, semicolons=pieces.separator == ";")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; check the path and its permissions.") from None


class _Pieces:
    def __init__(self, file: io.TextIOWrapper, path: Path) -> None:
        self._file, self._path = file, path
        self._line, self._size = 1, 0  # of what is read next, and of what was read
        self.first = self._lines(PIECE)
        if "\0" in self.first[:1000]:
            raise InputError(
                f"{path}: the file has NUL bytes, so it is not {file.encoding} text; save it as "
                "CSV, XLSX or Parquet, or name its encoding, such as --encoding utf-16-le."
            )
        self.separator = separator_of(self.first)

    def batches(self, header: Header) -> Iterator[Batch]:
        """Arrow parses the next pieces while the last one is counted."""
        pieces = pairwise(chain(self._whole_rows(header), [(0, "")]))
        with ThreadPoolExecutor(AHEAD) as pool:
            yield from pool.map(partial(self._parsed, header), pieces, buffersize=AHEAD)

    def _parsed(self, header: Header, pieces: tuple[tuple[int, str], tuple[int, str]]) -> Batch:
        (line, text), (_, following) = pieces
        columns, _ = read_body(text, self._path, self.separator, 1, header.width, line - 1)
        cells = [column.combine_chunks() for column in columns]
        return header.rows_in(cells, is_last=not following)

    def _whole_rows(self, header: Header) -> Iterator[tuple[int, str]]:
        """Each piece with its first line. None ends within a quoted cell."""
        parts = self.first.split("\n", header.first_line - 1)
        line = header.first_line
        text = parts[-1] if len(parts) == header.first_line else ""
        while text:
            rest, size = [], 0
            is_open = self._ends_in_quotes(text)
            while is_open and size < BLOCK_BYTES and (more := self._lines(0)):
                rest.append(more)
                size += len(more)
                is_open = '"' not in more or self._ends_in_quotes(f'"{more}')
            if not text.isspace():
                yield line, "".join([text, *rest])
            line, text = self._line, self._lines(PIECE)

    def _ends_in_quotes(self, text: str) -> bool:
        if '"' not in text:
            return False
        ends, opened = rf"\x{ord(self.separator):02x}\n", '"(?:[^"]|"")*'
        # A quote between a cell's last letter and its end leaves none open, whatever came before.
        if closed := re.compile(rf'[^" {ends}]"[{ends}]').search(text, max(len(text) - TAIL, 0)):
            text = text[closed.end() :]
        cell = rf' *(?:{opened}" *|[^" {ends}][^{ends}]*)?'
        pattern = rf"\A(?:{cell}[{ends}])* *{opened}\z"
        return bool(pc.match_substring_regex(pa.scalar(text.encode()), pattern).as_py())

    def _lines(self, size: int) -> str:
        """So many characters, and the rest of the line."""
        text = ""
        try:
            text = self._file.read(size) + self._file.readline(BLOCK_BYTES)
            if not text.isascii():
                text.encode()  # fails where the decoder let a wrong byte pass
        except gzip.BadGzipFile, EOFError, zlib.error:
            problem = "the gzip data is damaged; compress the file again."
            raise InputError(f"{self._path}: {problem}") from None
        except UnicodeError as error:
            raise line_error(
                self._path,
                self._line + text.count("\n", 0, getattr(error, "start", 0)),
                f"the bytes are not {self._file.encoding} text; name the file's encoding, such as "
                "--encoding cp932 (Japanese Windows) or --encoding cp1252, or save it as UTF-8.",
                EncodingError,
            ) from None
        self._line += text.count("\n")
        self._size += len(text)
        if size:
            check_expansion(self._path, self._size, self._path.stat().st_size, most=None)
        return text
