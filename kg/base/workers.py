"""Work in parts, on this machine's cores or on a Dask cluster, with the same code on both."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from importlib import metadata
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from kg.base.arrays import blocks
from kg.base.drafts import replacing
from kg.errors import InputError

log = logging.getLogger(__name__)


PARTS_PER_PROCESS = 4  # with fewer, starting a process costs more than it saves
PART_BYTES = 500_000
CONNECT_SECONDS, WORKER_SECONDS, REPORT_SECONDS = 10, 60, 10

_one_at_a_time = threading.Lock()  # the parsers cannot be shared between a worker's threads


class Cluster(NamedTuple):
    client: Any
    folder: Path | None  # that the workers see under the same path


_cluster: ContextVar[Cluster | None] = ContextVar("cluster", default=None)


@contextmanager
def using(scheduler: str | None, folder: str | Path | None) -> Iterator[None]:
    """Within the block, parts go to the Dask scheduler at this address, if there is one."""
    if not scheduler:
        if folder:
            raise InputError("A shared folder is for a cluster; name its scheduler too.")
        yield
        return
    if folder and not Path(folder).is_dir():
        raise InputError(f"{folder}: there is no such folder; create it on a shared disk.")
    with _connect(scheduler) as client:
        token = _cluster.set(Cluster(client, Path(folder).resolve() if folder else None))
        try:
            yield
        finally:
            _cluster.reset(token)


def spread[T, U](
    function: Callable[[T], U], items: Iterable[T], sizes: Sequence[int]
) -> Iterator[U]:
    """`map`, over items of so many bytes, which are read only as their turn comes."""
    lengths = [part.stop - part.start for part in blocks(np.array(sizes, np.int64), PART_BYTES)]
    rest = iter(items)
    tasks = (partial(_each, function, list(islice(rest, length))) for length in lengths)
    return chain.from_iterable(_results(tasks, len(lengths)))


def over_rows(
    function: Callable[[pa.Table], Sequence[pa.Table]], rows: pa.Table, size: int, doing: str
) -> list[pa.Table]:
    """The tables that the function gives for parts of `size` rows, each joined up in order.

    Parts travel as Parquet files. A task that is run twice writes the same ones.
    """
    cluster, starts = _cluster.get(), range(0, max(len(rows), 1), size)
    with TemporaryDirectory(prefix="kg-", dir=cluster and cluster.folder) as name:
        if cluster and cluster.folder:  # workers may run under other accounts
            Path(name).chmod(cluster.folder.stat().st_mode)

        def task(start: int) -> Callable[[], list[Path]]:
            path = Path(name, f"part-{start // size:06}.parquet")
            pq.write_table(rows[start : start + size], path)
            return partial(_on_files, function, path)

        parts, reported = [], time.monotonic()
        for paths in _results(map(task, starts), len(starts)):
            parts.append([pq.ParquetFile(path).read() for path in paths])
            if time.monotonic() - reported > REPORT_SECONDS:
                reported = time.monotonic()
                done = min(len(parts) * size, len(rows))
                log.info("%s: %s of %s", doing, f"{done:,}", f"{len(rows):,}")
    return list(map(pa.concat_tables, zip(*parts, strict=True)))


def _each[T, U](function: Callable[[T], U], items: list[T]) -> list[U]:
    return list(map(function, items))


def _on_files(function: Callable[[pa.Table], Sequence[pa.Table]], path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(
            f"A worker cannot see {path.parent}; name a folder that every machine has "
            "under the same path with --shared-folder."
        )
    paths = []
    for number, table in enumerate(function(pq.ParquetFile(path).read())):
        paths.append(path.with_suffix(f".{number}.parquet"))
        with replacing(paths[-1]) as draft:
            pq.write_table(table, draft)
    return paths


def _results[U](tasks: Iterable[Callable[[], U]], count: int) -> Iterator[U]:
    if cluster := _cluster.get():
        yield from _on_cluster(cluster.client, tasks)
    elif count < PARTS_PER_PROCESS:
        yield from (task() for task in tasks)
    else:
        import joblib  # its workers do not run the caller's script again, as multiprocessing's do

        with joblib.parallel_config("loky", inner_max_num_threads=1, idle_worker_timeout=15):
            parallel = joblib.Parallel(min(joblib.cpu_count(), count), return_as="generator")
            yield from parallel(joblib.delayed(task)() for task in tasks)


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("A scheduler needs Dask; install kg with its extra `dask`.") from None
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {scheduler}; give its address, as tcp://HOST:8786."
        ) from error
    try:
        client.wait_for_workers(1, WORKER_SECONDS)
    except TimeoutError:
        client.close()
        raise InputError(f"{scheduler} has no worker; start one with `dask worker`.") from None
    return client


def _on_cluster[U](client: Any, tasks: Iterable[Callable[[], U]]) -> Iterator[U]:
    """The scheduler gives the tasks of a worker that dies to the others."""
    from concurrent.futures import CancelledError

    from distributed import KilledWorker

    version, ahead = metadata.version("kg"), 4 * max(sum(client.nthreads().values()), 1)
    futures = (client.submit(_checked, version, task, pure=False) for task in tasks)
    try:
        running = deque(islice(futures, ahead))
        while running:
            yield running.popleft().result()
            running.extend(islice(futures, 1))
    except (KilledWorker, CancelledError) as error:
        raise InputError(f"The cluster gave up ({error}); see its log, and load again.") from error


def _checked[U](version: str, task: Callable[[], U]) -> U:
    if (own := metadata.version("kg")) != version:
        raise InputError(f"A worker has kg {own}; install {version} on every machine.")
    with _one_at_a_time:
        return task()
