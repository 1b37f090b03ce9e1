"""A knowledge base as a ZIP of Parquet files, which needs no graph engine to be read."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pyarrow as pa
import pyarrow.parquet as pq

from kg.base.drafts import replacing
from kg.errors import InputError
from kg.graph import copying
from kg.graph.copying import Contents, Ends
from kg.graph.database import FORMAT, check_format
from kg.graph.layout import Table
from kg.loaders import wordnet
from kg.loaders.files import check_expansion
from kg.records import Copied

MANIFEST = "manifest.json"
NOTICE = "WordNet-LICENSE.txt"


def write(contents: Contents, path: Path, origin: Path | None) -> Copied:
    """`origin` is the file that the contents come from."""
    sizes = []
    with replacing(path, origin) as draft, zipfile.ZipFile(draft, "w") as archive:
        tables = [table._asdict() for table in contents.tables]
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "tables": tables}, indent=1))
        for table, ends in copying.parts(contents.tables):
            rows = contents.rows(table, ends)
            with archive.open(_member(table, ends), "w", force_zip64=True) as file:
                # So written, no table expands enough for `read` to refuse it.
                pq.write_table(rows, file, compression="snappy", use_dictionary=False)
            if table.name == "Synset" and len(rows):  # its licence asks for this on every copy
                archive.writestr(NOTICE, (wordnet.installed_folder() / "LICENSE").read_bytes())
            sizes.append((ends, len(rows)))
    return copying.counted(sizes)


@contextmanager
def read(path: Path) -> Iterator[Contents]:
    def check_size(size: int) -> None:
        check_expansion(path, size, path.stat().st_size, most=None)

    def rows(table: Table, ends: Ends) -> pa.Table:
        with _as_input(path):
            file = pq.ParquetFile(pa.BufferReader(archive.read(_member(table, ends))))
            check_size(_most_bytes(file))
            return file.read().select(copying.column_names(table, ends))

    with _as_input(path):
        archive = zipfile.ZipFile(path)
    with archive:
        with _as_input(path):
            check_size(sum(member.file_size for member in archive.infolist()))
            manifest = json.loads(archive.read(MANIFEST))
            check_format(str(path), manifest["format"])
            tables = [
                Table(**each | {"ends": [(start, end) for start, end in each["ends"]]})
                for each in manifest["tables"]
            ]
            copying.check_names(tables, str(path))
        yield Contents(tables, rows)


def _most_bytes(file: pq.ParquetFile) -> int:
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    columns = [group.column(at) for group in groups for at in range(group.num_columns)]
    return sum(
        c.num_values + c.total_uncompressed_size * (c.num_values if c.has_dictionary_page else 1)
        for c in columns
    )


def _member(table: Table, ends: Ends) -> str:
    return (
        "-".join(quote(name, "").replace("-", "%2D") for name in (table.name, *ends)) + ".parquet"
    )


@contextmanager
def _as_input(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file; check the path.") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        LookupError,
        ValueError,
        TypeError,
        AttributeError,
    ) as error:
        raise InputError(
            f"{path}: this is damaged, or no backup; name a whole file that `kg backup` wrote."
        ) from error
