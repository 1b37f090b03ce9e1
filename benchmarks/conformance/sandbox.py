"""Work in another process, so that an engine that dies or hangs costs only one query."""

import faulthandler
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from benchmarks.conformance.comparison import Outcome

SECONDS = 60


class Sandbox:
    def __init__(self) -> None:
        self._pool = _pool()

    def outcome(self, work: Callable[..., Outcome], *arguments: Any) -> Outcome:
        try:
            return self._pool.submit(_limited, work, *arguments).result()
        except BrokenProcessPool:
            self._pool = _pool()
            return Outcome("crashed", f"the process died, or took more than {SECONDS} s")

    def close(self) -> None:
        self._pool.shutdown()


def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def _limited(work: Callable[..., Outcome], *arguments: Any) -> Outcome:
    faulthandler.dump_traceback_later(SECONDS, exit=True)
    try:
        return work(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()
