"""Running the CLI as a user does, with its time and peak memory."""

import csv
import io
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple
from unittest.mock import patch

from kg.downloads import store

# A process counts its parent's memory as its own, so the parent must be a small one.
LAUNCHER = """import os, sys
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{usage.ru_maxrss}", file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))"""


class Run(NamedTuple):
    stdout: str
    seconds: float
    megabytes: int  # of the largest process
    stages: list[tuple[str, float]]  # each line of progress, and when it came

    def until(self, stage: str) -> float:
        return next(seconds for line, seconds in self.stages if line.startswith(stage))

    def rows(self) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.stdout)))


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def shared_folder() -> Path:
    if len(sys.argv) < 2 or not Path(sys.argv[1], "data").is_dir():
        sys.exit("Give the folder of evaluation data, which holds data/ and examples/.")
    return Path(sys.argv[1]).resolve()


@contextmanager
def new_database() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder, "kg.db")


def kg(database: Path | str, *arguments: object) -> Run:
    return run(Path(sys.executable).with_name("kg"), "--db", database, *arguments)


def run(*arguments: object, seconds_allowed: float = 0) -> Run:
    command = list(map(str, ("timeout", seconds_allowed, *arguments)))
    with TemporaryFile("w+") as stdout:
        start, stages = time.perf_counter(), []
        launcher = [sys.executable, "-S", "-c", LAUNCHER, *command]
        with subprocess.Popen(
            launcher, stdout=stdout, stderr=subprocess.PIPE, text=True
        ) as process:
            for line in process.stderr or ():
                stages.append((line, time.perf_counter() - start))
        seconds = time.perf_counter() - start
        stdout.seek(0)
        if process.returncode == 124:
            raise TimeoutError
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{''.join(line for line, _ in stages)}")
        return Run(stdout.read(), seconds, int(stages.pop()[0]) >> 10, stages)


def show(title: str, ours: Run, *more: str) -> None:
    print(f"| {title} | {ours.seconds:.2f} s | {ours.megabytes:,} MB |", *more, flush=True)


@contextmanager
def cold_cache() -> Iterator[None]:
    """Within the block, kg's cache holds only what is downloaded."""
    with TemporaryDirectory() as folder:
        downloads = str(store.root())
        with patch.dict(os.environ, XDG_CACHE_HOME=folder, KG_DOWNLOADS=downloads):
            yield
