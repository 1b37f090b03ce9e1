"""What is derived from the lexicons and models, kept in the user's cache folder."""

import gc
import json
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs
import pyarrow as pa

from kg.base.drafts import replacing

log = logging.getLogger(__name__)


def folder() -> Path:
    return platformdirs.user_cache_path("kg")


def cached(name: str, build: Callable[[], pa.Table]) -> pa.Table:
    """`name` must change whenever `build` would give another table."""
    path = folder() / f"{name}.arrow"
    with suppress(OSError, pa.ArrowInvalid):
        return pa.ipc.open_file(pa.memory_map(str(path))).read_all()
    gc.disable()  # it would walk millions of new rows again and again, and free none
    try:
        table = build().combine_chunks()
    finally:
        gc.enable()
    with _optional():
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft, pa.ipc.new_file(str(draft), table.schema) as writer:
            writer.write_table(table)
    return table


def cached_file(name: str, build: Callable[[Path], object]) -> Path | None:
    """As `cached`, for a file that `build` writes at a path. None if there is no cache."""
    path = folder() / name
    if not path.exists():
        with _optional():
            folder().mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=folder(), prefix=".building-") as scratch:
                build(Path(scratch, name))
                Path(scratch, name).replace(path)
    return path if path.exists() else None


def cached_each(
    name: str, keys: Sequence[int], build: Callable[[list[int]], list[bytes]]
) -> list[bytes]:
    """As `cached`, for values that are too costly to build before they are needed."""
    path = folder() / f"{name}.sqlite"
    values: dict[int, bytes] = {}
    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as store:
        wanted = "SELECT * FROM kept WHERE key IN (SELECT value FROM json_each(?))"
        values.update(store.execute(wanted, [json.dumps(list(keys))]))
    if missing := sorted({*keys} - values.keys()):
        built = list(zip(missing, build(missing), strict=True))
        values.update(built)
        with _optional():
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path)) as store, store:
                store.execute("CREATE TABLE IF NOT EXISTS kept (key INTEGER PRIMARY KEY, data)")
                store.executemany("INSERT OR IGNORE INTO kept VALUES (?, ?)", built)
    return [values[key] for key in keys]


@contextmanager
def _optional() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        log.warning("Cannot write the cache (%s); set XDG_CACHE_HOME to a writable folder.", error)
