"""Files as bytes or text, within the limits that every reader shares."""

import codecs
import gzip
import io
import zipfile
import zlib
from pathlib import Path

import webencodings  # type: ignore[import-untyped]

from kg.errors import InputError, NoRowsError

MAX_BYTES = 2**30
MAX_NAME_LENGTH = 1000
MAX_COLUMNS = 2_000_000  # of a schema
# Real text compresses about tenfold. A small file may do much better and still be harmless.
MAX_EXPANSION = 200
HARMLESS_BYTES = 2**26
COLOUR_CODE = r"\x1b\[[0-9;]*m"  # a terminal's colour code, as a pattern


class EncodingError(InputError):
    """A file's bytes are not text in the encoding that it was read with."""


def line_error(
    where: str | Path, line: int, problem: str, kind: type[InputError] = InputError
) -> InputError:
    """The error "file, line N: problem". The problem ends with its repair."""
    return kind(f"{where}, line {line}: {problem}")


def excerpt(text: str) -> str:
    """A user's text, made short and printable enough for a one-line message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:60])
    return shown + "…" if len(text) > 60 else shown


def too_long(name: str) -> str:
    """The problem to report for a name or term past MAX_NAME_LENGTH."""
    return f"'{excerpt(name)}' is longer than {MAX_NAME_LENGTH:,} characters; shorten it."


def size_limit(stored_size: int, most: int | None = MAX_BYTES) -> int:
    """The most bytes that a file of this size may hold once it is decompressed."""
    limit = max(HARMLESS_BYTES, MAX_EXPANSION * stored_size)
    return min(most or limit, limit)


def check_expansion(
    path: str | Path, size: int, stored_size: int, most: int | None = MAX_BYTES
) -> None:
    if size > (limit := size_limit(stored_size, most)):
        raise size_error(path, limit)


def check_archive(path: str | Path, data: bytes) -> None:
    """zipfile reads no more of a member than its header says."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_expansion(path, sum(member.file_size for member in archive.infolist()), len(data))


def size_error(path: str | Path, limit: int) -> InputError:
    if limit != MAX_BYTES:
        return InputError(
            f"{path}: the file expands to more than {MAX_EXPANSION} times its size; "
            "if you trust it, save it as uncompressed text."
        )
    return InputError(
        f"{path}: the file holds more than {MAX_BYTES >> 20:,} MiB; "
        "split it, or dump the schema without its data."
    )


def read_bytes(path: str | Path) -> bytes:
    """The content of a file, decompressed if it is gzipped."""
    try:
        size = Path(path).stat().st_size
        if size > MAX_BYTES:
            raise size_error(path, MAX_BYTES)
        with Path(path).open("rb") as file:
            gzipped = file.peek(2).startswith(b"\x1f\x8b")
            limit = size_limit(size) if gzipped else MAX_BYTES
            stream = gzip.GzipFile(fileobj=file) if gzipped else file
            data = io.BytesIO()
            # In pieces, as read(limit) would reserve the whole limit for the smallest file.
            while data.tell() <= limit and (piece := stream.read(2**20)):
                data.write(piece)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file; check the path.") from None
    except IsADirectoryError:
        raise InputError(f"{path}: this is a directory; name a file in it.") from None
    except gzip.BadGzipFile, EOFError, zlib.error:
        raise InputError(f"{path}: the gzip data is damaged; compress the file again.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; check the path and its permissions.") from None
    if data.tell() > limit:
        raise size_error(path, limit)
    return data.getvalue()


def decode(data: bytes, path: str | Path, encoding: str | None = None) -> str:
    """The text of a file's bytes, with \\n for line ends. A byte-order mark beats `encoding`."""
    name = encoding or "utf-8"
    try:
        "".encode(name)  # rejects codecs such as zlib, which do not make text
        codec = webencodings.Encoding(name, codecs.lookup(name))
        text: str = webencodings.decode(data, codec, errors="strict")[0]
    except UnicodeDecodeError as error:
        read_as = name if error.encoding == "charmap" else error.encoding  # the mark may have won
        raise line_error(
            path,
            error.object.count(b"\n", 0, error.start) + 1,
            f"the bytes are not {read_as} text; load this file with its own encoding, such as "
            "--encoding cp932 (Japanese Windows) or --encoding cp1252, or save it as UTF-8.",
            EncodingError,
        ) from None
    except LookupError, ValueError:  # the second is from codecs such as "undefined"
        raise InputError(
            f"--encoding {excerpt(name)}: there is no such encoding; try utf-8, cp932 or cp1252."
        ) from None
    if not text or text.isspace():
        raise NoRowsError(f"{path}: the file is empty; check that it was saved.")
    if "\0" in text[:1000]:
        raise InputError(
            f"{path}: the file has NUL bytes, so it is not {name} text; save it as text or XLSX, "
            "or name its encoding, such as --encoding utf-16-le."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
